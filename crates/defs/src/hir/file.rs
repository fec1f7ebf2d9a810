//! A whole lowered file.

use std::sync::Arc;

use slc_syntax::SyntaxError;

use super::{Body, ClassDecl, Ident, ModuleDecl, Span, TokenIndex};
use crate::Name;

/// Everything that one parse of a file gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoweredFile {
    /// The package and imports.
    pub header: FileHeader,
    /// Top-level and member classes in source order, each before its members. An
    /// [implicit](super::ClassKind::is_implicit) class comes first, if the file has one.
    /// A class whose name is missing is left out. Those that Lombok generates come last.
    pub classes: Vec<LoweredClass>,
    /// Every identifier after the imports, once, in no order.
    pub mentions: Box<[Name]>,
    /// What the parser reported.
    pub errors: Vec<SyntaxError>,
    /// How many lines the file has.
    pub lines: u32,
    /// [How many tokens](slc_syntax::Tokens::count_before_lines) come before each, if that was
    /// asked for. It saves a build from lexing the text again.
    pub tokens_before_lines: Option<Box<[u32]>>,
}

impl LoweredFile {
    /// Whether `name` is written in an import, or after the imports.
    pub fn writes(&self, name: Name) -> bool {
        let mut imported = self.header.imports.iter().flat_map(|import| &import.path);
        self.mentions.contains(&name) || imported.any(|ident| ident.name == name)
    }
}

/// The package and imports, whose tokens count from the start of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileHeader {
    /// The names in the `package` line.
    pub package: Box<[Ident]>,
    /// The imports, less any that is broken.
    pub imports: Box<[Import]>,
    /// The module that the file declares.
    pub module: Option<Box<ModuleDecl>>,
}

/// One import.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    /// The dotted names, without a final `*`.
    pub path: Box<[Ident]>,
    /// Whether it says `static`.
    pub is_static: bool,
    /// Whether it says `module`. It then counts as on demand, and its path is a module's name.
    pub is_module: bool,
    /// Whether it ends in `.*`.
    pub is_on_demand: bool,
    /// From `import` to `;`.
    pub span: Span,
}

/// A top-level or member class, outside any body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoweredClass {
    /// The class it is a member of, as an index into [`LoweredFile::classes`]. A top-level class
    /// has none, even in a file with globals.
    pub parent: Option<u32>,
    /// Its scope.
    pub decl: Arc<ClassDecl>,
    /// Its tokens, counted from the start of the file. Those of an implicit class are the whole file.
    pub extent: Span,
    /// One entry for each of `decl.members`.
    pub members: Box<[LoweredMember]>,
}

/// Where a member is, and its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoweredMember {
    /// The first token of the declaration, counted from the start of the file.
    pub first_token: TokenIndex,
    /// Its last token likewise: for a field, that of its own declarator.
    pub last_token: TokenIndex,
    /// Its block, or its initialiser and sizes, and its annotations. A member with none of these
    /// has no body.
    pub body: Option<Arc<Body>>,
}
