//! The walk of expressions, in the order they are evaluated (JLS 16.1).

use slc_defs::hir::{BinaryOperator, ExprId, ExprKind, Node, UnaryOperator};

use super::Flow;
use super::paths::State;
use super::statements::{Analysis, constant_condition};
use super::summary::Thrower;
use crate::{Meaning, Ty};

impl Flow<'_> {
    pub(super) fn expressions(&mut self, expressions: &[ExprId]) {
        expressions.iter().for_each(|&expression| self.evaluate(expression));
    }

    pub(super) fn evaluate(&mut self, id: ExprId) {
        let body = self.body;
        match body[id].kind {
            ExprKind::Name { .. } => self.read(id),
            ExprKind::Select { receiver, .. } => {
                self.evaluate(receiver);
                self.read(id);
            }
            ExprKind::Call { .. } | ExprKind::New(_) => {
                self.operands(id);
                self.call(id);
            }
            ExprKind::ConstructorCall(ref call) => {
                self.operands(id);
                self.call(id);
                self.end_prologue(id, call.is_super);
            }
            ExprKind::Index { .. }
                if let Meaning::ArrayElement { array, index } = self.tables[id].meaning =>
            {
                self.expressions(&[array, index]);
            }
            ExprKind::Unary { operator, operand } if operator.assigns() => self.update(operand),
            ExprKind::Ref(variable) => {
                if let Meaning::Local(local) =
                    self.tables[body.without_parentheses(variable)].meaning
                {
                    self.passed_by_ref.entry(local).or_insert(body[id].span);
                }
                self.update(variable);
            }
            ExprKind::Binary { operator: BinaryOperator::And | BinaryOperator::Or, .. } => {
                let when_false = self.split(id);
                self.paths.state.join(&when_false);
            }
            // Chains of these run deep, so they take one frame a link.
            ExprKind::Binary { left, right, .. } => {
                self.evaluate(left);
                self.evaluate(right);
            }
            ExprKind::Assign { operator, target, value } => {
                let target = body.without_parentheses(target);
                match body[target].kind {
                    ExprKind::Name { .. } | ExprKind::Select { .. } if operator.is_none() => {
                        self.operands(target);
                    }
                    _ => self.evaluate(target),
                }
                self.evaluate(value);
                self.assign(target);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise);
            }
            ExprKind::Switch(ref switch) => {
                let when_false = self.switch_expression(switch, body[id].span);
                self.paths.state.join(&when_false);
            }
            ExprKind::Lambda(ref lambda) => self.lambda(id, lambda),
            ExprKind::MethodReference(_) => {
                self.operands(id);
                self.check_method_reference(id);
            }
            _ => self.operands(id),
        }
    }

    fn operands(&mut self, id: ExprId) {
        let body = self.body;
        body.for_each_child(Node::Expr(id), |child| match child {
            Node::Expr(operand) => self.evaluate(operand),
            Node::Pattern(pattern) => self.pattern(pattern),
            Node::Class(class) => self.class(class),
            // Only a lambda or a `switch` has these.
            Node::Stmt(_) | Node::Local(_) => {}
        });
    }

    fn conditional(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) {
        let when_false = self.test(condition);
        self.evaluate(then);
        let after_then = self.paths.resume(when_false);
        self.evaluate(otherwise);
        self.paths.state.join(&after_then);
    }

    fn update(&mut self, variable: ExprId) {
        self.evaluate(variable);
        self.assign(self.body.without_parentheses(variable));
    }

    fn call(&mut self, id: ExprId) {
        if let Meaning::Call(callee) = &self.tables[id].meaning
            && !callee.method.throws.is_empty()
        {
            let mut span = self.body[id].span;
            if let ExprKind::New(new) = &self.body[id].kind
                && let Some(class) = new.class
            {
                span.last = self.body[class].decl.header.name.token.saturating_sub(1);
            }
            self.throw_declared(&callee.method, span, Thrower::Call);
        }
    }

    /// Goes on from where a condition is true, and returns the state where it is false.
    pub(super) fn test(&mut self, id: ExprId) -> State {
        match constant_condition(self.body, self.tables, id) {
            Some(true) => self.paths.no_path(),
            Some(false) => self.paths.resume(self.paths.no_path()),
            None => self.split(id),
        }
    }

    /// Like [`Self::test`], going by the form of the expression and not by its value.
    fn split(&mut self, id: ExprId) -> State {
        match self.body[id].kind {
            // The JLS has no rule for a cast, but javac sees through one.
            ExprKind::Parenthesized(operand) | ExprKind::Cast { operand, .. } => {
                self.split(operand)
            }
            ExprKind::Unary { operator: UnaryOperator::Not, operand } => {
                let when_false = self.test(operand);
                self.paths.resume(when_false)
            }
            ExprKind::Binary { operator: BinaryOperator::And, left, right } => {
                let mut when_false = self.test(left);
                when_false.join(&self.test(right));
                when_false
            }
            ExprKind::Binary { operator: BinaryOperator::Or, left, right } => {
                let left_is_false = self.test(left);
                let left_is_true = self.paths.resume(left_is_false);
                let when_false = self.test(right);
                self.paths.state.join(&left_is_true);
                when_false
            }
            ExprKind::Conditional { condition, then, otherwise }
                if [then, otherwise].iter().all(|&it| self.tables[it].ty == Ty::BOOLEAN) =>
            {
                let before_otherwise = self.test(condition);
                let mut when_false = self.test(then);
                let then_is_true = self.paths.resume(before_otherwise);
                when_false.join(&self.test(otherwise));
                self.paths.state.join(&then_is_true);
                when_false
            }
            ExprKind::Switch(ref switch) if self.tables[id].ty == Ty::BOOLEAN => {
                self.switch_expression(switch, self.body[id].span)
            }
            _ => {
                self.evaluate(id);
                self.paths.state.clone()
            }
        }
    }
}
