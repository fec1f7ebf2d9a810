//! Simple names: a variable, scope by scope outward, else a type, else a package (JLS 6.5).

use slc_defs::hir::{Context, ExprId, Ident, Local, LocalId, MemberKind};
use slc_defs::{Code, MemberId, Name, Remedy, Site};

use super::{Meaning, Walk};
use crate::scope::paths::PathTarget;
use crate::scope::suggestions::{MAX_CANDIDATES, closest, offer};
use crate::{EnclosingClass, Field, FieldLookup, Scope, Target, Ty, TypeLookup, VariableLookup};

/// What a name may mean where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// A variable that is read.
    Value,
    /// A variable that `=` sets.
    Assignee,
    /// A variable that is passed with `ref`.
    Aliased,
    /// A variable or a type, before a method's name.
    Receiver,
    /// A variable, a type or a package, before another name.
    Qualifier,
}

impl Wanted {
    pub(super) fn allows_type(self) -> bool {
        matches!(self, Self::Receiver | Self::Qualifier)
    }
}

impl<'a> Walk<'a> {
    pub(super) fn name(
        &mut self,
        id: ExprId,
        name: Name,
        local: Option<LocalId>,
        wanted: Wanted,
    ) -> Ty {
        let name = Ident { name, token: self.span(id).last };
        let local = self.local_in_scope(local, name.token);
        if let Some(local) = local.filter(|&it| self.body[it].class == self.frame.local_class) {
            return self.use_local(id, name, local);
        }
        let local = local.map(|it| (it, self.class_of_code(self.body[it].class)));
        match self.resolver.lookup_variable(name.name, local) {
            VariableLookup::Local(local, is_cut_off) => {
                if is_cut_off && !self.body[local].modifiers.is_static() {
                    let message =
                        format!("static code cannot use the local variable `{}`", name.name);
                    let declaration = self.findings.site(self.body[local].name.span());
                    self.report(Code::StaticContext, name.span(), message)
                        .label(declaration, "declared here");
                }
                self.use_local(id, name, local)
            }
            VariableLookup::Field(FieldLookup::Found(field), Some(around)) => {
                self.use_scope_field(id, name, field, around, wanted)
            }
            VariableLookup::Field(FieldLookup::Found(field), None) => {
                self.use_field(id, name, field, Ty::ERROR, None, true)
            }
            VariableLookup::Field(found @ FieldLookup::Ambiguous(..), _) => {
                self.field_failure(id, name, name.span(), found)
            }
            VariableLookup::Field(failure, _) => self.type_or_package(id, name, failure, wanted),
        }
    }

    /// A class of this body, or for none the class of its member.
    fn class_of_code(&self, class: Option<slc_defs::hir::LocalClassId>) -> slc_defs::ClassId {
        let local = class.zip(self.program.local_classes).map(|(class, all)| all.at(class).id);
        local
            .or_else(|| {
                self.program
                    .enclosing_classes(self.class())
                    .find(|&it| self.program.local(it).is_none())
            })
            .unwrap_or(self.class())
    }

    fn use_local(&mut self, id: ExprId, name: Ident, local: LocalId) -> Ty {
        if self.being_inferred.contains(&local) {
            let message = format!(
                "`{}` takes its type from this initialiser, so it cannot be used in it",
                name.name
            );
            self.report(Code::CannotInfer, name.span(), message)
                .help("write its type in place of `var`");
        }
        let ty = self.tables[local].ty;
        self.link(name, Target::Local(local), ty);
        self.tables[id].meaning = Meaning::Local(local);
        self.tables[id].constant = self.tables[local].constant.clone();
        if let Some(sizes) = self.tables.local_sizes.get(&local) {
            self.tables.expr_sizes.insert(id, sizes.clone());
        }
        ty
    }

    fn use_scope_field(
        &mut self,
        id: ExprId,
        name: Ident,
        field: Field,
        around: EnclosingClass,
        wanted: Wanted,
    ) -> Ty {
        let this = (!field.modifiers.is_static()).then_some(around.class);
        if this.is_some()
            && !(wanted == Wanted::Assignee && self.is_assigned_early(field, around, name.span()))
        {
            let subject = || format!("instance field `{}`", name.name);
            around.require_instance(
                subject,
                Some(Site::Member(field.id)),
                name.span(),
                self.findings,
            );
        }
        if wanted != Wanted::Assignee && !self.findings.is_silent() {
            self.check_forward_reference(name, field);
        }
        let site = this.map_or(Ty::ERROR, |class| self.program.this_type(class));
        self.use_field(id, name, field, site, this, true)
    }

    /// Reports an initialiser that reads a field of its own class too early (JLS 8.3.3).
    pub(super) fn check_forward_reference(&mut self, name: Ident, field: Field) {
        let user = MemberId { class: self.class(), key: self.member().key };
        let is_static = self.resolver.context == Context::Static;
        if matches!(user.key.kind, MemberKind::Field | MemberKind::Initializer)
            && field.id.class == user.class
            && field.modifiers.is_static() == is_static
            && !self.is_in_annotation(name)
            && !self.resolver.precedes(field.id, user)
        {
            let code =
                if self.is_java() { Code::IllegalForwardReference } else { Code::ForwardReference };
            let remedy =
                Remedy::MoveBefore(Site::Member(field.id), self.findings.site(name.span()));
            self.report(
                code,
                name.span(),
                format!("`{}` is read before it is initialised", name.name),
            )
            .label(Site::Member(field.id), "declared here")
            .help("initialisers run in source order: declare it before the code that reads it")
            .remedy(remedy);
        }
    }

    /// Whether a name stands before that of the present member, as only an annotation's can.
    fn is_in_annotation(&self, name: Ident) -> bool {
        name.token < self.member().name_token
    }

    /// The meaning of a name that is no variable.
    fn type_or_package(
        &mut self,
        id: ExprId,
        name: Ident,
        failure: FieldLookup,
        wanted: Wanted,
    ) -> Ty {
        let (resolver, may_be_package) = (self.resolver, wanted == Wanted::Qualifier);
        let lookup = resolver.lookup_type_or_alias(name, may_be_package);
        if wanted.allows_type() && lookup.ends_search() {
            let target = resolver.link_type(lookup, name, name.span(), self.findings);
            return self.path_meaning(id, target);
        }
        let is_only_meaning = failure == FieldLookup::Missing && lookup != TypeLookup::Missing;
        if (wanted.allows_type() && is_only_meaning)
            || (may_be_package && resolver.is_package(name.name))
        {
            let target = resolver.start_path(name, may_be_package, self.findings);
            return self.path_meaning(id, target);
        }
        if failure == FieldLookup::Missing && !self.findings.is_silent() {
            self.report_missing_variable(id, name, lookup, wanted);
        }
        self.field_failure(id, name, name.span(), failure)
    }

    /// Records that an expression names a type or a package.
    pub(super) fn path_meaning(&mut self, id: ExprId, target: PathTarget) -> Ty {
        self.tables[id].meaning = match target {
            PathTarget::Package(package) => Meaning::Package(package),
            PathTarget::Class(_) | PathTarget::Denied(_) | PathTarget::Variable(_) => Meaning::Type,
            PathTarget::Error => Meaning::None,
        };
        target.ty()
    }

    /// The body's locals of one name, in any scope.
    fn locals_named(&mut self, name: Name) -> &[&'a Local] {
        if self.locals_by_name.is_empty() {
            for local in self.body.locals.values() {
                self.locals_by_name.entry(local.name.name).or_default().push(local);
            }
        }
        self.locals_by_name.get(&name).map_or(&[], Vec::as_slice)
    }

    fn report_missing_variable(
        &mut self,
        id: ExprId,
        name: Ident,
        as_type: TypeLookup,
        wanted: Wanted,
    ) {
        let (body, program) = (self.body, self.program);
        let in_reach = |local: &&Local| {
            local.kind != slc_defs::hir::LocalKind::Binding
                && body[local.scope].span.contains(name.token)
        };
        let namesakes = self.locals_named(name.name);
        let (later, first) = (namesakes.iter().copied().find(in_reach), namesakes.first().copied());
        if let Some(later) = later {
            let declaration = self.findings.site(later.name.span());
            return self.report_early_use(name, declaration);
        }
        if let TypeLookup::Found(class) = as_type
            && self.resolver.alias(name.name).is_none()
        {
            let message = format!("`{}` is a class, not a value", name.name);
            self.report(Code::NotAValue, name.span(), message)
                .label(Site::Class(class), "declared here");
            return;
        }
        let locals = body.locals.values().take(MAX_CANDIDATES);
        let locals = locals.filter(|it| it.name.token < name.token && in_reach(it));
        let scopes = self.resolver.scopes().filter_map(Scope::members_of);
        let fields = scopes.flat_map(|it| program.member_names(it.class, MemberKind::Field));
        let similar =
            closest(name.name, locals.map(|local| local.name.name.as_str()).chain(fields));
        let sort = if wanted.allows_type() { "variable or class" } else { "variable" };
        let message = format!("cannot find {sort} `{}`", name.name);
        let elsewhere = first.map(|local| self.findings.site(local.name.span()));
        if elsewhere.is_none() && self.report_foreign_name(id, name, &message) {
            return;
        }
        if wanted.allows_type() && similar.is_none() && elsewhere.is_none() {
            return self.resolver.report_missing_class(name, message, self.findings);
        }
        let error = self.report(Code::UndefinedName, name.span(), message);
        match elsewhere {
            Some(site) if first.is_some_and(|it| it.kind == slc_defs::hir::LocalKind::Binding) => {
                error.label(
                    site,
                    "this one is in scope only where its pattern is sure to have matched",
                );
            }
            Some(site) => _ = error.label(site, "this one is in scope only in its own block"),
            None if similar.is_none() && wanted == Wanted::Assignee => {
                error.help(format!(
                    "to declare it, write its type first, or `var {} = …`",
                    name.name
                ));
            }
            None => offer(error, similar),
        }
    }

    pub(super) fn report_early_use(&mut self, name: Ident, declaration: Site) {
        let message = format!("`{}` is used before its declaration", name.name);
        let remedy = Remedy::MoveBefore(declaration, self.findings.site(name.span()));
        self.report(Code::UsedBeforeDeclaration, name.span(), message)
            .remedy(remedy)
            .label(declaration, "declared here")
            .help("move the declaration above this use");
    }
}
