//! Turns the paths that a user gives into containers.

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashSet;

use super::Archives;
use super::container::Container;
use super::folder::Folder;
use super::index::is_package_segment;
use super::zip::NOT_A_ZIP;
use crate::{Error, ErrorKind, Release};

/// An opened class path.
#[derive(Default)]
pub(super) struct Entries {
    /// Its containers in order, each once.
    pub(super) containers: Vec<Container>,
    /// An error for each that is unreadable.
    pub(super) errors: Vec<Error>,
    /// Every path that was tried.
    pub(super) paths: Vec<Utf8PathBuf>,
}

pub(super) fn entries(paths: &[Utf8PathBuf], release: Release, archives: &Archives) -> Entries {
    let mut entries = Entries::default();
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = paths.iter().rev().cloned().collect();
    while let Some(path) = pending.pop() {
        let real = path.canonicalize_utf8().unwrap_or_else(|_| path.clone());
        // A watcher names a file without the `..` that a manifest may write.
        entries.paths.push(if path.iter().any(|name| name == "..") {
            real.clone()
        } else {
            path.clone()
        });
        if !seen.insert(real) {
            continue;
        }
        match entry(&path, release, archives, &mut entries.paths) {
            Ok((container, next)) => {
                entries.containers.extend(container);
                pending.extend(next.into_iter().rev());
            }
            Err(error) => entries.errors.push(error),
        }
    }
    entries
}

/// The container at `path`, and the paths that it puts on the class path right after itself.
/// Those that it names in vain are added to `absent`.
fn entry(
    path: &Utf8Path,
    release: Release,
    archives: &Archives,
    absent: &mut Vec<Utf8PathBuf>,
) -> Result<(Option<Container>, Vec<Utf8PathBuf>), Error> {
    let parent = or_current(path.parent().unwrap_or(path));
    let path = or_current(path);
    if path.file_name() == Some("*") {
        Ok((None, jars_in(parent)?))
    } else if path.is_dir() {
        let folder = Folder::open(path).map_err(|kind| kind.at(path))?;
        Ok((Some(Container::Folder(folder)), Vec::new()))
    } else {
        let jar = match archives.jar(path, release) {
            // Builds put POMs and native libraries on class paths, and javac passes over them.
            Err(error)
                if [NOT_A_ZIP, ErrorKind::NotAFile].contains(&error.kind)
                    && !is_archive(path, &["jar", "zip"]) =>
            {
                return Ok((None, Vec::new()));
            }
            jar => jar?,
        };
        // Published jars often name others that are not beside them, which the user cannot mend.
        let mut named = jar.manifest.class_path(parent);
        absent.extend(named.extract_if(.., |path| !path.exists()));
        Ok((Some(Container::Jar(jar)), named))
    }
}

/// Whether a change at `changed` can alter what the entry at `path` gives.
pub(super) fn is_affected_by(path: &Utf8Path, changed: &Utf8Path) -> bool {
    match changed.strip_prefix(path) {
        _ if path.starts_with(changed) => true,
        // What is gone may have been a package's folder.
        Ok(inside) => {
            inside.extension() == Some("class")
                || (inside.iter().all(is_package_segment) && !changed.is_file())
        }
        Err(_) => {
            path.file_name() == Some("*")
                && changed.parent() == path.parent()
                && is_archive(changed, &["jar"])
        }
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

/// The jars directly in `folder`, sorted. A link that leads nowhere is none.
fn jars_in(folder: &Utf8Path) -> Result<Vec<Utf8PathBuf>, Error> {
    let entries = folder.read_dir_utf8().map_err(|error| ErrorKind::from(error).at(folder))?;
    let paths = entries.flatten().map(|entry| entry.into_path());
    let mut jars: Vec<_> = paths.filter(|it| is_archive(it, &["jar"]) && it.exists()).collect();
    jars.sort();
    Ok(jars)
}

/// The files, one of which tells a JDK at `home` from another.
pub(super) fn jdk_paths(home: &Utf8Path) -> [Utf8PathBuf; 3] {
    ["lib/modules", "jre/lib/rt.jar", "lib/rt.jar"].map(|file| home.join(file))
}

/// The platform of the JDK at `home`: its image, or the boot and extension jars of JDK 8.
pub(super) fn jdk(home: &Utf8Path, archives: &Archives) -> Result<Vec<Container>, Error> {
    let Some(main) = jdk_paths(home).into_iter().find(|path| path.is_file()) else {
        return Err(if home.exists() { ErrorKind::NotAJdk } else { ErrorKind::Missing }.at(home));
    };
    let platform = if main.ends_with("rt.jar") {
        let boot = ["rt.jar", "jsse.jar", "jce.jar", "charsets.jar", "jfr.jar"];
        let boot = boot.map(|jar| main.with_file_name(jar));
        let extensions = jars_in(&main.with_file_name("ext")).unwrap_or_default();
        let jars = boot.iter().filter(|jar| jar.is_file()).chain(&extensions);
        let opened = jars.map(|jar| archives.jar(jar, Release::OLDEST).map(Container::Jar));
        opened.collect::<Result<_, _>>()?
    } else {
        vec![Container::Image(archives.image(&main)?)]
    };
    // An image has no checksum, and one that is partly zeros reads as one with no classes.
    if platform.first().and_then(|it| it.find("java.lang", "Object")).is_none() {
        return Err(ErrorKind::Corrupt("it has no class `java.lang.Object`").at(&main));
    }
    Ok(platform)
}
