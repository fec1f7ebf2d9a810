//! Where a workspace's files come from.

pub(crate) mod disk;
mod memory;

use std::io;
use std::path::Path;

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
pub use disk::DiskLoader;
pub use memory::MemoryLoader;

use crate::walk::{Found, Walk, Walker};

/// A file system. A workspace caches what it is told until a `Change::Reload`.
pub trait FileLoader: Send + Sync + 'static {
    /// A file's bytes. One that is over 64 MiB may give [`io::ErrorKind::FileTooLarge`] instead.
    fn read(&self, path: &Utf8Path) -> io::Result<Vec<u8>>;

    /// What is directly in a folder. A missing folder is empty.
    fn list(&self, folder: &Utf8Path) -> Vec<Entry>;

    /// The path that all links to a file have in common.
    fn real_path(&self, path: &Utf8Path) -> Utf8PathBuf {
        path.to_owned()
    }

    /// What is at `path`, if anything is.
    fn kind(&self, path: &Utf8Path) -> Option<EntryKind> {
        let name = path.file_name()?;
        self.list(path.parent()?).into_iter().find(|entry| entry.name == name).map(|it| it.kind)
    }

    /// Searches a folder for source files. By default no ignore file applies.
    fn walk(&self, walk: &Walk) -> Found {
        let list = |folder: &Path| {
            let entries = Utf8Path::from_path(folder).map(|folder| self.list(folder));
            Ok(entries.into_iter().flatten().map(|it| (it.name.into(), it.kind)).collect())
        };
        Walker::new(walk, &list, None).run()
    }
}

/// One item in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name, in its exact case.
    pub name: String,
    /// What it is.
    pub kind: EntryKind,
}

/// What an item in a folder is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// Anything but a folder.
    File,
    /// A folder.
    Folder,
    /// A link to a folder. Lookups by name follow it, and searches do not.
    LinkedFolder,
}

/// What a workspace has asked its loader for, whether or not it was there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reads {
    /// The files that it read.
    pub files: Vec<Utf8PathBuf>,
    /// The folders that it listed in search of classes.
    pub folders: Vec<Utf8PathBuf>,
}

/// Whether an error says that nothing is at the path.
pub fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// `path` without `.` and `..`.
pub(crate) fn normalize(path: &Utf8Path) -> Utf8PathBuf {
    let mut normal = Utf8PathBuf::new();
    for component in path.components() {
        match component {
            Utf8Component::CurDir => {}
            Utf8Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}
