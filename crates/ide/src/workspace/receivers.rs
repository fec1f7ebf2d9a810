//! Which files used the members of which classes when they were last checked.

use rustc_hash::FxHashMap;
use slc_defs::{File, Name};

use crate::database::Table;

/// Classes go by their simple names.
#[derive(Default)]
pub(super) struct Receivers {
    of_file: FxHashMap<File, Vec<Name>>,
    users: Table,
}

impl Receivers {
    pub(super) fn set(&mut self, file: File, classes: Vec<Name>) {
        let known = self.of_file.entry(file).or_default();
        self.users.update(file, known, &classes);
        *known = classes;
    }

    /// The classes whose members `file` uses.
    pub(super) fn of(&self, file: File) -> &[Name] {
        self.of_file.get(&file).map_or(&[], Vec::as_slice)
    }

    /// The files that use the members of `class`.
    pub(super) fn users(&self, class: Name) -> &[File] {
        self.users.get(class)
    }
}
