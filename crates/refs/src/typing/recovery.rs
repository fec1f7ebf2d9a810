//! The parameters of a lambda in a call that has no method, as when its body is half typed.

use slc_defs::hir::ExprKind;

use super::Walk;
use super::candidates::Call;
use crate::calls::Operand;
use crate::findings::Keep;
use crate::types::Types;
use crate::{Candidates, Method, Program, Ty};

/// The parameters of a lambda that is the argument at `position`. Those to infer are unknown.
fn parameter_types(program: Program<'_>, method: &Method, position: usize) -> Option<Types> {
    let formal = method.formal_at(position, method.is_varargs())?;
    let function = program.function_type(program.without_wildcards(formal.ty)?).ok()?;

    Some(
        function
            .formals
            .iter()
            .map(|it| if method.is_generic_in(it.ty) { Ty::ERROR } else { it.ty })
            .collect(),
    )
}

impl Walk<'_> {
    /// Walks each implicit lambda with the parameter types on which the candidates agree. A check
    /// leaves them unknown, so that the call's mistake gives no second error.
    pub(super) fn recover_lambdas(&mut self, candidates: &Candidates<'_>, call: &mut Call) {
        if self.findings.keep != Keep::Links {
            return;
        }
        let (program, body) = (self.program, self.body);
        for (position, argument) in call.arguments.iter_mut().enumerate() {
            let Operand::Lambda(lambda) = argument else { continue };
            let (ExprKind::Lambda(written), None) = (&body[lambda.expr].kind, &lambda.explicit)
            else {
                continue;
            };
            let each = candidates
                .usable
                .iter()
                .filter_map(|it| parameter_types(program, &it.member(program), position));
            let mut fitting = each.filter(|types| types.len() == lambda.arity);
            if let Some(types) = fitting.next().filter(|first| fitting.all(|other| other == *first))
            {
                let results = self.lambda_body(lambda.expr, written, &types);
                lambda.explicit = Some((types, results));
            }
        }
    }
}
