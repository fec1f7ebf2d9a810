//! Method calls: which class is searched, and what the chosen method must satisfy (JLS 15.12).

use std::sync::Arc;

use slc_defs::hir::{ExprId, ExprKind, Ident, MemberKind};
use slc_defs::{ClassId, Code, Name, Origin, Site};

use super::candidates::{Arguments, Call, Candidates};
use super::fields::Receiver;
use super::names::Wanted;
use super::{Callee, Meaning, Walk};
use crate::findings::Keep;
use crate::resolve::suggestions::{closest, offer};
use crate::{Formal, Method, Route, Target, Ty, static_imports};

impl<'a> Walk<'a> {
    pub(super) fn call(&mut self, id: ExprId, callee: ExprId, arguments: &[ExprId]) -> Ty {
        let token = self.span(callee).last;
        let ty = match self.body[callee].kind {
            ExprKind::Name { name, .. } => {
                let name = Ident { name, token };
                let types = self.arguments(arguments);
                self.simple_call(id, name, arguments, &types)
            }
            ExprKind::Select { receiver, name } => {
                let name = Ident { name, token };
                let receiver = self.receiver(receiver, name, Wanted::Receiver);
                let types = self.arguments(arguments);
                self.member_call(id, receiver, name, arguments, &types)
            }
            _ => {
                self.arguments(arguments);
                Ty::ERROR
            }
        };
        (self.tables[callee].ty, self.tables[callee].converted) = (ty, ty);
        ty
    }

    pub(super) fn arguments(&mut self, arguments: &[ExprId]) -> Arguments {
        let each = arguments.iter().map(|&argument| {
            let is_ref = matches!(self.body[argument].kind, ExprKind::Ref(_));
            (Formal { ty: self.value(argument), is_ref }, self.span(argument))
        });
        let (types, spans) = each.unzip();
        Arguments { types, spans }
    }

    /// Records a call's method and the conversions of its arguments, and gives its result.
    pub(super) fn finish_call(&mut self, id: ExprId, callee: Callee, arguments: &[ExprId]) -> Ty {
        for (position, &argument) in arguments.iter().enumerate() {
            if let Some(formal) = callee.method.formal_at(position, callee.is_variadic)
                && !self.push_into_branches(argument, formal.ty)
            {
                self.tables[argument].converted = formal.ty;
            }
        }
        // The library is erased, so its true result may depend on a lambda or a generic argument.
        let db = self.program.db;
        let is_in_doubt = callee.method.result.is_reference()
            && arguments.iter().any(|&argument| self.tables[argument].ty.is_error())
            && callee.method.id.class.file(db).origin(db) == Origin::Library;
        let result = if is_in_doubt { Ty::ERROR } else { callee.method.result };
        self.saw_unknown |= callee.method.throws.iter().any(|ty| ty.is_error());
        self.tables[id].meaning = Meaning::Call(callee);
        result
    }

    fn choose(
        &mut self,
        name: Ident,
        span: slc_defs::hir::Span,
        candidates: &Candidates<'a>,
        arguments: &Arguments,
    ) -> Option<Callee> {
        let call = Call { name: Some(name), span, arguments, from: self.class() };
        candidates.choose(self.program, &call, self.findings)
    }

    fn simple_call(
        &mut self,
        id: ExprId,
        name: Ident,
        arguments: &[ExprId],
        types: &Arguments,
    ) -> Ty {
        let (program, accessor) = (self.program, self.frame.accessor);
        let mut candidates = Candidates::default();
        let mut places = self.frame.standpoint.scopes(program);
        // The innermost class with a member of this name is the only one searched.
        let place = places.find(|place| {
            candidates.add(program, accessor, Route::Scope(place.class), name.name);
            !candidates.usable.is_empty()
        });
        if place.is_none() {
            self.add_imported_methods(name.name, &mut candidates);
        }
        if candidates.is_certainly_empty(program) {
            if self.findings.keep != Keep::Nothing {
                self.report_missing_method(name);
            }
            return self.unresolved(name);
        }
        let Some(mut callee) = self.choose(name, name.span(), &candidates, types) else {
            return Ty::ERROR;
        };
        // More likely, it is inherited from a supertype that is in error.
        if place.is_some_and(|it| it.lacks_this_for(callee.method.modifiers))
            && candidates.may_lack_methods(program)
        {
            return Ty::ERROR;
        }
        if let Some(place) = place.filter(|_| !callee.method.modifiers.is_static()) {
            let subject = || format!("instance method `{}`", program.signature(&callee.method));
            place.require_instance(
                subject,
                Some(Site::Member(callee.method.id)),
                name.span(),
                self.findings,
            );
            callee.implicit_this = Some(place.class);
        }
        self.finish_call(id, callee, arguments)
    }

    fn add_imported_methods(&self, name: Name, candidates: &mut Candidates<'a>) {
        let imports = static_imports(self.program.db, self.frame.scope.file);
        let mut add = |classes: &mut dyn Iterator<Item = Option<ClassId>>| {
            let mut imported = Candidates::default();
            for class in classes {
                match class {
                    Some(class) => imported.add(
                        self.program,
                        self.frame.accessor,
                        Route::Qualifier(class),
                        name,
                    ),
                    None => imported.is_incomplete = true,
                }
            }
            imported.usable.retain(|method| method.modifiers.is_importable());
            candidates.is_incomplete |= imported.is_incomplete;
            let is_hidden = |method: &Method| {
                imported.usable.iter().any(|other| {
                    other.id.class != method.id.class
                        && other.formals == method.formals
                        && self.program.is_subclass(other.id.class, method.id.class)
                })
            };
            candidates.usable =
                imported.usable.iter().copied().filter(|method| !is_hidden(method)).collect();
            !candidates.usable.is_empty()
        };
        if !add(&mut imports.named(name)) {
            add(&mut imports.on_demand.iter().copied());
        }
    }

    fn report_missing_method(&mut self, name: Ident) {
        let (program, scope) = (self.program, self.frame.scope);
        let places = self.frame.standpoint.scopes(program);
        let names = places.flat_map(|place| program.member_names(place.class, MemberKind::Method));
        let similar = closest(name.name, names);
        let is_class = matches!(program.lookup_type(scope, name), crate::TypeLookup::Found(_));
        let error = self.report(
            Code::UndefinedName,
            name.span(),
            format!("cannot find method `{}`", name.name),
        );
        if is_class {
            error.help(format!("to make an object, write `new {}(…)`", name.name));
        } else {
            offer(error, similar);
        }
    }

    fn member_call(
        &mut self,
        id: ExprId,
        receiver: Receiver,
        name: Ident,
        arguments: &[ExprId],
        types: &Arguments,
    ) -> Ty {
        let program = self.program;
        if receiver.ty.is_error() || name.name == Name::EMPTY {
            return self.undecided(name);
        }
        if receiver.ty.is_array() && name.name == Name::CLONE && arguments.is_empty() {
            self.link(name, Target::ArrayMember, receiver.ty);
            self.tables[id].meaning = Meaning::ArrayClone;
            return receiver.ty;
        }
        let mut candidates = Candidates::default();
        for class in program.classes_of(receiver.ty) {
            candidates.add(program, self.frame.accessor, receiver.route(class), name.name);
        }
        if candidates.is_certainly_empty(program) {
            if self.findings.keep != Keep::Nothing {
                self.report_missing_member(receiver.ty, name, MemberKind::Method);
            }
            return self.unresolved(name);
        }
        let reported = self.findings.diagnostics.len();
        let Some(callee) = self.choose(name, name.span_after_dot(), &candidates, types) else {
            return Ty::ERROR;
        };
        if self.findings.diagnostics.len() == reported {
            self.check_receiver(receiver, &callee.method, name);
        }
        self.finish_call(id, callee, arguments)
    }

    /// Checks that the chosen method can be called on this sort of receiver (JLS 15.12.3).
    fn check_receiver(&mut self, receiver: Receiver, method: &Arc<Method>, name: Ident) {
        let (program, span) = (self.program, name.span_after_dot());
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
        let overrides = |other: &Arc<Method>| {
            let owner = other.id.class;
            other.formals == method.formals
                && owner != method.id.class
                && (!program.info(owner).is_interface()
                    || program.is_subclass(owner, method.id.class))
        };
        program.supertypes(self.class()).all().find(|&other| {
            other != interface
                && program.is_subclass(other, method.id.class)
                && program.methods_named(other, method.id.key.name).iter().any(overrides)
        })
    }
}
