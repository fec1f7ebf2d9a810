//! Writes a batch of changes to the database, and notes what differs.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashSet;
use slc_defs::hir::{Body, LoweredFile, LoweredMember};
use slc_defs::{Db, File, Name, file_items};

use super::Workspace;
use super::outline::Outline;
use crate::contents::Contents;
use crate::database::{Database, Declaration, Places, Words, catch_panic};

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
    /// How it was lowered, if it was checked.
    before: Option<Arc<LoweredFile>>,
}

impl Database {
    pub(super) fn declaration_of(&self, file: File) -> Declaration {
        let items = catch_panic(|| file_items(self, file)).ok();
        let package = items.map_or(Name::EMPTY, |items| items.package);
        let classes = items.iter().flat_map(|items| &items.lowered.classes);
        let top_level = classes.filter(|class| class.parent.is_none());
        let mut classes: Vec<_> = top_level.map(|class| class.decl.header.name.name).collect();
        let mut seen = FxHashSet::default();
        classes.retain(|name| *name != Name::EMPTY && seen.insert(*name));
        Declaration { root: self.root_of(file, package), package, classes }
    }

    fn lowered_or_empty(&self, file: File) -> Arc<LoweredFile> {
        self.lowered(file).cloned().unwrap_or_default()
    }
}

/// Whether two versions of a file share their headers, and every body that holds a constant or a
/// class. If so, other files can see no difference.
fn differ_in_plain_code(old: &LoweredFile, new: &LoweredFile) -> bool {
    let is_plain = |body: &Arc<Body>| !body.is_in_outline() && body.classes.is_empty();
    let is_alike = |(old, new): (&LoweredMember, &LoweredMember)| match (&old.body, &new.body) {
        (Some(old), Some(new)) => Arc::ptr_eq(old, new) || is_plain(old) && is_plain(new),
        (old, new) => old.is_none() && new.is_none(),
    };
    // Only an edit inside some members leaves a class's declaration shared.
    !new.classes.is_empty()
        && old.classes.len() == new.classes.len()
        && old.classes.iter().zip(&new.classes).all(|(old, new)| {
            Arc::ptr_eq(&old.decl, &new.decl) && old.members.iter().zip(&new.members).all(is_alike)
        })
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

        let mut class_names = FxHashSet::default();
        // A package may have come or gone with a folder on a changed path, or with a `package` line.
        let mut package_names: FxHashSet<_> =
            batch.outdated.0.iter().flat_map(|path| path.iter()).map(Name::new).collect();
        let mut written = Vec::new();
        for Edit { path, contents, is_checked, before } in edits {
            let is_lasting = is_checked && before.is_some();
            let file = self.db.write(&path, contents);
            if !is_lasting {
                // Others may reach the file by its name alone.
                let stem = path.file_stem().map(Name::new);
                class_names.extend(stem);
                self.impact.classes.extend(stem);
                package_names.extend(path.iter().map(Name::new));
            }
            written.push((file, is_checked, before));
        }
        let described = self.db.map_parallel(&written, |db, (file, is_checked, before)| {
            let before = before.clone().unwrap_or_default();
            let after = if *is_checked { db.lowered_or_empty(*file) } else { Arc::default() };
            let (both, is_plain) = ([&*before, &*after], differ_in_plain_code(&before, &after));
            let outlines = (!is_plain).then(|| both.map(Outline::of));
            let words =
                (!is_plain || before.mentions != after.mentions).then(|| both.map(Words::of));
            (is_checked.then(|| db.declaration_of(*file)), outlines, words)
        });
        for ((file, is_checked, _), (declaration, outlines, words)) in
            written.into_iter().zip(described)
        {
            if self.db.index().declaration(file) != declaration.as_ref() {
                let old = self.db.index_mut().set(file, declaration.clone());
                class_names.extend(old.iter().chain(&declaration).flat_map(|both| &both.classes));
                let packages = old.iter().chain(&declaration).map(|both| both.package.as_str());
                package_names
                    .extend(packages.flat_map(|package| package.split('.')).map(Name::new));
            }
            if let Some([before, after]) = words {
                self.db.update_mentions(file, &before, &after);
            }
            if let Some([before, after]) = outlines {
                before.compare(&after, &mut self.impact);
            }
            self.answers.note_edit(&self.db, file, is_checked);
        }
        let has_new_root = self.update_roles(&paths);

        // A folder may have come or gone with files that were never read.
        let is_wide = has_new_root || has_moved_folder;
        class_names
            .extend(batch.outdated.0.iter().filter_map(|path| path.file_stem()).map(Name::new));
        self.impact.classes.extend(self.db.refresh_classes((!is_wide).then_some(class_names)));
        if !package_names.is_empty() {
            package_names.insert(Name::EMPTY);
        }
        self.impact.classes.extend(self.db.refresh_packages((!is_wide).then_some(package_names)));
        self.impact.has_unseen_by_open_files = !self.impact.is_empty();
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
            let is_wanted = wanted.has_own_text(path)
                || unreadable.is_some()
                || scan.found.contains(path)
                || wanted.named.contains(path);
            let is_checked = is_wanted && contents.is_some();
            let was_checked = db.known_file(path).filter(|file| db.index().is_checked(*file));
            if is_checked == was_checked.is_some() && db.holds(path, contents.as_ref()) {
                return None;
            }
            let before = was_checked.map(|file| db.lowered_or_empty(file));
            Some(Edit { path: path.clone(), contents, is_checked, before })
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
            if let Some(root) = index.declaration(file).map(|declaration| declaration.root) {
                has_new_root |= self.wanted.named.contains(path) && index.named_roots.insert(root);
                if is_toggled {
                    self.answers.make_due(file);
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
