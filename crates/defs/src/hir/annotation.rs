//! Annotations. Wherever they are written, they are expressions of their member's body.

use super::{ExprId, ExprList, Ident, LocalId, TokenIndex, TypeRef, TypeRefId};

/// `@Type(name = value, …)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    /// The annotation interface.
    pub ty: TypeRefId,
    /// Each element and its value.
    pub arguments: Box<[ElementValue]>,
}

/// `name = value` in an annotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ElementValue {
    /// The element, or none for a lone value, which is that of `value`.
    pub name: Option<Ident>,
    /// An expression, an annotation or an array initialiser.
    pub value: ExprId,
}

/// The annotations that stand together in one place. The declarators of `@A int a, b;` each have a
/// copy, with the same spans.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnnotationGroup {
    /// What they stand before.
    pub subject: Annotated,
    /// The annotations, each an [`ExprKind::Annotation`](super::ExprKind::Annotation).
    pub annotations: ExprList,
}

/// What annotations stand before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotated {
    /// The member itself: a field, component, method or constructor, or for a
    /// [`MemberKind::Header`](super::MemberKind::Header) its class, package or module.
    Member,
    /// The member's formal at this position.
    Parameter(u32),
    /// Any other variable.
    Local(LocalId),
    /// The member's receiver parameter.
    Receiver,
    /// A type parameter.
    TypeParameter,
    /// A primitive, a simple name, a wildcard, or the last name of a qualified type.
    Type,
    /// A pair of brackets, or a `...`.
    Dimension {
        /// The variable's name if the brackets follow it, and otherwise the type's first token.
        owner: TokenIndex,
        /// How many dimensions the components of this array have.
        inner: u16,
    },
    /// A name of a qualified type other than its last: that type, in a copy of its own, and the
    /// name's position in it.
    Qualifier(TypeRefId, u32),
}

bitflags::bitflags! {
    /// The constants of `java.lang.annotation.ElementType`, by their names there.
    #[allow(missing_docs)]
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Targets: u16 {
        /// A class or interface.
        const TYPE = 1;
        /// A field or an enum constant.
        const FIELD = 1 << 1;
        /// A method.
        const METHOD = 1 << 2;
        /// A formal, exception or lambda parameter.
        const PARAMETER = 1 << 3;
        /// A constructor.
        const CONSTRUCTOR = 1 << 4;
        /// A local variable.
        const LOCAL_VARIABLE = 1 << 5;
        /// An annotation interface.
        const ANNOTATION_TYPE = 1 << 6;
        /// A package.
        const PACKAGE = 1 << 7;
        /// A type parameter.
        const TYPE_PARAMETER = 1 << 8;
        /// The use of a type.
        const TYPE_USE = 1 << 9;
        /// A module.
        const MODULE = 1 << 10;
        /// A record component.
        const RECORD_COMPONENT = 1 << 11;
    }
}

/// How long an annotation is kept, shortest first.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Retention {
    Source,
    #[default]
    Class,
    Runtime,
}

/// What the annotations of an annotation interface say of it (JLS 9.6.4).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MetaAnnotations {
    /// Its `@Target`, if it has one.
    pub targets: Option<Targets>,
    /// Its `@Retention`.
    pub retention: Retention,
    /// The container that its `@Repeatable` names.
    pub container: Option<TypeRef>,
    /// Whether it is `@Inherited`.
    pub is_inherited: bool,
    /// Whether it is `@Documented`.
    pub is_documented: bool,
}
