//! A name that links to nothing may be a use, which a rename would leave behind.

use slc_defs::File;
use slc_defs::hir::{ClassKind, MemberKind, Span, TokenIndex};
use slc_syntax::{TokenKind, Tokens};

use super::Editable;
use crate::Location;
use crate::database::Database;
use crate::features::RenameError;
use crate::features::describe::View;
use crate::features::occurrence::{Entity, Reader};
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
                && view.program().info(member.class).header.kind != ClassKind::Class);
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
            reader.at(token).is_empty()
                && (self.is_class || !is_in_annotation_name(tokens, token))
                && (self.is_class || !is_contextual_keyword(file.text(db), tokens, token))
                && (self.may_be_element || !is_element_name(tokens, token))
        })?;
        Some(db.span_location(file, Span::token(token)))
    }
}

/// Whether an identifier is the keyword in `ref n` or `record R` (JLS 3.9). No word but
/// `instanceof` can follow the name of a variable or a method.
fn is_contextual_keyword(text: &str, tokens: &Tokens, token: TokenIndex) -> bool {
    let [word, next] = [token, token + 1].map(|at| &text[tokens.range(at)]);
    matches!(word, "permits" | "record" | "ref" | "sealed" | "var" | "when" | "yield")
        && next.starts_with(|first: char| first.is_alphanumeric() || matches!(first, '_' | '$'))
        && next != "instanceof"
}

/// Whether an identifier is part of the name in `@a.b.C`.
fn is_in_annotation_name(tokens: &Tokens, token: TokenIndex) -> bool {
    let mut separators = (0..token).rev().step_by(2);
    let first = separators.find(|at| tokens.kind(*at) != TokenKind::Dot);
    first.is_some_and(|at| tokens.kind(at) == TokenKind::At)
}

/// Whether an identifier starts an element-value pair, as in `@A(name = 1)` (JLS 9.7.1).
fn is_element_name(tokens: &Tokens, token: TokenIndex) -> bool {
    let mut depth = 0;
    let is_enclosing = |at: &TokenIndex| {
        match tokens.kind(*at) {
            TokenKind::CloseParen => depth += 1,
            TokenKind::OpenParen => depth -= 1,
            _ => {}
        }
        depth < 0
    };
    tokens.kind(token + 1) == TokenKind::Eq
        && (1..token)
            .rev()
            .find(is_enclosing)
            .is_some_and(|at| is_in_annotation_name(tokens, at - 1))
}
