//! Keeps the classes of a run in a jar in the user's cache folder.
//!
//! slc becomes the JVM, so it cannot remove them afterwards. A later run does.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, SystemTime};

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use slc_ide::output::{Jar, replace_file};
use slc_ide::{Build, Resources};

/// A jar that has not been started for this long is removed. A JVM that still runs has it open.
const LIFETIME: Duration = Duration::from_hours(24);

/// The path of a jar with `build` and `resources`. It is named after its bytes, so runs never
/// overwrite each other's.
pub(super) fn store(build: &Build, resources: &[Resources]) -> anyhow::Result<Utf8PathBuf> {
    let classes = Vec::from_iter(build.classes());
    let bytes = Jar { classes: &classes, resources: Resources::read(resources)?, ..Jar::default() }
        .to_bytes("".into())?;
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    let name = format!("{:016x}.jar", hasher.finish());
    let store_in =
        |folder: &Utf8Path| replace_file(&folder.join(&name), &bytes).map(|()| folder.join(&name));

    if let Some(folder) = slc_ide::user_cache().map(|folder| folder.join("run")) {
        remove_old(&folder);
        // Windows does not replace a jar that another run has open.
        let is_there = |path: &Utf8PathBuf| fs::read(path).is_ok_and(|old| old == bytes);
        if let Some(path) = store_in(&folder).ok().or(Some(folder.join(&name)).filter(is_there)) {
            return Ok(path);
        }
    }
    // A grader's sandbox may have no home folder to write in.
    let folder = tempfile::Builder::new().prefix("slc-run-").tempdir();
    let folder = folder.context("cannot write to the cache folder, or make a temporary one")?;
    Ok(store_in(&Utf8PathBuf::try_from(folder.keep())?)?)
}

fn remove_old(folder: &Utf8Path) {
    let is_old = |file: &fs::DirEntry| {
        let written = file.metadata().and_then(|it| it.modified());
        written.is_ok_and(|time| time + LIFETIME < SystemTime::now())
    };
    for file in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_old) {
        _ = fs::remove_file(file.path());
    }
}
