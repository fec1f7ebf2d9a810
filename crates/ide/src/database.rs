//! The salsa database, and the tables beside it that say which files and classes there are.
//!
//! Queries fill the tables lazily, and what they add never contradicts an earlier answer. The
//! workspace alters them only after it has stopped every other handle.

mod archives;
mod catalog;
mod cells;
mod directory;
mod files;
mod index;
mod lombok;
mod mentions;
mod modules;
mod query_log;
mod roots;
mod stacks;
mod tally;
mod text;
mod threads;

use std::sync::{Arc, OnceLock};

pub(crate) use archives::OpenArchives;
use catalog::LibraryCatalog;
pub(crate) use directory::Shelf;
pub(crate) use files::Places;
pub(crate) use index::{Declaration, Index};
pub(crate) use mentions::{Mentions, Words};
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};
pub use query_log::QueryRun;
use slc_defs::hir::LoweredFile;
use slc_defs::{ClassCell, Db, Drafts, File, Library, ListingCell, Name, PackageCell, Root};
pub use stacks::{large_stack_thread, try_with_large_stack, with_large_stack};
pub(crate) use threads::{EARLIER_PANIC, catch_panic};

use crate::{Config, FileLoader, Options};

/// The durability of cells, and of files that were never open. Salsa revalidates what depends only
/// on these without walking its dependencies, so a keystroke costs little beyond the open files.
const RARELY_CHANGES: salsa::Durability = salsa::Durability::MEDIUM;

/// A handle on the database, for one thread.
#[salsa::db]
#[derive(Clone)]
pub(crate) struct Database {
    storage: salsa::Storage<Self>,
    shared: Arc<Shared>,
}

struct Shared {
    options: Options,
    loader: Arc<dyn FileLoader>,
    library: Library,
    archives: archives::Link,
    /// Built when a class is first missing.
    library_directory: OnceLock<directory::LibraryDirectory>,
    library_catalog: LibraryCatalog,
    drafts: Drafts,
    files: files::Files,
    roots: roots::Roots,
    cells: cells::Cells,
    lombok_configs: lombok::LombokConfigs,
    index: RwLock<Index>,
    /// Built on first use, since a check that is run once has no need of it.
    mentions: RwLock<Option<Mentions>>,
    log: query_log::QueryLog,
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Database {
    pub(crate) fn new(options: Options, loader: Arc<dyn FileLoader>) -> Self {
        let library =
            Library::open_with(&options.config.library, options.shared_sources.archives());
        let archives = archives::Link::new(&options);
        Self::with_library(options, loader, library, archives)
    }

    fn with_library(
        options: Options,
        loader: Arc<dyn FileLoader>,
        library: Library,
        archives: archives::Link,
    ) -> Self {
        let log = query_log::QueryLog::default();
        let listener = options.record_queries.then(|| log.listener());
        let storage = with_large_stack(|| salsa::Storage::new(listener));
        let shared = Shared {
            library,
            archives,
            roots: roots::Roots::new(&options.config),
            options,
            loader,
            library_directory: OnceLock::new(),
            library_catalog: LibraryCatalog::default(),
            drafts: Drafts::default(),
            files: files::Files::default(),
            cells: cells::Cells::default(),
            lombok_configs: lombok::LombokConfigs::default(),
            index: RwLock::default(),
            mentions: RwLock::default(),
            log,
            pool: OnceLock::new(),
        };
        Self { storage, shared: Arc::new(shared) }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.shared.options
    }

    pub(crate) fn config(&self) -> &Config {
        &self.shared.options.config
    }

    pub(crate) fn loader(&self) -> &Arc<dyn FileLoader> {
        &self.shared.loader
    }

    /// Whether what each file uses is worth recording. A check that is run once needs it only to
    /// find the loaded files.
    pub(crate) fn keeps_records(&self) -> bool {
        !self.options().checks_once || self.has_loaded_files()
    }

    /// The checked files and their classes. Run no query while holding this.
    pub(crate) fn index(&self) -> RwLockReadGuard<'_, Index> {
        self.shared.index.read_recursive()
    }

    pub(crate) fn index_mut(&mut self) -> RwLockWriteGuard<'_, Index> {
        self.shared.index.write()
    }
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {
    fn root_of(&self, file: File, package: Name) -> Root {
        self.root_of_path(file.path(self), package)
    }

    fn class_cell(&self, root: Root, package: Name, name: Name) -> ClassCell {
        self.find_class_cell(root, package, name)
    }

    fn package_cell(&self, root: Root, package: Name) -> PackageCell {
        self.find_package_cell(root, package)
    }

    fn listing_cell(&self, root: Root, package: Name) -> Option<ListingCell> {
        Some(self.find_listing_cell(root, package))
    }

    fn lombok_config(&self, folder: &camino::Utf8Path) -> Option<Arc<str>> {
        self.find_lombok_config(folder)
    }

    fn shared_lowering(
        &self,
        file: File,
        language: slc_syntax::Language,
        lower: &dyn Fn() -> Arc<LoweredFile>,
    ) -> Option<Arc<LoweredFile>> {
        let path = file.path(self);
        self.config().module_of(path).filter(|module| module.is_used)?;
        self.options().shared_sources.get(path, file.text(self)).lowered(language, lower)
    }

    fn library(&self) -> &Library {
        &self.shared.library
    }

    fn drafts(&self) -> &Drafts {
        &self.shared.drafts
    }

    fn count_steps(&self, steps: usize) {
        Self::count_steps(self, steps);
    }

    fn needs_lines(&self) -> bool {
        self.options().build.is_some_and(|it| it.lines)
    }

    fn needs_uses(&self) -> bool {
        self.keeps_records()
    }
}
