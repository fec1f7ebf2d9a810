//! A record component, its accessor and its parameter of the canonical constructor have one name
//! (JLS 8.10.3, 8.10.4).

use slc_defs::MemberId;
use slc_defs::hir::Modifiers;
use slc_refs::is_canonical;

use crate::features::describe::View;
use crate::features::entity::{Entity, owner_of_parameter};
use crate::file_links::component_named;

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
    let (owner, _) = owner_of_parameter(typed, local)?;
    let component = component_named(program, owner.class, typed.body[local].name.name)?;
    is_canonical(program, view.method(owner)?).then_some(component)
}
