//! `@EqualsAndHashCode`, `@ToString`, and the field of the log annotations.

use super::annotations::Feature;
use super::class::{Class, formal, primitive};
use super::config::Config;
use crate::hir::{ClassKind, ElementRef, Generated, Modifiers, Primitive};
use crate::synthesize::{ident, of_java_lang, segment, written};

pub(super) fn to_string() -> Generated {
    Generated::method(Modifiers::PUBLIC, of_java_lang("String"), "toString")
}

pub(super) fn add(class: &mut Class) {
    let has = |feature| class.own.has_any(&[feature, Feature::Data, Feature::Value]);
    let (has_equality, has_text) = (has(Feature::EqualsAndHashCode), has(Feature::ToString));
    if has_equality
        && class.header.kind == ClassKind::Class
        && !class.has_method("equals", 1)
        && !class.has_method("hashCode", 0)
    {
        let test = |access, name, parameter| {
            Generated::method(access, primitive(Primitive::Boolean), name)
                .taking([formal(of_java_lang("Object"), parameter)])
        };
        class.add(test(Modifiers::PUBLIC, "equals", "o"));
        let stands_alone = class.header.modifiers.is_final() && class.header.superclass.is_none();
        if !stands_alone && !class.has_method("canEqual", 1) {
            class.add(test(Modifiers::PROTECTED, "canEqual", "other"));
        }
        class.add(Generated::method(Modifiers::PUBLIC, primitive(Primitive::Int), "hashCode"));
    }
    if has_text && class.is_class_or_enum() && !class.has_method("toString", 0) {
        class.add(to_string());
    }
}

pub(super) fn add_logger(class: &mut Class, config: &Config) {
    let logger = class.own.0.iter().find_map(|applied| match applied.feature {
        Feature::Log(logger) => Some(logger),
        Feature::CustomLog => custom_logger(config.text("lombok.log.custom.declaration")?),
        _ => None,
    });
    let Some(logger) = logger.filter(|_| !class.header.kind.is_interface()) else { return };
    let path = logger.split('.').map(|name| segment(ident(name), Vec::new())).collect();
    let mut modifiers = Modifiers::PRIVATE | Modifiers::FINAL;
    modifiers.set(Modifiers::STATIC, config.flag("lombok.log.fieldIsStatic").unwrap_or(true));
    let name = config.text("lombok.log.fieldName").unwrap_or("log");
    class.add_if_new(Generated::field(modifiers, written(ElementRef::Path(path), 0), name));
}

/// The class in `p.Logger p.Factory.create(NAME)`, or in `p.Logger.create(NAME)`.
fn custom_logger(declaration: &str) -> Option<&str> {
    let (names, _) = declaration.split_once('(')?;
    Some(names.split_once(' ').or_else(|| names.rsplit_once('.'))?.0)
}
