//! What a compiled module declares (JLS 7.7).

use crate::Visibility;
use crate::class::{Attribute, ClassFile};
use crate::error::{ErrorKind, Result};

/// The name under which a module's descriptor is kept, as if it were a class of no package.
pub(crate) const MODULE_INFO: &str = "module-info";

/// A module's directives. Packages and the binary names of classes are dotted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModuleDescriptor {
    /// Its name.
    pub name: String,
    /// Whether it is `open`.
    pub is_open: bool,
    /// Whether it is a jar with no descriptor. It then exports every package and reads every module.
    pub is_automatic: bool,
    /// Whether code in no module reads it. The JDK's incubating modules must be asked for.
    pub is_resolved_by_default: bool,
    /// The modules that it depends on, `java.base` included.
    pub requires: Vec<Requires>,
    /// The packages that it exports.
    pub exports: Vec<PackageGrant>,
    /// The packages that it opens.
    pub opens: Vec<PackageGrant>,
    /// The services that it uses.
    pub uses: Vec<String>,
    /// The services that it provides.
    pub provides: Vec<Provides>,
}

/// A `requires` directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requires {
    /// The module that it names.
    pub module: String,
    /// Whether it is `transitive`.
    pub is_transitive: bool,
    /// Whether it is `static`.
    pub is_static: bool,
}

/// An `exports` or `opens` directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackageGrant {
    /// The package.
    pub package: String,
    /// The only modules that get it, or none if all do.
    pub to: Vec<String>,
}

/// A `provides` directive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Provides {
    /// The service.
    pub service: String,
    /// Its providers.
    pub with: Vec<String>,
}

impl Requires {
    pub(crate) const ACC_TRANSITIVE: u16 = 0x20;
    pub(crate) const ACC_STATIC: u16 = 0x40;
}

impl ModuleDescriptor {
    pub(crate) const ACC_OPEN: u16 = 0x20;
    /// The flag of [`Attribute::ModuleResolution`] that keeps a module out of the default roots.
    pub const DO_NOT_RESOLVE_BY_DEFAULT: u16 = 1;

    /// Reads a `module-info.class`.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (mut module, mut resolution) = (None, 0);
        for attribute in ClassFile::parse(bytes)?.header.attributes {
            match attribute {
                Attribute::Module(descriptor) => module = Some(*descriptor),
                Attribute::ModuleResolution(flags) => resolution = flags,
                _ => {}
            }
        }
        let module = module.ok_or(ErrorKind::Corrupt("it declares no module"))?;
        Ok(Self {
            is_resolved_by_default: resolution & Self::DO_NOT_RESOLVE_BY_DEFAULT == 0,
            ..module
        })
    }

    /// The module that a jar with no descriptor stands for.
    pub(crate) fn automatic(name: String, packages: Vec<String>) -> Self {
        let named = packages.into_iter().filter(|package| !package.is_empty());
        let exports = named.map(|package| PackageGrant { package, to: Vec::new() }).collect();
        Self { name, is_automatic: true, is_resolved_by_default: true, exports, ..Self::default() }
    }

    /// Whether code in no module may name one of the packages of this module of the platform.
    pub fn visibility(&self, package: &str) -> Visibility {
        if !self.exports.iter().any(|grant| grant.package == package && grant.to.is_empty()) {
            Visibility::NotExported
        } else if self.is_resolved_by_default {
            Visibility::Visible
        } else {
            Visibility::NotResolved
        }
    }
}

/// The module name that a jar's file name gives, by the rule of `java.lang.module.ModuleFinder.of`.
pub(crate) fn name_from_jar(stem: &str) -> String {
    let starts_version = |&(hyphen, _): &(usize, &str)| {
        let after = &stem[hyphen + 1..];
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        rest.len() < after.len() && (rest.is_empty() || rest.starts_with('.'))
    };
    let end = stem.match_indices('-').find(starts_version).map_or(stem.len(), |(hyphen, _)| hyphen);
    let words = stem[..end].split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(".")
}
