//! Everything that can be named at a place, alone or after a dot.
//!
//! A scope only offers spellings here. The lookups say what each means, so a list cannot differ
//! from what the checker finds.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{Context, Ident, LocalId, MemberKind, Modifiers, Placement, TypeParameterDecl};
use slc_defs::{ClassId, Name};

use super::{Candidates, CodePlace, EnclosingClass, FieldLookup, Resolver, Scope, VariableLookup};
use crate::{Field, Method, Route, Ty, TypeLookup, TypeVariable, static_imports};

/// What a name stands for. A field or method has its types as a member of what it is found in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    /// A local variable, parameter or pattern variable.
    Local(LocalId),
    /// A field, enum constant or global.
    Field(Field),
    /// One overload of a method or function.
    Method(Arc<Method>),
    /// A class or interface.
    Class(ClassId),
    /// A type parameter.
    TypeVariable(TypeVariable),
}

/// A name, and one thing that it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    /// The name.
    pub name: Name,
    /// What it means.
    pub definition: Definition,
    /// Whether the code there has the object or the call that it belongs to. Static code has none.
    pub is_usable: bool,
}

/// Names of different namespaces do not shadow each other (JLS 6.5).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Namespace {
    Variable,
    Method,
    Type,
}

type Spellings = Vec<(Namespace, Name)>;

fn type_names(names: impl Iterator<Item = Name>) -> impl Iterator<Item = (Namespace, Name)> {
    let mut names: Vec<_> = names.collect();
    names.sort_unstable_by_key(|name| name.as_str());
    names.into_iter().map(|name| (Namespace::Type, name))
}

fn parameter_names(all: &[TypeParameterDecl]) -> impl Iterator<Item = (Namespace, Name)> {
    all.iter().map(|parameter| (Namespace::Type, parameter.name.name))
}

fn has_this_for(around: Option<EnclosingClass>, member: Modifiers) -> bool {
    member.is_static() || around.is_some_and(|it| it.context == Context::Instance)
}

impl Resolver<'_> {
    /// What each simple name that `is_wanted` means, nearest first. What is shadowed is left out.
    ///
    /// Only the host can list a package, so of the top-level classes this gives those that the file
    /// declares or imports by name.
    pub fn enumerate(
        self,
        code: Option<CodePlace<'_>>,
        is_wanted: impl Fn(Name) -> bool,
    ) -> Vec<Binding> {
        let locals = code.map(CodePlace::locals).unwrap_or_default();
        let mut nearest = FxHashMap::default();
        for (typed, &id) in code.iter().flat_map(|it| std::iter::repeat(it.typed)).zip(&locals) {
            let local = &typed.body[id];
            nearest.entry(local.name.name).or_insert((id, typed.class_id(local.class)));
        }
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        let spellings = self.scopes().flat_map(|scope| self.spellings_in(scope, code, &locals));
        for (namespace, name) in spellings.filter(|it| is_wanted(it.1) && seen.insert(*it)) {
            let mut add =
                |(definition, is_usable)| found.push(Binding { name, definition, is_usable });
            match namespace {
                Namespace::Variable => {
                    self.variable_named(name, nearest.get(&name).copied())
                        .into_iter()
                        .for_each(add);
                }
                Namespace::Method => {
                    let (candidates, around) = self.lookup_methods(name);
                    for method in candidates.usable.iter().map(|it| it.member(self.program)) {
                        let is_usable = has_this_for(around, method.modifiers);
                        add((Definition::Method(method), is_usable));
                    }
                }
                Namespace::Type => {
                    match self.lookup_type(Ident { name, token: code.map_or(0, |it| it.token) }) {
                        TypeLookup::Found(class) => add((Definition::Class(class), true)),
                        TypeLookup::Variable(it) => add((Definition::TypeVariable(it), true)),
                        TypeLookup::NeedsInstance(it) => add((Definition::TypeVariable(it), false)),
                        _ => {}
                    }
                }
            }
        }
        found
    }

    fn variable_named(
        self,
        name: Name,
        local: Option<(LocalId, ClassId)>,
    ) -> Option<(Definition, bool)> {
        match self.lookup_variable(name, local) {
            VariableLookup::Local(id, is_cut_off) => Some((Definition::Local(id), !is_cut_off)),
            VariableLookup::Field(FieldLookup::Found(field), around) => {
                let site = around.map(|it| self.program.this_type(it.class));
                let ty = site.map_or(field.ty, |site| self.program.field_type_in(site, field));
                Some((
                    Definition::Field(Field { ty, ..field }),
                    has_this_for(around, field.modifiers),
                ))
            }
            VariableLookup::Field(..) => None,
        }
    }

    /// The names that a scope may have.
    fn spellings_in(
        self,
        scope: Scope<'_>,
        code: Option<CodePlace<'_>>,
        locals: &[LocalId],
    ) -> Spellings {
        let (program, file, mut found) = (self.program, self.file_scope(), Spellings::new());
        let imports = file.header.imports.iter();
        match scope {
            Scope::Header(class) => {
                found.extend(parameter_names(&program.info(class).header.type_parameters));
            }
            Scope::Code { class, member, .. } => {
                if let Some(CodePlace { typed, .. }) = code {
                    let is_own = |owner| typed.class_id(owner) == class.class;
                    let own =
                        locals.iter().map(|&id| &typed.body[id]).filter(|it| is_own(it.class));
                    found.extend(own.map(|local| (Namespace::Variable, local.name.name)));
                    let classes = typed.body.classes.values().rev();
                    let own =
                        classes.filter(|it| it.placement == Placement::Local && is_own(it.parent));
                    found.extend(own.map(|class| (Namespace::Type, class.decl.header.name.name)));
                }
                found
                    .extend(member.into_iter().flat_map(|it| parameter_names(&it.type_parameters)));
            }
            Scope::Class(EnclosingClass { class, .. }) | Scope::Globals(class) => {
                self.add_member_spellings(class, &mut found);
                found.extend(parameter_names(&program.info(class).header.type_parameters));
            }
            Scope::SingleImports => {
                let single = imports.filter(|import| !import.is_on_demand);
                for name in single.filter_map(|import| Some(import.path.last()?.name)) {
                    let all = [Namespace::Variable, Namespace::Method, Namespace::Type];
                    found.extend(all.map(|namespace| (namespace, name)));
                }
            }
            Scope::Package => found.extend(type_names(file.classes.keys().copied())),
            Scope::OnDemandImports => {
                for &class in static_imports(program.db, self.file).on_demand.iter().flatten() {
                    self.add_member_spellings(class, &mut found);
                }
                let of_types =
                    imports.filter(|it| it.is_on_demand && !it.is_static && !it.is_module);
                for class in of_types.filter_map(|import| self.import_target(import).class()) {
                    found.extend(type_names(program.info(class).member_classes.keys().copied()));
                }
            }
            Scope::ModuleImports => {}
        }
        found
    }

    /// Adds the names of what a class and its ancestors declare, its own first.
    fn add_member_spellings(self, class: ClassId, found: &mut Spellings) {
        let program = self.program;
        let object = program.implied_object(class);
        for owner in program.hierarchy(class).all().chain(object) {
            found.extend(program.scope(owner).outline.members.iter().filter_map(|member| {
                match member.key.kind {
                    MemberKind::Field => Some((Namespace::Variable, member.key.name)),
                    MemberKind::Method => Some((Namespace::Method, member.key.name)),
                    MemberKind::Constructor | MemberKind::Initializer | MemberKind::Header => None,
                }
            }));
        }
        let owners = program.hierarchy(class).all();
        found.extend(type_names(
            owners.flat_map(|it| program.info(it).member_classes.keys().copied()),
        ));
    }

    /// The accessible fields, methods and member classes of `site` whose names are wanted, static or
    /// not, its own first. `route` says how each class of `site` is reached.
    pub fn enumerate_members(
        self,
        site: Ty,
        route: impl Fn(ClassId) -> Route,
        is_wanted: impl Fn(Name) -> bool,
    ) -> Vec<Binding> {
        let program = self.program;
        let captured = program.class_types_of(site).into_iter().map(|ty| program.capture(ty));
        let sites: Vec<_> = captured.filter_map(|ty| Some((ty, route(ty.class()?)))).collect();
        let mut spellings = Spellings::new();
        sites
            .iter()
            .for_each(|(_, route)| self.add_member_spellings(route.class(), &mut spellings));
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        for (namespace, name) in
            spellings.into_iter().filter(|it| is_wanted(it.1) && seen.insert(*it))
        {
            let field = |&(site, route)| match self.lookup_field(route, name) {
                FieldLookup::Found(it) => {
                    Some(Definition::Field(Field { ty: program.field_type_in(site, it), ..it }))
                }
                _ => None,
            };
            let class = |&(_, route)| match self.member_type(route, name) {
                TypeLookup::Found(class) => Some(Definition::Class(class)),
                _ => None,
            };
            let definitions = match namespace {
                Namespace::Variable => Vec::from_iter(sites.iter().find_map(field)),
                Namespace::Type => Vec::from_iter(sites.iter().find_map(class)),
                Namespace::Method => {
                    self.methods_of(&sites, name).map(Definition::Method).collect()
                }
            };
            found.extend(definitions.into_iter().map(|definition| Binding {
                name,
                definition,
                is_usable: true,
            }));
        }
        found
    }

    /// The methods of a name in some class types. Of several with one signature, the first counts.
    fn methods_of(self, sites: &[(Ty, Route)], name: Name) -> impl Iterator<Item = Arc<Method>> {
        let (mut candidates, mut seen) = (Candidates::default(), FxHashSet::default());
        sites
            .iter()
            .for_each(|&(site, route)| self.add_methods(site, route, name, &mut candidates));
        let methods = candidates.usable.into_iter().map(move |it| it.member(self.program));
        methods.filter(move |method| seen.insert(method.formals.clone()))
    }
}
