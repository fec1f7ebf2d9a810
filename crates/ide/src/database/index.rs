//! The checked files, and the top-level classes and packages that they declare.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{File, Name, PackageContents, Root};

use super::Database;
use crate::features::Catalog;

/// What one checked file declares.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Declaration {
    pub(crate) root: Root,
    pub(crate) package: Name,
    /// Its top-level classes.
    pub(crate) classes: Vec<Name>,
}

/// The files that declare one simple name, by root and package.
type Namesakes = FxHashMap<(Root, Name), Vec<File>>;

#[derive(Default)]
pub(crate) struct Index {
    files: FxHashMap<File, Declaration>,
    classes: FxHashMap<Name, Namesakes>,
    /// For each package, how many files each root has in it.
    packages: FxHashMap<Name, FxHashMap<Root, u32>>,
    /// The same for the packages below it.
    subpackages: FxHashMap<Name, FxHashMap<Root, u32>>,
    /// The classes in order, for completion. It is built on first use.
    catalog: OnceLock<Arc<Catalog>>,
    /// The files that are open in an editor.
    pub(crate) open: FxHashSet<File>,
    /// The roots that also look in the current directory.
    pub(crate) named_roots: FxHashSet<Root>,
    /// Whether some folder's files are not yet here.
    pub(crate) is_scanning: bool,
}

impl Index {
    pub(crate) fn declaration(&self, file: File) -> Option<&Declaration> {
        self.files.get(&file)
    }

    pub(crate) fn is_checked(&self, file: File) -> bool {
        self.files.contains_key(&file)
    }

    /// The checked files, in no order.
    pub(crate) fn files(&self) -> impl ExactSizeIterator<Item = File> {
        self.files.keys().copied()
    }

    /// Records what `file` declares, or that it is no longer checked. Gives the former record.
    pub(crate) fn set(&mut self, file: File, new: Option<Declaration>) -> Option<Declaration> {
        self.catalog.take();
        let old = self.files.remove(&file);
        if let Some(old) = &old {
            self.count_package(old, -1);
            for name in &old.classes {
                let namesakes = self.classes.entry(*name).or_default();
                namesakes.retain(|_, files| {
                    files.retain(|other| *other != file);
                    !files.is_empty()
                });
                if namesakes.is_empty() {
                    self.classes.remove(name);
                }
            }
        }
        if let Some(new) = new {
            self.count_package(&new, 1);
            for name in &new.classes {
                let namesakes = self.classes.entry(*name).or_default();
                namesakes.entry((new.root, new.package)).or_default().push(file);
            }
            self.files.insert(file, new);
        }
        old
    }

    fn count_package(&mut self, declaration: &Declaration, step: i32) {
        let count = |table: &mut FxHashMap<Name, FxHashMap<Root, u32>>, package| {
            let roots = table.entry(package).or_default();
            let files = roots.entry(declaration.root).or_default();
            *files = files.saturating_add_signed(step);
            if *files == 0 {
                roots.remove(&declaration.root);
            }
        };
        count(&mut self.packages, declaration.package);
        let dotted = declaration.package.as_str();
        for (dot, _) in dotted.match_indices('.') {
            count(&mut self.subpackages, Name::new(&dotted[..dot]));
        }
    }

    /// What the checked files of every root have in a named package.
    pub(super) fn package_contents(&self, package: Name) -> PackageContents {
        let has = |table: &FxHashMap<Name, FxHashMap<Root, u32>>| {
            table.get(&package).is_some_and(|roots| !roots.is_empty())
        };
        match (has(&self.packages), has(&self.subpackages)) {
            (true, _) => PackageContents::Classes,
            (false, true) => PackageContents::Subpackages,
            (false, false) => PackageContents::Nothing,
        }
    }

    /// The files of one root that declare `package.name`, in no order.
    pub(super) fn declaring(&self, root: Root, package: Name, name: Name) -> &[File] {
        let files = self.classes.get(&name).and_then(|namesakes| namesakes.get(&(root, package)));
        files.map_or(&[], Vec::as_slice)
    }

    /// Each root and package with a class called `name`, and the files there, in no order.
    pub(crate) fn namesakes(&self, name: Name) -> impl Iterator<Item = (Root, Name, &[File])> {
        let namesakes = self.classes.get(&name).into_iter().flatten();
        namesakes.map(|(&(root, package), files)| (root, package, files.as_slice()))
    }

    pub(crate) fn catalog(&self) -> Arc<Catalog> {
        let classes = self.files.values().flat_map(|file| {
            file.classes.iter().map(|class| (Some(file.root), file.package, class.as_str()))
        });
        self.catalog.get_or_init(|| Arc::new(Catalog::new(classes))).clone()
    }

    /// The simple name of every top-level class, in no order.
    pub(crate) fn class_names(&self) -> impl Iterator<Item = Name> {
        self.classes.keys().copied()
    }
}

impl Database {
    /// The checked files, sorted by path.
    pub(crate) fn checked_files(&self) -> Vec<File> {
        let files = self.index().files().collect();
        self.sorted_by_path(files)
    }

    pub(crate) fn sorted_by_path(&self, files: Vec<File>) -> Vec<File> {
        let mut paths: Vec<_> = files.into_iter().map(|file| (file.path(self), file)).collect();
        paths.sort_unstable_by_key(|(path, _)| path.as_str());
        paths.into_iter().map(|(_, file)| file).collect()
    }
}
