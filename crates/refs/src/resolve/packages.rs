//! Top-level classes and packages, found through the host's cells and then the library.

use slc_defs::hir::ClassKind;
use slc_defs::{ClassId, Name, PackageContents, Root, class_info, library};

use crate::Program;

impl Program<'_> {
    /// The top-level class `package.name`, as code under `root` sees it. The library has no root.
    pub fn find_class(self, root: Option<Root>, package: Name, name: Name) -> Option<ClassId> {
        let db = self.db;
        let files = root.map_or(&[][..], |root| db.class_cell(root, package, name).candidates(db));
        let mut candidates = files.iter().map(|&file| ClassId::top_level(db, file, name));
        candidates
            .find(|&class| {
                let info = class_info(db, class);
                info.name() == name
                    && info.package == package
                    && info.header.kind != ClassKind::Globals
            })
            .or_else(|| db.library().class(db, package, name))
    }

    /// What a package holds, as code under `root` sees it.
    pub fn package_contents(self, root: Option<Root>, package: Name) -> PackageContents {
        if library::has_package(package.as_str()) {
            return PackageContents::Classes;
        }
        let is_below = |other: &str| {
            other.strip_prefix(package.as_str()).is_some_and(|rest| rest.starts_with('.'))
        };
        match root.map(|root| self.db.package_cell(root, package).contents(self.db)) {
            Some(PackageContents::Nothing) | None if library::packages().any(is_below) => {
                PackageContents::Subpackages
            }
            contents => contents.unwrap_or(PackageContents::Nothing),
        }
    }
}
