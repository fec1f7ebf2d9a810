//! A second database that shows the workspace after a rename or a refactoring. It copies a file when
//! a query first needs it, so it costs nothing for the files that the change does not reach.

use std::sync::Arc;

use dashmap::DashMap;
use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};
use slc_defs::hir::TokenIndex;
use slc_defs::{ClassCell, Db, Drafts, File, Library, Name, PackageCell, Root};
use slc_syntax::lex;

use crate::TextEdit;
use crate::database::Database;
use crate::edit::edited_text;
use crate::features::FileMove;

/// The file, the old name and the new name of a top-level class that is renamed.
pub(super) type RenamedClass = (File, Name, Name);

/// The edited workspace, from which each thread takes a [`Scratch`].
pub(crate) struct EditedWorkspace {
    storage: Mutex<salsa::Storage<Scratch>>,
    shared: Arc<Shared>,
}

struct Shared {
    /// The new text of each edited file.
    texts: FxHashMap<File, Arc<str>>,
    /// What each file gains, in order: the token that it goes before, and how many tokens it has.
    insertions: FxHashMap<File, Vec<(TokenIndex, u32)>>,
    moved: Option<(File, camino::Utf8PathBuf)>,
    class: Option<RenamedClass>,
    copies: DashMap<File, File, FxBuildHasher>,
    originals: DashMap<File, File, FxBuildHasher>,
    classes: DashMap<(Root, Name, Name), ClassCell, FxBuildHasher>,
    packages: DashMap<(Root, Name), PackageCell, FxBuildHasher>,
    library: Library,
    drafts: Drafts,
}

/// One thread's handle on a [`EditedWorkspace`].
#[salsa::db]
#[derive(Clone)]
pub(crate) struct Scratch {
    storage: salsa::Storage<Self>,
    base: Database,
    shared: Arc<Shared>,
}

impl EditedWorkspace {
    pub(crate) fn new(
        db: &Database,
        edits: &[TextEdit],
        moved: Option<&FileMove>,
        class: Option<RenamedClass>,
    ) -> Self {
        let by_file = edits.chunk_by(|a, b| a.location.path() == b.location.path());
        let texts = by_file.filter_map(|edits| {
            let file = db.file(edits.first()?.location.path())?;
            Some((file, edited_text(edits)?.into()))
        });
        let mut insertions = FxHashMap::<_, Vec<_>>::default();
        for edit in edits.iter().filter(|edit| edit.location.range.is_empty()) {
            let Some(file) = db.file(edit.location.path()) else { continue };
            let place = edit.location.range.start();
            let next = db.tokens(file).index_from(place);
            insertions.entry(file).or_default().push((next, lex(&edit.text).len()));
        }

        let moved = moved.and_then(|it| Some((db.file(&it.from)?, it.to.clone())));
        let shared = Shared {
            texts: texts.collect(),
            insertions,
            moved,
            class,
            copies: DashMap::default(),
            originals: DashMap::default(),
            classes: DashMap::default(),
            packages: DashMap::default(),
            library: db.library().for_another_database(),
            drafts: Drafts::default(),
        };
        Self { storage: Mutex::new(salsa::Storage::new(None)), shared: Arc::new(shared) }
    }

    pub(crate) fn handle(&self, base: &Database) -> Scratch {
        let storage = self.storage.lock().clone();
        Scratch { storage, base: base.clone(), shared: self.shared.clone() }
    }
}

impl Scratch {
    /// The file here that stands for a source file of the workspace.
    pub(crate) fn copy_of(&self, original: File) -> File {
        let Shared { texts, moved, copies, originals, .. } = &*self.shared;
        *copies.entry(original).or_insert_with(|| {
            let new_path = moved.as_ref().filter(|(file, _)| *file == original);
            let path = new_path.map_or(original.path(&self.base), |(_, path)| path).clone();
            let text = texts.get(&original).unwrap_or(original.text(&self.base)).clone();
            let copy = File::new(self, path, original.origin(&self.base), text);
            originals.insert(copy, original);
            copy
        })
    }

    fn insertions(&self, original: File) -> impl Iterator<Item = (TokenIndex, u32)> {
        self.shared.insertions.get(&original).into_iter().flatten().copied()
    }

    /// Where a token of a workspace's file is in its copy.
    pub(super) fn token_in_copy(&self, original: File, token: TokenIndex) -> TokenIndex {
        let inserted = self.insertions(original).take_while(|(next, _)| *next <= token);
        token + inserted.map(|(_, count)| count).sum::<u32>()
    }

    /// The reverse. An inserted token stands for the one before the insertion.
    pub(super) fn token_in_original(&self, original: File, token: TokenIndex) -> TokenIndex {
        self.insertions(original).fold(token, |token, (next, count)| {
            if token < next {
                token
            } else {
                token.saturating_sub(count).max(next.saturating_sub(1))
            }
        })
    }

    /// The workspace's file that one here stands for. A library class has none.
    pub(super) fn original_of(&self, copy: File) -> Option<File> {
        self.shared.originals.get(&copy).map(|original| *original)
    }
}

#[salsa::db]
impl salsa::Database for Scratch {}

#[salsa::db]
impl Db for Scratch {
    fn root_of(&self, file: File, package: Name) -> Root {
        self.base.root_of_path(file.path(self), package)
    }

    fn class_cell(&self, root: Root, package: Name, name: Name) -> ClassCell {
        *self.shared.classes.entry((root, package, name)).or_insert_with(|| {
            let candidates =
                |name| self.base.class_cell(root, package, name).candidates(&self.base);
            // Whoever found the class by its old name finds it by its new one.
            let renamed = self
                .shared
                .class
                .filter(|&(file, old, new)| name == new && candidates(old).contains(&file));
            let files = candidates(name).iter().copied().chain(renamed.map(|(file, ..)| file));
            ClassCell::new(self, files.map(|file| self.copy_of(file)).collect())
        })
    }

    fn package_cell(&self, root: Root, package: Name) -> PackageCell {
        *self.shared.packages.entry((root, package)).or_insert_with(|| {
            let cell = self.base.package_cell(root, package);
            PackageCell::builder(cell.contents(&self.base))
                .roots(cell.roots(&self.base).to_vec())
                .new(self)
        })
    }

    fn library(&self) -> &Library {
        &self.shared.library
    }

    fn drafts(&self) -> &Drafts {
        &self.shared.drafts
    }
}
