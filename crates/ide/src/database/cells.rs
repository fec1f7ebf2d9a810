//! Where a class or package is found: the inputs that name lookup reads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use camino::Utf8Path;
use dashmap::DashMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use salsa::Setter;
use slc_defs::{ClassCell, Db, File, ListingCell, Name, PackageCell, PackageContents, Root};
use slc_project::SourceSet;

use super::files::Folder;
use super::roots::{RootPlace, segments};
use super::{Database, RARELY_CHANGES};
use crate::EntryKind;

type ByName = DashMap<Name, Vec<(Root, Name)>, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Cells {
    classes: DashMap<(Root, Name, Name), ClassCell, FxBuildHasher>,
    /// The root and package of each class cell, by the class's simple name.
    classes_by_name: ByName,
    packages: DashMap<(Root, Name), PackageCell, FxBuildHasher>,
    /// The root and package of each package cell, by the last name of the package.
    packages_by_name: ByName,
    /// Each has a package cell too, with which it is refreshed.
    listings: DashMap<(Root, Name), ListingCell, FxBuildHasher>,
    /// Whether a class cell may hold a file that is not checked.
    has_loaded_files: AtomicBool,
    /// Whether a cell of the library's root may hold a file.
    library_sees_sources: AtomicBool,
}

impl Database {
    pub(super) fn find_class_cell(&self, root: Root, package: Name, name: Name) -> ClassCell {
        let cells = &self.shared.cells;
        cells.classes.get(&(root, package, name)).map(|cell| *cell).unwrap_or_else(|| {
            let candidates = self.candidates(root, package, name);
            *cells.classes.entry((root, package, name)).or_insert_with(|| {
                cells.classes_by_name.entry(name).or_default().push((root, package));
                ClassCell::builder(candidates).durability(RARELY_CHANGES).new(self)
            })
        })
    }

    pub(super) fn find_package_cell(&self, root: Root, package: Name) -> PackageCell {
        let packages = &self.shared.cells.packages;
        packages.get(&(root, package)).map(|cell| *cell).unwrap_or_else(|| {
            let (contents, roots) =
                (self.package_contents(root, package), self.package_roots(root, package));
            *packages.entry((root, package)).or_insert_with(|| {
                let last = Name::new(segments(package).next_back().unwrap_or_default());
                self.shared.cells.packages_by_name.entry(last).or_default().push((root, package));
                PackageCell::builder(contents).roots(roots).durability(RARELY_CHANGES).new(self)
            })
        })
    }

    pub(super) fn find_listing_cell(&self, root: Root, package: Name) -> ListingCell {
        let listings = &self.shared.cells.listings;
        listings.get(&(root, package)).map(|cell| *cell).unwrap_or_else(|| {
            self.find_package_cell(root, package);
            let names = self.class_names(root, package);
            let make = || ListingCell::builder(names).durability(RARELY_CHANGES).new(self);
            *listings.entry((root, package)).or_insert_with(make)
        })
    }

    fn class_names(&self, root: Root, package: Name) -> FxHashSet<Name> {
        let mut names: FxHashSet<_> = self.index().classes_in(package).collect();
        for folder in self.package_folders(root, &self.root_place(root), package) {
            names.extend(
                folder.listing.keys().filter_map(|it| Utf8Path::new(it).file_stem()).map(Name::new),
            );
        }
        self.count_steps(names.len());
        names
    }

    pub(crate) fn has_loaded_files(&self) -> bool {
        self.shared.cells.has_loaded_files.load(Ordering::Relaxed)
    }

    /// The `module-info` files of the root of `file` that are not checked. They count as loaded.
    pub(crate) fn load_module_files(&self, file: File) -> Vec<File> {
        let root = self.root_of_path(file.path(self), slc_defs::file_items(self, file).package);
        let cell = self.find_class_cell(root, Name::EMPTY, Name::MODULE_INFO);
        let mut files = cell.candidates(self).to_vec();
        files.retain(|module| !self.index().is_checked(*module));
        if !files.is_empty() {
            self.shared.cells.has_loaded_files.store(true, Ordering::Relaxed);
        }
        files
    }

    /// Whether a class that the library or the language names may be declared in source.
    pub(crate) fn library_sees_sources(&self) -> bool {
        self.shared.cells.library_sees_sources.load(Ordering::Relaxed)
    }

    /// Whether the library's root has sought a class called `name` in `file`.
    pub(crate) fn is_sought_by_library(&self, file: File, name: Name) -> bool {
        let cells = &self.shared.cells;
        let has_file = |&(root, package): &(Root, Name)| {
            root == Root::LIBRARY
                && self.find_class_cell(root, package, name).candidates(self).contains(&file)
        };
        self.library_sees_sources()
            && cells.classes_by_name.get(&name).is_some_and(|places| places.iter().any(has_file))
    }

    fn candidates(&self, root: Root, package: Name, name: Name) -> Vec<File> {
        self.count_steps(1);
        if name == Name::MODULE_INFO {
            return self.module_files(root);
        }
        let own = self.index().declaring(root, package, name).to_vec();
        let candidates = match own.is_empty() {
            true => self.further_candidates(root, package, name),
            false => self.sorted_by_path(own),
        };
        // Another module's files get no diagnostics here, so only a later check needs their uses.
        let is_loaded = |file: &File| {
            let is_needless =
                || self.options().checks_once && self.config().is_in_other_module(file.path(self));
            !self.index().is_checked(*file) && !is_needless()
        };
        if candidates.iter().any(is_loaded) {
            self.shared.cells.has_loaded_files.store(true, Ordering::Relaxed);
        }
        if root == Root::LIBRARY && !candidates.is_empty() {
            self.shared.cells.library_sees_sources.store(true, Ordering::Relaxed);
        }
        candidates
    }

    /// The candidates for a class that the index does not have under `root`.
    fn further_candidates(&self, root: Root, package: Name, name: Name) -> Vec<File> {
        let place = self.root_place(root);
        let in_folders = |folders: Vec<Arc<Folder>>| {
            let files = folders.iter().flat_map(|it| self.files_named(it, name, &place.extensions));
            Vec::from_iter(files)
        };
        let own = place.folders.iter().filter_map(|top| self.package_folder(top, package));
        let mut candidates = in_folders(own.collect());
        candidates.extend(self.sorted_by_path(self.declaring_behind(root, package, name)));
        let further = in_folders(self.package_folders(root, &place, package));
        let elsewhere = self.sorted_by_path(self.declaring_in_sole_root(root, package, name));
        for file in further.into_iter().chain(elsewhere) {
            candidates.extend((!candidates.contains(&file)).then_some(file));
        }
        if candidates.is_empty() && root == Root::LIBRARY {
            candidates = self.loaded_for_library(package, name);
        }
        if candidates.is_empty() {
            candidates.extend(self.replacement_in_module(package, name));
        }
        candidates
    }

    /// The files that the program would load for a class that the class path names, as the two must
    /// mean the same class. Only one root of named files can speak for the program.
    fn loaded_for_library(&self, package: Name, name: Name) -> Vec<File> {
        if self.library().module_of(package).is_some() {
            return Vec::new();
        }
        let named = Vec::from_iter(self.index().named_roots.iter().copied().take(2));
        if let [root] = named[..] {
            return self.further_candidates(root, package, name);
        }
        let config = self.config();
        let folders = config.source_path.iter().filter_map(|top| self.package_folder(top, package));
        let files = |folder: Arc<Folder>| {
            Vec::from_iter(self.files_named(&folder, name, &config.extensions))
        };
        folders.flat_map(files).collect()
    }

    /// The files that declare a class in the first root behind `root` that has it.
    fn declaring_behind(&self, root: Root, package: Name, name: Name) -> Vec<File> {
        let index = self.index();
        if !index.has_class(package, name) {
            return Vec::new();
        }
        let mut each =
            self.roots_behind(root).into_iter().map(|it| index.declaring(it, package, name));
        each.find(|files| !files.is_empty()).unwrap_or_default().to_vec()
    }

    /// Those of the only root that has it, where no module says what `root` sees. Only the library
    /// sees the unnamed package of another root.
    fn declaring_in_sole_root(&self, root: Root, package: Name, name: Name) -> Vec<File> {
        match self.config().module() {
            Some(_) => Vec::new(),
            None if package == Name::EMPTY && root != Root::LIBRARY => Vec::new(),
            None => self.index().declaring_in_sole_root(package, name, self.sees(root)).to_vec(),
        }
    }

    /// Whether code under `root` sees a file of the index that declares `package.name`.
    pub(crate) fn is_visible(&self, root: Root, package: Name, name: Name) -> bool {
        let is_own = !self.index().declaring(root, package, name).is_empty();
        is_own
            || !self.declaring_behind(root, package, name).is_empty()
            || !self.declaring_in_sole_root(root, package, name).is_empty()
    }

    /// The folders of `package` that exist where `root` looks, best first.
    fn package_folders(&self, root: Root, place: &RootPlace, package: Name) -> Vec<Arc<Folder>> {
        if root == Root::LIBRARY {
            return Vec::new();
        }
        let is_named = self.index().named_roots.contains(&root);
        let current = self.options().current_directory.as_ref().filter(|_| is_named);
        let main = match &place.source_set {
            Some(SourceSet::Test(main)) => Some(main),
            _ => None,
        };
        let tops =
            place.folders.iter().chain(main).chain(&self.config().source_path).chain(current);
        let mut folders: Vec<_> =
            tops.filter_map(|top| self.package_folder(top, package)).collect();
        folders.dedup_by(|one, other| Arc::ptr_eq(one, other));
        folders
    }

    /// `root` if it has files in `package`, and otherwise the checked roots and the folders of
    /// the source path that have.
    fn package_roots(&self, root: Root, package: Name) -> Vec<Root> {
        let place = self.root_place(root);
        let mut folders = place.folders.iter().filter_map(|top| self.package_folder(top, package));
        let is_checked = self.index().has_package(root, package);
        if is_checked || folders.any(|folder| self.has_sources(&folder, &place)) {
            return vec![root];
        }
        let mut roots = Vec::from_iter(self.index().roots_with(package).filter(self.sees(root)));
        self.count_steps(roots.len());
        for top in &self.config().source_path {
            if self.package_folder(top, package).is_some_and(|it| self.has_sources(&it, &place)) {
                let file = top.join(Name::MODULE_INFO.as_str());
                let files = place.extensions.iter().map(|extension| file.with_extension(extension));
                roots.extend(files.map(|file| self.root_of_path(&file, Name::EMPTY)));
            }
        }
        roots.sort_unstable_by_key(|root| root.0);
        roots.dedup();
        roots
    }

    fn package_contents(&self, root: Root, package: Name) -> PackageContents {
        let declared = self.index().package_contents(package, self.sees(root));
        if declared == PackageContents::Classes {
            return declared;
        }
        let place = self.root_place(root);
        let mut folders = self.package_folders(root, &place, package);
        if folders.iter().any(|folder| self.has_sources(folder, &place)) {
            return PackageContents::Classes;
        }
        while let (Some(folder), PackageContents::Nothing) = (folders.pop(), declared) {
            if self.has_sources(&folder, &place) {
                return PackageContents::Subpackages;
            }
            for (name, kind) in folder.listing.iter() {
                if *kind == EntryKind::Folder && slc_syntax::is_identifier(name) {
                    folders.push(Arc::new(self.folder(folder.path.join(name))));
                }
            }
        }
        declared
    }

    fn has_sources(&self, folder: &Folder, place: &RootPlace) -> bool {
        folder.listing.iter().any(|(name, kind)| {
            let extension = Utf8Path::new(name).extension().unwrap_or_default();
            *kind == EntryKind::File
                && place.extensions.iter().any(|known| known == extension)
                && !self.is_removed(&folder.path.join(name))
        })
    }

    /// Brings up to date the cells of the classes with these names, or of every class. Gives the
    /// root and name of each cell that changed.
    pub(crate) fn refresh_classes(&mut self, names: Option<FxHashSet<Name>>) -> Vec<(Root, Name)> {
        let has_other_roots = std::mem::take(&mut self.index_mut().has_other_roots);
        let mut changed = Vec::new();
        if has_other_roots || names.as_ref().is_none_or(|names| names.contains(&Name::MODULE_INFO))
        {
            changed = self.refresh_named(Some(FxHashSet::from_iter([Name::MODULE_INFO])));
        }
        // A module may declare any class of the library.
        let names = names.filter(|_| changed.is_empty());
        if names.is_none() {
            self.shared.cells.has_loaded_files.store(false, Ordering::Relaxed);
        }
        changed.extend(self.refresh_named(names));
        changed
    }

    fn refresh_named(&mut self, names: Option<FxHashSet<Name>>) -> Vec<(Root, Name)> {
        let mut changed = Vec::new();
        for (root, package, name) in select(&self.shared.cells.classes_by_name, names) {
            let cell = self.find_class_cell(root, package, name);
            let candidates = self.candidates(root, package, name);
            if cell.candidates(self) != candidates {
                cell.set_candidates(self).to(candidates);
                changed.push((root, name));
            }
        }
        changed
    }

    /// The same for packages, which go by their last names.
    pub(crate) fn refresh_packages(&mut self, names: Option<FxHashSet<Name>>) -> Vec<Name> {
        let mut changed = Vec::new();
        for (root, package, name) in select(&self.shared.cells.packages_by_name, names) {
            if let Some(cell) = self.shared.cells.listings.get(&(root, package)).map(|cell| *cell)
                && let names = self.class_names(root, package)
                && *cell.names(self) != names
            {
                cell.set_names(self).to(names);
            }
            let cell = self.find_package_cell(root, package);
            let (contents, roots) =
                (self.package_contents(root, package), self.package_roots(root, package));
            if cell.contents(self) != contents || cell.roots(self) != roots {
                cell.set_contents(self).to(contents);
                cell.set_roots(self).to(roots);
                changed.push(name);
            }
        }
        changed
    }
}

/// The root, package and name of each cell with one of `names`, or of every cell.
fn select(table: &ByName, names: Option<FxHashSet<Name>>) -> Vec<(Root, Name, Name)> {
    let names = names.unwrap_or_else(|| table.iter().map(|entry| *entry.key()).collect());
    let mut selected = Vec::new();
    for places in names.iter().filter_map(|name| table.get(name)) {
        selected.extend(places.iter().map(|&(root, package)| (root, package, *places.key())));
    }
    selected
}
