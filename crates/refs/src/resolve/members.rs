//! Fields and methods by name, inherited ones included (JLS 8.2, 9.2).
//!
//! Bodies depend on these queries and not on class scopes, so a new member re-types only the
//! bodies that use its name.

use std::sync::Arc;

use slc_defs::hir::{MemberKind, Modifiers};
use slc_defs::{ClassId, Db, KnownClass, Name};
use smallvec::SmallVec;

use crate::{Field, Method, Program, Signature};

type Methods = SmallVec<[Arc<Method>; 2]>;

#[salsa::tracked(returns(deref))]
pub(crate) fn fields_named(db: &dyn Db, class: ClassId, name: Name) -> SmallVec<[Field; 1]> {
    find_fields(Program::new(db), class, name)
}

#[salsa::tracked(returns(deref))]
pub(crate) fn methods_named(db: &dyn Db, class: ClassId, name: Name) -> Methods {
    find_methods(Program::new(db), class, name)
}

pub(crate) fn find_fields(
    program: Program<'_>,
    class: ClassId,
    name: Name,
) -> SmallVec<[Field; 1]> {
    program
        .nearest(class, |owner| program.declared(owner, MemberKind::Field, name).next()?.as_field())
}

pub(crate) fn find_methods(program: Program<'_>, class: ClassId, name: Name) -> Methods {
    if name == Name::CONSTRUCTOR {
        let declared = program.declared(class, MemberKind::Constructor, name);
        let all = declared.chain(&program.signatures(class).default_constructor);
        return all.filter_map(Signature::as_method).cloned().collect();
    }
    let hierarchy = program.hierarchy(class);
    let mut found = Methods::new();
    for &owner in hierarchy.superclasses() {
        let below = found.len();
        for method in program.declared_methods(owner, name) {
            if !found[..below].iter().any(|lower| lower.formals == method.formals) {
                found.push(method.clone());
            }
        }
    }
    for &owner in hierarchy.interfaces() {
        let is_inherited = |method: &&Arc<Method>| {
            !method.modifiers.intersects(Modifiers::STATIC | Modifiers::PRIVATE)
        };
        for method in program.declared_methods(owner, name).filter(is_inherited) {
            if !found.iter().any(|other| supersedes(program, other, method)) {
                found.retain(|other| !supersedes(program, method, other));
                found.push(method.clone());
            }
        }
    }
    if program.info(class).is_interface() {
        for method in program.declared_methods(program.known(KnownClass::Object), name) {
            let is_public = method.modifiers.contains(Modifiers::PUBLIC);
            if is_public && !found.iter().any(|other| other.formals == method.formals) {
                found.push(method.clone());
            }
        }
    }
    found.retain(|method| !program.is_bridge(method));
    found
}

/// Whether a class that could inherit both methods has `method` instead of an interface's `other`.
fn supersedes(program: Program<'_>, method: &Method, other: &Method) -> bool {
    let (owner, other_owner) = (method.id.class, other.id.class);
    let is_concrete = || {
        method.modifiers & (Modifiers::ABSTRACT | Modifiers::PUBLIC) == Modifiers::PUBLIC
            && !program.info(owner).is_interface()
    };
    method.formals == other.formals
        && program.info(other_owner).is_interface()
        && (is_concrete() || program.is_subclass(owner, other_owner))
}

impl<'a> Program<'a> {
    fn declared(
        self,
        class: ClassId,
        kind: MemberKind,
        name: Name,
    ) -> impl Iterator<Item = &'a Signature> {
        let positions = self.scope(class).named(kind, name);
        positions.filter_map(move |position| self.signatures(class).members.get(position))
    }

    /// The methods of that name that `class` itself declares, the library's bridges included.
    pub fn declared_methods(
        self,
        class: ClassId,
        name: Name,
    ) -> impl Iterator<Item = &'a Arc<Method>> {
        self.declared(class, MemberKind::Method, name).filter_map(Signature::as_method)
    }

    /// Whether a library method only records that an erased supertype's method is implemented.
    pub fn is_bridge(self, method: &Method) -> bool {
        method.modifiers.contains(Modifiers::BRIDGE)
            && method.id.class.file(self.db).origin(self.db) == slc_defs::Origin::Library
    }

    /// The methods above its class that `method` overrides or hides, nearest first.
    pub fn overridden_methods(self, method: &Method) -> impl Iterator<Item = &'a Arc<Method>> {
        let class = method.id.class;
        let object = self.info(class).is_interface().then(|| self.known(KnownClass::Object));
        let above = self.hierarchy(class).all().skip(1).chain(object);
        let namesakes =
            above.flat_map(move |owner| self.declared_methods(owner, method.id.key.name));
        namesakes.filter(move |other| {
            let is_member = if Some(other.id.class) == object {
                other.modifiers.contains(Modifiers::PUBLIC)
            } else {
                self.can_override(class, other)
            };
            other.formals == method.formals && is_member
        })
    }

    /// Whether a method of `class` with the same signature overrides or hides its ancestor's.
    pub(crate) fn can_override(self, class: ClassId, method: &Method) -> bool {
        let owner = self.info(method.id.class);
        let is_visible = method.modifiers.intersects(Modifiers::PUBLIC | Modifiers::PROTECTED)
            || (!method.modifiers.contains(Modifiers::PRIVATE)
                && owner.package == self.info(class).package);
        is_visible && !(owner.is_interface() && method.modifiers.is_static())
    }
}
