//! Nests a file's scopes by their tokens, and puts each declaration in its scope.

use std::cmp::Reverse;
use std::ops::Index;

use slc_defs::hir::{MemberDecl, Span, TokenIndex};
use slc_defs::{ClassId, File};
use slc_refs::TypedBody;

use super::outline::Outline;
use super::{ScopeId, ScopeKind};
use crate::TextSize;
use crate::database::Database;
use crate::file_links::FileBody;
use crate::views::Symbol;

/// A symbol and the token of its name.
pub(crate) struct Declared {
    pub(crate) token: TokenIndex,
    pub(crate) symbol: Symbol,
    /// The class that it is.
    pub(crate) class: Option<ClassId>,
}

impl Declared {
    pub(super) fn new(token: TokenIndex, symbol: Symbol) -> Self {
        Self { token, symbol, class: None }
    }
}

/// One scope. Its tokens count from the start of the file.
pub(crate) struct ScopeNode<'a> {
    pub(crate) kind: ScopeKind,
    pub(crate) name: String,
    pub(crate) span: Span,
    pub(crate) parent: Option<ScopeId>,
    /// The class, or the globals, whose scope it is.
    pub(crate) class: Option<ClassId>,
    /// The method or initialiser whose scope it is.
    pub(crate) member: Option<&'a MemberDecl>,
    /// The body that it lies in.
    pub(crate) body: Option<&'a TypedBody>,
    /// In source order.
    pub(crate) symbols: Vec<Declared>,
}

/// A file's scopes in the order they open.
pub(crate) struct ScopeTree<'a> {
    pub(crate) file: File,
    scopes: Vec<ScopeNode<'a>>,
}

const PACKAGE: ScopeId = ScopeId(0);

impl<'a> ScopeTree<'a> {
    /// The scopes of a file's classes and members, and those inside `bodies`.
    pub(crate) fn new(db: &'a Database, file: File, bodies: &'a [FileBody]) -> Self {
        let mut outline = Outline::new(db, file, bodies);
        outline.scopes.sort_by_key(|scope| (scope.span.first, Reverse(scope.span.last)));
        let mut tree = Self { file, scopes: outline.scopes };
        tree.nest();
        for declared in outline.unplaced {
            let scope = tree.at(declared.token);
            tree.scopes[scope.0].symbols.push(declared);
        }
        tree.scopes.iter_mut().for_each(|scope| scope.symbols.sort_by_key(|it| it.token));
        tree
    }

    /// Finds each scope's parent, and names those inside methods.
    fn nest(&mut self) {
        // The open scopes, each with the method that it is or lies in, and the level inside it.
        let mut open = vec![(PACKAGE, PACKAGE, 0)];
        for id in (1..self.scopes.len()).map(ScopeId) {
            let first = self[id].span.first;
            while open.pop_if(|top| top.0 != PACKAGE && self[top.0].span.last < first).is_some() {}
            let (parent, method, level) = open[open.len() - 1];
            self.scopes[id.0].parent = Some(parent);
            if self[id].name.is_empty() {
                self.scopes[id.0].name = format!("local {} level {level}", self[method].name);
                open.push((id, method, level + 1));
            } else {
                open.push((id, id, 0));
            }
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ScopeId, &ScopeNode<'a>)> {
        (0..).map(ScopeId).zip(&self.scopes)
    }

    /// A scope, then each scope around it.
    pub(crate) fn outward(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&id| self[id].parent)
    }

    /// The class, or the globals, that a scope is or lies in.
    pub(crate) fn class_around(&self, scope: ScopeId) -> Option<ClassId> {
        self.outward(scope).find_map(|id| self[id].class)
    }

    /// The innermost scope that contains `token`.
    pub(crate) fn at(&self, token: TokenIndex) -> ScopeId {
        self.around(token, token)
    }

    /// The innermost scope that contains the character at `offset`, which may be white space.
    pub(crate) fn at_offset(&self, db: &Database, offset: TextSize) -> ScopeId {
        let next = db.tokens(self.file).index_holding(offset);
        let is_in_gap = offset < db.tokens(self.file).range(next).start();
        self.around(next.saturating_sub(is_in_gap.into()), next)
    }

    fn around(&self, first: TokenIndex, last: TokenIndex) -> ScopeId {
        let opened = self.scopes.partition_point(|scope| scope.span.first <= first);
        let contains = |&id: &ScopeId| self[id].span.last >= last || self.is_whole_file(id);
        self.outward(ScopeId(opened.saturating_sub(1))).find(contains).unwrap_or(PACKAGE)
    }

    fn is_whole_file(&self, scope: ScopeId) -> bool {
        matches!(self[scope].kind, ScopeKind::Package | ScopeKind::Global)
    }
}

impl<'a> Index<ScopeId> for ScopeTree<'a> {
    type Output = ScopeNode<'a>;

    fn index(&self, id: ScopeId) -> &ScopeNode<'a> {
        &self.scopes[id.0]
    }
}
