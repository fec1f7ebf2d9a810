//! Help for type errors that come from the habits of other languages.

use slc_defs::hir::{BinaryOperator, ExprId, ExprKind, Ident, Lambda, LambdaBody, Node, Span};
use slc_defs::{Code, Diagnostic, Remedy};

use super::Walk;
use crate::Ty;
use crate::scope::habits;

impl Walk<'_> {
    /// Reports a missing variable, if Java has another word for it or for `name.member`.
    pub(super) fn report_foreign_name(&mut self, id: ExprId, name: Ident, message: &str) -> bool {
        // An expression comes just after its last operand.
        let next = self.body.exprs.values().nth(id.into_raw().into_u32() as usize + 1);
        let selection = next.and_then(|it| match it.kind {
            ExprKind::Select { receiver, name: member } if receiver == id => {
                Some((habits::for_selection(name.name, member)?, it.span))
            }
            _ => None,
        });
        let found = selection.or(habits::for_variable(name.name).map(|it| (it, name.span())));
        let Some((advice, span)) = found else { return false };
        advice.give(self.report(Code::UndefinedName, name.span(), message), name.name, span);
        true
    }

    /// Says how to make a condition of a value, and whether it could.
    pub(super) fn explain_condition(
        &self,
        value: ExprId,
        found: Ty,
        error: &mut Diagnostic,
    ) -> bool {
        let (body, span) = (self.body, self.span(value));
        let (help, remedy) = match body[body.without_parentheses(value)].kind {
            ExprKind::Assign { operator: None, target, value: right } => {
                error.message = format!(
                    "`=` assigns, so this gives `{}` and not `boolean`",
                    self.type_name(found)
                );
                let (operands, assignment) = (
                    [self.span(target), self.span(right)],
                    self.span(body.without_parentheses(value)),
                );
                match found.is_reference() && self.tables[right].ty != Ty::NULL {
                    true => (
                        "write `a.equals(b)` to compare them, or `==` for the same object",
                        Remedy::rewrite(assignment, "….equals(…)", operands),
                    ),
                    false => (
                        "write `==` to compare",
                        Remedy::replace(Span::token(assignment.focus), "=="),
                    ),
                }
            }
            ExprKind::Int(0) => ("write `false`", Remedy::replace(span, "false")),
            ExprKind::Int(1) => ("write `true`", Remedy::replace(span, "true")),
            _ if found.is_reference()
                && found != Ty::NULL
                && !self.program.is_castable(found, Ty::BOOLEAN)
                && self.program.unboxed(found).is_none() =>
            {
                error.help("test it, as in `… != null` or `!….isEmpty()`");
                return false;
            }
            _ => return false,
        };
        error.help(help).remedy(remedy);
        true
    }

    /// The help for `!n`.
    pub(super) fn negation_help(&self, operand: Ty) -> &'static str {
        match self.program.unboxed(operand) {
            Some(_) => "compare it, as in `… == 0`",
            None => "test it, as in `… == null` or `….isEmpty()`",
        }
    }

    /// Reports `a < b < c`, if that is what `operands` make.
    pub(super) fn report_chain(
        &mut self,
        id: ExprId,
        operator: BinaryOperator,
        operands: [ExprId; 2],
    ) -> bool {
        let compares = |it: BinaryOperator| {
            use BinaryOperator::*;
            matches!(it, Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual)
        };
        let ExprKind::Binary { operator: first, right: middle, .. } = self.body[operands[0]].kind
        else {
            return false;
        };
        if !compares(first) || !compares(operator) {
            return false;
        }
        let (span, [first, second]) =
            (self.span(id), [first, operator].map(BinaryOperator::symbol));
        // What has an effect must not run twice.
        let name = if let ExprKind::Name { name, .. } = self.body[middle].kind {
            Some(name)
        } else {
            None
        };
        let remedy =
            name.map(|name| Remedy::surround(self.span(operands[0]), format!("… && {name}")));
        let middle = name.map_or("x", |it| it.as_str());
        self.report(Code::InvalidOperand, span, "comparisons cannot be chained")
            .help(format!("write `… {first} {middle} && {middle} {second} …`"))
            .remedy(remedy);
        true
    }

    /// Reports `node->next`, if the lambda's parameter is a variable that has such a member.
    pub(super) fn report_arrow_for_dot(&mut self, lambda: &Lambda) -> bool {
        let (body, program) = (self.body, self.program);
        let (&[parameter], LambdaBody::Expression(value)) = (&*lambda.parameters, lambda.body)
        else {
            return false;
        };
        let (token, local) = (body[parameter].name.token, &body[parameter]);
        let Some(outer) =
            local.shadows.filter(|&it| body[it].class == local.class && !lambda.is_explicit)
        else {
            return false;
        };
        let mut member = None;
        body.walk(Node::Expr(value), &mut |node| {
            let Node::Expr(id) = node else { return false };
            if let ExprKind::Name { name, local: None } = body[id].kind {
                member = member.or((body[id].span.first == token + 2).then_some(name));
            }
            body[id].span.first == token + 2
        });
        let has = |name| {
            program.classes_of(self.tables[outer].ty).any(|class| {
                !program.fields_named(class, name).is_empty()
                    || !program.methods_named(class, name).is_empty()
            })
        };
        let (arrow, found) = (Span::token(token + 1), member.is_some_and(has));
        if found {
            self.report(
                Code::InvalidLambda,
                arrow,
                "`->` makes a lambda, and does not select a member",
            )
            .help("write `.`")
            .remedy(Remedy::replace(arrow, "."));
        }
        found
    }
}
