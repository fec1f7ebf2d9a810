//! Fields and methods by name, inherited ones included (JLS 8.2, 9.2).
//!
//! Bodies depend on these queries and not on class scopes, so a new member re-types only the
//! bodies that use its name.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{MemberKind, Modifiers};
use slc_defs::{ClassId, Db, KnownClass, Name};
use smallvec::{SmallVec, smallvec};

use crate::{Field, Formal, Method, Program, Signature};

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
    program.nearest(class, |owner| program.declared_field(owner, name).copied())
}

pub(crate) fn find_methods(program: Program<'_>, class: ClassId, name: Name) -> Methods {
    if name == Name::CONSTRUCTOR {
        let declared = program.declared(class, MemberKind::Constructor, name);
        let all = declared.chain(&program.signatures(class).default_constructor);
        return all.filter_map(Signature::as_method).cloned().collect();
    }
    let hierarchy = program.hierarchy(class);
    // Only methods with the same formals displace one another, so each such group is kept apart.
    let mut groups = FxHashMap::<&[Formal], SmallVec<[(usize, &Arc<Method>); 1]>>::default();
    let mut order = 0..;
    for &owner in hierarchy.superclasses() {
        for (method, rank) in program.declared_methods(owner, name).zip(&mut order) {
            let group = groups.entry(&method.formals).or_default();
            if group.first().is_none_or(|(_, lower)| lower.id.class == owner) {
                group.push((rank, method));
            }
        }
    }
    for &owner in hierarchy.interfaces() {
        let is_inherited = |method: &&Arc<Method>| {
            !method.modifiers.intersects(Modifiers::STATIC | Modifiers::PRIVATE)
        };
        let inherited = program.declared_methods(owner, name).filter(is_inherited);
        for (method, rank) in inherited.zip(&mut order) {
            let group = groups.entry(&method.formals).or_default();
            if !group.iter().any(|(_, other)| supersedes(program, other, method)) {
                group.retain(|(_, other)| !supersedes(program, method, other));
                group.push((rank, method));
            }
        }
    }
    if program.info(class).is_interface() {
        let of_object = program.declared_methods(program.known(KnownClass::Object), name);
        let public = of_object.filter(|method| method.modifiers.contains(Modifiers::PUBLIC));
        for (method, rank) in public.zip(&mut order) {
            groups.entry(&method.formals).or_insert_with(|| smallvec![(rank, method)]);
        }
    }
    let mut found: SmallVec<[_; 4]> = groups.into_values().flatten().collect();
    found.sort_unstable_by_key(|&(rank, _)| rank);
    found
        .into_iter()
        .map(|(_, method)| method)
        .filter(|it| !program.is_bridge(it))
        .cloned()
        .collect()
}

/// Whether a class that could inherit both methods has `method` instead of an interface's `other`.
fn supersedes(program: Program<'_>, method: &Method, other: &Method) -> bool {
    let (owner, other_owner) = (method.id.class, other.id.class);
    let is_concrete = || {
        method.modifiers & (Modifiers::ABSTRACT | Modifiers::PUBLIC) == Modifiers::PUBLIC
            && !program.info(owner).is_interface()
    };
    program.info(other_owner).is_interface()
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

    /// The first field of that name that `class` itself declares.
    pub(crate) fn declared_field(self, class: ClassId, name: Name) -> Option<&'a Field> {
        match self.declared(class, MemberKind::Field, name).next()? {
            Signature::Field(field) => Some(field),
            _ => None,
        }
    }

    /// The methods of that name that `class` itself declares, the library's bridges included.
    pub fn declared_methods(
        self,
        class: ClassId,
        name: Name,
    ) -> impl Iterator<Item = &'a Arc<Method>> {
        self.declared(class, MemberKind::Method, name).filter_map(Signature::as_method)
    }

    /// Those of [`Self::declared_methods`] that have the name and formals of `like`.
    pub(crate) fn declared_like(
        self,
        class: ClassId,
        like: &Method,
    ) -> impl Iterator<Item = &'a Arc<Method>> {
        let name = like.id.key.name;
        let mut namesakes = self.declared_methods(class, name).peekable();
        let signatures = namesakes.peek().map(|_| self.signatures(class));
        let indexed = signatures.and_then(|all| {
            let positions = all.overloads.as_ref()?.positions(name, &like.formals);
            Some(positions.iter().filter_map(|&position| all.members[position].as_method()))
        });
        let searched = indexed.is_none().then_some(namesakes);
        let found = indexed.into_iter().flatten().chain(searched.into_iter().flatten());
        found.filter(move |it| it.id.key.name == name && it.formals == like.formals)
    }

    /// Whether an error that is already reported may have cost `class` a member of this name. A
    /// supertype with type arguments is unknown, but has no names beyond those of its erasure.
    pub(crate) fn may_lack_member(self, class: ClassId, name: Name) -> bool {
        if !self.hierarchy(class).may_lack_members {
            return false;
        }
        let (mut pending, mut seen) = (vec![class], FxHashSet::default());
        while let Some(next) = pending.pop() {
            let hierarchy = self.hierarchy(next);
            for owner in hierarchy.all() {
                let (info, direct) = (self.info(owner), self.supertypes(owner));
                let has_name = || {
                    info.member_classes.contains_key(&name)
                        || !self.fields_named(owner, name).is_empty()
                        || !self.methods_named(owner, name).is_empty()
                };
                if hierarchy.is_too_deep
                    || info.modifiers.contains(Modifiers::BROKEN)
                    || !direct.is_complete && direct.erased.is_empty()
                    || next != class && has_name()
                {
                    return true;
                }
                pending.extend(direct.erased.iter().filter(|it| seen.insert(**it)));
            }
        }
        // With no such supertype, the error is a cycle.
        seen.is_empty()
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
        above.flat_map(move |owner| self.declared_like(owner, method)).filter(move |other| {
            if Some(other.id.class) == object {
                other.modifiers.contains(Modifiers::PUBLIC)
            } else {
                self.can_override(class, other)
            }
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
