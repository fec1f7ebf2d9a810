//! The methods that must keep one name, because one object answers for them all.

use rustc_hash::FxHashSet;
use slc_defs::hir::Modifiers;
use slc_defs::{ClassId, File, MemberId, Name};

use super::{Editable, check_editable};
use crate::features::RenameError;
use crate::features::describe::View;
use crate::features::entity::Entity;
use crate::features::overriding::{Inherited, instance_methods, joined_in};
use crate::features::subtypes::{Reach, map_subtypes_with};
use crate::file_links::FileBody;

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
