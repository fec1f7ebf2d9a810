//! The search of a folder for source files.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};

use crate::ignores::{self, Ignores};
use crate::{Config, EntryKind, Module, is_absence};

/// With more places than this to look at again, one walk of everything is quicker.
pub const MAX_SEPARATE_WALKS: usize = 16;

/// An ignored folder may be a package in the making. One with no source file, and more folders
/// than this, is taken for a build's output and is watched only at its top.
const MAX_WATCHED_IN_IGNORED: usize = 8;

/// A search for source files.
#[derive(Clone, Debug)]
pub struct Walk {
    /// The folder to start from.
    pub folder: Utf8PathBuf,
    /// The part of the folder that is wanted.
    pub within: Utf8PathBuf,
    /// Whether to take ignored and hidden files too.
    pub no_ignore: bool,
    /// Whether to stay out of the folders below that are projects of their own.
    pub skips_nested_projects: bool,
    /// What counts as a source file, and what is excluded.
    pub config: Arc<Config>,
}

impl Walk {
    /// A search of all of `folder`.
    pub fn new(folder: &Utf8Path, config: Arc<Config>) -> Self {
        let (folder, within) = (folder.to_owned(), folder.to_owned());
        Self { folder, within, no_ignore: false, skips_nested_projects: false, config }
    }

    /// The part of this search at or under `place`, if they overlap.
    pub fn narrowed(&self, place: &Utf8Path) -> Option<Self> {
        let within = if self.within.starts_with(place) { &self.within } else { place };
        within.starts_with(&self.within).then(|| Self { within: within.to_owned(), ..self.clone() })
    }
}

/// What a walk found, in no order. Files with the [fallback extension](Config::fallback_extension)
/// are among it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// The source files.
    pub files: Vec<Utf8PathBuf>,
    /// Those of them that are ignored, and are taken for the package that they declare.
    pub spared: Vec<Utf8PathBuf>,
    /// The source files that `exclude` hid.
    pub excluded: Vec<Utf8PathBuf>,
    /// The folders that it stayed out of, because they are other projects or modules.
    pub nested_projects: Vec<Utf8PathBuf>,
    /// The places that could not be searched.
    pub unreadable: Vec<Unreadable>,
}

/// A place that a walk could not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    /// Its path, as nearly as UTF-8 can give it.
    pub path: Utf8PathBuf,
    /// The cause.
    pub reason: String,
}

type List<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<(OsString, EntryKind)>>;

/// A walk under way.
pub(crate) struct Walker<'a> {
    walk: &'a Walk,
    list: List<'a>,
    ignores: Option<Ignores>,
    /// Is given each folder where a change can matter, before it is listed if that can be known.
    watch: Option<&'a mut dyn FnMut(&Utf8Path)>,
    /// The folders entered so far in the ignored one that is being searched.
    ignored_folders: Vec<Utf8PathBuf>,
    /// The module whose sources it is in.
    module: Option<&'a Module>,
    /// The source folders of the other modules that are in its folder.
    other_sources: Vec<&'a Utf8Path>,
    found: Found,
}

/// What holds for a path and all that is under it.
#[derive(Clone, Copy, Default)]
struct Standing {
    is_within: bool,
    is_ignored: bool,
    is_excluded: bool,
}

impl<'a> Walker<'a> {
    pub(crate) fn new(walk: &'a Walk, list: List<'a>, ignores: Option<Ignores>) -> Self {
        let (ignored_folders, found) = Default::default();
        let module = walk.config.module_of(&walk.folder);
        let is_other = |other: &&Module| module.is_none_or(|own| own.name != other.name);
        let sources = walk.config.modules().iter().filter(is_other).flat_map(|it| &it.sources);
        let other_sources = sources.map(Utf8PathBuf::as_path);
        let other_sources =
            other_sources.filter(|it| it.starts_with(&walk.folder) && *it != walk.folder).collect();
        // A compiler takes all that is in a module's folders, and generated ones are often ignored.
        let ignores = ignores.filter(|_| module.is_none());
        Self { walk, list, ignores, watch: None, ignored_folders, module, other_sources, found }
    }

    pub(crate) fn run(mut self) -> Found {
        let Walk { folder, within, config, .. } = self.walk;
        let (is_within, is_excluded) = (folder == within, config.excludes(folder, true));
        self.search(
            folder.as_ref(),
            folder,
            Standing { is_within, is_excluded, is_ignored: false },
        );
        let is_wanted = |source: &&Utf8Path| {
            (source.starts_with(within) || within.starts_with(source))
                && !config.excludes(source, true)
                && (self.list)(source.as_ref()).is_ok_and(|entries| !entries.is_empty())
        };
        let sources = self.other_sources.iter().copied().filter(is_wanted);
        self.found.nested_projects.extend(sources.map(Utf8Path::to_owned));
        self.found
    }

    /// Whether a `.java` file is one that the project's build would not compile.
    fn is_left_out(&self, file: &Utf8Path) -> bool {
        let Walk { folder, config, .. } = self.walk;
        let is_resources = |it: &Utf8Path| {
            it.ends_with("src/main/resources") || it.ends_with("src/test/resources")
        };
        match self.module {
            Some(module) => module.excludes(file),
            None if file.extension() != Some("java") => false,
            None if !self.other_sources.is_empty() => true,
            None => {
                config.build().is_some()
                    && file.ancestors().take_while(|it| it != folder).any(is_resources)
            }
        }
    }

    /// Walks only to name the folders that need watching.
    pub(crate) fn watch(self, watch: &'a mut dyn FnMut(&Utf8Path)) {
        Self { watch: Some(watch), ..self }.run();
    }

    /// `shown` is `folder` as nearly as UTF-8 can give it.
    fn search(&mut self, folder: &Path, shown: &Utf8Path, standing: Standing) {
        match &mut self.watch {
            Some(_) if standing.is_ignored => self.ignored_folders.push(shown.to_owned()),
            Some(watch) => watch(shown),
            None => {}
        }
        let is_hidden = standing.is_ignored || standing.is_excluded;
        let entries = match (self.list)(folder) {
            Ok(entries) => entries,
            Err(error) if is_absence(&error) || is_hidden || !standing.is_within => return,
            Err(error) => return self.fail(shown.to_owned(), &error.kind().to_string()),
        };
        let is_inner = shown.as_str().len() > self.walk.folder.as_str().len();
        let is_settings = |(name, kind): &(OsString, _)| {
            name == Config::FILE_NAME && *kind == EntryKind::File
                || !is_hidden && self.walk.config.marks_other_project(shown, name)
        };
        if is_inner
            && self.walk.skips_nested_projects
            && !standing.is_excluded
            && entries.iter().any(is_settings)
        {
            return self.found.nested_projects.extend((!is_hidden).then(|| shown.to_owned()));
        }
        let is_repository =
            is_inner && !is_hidden && entries.iter().any(|it| ignores::is_repository_marker(&it.0));
        if is_repository {
            self.ignores.iter_mut().for_each(|ignores| ignores.enter_repository(shown));
            self.watch.iter_mut().for_each(|watch| watch(&shown.join(ignores::EXCLUDE_FOLDER)));
        }
        for (name, kind) in entries {
            self.visit(folder, shown, &name, kind == EntryKind::Folder, standing);
        }
        if is_repository {
            self.ignores.iter_mut().for_each(Ignores::leave_repository);
        }
    }

    fn visit(
        &mut self,
        folder: &Path,
        shown: &Utf8Path,
        real_name: &OsString,
        is_folder: bool,
        above: Standing,
    ) {
        let Walk { within, config, .. } = self.walk;
        let name = real_name.to_string_lossy();
        let name = Utf8Path::new(&name);
        // In an archive or on another system's disk, macOS keeps the metadata of `X` in `._X`.
        let is_source = (config.is_source(name) || config.is_fallback(name))
            && !name.as_str().starts_with("._");
        if !is_folder && !is_source {
            return;
        }
        let path = shown.join(name);
        let is_within = above.is_within || path == *within;
        if !(is_within || is_folder && within.starts_with(&path)) {
            return;
        }
        let is_hidden =
            self.module.is_some() && !self.walk.no_ignore && name.as_str().starts_with('.');
        let is_foreign = match is_folder {
            true => self.other_sources.contains(&path.as_path()),
            false => self.is_left_out(&path),
        };
        if is_hidden || is_foreign {
            return;
        }
        let is_ignored = above.is_ignored
            || self.ignores.as_mut().is_some_and(|ignores| ignores.matches(&path, is_folder));
        let is_excluded = above.is_excluded || config.excludes(&path, is_folder);
        let is_watching = self.watch.is_some();
        // All that an ignored folder holds decides how it is watched.
        let is_within = is_within || is_ignored && is_watching;
        let standing = Standing { is_within, is_ignored, is_excluded };
        // An ignored folder is searched for packages, and an excluded one to count its files.
        if is_folder
            && (!is_ignored || slc_syntax::is_identifier(name.as_str()))
            && !(is_excluded && is_watching)
        {
            let first_spared = self.found.spared.len();
            self.search(&folder.join(real_name), &path, standing);
            if is_ignored && !above.is_ignored {
                self.watch_ignored(&path, first_spared);
            }
        }
        if is_source && is_within && !(is_folder && (is_ignored || is_excluded)) {
            let is_utf8 = real_name.to_str().is_some() && folder.as_os_str() == shown.as_os_str();
            self.take(path, is_utf8, standing);
        }
    }

    fn take(&mut self, file: Utf8PathBuf, is_utf8: bool, standing: Standing) {
        if standing.is_ignored {
            let is_hidden = file.file_name().is_some_and(|name| name.starts_with('.'));
            if is_hidden || !self.ignores.as_mut().is_some_and(|it| it.spares(self.walk, &file)) {
                return;
            }
            self.found.spared.push(file.clone());
        }
        if standing.is_excluded {
            self.found.excluded.push(file);
        } else if is_utf8 {
            self.found.files.push(file);
        } else {
            self.fail(file, "it is not valid UTF-8");
        }
    }

    fn fail(&mut self, path: Utf8PathBuf, reason: &str) {
        self.found.unreadable.push(Unreadable { path, reason: reason.to_owned() });
    }

    /// Chooses what to watch in the ignored folder `top`, which has just been searched.
    fn watch_ignored(&mut self, top: &Utf8Path, first_spared: usize) {
        let Some(watch) = &mut self.watch else { return };
        let folders = std::mem::take(&mut self.ignored_folders);
        let is_package =
            first_spared < self.found.spared.len() || folders.len() <= MAX_WATCHED_IN_IGNORED;
        match is_package {
            true => folders.iter().for_each(|folder| watch(folder)),
            false => watch(top),
        }
    }
}
