//! Classes and packages, sorted so that those that match are found without a scan.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use slc_defs::{Library, Name, Root, Visibility};

use super::matching::{initials, lowercase, matches_closely};

/// The platform's packages that most programs use. Their classes are offered before others that
/// the project has not yet imported.
const EVERYDAY_PACKAGES: [&str; 12] = [
    "java.io",
    "java.math",
    "java.net",
    "java.nio.charset",
    "java.nio.file",
    "java.time",
    "java.util",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.function",
    "java.util.regex",
    "java.util.stream",
];

/// How many entries of a sorted list one request reads.
pub(super) const MAX_READ: usize = 512;

/// The name of a class that has not been looked up, and may not be visible.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ClassName {
    pub(super) name: Name,
    /// The dotted name of its package, or of the class that it is a member of.
    pub(super) container: Name,
}

/// Some classes, in two orders.
#[derive(Default)]
pub(super) struct SortedClasses {
    by_name: Vec<ClassName>,
    by_initials: OnceLock<Vec<ClassName>>,
}

/// The classes of the project, or of the library.
#[derive(Default)]
pub(crate) struct Catalog {
    /// Those of named packages, and for the library their member classes.
    pub(super) importable: SortedClasses,
    /// Those of [`EVERYDAY_PACKAGES`].
    pub(super) everyday: SortedClasses,
    /// Only the unnamed package, which each root has to itself, has a root in its key.
    packages: FxHashMap<(Name, Option<Root>), SortedClasses>,
    subpackages: FxHashMap<&'static str, BTreeSet<&'static str>>,
}

fn key(root: Option<Root>, package: Name) -> (Name, Option<Root>) {
    (package, root.filter(|_| package == Name::EMPTY))
}

impl Catalog {
    /// Sorts some top-level classes, each given as its root, its package and its simple name.
    pub(crate) fn new(classes: impl Iterator<Item = (Option<Root>, Name, Name)>) -> Self {
        let mut catalog = Self::default();
        classes.for_each(|(root, package, class)| catalog.add(root, package, class));
        catalog.sorted()
    }

    /// The classes in those packages of a library that code in no module may name.
    pub(crate) fn of_library(library: &Library) -> Self {
        let mut catalog = Self::default();
        let is_visible = |&package: &Name| library.visibility(package) == Some(Visibility::Visible);
        for package in library.packages().into_iter().filter(is_visible) {
            library
                .classes_in(package)
                .into_iter()
                .for_each(|class| catalog.add(None, package, class));
            for binary_name in library.binary_names_in(package) {
                // The name of a local or anonymous class has a number in it.
                let is_member =
                    binary_name.split('$').all(|it| it.starts_with(char::is_alphabetic));
                if let Some((outer, name)) = binary_name.rsplit_once('$').filter(|_| is_member) {
                    let container = package.join(Name::new(&outer.replace('$', ".")));
                    catalog.add_importable(package, ClassName { name: Name::new(name), container });
                }
            }
        }
        catalog.sorted()
    }

    fn add(&mut self, root: Option<Root>, package: Name, name: Name) {
        let class = ClassName { name, container: package };
        self.add_importable(package, class);
        self.packages.entry(key(root, package)).or_default().by_name.push(class);
    }

    fn add_importable(&mut self, package: Name, class: ClassName) {
        if EVERYDAY_PACKAGES.contains(&package.as_str()) {
            self.everyday.by_name.push(class);
        } else if package != Name::EMPTY {
            self.importable.by_name.push(class);
        }
    }

    fn sorted(mut self) -> Self {
        let lists = self.packages.values_mut().chain([&mut self.importable, &mut self.everyday]);
        lists.for_each(SortedClasses::sort);
        for (package, _) in self.packages.keys() {
            let mut rest = package.as_str();
            while !rest.is_empty() {
                let (parent, segment) = rest.rsplit_once('.').unwrap_or(("", rest));
                self.subpackages.entry(parent).or_default().insert(segment);
                rest = parent;
            }
        }
        self
    }

    /// The top-level classes of one package, as code under `root` sees it.
    pub(super) fn package(&self, root: Root, package: Name) -> Option<&SortedClasses> {
        self.packages.get(&key(Some(root), package))
    }

    /// The last names of the packages directly below `package`.
    pub(super) fn below(&self, package: Name) -> impl Iterator<Item = &'static str> {
        self.subpackages.get(package.as_str()).into_iter().flatten().copied()
    }
}

impl SortedClasses {
    fn sort(&mut self) {
        self.by_name.sort_by_cached_key(|class| {
            let name = class.name.as_str();
            (String::from_iter(lowercase(name)), name, class.container.as_str())
        });
        self.by_name.dedup();
    }

    fn by_initials(&self) -> &[ClassName] {
        self.by_initials.get_or_init(|| {
            let mut sorted = self.by_name.clone();
            sorted.sort_by_cached_key(|class| String::from_iter(initials(class.name.as_str())));
            sorted
        })
    }

    /// Those that match `typed`, perhaps twice, and whether more may.
    pub(super) fn matching(&self, typed: &str) -> (Vec<ClassName>, bool) {
        let mut runs = vec![starting_with(&self.by_name, typed, lowercase)];
        if initials(typed).nth(1).is_some() {
            runs.push(starting_with(self.by_initials(), typed, initials));
        }
        let read = runs.iter().flat_map(|run| run.iter().take(MAX_READ));
        let found = read.filter(|class| matches_closely(typed, class.name.as_str()));
        (found.copied().collect(), runs.iter().any(|run| run.len() > MAX_READ))
    }
}

/// The classes whose key starts with that of `typed`, in a list that is sorted by that key.
fn starting_with<'a, 't, Key: Iterator<Item = char>>(
    sorted: &'a [ClassName],
    typed: &'t str,
    key: impl Fn(&'t str) -> Key,
) -> &'a [ClassName] {
    let length = key(typed).count();
    let order = |class: &ClassName| key(class.name.as_str()).take(length).cmp(key(typed));
    &sorted[sorted.partition_point(|it| order(it).is_lt())
        ..sorted.partition_point(|it| order(it).is_le())]
}
