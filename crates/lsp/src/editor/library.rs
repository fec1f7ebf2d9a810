//! Library outlines as read-only files in the user's cache, where any editor can open them.

use std::fs;
use std::io::{self, Write};

use camino::Utf8PathBuf;
use slc_ide::Source;

use super::Editor;

/// The folder for this version's outlines.
pub(super) fn folder() -> Option<Utf8PathBuf> {
    let cache = Utf8PathBuf::try_from(dirs::cache_dir()?).ok()?;
    Some(super::uris::resolve_links(&cache).join("slc").join(env!("CARGO_PKG_VERSION")))
}

impl Editor {
    /// Makes sure that the file at an outline's URI holds its text.
    pub(super) fn write_outline(&self, outline: &Source) -> io::Result<()> {
        let library = self.library.as_ref().ok_or_else(|| io::Error::other("no cache folder"))?;
        let path = library.join(outline.path());
        if fs::read(&path).is_ok_and(|bytes| bytes == outline.text().as_bytes()) {
            return Ok(());
        }
        let folder = path.parent().unwrap_or(library);
        fs::create_dir_all(folder)?;
        // Another server may be reading it, so it appears whole or not at all.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(outline.text().as_bytes())?;
        let file = file.persist(&path)?;
        let mut permissions = file.metadata()?.permissions();
        permissions.set_readonly(true);
        file.set_permissions(permissions)
    }
}
