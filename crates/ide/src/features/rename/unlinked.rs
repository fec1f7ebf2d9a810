//! A name that links to nothing may be a use, which a rename would leave behind.

use slc_defs::File;
use slc_defs::hir::{ClassKind, MemberKind, Span};
use slc_syntax::cst::{self, CstToken};
use slc_syntax::{NodeKind, SyntaxToken};

use super::Editable;
use crate::Location;
use crate::database::Database;
use crate::features::RenameError;
use crate::features::describe::View;
use crate::features::entity::Entity;
use crate::features::occurrence::Reader;
use crate::features::references::Search;

/// Finds the names that link to nothing and may mean the symbol that is renamed.
pub(super) struct Unlinked<'a> {
    search: &'a Search,
    is_class: bool,
    may_be_element: bool,
}

impl<'a> Unlinked<'a> {
    pub(super) fn new(view: View<'_>, entity: Entity, search: &'a Search) -> Self {
        let may_be_element = matches!(entity, Entity::Member(member)
            if member.key.kind == MemberKind::Method
                && view.program().info(member.class).header.kind == ClassKind::Annotation);
        Self { search, is_class: matches!(entity, Entity::Class(_)), may_be_element }
    }

    /// Fails with the first in a checked file, unless another workspace that checks it links all.
    pub(super) fn check(&self, db: &Database, editable: &Editable) -> Result<(), RenameError> {
        let found = db.map_parallel(&self.search.files(db), |db, &file| {
            let own = db.index().is_checked(file).then_some(file);
            let own = own.map(|file| self.first_in(db, file));
            let others = editable.ask_checkers(file.path(db), |db, file| self.first_in(db, file));
            let unlinked_in_each: Option<Vec<_>> = own.into_iter().chain(others).collect();
            unlinked_in_each?.into_iter().next()
        });
        found.into_iter().flatten().next().map_or(Ok(()), |name| Err(RenameError::Unlinked(name)))
    }

    pub(super) fn first_in(&self, db: &Database, file: File) -> Option<Location> {
        let (mut reader, tokens) = (Reader::new(db, file), db.tokens(file));
        let token = self.search.tokens(db, file).into_iter().find(|&token| {
            reader.seek(token);
            let in_tree = || cst::token_at(&db.syntax_tree(file), tokens.range(token).start());
            reader.at(token).is_empty() && in_tree().is_none_or(|name| self.may_be_use(&name))
        })?;
        Some(db.span_location(file, Span::token(token)))
    }

    /// Whether the symbol could be named where an identifier stands.
    fn may_be_use(&self, name: &SyntaxToken) -> bool {
        use NodeKind::*;
        match name.parent_kind() {
            // The only identifiers that these hold are contextual keywords (JLS 3.9).
            ClassKeyword | Var | Sealed | NonSealed | PermitsClause | RefMarker | RefArgument
            | Guard | YieldStmt | ImportDecl | ModuleDecl | RequiresDirective
            | ExportsDirective | OpensDirective | UsesDirective | ProvidesDirective
            | DirectiveTargets => false,
            ElementValuePair => self.may_be_element,
            Path if name.parent_ancestors().any(|it| cst::node_kind(&it) == ImportDecl) => true,
            Path => self.is_class,
            _ => true,
        }
    }
}
