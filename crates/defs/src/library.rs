//! The library: the platform's classes and those of the class path.

mod modules;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use camino::{Utf8Path, Utf8PathBuf};
use dashmap::DashMap;
use elsa::sync::FrozenMap;
pub use modules::{Exports, ModuleDescriptor, Requires};
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use slc_classfile::{Archives, ClassPath, Error, Grants, Options, Release, Visibility};

use crate::binary::Nesting;
use crate::{ClassId, Db, File, Name, Origin};

/// The compiled classes that a database sees. A top-level class gets a [`File`] when it is named.
///
/// No query depends on a library, as it never changes. A host that wants another, or sees a jar
/// change, makes a new database.
pub struct Library {
    pub(crate) class_path: Arc<ClassPath>,
    release: Release,
    classes: DashMap<(Name, Name), Option<ClassId>, FxBuildHasher>,
    nestings: DashMap<(Name, Name), Nesting, FxBuildHasher>,
    packages: DashMap<Name, Option<Visibility>, FxBuildHasher>,
    parent_packages: DashMap<Name, bool, FxBuildHasher>,
    modules: FrozenMap<Name, Box<Option<ModuleDescriptor>>>,
    errors: Mutex<BTreeSet<Error>>,
    /// The classes whose members could not be read. It is not made until there is one.
    without_members: OnceLock<Mutex<Vec<ClassId>>>,
}

/// The built-in API of the latest release, with an empty class path.
impl Default for Library {
    fn default() -> Self {
        Self::open(&Options::default())
    }
}

impl Library {
    /// Opens the platform and the class path. What cannot be read is left out, and is listed by
    /// [`Self::errors`].
    pub fn open(options: &Options) -> Self {
        Self::open_with(options, &Archives::default())
    }

    /// The same, with the directories that `archives` has read before.
    pub fn open_with(options: &Options, archives: &Archives) -> Self {
        let (class_path, errors) = ClassPath::open_with(options, archives);
        Self::new(Arc::new(class_path), options.release, errors.into_iter().collect())
    }

    /// The same classes, for a database with files and ids of its own.
    pub fn for_another_database(&self) -> Self {
        Self::new(self.class_path.clone(), self.release, BTreeSet::new())
    }

    fn new(class_path: Arc<ClassPath>, release: Release, errors: BTreeSet<Error>) -> Self {
        Self {
            class_path,
            release,
            classes: DashMap::default(),
            nestings: DashMap::default(),
            packages: DashMap::default(),
            parent_packages: DashMap::default(),
            modules: FrozenMap::new(),
            errors: Mutex::new(errors),
            without_members: OnceLock::new(),
        }
    }

    /// The release of the API and of class files.
    pub fn release(&self) -> u8 {
        self.release.number()
    }

    /// The release whose language applies. With previews, it is the one in which those became final.
    pub fn language_level(&self) -> u8 {
        match self.release() {
            release if !self.grants().previews => release,
            release @ ..12 => release,
            12..17 => 17,
            17..21 => 21,
            _ => Release::LATEST.number(),
        }
    }

    /// What code may use beyond what the modules declare.
    pub fn grants(&self) -> &Grants {
        self.class_path.grants()
    }

    /// Each input that could not be read so far, once, sorted by path. A class file is read only
    /// when a check needs it, so ask after the check.
    pub fn errors(&self) -> Vec<Error> {
        self.errors.lock().iter().cloned().collect()
    }

    /// The jars and folders that it reads, or would if they were there.
    pub fn paths(&self) -> &[Utf8PathBuf] {
        self.class_path.paths()
    }

    /// Whether a file or folder that was created, changed or deleted may leave it out of date.
    pub fn is_affected_by(&self, changed: &Utf8Path) -> bool {
        self.class_path.is_affected_by(changed)
    }

    pub(crate) fn report(&self, error: Error) {
        self.errors.lock().insert(error);
    }

    pub(crate) fn note_lost_members(&self, class: ClassId) {
        self.without_members.get_or_init(Mutex::default).lock().push(class);
    }

    /// Whether the members of any of `classes` were sought, and could not be read.
    pub fn has_lost_members(&self, mut classes: impl Iterator<Item = ClassId>) -> bool {
        self.without_members.get().is_some_and(|lost| classes.any(|it| lost.lock().contains(&it)))
    }

    /// The top-level class `package.name`.
    pub fn class(&self, db: &dyn Db, package: Name, name: Name) -> Option<ClassId> {
        cached(&self.classes, (package, name), || {
            self.class_path.find(package.as_str(), name.as_str())?;
            // Only its class file tells `Map$Entry` from a top-level class with such a name.
            if name.as_str().contains('$') && self.nesting(package, name) != Nesting::TopLevel {
                return None;
            }
            let folder = package.as_str().replace('.', "/");
            let slash = if folder.is_empty() { "" } else { "/" };
            let path = format!("{folder}{slash}{name}{EXTENSION}");
            let file = File::new(db, path.into(), Origin::Library, "".into());
            Some(ClassId::top_level(db, file, name))
        })
    }

    /// Where the class with this binary name is declared. One that is absent counts as top-level.
    pub(crate) fn nesting(&self, package: Name, name: Name) -> Nesting {
        cached(&self.nestings, (package, name), || {
            let location = self.class_path.find(package.as_str(), name.as_str());
            location.map_or(Nesting::TopLevel, |it| Nesting::of(&it))
        })
    }

    /// The file whose path is `path`, such as `java/lang/String.sl`.
    pub fn file(&self, db: &dyn Db, path: &Utf8Path) -> Option<File> {
        let (package, name) = split_path(path).filter(|_| path.is_relative())?;
        Some(self.class(db, package, name)?.file(db))
    }

    /// The jar, folder or image that the class of a library file comes from. The built-in API is in
    /// none.
    pub fn container(&self, db: &dyn Db, file: File) -> Option<Utf8PathBuf> {
        let (package, name) = top_level_class_of(db, file);
        Some(self.class_path.find(package.as_str(), name.as_str())?.container()?.to_owned())
    }

    /// Whether `package` itself has classes, even if it is not visible. `java` has none.
    pub fn has_package(&self, package: Name) -> bool {
        self.visibility(package).is_some()
    }

    /// Whether code in no module may name `package`, if the library has it.
    pub fn visibility(&self, package: Name) -> Option<Visibility> {
        cached(&self.packages, package, || {
            Some(self.class_path.package(package.as_str())?.visibility)
        })
    }

    /// Whether there is a package below `package`.
    pub fn has_subpackages(&self, package: Name) -> bool {
        cached(&self.parent_packages, package, || self.class_path.has_subpackages(package.as_str()))
    }

    /// The packages that have classes, sorted.
    pub fn packages(&self) -> Vec<Name> {
        names(&self.class_path.packages())
    }

    /// The binary names, such as `Map$Entry`, of all the classes of `package`, sorted.
    pub fn binary_names_in(&self, package: Name) -> Vec<String> {
        self.class_path.classes(package.as_str())
    }

    /// The simple names of the top-level classes of `package`, sorted.
    ///
    /// So that no class file is read, `A$B` counts as nested whenever there is a class `A`.
    pub fn classes_in(&self, package: Name) -> Vec<Name> {
        let all = self.class_path.classes(package.as_str());
        let exists = |name: &str| all.binary_search_by_key(&name, String::as_str).is_ok();
        names(all.iter().filter(|name| !name.match_indices('$').any(|(at, _)| exists(&name[..at]))))
    }
}

/// An editor opens the outline of a library class as SL.
const EXTENSION: &str = ".sl";

fn split_path(path: &Utf8Path) -> Option<(Name, Name)> {
    let package = path.parent()?.iter().collect::<Vec<_>>().join(".");
    Some((Name::new(&package), Name::new(path.file_name()?.strip_suffix(EXTENSION)?)))
}

/// The package and name of the class that a file of the library stands for.
pub(crate) fn top_level_class_of(db: &dyn Db, file: File) -> (Name, Name) {
    split_path(file.path(db)).unwrap_or((Name::EMPTY, Name::EMPTY))
}

fn names<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<Name> {
    texts.into_iter().map(|text| Name::new(text)).collect()
}

/// The value for `key`, which is made only once. Finding it again takes only a shared lock.
fn cached<K: Eq + std::hash::Hash, V: Copy>(
    map: &DashMap<K, V, FxBuildHasher>,
    key: K,
    make: impl FnOnce() -> V,
) -> V {
    let known = map.get(&key).map(|value| *value);
    known.unwrap_or_else(|| *map.entry(key).or_insert_with(make))
}
