//! The paths through loops (JLS 14.22 and 16.2.10 to 16.2.12).

use slc_defs::Name;
use slc_defs::hir::{ExprId, StmtId, StmtKind, TokenIndex};

use super::paths::{Destination, Moment, Reachability};
use super::statements::{
    Analysis, Obstacle, constant_condition, require_reachable, walk_statement, walk_statements,
};

/// Where the walk stood at the head of a loop.
pub(super) struct LoopHead {
    pub(super) moment: Moment,
    /// The first token of what repeats. A variable declared from there on is new in each round.
    pub(super) token: TokenIndex,
    first_jump: usize,
    pub(super) first_assignment: usize,
}

/// Walks a statement that has these labels, which a `continue` may name if it is a loop.
pub(super) fn walk_loop<'a>(analysis: &mut impl Analysis<'a>, id: StmtId, labels: &[Name]) {
    let (code, first_jump) = (analysis.body(), analysis.paths().jumps.len());
    match code[id].kind {
        StmtKind::While { condition, body } => {
            walk_tested_loop(analysis, labels, Some(condition), body, &[]);
        }
        StmtKind::For(ref header) => {
            walk_statements(analysis, header.initializers);
            walk_tested_loop(
                analysis,
                labels,
                header.condition,
                header.body,
                &code[header.updates],
            );
        }
        StmtKind::Do { body, condition } => {
            let head = enter_loop(analysis, code[body].span.first);
            walk_body(analysis, &head, labels, body);
            let when_false = analysis.condition(condition);
            go_round(analysis, &head);
            analysis.paths().resume(when_false);
            if constant_condition(code, analysis.tables(), condition) == Some(true) {
                analysis.paths().reachability = Reachability::Unreachable;
            }
        }
        StmtKind::ForEach { variable, iterable, body } => {
            analysis.expression(iterable);
            let when_empty = analysis.paths().state.clone();
            analysis.initialize(variable);
            let head = enter_loop(analysis, code[body].span.first);
            walk_body(analysis, &head, labels, body);
            go_round(analysis, &head);
            let (after_body, _) = analysis.paths().fork(when_empty);
            analysis.paths().state.assigned.join(&after_body.assigned);
        }
        _ => return walk_statement(analysis, id),
    }
    analysis.paths().arrive(first_jump, |destination| destination == Destination::Break(None));
}

/// A `while` loop, or a `for` loop after its initialisers.
fn walk_tested_loop<'a>(
    analysis: &mut impl Analysis<'a>,
    labels: &[Name],
    condition: Option<ExprId>,
    body: StmtId,
    updates: &[StmtId],
) {
    let (code, tables) = (analysis.body(), analysis.tables());
    let first_statement = code[updates.first().copied().unwrap_or(body)].span;
    let head = enter_loop(analysis, condition.map_or(first_statement, |it| code[it].span).first);
    let constant = condition.map_or(Some(true), |it| constant_condition(code, tables, it));
    analysis.paths().reachability = Reachability::when(constant != Some(false));
    let when_false = match condition {
        Some(condition) => {
            require_reachable(analysis, body, Obstacle::Condition(code[condition].span));
            analysis.condition(condition)
        }
        None => analysis.paths().no_path(),
    };
    walk_body(analysis, &head, labels, body);
    updates.iter().for_each(|&update| walk_statement(analysis, update));
    go_round(analysis, &head);
    let paths = analysis.paths();
    paths.resume(when_false);
    paths.reachability = Reachability::when(constant != Some(true));
}

fn enter_loop<'a>(analysis: &mut impl Analysis<'a>, token: TokenIndex) -> LoopHead {
    let paths = analysis.paths();
    LoopHead {
        moment: paths.advance_clock(),
        token,
        first_jump: paths.jumps.len(),
        first_assignment: paths.first_assignments.len(),
    }
}

fn walk_body<'a>(analysis: &mut impl Analysis<'a>, head: &LoopHead, labels: &[Name], body: StmtId) {
    walk_statement(analysis, body);
    analysis.paths().arrive(head.first_jump, |destination| {
        matches!(destination, Destination::Continue(label) if label.is_none_or(|it| labels.contains(&it)))
    });
}

/// Takes the present path back to the head of the loop.
fn go_round<'a>(analysis: &mut impl Analysis<'a>, head: &LoopHead) {
    let paths = analysis.paths();
    for jump in &mut paths.jumps[head.first_jump..] {
        if jump.state.assigned.since < head.moment {
            jump.state.assigned.variables.add_all(&paths.state.assigned.variables);
        }
    }
    analysis.end_round(head);
}
