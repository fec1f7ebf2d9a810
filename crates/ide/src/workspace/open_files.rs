//! Asks the open files, which must not wait for a change that reaches far.

use std::sync::atomic::{AtomicUsize, Ordering};

use slc_defs::File;

use super::Workspace;

/// About how many files may have their facets resolved while open files wait.
const SHORT_REACH: usize = 16;

/// How much to record of what an open file's diagnostics depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OpenRecord {
    /// Any outline. This costs an edit nothing, and holds while changes are yet to be followed.
    Brief,
    /// What it used, as for a closed file, so that most changes to other files pass it by.
    Full,
}

impl Workspace {
    /// Brings one open file up to date, and says how many files that asked.
    pub(super) fn ask_open_file(&mut self, wanted: Option<File>) -> usize {
        if std::mem::take(&mut self.impact.is_unseen_by_open_files) {
            self.outdate_open_files();
        }
        self.ask_due_open_files(OpenRecord::Brief, |file| Some(file) == wanted)
    }

    /// The same for all of them.
    pub(super) fn ask_open_files(&mut self) -> usize {
        if !std::mem::take(&mut self.impact.is_unseen_by_open_files) {
            return self.ask_due_open_files(OpenRecord::Brief, |_| true);
        }
        let Self { answers, .. } = self;
        answers.parts.retain(|file, _| !answers.due.contains(file));
        let edited = self.ask_due_open_files(OpenRecord::Brief, |_| true);
        let has_others = self.db.index().open.len() > edited;
        if has_others && self.follow_short_changes() {
            return edited + self.ask_due_open_files(OpenRecord::Full, |_| true);
        }
        self.outdate_open_files();
        edited + self.ask_due_open_files(OpenRecord::Brief, |_| true)
    }

    /// Follows the changes if they reach few files, and says whether they have come to rest.
    fn follow_short_changes(&mut self) -> bool {
        let steps = AtomicUsize::new(0);
        !self.scan.is_due
            && !self.db.options().checks_once
            && self.impact.outdated_count() <= SHORT_REACH
            && self.follow_changes(&|| steps.fetch_add(1, Ordering::Relaxed) >= SHORT_REACH)
    }

    /// Makes due those that have not been asked since an outline changed.
    fn outdate_open_files(&mut self) {
        for &file in self.db.index().open.iter().filter(|it| !self.impact.is_answer_fresh(**it)) {
            self.answers.make_due_anew(file);
        }
    }

    fn ask_due_open_files(
        &mut self,
        record: OpenRecord,
        is_wanted: impl Fn(File) -> bool,
    ) -> usize {
        let index = self.db.index();
        // This walks the smaller of the two sets.
        let due = index.open.intersection(&self.answers.due);
        let open: Vec<_> = due.copied().filter(|file| is_wanted(*file)).collect();
        drop(index);
        self.ask(&open, None, record, &|_| false)
    }
}
