//! Finds the lambdas and method references that implement an interface. They never name it, so every
//! body that has one is typed.

use slc_defs::hir::{Expr, ExprKind, Span, TokenIndex};
use slc_defs::{ClassId, File, MemberId, file_items};
use slc_refs::Meaning;
use slc_syntax::TokenKind;

use super::describe::View;
use super::entity::Entity;
use super::overriding::joined_in;
use super::subtypes::{Reach, map_subtypes};
use crate::Location;
use crate::database::Database;
use crate::file_links::FileBody;

fn is_function(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Lambda(_) | ExprKind::MethodReference(_))
}

fn is_functional(view: View<'_>, class: ClassId) -> bool {
    view.program().function_type(view.program().this_type(class)).is_ok()
}

/// The `->` or `::` of each that implements an interface, or one of its methods.
pub(super) fn implementing(view: View<'_>, entity: Entity) -> Vec<Location> {
    let db = view.db;
    let (class, method) = match entity {
        Entity::Class(class) => (class, None),
        Entity::Member(it) if view.modifiers(entity).is_abstract() => (it.class, Some(it)),
        _ => return Vec::new(),
    };
    let has_functional_subtype = || {
        let functional = |view: View<'_>, below| is_functional(view, below).then_some(());
        !class.is_binary(db) && !map_subtypes(view, class, Reach::All, functional).is_empty()
    };
    if !view.program().info(class).is_interface()
        || !is_functional(view, class) && !has_functional_subtype()
    {
        return Vec::new();
    }
    let mut files = db.checked_files();
    files.extend((!db.index().is_checked(view.file)).then_some(view.file));
    db.map_parallel(&files, |db, &file| in_file(db, file, class, method)).concat()
}

fn in_file(
    db: &Database,
    file: File,
    interface: ClassId,
    method: Option<MemberId>,
) -> Vec<Location> {
    let mut found = Vec::new();
    for (class, lowered) in file_items(db, file).classes() {
        let bodies = lowered.members.iter().filter_map(|member| member.body.as_deref());
        let members = bodies.filter(|body| body.exprs.values().any(is_function));
        for body in
            members.filter_map(|it| FileBody::of(db, MemberId { class, key: it.member.key }))
        {
            let (FileBody { base, typed }, program) = (&body, body.typed.program(db));
            for (id, expr) in typed.body.exprs.iter() {
                let Meaning::Function(function) = &typed[id].meaning else { continue };
                let implemented = function.method.id;
                let is_that_method = |sought: MemberId| {
                    let mut joined = program
                        .classes_of(typed[id].ty)
                        .flat_map(|it| joined_in(program, it, sought));
                    sought == implemented || joined.any(|it| it.member.id == implemented)
                };
                let mut types = program.classes_of(typed[id].ty);
                if types.any(|it| program.is_subclass(it, interface))
                    && method.is_none_or(is_that_method)
                {
                    found.push(db.span_location(file, Span::token(mark(db, file, *base, expr))));
                }
            }
        }
    }
    found
}

/// The `->` or `::` of an expression whose tokens count from `base`.
fn mark(db: &Database, file: File, base: TokenIndex, expr: &Expr) -> TokenIndex {
    let mut tokens = base + expr.span.first..=base + expr.span.last;
    let colons = match expr.kind {
        ExprKind::Lambda(_) => None,
        _ => tokens.rfind(|token| db.tokens(file).kind(*token) == TokenKind::ColonColon),
    };
    colons.unwrap_or(base + expr.span.focus)
}
