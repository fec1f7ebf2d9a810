//! Which folders' classes see each other.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use slc_defs::{Name, Root};
use slc_project::{Module, SourceSet};

use super::Database;
use crate::Config;

/// Where a root's classes are.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct RootPlace {
    /// One folder, or those of a module or the `roots` setting. A path with no folder has none, and nor has the
    /// library.
    pub(crate) folders: Vec<Utf8PathBuf>,
    /// The extensions of the files that it loads.
    pub(crate) extensions: Vec<String>,
    /// The file, if it is in no folder and so is a root of its own.
    alone: Option<Utf8PathBuf>,
    /// Whether it is main or test code by its folder's name alone.
    pub(super) source_set: Option<SourceSet>,
}

#[derive(Default)]
pub(super) struct Roots {
    numbered: RwLock<Numbered>,
    /// Those of the workspace's module and then of its dependencies, if it has a module.
    of_modules: Vec<Root>,
}

#[derive(Default)]
struct Numbered {
    places: Vec<Arc<RootPlace>>,
    numbers: FxHashMap<Arc<RootPlace>, Root>,
}

impl Roots {
    pub(super) fn new(config: &Config) -> Self {
        let roots = Self::default();
        let places = config.visible_modules().map(|module| RootPlace::of_module(config, module));
        Self { of_modules: places.map(|place| roots.number(place)).collect(), ..roots }
    }

    fn number(&self, place: RootPlace) -> Root {
        if let Some(root) = self.numbered.read().numbers.get(&place) {
            return *root;
        }
        let Numbered { places, numbers } = &mut *self.numbered.write();
        *numbers.entry(Arc::new(place)).or_insert_with_key(|place| {
            places.push(place.clone());
            Root(places.len() as u32 - 1)
        })
    }
}

impl RootPlace {
    fn of_module(config: &Config, module: &Module) -> Self {
        let (folders, extensions) = (module.sources.clone(), config.extensions.clone());
        Self { folders, extensions, ..Self::default() }
    }

    fn of_folder(folder: &Utf8Path, extensions: Vec<String>) -> Self {
        let (folders, source_set) = (vec![folder.to_owned()], SourceSet::of(folder));
        Self { folders, extensions, alone: None, source_set }
    }

    fn of(config: &Config, path: &Utf8Path, package: Name) -> Self {
        if let Some(module) = config.module_of(path) {
            return Self::of_module(config, module);
        }
        let extensions = match config.is_source(path) {
            true => config.extensions.clone(),
            false => vec![path.extension().unwrap_or_default().to_owned()],
        };
        let Some(folder) = path.parent().filter(|folder| !folder.as_str().is_empty()) else {
            return Self { extensions, alone: Some(path.to_owned()), ..Self::default() };
        };
        if config.roots.iter().any(|root| folder.starts_with(root)) {
            return Self { folders: config.roots.clone(), extensions, ..Self::default() };
        }
        let above_package = slc_project::root_folder(folder, segments(package));
        // A build compiles a file that is not in its package's folder with the rest.
        let conventional = || folder.ancestors().find(|it| SourceSet::of(it).is_some());
        Self::of_folder(above_package.or_else(conventional).unwrap_or(folder), extensions)
    }
}

/// The parts of a dotted package name.
pub(super) fn segments(package: Name) -> impl DoubleEndedIterator<Item = &'static str> {
    package.as_str().split_terminator('.')
}

impl Database {
    pub(crate) fn root_of_path(&self, path: &Utf8Path, package: Name) -> Root {
        self.shared.roots.number(RootPlace::of(self.config(), path, package))
    }

    /// The roots that `root` sees as a whole, after itself and best first.
    pub(super) fn roots_behind(&self, root: Root) -> Vec<Root> {
        let roots = &self.shared.roots;
        if let Some(SourceSet::Test(main)) = &self.root_place(root).source_set {
            let extensions = self.root_place(root).extensions.clone();
            return vec![roots.number(RootPlace::of_folder(main, extensions))];
        }
        // A dependency does not see the module that depends on it.
        let is_of_module = roots.of_modules.contains(&root);
        roots.of_modules[usize::from(is_of_module)..].to_vec()
    }

    /// Whether code under `root` may see the named packages of another root. Main code sees no test.
    pub(super) fn sees(&self, root: Root) -> impl Fn(&Root) -> bool {
        let is_main = self.root_place(root).source_set == Some(SourceSet::Main);
        move |other| !is_main || !self.is_test(*other)
    }

    pub(crate) fn is_test(&self, root: Root) -> bool {
        matches!(self.root_place(root).source_set, Some(SourceSet::Test(_)))
    }

    pub(crate) fn root_place(&self, root: Root) -> Arc<RootPlace> {
        if root == Root::LIBRARY {
            return Arc::default();
        }
        self.shared.roots.numbered.read().places[root.0 as usize].clone()
    }
}
