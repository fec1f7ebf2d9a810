//! `new`, `this(…)` and `super(…)`: constructors, and the enclosing instances they need.

use slc_defs::hir::{ConstructorCall, Context, ExprId, Ident, LocalClassId, New, Placement, Span};
use slc_defs::{ClassId, Code, KnownClass, Name, Site};

use super::candidates::{Arguments, Call, Candidates};
use super::{Callee, Standpoint, Walk};
use crate::findings::Findings;
use crate::resolve::supertypes::check_supertype;
use crate::resolve::type_names::PathTarget;
use crate::{Program, Route, Supertypes, Ty};

/// Resolves the `super()` that a constructor of `class` starts with when it names no other.
pub(crate) fn implicit_super_call(
    program: Program<'_>,
    class: ClassId,
    span: Span,
    findings: &mut Findings,
) -> Option<Callee> {
    let superclass = superclass(program, class)?;
    let standpoint = Standpoint { class, context: Context::ConstructorCall };
    let implicit_this = standpoint.enclosing_instance(program, superclass, true, span, findings);
    let call = Call { name: None, span, arguments: &Arguments::default(), from: class };
    let callee = choose_constructor(program, Route::Super(superclass), &call, findings)?;
    Some(Callee { implicit_this, ..callee })
}

/// The superclass whose constructors are called, unless an error leaves it in doubt.
fn superclass(program: Program<'_>, class: ClassId) -> Option<ClassId> {
    program.supertypes(class).superclass.filter(|_| program.hierarchy(class).is_complete)
}

fn choose_constructor(
    program: Program<'_>,
    route: Route,
    call: &Call<'_>,
    findings: &mut Findings,
) -> Option<Callee> {
    let mut candidates = Candidates::default();
    candidates.add(program, program.accessor(call.from), route, Name::CONSTRUCTOR);
    candidates.choose(program, call, findings)
}

impl Standpoint {
    /// The enclosing class whose `this` a new object of an inner class is tied to (JLS 15.9.2).
    fn enclosing_instance(
        self,
        program: Program<'_>,
        class: ClassId,
        is_super_call: bool,
        span: Span,
        findings: &mut Findings,
    ) -> Option<ClassId> {
        let info = program.info(class);
        let outer = info.enclosing_instance()?;
        let mut places = self.outward(program).skip(usize::from(is_super_call));
        let place = places.find(|place| match info.placement {
            Some(Placement::Member) => program.is_subtype(place.class.into(), outer.into()),
            _ => place.class == outer,
        });
        let name = || program.class_name(class);
        let Some(place) = place.filter(|it| it.context != Context::Static) else {
            let (code, reason) = match place {
                Some(_) => (Code::StaticContext, ", and static code has no `this`"),
                None => (Code::EnclosingInstance, ""),
            };
            let (name, outer) = (name(), program.class_name(outer));
            let message = format!("`{name}` needs an enclosing object of `{outer}`{reason}");
            let call =
                if is_super_call { "super".to_owned() } else { format!("new {}", info.name()) };
            let error = findings.report(code, span, message);
            if info.placement == Some(Placement::Member) {
                error.label(Site::Class(class), "declared without `static` here").help(format!(
                    "mark the class `static`, or name an object, as in `outer.{call}(…)`"
                ));
            }
            return None;
        };
        place.require_instance(
            || format!("inner class `{}`", name()),
            Some(Site::Class(class)),
            span,
            findings,
        );
        Some(place.class)
    }
}

impl Walk<'_> {
    pub(super) fn constructor_call(&mut self, id: ExprId, call: &ConstructorCall) -> Ty {
        let (program, class, span) = (self.program, self.class(), self.span(id));
        let arguments = &self.body[call.arguments];
        if self.frame.first_expression != Some(id) {
            let keyword = if call.is_super { "super" } else { "this" };
            let message = format!("`{keyword}(…)` must be the first statement of a constructor");
            self.report(Code::MisplacedConstructorCall, span, message);
            call.outer.map(|outer| self.value(outer));
            self.arguments(arguments);
            return Ty::VOID;
        }
        let context =
            std::mem::replace(&mut self.frame.standpoint.context, Context::ConstructorCall);
        let standpoint = self.frame.standpoint;
        call.outer.map(|outer| self.value(outer));
        let types = self.arguments(arguments);
        self.frame.standpoint.context = context;

        let Some(target) = (if call.is_super { superclass(program, class) } else { Some(class) })
        else {
            return self.undecided(call.keyword);
        };
        let implicit_this = match call.outer {
            Some(outer) => self.explicit_outer(outer, target),
            None if call.is_super => {
                standpoint.enclosing_instance(program, target, true, span, self.findings)
            }
            None => None,
        };
        let resolved = Call { name: Some(call.keyword), span, arguments: &types, from: class };
        match choose_constructor(program, Route::Super(target), &resolved, self.findings) {
            Some(callee) => self.finish_call(id, Callee { implicit_this, ..callee }, arguments),
            None => Ty::ERROR,
        }
    }

    /// Checks the `outer` of `outer.new C()` or `outer.super()`, which leaves nothing implicit.
    fn explicit_outer(&mut self, outer: ExprId, class: ClassId) -> Option<ClassId> {
        match self.program.info(class).enclosing_instance() {
            Some(_) if self.tables[outer].ty == Ty::NULL => {
                let message = "`null` cannot be an enclosing object";
                self.report(Code::EnclosingInstance, self.span(outer), message);
            }
            Some(enclosing) => self.convert(outer, enclosing.into()),
            None => {
                let name = self.program.class_name(class);
                let message =
                    format!("`{name}` is not an inner class, so it takes no enclosing object");
                self.report(Code::EnclosingInstance, self.span(outer), message)
                    .label(Site::Class(class), "declared here");
            }
        }
        None
    }

    pub(super) fn new_object(&mut self, id: ExprId, new: &New) -> Ty {
        let outer = new.outer.map(|outer| (outer, self.value(outer)));
        let reported = self.findings.diagnostics.len();
        let ty = match outer {
            Some((outer, outer_type)) => self.inner_class_of(outer, outer_type, new),
            None => self.written_type(new.ty),
        };
        // A class that may not be used here is the one mistake, whatever its constructors are.
        let is_denied = self.has_errors_since(reported);
        let types = self.arguments(&self.body[new.arguments]);
        let written = &self.body[new.ty];
        match ty.class().zip(written.path().last()) {
            Some(_) if is_denied => self.saw_unknown = true,
            Some((class, &name)) => self.construct(id, new, class, name, &types),
            None if ty.is_error() => {}
            None => {
                let message = format!("`new` needs a class, not `{}`", self.type_name(ty));
                self.report(Code::TypeMismatch, written.span, message);
            }
        }
        match new.class {
            Some(class) => self.anonymous_class(class, ty, new),
            None => ty,
        }
    }

    /// The class in `outer.new Inner()`, which is a member of `outer`'s type.
    fn inner_class_of(&mut self, outer: ExprId, outer_type: Ty, new: &New) -> Ty {
        let written = &self.body[new.ty];
        let target = match (outer_type.class(), written.path()) {
            (Some(class), &[name]) => self.program.select_type(
                self.frame.scope,
                PathTarget::Class(class),
                name,
                false,
                self.findings,
            ),
            (_, path) => {
                if !outer_type.is_error() && !path.is_empty() {
                    let message =
                        format!("`{}` has no such inner class", self.type_name(outer_type));
                    self.report(Code::EnclosingInstance, self.span(outer), message);
                }
                PathTarget::Error
            }
        };
        self.record_type(new.ty, target.class().map_or(Ty::ERROR, Ty::from))
    }

    fn construct(&mut self, id: ExprId, new: &New, class: ClassId, name: Ident, types: &Arguments) {
        let (program, span) = (self.program, self.span(id));
        let info = program.info(class);
        let is_new_list = name.name == Name::LIST && class == program.known(KnownClass::List);
        if new.class.is_none() && info.modifiers.is_abstract() && !is_new_list {
            let sort = if info.is_interface() { "an interface" } else { "abstract" };
            let message =
                format!("`{}` is {sort}, so `new` cannot make one", program.class_name(class));
            self.report(Code::AbstractInstantiation, span, message)
                .label(Site::Class(class), "declared here")
                .help("name a class that implements it, or add a class body");
            return;
        }
        let implicit_this = match new.outer {
            Some(outer) => self.explicit_outer(outer, class),
            None => {
                self.frame.standpoint.enclosing_instance(program, class, false, span, self.findings)
            }
        };
        if info.is_interface() {
            if let Some(&first) = types.spans.first() {
                let message = format!("`new {}()` takes no arguments", name.name);
                self.report(Code::NoMatchingMethod, first, message);
            }
            return;
        }
        let route = if new.class.is_some() { Route::Super(class) } else { Route::Qualifier(class) };
        let call = Call { name: Some(name), span, arguments: types, from: self.class() };
        match choose_constructor(program, route, &call, self.findings) {
            Some(callee) => {
                _ = self.finish_call(
                    id,
                    Callee { implicit_this, ..callee },
                    &self.body[new.arguments],
                )
            }
            None => self.saw_unknown = true,
        }
    }

    fn anonymous_class(&mut self, index: LocalClassId, base: Ty, new: &New) -> Ty {
        let program = self.program;
        let Some(local) = program.local_classes.map(|all| all.at(index)) else { return Ty::ERROR };
        let mut supertypes = Supertypes {
            superclass: Some(program.known(KnownClass::Object)),
            ..Supertypes::default()
        };
        if let Some(class) = base.class() {
            let is_interface = program.info(class).is_interface();
            check_supertype(
                program,
                local.id,
                base,
                &self.body[new.ty],
                is_interface,
                self.findings,
            );
            supertypes.is_complete = true;
            if is_interface {
                supertypes.interfaces.push(class);
            } else {
                supertypes.superclass = Some(class);
            }
        }
        if new.outer.is_none() {
            supertypes.erased.extend(program.erased_class(self.frame.scope, &self.body[new.ty]));
        }
        local.supertypes(|| supertypes);
        self.local_class(index)
    }
}
