//! The statements that split and join paths (JLS 14.22 and 16.2).

use slc_defs::hir::{ExprId, LocalId, StmtId, StmtKind, StmtList, Switch, Try};

use super::Flow;
use super::state::{Destination, Moment, Reachability};
use super::statements::Obstacle;

/// Where the walk stood at the head of a loop.
pub(super) struct LoopHead {
    pub(super) moment: Moment,
    first_jump: usize,
    pub(super) first_assignment: usize,
    pub(super) first_diagnostic: usize,
}

impl Flow<'_> {
    pub(super) fn if_statement(&mut self, condition: ExprId, then: StmtId, other: Option<StmtId>) {
        let when_false = self.condition(condition);
        self.statement(then);
        let after_then = self.switch_to(when_false);
        let reachability = std::mem::take(&mut self.member.reachability);
        if let Some(otherwise) = other {
            self.statement(otherwise);
        }
        self.member.state.join(&after_then);
        self.member.reachability = self.member.reachability.max(reachability);
    }

    /// A `while` loop, or a `for` loop after its initialisers.
    pub(super) fn tested_loop(
        &mut self,
        id: StmtId,
        condition: Option<ExprId>,
        body: StmtId,
        updates: StmtList,
    ) {
        let head = self.enter_loop();
        let constant = condition.map_or(Some(true), |condition| self.constant_condition(condition));
        self.member.reachability = Reachability::when(constant != Some(false));
        let when_false = match condition {
            Some(condition) => {
                self.require_reachable(body, Obstacle::Condition(self.body[condition].span));
                self.condition(condition)
            }
            None => self.no_path(),
        };
        self.statement(body);
        self.arrive(Destination::NextRound(id), head.first_jump);
        for &update in &self.body[updates] {
            self.statement(update);
        }
        self.go_round(&head, body);
        self.switch_to(when_false);
        self.member.reachability = Reachability::when(constant != Some(true));
    }

    pub(super) fn do_loop(&mut self, id: StmtId, body: StmtId, condition: ExprId) {
        let head = self.enter_loop();
        self.statement(body);
        self.arrive(Destination::NextRound(id), head.first_jump);
        let when_false = self.condition(condition);
        self.go_round(&head, body);
        self.switch_to(when_false);
        if self.constant_condition(condition) == Some(true) {
            self.member.reachability = Reachability::Unreachable;
        }
    }

    pub(super) fn for_each(&mut self, id: StmtId, variable: LocalId, items: ExprId, body: StmtId) {
        self.expression(items);
        let when_empty = self.member.state.clone();
        self.initialize(variable);
        let head = self.enter_loop();
        self.statement(body);
        self.arrive(Destination::NextRound(id), head.first_jump);
        self.go_round(&head, body);
        let after_body = self.switch_to(when_empty);
        self.member.state.assigned.join(&after_body.assigned);
        self.member.reachability = Reachability::Reachable;
    }

    fn enter_loop(&mut self) -> LoopHead {
        LoopHead {
            moment: self.advance_clock(),
            first_jump: self.member.jumps.len(),
            first_assignment: self.member.first_assignments.len(),
            first_diagnostic: self.findings.diagnostics.len(),
        }
    }

    /// Takes the present path back to the head of the loop.
    fn go_round(&mut self, head: &LoopHead, body: StmtId) {
        let member = &mut self.member;
        for jump in &mut member.jumps[head.first_jump..] {
            if jump.state.assigned.since < head.moment {
                jump.state.assigned.variables.add_all(&member.state.assigned.variables);
            }
        }
        self.check_repeated_assignments(head, self.body[body].span);
    }

    pub(super) fn switch(&mut self, switch: &Switch) {
        self.expression(switch.selector);
        let mut at_label = self.member.state.clone();
        for case in &switch.cases {
            self.member.state.join(&at_label);
            self.member.reachability = Reachability::Reachable;
            self.expressions(case.label.as_slice());
            self.statements(case.statements);
            // A later case is in the scope of these variables, but skips their initialisers.
            for &statement in &self.body[case.statements] {
                if let StmtKind::Local(local) = self.body[statement].kind
                    && self.starts_unassigned(local)
                {
                    at_label.unassigned.insert(local.into());
                }
            }
        }
        if switch.cases.iter().all(|case| case.label.is_some()) {
            self.member.state.join(&at_label);
            self.member.reachability = Reachability::Reachable;
        }
    }

    pub(super) fn assertion(&mut self, condition: ExprId, message: Option<ExprId>) {
        let when_disabled = self.member.state.clone();
        let when_false = self.condition(condition);
        let when_true = self.switch_to(when_false);
        self.expressions(message.as_slice());
        self.switch_to(when_disabled);
        self.member.state.assigned.join(&when_true.assigned);
    }

    pub(super) fn try_statement(&mut self, statement: &Try) {
        let (first_jump, first_thrown) = (self.member.jumps.len(), self.thrown.len());
        let mut at_handler = self.member.state.clone();
        let around = std::mem::replace(&mut self.member.assigned_in_try, at_handler.assigned);
        self.statement(statement.block);
        self.member.assigned_in_try.join(&self.member.state.assigned);
        at_handler.assigned = self.member.assigned_in_try.clone();

        self.catch_exceptions(&statement.catches, first_thrown);
        for catch in &statement.catches {
            let so_far = self.switch_to(at_handler.clone());
            let reachability = std::mem::take(&mut self.member.reachability);
            self.initialize(catch.parameter);
            self.statement(catch.block);
            self.member.state.join(&so_far);
            self.member.reachability = self.member.reachability.max(reachability);
        }

        if let Some(finally) = statement.finally {
            let jumps = first_jump..self.member.jumps.len();
            let thrown = first_thrown..self.thrown.len();
            at_handler.assigned = self.member.assigned_in_try.clone();
            let before = self.switch_to(at_handler);
            let reachability = std::mem::take(&mut self.member.reachability);
            self.statement(finally);
            let member = &mut self.member;
            if member.reachability == Reachability::Unreachable {
                member.jumps.drain(jumps);
                self.thrown.extract_if(thrown, |it| !it.is_from_initializer).for_each(drop);
            } else {
                member.state.assigned.join(&before.assigned);
                for jump in &mut member.jumps[jumps] {
                    jump.state.pass_through_finally(&member.state);
                }
                member.state.pass_through_finally(&before);
                member.reachability = reachability;
            }
        }
        self.member.assigned_in_try.join(&around);
        self.member.assigned_in_try.join(&self.member.state.assigned);
    }
}
