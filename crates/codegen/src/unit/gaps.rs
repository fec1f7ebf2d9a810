//! Where the unknown stands in for code or a type. A view may show that, and a build may not write it.

use std::cell::Cell;

use super::Unit;
use crate::Gap;
use crate::tree::Position;

#[derive(Default)]
pub(crate) struct Gaps {
    /// The code that was emitted last.
    current: Cell<Position>,
    is_any: Cell<bool>,
    first: Cell<Position>,
}

impl Gaps {
    pub(crate) fn move_to(&self, at: Position) {
        self.current.set(at.or(self.current.get()));
    }

    pub(crate) fn note(&self) {
        self.is_any.set(true);
        self.first.set(self.first.get().or(self.current.get()));
    }
}

impl Unit<'_> {
    /// The first gap in what has been written.
    pub(crate) fn gap(&self) -> Option<Gap> {
        self.gaps.is_any.get().then(|| Gap { line: self.gaps.first.get().map(|it| self.line(it)) })
    }
}
