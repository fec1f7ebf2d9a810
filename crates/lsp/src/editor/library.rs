//! The library's sources and outlines as read-only files in the user's cache, where any editor can
//! open them.

use std::fs;
use std::io::{self, Write};

use camino::{Utf8Component, Utf8PathBuf};
use slc_ide::Source;

use super::Editor;

/// The folder for this version's files.
pub(super) fn folder() -> Option<Utf8PathBuf> {
    Some(super::uris::resolve_links(&slc_ide::user_cache()?).join(env!("CARGO_PKG_VERSION")))
}

impl Editor {
    /// Makes sure that the file at the URI of a library's source or outline holds its text.
    pub(super) fn write_library_file(&self, source: &Source) -> io::Result<()> {
        let library = self.library.as_ref().ok_or_else(|| io::Error::other("no cache folder"))?;
        // The path is made of names from a jar.
        if !source.path().components().all(|part| matches!(part, Utf8Component::Normal(_))) {
            return Err(io::Error::other("its name leads out of the cache folder"));
        }
        let path = library.join(source.path());
        let is_written = || fs::read(&path).is_ok_and(|bytes| bytes == source.text().as_bytes());
        if is_written() {
            return Ok(());
        }
        let folder = path.parent().unwrap_or(library);
        fs::create_dir_all(folder)?;
        // Another server may be reading it, so it appears whole or not at all.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(source.text().as_bytes())?;
        let file = match file.persist(&path) {
            // Windows replaces no read-only file, such as one that another server has just written.
            Err(_) if is_written() => return Ok(()),
            outcome => outcome?,
        };
        let mut permissions = file.metadata()?.permissions();
        permissions.set_readonly(true);
        file.set_permissions(permissions)
    }
}
