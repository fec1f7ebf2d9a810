//! The keywords that are legal where a class or a member starts, given the modifiers before them.

use slc_defs::hir::{ClassKind, MemberKind, Modifiers};
use slc_refs::{class_may_have, member_may_have};
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{Feature, NodeKind, SyntaxToken, TokenKind};

use super::{Keywords, types};
use crate::edit::{MODIFIERS, modifier_spelt};
use crate::features::completion::Request;
use crate::features::completion::context::Expected;

const CLASSES: [(&str, ClassKind); 4] = [
    ("class", ClassKind::Class),
    ("interface", ClassKind::Interface),
    ("enum", ClassKind::Enum),
    ("record", ClassKind::Record),
];

/// The modifiers that end with `last`.
fn written_modifiers(last: &SyntaxToken) -> Modifiers {
    let list = last.parent_ancestors().find_map(cst::Modifiers::cast);
    let parts = list.iter().flat_map(|list| list.syntax().children_with_tokens());
    let earlier = parts.filter(|part| part.text_range().end() <= last.text_range().end());
    // Until something follows it, `sealed` parses as a name.
    let words = earlier.map(|part| part.to_string()).chain([last.text().to_owned()]);
    words.filter_map(|word| modifier_spelt(&word)).collect()
}

pub(super) fn keywords(request: &Request<'_>) -> Keywords {
    let (before, scope) = (request.context.before.as_ref(), request.resolver.file_scope());
    if before.is_some_and(|it| it.parent_kind() == NodeKind::TypeParams) {
        return [vec!["void"], types(request)].concat();
    }
    let written = before.map(written_modifiers).unwrap_or_default();
    let is_top_level = request.context.expected == Expected::TopLevel;
    let owner = match request.resolver.class.filter(|_| !is_top_level) {
        Some(class) => Some(request.program.info(class).header.kind),
        None if request.is_sl() => Some(ClassKind::Globals),
        None if !is_top_level => Some(ClassKind::Class),
        None => (request.has(Feature::CompactSourceFiles) && scope.header.package.is_empty())
            .then_some(ClassKind::Compact),
    };
    let outer = owner.filter(|_| !is_top_level || scope.is_compact && !request.is_sl());
    let allows_member =
        |kind, modifiers| owner.is_some_and(|it| member_may_have(kind, it, modifiers));
    let is_legal = |modifiers| {
        [MemberKind::Field, MemberKind::Method].into_iter().any(|it| allows_member(it, modifiers))
            || CLASSES.iter().any(|it| class_may_have(it.1, outer, modifiers))
    };
    let modifiers =
        MODIFIERS.iter().filter(|it| !written.contains(it.1) && is_legal(written | it.1));
    let classes = CLASSES.iter().filter(|it| class_may_have(it.1, outer, written));
    let mut words: Keywords = modifiers.map(|it| it.0).chain(classes.map(|it| it.0)).collect();
    let allows_method = allows_member(MemberKind::Method, written);
    words.extend((allows_method && owner != Some(ClassKind::Annotation)).then_some("void"));
    if allows_method || allows_member(MemberKind::Field, written) {
        words.extend(types(request));
    }
    let ends_header_line = |token: &SyntaxToken| {
        token.token_kind() == TokenKind::Semicolon
            && matches!(token.parent_kind(), NodeKind::PackageDecl | NodeKind::ImportDecl)
    };
    words.extend(before.is_none_or(ends_header_line).then_some("import"));
    words.extend((before.is_none() && scope.header.package.is_empty()).then_some("package"));
    words
}
