//! Top-level classes in the orders that advice on a missing class needs.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use slc_defs::{Name, Root};

use super::{Database, Declaration, Shared};

/// How much longer or shorter than a name a similar one may be.
const MAX_LENGTH_DIFFERENCE: usize = 2;
/// How many names on each side of a missing one are read from a shelf.
const NEIGHBOURS: usize = 16;

/// One slip leaves one end of a name alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum End {
    First,
    Last,
}

/// The classes of one package whose names have one length, and the same byte at one end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Shelf {
    package: Name,
    /// Each root has the unnamed package to itself.
    root: Option<Root>,
    end: End,
    byte: Option<u8>,
    length: usize,
}

/// A name read from a shelf's end in lower case, and then as it is.
type Key = (Vec<u8>, &'static str);

impl Shelf {
    /// The two shelves that a class is on.
    pub(crate) fn holding(root: Root, package: Name, name: Name) -> [Self; 2] {
        let (root, bytes) = ((package == Name::EMPTY).then_some(root), name.as_str().as_bytes());
        [(End::First, bytes.first()), (End::Last, bytes.last())].map(|(end, byte)| Self {
            package,
            root,
            end,
            byte: byte.copied(),
            length: bytes.len(),
        })
    }

    /// The shelves that may have a name similar to `name`.
    pub(crate) fn near(root: Root, package: Name, name: Name) -> impl Iterator<Item = Self> {
        Self::holding(root, package, name).into_iter().flat_map(|own| {
            let shortest = own.length.saturating_sub(MAX_LENGTH_DIFFERENCE);
            (shortest..=own.length + MAX_LENGTH_DIFFERENCE)
                .map(move |length| Self { length, ..own })
        })
    }

    fn key(self, name: Name) -> Key {
        let mut folded = name.as_str().as_bytes().to_ascii_lowercase();
        if self.end == End::Last {
            folded.reverse();
        }
        (folded, name.as_str())
    }
}

/// How many files declare each item.
type Counts<T> = BTreeMap<T, u32>;

fn count<T: Ord>(counts: &mut Counts<T>, item: T, step: i32) {
    let files = counts.remove(&item).unwrap_or(0).saturating_add_signed(step);
    if files > 0 {
        counts.insert(item, files);
    }
}

/// The classes of the checked files.
#[derive(Default)]
pub(crate) struct Directory {
    shelves: FxHashMap<Shelf, Counts<Key>>,
    /// For each name, the named packages that have a public class of it.
    public: FxHashMap<Name, Counts<&'static str>>,
}

impl Directory {
    /// Adds the classes of one file, or with a `step` of -1 takes them out.
    pub(super) fn count(&mut self, file: &Declaration, step: i32) {
        for &name in &file.classes {
            for shelf in Shelf::holding(file.root, file.package, name) {
                count(self.shelves.entry(shelf).or_default(), shelf.key(name), step);
            }
        }
        for &name in file.public.iter().filter(|_| file.package != Name::EMPTY) {
            count(self.public.entry(name).or_default(), file.package.as_str(), step);
        }
    }

    /// The names on a shelf that share most with `name` at the shelf's end.
    pub(crate) fn neighbours(&self, shelf: Shelf, name: Name) -> Vec<&'static str> {
        let Some(names) = self.shelves.get(&shelf) else { return Vec::new() };
        let key = shelf.key(name);
        let before = names.range(..&key).rev().take(NEIGHBOURS);
        before.chain(names.range(&key..).take(NEIGHBOURS)).map(|(key, _)| key.1).collect()
    }

    /// The named packages that have a public class called `name`, sorted.
    pub(crate) fn packages_with_public(&self, name: Name) -> impl Iterator<Item = Name> {
        self.public.get(&name).into_iter().flatten().map(|(package, _)| Name::new(package))
    }
}

/// The classes of the library.
#[derive(Default)]
pub(super) struct LibraryDirectory {
    /// The packages that have each name, sorted.
    packages: FxHashMap<Name, Vec<Name>>,
    /// The names in each package, sorted.
    classes: FxHashMap<Name, Vec<Name>>,
}

impl Shared {
    pub(super) fn library_directory(&self) -> &LibraryDirectory {
        self.library_directory.get_or_init(|| {
            let mut directory = LibraryDirectory::default();
            for package in self.library.packages() {
                let classes = self.library.classes_in(package);
                for &class in &classes {
                    directory.packages.entry(class).or_default().push(package);
                }
                directory.classes.insert(package, classes);
            }
            directory
        })
    }
}

impl Database {
    /// The library's packages that have a top-level class called `name`, sorted.
    pub(crate) fn library_packages_with(&self, name: Name) -> &[Name] {
        self.shared.library_directory().packages.get(&name).map_or(&[], Vec::as_slice)
    }

    /// The library's classes in `package` whose names may be similar to `name`.
    pub(crate) fn library_classes_near(&self, package: Name, name: Name) -> Vec<&'static str> {
        let near: Vec<_> = Shelf::near(Root::LIBRARY, package, name).collect();
        let is_near = |class: &&Name| {
            Shelf::holding(Root::LIBRARY, package, **class).iter().any(|it| near.contains(it))
        };
        let classes = self.shared.library_directory().classes.get(&package).into_iter();
        classes.flatten().filter(is_near).map(|it| it.as_str()).collect()
    }
}
