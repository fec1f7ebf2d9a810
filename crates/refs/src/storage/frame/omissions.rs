//! The constructs whose code the frames do not follow. A method with one gets no figures.

use std::fmt;

use slc_defs::hir::{self, ExprKind, Modifiers, Node, Qualifier, StmtKind};

use super::emitter::BodyLayout;
use crate::{Meaning, TypedBody, Value};

/// A construct for which javac takes slots that the frames do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// A pattern, or a `switch` with a `null` label.
    Pattern,
    /// A `switch` expression.
    SwitchExpression,
    /// A `try` with resources.
    Resources,
    /// A method reference on an object that javac turns into a lambda.
    MethodReference,
}

impl fmt::Display for Omission {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Pattern => "pattern matching",
            Self::SwitchExpression => "switch expression",
            Self::Resources => "try with resources",
            Self::MethodReference => "method reference",
        })
    }
}

fn roots(code: &hir::MemberCode) -> impl Iterator<Item = Node> {
    code.block.map(Node::Stmt).into_iter().chain(code.initializer.map(Node::Expr))
}

/// The first omission in a member's own code. A lambda's body is a method of its own.
pub(super) fn first_omission(layout: &BodyLayout<'_>, code: &hir::MemberCode) -> Option<Omission> {
    let (body, mut first) = (&*layout.typed.body, None);
    for root in roots(code) {
        body.walk(root, &mut |node| {
            first = first.or_else(|| omission(layout, node));
            let is_lambda =
                matches!(node, Node::Expr(id) if matches!(body[id].kind, ExprKind::Lambda(_)));
            first.is_none() && !is_lambda
        });
    }
    first
}

fn omission(layout: &BodyLayout<'_>, node: Node) -> Option<Omission> {
    let (typed, program) = (layout.typed, layout.program);
    match node {
        Node::Pattern(_) => Some(Omission::Pattern),
        Node::Stmt(id) => match &typed.body[id].kind {
            StmtKind::Try(it) if !it.resources.is_empty() => Some(Omission::Resources),
            StmtKind::Switch(it) if typed.tables.is_enhanced(it) => Some(Omission::Pattern),
            _ => None,
        },
        Node::Expr(id) => match (&typed.body[id].kind, &typed[id].meaning) {
            (ExprKind::Switch(_), _) => Some(Omission::SwitchExpression),
            (ExprKind::MethodReference(reference), Meaning::Function(function)) => {
                let Qualifier::Expression(qualifier) = reference.qualifier else { return None };
                let is_direct = function.callee.as_ref().is_some_and(|callee| {
                    let formals = function.method.formals.iter().map(|formal| formal.ty);
                    let from = program.accessor(typed.member.class);
                    !callee.is_variadic
                        && program.can_access_class(from, callee.method.id.class)
                        && !callee.method.modifiers.contains(Modifiers::PROTECTED)
                        && formals.chain([typed[qualifier].ty]).all(|ty| ty.parts().len() == 1)
                });
                (!is_direct && typed[qualifier].meaning != Meaning::Type)
                    .then_some(Omission::MethodReference)
            }
            _ => None,
        },
        Node::Local(_) | Node::Class(_) => None,
    }
}

/// Whether code that is not followed has an `assert`, for which its class needs a flag.
pub(super) fn has_assert(typed: &TypedBody, root: Node) -> bool {
    let mut is_found = false;
    typed.body.walk(root, &mut |node| {
        if let Node::Stmt(id) = node
            && let StmtKind::Assert { condition, .. } = typed.body[id].kind
        {
            is_found |=
                typed[condition].constant.as_ref().and_then(Value::as_boolean) != Some(true);
        }
        !is_found
    });
    is_found
}

/// The same, for all of a member's code.
pub(super) fn member_has_assert(typed: &TypedBody, code: &hir::MemberCode) -> bool {
    roots(code).any(|root| has_assert(typed, root))
}
