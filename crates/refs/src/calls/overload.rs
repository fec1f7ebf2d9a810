//! Chooses among overloads: by subtyping, then with boxing, then with varargs (JLS 15.12.2).

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Mismatch, Operand, Phase};
use crate::infer::Inference;
use crate::types::{Contents, Reduction, Types};
use crate::{Candidate, Method, Program, Strictness, Substitution, Ty};

/// The outcome of overload resolution.
pub(crate) enum Choice {
    Found(Chosen),
    /// These two fit equally well.
    Ambiguous(Arc<Method>, Arc<Method>),
    Inapplicable,
}

pub(crate) struct Chosen {
    /// The method as a member of its site, with the type arguments that the call gives.
    pub(crate) method: Arc<Method>,
    /// The same without those arguments, which have no say in which method is more specific.
    pub(super) member: Arc<Method>,
    pub(crate) phase: Phase,
    /// Whether an argument took an unchecked conversion, which erases the result.
    pub(crate) is_unchecked: bool,
    /// Whether static and instance methods both applied, which spoils a method reference.
    pub(super) is_mixed: bool,
}

/// Why a method does not take some arguments.
pub(crate) enum Inapplicable {
    TypeArgumentCount,
    /// This type argument is not within this bound.
    TypeArgument(Ty, Ty),
    /// The argument at this position does not fit.
    Argument(usize, Mismatch),
}

impl Method {
    /// Whether it takes this many arguments in a phase.
    pub(crate) fn takes(&self, count: usize, phase: Phase) -> bool {
        match phase {
            Phase::Variadic => self.is_varargs() && count + 1 >= self.formals.len(),
            Phase::Strict | Phase::Loose => count == self.formals.len(),
        }
    }
}

impl Program<'_> {
    /// Chooses the most specific of the methods that take these arguments.
    pub(crate) fn choose(
        self,
        candidates: &[Candidate<'_>],
        type_arguments: &[Ty],
        arguments: &[Operand],
    ) -> Choice {
        let of_arity =
            |phase| candidates.iter().filter(move |it| it.declared.takes(arguments.len(), phase));
        if let Some(perfect) = perfect_match(of_arity(Phase::Strict), arguments) {
            let method = perfect.member(self);
            return Choice::Found(Chosen {
                member: method.clone(),
                method,
                phase: Phase::Strict,
                is_unchecked: false,
                is_mixed: false,
            });
        }
        for phase in [Phase::Strict, Phase::Loose, Phase::Variadic] {
            let applicable = of_arity(phase).filter_map(|candidate| {
                self.apply_method(candidate.member(self), type_arguments, arguments, phase).ok()
            });
            let mut applicable: SmallVec<[Chosen; 2]> = applicable.collect();
            match applicable.len() {
                0 => {}
                1 => return applicable.pop().map_or(Choice::Inapplicable, Choice::Found),
                _ => return self.most_specific(&applicable, arguments),
            }
        }
        Choice::Inapplicable
    }

    /// Tries a method of the right arity on some arguments.
    pub(crate) fn apply_method(
        self,
        mut method: Arc<Method>,
        type_arguments: &[Ty],
        arguments: &[Operand],
        phase: Phase,
    ) -> Result<Chosen, Inapplicable> {
        let (member, mut is_unchecked) = (method.clone(), false);
        // A method that is not generic ignores type arguments.
        if !type_arguments.is_empty() && !method.type_parameters.is_empty() {
            is_unchecked = self.check_type_arguments(&method, type_arguments)?;
            method = Arc::new(method.with_type_arguments(type_arguments));
        }
        let mut inference = Inference::new(self);
        let instance =
            inference.instantiate(&method, None).map_err(|it| Inapplicable::Argument(0, it))?;
        inference
            .arguments_fit(&instance, arguments, phase)
            .map_err(|(at, it)| Inapplicable::Argument(at, it))?;
        let outcome = inference.resolve_captures();
        outcome.map_err(|it| Inapplicable::Argument(0, inference.unsolvable(None, it)))?;
        Ok(Chosen {
            method,
            member,
            phase,
            is_unchecked: is_unchecked || inference.is_unchecked,
            is_mixed: false,
        })
    }

    /// The result says whether one is within its bound only by an unchecked conversion.
    fn check_type_arguments(self, method: &Method, values: &[Ty]) -> Result<bool, Inapplicable> {
        if values.len() != method.type_parameters.len() {
            return Err(Inapplicable::TypeArgumentCount);
        }
        let (variables, mut reduction) =
            (method.type_variables().collect::<Types>(), Reduction::new(self));
        for (parameter, &value) in method.type_parameters.iter().zip(values) {
            let bound = Substitution { variables: &variables, values }.apply(parameter.bound);
            if !bound
                .parts()
                .iter()
                .all(|&part| reduction.convertible(value, part, Strictness::Strict))
            {
                return Err(Inapplicable::TypeArgument(value, bound));
            }
        }
        Ok(reduction.is_unchecked)
    }
}

/// The one candidate whose formals are the arguments' types. Nothing is more specific, and finding
/// it takes no subtyping.
fn perfect_match<'c, 'a>(
    candidates: impl Iterator<Item = &'c Candidate<'a>>,
    arguments: &[Operand],
) -> Option<&'c Candidate<'a>> {
    let (mut found, mut is_static) = (None, None);
    for candidate in candidates {
        let method = candidate.declared;
        // A generic formal may take the argument unchecked, and then be a rival.
        let is_plain =
            |ty: Ty| !ty.has(Contents::VARIABLE | Contents::ERROR) && !ty.is_parameterized();
        if !method.type_parameters.is_empty()
            || !method.formals.iter().all(|it| is_plain(it.ty))
            || *is_static.get_or_insert(method.modifiers.is_static())
                != method.modifiers.is_static()
        {
            return None;
        }
        let is_perfect = method.formals.iter().zip(arguments).all(|(formal, argument)| {
            matches!(argument, Operand::Standalone(it) if it.ty == formal.ty && it.is_ref == formal.is_ref)
        });
        if is_perfect && found.replace(candidate).is_some() {
            return None;
        }
    }
    found
}
