//! The method that a method reference means for a function type (JLS 15.13.1).

use std::sync::Arc;

use slc_defs::hir::{ExprId, Ident};

use super::overload::Chosen;
use super::{Choice, Invocation, Mismatch, Operand, Phase, Reason, Standalone};
use crate::infer::{Inference, Origin};
use crate::types::{Reduction, Types};
use crate::{Candidate, Method, Program, Strictness, Ty};

/// A method reference whose qualifier is typed.
pub(crate) struct Reference {
    pub(crate) expr: ExprId,
    pub(crate) name: Ident,
    pub(crate) form: ReferenceForm,
    /// The type before the `::`.
    pub(crate) qualifier: Ty,
    pub(crate) type_arguments: Types,
    /// The methods that it may mean, each with its site. A constructor's result is what it makes.
    pub(crate) methods: Vec<(Arc<Method>, Ty)>,
    /// Whether it means one method with known types, whatever its target.
    pub(crate) is_exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReferenceForm {
    /// `value::method` or `super::method`.
    Bound,
    /// `Type::method`.
    OfType,
    /// `Type::new`.
    Constructor,
}

/// Why a method reference has no method.
#[derive(Clone, Debug)]
pub(crate) enum ReferenceFailure {
    /// None takes the formals of this function type.
    Inapplicable(Arc<Method>),
    Ambiguous(Arc<Method>, Arc<Method>),
    /// This method is static, and would be given an object.
    Static(Arc<Method>),
    /// This method needs an object, and would be given none.
    NeedsObject(Arc<Method>),
}

impl Reference {
    fn failure(&self, failure: ReferenceFailure) -> Mismatch {
        Mismatch::new(self.expr, Reason::Reference(failure))
    }

    /// Whether `method` can take `count` values, less a receiver if `is_unbound`.
    fn suits(&self, method: &Method, count: usize, is_unbound: bool) -> bool {
        let is_static = self.form == ReferenceForm::OfType && !is_unbound;
        let count = count
            .checked_sub(is_unbound.into())
            .filter(|_| !is_unbound || self.form == ReferenceForm::OfType);
        method.modifiers.is_static() == is_static
            && count.is_some_and(|count| {
                method.takes(count, Phase::Loose) || method.takes(count, Phase::Variadic)
            })
    }

    /// Requires that some method could take as many arguments as `function` has formals.
    pub(super) fn check_arity(&self, function: &Arc<Method>) -> Result<(), Mismatch> {
        let count = function.formals.len();
        let mut methods = self.methods.iter().map(|it| &it.0);
        if methods.clone().any(|it| self.suits(it, count, false) || self.suits(it, count, true)) {
            return Ok(());
        }
        Err(self.failure(match methods.find(|it| it.takes(count, Phase::Loose)) {
            Some(method) if method.modifiers.is_static() => {
                ReferenceFailure::Static(method.clone())
            }
            Some(method) => ReferenceFailure::NeedsObject(method.clone()),
            None => ReferenceFailure::Inapplicable(function.clone()),
        }))
    }

    fn search(&self, program: Program<'_>, site: Option<Ty>, arguments: &[Operand]) -> Choice {
        let candidates = self
            .methods
            .iter()
            .map(|(declared, own)| Candidate { declared, site: site.unwrap_or(*own) });
        program.choose(&candidates.collect::<Vec<_>>(), &self.type_arguments, arguments)
    }

    /// The search in which the first value is the receiver. A raw qualifier takes its arguments.
    fn search_unbound(&self, program: Program<'_>, values: &[Operand]) -> Choice {
        let receiver = values.first().and_then(Operand::as_standalone).map(|it| it.ty);
        let is_instance = |ty: &Ty| {
            ty.is_reference() && program.is_convertible(*ty, self.qualifier, Strictness::Strict)
        };
        let Some(receiver) =
            receiver.filter(|it| self.form == ReferenceForm::OfType && is_instance(it))
        else {
            return Choice::Inapplicable;
        };
        let raw = self.qualifier.class().filter(|_| program.is_raw(self.qualifier));
        let site = raw.and_then(|class| {
            program.supertype(program.capture(program.nonvariable_bound(receiver)), class)
        });
        self.search(program, site.map(|it| program.capture(it)), &values[1..])
    }

    /// The method, and whether it is unbound.
    fn resolve(
        &self,
        program: Program<'_>,
        function: &Arc<Method>,
        values: &[Operand],
    ) -> Result<(Chosen, bool), ReferenceFailure> {
        let is_static = |chosen: &Chosen| chosen.method.modifiers.is_static();
        let is_only = |choice: &Choice, sort: bool| !matches!(choice, Choice::Found(it) if it.is_mixed || is_static(it) != sort);
        let (bound, unbound) =
            (self.search(program, None, values), self.search_unbound(program, values));
        let wants_static = self.form == ReferenceForm::OfType;
        let (is_bound_clear, is_unbound_clear) = (is_only(&unbound, true), is_only(&bound, false));
        Err(match (bound, unbound) {
            (Choice::Found(it), _) if is_static(&it) == wants_static && is_bound_clear => {
                return Ok((it, false));
            }
            (_, Choice::Found(it)) if !is_static(&it) && is_unbound_clear => return Ok((it, true)),
            (Choice::Found(first), Choice::Found(second)) => {
                ReferenceFailure::Ambiguous(first.method, second.method)
            }
            (Choice::Found(it), _) | (_, Choice::Found(it)) if is_static(&it) => {
                ReferenceFailure::Static(it.method)
            }
            (Choice::Found(it), _) | (_, Choice::Found(it)) => {
                ReferenceFailure::NeedsObject(it.method)
            }
            (Choice::Ambiguous(first, second), _) | (_, Choice::Ambiguous(first, second)) => {
                ReferenceFailure::Ambiguous(first, second)
            }
            (Choice::Inapplicable, Choice::Inapplicable) => {
                ReferenceFailure::Inapplicable(function.clone())
            }
        })
    }
}

impl Inference<'_> {
    /// Requires that the one method of an exact reference take what `function` passes to it.
    pub(crate) fn check_exact_arguments(
        &mut self,
        reference: &Reference,
        call: &Invocation,
        function: &Method,
    ) -> Result<(), Mismatch> {
        if !reference.is_exact {
            return Ok(());
        }
        // An unchecked conversion here is the reference's own, and erases nothing of a call around it.
        let was_unchecked = self.is_unchecked;
        let outcome = self.arguments_fit(&call.method, &call.arguments, call.phase);
        self.is_unchecked = was_unchecked;
        outcome.map_err(|(_, mismatch)| match mismatch.reason {
            Reason::Conflict(..) => mismatch,
            _ => {
                reference.failure(ReferenceFailure::Inapplicable(self.presentable_method(function)))
            }
        })
    }

    /// The call that a method reference makes as `function`, and whether the first value is its
    /// receiver. Unless the reference is exact, the function's formals are known by now.
    pub(crate) fn invocation_of(
        &mut self,
        reference: &Reference,
        function: &Arc<Method>,
    ) -> Result<(Invocation, bool), Mismatch> {
        let (program, formals) =
            (self.program, function.formals.iter().map(|it| self.apply(it.ty)).collect::<Types>());
        let mut arguments: Vec<_> = formals
            .iter()
            .map(|&ty| Operand::Standalone(Standalone::of_type(None, self.capture(ty))))
            .collect();
        let (method, phase, is_unbound) = match &reference.methods[..] {
            [(declared, site)] if reference.is_exact => {
                reference.check_arity(&self.presentable_method(function))?;
                let is_unbound = formals.len() > declared.formals.len();
                if is_unbound {
                    let inapplicable =
                        ReferenceFailure::Inapplicable(self.presentable_method(function));
                    let was_unchecked = self.is_unchecked;
                    self.require(
                        (formals[0], reference.qualifier),
                        Origin::Value(reference.expr),
                        Reduction::subtype_unchecked,
                    )
                    .map_err(|it| {
                        Mismatch::of_failure(Some(reference.expr), it, || {
                            Reason::Reference(inapplicable)
                        })
                    })?;
                    self.is_unchecked = was_unchecked;
                }
                (Candidate { declared, site: *site }.member(program), Phase::Loose, is_unbound)
            }
            _ => {
                let function = self.presentable_method(function);
                let (chosen, is_unbound) = reference
                    .resolve(program, &function, &arguments)
                    .map_err(|it| reference.failure(it))?;
                (chosen.method, chosen.phase, is_unbound)
            }
        };
        if method.result == Ty::VOID && function.result != Ty::VOID && !function.result.is_error() {
            return Err(Mismatch::new(
                reference.expr,
                Reason::Result(self.presentable_method(function)),
            ));
        }
        arguments.drain(..usize::from(is_unbound));
        Ok((Invocation { method, phase, arguments }, is_unbound))
    }
}
