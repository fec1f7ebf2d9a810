//! Finds the partner of an opening bracket.
//!
//! One search finds the partners of all the brackets inside, and keeps them. So lookahead stays
//! linear in `((((a))))` and in `a < b < c < …`.

use crate::TokenKind::{self, *};

const NO_PARTNER: u32 = u32::MAX;

/// What the last search found.
#[derive(Default)]
pub(super) struct Brackets {
    /// Where it started.
    start: u32,
    /// The partner of each token that it passed.
    partners: Vec<u32>,
    /// The brackets that are open, innermost last.
    open: Vec<u32>,
}

impl Brackets {
    /// The token that closes the `(`, `[` or `<` at `index`. A `<` has one only if it encloses
    /// nothing but what type arguments hold.
    pub(super) fn partner(&mut self, kinds: &[TokenKind], index: u32) -> Option<u32> {
        if index.wrapping_sub(self.start) as usize >= self.partners.len() {
            self.search(kinds, index);
        }
        self.partners.get((index - self.start) as usize).copied().filter(|it| *it != NO_PARTNER)
    }

    fn search(&mut self, kinds: &[TokenKind], start: u32) {
        self.start = start;
        self.partners.clear();
        self.open.clear();
        for (index, &kind) in (start..).zip(kinds.get(start as usize..).unwrap_or_default()) {
            self.partners.push(NO_PARTNER);
            if self.innermost(kinds) == Lt && !may_be_in_type_arguments(kinds, index) {
                self.abandon(kinds, |open| open == Lt);
            }
            match kind {
                OpenParen | OpenBracket | OpenBrace | Lt => self.open.push(index),
                CloseParen => self.close(kinds, OpenParen, index),
                CloseBracket => self.close(kinds, OpenBracket, index),
                Gt => self.close(kinds, Lt, index),
                Semicolon => self.abandon(kinds, |open| open != OpenBrace),
                CloseBrace => {
                    self.abandon(kinds, |open| open != OpenBrace);
                    self.open.pop();
                }
                _ => {}
            }
            if self.open.is_empty() {
                return;
            }
        }
    }

    fn innermost(&self, kinds: &[TokenKind]) -> TokenKind {
        self.open.last().map_or(Eof, |open| kinds[*open as usize])
    }

    fn close(&mut self, kinds: &[TokenKind], opening: TokenKind, index: u32) {
        if let Some(open) = self.open.pop_if(|open| kinds[*open as usize] == opening) {
            self.partners[(open - self.start) as usize] = index;
        }
    }

    /// Leaves the innermost brackets with no partner, as long as they are `unclosed`.
    fn abandon(&mut self, kinds: &[TokenKind], unclosed: impl Fn(TokenKind) -> bool) {
        while self.open.pop_if(|open| unclosed(kinds[*open as usize])).is_some() {}
    }
}

/// Whether the token at `index`, which comes after a `<`, may stand directly in type arguments.
fn may_be_in_type_arguments(kinds: &[TokenKind], index: u32) -> bool {
    let (mut before, rest) = kinds.split_at(index as usize);
    match rest {
        [Ident | Dot | Comma | Question | Extends | Super | Amp | At | Lt | Gt, ..] => true,
        [OpenBracket, CloseBracket, ..] => true,
        // Only after an annotation's name.
        [OpenParen, ..] => {
            while let [earlier @ .., Dot, Ident] = before {
                before = earlier;
            }
            before.ends_with(&[At, Ident])
        }
        _ => rest[0].is_primitive_or_void(),
    }
}
