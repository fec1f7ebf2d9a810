//! A file system in memory.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use parking_lot::RwLock;

use super::{Entry, EntryKind, FileLoader};

/// Files held in memory. Clones share them, so keep one to write through.
#[derive(Clone, Debug, Default)]
pub struct MemoryLoader {
    files: Arc<RwLock<BTreeMap<Utf8PathBuf, Vec<u8>>>>,
}

impl MemoryLoader {
    /// Creates or replaces a file.
    pub fn write(&self, path: impl Into<Utf8PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.files.write().insert(path.into(), bytes.into());
    }

    /// Deletes a file, or a folder with all that is in it.
    pub fn delete(&self, path: impl AsRef<Utf8Path>) {
        self.files.write().retain(|file, _| !file.starts_with(path.as_ref()));
    }
}

impl FileLoader for MemoryLoader {
    fn read(&self, path: &Utf8Path) -> io::Result<Vec<u8>> {
        self.files.read().get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Utf8Path) -> Vec<Entry> {
        let files = self.files.read();
        let inside = files.range(folder.to_owned()..);
        let mut entries: Vec<_> = inside
            .map_while(|(path, _)| path.strip_prefix(folder).ok())
            .filter_map(|relative| {
                let mut names = relative.iter();
                let name = names.next()?.to_owned();
                let kind = if names.next().is_some() { EntryKind::Folder } else { EntryKind::File };
                Some(Entry { name, kind })
            })
            .collect();
        entries.dedup();
        entries
    }
}
