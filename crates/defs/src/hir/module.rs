//! Module declarations (JLS 7.7). Their tokens count from the start of the file.

use super::{Ident, Span, TypeRef};
use crate::Name;

/// The dotted name of a module or a package.
pub type DottedName = Box<[Ident]>;

/// The dotted name that some identifiers spell.
pub fn dotted_name(path: &[Ident]) -> Name {
    path.iter().fold(Name::EMPTY, |all, part| all.join(part.name))
}

/// The declaration in a `module-info` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModuleDecl {
    /// Its name.
    pub name: DottedName,
    /// Whether it says `open`.
    pub is_open: bool,
    /// Its directives in order, less any that is broken.
    pub directives: Box<[Directive]>,
    /// From `open` or `module` to its name.
    pub span: Span,
}

/// One line of a module declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directive {
    /// What it says.
    pub kind: DirectiveKind,
    /// From its keyword to its `;`.
    pub span: Span,
}

/// The forms of directive.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    Requires { module: DottedName, is_static: bool, is_transitive: bool },
    Exports { package: DottedName, to: Box<[DottedName]> },
    Opens { package: DottedName, to: Box<[DottedName]> },
    Uses(TypeRef),
    Provides { service: TypeRef, with: Box<[TypeRef]> },
}
