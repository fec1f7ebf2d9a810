//! Folders of class files.

use std::fs;
use std::sync::Arc;

use camino::{Utf8DirEntry, Utf8Path, Utf8PathBuf};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::is_package_segment;
use crate::error::Result;
use crate::inflate::checked_size;

/// A folder whose packages are each listed once, when first named.
///
/// Answering from a listing keeps `List` apart from `list` on a file system that ignores case.
pub(super) struct Folder {
    pub(super) path: Utf8PathBuf,
    listings: Mutex<FxHashMap<Box<str>, Arc<[String]>>>,
}

impl Folder {
    pub(super) fn open(path: &Utf8Path) -> Result<Self> {
        path.read_dir()?;
        Ok(Self { path: path.to_owned(), listings: Mutex::default() })
    }

    /// What the folder of `package` holds. No name leads outside this folder.
    fn entries(&self, package: &str) -> impl Iterator<Item = Utf8DirEntry> + use<> {
        let is_package = package.is_empty() || package.split('.').all(is_package_segment);
        let folder = is_package.then(|| self.path.join(package.replace('.', "/")));
        folder.and_then(|folder| folder.read_dir_utf8().ok()).into_iter().flatten().flatten()
    }

    /// The classes of `package`, sorted.
    pub(super) fn classes(&self, package: &str) -> Arc<[String]> {
        if let Some(listing) = self.listings.lock().get(package) {
            return listing.clone();
        }
        let class_name = |entry: Utf8DirEntry| {
            let name = entry.file_name().strip_suffix(".class")?;
            (!entry.file_type().ok()?.is_dir()).then(|| name.to_owned())
        };
        let listing = super::sorted(self.entries(package).filter_map(class_name));
        self.listings.lock().entry(package.into()).or_insert(listing.into()).clone()
    }

    pub(super) fn has_class(&self, package: &str, name: &str) -> bool {
        self.classes(package).binary_search_by_key(&name, String::as_str).is_ok()
    }

    /// The packages below `package` that have classes, found as the iterator is advanced.
    pub(super) fn packages_below(&self, package: &str) -> impl Iterator<Item = String> {
        let mut pending = self.subfolders(package);
        // Links can lead in a circle.
        let mut seen = FxHashSet::default();
        let all = std::iter::from_fn(move || {
            let (package, path) = pending.pop()?;
            let is_new = path.canonicalize().is_ok_and(|real| seen.insert(real));
            pending.extend(if is_new { self.subfolders(&package) } else { Vec::new() });
            Some(is_new.then_some(package))
        });
        all.flatten().filter(|package| !self.classes(package).is_empty())
    }

    fn subfolders(&self, package: &str) -> Vec<(String, Utf8PathBuf)> {
        let dot = if package.is_empty() { "" } else { "." };
        let named = self.entries(package).filter(|entry| is_package_segment(entry.file_name()));
        let folders = named.filter(|entry| entry.path().is_dir());
        folders
            .map(|entry| (format!("{package}{dot}{}", entry.file_name()), entry.into_path()))
            .collect()
    }

    pub(super) fn read(&self, relative_path: &str) -> Result<Vec<u8>> {
        let path = self.path.join(relative_path);
        checked_size(super::regular_file(&path)?.len())?;
        Ok(fs::read(path)?)
    }
}
