//! The keywords that fit at a place.

use slc_defs::hir::{self, Primitive};
use slc_defs::{Db, Dialect, Origin};
use slc_syntax::cst::{self, CstToken};
use slc_syntax::{Feature, NodeKind, TokenKind};

use super::context::{CompletionContext, Expected};
use crate::features::typing_position::{Qualifier, TypingPosition};

const STATEMENT: &str = "return if for while do case default break continue throw try assert synchronized final class interface enum record var";
const EXPRESSION: &str = "new null true false switch";
const DECLARATION: &str = "public private protected static final abstract sealed non-sealed class interface enum record void";
const MEMBER: &str = "default synchronized native transient volatile strictfp";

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

/// Those that may follow a `.` or a `::`.
pub(super) fn qualified(
    position: &TypingPosition<'_>,
    context: &CompletionContext,
    qualifier: Qualifier,
) -> Vec<&'static str> {
    let Qualifier::Type(ty) = qualifier else { return Vec::new() };
    if context.is_method_reference() {
        return vec!["new"];
    }
    if !context.allows_values() || context.expected == Expected::StaticImport {
        return Vec::new();
    }
    let mut around = position.resolver().enclosing_classes();
    let has_object =
        around.any(|it| Some(it.class) == ty.class() && it.context == hir::Context::Instance);
    ["class"].into_iter().chain(has_object.then_some("this")).collect()
}

/// Those that fit where a simple name does.
pub(super) fn unqualified(
    position: &TypingPosition<'_>,
    context: &CompletionContext,
) -> Vec<&'static str> {
    let before = context.before.as_ref().map(CstToken::token_kind);
    let lists: &[&'static str] = match &context.expected {
        Expected::Keywords(words) => words,
        Expected::TopLevel => &[DECLARATION, "import package"],
        Expected::Member => &[DECLARATION, MEMBER],
        Expected::Parameter => &["final"],
        Expected::Statement => match before {
            Some(TokenKind::CloseBrace) => &[STATEMENT, "else catch finally", EXPRESSION],
            Some(TokenKind::Semicolon) => &[STATEMENT, "else", EXPRESSION],
            _ => &[STATEMENT, EXPRESSION],
        },
        Expected::Expression if before == Some(TokenKind::CloseParen) => {
            &["instanceof", EXPRESSION]
        }
        Expected::Expression => &[EXPRESSION],
        Expected::Pattern => &["var"],
        Expected::CaseLabel(_) => &["null"],
        Expected::Element(_) if context.allows_values() => &["true false"],
        Expected::AnnotationName => &["interface"],
        Expected::Import => &["static module"],
        _ => &[],
    };
    let mut words: Vec<_> = lists.iter().flat_map(|list| list.split(' ')).collect();
    let mut around = context.before.iter().flat_map(|token| token.parent_ancestors());
    if context.expected == Expected::Statement
        && around.any(|it| cst::node_kind(&it) == NodeKind::SwitchExpr)
    {
        words.push("yield");
    }
    let is_code = matches!(context.expected, Expected::Statement | Expected::Expression);
    if is_code
        && position
            .resolver()
            .enclosing_classes()
            .next()
            .is_some_and(|it| it.context == hir::Context::Instance)
    {
        words.extend(["this", "super"]);
    }
    let takes_primitive = is_code
        || matches!(
            context.expected,
            Expected::TopLevel
                | Expected::Member
                | Expected::Parameter
                | Expected::Type
                | Expected::Pattern
        );
    if takes_primitive {
        words.extend(Primitive::ALL.map(Primitive::keyword));
    }
    if position.file.origin(position.db) == Origin::Source(Dialect::Sl) {
        let is_type_argument =
            context.before.as_ref().is_some_and(|it| it.parent_kind() == NodeKind::TypeArgs);
        words
            .extend(["string", "list"].into_iter().filter(|_| takes_primitive || is_type_argument));
        let list = context.before.as_ref().filter(|_| before != Some(TokenKind::CloseParen));
        let starts_item = list
            .is_some_and(|it| matches!(it.parent_kind(), NodeKind::ArgList | NodeKind::ParamList));
        words.extend(starts_item.then_some("ref"));
    }
    let release = position.db.library().release();
    words.retain(|word| feature_of(word).is_none_or(|feature| feature.release() <= release));
    words
}
