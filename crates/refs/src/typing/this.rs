//! `this`, `super`, and which objects the code at some place can reach.

use slc_defs::hir::{Context, ExprId, Modifiers, Span, TypeRefId};
use slc_defs::{ClassId, Code, Site, file_scope};

use super::{Meaning, Standpoint, Walk};
use crate::findings::Findings;
use crate::{Program, Ty};

impl Standpoint {
    /// This class and each around it, with the `this` of each that the code can use.
    pub(super) fn outward(self, program: Program<'_>) -> impl Iterator<Item = Self> {
        let mut pending = Some(self);
        let mut current: Option<Self> = None;
        // Most names are found in the first class, so the next is not looked up ahead of need.
        std::iter::from_fn(move || {
            current = pending.take().or_else(|| {
                let inner = current?;
                let info = program.info(inner.class);
                let context =
                    if inner.context == Context::Static { inner.context } else { info.context };
                Some(Self { class: info.outer?, context })
            });
            current
        })
    }

    /// The classes whose members are in scope, which end with the file's globals.
    pub(super) fn scopes(self, program: Program<'_>) -> impl Iterator<Item = Self> {
        let globals = std::iter::once_with(move || {
            file_scope(program.db, self.class.file(program.db)).globals
        });
        self.outward(program)
            .chain(globals.flatten().map(|class| Self { class, context: Context::Static }))
    }

    /// Whether a member of this class with these modifiers needs a `this` that the code lacks.
    pub(super) fn lacks_this_for(self, modifiers: Modifiers) -> bool {
        !modifiers.is_static() && self.context != Context::Instance
    }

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
            Context::ConstructorCall => (
                Code::BeforeConstructorCall,
                "in a call of another constructor",
                "the object is not ready until that constructor returns",
            ),
        };
        let error =
            findings.report(code, span, format!("{} cannot be used {place}", subject())).help(help);
        error
            .labels
            .extend(declaration.map(|site| (site, "declared without `static` here".to_owned())));
    }
}

impl Walk<'_> {
    pub(super) fn this(&mut self, id: ExprId, qualifier: Option<TypeRefId>) -> Ty {
        let class = self.qualifying_class(qualifier);
        self.reach_this(id, class, "this").map_or(Ty::ERROR, Ty::from)
    }

    fn qualifying_class(&mut self, qualifier: Option<TypeRefId>) -> Ty {
        match qualifier {
            Some(written) => self.written_type(written),
            None => self.class().into(),
        }
    }

    /// Checks that the code can reach the `this` of an enclosing class.
    fn reach_this(&mut self, id: ExprId, ty: Ty, keyword: &str) -> Option<ClassId> {
        let span = self.span(id);
        let mut places = self.frame.standpoint.outward(self.program);
        let Some(place) = places.find(|place| Some(place.class) == ty.class()) else {
            if !ty.is_error() {
                let message = format!("`{}` is not a class around this code", self.type_name(ty));
                self.report(Code::EnclosingInstance, span, message);
            }
            return None;
        };
        place.require_instance(|| format!("`{keyword}`"), None, span, self.findings);
        self.tables[id].meaning = Meaning::This(place.class);
        (!self.program.info(place.class).is_globals()).then_some(place.class)
    }

    pub(super) fn super_receiver(&mut self, id: ExprId, qualifier: Option<TypeRefId>) -> Ty {
        let program = self.program;
        let named = self.qualifying_class(qualifier);
        if let Some(interface) = named.class().filter(|&class| program.info(class).is_interface()) {
            return self.interface_super(id, interface);
        }
        let supertypes = self.reach_this(id, named, "super").map(|class| program.supertypes(class));
        let superclass = supertypes.filter(|it| it.is_complete).and_then(|it| it.superclass);
        superclass.map_or(Ty::ERROR, Ty::from)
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
            return interface.into();
        };
        if direct.is_complete {
            self.report(Code::InvalidCall, self.span(id), message);
        }
        Ty::ERROR
    }
}
