//! `switch` on an `int`, as a statement and as an expression.

use slc_classfile::Op;
use slc_classfile::write::{self, Local};
use slc_refs::Ty;

use super::Emitter;
use super::statements::Exit;
use crate::tree::{CaseLabel, Expr, ExprKind, Label, Position, Switch};

/// What becomes of the value that a `switch` expression yields.
#[derive(Clone)]
pub(super) struct Outcome {
    ty: Ty,
    /// The verifier's type for the values so far.
    joined: Ty,
    end: write::Label,
    /// For a condition, where control goes if it is false and if it is true.
    branches: Option<[write::Label; 2]>,
    /// A handler empties the stack, so with one inside, the operands wait here, the top one first.
    spilled: Vec<Local>,
    /// And the value waits here, while `finally` blocks run.
    result: Option<Local>,
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn switch_statement(&mut self, switch: &'a Switch) {
        let (scope, end) = (self.code.scope(), self.code.label());
        let next = self.restart_point(switch);
        self.within(Exit::Statement { label: switch.label, end, next }, |this| {
            this.cases(switch, end)
        });
        if matches!(switch.selector.kind, ExprKind::Dynamic(_)) {
            // javac's code keeps the last `goto` of such a `switch`.
            self.code.position();
        }
        self.code.bind(end);
        self.code.end_scope(scope);
    }

    pub(super) fn switch_expression(
        &mut self,
        switch: &'a Switch,
        ty: Ty,
        branches: Option<[write::Label; 2]>,
    ) {
        if !self.code.is_reachable() {
            return;
        }
        let (scope, end) = (self.code.scope(), self.code.label());
        let mut outcome =
            Outcome { ty, joined: Ty::NULL, end, branches, spilled: Vec::new(), result: None };
        if switch.has_handlers {
            for operand in self.code.stack().into_iter().rev() {
                let local = self.code.declare_typed(operand);
                self.code.store(local);
                outcome.spilled.push(local);
            }
            outcome.result = Some(self.temporary(ty));
        }
        let next = self.restart_point(switch);
        self.exits.push(Exit::Value { label: switch.label, outcome, next });
        self.cases(switch, end);
        self.code.bind(end);
        if let Some(Exit::Value { outcome, .. }) = self.exits.pop() {
            self.widen(outcome.joined);
        }
        self.code.end_scope(scope);
        self.line(switch.end);
    }

    /// Where `continue` goes. Only a `switch` with patterns has any.
    fn restart_point(&mut self, switch: &Switch) -> write::Label {
        match switch.selector.kind {
            ExprKind::Dynamic(_) => self.code.loop_head(),
            _ => self.code.label(),
        }
    }

    fn cases(&mut self, switch: &'a Switch, end: write::Label) {
        self.value(&switch.selector);
        let starts: Vec<_> = switch.cases.iter().map(|_| self.code.label()).collect();
        let (mut keys, mut default) = (Vec::new(), end);
        for (case, &start) in switch.cases.iter().zip(&starts) {
            for label in &case.labels {
                match label {
                    CaseLabel::Constant(value) => {
                        keys.extend(value.as_int().map(|key| (key, start)))
                    }
                    _ => default = start,
                }
            }
        }
        self.code.switch(&keys, default);
        for (case, start) in switch.cases.iter().zip(starts) {
            self.code.bind(start);
            self.statements(&case.body);
        }
    }

    pub(super) fn yield_value(&mut self, label: Label, value: &'a Expr, at: Position) {
        let Some((depth, Exit::Value { outcome, .. })) =
            self.exit(label).map(|it| (it + 1, &self.exits[it]))
        else {
            return self.error(Ty::VOID);
        };
        let Outcome { ty, joined, end, branches, spilled, result } = outcome.clone();
        let deliver = |this: &mut Self, result: Option<Local>, target| {
            this.leave(depth, at.filter(|_| result.is_some()), |this| {
                spilled.iter().rev().chain(&result).for_each(|&local| this.code.load(local));
                this.code.jump(Op::goto, target);
            });
        };
        if let Some([on_false, on_true]) = branches {
            let otherwise = self.code.label();
            self.branch(value, false, otherwise);
            deliver(self, None, on_true);
            self.code.bind(otherwise);
            deliver(self, None, on_false);
        } else {
            self.value(value);
            let is_direct = ty.is_reference() && result.is_none();
            let own = if is_direct { self.stack_type(value) } else { ty };
            let all = self.join_types(joined, own);
            if let Exit::Value { outcome, .. } = &mut self.exits[depth - 1] {
                outcome.joined = all;
            }
            result.inspect(|&local| self.code.store(local));
            deliver(self, result, end);
        }
    }
}
