//! Method references (JLS 15.13).

use std::sync::Arc;

use slc_defs::hir::{
    ExprId, ExprKind, MemberKey, MemberKind, MethodReference, Modifiers, Qualifier,
};
use slc_defs::{Code, KnownClass, MemberId, Name, Site};

use super::finish::Pending;
use super::names::Wanted;
use super::receivers::Receiver;
use super::targets::{Expectation, Problem};
use super::{Callee, Walk};
use crate::calls::{Caller, Conversion, Mismatch, Operand, Reference, ReferenceForm};
use crate::classes::access::Denied;
use crate::{Candidates, Formal, Method, Route, Target, Ty};

/// Marks the method that stands for an array's constructor or `clone`. No real method has this.
pub(super) const OF_ARRAY: Modifiers = Modifiers::TRANSIENT.union(Modifiers::IMPLICIT);

impl<'a> Walk<'a> {
    pub(super) fn method_reference(&mut self, expr: ExprId, written: &MethodReference) -> Operand {
        let name = written.name;
        let receiver = match written.qualifier {
            Qualifier::Expression(qualifier) => self.receiver(qualifier, name, Wanted::Receiver),
            Qualifier::Type(ty) => {
                Receiver { ty: self.written_type(ty), is_type: true, is_super: false }
            }
        };
        let type_arguments = self.type_arguments(expr);
        let form = match name.name {
            Name::CONSTRUCTOR => ReferenceForm::Constructor,
            _ if receiver.is_type => ReferenceForm::OfType,
            _ => ReferenceForm::Bound,
        };
        let methods = match form {
            _ if receiver.ty.is_error() || name.name == Name::EMPTY => None,
            ReferenceForm::Constructor => {
                self.referenced_constructors(expr, receiver.ty, !type_arguments.is_empty())
            }
            _ => self.referenced_methods(expr, written, receiver),
        };
        // An unknown formal takes anything, so no choice among its method's overloads can be trusted.
        let is_unknown = |it: &(Arc<Method>, Ty)| it.0.formals.iter().any(|it| it.ty.is_error());
        let Some(methods) = methods.filter(|all| all.len() == 1 || !all.iter().any(is_unknown))
        else {
            self.undecided(name);
            self.record(expr, Ty::ERROR);
            return self.standalone(expr);
        };
        // javac counts a raw qualifier as inexact, and a generic method even with type arguments.
        let is_raw =
            receiver.is_type && !receiver.ty.is_array() && self.program.is_raw(receiver.ty);
        let is_exact = !is_raw
            && matches!(&methods[..], [(only, _)] if !only.is_varargs() && only.type_parameters.is_empty());
        Operand::Reference(Box::new(Reference {
            expr,
            name,
            form,
            qualifier: receiver.ty,
            type_arguments,
            methods,
            is_exact,
        }))
    }

    fn of_array(&self, name: Name, formals: &[Ty], array: Ty) -> Vec<(Arc<Method>, Ty)> {
        let key = MemberKey { kind: MemberKind::Method, name, index: 0 };
        let method = Method {
            id: MemberId { class: self.program.known(KnownClass::Object), key },
            modifiers: OF_ARRAY,
            type_parameters: Box::default(),
            formals: formals.iter().map(|&ty| Formal { ty, is_ref: false }).collect(),
            result: array,
            throws: Box::default(),
        };
        vec![(Arc::new(method), array)]
    }

    fn referenced_methods(
        &mut self,
        expr: ExprId,
        written: &MethodReference,
        receiver: Receiver,
    ) -> Option<Vec<(Arc<Method>, Ty)>> {
        let (program, name) = (self.program, written.name);
        if receiver.ty.is_array() && name.name == Name::CLONE {
            return Some(self.of_array(name.name, &[], receiver.ty));
        }
        let mut candidates = self.member_candidates(receiver, name.name);
        if candidates.is_certainly_empty(program) {
            self.report_missing_member(receiver.ty, name, MemberKind::Method, self.span(expr));
            return None;
        }
        let has_ref = |method: &Method| method.formals.iter().any(|formal| formal.is_ref);
        if let [first, ..] = candidates.usable[..]
            && candidates.usable.iter().all(|it| has_ref(it.declared))
        {
            let message = format!(
                "`{}` has a `ref` parameter, so no method reference can name it",
                program.signature(first.declared)
            );
            self.report(Code::InvalidRef, self.span(expr), message);
            return None;
        }
        candidates.usable.retain(|it| !has_ref(it.declared));
        self.usable_methods(expr, &candidates)
    }

    fn usable_methods(
        &mut self,
        expr: ExprId,
        candidates: &Candidates<'a>,
    ) -> Option<Vec<(Arc<Method>, Ty)>> {
        let program = self.program;
        if candidates.may_lack_methods(program) {
            return None;
        }
        if candidates.usable.is_empty() {
            match candidates.hidden.first() {
                Some(hidden) => Denied::method(program, hidden.declared).report(
                    program,
                    self.span(expr),
                    self.findings,
                ),
                None => {
                    _ = self.report(
                        Code::NoMatchingMethod,
                        self.span(expr),
                        "this class has no constructor that can be called",
                    )
                }
            }
            return None;
        }
        Some(candidates.usable.iter().map(|it| (it.declared.clone(), it.site)).collect())
    }

    fn referenced_constructors(
        &mut self,
        expr: ExprId,
        ty: Ty,
        has_type_arguments: bool,
    ) -> Option<Vec<(Arc<Method>, Ty)>> {
        let (program, span) = (self.program, self.span(expr));
        if ty.is_array() {
            return self
                .require_reifiable(ty, span)
                .then(|| self.of_array(Name::CONSTRUCTOR, &[Ty::INT], ty));
        }
        let class = self.instantiable_class(ty, span, span, false)?;
        let is_diamond =
            program.is_raw(ty) && !program.info(class).header.type_parameters.is_empty();
        if is_diamond && has_type_arguments {
            let message = "a constructor can have type arguments only if its class has them too";
            self.report(Code::InvalidTypeArgument, span, message);
            return None;
        }
        let site = if is_diamond { self.resolver.with_own_parameters(class) } else { ty };
        let mut candidates = Candidates::default();
        self.resolver.add_methods(
            site,
            Route::Qualifier(class),
            Name::CONSTRUCTOR,
            &mut candidates,
        );
        let constructors = self.usable_methods(expr, &candidates)?.into_iter();
        Some(
            constructors
                .map(|(it, _)| (program.factory(&it, site, is_diamond), Ty::ERROR))
                .collect(),
        )
    }

    pub(super) fn constrain_reference(
        &mut self,
        problem: &mut Problem<'a>,
        reference: &Reference,
        expectation: Expectation,
    ) {
        let (expr, within) = (reference.expr, expectation.within);
        let found = match expectation.ty {
            Some(target) => problem.inference.function_of(expr, target),
            None => Ok(self.report_no_target(expr)),
        };
        let found = self.succeeds(problem, found, within).flatten();
        let is_known = |ty: Ty| !self.program.is_erroneous(problem.inference.apply(ty));
        let is_blind = match &found {
            Some((_, function)) => !function.formals.iter().all(|it| is_known(it.ty)),
            None => expectation.is_open(),
        };
        if is_blind {
            // What it would give is unknown too, and must not be inferred as `Object`.
            problem.inference.abandon();
        }
        let found = found.filter(|_| !is_blind);
        let call = found.as_ref().and_then(|(_, function)| {
            let outcome = problem.inference.invocation_of(reference, function);
            self.succeeds(problem, outcome, within)
        });
        let Some(((ty, method), (invocation, is_unbound))) = found.zip(call) else {
            let target = if let [(only, _)] = &reference.methods[..] {
                Target::Member(only.id)
            } else {
                Target::Undecided
            };
            self.link(reference.name, target, Ty::ERROR);
            self.record(expr, Ty::ERROR);
            return;
        };
        // Its arguments are no expressions, so a fault in one is put at the reference.
        let result = Some(method.result).filter(|&it| it != Ty::VOID);
        let outcome = problem.inference.check_exact_arguments(reference, &invocation, &method);
        self.succeeds(problem, outcome.map_err(|it| Mismatch { at: Some(expr), ..it }), within);
        let returned = Expectation { ty: result, conversion: Conversion::Assignment, within };
        let instance =
            self.constrain_invocation(problem, expr, (invocation, Caller::Reference), returned);
        if method.throws.iter().any(|ty| !ty.is_proper()) {
            let outcome = problem.inference.require_thrown(expr, &method, &instance.method.throws);
            self.succeeds(problem, outcome, within);
        }
        problem.pending.push(Pending::Function {
            expr,
            ty,
            method,
            callee: Some(instance),
            is_unbound,
        });
    }

    /// Checks that a reference may name the method that it means (JLS 15.13.3).
    pub(super) fn check_referenced(
        &mut self,
        expr: ExprId,
        reference: &MethodReference,
        callee: &Callee,
    ) {
        let (program, method, span) = (self.program, &callee.method, self.span(expr));
        match reference.qualifier {
            _ if method.id.key.kind == MemberKind::Constructor => {
                super::constructors::enclosing_instance(
                    self.resolver,
                    method.id.class,
                    false,
                    span,
                    self.findings,
                );
            }
            Qualifier::Expression(qualifier)
                if matches!(self.body[qualifier].kind, ExprKind::Super(_)) =>
            {
                let receiver =
                    Receiver { ty: self.tables[qualifier].ty, is_type: false, is_super: true };
                self.check_receiver(receiver, method, span);
            }
            Qualifier::Type(ty)
                if method.modifiers.is_static()
                    && self.body[ty].segments().any(|it| it.1.is_some()) =>
            {
                let message = format!(
                    "`{}` is static, so its class takes no type arguments here",
                    program.signature(method)
                );
                self.report(Code::InvalidMethodReference, span, message)
                    .label(Site::Member(method.id), "declared here");
            }
            _ => {}
        }
    }
}
