//! Inlay hints: the parameter that an argument fills, the value that a constant folds to, and the
//! type that a variable is inferred to have.

use slc_defs::hir::{Body, ElementRef, ExprId, ExprKind, ExprList, UnaryOperator};
use slc_defs::{File, MemberId, Name};
use slc_refs::{Callee, Meaning, Value};
use slc_syntax::{TextRange, Tokens};

use super::describe::View;
use super::entity::Entity;
use super::hover::constant;
use super::occurrence::tokens_in;
use super::{InlayHint, InlayHintKind};
use crate::database::Database;
use crate::edit::{parameter_names, shortened};
use crate::file_links::{FileBody, type_bodies};

/// How many characters of a constant are shown.
const VALUE_WIDTH: usize = 30;
/// How many characters of a type are shown.
const TYPE_WIDTH: usize = 60;

pub(super) fn inlay_hints(db: &Database, file: File, range: Option<TextRange>) -> Vec<InlayHint> {
    let tokens = db.tokens(file);
    let wanted = tokens_in(tokens, range);
    let mut found = Vec::new();
    for body in type_bodies(db, file, |span| span.first < wanted.end && wanted.start <= span.last) {
        let view = View { db, file, body: Some(&body) };
        let mut hints = Hints { view, body: &body, tokens, found: &mut found };
        hints.inferred_types();
        hints.parameter_names();
        hints.values();
    }
    found.retain(|hint| range.is_none_or(|range| range.contains_inclusive(hint.offset)));
    found.sort_by_key(|hint| hint.offset);
    found
}

struct Hints<'a> {
    view: View<'a>,
    body: &'a FileBody,
    tokens: &'a Tokens,
    found: &'a mut Vec<InlayHint>,
}

impl Hints<'_> {
    fn inferred_types(&mut self) {
        let (typed, program) = (&self.body.typed, self.view.program());
        let body = &*typed.body;
        for (id, local) in body.locals.iter() {
            let ty = typed[id].ty;
            if body[local.ty].element != ElementRef::Inferred
                || ty.has_error()
                || matches!(local.name.name, Name::EMPTY | Name::UNDERSCORE)
                || local.initializer.is_some_and(|value| shows_its_type(body, value))
            {
                continue;
            }
            let name = shortened(program.type_name(program.upward_projection(ty)), TYPE_WIDTH);
            self.found.push(InlayHint {
                offset: self.tokens.range(self.body.base + local.name.token).end(),
                label: format!(": {name}"),
                kind: InlayHintKind::Type,
            });
        }
    }

    fn parameter_names(&mut self) {
        let typed = &self.body.typed;
        for (id, expr) in typed.body.exprs.iter() {
            let arguments = match &expr.kind {
                ExprKind::Call { arguments, .. } => *arguments,
                ExprKind::New(new) => new.arguments,
                ExprKind::ConstructorCall(call) => call.arguments,
                _ => continue,
            };
            if let Meaning::Call(callee) = &typed[id].meaning {
                self.arguments(callee, &typed.body[arguments]);
            }
        }
    }

    fn arguments(&mut self, callee: &Callee, arguments: &[ExprId]) {
        let names = parameter_names(self.view.program(), callee.method.id);
        let body = &self.body.typed.body;
        for (position, (&name, &argument)) in names.iter().zip(arguments).enumerate() {
            if tells_nothing(body, names.len(), callee.method.id.key.name, name, argument) {
                continue;
            }
            let is_packed = callee.is_variadic && position + 1 == names.len();
            self.found.push(InlayHint {
                offset: self.tokens.range(self.body.base + body[argument].span.first).start(),
                label: format!("{}{name}:", if is_packed { "..." } else { "" }),
                kind: InlayHintKind::Parameter,
            });
        }
    }

    fn values(&mut self) {
        let (typed, view) = (&self.body.typed, self.view);
        let body = &*typed.body;
        for (id, local) in body.locals.iter() {
            self.variable(view, Entity::Local(typed.member, id), local.sizes, local.initializer);
        }
        self.variable(view, Entity::Member(typed.member), body.code.sizes, body.code.initializer);
        for (id, class) in body.classes.iter() {
            for (decl, code) in class.decl.members.iter().zip(&class.code) {
                let member = MemberId { class: typed.class_id(Some(id)), key: decl.key };
                self.variable(view, Entity::Member(member), code.sizes, code.initializer);
            }
        }
    }

    fn variable(&mut self, view: View<'_>, entity: Entity, sizes: ExprList, value: Option<ExprId>) {
        let typed = &self.body.typed;
        for &size in &typed.body[sizes] {
            self.value(size, typed[size].constant.as_ref());
        }
        if let Some(value) = value {
            self.value(value, constant(view, entity));
        }
    }

    fn value(&mut self, expr: ExprId, value: Option<&Value>) {
        let body = &self.body.typed.body;
        if let Some(value) = value.filter(|_| !is_literal(body, expr)) {
            self.found.push(InlayHint {
                offset: self.tokens.range(self.body.base + body[expr].span.last).end(),
                label: format!("= {}", shortened(value.to_string(), VALUE_WIDTH)),
                kind: InlayHintKind::Value,
            });
        }
    }
}

/// Whether an expression has its whole type written in it.
fn shows_its_type(body: &Body, expr: ExprId) -> bool {
    match &body[body.without_parentheses(expr)].kind {
        ExprKind::New(new) => !body[new.ty].is_diamond(),
        ExprKind::NewArray { .. }
        | ExprKind::NewInitializedArray { .. }
        | ExprKind::Cast { .. } => true,
        _ => false,
    }
}

fn is_literal(body: &Body, expr: ExprId) -> bool {
    use ExprKind::*;
    let unsigned = match body[expr].kind {
        Unary { operator: UnaryOperator::Minus | UnaryOperator::Plus, operand } => operand,
        _ => expr,
    };
    let kind = &body[body.without_parentheses(unsigned)].kind;
    matches!(kind, Boolean(_) | Char(_) | Int(_) | Long(_) | Float(_) | Double(_) | String(_))
}

/// Whether the reader already sees the parameter's name, or it is the only one and is a letter.
fn tells_nothing(body: &Body, count: usize, method: Name, formal: Name, argument: ExprId) -> bool {
    let inner = if let ExprKind::Ref(inner) = body[argument].kind { inner } else { argument };
    let ends_in_formal =
        |name: Name| name.as_str().to_lowercase().ends_with(&formal.as_str().to_lowercase());
    match body[inner].kind {
        ExprKind::Missing => true,
        ExprKind::Name { name, .. } | ExprKind::Select { name, .. } if name == formal => true,
        _ => {
            formal == Name::EMPTY
                || count == 1 && (formal.as_str().len() == 1 || ends_in_formal(method))
        }
    }
}
