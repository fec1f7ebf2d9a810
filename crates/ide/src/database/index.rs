//! The checked files and the others of the visible modules, and the top-level classes and packages
//! that they declare.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{File, Name, PackageContents, Root};

use super::Database;
use super::directory::Directory;
use crate::features::Catalog;

/// What one file declares.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Declaration {
    pub(crate) root: Root,
    pub(crate) package: Name,
    /// Its top-level classes.
    pub(crate) classes: Vec<Name>,
    /// Those of them that are public.
    pub(crate) public: Vec<Name>,
    /// Whether it is named `module-info`.
    pub(crate) is_module_info: bool,
    /// Whether the file is checked, and not just in a visible module.
    pub(crate) is_checked: bool,
}

/// The files that declare one class of one package.
#[derive(Default)]
struct Namesakes {
    by_root: FxHashMap<Root, Vec<File>>,
    count: usize,
    /// The first of them by path, found on first use.
    first: OnceLock<Option<File>>,
}

#[derive(Default)]
pub(crate) struct Index {
    files: FxHashMap<File, Declaration>,
    /// The files of the visible modules that are not checked. Each is parsed only if it is used.
    unchecked: FxHashMap<File, Declaration>,
    /// By package and name.
    classes: FxHashMap<Name, FxHashMap<Name, Namesakes>>,
    /// For each package, how many files each root has in it.
    packages: FxHashMap<Name, FxHashMap<Root, u32>>,
    /// The same for the packages below it.
    subpackages: FxHashMap<Name, FxHashMap<Root, u32>>,
    /// How many files each root has.
    roots: FxHashMap<Root, usize>,
    /// The `module-info` files of each root.
    module_files: FxHashMap<Root, Vec<File>>,
    /// Whether a root has come or gone since the cells were last refreshed.
    pub(super) has_other_roots: bool,
    /// The classes in order, for completion. It is built on first use.
    catalog: OnceLock<Arc<Catalog>>,
    /// The classes in order, for advice on a missing one. It is built on first use.
    directory: OnceLock<Directory>,
    /// The files that are open in an editor.
    pub(crate) open: FxHashSet<File>,
    /// The roots that also look in the current directory.
    pub(crate) named_roots: FxHashSet<Root>,
    /// Whether some folder's files are not yet here.
    pub(crate) is_scanning: bool,
}

impl Index {
    pub(crate) fn declaration(&self, file: File) -> Option<&Declaration> {
        self.files.get(&file).or_else(|| self.unchecked.get(&file))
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
        let old = self.files.remove(&file).or_else(|| self.unchecked.remove(&file));
        self.move_between_roots(file, old.as_ref(), new.as_ref());
        if let Some(old) = &old {
            self.count_package(old, -1);
            for &name in &old.classes {
                let namesakes = self.namesakes(old.package, name, -1);
                let files = namesakes.by_root.entry(old.root).or_default();
                files.retain(|other| *other != file);
                if files.is_empty() {
                    namesakes.by_root.remove(&old.root);
                }
                if namesakes.count == 0 {
                    self.classes.entry(old.package).or_default().remove(&name);
                }
            }
        }
        if let Some(new) = new {
            self.count_package(&new, 1);
            for &name in &new.classes {
                self.namesakes(new.package, name, 1)
                    .by_root
                    .entry(new.root)
                    .or_default()
                    .push(file);
            }
            let files = if new.is_checked { &mut self.files } else { &mut self.unchecked };
            files.insert(file, new);
        }
        old
    }

    fn move_between_roots(
        &mut self,
        file: File,
        old: Option<&Declaration>,
        new: Option<&Declaration>,
    ) {
        // The file is counted in first, so that a root which keeps it is never empty.
        if let Some(new) = new {
            let count = self.roots.entry(new.root).or_default();
            self.has_other_roots |= *count == 0;
            *count += 1;
        }
        if let Some(old) = old {
            let count = self.roots.entry(old.root).or_default();
            *count -= 1;
            if *count == 0 {
                self.roots.remove(&old.root);
                self.has_other_roots = true;
            }
        }
        if let Some(old) = old.filter(|old| old.is_module_info) {
            self.module_files.entry(old.root).or_default().retain(|other| *other != file);
        }
        if let Some(new) = new.filter(|new| new.is_module_info) {
            self.module_files.entry(new.root).or_default().push(file);
        }
    }

    /// The roots of the checked files, in no order.
    pub(super) fn roots(&self) -> impl Iterator<Item = Root> {
        self.roots.keys().copied()
    }

    pub(super) fn has_package(&self, root: Root, package: Name) -> bool {
        self.packages.get(&package).is_some_and(|roots| roots.contains_key(&root))
    }

    /// The roots that have a file in `package`.
    pub(super) fn roots_with(&self, package: Name) -> impl Iterator<Item = Root> {
        self.packages.get(&package).into_iter().flat_map(|roots| roots.keys().copied())
    }

    /// The checked `module-info` files of a root, in no order.
    pub(super) fn module_files(&self, root: Root) -> &[File] {
        self.module_files.get(&root).map_or(&[], Vec::as_slice)
    }

    /// The entry for a class, whose files are about to become `step` more.
    fn namesakes(&mut self, package: Name, name: Name, step: isize) -> &mut Namesakes {
        let namesakes = self.classes.entry(package).or_default().entry(name).or_default();
        namesakes.count = namesakes.count.saturating_add_signed(step);
        namesakes.first.take();
        namesakes
    }

    fn count_package(&mut self, declaration: &Declaration, step: i32) {
        if let Some(directory) = self.directory.get_mut() {
            directory.count(declaration, step);
        }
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

    /// What the checked files of the roots that are seen have in a named package.
    pub(super) fn package_contents(
        &self,
        package: Name,
        is_seen: impl Fn(&Root) -> bool,
    ) -> PackageContents {
        let has = |table: &FxHashMap<Name, FxHashMap<Root, u32>>| {
            table.get(&package).is_some_and(|roots| roots.keys().any(&is_seen))
        };
        match (has(&self.packages), has(&self.subpackages)) {
            (true, _) => PackageContents::Classes,
            (false, true) => PackageContents::Subpackages,
            (false, false) => PackageContents::Nothing,
        }
    }

    fn class(&self, package: Name, name: Name) -> Option<&Namesakes> {
        self.classes.get(&package)?.get(&name)
    }

    pub(super) fn has_class(&self, package: Name, name: Name) -> bool {
        self.class(package, name).is_some()
    }

    /// The top-level classes that any root has in `package`, in no order.
    pub(super) fn classes_in(&self, package: Name) -> impl Iterator<Item = Name> {
        self.classes.get(&package).into_iter().flat_map(|classes| classes.keys().copied())
    }

    /// The files of one root that declare `package.name`, in no order.
    pub(super) fn declaring(&self, root: Root, package: Name, name: Name) -> &[File] {
        let files = self.class(package, name).and_then(|it| it.by_root.get(&root));
        files.map_or(&[], Vec::as_slice)
    }

    /// The same for the only root that is seen and has such a class.
    pub(super) fn declaring_in_sole_root(
        &self,
        package: Name,
        name: Name,
        is_seen: impl Fn(&Root) -> bool,
    ) -> &[File] {
        let namesakes = self.class(package, name);
        let mut seen = namesakes.into_iter().flat_map(|it| &it.by_root).filter(|it| is_seen(it.0));
        match (seen.next(), seen.next()) {
            (Some((_, files)), None) => files,
            _ => &[],
        }
    }

    /// The first file by path that declares `package.name`, and how many do, if `root` has none.
    pub(crate) fn first_declaring_elsewhere(
        &self,
        db: &Database,
        root: Root,
        package: Name,
        name: Name,
    ) -> Option<(File, usize)> {
        let all = self.class(package, name).filter(|it| !it.by_root.contains_key(&root))?;
        let first = all.first.get_or_init(|| {
            db.count_steps(all.count);
            all.by_root.values().flatten().copied().min_by_key(|file| file.path(db))
        });
        Some(((*first)?, all.count))
    }

    pub(crate) fn directory(&self) -> &Directory {
        self.directory.get_or_init(|| {
            let mut directory = Directory::default();
            self.files
                .values()
                .chain(self.unchecked.values())
                .for_each(|file| directory.count(file, 1));
            directory
        })
    }

    pub(crate) fn catalog(&self) -> Arc<Catalog> {
        let classes = self.files.values().chain(self.unchecked.values()).flat_map(|file| {
            file.classes.iter().map(|class| (Some(file.root), file.package, *class))
        });
        self.catalog.get_or_init(|| Arc::new(Catalog::new(classes))).clone()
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
