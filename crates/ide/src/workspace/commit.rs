//! Writes a batch of changes to the database, and notes what differs.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashSet;
use slc_defs::hir::{LoweredFile, Modifiers};
use slc_defs::{Db, File, Name, Root, file_items};

use super::Workspace;
use super::dependencies::Dependency;
use super::outline::{have_same_local_classes, have_same_outline};
use crate::contents::Contents;
use crate::database::{Database, Declaration, Places, Shelf, Words, catch_panic};

/// The paths that some changes touch.
#[derive(Default)]
pub(super) struct Batch {
    /// Files whose text or role may differ.
    pub(super) paths: FxHashSet<Utf8PathBuf>,
    /// Places where files may have come or gone.
    pub(super) outdated: Places,
}

/// A file whose text or role differs.
struct Edit {
    path: Utf8PathBuf,
    contents: Option<Contents>,
    is_checked: bool,
    /// Whether the index has it even if it is not checked.
    is_in_module: bool,
    /// How it was lowered, if it was checked.
    before: Option<Arc<LoweredFile>>,
}

impl Database {
    pub(super) fn declaration_of(&self, file: File) -> Declaration {
        let items = catch_panic(|| file_items(self, file)).ok();
        let package = items.map_or(Name::EMPTY, |items| items.package);
        let classes = items.iter().flat_map(|items| &items.lowered.classes);
        let top_level = classes.filter(|class| class.parent.is_none());
        let mut headers: Vec<_> = top_level.map(|class| &class.decl.header).collect();
        let mut seen = FxHashSet::default();
        headers.retain(|header| header.name.name != Name::EMPTY && seen.insert(header.name.name));
        let public = headers.iter().filter(|header| header.modifiers.contains(Modifiers::PUBLIC));
        Declaration {
            root: self.root_of(file, package),
            package,
            classes: headers.iter().map(|header| header.name.name).collect(),
            public: public.map(|header| header.name.name).collect(),
            is_module_info: file.path(self).file_stem() == Some(Name::MODULE_INFO.as_str()),
            is_checked: true,
        }
    }

    /// What an unchecked file of a visible module declares. Most are never used, so it is not parsed.
    pub(super) fn glance_at(&self, file: File) -> Declaration {
        let source = self.options().shared_sources.get(file.path(self), file.text(self));
        let (package, classes) = source.top_level();
        let (mut classes, mut seen) = (classes.clone(), FxHashSet::default());
        classes.retain(|class| seen.insert(class.0));
        Declaration {
            root: self.root_of(file, *package),
            package: *package,
            classes: classes.iter().map(|class| class.0).collect(),
            public: classes.iter().filter(|class| class.1).map(|class| class.0).collect(),
            is_module_info: file.path(self).file_stem() == Some(Name::MODULE_INFO.as_str()),
            is_checked: false,
        }
    }

    fn lowered_or_empty(&self, file: File) -> Arc<LoweredFile> {
        self.lowered(file).cloned().unwrap_or_default()
    }
}

/// What a batch changes for files other than its own.
#[derive(Default)]
struct Differences {
    /// The checked files whose outlines differ.
    outlines: Vec<File>,
    changes: Vec<Dependency>,
    /// The names of the classes, and the last names of the packages, whose cells may be outdated.
    class_names: FxHashSet<Name>,
    package_names: FxHashSet<Name>,
    /// Whether any file may be affected, whatever it used.
    is_total: bool,
}

impl Differences {
    fn add_declarations(&mut self, old: Option<&Declaration>, new: Option<&Declaration>) {
        let classes = |file: Option<&Declaration>| {
            let each = file.into_iter().flat_map(|it| {
                let public: FxHashSet<_> = it.public.iter().collect();
                it.classes.iter().map(move |name| {
                    (it.root, it.package, *name, (public.contains(name), it.is_checked))
                })
            });
            each.collect::<FxHashSet<_>>()
        };
        for &(root, package, name, _) in classes(old).symmetric_difference(&classes(new)) {
            self.class_names.insert(name);
            self.changes.push(Dependency::Name(name));
            self.changes.extend(Shelf::holding(root, package, name).map(Dependency::Shelf));
        }
        let packages = old.into_iter().chain(new).flat_map(|it| it.package.as_str().split('.'));
        self.package_names.extend(packages.map(Name::new));
    }
}

impl Workspace {
    pub(super) fn commit(&mut self, mut batch: Batch) {
        self.db.index_mut().is_scanning = self.scan.is_due;
        let has_rescanned = !batch.outdated.0.is_empty();
        let has_moved_folder = has_rescanned && self.db.forget_listings(&batch.outdated);
        if has_rescanned {
            batch.paths.extend(self.rescan(&batch.outdated));
        }
        let paths: Vec<_> = batch.paths.into_iter().collect();
        let edits = self.edits(&paths);

        let mut differences = self.write_edits(edits);
        // A folder may have come or gone with files that were never read.
        let is_wide = self.update_roles(&paths) || has_moved_folder;
        for path in &batch.outdated.0 {
            differences.class_names.extend(path.file_stem().map(Name::new));
            differences.package_names.extend(path.iter().map(Name::new));
        }
        let Differences { outlines, mut changes, class_names, mut package_names, mut is_total } =
            differences;
        for (root, name) in self.db.refresh_classes((!is_wide).then_some(class_names)) {
            // No file records what the library's signatures name, nor which module it is in.
            is_total |= root == Root::LIBRARY || name == Name::MODULE_INFO;
            changes.push(Dependency::Name(name));
        }
        if !package_names.is_empty() {
            package_names.insert(Name::EMPTY);
        }
        let packages = self.db.refresh_packages((!is_wide).then_some(package_names));
        changes.extend(packages.into_iter().map(Dependency::Name));
        is_total |= self.db.options().checks_once && !changes.is_empty();
        self.impact.add(outlines, changes);
        if is_total {
            self.make_everything_due();
        }
    }

    fn write_edits(&mut self, edits: Vec<Edit>) -> Differences {
        let is_total = self.db.options().checks_once && !edits.is_empty();
        let mut differences = Differences { is_total, ..Differences::default() };
        let mut written = Vec::new();
        for Edit { path, contents, is_checked, is_in_module, before } in edits {
            let file = self.db.write(&path, contents);
            if !is_checked || before.is_none() {
                // Others may reach the file by its name alone, and a package by its folders.
                let stem = Name::new(path.file_stem().unwrap_or_default());
                differences.class_names.insert(stem);
                differences.changes.push(Dependency::Name(stem));
                differences.package_names.extend(path.iter().map(Name::new));
                differences.is_total |=
                    stem == Name::MODULE_INFO || self.db.is_sought_by_library(file, stem);
                self.impact.forget_facets(file);
            }
            written.push((file, is_checked, is_in_module, before));
        }
        let described =
            self.db.map_parallel(&written, |db, (file, is_checked, is_in_module, before)| {
                let old = before.clone().unwrap_or_default();
                let new = if *is_checked { db.lowered_or_empty(*file) } else { Arc::default() };
                let is_alike = before.is_some() && *is_checked && have_same_outline(&old, &new);
                let words = match is_alike && have_same_local_classes(&old, &new) {
                    true if old.mentions == new.mentions => None,
                    true => Some([&*old, &*new].map(Words::mentioned_in)),
                    false => Some([&*old, &*new].map(Words::of)),
                };
                let declaration = is_checked.then(|| db.declaration_of(*file));
                let declaration = declaration.or_else(|| is_in_module.then(|| db.glance_at(*file)));
                (declaration, is_alike, old.header.module != new.header.module, words)
            });
        for ((file, is_checked, ..), (declaration, is_alike, has_other_module, words)) in
            written.into_iter().zip(described)
        {
            if self.db.index().declaration(file) != declaration.as_ref() {
                let old = self.db.index_mut().set(file, declaration.clone());
                differences.add_declarations(old.as_ref(), declaration.as_ref());
            }
            if let Some([before, after]) = words {
                self.db.update_mentions(file, &before, &after);
            }
            differences.outlines.extend((is_checked && !is_alike).then_some(file));
            differences.is_total |= has_other_module;
            self.note_edit(file);
        }
        differences
    }

    /// Those of `paths` whose text or role differs from the database's.
    fn edits(&self, paths: &[Utf8PathBuf]) -> Vec<Edit> {
        let (wanted, scan) = (&self.wanted, &self.scan);
        let edits = self.db.map_parallel(paths, |db, path| {
            let overlay = wanted.overlays.get(path);
            let unreadable = scan.unreadable.get(path);
            let contents = match (overlay, unreadable) {
                (Some(text), _) => text.clone().map(|text| db.buffer_contents(path, text)),
                (None, Some(reason)) => Some(Contents::unreadable(reason)),
                (None, None) => db.read(path),
            };
            let is_found = scan.found.contains(path);
            let is_wanted = wanted.has_own_text(path)
                || (unreadable.is_some() || is_found) && wanted.checks_found(db.config(), path)
                || wanted.named.contains(path);
            let is_checked = is_wanted && contents.is_some();
            let was_checked = db.known_file(path).filter(|file| db.index().is_checked(*file));
            let is_in_module = is_found && contents.is_some();
            let was_indexed =
                db.known_file(path).is_some_and(|it| db.index().declaration(it).is_some());
            if is_checked == was_checked.is_some()
                && (is_checked || is_in_module) == was_indexed
                && db.holds(path, contents.as_ref())
            {
                return None;
            }
            let before = was_checked.map(|file| db.lowered_or_empty(file));
            Some(Edit { path: path.clone(), contents, is_checked, is_in_module, before })
        });
        edits.into_iter().flatten().collect()
    }

    /// Records which of `paths` are open or named. Says whether a root newly has a named file.
    fn update_roles(&mut self, paths: &[Utf8PathBuf]) -> bool {
        let mut has_new_root = false;
        for path in paths.iter().map(Utf8PathBuf::as_path) {
            let Some(file) = self.db.known_file(path) else { continue };
            let is_open = self.wanted.open.contains::<Utf8Path>(path);
            let mut index = self.db.index_mut();
            let is_toggled =
                if is_open { index.open.insert(file) } else { index.open.remove(&file) };
            if let Some(root) = index.declaration(file).filter(|it| it.is_checked).map(|it| it.root)
            {
                has_new_root |= self.wanted.named.contains(path) && index.named_roots.insert(root);
                if is_toggled {
                    self.answers.make_due(file);
                    self.answers.parts.remove(&file);
                }
            }
            drop(index);
            if is_open && is_toggled {
                self.db.expect_edits(file);
            }
        }
        has_new_root
    }
}
