//! When two methods have one signature, and when one overrides another (JLS 8.4.2, 8.4.8).

use std::sync::Arc;

use slc_defs::ClassId;
use slc_defs::hir::Modifiers;

use super::overload_index::overloads_like;
use crate::types::Types;
use crate::{Method, Program, Reduction, Substitution, Ty};

impl<'a> Program<'a> {
    /// `method` with the type parameters of `other` in place of its own, if they have the same.
    pub fn adapted_to(self, method: &Method, other: &Method) -> Option<Method> {
        let [variables, values] = [method, other].map(|it| it.type_variables().collect::<Types>());
        let substitution = Substitution { variables: &variables, values: &values };
        let adapted = (variables.len() == values.len())
            .then(|| method.map_types(|ty| substitution.apply(ty)))?;
        let mut pairs = adapted.type_parameters.iter().zip(&other.type_parameters);
        pairs.all(|(first, second)| self.is_same_type(first.bound, second.bound)).then_some(adapted)
    }

    fn have_formals(self, first: &Method, second: &Method, view: impl Fn(Ty) -> Ty) -> bool {
        first.formals.len() == second.formals.len()
            && first.formals.iter().zip(&second.formals).all(|(first, second)| {
                // A broken type matches only another, or it would override every overload.
                first.is_ref == second.is_ref
                    && first.ty.is_error() == second.ty.is_error()
                    && self.is_same_type(first.ty, view(second.ty))
            })
    }

    /// Whether two methods have the same type parameters and formals. Names are not compared.
    pub fn have_same_signature(self, first: &Method, second: &Method) -> bool {
        if first.type_parameters.is_empty() && second.type_parameters.is_empty() {
            return self.have_formals(first, second, |ty| ty);
        }
        first.formals.len() == second.formals.len()
            && self
                .adapted_to(second, first)
                .is_some_and(|it| self.have_formals(first, &it, |ty| ty))
    }

    /// Whether `method` has the signature of `other`, or its erasure.
    pub fn is_subsignature(self, method: &Method, other: &Method) -> bool {
        self.have_same_signature(method, other)
            || (method.type_parameters.is_empty()
                && self.have_formals(method, other, |ty| self.erasure_in(other, ty)))
    }

    /// Whether either is a subsignature of the other.
    pub fn are_override_equivalent(self, first: &Method, second: &Method) -> bool {
        self.is_subsignature(first, second) || self.is_subsignature(second, first)
    }

    /// Whether their formals are the same when erased.
    pub fn have_same_erasure(self, first: &Method, second: &Method) -> bool {
        first.formals.len() == second.formals.len()
            && first.formals.iter().zip(&second.formals).all(|(one, other)| {
                one.is_ref == other.is_ref
                    && self.erasure_in(first, one.ty) == self.erasure_in(second, other.ty)
            })
    }

    /// The erasure of a type of `method`, whose bounds may differ from those it was declared with.
    pub fn erasure_in(self, method: &Method, mut ty: Ty) -> Ty {
        for _ in &method.type_parameters {
            let own = method.type_parameters.iter().find(|it| it.variable == ty.element());
            ty = own.map_or(ty, |it| it.bound.parts()[0].array(ty.dimensions()));
        }
        self.erasure(ty)
    }

    /// Whether `method` may override `other` for all that their results say (JLS 8.4.5).
    pub fn is_return_substitutable(self, method: &Method, other: &Method) -> bool {
        let adapted = (!other.type_parameters.is_empty()).then(|| self.adapted_to(other, method));
        let (own, inherited) = match adapted {
            Some(Some(adapted)) => (method.result, adapted.result),
            Some(None) => (method.result, self.erasure_in(other, other.result)),
            None => (method.result, other.result),
        };
        if !own.is_reference() || !inherited.is_reference() {
            return self.is_same_type(own, inherited);
        }
        Reduction::new(self).subtype_unchecked(own, inherited)
            || (!self.have_same_signature(method, other)
                && self.is_subtype(own, self.erasure(inherited)))
    }

    /// The methods that `class` itself declares with the name of `like` and a subsignature of it.
    /// `like` has its types as a member of `class`.
    pub(crate) fn declared_like(
        self,
        class: ClassId,
        like: &Method,
    ) -> impl Iterator<Item = &'a Arc<Method>> {
        overloads_like(self, class, like).filter(move |it| self.is_subsignature(it, like))
    }

    /// The methods above its class that `method` overrides or hides, nearest first, as declared.
    pub fn overridden_methods(self, method: &Method) -> impl Iterator<Item = &'a Arc<Method>> {
        let class = method.id.class;
        let this = self.this_type(class);
        let object = self.implied_object(class);
        let above = self.hierarchy(class).all().skip(1).chain(object);
        above.flat_map(move |owner| overloads_like(self, owner, method)).filter(move |other| {
            let is_visible = match Some(other.id.class) == object {
                true => other.modifiers.contains(Modifiers::PUBLIC),
                false => self.can_override(class, other),
            };
            is_visible && self.is_subsignature(method, &self.method_in(this, other))
        })
    }

    /// Whether `class` is below the class of `method`, and has another method in its place.
    pub(crate) fn has_overridden(self, class: ClassId, method: &Method) -> bool {
        self.is_subclass(class, method.id.class)
            && self.methods_named(class, method.id.key.name).iter().all(|it| it.id != method.id)
    }

    /// Whether a method of `class` with the same signature overrides or hides its ancestor's.
    pub(crate) fn can_override(self, class: ClassId, method: &Method) -> bool {
        let owner = self.info(method.id.class);
        let is_visible = method.modifiers.intersects(Modifiers::PUBLIC | Modifiers::PROTECTED)
            || (!method.modifiers.contains(Modifiers::PRIVATE)
                && owner.package == self.info(class).package);
        is_visible && !(owner.is_interface() && method.modifiers.is_static())
    }

    /// One method that stands for several abstract ones with equivalent signatures: that with the
    /// most specific signature and result, throwing only what all of them may (JLS 15.12.2.5).
    pub(crate) fn merge_abstract(self, methods: &[Arc<Method>]) -> Option<Arc<Method>> {
        let has_best = |method: &Method, has_result: &dyn Fn(&Method, &Method) -> bool| {
            methods
                .iter()
                .all(|other| self.is_subsignature(method, other) && has_result(method, other))
        };
        let is_narrower = |method: &Method, other: &Method| {
            let adapted = self.adapted_to(other, method).map_or(other.result, |it| it.result);
            method.result == adapted
                || (adapted.is_reference() && self.is_subtype(method.result, adapted))
        };
        // The JLS leaves a tie open. javac tries the second method that it finds before the first.
        let in_order = || methods.iter().skip(1).take(1).chain(methods);
        let chosen = in_order().find(|it| has_best(it, &is_narrower)).or_else(|| {
            in_order().find(|it| has_best(it, &|it, other| self.is_return_substitutable(it, other)))
        })?;
        if methods.iter().all(|method| method.throws == chosen.throws) {
            return Some(chosen.clone());
        }
        let clauses = methods.iter().map(|method| {
            self.adapted_to(method, chosen).unwrap_or_else(|| self.erased_method(method)).throws
        });
        let clauses: Vec<_> = clauses.collect();

        let thrown = clauses.iter().flatten().copied();
        let throws = thrown
            .filter(|&ty| clauses.iter().all(|clause| self.clause_allows(clause, ty)))
            .collect();
        Some(Arc::new(Method { throws, ..Method::clone(chosen) }))
    }
}
