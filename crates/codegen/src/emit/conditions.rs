//! Expressions that decide where control goes.

use slc_classfile::Op;
use slc_classfile::write::Label;
use slc_defs::hir::{BinaryOperator, UnaryOperator};
use slc_refs::{Ty, Value};

use super::{Emitter, family};
use crate::tree::{Conversion, Expr, ExprKind};

impl<'a> Emitter<'a, '_> {
    /// Jumps to `target` if the condition's value is `when`, and otherwise goes on.
    pub(super) fn branch(&mut self, condition: &'a Expr, when: bool, target: Label) {
        let past = self.code.label();
        self.branch_or_skip(condition, when, target, past);
        self.code.bind(past);
    }

    /// The same, but to go on it may also jump to `past`.
    fn branch_or_skip(&mut self, condition: &'a Expr, when: bool, target: Label, past: Label) {
        let [on_false, on_true] = if when { [past, target] } else { [target, past] };
        match &condition.kind {
            ExprKind::Constant(value) if value.as_boolean() == Some(when) => {
                self.code.jump(Op::goto, target)
            }
            ExprKind::Constant(_) => {}
            ExprKind::Unary(UnaryOperator::Not, operand) => {
                self.branch_or_skip(operand, !when, target, past)
            }
            ExprKind::Convert(Conversion::Widen, operand) => {
                self.branch_or_skip(operand, when, target, past)
            }
            ExprKind::Binary(operator @ (BinaryOperator::And | BinaryOperator::Or), operands) => {
                let decisive = *operator == BinaryOperator::Or;
                self.branch(&operands[0], decisive, if decisive { on_true } else { on_false });
                self.branch_or_skip(&operands[1], when, target, past);
            }
            ExprKind::Binary(operator, operands) if let Some(test) = comparison(*operator) => {
                let op = self.compare(test, operands);
                self.code.jump(if when { op } else { op.negated() }, target);
            }
            ExprKind::Conditional(parts) => {
                let otherwise = self.code.label();
                self.branch(&parts[0], false, otherwise);
                self.branch(&parts[1], false, on_false);
                self.code.jump(Op::goto, on_true);
                self.code.bind(otherwise);
                self.branch_or_skip(&parts[2], when, target, past);
            }
            ExprKind::Switch(switch) => {
                self.switch_expression(switch, Ty::BOOLEAN, Some([on_false, on_true]))
            }
            ExprKind::Let(first, value) => {
                let scope = self.code.scope();
                self.statements(first);
                self.branch_or_skip(value, when, target, past);
                self.code.end_scope(scope);
            }
            _ => {
                self.value(condition);
                self.code.jump(if when { Op::ifne } else { Op::ifeq }, target);
            }
        }
    }

    /// Pushes the operands of a comparison, and gives the jump that is taken if it holds.
    fn compare(&mut self, test: Op, [left, right]: &'a [Expr; 2]) -> Op {
        let distance = test as u8 - Op::ifeq as u8;
        self.value(left);
        let is_zero = right
            .as_constant()
            .is_some_and(|it| it.as_int() == Some(0) || *it == Value::Boolean(false));
        match right.kind {
            ExprKind::Null => return Op::ifnull.plus(distance),
            _ if is_zero => return test,
            _ => self.value(right),
        }
        match family(left.ty) {
            0 => return Op::if_icmpeq.plus(distance),
            1 => self.code.op(Op::lcmp),
            4 => return Op::if_acmpeq.plus(distance),
            // NaN must make the comparison fail.
            floating => {
                self.code.op(Op::fcmpl
                    .plus(2 * (floating - 2) + u8::from(matches!(test, Op::iflt | Op::ifle))))
            }
        }
        test
    }

    /// Pushes the value of a condition.
    pub(super) fn truth_value(&mut self, condition: &'a Expr) {
        let [on_false, past] = [(); 2].map(|()| self.code.label());
        self.branch(condition, false, on_false);
        self.code.int(1);
        if self.code.is_used(on_false) {
            self.code.jump(Op::goto, past);
            self.code.bind(on_false);
            self.code.int(0);
            self.code.bind(past);
        }
    }

    pub(super) fn conditional(&mut self, [condition, then, otherwise]: &'a [Expr; 3], ty: Ty) {
        let [on_false, past] = [(); 2].map(|()| self.code.label());
        self.line(condition.at);
        self.branch(condition, false, on_false);
        self.line(then.at);
        self.value(then);
        let first = self.stack_type(then);
        self.code.jump(Op::goto, past);
        self.code.bind(on_false);
        self.line(otherwise.at);
        self.value(otherwise);
        self.code.bind(past);
        let second = self.stack_type(otherwise);
        self.widen(if ty.is_reference() { self.join_types(first, second) } else { ty });
    }

    /// The type that the verifier has for a value that was just pushed.
    pub(super) fn stack_type(&self, value: &Expr) -> Ty {
        match &value.kind {
            ExprKind::Convert(Conversion::Widen | Conversion::NonNull, inner)
            | ExprKind::Let(_, inner)
            | ExprKind::Annotated(_, _, inner) => self.stack_type(inner),
            ExprKind::Assign(operands) => self.stack_type(&operands[1]),
            ExprKind::Conditional(_) | ExprKind::Switch(_) => self.joined,
            _ => value.ty,
        }
    }

    /// Where two references meet, javac's stack maps have their least upper bound.
    pub(super) fn join_types(&self, first: Ty, second: Ty) -> Ty {
        let classes = [first, second].map(|it| it.element().class());
        let mut local = classes.into_iter().flatten().filter_map(|it| self.unit.body_around(it));
        let program = local.next().map_or(self.unit.program, |it| it.extend(self.unit.program));
        match (first, second) {
            (Ty::NULL, only) | (only, Ty::NULL) => only,
            _ if first == second || program.is_subtype(second, first) => first,
            _ if program.is_subtype(first, second) => second,
            _ => program.erasure(program.least_upper_bound(&[first, second])),
        }
    }

    /// Gives the value on the stack the type that it shares with those that it meets.
    pub(super) fn widen(&mut self, ty: Ty) {
        self.joined = ty;
        if ty.is_reference() && ty != Ty::NULL {
            self.code.widen_top(&self.unit.internal_name(ty));
        }
    }
}

/// The jump that compares an `int` with zero as an operator would.
fn comparison(operator: BinaryOperator) -> Option<Op> {
    Some(match operator {
        BinaryOperator::Equal => Op::ifeq,
        BinaryOperator::NotEqual => Op::ifne,
        BinaryOperator::Less => Op::iflt,
        BinaryOperator::GreaterOrEqual => Op::ifge,
        BinaryOperator::Greater => Op::ifgt,
        BinaryOperator::LessOrEqual => Op::ifle,
        _ => return None,
    })
}
