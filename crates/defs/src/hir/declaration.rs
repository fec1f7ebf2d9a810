//! Classes and members, without their code.

use std::sync::Arc;

use super::{Body, Ident, Span, TokenIndex, TypeRef};
use crate::Name;

bitflags::bitflags! {
    /// Modifier keywords, and facts that ride along with them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u32 {
        /// `public`
        const PUBLIC = 1;
        /// `protected`
        const PROTECTED = 1 << 1;
        /// `private`
        const PRIVATE = 1 << 2;
        /// `static`
        const STATIC = 1 << 3;
        /// `final`
        const FINAL = 1 << 4;
        /// `abstract`
        const ABSTRACT = 1 << 5;
        /// `default`
        const DEFAULT = 1 << 6;
        /// `native`
        const NATIVE = 1 << 7;
        /// `synchronized`
        const SYNCHRONIZED = 1 << 8;
        /// `transient`
        const TRANSIENT = 1 << 9;
        /// `volatile`
        const VOLATILE = 1 << 10;
        /// `strictfp`
        const STRICTFP = 1 << 11;
        /// Annotated `@Override` or `@java.lang.Override`.
        const OVERRIDE = 1 << 12;
        /// Annotated `@Bridge`, which means something only in the library.
        const BRIDGE = 1 << 13;
        /// A method or constructor whose last parameter is written with `...`.
        const VARARGS = 1 << 14;
        /// A `ref` parameter.
        const REF = 1 << 15;
        /// A variable declared with sizes.
        const SIZED = 1 << 16;
        /// A field with an initialiser, or a method or constructor with a body.
        const DEFINED = 1 << 17;
        /// Its header has a syntax error, or it is a class that lost members to one.
        const BROKEN = 1 << 18;
    }
}

impl Modifiers {
    /// The three access keywords.
    pub const ACCESS: Self = Self::PUBLIC.union(Self::PROTECTED).union(Self::PRIVATE);
    /// The flags that are keywords.
    pub const KEYWORDS: Self = Self::from_bits_retain(Self::OVERRIDE.bits() - 1);

    /// Whether it has `static`.
    pub fn is_static(self) -> bool {
        self.contains(Self::STATIC)
    }

    /// Whether a static import can give it. An import stands outside every class.
    pub fn is_importable(self) -> bool {
        self.is_static() && !self.contains(Self::PRIVATE)
    }

    /// Whether it has `final`.
    pub fn is_final(self) -> bool {
        self.contains(Self::FINAL)
    }

    /// Whether it has `abstract`.
    pub fn is_abstract(self) -> bool {
        self.contains(Self::ABSTRACT)
    }

    /// The keywords among them, with spaces between.
    pub fn keywords(self) -> String {
        let names = (self & Self::KEYWORDS).iter_names().map(|(name, _)| name.to_lowercase());
        names.collect::<Vec<_>>().join(" ")
    }
}

/// What sort of class a declaration makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClassKind {
    /// A class, named or anonymous.
    Class,
    /// An interface.
    Interface,
    /// The unnamed class that holds a file's top-level variables and functions.
    Globals,
    /// An `enum`, record or annotation declaration. It has a name and nothing else.
    Unsupported,
}

/// A class without its members.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClassHeader {
    /// Its sort.
    pub kind: ClassKind,
    /// Its name. That of an anonymous class is empty and at the `{` of its body; that of the
    /// globals is empty and at the file's first token.
    pub name: Ident,
    /// Its modifiers as written.
    pub modifiers: Modifiers,
    /// The `class` or `interface` keyword, where javac reports the class.
    pub keyword: TokenIndex,
    /// The `@` of `@Override`, if it wrongly has that; else zero.
    pub override_token: TokenIndex,
    /// What a class extends. An anonymous class has none: its `new` expression names it.
    pub superclass: Option<TypeRef>,
    /// What a class implements, or an interface extends.
    pub interfaces: Box<[TypeRef]>,
}

impl ClassHeader {
    /// Where errors about the whole class go: its name, or the line of `keyword` if that is earlier.
    pub fn report_span(&self) -> Span {
        Span { focus: self.keyword, ..self.name.span() }
    }
}

/// A class's scope: its header and what it declares, in source order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassDecl {
    /// The header.
    pub header: ClassHeader,
    /// One entry for each declarator, method, constructor and initialiser block. One whose
    /// name is missing is left out. No default constructor is added.
    pub members: Box<[Arc<MemberDecl>]>,
}

/// What sort of member a declaration makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberKind {
    /// A field or global variable.
    Field,
    /// A method or global function.
    Method,
    /// A constructor, named [`Name::CONSTRUCTOR`].
    Constructor,
    /// A static or instance initialiser block, named [`Name::INITIALIZER`].
    Initializer,
}

/// A member's identity in its class, which inserting other members leaves alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberKey {
    /// Its sort.
    pub kind: MemberKind,
    /// Its name.
    pub name: Name,
    /// How many earlier members of the class have this kind and name.
    pub index: u32,
}

/// A member's header. Its owner's first token is that of the whole declaration, annotations
/// included, so the declarators of `int a, b;` share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemberDecl {
    /// Its identity.
    pub key: MemberKey,
    /// Its name, or the `{` of an initialiser block.
    pub name_token: TokenIndex,
    /// Its modifiers as written, with `VARARGS`, `SIZED`, `DEFINED` and `BROKEN`.
    pub modifiers: Modifiers,
    /// The `@` of `@Override`, if it has that; else zero.
    pub override_token: TokenIndex,
    /// A field's type or a method's result.
    pub ty: TypeRef,
    /// The `this` written before the formals.
    pub receiver: Option<Box<ReceiverParameter>>,
    /// The formals, in order.
    pub parameters: Box<[Parameter]>,
    /// The `throws` clause.
    pub throws: Box<[TypeRef]>,
}

/// A formal parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Its name.
    pub name: Ident,
    /// Its type. That of a varargs parameter is the array type.
    pub ty: TypeRef,
    /// Its modifiers as written, with `REF`, and `SIZED` if it wrongly has sizes.
    pub modifiers: Modifiers,
}

/// `T this` or `Outer Outer.this`, which declares nothing and only restates the type of `this`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReceiverParameter {
    /// Its type.
    pub ty: TypeRef,
    /// The class before `.this`.
    pub qualifier: Option<TypeRef>,
    /// The `this`.
    pub keyword: TokenIndex,
}

impl MemberDecl {
    /// The name's token.
    pub fn name_span(&self) -> Span {
        Span::token(self.name_token)
    }
}

impl Body {
    /// Whether other files can observe this body: it belongs to a sized field, or to one that
    /// may be a constant, so it is part of the file's outline.
    pub fn is_in_outline(&self) -> bool {
        !self.code.sizes.is_empty() || self.code.is_constant_shaped
    }
}
