//! `this` and `super` (JLS 15.8.3, 15.8.4, 15.11.2).

use slc_defs::hir::{Context, ExprId, Modifiers, Span, TypeRefId};
use slc_defs::{ClassId, Code, Remedy, Site};

use super::{Meaning, Walk};
use crate::findings::Findings;
use crate::{EnclosingClass, Ty};

impl EnclosingClass {
    /// Reports the use of something that needs this class's `this`, if there is none.
    pub(super) fn require_instance(
        self,
        subject: impl FnOnce() -> String,
        declaration: Option<Site>,
        span: Span,
        findings: &mut Findings,
    ) {
        let (code, place, help) = match self.context {
            Context::Instance => return,
            Context::Static => (Code::StaticContext, "in static code", "static code has no `this`"),
            Context::EarlyConstruction => (
                Code::BeforeConstructorCall,
                "before the call of another constructor is over",
                "the object is not ready until that constructor returns",
            ),
        };
        let error =
            findings.report(code, span, format!("{} cannot be used {place}", subject())).help(help);
        error
            .labels
            .extend(declaration.map(|site| (site, "declared without `static` here".to_owned())));
        error.remedy(declaration.map(|site| Remedy::add_modifiers(site, Modifiers::STATIC)));
    }
}

impl Walk<'_> {
    pub(super) fn this(&mut self, id: ExprId, qualifier: Option<TypeRefId>) -> Ty {
        let class = self.qualifying_class(qualifier);
        self.reach_this(id, class, "this").map_or(Ty::ERROR, |class| self.program.this_type(class))
    }

    pub(super) fn qualifying_class(&mut self, qualifier: Option<TypeRefId>) -> Ty {
        match qualifier {
            Some(written) => self.written_type(written),
            None => self.class().into(),
        }
    }

    /// Checks that the code can reach the `this` of an enclosing class.
    fn reach_this(&mut self, id: ExprId, ty: Ty, keyword: &str) -> Option<ClassId> {
        let span = self.span(id);
        let Some(around) =
            self.resolver.enclosing_classes().find(|it| Some(it.class) == ty.class())
        else {
            if !ty.is_error() {
                let message = format!("`{}` is not a class around this code", self.type_name(ty));
                self.report(Code::EnclosingInstance, span, message);
            }
            return None;
        };
        around.require_instance(|| format!("`{keyword}`"), None, span, self.findings);
        self.tables[id].meaning = Meaning::This(around.class);
        (!self.program.info(around.class).is_globals()).then_some(around.class)
    }

    pub(super) fn super_receiver(&mut self, id: ExprId, qualifier: Option<TypeRefId>) -> Ty {
        let program = self.program;
        let named = self.qualifying_class(qualifier);
        if let Some(interface) = named.class().filter(|&class| program.info(class).is_interface()) {
            return self.interface_super(id, interface);
        }
        let class =
            self.reach_this(id, named, "super").filter(|&it| program.supertypes(it).is_complete);
        let superclass =
            class.and_then(|it| program.hierarchy(it).type_of(program.supertypes(it).superclass?));
        superclass.unwrap_or(Ty::ERROR)
    }

    /// `I.super`, which reaches the default methods of a direct superinterface.
    fn interface_super(&mut self, id: ExprId, interface: ClassId) -> Ty {
        let (program, class) = (self.program, self.class());
        let (direct, name) = (program.supertypes(class), program.class_name(interface));
        let nearer = direct.all().find(|&it| it != interface && program.is_subclass(it, interface));
        let message = if interface == class {
            "an interface has no superclass for `super` to mean".to_owned()
        } else if !direct.interfaces.contains(&interface) {
            format!("`{name}` is not a direct superinterface of `{}`", program.class_name(class))
        } else if let Some(nearer) = nearer {
            format!(
                "`{name}.super` would bypass `{}`, which inherits from it",
                program.class_name(nearer)
            )
        } else {
            self.reach_this(id, class.into(), "super");
            return program.hierarchy(class).type_of(interface).unwrap_or(Ty::ERROR);
        };
        if direct.is_complete {
            self.report(Code::InvalidCall, self.span(id), message);
        }
        Ty::ERROR
    }
}
