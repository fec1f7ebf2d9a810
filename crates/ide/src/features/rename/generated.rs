//! What Lombok generates. No edit can rename that, and its uses would be left behind.

use slc_defs::hir::{Generated, GeneratedFrom, MemberKind, Modifiers};
use slc_defs::{ClassId, MemberId};

use crate::features::describe::View;
use crate::features::entity::Entity;

/// The generated member or class that `entity` is, or that takes its name from it.
pub(super) fn tied_to(view: View<'_>, entity: Entity) -> Option<Entity> {
    let program = view.program();
    let member = match entity {
        Entity::Class(_) => {
            return view.modifiers(entity).contains(Modifiers::IMPLICIT).then_some(entity);
        }
        Entity::Member(member) if member.generated_from(view.db).is_some() => return Some(entity),
        Entity::Member(member) if member.key.kind == MemberKind::Field => member,
        _ => return None,
    };
    let made_for = |class: ClassId, origin| {
        let is_tied =
            |it: &&Generated| it.origin == origin && it.decl.key.kind == MemberKind::Method;
        let found = program.scope(class).outline.generated.iter().find(is_tied)?;
        Some(MemberId { class, key: found.decl.key })
    };
    let builders = program.info(member.class).member_classes.values();
    let in_builders =
        builders.filter_map(|&it| made_for(it, GeneratedFrom::OuterMember(member.key)));
    made_for(member.class, GeneratedFrom::Member(member.key))
        .or_else(|| in_builders.min_by_key(|it| program.info(it.class).name().as_str()))
        .map(Entity::Member)
}
