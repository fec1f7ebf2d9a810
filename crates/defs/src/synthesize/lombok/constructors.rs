//! The three constructor annotations, and the constructors that other annotations imply.

use super::annotations::Feature;
use super::class::{Class, Member, formal};
use super::config::Config;
use crate::hir::{ClassKind, Generated, MemberKind, Modifiers};

const EXPLICIT: [Feature; 3] =
    [Feature::NoArgsConstructor, Feature::RequiredArgsConstructor, Feature::AllArgsConstructor];

/// The fields that the constructor of one of the three annotations takes.
pub(super) fn fields_of(class: &Class, feature: Feature) -> Vec<Member> {
    let is_required = |field: &Member| {
        let is_non_null = field.annotations.has_any(&[Feature::NonNull, Feature::OtherNonNull]);
        !field.has(Modifiers::DEFINED) && (field.has(Modifiers::FINAL) || is_non_null)
    };
    let mut fields = class.fields();
    fields.retain(|field| match feature {
        _ if !field.is_property() => false,
        Feature::AllArgsConstructor => !field.is_fixed(),
        Feature::RequiredArgsConstructor => is_required(field),
        _ => false,
    });
    fields
}

pub(super) fn add(class: &mut Class, config: &Config) {
    if !class.is_class_or_enum() {
        return;
    }
    let own = class.own.clone();
    for applied in own.0.iter().filter(|it| EXPLICIT.contains(&it.feature)) {
        let Some(access) = applied.access("access") else { continue };
        let is_unset = |field: &Member| {
            field.has(Modifiers::FINAL) && !field.annotations.has(Feature::BuilderDefault)
        };
        let leaves_finals = applied.feature == Feature::NoArgsConstructor
            && !applied.is_set("force")
            && fields_of(class, Feature::RequiredArgsConstructor).iter().any(is_unset);
        add_one(class, applied.feature, access, applied.name("staticName"), leaves_finals);
    }
    let bundle = own.get(Feature::Value).or(own.get(Feature::Data));
    if !own.has_any(&EXPLICIT) && class.existing(MemberKind::Constructor).next().is_none() {
        let all = Feature::AllArgsConstructor;
        if own.has(Feature::Builder) {
            add_one(class, all, Modifiers::empty(), None, false);
        } else if own.has(Feature::UtilityClass) {
            class.add(Generated::constructor(Modifiers::PRIVATE));
        } else if let Some(bundle) = bundle {
            let feature = if bundle.feature == Feature::Value {
                all
            } else {
                Feature::RequiredArgsConstructor
            };
            add_one(class, feature, Modifiers::PUBLIC, bundle.name("staticConstructor"), false);
        }
    }
    if bundle.is_some()
        && config.is_set("lombok.noArgsConstructor.extraPrivate")
        && class.header.superclass.is_none()
        && !own.has(Feature::NoArgsConstructor)
        && !has_constructor(class, 0)
    {
        class.add(Generated::constructor(Modifiers::PRIVATE));
    }
    if let Some(builder) = own.get(Feature::Builder) {
        let count = fields_of(class, Feature::AllArgsConstructor).len();
        class.lacks_constructor = (!has_constructor(class, count)).then_some((builder.span, count));
    }
}

/// Whether any constructor, tolerated or not, may take `count` arguments.
fn has_constructor(class: &Class, count: usize) -> bool {
    let written = class.members.iter().map(|it| &it.decl);
    written.chain(class.generated.iter().map(|it| &it.decl)).any(|it| {
        it.key.kind == MemberKind::Constructor
            && (it.parameters.len() == count
                || it.modifiers.intersects(Modifiers::VARARGS | Modifiers::BROKEN))
    })
}

fn add_one(
    class: &mut Class,
    feature: Feature,
    access: Modifiers,
    factory: Option<&str>,
    leaves_finals: bool,
) {
    let fields = fields_of(class, feature);
    let formals = fields.iter().map(|it| formal(it.decl.ty.clone(), &class.naming.plain_name(it)));
    let formals: Vec<_> = formals.collect();
    let is_private = factory.is_some() || class.header.kind == ClassKind::Enum;
    let constructor = Generated::constructor(if is_private { Modifiers::PRIVATE } else { access });
    class.add(Generated { leaves_finals, ..constructor.taking(formals.clone()) });
    if let Some(name) = factory {
        let factory = Generated::method(access | Modifiers::STATIC, class.this_type(), name);
        class.add(factory.generic_in(&class.header.type_parameters).taking(formals));
    }
}
