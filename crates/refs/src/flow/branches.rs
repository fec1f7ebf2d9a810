//! The paths through `if`, `switch`, `assert` and `try` (JLS 14.22 and 16.2).

use slc_defs::hir::{Case, CaseLabel, ExprId, ExprKind, Span, StmtId, StmtKind, Switch, Try};

use super::paths::{Destination, Reachability, State};
use super::statements::{Analysis, walk_statement, walk_statements};
use super::switches::has_default;
use super::variables::starts_unassigned;

pub(super) fn walk_if<'a>(
    analysis: &mut impl Analysis<'a>,
    condition: ExprId,
    then: StmtId,
    otherwise: Option<StmtId>,
) {
    let when_false = analysis.condition(condition);
    walk_statement(analysis, then);
    let after_then = analysis.paths().fork(when_false);
    otherwise.into_iter().for_each(|otherwise| walk_statement(analysis, otherwise));
    analysis.paths().merge(after_then);
}

/// Walks the selector and the cases, with `end_rule` after each case that has an arrow. The result
/// is the state in which no case matches.
pub(super) fn walk_switch_block<'a, A: Analysis<'a>>(
    analysis: &mut A,
    switch: &Switch,
    end_rule: impl Fn(&mut A, &Case),
) -> State {
    let body = analysis.body();
    analysis.expression(switch.selector);
    let mut at_label = analysis.paths().state.clone();
    // Nothing falls into the first case.
    if !switch.cases.is_empty() {
        analysis.paths().leave(None);
    }
    for case in &switch.cases {
        let falling_through = analysis.paths().fork(at_label.clone());
        for label in &case.labels {
            match *label {
                CaseLabel::Constant(value) => analysis.expression(value),
                CaseLabel::Pattern(pattern) => analysis.pattern(pattern),
                CaseLabel::Default(_) => {}
            }
        }
        case.guard.into_iter().for_each(|guard| analysis.guard(guard));
        analysis.paths().merge(falling_through);
        walk_statements(analysis, case.statements);
        if case.is_arrow {
            end_rule(analysis, case);
        }
        // A later case is in the scope of these variables, but skips their initialisers.
        for &statement in &body[case.statements] {
            if let StmtKind::Local(local) = body[statement].kind
                && starts_unassigned(&body[local])
            {
                at_label.unassigned.insert(local.into());
            }
        }
    }
    at_label
}

pub(super) fn walk_switch_statement<'a>(
    analysis: &mut impl Analysis<'a>,
    switch: &Switch,
    span: Span,
) {
    let (body, first_jump) = (analysis.body(), analysis.paths().jumps.len());
    let unmatched = walk_switch_block(analysis, switch, |analysis, _| {
        let paths = analysis.paths();
        let can_complete = paths.reachability == Reachability::Reachable;
        paths.leave(can_complete.then_some(Destination::Break(None)));
    });
    // The labels tell as much in code that is not typed yet.
    let is_enhanced = analysis.tables().is_enhanced(switch)
        || switch.cases.iter().flat_map(|case| &case.labels).any(|label| match *label {
            CaseLabel::Constant(value) => body[value].kind == ExprKind::Null,
            CaseLabel::Pattern(_) => true,
            CaseLabel::Default(_) => false,
        });
    if is_enhanced {
        analysis.enhanced_switch(switch, span);
    } else if !has_default(switch) {
        analysis.paths().merge((unmatched, Reachability::Reachable));
    }
    analysis.paths().arrive(first_jump, |destination| destination == Destination::Break(None));
}

pub(super) fn walk_assertion<'a>(
    analysis: &mut impl Analysis<'a>,
    condition: ExprId,
    message: Option<ExprId>,
) {
    let when_disabled = analysis.paths().state.clone();
    let when_false = analysis.condition(condition);
    let when_true = analysis.paths().resume(when_false);
    message.into_iter().for_each(|message| analysis.expression(message));
    let paths = analysis.paths();
    paths.resume(when_disabled);
    paths.state.assigned.join(&when_true.assigned);
}

pub(super) fn walk_try<'a>(analysis: &mut impl Analysis<'a>, statement: &Try) {
    let paths = analysis.paths();
    let (first_jump, first_thrown) = (paths.jumps.len(), paths.thrown.len());
    let mut at_handler = paths.state.clone();
    let around = std::mem::replace(&mut paths.assigned_in_try, at_handler.assigned);
    statement.resources.iter().for_each(|&resource| analysis.resource(resource));
    walk_statement(analysis, statement.block);
    let paths = analysis.paths();
    paths.assigned_in_try.join(&paths.state.assigned);
    at_handler.assigned = paths.assigned_in_try.clone();

    if !statement.catches.is_empty() {
        analysis.catch(&statement.catches, first_thrown);
    }
    for catch in &statement.catches {
        let so_far = analysis.paths().fork(at_handler.clone());
        analysis.initialize(catch.parameter);
        walk_statement(analysis, catch.block);
        analysis.paths().merge(so_far);
    }

    if let Some(finally) = statement.finally {
        let paths = analysis.paths();
        let (jumps, thrown) = (first_jump..paths.jumps.len(), first_thrown..paths.thrown.len());
        at_handler.assigned = paths.assigned_in_try.clone();
        let (before, reachability) = paths.fork(at_handler);
        walk_statement(analysis, finally);
        let paths = analysis.paths();
        if paths.reachability == Reachability::Unreachable {
            paths.jumps.drain(jumps);
            paths.thrown.extract_if(thrown, |it| !it.is_from_initializer).for_each(drop);
        } else {
            paths.state.assigned.join(&before.assigned);
            for jump in &mut paths.jumps[jumps] {
                jump.state.pass_through_finally(&paths.state);
            }
            paths.state.pass_through_finally(&before);
            paths.reachability = reachability;
        }
    }
    let paths = analysis.paths();
    paths.assigned_in_try.join(&around);
    paths.assigned_in_try.join(&paths.state.assigned);
}
