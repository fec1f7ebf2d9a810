//! The walk of expressions, in the order they are evaluated (JLS 16.1).

use slc_defs::hir::{BinaryOperator, ExprId, ExprKind, UnaryOperator};

use super::Flow;
use super::state::State;
use crate::{Meaning, Ty, without_parentheses};

impl Flow<'_> {
    pub(super) fn expressions(&mut self, expressions: &[ExprId]) {
        for &expression in expressions {
            self.expression(expression);
        }
    }

    pub(super) fn expression(&mut self, id: ExprId) {
        let body = self.body;
        match body[id].kind {
            ExprKind::Missing
            | ExprKind::Null
            | ExprKind::Boolean(_)
            | ExprKind::Char(_)
            | ExprKind::Int(_)
            | ExprKind::Long(_)
            | ExprKind::Float(_)
            | ExprKind::Double(_)
            | ExprKind::String(_)
            | ExprKind::This(_)
            | ExprKind::Super(_)
            | ExprKind::ClassLiteral(_) => {}
            ExprKind::Name { .. } => self.read(id),
            ExprKind::Select { receiver, .. } => {
                self.expression(receiver);
                self.read(id);
            }
            ExprKind::Call { callee, arguments } => {
                self.expression(callee);
                self.call(id, &body[arguments]);
            }
            ExprKind::ConstructorCall(ref call) => {
                self.expressions(call.outer.as_slice());
                self.call(id, &body[call.arguments]);
            }
            ExprKind::New(ref new) => {
                self.expressions(new.outer.as_slice());
                self.call(id, &body[new.arguments]);
                if let Some(class) = new.class {
                    self.class(class);
                }
            }
            ExprKind::NewArray { lengths: items, .. }
            | ExprKind::ArrayInitializer(items)
            | ExprKind::List(items) => self.expressions(&body[items]),
            ExprKind::Index { base, index } => match self.typed[id].meaning {
                Meaning::ArrayElement { array, index } => self.expressions(&[array, index]),
                _ => self.expressions(&[base, index]),
            },
            ExprKind::Unary { operator, operand } if operator.assigns() => self.update(operand),
            ExprKind::Ref(place) => self.update(place),
            ExprKind::Parenthesized(operand)
            | ExprKind::NewInitializedArray { initializer: operand, .. }
            | ExprKind::Unary { operand, .. }
            | ExprKind::Cast { operand, .. }
            | ExprKind::InstanceOf { operand, .. } => self.expression(operand),
            ExprKind::Binary { operator: BinaryOperator::And | BinaryOperator::Or, .. } => {
                let when_false = self.split(id);
                self.member.state.join(&when_false);
            }
            ExprKind::Binary { left, right, .. } => {
                self.expression(left);
                self.expression(right);
            }
            ExprKind::Assign { operator, target, value } => {
                let target = without_parentheses(body, target);
                match body[target].kind {
                    ExprKind::Name { .. } if operator.is_none() => {}
                    ExprKind::Select { receiver, .. } if operator.is_none() => {
                        self.expression(receiver);
                    }
                    _ => self.expression(target),
                }
                self.expression(value);
                self.assign(target);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let when_false = self.condition(condition);
                self.expression(then);
                let after_then = self.switch_to(when_false);
                self.expression(otherwise);
                self.member.state.join(&after_then);
            }
        }
    }

    fn update(&mut self, place: ExprId) {
        self.expression(place);
        self.assign(without_parentheses(self.body, place));
    }

    fn call(&mut self, id: ExprId, arguments: &[ExprId]) {
        self.expressions(arguments);
        if let Meaning::Call(callee) = &self.typed[id].meaning
            && !callee.method.throws.is_empty()
        {
            let mut span = self.body[id].span;
            if let ExprKind::New(new) = &self.body[id].kind
                && let Some(class) = new.class
            {
                span.last = self.body[class].decl.header.name.token.saturating_sub(1);
            }
            self.throw_declared(&callee.method, span, false);
        }
    }

    pub(super) fn constant_condition(&self, condition: ExprId) -> Option<bool> {
        self.typed[condition].constant.as_ref()?.as_boolean()
    }

    /// Goes on from where a condition is true, and returns the state where it is false.
    pub(super) fn condition(&mut self, id: ExprId) -> State {
        match self.constant_condition(id) {
            Some(true) => self.no_path(),
            Some(false) => self.switch_to(self.no_path()),
            None => self.split(id),
        }
    }

    /// Like [`Self::condition`], going by the form of the expression and not by its value.
    fn split(&mut self, id: ExprId) -> State {
        match self.body[id].kind {
            // The JLS has no rule for a cast, but javac sees through one.
            ExprKind::Parenthesized(operand) | ExprKind::Cast { operand, .. } => {
                self.split(operand)
            }
            ExprKind::Unary { operator: UnaryOperator::Not, operand } => {
                let when_false = self.condition(operand);
                self.switch_to(when_false)
            }
            ExprKind::Binary { operator: BinaryOperator::And, left, right } => {
                let mut when_false = self.condition(left);
                when_false.join(&self.condition(right));
                when_false
            }
            ExprKind::Binary { operator: BinaryOperator::Or, left, right } => {
                let left_is_false = self.condition(left);
                let left_is_true = self.switch_to(left_is_false);
                let when_false = self.condition(right);
                self.member.state.join(&left_is_true);
                when_false
            }
            ExprKind::Conditional { condition, then, otherwise }
                if [then, otherwise].iter().all(|&it| self.typed[it].ty == Ty::BOOLEAN) =>
            {
                let before_otherwise = self.condition(condition);
                let mut when_false = self.condition(then);
                let then_is_true = self.switch_to(before_otherwise);
                when_false.join(&self.condition(otherwise));
                self.member.state.join(&then_is_true);
                when_false
            }
            _ => {
                self.expression(id);
                self.member.state.clone()
            }
        }
    }
}
