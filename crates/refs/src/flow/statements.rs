//! The paths through statements (JLS 14.22 and 16.2), for any analysis that follows them.

use slc_defs::Name;
use slc_defs::hir::{
    Body, Catch, ExprId, ExprKind, LocalClassId, LocalId, PatternId, Resource, Span, StmtId,
    StmtKind, StmtList, Switch,
};

use super::branches::{walk_assertion, walk_if, walk_switch_statement, walk_try};
use super::loops::{LoopHead, walk_loop};
use super::paths::{Destination, Jump, Paths, Reachability, State};
use crate::Tables;

/// What the walk of statements tells of the code that it passes. With no method replaced, the walk
/// finds reachability alone, and never looks inside an expression.
pub(super) trait Analysis<'a> {
    fn body(&self) -> &'a Body;
    fn tables(&self) -> &'a Tables;
    fn paths(&mut self) -> &mut Paths;

    fn expression(&mut self, _: ExprId) {}
    /// Goes on from where a condition is true, and returns the state where it is false.
    fn condition(&mut self, _: ExprId) -> State {
        State::default()
    }
    fn guard(&mut self, _: ExprId) {}
    fn pattern(&mut self, _: PatternId) {}
    fn declaration(&mut self, _: LocalId) {}
    /// Gives a variable the value that its declaration provides.
    fn initialize(&mut self, _: LocalId) {}
    fn class(&mut self, _: LocalClassId) {}
    fn resource(&mut self, _: Resource) {}
    fn throw(&mut self, _value: ExprId, _statement: Span) {}
    /// The clauses of a `try`, whose block threw those of [`Paths::thrown`] from `_first` on.
    fn catch(&mut self, _: &[Catch], _first: usize) {}
    /// A `switch` that must cover every value.
    fn enhanced_switch(&mut self, _: &Switch, _: Span) {}
    /// The present path goes back to the head of a loop.
    fn end_round(&mut self, _: &LoopHead) {}
    fn unreachable(&mut self, _: StmtId, _: Obstacle) {}
}

/// Why a statement may be out of reach.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    /// It follows this statement.
    After(StmtId),
    /// It is the body of a loop with this condition.
    Condition(Span),
}

/// The value of a constant condition. In code that is not typed yet, only a literal has one.
pub(super) fn constant_condition(body: &Body, tables: &Tables, condition: ExprId) -> Option<bool> {
    match body[body.without_parentheses(condition)].kind {
        ExprKind::Boolean(value) => Some(value),
        _ => tables[condition].constant.as_ref()?.as_boolean(),
    }
}

pub(super) fn walk_statements<'a>(analysis: &mut impl Analysis<'a>, list: StmtList) {
    let (body, mut previous) = (analysis.body(), None);
    for &statement in &body[list] {
        if let Some(previous) = previous {
            require_reachable(analysis, statement, Obstacle::After(previous));
        }
        walk_statement(analysis, statement);
        // A stray `;` is an error of its own, but is not what stops the next statement.
        if previous.is_none() || body[statement].kind != StmtKind::Empty {
            previous = Some(statement);
        }
    }
}

pub(super) fn walk_statement<'a>(analysis: &mut impl Analysis<'a>, id: StmtId) {
    let statement = &analysis.body()[id];
    match statement.kind {
        StmtKind::Empty => {}
        StmtKind::Block(list) => walk_statements(analysis, list),
        StmtKind::Local(local) => analysis.declaration(local),
        StmtKind::Class(class) => analysis.class(class),
        StmtKind::Expression(expression) => analysis.expression(expression),
        StmtKind::If { condition, then, otherwise } => {
            walk_if(analysis, condition, then, otherwise);
        }
        StmtKind::While { .. }
        | StmtKind::For(_)
        | StmtKind::Do { .. }
        | StmtKind::ForEach { .. } => walk_loop(analysis, id, &[]),
        StmtKind::Switch(ref switch) => walk_switch_statement(analysis, switch, statement.span),
        StmtKind::Labeled { .. } => walk_labeled(analysis, id),
        StmtKind::Break(label) => {
            analysis.paths().leave(Some(Destination::Break(label.map(|it| it.name))));
        }
        StmtKind::Continue(label) => {
            analysis.paths().leave(Some(Destination::Continue(label.map(|it| it.name))));
        }
        StmtKind::Yield(value) => {
            let state = analysis.condition(value);
            let paths = analysis.paths();
            paths.jumps.push(Jump { destination: Destination::Yield { when: false }, state });
            paths.leave(Some(Destination::Yield { when: true }));
        }
        StmtKind::Return(value) => {
            value.into_iter().for_each(|value| analysis.expression(value));
            let paths = analysis.paths();
            paths.leave(paths.keeps_returns.then_some(Destination::Return(statement.span)));
        }
        StmtKind::Throw(value) => {
            analysis.expression(value);
            analysis.throw(value, statement.span);
            analysis.paths().leave(None);
        }
        StmtKind::Try(ref attempt) => walk_try(analysis, attempt),
        StmtKind::Synchronized { lock, body } => {
            analysis.expression(lock);
            walk_statement(analysis, body);
        }
        StmtKind::Assert { condition, message } => walk_assertion(analysis, condition, message),
    }
}

fn walk_labeled<'a>(analysis: &mut impl Analysis<'a>, mut id: StmtId) {
    let (first_jump, mut labels) = (analysis.paths().jumps.len(), Vec::<Name>::new());
    while let StmtKind::Labeled { label, body } = analysis.body()[id].kind {
        labels.push(label.name);
        id = body;
    }
    walk_loop(analysis, id, &labels);
    analysis.paths().arrive(first_jump, |destination| {
        matches!(destination, Destination::Break(Some(label)) if labels.contains(&label))
    });
}

pub(super) fn require_reachable<'a>(
    analysis: &mut impl Analysis<'a>,
    statement: StmtId,
    obstacle: Obstacle,
) {
    if analysis.paths().reachability == Reachability::Unreachable {
        if analysis.body()[statement].kind != StmtKind::Empty {
            analysis.paths().reachability = Reachability::Reported;
        }
        analysis.unreachable(statement, obstacle);
    }
}
