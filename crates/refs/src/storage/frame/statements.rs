//! The slots that statements take, and which of them can run.

use slc_defs::KnownClass;
use slc_defs::hir::{CaseLabel, ExprId, LocalId, StmtId, StmtKind, Switch};

use super::emitter::{Emitter, Mode, width};
use super::finally::Enclosing;
use crate::Family;

/// The array, its length and the index.
const ARRAY_LOOP_SLOTS: u32 = 3;
/// The string, and the position of its label.
const STRING_SWITCH_SLOTS: u32 = 2;

impl Emitter<'_, '_> {
    pub(super) fn statements(&mut self, statements: &[StmtId]) {
        statements.iter().for_each(|&statement| self.statement(statement));
    }

    pub(super) fn statement(&mut self, statement: StmtId) {
        if self.tally.is_alive {
            self.live_statement(statement);
        } else if self.mode != Mode::Measuring {
            let slots = (self.tally.next_slot, self.tally.max_slots);
            let dead = self.aside(Mode::Dead, slots, |this| this.live_statement(statement));
            self.tally.has_assert |= dead.has_assert;
            // The locals after it in its block are dead too, and should not share its slot.
            self.tally.next_slot = dead.next_slot;
        }
    }

    fn live_statement(&mut self, id: StmtId) {
        let body = self.body;
        match &body[id].kind {
            // A `yield` is followed only where it is in error, outside a `switch` expression.
            StmtKind::Empty | StmtKind::Class(_) | StmtKind::Yield(_) => {}
            StmtKind::Block(list) => self.scoped(|this| this.statements(&body[*list])),
            StmtKind::Local(local) => self.declare(*local),
            StmtKind::Expression(expr) => self.value(*expr),
            StmtKind::If { condition, then, otherwise } => {
                self.if_statement(*condition, *then, *otherwise);
            }
            StmtKind::While { condition, body } => self.repeat(id, Some(*condition), *body, &[]),
            StmtKind::Do { body, condition } => self.breakable(id, |this| {
                this.loop_body(id, *body);
                let outcomes = this.condition(*condition);
                this.tally.progress += u64::from(outcomes.if_true);
                this.tally.is_alive = outcomes.if_false;
            }),
            StmtKind::For(it) => self.scoped(|this| {
                this.statements(&body[it.initializers]);
                this.repeat(id, it.condition, it.body, &body[it.updates]);
            }),
            StmtKind::ForEach { variable, iterable, body } => self.breakable(id, |this| {
                // The first hidden slot is taken before the iterable is evaluated.
                this.tally.allocate(1);
                this.value(*iterable);
                if this.layout.program.erasure(this.typed[*iterable].ty).is_array() {
                    this.tally.allocate(ARRAY_LOOP_SLOTS - 1);
                }
                this.declare(*variable);
                this.statement(*body);
                this.tally.is_alive = true;
            }),
            StmtKind::Switch(switch) => self.breakable(id, |this| this.switch(switch)),
            StmtKind::Labeled { body, .. } => self.breakable(id, |this| this.statement(*body)),
            StmtKind::Break(_) | StmtKind::Continue(_) => self.jump(id),
            StmtKind::Return(value) => self.return_statement(*value),
            StmtKind::Throw(exception) => {
                self.value(*exception);
                self.tally.is_alive = false;
            }
            StmtKind::Try(it) => self.try_statement(it),
            StmtKind::Synchronized { lock, body } => self.synchronized(*lock, *body),
            StmtKind::Assert { condition, message } => self.assert(*condition, *message),
        }
    }

    pub(super) fn declare(&mut self, id: LocalId) {
        let local = &self.body[id];
        if Family::of_local(local).is_auto() && self.typed[id].constant.is_none() {
            self.give_slot(id);
            self.tally.progress += u64::from(!local.sizes.is_empty());
            self.values(local.initializer.as_slice());
        }
    }

    fn give_slot(&mut self, id: LocalId) {
        if Family::of_local(&self.body[id]).is_auto() {
            let slot = self.tally.allocate(width(self.typed[id].ty));
            self.slots.entry(id).or_insert(slot);
        }
    }

    fn if_statement(&mut self, condition: ExprId, then: StmtId, otherwise: Option<StmtId>) {
        let start = self.tally.progress;
        let outcomes = self.condition(condition);
        let is_constant = self.tally.progress == start;
        let mut completes = false;
        for (branch, is_taken) in [(Some(then), outcomes.if_true), (otherwise, outcomes.if_false)] {
            let had_assert = self.tally.has_assert;
            self.tally.is_alive = is_taken;
            self.scoped(|this| this.statements(branch.as_slice()));
            completes |= self.tally.is_alive;
            // javac cuts such a branch out before it looks for `assert`.
            if is_constant && !is_taken {
                self.tally.has_assert = had_assert;
            }
        }
        self.tally.is_alive = completes;
    }

    /// Emits a statement that `break` may leave, and frees its slots.
    fn breakable(&mut self, id: StmtId, emit: impl FnOnce(&mut Self)) {
        self.enclosing.push(Enclosing::Target(id));
        self.scoped(emit);
        self.enclosing.pop();
        self.tally.is_alive |= self.broken.contains(&id);
    }

    fn loop_body(&mut self, id: StmtId, body: StmtId) {
        self.statement(body);
        self.tally.is_alive |= self.continued.contains(&id);
    }

    fn repeat(&mut self, id: StmtId, condition: Option<ExprId>, body: StmtId, updates: &[StmtId]) {
        self.breakable(id, |this| {
            let outcomes = condition.map(|condition| this.condition(condition));
            this.tally.is_alive = outcomes.is_none_or(|outcomes| outcomes.if_true);
            this.loop_body(id, body);
            this.statements(updates);
            this.tally.progress += 1;
            this.tally.is_alive = outcomes.is_some_and(|outcomes| outcomes.if_false);
        });
    }

    fn switch(&mut self, switch: &Switch) {
        let string = self.layout.program.known(KnownClass::String);
        let is_on_string = self.typed[switch.selector].ty.class() == Some(string);
        if is_on_string && !switch.cases.is_empty() {
            self.tally.allocate(1);
            self.value(switch.selector);
            self.tally.allocate(STRING_SWITCH_SLOTS - 1);
        } else {
            self.value(switch.selector);
        }
        let mut leaves_by_arrow = false;
        for case in &switch.cases {
            self.tally.is_alive = true;
            for &statement in &self.body[case.statements] {
                match self.body[statement].kind {
                    // A later case may use it, so a dead declaration has a slot, even a constant.
                    StmtKind::Local(local) if !self.tally.is_alive => self.give_slot(local),
                    _ => self.statement(statement),
                }
            }
            leaves_by_arrow |= case.is_arrow && self.tally.is_alive;
        }
        let mut labels = switch.cases.iter().flat_map(|case| &case.labels);
        let has_default = labels.any(|label| matches!(label, CaseLabel::Default(_)));
        self.tally.is_alive |= leaves_by_arrow || !has_default;
    }

    fn assert(&mut self, condition: ExprId, message: Option<ExprId>) {
        let start = self.tally.progress;
        self.tally.is_alive = self.condition(condition).if_false;
        if self.tally.is_alive || self.tally.progress != start {
            self.tally.has_assert = true;
            self.tally.progress += 1;
        }
        self.values(message.as_slice());
        self.tally.is_alive = true;
    }
}
