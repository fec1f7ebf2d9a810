//! The database's inputs: files, and the cells that say where classes may be found.

use std::sync::{Arc, OnceLock};

use camino::Utf8PathBuf;
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use salsa::Durability;
use slc_syntax::Dialect;

use crate::{ClassId, Drafts, KnownClass, Name, library};

/// What the queries need from their host.
///
/// A host makes each cell on first lookup, misses included, gives the same cell ever after, and
/// sets it only between revisions. It runs no query while it makes one.
#[salsa::db]
pub trait Db: salsa::Database {
    /// The root of a source file that declares `package`. It depends on nothing that changes.
    fn root_of(&self, file: File, package: Name) -> Root;
    /// The cell for the top-level class `package.name`, as code under `root` sees it.
    fn class_cell(&self, root: Root, package: Name, name: Name) -> ClassCell;
    /// The cell for `package`, as code under `root` sees it.
    fn package_cell(&self, root: Root, package: Name) -> PackageCell;
    /// The library classes read so far, shared by every handle on this database.
    fn library(&self) -> &Library;
    /// The files that are being edited, likewise.
    fn drafts(&self) -> &Drafts;
    /// Whether no input will change, so that a narrow dependency is not worth a query of its own.
    fn checks_once(&self) -> bool;
}

/// A set of folders whose classes see each other. The host chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Root(pub u32);

impl Root {
    /// The root of the library's classes. It has no folder, and sees the named packages of the
    /// checked roots, so a class in source takes the place of the library's in signatures too.
    pub const LIBRARY: Self = Self(u32::MAX);
}

/// Where a file comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The user wrote it.
    Source(Dialect),
    /// It is the stub of one top-level library class.
    Library,
}

/// A file. Inputs cannot be deleted, so the host empties a deleted file and drops it from cells.
#[salsa::input(debug, constructor = from_fields)]
pub struct File {
    /// Its path. That of a library stub is relative, such as `java/lang/String.sl`.
    pub path: Utf8PathBuf,
    /// Where it comes from.
    #[returns(copy)]
    pub origin: Origin,
    /// Its text.
    pub text: Arc<str>,
}

impl File {
    /// A new file, whose path and origin never change.
    pub fn new(db: &dyn Db, path: Utf8PathBuf, origin: Origin, text: Arc<str>) -> Self {
        let file = Self::builder(path, origin, text).durability(Durability::NEVER_CHANGE);
        match origin {
            Origin::Source(_) => file.text_durability(Durability::LOW).new(db),
            Origin::Library => file.new(db),
        }
    }
}

/// The source files that may declare one top-level class.
#[salsa::input(debug)]
pub struct ClassCell {
    /// Those files, best first. The first that does declare the class gives it, and after them
    /// comes the library. Among one root's checked files, the order is that of their paths.
    #[returns(deref)]
    pub candidates: Vec<File>,
}

/// What source files there are in a package.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PackageContents {
    /// None.
    Nothing,
    /// Only in packages below it.
    Subpackages,
    /// Some of its own.
    Classes,
}

/// Whether a package exists, the library aside.
#[salsa::input(debug)]
pub struct PackageCell {
    /// What it holds.
    #[returns(copy)]
    pub contents: PackageContents,
}

/// The library's classes, each made a [`File`] when it is first named.
#[derive(Default)]
pub struct Library {
    classes: DashMap<(Name, Name), ClassId, FxBuildHasher>,
    known: OnceLock<Vec<(ClassId, KnownClass)>>,
}

impl Library {
    /// The library's top-level class `package.name`.
    pub fn class(&self, db: &dyn Db, package: Name, name: Name) -> Option<ClassId> {
        if let Some(class) = self.classes.get(&(package, name)) {
            return Some(*class);
        }
        let text = library::class_source(package.as_str(), name.as_str())?;
        Some(self.insert(db, package, name, text))
    }

    fn insert(&self, db: &dyn Db, package: Name, name: Name, text: &str) -> ClassId {
        *self.classes.entry((package, name)).or_insert_with(|| {
            let path = format!("{}/{name}.sl", package.as_str().replace('.', "/"));
            ClassId::top_level(db, File::new(db, path.into(), Origin::Library, text.into()), name)
        })
    }

    /// Every class that the language's rules name, in the order of [`KnownClass::ALL`].
    pub fn known(&self, db: &dyn Db) -> &[(ClassId, KnownClass)] {
        self.known.get_or_init(|| {
            let find = |&known: &KnownClass| {
                let (package, name) = known.path();
                let text = library::class_source(package, name).unwrap_or_default();
                (self.insert(db, Name::new(package), Name::new(name), text), known)
            };
            KnownClass::ALL.iter().map(find).collect()
        })
    }
}
