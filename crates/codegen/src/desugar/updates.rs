//! Assignments to what no one instruction can store, and arithmetic on boxes (JLS 15.26, 15.14).

use slc_refs::Ty;

use super::Desugar;
use crate::tree::build::Operand;
use crate::tree::{Child, Expr, ExprKind, Stmt, Update, UpdateForm};

/// The variable of an assignment, `++` or `--`.
fn target_of(expr: &mut Expr) -> Option<&mut Expr> {
    match &mut expr.kind {
        ExprKind::Assign(operands) => Some(&mut operands[0]),
        ExprKind::Update(update) => Some(&mut update.target),
        _ => None,
    }
}

/// Whether the right side of `v op= e` applies a unary operator or another `op=` to a variable that
/// is declared as `v` is. javac then writes `v = v op e`.
fn operates_on_target(update: &mut Update) -> bool {
    let identity = |it: &Expr| match it.kind {
        ExprKind::Variable(variable) => Some((Some(variable), None)),
        ExprKind::Field(_, field) => Some((None, Some(field.member?.id))),
        _ => None,
    };
    let (Some(target), mut is_found) = (identity(&update.target), false) else { return false };
    Child::Expr(&mut update.operand).walk(&mut |node| match node {
        Child::Expr(Expr { kind: ExprKind::Update(it), .. }) => {
            is_found |= identity(&it.target) == Some(target)
        }
        Child::Expr(Expr { kind: ExprKind::Unary(_, it), .. }) => {
            is_found |= identity(it) == Some(target)
        }
        _ => {}
    });
    is_found
}

impl Desugar<'_> {
    pub(super) fn assignment(&mut self, expr: &mut Expr) {
        let is_spelt_out = match &mut expr.kind {
            ExprKind::Update(update) => {
                (update.target.ty.is_reference() && !update.within.is_reference())
                    || operates_on_target(update)
            }
            _ => false,
        };
        let Some(target) = target_of(expr) else { return };
        let is_indirect = matches!(target.kind, ExprKind::ListElement(_) | ExprKind::Referent(_));
        let replacement = if let ExprKind::Let(first, variable) = &mut target.kind {
            let first = std::mem::take(first);
            *target = variable.take();
            expr.take().after(first)
        } else {
            match &mut expr.kind {
                ExprKind::Assign(operands) if is_indirect => {
                    self.write_indirectly(operands[0].take(), operands[1].take())
                }
                ExprKind::Update(update) if is_indirect || is_spelt_out => self.spell_out(update),
                ExprKind::Assign(operands) => {
                    let [target, value] = &mut **operands;
                    self.operands_of_assignment(target, value);
                    return self.use_accessor(expr);
                }
                ExprKind::Update(update) => {
                    self.operands_of_assignment(&mut update.target, &mut update.operand);
                    return self.use_accessor(expr);
                }
                _ => return,
            }
        };
        *expr = replacement;
        self.expression(expr);
    }

    fn operands_of_assignment(&mut self, target: &mut Expr, value: &mut Expr) {
        match target.kind {
            ExprKind::Variable(variable) => self.variable(target, variable),
            _ => self.children(Child::Expr(target)),
        }
        self.expression(value);
    }

    /// Evaluates the operands of a variable into temporaries, so that it can be used again.
    pub(super) fn stabilize(&mut self, variable: &mut Expr, first: &mut Vec<Stmt>) {
        if let ExprKind::Let(before, inner) = &mut variable.kind {
            first.append(before);
            *variable = inner.take();
        }
        if matches!(variable.kind, ExprKind::Referent(_)) {
            return;
        }
        Child::Expr(variable).for_each_child(&mut |child| match child {
            Child::Expr(Expr { kind: ExprKind::This(_) | ExprKind::Constant(_), .. })
            | Child::Stmt(_) => {}
            Child::Expr(operand) => *operand = self.symbols.keep(operand.take(), first),
        });
    }

    /// `v op= e` as `v = (T) (v op e)`.
    fn spell_out(&mut self, update: &mut Update) -> Expr {
        let (program, mut target, mut first) = (self.program, update.target.take(), Vec::new());
        self.stabilize(&mut target, &mut first);
        let old = (update.form == UpdateForm::Postfix)
            .then(|| self.symbols.keep(target.clone(), &mut first));
        // A list's `get` is code that the user can watch, so it runs once.
        let is_list = matches!(target.kind, ExprKind::ListElement(_));
        let current = old.clone().filter(|_| is_list).unwrap_or_else(|| target.clone());
        let current = Operand { expr: current, ty: update.declared };
        let value = if update.within.is_reference() {
            let parts = vec![current.convert(program, update.declared), update.operand.take()];
            Expr::new(ExprKind::Concat(parts), update.within)
        } else {
            let narrow = program.unboxed(update.declared).map_or(update.within, Ty::from);
            let left = current.convert(program, update.within);
            left.binary(update.operator, update.operand.take(), update.within)
                .convert(program, narrow)
        };
        let ty = target.ty;
        let assignment = target.assign(value.convert(program, ty));
        match old {
            Some(old) => {
                first.push(assignment.statement());
                old.after(first)
            }
            None => assignment.after(first),
        }
    }
}
