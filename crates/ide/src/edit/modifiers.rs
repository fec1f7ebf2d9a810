//! Changes the modifiers of a declaration.

use slc_defs::hir::Modifiers as M;
use slc_syntax::cst::{self, CstNode};
use slc_syntax::{SyntaxNode, TextRange};

use super::Editor;

/// The customary order (JLS 8.1.1, 8.3.1, 8.4.3, 9.4).
const ORDER: [M; 14] = [
    M::PUBLIC,
    M::PROTECTED,
    M::PRIVATE,
    M::ABSTRACT,
    M::DEFAULT,
    M::STATIC,
    M::FINAL,
    M::SEALED,
    M::NON_SEALED,
    M::TRANSIENT,
    M::VOLATILE,
    M::SYNCHRONIZED,
    M::NATIVE,
    M::STRICTFP,
];

/// Each keyword among the modifiers of a declaration.
fn keywords(declaration: &SyntaxNode) -> Vec<(M, TextRange)> {
    let list = declaration.children().find_map(cst::Modifiers::cast);
    let elements = list.into_iter().flat_map(|it| it.syntax().children_with_tokens());
    let keywords = elements.filter_map(|element| {
        let text = element.to_string();
        Some((ORDER.into_iter().find(|it| it.keywords() == text)?, element.text_range()))
    });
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
        let rank = |modifier| ORDER.iter().position(|&it| it == modifier);
        let kept: Vec<_> = written.iter().filter(|it| wanted.contains(it.0)).collect();
        let list = declaration.children().find_map(cst::Modifiers::cast);
        let rest = list.map_or(declaration.text_range().start(), |list| {
            let end = list.syntax().text_range().end();
            self.trivia_after(end).last().map_or(end, |it| it.text_range().end())
        });
        for modifier in ORDER.into_iter().filter(|&it| added.contains(it)) {
            let keyword = modifier.keywords();
            match (kept.iter().find(|it| rank(it.0) > rank(modifier)), kept.last()) {
                (Some(next), _) => self.insert(next.1.start(), format!("{keyword} ")),
                (None, Some(last)) => self.insert(last.1.end(), format!(" {keyword}")),
                (None, None) => self.insert(rest, format!("{keyword} ")),
            }
        }
    }
}
