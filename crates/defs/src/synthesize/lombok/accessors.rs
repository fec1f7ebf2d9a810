//! `@Getter`, `@Setter` and `@With`, and the names that `@Accessors` gives them.

use super::annotations::{Annotations, Feature};
use super::class::{Class, Member, formal, void};
use crate::hir::{ClassKind, ElementRef, Generated, Modifiers, Primitive};

/// How accessors are named.
#[derive(Clone, Default)]
pub(super) struct Naming {
    pub(super) is_fluent: bool,
    /// Whether setters return `this`. Unless it is said, fluent ones do.
    pub(super) is_chained: Option<bool>,
    pub(super) is_final: bool,
    /// Whether a `boolean` is named like any other field, with no `is`.
    pub(super) omits_is: bool,
    /// Whether `xAxis` gives `getxAxis`.
    pub(super) follows_beans: bool,
    pub(super) prefixes: Vec<String>,
}

impl Naming {
    /// The naming inside a declaration with these annotations.
    pub(super) fn with(self, annotations: &Annotations) -> Self {
        let Some(accessors) = annotations.get(Feature::Accessors) else { return self };
        Self {
            is_fluent: accessors.flag("fluent").unwrap_or(self.is_fluent),
            is_chained: accessors.flag("chain").or(self.is_chained),
            is_final: accessors.flag("makeFinal").unwrap_or(self.is_final),
            prefixes: accessors.list("prefix").map_or(self.prefixes, Vec::from),
            ..self
        }
    }

    /// A field's name without its prefix. A field that has none of the prefixes gets no accessor.
    fn property(&self, field: &str) -> Option<String> {
        let without = |prefix: &String| {
            let mut rest = field.strip_prefix(prefix.as_str())?.chars();
            let first = rest.next()?;
            if prefix.is_empty() {
                return Some(field.to_owned());
            }
            // `m` is a prefix of `mName`, but not of `mouse`.
            let is_mid_word = prefix.ends_with(char::is_alphabetic) && first.is_lowercase();
            (!is_mid_word).then(|| first.to_lowercase().chain(rest).collect())
        };
        match self.prefixes.is_empty() {
            true => Some(field.to_owned()),
            false => self.prefixes.iter().find_map(without),
        }
    }

    /// What a constructor or a builder calls a field.
    pub(super) fn plain_name(&self, field: &Member) -> String {
        let name = field.decl.key.name.as_str();
        self.clone().with(&field.annotations).property(name).unwrap_or_else(|| name.to_owned())
    }

    /// `verb` and `name` as one name in camel case.
    pub(super) fn join(&self, verb: &str, name: &str) -> String {
        let mut rest = name.chars();
        let first = rest.next();
        if verb.is_empty() || self.follows_beans && rest.as_str().starts_with(char::is_uppercase) {
            return [verb, name].concat();
        }
        verb.chars().chain(first.into_iter().flat_map(char::to_uppercase)).chain(rest).collect()
    }

    pub(super) fn finality(&self) -> Modifiers {
        if self.is_final { Modifiers::FINAL } else { Modifiers::empty() }
    }

    /// The name of an accessor, then the others under which it counts as written.
    fn names(&self, feature: Feature, field: &Member) -> Option<Vec<String>> {
        let property = self.property(field.decl.key.name.as_str())?;
        if self.is_fluent && feature != Feature::With {
            return Some(vec![property]);
        }
        let is_flag = !self.omits_is
            && field.decl.ty.dimensions == 0
            && field.decl.ty.element == ElementRef::Primitive(Primitive::Boolean);
        let verbs: &[&str] = match feature {
            Feature::Getter if is_flag => &["is", "get"],
            Feature::Getter => &["get"],
            Feature::Setter => &["set"],
            _ => &["with"],
        };
        let after_is = property
            .strip_prefix("is")
            .filter(|rest| is_flag && rest.starts_with(|first: char| !first.is_lowercase()));
        let stems = after_is.into_iter().chain([property.as_str()]);
        Some(stems.flat_map(|stem| verbs.iter().map(move |verb| self.join(verb, stem))).collect())
    }
}

pub(super) fn add(class: &mut Class) {
    let fields = class.fields();
    for feature in [Feature::Getter, Feature::Setter, Feature::With] {
        for field in &fields {
            if let Some(accessor) = accessor(class, feature, field) {
                class.add(accessor.made_for(field.origin()));
            }
        }
    }
}

/// The access of the accessor that the field or its class asks for.
fn access(class: &Class, feature: Feature, field: &Member) -> Option<Modifiers> {
    if let Some(own) = field.annotations.get(feature) {
        return own.access("value");
    }
    let (implied_by, suits_class): (&[_], _) = match feature {
        Feature::Getter => (&[Feature::Data, Feature::Value], class.is_class_or_enum()),
        Feature::Setter => (&[Feature::Data], class.is_class_or_enum()),
        _ => (&[], matches!(class.header.kind, ClassKind::Class | ClassKind::Record)),
    };
    match class.own.get(feature) {
        _ if !suits_class || !field.is_property() => None,
        Some(of_class) => of_class.access("value"),
        None => class.own.has_any(implied_by).then_some(Modifiers::PUBLIC),
    }
}

fn accessor(class: &Class, feature: Feature, field: &Member) -> Option<Generated> {
    let access = access(class, feature, field)?;
    let naming = class.naming.clone().with(&field.annotations);
    let names = naming.names(feature, field)?;
    if names.iter().any(|name| class.has_method(name, usize::from(feature != Feature::Getter))) {
        return None;
    }
    let kept = field.decl.modifiers & (Modifiers::STATIC | Modifiers::DEPRECATED);
    let (mut modifiers, ty) = (access | kept | naming.finality(), field.decl.ty.clone());
    let result = match feature {
        Feature::Getter => return Some(Generated::method(modifiers, ty, &names[0])),
        Feature::Setter if field.has(Modifiers::FINAL) => return None,
        Feature::Setter => match naming.is_chained.unwrap_or(naming.is_fluent) {
            true if !kept.is_static() => class.this_type(),
            _ => void(),
        },
        _ if kept.is_static() || field.is_fixed() => return None,
        _ => {
            modifiers |= class.header.modifiers & Modifiers::ABSTRACT;
            class.this_type()
        }
    };
    let value = formal(ty, field.decl.key.name.as_str());
    Some(Generated::method(modifiers, result, &names[0]).taking([value]))
}
