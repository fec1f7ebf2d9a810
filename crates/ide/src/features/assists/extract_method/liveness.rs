//! Whether the value that a fragment leaves in a local may be read afterwards.

use slc_defs::hir::{ExprKind, LocalId, LocalKind, Modifiers, Node, Span, StmtKind};
use slc_refs::fragment_flow;

use super::fragment::Fragment;
use crate::features::assists::refactoring::covers;

impl Fragment<'_> {
    fn is_read_in(&self, local: LocalId, span: Span) -> bool {
        let (tree, body) = (self.tree, self.tree.body());
        tree.uses(local).into_iter().filter(|&it| covers(span, body[it].span)).any(|place| {
            let (place, parent) = (tree.with_parentheses(place), tree.parent_expr(tree.with_parentheses(place)));
            !parent.is_some_and(|it| matches!(body[it].kind, ExprKind::Assign { operator: None, target, .. } if target == place))
        })
    }

    /// Whether code may read `local` once the fragment has completed normally.
    pub(super) fn is_live_after(&self, local: LocalId) -> bool {
        self.flow.completes_normally && self.is_live_after_node(local, self.last())
    }

    fn is_live_after_node(&self, local: LocalId, mut child: Node) -> bool {
        let (tree, body) = (self.tree, self.tree.body());
        let declared = body[local].name.token;
        // Whether the code passed so far goes on only at its end.
        let mut is_straight = true;
        while let Some(parent) = tree.parent(child).filter(|&it| !tree.is_function(it)) {
            let mut later = Vec::new();
            body.for_each_child(parent, |it| later.push(it));
            later.drain(..=later.iter().position(|&it| it == child).unwrap_or(0));
            let kind = if let Node::Stmt(it) = parent { Some(&body[it].kind) } else { None };
            let flow_of = |nodes: &[Node]| {
                fragment_flow(tree.program(), &tree.typed, self.class, declared + 1, nodes)
            };
            let round = match kind {
                Some(StmtKind::For(it)) => {
                    let all = it.condition.map(Node::Expr).into_iter().chain([Node::Stmt(it.body)]);
                    all.chain(body[it.updates].iter().map(|&it| Node::Stmt(it))).collect()
                }
                Some(&StmtKind::While { condition, body }) => {
                    vec![Node::Expr(condition), Node::Stmt(body)]
                }
                Some(&StmtKind::Do { body, condition }) => {
                    vec![Node::Stmt(body), Node::Expr(condition)]
                }
                Some(&StmtKind::ForEach { body, .. }) => vec![Node::Stmt(body)],
                _ => Vec::new(),
            };
            // A variable that is declared in the loop is new in each round.
            let is_carried = round.first().is_some_and(|&it| declared < tree.span(it).first);
            if is_carried && round.iter().any(|&it| flow_of(&[it]).inputs.contains(&local)) {
                return true;
            }
            if !matches!(kind, Some(StmtKind::Block(_))) {
                is_straight &= !flow_of(&[parent]).has_jumps;
            }
            match kind {
                Some(StmtKind::Block(_)) => {
                    let flow = flow_of(&later);
                    if flow.inputs.contains(&local) {
                        return true;
                    }
                    is_straight &= !flow.has_jumps;
                    let is_overwritten = !flow.unassigned.contains(&local);
                    if is_overwritten && is_straight && tree.tries_around(parent).next().is_none() {
                        return false;
                    }
                }
                Some(&StmtKind::If { condition, .. }) if child != Node::Expr(condition) => {}
                _ if later.iter().any(|&it| self.is_read_in(local, tree.span(it))) => return true,
                _ => {}
            }
            child = parent;
        }
        // A compact constructor ends by copying its parameters to the fields (JLS 8.10.4.2).
        let member = tree.place.resolver().member;
        body[local].kind == LocalKind::Parameter
            && member.is_some_and(|it| it.modifiers.contains(Modifiers::COMPACT))
    }

    /// Whether code may read `local` after an exception or a `return` has ended the fragment.
    pub(super) fn is_live_after_exception(&self, local: LocalId) -> bool {
        let (tree, body) = (self.tree, self.tree.body());
        let mut around = tree
            .tries_around(self.nodes[0])
            .filter(|&it| body[local].name.token < body[it].span.first);
        around.any(|id| {
            let StmtKind::Try(attempt) = &body[id].kind else { return false };
            let catches = if self.span.last <= body[attempt.block].span.last {
                &*attempt.catches
            } else {
                &[]
            };
            let finally = attempt.finally.filter(|&it| self.span.last < body[it].span.first);
            let mut handlers = catches.iter().map(|it| it.block).chain(finally);
            let flow_of =
                |it| fragment_flow(tree.program(), &tree.typed, self.class, 0, &[Node::Stmt(it)]);
            let is_caught = catches.iter().any(|it| flow_of(it.block).completes_normally);
            // A handler that jumps may go on anywhere.
            let jumps = handlers.clone().any(|it| flow_of(it).has_jumps);
            handlers.any(|it| self.is_read_in(local, body[it].span))
                || is_caught && self.is_live_after_node(local, Node::Stmt(id))
                || jumps && self.is_read_in(local, body[body[local].scope].span)
        })
    }
}
