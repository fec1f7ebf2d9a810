//! The keywords that are legal at a place.

mod declarations;
mod statements;

use slc_defs::hir::{self, Primitive};
use slc_defs::{Db, Dialect, KnownClass, Name, Origin};
use slc_refs::{Strictness, Ty};
use slc_syntax::cst::CstToken;
use slc_syntax::{Feature, NodeKind, TokenKind};
pub(super) use statements::{only_case_can_start, switch_at};

use super::context::Expected;
use super::ranking::Points;
use super::{Candidate, Found, Request, Subject};
use crate::features::typing_position::Qualifier;

type Keywords = Vec<&'static str>;

/// What `.class` or `.this` is worth, which is less than any static member.
const AFTER_TYPE: Points = -50;

/// The part of the grammar that a word came with, if that was after Java 8.
fn feature_of(word: &str) -> Option<Feature> {
    Some(match word {
        "var" => Feature::Var,
        "yield" => Feature::SwitchExpressions,
        "record" => Feature::Records,
        "sealed" | "non-sealed" | "permits" => Feature::SealedClasses,
        "when" => Feature::SwitchPatterns,
        "module" => Feature::ModuleImports,
        _ => return None,
    })
}

/// What a keyword is worth beside a declared name.
fn nearness(word: &str) -> Points {
    match word {
        "else" | "catch" | "finally" | "case" => 50,
        "return" | "if" | "for" | "new" | "this" | "public" | "private" | "void" | "int" => 30,
        "assert" | "do" | "native" | "non-sealed" | "short" | "strictfp" | "synchronized"
        | "transient" | "volatile" => 0,
        _ => 15,
    }
}

pub(super) fn add(request: &Request<'_>, found: &mut Found) {
    let mut words = match request.qualifier {
        Some(Qualifier::Type(ty)) => after_type(request, ty),
        None if request.context.separator.is_none() => unqualified(request),
        _ => return,
    };
    words.retain(|word| feature_of(word).is_none_or(|feature| request.has(feature)));
    found.candidates.extend(words.into_iter().map(|word| Candidate {
        name: Name::new(word),
        subject: Subject::Keyword,
        nearness: if request.qualifier.is_some() { AFTER_TYPE } else { nearness(word) },
    }));
}

impl Request<'_> {
    /// Whether the release has a feature.
    pub(super) fn has(&self, feature: Feature) -> bool {
        feature.release() <= self.position.db.library().release()
    }

    fn is_sl(&self) -> bool {
        self.position.file.origin(self.position.db) == Origin::Source(Dialect::Sl)
    }
}

/// Those that may follow a type and a `.` or a `::`.
fn after_type(request: &Request<'_>, ty: Ty) -> Keywords {
    let (context, program) = (&request.context, request.program);
    if context.is_method_reference() {
        let can_be_made =
            ty.is_array() || ty.class().is_some_and(|it| !request.constructors(it).is_empty());
        return Vec::from_iter(can_be_made.then_some("new"));
    }
    let Some(class) = ty.class() else { return Vec::new() };
    if !context.allows_values() || context.expected == Expected::StaticImport {
        return Vec::new();
    }
    let mut objects =
        request.resolver.enclosing_classes().filter(|it| it.context == hir::Context::Instance);
    let own = request.resolver.class.filter(|_| request.resolver.context == hir::Context::Instance);
    let is_superinterface = program.info(class).is_interface()
        && own.is_some_and(|own| program.supertypes(own).all().any(|it| it == class));
    let this = objects.any(|it| it.class == class).then_some("this");
    ["class"].into_iter().chain(this).chain(is_superinterface.then_some("super")).collect()
}

/// The primitive types, and the names that SL has for two classes.
fn types(request: &Request<'_>) -> Keywords {
    Primitive::ALL.into_iter().map(Primitive::keyword).chain(aliases(request)).collect()
}

fn aliases(request: &Request<'_>) -> Keywords {
    if request.is_sl() { vec!["string", "list"] } else { Vec::new() }
}

/// Those that can start an expression statement.
fn receivers(request: &Request<'_>) -> Keywords {
    let (resolver, mut words) = (request.resolver, vec!["new"]);
    let class = resolver.enclosing_classes().next();
    if let Some(around) = class.filter(|it| it.context == hir::Context::Instance) {
        words.push("this");
        words.extend((!request.program.info(around.class).is_interface()).then_some("super"));
    }
    words
}

/// Those that can start an expression.
fn operands(request: &Request<'_>) -> Keywords {
    let (program, expected) = (request.program, &request.expected.types);
    let may_be = |word: &&str| {
        let fits =
            |ty| expected.iter().any(|&it| program.is_convertible(ty, it, Strictness::Loose));
        expected.is_empty() || request.keyword_type(word).is_some_and(fits)
    };
    let mut words: Keywords = ["true", "false", "null"].into_iter().filter(may_be).collect();
    if request.context.needs_constant() {
        words.retain(|word| *word != "null");
    } else {
        words.extend(receivers(request));
        words.extend(request.has(Feature::SwitchExpressions).then_some("switch"));
    }
    // A primitive type starts only a cast, a lambda's parameter or a class literal.
    let is_class = |ty: &Ty| ty.class() == Some(program.known(KnownClass::Class));
    let before = request.context.before.as_ref();
    let is_cast = before.is_some_and(|it| {
        it.token_kind() == TokenKind::OpenParen
            && matches!(it.parent_kind(), NodeKind::ParenExpr | NodeKind::CastExpr)
    });
    words.extend(if is_cast || expected.iter().any(is_class) {
        types(request)
    } else {
        aliases(request)
    });
    words
}

/// Those that fit where a simple name does.
fn unqualified(request: &Request<'_>) -> Keywords {
    let before = request.context.before.as_ref();
    let (kind, parent) = (before.map(CstToken::token_kind), before.map(CstToken::parent_kind));
    let with_types = |words: &[&'static str]| [words, &types(request)].concat();
    let mut words = match &request.context.expected {
        Expected::Keywords(words) => words.to_vec(),
        Expected::TopLevel | Expected::Member => declarations::keywords(request),
        Expected::Statement => {
            before.map(|it| statements::keywords(request, it)).unwrap_or_default()
        }
        Expected::Parameter if kind == Some(TokenKind::Final) => types(request),
        Expected::Parameter => with_types(&["final"]),
        Expected::Expression
            if kind == Some(TokenKind::CloseParen) && parent == Some(NodeKind::ParenExpr) =>
        {
            [vec!["instanceof"], receivers(request)].concat()
        }
        Expected::Expression => operands(request),
        Expected::Element(_) if request.context.allows_values() => operands(request),
        Expected::Pattern => with_types(&["var"]),
        Expected::Type => types(request),
        Expected::ReferenceType if parent == Some(NodeKind::TypeArgs) => aliases(request),
        Expected::CaseLabel(_) => {
            let takes_null = request.has(Feature::SwitchPatterns)
                && kind == Some(TokenKind::Case)
                && request.expected.types.iter().all(|ty| ty.is_reference());
            Vec::from_iter(takes_null.then_some("null"))
        }
        Expected::AnnotationName => {
            let is_in_code =
                request.position.code().is_some_and(|code| code.scopes().nth(1).is_some());
            Vec::from_iter((!is_in_code).then_some("interface"))
        }
        Expected::Import => vec!["static", "module"],
        _ => Vec::new(),
    };
    let starts_item = kind != Some(TokenKind::CloseParen)
        && matches!(parent, Some(NodeKind::ArgList | NodeKind::ParamList));
    words.extend((request.is_sl() && starts_item).then_some("ref"));
    words
}
