//! The library's modules.

use slc_classfile::{ClassPath, Release};

use super::{Library, names};
use crate::Name;

/// What a module reads and exports (JLS 7.7).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModuleDescriptor {
    /// Its name.
    pub name: Name,
    /// The modules that it depends on.
    pub requires: Vec<Requires>,
    /// The packages that it exports.
    pub exports: Vec<Exports>,
}

/// A `requires` directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requires {
    /// The module that it names.
    pub module: Name,
    /// Whether it is `transitive`.
    pub is_transitive: bool,
    /// Whether it is `static`.
    pub is_static: bool,
}

/// An `exports` directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exports {
    /// The package.
    pub package: Name,
    /// The only modules that get it, or none if all do.
    pub to: Vec<Name>,
}

impl Exports {
    /// Whether code in `module`, or in no module, gets the package.
    pub fn reaches(&self, module: Option<Name>) -> bool {
        self.to.is_empty() || module.is_some_and(|module| self.to.contains(&module))
    }
}

impl ModuleDescriptor {
    /// Whether it is a jar with no descriptor. Every other module but `java.base` requires that.
    pub fn is_automatic(&self) -> bool {
        self.requires.is_empty() && self.name != Name::JAVA_BASE
    }
}

impl Library {
    /// Whether the platform is the built-in API, which lacks the JDK's internals.
    pub fn is_built_in(&self) -> bool {
        self.class_path.is_built_in()
    }

    /// The names of the platform's modules, sorted. Release 8 has none.
    pub fn modules(&self) -> Vec<Name> {
        names(&self.class_path.platform_modules())
    }

    /// What stands for the exports of `java.base` on a platform with no modules: those of its
    /// packages that the first release with modules exports from there.
    pub fn base_packages(&self) -> Vec<Name> {
        let mut platforms = Release::all().map(ClassPath::built_in);
        let base = platforms.find_map(|it| it.module(Name::JAVA_BASE.as_str()));
        let exports = base.into_iter().flat_map(|it| it.exports).filter(|it| it.to.is_empty());
        exports.map(|it| Name::new(&it.package)).filter(|&it| self.has_package(it)).collect()
    }

    /// The module of the platform that holds `package`.
    pub fn module_of(&self, package: Name) -> Option<Name> {
        self.class_path.package(package.as_str())?.platform_module.map(Name::new)
    }

    /// The module that holds `package` when the class path serves as a module path too.
    pub fn module_on_path_of(&self, package: Name) -> Option<Name> {
        self.class_path.module_of(package.as_str()).map(Name::new)
    }

    /// A module of the platform, or else the one that an entry of the class path would be on a
    /// module path. A jar with no descriptor exports every package.
    pub fn module(&self, name: Name) -> Option<&ModuleDescriptor> {
        let known = self.modules.get(&name);
        known.unwrap_or_else(|| self.modules.insert(name, self.read_module(name).into())).as_ref()
    }

    fn read_module(&self, name: Name) -> Option<ModuleDescriptor> {
        let Some(module) = self.class_path.module(name.as_str()) else {
            // It may be one of those whose descriptors cannot be read.
            let errors = self.class_path.entry_modules().filter_map(Result::err);
            errors.for_each(|error| self.report(error.clone()));
            return None;
        };
        let requires = module.requires.iter().map(|requires| Requires {
            module: Name::new(&requires.module),
            is_transitive: requires.is_transitive,
            is_static: requires.is_static,
        });
        let exports = module.exports.iter();
        let exports = exports
            .map(|grant| Exports { package: Name::new(&grant.package), to: names(&grant.to) });
        Some(ModuleDescriptor { name, requires: requires.collect(), exports: exports.collect() })
    }
}
