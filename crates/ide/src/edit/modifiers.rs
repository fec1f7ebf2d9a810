//! Reads and changes the keywords that a declaration starts with.

use slc_defs::hir::Modifiers as M;
use slc_syntax::cst::{self, CstNode, CstToken};
use slc_syntax::{SyntaxNode, TextRange, TokenKind};

use super::Editor;

/// The keywords, in the customary order (JLS 8.1.1, 8.3.1, 8.4.3, 9.4).
pub(crate) const MODIFIERS: [(&str, M); 14] = [
    ("public", M::PUBLIC),
    ("protected", M::PROTECTED),
    ("private", M::PRIVATE),
    ("abstract", M::ABSTRACT),
    ("default", M::DEFAULT),
    ("static", M::STATIC),
    ("final", M::FINAL),
    ("sealed", M::SEALED),
    ("non-sealed", M::NON_SEALED),
    ("transient", M::TRANSIENT),
    ("volatile", M::VOLATILE),
    ("synchronized", M::SYNCHRONIZED),
    ("native", M::NATIVE),
    ("strictfp", M::STRICTFP),
];

/// The modifier that a word is.
pub(crate) fn modifier_spelt(word: &str) -> Option<M> {
    MODIFIERS.iter().find(|it| it.0 == word).map(|it| it.1)
}

/// Each keyword among the modifiers of a declaration.
fn keywords(declaration: &SyntaxNode) -> Vec<(M, TextRange)> {
    let list = declaration.children().find_map(cst::Modifiers::cast);
    let elements = list.into_iter().flat_map(|it| it.syntax().children_with_tokens());
    let keywords = elements
        .filter_map(|element| Some((modifier_spelt(&element.to_string())?, element.text_range())));
    keywords.collect()
}

/// The modifiers that a declaration is written with.
pub(crate) fn written_modifiers(declaration: &SyntaxNode) -> M {
    keywords(declaration).into_iter().map(|it| it.0).collect()
}

impl Editor<'_> {
    /// Makes the keywords of a declaration exactly `wanted`. Those that stay keep their places.
    pub(crate) fn set_modifiers(&mut self, declaration: &SyntaxNode, wanted: M) {
        let written = keywords(declaration);
        let mut added = wanted - written_modifiers(declaration);
        for &(modifier, range) in written.iter().filter(|it| !wanted.contains(it.0)) {
            if M::ACCESS.contains(modifier) && added.intersects(M::ACCESS) {
                self.replace(range, (added & M::ACCESS).keywords());
                added -= M::ACCESS;
            } else {
                self.remove(range);
            }
        }
        let rank = |modifier| MODIFIERS.iter().position(|it| it.1 == modifier);
        let kept: Vec<_> = written.iter().filter(|it| wanted.contains(it.0)).collect();
        let list = declaration.children().find_map(cst::Modifiers::cast);
        let rest = list.map_or(declaration.text_range().start(), |list| {
            let end = list.syntax().text_range().end();
            self.trivia_after(end).last().map_or(end, |it| it.text_range().end())
        });
        for (keyword, modifier) in MODIFIERS.into_iter().filter(|it| added.contains(it.1)) {
            match (kept.iter().find(|it| rank(it.0) > rank(modifier)), kept.last()) {
                (Some(next), _) => self.insert(next.1.start(), format!("{keyword} ")),
                (None, Some(last)) => self.insert(last.1.end(), format!(" {keyword}")),
                (None, None) => self.insert(rest, format!("{keyword} ")),
            }
        }
    }
}

/// The first token of `class`, `@interface` or the like.
pub(crate) fn class_keyword(class: &cst::ClassDecl) -> Option<TokenKind> {
    Some(class.class_keyword()?.syntax().first_token()?.token_kind())
}

/// Whether a node declares an interface or an annotation interface.
pub(crate) fn is_interface(node: SyntaxNode) -> bool {
    let keyword = cst::ClassDecl::cast(node).and_then(|it| class_keyword(&it));
    matches!(keyword, Some(TokenKind::Interface | TokenKind::At))
}
