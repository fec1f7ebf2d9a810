//! The class file format (JVMS 4), as far as a compiler needs it.
//!
//! Strings borrow from the file's bytes. Class names are in internal form: `java/util/Map$Entry`.

mod attribute;
mod listing;
mod pool;
mod read;
mod string;
pub(crate) mod tag;
mod write;

pub use attribute::{
    Annotation, Attribute, Code, Constant, ElementValue, Handler, InnerClass, LocalVariable,
    MethodParameter,
};
pub use listing::{Instruction, ListedAttribute, ListedCode, ListedMember, Listing};
pub use read::ClassFile;
pub use string::PoolString;
pub use write::write_class;

use crate::cursor::Cursor;
use crate::error::{ErrorKind, Result};

/// The name of [`Attribute::RefParameters`].
pub const REF_PARAMETERS: &str = "slc.RefParameters";
/// The name of [`Attribute::Sizes`].
pub const SIZES: &str = "slc.Sizes";

pub(crate) const MAGIC: u32 = 0xCAFE_BABE;
/// How deep attributes, the values of annotations and constants may nest.
const MAX_DEPTH: usize = 64;
const TOO_DEEP: ErrorKind = ErrorKind::Limit { what: "levels in an attribute", limit: MAX_DEPTH };

/// The major and minor version at the start of a class file.
fn read_version(cursor: &mut Cursor<'_>) -> Result<(u16, u16)> {
    if cursor.u32()? != MAGIC {
        return Err(ErrorKind::Corrupt("it does not start as a class file does"));
    }
    let minor = cursor.u16()?;
    Ok((cursor.u16()?, minor))
}

bitflags::bitflags! {
    /// The flags of a class, member or parameter. Some bits mean one thing for each of those.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct AccessFlags: u16 {
        /// `public`.
        const PUBLIC = 0x0001;
        /// `private`.
        const PRIVATE = 0x0002;
        /// `protected`.
        const PROTECTED = 0x0004;
        /// `static`.
        const STATIC = 0x0008;
        /// `final`.
        const FINAL = 0x0010;
        /// A class whose `invokespecial` has the meaning that it has had since Java 1.0.2.
        const SUPER = 0x0020;
        /// A `synchronized` method.
        const SYNCHRONIZED = 0x0020;
        /// A `volatile` field.
        const VOLATILE = 0x0040;
        /// A bridge method.
        const BRIDGE = 0x0040;
        /// A `transient` field.
        const TRANSIENT = 0x0080;
        /// A method of variable arity.
        const VARARGS = 0x0080;
        /// `native`.
        const NATIVE = 0x0100;
        /// An interface.
        const INTERFACE = 0x0200;
        /// `abstract`.
        const ABSTRACT = 0x0400;
        /// `strictfp`.
        const STRICT = 0x0800;
        /// Not in the source.
        const SYNTHETIC = 0x1000;
        /// An annotation interface.
        const ANNOTATION = 0x2000;
        /// An enum class or constant.
        const ENUM = 0x4000;
        /// A module's descriptor.
        const MODULE = 0x8000;
        /// A parameter that is declared implicitly.
        const MANDATED = 0x8000;
    }
}

/// A class without its fields and methods.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header<'a> {
    /// The major version of the format.
    pub major_version: u16,
    /// Its flags. Those of a nested class as declared are in [`Attribute::InnerClasses`].
    pub flags: AccessFlags,
    /// Its name.
    pub name: PoolString<'a>,
    /// Its superclass. `Object` and a module have none.
    pub superclass: Option<PoolString<'a>>,
    /// Its direct superinterfaces.
    pub interfaces: Vec<PoolString<'a>>,
    /// Those of its attributes that this crate knows.
    pub attributes: Vec<Attribute<'a>>,
}

/// A field, a method or, with no flags, a record component.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member<'a> {
    /// Its flags.
    pub flags: AccessFlags,
    /// Its name.
    pub name: PoolString<'a>,
    /// Its erased type (JVMS 4.3).
    pub descriptor: PoolString<'a>,
    /// Those of its attributes that this crate knows.
    pub attributes: Vec<Attribute<'a>>,
}

impl<'a> Member<'a> {
    /// Whether a compiler made it up. Class files before Java 5 say so with an attribute.
    pub fn is_synthetic(&self) -> bool {
        self.flags.contains(AccessFlags::SYNTHETIC)
            || self.attributes.contains(&Attribute::Synthetic)
    }

    /// Its generic signature, if its type is more than its descriptor says.
    pub fn signature(&self) -> Option<PoolString<'a>> {
        signature_in(&self.attributes)
    }
}

impl<'a> Header<'a> {
    /// Its generic signature, if it or a supertype has type parameters.
    pub fn signature(&self) -> Option<PoolString<'a>> {
        signature_in(&self.attributes)
    }

    /// Every nested class that the file names, itself included.
    pub fn inner_classes(&self) -> &[InnerClass<'a>] {
        let found = self.attributes.iter().find_map(|attribute| match attribute {
            Attribute::InnerClasses(classes) => Some(classes.as_slice()),
            _ => None,
        });
        found.unwrap_or_default()
    }
}

fn signature_in<'a>(attributes: &[Attribute<'a>]) -> Option<PoolString<'a>> {
    attributes.iter().find_map(|attribute| match attribute {
        Attribute::Signature(signature) => Some(*signature),
        _ => None,
    })
}
