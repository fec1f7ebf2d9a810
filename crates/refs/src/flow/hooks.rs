//! What the check of a body attaches to the walk of its statements.

use slc_defs::hir::{
    Body, Catch, ExprId, LocalClassId, LocalId, Node, PatternId, Resource, Span, StmtId, Switch,
};

use super::Flow;
use super::captures::Capturer;
use super::loops::LoopHead;
use super::paths::{Paths, State};
use super::statements::{Analysis, Obstacle};
use super::summary::Thrower;
use super::variables::starts_unassigned;
use crate::Tables;

impl<'a> Analysis<'a> for Flow<'a> {
    fn body(&self) -> &'a Body {
        self.body
    }

    fn tables(&self) -> &'a Tables {
        self.tables
    }

    fn paths(&mut self) -> &mut Paths {
        &mut self.paths
    }

    fn expression(&mut self, id: ExprId) {
        self.evaluate(id);
    }

    fn condition(&mut self, id: ExprId) -> State {
        self.test(id)
    }

    /// A guard assigns nothing outside itself, so the next case starts where this one did.
    fn guard(&mut self, id: ExprId) {
        self.within(Capturer::Guard, self.body[id].span, |flow| flow.test(id));
    }

    /// A pattern variable has its value wherever it is in scope.
    fn pattern(&mut self, id: PatternId) {
        let body = self.body;
        body.walk(Node::Pattern(id), &mut |node| {
            if let Node::Local(local) = node {
                self.initialize(local);
            }
            true
        });
    }

    fn declaration(&mut self, local: LocalId) {
        if starts_unassigned(&self.body[local]) {
            self.paths.state.unassigned.insert(local.into());
        }
        if let Some(initializer) = self.body[local].initializer {
            self.evaluate(initializer);
            self.initialize(local);
        }
    }

    fn initialize(&mut self, local: LocalId) {
        self.paths.state.unassigned.remove(local.into());
        self.paths.state.assigned.variables.insert(local.into());
    }

    fn class(&mut self, id: LocalClassId) {
        if let Some(typed) = self.finished {
            self.local_class(typed, id);
        }
    }

    fn resource(&mut self, resource: Resource) {
        let span = match resource {
            Resource::Declared(local) => {
                self.declaration(local);
                self.body[local].name.span()
            }
            Resource::Named(variable) => {
                self.evaluate(variable);
                self.note_named_resource(variable);
                self.body[variable].span
            }
        };
        if let Some(close) = self.tables.closers.get(&resource) {
            self.throw_declared(&close.method, span, Thrower::ImplicitClose);
        }
    }

    fn throw(&mut self, value: ExprId, statement: Span) {
        self.throw_value(value, statement);
    }

    fn catch(&mut self, catches: &[Catch], first_thrown: usize) {
        self.catch_exceptions(catches, first_thrown);
    }

    fn enhanced_switch(&mut self, switch: &Switch, span: Span) {
        self.check_exhaustiveness(switch, span);
    }

    fn end_round(&mut self, head: &LoopHead) {
        self.check_repeated_assignments(head);
    }

    fn unreachable(&mut self, statement: StmtId, obstacle: Obstacle) {
        self.report_unreachable(statement, obstacle);
    }
}
