//! A variable's family, size and attributes.

use std::fmt;

use slc_defs::hir::{Local, LocalKind};

use crate::{Field, Program, Ty};

/// What sort of variable a declaration makes, which decides where it lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Declared in code. It lives in the frame.
    Local,
    /// A formal of a method, a constructor or a lambda. It lives in the frame.
    Parameter,
    /// A field that is not static. It lives in each object.
    InstanceField,
    /// A static field. It lives in the class.
    ClassField,
    /// Declared at the top of a file. It lives in static storage.
    Global,
    /// Declared `static` in code. It lives in static storage.
    StaticLocal,
}

impl Family {
    /// The family of a variable declared in a body.
    pub fn of_local(local: &Local) -> Self {
        match local.kind {
            LocalKind::Parameter | LocalKind::LambdaParameter => Self::Parameter,
            LocalKind::Variable if local.modifiers.is_static() => Self::StaticLocal,
            _ => Self::Local,
        }
    }

    /// The family of a field or global.
    pub fn of_field(program: Program<'_>, field: Field) -> Self {
        if program.info(field.id.class).is_globals() {
            Self::Global
        } else if field.modifiers.is_static() {
            Self::ClassField
        } else {
            Self::InstanceField
        }
    }

    /// Its name in the language reference, such as `instance field`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Local => "local",
            Self::Parameter => "parameter",
            Self::InstanceField => "instance field",
            Self::ClassField => "class field",
            Self::Global => "global",
            Self::StaticLocal => "static local",
        }
    }

    /// Whether it lives in the frame.
    pub fn is_auto(self) -> bool {
        matches!(self, Self::Local | Self::Parameter)
    }

    /// Whether the program has one copy of it.
    pub fn is_static(self) -> bool {
        matches!(self, Self::ClassField | Self::Global | Self::StaticLocal)
    }
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// The facts from which a variable's attributes follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attributes {
    /// Its family, or that of the array it is an element of.
    pub family: Family,
    /// Whether the program declares it, rather than the library.
    pub is_in_program: bool,
    /// Whether it is an element of a sized array.
    pub is_sub_variable: bool,
    /// Whether it is not a sized array.
    pub is_scalar: bool,
    /// Whether it is passed with `ref` or, being a sized array, converted.
    pub is_addr_taken: bool,
}

impl Attributes {
    /// Whether it is a formal.
    pub fn is_param(self) -> bool {
        self.family == Family::Parameter && !self.is_sub_variable
    }

    /// Whether it is static and defined in the program.
    pub fn has_var_def(self) -> bool {
        self.family.is_static() && self.is_in_program && !self.is_sub_variable
    }

    /// Whether it must live in memory, and not in a register.
    pub fn is_spilled(self) -> bool {
        !self.family.is_auto() || self.is_addr_taken || !self.is_scalar || self.is_sub_variable
    }
}

/// The size of a variable of type `ty`, with these sizes if it is a sized array. It is zero if the
/// type or a size is in error.
pub fn size_in_bytes(ty: Ty, sizes: &[u32]) -> u64 {
    let element = sizes.iter().fold(ty, |ty, _| ty.component().unwrap_or(Ty::ERROR));
    let size = if element.is_error() || element == Ty::VOID { 0 } else { element.size() };
    sizes.iter().fold(size, |size, &length| size.saturating_mul(length.into()))
}
