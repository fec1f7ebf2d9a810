//! Field access: `a.b`, `T.b`, `array.length`, and the members of packages and types.

use slc_defs::hir::{Context, ExprId, Ident, MemberKind, Modifiers, Span};
use slc_defs::{Code, Name, Remedy, Site};

use super::names::Wanted;
use super::{Meaning, Walk};
use crate::classes::access::Denied;
use crate::constant::{ENDLESS, MAX_CONSTANT_CHAIN};
use crate::scope::paths::PathTarget;
use crate::{Field, FieldLookup, Route, Target, Ty, TypeLookup, implied_modifiers};

impl Walk<'_> {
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
