//! Jars.

use camino::Utf8Path;

use super::index::{ClassIndex, IndexBuilder};
use super::manifest::Manifest;
use super::{Zip, ZipEntry};
use crate::module::name_from_jar;
use crate::{Error, Release};

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// A jar, as one release sees it.
pub(super) struct Jar {
    pub(super) zip: Zip,
    pub(super) classes: ClassIndex<ZipEntry>,
    pub(super) manifest: Manifest,
}

impl Jar {
    pub(super) fn open(path: &Utf8Path, release: Release) -> Result<Self, Error> {
        let mut classes = IndexBuilder::new();
        let mut add = |class: &str, version, entry| {
            let (folder, name) = class.rsplit_once('/').unwrap_or(("", class));
            classes.add(folder, name, version, entry);
        };
        let (mut manifest, mut versioned) = (None, Vec::new());
        let zip = Zip::open(path, |name, entry| match class_of(name) {
            Some(class) => match split_version(class) {
                Some((version, class)) => versioned.push((class.to_owned(), version, entry)),
                None => add(class, 0, entry),
            },
            None if name.eq_ignore_ascii_case(MANIFEST) => manifest = Some(entry),
            None => {}
        });
        let zip = zip.map_err(|kind| kind.at(path))?;
        let manifest = manifest.map(|entry| Manifest::parse(&zip.read(&entry)?)).transpose();
        let manifest = manifest.map_err(|kind| kind.in_entry(path, MANIFEST.to_owned()))?;
        let manifest = manifest.unwrap_or_default();
        for (class, version, entry) in versioned {
            if manifest.is_multi_release && release > Release::OLDEST && version <= release.number()
            {
                add(&class, version, entry);
            }
        }
        Ok(Self { zip, classes: classes.finish(), manifest })
    }

    /// The name of its module, if it has no descriptor.
    pub(super) fn automatic_module_name(&self) -> String {
        let from_file_name = || name_from_jar(self.zip.path().file_stem().unwrap_or_default());
        self.manifest.automatic_module_name.clone().unwrap_or_else(from_file_name)
    }
}

/// The name in internal form of the class in an entry. Some tools start each entry with a slash.
fn class_of(entry: &str) -> Option<&str> {
    entry.strip_prefix('/').unwrap_or(entry).strip_suffix(".class")
}

/// The release and the rest of a path under `META-INF/versions`.
fn split_version(path: &str) -> Option<(u8, &str)> {
    let (version, rest) = path.strip_prefix("META-INF/versions/")?.split_once('/')?;
    Some((version.parse().ok()?, rest))
}
