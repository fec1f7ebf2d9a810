//! The files other than classes that go into a program's jar.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::{fs, io};

use camino::{Utf8Path, Utf8PathBuf};
use ignore::WalkBuilder;
use ignore::gitignore::Gitignore;
use serde::{Deserialize, Serialize};

use crate::SourceSet;
use crate::loader::normalize;
use crate::modules::{exclusions, is_excluded};

/// What Maven and Gradle both leave out.
const NEVER_COPIED: [&str; 6] =
    [".git", ".gitignore", ".gitattributes", ".hg", ".svn", ".DS_Store"];
/// Each file here lists providers, and a program needs those of all its modules.
const SERVICES: &str = "META-INF/services/";

/// A folder of resources.
#[derive(Clone, Debug)]
pub struct Resources {
    folder: Utf8PathBuf,
    exclude: Gitignore,
    /// Where in the jar its files go.
    into: String,
}

/// One as `slc.toml` or a stored model writes it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a folder, or a table of `folder`, `exclude` and `into`")]
pub(crate) enum WrittenResources {
    Folder(Utf8PathBuf),
    Table {
        folder: Utf8PathBuf,
        #[serde(default)]
        exclude: Vec<String>,
        #[serde(default)]
        into: String,
    },
}

impl WrittenResources {
    pub(crate) fn resolve(&self, top: &Utf8Path) -> Result<Resources, String> {
        let (folder, exclude, into) = match self {
            Self::Folder(folder) => (folder, &[][..], ""),
            Self::Table { folder, exclude, into } => (folder, &**exclude, &**into),
        };
        let folder = normalize(&top.join(folder));
        Ok(Resources { exclude: exclusions(&folder, exclude)?, folder, into: into.to_owned() })
    }
}

impl Resources {
    /// The `resources` beside the `src/main/java` that holds `source`.
    pub fn beside(source: &Utf8Path) -> Option<Self> {
        let java = source.ancestors().find(|it| SourceSet::of(it) == Some(SourceSet::Main))?;
        let (folder, exclude) = (java.with_file_name("resources"), Gitignore::empty());
        Some(Self { folder, exclude, into: String::new() })
    }

    /// Whether both are the same folder.
    pub fn is_same_folder(&self, other: &Self) -> bool {
        self.folder == other.folder
    }

    /// The files of `all` by their names in a jar. The first of a name is kept. A folder that does
    /// not exist has none.
    pub fn read(all: &[Self]) -> io::Result<BTreeMap<String, Vec<u8>>> {
        let mut files = BTreeMap::new();
        for resources in all.iter().filter(|it| it.folder.is_dir()) {
            for path in resources.paths()? {
                let fail = |error| io::Error::other(format!("cannot read {path}: {error}"));
                let bytes = fs::read(&path).map_err(fail)?;
                let inside = path.strip_prefix(&resources.folder).unwrap_or(&path);
                let into = resources.into.split('/').filter(|it| !matches!(*it, "" | "."));
                match files.entry(Vec::from_iter(into.chain(inside)).join("/")) {
                    Entry::Vacant(entry) => _ = entry.insert(bytes),
                    Entry::Occupied(entry) if entry.key().starts_with(SERVICES) => {
                        entry.into_mut().extend([b'\n'].into_iter().chain(bytes));
                    }
                    Entry::Occupied(_) => {}
                }
            }
        }
        Ok(files)
    }

    fn paths(&self) -> io::Result<Vec<Utf8PathBuf>> {
        let mut walk = WalkBuilder::new(&self.folder);
        walk.standard_filters(false).follow_links(true);
        walk.filter_entry(|it| NEVER_COPIED.iter().all(|name| it.file_name() != *name));
        let mut paths = Vec::new();
        for entry in walk.build() {
            let path = entry.map_err(io::Error::other)?.into_path();
            let path = Utf8PathBuf::try_from(path).map_err(io::Error::other)?;
            paths.extend((path.is_file() && !is_excluded(&self.exclude, &path)).then_some(path));
        }
        Ok(paths)
    }
}
