//! A first pass over built code, which needs no context: it folds what a constant decides, joins
//! the operands of a chain of strings, and drops the parts of a statement that do nothing.

use slc_defs::hir::{BinaryOperator, UnaryOperator};
use slc_refs::with_stack_room;

use super::truth;
use crate::tree::{Child, Conversion, Expr, ExprKind, Stmt, StmtKind, Try};

/// Simplifies some code, each part before the whole.
pub(super) fn simplify(code: Child<'_>) {
    with_stack_room(|| match code {
        Child::Expr(expr) => {
            Child::Expr(expr).for_each_child(&mut simplify);
            expression(expr);
        }
        Child::Stmt(stmt) => {
            Child::Stmt(stmt).for_each_child(&mut simplify);
            statement(stmt);
        }
    });
}

fn expression(expr: &mut Expr) {
    *expr = match &mut expr.kind {
        ExprKind::Convert(Conversion::Widen, operand) if operand.ty == expr.ty => {
            let at = if matches!(operand.kind, ExprKind::Call(_)) { operand.at } else { expr.at };
            operand.take().at(at)
        }
        ExprKind::Unary(UnaryOperator::Plus, operand) => operand.take(),
        ExprKind::Unary(UnaryOperator::Not, operand) if let Some(value) = truth(operand) => {
            Expr::boolean(!value).at(expr.at)
        }
        ExprKind::Binary(operator @ (BinaryOperator::And | BinaryOperator::Or), operands)
            if let Some(left) = truth(&operands[0]) =>
        {
            let is_decisive = left == (*operator == BinaryOperator::Or);
            operands[usize::from(!is_decisive)].take()
        }
        ExprKind::Concat(parts) => {
            for operand in std::mem::take(parts) {
                match operand.kind {
                    ExprKind::Concat(chain) if parts.is_empty() => *parts = chain,
                    ExprKind::Concat(chain) => parts.extend(chain),
                    _ => parts.push(operand),
                }
            }
            return;
        }
        _ => return,
    };
}

fn statement(stmt: &mut Stmt) {
    stmt.kind = match std::mem::replace(&mut stmt.kind, StmtKind::Sequence(Vec::new())) {
        StmtKind::For(mut all, repeat) => {
            all.push(Stmt::new(StmtKind::Loop(repeat)).at(stmt.at));
            StmtKind::Block(all, None)
        }
        StmtKind::Switch(mut switch) => {
            if let Some(last) = switch.cases.last_mut().filter(|it| it.has_implied_break) {
                last.body.pop();
            }
            StmtKind::Switch(switch)
        }
        StmtKind::Try(it) => attempt(it),
        other => other,
    };
}

fn attempt(mut attempt: Box<Try>) -> StmtKind {
    let is_empty = |block: &Stmt| matches!(&block.kind, StmtKind::Block(all, _) if all.is_empty());
    attempt.finally.take_if(|it| is_empty(it));
    if is_empty(&attempt.body) {
        let Try { body, catches, finally, .. } = *attempt;
        let dead = catches.into_iter().map(|catch| {
            let parameter = Stmt::new(StmtKind::Declare(catch.variable, None));
            Stmt::new(StmtKind::Dead(Box::new(Stmt::block(vec![parameter, catch.body]))))
        });
        StmtKind::Sequence(dead.chain([finally.unwrap_or(body)]).collect())
    } else if attempt.catches.is_empty() && attempt.finally.is_none() {
        StmtKind::Sequence(vec![attempt.body])
    } else {
        StmtKind::Try(attempt)
    }
}
