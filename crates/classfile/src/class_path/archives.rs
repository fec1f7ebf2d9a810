//! The directories of jars and JDK images, kept for the class paths that have them in common.

use std::hash::Hash;
use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::image::Image;
use super::jar::Jar;
use super::zip::Stamp;
use crate::{Error, Release};

/// Class paths that are opened with one of these read each directory once, until its file changes.
#[derive(Default)]
pub struct Archives {
    jars: Table<(Utf8PathBuf, Release), Jar>,
    images: Table<Utf8PathBuf, Image>,
}

type Table<K, T> = Mutex<FxHashMap<K, (Stamp, Arc<T>)>>;

impl Archives {
    pub(super) fn jar(&self, path: &Utf8Path, release: Release) -> Result<Arc<Jar>, Error> {
        kept(&self.jars, (path.to_owned(), release), path, || Jar::open(path, release))
    }

    pub(super) fn image(&self, path: &Utf8Path) -> Result<Arc<Image>, Error> {
        kept(&self.images, path.to_owned(), path, || Image::open(path).map_err(|it| it.at(path)))
    }
}

fn kept<K: Eq + Hash, T>(
    table: &Table<K, T>,
    key: K,
    path: &Utf8Path,
    open: impl FnOnce() -> Result<T, Error>,
) -> Result<Arc<T>, Error> {
    // Taken first, so that a change during the reading outdates the entry.
    let Ok(stamp) = path.metadata().map(Stamp::from) else { return open().map(Arc::new) };
    if let Some((_, known)) = table.lock().get(&key).filter(|it| it.0 == stamp) {
        return Ok(known.clone());
    }
    let archive = Arc::new(open()?);
    table.lock().insert(key, (stamp, archive.clone()));
    Ok(archive)
}
