//! Finds the files that a change can affect, from the record of what each one used.
//!
//! A file's facets are resolved again when its outline changes, or something that they were
//! resolved from. Each facet that then differs is a change of its own. No closed file is asked
//! until this comes to rest, so its diagnostics always belong with the facets that are kept.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{File, Name};
use slc_refs::FileFacets;

use super::Workspace;
use super::dependencies::{Dependencies, Dependency, Product, Record};
use crate::database::{Database, Words, catch_panic};
use crate::diagnostics::Shortcut;

#[derive(Default)]
pub(super) struct Impact {
    dependencies: Dependencies,
    facets: FxHashMap<File, FileFacets>,
    /// The changes that have yet to be followed.
    changes: FxHashSet<Dependency>,
    /// The files whose facets must be resolved again.
    outdated: FxHashSet<File>,
    /// The products made since an outline last changed, which no change can have outdated.
    fresh: FxHashSet<(File, Product)>,
    /// The files whose facets were resolved since the changes last came to rest.
    unsettled: Vec<File>,
    /// Whether an outline has changed since the open files were last seen to.
    pub(super) is_unseen_by_open_files: bool,
}

impl Impact {
    pub(super) fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.outdated.is_empty()
    }

    /// How many files are known to need their facets resolved again.
    pub(super) fn outdated_count(&self) -> usize {
        self.outdated.len()
    }

    /// Whether a file has been asked since an outline last changed.
    pub(super) fn is_answer_fresh(&self, file: File) -> bool {
        self.fresh.contains(&(file, Product::Diagnostics))
    }

    /// Notes changes to the outlines of some files, and to the classes and packages that there are.
    pub(super) fn add(&mut self, files: Vec<File>, changes: Vec<Dependency>) {
        if files.is_empty() && changes.is_empty() {
            return;
        }
        self.fresh = FxHashSet::default();
        self.is_unseen_by_open_files = true;
        // These may have seen a version that is undone before its own facets are compared.
        self.outdated.extend(self.unsettled.drain(..).filter(|it| self.facets.contains_key(it)));
        self.outdated.extend(files);
        self.changes.extend(changes.into_iter().chain([Dependency::Anything]));
    }

    /// Forgets a file's facets, so that every one of them counts as changed.
    pub(super) fn forget_facets(&mut self, file: File) {
        if let Some(old) = self.facets.remove(&file) {
            self.note_differences(&old, &FileFacets::default());
        }
    }

    fn note_differences(&mut self, old: &FileFacets, new: &FileFacets) {
        self.changes.extend(old.changes(new).into_iter().map(Dependency::Facet));
    }
}

fn resolve_facets(db: &Database, shortcut: Shortcut<'_>, file: File) -> (FileFacets, Record) {
    let resolve = || {
        let program = shortcut.program(db);
        let (facets, uses) = slc_refs::file_facets(program, file);
        (facets, Record::new(db, program, file, &uses, &[]))
    };
    let (facets, mut record) = catch_panic(resolve).unwrap_or_else(|_| {
        let dependencies = FxHashSet::from_iter([Dependency::Anything]);
        (FileFacets::default(), Record { dependencies, ..Record::default() })
    });
    // The index of mentions covers only the checked files.
    if !db.index().is_checked(file) {
        let mentioned =
            db.lowered(file).into_iter().flat_map(|it| Words::mentioned_in(it).mentioned);
        record.dependencies.extend(mentioned.map(Dependency::Name));
    }
    (facets, record)
}

impl Workspace {
    /// Notes that a file's text or role changed.
    pub(super) fn note_edit(&mut self, file: File) {
        for product in self.impact.dependencies.dependants(Dependency::Text(file)) {
            self.outdate(product);
        }
        let is_checked = self.db.index().is_checked(file);
        if is_checked || self.db.source_file(file.path(&self.db)).is_none() {
            self.loaded.files.remove(&file);
        }
        if is_checked {
            self.answers.make_due(file);
        } else if self.loaded.files.contains(&file) {
            self.outdate((file, Product::Facets));
        } else {
            self.forget(file);
        }
    }

    /// Drops all that is kept of a file which is neither checked nor loaded.
    pub(super) fn forget(&mut self, file: File) {
        self.answers.due.remove(&file);
        self.answers.unresolved.remove(&file);
        self.answers.classes.remove(&file);
        self.answers.parts.remove(&file);
        self.answers.unsynced.remove(&file);
        self.answers.set_diagnostics(file.path(&self.db), Vec::new());
        self.loaded.files.remove(&file);
        self.impact.outdated.remove(&file);
        self.impact.facets.remove(&file);
        for product in [(file, Product::Facets), (file, Product::Diagnostics)] {
            self.keep_record(product, Record::default());
            self.impact.fresh.remove(&product);
        }
    }

    /// Keeps the record of a product that was just made.
    pub(super) fn keep_record(&mut self, product: (File, Product), record: Record) {
        if !self.db.options().checks_once {
            self.db.count_steps(record.dependencies.len());
            self.impact.dependencies.set(product, record.dependencies);
            self.impact.fresh.insert(product);
        }
        for file in self.loaded.set(product, record.loads) {
            self.outdate((file, Product::Facets));
        }
    }

    /// A file's diagnostics depend on all that its facets do.
    fn outdate(&mut self, (file, product): (File, Product)) {
        self.answers.make_due(file);
        if product == Product::Facets {
            self.impact.outdated.insert(file);
        }
    }

    pub(super) fn make_everything_due(&mut self) {
        self.impact.changes.clear();
        self.impact.fresh.clear();
        self.answers.parts.clear();
        let files: Vec<_> = self.db.index().files().chain(self.loaded.files.clone()).collect();
        files.into_iter().for_each(|file| self.outdate((file, Product::Facets)));
    }

    /// Makes due every file that the changes can affect, unless `stop` comes first.
    pub(super) fn follow_changes(&mut self, stop: &(dyn Fn() -> bool + Sync)) -> bool {
        if !self.db.keeps_records() {
            return true;
        }
        loop {
            self.outdate_dependants();
            let files = Vec::from_iter(self.impact.outdated.iter().copied());
            if files.is_empty() {
                self.impact.unsettled.clear();
                return true;
            }
            let cache = self.cache_for(&files);
            let shortcut = cache.as_deref().map_or(Shortcut::None, Shortcut::Cache);
            let resolve = |db: &Database, file: &File| resolve_facets(db, shortcut, *file);
            let resolved = self.db.map_until(&files, &|_| stop(), resolve);
            let is_whole = resolved.len() == files.len();
            self.db.count_steps(resolved.len());
            for (&file, (facets, record)) in files.iter().zip(resolved) {
                let old = self.impact.facets.remove(&file).unwrap_or_default();
                self.impact.note_differences(&old, &facets);
                self.impact.facets.insert(file, facets);
                self.impact.outdated.remove(&file);
                self.impact.unsettled.push(file);
                self.keep_record((file, Product::Facets), record);
            }
            if !is_whole || !self.impact.changes.is_empty() && stop() {
                return false;
            }
            // A long chain of small rounds must not walk the room that one large round took.
            self.impact.outdated.shrink_to_fit();
        }
    }

    /// Forgets what a check that keeps no records has left to follow.
    pub(super) fn drop_changes(&mut self) {
        self.impact.changes.clear();
        self.impact.outdated.clear();
    }

    fn outdate_dependants(&mut self) {
        let changes = std::mem::take(&mut self.impact.changes);
        let live = self.db.index().files().len() + self.loaded.files.len();
        let is_all_outdated = self.impact.outdated.len() >= live && self.answers.due.len() >= live;
        if is_all_outdated || self.db.options().checks_once {
            self.answers.parts.retain(|file, _| self.impact.is_answer_fresh(*file));
            return;
        }
        for change in changes {
            let mut products = self.impact.dependencies.dependants(change);
            if let Dependency::Name(name) = change {
                products.extend(self.mentioning(name));
            }
            self.db.count_steps(1 + products.len());
            for (file, product) in products {
                if product == Product::Facets && !self.impact.fresh.contains(&(file, product)) {
                    self.impact.outdated.insert(file);
                }
                if !self.impact.is_answer_fresh(file) {
                    self.answers.make_due_anew(file);
                }
            }
        }
    }

    fn mentioning(&self, name: Name) -> Vec<(File, Product)> {
        self.db.with_mentions(|mentions| {
            mentions.mentioning(name).map(|file| (file, Product::Facets)).collect()
        })
    }
}
