//! Where classes are, and the line of each token.

use std::sync::Arc;

use slc_defs::hir::TokenIndex;
use slc_defs::{ClassId, Owner};
use slc_syntax::Tokens;

use super::Unit;
use crate::tree::Position;

impl Unit<'_> {
    /// The first token of a class's declaration, annotations included.
    pub(crate) fn class_start(&self, class: ClassId) -> Position {
        let db = self.program.db;
        let local = self.body_around(class).zip(class.as_local(db));
        let first = Owner::of_class(db, class).first_token(db)?;
        Some(first + local.map_or(0, |(typed, (_, local))| typed.body[local].span.first))
    }

    /// Where a class is declared.
    pub(crate) fn class_position(&self, class: ClassId) -> Position {
        let first = Owner::of_class(self.program.db, class).first_token(self.program.db)?;
        Some(first + self.program_of(class).info(class).header.keyword)
    }

    /// The line, from 1, of a token that is counted from the start of the file.
    pub(crate) fn line(&self, token: TokenIndex) -> u32 {
        let lines = self.lines.get_or_init(|| self.token_lines());
        lines.get(token as usize).or(lines.last()).copied().unwrap_or(1)
    }

    /// The line of each token before the last line, and then that line.
    fn token_lines(&self) -> Vec<u32> {
        let counts = match &self.items.lowered.tokens_before_lines {
            Some(counts) => counts,
            None => &self.tokens().count_before_lines(self.file.text(self.program.db)),
        };
        let mut lines = Vec::with_capacity(counts.last().map_or(0, |&it| it as usize + 1));
        for (previous_line, &count) in (0..).zip(counts) {
            lines.resize(count as usize, previous_line);
        }
        lines.push(counts.len() as u32);
        lines
    }

    /// Only a file that is being edited has them at hand.
    pub(crate) fn tokens(&self) -> Arc<Tokens> {
        let lex = || Arc::new(slc_syntax::lex(self.file.text(self.program.db)));
        self.items.tokens.clone().unwrap_or_else(lex)
    }
}
