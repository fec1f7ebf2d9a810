//! The methods that must keep one name, because one object answers for them all.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, File, KnownClass, MemberId, Name};
use slc_refs::{Method, Program};

use super::{Editable, check_editable};
use crate::features::RenameError;
use crate::features::describe::View;
use crate::features::entity::Entity;
use crate::features::subtypes::{Reach, map_subtypes_with};
use crate::file_links::FileBody;

/// A method as it is declared, and as a member of some class.
struct Inherited<'a> {
    declared: &'a Arc<Method>,
    member: Arc<Method>,
}

/// The instance methods with this name that `class` declares or inherits, or would inherit if
/// nothing overrode them.
fn instance_methods(program: Program<'_>, class: ClassId, name: Name) -> Vec<Inherited<'_>> {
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
fn joined_in(program: Program<'_>, class: ClassId, method: MemberId) -> Vec<Inherited<'_>> {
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

/// Every method joined to `start` by overriding, at any remove. Fails if one cannot be edited, or
/// if the name `new` would join them to another.
pub(super) fn family(
    view: View<'_>,
    start: MemberId,
    new: Name,
    unchecked: &[File],
    editable: &Editable,
) -> Result<FxHashSet<MemberId>, RenameError> {
    let db = view.db;
    let mut family = FxHashSet::from_iter([start]);
    // A search below a class covers the methods that it finds declared there.
    let mut covered = FxHashSet::default();
    let mut pending = vec![start];
    while let Some(member) = pending.pop() {
        if covered.contains(&member) {
            continue;
        }
        let visit = |view: View<'_>, class: ClassId| {
            let (program, joined) = (view.program(), joined_in(view.program(), class, member));
            for method in &joined {
                check_editable(view, Entity::Member(method.member.id), editable)?;
            }
            let clashes = |other: &Inherited<'_>| {
                joined.iter().any(|it| {
                    program.are_override_equivalent(&it.member, &other.member)
                        || program.have_same_erasure(it.declared, other.declared)
                })
            };
            let Some(other) = instance_methods(program, class, new).into_iter().find(clashes)
            else {
                return Ok((class, joined.iter().map(|it| it.member.id).collect()));
            };
            let location =
                view.location(Entity::Member(other.member.id)).ok_or(RenameError::NoSymbol)?;
            let (class, signature) = (program.class_name(class), program.signature(&other.member));
            let reason = format!("`{class}` already has a method `{signature}`");
            Err(RenameError::Conflict { location, reason })
        };
        let body = member.class.as_local(db).and_then(|(host, _)| FileBody::of(db, host));
        let view = View { body: body.as_ref(), ..view };
        let mut found = vec![visit(view, member.class)];
        if !view
            .modifiers(Entity::Member(member))
            .intersects(Modifiers::PRIVATE | Modifiers::STATIC)
        {
            found.extend(map_subtypes_with(
                view,
                member.class,
                Reach::All,
                unchecked,
                |view, class| Some(visit(view, class)),
            ));
        }
        for entry in found {
            let (class, joined): (ClassId, Vec<MemberId>) = entry?;
            covered.extend(joined.iter().filter(|it| it.class == class).copied());
            pending.extend(joined.into_iter().filter(|other| family.insert(*other)));
        }
    }
    Ok(family)
}
