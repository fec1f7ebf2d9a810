//! Which type a simple name means (JLS 6.5.5).

use slc_defs::hir::{Context, Ident, MemberKey, TypeParameterDecl};
use slc_defs::{ClassId, Dialect, KnownClass, Name, Origin};

use super::{Resolver, Scope};
use crate::{Accessor, Route, TypeVariable};

/// The result of looking for a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeLookup {
    /// It is this class.
    Found(ClassId),
    /// It is this type variable.
    Variable(TypeVariable),
    /// It is this type variable, which static code there may not use.
    NeedsInstance(TypeVariable),
    /// It is this class, which may not be used from there.
    Inaccessible(ClassId),
    /// It could be either.
    Ambiguous(ClassId, ClassId),
    /// An error that is already reported may hide it.
    Unknown,
    /// There is none.
    Missing,
}

impl TypeLookup {
    /// Whether the name means this, whatever outer scopes have.
    pub fn ends_search(self) -> bool {
        !matches!(self, Self::Inaccessible(_) | Self::Unknown | Self::Missing)
    }

    /// The better of two results from the same level of scope, where two classes clash.
    pub(crate) fn merge(self, other: Self) -> Self {
        match (self, other) {
            (Self::Found(first), Self::Found(second)) if first != second => {
                Self::Ambiguous(first, second)
            }
            (Self::Found(_), Self::Ambiguous(..)) => other,
            _ => self.or_else(|| other),
        }
    }

    /// This result, or else what an outer scope has.
    fn or_else(self, outer: impl FnOnce() -> Self) -> Self {
        if self.ends_search() {
            return self;
        }
        let outer = outer();
        if outer.ends_search() || matches!(self, Self::Missing) { outer } else { self }
    }

    fn in_static_code(self, is_static: bool) -> Self {
        match self {
            Self::Variable(variable) if is_static => Self::NeedsInstance(variable),
            _ => self,
        }
    }
}

fn type_parameter(
    class: ClassId,
    method: Option<MemberKey>,
    parameters: &[TypeParameterDecl],
    name: Name,
) -> TypeLookup {
    let position = parameters.iter().position(|parameter| parameter.name.name == name);
    position.map_or(TypeLookup::Missing, |position| {
        TypeLookup::Variable(TypeVariable { class, method, position: position as u32, name })
    })
}

impl Resolver<'_> {
    /// What a simple type name means, `string` and `list` aside. Its token matters only in a body
    /// that declares classes.
    pub fn lookup_type(self, name: Ident) -> TypeLookup {
        self.lookup_type_from(name, None)
    }

    /// What a name means in the braces of the resolver's class, found without the query for that.
    pub(crate) fn search_types(self, name: Name) -> TypeLookup {
        self.lookup_type_from(Ident { name, token: 0 }, self.class)
    }

    fn lookup_type_from(self, name: Ident, searched: Option<ClassId>) -> TypeLookup {
        let mut found = TypeLookup::Missing;
        let mut current = None;
        while let Some(scope) = self.advance(&mut current) {
            // A query remembers the rest of the search.
            if let Scope::Class(around) = scope
                && Some(around.class) != searched
                && self.header_of.is_none()
                && self.program.local(around.class).is_none()
            {
                let rest = self.program.type_named(around.class, name.name);
                return found.or_else(|| rest.in_static_code(around.context == Context::Static));
            }
            let here = self.type_in(scope, name);
            if matches!(here, TypeLookup::Missing) {
                continue;
            }
            found = found.or_else(|| here);
            // A broken import of the name shadows whatever else has it.
            if found.ends_search() || matches!(scope, Scope::SingleImports) {
                break;
            }
        }
        found
    }

    /// What one scope has of a name.
    pub fn type_in(self, scope: Scope<'_>, name: Ident) -> TypeLookup {
        let program = self.program;
        match scope {
            Scope::Header(class) => self.class_parameter(class, name.name),
            Scope::Code { class, member, is_cut_off } => {
                let mut classes = program.local_classes.into_iter();
                let local =
                    classes.find_map(|all| all.in_scope(class.class, name.name, name.token).next());
                match (local, member) {
                    (Some(local), _) => TypeLookup::Found(local),
                    (None, Some(it)) => {
                        type_parameter(class.class, Some(it.key), &it.type_parameters, name.name)
                            .in_static_code(is_cut_off)
                    }
                    (None, None) => TypeLookup::Missing,
                }
            }
            Scope::Class(around) => self
                .type_of_class(around.class, name.name)
                .in_static_code(around.context == Context::Static),
            Scope::Globals(_) => TypeLookup::Missing,
            Scope::SingleImports => self.single_import(name.name),
            Scope::Package => self.package_member(self.package, name.name),
            Scope::OnDemandImports => self.on_demand_import(name.name),
            Scope::ModuleImports => self.module_import(name.name),
        }
    }

    fn class_parameter(self, class: ClassId, name: Name) -> TypeLookup {
        type_parameter(class, None, &self.program.info(class).header.type_parameters, name)
    }

    /// The type variable that a class file names. Only type parameters are searched.
    pub(super) fn binary_variable(self, name: Name) -> TypeLookup {
        let class = self.class.into_iter().flat_map(|class| self.program.enclosing_classes(class));
        let of_method = self.class.zip(self.member).map(|(class, member)| {
            type_parameter(class, Some(member.key), &member.type_parameters, name)
        });
        let of_classes =
            self.header_of.into_iter().chain(class).map(|it| self.class_parameter(it, name));
        of_method
            .into_iter()
            .chain(of_classes)
            .find(|it| it.ends_search())
            .unwrap_or(TypeLookup::Unknown)
    }

    /// A class's own member class shadows its type parameter, which shadows an inherited one.
    fn type_of_class(self, class: ClassId, name: Name) -> TypeLookup {
        if let Some(&declared) = self.program.info(class).member_classes.get(&name) {
            return TypeLookup::Found(declared);
        }
        self.class_parameter(class, name).or_else(|| {
            match self.header_of.is_none().then(|| self.program.hierarchy(class)) {
                Some(all) if all.is_too_deep => TypeLookup::Unknown,
                Some(all) if all.is_complete && !all.has_member_classes => TypeLookup::Missing,
                _ => self.member_type(Route::Scope(class), name),
            }
        })
    }

    /// The member class `name` that a class declares or inherits.
    pub fn member_type(self, route: Route, name: Name) -> TypeLookup {
        let (program, class) = (self.program, route.class());
        let declared = |owner| program.info(owner).member_classes.get(&name).map(|&it| (owner, it));
        let found = program.nearest(class, declared).into_iter().map(|(owner, member)| {
            let is_hidden = !program.is_inherited(class, owner, program.info(member).modifiers);
            let is_own = owner == class && matches!(route, Route::Scope(_));
            if is_own || (!is_hidden && program.can_access_class(self.accessor(), member)) {
                TypeLookup::Found(member)
            } else {
                TypeLookup::Inaccessible(member)
            }
        });
        match found.fold(TypeLookup::Missing, TypeLookup::merge) {
            TypeLookup::Missing if self.may_hide_member_types(route) => TypeLookup::Unknown,
            // The built-in API has only parts of the JDK's internal classes.
            TypeLookup::Missing
                if class.is_binary(program.db)
                    && program.may_lack_classes(self.file, program.info(class).package) =>
            {
                TypeLookup::Unknown
            }
            lookup => lookup,
        }
    }

    /// Whether a broken supertype may be why a member class is not found. A simple name that is
    /// missing beside a missing supertype is most likely a second class to import, so that is said.
    fn may_hide_member_types(self, route: Route) -> bool {
        let header = &self.program.info(route.class()).header;
        let mut written = header.superclass.iter().chain(&header.interfaces);
        !self.program.supertypes(route.class()).is_complete
            && (!matches!(route, Route::Scope(_))
                || header.name.name == Name::EMPTY
                || written.any(|it| it.last_name().is_none()))
    }

    /// The top-level class `package.name`.
    pub fn package_member(self, package: Name, name: Name) -> TypeLookup {
        let (program, file) = (self.program, self.file_scope());
        let own = file.classes.get(&name).filter(|_| package == file.package).copied();
        let from = Accessor { package: file.package, class: None };
        match own.or_else(|| program.find_class(file.root, package, name)) {
            Some(class) if package == file.package || program.can_access_class(from, class) => {
                TypeLookup::Found(class)
            }
            Some(class) => TypeLookup::Inaccessible(class),
            None => TypeLookup::Missing,
        }
    }

    /// The class that `string` or `list` names, unless the file is Java.
    pub fn alias(self, name: Name) -> Option<ClassId> {
        let class = match name {
            Name::STRING => KnownClass::String,
            Name::LIST => KnownClass::List,
            _ => return None,
        };
        let is_sl = self.file.origin(self.program.db) == Origin::Source(Dialect::Sl);
        is_sl.then(|| self.program.known(class))
    }

    /// Looks up a simple name as a type, with `string` and `list` as its last meaning.
    pub fn lookup_type_or_alias(self, name: Ident, may_be_package: bool) -> TypeLookup {
        match self.lookup_type(name) {
            TypeLookup::Missing | TypeLookup::Unknown
                if let Some(class) = self.alias(name.name)
                    && !(may_be_package && self.is_package(name.name)) =>
            {
                TypeLookup::Found(class)
            }
            lookup => lookup,
        }
    }
}
