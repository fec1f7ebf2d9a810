//! Asks the files that are due, open ones first.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashSet;
use slc_defs::File;
use slc_refs::ClassCache;

use super::Workspace;
use super::answers::sorted_by_path;
use super::dependencies::{Dependency, Product, Record};
use super::open_files::OpenRecord;
use crate::database::{Database, catch_panic, with_large_stack};
use crate::diagnostics::{Answer, Shortcut, comment_dependencies, diagnose};

/// Past this many bytes of source, queries cost more to make and to keep than they save later.
const LARGE_BATCH: usize = 256 << 10;

/// What a check did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The files whose diagnostics changed, sorted. One that is gone now has none.
    pub changed: Vec<Utf8PathBuf>,
    /// How many files were asked for their diagnostics.
    pub files_asked: usize,
}

impl Workspace {
    /// Brings every file's diagnostics up to date.
    pub fn check(&mut self) -> Report {
        self.check_until(|_, _| false)
    }

    /// Brings the open files' diagnostics up to date, and no others. Until the folders have been
    /// scanned, errors about missing classes are held back.
    pub fn check_open(&mut self) -> Report {
        let files_asked = with_large_stack(|| self.ask_open_files());
        self.report(files_asked)
    }

    /// Like [`Self::check_open`], for one of the open files.
    pub fn check_open_file(&mut self, path: &Utf8Path) -> Report {
        let wanted = self.db.source_file(path);
        let files_asked = with_large_stack(|| self.ask_open_file(wanted));
        self.report(files_asked)
    }

    /// Like [`Self::check`], but returns early once `stop` gives true. The next check goes on
    /// from there, whatever changes come between.
    ///
    /// `stop` is called between files, on any thread, with the work done and the work in all.
    pub fn check_until(&mut self, stop: impl Fn(usize, usize) -> bool + Sync) -> Report {
        let files_asked = with_large_stack(|| {
            let has_scanned = self.scan.is_due;
            if has_scanned && !self.continue_scan(&stop) {
                return 0;
            }
            let mut asked = self.ask_open_files();
            loop {
                let total = asked + self.answers.due.len();
                let done = if has_scanned { total.midpoint(asked) } else { asked };
                if !self.follow_changes(&|| stop(done, total)) {
                    return asked;
                }
                if self.answers.due.is_empty() {
                    break;
                }
                let mut queue = std::mem::take(&mut self.answers.queue);
                let mut seen = FxHashSet::default();
                queue.retain(|file| self.answers.due.contains(file) && seen.insert(*file));
                let total = asked + queue.len();
                let done = |started| if has_scanned { total.midpoint(started) } else { started };
                let cache = self.cache_for(&queue);
                let stop = |started| stop(done(asked + started), total);
                let answered = self.ask(&queue, cache.as_deref(), OpenRecord::Brief, &stop);
                asked += answered;
                if answered < queue.len() {
                    self.answers.queue.extend(&queue[answered..]);
                    return asked;
                }
            }
            self.answers.queue.clear();
            self.drop_changes();
            self.sweep();
            // A process that checks once frees it sooner by ending.
            self.cache.take_if(|_| !self.db.options().checks_once);
            asked
        });
        self.report(files_asked)
    }

    /// Whether every file's diagnostics are up to date.
    pub fn is_current(&self) -> bool {
        !self.scan.is_due
            && self.impact.is_empty()
            && !self.loaded.needs_sweep
            && self.answers.is_settled()
    }

    /// Whether a folder has yet to be scanned, so that only some of the files are known.
    pub fn is_scanning(&self) -> bool {
        self.scan.is_due
    }

    /// Whether the scan may add to a file's diagnostics, because it has an unresolved name.
    pub fn is_provisional(&self, path: &Utf8Path) -> bool {
        let file = self.db.source_file(path);
        self.scan.is_due && file.is_some_and(|file| self.answers.unresolved.contains(&file))
    }

    /// Whether a file lacks a package while the project's build is not synced, or has not generated
    /// its sources. Such a file has no error for that, so the host should tell the user what the
    /// [state](crate::Config::build) calls for.
    pub fn needs_sync(&self) -> bool {
        !self.answers.unsynced.is_empty()
    }

    /// Builds the indexes that re-checks, searches and completion use, which the first of them would
    /// otherwise do. A host that expects edits calls this after its first full check.
    pub fn prepare_for_edits(&self) {
        with_large_stack(|| self.db.with_mentions(|_| ()));
        self.db.index().catalog();
    }

    fn report(&mut self, files_asked: usize) -> Report {
        let changed = sorted_by_path(std::mem::take(&mut self.answers.changed), |path| path);
        Report { changed, files_asked }
    }

    /// What stands in for the queries in checking `files`, if anything does.
    pub(super) fn cache_for(&mut self, files: &[File]) -> Option<Arc<ClassCache>> {
        let mut bytes = 0;
        let is_large = files.iter().any(|file| {
            bytes += file.text(&self.db).len();
            bytes > LARGE_BATCH
        });
        if is_large || self.db.options().checks_once {
            self.start_cache();
        }
        self.cache.clone()
    }

    /// Has the checks until the next change do without queries, unless those are to be logged.
    pub(super) fn start_cache(&mut self) {
        if !self.db.options().record_queries {
            self.cache.get_or_insert_default();
        }
    }

    /// Stores the answers of the first of `files`, until `stop`, and says how many.
    pub(super) fn ask(
        &mut self,
        files: &[File],
        cache: Option<&ClassCache>,
        open_record: OpenRecord,
        stop: &(dyn Fn(usize) -> bool + Sync),
    ) -> usize {
        let parts = &self.answers.parts;
        let answers = self.db.map_until(files, stop, |db, file| {
            let earlier = parts.get(file).map(Shortcut::Earlier);
            let shortcut = earlier.or(cache.map(Shortcut::Cache)).unwrap_or(Shortcut::None);
            answer_with_record(db, shortcut, *file, open_record)
        });

        let count = answers.len();
        for (&file, (answer, record)) in files.iter().zip(answers) {
            self.answers.due.remove(&file);
            if self.db.index().open.contains(&file) {
                self.answers.parts.insert(file, answer.parts);
            }
            self.answers.set_diagnostics(file.path(&self.db), answer.diagnostics);
            self.answers
                .classes
                .extend(answer.classes.map(|classes| (file, classes.map(Into::into))));
            match answer.has_unresolved {
                true => self.answers.unresolved.insert(file),
                false => self.answers.unresolved.remove(&file),
            };
            match answer.needs_sync {
                true => self.answers.unsynced.insert(file),
                false => self.answers.unsynced.remove(&file),
            };
            self.keep_record((file, Product::Diagnostics), record);
        }
        count
    }

    /// Drops the files that are neither checked nor used. Call it when nothing is due.
    fn sweep(&mut self) {
        if !self.loaded.needs_sweep {
            return;
        }
        self.loaded.unused().into_iter().for_each(|file| self.forget(file));
        let is_live = |file| self.loaded.files.contains(&file) || self.db.index().is_checked(file);
        let paths = self.answers.diagnostics.keys();
        let dead: Vec<_> =
            paths.filter(|path| !self.db.source_file(path).is_some_and(is_live)).cloned().collect();
        dead.iter().for_each(|path| self.answers.set_diagnostics(path, Vec::new()));
        self.loaded.needs_sweep = false;
    }
}

fn answer_with_record(
    db: &Database,
    shortcut: Shortcut<'_>,
    file: File,
    open_record: OpenRecord,
) -> (Answer, Record) {
    let kept_records = db.keeps_records();
    let mut answer = diagnose(db, shortcut, file);
    // The first file to load another shows that uses are needed after all.
    if !kept_records && db.keeps_records() {
        answer = diagnose(db, shortcut, file);
    }
    let uses = std::mem::take(&mut answer.uses);
    let is_open = db.index().open.contains(&file);
    let record = catch_panic(|| {
        if is_open && open_record == OpenRecord::Brief {
            return Record::brief(db, file, &uses, &answer.sought);
        }
        let mut record = Record::new(db, shortcut.program(db), file, &uses, &answer.sought);
        if is_open {
            record.dependencies.extend(comment_dependencies(db, file));
        }
        record
    });
    answer.dependencies.extend(record.is_err().then_some(Dependency::Anything));
    let mut record = record.unwrap_or_default();
    record.dependencies.extend(answer.dependencies.drain(..));
    (answer, record)
}
