//! What stands before the dot of a field access, a call or a method reference, and what it lacks.

use slc_defs::hir::{ExprId, ExprKind, Ident, LocalKind, MemberKind, Modifiers, Span};
use slc_defs::{ClassId, Code, KnownClass, MemberId, Name, Remedy, Site};

use super::names::Wanted;
use super::{Meaning, Walk};
use crate::classes::access::Denied;
use crate::scope::habits;
use crate::scope::suggestions::{closest, offer};
use crate::{Route, Ty};

/// What stands before a dot.
#[derive(Clone, Copy)]
pub(super) struct Receiver {
    pub(super) ty: Ty,
    pub(super) is_type: bool,
    pub(super) is_super: bool,
}

impl Receiver {
    pub(super) fn route(self, class: ClassId) -> Route {
        if self.is_super {
            Route::Super(class)
        } else if self.ty.is_type_variable() {
            Route::Bound(class)
        } else {
            Route::Qualifier(class)
        }
    }
}

impl Walk<'_> {
    /// Types what stands before the dot of `name`. Its type is unknown if it has no members.
    pub(super) fn receiver(&mut self, id: ExprId, name: Ident, wanted: Wanted) -> Receiver {
        let ty = self.expression_as(id, wanted);
        let mut ty = self.require_value(id, ty);
        let is_type = matches!(self.tables[id].meaning, Meaning::Type);
        if ty.primitive().is_some() || ty == Ty::NULL {
            if name.name != Name::EMPTY {
                let message = format!("`{}` has no fields or methods", self.type_name(ty));
                let help = self.primitive_member_help(ty, name.name);
                self.report(Code::InvalidOperand, name.span_after_dot(), message).help = help;
            }
            ty = Ty::ERROR;
        } else if self.program.nonvariable_bound(ty).is_error() {
            ty = Ty::ERROR;
        } else if ty.captured_wildcard().is_some() && self.program.nonvariable_bound(ty).is_array()
        {
            ty = self.program.nonvariable_bound(ty);
        } else if !is_type && !self.is_multi_catch_parameter(id) {
            self.require_visible_members(ty, name.span_after_dot());
        }
        Receiver { ty, is_type, is_super: matches!(self.body[id].kind, ExprKind::Super(_)) }
    }

    /// Such a parameter has the classes written for it, whoever may name the one they share.
    fn is_multi_catch_parameter(&self, id: ExprId) -> bool {
        matches!(self.tables[id].meaning, Meaning::Local(it) if self.body[it].kind == LocalKind::MultiCatch)
    }

    /// javac casts a value of several types to the class that declares the member used, unless the
    /// first of them has it.
    pub(super) fn require_visible_owner(&mut self, receiver: Receiver, owner: ClassId, span: Span) {
        let bound = self.program.nonvariable_bound(receiver.ty);
        if bound.parts().len() > 1 && self.program.supertype(bound.parts()[0], owner).is_none() {
            self.require_visible_members(owner.into(), span);
        }
    }

    /// Reports the use of a member of a value whose class may not be used here.
    pub(super) fn require_visible_members(&mut self, ty: Ty, span: Span) {
        if ty.element().class().is_some()
            && let Some(hidden) = self.program.hidden_class(self.resolver.accessor(), ty)
        {
            Denied::class(self.program, hidden).report(self.program, span, self.findings);
        } else if let Some(class) = ty.class().filter(|&class| class != self.class()) {
            self.require_visible_package(class, span);
        }
    }

    /// The same for a class whose package the module at hand does not see.
    fn require_visible_package(&mut self, class: ClassId, span: Span) {
        let (program, file) = (self.program, self.resolver.file);
        let find = || program.module_of(file).map(|module| program.imported_packages(module));
        let Some(imported) = *self.imported_packages.get_or_init(find) else { return };
        let package = program.info(class).package;
        if package != self.resolver.package && !imported.exporters.contains_key(&package) {
            program.check_visible_value(file, class, span, self.findings);
        }
    }

    pub(super) fn report_needs_object(&mut self, member: MemberId, subject: String, span: Span) {
        self.report(
            Code::StaticContext,
            span,
            format!("{subject} needs an object, not a class name"),
        )
        .label(Site::Member(member), "declared without `static` here")
        .remedy(Remedy::add_modifiers(Site::Member(member), Modifiers::STATIC));
    }

    /// Reports that `ty` has no field or method of this name.
    pub(super) fn report_missing_member(
        &mut self,
        ty: Ty,
        name: Ident,
        kind: MemberKind,
        span: Span,
    ) {
        let program = self.program;
        if self.findings.is_silent() {
            return;
        }
        let is_field = kind == MemberKind::Field;
        let classes: Vec<_> = program.classes_of(ty).collect();
        let has_other_sort = if is_field {
            classes.iter().any(|&class| !program.methods_named(class, name.name).is_empty())
        } else {
            (ty.is_array() && name.name == Name::LENGTH)
                || classes.iter().any(|&class| !program.fields_named(class, name.name).is_empty())
        };
        let length = (is_field && ty.is_array()).then_some(Name::LENGTH.as_str());
        let names = classes.iter().flat_map(|&class| program.member_names(class, kind));
        let has = |name| classes.iter().any(|&it| !program.methods_named(it, name).is_empty());
        let equivalent = habits::for_member(name.name, has).filter(|_| !is_field);
        let similar = equivalent.or_else(|| closest(name.name, names.chain(length)));
        let sort = if is_field { "field" } else { "method" };
        let size = self.size_member(ty).filter(|_| {
            matches!(name.name.as_str(), "length" | "size" | "Length" | "Count" | "count" | "len")
        });
        let message = format!("`{}` has no {sort} `{}`", program.type_name(ty), name.name);
        let error = self.report(
            Code::UndefinedName,
            Span { focus: span.focus.max(name.token.saturating_sub(1)), ..name.span() },
            message,
        );
        // The name and any empty parentheses. A method reference, or a call with arguments, has none.
        let is_bare = is_field || span.last == name.token + 2;
        let written = Span { last: span.last, ..name.span() };
        let remedy = |text: &str| is_bare.then(|| Remedy::replace(written, text));
        match (has_other_sort, is_field, size) {
            (true, true, _) => {
                let mut methods =
                    classes.iter().flat_map(|&it| program.methods_named(it, name.name));
                let call =
                    methods.any(|it| it.formals.is_empty()).then(|| format!("{}()", name.name));
                error.help(format!("it is a method: call it as `{}(…)`", name.name));
                error.remedy(call.and_then(|it| remedy(&it)));
            }
            (true, false, _) => {
                error
                    .help("it is a field: remove the parentheses")
                    .remedy(remedy(name.name.as_str()));
            }
            (false, _, Some(size)) => {
                error.help(format!("its size is `.{size}`")).remedy(remedy(size));
            }
            // With `java.io` imported, `Console` is a class.
            (false, _, None)
                if let Some(habits::Advice::Write(java)) = classes.first().and_then(|&it| {
                    habits::for_selection(program.info(it).header.name.name, name.name)
                }) =>
            {
                error.help(format!("write `{java}`"));
            }
            (false, _, None) => offer(error, similar),
        }
    }

    /// How to ask for the size of an array, a string or a list, which each do it differently.
    fn size_member(&self, ty: Ty) -> Option<&'static str> {
        match ty {
            _ if ty.is_array() => Some("length"),
            _ if self.program.is_a(ty, KnownClass::String) => Some("length()"),
            _ => self.program.is_a(ty, KnownClass::List).then_some("size()"),
        }
    }
}
