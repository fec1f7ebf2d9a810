//! Class files and the places that hold them. This crate knows bytes only, and nothing of sources.
//!
//! A [`ClassPath`] finds a class in the platform, a jar or a folder. [`class::ClassFile`] reads it,
//! and [`signature`] parses the types that it names. No input makes any of them panic.
//!
//! ```
//! use slc_classfile::{ClassPath, Release, class::ClassFile};
//!
//! let platform = ClassPath::built_in(Release::LATEST);
//! let bytes = platform.find("java.util", "Map$Entry").unwrap().read()?;
//! let entry = ClassFile::parse(&bytes).unwrap();
//! assert!(entry.methods().unwrap().iter().any(|method| method.name == "getKey"));
//! # Ok::<(), slc_classfile::Error>(())
//! ```

pub mod class;
mod class_path;
mod cursor;
mod error;
mod inflate;
mod module;
mod opcode;
pub mod pack;
mod release;
pub mod signature;
pub mod write;

pub use class_path::{
    Archives, ClassPath, Grants, Location, Options, Package, Visibility, Zip, ZipEntry,
};
pub use error::{Error, ErrorKind};
pub use module::{ModuleDescriptor, PackageGrant, Provides, Requires};
pub use opcode::Op;
pub use release::Release;

/// The dotted package and the rest of a name in internal form (JVMS 4.2.1).
///
/// `java/util/Map$Entry` gives `java.util` and `Map$Entry`.
pub fn split_internal_name(name: &str) -> (String, &str) {
    let (package, class) = name.rsplit_once('/').unwrap_or(("", name));
    (package.replace('/', "."), class)
}
