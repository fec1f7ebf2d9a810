//! `this(…)` and `super(…)`, and the enclosing instances that constructors need (JLS 8.8.7).

use slc_defs::hir::{
    ClassKind, ConstructorCall, Context, ExprId, MemberKind, Modifiers, Placement, Span,
};
use slc_defs::{ClassId, Code, Name, Remedy, Site};

use super::candidates::{check_packed_array, report_ambiguity};
use super::{Callee, Walk};
use crate::calls::{Choice, Phase};
use crate::classes::access::Denied;
use crate::findings::Findings;
use crate::infer::Inference;
use crate::{Candidates, Program, Resolver, Route, Scope, Ty};

/// Resolves the `super()` that a constructor of `class` starts with when it names no other.
pub(crate) fn implicit_super_call(
    program: Program<'_>,
    class: ClassId,
    span: Span,
    findings: &mut Findings,
) -> Option<Callee> {
    let (superclass, site) =
        superclass(program, class).filter(|_| !has_implied_superclass(program, class))?;
    let resolver =
        Resolver { context: Context::EarlyConstruction, ..Resolver::of_class(program, class) };
    let implicit_this = enclosing_instance(resolver, superclass, true, span, findings);
    let mut candidates = Candidates::default();
    resolver.add_methods(site, Route::Super(superclass), Name::CONSTRUCTOR, &mut candidates);
    match (
        program.choose(&candidates.usable, &[], &[]),
        program.choose(&candidates.hidden, &[], &[]),
    ) {
        (Choice::Found(chosen), _) => {
            let mut inference = Inference::new(program);
            let instance = inference.instantiate(&chosen.method, None).ok()?;
            inference.resolve(0..inference.len()).ok()?;
            let method = std::sync::Arc::new(instance.map_types(|ty| inference.apply(ty)));
            let is_variadic = chosen.phase == Phase::Variadic;
            if is_variadic {
                check_packed_array(resolver, &method, span, findings);
            }
            return Some(Callee { method, is_variadic, implicit_this });
        }
        _ if candidates.may_lack_methods(program)
            || candidates.usable.iter().any(|it| it.declared.is_broken()) => {}
        (Choice::Ambiguous(first, second), _) => {
            report_ambiguity(program, span, &[first, second], findings)
        }
        (_, Choice::Found(hidden)) => {
            Denied::method(program, &hidden.method).report(program, span, findings)
        }
        _ => {
            let message = format!(
                "`{}` has no constructor without arguments",
                program.class_name(superclass)
            );
            let error = findings.report(Code::NoMatchingMethod, span, message);
            error.help("a constructor that calls neither `this(…)` nor `super(…)` calls `super()`");
            for method in candidates.usable.iter().take(3).map(|it| it.declared) {
                error.label(
                    Site::Member(method.id),
                    format!("`{}` is declared here", program.signature(method)),
                );
            }
        }
    }
    None
}

/// Whether the language calls the superclass's constructor, and code may not.
fn has_implied_superclass(program: Program<'_>, class: ClassId) -> bool {
    matches!(program.info(class).header.kind, ClassKind::Enum | ClassKind::Record)
}

/// The superclass whose constructors are called, and its type, unless an error leaves it open.
fn superclass(program: Program<'_>, class: ClassId) -> Option<(ClassId, Ty)> {
    let hierarchy = program.hierarchy(class);
    let superclass = program.supertypes(class).superclass.filter(|_| hierarchy.is_complete)?;
    Some((superclass, hierarchy.type_of(superclass)?))
}

/// The enclosing class whose `this` a new object of an inner class is tied to (JLS 15.9.2).
pub(super) fn enclosing_instance(
    resolver: Resolver<'_>,
    class: ClassId,
    is_super_call: bool,
    span: Span,
    findings: &mut Findings,
) -> Option<ClassId> {
    let (program, info) = (resolver.program, resolver.program.info(class));
    let is_cut_off = |scope| matches!(scope, Scope::Code { class, is_cut_off: true, .. } if Some(class.class) == info.outer);
    if info.placement == Some(Placement::Local)
        && !info.modifiers.is_static()
        && resolver.scopes().any(is_cut_off)
    {
        let message =
            format!("static code inside a method cannot make its local class `{}`", info.name());
        findings
            .report(Code::StaticContext, span, message)
            .label(Site::Class(class), "this may use the method's variables");
        return None;
    }
    let outer = info.enclosing_instance()?;
    let mut classes = resolver.enclosing_classes().skip(usize::from(is_super_call));
    let around = classes.find(|around| match info.placement {
        Some(Placement::Member) => program.is_subtype(around.class.into(), outer.into()),
        _ => around.class == outer,
    });
    let name = || program.class_name(class);
    let Some(around) = around.filter(|it| it.context != Context::Static) else {
        let (code, reason) = match around {
            Some(_) => (Code::StaticContext, ", and static code has no `this`"),
            None => (Code::EnclosingInstance, ""),
        };
        let message = format!(
            "`{}` needs an enclosing object of `{}`{reason}",
            name(),
            program.class_name(outer)
        );
        let call = if is_super_call { "super".to_owned() } else { format!("new {}", info.name()) };
        let error = findings.report(code, span, message);
        if info.placement == Some(Placement::Member) {
            error.label(Site::Class(class), "declared without `static` here").help(format!(
                "mark the class `static`, or name an object, as in `outer.{call}(…)`"
            ));
            error.remedy(Remedy::add_modifiers(Site::Class(class), Modifiers::STATIC));
        }
        return None;
    };
    around.require_instance(
        || format!("inner class `{}`", name()),
        Some(Site::Class(class)),
        span,
        findings,
    );
    Some(around.class)
}

impl Walk<'_> {
    pub(super) fn constructor_call(&mut self, id: ExprId, written: &ConstructorCall) -> Ty {
        let (program, class, span) = (self.program, self.class(), self.span(id));
        if let Some(outer) = written.outer {
            self.value(outer);
        }
        let mut call =
            self.prepare_call(id, Some(written.keyword), span, &self.body[written.arguments]);
        let target = match self.why_misplaced(id, written) {
            Some(message) => {
                self.report(Code::MisplacedConstructorCall, span, message);
                None
            }
            None if written.is_super => superclass(program, class),
            None => Some((class, program.this_type(class))),
        };
        let mut ty = Ty::ERROR;
        if let Some((target, site)) = target {
            let implicit_this = match written.outer {
                Some(outer) => self.explicit_outer(outer, site),
                None if written.is_super => {
                    enclosing_instance(self.resolver, target, true, span, self.findings)
                }
                None => None,
            };
            let mut candidates = Candidates::default();
            self.resolver.add_methods(
                site,
                Route::Super(target),
                Name::CONSTRUCTOR,
                &mut candidates,
            );
            match self.choose(&candidates, &mut call) {
                Some(chosen) => {
                    self.invoke(id, chosen, call, implicit_this);
                    ty = Ty::VOID;
                }
                None => self.abandon_call(call),
            }
        } else {
            self.undecided(written.keyword);
            self.abandon_call(call);
        }
        if self.frame.constructor_call == Some(id) {
            self.resolver.context = Context::Instance;
        }
        ty
    }

    fn why_misplaced(&self, id: ExprId, call: &ConstructorCall) -> Option<String> {
        let keyword = if call.is_super { "super" } else { "this" };
        Some(match self.frame.constructor_call {
            Some(first)
                if first == id && !(call.is_super && self.program.info(self.class()).is_enum()) =>
            {
                return None;
            }
            Some(first) if first == id => "an enum's constructor cannot call `super(…)`".to_owned(),
            Some(first) if self.span(first).last < self.span(id).first => {
                "this constructor has already called another".to_owned()
            }
            _ if self.member().key.kind == MemberKind::Constructor => {
                format!("`{keyword}(…)` must be a statement of the constructor's own block")
            }
            _ => format!("only a constructor can call `{keyword}(…)`"),
        })
    }

    /// Checks the `outer` of `outer.new C()` or `outer.super()`, which leaves nothing implicit.
    pub(super) fn explicit_outer(&mut self, outer: ExprId, ty: Ty) -> Option<ClassId> {
        let (program, class) = (self.program, ty.class()?);
        let info = program.info(class);
        match info.enclosing_instance() {
            Some(_) if self.tables[outer].ty == Ty::NULL => {
                self.report(
                    Code::EnclosingInstance,
                    self.span(outer),
                    "`null` cannot be an enclosing object",
                );
            }
            Some(enclosing) => {
                let count = ty.arguments().len().saturating_sub(info.header.type_parameters.len());
                let operand = self.standalone(outer);
                self.assign_to(operand, Ty::parameterized(enclosing, &ty.arguments()[..count]));
            }
            None => {
                let message = format!(
                    "`{}` is not an inner class, so it takes no enclosing object",
                    program.class_name(class)
                );
                self.report(Code::EnclosingInstance, self.span(outer), message)
                    .label(Site::Class(class), "declared here");
            }
        }
        None
    }
}
