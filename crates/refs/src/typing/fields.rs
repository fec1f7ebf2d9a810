//! Field access: `a.b`, `T.b`, `array.length`, and the members of packages and types.

use slc_defs::hir::{Context, ExprId, ExprKind, Ident, LocalKind, MemberKind, Modifiers, Span};
use slc_defs::{Code, KnownClass, Name, Remedy, Site};

use super::names::Wanted;
use super::{Meaning, Walk};
use crate::classes::access::Denied;
use crate::constant::{ENDLESS, MAX_CONSTANT_CHAIN};
use crate::scope::habits;
use crate::scope::paths::PathTarget;
use crate::scope::suggestions::{closest, offer};
use crate::{Field, FieldLookup, Route, Target, Ty, TypeLookup, implied_modifiers};

/// What stands before a dot.
#[derive(Clone, Copy)]
pub(super) struct Receiver {
    pub(super) ty: Ty,
    pub(super) is_type: bool,
    pub(super) is_super: bool,
}

impl Receiver {
    pub(super) fn route(self, class: slc_defs::ClassId) -> Route {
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
    pub(super) fn require_visible_owner(
        &mut self,
        receiver: Receiver,
        owner: slc_defs::ClassId,
        span: Span,
    ) {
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
    fn require_visible_package(&mut self, class: slc_defs::ClassId, span: Span) {
        let (program, file) = (self.program, self.resolver.file);
        let find = || program.module_of(file).map(|module| program.imported_packages(module));
        let Some(imported) = *self.imported_packages.get_or_init(find) else { return };
        let package = program.info(class).package;
        if package != self.resolver.package && !imported.exporters.contains_key(&package) {
            program.check_visible_value(file, class, span, self.findings);
        }
    }

    pub(super) fn select(&mut self, id: ExprId, base: ExprId, name: Name, wanted: Wanted) -> Ty {
        let name = Ident { name, token: self.span(id).last };
        let (program, span) = (self.program, name.span_after_dot());
        if wanted == Wanted::Assignee
            && let Some(ty) = self.early_field_of_this(id, base, name)
        {
            return ty;
        }
        let receiver = self.receiver(base, name, Wanted::Qualifier);
        if let Meaning::Package(package) = self.tables[base].meaning {
            return self.select_type(id, PathTarget::Package(package), name, wanted);
        }
        if receiver.ty.is_error() || name.name == Name::EMPTY {
            return self.undecided(name);
        }
        if let Some(interface) =
            receiver.ty.class().filter(|&it| receiver.is_super && program.info(it).is_interface())
        {
            let interface = program.class_name(interface);
            let message = format!("`{interface}.super` can only call a method");
            let remedy = Remedy::replace(self.span(base), &*interface);
            self.report(Code::InvalidCall, self.span(base), message)
                .help(format!("write `{interface}.{}`", name.name))
                .remedy(remedy);
            return self.unresolved(name);
        }
        if receiver.ty.is_array() && name.name == Name::LENGTH {
            return self.array_length(id, base, name);
        }
        let sites = program.class_types_of(receiver.ty);
        let classes = sites.iter().filter_map(|it| it.class());
        let each =
            classes.map(|class| self.resolver.lookup_field(receiver.route(class), name.name));
        let lookup = each.reduce(FieldLookup::merge).unwrap_or(FieldLookup::Missing);
        if let FieldLookup::Found(field) = lookup {
            if receiver.is_type && !field.modifiers.is_static() {
                self.report_needs_object(field.id, format!("instance field `{}`", name.name), span);
            }
            if field.modifiers.is_static()
                && program.info(field.id.class).is_enum()
                && wanted != Wanted::Assignee
                && self.constants_of(field).is_none_or(|it| it.value.is_none())
            {
                self.check_forward_reference(name, field);
            }
            self.require_visible_owner(receiver, field.id.class, span);
            let has_it =
                |&&it: &&Ty| sites.len() == 1 || program.supertype(it, field.id.class).is_some();
            let site = sites.iter().find(has_it).map_or(Ty::ERROR, |&it| self.capture(it));
            return self.use_field(id, name, field, site, None, receiver.is_type);
        }
        if let Some(class) = receiver.ty.class().filter(|_| receiver.is_type)
            && !matches!(lookup, FieldLookup::Ambiguous(..))
            && !matches!(
                self.resolver.member_type(Route::Qualifier(class), name.name),
                TypeLookup::Missing | TypeLookup::Unknown
            )
        {
            return self.select_type(id, PathTarget::Class(class), name, wanted);
        }
        if lookup == FieldLookup::Missing {
            self.report_missing_member(receiver.ty, name, MemberKind::Field, span);
        }
        self.field_failure(id, name, span, lookup)
    }

    fn select_type(
        &mut self,
        id: ExprId,
        qualifier: PathTarget,
        name: Ident,
        wanted: Wanted,
    ) -> Ty {
        let may_be_package = wanted == Wanted::Qualifier;
        let target = self.resolver.select_type(qualifier, name, may_be_package, self.findings);
        if wanted.allows_type() || target == PathTarget::Error {
            return self.path_meaning(id, target);
        }
        let message = format!("`{}` is a class, not a value", name.name);
        self.report(Code::NotAValue, name.span_after_dot(), message);
        Ty::ERROR
    }

    pub(super) fn report_needs_object(
        &mut self,
        member: slc_defs::MemberId,
        subject: String,
        span: Span,
    ) {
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

    /// Records the use of a field. Its value counts only if it is named without an object.
    pub(super) fn use_field(
        &mut self,
        id: ExprId,
        name: Ident,
        field: Field,
        site: Ty,
        this: Option<slc_defs::ClassId>,
        may_be_constant: bool,
    ) -> Ty {
        let ty = self.program.field_type_in(site, field);
        self.link(name, Target::Member(field.id), ty);
        self.require_stable_api(field.id, field.modifiers, name.span());
        self.check_enum_initialization(field, name);
        self.tables[id].meaning = Meaning::Field(field, this);
        let is_wanted = may_be_constant || field.ty.is_array();
        let Some(constants) = is_wanted.then(|| self.constants_of(field)).flatten() else {
            return ty;
        };
        self.constant_depth = self.constant_depth.max(constants.depth.saturating_add(1));
        if constants.depth == MAX_CONSTANT_CHAIN && self.may_define_constant() {
            let message = "this constant ends a chain of more than 20,000 defined by one another";
            self.report(Code::Limit, name.span(), message);
            return ty;
        }
        if (MAX_CONSTANT_CHAIN + 1..ENDLESS).contains(&constants.depth) {
            // The error is where the chain passed the limit.
            return Ty::ERROR;
        }
        self.tables[id].constant = constants.value;
        if !constants.sizes.is_empty() {
            self.tables.expr_sizes.insert(id, constants.sizes);
        }
        ty
    }

    /// An enum's constants are made before its other static fields have values (JLS 8.9.2).
    fn check_enum_initialization(&mut self, field: Field, name: Ident) {
        let program = self.program;
        if field.modifiers.is_static()
            && self.member().key.kind != MemberKind::Method
            && self.resolver.context != Context::Static
            && program.info(field.id.class).is_enum()
            && program.is_subclass(self.class(), field.id.class)
            && self.constants_of(field).is_none_or(|it| it.value.is_none())
        {
            let message =
                format!("`{}` has no value yet while the enum's constants are made", name.name);
            self.report(Code::IllegalForwardReference, name.span(), message)
                .label(Site::Member(field.id), "declared here")
                .help("use it in a `static` block instead");
        }
    }

    /// Whether the present member is a field that may have a value or sizes.
    fn may_define_constant(&self) -> bool {
        let member = self.member();
        let modifiers = implied_modifiers(self.program.info(self.class()).header.kind, member);
        member.key.kind == MemberKind::Field
            && modifiers.intersects(Modifiers::FINAL | Modifiers::SIZED)
    }

    /// Reports a lookup that found something unusable. Its callers report a missing field.
    pub(super) fn field_failure(
        &mut self,
        id: ExprId,
        name: Ident,
        span: Span,
        lookup: FieldLookup,
    ) -> Ty {
        match lookup {
            FieldLookup::Inaccessible(field) => {
                self.use_field(id, name, field, Ty::ERROR, None, true);
                self.findings.deny(Some(name));
                let subject = format!("field `{}`", name.name);
                Denied::member(subject, field.id, field.modifiers).report(
                    self.program,
                    span,
                    self.findings,
                );
                return if field.ty.has(crate::types::Contents::VARIABLE) {
                    Ty::ERROR
                } else {
                    field.ty
                };
            }
            FieldLookup::Ambiguous(first, second) => {
                let owners = [first, second].map(|field| self.program.class_name(field.id.class));
                let message = format!(
                    "`{}` could be a field of `{}` or of `{}`",
                    name.name, owners[0], owners[1]
                );
                self.report(Code::AmbiguousName, span, message)
                    .label(Site::Member(first.id), "one is declared here")
                    .label(Site::Member(second.id), "the other is declared here");
            }
            FieldLookup::Later(global) => self.report_early_use(name, Site::Member(global.id)),
            FieldLookup::Found(_) | FieldLookup::Unknown | FieldLookup::Missing => {}
        }
        self.unresolved(name)
    }
}
