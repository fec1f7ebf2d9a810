//! Writes class files: a [`Pool`] of constants, an [`Assembler`] for each body, a [`ClassWriter`].
//!
//! Class names are in internal form, and an array class is named by its descriptor (JVMS 4.4.1).
//! Nothing fails halfway: the first [`WriteError`] is kept, and `finish` gives it.
//!
//! ```
//! use slc_classfile::class::{AccessFlags, ClassFile};
//! use slc_classfile::write::{Assembler, Attributes, ClassWriter, DebugInfo};
//! use slc_classfile::Op;
//!
//! let mut class = ClassWriter::default();
//! let mut body = Assembler::new(&mut class.pool);
//! body.int(42);
//! body.op(Op::ireturn);
//! let code = body.finish(DebugInfo::default())?;
//! let mut attributes = Attributes::default();
//! attributes.code(&mut class.pool, &code);
//! class.method(AccessFlags::STATIC, "answer", "()I", &attributes);
//! let object = Some("java/lang/Object");
//! let bytes = class.finish(69, AccessFlags::SUPER, "A", object, &[""; 0], Attributes::default())?;
//! assert_eq!(ClassFile::parse(&bytes).unwrap().methods().unwrap()[0].name, "answer");
//! # Ok::<(), slc_classfile::write::WriteError>(())
//! ```

mod assembler;
mod class;
mod frame;
mod pool;

use std::fmt;

pub use assembler::{Assembler, Code, DebugInfo, Label, Local, Position, Scope};
pub use class::{Attributes, ClassWriter};
pub use frame::{State, VerificationType};
pub use pool::{Handle, Loadable, MemberRef, Name, Pool};

/// Why a class file cannot be written. All but the last are limits of the format (JVMS 4.11).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum WriteError {
    TooManyConstants,
    StringTooLong,
    CodeTooLarge,
    TooManyLocals,
    StackTooDeep,
    TooManyParameters,
    TooManyDimensions,
    /// A table, such as that of the methods, has more than 65,535 entries.
    TooManyEntries,
    /// The instructions would not pass the verifier, which is a fault of their emitter.
    Unverifiable(&'static str),
}

impl fmt::Display for WriteError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limit = match self {
            Self::TooManyConstants => "65,534 constants",
            Self::StringTooLong => "65,535 bytes in a string or a name",
            Self::CodeTooLarge => "65,535 bytes of instructions in a method",
            Self::TooManyLocals => "65,535 slots of variables in a method",
            Self::StackTooDeep => "65,535 slots of operands in a method",
            Self::TooManyParameters => "255 slots of parameters in a method",
            Self::TooManyDimensions => "255 dimensions in an array type",
            Self::TooManyEntries => "65,535 members or entries of one kind",
            Self::Unverifiable(why) => return write!(formatter, "the code is not valid: {why}"),
        };
        write!(formatter, "a class file holds at most {limit}")
    }
}

impl std::error::Error for WriteError {}

/// Appends big-endian numbers.
pub trait Put {
    /// Appends two bytes.
    fn put_u16(&mut self, number: u16);
    /// Appends four bytes.
    fn put_u32(&mut self, number: u32);
}

impl Put for Vec<u8> {
    fn put_u16(&mut self, number: u16) {
        self.extend_from_slice(&number.to_be_bytes());
    }

    fn put_u32(&mut self, number: u32) {
        self.extend_from_slice(&number.to_be_bytes());
    }
}

/// The descriptors of a method descriptor's parameters, and that of its result.
pub fn split_method_descriptor(descriptor: &str) -> (impl Iterator<Item = &str>, &str) {
    let inside = descriptor.strip_prefix('(').unwrap_or(descriptor);
    let (mut rest, result) = inside.split_once(')').unwrap_or(("", inside));
    let parameters = std::iter::from_fn(move || {
        let element = rest.trim_start_matches('[');
        let last = if element.starts_with('L') { element.find(';')? } else { 0 };
        let parameter;
        (parameter, rest) = rest.split_at_checked(rest.len() - element.len() + last + 1)?;
        Some(parameter)
    });
    (parameters, result)
}

/// How many slots a value with this descriptor takes.
pub fn slots_of(descriptor: &str) -> usize {
    match descriptor {
        "V" => 0,
        "J" | "D" => 2,
        _ => 1,
    }
}
