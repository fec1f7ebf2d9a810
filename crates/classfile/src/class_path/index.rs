//! The classes of an archive, by package and name.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// Finds an archive's entry, of type `T`, for a class.
pub(super) struct ClassIndex<T> {
    /// Every class's name, so that an entry costs no allocation of its own.
    names: String,
    /// Each package's classes, sorted by name.
    classes: FxHashMap<Box<str>, Vec<(Range<usize>, T)>>,
    /// The packages, sorted.
    packages: Vec<Box<str>>,
}

/// A [`ClassIndex`] that is being filled. Its packages are still paths.
pub(super) struct IndexBuilder<T> {
    names: String,
    folders: FxHashMap<Box<str>, Vec<RankedEntry<T>>>,
}

/// Where an entry's name is among the names, its rank, and the entry.
type RankedEntry<T> = (Range<usize>, u8, T);

impl<T> IndexBuilder<T> {
    pub(super) fn new() -> Self {
        Self { names: String::new(), folders: FxHashMap::default() }
    }

    /// Adds `folder/name.class`. Of entries with one name, the last of the highest `rank` is kept.
    pub(super) fn add(&mut self, folder: &str, name: &str, rank: u8, entry: T) {
        let start = self.names.len();
        self.names.push_str(name);
        let class = (start..self.names.len(), rank, entry);
        match self.folders.get_mut(folder) {
            Some(classes) => classes.push(class),
            None => drop(self.folders.insert(folder.into(), vec![class])),
        }
    }

    pub(super) fn finish(self) -> ClassIndex<T> {
        let Self { names, folders } = self;
        let mut classes = FxHashMap::default();
        for (folder, mut all) in folders {
            if folder.is_empty() || folder.split('/').all(is_package_segment) {
                all.sort_unstable_by_key(|(name, rank, _)| {
                    (&names[name.clone()], std::cmp::Reverse((*rank, name.start)))
                });
                all.dedup_by_key(|(name, ..)| &names[name.clone()]);
                let best = all.into_iter().map(|(name, _, entry)| (name, entry)).collect();
                classes.insert(Box::<str>::from(folder.replace('/', ".")), best);
            }
        }
        let mut packages: Vec<_> = classes.keys().cloned().collect();
        packages.sort_unstable();
        ClassIndex { names, classes, packages }
    }
}

/// Whether a folder's name could be part of a package's. That of `META-INF` or `..` could not.
pub(super) fn is_package_segment(name: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
    !name.is_empty() && name.bytes().all(is_letter)
}

impl<T> ClassIndex<T> {
    pub(super) fn find(&self, package: &str, name: &str) -> Option<&T> {
        let classes = self.classes.get(package)?;
        let found = classes.binary_search_by_key(&name, |(name, _)| &self.names[name.clone()]);
        Some(&classes[found.ok()?].1)
    }

    pub(super) fn first_in(&self, package: &str) -> Option<&T> {
        Some(&self.classes.get(package)?.first()?.1)
    }

    pub(super) fn names_in(&self, package: &str) -> impl Iterator<Item = &str> {
        self.classes.get(package).into_iter().flatten().map(|(name, _)| &self.names[name.clone()])
    }

    /// The packages in order, from the first that is not before `start`.
    pub(super) fn packages(&self, start: &str) -> impl Iterator<Item = &str> {
        let first = self.packages.partition_point(|package| **package < *start);
        self.packages[first..].iter().map(|package| &**package)
    }
}
