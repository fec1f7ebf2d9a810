//! Types as they are written.

use super::{Ident, Span};

/// One of the eight primitive types. The numeric ones are in widening order.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    /// All of them, in order.
    pub const ALL: [Self; 8] = {
        use Primitive::*;
        [Boolean, Byte, Short, Char, Int, Long, Float, Double]
    };

    /// Its keyword.
    pub fn keyword(self) -> &'static str {
        ["boolean", "byte", "short", "char", "int", "long", "float", "double"][self as usize]
    }
}

/// A type as written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeRef {
    /// The type without its brackets.
    pub element: ElementRef,
    /// Every dimension: brackets after the type or the name, sized or not, and a `...`.
    pub dimensions: u16,
    /// The tokens of the type, less brackets after the name. The focus is a qualified name's
    /// last `.`.
    pub span: Span,
}

/// A written type without its brackets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ElementRef {
    /// Broken or unsupported: `var`, or a type parameter in scope.
    Error,
    /// The dotted names of a class with type arguments. That is unsupported, so its type is unknown.
    Generic(Box<[Ident]>),
    /// `void`, which is also a constructor's or initialiser's result.
    Void,
    /// A primitive.
    Primitive(Primitive),
    /// A simple name.
    Simple(Ident),
    /// Two or more dotted names.
    Qualified(Box<[Ident]>),
}

impl TypeRef {
    /// The dotted names of a class type, or none.
    pub fn path(&self) -> &[Ident] {
        match &self.element {
            ElementRef::Simple(ident) => std::slice::from_ref(ident),
            ElementRef::Qualified(path) => path,
            _ => &[],
        }
    }

    /// The same, or the names of a class with type arguments.
    pub fn erased_path(&self) -> &[Ident] {
        if let ElementRef::Generic(path) = &self.element { path } else { self.path() }
    }
}
