//! The methods that overriding makes one.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use slc_defs::hir::{MemberKind, Modifiers};
use slc_defs::{ClassId, KnownClass, MemberId, Name};
use slc_refs::{Method, Program};

use super::describe::View;
use super::entity::Entity;
use super::subtypes::{Reach, map_subtypes};

/// A method as it is declared, and as a member of some class.
pub(super) struct Inherited<'a> {
    pub(super) declared: &'a Arc<Method>,
    pub(super) member: Arc<Method>,
}

/// The instance methods with this name that `class` declares or inherits, or would inherit if
/// nothing overrode them.
pub(super) fn instance_methods(
    program: Program<'_>,
    class: ClassId,
    name: Name,
) -> Vec<Inherited<'_>> {
    let (own, this) = (program.info(class), program.this_type(class));
    let object = own.is_interface().then(|| program.known(KnownClass::Object));
    let mut found: Vec<Inherited<'_>> = Vec::new();
    for owner in program.hierarchy(class).all().chain(object) {
        let package = program.info(owner).package;
        for declared in program.declared_methods(owner, name) {
            let member = program.method_in(this, declared);
            // It is overridden from its own package, and so by whatever overrides that.
            let overrides_it = |below: &Inherited<'_>| {
                program.info(below.member.id.class).package == package
                    && program.is_subsignature(&below.member, &member)
            };
            let is_visible = match declared.modifiers & (Modifiers::ACCESS | Modifiers::STATIC) {
                Modifiers::PUBLIC => true,
                Modifiers::PROTECTED => Some(owner) != object,
                other => {
                    other.is_empty() && (package == own.package || found.iter().any(overrides_it))
                }
            };
            found.extend(is_visible.then_some(Inherited { declared, member }));
        }
    }
    found
}

/// The methods that are one with `method` in `class`, itself included if the class has it.
pub(super) fn joined_in(
    program: Program<'_>,
    class: ClassId,
    method: MemberId,
) -> Vec<Inherited<'_>> {
    let namesakes = instance_methods(program, class, method.key.name).into_iter();
    let (mut joined, mut others): (Vec<_>, Vec<_>) =
        namesakes.partition(|it| it.member.id == method);
    // Below a raw type, a method may match another only by way of a third.
    let mut next = 0;
    while let Some(known) = joined.get(next).map(|it| it.member.clone()) {
        let overridden: Vec<_> =
            program.overridden_methods(joined[next].declared).map(|it| it.id).collect();
        let is_joined = |other: &mut Inherited<'_>| {
            program.are_override_equivalent(&known, &other.member)
                || overridden.contains(&other.member.id)
                || program.overridden_methods(other.declared).any(|above| above.id == known.id)
        };
        joined.extend(others.extract_if(.., is_joined));
        next += 1;
    }
    joined
}

/// The methods that a call of one method may run, and those whose calls may run it. Another
/// implementation of a method that it overrides is neither.
pub(super) struct Overriding {
    method: MemberId,
    /// Those that it overrides.
    pub(super) above: FxHashSet<MemberId>,
    /// Those that are one with it in some subclass in source.
    joined: FxHashSet<MemberId>,
}

impl Overriding {
    /// For a method that may override or be overridden.
    pub(super) fn of(view: View<'_>, entity: Entity) -> Option<Self> {
        let Entity::Member(member) = entity else { return None };
        let is_virtual = member.key.kind == MemberKind::Method
            && !view.modifiers(entity).intersects(Modifiers::PRIVATE | Modifiers::STATIC);
        let method = view.method(member).filter(|_| is_virtual)?;
        let above = view.program().overridden_methods(method).map(|it| it.id).collect();
        let mut joined = FxHashSet::default();
        // Any class may be below one of the library, and `contains` knows an override when it sees one.
        if !member.class.is_binary(view.db) {
            let each = map_subtypes(view, member.class, Reach::All, |view, class| {
                Some(Vec::from_iter(
                    joined_in(view.program(), class, member).iter().map(|it| it.member.id),
                ))
            });
            joined.extend(each.into_iter().flatten().filter(|it| *it != member));
        }
        Some(Self { method: member, above, joined })
    }

    /// Whether a method that is declared elsewhere is among them.
    pub(super) fn reaches_further(&self) -> bool {
        !self.above.is_empty() || !self.joined.is_empty()
    }

    /// Whether `other` is the method or one of them.
    pub(super) fn contains(&self, view: View<'_>, other: Entity) -> bool {
        let Entity::Member(other) = other else { return false };
        let overrides_it = |method: &Arc<Method>| {
            view.program().overridden_methods(method).any(|above| above.id == self.method)
        };
        other.key.name == self.method.key.name
            && (other == self.method
                || self.above.contains(&other)
                || self.joined.contains(&other)
                || view.method(other).is_some_and(overrides_it))
    }
}
