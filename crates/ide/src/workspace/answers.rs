//! Each file's last diagnostics, and the files that are due to be asked again.

use std::collections::{BTreeMap, BTreeSet};

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::File;

use super::impact::{Impact, Indexes};
use super::receivers::Receivers;
use crate::Diagnostic;
use crate::database::{Database, Mentions};
use crate::diagnostics::Answer;

#[derive(Default)]
pub(super) struct Answers {
    /// Only files that have any.
    pub(super) diagnostics: BTreeMap<Utf8PathBuf, Vec<Diagnostic>>,
    /// The files whose diagnostics changed since the last report.
    pub(super) changed: BTreeSet<Utf8PathBuf>,
    /// A file leaves this only when its answer is stored.
    pub(super) due: FxHashSet<File>,
    /// The due files in order, among files that have since been answered.
    pub(super) queue: Vec<File>,
    pub(super) unresolved: FxHashSet<File>,
    pub(super) receivers: Receivers,
    /// For each file, the others that its labels point into.
    labels: FxHashMap<File, Vec<File>>,
    /// The reverse of `labels`.
    labelled_by: FxHashMap<File, FxHashSet<File>>,
    /// For each file, the unchecked files that it uses.
    loads: FxHashMap<File, Vec<File>>,
    /// The unchecked files that checked ones use, directly or not.
    pub(super) loaded: FxHashSet<File>,
    loaded_mentions: Option<Mentions>,
    /// Whether some files here may no longer be checked or used.
    needs_sweep: bool,
}

impl Answers {
    /// Forgets everything but the diagnostics, against which the next ones are compared.
    pub(super) fn start_over(&mut self) {
        let Self { diagnostics, changed, .. } = std::mem::take(self);
        *self = Self { diagnostics, changed, needs_sweep: true, ..Self::default() };
    }

    pub(super) fn is_settled(&self) -> bool {
        self.due.is_empty() && self.changed.is_empty() && !self.needs_sweep
    }

    pub(super) fn make_due(&mut self, file: File) {
        if self.due.insert(file) {
            self.queue.push(file);
        }
    }

    /// Notes that a file's text or role changed.
    pub(super) fn note_edit(&mut self, db: &Database, file: File, is_checked: bool) {
        for labelling in self.labelled_by.get(&file).cloned().unwrap_or_default() {
            self.make_due(labelling);
        }
        if self.loaded.contains(&file) {
            self.loaded_mentions = None;
            if is_checked || db.source_file(file.path(db)).is_none() {
                self.loaded.remove(&file);
            }
        }
        if is_checked || self.loaded.contains(&file) {
            self.make_due(file);
        } else {
            self.store(db, file, Answer::default());
        }
    }

    pub(super) fn store(&mut self, db: &Database, file: File, answer: Answer) {
        self.due.remove(&file);
        self.set_diagnostics(file.path(db), answer.diagnostics);
        self.receivers.set(file, answer.receivers);
        match answer.has_unresolved {
            true => self.unresolved.insert(file),
            false => self.unresolved.remove(&file),
        };
        for target in self.labels.remove(&file).unwrap_or_default() {
            self.labelled_by.entry(target).or_default().remove(&file);
        }
        for target in &answer.labelled {
            self.labelled_by.entry(*target).or_default().insert(file);
        }
        if !answer.labelled.is_empty() {
            self.labels.insert(file, answer.labelled);
        }
        self.needs_sweep |= self.loads.remove(&file).is_some_and(|old| old != answer.loads);
        for &used in &answer.loads {
            if self.loaded.insert(used) {
                self.loaded_mentions = None;
                self.make_due(used);
            }
        }
        if !answer.loads.is_empty() {
            self.loads.insert(file, answer.loads);
        }
    }

    fn set_diagnostics(&mut self, path: &Utf8Path, new: Vec<Diagnostic>) {
        if self.diagnostics.remove(path).unwrap_or_default() != new {
            self.changed.insert(path.to_owned());
        }
        if !new.is_empty() {
            self.diagnostics.insert(path.to_owned(), new);
        }
    }

    /// Drops the files that are neither checked nor used. Call it when nothing is due.
    pub(super) fn sweep(&mut self, db: &Database) {
        if !self.needs_sweep {
            return;
        }
        let mut waiting: Vec<_> = self.loads.keys().copied().collect();
        waiting.retain(|file| !self.loaded.contains(file));
        let mut used = FxHashSet::default();
        while let Some(file) = waiting.pop() {
            let loads = self.loads.get(&file).into_iter().flatten().copied();
            waiting.extend(loads.filter(|other| used.insert(*other)));
        }
        for file in self.loaded.difference(&used).copied().collect::<Vec<_>>() {
            self.loaded.remove(&file);
            self.loaded_mentions = None;
            self.store(db, file, Answer::default());
        }
        let is_live = |file| self.loaded.contains(&file) || db.index().is_checked(file);
        let paths = self.diagnostics.keys();
        let dead: Vec<_> =
            paths.filter(|path| !db.source_file(path).is_some_and(is_live)).cloned().collect();
        dead.iter().for_each(|path| self.set_diagnostics(path, Vec::new()));
        self.needs_sweep = false;
    }

    /// The files that `impact` can affect.
    pub(super) fn affected_by(&mut self, db: &Database, impact: Impact) -> FxHashSet<File> {
        let build = || Mentions::of(db, &Vec::from_iter(self.loaded.iter().copied()));
        let loaded = self.loaded_mentions.get_or_insert_with(build);
        // What these use is not on record, or may have changed since it was.
        let mut unrecorded: FxHashSet<_> = self.due.iter().chain(&self.loaded).copied().collect();
        unrecorded.extend(&db.index().open);
        let mut files = db.with_mentions(|checked| {
            impact.files(&Indexes {
                db,
                mentions: [checked, loaded],
                receivers: &self.receivers,
                unrecorded,
            })
        });
        files.extend(&self.unresolved);
        files
    }
}
