//! Which folders' classes see each other.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use slc_defs::{Name, Root};

use super::Database;
use crate::Config;

/// Where a root's classes are.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct RootPlace {
    /// One folder, or those of the `roots` setting. A path with no folder has none, and nor has the
    /// library.
    pub(crate) folders: Vec<Utf8PathBuf>,
    /// The extensions of the files that it loads.
    pub(crate) extensions: Vec<String>,
    /// The file, if it is in no folder and so is a root of its own.
    alone: Option<Utf8PathBuf>,
}

#[derive(Default)]
pub(super) struct Roots(RwLock<Numbered>);

#[derive(Default)]
struct Numbered {
    places: Vec<Arc<RootPlace>>,
    numbers: FxHashMap<Arc<RootPlace>, Root>,
}

impl Roots {
    pub(super) fn of(&self, config: &Config, path: &Utf8Path, package: Name) -> Root {
        let place = RootPlace::of(config, path, package);
        if let Some(root) = self.0.read().numbers.get(&place) {
            return *root;
        }
        let Numbered { places, numbers } = &mut *self.0.write();
        *numbers.entry(Arc::new(place)).or_insert_with_key(|place| {
            places.push(place.clone());
            Root(places.len() as u32 - 1)
        })
    }
}

impl RootPlace {
    fn of(config: &Config, path: &Utf8Path, package: Name) -> Self {
        let extensions = match config.is_source(path) {
            true => config.extensions.clone(),
            false => vec![path.extension().unwrap_or_default().to_owned()],
        };
        let Some(folder) = path.parent().filter(|folder| !folder.as_str().is_empty()) else {
            return Self { folders: Vec::new(), extensions, alone: Some(path.to_owned()) };
        };
        if config.roots.iter().any(|root| folder.starts_with(root)) {
            return Self { folders: config.roots.clone(), extensions, alone: None };
        }
        let above_package = slc_project::root_folder(folder, segments(package));
        Self { folders: vec![above_package.unwrap_or(folder).to_owned()], extensions, alone: None }
    }
}

/// The parts of a dotted package name.
pub(super) fn segments(package: Name) -> impl DoubleEndedIterator<Item = &'static str> {
    package.as_str().split_terminator('.')
}

impl Database {
    pub(crate) fn root_of_path(&self, path: &Utf8Path, package: Name) -> Root {
        self.shared.roots.of(self.config(), path, package)
    }

    pub(crate) fn root_place(&self, root: Root) -> Arc<RootPlace> {
        if root == Root::LIBRARY {
            return Arc::default();
        }
        self.shared.roots.0.read().places[root.0 as usize].clone()
    }
}
