//! Types, and the relations between them.

mod conversion;
mod display;
mod least_upper_bound;

use slc_defs::ClassId;
use slc_defs::hir::Primitive;

pub use conversion::{Strictness, promote};
pub use intersection::Intersection;

#[allow(missing_docs, reason = "salsa generates a constructor without docs")]
mod intersection {
    /// The type of a `?:` whose branches share several supertypes.
    #[salsa::interned(unsafe(no_lifetime), revisions = usize::MAX, debug)]
    pub struct Intersection {
        /// Those supertypes, a class before any interfaces.
        #[returns(deref)]
        pub parts: Vec<slc_defs::ClassId>,
    }
}

/// A type without its array dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    /// Unknown, because of an error that is already reported. It converts to and from anything.
    Error,
    /// `void`.
    Void,
    /// The type of `null`.
    Null,
    /// A primitive.
    Primitive(Primitive),
    /// A class or interface.
    Class(ClassId),
    /// Several at once.
    Intersection(Intersection),
}

/// A type. That of a sized array is the plain array type: the sizes belong to the variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ty {
    /// The type without its dimensions.
    pub element: Element,
    /// How many array dimensions it has.
    pub dimensions: u16,
}

impl From<Primitive> for Ty {
    fn from(primitive: Primitive) -> Self {
        Self::of(Element::Primitive(primitive))
    }
}

impl From<ClassId> for Ty {
    fn from(class: ClassId) -> Self {
        Self::of(Element::Class(class))
    }
}

impl Ty {
    /// The unknown type.
    pub const ERROR: Self = Self::of(Element::Error);
    /// `void`.
    pub const VOID: Self = Self::of(Element::Void);
    /// The type of `null`.
    pub const NULL: Self = Self::of(Element::Null);
    /// `boolean`.
    pub const BOOLEAN: Self = Self::of(Element::Primitive(Primitive::Boolean));
    /// `int`.
    pub const INT: Self = Self::of(Element::Primitive(Primitive::Int));

    const fn of(element: Element) -> Self {
        Self { element, dimensions: 0 }
    }

    /// This type with more dimensions. An array of the unknown type is unknown.
    pub fn array(self, dimensions: u16) -> Self {
        if self.is_error() {
            return self;
        }
        Self { dimensions: self.dimensions.saturating_add(dimensions), ..self }
    }

    /// The type of its elements, if it is an array.
    pub fn component(self) -> Option<Self> {
        Some(Self { dimensions: self.dimensions.checked_sub(1)?, ..self })
    }

    /// Whether it is unknown.
    pub fn is_error(self) -> bool {
        matches!(self.element, Element::Error)
    }

    /// Whether it is an array.
    pub fn is_array(self) -> bool {
        self.dimensions > 0
    }

    /// Whether it is a class, an array or the type of `null`.
    pub fn is_reference(self) -> bool {
        self.is_array()
            || matches!(self.element, Element::Null | Element::Class(_) | Element::Intersection(_))
    }

    /// The primitive that it is.
    pub fn primitive(self) -> Option<Primitive> {
        match self {
            Self { element: Element::Primitive(primitive), dimensions: 0 } => Some(primitive),
            _ => None,
        }
    }

    /// The bytes that a variable of this type takes.
    pub fn size(self) -> u64 {
        self.primitive().map_or(8, |primitive| [1, 1, 2, 2, 4, 8, 4, 8][primitive as usize])
    }

    /// The class or interface that it is.
    pub fn class(self) -> Option<ClassId> {
        match self {
            Self { element: Element::Class(class), dimensions: 0 } => Some(class),
            _ => None,
        }
    }
}
