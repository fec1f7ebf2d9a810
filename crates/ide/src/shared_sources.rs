//! What the workspaces of a project's modules have in common.

use std::fmt;
use std::sync::{Arc, OnceLock};

use camino::{Utf8Path, Utf8PathBuf};
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use slc_defs::hir::LoweredFile;
use slc_defs::{Archives, Name};
use slc_project::{Charset, Config, TopLevel};
use slc_syntax::Language;

use crate::contents::Contents;
use crate::database::OpenArchives;

/// The texts of modules' files, and the directories of jars. Workspaces that are given clones of
/// one keep a file that they all see once, and parse it once.
#[derive(Clone, Default)]
pub struct SharedSources(Arc<Shared>);

#[derive(Default)]
struct Shared {
    sources: DashMap<Utf8PathBuf, Arc<SharedSource>, FxBuildHasher>,
    archives: Archives,
    /// The sources of JDKs, which are read in the same way for every module.
    platform_sources: Arc<OpenArchives>,
    /// What was on disk, if the host lets that be kept.
    disk: Option<Disk>,
}

#[derive(Default)]
struct Disk {
    /// By a source folder, and the settings file and the build that it was searched under.
    found: DashMap<[Utf8PathBuf; 3], Vec<Utf8PathBuf>, FxBuildHasher>,
    contents: DashMap<Utf8PathBuf, (Charset, Contents), FxBuildHasher>,
}

pub(crate) struct SharedSource {
    pub(crate) text: Arc<str>,
    top_level: OnceLock<(Name, Vec<(Name, bool)>)>,
    lowered: OnceLock<(Language, Arc<LoweredFile>)>,
}

impl SharedSources {
    /// One with which a module is also searched and read once for all that depend on it. Call
    /// [`Self::forget_disk`] when anything on disk changes.
    pub fn remembering_disk() -> Self {
        Self(Arc::new(Shared { disk: Some(Disk::default()), ..Shared::default() }))
    }

    /// Has later scans look at the disk again.
    pub fn forget_disk(&self) {
        if let Some(Disk { found, contents }) = &self.0.disk {
            found.clear();
            contents.clear();
        }
    }

    pub(crate) fn archives(&self) -> &Archives {
        &self.0.archives
    }

    pub(crate) fn platform_sources(&self) -> Arc<OpenArchives> {
        self.0.platform_sources.clone()
    }

    /// The files that `search` finds in a source folder of a module, now or for another workspace.
    pub(crate) fn found_in(
        &self,
        config: &Config,
        folder: &Utf8Path,
        search: impl FnOnce() -> Vec<Utf8PathBuf>,
    ) -> Vec<Utf8PathBuf> {
        let Some(Disk { found, .. }) = &self.0.disk else { return search() };
        let key = [Some(folder), config.path.as_deref(), config.top()];
        let key = key.map(|it| it.map(Utf8Path::to_owned).unwrap_or_default());
        let known = found.get(&key).map(|entry| entry.clone());
        known.unwrap_or_else(|| {
            let paths = search();
            found.insert(key, paths.clone());
            paths
        })
    }

    /// What `read` gives for a file of a module, likewise.
    pub(crate) fn contents(
        &self,
        path: &Utf8Path,
        encoding: Charset,
        read: impl FnOnce() -> Option<Contents>,
    ) -> Option<Contents> {
        let Some(Disk { contents, .. }) = &self.0.disk else { return read() };
        let known = contents.get(path).filter(|it| it.0 == encoding).map(|it| it.1.clone());
        known.or_else(|| {
            read().inspect(|it| _ = contents.insert(path.to_owned(), (encoding, it.clone())))
        })
    }

    /// The entry for a file with this text. Texts are compared, so no entry can be stale.
    pub(crate) fn get(&self, path: &Utf8Path, text: &Arc<str>) -> Arc<SharedSource> {
        let known = self.0.sources.get(path).map(|entry| entry.clone());
        known.filter(|it| Arc::ptr_eq(&it.text, text) || it.text == *text).unwrap_or_else(|| {
            let (top_level, lowered) = Default::default();
            let source = Arc::new(SharedSource { text: text.clone(), top_level, lowered });
            self.0.sources.insert(path.to_owned(), source.clone());
            source
        })
    }
}

impl SharedSource {
    /// Its package, and each top-level class with whether it is public.
    pub(crate) fn top_level(&self) -> &(Name, Vec<(Name, bool)>) {
        self.top_level.get_or_init(|| {
            let TopLevel { package, classes } = TopLevel::of(&self.text);
            let classes = classes.into_iter().map(|(name, is_public)| (Name::new(name), is_public));
            (Name::new(&package.join(".")), classes.collect())
        })
    }

    /// Its lowered form, unless that was first made for another language.
    pub(crate) fn lowered(
        &self,
        language: Language,
        lower: &dyn Fn() -> Arc<LoweredFile>,
    ) -> Option<Arc<LoweredFile>> {
        let (first, lowered) = self.lowered.get_or_init(|| (language, lower()));
        (*first == language).then(|| lowered.clone())
    }
}

impl fmt::Debug for SharedSources {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SharedSources").finish_non_exhaustive()
    }
}
