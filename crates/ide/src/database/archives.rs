//! The sources of the library: a `-sources.jar` for a jar, and `src.zip` for the platform.
//!
//! Each archive is read by a database of its own, in which its classes come from source. In the
//! workspace's, `String.java` would declare a second `String`. These databases check nothing and
//! never change, and parse only the files that a question reaches.

mod loader;
mod search;

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock, Weak};

use camino::{Utf8Path, Utf8PathBuf};
use loader::ArchiveLoader;
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use slc_defs::{ClassId, Db, File, Library, LibraryError, Origin, class_info, file_scope};
use slc_project::Jvm;

use super::Database;
use crate::{Config, Options};

/// The relative folder that the files of every archive seem to lie in. No package has its name.
const FOLDER: &str = "library-sources";

/// A database's hold on the archives. They own the databases that read them, which hold them weakly.
pub(super) enum Link {
    Owned(Arc<Archives>),
    Borrowed(Weak<Archives>),
}

pub(super) struct Archives {
    jdk: Option<Utf8PathBuf>,
    uses_installed_jdk: bool,
    platform: OnceLock<Option<Utf8PathBuf>>,
    of_platforms: Arc<OpenArchives>,
    of_jars: OpenArchives,
}

/// The database of each archive, by the folder that it seems to be.
pub(crate) type OpenArchives = Mutex<BTreeMap<Utf8PathBuf, Result<Database, LibraryError>>>;

impl Link {
    pub(super) fn new(options: &Options) -> Self {
        Self::Owned(Arc::new(Archives {
            jdk: options.config.library.jdk.clone(),
            uses_installed_jdk: options.reads_installed_jdk_sources,
            platform: OnceLock::new(),
            of_platforms: options.shared_sources.platform_sources(),
            of_jars: Mutex::default(),
        }))
    }
}

impl Archives {
    fn platform_archive(&self) -> Option<&Utf8Path> {
        let installed = || self.uses_installed_jdk.then(|| Jvm::find(None).ok()?.home())?;
        let find = || search::sources_of_jdk(&self.jdk.clone().or_else(installed)?);
        self.platform.get_or_init(find).as_deref()
    }
}

/// The folder that an archive seems to be. It differs once the archive does.
fn folder_of(archive: &Utf8Path) -> Option<Utf8PathBuf> {
    let metadata = archive.metadata().ok()?;
    let hash = FxBuildHasher.hash_one((archive.as_str(), metadata.len(), metadata.modified().ok()));
    Some(Utf8Path::new(FOLDER).join(format!("{}-{hash:016x}", archive.file_stem()?)))
}

/// Whether a file is the outline or the source of a library class, and so exists on no disk.
pub(super) fn is_library(db: &dyn Db, file: File) -> bool {
    file.origin(db) == Origin::Library || file.path(db).starts_with(FOLDER)
}

impl Database {
    /// Whether a file is the outline or the source of a library class.
    pub(crate) fn is_library(&self, file: File) -> bool {
        is_library(self, file)
    }

    /// Whether it is the printed outline of one.
    pub(crate) fn is_outline(&self, file: File) -> bool {
        file.origin(self) == Origin::Library
    }

    fn archives(&self) -> Option<Arc<Archives>> {
        match &self.shared.archives {
            Link::Owned(archives) => Some(archives.clone()),
            Link::Borrowed(archives) => archives.upgrade(),
        }
    }

    /// The database that reads an archive.
    fn open_archive(
        &self,
        archives: &Arc<Archives>,
        path: &Utf8Path,
        is_platform: bool,
    ) -> Option<Self> {
        let folder = folder_of(path)?;
        let open = || {
            let loader = ArchiveLoader::open(path, &folder)?;
            let mut config = Config::default();
            config.set_extensions(&["java".to_owned()]);
            config.source_path = loader.source_path();
            // A JDK's sources are written for its own release, whichever the project has chosen.
            let library = match is_platform {
                true => Library::default(),
                false => self.library().for_another_database(),
            };
            let options =
                Options { config, threads: Some(NonZeroUsize::MIN), ..Options::default() };
            let link = Link::Borrowed(Arc::downgrade(archives));
            Ok(Self::with_library(options, Arc::new(loader), library, link))
        };
        let opened = if is_platform { &archives.of_platforms } else { &archives.of_jars };
        opened.lock().entry(folder.clone()).or_insert_with(open).as_ref().ok().cloned()
    }

    /// The declaration in source of a top-level class of the library, and the database that has it.
    pub(crate) fn source_of_class(&self, class: ClassId) -> Option<(Self, ClassId)> {
        let (archives, info) = (self.archives()?, class_info(self, class));
        let is_in_jdk =
            |path: &Utf8PathBuf| archives.jdk.as_ref().is_some_and(|it| path.starts_with(it));
        let db = match self.library().container(self, class.file(self)).filter(|it| !is_in_jdk(it))
        {
            Some(jar) => self.open_archive(&archives, &search::sources_of_jar(&jar)?, false),
            None => self.open_archive(&archives, archives.platform_archive()?, true),
        }?;
        let folders =
            db.config().source_path.iter().filter_map(|it| db.package_folder(it, info.package));
        let found = { folders }.find_map(|folder| {
            let file = db.files_named(&folder, info.name(), &db.config().extensions).next()?;
            file_scope(&db, file).classes.get(&info.name()).copied()
        })?;
        Some((db, found))
    }

    /// The file of an archive at `path`, and the database that has it. An editor may still show one
    /// that an earlier process gave it.
    pub(crate) fn library_source(&self, path: &Utf8Path) -> Option<(Self, File)> {
        let folder = Utf8Path::new(FOLDER).join(path.strip_prefix(FOLDER).ok()?.iter().next()?);
        let archives = self.archives()?;
        let opened = archives.of_jars.lock().get(&folder).and_then(|it| it.as_ref().ok().cloned());
        let db = opened.or_else(|| {
            let platform = archives.platform_archive().map(|it| (it.to_owned(), true));
            let of_jars =
                self.library().paths().iter().filter_map(|jar| search::sources_of_jar(jar));
            let mut all = platform.into_iter().chain(of_jars.map(|it| (it, false)));
            let (archive, is_platform) =
                all.find(|it| folder_of(&it.0).as_ref() == Some(&folder))?;
            self.open_archive(&archives, &archive, is_platform)
        })?;
        let file = db.load(path)?;
        Some((db, file))
    }

    /// The archives that were wanted and could not be read.
    pub(crate) fn archive_errors(&self) -> Vec<LibraryError> {
        let Some(archives) = self.archives() else { return Vec::new() };
        let errors = |opened: &OpenArchives| {
            Vec::from_iter(opened.lock().values().filter_map(|it| it.as_ref().err().cloned()))
        };
        [errors(&archives.of_platforms), errors(&archives.of_jars)].concat()
    }
}
