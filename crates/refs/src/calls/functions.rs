//! The method that a lambda or a method reference must implement for a target (JLS 15.27.3).

use std::sync::Arc;

use slc_defs::hir::ExprId;

use super::{Lambda, Mismatch, Operand, Reason};
use crate::infer::{Inference, Origin};
use crate::types::Reduction;
use crate::{Method, NotFunctional, Ty};

/// A functional interface without wildcards, and its function type. An unknown target has none.
type Implemented = Result<Option<(Ty, Arc<Method>)>, Mismatch>;

impl Inference<'_> {
    pub(crate) fn function_of(&self, expr: ExprId, target: Ty) -> Implemented {
        let target = self.apply(target);
        let is_sound = |&ground: &Ty| {
            ground == target
                || !ground.is_proper()
                || self.program.argument_outside_bound(ground).is_none()
        };
        let ground = self
            .program
            .without_wildcards(target)
            .filter(is_sound)
            .ok_or(NotFunctional::NoParameterization);
        match ground.and_then(|ground| Ok((ground, self.program.function_type(ground)?))) {
            Ok(found) => Ok(Some(found)),
            Err(NotFunctional::Unknown) => Ok(None),
            Err(reason) => {
                Err(Mismatch::new(expr, Reason::NotFunctional(self.presentable(target), reason)))
            }
        }
    }

    /// Requires that a lambda return a value if `function` does, and otherwise none.
    pub(crate) fn check_shape(&self, lambda: &Lambda, function: &Method) -> Result<(), Mismatch> {
        let fits = match function.result {
            Ty::VOID => lambda.is_void_compatible,
            result => lambda.is_value_compatible || result.is_error(),
        };
        let reason = || Reason::Result(self.presentable_method(function));
        if fits { Ok(()) } else { Err(Mismatch::new(lambda.expr, reason())) }
    }

    /// A method as a message shows it.
    pub(crate) fn presentable_method(&self, method: &Method) -> Arc<Method> {
        Arc::new(method.map_types(|ty| self.presentable(ty)))
    }

    /// The function type for a lambda, which must have its number of parameters.
    fn function_of_arity(&self, lambda: &Lambda, target: Ty) -> Implemented {
        let found = self.function_of(lambda.expr, target)?;
        match found {
            Some((_, it)) if it.formals.len() != lambda.arity => {
                Err(Mismatch::new(lambda.expr, Reason::Parameters(self.presentable_method(&it))))
            }
            _ => Ok(found),
        }
    }

    /// The same, and requires that the types written for its parameters be those of the function.
    pub(crate) fn function_of_lambda(&mut self, lambda: &Lambda, target: Ty) -> Implemented {
        let (program, target) = (self.program, self.apply(target));
        let written = lambda.explicit.as_ref().map_or(&[][..], |it| &it.0);
        // The written types decide the wildcards that they stand for (JLS 18.5.3).
        let chosen =
            if written.is_empty() { target } else { program.with_formals(target, written) };
        let Some((ground, function)) = self.function_of_arity(lambda, chosen)? else {
            return Ok(None);
        };
        if !function.type_parameters.is_empty() {
            return Err(Mismatch::new(lambda.expr, Reason::GenericFunction(function)));
        }
        if chosen != target
            && chosen.is_proper()
            && program.argument_outside_bound(chosen).is_some()
        {
            return Err(Mismatch::new(
                lambda.expr,
                Reason::NotFunctional(target, NotFunctional::NoParameterization),
            ));
        }
        let origin = Origin::Value(lambda.expr);
        let mut pairs = written.iter().zip(&function.formals);
        pairs
            .try_for_each(|(&ty, formal)| self.require((ty, formal.ty), origin, Reduction::same))
            .and_then(|()| {
                if chosen == target {
                    Ok(())
                } else {
                    self.require((chosen, target), origin, Reduction::subtype)
                }
            })
            .map_err(|failure| {
                let expected = self
                    .function_of(lambda.expr, target)
                    .ok()
                    .flatten()
                    .map_or(function.clone(), |it| it.1);
                Mismatch::of_failure(Some(lambda.expr), failure, || {
                    Reason::Parameters(self.presentable_method(&expected))
                })
            })?;
        Ok(Some((ground, function)))
    }

    /// Whether an argument has a say in which methods apply (JLS 15.12.2.2).
    pub(super) fn is_pertinent(&self, operand: &Operand, target: Ty) -> bool {
        let is_variable = self.apply(target).as_inference_variable().is_some();
        match operand {
            Operand::Standalone(_) | Operand::Call(_) => true,
            Operand::Branches(_, branches) => {
                branches.iter().all(|it| self.is_pertinent(it, target))
            }
            Operand::Reference(reference) => !is_variable && reference.is_exact,
            Operand::Lambda(lambda) => {
                lambda.explicit.as_ref().filter(|_| !is_variable).is_some_and(|(_, results)| {
                    let function = self.function_of(lambda.expr, target).ok().flatten();
                    function.is_none_or(|(_, it)| {
                        results.iter().all(|result| self.is_pertinent(result, it.result))
                    })
                })
            }
        }
    }

    /// Requires that an argument have the right shape for `target` (JLS 15.12.2.1).
    pub(super) fn may_fit(&self, operand: &Operand, target: Ty) -> Result<(), Mismatch> {
        match operand {
            _ if self.apply(target).as_inference_variable().is_some() => Ok(()),
            Operand::Standalone(_) | Operand::Call(_) => Ok(()),
            Operand::Branches(_, branches) => {
                branches.iter().try_for_each(|it| self.may_fit(it, target))
            }
            Operand::Lambda(lambda) => self
                .function_of_arity(lambda, target)?
                .map_or(Ok(()), |(_, it)| self.check_shape(lambda, &it)),
            Operand::Reference(reference) => match self.function_of(reference.expr, target)? {
                Some((_, function)) => reference.check_arity(&self.presentable_method(&function)),
                None => Ok(()),
            },
        }
    }

    /// The variables that need values before an operand can be checked against `target`, and
    /// those that checking it may bound (JLS 18.5.2.2).
    pub(crate) fn inputs_and_outputs(&self, operand: &Operand, target: Ty) -> (Vec<u32>, Vec<u32>) {
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        let (expr, needs_formals) = match operand {
            _ if target.is_proper() => return (inputs, outputs),
            Operand::Branches(_, branches) => return self.of_all(branches, target),
            Operand::Lambda(lambda) => (lambda.expr, lambda.explicit.is_none()),
            Operand::Reference(reference) => (reference.expr, !reference.is_exact),
            _ => return (inputs, outputs),
        };
        inputs.extend(self.apply(target).as_inference_variable());
        if let Ok(Some((_, function))) = self.function_of(expr, target) {
            let formals = function.formals.iter().filter(|_| needs_formals);
            formals.for_each(|formal| self.open_variables(formal.ty, &mut inputs));
            if let Operand::Lambda(lambda) = operand
                && let Some((_, results)) = &lambda.explicit
            {
                (inputs, outputs) = self.of_all(results, function.result);
            }
            let given = function.throws.iter().chain([&function.result]);
            given.for_each(|&ty| self.open_variables(ty, &mut outputs));
        }
        (inputs, outputs)
    }

    fn of_all(&self, operands: &[Operand], target: Ty) -> (Vec<u32>, Vec<u32>) {
        let (inputs, outputs): (Vec<_>, Vec<_>) =
            operands.iter().map(|it| self.inputs_and_outputs(it, target)).unzip();
        (inputs.concat(), outputs.concat())
    }

    /// Requires that a function's `throws` clause, where it is being inferred, allow the checked
    /// exceptions that its code throws (JLS 18.2.5).
    pub(crate) fn require_thrown(
        &mut self,
        expr: ExprId,
        function: &Method,
        thrown: &[Ty],
    ) -> Result<(), Mismatch> {
        let program = self.program;
        let declared = function.throws.iter().map(|&ty| self.apply(ty));
        let (known, open): (Vec<_>, Vec<_>) = declared.partition(|ty| ty.is_proper());
        for &ty in thrown {
            let ty = self.apply(ty);
            let is_allowed =
                || !program.is_checked_exception(ty) || program.clause_allows(&known, ty);
            if !ty.is_proper() || !is_allowed() {
                for &variable in &open {
                    self.require((ty, variable), Origin::Value(expr), Reduction::subtype)
                        .map_err(|failure| self.unsolvable(Some(expr), failure))?;
                }
            }
        }
        open.into_iter().for_each(|variable| self.mark_thrown(variable));
        Ok(())
    }
}
