//! Sets of the variables that one body's flow tracks.

use slc_defs::hir::LocalId;

/// A tracked variable. A body's locals come first, then the blank final fields that it mentions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Variable(pub(super) u32);

impl Variable {
    /// Stands for every blank final field that the code does not mention.
    pub(super) const OTHER_FIELDS: Self = Self(0);

    fn word_and_bit(self) -> (usize, u64) {
        ((self.0 / u64::BITS) as usize, 1 << (self.0 % u64::BITS))
    }
}

impl From<LocalId> for Variable {
    fn from(local: LocalId) -> Self {
        Self(local.into_raw().into_u32() + 1)
    }
}

/// A bit set that allocates only past its first word, since every branch copies it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct VariableSet {
    first: u64,
    rest: Vec<u64>,
}

impl VariableSet {
    fn word(&self, index: usize) -> u64 {
        index.checked_sub(1).map_or(self.first, |index| self.rest.get(index).copied().unwrap_or(0))
    }

    fn word_mut(&mut self, index: usize) -> &mut u64 {
        if self.rest.len() < index {
            self.rest.resize(index, 0);
        }
        index.checked_sub(1).map_or(&mut self.first, |index| &mut self.rest[index])
    }

    pub(super) fn contains(&self, variable: Variable) -> bool {
        let (word, bit) = variable.word_and_bit();
        self.word(word) & bit != 0
    }

    pub(super) fn intersects(&self, other: &Self) -> bool {
        self.first & other.first != 0
            || self.rest.iter().zip(&other.rest).any(|(word, other)| word & other != 0)
    }

    pub(super) fn insert(&mut self, variable: Variable) {
        let (word, bit) = variable.word_and_bit();
        *self.word_mut(word) |= bit;
    }

    /// Removes `variable`, and says whether it was there.
    pub(super) fn remove(&mut self, variable: Variable) -> bool {
        let was_there = self.contains(variable);
        if was_there {
            let (word, bit) = variable.word_and_bit();
            *self.word_mut(word) &= !bit;
        }
        was_there
    }

    /// Removes `first` and every variable after it.
    pub(super) fn remove_from(&mut self, first: Variable) {
        let (word, bit) = first.word_and_bit();
        if word <= self.rest.len() {
            self.rest.truncate(word);
            *self.word_mut(word) &= bit - 1;
        }
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        self.first |= other.first;
        if self.rest.len() < other.rest.len() {
            self.rest.resize(other.rest.len(), 0);
        }
        self.rest.iter_mut().zip(&other.rest).for_each(|(word, other)| *word |= other);
    }

    pub(super) fn keep_only(&mut self, other: &Self) {
        self.first &= other.first;
        self.rest.truncate(other.rest.len());
        self.rest.iter_mut().zip(&other.rest).for_each(|(word, other)| *word &= other);
    }
}
