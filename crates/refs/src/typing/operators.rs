//! Unary, binary and conditional operators (JLS 15.14 to 15.25).

use slc_defs::hir::{BinaryOperator, ExprId, ExprKind, Primitive, UnaryOperator};
use slc_defs::{Code, KnownClass};

use super::Walk;
use crate::constant::{fold_binary, fold_unary};
use crate::{Ty, Value, promote};

fn is_numeric(primitive: Primitive) -> bool {
    primitive != Primitive::Boolean
}

/// How a binary operator applies to two types.
pub(super) struct Operation {
    /// The primitive type it works in, or none if it works on references.
    within: Option<Primitive>,
    pub(super) result: Ty,
}

impl Walk<'_> {
    pub(super) fn unary(&mut self, id: ExprId, operator: UnaryOperator, operand: ExprId) -> Ty {
        let ty =
            if operator.assigns() { self.variable(operand, false) } else { self.value(operand) };
        let within = self.program.unboxed(ty).and_then(|primitive| match operator {
            UnaryOperator::Not => (!is_numeric(primitive)).then_some(primitive),
            UnaryOperator::Complement if !primitive.is_integral() => None,
            _ => is_numeric(primitive).then(|| promote(primitive, primitive)),
        });
        let Some(within) = within else {
            if !ty.is_error() {
                let message =
                    format!("`{}` does not apply to `{}`", operator.symbol(), self.type_name(ty));
                let help =
                    (operator == UnaryOperator::Not).then(|| self.negation_help(ty).to_owned());
                self.report(Code::InvalidOperand, self.span(id), message).help = help;
            }
            return Ty::ERROR;
        };
        self.tables[operand].converted = within.into();
        if operator.assigns() {
            return ty;
        }
        let value = self.tables[operand].constant.as_ref().and_then(|value| value.cast(within));
        self.tables[id].constant = value.and_then(|value| fold_unary(operator, value));
        within.into()
    }

    pub(super) fn binary(
        &mut self,
        id: ExprId,
        operator: BinaryOperator,
        left: ExprId,
        right: ExprId,
    ) -> Ty {
        let types = [self.value(left), self.value(right)];
        let Some(Operation { within, result }) = self.operation(id, operator, [left, right], types)
        else {
            return Ty::ERROR;
        };
        let operands =
            self.tables[left].constant.as_ref().zip(self.tables[right].constant.as_ref());
        let value = operands.and_then(|(left, right)| fold_binary(operator, within, left, right));
        // Keeping every prefix of a long concatenation would take quadratic memory.
        if matches!(value, Some(Value::String(_)))
            && matches!(self.body[left].kind, ExprKind::Binary { .. })
        {
            self.tables[left].constant = None;
        }
        self.constant(id, result, value)
    }

    /// Checks a binary operator on typed operands, and records their promotions.
    pub(super) fn operation(
        &mut self,
        id: ExprId,
        operator: BinaryOperator,
        operands: [ExprId; 2],
        [left, right]: [Ty; 2],
    ) -> Option<Operation> {
        if left.is_error() || right.is_error() {
            return None;
        }
        let Some(operation) = self.resolve_operator(operator, left, right) else {
            if self.report_chain(id, operator, operands) {
                return None;
            }
            let advice = self.operator_advice(id, operator, operands, [left, right]);
            let (left, right, symbol) =
                (self.type_name(left), self.type_name(right), operator.symbol());
            let message = match operator {
                BinaryOperator::Equal | BinaryOperator::NotEqual => {
                    format!("`{symbol}` cannot compare `{left}` with `{right}`")
                }
                _ => format!("`{symbol}` does not apply to `{left}` and `{right}`"),
            };
            let error = self.report(Code::InvalidOperand, self.span(id), message);
            if let Some((help, remedy)) = advice {
                error.help(help).remedy(remedy);
            }
            return None;
        };
        if let Some(within) = operation.within {
            use BinaryOperator::{ShiftLeft, ShiftRight, UnsignedShiftRight};
            // A shift's distance is promoted on its own.
            let distance = matches!(operator, ShiftLeft | ShiftRight | UnsignedShiftRight)
                .then(|| self.program.unboxed(right).map(|it| promote(it, it)));
            self.tables[operands[0]].converted = within.into();
            self.tables[operands[1]].converted = distance.flatten().unwrap_or(within).into();
        }
        Some(operation)
    }

    fn resolve_operator(&self, operator: BinaryOperator, left: Ty, right: Ty) -> Option<Operation> {
        use BinaryOperator::*;
        let program = self.program;
        let string = Ty::from(program.known(KnownClass::String));
        if operator == Add && (left == string || right == string) {
            return Some(Operation { within: None, result: string });
        }
        if matches!(operator, Equal | NotEqual) && left.is_reference() && right.is_reference() {
            return program
                .is_castable(left, right)
                .then_some(Operation { within: None, result: Ty::BOOLEAN });
        }
        let (left, right) = (program.unboxed(left)?, program.unboxed(right)?);
        let numeric = (is_numeric(left) && is_numeric(right)).then(|| promote(left, right));
        let integral = numeric.filter(|promoted| promoted.is_integral());
        let logical = (!is_numeric(left) && !is_numeric(right)).then_some(Primitive::Boolean);
        let (within, is_test) = match operator {
            Add | Subtract | Multiply | Divide | Remainder => (numeric?, false),
            ShiftLeft | ShiftRight | UnsignedShiftRight => {
                (integral.map(|_| promote(left, left))?, false)
            }
            Less | LessOrEqual | Greater | GreaterOrEqual => (numeric?, true),
            Equal | NotEqual => (numeric.or(logical)?, true),
            BitAnd | BitOr | BitXor => (integral.or(logical)?, false),
            And | Or => (logical?, true),
        };
        Some(Operation {
            within: Some(within),
            result: if is_test { Ty::BOOLEAN } else { within.into() },
        })
    }
}
