//! Jumps from a name: to its declaration, its type, its supertypes and what implements it.

use std::cmp::Ordering;
use std::sync::Arc;

use slc_defs::hir::Modifiers;
use slc_refs::{Method, TyKind};

use super::cursor::Cursor;
use super::entity::Entity;
use super::implicit_calls::first_call;
use super::subtypes::{Reach, map_subtypes};
use super::{Symbol, Usage, lambdas};
use crate::Location;

/// Orders places by path and offset.
pub(super) fn in_text_order(left: &Location, right: &Location) -> Ordering {
    let by_path = left.path().as_str().cmp(right.path().as_str());
    by_path.then(left.range.start().cmp(&right.range.start()))
}

fn in_order(mut places: Vec<Location>) -> Vec<Location> {
    places.sort_by(in_text_order);
    places.dedup();
    places
}

pub(super) fn definition(cursor: &Cursor<'_>) -> Vec<Location> {
    let (chief, all) = (cursor.occurrence, cursor.reader.at(cursor.occurrence.token));
    let named = match chief.entity {
        Entity::InferredType(_) => return type_definition(cursor),
        _ if cursor.in_comment.is_some() => &[chief],
        _ if cursor.class().is_some() || chief.usage == Usage::Declaration || all.is_empty() => {
            &[chief]
        }
        _ => all,
    };
    in_order(named.iter().filter_map(|it| cursor.view().location(it.entity)).collect())
}

pub(super) fn type_definition(cursor: &Cursor<'_>) -> Vec<Location> {
    let (view, Some(ty)) = (cursor.view(), cursor.ty()) else { return Vec::new() };
    let entities = match ty.element().kind() {
        TyKind::Variable(variable) => vec![Entity::TypeVariable(variable)],
        _ => view.program().classes_of(ty.element()).map(Entity::Class).collect(),
    };
    entities.into_iter().filter_map(|entity| view.location(entity)).collect()
}

pub(super) fn super_declarations(cursor: &Cursor<'_>) -> Vec<Location> {
    let (view, entity) = (cursor.view(), cursor.occurrence.entity);
    let program = view.program();
    let above: Vec<_> = match (entity, cursor.class()) {
        (Entity::Member(constructor), Some(_)) => {
            Vec::from_iter(first_call(view, constructor).map(|call| Entity::Member(call.callee)))
        }
        (_, Some(class)) => program.supertypes(class).all().map(Entity::Class).collect(),
        (Entity::Member(member), None) => {
            let all = Vec::from_iter(
                view.method(member).into_iter().flat_map(|it| program.overridden_methods(it)),
            );
            let is_direct = |method: &&&Arc<Method>| {
                !all.iter()
                    .any(|it| program.overridden_methods(it).any(|above| above.id == method.id))
            };
            all.iter().filter(is_direct).map(|it| Entity::Member(it.id)).collect()
        }
        _ => Vec::new(),
    };
    above.into_iter().filter_map(|entity| view.location(entity)).collect()
}

pub(super) fn implementations(cursor: &Cursor<'_>) -> Vec<Location> {
    let entity = cursor.class().map_or(cursor.occurrence.entity, Entity::Class);
    in_order(
        [declared_implementations(cursor), lambdas::implementing(cursor.view(), entity)].concat(),
    )
}

fn declared_implementations(cursor: &Cursor<'_>) -> Vec<Location> {
    if let Some(class) = cursor.class() {
        return map_subtypes(cursor.view(), class, Reach::All, |view, subtype| {
            view.location(Entity::Class(subtype))
        });
    }
    let Entity::Member(member) = cursor.occurrence.entity else { return Vec::new() };
    let Some(method) = cursor.view().method(member) else { return Vec::new() };
    if method.modifiers.intersects(Modifiers::STATIC | Modifiers::PRIVATE | Modifiers::FINAL) {
        return Vec::new();
    }
    let is_interface = cursor.view().program().info(member.class).is_interface();
    map_subtypes(cursor.view(), member.class, Reach::All, |view, subtype| {
        let program = view.program();
        let as_member =
            |method: &Arc<Method>| program.method_in(program.this_type(subtype), method);
        let (namesakes, inherited) =
            (program.methods_named(subtype, member.key.name), as_member(method));
        let mut others = namesakes.iter().filter(|it| it.id != member);
        // A class may implement an interface with a method that it inherits from elsewhere.
        let found = others.find(|other| {
            is_interface
                && !other.modifiers.is_abstract()
                && program.is_subsignature(&as_member(other), &inherited)
                || program.overridden_methods(other).any(|above| above.id == member)
        })?;
        view.location(Entity::Member(found.id))
    })
}

pub(super) fn direct_supertypes(cursor: &Cursor<'_>) -> Vec<Symbol> {
    let (view, Some(class)) = (cursor.view(), cursor.class()) else { return Vec::new() };
    view.program().supertypes(class).all().filter_map(|above| view.class_symbol(above)).collect()
}

pub(super) fn direct_subtypes(cursor: &Cursor<'_>) -> Vec<Symbol> {
    let Some(class) = cursor.class() else { return Vec::new() };
    map_subtypes(cursor.view(), class, Reach::Direct, |view, subtype| view.class_symbol(subtype))
}
