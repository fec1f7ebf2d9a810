//! Where classes are, and the line of each token.

use slc_defs::hir::TokenIndex;
use slc_defs::{ClassId, Owner};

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
        let lines = self.lines.get_or_init(|| token_lines(self.file.text(self.program.db)));
        lines.get(token as usize).or(lines.last()).copied().unwrap_or(1)
    }
}

fn token_lines(text: &str) -> Vec<u32> {
    let (starts, mut line) = (slc_syntax::line_starts(text), 1);
    let tokens = slc_syntax::lex(text);
    let lines = tokens.ranges().iter().map(|range| {
        while starts.get(line).is_some_and(|&start| start <= range.start().into()) {
            line += 1;
        }
        line as u32
    });
    lines.collect()
}
