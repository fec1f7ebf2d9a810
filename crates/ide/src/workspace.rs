//! The workspace: it takes changes, and keeps every file's diagnostics current.
//!
//! A change goes through `change` (what the host wants), `commit` (the database's inputs),
//! `impact` (which files it can affect), and `check` (asking those files).

mod answers;
mod build;
mod change;
mod check;
mod commit;
mod dependencies;
mod impact;
mod loaded;
mod open_files;
mod outline;
mod scan;
mod walks;

use std::sync::{Arc, OnceLock};

use camino::{Utf8Path, Utf8PathBuf};
pub use change::Change;
pub use check::Report;
pub(crate) use dependencies::Dependency;
use slc_defs::{Db, LibraryError};
use slc_refs::ClassCache;

use crate::database::Database;
use crate::{Diagnostic, DiskLoader, FileLoader, Options, QueryRun, Reads, Snapshot};

/// Some folders and files, with their diagnostics.
///
/// [`apply`](Self::apply) changes, then [`check`](Self::check). An editor calls
/// [`check_open`](Self::check_open) after each change, and
/// [`check_until`](Self::check_until) while it has nothing else to do.
pub struct Workspace {
    db: Database,
    wanted: change::Wanted,
    scan: scan::Scan,
    impact: impact::Impact,
    loaded: loaded::Loaded,
    answers: answers::Answers,
    /// What a large batch of checks has found, until it ends or an input changes.
    cache: Option<Arc<ClassCache>>,
    snapshot: OnceLock<Snapshot>,
    queries: Vec<QueryRun>,
}

/// The size of a workspace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// How many files are checked.
    pub files: usize,
    /// How many more are loaded for their declarations.
    pub loaded_files: usize,
    /// How many source files in its folders `exclude` hides.
    pub excluded_files: usize,
    /// How many lines the checked files have.
    pub lines: usize,
}

impl Workspace {
    /// An empty workspace that reads from disk.
    pub fn new(options: Options) -> Self {
        Self::with_loader(options, DiskLoader)
    }

    /// An empty workspace that reads through `loader`.
    pub fn with_loader(options: Options, loader: impl FileLoader) -> Self {
        Self {
            scan: scan::Scan::new(&options),
            db: Database::new(options, Arc::new(loader)),
            wanted: change::Wanted::default(),
            impact: impact::Impact::default(),
            loaded: loaded::Loaded::default(),
            answers: answers::Answers::default(),
            cache: None,
            snapshot: OnceLock::new(),
            queries: Vec::new(),
        }
    }

    /// Its options.
    pub fn options(&self) -> &Options {
        self.db.options()
    }

    /// Starts afresh with other options, and the same folders, files and buffers.
    pub fn set_options(&mut self, options: Options) {
        self.stop_readers();
        self.scan = scan::Scan::new(&options);
        self.db = Database::new(options, self.db.loader().clone());
        self.impact = impact::Impact::default();
        self.loaded = loaded::Loaded::default();
        self.loaded.needs_sweep = true;
        self.answers.start_over();
        let changes = std::mem::take(&mut self.wanted).into_changes();
        self.apply(changes);
    }

    /// A view for asking questions on any thread. The next change cancels it, and so does the end
    /// of a folder's first scan.
    pub fn snapshot(&self) -> Snapshot {
        self.snapshot.get_or_init(|| Snapshot::new(self.db.clone())).clone()
    }

    /// A file's diagnostics in source order, as of its last check.
    pub fn diagnostics(&self, path: &Utf8Path) -> &[Diagnostic] {
        self.answers.diagnostics.get(path).map_or(&[], Vec::as_slice)
    }

    /// Each file that had diagnostics at its last check, with them, sorted by path.
    pub fn all_diagnostics(&self) -> impl Iterator<Item = (&Utf8Path, &[Diagnostic])> {
        let each =
            self.answers.diagnostics.iter().map(|(path, found)| (path.as_path(), found.as_slice()));
        answers::sorted_by_path(each, |it| it.0).into_iter()
    }

    /// The folders that were added.
    pub fn folders(&self) -> &[Utf8PathBuf] {
        &self.wanted.folders
    }

    /// Those of them in which no source file was found.
    pub fn empty_folders(&self) -> impl Iterator<Item = &Utf8PathBuf> {
        let found = || self.scan.found.iter().chain(self.scan.unreadable.keys());
        let folders = self.wanted.folders.iter();
        folders.filter(move |folder| !found().any(|path| path.starts_with(folder)))
    }

    /// The folders that classes were sought in. A change anywhere else, outside the folders that
    /// were added, affects nothing.
    pub fn searched_folders(&self) -> Vec<Utf8PathBuf> {
        self.db.listed_folders()
    }

    /// The jars and class folders that it reads from disk, or would if they were there. Give each
    /// to [`Watcher::add_tree`](crate::Watcher::add_tree), and again after a `Reload` of a path
    /// that [is in the library](Self::is_in_library).
    pub fn library_paths(&self) -> &[Utf8PathBuf] {
        self.db.library().paths()
    }

    /// Each jar, class file, JDK or `lombok.config` that could not be read, once. A class file is
    /// read only when a check needs it, so ask after the check.
    pub fn library_errors(&self) -> Vec<LibraryError> {
        [self.db.library().errors(), self.db.archive_errors(), self.db.lombok_config_errors()]
            .concat()
    }

    /// What was read since the last call, if [`Options::record_reads`] is set. Give it to
    /// [`Watcher::add_reads`](crate::Watcher::add_reads).
    pub fn take_reads(&mut self) -> Reads {
        std::mem::take(&mut self.db.reads())
    }

    /// Whether [`Self::take_reads`] would give anything.
    pub fn has_reads(&self) -> bool {
        *self.db.reads() != Reads::default()
    }

    /// Counts its files and lines.
    pub fn totals(&self) -> Totals {
        let (files, lines) = self.db.count_files_and_lines();
        let (loaded_files, excluded_files) = (self.loaded.files.len(), self.scan.excluded.len());
        Totals { files, loaded_files, excluded_files, lines }
    }

    /// Whether any checked file declares a class, a method or a variable.
    pub fn has_code(&self) -> bool {
        let files = Vec::from_iter(self.db.index().files());
        files.into_iter().any(|file| self.db.lowered(file).is_some_and(|it| !it.classes.is_empty()))
    }

    /// The queries that ran since the last call, if [`Options::record_queries`] is set.
    pub fn take_queries(&mut self) -> Vec<QueryRun> {
        self.queries.extend(self.db.take_queries());
        std::mem::take(&mut self.queries)
    }

    /// How many steps of other work, such as reading an entry of an index, were taken since the
    /// last call, if [`Options::record_queries`] is set. It serves to see how work grows.
    pub fn take_steps(&mut self) -> usize {
        self.db.take_steps()
    }

    /// Cancels every snapshot, and waits for the questions that are running to stop. Every change
    /// to an input comes after this.
    fn stop_readers(&mut self) {
        self.cache = None;
        if let Some(snapshot) = self.snapshot.take() {
            snapshot.revoke();
            salsa::Database::trigger_cancellation(&mut self.db);
        }
        self.queries.extend(self.db.take_queries());
    }
}
