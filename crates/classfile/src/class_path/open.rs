//! Turns the paths that a user gives into containers.

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashSet;

use super::container::Container;
use super::folder::Folder;
use super::image::Image;
use super::jar::Jar;
use crate::{Error, ErrorKind, Release};

/// The containers of a class path in order, each once, and an error for each that is unreadable.
pub(super) fn entries(paths: &[Utf8PathBuf], release: Release) -> (Vec<Container>, Vec<Error>) {
    let (mut containers, mut errors) = (Vec::new(), Vec::new());
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = paths.iter().rev().cloned().collect();
    while let Some(path) = pending.pop() {
        if !seen.insert(path.canonicalize_utf8().unwrap_or_else(|_| path.clone())) {
            continue;
        }
        match entry(&path, release) {
            Ok((container, next)) => {
                containers.extend(container);
                pending.extend(next.into_iter().rev());
            }
            Err(error) => errors.push(error),
        }
    }
    (containers, errors)
}

/// The container at `path`, and the paths that it puts on the class path right after itself.
fn entry(
    path: &Utf8Path,
    release: Release,
) -> Result<(Option<Container>, Vec<Utf8PathBuf>), Error> {
    let parent = or_current(path.parent().unwrap_or(path));
    let path = or_current(path);
    if path.file_name() == Some("*") {
        Ok((None, jars_in(parent)?))
    } else if path.is_dir() {
        let folder = Folder::open(path).map_err(|kind| kind.at(path))?;
        Ok((Some(Container::Folder(folder)), Vec::new()))
    } else {
        let jar = Jar::open(path, release)?;
        // Published jars often name others that are not beside them, which the user cannot mend.
        let mut named = jar.manifest.class_path(parent);
        named.retain(|path| path.is_dir() || (path.is_file() && is_archive(path, &["jar", "zip"])));
        Ok((Some(Container::Jar(jar)), named))
    }
}

/// An empty path stands for the current folder.
fn or_current(path: &Utf8Path) -> &Utf8Path {
    if path.as_str().is_empty() { Utf8Path::new(".") } else { path }
}

fn is_archive(path: &Utf8Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The jars directly in `folder`, sorted.
fn jars_in(folder: &Utf8Path) -> Result<Vec<Utf8PathBuf>, Error> {
    let entries = folder.read_dir_utf8().map_err(|error| ErrorKind::from(error).at(folder))?;
    let paths = entries.flatten().map(|entry| entry.into_path());
    let mut jars: Vec<_> = paths.filter(|path| is_archive(path, &["jar"])).collect();
    jars.sort();
    Ok(jars)
}

/// The platform of the JDK at `home`: its image, or the boot and extension jars of JDK 8.
pub(super) fn jdk(home: &Utf8Path) -> Result<Vec<Container>, Error> {
    let image = home.join("lib/modules");
    if image.is_file() {
        return Ok(vec![Container::Image(Image::open(&image).map_err(|kind| kind.at(&image))?)]);
    }
    let folders = ["jre/lib", "lib"].map(|folder| home.join(folder));
    let Some(folder) = folders.iter().find(|folder| folder.join("rt.jar").is_file()) else {
        return Err(if home.exists() { ErrorKind::NotAJdk } else { ErrorKind::Missing }.at(home));
    };
    let boot =
        ["rt.jar", "jsse.jar", "jce.jar", "charsets.jar", "jfr.jar"].map(|jar| folder.join(jar));
    let extensions = jars_in(&folder.join("ext")).unwrap_or_default();
    let jars = boot.iter().filter(|jar| jar.is_file()).chain(&extensions);
    jars.map(|jar| Jar::open(jar, Release::OLDEST).map(Container::Jar)).collect()
}
