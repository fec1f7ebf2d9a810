//! Where slc keeps what it can make again.

use camino::Utf8PathBuf;

/// The folder of slc in the user's cache folder, if they have one. It may not exist yet.
pub fn user_cache() -> Option<Utf8PathBuf> {
    Some(Utf8PathBuf::try_from(dirs::cache_dir()?).ok()?.join("slc"))
}
