//! Gives an operand its target: infers the calls in it, and types its lambdas (JLS 18.5.2).
//!
//! The order is javac's. Arguments are checked from left to right, then the result against the
//! target, then the lambdas that had to wait for their parameters' types.

use std::sync::Arc;

use slc_defs::hir::ExprId;

use super::Walk;
use super::finish::Pending;
use crate::calls::{
    CallSite, Caller, Conversion, Invocation, Mismatch, Operand, Phase, Standalone,
};
use crate::infer::Inference;
use crate::infer::components::components;
use crate::types::Contents;
use crate::{Method, Ty};

/// What a context wants of an operand.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    /// The target. An expression statement or a receiver has none.
    pub(super) ty: Option<Ty>,
    pub(super) conversion: Conversion,
    /// The outermost generic call that is being inferred around it. A call in the operand is
    /// inferred together with that one, and javac reports any failure there.
    pub(super) within: Option<ExprId>,
}

impl Expectation {
    pub(super) const NONE: Self =
        Self { ty: None, conversion: Conversion::Assignment, within: None };

    pub(super) fn assigned_to(ty: Ty) -> Self {
        Self { ty: Some(ty), ..Self::NONE }
    }

    /// Whether the target mentions inference variables.
    pub(super) fn is_open(self) -> bool {
        self.ty.is_some_and(|ty| !ty.is_proper())
    }
}

/// The inference of one expression.
pub(super) struct Problem<'a> {
    pub(super) inference: Inference<'a>,
    /// The lambdas and method references that wait for variables to get values.
    waiting: Vec<(Operand, Expectation)>,
    /// The values whose targets were not yet known when they were converted.
    converted: Vec<(Standalone, Ty, Expectation)>,
    /// What to record when every variable has one.
    pub(super) pending: Vec<Pending>,
    pub(super) has_failed: bool,
}

/// An invocation whose arguments are checked.
pub(super) struct Instance {
    pub(super) method: Arc<Method>,
    pub(super) is_variadic: bool,
    pub(super) is_unchecked: bool,
    /// Its result, captured.
    pub(super) result: Ty,
}

impl<'a> Walk<'a> {
    /// Finishes an operand. The result says whether it fits.
    pub(super) fn finish(&mut self, operand: Operand, expectation: Expectation) -> bool {
        let inference = Inference::new(self.program);
        let mut problem = Problem {
            inference,
            waiting: Vec::new(),
            converted: Vec::new(),
            pending: Vec::new(),
            has_failed: false,
        };
        self.constrain(&mut problem, operand, expectation);
        // A bound may hold by an unchecked conversion that the value itself cannot take.
        problem
            .converted
            .retain(|it| problem.inference.has_raw_conversion && !it.0.ty.has(Contents::FRESH));
        for (value, target, Expectation { conversion, within, .. }) in
            std::mem::take(&mut problem.converted)
        {
            let outcome = problem.inference.convert(value, target, conversion);
            self.succeeds(&mut problem, outcome, within);
        }
        for pending in std::mem::take(&mut problem.pending) {
            self.record_inferred(&problem.inference, pending);
        }
        self.saw_unknown |= problem.has_failed;
        !problem.has_failed
    }

    /// Reports a mismatch, if `outcome` is one. The first spoils an inference, whose variables are
    /// then unknown, so that the rest of the expression is typed and says nothing more.
    pub(super) fn succeeds<T>(
        &mut self,
        problem: &mut Problem<'a>,
        outcome: Result<T, Mismatch>,
        within: Option<ExprId>,
    ) -> Option<T> {
        let mismatch = match outcome {
            Ok(value) => return Some(value),
            Err(mismatch) => mismatch,
        };
        if !(problem.has_failed && within.is_some())
            && let Some(at) = within.or(mismatch.at)
        {
            self.report_mismatch(&mismatch, self.span(at));
        }
        problem.has_failed = true;
        problem.inference.abandon();
        None
    }

    pub(super) fn constrain(
        &mut self,
        problem: &mut Problem<'a>,
        operand: Operand,
        expectation: Expectation,
    ) {
        let target = expectation.ty;
        if target.is_some_and(|it| !problem.inference.inputs_and_outputs(&operand, it).0.is_empty())
        {
            return problem.waiting.push((operand, expectation));
        }
        match operand {
            Operand::Standalone(value) => self.constrain_value(problem, value, expectation),
            Operand::Call(call) => self.constrain_call(problem, call.0, call.1, expectation),
            Operand::Branches(expr, branches) => {
                let values: Vec<_> = branches.iter().filter_map(Operand::expr).collect();
                branches
                    .into_iter()
                    .for_each(|branch| self.constrain(problem, branch, expectation));
                problem.pending.push(Pending::Branches { expr, values, target });
            }
            Operand::Lambda(lambda) => self.constrain_lambda(problem, *lambda, expectation),
            Operand::Reference(reference) => {
                self.constrain_reference(problem, &reference, expectation)
            }
        }
    }

    fn constrain_value(
        &mut self,
        problem: &mut Problem<'a>,
        value: Standalone,
        expectation: Expectation,
    ) {
        let Some(target) = expectation.ty else { return };
        let outcome = problem.inference.convert(value, target, expectation.conversion);
        if self.succeeds(problem, outcome, expectation.within).is_some() {
            problem.pending.extend(value.expr.map(|expr| Pending::Converted(expr, target)));
            if !target.is_proper() {
                problem.converted.push((value, target, expectation));
            }
        }
    }

    fn constrain_call(
        &mut self,
        problem: &mut Problem<'a>,
        site: CallSite,
        call: Invocation,
        expectation: Expectation,
    ) {
        let instance =
            self.constrain_invocation(problem, site.expr, (call, Caller::Expression), expectation);
        problem.pending.push(Pending::Call(site, instance));
        problem.pending.extend(expectation.ty.map(|target| Pending::Converted(site.expr, target)));
    }

    /// Checks the arguments and the result of a call, and infers it unless an outer call will.
    pub(super) fn constrain_invocation(
        &mut self,
        problem: &mut Problem<'a>,
        expr: ExprId,
        (call, caller): (Invocation, Caller),
        expectation: Expectation,
    ) -> Instance {
        let (first_variable, first_waiting) = (problem.inference.len(), problem.waiting.len());
        let within =
            expectation.within.or((!call.method.type_parameters.is_empty()).then_some(expr));
        let was_unchecked = std::mem::take(&mut problem.inference.is_unchecked);
        let instantiated = problem.inference.instantiate(&call.method, Some(expr));
        let method = self.succeeds(problem, instantiated, within).unwrap_or(call.method);
        let is_variadic = call.phase == Phase::Variadic;
        for (position, argument) in call.arguments.into_iter().enumerate() {
            let Some(formal) = method.formal_at(position, is_variadic) else { continue };
            let is_reference = problem.inference.pass_by_reference(&argument, formal);
            if self.succeeds(problem, is_reference, within) != Some(true) {
                // The phase has done its work in choosing the method.
                let expectation =
                    Expectation { ty: Some(formal.ty), conversion: Conversion::Loose, within };
                self.constrain(problem, argument, expectation);
            }
        }
        let mut is_unchecked =
            std::mem::replace(&mut problem.inference.is_unchecked, was_unchecked);
        let target = expectation.ty.filter(|_| !method.result.is_proper() && !is_unchecked);
        let mut result = method.result;
        if let Some(target) = target {
            let is_early = problem.inference.is_resolved_early(result, target);
            let outcome = if is_early {
                problem.inference.resolve_in(result, expr)
            } else {
                // An outer call may take a type argument from the capture.
                if !target.is_proper() {
                    let captured = self.capture(result);
                    result = problem.inference.open_captures(result, captured);
                }
                problem.inference.require_result(expr, result, target, expectation.conversion)
            };
            self.succeeds(problem, outcome, within);
            if !is_early && expectation.within.is_some() {
                let value = Standalone::of_type(Some(expr), result);
                problem.converted.push((value, target, expectation));
                return Instance { method, is_variadic, is_unchecked, result };
            }
            // javac erases an assigned result that one of its bounds fits only unchecked.
            if expectation.conversion == Conversion::Assignment {
                is_unchecked |=
                    std::mem::replace(&mut problem.inference.is_unchecked, was_unchecked);
            }
        }
        let was_unchecked = std::mem::take(&mut problem.inference.is_unchecked);
        self.solve(problem, expr, first_variable, first_waiting, within);
        is_unchecked |= std::mem::replace(&mut problem.inference.is_unchecked, was_unchecked);
        is_unchecked |= std::mem::take(&mut problem.inference.has_raw_capture);
        let result = problem.inference.apply(method.result);
        let captures = expectation.ty.is_none_or(|target| caller.captures(method.result, target));
        let result = match is_unchecked {
            true => self.program.erasure(result),
            false if captures => self.capture(result),
            false => result,
        };
        if let Some(target) = expectation.ty {
            let outcome = problem.inference.convert(
                Standalone::of_type(Some(expr), result),
                target,
                expectation.conversion,
            );
            self.succeeds(problem, outcome, expectation.within);
        }
        Instance { method, is_variadic, is_unchecked, result }
    }

    /// Checks the operands that wait from one position on, and resolves the variables from another.
    fn solve(
        &mut self,
        problem: &mut Problem<'a>,
        expr: ExprId,
        first_variable: u32,
        first_waiting: usize,
        within: Option<ExprId>,
    ) {
        while problem.waiting.len() > first_waiting {
            let needs = |(operand, it): &(Operand, Expectation)| {
                problem.inference.inputs_and_outputs(operand, it.ty.unwrap_or(Ty::ERROR))
            };
            let needs: Vec<_> = problem.waiting[first_waiting..].iter().map(needs).collect();
            if needs.iter().all(|(inputs, _)| !inputs.is_empty()) {
                let inputs = &needs[first_to_go(&problem.inference, &needs)].0;
                let outcome = problem.inference.resolve(inputs.iter().copied());
                let outcome =
                    outcome.map_err(|failure| problem.inference.unsolvable(Some(expr), failure));
                self.succeeds(problem, outcome, within);
            }
            // Those that must still wait come back.
            for (operand, expectation) in problem.waiting.split_off(first_waiting) {
                self.constrain(problem, operand, expectation);
            }
        }
        if problem.inference.len() > first_variable {
            let outcome = problem.inference.resolve(first_variable..problem.inference.len());
            let outcome =
                outcome.map_err(|failure| problem.inference.unsolvable(Some(expr), failure));
            self.succeeds(problem, outcome, within);
        }
    }
}

/// The position of the waiting operand whose inputs no other's outputs can affect, or of the
/// leftmost of those that affect each other (JLS 18.5.2.2).
fn first_to_go(inference: &Inference<'_>, needs: &[(Vec<u32>, Vec<u32>)]) -> usize {
    if needs.len() == 1 {
        return 0;
    }
    let groups = components(needs.len(), [0], |waiter| {
        let mut affects = vec![false; inference.len() as usize];
        let closure = inference.dependencies(needs[waiter as usize].0.iter().copied());
        closure.into_iter().flatten().for_each(|variable| affects[variable as usize] = true);
        let others = (0..).zip(needs);
        others
            .filter(|(_, (_, outputs))| outputs.iter().any(|&it| affects[it as usize]))
            .map(|it| it.0)
            .collect()
    });
    groups[0][0] as usize
}
