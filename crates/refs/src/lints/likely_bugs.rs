//! Valid code that is almost never what was meant. This runs in every check, so it only scans a
//! body's arenas for four shapes, and asks about types where it meets one.

use slc_defs::hir::{BinaryOperator, ExprId, ExprKind, LocalKind, Primitive, StmtKind};
use slc_defs::{Code, Remedy, Site};

use super::string_identity::Deliberate;
use crate::findings::Findings;
use crate::{Meaning, Program, TypedBody, Value};

pub(crate) fn likely_bugs(program: Program<'_>, typed: &TypedBody, findings: &mut Findings) {
    use BinaryOperator::{Divide, Equal, NotEqual, Remainder};
    let body = &*typed.body;
    if body.has_errors {
        return;
    }
    let mut scan = Scan { program, typed, findings, deliberate: None };
    for (id, expr) in body.exprs.iter() {
        match expr.kind {
            ExprKind::Binary { operator: operator @ (Equal | NotEqual), left, right } => {
                scan.identity(id, operator, [left, right]);
            }
            ExprKind::Binary { operator: Divide | Remainder, left, right }
            | ExprKind::Assign { operator: Some(Divide | Remainder), target: left, value: right } =>
            {
                scan.division(left, right);
            }
            ExprKind::Assign { operator: None, target, value } => {
                scan.assignment(id, target, value);
            }
            _ => {}
        }
    }
    for statement in body.stmts.values() {
        if let StmtKind::If { then, otherwise: None, .. } = statement.kind
            && body[then].kind == StmtKind::Empty
        {
            findings
                .report(Code::EmptyIf, body[then].span, "this `;` is all that the `if` controls")
                .help("remove it, or what follows runs whatever the condition is")
                .remedy(Remedy::replace(body[then].span, ""));
        }
    }
}

pub(super) struct Scan<'a> {
    pub(super) program: Program<'a>,
    pub(super) typed: &'a TypedBody,
    pub(super) findings: &'a mut Findings,
    /// What the body compares with `equals` or the like, found when it is first needed.
    pub(super) deliberate: Option<Deliberate>,
}

impl Scan<'_> {
    fn division(&mut self, dividend: ExprId, divisor: ExprId) {
        let typed = self.typed;
        let Some(constant) = &typed[divisor].constant else { return };
        let is_integral =
            |expr: ExprId| self.program.unboxed(typed[expr].ty).is_some_and(Primitive::is_integral);
        if constant.cast(Primitive::Long) == Some(Value::Long(0))
            && is_integral(divisor)
            && is_integral(dividend)
            && !self.needs_constant(divisor)
        {
            self.findings
                .report(Code::DivisionByZero, typed.body[divisor].span, "this divides by zero")
                .help("it always throws `ArithmeticException`: divide by another value");
        }
    }

    /// Whether it lies where a constant is needed, so that the division is an error already.
    fn needs_constant(&self, divisor: ExprId) -> bool {
        let token = self.typed.body[divisor].span.first;
        self.typed.has_errors
            && self.findings.diagnostics.iter().any(|it| {
                it.code == Code::NotConstant
                    && matches!(it.site, Site::Tokens(_, span) if span.contains(token))
            })
    }

    fn assignment(&mut self, id: ExprId, target: ExprId, value: ExprId) {
        let (typed, body) = (self.typed, &*self.typed.body);
        let (ExprKind::Name { name, .. } | ExprKind::Select { name, .. }) = body[target].kind
        else {
            return;
        };
        if !self.is_same_variable(target, value) {
            return;
        }
        let hidden = match typed[target].meaning {
            Meaning::Local(local) if body[local].kind == LocalKind::Parameter => {
                self.program.fields_named(typed.class_id(body[local].class), name).first()
            }
            _ => None,
        };
        let message = format!("`{name}` is assigned to itself");
        let warning = self.findings.report(Code::SelfAssignment, body[id].span, message);
        warning.help("assign another value, or remove this");
        if let Some(field) = hidden {
            let qualified = match field.modifiers.is_static() {
                true => format!("{}.{name}", self.program.class_name(field.id.class)),
                false => format!("this.{name}"),
            };
            warning
                .label(Site::Member(field.id), "the parameter hides this field")
                .help(format!("to set the field, write `{qualified}`"))
                .remedy(Remedy::replace(body[target].span, qualified));
        }
    }

    /// Whether two expressions name one variable, with no call or index on the way.
    fn is_same_variable(&self, mut first: ExprId, mut second: ExprId) -> bool {
        let (typed, body) = (self.typed, &*self.typed.body);
        // The object of a field: an expression, or the `this` of a class.
        let object = |expr: ExprId, this| match body[expr].kind {
            ExprKind::Select { receiver, .. } => match typed[receiver].meaning {
                Meaning::This(class) => Err(Some(class)),
                _ => Ok(receiver),
            },
            _ => Err(this),
        };
        loop {
            (first, second) = (body.without_parentheses(first), body.without_parentheses(second));
            match (&typed[first].meaning, &typed[second].meaning) {
                (Meaning::Local(one), Meaning::Local(other)) => return one == other,
                (Meaning::Field(one, this), Meaning::Field(other, that)) if one.id == other.id => {
                    match (object(first, *this), object(second, *that)) {
                        _ if one.modifiers.is_static() => return true,
                        (Ok(one), Ok(other)) => (first, second) = (one, other),
                        (one, other) => return one == other,
                    }
                }
                _ => return false,
            }
        }
    }
}
