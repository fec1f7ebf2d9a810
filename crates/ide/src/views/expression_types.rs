//! The types of a file's expressions.

use camino::Utf8Path;
use rustc_hash::FxHashSet;
use serde::Serialize;
use slc_defs::Site;
use slc_defs::hir::{ExprId, ExprKind, Span};
use slc_refs::{Meaning, Ty, TypedBody};

use super::Place;

use super::symbol::Describer;
use crate::database::Database;
use crate::file_links::{FileBody, type_bodies};
use crate::{Cancelled, Position, Snapshot, TextSize};

/// An expression and its type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExpressionType {
    /// Where it starts.
    pub start: Position,
    /// The position just after it.
    pub end: Position,
    /// The type as a user would write it, such as `string` or `int[32]`.
    #[serde(rename = "type")]
    pub name: String,
    /// The type with its packages and without sizes, such as `java.util.List<java.lang.String>`.
    pub qualified_type: String,
    /// The erased type without its dimensions: one part, or several for an intersection.
    pub parts: Vec<TypePart>,
    /// How many array dimensions it has.
    pub dimensions: u16,
}

/// A class, an interface, a primitive, `void` or the type of `null`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TypePart {
    /// Its name, with its package.
    pub qualified_name: String,
    /// The declared name of a class of the program, or the `{` of an anonymous one.
    pub declaration: Option<Place>,
}

impl Snapshot {
    /// Every expression of a file whose type is known, each before its operands.
    pub fn expression_types(&self, path: &Utf8Path) -> Result<Vec<ExpressionType>, Cancelled> {
        self.query_file(path, |db, file| {
            let bodies = type_bodies(db, file, |_| true);
            let all = bodies.iter().flat_map(|body| {
                values(&body.typed).map(move |expression| describe(db, body, expression))
            });
            let mut all: Vec<_> = all.collect();
            all.sort_by_key(|found| (found.start, std::cmp::Reverse(found.end)));
            all
        })
    }

    /// The innermost expression with a type that holds the character at `offset`. On a method's
    /// name, that is the call.
    pub fn type_at(
        &self,
        path: &Utf8Path,
        offset: TextSize,
    ) -> Result<Option<ExpressionType>, Cancelled> {
        self.query_file(path, |db, file| {
            let token = db.tokens(file).index_holding(offset);
            type_bodies(db, file, |extent| extent.contains(token)).iter().find_map(|body| {
                let holds_offset = |&expression: &ExprId| {
                    let span = absolute_span(body, expression);
                    span.contains(token) && db.span_location(file, span).range.contains(offset)
                };
                // Operands come first. The members of an anonymous class are not its operands.
                let innermost = values(&body.typed).find(holds_offset)?;
                let code = &body.typed.body;
                let scope_of = |token| code.scope_at(token);
                (scope_of(token - body.base) == scope_of(code[innermost].span.first))
                    .then(|| describe(db, body, innermost))
            })
        })
    }
}

/// The expressions that have a known type, each after its operands. The name of a class, a
/// package or a method has none, and the braces of `new T[] {…}` are no expression of their own.
pub(super) fn values(typed: &TypedBody) -> impl Iterator<Item = ExprId> {
    let parts_of_others =
        typed.body.exprs.values().filter_map(|expression| match expression.kind {
            ExprKind::Call { callee, .. } => Some(callee),
            ExprKind::NewInitializedArray { initializer, .. } => Some(initializer),
            _ => None,
        });
    let parts_of_others: FxHashSet<_> = parts_of_others.collect();
    typed.body.exprs.iter().map(|(id, _)| id).filter(move |id| {
        let is_name = matches!(typed[*id].meaning, Meaning::Type | Meaning::Package(_));
        !is_name && !typed[*id].ty.is_error() && !parts_of_others.contains(id)
    })
}

/// An expression's tokens, counted from the start of the file.
pub(super) fn absolute_span(body: &FileBody, expression: ExprId) -> Span {
    let (base, span) = (body.base, body.typed.body[expression].span);
    Span { first: base + span.first, focus: base + span.focus, last: base + span.last }
}

/// An expression's type, with its sizes if it is a sized array.
pub(super) fn type_name(db: &Database, typed: &TypedBody, expression: ExprId) -> String {
    let sizes = typed.tables.expr_sizes.get(&expression).map_or(&[][..], |sizes| sizes);
    Describer::of_body(db, typed).sized_type(typed[expression].ty, sizes)
}

fn describe(db: &Database, body: &FileBody, expression: ExprId) -> ExpressionType {
    let (typed, ty) = (&body.typed, body.typed[expression].ty);
    let program = typed.program(db);
    let part = |ty: Ty| TypePart {
        qualified_name: program.qualified_type_name(ty),
        declaration: ty.class().and_then(|class| Place::of(db, Site::Class(class))),
    };
    let parts = ty.element().parts().iter().map(|&it| part(program.erasure(it))).collect();
    let location = db.span_location(typed.member.class.file(db), absolute_span(body, expression));
    ExpressionType {
        start: location.start(),
        end: location.end(),
        name: type_name(db, typed, expression),
        qualified_type: program.qualified_type_name(ty),
        parts,
        dimensions: ty.dimensions(),
    }
}
