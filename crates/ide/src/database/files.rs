//! Files by path, and cached listings of folders.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use dashmap::{DashMap, DashSet};
use parking_lot::{Mutex, MutexGuard};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use salsa::{Durability, Setter};
use slc_defs::{Code, Db, Dialect, File, Name, Origin};

use super::roots::segments;
use super::tally::Tally;
use super::{Database, RARELY_CHANGES};
use crate::contents::{Contents, Problem};
use crate::{EntryKind, Reads};

/// What is in one folder, by exact name.
pub(crate) type Listing = FxHashMap<String, EntryKind>;

/// A folder with what is in it.
pub(super) struct Folder {
    pub(super) path: Utf8PathBuf,
    pub(super) listing: Arc<Listing>,
}

#[derive(Default)]
pub(super) struct Files {
    by_path: DashMap<Utf8PathBuf, Slot, FxBuildHasher>,
    /// Every folder above one of those paths.
    folders: DashSet<Utf8PathBuf, FxBuildHasher>,
    problems: DashMap<File, Problem, FxBuildHasher>,
    listings: DashMap<Utf8PathBuf, Arc<Listing>, FxBuildHasher>,
    /// For each package, what [`Database::package_folder`] found under each top.
    package_folders: DashMap<Name, FxHashMap<String, Option<Arc<Folder>>>, FxBuildHasher>,
    reads: Mutex<Reads>,
    pub(super) tally: Mutex<Option<Tally>>,
}

#[derive(Clone, Copy)]
struct Slot {
    file: File,
    exists: bool,
}

impl Database {
    /// The file at `path`, if it is checked or loaded, or is a library class.
    pub(crate) fn file(&self, path: &Utf8Path) -> Option<File> {
        self.source_file(path).or_else(|| self.library().file(self, path))
    }

    /// The file at `path`, if it was read and still exists.
    pub(crate) fn source_file(&self, path: &Utf8Path) -> Option<File> {
        self.shared.files.by_path.get(path).filter(|slot| slot.exists).map(|slot| slot.file)
    }

    /// Every file that was read and still exists, in no order.
    pub(crate) fn source_files(&self) -> Vec<File> {
        let slots = self.shared.files.by_path.iter();
        slots.filter(|slot| slot.exists).map(|slot| slot.file).collect()
    }

    /// The file that is or was at `path`.
    pub(crate) fn known_file(&self, path: &Utf8Path) -> Option<File> {
        self.shared.files.by_path.get(path).map(|slot| slot.file)
    }

    /// Whether a file is or was known under `path`.
    pub(crate) fn is_known_folder(&self, path: &Utf8Path) -> bool {
        self.shared.files.folders.contains(path)
    }

    /// Whether the loader now has something else at `path` than the cached listing of its folder.
    pub(crate) fn has_outdated_entry(&self, path: &Utf8Path) -> bool {
        let listing =
            path.parent().and_then(|it| Some(self.shared.files.listings.get(it)?.clone()));
        let listed =
            listing.zip(path.file_name()).map(|(listing, name)| listing.get(name).copied());
        listed.is_some_and(|kind| kind != self.loader().kind(path))
    }

    /// The paths ever known at or under any of `places`.
    pub(crate) fn known_paths(&self, places: &Places) -> Vec<Utf8PathBuf> {
        let Files { by_path, folders, .. } = &self.shared.files;
        if !places.0.iter().any(|place| folders.contains(place)) {
            return places.0.iter().filter(|place| by_path.contains_key(*place)).cloned().collect();
        }
        let slots = by_path.iter();
        slots.filter(|slot| places.cover(slot.key())).map(|slot| slot.key().clone()).collect()
    }

    /// The file at `path`, which is read if it is new. One that was removed stays so.
    pub(crate) fn load(&self, path: &Utf8Path) -> Option<File> {
        let known = self.shared.files.by_path.get(path).map(|slot| *slot);
        let slot = known.unwrap_or_else(|| self.create(path, self.read_first(path)));
        slot.exists.then_some(slot.file)
    }

    /// The same as [`Self::read`], unless the workspace of another module has read the file.
    fn read_first(&self, path: &Utf8Path) -> Option<Contents> {
        match self.config().module_of(path).filter(|module| module.is_used) {
            Some(module) => {
                let encoding = self.config().encoding_in(module);
                self.options().shared_sources.contents(path, encoding, || self.read(path))
            }
            None => self.read(path),
        }
    }

    pub(crate) fn read(&self, path: &Utf8Path) -> Option<Contents> {
        if self.options().record_reads {
            self.reads().files.push(path.to_owned());
        }
        let config = self.config();
        let mut contents = Contents::read(&**self.loader(), path, config.encoding_of(path))?;
        if config.module().is_some() {
            contents.text = self.options().shared_sources.get(path, &contents.text).text.clone();
        }
        Some(contents)
    }

    /// The contents of a buffer. An editor too puts U+FFFD for the bytes that it cannot decode.
    pub(crate) fn buffer_contents(&self, path: &Utf8Path, text: Arc<str>) -> Contents {
        let has_mark = text.contains(char::REPLACEMENT_CHARACTER);
        let saved = has_mark.then(|| self.read(path)?.problem).flatten();
        match saved.filter(|problem| problem.code == Code::InvalidEncoding) {
            Some(problem) => {
                let marks =
                    text.match_indices(char::REPLACEMENT_CHARACTER).map(|it| it.0).collect();
                Contents::undecoded(text, problem.message, marks)
            }
            None => Contents::new(text),
        }
    }

    /// The paths that were read since the host last took them.
    pub(crate) fn reads(&self) -> MutexGuard<'_, Reads> {
        self.shared.files.reads.lock()
    }

    fn create(&self, path: &Utf8Path, contents: Option<Contents>) -> Slot {
        let exists = contents.is_some();
        let contents = contents.unwrap_or_default();
        let folders = &self.shared.files.folders;
        for folder in path.ancestors().skip(1).take_while(|folder| !folders.contains(*folder)) {
            folders.insert(folder.to_owned());
        }
        *self.shared.files.by_path.entry(path.to_owned()).or_insert_with(|| {
            let is_java = path.extension() == Some("java");
            let origin = Origin::Source(if is_java { Dialect::Java } else { Dialect::Sl });
            let file = File::builder(path.to_owned(), origin, contents.text)
                .durability(Durability::NEVER_CHANGE)
                .text_durability(RARELY_CHANGES)
                .new(self);
            if let Some(problem) = contents.problem {
                self.shared.files.problems.insert(file, problem);
            }
            Slot { file, exists }
        })
    }

    /// Whether [`Self::write`] would change nothing.
    pub(crate) fn holds(&self, path: &Utf8Path, contents: Option<&Contents>) -> bool {
        match (self.source_file(path), contents) {
            (Some(file), Some(new)) => {
                *file.text(self) == new.text && self.problem(file) == new.problem
            }
            (None, None) => self.known_file(path).is_some(),
            _ => false,
        }
    }

    /// Gives the file at `path` new contents, or removes it.
    pub(crate) fn write(&mut self, path: &Utf8Path, contents: Option<Contents>) -> File {
        let file =
            self.known_file(path).unwrap_or_else(|| self.create(path, contents.clone()).file);
        let exists = contents.is_some();
        let contents = contents.unwrap_or_default();
        if *file.text(self) != contents.text {
            self.keep_draft(file);
            file.set_text(self).to(contents.text);
        }
        let files = &self.shared.files;
        files.tally.lock().iter_mut().for_each(|tally| tally.outdate(file));
        files.by_path.alter(path, |_, _| Slot { file, exists });
        match contents.problem {
            Some(problem) => _ = files.problems.insert(file, problem),
            None => _ = files.problems.remove(&file),
        }
        file
    }

    /// Marks a file as one that changes often.
    pub(crate) fn expect_edits(&mut self, file: File) {
        self.keep_draft(file);
        let text = file.text(self).clone();
        file.set_text(self).with_durability(Durability::LOW).to(text);
    }

    fn keep_draft(&self, file: File) {
        let is_lowered = self.index().is_checked(file);
        self.drafts().expect_edits(file, is_lowered.then(|| self.lowered(file)).flatten().cloned());
    }

    pub(crate) fn problem(&self, file: File) -> Option<Problem> {
        self.shared.files.problems.get(&file).map(|problem| problem.clone())
    }

    /// Whether a file has U+FFFD for bytes that did not decode, here or in an editor.
    pub(crate) fn has_unknown_text(&self, file: File) -> bool {
        self.shared.files.problems.get(&file).is_some_and(|it| it.code == Code::InvalidEncoding)
    }

    /// Whether a file's columns are an editor's: it is open there, or all its bytes decoded.
    pub(crate) fn has_decoded(&self, file: File) -> bool {
        !self.has_unknown_text(file) || self.index().open.contains(&file)
    }

    /// Whether the host removed the file at `path`, whatever the loader says.
    pub(super) fn is_removed(&self, path: &Utf8Path) -> bool {
        self.shared.files.by_path.get(path).is_some_and(|slot| !slot.exists)
    }

    pub(crate) fn listing(&self, folder: &Utf8Path) -> Arc<Listing> {
        let listings = &self.shared.files.listings;
        if let Some(listing) = listings.get(folder) {
            return listing.clone();
        }
        if self.options().record_reads {
            self.reads().folders.push(folder.to_owned());
        }
        let entries = self.loader().list(folder).into_iter();
        let listing = Arc::new(entries.map(|entry| (entry.name, entry.kind)).collect());
        listings.entry(folder.to_owned()).or_insert(listing).clone()
    }

    pub(super) fn folder(&self, path: Utf8PathBuf) -> Folder {
        Folder { listing: self.listing(&path), path }
    }

    /// The folder of `package` under `top`, if it exists.
    pub(super) fn package_folder(&self, top: &Utf8Path, package: Name) -> Option<Arc<Folder>> {
        let found = &self.shared.files.package_folders;
        if let Some(known) = found.get(&package).and_then(|it| it.get(top.as_str()).cloned()) {
            return known;
        }
        let path = segments(package).try_fold(top.to_owned(), |folder, segment| {
            let kind = *self.listing(&folder).get(segment)?;
            (kind != EntryKind::File).then(|| folder.join(segment))
        });
        let folder = path.map(|path| Arc::new(self.folder(path)));
        found.entry(package).or_default().insert(top.to_string(), folder.clone());
        folder
    }

    /// The files in `folder` that have this name and one of these extensions.
    pub(super) fn files_named(
        &self,
        folder: &Folder,
        name: Name,
        extensions: &[String],
    ) -> impl Iterator<Item = File> {
        extensions.iter().filter_map(move |extension| {
            let dot = if extension.is_empty() { "" } else { "." };
            let file_name = [name.as_str(), dot, extension].concat();
            let is_there = folder.listing.get(&file_name) == Some(&EntryKind::File);
            is_there.then(|| self.load(&folder.path.join(file_name)))?
        })
    }

    /// The folders whose listings are cached, sorted.
    pub(crate) fn listed_folders(&self) -> Vec<Utf8PathBuf> {
        let listings = self.shared.files.listings.iter();
        let mut folders: Vec<_> = listings.map(|entry| entry.key().clone()).collect();
        folders.sort_unstable();
        folders
    }

    /// Forgets the listings that changes at `places` may have outdated. Says whether one of the
    /// places is or was a folder that lookups can reach.
    pub(crate) fn forget_listings(&mut self, places: &Places) -> bool {
        let listings = &self.shared.files.listings;
        self.shared.files.package_folders.clear();
        let before = listings.len();
        listings.retain(|folder, _| !places.cover(folder));
        let was_folder = listings.len() < before;
        let mut is_folder = false;
        for place in &places.0 {
            let is_reachable = place.ancestors().any(|folder| listings.contains_key(folder));
            is_folder |= is_reachable && !self.loader().list(place).is_empty();
        }
        // The folders above are listed anew, so that it stays known that lookups reach them.
        let above: FxHashSet<_> = places.0.iter().flat_map(|place| place.ancestors()).collect();
        for folder in above {
            if listings.remove(folder).is_some() {
                self.listing(folder);
            }
        }
        was_folder || is_folder
    }
}

/// Some files and folders.
#[derive(Default)]
pub(crate) struct Places(pub(crate) FxHashSet<Utf8PathBuf>);

impl Places {
    pub(crate) fn one(path: &Utf8Path) -> Self {
        Self([path.to_owned()].into_iter().collect())
    }

    /// Whether `path` is one of them, or lies in one.
    pub(crate) fn cover(&self, path: &Utf8Path) -> bool {
        match self.0.iter().next() {
            Some(only) if self.0.len() == 1 => {
                path.as_str().starts_with(only.as_str()) && path.starts_with(only)
            }
            _ => path.ancestors().any(|ancestor| self.0.contains(ancestor)),
        }
    }
}
