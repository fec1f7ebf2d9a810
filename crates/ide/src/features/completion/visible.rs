//! What code at a place can name: alone, or after a dot.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use slc_defs::hir::{ExprKind, Ident, Local, MemberKind, Modifiers, Placement, ScopeKind};
use slc_defs::{ClassId, KnownClass, Name, Site, file_scope};
use slc_refs::{Field, Meaning, Method, Route, Ty, TypeLookup, static_imports};
use slc_syntax::{TokenKind, identifier_name};

use super::place::Place;

/// Something with a name.
pub(in crate::features) enum Named {
    Local(Local, Ty),
    Field(Field),
    Method(Arc<Method>),
    Class(ClassId),
    ArrayLength,
    ArrayClone(Ty),
}

/// What stands before a dot.
#[derive(Clone, Copy)]
pub(in crate::features) enum Qualifier {
    Value(Ty),
    Super(ClassId),
    Type(ClassId),
    Package(Name),
}

/// Says which names are wanted.
type Filter<'a> = &'a dyn Fn(&str) -> bool;

impl Place<'_> {
    pub(super) fn name_of(&self, named: &Named) -> &'static str {
        match named {
            Named::Local(local, _) => local.name.name.as_str(),
            Named::Field(field) => field.id.key.name.as_str(),
            Named::Method(method) => method.id.key.name.as_str(),
            Named::Class(class) => self.program().info(*class).name().as_str(),
            Named::ArrayLength => "length",
            Named::ArrayClone(_) => "clone",
        }
    }

    pub(in crate::features) fn name_at(&self, token: u32) -> Name {
        Name::new(&identifier_name(self.text(token)))
    }

    /// The accessible members of a class, its own first, of which `keep` takes the modifiers.
    fn class_members(
        &self,
        route: Route,
        filter: Filter<'_>,
        keep: impl Fn(Modifiers) -> bool,
    ) -> Vec<Named> {
        let (program, class) = (self.program(), route.class());
        let allows = |owner, modifiers| {
            keep(modifiers) && program.can_access(self.accessor(), owner, modifiers, route)
        };
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for owner in program.hierarchy(class).all().chain([program.known(KnownClass::Object)]) {
            for key in program.scope(owner).outline.members.iter().map(|member| member.key) {
                if !filter(key.name.as_str()) || !seen.insert((key.kind, key.name)) {
                    continue;
                }
                if key.kind == MemberKind::Field {
                    let mut fields = program.fields_named(class, key.name).iter().copied();
                    let field = fields.find(|field| allows(field.id.class, field.modifiers));
                    found.extend(field.map(Named::Field));
                } else if key.kind == MemberKind::Method {
                    let methods = program.methods_named(class, key.name).iter();
                    let methods = methods.filter(|it| allows(it.id.class, it.modifiers));
                    found.extend(methods.cloned().map(Named::Method));
                }
            }
        }
        found
    }

    /// The names of the member classes that a class declares or inherits, sorted.
    fn member_class_names(&self, class: ClassId, filter: Filter<'_>) -> Vec<Name> {
        let program = self.program();
        let owners = program.hierarchy(class).all();
        let names = owners.flat_map(|owner| program.info(owner).member_classes.keys().copied());
        let mut names: Vec<_> = names.filter(|name| filter(name.as_str())).collect();
        names.sort_unstable_by_key(|name| name.as_str());
        names.dedup();
        names
    }

    /// What may follow a dot, but for the contents of a package.
    pub(in crate::features) fn members(&self, before: Qualifier, filter: Filter<'_>) -> Vec<Named> {
        let program = self.program();
        match before {
            Qualifier::Package(_) => Vec::new(),
            Qualifier::Super(class) => {
                self.class_members(Route::Super(class), filter, |it| !it.is_abstract())
            }
            Qualifier::Type(class) => {
                let route = Route::Qualifier(class);
                let mut found = self.class_members(route, filter, Modifiers::is_static);
                for name in self.member_class_names(class, filter) {
                    if let TypeLookup::Found(member) =
                        program.member_type(self.type_scope(), route, name)
                    {
                        found.push(Named::Class(member));
                    }
                }
                found
            }
            Qualifier::Value(ty) => {
                let mut found = Vec::new();
                if ty.is_array() {
                    found.extend([Named::ArrayLength, Named::ArrayClone(ty)]);
                    found.retain(|named| filter(self.name_of(named)));
                }
                let mut seen = FxHashSet::default();
                for class in program.classes_of(ty) {
                    let is_usable = program.can_access_class(self.accessor(), class);
                    // A static member reached through an object is legal, but misleading.
                    let keep = |modifiers: Modifiers| is_usable && !modifiers.is_static();
                    let members = self.class_members(Route::Qualifier(class), filter, keep);
                    found.extend(members.into_iter().filter(|named| match named {
                        Named::Method(it) => seen.insert((it.id.key.name, it.formals.clone())),
                        _ => true,
                    }));
                }
                found
            }
        }
    }

    /// Like [`Self::members`], with the static ones that an object also gives access to.
    pub(in crate::features) fn all_members(
        &self,
        before: Qualifier,
        filter: Filter<'_>,
    ) -> Vec<Named> {
        let mut found = self.members(before, filter);
        if let Qualifier::Value(ty) = before {
            found.extend(
                ty.class().into_iter().flat_map(|it| self.members(Qualifier::Type(it), filter)),
            );
        }
        found
    }

    /// What a simple name can mean, nearest first, but for the classes of packages.
    pub(in crate::features) fn names_in_scope(&self, filter: Filter<'_>) -> Vec<Named> {
        let mut found = if self.is_in_code() { self.values_in_scope(filter) } else { Vec::new() };
        let (program, scope) = (self.program(), file_scope(self.db, self.file));
        let mut names = Vec::new();
        if let Some(code) = &self.code {
            let classes = code.typed.body.classes.values();
            let statements = classes.filter(|class| class.placement == Placement::Local);
            names.extend(statements.map(|class| class.decl.header.name.name));
        }
        let imported = static_imports(self.db, self.file).on_demand.iter().flatten().copied();
        for class in self.levels().into_iter().map(|level| level.0).chain(imported) {
            names.extend(self.member_class_names(class, filter));
        }
        let mut own: Vec<_> = scope.classes.keys().copied().collect();
        own.sort_unstable_by_key(|name| name.as_str());
        let imports = scope.header.imports.iter().filter(|import| !import.is_on_demand);
        names.extend(own.into_iter().chain(imports.filter_map(|it| Some(it.path.last()?.name))));
        let mut seen = FxHashSet::default();
        for name in names.into_iter().filter(|name| filter(name.as_str()) && seen.insert(*name)) {
            let ident = Ident { name, token: self.relative_token() };
            if let TypeLookup::Found(class) = program.lookup_type(self.type_scope(), ident) {
                found.push(Named::Class(class));
            }
        }
        found
    }

    /// The variables and methods in scope. A nearer one hides its namesakes, usable or not.
    fn values_in_scope(&self, filter: Filter<'_>) -> Vec<Named> {
        let Some(code) = &self.code else { return Vec::new() };
        let body = &code.typed.body;
        let (mut hidden, mut found) = (FxHashSet::default(), Vec::new());
        let mut add = |level: Vec<Named>, has_this: bool| {
            let key = |named: &Named| (matches!(named, Named::Method(_)), self.name_of(named));
            let keys: Vec<_> = level.iter().map(key).collect();
            found.extend(level.into_iter().filter(|named| {
                !hidden.contains(&key(named))
                    && match named {
                        Named::Field(field) => has_this || field.modifiers.is_static(),
                        Named::Method(method) => has_this || method.modifiers.is_static(),
                        _ => true,
                    }
            }));
            hidden.extend(keys);
        };
        let members = |class| self.class_members(Route::Scope(class), filter, |_| true);
        let open: FxHashSet<_> = code.scopes.iter().copied().collect();
        let mut locals: Vec<_> = body.locals.iter().rev().collect();
        locals.retain(|(_, local)| {
            open.contains(&local.scope)
                && local.name.token < self.relative_token()
                && filter(local.name.name.as_str())
                && !matches!(body[local.scope].kind, ScopeKind::Class(_))
        });
        let globals = file_scope(self.db, self.file).globals;
        for (class, has_this) in self.levels() {
            let own = locals.iter().filter(|(_, local)| code.typed.class_id(local.class) == class);
            add(own.map(|&(id, it)| Named::Local(it.clone(), code.typed[id].ty)).collect(), true);
            if Some(class) != globals {
                add(members(class), has_this);
            }
        }
        let is_declared = |named: &Named| match named {
            Named::Field(field) => {
                Site::Member(field.id).tokens(self.db).is_some_and(|name| name.first < self.token)
            }
            Named::Method(method) => Some(method.id.class) == globals,
            _ => false,
        };
        add(globals.into_iter().flat_map(members).filter(is_declared).collect(), true);

        let imports = static_imports(self.db, self.file);
        let statics = |class, filter: Filter<'_>| {
            self.class_members(Route::Qualifier(class), filter, Modifiers::is_static)
        };
        let single = imports.single.iter().filter(|(name, _)| filter(name.as_str()));
        let single =
            single.filter_map(|&(name, class)| Some(statics(class?, &|it| it == name.as_str())));
        add(single.flatten().collect(), true);
        add(imports.on_demand.iter().flatten().flat_map(|&it| statics(it, filter)).collect(), true);
        found
    }

    /// What stands before the dot in front of `token`. With no dot, that is the root package.
    pub(in crate::features) fn qualifier(&self, token: u32) -> Option<Qualifier> {
        if self.kind_before(token) != TokenKind::Dot {
            return Some(Qualifier::Package(Name::EMPTY));
        }
        if let Some(typed) = self.typed_receiver(token - 1) {
            return Some(typed);
        }
        // A half-typed `a.b.` often parses as part of a type, so its names are followed here.
        let start = self.path_start(token);
        if self.kind_before(start) == TokenKind::Dot {
            return None;
        }
        (start..token).step_by(2).try_fold(None, |before, at| self.select(before, at).map(Some))?
    }

    /// The receiver of the member access with this dot, as the walk typed it.
    fn typed_receiver(&self, dot: u32) -> Option<Qualifier> {
        let code = self.code.as_ref()?;
        let (body, dot) = (&code.typed.body, dot.checked_sub(code.first_token)?);
        let receiver = body.exprs.values().find_map(|expr| match expr.kind {
            ExprKind::Select { receiver, .. } if body[receiver].span.last + 1 == dot => {
                Some(receiver)
            }
            _ => None,
        })?;
        let typed = &code.typed[receiver];
        match (&body[receiver].kind, &typed.meaning) {
            _ if typed.ty.is_error() => None,
            (ExprKind::Super(_), _) => typed.ty.class().map(Qualifier::Super),
            (_, Meaning::Type) => typed.ty.class().map(Qualifier::Type),
            _ => Some(Qualifier::Value(typed.ty)),
        }
    }

    /// What the name at `token` means: a variable, else a type, else a package.
    fn select(&self, before: Option<Qualifier>, token: u32) -> Option<Qualifier> {
        let name = self.name_at(token);
        let is_it = |other: &str| other == name.as_str();
        let in_header = self.header_keyword().is_some();
        let candidates = match before {
            Some(before) => self.all_members(before, &is_it),
            None if in_header => return Some(Qualifier::Package(name)),
            None => self.values_in_scope(&is_it),
        };
        let variable = candidates.iter().find_map(|named| match named {
            Named::Local(_, ty) | Named::Field(Field { ty, .. }) => Some(Qualifier::Value(*ty)),
            _ => None,
        });
        let class = || self.class_named(before, token).map(Qualifier::Type);
        variable.or_else(class).or(match before {
            None => Some(Qualifier::Package(name)),
            Some(Qualifier::Package(package)) => Some(Qualifier::Package(package.join(name))),
            Some(_) => None,
        })
    }

    /// The class that the name at `token` means, alone or after a qualifier.
    pub(in crate::features) fn class_named(
        &self,
        before: Option<Qualifier>,
        token: u32,
    ) -> Option<ClassId> {
        let (program, name) = (self.program(), self.name_at(token));
        let lookup = match before {
            None => {
                program.lookup_type(self.type_scope(), Ident { name, token: self.relative_token() })
            }
            Some(Qualifier::Package(package)) => {
                return program.find_class(file_scope(self.db, self.file).root, package, name);
            }
            Some(Qualifier::Type(class)) => {
                program.member_type(self.type_scope(), Route::Qualifier(class), name)
            }
            Some(Qualifier::Value(_) | Qualifier::Super(_)) => return None,
        };
        match lookup {
            TypeLookup::Found(class) => Some(class),
            _ if before.is_some() => None,
            _ if name == Name::STRING => Some(program.known(KnownClass::String)),
            _ => (name == Name::LIST).then(|| program.known(KnownClass::List)),
        }
    }
}
