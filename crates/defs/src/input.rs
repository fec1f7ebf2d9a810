//! The database's inputs: files, and the cells that say where classes may be found.

use std::sync::Arc;

use camino::{Utf8Path, Utf8PathBuf};
use rustc_hash::FxHashSet;
use salsa::Durability;
use slc_syntax::Dialect;

use crate::{Drafts, Library, Name, binary};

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
    /// The cell that lists `package` for code under `root`. Without one, a file with very many
    /// imports seeks each name in each of their packages.
    fn listing_cell(&self, _root: Root, _package: Name) -> Option<ListingCell> {
        None
    }
    /// The text of the `lombok.config` in `folder`. The answer never changes.
    fn lombok_config(&self, _folder: &Utf8Path) -> Option<Arc<str>> {
        None
    }
    /// What `lower` gives for `file`, if the host keeps that for several databases.
    fn shared_lowering(
        &self,
        _file: File,
        _language: slc_syntax::Language,
        _lower: &dyn Fn() -> Arc<crate::hir::LoweredFile>,
    ) -> Option<Arc<crate::hir::LoweredFile>> {
        None
    }
    /// The compiled classes, shared by every handle on this database.
    fn library(&self) -> &Library;
    /// The files that are being edited, likewise.
    fn drafts(&self) -> &Drafts;
    /// Whether the host reads what each check asked about classes.
    fn needs_uses(&self) -> bool {
        true
    }
    /// Whether the host writes class files with line numbers. The answer changes no result.
    fn needs_lines(&self) -> bool {
        false
    }
    /// Counts work that is no query, so that a host can see how it grows.
    fn count_steps(&self, _steps: usize) {}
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
    /// It stands for the class files of one top-level library class and its member classes.
    Library,
}

/// A file. Inputs cannot be deleted, so the host empties a deleted file and drops it from cells.
#[salsa::input(debug, constructor = from_fields)]
pub struct File {
    /// Its path. That of a library class is relative, such as `java/lang/String.sl`.
    pub path: Utf8PathBuf,
    /// Where it comes from.
    #[returns(copy)]
    pub origin: Origin,
    /// The text that the host gave it, which is empty for a library class.
    #[get(given_text)]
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

    /// Its text. That of a library class is an outline in Java, printed when it is first read.
    pub fn text(self, db: &dyn Db) -> &Arc<str> {
        match self.origin(db) {
            Origin::Source(_) => self.given_text(db),
            Origin::Library => binary::outline_text(db, self),
        }
    }
}

/// The source files that may declare one top-level class.
///
/// The cell of [`Name::MODULE_INFO`] in the unnamed package holds the `module-info` files at the
/// top of its root's folders. For [`Root::LIBRARY`] it holds those that any module may require.
#[salsa::input(debug)]
pub struct ClassCell {
    /// Those files, best first. The first that does declare the class gives it, and after them
    /// comes the library. Among one root's checked files, the order is that of their paths.
    #[returns(deref)]
    pub candidates: Vec<File>,
}

/// The top-level classes that a package may have in source.
#[salsa::input(debug)]
pub struct ListingCell {
    /// Each name whose [`ClassCell`] has a candidate, among others, in no order.
    pub names: FxHashSet<Name>,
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
    /// The roots with source files in it, by number: the asking root alone, or else the checked
    /// ones and those of the source path.
    #[default]
    #[returns(deref)]
    pub roots: Vec<Root>,
}
