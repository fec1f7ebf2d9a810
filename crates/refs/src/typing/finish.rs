//! Records what inference found, once every variable has a value.

use std::sync::Arc;

use slc_defs::hir::{ExprId, ExprKind, Span};

use super::candidates::check_packed_array;
use super::targets::Instance;
use super::{Callee, Function, Meaning, Walk};
use crate::calls::CallSite;
use crate::classes::access::Denied;
use crate::infer::Inference;
use crate::{Method, Target, Ty};

/// Something to record, whose types may mention inference variables.
pub(super) enum Pending {
    /// An expression and its target.
    Converted(ExprId, Ty),
    Call(CallSite, Instance),
    Branches {
        expr: ExprId,
        values: Vec<ExprId>,
        target: Option<Ty>,
    },
    /// A lambda or a method reference, with its interface.
    Function {
        expr: ExprId,
        ty: Ty,
        method: Arc<Method>,
        callee: Option<Instance>,
        is_unbound: bool,
    },
}

fn inferred(inference: &Inference<'_>, method: &Arc<Method>) -> Arc<Method> {
    if method.types().all(Ty::is_proper) {
        method.clone()
    } else {
        Arc::new(method.map_types(|ty| inference.apply(ty)))
    }
}

impl Walk<'_> {
    /// The callee with the values that are known so far.
    pub(super) fn callee_of(&self, inference: &Inference<'_>, instance: &Instance) -> Callee {
        let method = inferred(inference, &instance.method);
        let method =
            if instance.is_unchecked { self.program.with_erased_outcome(&method) } else { method };
        Callee { method, is_variadic: instance.is_variadic, implicit_this: None }
    }

    pub(super) fn record_inferred(&mut self, inference: &Inference<'_>, pending: Pending) {
        match pending {
            Pending::Converted(expr, target) => {
                self.tables[expr].converted = inference.apply(target)
            }
            Pending::Call(site, instance) => {
                let callee = Callee {
                    implicit_this: site.implicit_this,
                    ..self.callee_of(inference, &instance)
                };
                let result = self.capture(inference.apply(instance.result));
                self.record_call(site, callee, result);
            }
            Pending::Branches { expr, values, target } => {
                let ty = match (&self.body[expr].kind, target) {
                    (ExprKind::Parenthesized(inner), _) => self.tables[*inner].ty,
                    (_, Some(target)) => inference.apply(target),
                    (_, None) => self.unify_branches(&values),
                };
                let captured = self.capture(ty);
                self.record(expr, captured);
                self.tables[expr].converted = target.map_or(captured, |it| inference.apply(it));
            }
            Pending::Function { expr, ty, method, callee, is_unbound } => {
                let (ty, method) = (inference.apply(ty), inferred(inference, &method));
                let callee = callee.map(|instance| self.callee_of(inference, &instance));
                self.record_function(expr, ty, Function { method, callee, is_unbound });
            }
        }
    }

    /// Records a call, a `new`, a constructor call or a list, and gives the expression's type.
    pub(super) fn record_call(&mut self, site: CallSite, callee: Callee, result: Ty) -> Ty {
        let (expr, method) = (site.expr, callee.method.clone());
        if let Some(name) = site.name {
            self.link(name, Target::Member(method.id), method.result);
        }
        if callee.is_variadic && !matches!(self.body[expr].kind, ExprKind::List(_)) {
            check_packed_array(self.resolver, &method, self.span(expr), self.findings);
        }
        self.saw_unknown |= method.throws.iter().any(|ty| ty.is_error());
        let ty = match &self.body[expr].kind {
            ExprKind::List(_) => return self.record(expr, result),
            ExprKind::New(new) if self.body[new.ty].is_diamond() => {
                self.finish_diamond(new, result)
            }
            &ExprKind::Call { callee, .. } => self.record(callee, result),
            _ => result,
        };
        // The constructor of `new list<>()` or of an interface exists only to be inferred.
        if method.id.key.name != slc_defs::Name::CONSTRUCTOR
            || !self.program.info(method.id.class).is_interface()
        {
            self.tables[expr].meaning = Meaning::Call(callee);
        }
        self.record(expr, ty)
    }

    fn record_function(&mut self, expr: ExprId, ty: Ty, mut function: Function) {
        let span = self.span(expr);
        if let (ExprKind::MethodReference(reference), Some(callee)) =
            (&self.body[expr].kind, &function.callee)
        {
            // An array's constructor and `clone` are no class's members.
            let is_of_array = callee.method.modifiers.contains(super::references::OF_ARRAY);
            let target =
                if is_of_array { Target::ArrayMember } else { Target::Member(callee.method.id) };
            self.link(reference.name, target, callee.method.result);
            self.check_referenced(expr, reference, callee);
            function.callee.take_if(|_| is_of_array);
        }
        self.saw_unknown |= function.method.types().any(Ty::has_error);
        self.require_visible_types(std::iter::once(ty).chain(function.method.types()), span);
        self.tables[expr].meaning = Meaning::Function(Box::new(function));
        self.record(expr, ty);
    }

    /// Checks some types that javac writes out for the user, as it does those of a lambda.
    pub(super) fn require_visible_types(
        &mut self,
        mut types: impl Iterator<Item = Ty>,
        span: Span,
    ) {
        let (program, from) = (self.program, self.resolver.accessor());
        let mut hidden = None;
        let mut is_hidden = |part: Ty| {
            hidden = part.class().filter(|&class| !program.can_access_class(from, class));
            hidden.is_some()
        };
        if types.any(|ty| ty.mentions_outside_captures(&mut is_hidden))
            && let Some(class) = hidden
        {
            Denied::class(program, class).report(program, span, self.findings);
        }
    }
}
