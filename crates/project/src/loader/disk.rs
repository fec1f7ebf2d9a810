//! The real file system.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use camino::{Utf8Path, Utf8PathBuf};
use slc_syntax::MAX_FILE_BYTES;

use super::{Entry, EntryKind, FileLoader};
use crate::ignores::Ignores;
use crate::walk::{Found, Walk, Walker};

/// Reads files from disk, and heeds ignore files when it walks.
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
        let entries = list(folder.as_ref()).unwrap_or_default().into_iter();
        entries
            .filter_map(|(name, kind)| Some(Entry { name: name.into_string().ok()?, kind }))
            .collect()
    }

    fn real_path(&self, path: &Utf8Path) -> Utf8PathBuf {
        path.canonicalize_utf8().unwrap_or_else(|_| path.to_owned())
    }

    fn kind(&self, path: &Utf8Path) -> Option<EntryKind> {
        Some(kind_of(path.symlink_metadata().ok()?.file_type(), || path.is_dir()))
    }

    fn walk(&self, walk: &Walk) -> Found {
        walker(walk).run()
    }
}

pub(crate) fn walker(walk: &Walk) -> Walker<'_> {
    Walker::new(walk, &list, (!walk.no_ignore).then(|| Ignores::new(&walk.folder)))
}

fn list(folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
    let describe = |entry: fs::DirEntry| {
        let kind = entry.file_type().map(|kind| kind_of(kind, || entry.path().is_dir()));
        (entry.file_name(), kind.unwrap_or(EntryKind::File))
    };
    fs::read_dir(folder)?.map(|entry| entry.map(describe)).collect()
}

fn kind_of(kind: fs::FileType, leads_to_folder: impl FnOnce() -> bool) -> EntryKind {
    match kind.is_dir() {
        true => EntryKind::Folder,
        false if kind.is_symlink() && leads_to_folder() => EntryKind::LinkedFolder,
        false => EntryKind::File,
    }
}
