//! Types, and the relations between them.

mod bounds;
mod cast;
mod conversion;
mod display;
mod erasure;
mod intern;
mod least_upper_bound;
mod projection;
mod substitution;
mod subtyping;

use std::fmt;

use salsa::plumbing::{AsId, FromId};
use slc_defs::hir::{BoundKind, MemberKey, Primitive};
use slc_defs::{ClassId, Name, TypeId};
use smallvec::SmallVec;

pub(crate) use bounds::TRANSIENT;
pub(crate) use cast::match_arguments;
pub use conversion::{Strictness, promote};
use intern::{Head, Node};
pub use substitution::Substitution;
pub(crate) use subtyping::{Reduction, Relation};

/// A short list of types.
pub(crate) type Types = SmallVec<[Ty; 4]>;

/// A type, or a wildcard among a type's arguments. That of a sized array is the plain array type:
/// the sizes belong to the variable.
///
/// It is one word: a tag, what it contains, its dimensions, and a number. A primitive or a class
/// without arguments needs nothing else, and any other type is interned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ty(u64);

/// What a type is, for matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TyKind {
    /// Unknown, because of an error that is already reported. It converts to and from anything.
    Error,
    /// `void`.
    Void,
    /// The type of `null`.
    Null,
    /// A primitive.
    Primitive(Primitive),
    /// An array, with the type of its components.
    Array(Ty),
    /// A class or interface. The arguments are those of its enclosing instances, outermost first,
    /// and then its own. A raw type has none.
    Class(ClassId, &'static [Ty]),
    /// A declared type variable.
    Variable(TypeVariable),
    /// A type variable that capture (JLS 5.1.10) or inference (JLS 18.4) made.
    Fresh,
    /// An inference variable, by its number.
    Inference(u32),
    /// A wildcard, with its bound.
    Wildcard(Option<(BoundKind, Ty)>),
    /// Several types at once, a class before any interfaces.
    Intersection(&'static [Ty]),
}

/// A type parameter of a class, a method or a constructor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeVariable {
    /// The class that declares it, or whose member does.
    pub class: ClassId,
    /// That member.
    pub method: Option<MemberKey>,
    /// Its position among the parameters declared there.
    pub position: u32,
    /// Its name.
    pub name: Name,
}

bitflags::bitflags! {
    /// What a type has inside it, so that most walks over it return at once.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Contents: u8 {
        const ERROR = 1;
        const VARIABLE = 1 << 1;
        const FRESH = 1 << 2;
        const INFERENCE = 1 << 3;
        const INTERSECTION = 1 << 4;
        /// A wildcard among its own arguments. Unlike the others, this does not pass outward.
        const WILDCARD_ARGUMENT = 1 << 5;
    }
}

mod tag {
    pub(super) const ERROR: u8 = 0;
    pub(super) const VOID: u8 = 1;
    pub(super) const NULL: u8 = 2;
    pub(super) const PRIMITIVE: u8 = 3;
    pub(super) const CLASS: u8 = 4;
    pub(super) const INFERENCE: u8 = 5;
    /// This and those after it are interned.
    pub(super) const PARAMETERIZED: u8 = 6;
    pub(super) const WILDCARD: u8 = 7;
    /// A declared or fresh type variable.
    pub(super) const VARIABLE: u8 = 8;
    pub(super) const INTERSECTION: u8 = 9;
}

impl From<Primitive> for Ty {
    fn from(primitive: Primitive) -> Self {
        Self::of_primitive(primitive)
    }
}

/// The class without type arguments, which is raw if the class is generic.
impl From<ClassId> for Ty {
    fn from(class: ClassId) -> Self {
        Self::pack(tag::CLASS, Contents::empty(), class.as_id().index())
    }
}

impl From<Ty> for TypeId {
    fn from(ty: Ty) -> Self {
        Self(ty.0)
    }
}

impl From<TypeId> for Ty {
    fn from(id: TypeId) -> Self {
        Self(id.0)
    }
}

impl From<TypeVariable> for Ty {
    fn from(variable: TypeVariable) -> Self {
        intern::intern(Head::Variable(variable), &[])
    }
}

impl Ty {
    /// The unknown type.
    pub const ERROR: Self = Self::pack(tag::ERROR, Contents::ERROR, 0);
    /// `void`.
    pub const VOID: Self = Self::pack(tag::VOID, Contents::empty(), 0);
    /// The type of `null`.
    pub const NULL: Self = Self::pack(tag::NULL, Contents::empty(), 0);
    /// `boolean`.
    pub const BOOLEAN: Self = Self::of_primitive(Primitive::Boolean);
    /// `int`.
    pub const INT: Self = Self::of_primitive(Primitive::Int);

    const fn pack(tag: u8, contents: Contents, number: u32) -> Self {
        Self(tag as u64 | (contents.bits() as u64) << 8 | (number as u64) << 32)
    }

    const fn of_primitive(primitive: Primitive) -> Self {
        Self::pack(tag::PRIMITIVE, Contents::empty(), primitive as u32)
    }

    fn tag(self) -> u8 {
        self.0 as u8
    }

    fn number(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Whether it has this tag, and is no array.
    fn is(self, tag: u8) -> bool {
        self.0 as u32 & 0xffff_00ff == u32::from(tag)
    }

    /// Class ids are never reused, so an index is the whole of one.
    fn plain_class(self) -> ClassId {
        ClassId::from_id(salsa::Id::from_bits(u64::from(self.number()) + 1))
    }

    fn with_dimensions(self, dimensions: u16) -> Self {
        Self(self.0 & !0xffff_0000 | u64::from(dimensions) << 16)
    }

    /// What is interned of its element type.
    fn node(self) -> Option<&'static Node> {
        (self.tag() >= tag::PARAMETERIZED).then(|| intern::node(self.number()))
    }

    pub(crate) fn has(self, contents: Contents) -> bool {
        (self.0 >> 8) as u8 & contents.bits() != 0
    }

    /// A class with the arguments of its enclosing instances and its own.
    pub fn parameterized(class: ClassId, arguments: &[Self]) -> Self {
        if arguments.is_empty() {
            class.into()
        } else {
            intern::intern(Head::Class(class), arguments)
        }
    }

    /// `?`, `? extends T` or `? super T`.
    pub fn wildcard(bound: Option<(BoundKind, Self)>) -> Self {
        let (kind, bound) = bound.unzip();
        intern::intern(Head::Wildcard(kind), bound.as_slice())
    }

    /// The intersection of one type or more, as they are.
    pub fn intersection(parts: &[Self]) -> Self {
        match *parts {
            [only] => only,
            _ if parts.is_empty() || parts.iter().any(|part| part.is_error()) => Self::ERROR,
            _ => intern::intern(Head::Intersection, parts),
        }
    }

    pub(crate) fn inference_variable(number: u32) -> Self {
        Self::pack(tag::INFERENCE, Contents::INFERENCE, number)
    }

    /// Another variable with the name and bound of this one.
    pub(crate) fn renamed(self) -> Self {
        if let TyKind::Variable(it) = self.kind() {
            intern::intern(Head::Renamed(it), &[])
        } else {
            self
        }
    }

    /// What it is.
    #[inline]
    pub fn kind(self) -> TyKind {
        if let Some(component) = self.component() {
            return TyKind::Array(component);
        }
        match self.tag() {
            tag::ERROR => TyKind::Error,
            tag::VOID => TyKind::Void,
            tag::NULL => TyKind::Null,
            tag::PRIMITIVE => TyKind::Primitive(Primitive::ALL[self.number() as usize]),
            tag::CLASS => TyKind::Class(self.plain_class(), &[]),
            tag::INFERENCE => TyKind::Inference(self.number()),
            _ => {
                let Node { head, parts } = intern::node(self.number());
                match *head {
                    Head::Class(class) => TyKind::Class(class, parts),
                    Head::Variable(variable) | Head::Renamed(variable) => {
                        TyKind::Variable(variable)
                    }
                    Head::Wildcard(kind) => TyKind::Wildcard(kind.zip(parts.first().copied())),
                    Head::Intersection => TyKind::Intersection(parts),
                    Head::Capture { .. } | Head::Inferred { .. } => TyKind::Fresh,
                }
            }
        }
    }

    /// How many array dimensions it has.
    pub fn dimensions(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// The type without its dimensions.
    pub fn element(self) -> Self {
        self.with_dimensions(0)
    }

    /// This type with more dimensions. An array of the unknown type is unknown.
    pub fn array(self, dimensions: u16) -> Self {
        if self.is_error() {
            return self;
        }
        self.with_dimensions(self.dimensions().saturating_add(dimensions))
    }

    /// The type of its elements, if it is an array.
    pub fn component(self) -> Option<Self> {
        Some(self.with_dimensions(self.dimensions().checked_sub(1)?))
    }

    /// Whether it is unknown.
    pub fn is_error(self) -> bool {
        self == Self::ERROR
    }

    /// Whether it, or a type inside it, is unknown.
    pub fn has_error(self) -> bool {
        self.has(Contents::ERROR)
    }

    /// Whether it is an array.
    pub fn is_array(self) -> bool {
        self.dimensions() > 0
    }

    /// Whether it is a wildcard.
    pub fn is_wildcard(self) -> bool {
        self.tag() == tag::WILDCARD
    }

    /// Whether it is a class with a wildcard among its arguments.
    pub fn has_wildcard_argument(self) -> bool {
        self.has(Contents::WILDCARD_ARGUMENT) && !self.is_array()
    }

    /// Whether it mentions no inference variable (JLS 18.1.1).
    pub(crate) fn is_proper(self) -> bool {
        !self.has(Contents::INFERENCE)
    }

    /// Whether it is a declared or fresh type variable.
    pub fn is_type_variable(self) -> bool {
        self.is(tag::VARIABLE)
    }

    /// Whether its values are references, `null` included.
    pub fn is_reference(self) -> bool {
        self.is_array() || !matches!(self.tag(), tag::ERROR | tag::VOID | tag::PRIMITIVE)
    }

    /// The primitive that it is.
    pub fn primitive(self) -> Option<Primitive> {
        (self.0 as u32 == u32::from(tag::PRIMITIVE)).then(|| Primitive::ALL[self.number() as usize])
    }

    /// The number of the inference variable that it is.
    pub(crate) fn as_inference_variable(self) -> Option<u32> {
        (self.tag() == tag::INFERENCE && !self.is_array()).then(|| self.number())
    }

    /// The bytes that a variable of this type takes.
    pub fn size(self) -> u64 {
        self.primitive().map_or(8, |primitive| [1, 1, 2, 2, 4, 8, 4, 8][primitive as usize])
    }

    /// The class or interface that it is, with whatever arguments.
    #[inline]
    pub fn class(self) -> Option<ClassId> {
        if self.is(tag::CLASS) {
            return Some(self.plain_class());
        }
        let head = self.is(tag::PARAMETERIZED).then(|| &intern::node(self.number()).head);
        if let Some(&Head::Class(class)) = head { Some(class) } else { None }
    }

    /// The arguments of a class type, as in [`TyKind::Class`]. Any other type has none.
    #[inline]
    pub fn arguments(self) -> &'static [Self] {
        if self.is(tag::PARAMETERIZED) { intern::node(self.number()).parts } else { &[] }
    }

    /// Whether it is a class with type arguments, or an array of one.
    pub(crate) fn is_parameterized(self) -> bool {
        self.tag() == tag::PARAMETERIZED
    }

    /// The parts of an intersection, or else the type itself.
    pub fn parts(&self) -> &[Self] {
        match self.is(tag::INTERSECTION) {
            true => intern::node(self.number()).parts,
            false => std::slice::from_ref(self),
        }
    }

    /// Like [`Self::mentions`], without looking at what a fresh variable was made from.
    pub(crate) fn mentions_outside_captures(
        self,
        is_sought: &mut impl FnMut(Self) -> bool,
    ) -> bool {
        let parts = self.node().filter(|_| self.element().kind() != TyKind::Fresh);
        is_sought(self.element())
            || parts.is_some_and(|it| {
                it.parts.iter().any(|part| part.mentions_outside_captures(is_sought))
            })
    }

    /// Whether `is_sought` holds for it or a type inside it, without their dimensions.
    pub fn mentions(self, is_sought: &mut impl FnMut(Self) -> bool) -> bool {
        let parts = self.node().filter(|node| !matches!(node.head, Head::Inferred { .. }));
        is_sought(self.element())
            || parts.is_some_and(|node| node.parts.iter().any(|part| part.mentions(is_sought)))
    }
}

impl fmt::Debug for Ty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(formatter)
    }
}
