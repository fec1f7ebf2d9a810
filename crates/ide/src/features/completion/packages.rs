//! Completes the names of packages and modules.

use std::collections::BTreeSet;

use slc_defs::{Db, Name};
use slc_syntax::TokenKind;
use slc_syntax::cst::CstToken;

use super::context::Expected;
use super::ranking::nearness;
use super::{Candidate, Completion, Found, MAX_ITEMS, Request};
use crate::SymbolKind;
use crate::features::typing_position::Qualifier;

pub(super) fn add(request: &Request<'_>, found: &mut Found) {
    let (db, context) = (request.position.db, &request.context);
    let (parent, nearness) = match request.qualifier {
        _ if context.expected == Expected::Module => return add_modules(request, found),
        Some(Qualifier::Package(package)) => (package, 0),
        None if context.starts_with_package() => (Name::EMPTY, 0),
        None if context.allows_types() && !request.typed.is_empty() => {
            (Name::EMPTY, nearness::PACKAGE)
        }
        _ => return,
    };
    let project = db.index().catalog();
    let below: BTreeSet<_> =
        project.below(parent).chain(db.library_catalog().below(parent)).collect();
    let below = below.into_iter().filter(|segment| request.matches(segment));
    found.candidates.extend(below.take(MAX_ITEMS + 1).map(|segment| {
        let detail = parent.join(Name::new(segment)).to_string();
        Candidate::written(Completion::new(segment, Some(SymbolKind::Package), detail), nearness)
    }));
    found.is_incomplete |= db.index().is_scanning;
}

/// The rest of the name of each of the platform's modules that starts as the path at the place does.
fn add_modules(request: &Request<'_>, found: &mut Found) {
    let context = &request.context;
    let written = std::iter::successors(context.separator.clone(), CstToken::previous_significant);
    let written = written.take_while(|token| Some(token) != context.before.as_ref());
    let path = written.filter(|token| token.token_kind() == TokenKind::Ident);
    let start = path.fold(String::new(), |rest, name| format!("{}.{rest}", name.text()));
    for module in request.position.db.library().modules() {
        if let Some(rest) = module.as_str().strip_prefix(&start) {
            let item = Completion::new(rest, Some(SymbolKind::Module), module.to_string());
            found.candidates.push(Candidate::written(item, 0));
        }
    }
}
