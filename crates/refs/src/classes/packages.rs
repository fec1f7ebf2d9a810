//! Top-level classes and packages, found through the host's cells and then the library.

use slc_defs::{ClassId, Db, File, KnownClass, Name, Origin, PackageContents, Root, class_info};

use crate::Program;

/// The classes that the language's rules name, in the order of [`KnownClass::ALL`].
pub(super) type KnownClasses = [ClassId; KnownClass::ALL.len()];

/// The sources may declare these too, as the JDK's do.
#[salsa::tracked]
pub(super) fn known_classes(db: &dyn Db) -> KnownClasses {
    std::array::from_fn(|position| {
        let (package, name) = KnownClass::ALL[position].path();
        let (package, name) = (Name::new(package), Name::new(name));
        // An old release has no `Record`.
        find_class(db, Root::LIBRARY, package, name)
            .unwrap_or_else(|| ClassId::top_level(db, no_file(db), name))
    })
}

/// The file of classes that exist nowhere.
#[salsa::tracked(returns(copy))]
fn no_file(db: &dyn Db) -> File {
    File::new(db, Default::default(), Origin::Source(slc_defs::Dialect::Java), "".into())
}

fn find_class(db: &dyn Db, root: Root, package: Name, name: Name) -> Option<ClassId> {
    let files = db.class_cell(root, package, name).candidates(db);
    let mut candidates = files.iter().map(|&file| ClassId::top_level(db, file, name));
    let is_declared = |&class: &ClassId| {
        let info = class_info(db, class);
        info.name() == name && info.package == package && !info.header.kind.is_implicit()
    };
    candidates.find(is_declared).or_else(|| db.library().class(db, package, name))
}

impl Program<'_> {
    /// The top-level class `package.name`, as code under `root` sees it.
    pub fn find_class(self, root: Root, package: Name, name: Name) -> Option<ClassId> {
        let find = || find_class(self.db, root, package, name);
        self.cache.map_or_else(find, |it| {
            *it.top_level_classes.get_or_insert_with((root, package, name), find)
        })
    }

    /// What a package holds, as code under `root` sees it.
    pub fn package_contents(self, root: Root, package: Name) -> PackageContents {
        let library = self.db.library();
        if library.has_package(package) {
            return PackageContents::Classes;
        }
        match self.db.package_cell(root, package).contents(self.db) {
            PackageContents::Nothing if library.has_subpackages(package) => {
                PackageContents::Subpackages
            }
            contents => contents,
        }
    }
}
