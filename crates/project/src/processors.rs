//! Finds the annotation processors and plugins that javac would load from a class path.

use std::fmt;

use camino::{Utf8Path, Utf8PathBuf};
use slc_classfile::Zip;

use crate::{DiskLoader, FileLoader};

/// The files in which `ServiceLoader` finds them, and whether each lists plugins.
const SERVICES: [(&str, bool); 2] = [
    ("META-INF/services/javax.annotation.processing.Processor", false),
    ("META-INF/services/com.sun.source.util.Plugin", true),
];

/// Code that runs inside javac, and may add to what it writes. slc runs none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Processor {
    /// Its class.
    pub class: String,
    /// The jar or folder that offers it.
    pub path: Utf8PathBuf,
    /// Whether it is a plugin of javac, and not an annotation processor.
    pub is_plugin: bool,
}

impl Processor {
    /// Those that the jars and folders at `paths` offer. What cannot be read offers none.
    pub fn find(paths: &[Utf8PathBuf]) -> Vec<Self> {
        let mut found = Vec::new();
        for path in paths {
            for (list, is_plugin) in service_lists(path) {
                let text = String::from_utf8_lossy(&list);
                let names = text.lines().filter_map(|line| line.split('#').next()).map(str::trim);
                found.extend(names.filter(|name| !name.is_empty()).map(|name| Self {
                    class: name.to_owned(),
                    path: path.clone(),
                    is_plugin,
                }));
            }
        }
        found
    }

    /// Whether it is Lombok's. The checker knows the members that Lombok adds, so it takes code
    /// that only javac can compile, whether or not processors are turned off.
    pub fn is_lombok(&self) -> bool {
        self.class.starts_with("lombok.")
    }
}

fn service_lists(path: &Utf8Path) -> Vec<(Vec<u8>, bool)> {
    if path.is_dir() {
        let read = |(name, is_plugin)| Some((DiskLoader.read(&path.join(name)).ok()?, is_plugin));
        return SERVICES.into_iter().filter_map(read).collect();
    }
    let mut entries = Vec::new();
    let zip = Zip::open(path, |name, entry| {
        entries.extend(SERVICES.iter().find(|it| it.0 == name).map(|it| (entry, it.1)));
    });
    let Ok(zip) = zip else { return Vec::new() };
    entries
        .iter()
        .filter_map(|(entry, is_plugin)| Some((zip.read(entry).ok()?, *is_plugin)))
        .collect()
}

impl fmt::Display for Processor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_plugin { "javac plugin" } else { "annotation processor" };
        match self.is_lombok() {
            true => write!(formatter, "the {kind} Lombok in {}", self.path),
            false => write!(formatter, "the {kind} {} in {}", self.class, self.path),
        }
    }
}
