//! The real file system.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use camino::{Utf8Path, Utf8PathBuf};
use slc_syntax::MAX_FILE_BYTES;

use super::{Entry, EntryKind, FileLoader, Unreadable, Walk};

/// Reads files from disk, and walks folders as ripgrep does.
#[derive(Clone, Copy, Debug, Default)]
pub struct DiskLoader;

impl FileLoader for DiskLoader {
    fn read(&self, path: &Utf8Path) -> io::Result<Vec<u8>> {
        // Opening a named pipe would wait for a writer, so look first.
        let metadata = fs::metadata(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if path.is_symlink() => {
                io::Error::other("it is a symbolic link to a file that does not exist")
            }
            _ => error,
        })?;
        if metadata.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        } else if metadata.len() > MAX_FILE_BYTES as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Utf8Path) -> Vec<Entry> {
        let describe = |entry: camino::Utf8DirEntry| {
            let kind = match entry.file_type() {
                Ok(kind) if kind.is_dir() => EntryKind::Folder,
                Ok(kind) if kind.is_symlink() && entry.path().is_dir() => EntryKind::LinkedFolder,
                _ => EntryKind::File,
            };
            Entry { name: entry.file_name().to_owned(), kind }
        };
        folder.read_dir_utf8().into_iter().flatten().flatten().map(describe).collect()
    }

    fn real_path(&self, path: &Utf8Path) -> Utf8PathBuf {
        path.canonicalize_utf8().unwrap_or_else(|_| path.to_owned())
    }

    fn walk(&self, walk: &Walk) -> Vec<Result<Utf8PathBuf, Unreadable>> {
        let filter = walk.clone();
        let mut builder = ignore::WalkBuilder::new(&walk.folder);
        builder.standard_filters(!walk.no_ignore).filter_entry(move |entry| {
            let path = lossy(entry.path());
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            if is_folder { filter.enters(&path) } else { filter.takes(&path) }
        });
        let sort = |entry: Result<ignore::DirEntry, ignore::Error>| match entry {
            Ok(entry) => {
                let path = lossy(entry.path());
                if entry.depth() == 0 || !walk.takes(&path) {
                    None
                } else if entry.path().to_str().is_some() {
                    Some(Ok(path))
                } else {
                    Some(Err(Unreadable { path, reason: "it is not valid UTF-8".to_owned() }))
                }
            }
            Err(error) => {
                // A faulty line in an ignore file hides nothing, and is no I/O error.
                let cause = error.io_error()?;
                let path = match &error {
                    ignore::Error::WithPath { path, .. } => lossy(path),
                    _ => walk.folder.clone(),
                };
                let is_lost = cause.kind() != io::ErrorKind::NotFound;
                (is_lost && path.starts_with(&walk.within))
                    .then(|| Err(Unreadable { path, reason: cause.kind().to_string() }))
            }
        };
        builder.build().filter_map(sort).collect()
    }
}

fn lossy(path: &Path) -> Utf8PathBuf {
    path.to_string_lossy().into_owned().into()
}
