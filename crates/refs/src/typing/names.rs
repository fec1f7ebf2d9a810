//! Simple names: a variable, scope by scope outward, else a type, else a package (JLS 6.5).

use slc_defs::hir::{Context, ExprId, Ident, Local, LocalId, MemberKind};
use slc_defs::{ClassId, Code, Db, MemberId, Name, PackageContents, Site, file_scope};

use super::fields::FieldLookup;
use super::{Meaning, Standpoint, Walk};
use crate::findings::Keep;
use crate::resolve::suggestions::{MAX_CANDIDATES, closest, offer};
use crate::resolve::type_names::PathTarget;
use crate::{Field, Route, Target, Ty, TypeLookup, static_imports};

/// What a name may mean where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// A variable that is read.
    Value,
    /// A variable that `=` sets.
    Assignee,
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

/// Whether one member's name comes before another's in their file.
#[salsa::tracked(returns(copy))]
fn is_declared_before(db: &dyn Db, first: MemberId, second: MemberId) -> bool {
    // Tokens move with every edit, and a class's order of members does not.
    if first.class == second.class {
        let scope = slc_defs::class_scope(db, first.class);
        return scope.position(first.key) < scope.position(second.key);
    }
    let token = |member| Site::Member(member).tokens(db).map(|span| span.first);
    token(first) < token(second)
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
        if let Some(local) = local.filter(|&it| self.body[it].class == self.frame.local_class) {
            return self.use_local(id, name, local);
        }
        let mut failure = FieldLookup::Missing;
        let mut is_cut_off = false;
        for place in self.frame.standpoint.scopes(self.program) {
            let local_class = self.program.local(place.class).map(|data| data.index);
            if let Some(local) = local.filter(|&it| self.body[it].class == local_class) {
                if is_cut_off && !self.body[local].modifiers.is_static() {
                    let message =
                        format!("static code cannot use the local variable `{}`", name.name);
                    let declaration = self.findings.site(self.body[local].name.span());
                    self.report(Code::StaticContext, name.span(), message)
                        .label(declaration, "declared here");
                }
                return self.use_local(id, name, local);
            }
            match self.lookup_field(Route::Scope(place.class), name.name) {
                FieldLookup::Found(field) if self.is_later_global(field) => {
                    failure = FieldLookup::Later(field)
                }
                // More likely, it is inherited from a supertype that is in error.
                FieldLookup::Found(field)
                    if failure == FieldLookup::Unknown && place.lacks_this_for(field.modifiers) =>
                {
                    return self.undecided(name);
                }
                FieldLookup::Found(field) => {
                    return self.use_scope_field(id, name, field, place, wanted);
                }
                found @ FieldLookup::Ambiguous(..) => {
                    return self.field_failure(id, name, name.span(), found);
                }
                other => failure = failure.or(other),
            }
            if local.is_some() {
                let modifiers = self.program.info(place.class).modifiers;
                is_cut_off |= place.context == Context::Static || modifiers.is_static();
            }
        }
        match self.imported_field(name.name) {
            FieldLookup::Found(field) => self.use_field(id, name, field, None, true),
            found @ FieldLookup::Ambiguous(..) => self.field_failure(id, name, name.span(), found),
            other => self.type_or_package(id, name, failure.or(other), wanted),
        }
    }

    fn use_local(&mut self, id: ExprId, name: Ident, local: LocalId) -> Ty {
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
        place: Standpoint,
        wanted: Wanted,
    ) -> Ty {
        let this = (!field.modifiers.is_static()).then_some(place.class);
        if this.is_some() {
            let subject = || format!("instance field `{}`", name.name);
            place.require_instance(
                subject,
                Some(Site::Member(field.id)),
                name.span(),
                self.findings,
            );
        }
        if wanted != Wanted::Assignee && self.findings.keep != Keep::Nothing {
            self.check_forward_reference(name, field);
        }
        self.use_field(id, name, field, this, true)
    }

    /// A global is in scope from its own declaration on.
    fn is_later_global(&self, field: Field) -> bool {
        field.modifiers.is_static()
            && self.program.info(field.id.class).is_globals()
            && is_declared_before(self.program.db, self.member, field.id)
    }

    /// Reports an initialiser that reads a field of its own class too early (JLS 8.3.3).
    fn check_forward_reference(&mut self, name: Ident, field: Field) {
        let user = MemberId { class: self.class(), key: self.frame.member.key };
        let is_static = self.frame.standpoint.context == Context::Static;
        if !matches!(user.key.kind, MemberKind::Field | MemberKind::Initializer)
            || field.id.class != user.class
            || field.modifiers.is_static() != is_static
        {
            return;
        }
        let is_earlier = match self.program.local(user.class) {
            Some(local) => local.scope.position(field.id.key) < local.scope.position(user.key),
            None => is_declared_before(self.program.db, field.id, user),
        };
        if !is_earlier {
            let code =
                if self.is_java() { Code::IllegalForwardReference } else { Code::ForwardReference };
            self.report(
                code,
                name.span(),
                format!("`{}` is read before it is initialised", name.name),
            )
            .label(Site::Member(field.id), "declared here")
            .help("initialisers run in source order: declare it before the code that reads it");
        }
    }

    fn imported_field(&self, name: Name) -> FieldLookup {
        let imports = static_imports(self.program.db, self.frame.scope.file);
        let search = |classes: &mut dyn Iterator<Item = Option<ClassId>>| {
            let each = classes.map(|class| {
                match class.map(|class| self.lookup_field(Route::Qualifier(class), name)) {
                    Some(FieldLookup::Found(field)) if !field.modifiers.is_importable() => {
                        FieldLookup::Missing
                    }
                    Some(FieldLookup::Inaccessible(_)) => FieldLookup::Missing,
                    lookup => lookup.unwrap_or(FieldLookup::Unknown),
                }
            });
            each.fold(FieldLookup::Missing, FieldLookup::merge)
        };
        match search(&mut imports.named(name)) {
            FieldLookup::Missing => search(&mut imports.on_demand.iter().copied()),
            found => found,
        }
    }

    /// The meaning of a name that is no variable.
    fn type_or_package(
        &mut self,
        id: ExprId,
        name: Ident,
        failure: FieldLookup,
        wanted: Wanted,
    ) -> Ty {
        let (program, scope) = (self.program, self.frame.scope);
        let lookup = program.lookup_type_or_alias(scope, name, wanted == Wanted::Qualifier);
        let is_type = matches!(lookup, TypeLookup::Found(_) | TypeLookup::Ambiguous(..));
        let is_package = || {
            let root = file_scope(program.db, scope.file).root;
            program.package_contents(root, name.name) != PackageContents::Nothing
        };
        let is_only_meaning = failure == FieldLookup::Missing && lookup != TypeLookup::Missing;
        if wanted.allows_type() && is_type {
            let target = program.settle(scope, lookup, name, name.span(), self.findings);
            return self.path_meaning(id, target);
        }
        if (wanted.allows_type() && is_only_meaning)
            || (wanted == Wanted::Qualifier && is_package())
        {
            let target =
                program.start_path(scope, name, wanted == Wanted::Qualifier, self.findings);
            return self.path_meaning(id, target);
        }
        match failure {
            FieldLookup::Missing if self.findings.keep != Keep::Nothing => {
                self.report_missing_variable(name, lookup, wanted);
                self.unresolved(name)
            }
            _ => self.field_failure(id, name, name.span(), failure),
        }
    }

    /// Records that an expression names a type or a package.
    pub(super) fn path_meaning(&mut self, id: ExprId, target: PathTarget) -> Ty {
        self.tables[id].meaning = match target {
            PathTarget::Package(package) => Meaning::Package(package),
            PathTarget::Class(_) => Meaning::Type,
            PathTarget::Error => Meaning::None,
        };
        target.class().map_or(Ty::ERROR, Ty::from)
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

    fn report_missing_variable(&mut self, name: Ident, as_type: TypeLookup, wanted: Wanted) {
        let (body, program) = (self.body, self.program);
        let in_reach = |local: &&Local| body[local.scope].span.contains(name.token);
        let namesakes = self.locals_named(name.name);
        let (later, first) = (namesakes.iter().copied().find(in_reach), namesakes.first().copied());
        if let Some(later) = later {
            let declaration = self.findings.site(later.name.span());
            return self.report_early_use(name, declaration);
        }
        if let TypeLookup::Found(class) = as_type
            && program.alias(self.frame.scope, name.name).is_none()
        {
            let message = format!("`{}` is a class, not a value", name.name);
            self.report(Code::NotAValue, name.span(), message)
                .label(Site::Class(class), "declared here");
            return;
        }
        let locals = body.locals.values().take(MAX_CANDIDATES);
        let locals = locals.filter(|it| it.name.token < name.token && in_reach(it));
        let scopes = self.frame.standpoint.scopes(program);
        let fields = scopes.flat_map(|place| program.member_names(place.class, MemberKind::Field));
        let similar =
            closest(name.name, locals.map(|local| local.name.name.as_str()).chain(fields));
        let sort = if wanted.allows_type() { "variable or class" } else { "variable" };
        let message = format!("cannot find {sort} `{}`", name.name);
        let elsewhere = first.map(|local| self.findings.site(local.name.span()));
        if wanted.allows_type() && similar.is_none() && elsewhere.is_none() {
            return program.report_missing_class(self.frame.scope, name, message, self.findings);
        }
        let error = self.report(Code::UndefinedName, name.span(), message);
        match elsewhere {
            Some(site) => _ = error.label(site, "this one is in scope only in its own block"),
            None => offer(error, similar),
        }
    }

    pub(super) fn report_early_use(&mut self, name: Ident, declaration: Site) {
        let message = format!("`{}` is used before its declaration", name.name);
        self.report(Code::UsedBeforeDeclaration, name.span(), message)
            .label(declaration, "declared here")
            .help("move the declaration above this use");
    }
}
