//! Editor features: what a [`Snapshot`] answers about a place in a file.
//!
//! A place is a path and a byte offset. An offset just after a name still means that name. Any
//! offset is allowed, and a path that is not known gives an empty answer.
//!
//! `occurrence` says what each identifier names, from the links that the Ref pass recorded, and
//! `describe` says what that is. Every feature is built on those two, and resolves no name again.

mod annotations;
mod answers;
mod assists;
mod calls;
mod code_actions;
mod completion;
mod cursor;
mod describe;
mod entity;
pub(crate) mod expected_type;
mod hover;
mod implicit_calls;
mod inlay_hints;
mod javadoc;
mod lambdas;
mod library;
mod main_method;
mod modules;
mod moves;
mod navigation;
mod occurrence;
mod overriding;
mod references;
mod rename;
mod safe_fixes;
pub(crate) mod scratch;
mod semantic_tokens;
mod signature_help;
mod structure;
pub(crate) mod subtypes;
mod symbols;
mod typing_position;

pub use answers::*;
pub use assists::Assist;
use camino::Utf8Path;
pub(crate) use completion::{Catalog, ClassPaths, NamedClasses};
pub use completion::{Completion, Completions};
use cursor::Cursor;
pub use javadoc::Documentation;
pub use safe_fixes::SafeFixes;
pub use signature_help::{CallSignature, SignatureHelp};
use slc_syntax::{TextRange, TextSize};

use crate::{Cancelled, Location, Snapshot};

impl Snapshot {
    fn query_cursor<T: Default>(
        &self,
        path: &Utf8Path,
        offset: TextSize,
        question: impl FnOnce(&Cursor<'_>) -> T,
    ) -> Result<T, Cancelled> {
        self.query_file(path, |db, file| {
            Cursor::at(db, file, offset).map(|cursor| question(&cursor)).unwrap_or_default()
        })
    }

    /// The declaration that the name at a place declares or refers to. A package has none.
    ///
    /// In `new C()` that is the constructor if one is written, and else the class. To ask more
    /// about a symbol, pass the start of its `location`.
    pub fn symbol_at(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Option<Symbol>, Cancelled> {
        self.query_cursor(path, offset, |cursor| cursor.view().symbol(cursor.occurrence.entity))
    }

    /// What to show about the name at a place.
    pub fn hover(&self, path: &Utf8Path, offset: TextSize) -> Result<Option<Hover>, Cancelled> {
        self.query_cursor(path, offset, hover::hover)
    }

    /// Where the name at a place is declared, which may be in the source or the outline of a library
    /// class. A static import may name several members.
    pub fn definition(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Location>, Cancelled> {
        self.query_cursor(path, offset, navigation::definition)
    }

    /// One step up from the name at a place: the methods that a method directly overrides, the
    /// direct supertypes of a class, or the constructor that a constructor starts with.
    pub fn super_declarations(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Location>, Cancelled> {
        self.query_cursor(path, offset, navigation::super_declarations)
    }

    /// The class of a variable, of its elements if it is an array, or of a method's result.
    pub fn type_definition(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Location>, Cancelled> {
        self.query_cursor(path, offset, navigation::type_definition)
    }

    /// The workspace's subtypes of a class at any depth, or the methods that override a method,
    /// with the lambdas and method references that implement either.
    pub fn implementations(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Location>, Cancelled> {
        self.search(path, offset, navigation::implementations, |it| it)
    }

    /// The declaration of the name at a place and every use of it, by path and offset. Those of a
    /// method take in the methods that it overrides or is overridden by.
    pub fn references(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Reference>, Cancelled> {
        self.search(path, offset, references::references, |it| &it.location)
    }

    /// The names in the same file that link to exactly that declaration.
    pub fn highlights(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Reference>, Cancelled> {
        self.query_cursor(path, offset, references::highlights)
    }

    /// Where a type hierarchy starts: the class named at a place, or that of a constructor.
    pub fn type_hierarchy_root(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Option<Symbol>, Cancelled> {
        self.query_cursor(path, offset, |cursor| cursor.view().class_symbol(cursor.class()?))
    }

    /// The superclass, then the interfaces, of the class named at a place.
    pub fn direct_supertypes(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Symbol>, Cancelled> {
        self.query_cursor(path, offset, navigation::direct_supertypes)
    }

    /// The workspace's classes that directly extend or implement the class named at a place.
    pub fn direct_subtypes(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Symbol>, Cancelled> {
        self.search(path, offset, navigation::direct_subtypes, |it| &it.location)
    }

    /// Where a call hierarchy starts: the method, function or constructor named at a place.
    pub fn call_hierarchy_root(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Option<Symbol>, Cancelled> {
        self.query_cursor(path, offset, calls::root)
    }

    /// The members whose code calls the one named at a place.
    pub fn incoming_calls(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Calls>, Cancelled> {
        self.search(path, offset, calls::incoming, |it| &it.symbol.location)
    }

    /// What the code of the member named at a place calls, in the order of the first calls.
    pub fn outgoing_calls(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Vec<Calls>, Cancelled> {
        self.query_cursor(path, offset, calls::outgoing)
    }

    /// The name at a place, if it can be renamed.
    pub fn prepare_rename(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Result<Location, RenameError>, Cancelled> {
        self.prepare_rename_among(&[], path, offset)
    }

    /// Like [`Self::prepare_rename`], for [`Self::rename_among`].
    pub fn prepare_rename_among(
        &self,
        others: &[Self],
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Result<Location, RenameError>, Cancelled> {
        let editable = rename::Editable::among(others);
        let answer = self.query_cursor(path, offset, |at| Some(rename::prepare(at, &editable)))?;
        Ok(answer.unwrap_or(Err(RenameError::NoSymbol)))
    }

    /// The edits that rename a symbol everywhere: a method with all that it overrides or is
    /// overridden by, a class with its constructors and its file, and a package with its folders.
    ///
    /// A name that would cause an error, or change what any identifier links to, is refused.
    pub fn rename(
        &self,
        path: &Utf8Path,
        offset: TextSize,
        new_name: &str,
    ) -> Result<Result<Rename, RenameError>, Cancelled> {
        self.rename_among(&[], path, offset, new_name)
    }

    /// Like [`Self::rename`], in other workspaces too, which may check or load the same files.
    /// Check each of them first, so that it has loaded what it uses.
    pub fn rename_among(
        &self,
        others: &[Self],
        path: &Utf8Path,
        offset: TextSize,
        new_name: &str,
    ) -> Result<Result<Rename, RenameError>, Cancelled> {
        rename::rename_among(self, others, path, offset, new_name)
    }

    /// A file's module, classes, members and globals as a tree, in source order.
    pub fn document_symbols(&self, path: &Utf8Path) -> Result<Vec<DocumentSymbol>, Cancelled> {
        self.query_file(path, symbols::document_symbols)
    }

    /// At most `limit` of the checked files' classes, members and globals whose names hold the
    /// letters of `query` in order, in any case. The best matches come first.
    pub fn workspace_symbols(&self, query: &str, limit: usize) -> Result<Vec<Symbol>, Cancelled> {
        self.query(|db| symbols::workspace_symbols(db, query, limit))
    }

    /// What each resolved identifier is, in source order: in `range`, or else in the whole file.
    pub fn semantic_tokens(
        &self,
        path: &Utf8Path,
        range: Option<TextRange>,
    ) -> Result<Vec<SemanticToken>, Cancelled> {
        self.query_file(path, |db, file| semantic_tokens::semantic_tokens(db, file, range))
    }

    /// Parameter names, inferred types and folded constants, in source order: in `range`, or else in
    /// the whole file.
    pub fn inlay_hints(
        &self,
        path: &Utf8Path,
        range: Option<TextRange>,
    ) -> Result<Vec<InlayHint>, Cancelled> {
        self.query_file(path, |db, file| inlay_hints::inlay_hints(db, file, range))
    }

    /// The braces, text blocks, comments and imports that span several lines, in source order.
    pub fn folds(&self, path: &Utf8Path) -> Result<Vec<Fold>, Cancelled> {
        self.query_file(path, structure::folds)
    }

    /// For each offset, the ranges that a selection grows through, innermost first. Each is larger
    /// than the one before, and the last is the whole file.
    pub fn selection_ranges(
        &self,
        path: &Utf8Path,
        offsets: &[TextSize],
    ) -> Result<Vec<Vec<TextRange>>, Cancelled> {
        self.query_file(path, |db, file| structure::selection_ranges(db, file, offsets))
    }
}
