//! The Def half of a trace: declarations and closing scopes, with each load where it happens.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{Span, TokenIndex};
use slc_defs::{ClassId, File, Site, class_info, file_items};
use slc_refs::Target;

use super::TraceEvent;
use crate::SymbolKind;
use crate::database::Database;
use crate::file_links::{FileBody, FileLink, file_links};
use crate::views::ScopeKind;
use crate::views::scopes::ScopeTree;
use crate::views::symbol::is_library;

enum Step {
    /// A mention of this top-level class, or of one inside it.
    Mention(ClassId),
    Print(TraceEvent),
}

/// The order of the steps at one token. Scopes close from the inside out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Open,
    Mention,
    Define,
    Close(Reverse<usize>),
}

type Steps = Vec<(TokenIndex, Phase, Step)>;

pub(super) fn replay(
    db: &Database,
    file: File,
    bodies: &[FileBody],
    links: &[FileLink<'_>],
) -> Vec<TraceEvent> {
    let own = steps(db, file, bodies, links, false);
    // A chain of loads is as long as the program, so it has a stack of its own.
    let mut pending: Vec<(File, Range<usize>)> = vec![(file, 0..own.len())];
    let mut by_file = FxHashMap::from_iter([(file, own)]);
    let (mut loaded, mut events) = (FxHashSet::default(), Vec::new());
    while let Some((current, remaining)) = pending.last_mut() {
        match remaining.next().map(|index| &by_file[current][index].2) {
            None => _ = pending.pop(),
            Some(Step::Print(event)) => events.push(event.clone()),
            Some(&Step::Mention(class)) if class.file(db) != file && loaded.insert(class) => {
                events.push(TraceEvent::Load { name: class_info(db, class).name().to_string() });
                let other = class.file(db);
                let all = by_file
                    .entry(other)
                    .or_insert_with(|| steps(db, other, &[], &file_links(db, other, &[]), true));
                if let Some(lowered) = file_items(db, other).class(class) {
                    let before = |limit| all.partition_point(|step| step.0 < limit);
                    let Span { first, last, .. } = lowered.extent;
                    pending.push((other, before(first)..before(last + 1)));
                }
            }
            Some(Step::Mention(_)) => {}
        }
    }
    events
}

/// A file's steps in source order. One that is loaded shows only its classes' members.
fn steps(
    db: &Database,
    file: File,
    bodies: &[FileBody],
    links: &[FileLink<'_>],
    is_loaded: bool,
) -> Steps {
    let mut steps = Steps::new();
    for found in links {
        match found.link.target {
            Target::Class(class) if !is_library(db, class) => {
                steps.push((found.token, Phase::Mention, Step::Mention(class.outermost(db))));
            }
            _ => {}
        }
    }
    let tree = ScopeTree::new(db, file, bodies);
    let in_package = tree.iter().take(1).flat_map(|(_, package)| &package.symbols);
    for module in in_package.filter(|it| it.symbol.kind == SymbolKind::Module) {
        let (name, line) = (module.symbol.name.clone(), module.symbol.position.line);
        steps.push((
            module.token,
            Phase::Define,
            Step::Print(TraceEvent::DefineModule { name, line }),
        ));
    }
    let is_shown = |kind| kind == ScopeKind::Class || !is_loaded && kind != ScopeKind::Package;
    for (id, scope) in tree.iter().filter(|(_, scope)| is_shown(scope.kind)) {
        // A class is defined as its scope opens, which at a `{` is after it loads its supertypes.
        let class = scope.class.filter(|_| scope.kind == ScopeKind::Class);
        if let Some(name) = class.and_then(|class| db.location(Site::Class(class))) {
            let event =
                TraceEvent::DefineClass { name: scope.name.clone(), line: name.start().line };
            steps.push((scope.span.first, Phase::Open, Step::Print(event)));
        }
        let mut symbols = Vec::new();
        for declared in scope.symbols.iter().filter(|it| it.symbol.kind != SymbolKind::Label) {
            let (name, line) = (declared.symbol.name.clone(), declared.symbol.position.line);
            symbols.push(name.clone());
            let event = match declared.symbol.kind {
                kind if kind.is_class() => continue,
                SymbolKind::TypeParameter => TraceEvent::DefineType { name, line },
                SymbolKind::Method | SymbolKind::Function | SymbolKind::Constructor => {
                    TraceEvent::DefineMethod { name, line }
                }
                _ => TraceEvent::DefineVariable { name, line },
            };
            steps.push((declared.token, Phase::Define, Step::Print(event)));
        }
        let event = TraceEvent::Scope { name: scope.name.clone(), symbols };
        steps.push((scope.span.last, Phase::Close(Reverse(id.0)), Step::Print(event)));
    }
    steps.sort_by_key(|step| (step.0, step.1));
    steps
}
