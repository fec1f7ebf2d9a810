//! The most specific of several methods that apply (JLS 15.12.2.5, 18.5.4).

use std::sync::Arc;

use slc_defs::hir::Modifiers;

use super::overload::Chosen;
use super::{Choice, Operand, Phase};
use crate::infer::{Inference, Origin};
use crate::types::{Reduction, Types};
use crate::{Method, Program, Substitution, Ty};

impl Program<'_> {
    /// If one is as specific as all the others, one pass finds it and a second confirms it.
    pub(super) fn most_specific(self, applicable: &[Chosen], arguments: &[Operand]) -> Choice {
        let is_as_specific = |first: &Chosen, second: &Chosen| {
            self.is_as_specific(
                &first.member,
                &second.member,
                arguments,
                first.phase == Phase::Variadic,
            )
        };
        let better = |best, next| {
            if is_as_specific(next, best) && !is_as_specific(best, next) { next } else { best }
        };
        let Some(best) = applicable.iter().reduce(better) else { return Choice::Inapplicable };
        let mut equals = Vec::new();
        for other in applicable {
            let is_best = std::ptr::eq(other, best);
            if !is_best && !is_as_specific(best, other) {
                return Choice::Ambiguous(best.method.clone(), other.method.clone());
            }
            if is_best || is_as_specific(other, best) {
                equals.push(other.method.clone());
            }
        }
        let is_static = |chosen: &Chosen| chosen.method.modifiers.is_static();
        let is_mixed = applicable.iter().any(|it| is_static(it) != is_static(best));
        match self.one_of_equals(equals) {
            Ok(method) => {
                let is_unchecked =
                    applicable.iter().any(|it| it.method.id == method.id && it.is_unchecked);
                Choice::Found(Chosen {
                    method,
                    member: best.member.clone(),
                    phase: best.phase,
                    is_unchecked,
                    is_mixed,
                })
            }
            Err([first, second]) => Choice::Ambiguous(first, second),
        }
    }

    /// Chooses among methods that are each as specific as the others.
    fn one_of_equals(self, mut methods: Vec<Arc<Method>>) -> Result<Arc<Method>, [Arc<Method>; 2]> {
        let (first, last) = (methods[0].clone(), methods[methods.len() - 1].clone());
        if methods.len() == 1 {
            return Ok(first);
        }
        if let Some(other) = methods.iter().find(|it| !self.are_override_equivalent(&first, it)) {
            return Err([first, other.clone()]);
        }
        // The parts of an intersection may give both a method and its override.
        let owners: Vec<_> = methods.iter().map(|it| it.id.class).collect();
        methods.retain(|method| !owners.iter().any(|&it| self.has_overridden(it, method)));
        let mut concrete = methods
            .iter()
            .filter(|it| !it.modifiers.intersects(Modifiers::ABSTRACT | Modifiers::DEFAULT));
        match (concrete.next(), concrete.next()) {
            (Some(only), None) => Ok(only.clone()),
            // A method that is declared twice has its own error.
            (Some(one), Some(other))
                if one.id.class == other.id.class && self.are_declared_alike(one, other) =>
            {
                Ok(one.clone())
            }
            (Some(one), Some(other)) => Err([one.clone(), other.clone()]),
            (None, _) => {
                let have_one_erasure =
                    methods.iter().all(|it| self.are_declared_alike(&methods[0], it));
                self.merge_abstract(&methods).filter(|_| have_one_erasure).ok_or([first, last])
            }
        }
    }

    fn are_declared_alike(self, first: &Method, second: &Method) -> bool {
        let declared = |method: &Method| {
            self.methods_named(method.id.class, method.id.key.name)
                .iter()
                .find(|it| it.id == method.id)
        };
        declared(first)
            .zip(declared(second))
            .is_some_and(|(first, second)| self.have_same_erasure(first, second))
    }

    /// A type variable has the bound that is declared. Where that of `member` differs, as the
    /// receiver's type arguments are in it, this gives the method in terms of fresh variables.
    fn with_member_bounds(self, member: &Method) -> Option<Method> {
        let parameters = member.type_parameters.iter();
        if parameters.clone().all(|it| it.bound == self.upper_bound(it.variable)) {
            return None;
        }
        let variables: &Types = &member.type_variables().collect();
        let numbered: Types = (0..variables.len() as u32).map(Ty::inference_variable).collect();
        let numbering = Substitution { variables, values: &numbered };
        let bounds: Types = parameters.map(|it| numbering.apply(it.bound)).collect();
        let fresh = Substitution { variables, values: &Ty::fresh_variables(&bounds) };
        Some(member.map_signature(Box::default(), |ty| fresh.apply(ty)))
    }

    fn is_as_specific(
        self,
        first: &Method,
        second: &Arc<Method>,
        arguments: &[Operand],
        is_variadic: bool,
    ) -> bool {
        self.db.count_steps(1);
        let rebound = self.with_member_bounds(first);
        let first = rebound.as_ref().unwrap_or(first);
        let mut inference = Inference::new(self);
        let Ok(second) = inference.instantiate(second, None) else { return false };
        let count = arguments.len().max(first.formals.len()).max(second.formals.len());
        let mut pairs = (0..count).map(|at| {
            (first.formal_at(at, is_variadic), second.formal_at(at, is_variadic), arguments.get(at))
        });
        pairs.all(|(first, second, argument)| {
            let Some((first, second)) = first.zip(second) else { return false };
            let argument = argument.filter(|it| inference.is_pertinent(it, second.ty));
            inference.is_better(
                first.ty,
                second.ty,
                argument.map(std::slice::from_ref).unwrap_or_default(),
            )
        }) && inference.resolve(0..inference.len()).is_ok()
    }
}

impl Inference<'_> {
    /// Whether `first` is as specific a type as `second` for some operands.
    fn is_better(&mut self, first: Ty, second: Ty, operands: &[Operand]) -> bool {
        let program = self.program;
        let is_functional = |it: &Operand| !matches!(it, Operand::Standalone(_) | Operand::Call(_));
        let are_unrelated = || {
            let classes = first.class().zip(second.class());
            classes.is_some_and(|(first, second)| {
                !program.is_subclass(first, second) && !program.is_subclass(second, first)
            })
        };
        let function = |ty| program.function_type(program.without_wildcards(ty)?).ok();
        if operands.iter().any(is_functional)
            && are_unrelated()
            && let Some(((ground, captured), second)) =
                function(first).zip(function(program.capture(first))).zip(function(second))
        {
            let is_generic = !second.type_parameters.is_empty();
            let Some((ground, captured)) =
                program.adapted_to(&ground, &second).zip(program.adapted_to(&captured, &second))
            else {
                return false;
            };
            // No inference variable may come to mention the function's own type parameters.
            if is_generic
                && (second.type_parameters.iter().any(|it| !it.bound.is_proper())
                    || (!second.result.is_proper() && second.is_generic_in(captured.result)))
            {
                return false;
            }
            // Nor may one stand for a result that mentions a capture.
            if second.result.as_inference_variable().is_some() && captured.result != ground.result {
                return false;
            }
            let mut formals = ground.formals.iter().zip(&captured.formals).zip(&second.formals);
            return formals.all(|((ground, captured), second)| {
                self.require((second.ty, captured.ty), Origin::Declaration, Reduction::subtype)
                    .is_ok()
                    && self
                        .require((ground.ty, second.ty), Origin::Declaration, Reduction::same)
                        .is_ok()
            }) && operands
                .iter()
                .all(|it| self.has_better_result(captured.result, second.result, it));
        }
        self.require((first, second), Origin::Declaration, Reduction::subtype_uncaptured).is_ok()
    }

    /// Whether a function that returns `first` suits an operand as well as one that returns `second`.
    fn has_better_result(&mut self, first: Ty, second: Ty, operand: &Operand) -> bool {
        let wants_primitive = first.primitive().is_some();
        let differ_in_boxing = wants_primitive != second.primitive().is_some();
        match operand {
            Operand::Standalone(_) | Operand::Call(_) => false,
            Operand::Branches(_, branches) => {
                branches.iter().all(|it| self.has_better_result(first, second, it))
            }
            _ if second == Ty::VOID => true,
            _ if first == Ty::VOID => false,
            Operand::Reference(reference) if differ_in_boxing => reference
                .methods
                .iter()
                .all(|it| it.0.result.primitive().is_some() == wants_primitive),
            Operand::Reference(_) => self.is_better(first, second, &[]),
            Operand::Lambda(lambda) => match lambda.explicit.as_ref().map_or(&[][..], |it| &it.1) {
                results @ [_, ..] if differ_in_boxing => {
                    lambda.primitive_results == if wants_primitive { results.len() } else { 0 }
                }
                results => self.is_better(first, second, results),
            },
        }
    }
}
