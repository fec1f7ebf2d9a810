//! `?:`, and the type that several branches have together (JLS 15.25, 15.28.1).

use slc_defs::hir::{ExprId, ExprKind, Primitive};

use super::Walk;
use super::targets::Expectation;
use crate::calls::Operand;
use crate::infer::Inference;
use crate::types::Types;
use crate::{Ty, Value};

impl Walk<'_> {
    pub(super) fn conditional(
        &mut self,
        id: ExprId,
        condition: ExprId,
        branches: [ExprId; 2],
    ) -> Operand {
        self.expect(condition, Ty::BOOLEAN);
        let operands = branches.map(|branch| self.value_operand(branch));
        let is_constant = branches.iter().all(|&branch| self.tables[branch].constant.is_some());
        let chosen = self.tables[condition]
            .constant
            .as_ref()
            .and_then(Value::as_boolean)
            .filter(|_| is_constant);
        let is_string = || self.tables[branches[0]].ty == self.tables[branches[1]].ty;
        if !(operands.iter().all(|operand| self.is_boolean_or_numeric(operand))
            || (chosen.is_some() && is_string()))
        {
            return Operand::Branches(id, operands.into());
        }
        for switch in operands.into_iter().filter(|it| it.as_standalone().is_none()) {
            self.finish(switch, Expectation::NONE);
        }
        let ty = self.unify_branches(&branches);
        self.tables[id].constant =
            chosen.and_then(|is_true| self.constant_as(branches[usize::from(!is_true)], ty));
        self.record(id, ty);
        self.standalone(id)
    }

    /// Whether a branch keeps a `?:` from taking the type of its target. To javac, `null` does, and
    /// so does a `switch` that would have such a type if it stood alone.
    fn is_boolean_or_numeric(&self, operand: &Operand) -> bool {
        let Some(expr) = operand.expr() else { return false };
        let form = &self.body[self.body.without_parentheses(expr)].kind;
        let ty = match operand {
            Operand::Standalone(value) => Some(value.ty),
            _ if matches!(form, ExprKind::Switch(_)) => self.type_alone(operand),
            _ => None,
        };
        ty.is_some_and(|ty| {
            ty == Ty::NULL
                || (!ty.is_type_variable() && self.program.unboxed(ty).is_some())
                || (ty.class() != Some(self.program.known(slc_defs::KnownClass::String))
                    && matches!(form, ExprKind::Conditional { .. }))
        })
    }

    /// The type that an operand would have with no target. It stays unfinished.
    fn type_alone(&self, operand: &Operand) -> Option<Ty> {
        match operand {
            Operand::Standalone(value) => Some(value.ty),
            Operand::Call(call) => Inference::new(self.program).result_alone(call.0.expr, &call.1),
            Operand::Branches(_, values) => {
                let types: Option<Types> = values.iter().map(|it| self.type_alone(it)).collect();
                let branches: Vec<_> = values.iter().filter_map(Operand::expr).collect();
                Some(self.common_type(&branches, types?))
            }
            Operand::Lambda(_) | Operand::Reference(_) => None,
        }
    }

    /// The type of some typed branches that have no target, to which each is converted.
    pub(super) fn unify_branches(&mut self, branches: &[ExprId]) -> Ty {
        let types = branches.iter().map(|&branch| self.tables[branch].ty).collect();
        let ty = self.common_type(branches, types);
        branches.iter().for_each(|&branch| self.tables[branch].converted = ty);
        ty
    }

    fn common_type(&self, branches: &[ExprId], types: Types) -> Ty {
        let program = self.program;
        if types.is_empty() || types.iter().any(|&ty| ty.is_error() || ty == Ty::VOID) {
            return Ty::ERROR;
        }
        if types.iter().all(|&ty| program.is_same_type(ty, types[0])) {
            return types[0];
        }
        let unboxed = types.iter().map(|&ty| program.unboxed(ty).map(Ty::from));
        if let Some(unboxed) = unboxed.collect::<Option<Types>>() {
            let fits = |narrow: Ty| {
                branches.iter().zip(&unboxed).all(|(&branch, &ty)| {
                    ty == narrow
                        || (ty == Ty::INT
                            && program.narrows(self.tables[branch].constant.as_ref(), narrow))
                })
            };
            let holds_all = |&wide: &Ty| unboxed.iter().all(|&it| program.is_subtype(it, wide));
            let found = unboxed.iter().copied().find(|&it| fits(it));
            if let Some(ty) =
                found.or_else(|| Primitive::ALL.into_iter().map(Ty::from).find(holds_all))
            {
                return ty;
            }
        }
        let boxed: Types = types.iter().map(|&ty| program.boxed(ty)).collect();
        let is_above_all = |&upper: &Ty| boxed.iter().all(|&ty| program.is_subtype(ty, upper));
        boxed
            .iter()
            .copied()
            .find(is_above_all)
            .unwrap_or_else(|| program.least_upper_bound(&boxed))
    }
}
