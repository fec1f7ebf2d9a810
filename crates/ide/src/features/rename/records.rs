//! A record component, its accessor and its parameter of the canonical constructor have one name
//! (JLS 8.10.3, 8.10.4).

use slc_defs::MemberId;
use slc_defs::hir::{MemberKind, Modifiers};

use crate::features::describe::View;
use crate::features::entity::{Entity, owner_of_parameter};

/// The accessor of the component that an entity is or stands for, or else the entity itself.
pub(super) fn accessor_or_itself(view: View<'_>, entity: Entity) -> Entity {
    let accessor = component(view, entity).and_then(|MemberId { class, key }| {
        view.program().declared_methods(class, key.name).find(|method| method.formals.is_empty())
    });
    accessor.map_or(entity, |accessor| Entity::Member(accessor.id))
}

fn component(view: View<'_>, entity: Entity) -> Option<MemberId> {
    let (host, local) = match entity {
        Entity::Member(member) => {
            return view.modifiers(entity).contains(Modifiers::COMPONENT).then_some(member);
        }
        Entity::Local(host, local) => (host, local),
        _ => return None,
    };
    let (program, typed) = (view.program(), view.typed().filter(|typed| typed.member == host)?);
    let (owner, _) =
        owner_of_parameter(typed, local).filter(|it| it.0.key.kind == MemberKind::Constructor)?;
    let (constructor, components) = (view.method(owner)?, program.record_components(owner.class));
    let formals = constructor.formals.iter().map(|it| program.erasure_in(constructor, it.ty));
    let is_canonical = formals.eq(components.iter().map(|it| program.erasure(it.ty)));
    let namesake = components.iter().find(|it| it.id.key.name == typed.body[local].name.name);
    namesake.filter(|_| is_canonical).map(|component| component.id)
}
