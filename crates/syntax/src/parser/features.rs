//! Reports what the file's release or dialect lacks. The parser reads it all the same.

use rowan::TextRange;

use super::Parser;
use crate::{Dialect, ErrorKind, Feature, NodeKind, Replacement, SyntaxError};

/// One of SL's additions to the grammar.
#[derive(Clone, Copy)]
pub(super) enum Addition {
    ListLiteral,
    SizedArray,
    RefParameter,
    RefArgument,
    StaticLocal,
}

impl Parser<'_> {
    /// Notes a use of `feature` at the token `index`.
    #[inline]
    pub(super) fn require(&mut self, feature: Feature, index: u32) {
        if !self.language.has(feature) {
            self.newer_feature(feature, self.tokens.range(index));
        }
    }

    /// Reports the first use of `feature` in the file, since one setting mends them all.
    #[cold]
    fn newer_feature(&mut self, feature: Feature, range: TextRange) {
        if self.recovering.is_some() || self.reported_features.contains(&feature) {
            return;
        }
        self.reported_features.push(feature);
        // An edit to this use may uncover a later one.
        self.is_resumable = false;
        let (needed, release) = (feature.release(), self.language.release);
        let message =
            format!("{} need Java {needed}, but the release is {release}", feature.plural());
        let error = SyntaxError::new(ErrorKind::NewerFeature, range, message);
        self.report(error.with_help(format!("set the release to {needed} or later")));
    }

    /// Notes `addition` at the token `index`. In a Java file it is a mistake, told in Java's terms.
    pub(super) fn addition(&mut self, addition: Addition, index: u32) {
        if self.language.dialect == Dialect::Sl {
            return;
        }
        let (message, help) = match addition {
            Addition::ListLiteral => (
                "expected an expression, found `[`",
                "write `{…}` or `new int[] {…}` for an array, or `List.of(…)`",
            ),
            Addition::SizedArray => (
                "a declaration cannot give an array's size",
                "give the size when the array is made, as in `new int[3]`",
            ),
            Addition::RefParameter => {
                ("unexpected `ref` before this parameter", "remove it: Java passes by value")
            }
            Addition::RefArgument => {
                ("unexpected `ref` before this argument", "remove it: Java passes by value")
            }
            Addition::StaticLocal => {
                ("a local variable cannot be `static`", "make it a field, or remove the modifier")
            }
        };
        let place = self.tokens.range(index);
        self.reject(place, message, help);
        if !matches!(addition, Addition::ListLiteral | Addition::SizedArray) {
            self.offer(place, Replacement::remove(place));
        }
    }

    /// Ends the `[…]` that was read from `open`. In Java it is no list, so it has no type to speak of.
    pub(super) fn list_literal(&mut self, open: u32) -> NodeKind {
        let (bracket, whole) = (self.tokens.range(open), self.range_from(open));
        let later = self.errors.iter_mut().rev().take_while(|it| it.range.start() >= whole.start());
        if let Some(error) = { later }.find(|it| it.range == bracket) {
            error.misread = Some(whole);
        }
        NodeKind::ListLiteral
    }

    /// The word at `index`, if the release bars it as the name of a type (JLS 3.9).
    #[inline]
    pub(super) fn restricted_type_name(&self, index: u32) -> Option<&'static str> {
        const WORDS: [(&str, Feature); 5] = [
            ("var", Feature::Var),
            ("yield", Feature::SwitchExpressions),
            ("record", Feature::Records),
            ("sealed", Feature::SealedClasses),
            ("permits", Feature::SealedClasses),
        ];
        if self.first_byte(index).is_ascii_uppercase() {
            return None;
        }
        let found = WORDS.iter().find(|(word, _)| self.is_word(index, word))?;
        self.language.has(found.1).then_some(found.0)
    }
}
