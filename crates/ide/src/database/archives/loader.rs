//! The Java files of a zip archive, as a file system.

use std::collections::BTreeMap;
use std::io;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashMap;
use slc_classfile::{Zip, ZipEntry};
use slc_defs::LibraryError;

use crate::{Entry, EntryKind, FileLoader};

pub(super) struct ArchiveLoader {
    zip: Zip,
    /// The folder that the archive seems to be.
    top: Utf8PathBuf,
    /// What each folder in the archive holds. A folder has no entry of its own.
    folders: FxHashMap<String, BTreeMap<String, Option<ZipEntry>>>,
}

/// Whether an entry could be a class's. A host may write the file, so no other name gets a path:
/// none that is absolute, or has `..`, a backslash or a drive in it.
fn is_source(name: &str) -> bool {
    let is_plain = |part: &str| {
        let is_allowed = |it: char| it.is_alphanumeric() || matches!(it, '_' | '$' | '-' | '.');
        !part.is_empty() && !part.starts_with('.') && part.chars().all(is_allowed)
    };
    name.ends_with(".java") && name.split('/').all(is_plain)
}

impl ArchiveLoader {
    pub(super) fn open(archive: &Utf8Path, top: &Utf8Path) -> Result<Self, LibraryError> {
        let mut folders = FxHashMap::<String, BTreeMap<_, _>>::default();
        let zip = Zip::open(archive, |name, entry| {
            let mut next = is_source(name).then_some((name, Some(entry)));
            while let Some((path, entry)) = next {
                let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
                let is_new = !folder.is_empty() && !folders.contains_key(folder);
                folders.entry(folder.to_owned()).or_default().insert(name.to_owned(), entry);
                next = is_new.then_some((folder, None));
            }
        });
        let zip =
            zip.map_err(|kind| LibraryError { path: archive.to_owned(), entry: None, kind })?;
        Ok(Self { zip, top: top.to_owned(), folders })
    }

    /// The folders in which packages start: the archive, and each module's in it.
    pub(super) fn source_path(&self) -> Vec<Utf8PathBuf> {
        let has_module = |name: &&String| {
            self.folders.get(*name).is_some_and(|it| it.contains_key("module-info.java"))
        };
        let modules = self.folders.get("").into_iter().flat_map(BTreeMap::keys).filter(has_module);
        [self.top.clone()].into_iter().chain(modules.map(|name| self.top.join(name))).collect()
    }

    fn folder(&self, path: &Utf8Path) -> Option<&BTreeMap<String, Option<ZipEntry>>> {
        self.folders.get(&Vec::from_iter(path.strip_prefix(&self.top).ok()?).join("/"))
    }
}

impl FileLoader for ArchiveLoader {
    fn read(&self, path: &Utf8Path) -> io::Result<Vec<u8>> {
        let find = || *self.folder(path.parent()?)?.get(path.file_name()?)?;
        let entry = find().ok_or(io::ErrorKind::NotFound)?;
        self.zip.read(&entry).map_err(|kind| io::Error::other(kind.to_string()))
    }

    fn list(&self, folder: &Utf8Path) -> Vec<Entry> {
        let entry = |(name, entry): (&String, &Option<_>)| {
            let kind = if entry.is_some() { EntryKind::File } else { EntryKind::Folder };
            Entry { name: name.clone(), kind }
        };
        self.folder(folder).into_iter().flatten().map(entry).collect()
    }
}
