//! The platform and the class path, searched in javac's order.

mod archives;
mod container;
mod folder;
mod grants;
mod image;
mod index;
mod jar;
mod manifest;
mod open;
mod zip;

use std::collections::BTreeSet;
use std::fs::Metadata;
use std::sync::OnceLock;

pub use archives::Archives;
use camino::{Utf8Path, Utf8PathBuf};
pub use container::Location;
pub use grants::Grants;
pub use zip::{Zip, ZipEntry};

use crate::pack::Pack;
use crate::{Error, ErrorKind, ModuleDescriptor, Release};
use container::Container;

/// Where classes are to be found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    /// The release of the built-in library, and the one that multi-release jars are read for.
    pub release: Release,
    /// A JDK whose classes take the place of the built-in library.
    pub jdk: Option<Utf8PathBuf>,
    /// Jars and folders, in order. One that ends in `*` stands for the jars of its folder.
    pub class_path: Vec<Utf8PathBuf>,
    /// What code may use beyond what the modules declare.
    pub grants: Grants,
}

/// A package that has classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Package<'a> {
    /// The module of the platform that holds it. The class path and release 8 have none.
    pub platform_module: Option<&'a str>,
    /// Whether code in no module may name it.
    pub visibility: Visibility,
}

/// Whether code in no module may name a package (JLS 7.4.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// It may.
    Visible,
    /// The package's module does not export it to every module.
    NotExported,
    /// The package's module is read only by code that asks for it.
    NotResolved,
}

/// The compiled classes that a program may use.
///
/// Packages are dotted. A class's name is the rest of its binary name, such as `Map$Entry`.
pub struct ClassPath {
    platform: Vec<Container>,
    entries: Vec<(Container, EntryModule)>,
    paths: Vec<Utf8PathBuf>,
    grants: Grants,
}

/// The module that an entry would be on a module path, found when it is first asked for.
type EntryModule = OnceLock<Result<Option<ModuleDescriptor>, Error>>;

impl ClassPath {
    /// The built-in API of `release`, and nothing else. This reads and allocates next to nothing.
    pub fn built_in(release: Release) -> Self {
        Self {
            platform: vec![Container::Pack(Pack::new(release))],
            entries: Vec::new(),
            paths: Vec::new(),
            grants: Grants::default(),
        }
    }

    /// Reads the directory of each jar. An input that cannot be read is left out and gives one
    /// error. The built-in library stands in for such a JDK.
    pub fn open(options: &Options) -> (Self, Vec<Error>) {
        Self::open_with(options, &Archives::default())
    }

    /// The same, with the directories that `archives` has read before.
    pub fn open_with(options: &Options, archives: &Archives) -> (Self, Vec<Error>) {
        let mut class_path = Self::built_in(options.release);
        class_path.grants.extend(&options.grants);
        let open::Entries { containers, mut errors, paths } =
            open::entries(&options.class_path, options.release, archives);
        class_path.paths = paths;
        class_path.paths.extend(options.jdk.iter().flat_map(|home| open::jdk_paths(home)));
        class_path.entries = containers.into_iter().map(|entry| (entry, OnceLock::new())).collect();
        match options.jdk.as_deref().map(|home| open::jdk(home, archives)) {
            Some(Ok(platform)) => class_path.platform = platform,
            Some(Err(error)) => errors.insert(0, error),
            None => {}
        }
        (class_path, errors)
    }

    /// The jars and folders that it reads, or would if they were there. `lib/*` stays as it is.
    pub fn paths(&self) -> &[Utf8PathBuf] {
        &self.paths
    }

    /// Whether a file or folder that was created, changed or deleted may leave it out of date.
    pub fn is_affected_by(&self, changed: &Utf8Path) -> bool {
        self.paths.iter().any(|path| open::is_affected_by(path, changed))
    }

    /// What code may use beyond what the modules declare.
    pub fn grants(&self) -> &Grants {
        &self.grants
    }

    /// Whether the platform is the built-in API, which lacks the JDK's internals.
    pub fn is_built_in(&self) -> bool {
        matches!(self.platform[0], Container::Pack(_))
    }

    fn containers(&self) -> impl Iterator<Item = &Container> {
        self.platform.iter().chain(self.entries.iter().map(|(entry, _)| entry))
    }

    /// The containers that give the classes of `package`, best first.
    ///
    /// A package that a module of the platform exports hides the class path's package of that
    /// name. One that the platform conceals is hidden by it.
    fn search_order(&self, package: &str) -> impl Iterator<Item = &Container> {
        let entries = || self.entries.iter().map(|(entry, _)| entry);
        let (platform, class_path) = match self.platform[0].package(package) {
            Some(Package { platform_module: Some(_), visibility: Visibility::Visible }) => {
                (true, false)
            }
            Some(Package { platform_module: Some(_), .. }) => {
                (entries().all(|entry| entry.package(package).is_none()), true)
            }
            _ => (true, true),
        };
        let platform = self.platform.iter().take_while(move |_| platform);
        platform.chain(entries().take_while(move |_| class_path))
    }

    /// Finds a class, and reads nothing of it.
    pub fn find<'a>(&'a self, package: &'a str, name: &'a str) -> Option<Location<'a>> {
        self.search_order(package).find_map(|container| container.find(package, name))
    }

    /// The package of that name, if it has classes. `java` has none.
    pub fn package(&self, package: &str) -> Option<Package<'_>> {
        let found = self.search_order(package).find_map(|container| container.package(package))?;
        let is_granted = found.platform_module.is_some_and(|module| match found.visibility {
            Visibility::Visible => false,
            Visibility::NotExported => {
                self.grants.importers(module, package).any(|it| it.is_none())
            }
            Visibility::NotResolved => self.grants.resolves(module),
        });
        Some(if is_granted { Package { visibility: Visibility::Visible, ..found } } else { found })
    }

    /// Whether there is a package below `package`, as `java.util` is below `java`.
    pub fn has_subpackages(&self, package: &str) -> bool {
        self.containers().any(|container| container.has_subpackages(package))
    }

    /// Every package that has classes, sorted. This walks each folder of the class path.
    pub fn packages(&self) -> Vec<String> {
        sorted(self.containers().flat_map(Container::packages))
    }

    /// The classes of `package`, nested ones included, sorted.
    pub fn classes(&self, package: &str) -> Vec<String> {
        let all = self.search_order(package).flat_map(|container| container.classes(package));
        sorted(all.filter(|name| !matches!(name.as_str(), "module-info" | "package-info")))
    }

    /// The names of the platform's modules, sorted.
    pub fn platform_modules(&self) -> Vec<String> {
        self.platform[0].platform_modules()
    }

    /// The modules that the class path's entries would be on a module path, in order.
    ///
    /// A jar with no descriptor is an automatic module, and such a folder is none.
    pub fn entry_modules(&self) -> impl Iterator<Item = Result<&ModuleDescriptor, &Error>> {
        (0..self.entries.len()).filter_map(|entry| self.entry_module(entry))
    }

    fn entry_module(&self, entry: usize) -> Option<Result<&ModuleDescriptor, &Error>> {
        let (entry, module) = &self.entries[entry];
        module.get_or_init(|| entry.own_module()).as_ref().map(Option::as_ref).transpose()
    }

    /// The module `name`, from the platform or else from [`Self::entry_modules`].
    pub fn module(&self, name: &str) -> Option<ModuleDescriptor> {
        let on_path = || self.entry_modules().flatten().find(|module| module.name == name).cloned();
        self.platform[0].platform_module(name).or_else(on_path)
    }

    /// The name of the module that holds `package`, of the platform or of [`Self::entry_modules`].
    pub fn module_of(&self, package: &str) -> Option<&str> {
        self.package(package)?.platform_module.or_else(|| {
            let entry =
                self.entries.iter().position(|(entry, _)| entry.package(package).is_some())?;
            Some(&self.entry_module(entry)?.ok()?.name)
        })
    }
}

/// Refuses a pipe or a device, whose reading may never end.
fn regular_file(path: &Utf8Path) -> Result<Metadata, ErrorKind> {
    Some(path.metadata()?).filter(Metadata::is_file).ok_or(ErrorKind::NotAFile)
}

fn sorted(names: impl Iterator<Item = String>) -> Vec<String> {
    names.collect::<BTreeSet<_>>().into_iter().collect()
}
