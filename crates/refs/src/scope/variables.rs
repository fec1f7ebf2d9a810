//! Which variable a simple name means (JLS 6.5.6).

use slc_defs::hir::{Context, LocalId};
use slc_defs::{ClassId, Db, MemberId, Name, Owner, Site};

use super::{EnclosingClass, Resolver, Scope};
use crate::{Field, Route, static_imports};

/// The result of looking for a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldLookup {
    /// It is this one.
    Found(Field),
    /// It could be either.
    Ambiguous(Field, Field),
    /// It is this one, which may not be used from there.
    Inaccessible(Field),
    /// It is a global that is declared after this use.
    Later(Field),
    /// An error that is already reported may hide it.
    Unknown,
    /// There is none.
    Missing,
}

/// The result of looking for a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableLookup {
    /// A local variable or parameter, and whether static code lies between it and the use.
    Local(LocalId, bool),
    /// A field, and the enclosing class that it is a member of, unless it is imported.
    Field(FieldLookup, Option<EnclosingClass>),
}

impl FieldLookup {
    /// The more telling of two failures.
    fn or(self, other: Self) -> Self {
        if matches!(self, Self::Missing) { other } else { self }
    }

    /// The better of two results from the same level of scope, where two fields clash.
    pub(crate) fn merge(self, other: Self) -> Self {
        match (self, other) {
            (Self::Found(first), Self::Found(second)) if first.id != second.id => {
                Self::Ambiguous(first, second)
            }
            (Self::Ambiguous(..), _) => self,
            (_, Self::Found(_) | Self::Ambiguous(..)) => other,
            _ => self.or(other),
        }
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

impl Resolver<'_> {
    /// What a simple name means as a variable. `local` is the nearest local of that name, with the
    /// class whose code declares it: a field of a class between the two comes first.
    pub fn lookup_variable(self, name: Name, local: Option<(LocalId, ClassId)>) -> VariableLookup {
        let mut failure = FieldLookup::Missing;
        let mut current = None;
        while let Some(scope) = self.advance(&mut current) {
            if let (Scope::Code { class, is_cut_off, .. }, Some((local, owner))) = (scope, local)
                && class.class == owner
            {
                return VariableLookup::Local(local, is_cut_off);
            }
            let around = scope.members_of();
            match self.field_in(scope, name) {
                // More likely, it is inherited from a supertype that is in error.
                FieldLookup::Found(field)
                    if matches!(failure, FieldLookup::Unknown)
                        && !field.modifiers.is_static()
                        && around.is_some_and(|it| it.context != Context::Instance) =>
                {
                    break;
                }
                found @ (FieldLookup::Found(_) | FieldLookup::Ambiguous(..)) => {
                    return VariableLookup::Field(found, around);
                }
                other => failure = failure.or(other),
            }
        }
        VariableLookup::Field(failure, None)
    }

    /// The field or global of a name that one scope has.
    pub fn field_in(self, scope: Scope<'_>, name: Name) -> FieldLookup {
        let imports = || static_imports(self.program.db, self.file);
        match scope {
            Scope::SingleImports => self.imported_field(imports().named(name), name),
            Scope::OnDemandImports => {
                self.imported_field(imports().on_demand.iter().copied(), name)
            }
            _ => match scope.members_of().map(|it| self.lookup_field(Route::Scope(it.class), name))
            {
                Some(FieldLookup::Found(field)) if self.is_later_global(field) => {
                    FieldLookup::Later(field)
                }
                found => found.unwrap_or(FieldLookup::Missing),
            },
        }
    }

    /// The field `name` that a class declares or inherits.
    pub fn lookup_field(self, route: Route, name: Name) -> FieldLookup {
        let program = self.program;
        let judge = |&field: &Field| {
            if program.can_access(self.accessor(), field.id.class, field.modifiers, route) {
                FieldLookup::Found(field)
            } else {
                FieldLookup::Inaccessible(field)
            }
        };
        match program.fields_named(route.class(), name) {
            [] if program.may_lack_members(route.class()) => FieldLookup::Unknown,
            [only] => judge(only),
            fields => fields.iter().map(judge).fold(FieldLookup::Missing, FieldLookup::merge),
        }
    }

    fn imported_field(
        self,
        classes: impl Iterator<Item = Option<ClassId>>,
        name: Name,
    ) -> FieldLookup {
        let each = classes.map(|class| {
            match class.map(|class| self.lookup_field(Route::Qualifier(class), name)) {
                Some(FieldLookup::Found(it)) if !it.modifiers.is_importable() => {
                    FieldLookup::Missing
                }
                Some(FieldLookup::Inaccessible(_)) => FieldLookup::Missing,
                lookup => lookup.unwrap_or(FieldLookup::Unknown),
            }
        });
        each.fold(FieldLookup::Missing, FieldLookup::merge)
    }

    /// A global is in scope from its own declaration on.
    fn is_later_global(self, field: Field) -> bool {
        let db = self.program.db;
        let user = self.class.zip(self.member).map(|(class, it)| MemberId { class, key: it.key });
        field.modifiers.is_static()
            && self.program.info(field.id.class).is_globals()
            && user.is_some_and(|user| {
                matches!(Owner::of_member(db, user), Owner::Member(it) if is_declared_before(db, it, field.id))
            })
    }

    /// Whether one member of a class is declared before another of the same class.
    pub(crate) fn precedes(self, first: MemberId, second: MemberId) -> bool {
        match self.program.local(first.class) {
            Some(local) => local.scope.position(first.key) < local.scope.position(second.key),
            None => is_declared_before(self.program.db, first, second),
        }
    }
}
