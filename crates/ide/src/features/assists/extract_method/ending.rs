//! How the caller goes on when the new method returns.

use slc_defs::hir::{ExprKind, LocalId, Node, StmtKind};
use slc_refs::{Meaning, Ty};

use super::fragment::Fragment;
use super::variables::Variables;
use crate::features::assists::refactoring::covers;

#[derive(Clone, Copy)]
pub(super) enum Ending {
    /// The call stands for an expression of this type.
    Value(Ty),
    /// It gives this variable its value.
    Output(LocalId),
    /// The caller returns too, and has this result.
    Return(Ty),
    /// It is a statement.
    Normal,
}

impl Ending {
    /// The endings that keep the fragment's behaviour, best first.
    pub(super) fn choices(
        fragment: &Fragment<'_>,
        variables: &Variables,
    ) -> Result<Vec<Self>, String> {
        let (tree, body) = (fragment.tree, fragment.tree.body());
        if let Some(expr) = fragment.expression() {
            return Ok(match tree.typed[expr].ty {
                Ty::VOID => vec![Self::Value(Ty::VOID)],
                _ => tree.types_for(expr).into_iter().map(Self::Value).collect(),
            });
        }
        let (mut jump, mut returns, tables) = (None, None, &tree.typed.tables);
        fragment.walk(|node| {
            let Node::Stmt(id) = node else { return };
            let target = match body[id].kind {
                StmtKind::Return(_) => return returns = returns.or(Some(node)),
                StmtKind::Yield(_) => tables.yields.get(&id).map(|&it| body[it].span),
                StmtKind::Break(_) | StmtKind::Continue(_) => {
                    tables.jumps.get(&id).map(|&it| body[it].span)
                }
                _ => return,
            };
            jump = jump.or(target.is_none_or(|it| !covers(fragment.span, it)).then_some(node));
        });
        if let Some(jump) = jump {
            return Err(format!("{} jumps out of the selection", tree.quoted(jump)));
        }
        let (result, is_last) = (fragment.function_result(), fragment.ends_function());
        Ok(match (returns, fragment.flow.completes_normally, variables.output) {
            (Some(_), _, None) if is_last && result == Ty::VOID => vec![Self::Normal],
            (Some(statement), true, _) => {
                return Err(format!(
                    "{} leaves on some paths, and others go on after the selection",
                    tree.quoted(statement)
                ));
            }
            (Some(_), false, _) => vec![Self::Return(result)],
            (None, true, Some(local)) => vec![Self::Output(local)],
            (None, true, None) => vec![Self::Normal],
            // It always throws, which the checker cannot tell from a call.
            (None, false, _) => vec![Self::Normal, Self::Return(result)],
        })
    }

    /// The new method's result.
    pub(super) fn result(self, fragment: &Fragment<'_>) -> Ty {
        match self {
            Self::Value(ty) | Self::Return(ty) => ty,
            Self::Output(local) => fragment.tree.typed[local].ty,
            Self::Normal => Ty::VOID,
        }
    }
}

impl Fragment<'_> {
    /// What the lambda or the method around the fragment returns.
    fn function_result(&self) -> Ty {
        let tree = self.tree;
        match tree.ancestors(self.last()).find(|&it| tree.is_function(it)) {
            Some(Node::Expr(lambda)) => match &tree.typed[lambda].meaning {
                Meaning::Function(function) => function.method.result,
                _ => Ty::ERROR,
            },
            _ => {
                let member = tree.place.code().and_then(|it| it.member());
                let method = member.and_then(|it| tree.program().member(it)?.as_method().cloned());
                method.map_or(Ty::VOID, |it| it.result)
            }
        }
    }

    /// Whether that lambda or method does nothing more once the fragment has completed.
    fn ends_function(&self) -> bool {
        let (tree, body, mut child) = (self.tree, self.tree.body(), self.last());
        while let Some(parent) = tree.parent(child) {
            let is_last = match parent {
                Node::Stmt(id) => match body[id].kind {
                    StmtKind::Block(list) => {
                        body[list].last().is_some_and(|&it| Node::Stmt(it) == child)
                    }
                    StmtKind::If { .. }
                    | StmtKind::Synchronized { .. }
                    | StmtKind::Labeled { .. } => true,
                    // A `return` in `finally` would discard an exception.
                    StmtKind::Try(ref attempt) => attempt.finally.map(Node::Stmt) != Some(child),
                    _ => false,
                },
                Node::Expr(id) => return matches!(body[id].kind, ExprKind::Lambda(_)),
                _ => return true,
            };
            if !is_last {
                return false;
            }
            child = parent;
        }
        true
    }
}
