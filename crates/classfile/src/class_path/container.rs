//! The four things that hold class files, behind one set of questions.

use std::sync::Arc;

use camino::Utf8Path;

use super::folder::Folder;
use super::image::{Image, Resource};
use super::jar::Jar;
use super::{Package, Visibility, ZipEntry};
use crate::module::MODULE_INFO;
use crate::pack::{Pack, PackEntry};
use crate::{Error, ErrorKind, ModuleDescriptor};

pub(super) enum Container {
    Pack(Pack),
    Image(Arc<Image>),
    Jar(Arc<Jar>),
    Folder(Folder),
}

/// Where a class file is.
pub struct Location<'a> {
    package: &'a str,
    name: &'a str,
    entry: Entry<'a>,
}

enum Entry<'a> {
    Pack(&'a Pack, PackEntry),
    Image(&'a Image, &'a Resource),
    Jar(&'a Jar, &'a ZipEntry),
    Folder(&'a Folder),
}

impl Location<'_> {
    /// Reads the class file.
    pub fn read(&self) -> Result<Vec<u8>, Error> {
        let bytes = match &self.entry {
            Entry::Pack(pack, entry) => pack.read(entry),
            Entry::Image(image, resource) => image.read(resource),
            Entry::Jar(jar, entry) => jar.zip.read(entry),
            Entry::Folder(folder) => folder.read(&self.relative_path()),
        };
        bytes.map_err(|kind| self.error(kind))
    }

    /// The jar, folder or image that holds it, or `None` for the built-in library.
    pub fn container(&self) -> Option<&Utf8Path> {
        match &self.entry {
            Entry::Pack(..) => None,
            Entry::Image(image, _) => Some(&image.path),
            Entry::Jar(jar, _) => Some(jar.zip.path()),
            Entry::Folder(folder) => Some(&folder.path),
        }
    }

    /// The error that names this class file, for a fault that its reader has found.
    pub fn error(&self, kind: ErrorKind) -> Error {
        match (&self.entry, self.container()) {
            (Entry::Folder(folder), _) => kind.at(&folder.path.join(self.relative_path())),
            (_, Some(archive)) => kind.in_entry(archive, self.relative_path()),
            (_, None) => kind.at(self.relative_path().as_ref()),
        }
    }

    fn relative_path(&self) -> String {
        let separator = if self.package.is_empty() { "" } else { "/" };
        format!("{}{separator}{}.class", self.package.replace('.', "/"), self.name)
    }

    fn read_module(&self) -> Result<ModuleDescriptor, Error> {
        ModuleDescriptor::parse(&self.read()?).map_err(|kind| self.error(kind))
    }
}

impl Container {
    pub(super) fn find<'a>(&'a self, package: &'a str, name: &'a str) -> Option<Location<'a>> {
        let entry = match self {
            Self::Pack(pack) => Entry::Pack(pack, pack.find(package, name)?),
            Self::Image(image) => Entry::Image(image, image.classes.find(package, name)?),
            Self::Jar(jar) => Entry::Jar(jar, jar.classes.find(package, name)?),
            Self::Folder(folder) => {
                folder.has_class(package, name).then_some(Entry::Folder(folder))?
            }
        };
        Some(Location { package, name, entry })
    }

    pub(super) fn package(&self, package: &str) -> Option<Package<'_>> {
        let in_no_module = Package { platform_module: None, visibility: Visibility::Visible };
        match self {
            Self::Pack(pack) => pack.package(package),
            Self::Image(image) => image.package(package),
            Self::Jar(jar) => jar.classes.first_in(package).map(|_| in_no_module),
            Self::Folder(folder) => (!folder.classes(package).is_empty()).then_some(in_no_module),
        }
    }

    pub(super) fn has_subpackages(&self, package: &str) -> bool {
        let prefix = format!("{package}.");
        let is_below = |first: Option<&str>| first.is_some_and(|name| name.starts_with(&prefix));
        match self {
            Self::Pack(pack) => is_below(pack.packages(&prefix).next()),
            Self::Image(image) => is_below(image.classes.packages(&prefix).next()),
            Self::Jar(jar) => is_below(jar.classes.packages(&prefix).next()),
            Self::Folder(folder) => folder.packages_below(package).next().is_some(),
        }
    }

    pub(super) fn packages(&self) -> Vec<String> {
        match self {
            Self::Pack(pack) => owned(pack.packages("")),
            Self::Image(image) => owned(image.classes.packages("")),
            Self::Jar(jar) => owned(jar.classes.packages("")),
            Self::Folder(folder) => {
                let unnamed = self.package("").map(|_| String::new());
                unnamed.into_iter().chain(folder.packages_below("")).collect()
            }
        }
    }

    pub(super) fn classes(&self, package: &str) -> Vec<String> {
        match self {
            Self::Pack(pack) => owned(pack.classes(package)),
            Self::Image(image) => owned(image.classes.names_in(package)),
            Self::Jar(jar) => owned(jar.classes.names_in(package)),
            Self::Folder(folder) => folder.classes(package).to_vec(),
        }
    }

    pub(super) fn platform_modules(&self) -> Vec<String> {
        match self {
            Self::Pack(pack) => owned(pack.classes(MODULE_INFO)),
            Self::Image(image) => super::sorted(image.modules().map(|module| module.name.clone())),
            Self::Jar(_) | Self::Folder(_) => Vec::new(),
        }
    }

    pub(super) fn platform_module(&self, name: &str) -> Option<ModuleDescriptor> {
        match self {
            Self::Pack(_) => self.find(MODULE_INFO, name)?.read_module().ok(),
            Self::Image(image) => image.modules().find(|module| module.name == name).cloned(),
            Self::Jar(_) | Self::Folder(_) => None,
        }
    }

    /// The module that a jar or folder would be on a module path.
    pub(super) fn own_module(&self) -> Result<Option<ModuleDescriptor>, Error> {
        match (self.find("", MODULE_INFO), self) {
            (Some(descriptor), _) => descriptor.read_module().map(Some),
            (None, Self::Jar(jar)) => {
                Ok(Some(ModuleDescriptor::automatic(jar.automatic_module_name(), self.packages())))
            }
            (None, _) => Ok(None),
        }
    }
}

fn owned<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.map(str::to_owned).collect()
}
