//! Where a workspace's files come from, and how their bytes become text.

mod disk;
mod memory;

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
pub use disk::DiskLoader;
pub use memory::MemoryLoader;

use crate::Config;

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

    /// The files that `walk` takes, and the places that could not be searched, in any order.
    fn walk(&self, walk: &Walk) -> Vec<Result<Utf8PathBuf, Unreadable>> {
        let mut found = Vec::new();
        let mut folders = vec![walk.folder.clone()];
        while let Some(folder) = folders.pop() {
            for entry in self.list(&folder) {
                let path = folder.join(entry.name);
                match entry.kind {
                    EntryKind::Folder if walk.enters(&path) => folders.push(path),
                    EntryKind::File if walk.takes(&path) => found.push(Ok(path)),
                    _ => {}
                }
            }
        }
        found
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

/// A place that a walk could not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    /// Its path, as nearly as UTF-8 can give it.
    pub path: Utf8PathBuf,
    /// The cause.
    pub reason: String,
}

/// What a workspace has asked its loader for, whether or not it was there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reads {
    /// The files that it read.
    pub files: Vec<Utf8PathBuf>,
    /// The folders that it listed in search of classes.
    pub folders: Vec<Utf8PathBuf>,
}

/// A search for source files.
#[derive(Clone, Debug)]
pub struct Walk {
    /// The folder to start from.
    pub folder: Utf8PathBuf,
    /// Whether to take ignored and hidden files too.
    pub no_ignore: bool,
    /// The part of the folder that is wanted.
    pub within: Utf8PathBuf,
    /// What counts as a source file, and what is excluded.
    pub config: Arc<Config>,
}

impl Walk {
    /// Whether to look inside a folder.
    pub fn enters(&self, folder: &Utf8Path) -> bool {
        (folder.starts_with(&self.within) || self.within.starts_with(folder))
            && !self.config.excludes(folder, true)
    }

    /// Whether a file is wanted.
    pub fn takes(&self, file: &Utf8Path) -> bool {
        self.config.is_source(file)
            && file.starts_with(&self.within)
            && !self.config.excludes(file, false)
    }
}

/// Whether an error says that nothing is at the path.
pub fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The text of `bytes`, and the name of their encoding if they are not valid in it.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static str>) {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (text, is_malformed.then(|| encoding.name()))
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
