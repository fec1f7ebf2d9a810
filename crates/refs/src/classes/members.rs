//! Fields, methods and member classes by name, inherited ones included (JLS 8.2, 9.2).
//!
//! Bodies depend on these queries and not on class scopes, so a new member re-types only the
//! bodies that use its name.

use std::borrow::Cow;
use std::sync::Arc;

use slc_defs::hir::{MemberDecl, MemberKind, Modifiers};
use slc_defs::{ClassId, Db, KnownClass, Name};
use smallvec::SmallVec;

use super::signatures::is_generic;
use crate::{Field, Method, Program, Resolver, Signature, Substitution, Ty, TypeLookup};

pub(super) type Methods = SmallVec<[Arc<Method>; 2]>;

#[salsa::tracked(returns(deref))]
pub(super) fn fields_named(db: &dyn Db, class: ClassId, name: Name) -> SmallVec<[Field; 1]> {
    find_fields(Program::new(db), class, name)
}

#[salsa::tracked(returns(deref))]
pub(super) fn methods_named(db: &dyn Db, class: ClassId, name: Name) -> Methods {
    find_methods(Program::new(db), class, name)
}

#[salsa::tracked(returns(copy))]
pub(super) fn type_named(db: &dyn Db, class: ClassId, name: Name) -> TypeLookup {
    find_type(Program::new(db), class, name)
}

pub(super) fn find_type(program: Program<'_>, class: ClassId, name: Name) -> TypeLookup {
    Resolver::of_class(program, class).search_types(name)
}

pub(super) fn find_fields(
    program: Program<'_>,
    class: ClassId,
    name: Name,
) -> SmallVec<[Field; 1]> {
    program.nearest(class, |owner| program.declared_field(owner, name).copied())
}

pub(super) fn find_methods(program: Program<'_>, class: ClassId, name: Name) -> Methods {
    if name == Name::CONSTRUCTOR {
        let declared = program.declared(class, MemberKind::Constructor, name);
        let all = declared.chain(&program.signatures(class).implicit_constructor);
        return all.filter_map(Signature::as_method).cloned().collect();
    }
    let object = program.implied_object(class);
    let owners = program.hierarchy(class).all().chain(object);
    let owners: SmallVec<[_; 4]> =
        owners.filter(|&it| program.declared_methods(it, name).next().is_some()).collect();
    let mut found = Methods::new();
    for (position, &owner) in owners.iter().enumerate() {
        let is_interface = program.info(owner).is_interface();
        // Interfaces are in no order of inheritance.
        let rivals = if is_interface { &owners[..] } else { &owners[..position] };
        let is_member = |method: &&Arc<Method>| match method.modifiers {
            _ if owner == class => true,
            modifiers if Some(owner) == object && !modifiers.contains(Modifiers::PUBLIC) => false,
            modifiers if is_interface && !is_inheritable(modifiers) => false,
            _ => !rivals.iter().any(|&rival| {
                rival != owner && Some(rival) != object && displaces(program, class, rival, method)
            }),
        };
        found.extend(program.declared_methods(owner, name).filter(is_member).cloned());
    }
    found
}

/// Whether a method of an interface is a member of its subtypes.
pub(crate) fn is_inheritable(modifiers: Modifiers) -> bool {
    !modifiers.intersects(Modifiers::STATIC | Modifiers::PRIVATE)
}

/// Whether `class` has a method of its ancestor `rival` instead of `method`.
fn displaces(program: Program<'_>, class: ClassId, rival: ClassId, method: &Arc<Method>) -> bool {
    let is_interface = program.info(rival).is_interface();
    if program.is_subclass(rival, method.id.class) {
        let inherited = program.formals_in(rival, method);
        let mut overriding = program.declared_like(rival, &inherited);
        return overriding
            .any(|it| !is_interface || rival == class || is_inheritable(it.modifiers));
    }
    let this = program.this_type(class);
    let implements = |other: &Arc<Method>| {
        other.modifiers & (Modifiers::ABSTRACT | Modifiers::PUBLIC) == Modifiers::PUBLIC
            && other.formals.len() == method.formals.len()
            && program
                .is_subsignature(&program.method_in(this, other), &program.method_in(this, method))
    };
    !is_interface && program.declared_methods(rival, method.id.key.name).any(implements)
}

impl<'a> Program<'a> {
    fn declared(
        self,
        class: ClassId,
        kind: MemberKind,
        name: Name,
    ) -> impl Iterator<Item = &'a Signature> {
        let (positions, mut all) = (self.scope(class).named(kind, name), None);
        positions.filter_map(move |position| {
            all.get_or_insert_with(|| self.signatures(class)).members.get(position)
        })
    }

    /// The first field of that name that `class` itself declares.
    pub(crate) fn declared_field(self, class: ClassId, name: Name) -> Option<&'a Field> {
        match self.declared(class, MemberKind::Field, name).next()? {
            Signature::Field(field) => Some(field),
            _ => None,
        }
    }

    /// The methods of that name that `class` itself declares.
    pub fn declared_methods(
        self,
        class: ClassId,
        name: Name,
    ) -> impl Iterator<Item = &'a Arc<Method>> {
        self.declared(class, MemberKind::Method, name).filter_map(Signature::as_method)
    }

    /// Whether a method called `main` has a header that Java 25 can start (JLS 12.1.4).
    pub fn is_main_candidate(self, main: &Method) -> bool {
        let strings = Ty::from(self.known(KnownClass::String)).array(1);
        // A global is never private in its class file.
        (!main.modifiers.contains(Modifiers::PRIVATE) || self.info(main.id.class).is_globals())
            && self.is_same_type(main.result, Ty::VOID)
            && main.formals.len() <= 1
            && main.formals.iter().all(|it| it.ty == strings && !it.is_ref)
    }

    /// The headers of the members of `class`, each with its types. This reads [`Self::signatures`].
    pub(crate) fn declared_members(
        self,
        class: ClassId,
    ) -> impl Iterator<Item = (&'a Arc<MemberDecl>, &'a Signature)> {
        self.scope(class).outline.members.iter().zip(&self.signatures(class).members)
    }

    /// `Object`, if `class` is an interface, which has its public methods without extending it.
    pub(crate) fn implied_object(self, class: ClassId) -> Option<ClassId> {
        self.info(class).is_interface().then(|| self.known(KnownClass::Object))
    }

    /// Whether an error that is already reported may have cost `class` some members.
    pub(crate) fn may_lack_members(self, class: ClassId) -> bool {
        let hierarchy = self.hierarchy(class);
        hierarchy.may_lack_members || self.db.library().has_lost_members(hierarchy.all())
    }

    /// The supertype of `site` that has a generic class's instance member, if it is such a member.
    fn owner_in(self, site: Ty, owner: ClassId, modifiers: Modifiers) -> Option<Ty> {
        let declared = (!modifiers.is_static()).then(|| self.this_type(owner));
        let declared = declared.filter(|it| it.is_parameterized())?;
        self.supertype(site, owner).filter(|&it| it != declared)
    }

    /// The type of a field as a member of `site`, which is captured already (JLS 4.5.2, 4.8).
    pub fn field_type_in(self, site: Ty, field: Field) -> Ty {
        if !is_generic(field.ty) {
            return field.ty;
        }
        let owner = self.owner_in(site, field.id.class, field.modifiers);
        owner.map_or(field.ty, |owner| self.through(owner, field.ty))
    }

    /// A method or constructor with its types as a member of `site`, likewise.
    pub fn method_in(self, site: Ty, method: &Arc<Method>) -> Arc<Method> {
        let owner = method
            .is_generic_in_any_way()
            .then(|| self.owner_in(site, method.id.class, method.modifiers));
        match owner.flatten() {
            None => method.clone(),
            Some(raw) if raw.arguments().is_empty() => Arc::new(self.erased_method(method)),
            Some(owner) => Arc::new(method.substituted(self.substitution(owner))),
        }
    }

    /// A method whose formals, at least, have their types as a member of `class`.
    pub(crate) fn formals_in(self, class: ClassId, method: &Arc<Method>) -> Cow<'_, Arc<Method>> {
        match method.type_parameters.is_empty()
            && !method.formals.iter().any(|it| is_generic(it.ty))
        {
            true => Cow::Borrowed(method),
            false => Cow::Owned(self.method_in(self.this_type(class), method)),
        }
    }

    /// A constructor as a method that returns a `ty`. For a diamond, `ty` has its class's own type
    /// parameters, which become the method's (JLS 15.9.3).
    pub(crate) fn factory(
        self,
        constructor: &Arc<Method>,
        ty: Ty,
        is_diamond: bool,
    ) -> Arc<Method> {
        let class = constructor.id.class;
        if !is_diamond {
            return Arc::new(Method {
                result: ty,
                ..Method::clone(&self.method_in(ty, constructor))
            });
        }
        let own = &self.generics(class).parameters;
        let type_parameters = own.iter().chain(&constructor.type_parameters).copied().collect();
        let generic =
            Method { type_parameters, result: self.this_type(class), ..Method::clone(constructor) };
        let Substitution { variables, values } = self.substitution(ty);
        match values.len().saturating_sub(own.len()) {
            0 => Arc::new(generic),
            outer => Arc::new(generic.substituted(Substitution {
                variables: &variables[..outer],
                values: &values[..outer],
            })),
        }
    }

    /// A method whose arguments took an unchecked conversion, which erases its result and its
    /// exceptions (JLS 15.12.2.6).
    pub(crate) fn with_erased_outcome(self, method: &Method) -> Arc<Method> {
        let throws = method.throws.iter().map(|&ty| self.erasure(ty)).collect();
        Arc::new(Method { result: self.erasure(method.result), throws, ..method.clone() })
    }

    /// The erasure of a method's types (JLS 4.6).
    pub fn erased_method(self, method: &Method) -> Method {
        method.map_signature(Box::default(), |ty| self.erasure(ty))
    }
}
