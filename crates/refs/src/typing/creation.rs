//! `new`, with its diamond and its anonymous class, and list literals (JLS 15.9).

use std::sync::Arc;

use slc_defs::hir::{
    ElementRef, ExprId, LocalClassId, MemberKey, MemberKind, Modifiers, New, Span,
};
use slc_defs::{ClassId, Code, KnownClass, MemberId, Name, Site};

use super::Walk;
use super::candidates::Call;
use super::constructors::enclosing_instance;
use crate::calls::{CallSite, Invocation, Operand, Phase};
use crate::scope::Outer;
use crate::scope::paths::PathTarget;
use crate::types::Contents;
use crate::{Candidate, Candidates, Formal, Method, Route, Ty, declarations};

/// A constructor that no class declares, which lets the arguments of an interface be inferred.
fn imagined_constructor(class: ClassId) -> Method {
    Method {
        id: MemberId {
            class,
            key: MemberKey { kind: MemberKind::Constructor, name: Name::CONSTRUCTOR, index: 0 },
        },
        modifiers: Modifiers::PUBLIC,
        type_parameters: Box::default(),
        formals: Box::default(),
        result: Ty::VOID,
        throws: Box::default(),
    }
}

impl Walk<'_> {
    /// `[a, b]` is typed as a call of `<E> List<E> of(E...)`.
    pub(super) fn list_literal(&mut self, expr: ExprId, items: &[ExprId]) -> Operand {
        let (program, class) = (self.program, self.program.known(KnownClass::List));
        let ty = program.this_type(class);
        let formals =
            ty.arguments().iter().map(|it| Formal { ty: it.array(1), is_ref: false }).collect();
        let constructor =
            Method { formals, modifiers: Modifiers::VARARGS, ..imagined_constructor(class) };
        let method = program.factory(&Arc::new(constructor), ty, true);
        let arguments = items.iter().map(|&item| self.value_operand(item)).collect();
        let site = CallSite { expr, name: None, implicit_this: None };
        Operand::Call(Box::new((site, Invocation { method, phase: Phase::Variadic, arguments })))
    }

    pub(super) fn new_object(&mut self, id: ExprId, new: &New) -> Operand {
        let (written, span) = (&self.body[new.ty], self.span(id));
        let (ty, is_denied) = match new.outer {
            Some(outer) => self.inner_class_of(outer, new),
            None if written.last_name().is_some() => {
                self.resolver.resolve_path(written, self.findings)
            }
            None => (self.resolver.resolve_variable_type(written, self.findings), false),
        };
        self.record_type(new.ty, ty);
        let call = self.prepare_call(id, written.last_name(), span, &self.body[new.arguments]);
        let is_list = written.last_name().is_some_and(|it| it.name == Name::LIST)
            && ty.class() == self.resolver.alias(Name::LIST);
        let class = match written.element {
            ElementRef::Own => ty.class(),
            // A class that may not be used here is the one mistake, whatever its constructors are.
            _ if is_denied => None,
            _ => self.instantiable_class(ty, span, written.span, new.class.is_some() || is_list),
        };
        let operand = match class {
            Some(class) => self.construct(id, new, class, ty, call),
            None => {
                self.abandon_call(call);
                None
            }
        };
        match operand {
            Some(operand) if written.is_diamond() => operand,
            _ => {
                let ty = if written.is_diamond() || ty.class().is_none() { Ty::ERROR } else { ty };
                let ty = new.class.map_or(ty, |class| self.anonymous_class(class, ty, new));
                self.record(id, ty);
                self.standalone(id)
            }
        }
    }

    /// The class in `outer.new Inner()`, which is a member of `outer`'s type.
    fn inner_class_of(&mut self, outer: ExprId, new: &New) -> (Ty, bool) {
        let (program, outer_type, written) = (self.program, self.value(outer), &self.body[new.ty]);
        let mut segments = written.segments();
        let (Some(class), Some((name, arguments)), None) =
            (program.erasure(outer_type).class(), segments.next(), segments.next())
        else {
            if !outer_type.is_error() && written.last_name().is_some() {
                let message = format!("`{}` has no such inner class", self.type_name(outer_type));
                self.report(Code::EnclosingInstance, self.span(outer), message);
            }
            return (Ty::ERROR, false);
        };
        self.require_visible_members(outer_type, self.span(outer));
        let target =
            self.resolver.select_type(PathTarget::Class(class), name, false, self.findings);
        let ty = self.resolver.apply_arguments(
            target,
            Outer::Value(outer_type),
            name,
            arguments,
            written.span,
            self.findings,
        );
        (ty, matches!(target, PathTarget::Denied(_)))
    }

    /// The class of `ty`, if `new` can make one, or with `has_body` an object of a subclass.
    pub(super) fn instantiable_class(
        &mut self,
        ty: Ty,
        span: Span,
        type_span: Span,
        has_body: bool,
    ) -> Option<ClassId> {
        let program = self.program;
        let Some(class) = ty.class() else {
            if !ty.is_error() {
                let code = if ty.is_type_variable() {
                    Code::InvalidTypeVariable
                } else {
                    Code::TypeMismatch
                };
                self.report(
                    code,
                    type_span,
                    format!("`new` needs a class, not `{}`", self.type_name(ty)),
                );
            }
            return None;
        };
        let (info, name) = (program.info(class), || program.class_name(class));
        let own = ty.arguments().iter().rev().take(info.header.type_parameters.len());
        let (sort, help) = if own.copied().any(Ty::is_wildcard) {
            self.report(
                Code::InvalidTypeArgument,
                type_span,
                "`new` needs a type for each type argument, not a wildcard",
            )
            .help("name the type, or write `<>`");
            return None;
        } else if info.is_enum() {
            ("an enum", "use one of its constants")
        } else if has_body || !info.modifiers.is_abstract() {
            return Some(class);
        } else {
            let sort = if info.is_interface() { "an interface" } else { "abstract" };
            (sort, "name a class that implements it, or add a class body")
        };
        self.report(
            Code::AbstractInstantiation,
            span,
            format!("`{}` is {sort}, so `new` cannot make one", name()),
        )
        .label(Site::Class(class), "declared here")
        .help(help);
        None
    }

    /// Chooses the constructor. With a diamond, `ty` has its class's own type parameters.
    fn construct(
        &mut self,
        id: ExprId,
        new: &New,
        class: ClassId,
        ty: Ty,
        mut call: Call,
    ) -> Option<Operand> {
        let (program, is_diamond) = (self.program, self.body[new.ty].is_diamond());
        let implicit_this = match new.outer {
            Some(outer) => self.explicit_outer(outer, ty),
            None => enclosing_instance(self.resolver, class, false, call.span, self.findings),
        };
        let is_interface = program.info(class).is_interface();
        let refusal = match call.arguments.first().and_then(Operand::expr) {
            Some(first) if is_interface => Some((
                Code::NoMatchingMethod,
                self.span(first),
                "an interface has no constructor to take arguments",
            )),
            _ if call.type_arguments.is_empty() => None,
            _ if is_interface => Some((
                Code::InvalidTypeArgument,
                call.span,
                "an interface has no constructor to take type arguments",
            )),
            _ => is_diamond.then_some((
                Code::InvalidTypeArgument,
                self.body[new.ty].span,
                "a constructor cannot have type arguments together with `<>`",
            )),
        };
        if let Some((code, span, message)) = refusal {
            self.report(code, span, message);
            self.abandon_call(call);
            return None;
        }
        let imagined = is_interface.then(|| Arc::new(imagined_constructor(class)));

        let mut candidates = Candidates::default();
        match &imagined {
            Some(declared) => {
                call.name = None;
                candidates.usable.push(Candidate { declared, site: ty });
            }
            None => {
                let route =
                    if new.class.is_some() { Route::Super(class) } else { Route::Qualifier(class) };
                self.resolver.add_methods(ty, route, Name::CONSTRUCTOR, &mut candidates);
            }
        }
        let all = candidates.usable.iter().chain(&candidates.hidden).filter(|_| is_diamond);
        let factories: Vec<_> = all.map(|it| program.factory(it.declared, ty, true)).collect();
        let chosen = match is_diamond {
            true => self.choose(&candidates.with_methods(&factories), &mut call),
            false => self.choose(&candidates, &mut call),
        };
        let Some(chosen) = chosen else {
            self.abandon_call(call);
            return None;
        };
        self.require_stable_api(chosen.method.id, chosen.method.modifiers, call.span);
        Some(self.invoke(id, chosen, call, implicit_this))
    }

    /// Gives a diamond the type that was inferred for it, and gives the type of its `new`.
    pub(super) fn finish_diamond(&mut self, new: &New, mut ty: Ty) -> Ty {
        self.record_type(new.ty, ty);
        let Some(class) = new.class else { return ty };
        let is_anonymous =
            |part: Ty| part.class().is_some_and(|it| self.program.info(it).name() == Name::EMPTY);
        if ty.has(Contents::FRESH | Contents::INTERSECTION) || ty.mentions(&mut { is_anonymous }) {
            let message = format!(
                "`<>` here means `{}`, which no class can extend, as it cannot be written",
                self.type_name(ty)
            );
            self.report(Code::CannotInfer, self.body[new.ty].span, message)
                .help("write the type arguments");
            ty = Ty::ERROR;
        }
        self.require_visible_types(std::iter::once(ty), self.body[new.ty].span);
        let own = self.anonymous_class(class, ty, new);
        if let Some(class) = own.class().filter(|&it| !self.program.may_lack_members(it)) {
            declarations::check_diamond_body(self.program, class, self.findings);
        }
        own
    }

    fn anonymous_class(&mut self, index: LocalClassId, base: Ty, new: &New) -> Ty {
        let program = self.program;
        let Some(local) = program.local_classes.map(|all| all.at(index)) else { return Ty::ERROR };
        local.inherit_from(
            program,
            if base.has_wildcard_argument() { program.erasure(base) } else { base },
        );
        let is_enum = base.class().is_some_and(|it| program.info(it).is_enum());
        if base.class().is_some() && !is_enum {
            declarations::check_supertype(
                program,
                local.id,
                base,
                self.body[new.ty].span,
                self.findings,
            );
        }
        self.local_class(index)
    }
}
