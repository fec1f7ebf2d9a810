//! How a file uses each word around the place. Code repeats itself, and most of all nearby.

use rustc_hash::FxHashMap;
use slc_syntax::TokenKind;

use super::matching::lowercase;
use crate::features::typing_position::TypingPosition;

/// How many tokens are read on each side of the place.
const REACH: u32 = 10_000;
/// How many of the tokens before a use are compared with those before the place.
const LEAD_IN: u32 = 3;

/// The uses of one word.
#[derive(Clone, Copy)]
pub(super) struct Uses {
    pub(super) count: usize,
    /// How many tokens away the nearest is.
    pub(super) distance: u32,
    /// The most tokens before one of them that are the same as those before the place.
    pub(super) shared_lead_in: u32,
}

/// The uses of each word that starts with the typed letter.
pub(super) struct FileUsage<'a>(FxHashMap<&'a str, Uses>);

impl<'a> FileUsage<'a> {
    pub(super) fn around(position: &TypingPosition<'a>, typed: &str) -> Self {
        let (db, here) = (position.db, position.token);
        let (tokens, source) = (db.tokens(position.file), db.source(position.file).text());
        let text = |token: u32| &source[tokens.range(token)];
        let (letter, mut words) = (lowercase(typed).next(), FxHashMap::default());
        for token in here.saturating_sub(REACH)..tokens.len().min(here + REACH) {
            let kind = tokens.kind(token);
            if kind != TokenKind::Ident && !kind.is_keyword()
                || token == here && position.word.is_some()
                || letter.is_some() && lowercase(text(token)).next() != letter
            {
                continue;
            }
            let back = 1..=LEAD_IN.min(token).min(here);
            let shared = back.take_while(|back| text(token - back) == text(here - back)).count();
            let none = Uses { count: 0, distance: u32::MAX, shared_lead_in: 0 };
            let uses = words.entry(text(token)).or_insert(none);
            uses.count += 1;
            uses.distance = uses.distance.min(token.abs_diff(here));
            uses.shared_lead_in = uses.shared_lead_in.max(shared as u32);
        }
        Self(words)
    }

    pub(super) fn of(&self, word: &str) -> Option<Uses> {
        self.0.get(word).copied()
    }

    /// The words, in no order.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> {
        self.0.keys().copied()
    }
}
