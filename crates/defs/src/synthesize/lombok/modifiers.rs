//! The modifiers that `@Value`, `@FieldDefaults`, `@UtilityClass` and `@Builder.Default` change.

use std::sync::Arc;

use super::annotations::Feature;
use super::class::{Class, Member};
use super::config::Config;
use crate::hir::{ClassKind, MemberKind, Modifiers};

pub(super) fn apply(classes: &mut [Class], position: usize, config: &Config) {
    let class = &mut classes[position];
    if !class.is_class_or_enum() {
        return;
    }
    let is_class = class.header.kind == ClassKind::Class;
    let (is_value, is_utility) =
        (class.own.has(Feature::Value), class.own.has(Feature::UtilityClass) && is_class);
    if is_utility || is_class && is_value && !class.own.has(Feature::NonFinal) {
        class.header.modifiers |= Modifiers::FINAL;
    }
    let defaults = class.own.get(Feature::FieldDefaults);
    let is_private = is_value || config.is_set("lombok.fieldDefaults.defaultPrivate");
    let access = match defaults.filter(|it| it.text("level").is_some()) {
        Some(defaults) => defaults.access("level"),
        None => is_private.then_some(Modifiers::PRIVATE),
    };
    let is_final = defaults
        .and_then(|it| it.flag("makeFinal"))
        .unwrap_or(is_value || config.is_set("lombok.fieldDefaults.defaultFinal"));
    let has_builder = class.own.has_any(&[Feature::Builder, Feature::SuperBuilder]);
    for member in &mut class.members {
        let mut modifiers = member.decl.modifiers;
        let kind = member.decl.key.kind;
        if is_utility && matches!(kind, MemberKind::Field | MemberKind::Method) {
            modifiers |= Modifiers::STATIC;
        } else if kind == MemberKind::Field && member.is_property() {
            modifiers |= field_defaults(member, access, is_final);
        }
        // The initialiser moves to the builder, and leaves the field for a constructor to set.
        if has_builder && member.annotations.has(Feature::BuilderDefault) {
            modifiers -= Modifiers::DEFINED;
        }
        if modifiers != member.decl.modifiers {
            Arc::make_mut(&mut member.decl).modifiers = modifiers;
        }
    }
    if is_utility {
        let is_nested = classes[position].parent.is_some();
        for (index, other) in classes.iter_mut().enumerate() {
            if other.parent == Some(position) || is_nested && index == position {
                other.header.modifiers |= Modifiers::STATIC;
            }
        }
    }
}

fn field_defaults(field: &Member, access: Option<Modifiers>, is_final: bool) -> Modifiers {
    let has_access = field.decl.modifiers.intersects(Modifiers::ACCESS)
        || field.annotations.has(Feature::PackagePrivate);
    let mut added = access.filter(|_| !has_access).unwrap_or_default();
    added.set(Modifiers::FINAL, is_final && !field.annotations.has(Feature::NonFinal));
    added
}
