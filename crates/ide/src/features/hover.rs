//! Hover: a name's header, value, storage and documentation.

use slc_codegen::Slots;
use slc_defs::hir::LocalKind;
use slc_refs::{Signature, TypedBody, Value};

use super::cursor::Cursor;
use super::describe::View;
use super::entity::Entity;
use super::{Hover, SymbolKind};
use crate::edit::shortened;

/// How many characters of a constant are shown.
const VALUE_WIDTH: usize = 200;

pub(super) fn hover(cursor: &Cursor<'_>) -> Option<Hover> {
    let (view, entity) = (cursor.view(), cursor.occurrence.entity);
    let created = cursor.created_type().map(|ty| view.program().type_name(ty));
    let mut description = description(view, entity);
    let mut signature = match (entity, cursor.instantiated(), created) {
        (_, Some(Signature::Method(constructor)), Some(created)) => {
            view.method_text(&constructor, &created)
        }
        (Entity::Member(member), Some(here), _) => view.member_text(member, &here)?,
        (_, _, created) => {
            description.extend(created.map(|created| format!(", here {created}")));
            view.signature(entity)?
        }
    };
    if let Some(value) = constant(view, entity) {
        signature = format!("{signature} = {}", shortened(value.to_string(), VALUE_WIDTH));
    }
    let (documentation, markdown) =
        view.documentation(entity).map(|it| (it.text, it.markdown)).unzip();
    Some(Hover { location: cursor.location(), signature, description, documentation, markdown })
}

/// The value of a constant variable.
pub(super) fn constant(view: View<'_>, entity: Entity) -> Option<&Value> {
    match entity {
        Entity::Local(_, local) => view.body?.typed[local].constant.as_ref(),
        Entity::Member(member) => {
            view.describer().field_constants(view.field(member)?)?.value.as_ref()
        }
        _ => None,
    }
}

fn is_element(view: View<'_>, entity: Entity) -> bool {
    matches!(entity, Entity::Member(it) if view.kind(Entity::Class(it.class)) == SymbolKind::Annotation)
}

fn description(view: View<'_>, entity: Entity) -> String {
    let local = if let Entity::Local(_, id) = entity {
        view.typed().map(|it| it.body[id].kind)
    } else {
        None
    };
    let sort = match view.kind(entity) {
        _ if matches!(entity, Entity::InferredType(_)) => "inferred type",
        _ if local == Some(LocalKind::LambdaParameter) => "lambda parameter",
        _ if local == Some(LocalKind::Binding) => "pattern variable",
        _ if local == Some(LocalKind::Resource) => "resource",
        SymbolKind::Module => "module",
        SymbolKind::Package => "package",
        SymbolKind::Class => "class",
        SymbolKind::Interface => "interface",
        SymbolKind::Enum => "enum",
        SymbolKind::Record => "record",
        SymbolKind::Annotation => "annotation interface",
        SymbolKind::TypeParameter => "type parameter",
        SymbolKind::EnumConstant => "enum constant",
        SymbolKind::RecordComponent => "record component",
        SymbolKind::Method if is_element(view, entity) => "element",
        SymbolKind::Method => "method",
        SymbolKind::Function => "function",
        SymbolKind::Constructor => "constructor",
        SymbolKind::Initializer => "initialiser",
        SymbolKind::InstanceField => "instance field",
        SymbolKind::ClassField => "class field",
        SymbolKind::Global => "global",
        SymbolKind::StaticLocal => "static local",
        SymbolKind::Local => "local",
        SymbolKind::Parameter => "parameter",
        SymbolKind::Label => "label",
    };
    match (entity, view.container(entity)) {
        (Entity::Class(_), Some(container)) => format!("{sort} in {container}"),
        (_, Some(container)) => format!("{sort} of {container}"),
        (Entity::Local(_, local), _) => {
            let slot = |it: &TypedBody| Slots::of_body(view.db, it).of_local(it.member, local);
            match view.body.and_then(|body| slot(&body.typed)) {
                Some(slot) => format!("{sort}, slot {slot}"),
                None => sort.to_owned(),
            }
        }
        (Entity::ArrayMember(_), _) => format!("{sort} of an array"),
        _ => sort.to_owned(),
    }
}
