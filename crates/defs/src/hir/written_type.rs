//! Types as they are written.

use super::{Ident, Span};
use crate::Name;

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

    /// Whether it is `byte`, `short`, `char`, `int` or `long`.
    pub fn is_integral(self) -> bool {
        (Self::Byte..=Self::Long).contains(&self)
    }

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
    /// The tokens of the type, less brackets after the name. The focus is the `<` of its last
    /// name's arguments, or else a qualified name's last `.`.
    pub span: Span,
}

/// A written type without its brackets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ElementRef {
    /// Broken.
    Error,
    /// `var`, or the type of a lambda parameter that has none, at its name.
    Inferred,
    /// `void`, which is also a constructor's or initialiser's result.
    Void,
    /// A primitive.
    Primitive(Primitive),
    /// A simple name without type arguments.
    Simple(Ident),
    /// Dotted names, or one name with type arguments.
    Path(Box<[Segment]>),
    /// `?`, which is only ever a type argument.
    Wildcard(Option<(BoundKind, Box<TypeRef>)>),
    /// `A & B`, which is only ever the type of a cast.
    Intersection(Box<[TypeRef]>),
    /// The class whose member this is: the type of an enum constant.
    Own,
    /// A class that a class file or the language names: its dotted package, then its top-level
    /// class and each member class down to it. No scope is searched.
    Binary(Name, Box<[Segment]>),
    /// A type variable that a class file names.
    Variable(Name),
}

/// One name of a class type, with its type arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    /// The name.
    pub name: Ident,
    /// Its type arguments. A diamond has an empty list.
    pub arguments: Option<Box<[TypeRef]>>,
}

/// Which side of a wildcard is bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoundKind {
    /// `? extends T`
    Extends,
    /// `? super T`
    Super,
}

/// The declaration of a type parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeParameterDecl {
    /// Its name.
    pub name: Ident,
    /// What follows `extends`.
    pub bounds: Box<[TypeRef]>,
}

impl TypeRef {
    /// The dotted names of a class type in source, each with its type arguments.
    pub fn segments(&self) -> impl DoubleEndedIterator<Item = (Ident, Option<&[TypeRef]>)> + Clone {
        let (simple, path) = match &self.element {
            ElementRef::Simple(name) => (Some((*name, None)), &[][..]),
            ElementRef::Path(path) => (None, &path[..]),
            _ => (None, &[][..]),
        };
        simple.into_iter().chain(path.iter().map(|it| (it.name, it.arguments.as_deref())))
    }

    /// The last name of a class type in source.
    pub fn last_name(&self) -> Option<Ident> {
        self.segments().next_back().map(|(name, _)| name)
    }

    /// Whether it ends in `<>`.
    pub fn is_diamond(&self) -> bool {
        matches!(self.segments().next_back(), Some((_, Some([]))))
    }

    /// Visits it, and then each type written inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match &self.element {
            ElementRef::Path(path) | ElementRef::Binary(_, path) => {
                let arguments = path.iter().flat_map(|it| it.arguments.iter().flatten());
                arguments.for_each(|argument| argument.walk(visit));
            }
            ElementRef::Wildcard(Some((_, bound))) => bound.walk(visit),
            ElementRef::Intersection(parts) => parts.iter().for_each(|part| part.walk(visit)),
            ElementRef::Error
            | ElementRef::Inferred
            | ElementRef::Void
            | ElementRef::Primitive(_)
            | ElementRef::Simple(_)
            | ElementRef::Wildcard(None)
            | ElementRef::Own
            | ElementRef::Variable(_) => {}
        }
    }
}
