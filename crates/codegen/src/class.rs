//! A class as its class file has it: with every implicit and synthetic member.

use std::sync::Arc;

use slc_defs::{ClassId, Name};
use slc_refs::{Field, Method, Ty};

use crate::tree::{Position, Stmt, VariableId};

/// The access flags of JVMS 4.1, 4.5 and 4.6.
pub(crate) mod flags {
    use slc_defs::hir::Modifiers;

    pub(crate) const PUBLIC: u16 = 0x1;
    pub(crate) const PRIVATE: u16 = 0x2;
    pub(crate) const PROTECTED: u16 = 0x4;
    pub(crate) const STATIC: u16 = 0x8;
    pub(crate) const FINAL: u16 = 0x10;
    pub(crate) const SYNCHRONIZED: u16 = 0x20;
    pub(crate) const VOLATILE: u16 = 0x40;
    pub(crate) const BRIDGE: u16 = 0x40;
    pub(crate) const TRANSIENT: u16 = 0x80;
    pub(crate) const VARARGS: u16 = 0x80;
    pub(crate) const NATIVE: u16 = 0x100;
    pub(crate) const INTERFACE: u16 = 0x200;
    pub(crate) const ABSTRACT: u16 = 0x400;
    pub(crate) const STRICT: u16 = 0x800;
    pub(crate) const SYNTHETIC: u16 = 0x1000;
    pub(crate) const ANNOTATION: u16 = 0x2000;
    pub(crate) const ENUM: u16 = 0x4000;
    pub(crate) const MANDATED: u16 = 0x8000;

    /// The flags that stand for keywords, less `strictfp`.
    pub(crate) fn of(modifiers: Modifiers) -> u16 {
        let pairs = [
            (Modifiers::PUBLIC, PUBLIC),
            (Modifiers::PRIVATE, PRIVATE),
            (Modifiers::PROTECTED, PROTECTED),
            (Modifiers::STATIC, STATIC),
            (Modifiers::FINAL, FINAL),
            (Modifiers::SYNCHRONIZED, SYNCHRONIZED),
            (Modifiers::VOLATILE, VOLATILE),
            (Modifiers::TRANSIENT, TRANSIENT),
            (Modifiers::NATIVE, NATIVE),
            (Modifiers::ABSTRACT, ABSTRACT),
        ];
        pairs.iter().filter(|it| modifiers.contains(it.0)).fold(0, |all, it| all | it.1)
    }
}

/// A class, ready to be written.
pub(crate) struct Class {
    pub(crate) id: ClassId,
    pub(crate) origin: ClassOrigin,
    pub(crate) fields: Vec<FieldHeader>,
    pub(crate) methods: Vec<Definition>,
}

/// Why a file has a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClassOrigin {
    Declared,
    Helper(HelperClass),
    /// It is the [interface](crate::unit::Unit::reference_interface) of some `ref` parameters.
    Reference,
}

/// A method with its code.
pub(crate) struct Definition {
    pub(crate) header: MethodHeader,
    /// One for each parameter of the header.
    pub(crate) parameters: Vec<VariableId>,
    pub(crate) body: Option<Stmt>,
}

impl Definition {
    /// The variables of the parameters that stand for formals.
    pub(crate) fn formals(&self) -> impl Iterator<Item = VariableId> + Clone {
        let parameters = self.parameters.iter().zip(&self.header.parameters);
        parameters.filter(|it| it.1.is_formal).map(|it| *it.0)
    }
}

/// A field of a class file.
#[derive(Clone, Debug)]
pub(crate) struct FieldHeader {
    pub(crate) flags: u16,
    pub(crate) name: Name,
    /// Erased.
    pub(crate) ty: Ty,
    /// Its declaration. A synthetic field has none.
    pub(crate) declared: Option<Field>,
}

/// A method of a class file.
#[derive(Clone, Debug)]
pub(crate) struct MethodHeader {
    pub(crate) flags: u16,
    pub(crate) name: Name,
    /// All that its descriptor has.
    pub(crate) parameters: Vec<Parameter>,
    /// Erased.
    pub(crate) result: Ty,
    pub(crate) origin: MethodOrigin,
}

/// A parameter in a method's descriptor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    /// `FINAL`, `SYNTHETIC` and `MANDATED`, as `MethodParameters` has them.
    pub(crate) flags: u16,
    pub(crate) name: Name,
    /// Erased.
    pub(crate) ty: Ty,
    /// Whether it stands for a formal, and is no enclosing instance, captured variable, or name
    /// or ordinal of an enum constant.
    pub(crate) is_formal: bool,
}

/// Why a class has a method.
#[derive(Clone, Debug)]
pub(crate) enum MethodOrigin {
    /// It is written, or the language declares it.
    Declared(Arc<Method>),
    /// It constructs an anonymous class with this constructor of the superclass, whose types are
    /// those of the call. An interface has none.
    AnonymousConstructor(Option<Arc<Method>>),
    Bridge(Bridge),
    /// The body of a lambda, which may stand for a method reference or a `ref` argument.
    Lambda {
        throws: Vec<Ty>,
        at: Position,
        is_written: bool,
    },
    /// An accessor, `<clinit>` or the like, with the erased types that it throws.
    Synthetic(Vec<Ty>),
}

/// A method with the descriptor of `overridden` that calls `implementation`. Both are as declared.
#[derive(Clone, Debug)]
pub(crate) struct Bridge {
    pub(crate) overridden: Arc<Method>,
    pub(crate) implementation: Arc<Method>,
}

/// A class `Top$1` that holds what `Top` and its classes need and cannot hold themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HelperClass {
    /// An id that only [`Unit::class_name`](crate::unit::Unit::class_name) knows.
    pub(crate) id: ClassId,
    pub(crate) top_level: ClassId,
}
