//! The keywords that fit at a place.

use slc_defs::hir::Primitive;
use slc_defs::{Dialect, Origin};
use slc_syntax::TokenKind;

use super::place::Place;
use super::visible::Qualifier;

const STATEMENT: &[&str] = &[
    "return",
    "if",
    "for",
    "while",
    "do",
    "switch",
    "case",
    "default",
    "break",
    "continue",
    "throw",
    "try",
    "assert",
    "synchronized",
    "final",
    "class",
];
const AFTER_STATEMENT: &[&str] = &["else", "catch", "finally"];
const EXPRESSION: &[&str] = &["new", "null", "true", "false"];
const DECLARATION: &[&str] = &[
    "public",
    "private",
    "protected",
    "static",
    "final",
    "abstract",
    "class",
    "interface",
    "void",
];
const MEMBER: &[&str] = &["default", "synchronized", "native", "transient", "volatile", "strictfp"];

/// Those that may follow a dot, or start the path of an import.
pub(super) fn qualified(place: &Place<'_>, qualifier: Option<Qualifier>) -> Vec<&'static str> {
    if place.kind_before(place.token) == TokenKind::Import {
        return vec!["static"];
    }
    match qualifier {
        Some(Qualifier::Type(class)) if !place.wants_type() && place.header_keyword().is_none() => {
            let has_object = place.levels().contains(&(class, true));
            ["class"].into_iter().chain(has_object.then_some("this")).collect()
        }
        _ => Vec::new(),
    }
}

/// The only words that fit, where the token before leaves no room for a name that exists.
pub(super) fn instead_of_names(place: &Place<'_>) -> Option<&'static [&'static str]> {
    use TokenKind::*;
    let before = place.token.checked_sub(1)?;
    let follows_name = place.is_on_line_of(before);
    match place.tokens.kind(before) {
        Class | Interface if place.kind_before(before) != Dot => Some(&[]),
        Break | Continue => Some(&[]),
        kind if kind.is_primitive_or_void() => Some(&[]),
        Ident if place.text(before) == "ref" => None,
        Ident if matches!(place.kind_before(before), Class | Interface | Extends) => {
            Some(&["extends", "implements"])
        }
        Ident | CloseBracket if follows_name && place.is_in_code() => Some(&["instanceof"]),
        Ident | CloseBracket if follows_name && place.kind_before(before) != At => Some(&[]),
        CloseParen if follows_name && !place.is_in_code() => Some(&["throws"]),
        _ => None,
    }
}

/// Those that fit where a simple name does.
pub(super) fn unqualified(place: &Place<'_>) -> Vec<&'static str> {
    use TokenKind::*;
    let before = place.kind_before(place.token);
    let mut words = Vec::new();
    if place.wants_type() && !matches!(before, New | Instanceof) {
        return words;
    }
    if place.is_in_code() && !place.wants_type() {
        let is_new_line = !place.is_on_line_of(place.token.saturating_sub(1));
        let may_lack_semicolon = is_new_line && (before == Ident || before.is_literal());
        if may_lack_semicolon
            || matches!(before, OpenBrace | CloseBrace | Semicolon | Colon | CloseParen | Else | Do)
        {
            words.extend(STATEMENT);
        }
        match before {
            CloseBrace => words.extend(AFTER_STATEMENT),
            Semicolon => words.push("else"),
            CloseParen => words.push("instanceof"),
            _ => {}
        }
        words.extend(EXPRESSION);
        if place.levels().first().is_some_and(|&(_, has_this)| has_this) {
            words.extend(["this", "super"]);
        }
    } else if !place.wants_type() && !matches!(before, OpenParen | Comma) {
        words.extend(DECLARATION);
        words.extend(if place.class.is_some() { MEMBER } else { &["import", "package"] });
    }
    words.extend(Primitive::ALL.map(Primitive::keyword));
    if place.file.origin(place.db) == Origin::Source(Dialect::Sl) {
        words.extend(["string", "list"]);
        words.extend(matches!(before, OpenParen | Comma).then_some("ref"));
    }
    words
}
