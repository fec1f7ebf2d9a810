//! Classes and members, without their code.

use std::sync::Arc;

use super::{
    Body, ElementRef, Ident, MetaAnnotations, Span, TokenIndex, TypeParameterDecl, TypeRef,
};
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
        /// `sealed`
        const SEALED = 1 << 12;
        /// `non-sealed`
        const NON_SEALED = 1 << 13;
        /// A method or constructor whose last parameter is written with `...`.
        const VARARGS = 1 << 14;
        /// A `ref` parameter.
        const REF = 1 << 15;
        /// A variable declared with sizes.
        const SIZED = 1 << 16;
        /// A field with an initialiser, a method or constructor with a body, or an annotation
        /// element with a default.
        const DEFINED = 1 << 17;
        /// Its header has a syntax error, or it is a class that lost members to one.
        const BROKEN = 1 << 18;
        /// Annotated with `@Override`, whatever that means there, or with `@java.lang.Override`.
        const OVERRIDE = 1 << 19;
        /// Annotated with a name that ends in `Deprecated`, or marked so in a class file.
        const DEPRECATED = 1 << 20;
        /// A field that is an enum constant. It has `public static final` too.
        const ENUM_CONSTANT = 1 << 21;
        /// A field that is a record component. It has `private final` too, and `VARARGS` if it is
        /// written with `...`.
        const COMPONENT = 1 << 22;
        /// A record's compact constructor. Its parameters are copies of the components, with every
        /// token at the constructor's name.
        const COMPACT = 1 << 23;
        /// A member that the language declares, such as an enum's `values`, or a member or class
        /// that Lombok generates. Its tokens mean nothing.
        const IMPLICIT = 1 << 24;
        /// An enum constant that has a class body, or an enum with such a constant.
        const SPECIALIZED = 1 << 25;
        /// A preview API of the library, other than a reflective one.
        const PREVIEW = 1 << 26;
        /// `DEPRECATED`, with `forRemoval = true`.
        const FOR_REMOVAL = 1 << 27;
        /// Annotated with a name that ends in `SafeVarargs`.
        const SAFE_VARARGS = 1 << 28;
        /// A method with a `default` value in place of a body. It has `DEFINED` too.
        const DEFAULT_VALUE = 1 << 29;
        /// Its `@Override` is written with the package, and so needs no lookup.
        const QUALIFIED_OVERRIDE = 1 << 30;
    }
}

impl Modifiers {
    /// The three access keywords.
    pub const ACCESS: Self = Self::PUBLIC.union(Self::PROTECTED).union(Self::PRIVATE);
    /// The flags that are keywords.
    pub const KEYWORDS: Self = Self::from_bits_retain(Self::VARARGS.bits() - 1);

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
        let names = (self & Self::KEYWORDS)
            .iter_names()
            .map(|(name, _)| name.to_lowercase().replace('_', "-"));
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
    /// An enum.
    Enum,
    /// A record. Its components are its first members.
    Record,
    /// An annotation interface.
    Annotation,
    /// The unnamed class that holds the top-level variables and functions of a `.sl` file.
    Globals,
    /// The unnamed class of a compact source file (JLS 7.3). The file's classes are its members.
    Compact,
    /// The unnamed class that holds the annotations of a package or a module, if it has any.
    Unit,
    /// A class that no longer exists, or whose class file could not be read.
    Missing,
}

impl ClassKind {
    /// Whether it is an interface, an annotation interface included.
    pub fn is_interface(self) -> bool {
        matches!(self, Self::Interface | Self::Annotation)
    }

    /// Whether a file has such a class without declaring it.
    pub fn is_implicit(self) -> bool {
        matches!(self, Self::Globals | Self::Compact | Self::Unit)
    }
}

/// A class without its members.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ClassHeader {
    /// Its sort.
    pub kind: ClassKind,
    /// Its name. That of an anonymous class is empty and at the `{` of its body; that of an
    /// [implicit](ClassKind::is_implicit) class is empty and at the file's first token.
    pub name: Ident,
    /// Its modifiers as written.
    pub modifiers: Modifiers,
    /// The token at which javac reports the class: `class`, `interface`, `enum` or `record`.
    pub keyword: TokenIndex,
    /// Its type parameters.
    pub type_parameters: Box<[TypeParameterDecl]>,
    /// What a class extends. An anonymous class has none: its `new` expression names it.
    pub superclass: Option<TypeRef>,
    /// What a class implements, or an interface extends.
    pub interfaces: Box<[TypeRef]>,
    /// Its `permits` clause.
    pub permits: Box<[TypeRef]>,
    /// What the class file of an annotation interface says of it. In source, the code of the
    /// class's [`MemberKind::Header`] says that.
    pub meta_annotations: Option<Box<MetaAnnotations>>,
}

impl ClassHeader {
    /// The header of a class that has no name, and stands at `token`.
    pub(crate) fn unnamed(kind: ClassKind, token: TokenIndex) -> Self {
        Self {
            kind,
            name: Ident { name: Name::EMPTY, token },
            modifiers: Modifiers::empty(),
            keyword: token,
            type_parameters: Box::default(),
            superclass: None,
            interfaces: Box::default(),
            permits: Box::default(),
            meta_annotations: None,
        }
    }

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
    /// name is missing is left out. No implicit member is added.
    pub members: Box<[Arc<MemberDecl>]>,
    /// The members that Lombok adds.
    pub generated: Box<[Generated]>,
}

/// A member that Lombok generates. It has no code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    /// Its header, which is `IMPLICIT`.
    pub decl: Arc<MemberDecl>,
    /// What stands for its declaration.
    pub origin: GeneratedFrom,
    /// Whether it is a constructor that leaves blank final fields unassigned.
    pub leaves_finals: bool,
    /// Whether it is a constructor that starts with `super()`.
    pub calls_plain_super: bool,
}

/// The declaration that a member is generated for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeneratedFrom {
    /// Its class.
    Class,
    /// A field of its class.
    Member(MemberKey),
    /// A member of the class around its own, which is a builder.
    OuterMember(MemberKey),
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
    /// The annotations in the class's own header, as a member named [`Name::HEADER`], so that they
    /// have a body. It comes first, and starts at the class's first token. A class without
    /// annotations there has none. Those of a record component belong to the component.
    Header,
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
    /// A method's or constructor's type parameters.
    pub type_parameters: Box<[TypeParameterDecl]>,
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

/// A constant in a class file. One of type `boolean`, `byte`, `short` or `char` is an `Int`.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Literal {
    Int(i32),
    Long(i64),
    /// The value's bits.
    Float(u32),
    /// The value's bits.
    Double(u64),
    /// UTF-16.
    String(Box<[u16]>),
}

impl MemberDecl {
    /// A member with nothing but a name.
    pub(crate) fn bare(key: MemberKey, name_token: TokenIndex) -> Self {
        Self {
            key,
            name_token,
            modifiers: Modifiers::empty(),
            override_token: 0,
            type_parameters: Box::default(),
            ty: TypeRef { element: ElementRef::Void, dimensions: 0, span: Span::token(name_token) },
            receiver: None,
            parameters: Box::default(),
            throws: Box::default(),
        }
    }

    /// The name's token.
    pub fn name_span(&self) -> Span {
        Span::token(self.name_token)
    }
}

impl Body {
    /// Whether other files can observe this body, which makes it part of the file's outline. It
    /// belongs to a sized field, to one that may be a constant, or to the header of an annotation
    /// interface. `class` is the sort of its member's class.
    pub fn is_in_outline(&self, class: ClassKind) -> bool {
        !self.code.sizes.is_empty()
            || self.code.is_constant_shaped
            || (self.member.key.kind == MemberKind::Header && class == ClassKind::Annotation)
    }
}
