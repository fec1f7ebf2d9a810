//! Top-level classes and packages, sorted so that those with a prefix are found without a scan.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use slc_defs::{Db, Name, Root, Visibility};

/// Some classes, each under its name in lower case.
#[derive(Default)]
struct SortedNames(Vec<(Box<str>, &'static str)>);

/// The classes of the checked files, or of the library.
#[derive(Default)]
pub(crate) struct Catalog {
    importable: SortedNames,
    /// Only the unnamed package, which each root has to itself, has a root in its key.
    packages: FxHashMap<(Name, Option<Root>), SortedNames>,
    subpackages: FxHashMap<&'static str, BTreeSet<&'static str>>,
}

/// The classes in those packages of the library that code in no module may name.
#[salsa::tracked(no_eq)]
pub(super) fn library_catalog(db: &dyn Db) -> Catalog {
    let library = db.library();
    let packages = library.packages().into_iter();
    let visible =
        packages.filter(|&package| library.visibility(package) == Some(Visibility::Visible));
    Catalog::new(visible.flat_map(|package| {
        library.classes_in(package).into_iter().map(move |class| (None, package, class.as_str()))
    }))
}

fn key(root: Option<Root>, package: Name) -> (Name, Option<Root>) {
    (package, root.filter(|_| package == Name::EMPTY))
}

impl Catalog {
    /// Sorts some classes, each given as its root, its package and its simple name.
    pub(crate) fn new(classes: impl Iterator<Item = (Option<Root>, Name, &'static str)>) -> Self {
        let mut catalog = Self::default();
        for (root, package, class) in classes {
            let entry = (super::lowercase(class).collect::<Box<str>>(), class);
            if package != Name::EMPTY {
                catalog.importable.0.push(entry.clone());
            }
            catalog.packages.entry(key(root, package)).or_default().0.push(entry);
        }
        for names in catalog.packages.values_mut().chain([&mut catalog.importable]) {
            names.0.sort_unstable();
            names.0.dedup();
        }
        for (package, _) in catalog.packages.keys() {
            let mut rest = package.as_str();
            while !rest.is_empty() {
                let (parent, segment) = rest.rsplit_once('.').unwrap_or(("", rest));
                catalog.subpackages.entry(parent).or_default().insert(segment);
                rest = parent;
            }
        }
        catalog
    }

    /// The classes of named packages that start with `prefix`, which is in lower case.
    pub(super) fn importable(&self, prefix: &str) -> impl Iterator<Item = &'static str> {
        self.importable.starting_with(prefix)
    }

    /// Likewise for one package, as code under `root` sees it.
    pub(super) fn in_package(
        &self,
        root: Option<Root>,
        package: Name,
        prefix: &str,
    ) -> impl Iterator<Item = &'static str> {
        let names = self.packages.get(&key(root, package));
        names.into_iter().flat_map(move |names| names.starting_with(prefix))
    }

    /// The last names of the packages directly below `package`.
    pub(super) fn below(&self, package: Name) -> impl Iterator<Item = &'static str> {
        self.subpackages.get(package.as_str()).into_iter().flatten().copied()
    }
}

impl SortedNames {
    fn starting_with(&self, prefix: &str) -> impl Iterator<Item = &'static str> {
        let from_first = &self.0[self.0.partition_point(|entry| *entry.0 < *prefix)..];
        from_first.iter().take_while(move |entry| entry.0.starts_with(prefix)).map(|entry| entry.1)
    }
}
