//! Each file's last diagnostics, and the files that are due to be asked again.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::File;

use crate::{ClassFile, Diagnostic};

#[derive(Default)]
pub(super) struct Answers {
    /// The last check of each open file, until a change to an outline may reach it.
    pub(super) parts: FxHashMap<File, slc_refs::CheckedParts>,
    /// Only files that have any.
    pub(super) diagnostics: FxHashMap<Utf8PathBuf, Vec<Diagnostic>>,
    /// The classes of each compiled file.
    pub(super) classes: FxHashMap<File, Result<Arc<[ClassFile]>, slc_codegen::Gap>>,
    /// The files whose diagnostics changed since the last report.
    pub(super) changed: FxHashSet<Utf8PathBuf>,
    /// A file leaves this only when its answer is stored.
    pub(super) due: FxHashSet<File>,
    /// The due files in order, among files that have since been answered.
    pub(super) queue: Vec<File>,
    /// The files that had a name which did not resolve.
    pub(super) unresolved: FxHashSet<File>,
    /// The files that lack a package which a sync may provide.
    pub(super) unsynced: FxHashSet<File>,
}

/// Sorts by path. The standard library's paths give the same order as camino's, many times sooner.
pub(super) fn sorted_by_path<T>(
    items: impl IntoIterator<Item = T>,
    path: impl Fn(&T) -> &Utf8Path,
) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable_by(|left, right| path(left).as_std_path().cmp(path(right).as_std_path()));
    items
}

impl Answers {
    /// Forgets everything but the diagnostics, against which the next ones are compared.
    pub(super) fn start_over(&mut self) {
        let Self { diagnostics, changed, .. } = std::mem::take(self);
        *self = Self { diagnostics, changed, ..Self::default() };
    }

    pub(super) fn is_settled(&self) -> bool {
        self.due.is_empty() && self.changed.is_empty()
    }

    pub(super) fn make_due(&mut self, file: File) {
        if self.due.insert(file) {
            self.queue.push(file);
        }
    }

    /// The same, where the results of its unchanged bodies may differ too.
    pub(super) fn make_due_anew(&mut self, file: File) {
        self.parts.remove(&file);
        self.make_due(file);
    }

    pub(super) fn set_diagnostics(&mut self, path: &Utf8Path, new: Vec<Diagnostic>) {
        if self.diagnostics.remove(path).unwrap_or_default() != new {
            self.changed.insert(path.to_owned());
        }
        if !new.is_empty() {
            self.diagnostics.insert(path.to_owned(), new);
        }
    }
}
