//! Chooses among overloads: by subtyping, then with boxing, then with varargs (JLS 15.12.2).

use std::sync::Arc;

use slc_defs::hir::Modifiers;
use smallvec::SmallVec;

use crate::{Formal, Method, Program, Strictness, Ty};

/// The outcome of overload resolution.
#[derive(Clone, Debug)]
pub enum Choice<'m> {
    /// This method, and whether its last arguments are packed into an array.
    Found(Arc<Method>, bool),
    /// These two fit equally well.
    Ambiguous(&'m Method, &'m Method),
    /// None fits.
    Inapplicable,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Strict,
    Loose,
    Variadic,
}

impl Method {
    /// The formal that takes the argument at `position`.
    pub fn formal_at(&self, position: usize, is_variadic: bool) -> Option<Formal> {
        if !is_variadic || position + 1 < self.formals.len() {
            return self.formals.get(position).copied();
        }
        let last = self.formals.last()?;
        Some(Formal { ty: last.ty.component().unwrap_or(Ty::ERROR), is_ref: false })
    }
}

impl Program<'_> {
    /// Chooses the most specific of the methods that take these arguments.
    pub fn choose<'m>(self, candidates: &[&'m Arc<Method>], arguments: &[Formal]) -> Choice<'m> {
        // Nothing is more specific than a perfect match, and finding one takes no subtyping.
        let mut perfect = candidates.iter().filter(|it| *it.formals == *arguments);
        if let (Some(&only), None) = (perfect.next(), perfect.next())
            && !only.is_broken()
        {
            return Choice::Found(only.clone(), false);
        }
        for phase in [Phase::Strict, Phase::Loose, Phase::Variadic] {
            let applicable = candidates.iter().filter(|it| self.applies(it, arguments, phase));
            let applicable: SmallVec<[_; 4]> = applicable.copied().collect();
            match applicable[..] {
                [] => {}
                [only] => return Choice::Found(only.clone(), phase == Phase::Variadic),
                _ => return self.most_specific(&applicable, arguments.len(), phase),
            }
        }
        Choice::Inapplicable
    }

    /// Whether one argument fits one formal. A `ref` argument has exactly the formal's type.
    pub(crate) fn fits(self, argument: Formal, formal: Formal, strictness: Strictness) -> bool {
        argument.is_ref == formal.is_ref
            && if formal.is_ref {
                argument.ty == formal.ty || argument.ty.is_error() || formal.ty.is_error()
            } else {
                self.is_convertible(argument.ty, formal.ty, strictness)
            }
    }

    fn applies(self, method: &Method, arguments: &[Formal], phase: Phase) -> bool {
        let is_variadic = phase == Phase::Variadic;
        let has_arity = if is_variadic {
            method.modifiers.contains(Modifiers::VARARGS)
                && arguments.len() + 1 >= method.formals.len()
        } else {
            arguments.len() == method.formals.len()
        };
        let strictness =
            if phase == Phase::Strict { Strictness::Strict } else { Strictness::Loose };
        has_arity
            && arguments.iter().enumerate().all(|(position, &argument)| {
                let formal = method.formal_at(position, is_variadic);
                formal.is_some_and(|formal| self.fits(argument, formal, strictness))
            })
    }

    fn most_specific<'m>(
        self,
        applicable: &[&'m Arc<Method>],
        arity: usize,
        phase: Phase,
    ) -> Choice<'m> {
        let is_variadic = phase == Phase::Variadic;
        let is_as_specific = |first: &Method, second: &Method| {
            (0..arity.max(first.formals.len()).max(second.formals.len())).all(|position| {
                let [first, second] = [first, second].map(|it| it.formal_at(position, is_variadic));
                first
                    .zip(second)
                    .is_some_and(|(first, second)| self.is_subtype(first.ty, second.ty))
            })
        };
        let mut best: SmallVec<[&Arc<Method>; 4]> = SmallVec::new();
        for &method in applicable {
            let beats = |first: &Method, second: &Method| {
                is_as_specific(first, second) && !is_as_specific(second, first)
            };
            if !best.iter().any(|other| beats(other, method)) {
                best.retain(|other| !beats(method, other));
                best.push(method);
            }
        }
        let Some((&first, rest)) = best.split_first() else { return Choice::Inapplicable };
        let is_rival = |other: &Method| {
            let are_static = first.modifiers.is_static() && other.modifiers.is_static();
            other.formals != first.formals || (are_static && other.id.class != first.id.class)
        };
        match rest.iter().find(|other| is_rival(other)) {
            Some(other) => Choice::Ambiguous(first, other),
            None => Choice::Found(self.merge_equivalent(first, rest), is_variadic),
        }
    }

    /// Of inherited methods with one signature, the one with the most specific result. It throws
    /// only what all of them may.
    fn merge_equivalent(self, first: &Arc<Method>, rest: &[&Arc<Method>]) -> Arc<Method> {
        let all = || std::iter::once(first).chain(rest.iter().copied());
        // The JLS leaves a tie open. javac tries the second method that it finds before the first.
        let mut in_order = all().skip(1).take(1).chain(all());
        let narrowest =
            in_order.find(|it| all().all(|other| self.is_subtype(it.result, other.result)));
        let chosen = narrowest.unwrap_or(first);
        if all().all(|method| method.throws == chosen.throws) {
            return chosen.clone();
        }
        let allows =
            |method: &Arc<Method>, ty| method.throws.iter().any(|&it| self.is_subtype(ty, it));
        let thrown = all().flat_map(|method| method.throws.iter().copied());
        let throws = thrown.filter(|&ty| all().all(|method| allows(method, ty))).collect();
        Arc::new(Method { throws, ..Method::clone(chosen) })
    }
}
