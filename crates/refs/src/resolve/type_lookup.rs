//! Which class a simple name means (JLS 6.5.5): local, member, imported, then on demand.

use slc_defs::hir::Ident;
use slc_defs::{ClassId, Db, File, FileScope, Name, file_scope};

use super::access::{Accessor, Route};
use crate::Program;

/// The place where a type name is written.
#[derive(Clone, Copy, Debug)]
pub struct TypeScope {
    /// Its file.
    pub file: File,
    /// The innermost class whose member classes are in scope.
    pub class: Option<ClassId>,
    /// The class whose `extends` or `implements` clause it is in. Lookups from there must ask for
    /// as few supertypes as they can, since each such question may close a cycle.
    pub header_of: Option<ClassId>,
}

impl TypeScope {
    /// Inside a class's braces.
    pub fn of_members(program: Program<'_>, class: ClassId) -> Self {
        Self { file: class.file(program.db), class: Some(class), header_of: None }
    }

    /// In a class's `extends` and `implements` clauses.
    pub fn of_header(program: Program<'_>, class: ClassId) -> Self {
        Self {
            file: class.file(program.db),
            class: program.info(class).outer,
            header_of: Some(class),
        }
    }

    /// Outside any class.
    pub fn of_file(file: File) -> Self {
        Self { file, class: None, header_of: None }
    }

    pub(crate) fn accessor(self, program: Program<'_>) -> Accessor {
        match self.class {
            Some(class) => program.accessor(class),
            None => Accessor { package: file_scope(program.db, self.file).package, class: None },
        }
    }
}

/// The result of looking for a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeLookup {
    /// It is this one.
    Found(ClassId),
    /// It is this one, which may not be used from there.
    Inaccessible(ClassId),
    /// It could be either.
    Ambiguous(ClassId, ClassId),
    /// An error that is already reported may hide it.
    Unknown,
    /// There is none.
    Missing,
}

impl TypeLookup {
    fn ends_search(self) -> bool {
        matches!(self, Self::Found(_) | Self::Ambiguous(..))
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
        if outer.ends_search() || self == Self::Missing { outer } else { self }
    }
}

/// What a simple name means inside a top-level or member class.
#[salsa::tracked(returns(copy))]
fn type_named(db: &dyn Db, class: ClassId, name: Name) -> TypeLookup {
    let program = Program::new(db).at_home_in(class);
    program.search_outward(TypeScope::of_members(program, class), Ident { name, token: 0 })
}

impl Program<'_> {
    /// What a simple type name means, `string` and `list` aside. Its token matters only in a body
    /// that declares classes.
    pub fn lookup_type(self, scope: TypeScope, name: Ident) -> TypeLookup {
        let Some(class) = scope.class else { return self.lookup_in_file(scope, name.name) };
        let local =
            self.local_classes.and_then(|all| all.in_scope(class, name.name, name.token).next());
        match local {
            Some(local) => TypeLookup::Found(local),
            None if scope.header_of.is_some() || self.local(class).is_some() => {
                self.search_outward(scope, name)
            }
            None => type_named(self.db, class, name.name),
        }
    }

    fn search_outward(self, scope: TypeScope, name: Ident) -> TypeLookup {
        let Some(class) = scope.class else { return self.lookup_type(scope, name) };
        let hierarchy = scope.header_of.is_none().then(|| self.hierarchy(class));
        let member = match hierarchy {
            Some(all) if all.is_complete && !all.has_member_classes => TypeLookup::Missing,
            _ => self.member_type(scope, Route::Scope(class), name.name),
        };
        let is_cut_short = hierarchy.is_some_and(|all| all.is_too_deep);
        let member = if is_cut_short && member == TypeLookup::Missing {
            TypeLookup::Unknown
        } else {
            member
        };
        member.or_else(|| {
            self.lookup_type(TypeScope { class: self.info(class).outer, ..scope }, name)
        })
    }

    /// The member class `name` that a class declares or inherits.
    pub fn member_type(self, scope: TypeScope, route: Route, name: Name) -> TypeLookup {
        let class = route.class();
        let declared = |owner| self.info(owner).member_classes.get(&name).map(|&it| (owner, it));
        let found = self.nearest(class, declared).into_iter().map(|(owner, member)| {
            let is_hidden = !self.is_inherited(class, owner, self.info(member).modifiers);
            let is_own = owner == class && matches!(route, Route::Scope(_));
            if is_own || (!is_hidden && self.can_access_class(scope.accessor(self), member)) {
                TypeLookup::Found(member)
            } else {
                TypeLookup::Inaccessible(member)
            }
        });
        match found.fold(TypeLookup::Missing, TypeLookup::merge) {
            TypeLookup::Missing
                if self.may_hide_member_types(route)
                    && self.may_be_in_erasure(scope, class, name) =>
            {
                TypeLookup::Unknown
            }
            lookup => lookup,
        }
    }

    /// Whether a broken supertype may be why a member class is not found. A simple name that is
    /// missing beside a missing supertype is most likely a second class to import, so that is said.
    fn may_hide_member_types(self, route: Route) -> bool {
        let header = &self.info(route.class()).header;
        let is_unsupported =
            || header.superclass.iter().chain(&header.interfaces).any(|it| it.path().is_empty());
        !self.supertypes(route.class()).is_complete
            && (!matches!(route, Route::Scope(_))
                || header.name.name == Name::EMPTY
                || is_unsupported())
    }

    /// Whether a member class may come from the supertypes of `class` that have type arguments, or
    /// from any others that are missing.
    fn may_be_in_erasure(self, scope: TypeScope, class: ClassId, name: Name) -> bool {
        let erased = &self.supertypes(class).erased;
        let may_have = |&it: &ClassId| {
            let all = self.hierarchy(it);
            !all.is_complete
                || all.all().any(|owner| self.info(owner).member_classes.contains_key(&name))
        };
        // A lookup from a header or an import must not ask for a whole hierarchy.
        erased.is_empty()
            || scope.header_of.is_some()
            || scope.class.is_none()
            || erased.iter().any(may_have)
    }

    /// The top-level class `package.name`.
    pub(crate) fn package_member(self, file: &FileScope, package: Name, name: Name) -> TypeLookup {
        let own = file.classes.get(&name).filter(|_| package == file.package).copied();
        let from = Accessor { package: file.package, class: None };
        match own.or_else(|| self.find_class(file.root, package, name)) {
            Some(class) if file.root.is_none() || self.can_access_class(from, class) => {
                TypeLookup::Found(class)
            }
            Some(class) => TypeLookup::Inaccessible(class),
            None => TypeLookup::Missing,
        }
    }

    fn lookup_in_file(self, scope: TypeScope, name: Name) -> TypeLookup {
        let file = file_scope(self.db, scope.file);
        match self.single_import(scope.file, file, name) {
            TypeLookup::Missing => {}
            imported => return imported,
        }
        self.package_member(file, file.package, name)
            .or_else(|| self.on_demand_import(scope, file, name))
    }
}
