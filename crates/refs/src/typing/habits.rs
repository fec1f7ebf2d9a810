//! Help for type errors that come from the habits of other languages.

use slc_defs::hir::{
    BinaryOperator, ExprId, ExprKind, Ident, Lambda, LambdaBody, Node, Primitive, Span,
};
use slc_defs::{Code, Diagnostic, KnownClass, Name, Remedy};

use super::Walk;
use crate::scope::habits;
use crate::{Ty, Value};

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

    /// What to write for an operator that does not take these operands.
    pub(super) fn operator_advice(
        &self,
        id: ExprId,
        operator: BinaryOperator,
        operands: [ExprId; 2],
        [left, right]: [Ty; 2],
    ) -> Option<(String, Option<Remedy>)> {
        use BinaryOperator::*;
        let (program, symbol) = (self.program, operator.symbol());
        let string = Ty::from(program.known(KnownClass::String));
        let other_than =
            |ty| [(left, right), (right, left)].into_iter().find(|it| it.0 == ty).map(|it| it.1);
        let help = match operator {
            Less | LessOrEqual | Greater | GreaterOrEqual if [left, right] == [string; 2] => {
                let (text, kept) =
                    (format!("….compareTo(…) {symbol} 0"), operands.map(|it| self.span(it)));
                let remedy = self
                    .body
                    .is_primary(operands[0])
                    .then(|| Remedy::rewrite(self.span(id), &*text, kept));
                return Some((format!("write `{text}`"), remedy));
            }
            Equal | NotEqual if other_than(string) == Some(Primitive::Char.into()) => {
                let as_char = |&it: &ExprId| match (&self.body[it].kind, &self.tables[it].constant)
                {
                    (ExprKind::String(_), Some(Value::String(units))) if units.len() == 1 => {
                        let literal = Value::Char(units[0]).to_string();
                        Some(Remedy::replace(self.span(it), literal)).filter(|_| units[0] < 0x80)
                    }
                    _ => None,
                };
                return Some((
                    "a `char` has single quotes, as in `'a'`".to_owned(),
                    operands.iter().find_map(as_char),
                ));
            }
            Equal | NotEqual if other_than(Ty::NULL).is_some() => "only an object can be `null`",
            Equal | NotEqual
                if other_than(string)?.class().is_some_and(|it| program.info(it).is_enum()) =>
            {
                "compare it with one of its constants, or compare its `name()` with `equals`"
            }
            And | Or if left == Ty::BOOLEAN && right != Ty::VOID => {
                "each side needs a comparison of its own, as in `x == 1 || x == 2`"
            }
            Multiply if left == string && right == Ty::INT => {
                "to repeat a string, call `repeat(…)`"
            }
            _ => return None,
        };
        Some((help.to_owned(), None))
    }

    /// Reports a `for` over a value that has no items.
    pub(super) fn report_not_iterable(&mut self, value: ExprId, ty: Ty, message: String) {
        let (program, span, is_primary) =
            (self.program, self.span(value), self.body.is_primary(value));
        let has = |name| {
            program.classes_of(ty).any(|it| !program.methods_named(it, Name::new(name)).is_empty())
        };
        let error = self.report(Code::TypeMismatch, span, message);
        if ty == program.known(KnownClass::String).into() {
            error.help("loop over its `toCharArray()`");
            error.remedy(is_primary.then(|| Remedy::surround(span, "….toCharArray()")));
        } else if has("entrySet") {
            error.help("loop over its `keySet()`, `values()` or `entrySet()`");
        } else if ty == Ty::INT {
            error.help("to count, write `for (int i = 0; i < n; i++)`");
        }
    }

    /// The help for a member of a primitive.
    pub(super) fn primitive_member_help(&self, ty: Ty, member: Name) -> Option<String> {
        let boxed = self.type_name(self.program.boxed(ty.primitive()?.into()));
        Some(match member.as_str() {
            "equals" => "compare it with `==`".to_owned(),
            "toString" => "write `String.valueOf(…)`".to_owned(),
            "compareTo" => format!("write `{boxed}.compare(a, b)`"),
            _ => format!("it is a primitive; the functions on it are static methods of `{boxed}`"),
        })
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
