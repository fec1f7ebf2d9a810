//! Method calls: which class is searched, and what the chosen method must satisfy (JLS 15.12).

use std::sync::Arc;

use slc_defs::hir::{Context, ExprId, ExprKind, Ident, MemberKind, Modifiers, Span};
use slc_defs::{ClassId, Code, Name, Remedy, Site};

use super::candidates::Call;
use super::names::Wanted;
use super::receivers::Receiver;
use super::targets::Expectation;
use super::{Callee, Meaning, Walk};
use crate::calls::{CallSite, Chosen, Invocation, Operand, Phase};
use crate::scope::habits;
use crate::scope::suggestions::{closest, offer};
use crate::{Candidates, Method, Scope, Target, Ty, TypeLookup};

impl<'a> Walk<'a> {
    pub(super) fn call(&mut self, id: ExprId, callee: ExprId, arguments: &[ExprId]) -> Operand {
        let token = self.span(callee).last;
        match self.body[callee].kind {
            ExprKind::Name { name, .. } => {
                let name = Ident { name, token };
                let call = self.prepare_call(id, Some(name), name.span(), arguments);
                self.simple_call(id, name, call)
            }
            ExprKind::Select { receiver, name } => {
                let name = Ident { name, token };
                let receiver = self.receiver(receiver, name, Wanted::Receiver);
                let call = self.prepare_call(id, Some(name), name.span_after_dot(), arguments);
                if receiver.ty.is_array()
                    && name.name == Name::CLONE
                    && arguments.is_empty()
                    && !receiver.is_type
                {
                    self.link(name, Target::ArrayMember, receiver.ty);
                    self.tables[id].meaning = Meaning::ArrayClone;
                    self.record(callee, receiver.ty);
                    self.record(id, receiver.ty);
                    return self.standalone(id);
                }
                self.member_call(id, receiver, name, call)
            }
            _ => {
                let call = self.prepare_call(id, None, self.span(id), arguments);
                self.failed_call(id, call)
            }
        }
    }

    pub(super) fn failed_call(&mut self, id: ExprId, call: Call) -> Operand {
        self.abandon_call(call);
        self.standalone(id)
    }

    /// Makes the operand of a call whose method is chosen. Unless its result must wait for a
    /// target, the call is finished here.
    pub(super) fn invoke(
        &mut self,
        expr: ExprId,
        chosen: Chosen,
        call: Call,
        implicit_this: Option<ClassId>,
    ) -> Operand {
        let (Chosen { method, phase, is_unchecked, .. }, program) = (chosen, self.program);
        let site = CallSite { expr, name: call.name, implicit_this };
        if method.type_parameters.is_empty()
            && call.arguments.iter().all(|it| it.as_standalone().is_some())
        {
            let is_variadic = phase == Phase::Variadic;
            for (position, argument) in call.arguments.iter().enumerate() {
                if let Some((argument, formal)) =
                    argument.expr().zip(method.formal_at(position, is_variadic))
                {
                    self.tables[argument].converted = formal.ty;
                }
            }
            let method = if is_unchecked { program.with_erased_outcome(&method) } else { method };
            let result = self.capture(method.result);
            self.record_call(site, Callee { method, is_variadic, implicit_this }, result);
            return self.standalone(expr);
        }
        let is_poly = !is_unchecked && method.is_generic_in(method.result);
        let invocation = Invocation { method, phase, arguments: call.arguments.into_vec() };
        let operand = Operand::Call(Box::new((site, invocation)));
        if is_poly {
            return operand;
        }
        self.finish(operand, Expectation::NONE);
        self.standalone(expr)
    }

    fn simple_call(&mut self, id: ExprId, name: Ident, mut call: Call) -> Operand {
        let program = self.program;
        let (candidates, around) = self.resolver.lookup_methods(name.name);
        if candidates.is_certainly_empty(program) {
            self.report_missing_method(name);
            self.unresolved(name);
            return self.failed_call(id, call);
        }
        let Some(chosen) = self.choose(&candidates, &mut call) else {
            return self.failed_call(id, call);
        };
        let around = around.filter(|_| !chosen.method.modifiers.is_static());
        if let Some(around) = around.filter(|it| it.context != Context::Instance) {
            // More likely, it is inherited from a supertype that is in error.
            if candidates.may_lack_methods(program) {
                self.undecided(name);
                return self.failed_call(id, call);
            }
            let subject = format!("instance method `{}`", program.signature(&chosen.method));
            around.require_instance(
                || subject,
                Some(Site::Member(chosen.method.id)),
                name.span(),
                self.findings,
            );
        }
        self.require_stable_api(chosen.method.id, chosen.method.modifiers, call.span);
        self.invoke(id, chosen, call, around.map(|it| it.class))
    }

    fn report_missing_method(&mut self, name: Ident) {
        if self.findings.is_silent() {
            return;
        }
        let (program, classes) =
            (self.program, self.resolver.scopes().filter_map(Scope::members_of));
        let similar = closest(
            name.name,
            classes.flat_map(|it| program.member_names(it.class, MemberKind::Method)),
        );
        let is_recased =
            similar.is_some_and(|it| it.as_str().eq_ignore_ascii_case(name.name.as_str()));
        let is_class = matches!(self.resolver.lookup_type(name), TypeLookup::Found(_));
        let error = self.report(
            Code::UndefinedName,
            name.span(),
            format!("cannot find method `{}`", name.name),
        );
        if is_class {
            error.help(format!("to make an object, write `new {}(…)`", name.name));
            error.remedy(Remedy::surround(name.span(), "new …"));
        } else if let Some(advice) = habits::for_method(name.name).filter(|_| !is_recased) {
            advice.give(error, name.name, name.span());
        } else {
            offer(error, similar);
        }
    }

    /// The methods of a name that a receiver has.
    pub(super) fn member_candidates(&mut self, receiver: Receiver, name: Name) -> Candidates<'a> {
        let mut candidates = Candidates::default();
        let is_array = self.program.nonvariable_bound(receiver.ty).is_array();
        for ty in self.program.class_types_of(receiver.ty) {
            let Some(class) = ty.class() else { continue };
            let site = if is_array { receiver.ty } else { self.capture(ty) };
            self.resolver.add_methods(site, receiver.route(class), name, &mut candidates);
        }
        candidates
    }

    fn member_call(
        &mut self,
        id: ExprId,
        receiver: Receiver,
        name: Ident,
        mut call: Call,
    ) -> Operand {
        if receiver.ty.is_error() || name.name == Name::EMPTY {
            self.undecided(name);
            return self.failed_call(id, call);
        }
        let candidates = self.member_candidates(receiver, name.name);
        if candidates.is_certainly_empty(self.program) {
            let span = Span { last: self.span(id).last, ..call.span };
            self.report_missing_member(receiver.ty, name, MemberKind::Method, span);
            self.unresolved(name);
            return self.failed_call(id, call);
        }
        let Some(chosen) = self.choose(&candidates, &mut call) else {
            return self.failed_call(id, call);
        };
        if candidates.usable.iter().any(|it| it.declared.id == chosen.method.id) {
            self.check_receiver(receiver, &chosen.method, call.span);
            self.require_visible_owner(receiver, chosen.method.id.class, call.span);
        }
        self.require_stable_api(chosen.method.id, chosen.method.modifiers, call.span);
        self.invoke(id, chosen, call, None)
    }

    /// Reports the use of a member of the library that is a preview.
    pub(super) fn require_stable_api(
        &mut self,
        member: slc_defs::MemberId,
        modifiers: Modifiers,
        span: Span,
    ) {
        // The name of a class that is a preview has had the error.
        let is_in_preview =
            || self.program.info(member.class).modifiers.contains(Modifiers::PREVIEW);
        if modifiers.contains(Modifiers::PREVIEW) && !is_in_preview() {
            let subject = match member.key.kind {
                MemberKind::Constructor => "this constructor".to_owned(),
                _ => format!("`{}`", member.key.name),
            };
            self.program.report_preview(self.resolver.file, &subject, span, self.findings);
        }
    }

    /// Checks that the chosen method can be called on this sort of receiver (JLS 15.12.3).
    pub(super) fn check_receiver(&mut self, receiver: Receiver, method: &Arc<Method>, span: Span) {
        let program = self.program;
        let signature = || program.signature(method);
        let message = if method.modifiers.is_static() {
            if receiver.is_type || !program.info(method.id.class).is_interface() {
                return;
            }
            let interface = program.class_name(method.id.class);
            format!("`{}` is static in an interface, so call it on `{interface}`", signature())
        } else if receiver.is_type {
            return self.report_needs_object(
                method.id,
                format!("instance method `{}`", signature()),
                span,
            );
        } else if !receiver.is_super {
            return;
        } else if method.modifiers.is_abstract() {
            format!("`{}` is abstract, so `super` cannot call it", signature())
        } else if let Some(nearer) = self.bypassed_override(receiver, method) {
            format!(
                "this would bypass the override of `{}` in `{}`",
                signature(),
                program.class_name(nearer)
            )
        } else {
            return;
        };
        self.report(Code::InvalidCall, span, message)
            .label(Site::Member(method.id), "declared here");
    }

    /// Another direct supertype that overrides the default method that `I.super` would call.
    fn bypassed_override(&self, receiver: Receiver, method: &Method) -> Option<ClassId> {
        let program = self.program;
        let interface = receiver.ty.class().filter(|&class| program.info(class).is_interface())?;
        let mut others = program.supertypes(self.class()).all().filter(|&it| it != interface);
        others.find(|&other| program.has_overridden(other, method))
    }

    /// The method without arguments that a statement calls on a value of type `ty`.
    pub(super) fn implied_call(&mut self, ty: Ty, name: Name) -> Option<Callee> {
        let candidates =
            self.member_candidates(Receiver { ty, is_type: false, is_super: false }, name);
        let crate::calls::Choice::Found(chosen) = self.program.choose(&candidates.usable, &[], &[])
        else {
            return None;
        };
        Some(Callee { method: chosen.method, is_variadic: false, implicit_this: None })
    }
}
