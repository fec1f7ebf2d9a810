//! Whether an operand fits a type, and under which bounds (JLS 18.2.1, 18.5.1, 18.5.2.1).

use std::sync::Arc;

use slc_defs::hir::ExprId;

use super::{Conversion, Invocation, Mismatch, Operand, Phase, Reason, Standalone};
use crate::infer::{Failure, Inference, Origin};
use crate::types::{Reduction, Relation, Types};
use crate::{Formal, Method, Substitution, Ty, TyKind, Value};

/// What invokes a method.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Caller {
    Expression,
    Reference,
}

impl Caller {
    /// Whether a method's `result` is captured before it meets `target`. javac infers from that of a
    /// reference as it is declared, so `map(Field::getType)` gives a `Stream<Class<?>>`.
    pub(crate) fn captures(self, result: Ty, target: Ty) -> bool {
        self == Self::Expression || !result.is_proper() || target.as_inference_variable().is_none()
    }
}

impl Inference<'_> {
    /// The method with a new variable for each of its type parameters.
    pub(crate) fn instantiate(
        &mut self,
        method: &Arc<Method>,
        at: Option<ExprId>,
    ) -> Result<Arc<Method>, Mismatch> {
        if method.type_parameters.is_empty() {
            return Ok(method.clone());
        }
        let values =
            self.add_variables(&method.type_parameters).map_err(|it| self.unsolvable(at, it))?;
        if method.is_broken() {
            self.mark_may_lack_bounds(&values);
        }
        let instance = method.with_type_arguments(&values);
        // The parameter of a diamond's class does not count, though its constructor throws it.
        let is_methods = |ty: Ty| matches!(ty.kind(), TyKind::Variable(it) if it.method.is_some());
        let thrown = method
            .throws
            .iter()
            .zip(&instance.throws)
            .filter(|(declared, _)| is_methods(**declared));
        thrown.for_each(|(_, &variable)| self.mark_thrown(variable));
        Ok(Arc::new(instance))
    }

    /// A failure that no one conversion caused.
    pub(crate) fn unsolvable(&self, at: Option<ExprId>, failure: Failure) -> Mismatch {
        Mismatch::of_failure(at, failure, || Reason::Type { found: Ty::ERROR, expected: Ty::ERROR })
    }

    fn mismatch(&self, at: Option<ExprId>, failure: Failure, found: Ty, expected: Ty) -> Mismatch {
        let [found, expected] = [found, expected].map(|ty| self.presentable(ty));
        Mismatch::of_failure(at, failure, || Reason::Type { found, expected })
    }

    /// Requires that a value convert to `target`.
    pub(crate) fn convert(
        &mut self,
        value: Standalone,
        target: Ty,
        conversion: Conversion,
    ) -> Result<(), Mismatch> {
        let (program, target, mut from) = (self.program, self.apply(target), value.ty);
        if from == target
            || (from.has_error() && target.is_proper())
            || (conversion == Conversion::Assignment
                && program.narrows(value.constant.map(Value::Int).as_ref(), target))
        {
            return Ok(());
        }
        // javac infers from the bound of an argument whose type is a capture.
        while conversion != Conversion::Assignment
            && !target.is_proper()
            && from.captured_wildcard().is_some()
        {
            from = program.upper_bound(from);
        }
        let origin = value.expr.map_or(Origin::Declaration, Origin::Value);
        self.require((from, target), origin, |it, from, to| {
            it.convertible(from, to, conversion.strictness())
        })
        .map_err(|failure| self.mismatch(value.expr, failure, value.ty, target))
    }

    /// Requires that an argument and its formal agree on `ref`, and then on their exact type. The
    /// result says whether they have it, so that nothing is left to convert.
    pub(crate) fn pass_by_reference(
        &mut self,
        argument: &Operand,
        formal: Formal,
    ) -> Result<bool, Mismatch> {
        let value =
            argument.as_standalone().unwrap_or(Standalone::of_type(argument.expr(), Ty::ERROR));
        if !value.is_ref && !formal.is_ref {
            return Ok(false);
        }
        let origin = value.expr.map_or(Origin::Declaration, Origin::Value);
        let outcome = match value.is_ref == formal.is_ref {
            true => self.require((value.ty, formal.ty), origin, Reduction::same),
            false => Err(Failure::False),
        };
        outcome.map(|()| true).map_err(|failure| {
            let expected = Formal { ty: self.presentable(formal.ty), ..formal };
            let found = Formal { ty: value.ty, is_ref: value.is_ref };
            Mismatch::of_failure(value.expr, failure, || Reason::Ref { found, expected })
        })
    }

    /// Requires that the arguments fit an instantiated method, as far as they are pertinent to its
    /// applicability (JLS 15.12.2.2). An error has the position of the argument.
    pub(super) fn arguments_fit(
        &mut self,
        method: &Method,
        arguments: &[Operand],
        phase: Phase,
    ) -> Result<(), (usize, Mismatch)> {
        arguments.iter().enumerate().try_for_each(|(position, argument)| {
            let Some(formal) = method.formal_at(position, phase == Phase::Variadic) else {
                return Ok(());
            };
            let outcome = match self.pass_by_reference(argument, formal) {
                Ok(false) if self.is_pertinent(argument, formal.ty) => {
                    self.fits(argument, formal.ty, phase.conversion())
                }
                Ok(false) => self.may_fit(argument, formal.ty),
                outcome => outcome.map(|_| ()),
            };
            outcome.map_err(|mismatch| (position, mismatch))
        })
    }

    /// Requires that an operand that is pertinent to applicability fit `target`.
    pub(super) fn fits(
        &mut self,
        operand: &Operand,
        target: Ty,
        conversion: Conversion,
    ) -> Result<(), Mismatch> {
        match operand {
            Operand::Standalone(value) => self.convert(*value, target, conversion),
            Operand::Branches(_, branches) => {
                branches.iter().try_for_each(|it| self.fits(it, target, conversion))
            }
            Operand::Call(call) => self.result_fits(
                call.0.expr,
                (&call.1, Caller::Expression),
                Some(target),
                conversion,
            ),
            Operand::Lambda(lambda) => {
                let Some((_, function)) = self.function_of_lambda(lambda, target)? else {
                    return Ok(());
                };
                self.check_shape(lambda, &function)?;
                let results = lambda
                    .explicit
                    .iter()
                    .flat_map(|it| &it.1)
                    .filter(|_| function.result != Ty::VOID);
                results
                    .into_iter()
                    .try_for_each(|it| self.fits(it, function.result, Conversion::Assignment))
            }
            Operand::Reference(reference) => {
                let Some((_, function)) = self.function_of(reference.expr, target)? else {
                    return Ok(());
                };
                let (invocation, _) = self.invocation_of(reference, &function)?;
                let result = Some(function.result).filter(|&it| it != Ty::VOID);
                self.result_fits(
                    reference.expr,
                    (&invocation, Caller::Reference),
                    result,
                    Conversion::Assignment,
                )
            }
        }
    }

    fn result_fits(
        &mut self,
        expr: ExprId,
        (call, caller): (&Invocation, Caller),
        target: Option<Ty>,
        conversion: Conversion,
    ) -> Result<(), Mismatch> {
        let (was_unchecked, is_outermost) =
            (std::mem::take(&mut self.is_unchecked), self.len() == 0);
        let method = self.instantiate(&call.method, Some(expr))?;
        self.arguments_fit(&method, &call.arguments, call.phase)
            .map_err(|(_, it)| Mismatch { at: it.at.or(Some(expr)), ..it })?;
        let is_unchecked = std::mem::replace(&mut self.is_unchecked, was_unchecked);
        let Some(target) = target else { return Ok(()) };
        if !is_unchecked && !self.is_resolved_early(method.result, target) {
            let captures = caller.captures(method.result, target);
            let mut result = if captures { self.capture(method.result) } else { method.result };
            if !target.is_proper() {
                result = self.open_captures(method.result, result);
            }
            self.require_result(expr, result, target, conversion)?;
            // With no generic call around it, nothing more will bound its variables.
            let variables = 0..if is_outermost { self.len() } else { 0 };
            return self.resolve(variables).map_err(|failure| self.unsolvable(Some(expr), failure));
        }
        self.resolve_in(method.result, expr)?;
        let result = self.apply(method.result);
        let result = if is_unchecked { self.program.erasure(result) } else { self.capture(result) };
        self.convert(Standalone::of_type(Some(expr), result), target, conversion)
    }

    /// The result of a call with no target, as far as the arguments that are pertinent tell.
    pub(crate) fn result_alone(mut self, expr: ExprId, call: &Invocation) -> Option<Ty> {
        let method = self.instantiate(&call.method, Some(expr)).ok()?;
        self.arguments_fit(&method, &call.arguments, call.phase).ok()?;
        self.resolve_in(method.result, expr).ok()?;
        Some(self.apply(method.result))
    }

    /// Resolves the variables that `ty` mentions.
    pub(crate) fn resolve_in(&mut self, ty: Ty, at: ExprId) -> Result<(), Mismatch> {
        let mut variables = Vec::new();
        self.open_variables(ty, &mut variables);
        self.resolve(variables).map_err(|failure| self.unsolvable(Some(at), failure))
    }

    /// Requires that the result of a call, which may be an open variable, fit `target`.
    pub(crate) fn require_result(
        &mut self,
        expr: ExprId,
        result: Ty,
        target: Ty,
        conversion: Conversion,
    ) -> Result<(), Mismatch> {
        if result.is_proper() {
            return self.convert(Standalone::of_type(Some(expr), result), target, conversion);
        }
        self.require((result, target), Origin::Result, |it, from, to| {
            it.convertible(from, to, conversion.strictness())
        })
        .map_err(|failure| self.mismatch(Some(expr), failure, result, target))
    }

    /// Whether a result that is a variable must have its value before it meets `target`, since it
    /// may then be unboxed, captured or converted unchecked.
    pub(crate) fn is_resolved_early(&self, result: Ty, target: Ty) -> bool {
        let (program, target) = (self.program, self.apply(target));
        let Some(variable) = self.apply(result).as_inference_variable() else { return false };
        let below =
            || self.bounds(variable, Relation::Equal).chain(self.bounds(variable, Relation::Above));
        if target.primitive().is_some() {
            return below()
                .chain(self.bounds(variable, Relation::Below))
                .any(|it| program.unboxed(it).is_some());
        }
        if !target.has_wildcard_argument() {
            let lower: Types =
                self.bounds(variable, Relation::Above).filter(|it| it.is_proper()).collect();
            let differs = |first: Ty, second: Ty| {
                program.classes_of(first).flat_map(|it| program.hierarchy(it).all()).any(|class| {
                    let pair =
                        program.supertype(first, class).zip(program.supertype(second, class));
                    pair.is_some_and(|(first, second)| {
                        !first.arguments().is_empty()
                            && !second.arguments().is_empty()
                            && !program.is_same_type(first, second)
                    })
                })
            };
            if below().any(Ty::has_wildcard_argument)
                || (1..lower.len())
                    .any(|at| lower[..at].iter().any(|&other| differs(other, lower[at])))
            {
                return true;
            }
        }
        let generic = target.class().filter(|_| !target.arguments().is_empty());
        generic.is_some_and(|class| {
            below().any(|it| program.supertype(it, class) == Some(class.into()))
        })
    }
}

impl Method {
    /// The method with these types in place of its type parameters.
    pub(crate) fn with_type_arguments(&self, values: &[Ty]) -> Self {
        let variables: Types = self.type_variables().collect();
        let substitution = Substitution { variables: &variables, values };
        self.map_signature(Box::default(), |ty| substitution.apply(ty))
    }
}
