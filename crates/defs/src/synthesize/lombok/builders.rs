//! `@Builder`, on a class, a constructor or a method.

use super::annotations::{Annotations, Applied, Feature};
use super::class::{Class, Member, formal, member_class, named, primitive, variables};
use super::config::Config;
use super::{constructors, object_methods, singular};
use crate::Name;
use crate::hir::*;
use crate::synthesize::ident;

/// A value that a builder collects.
pub(super) struct Property {
    pub(super) name: String,
    pub(super) ty: TypeRef,
    pub(super) annotations: Annotations,
    pub(super) origin: GeneratedFrom,
}

/// What the methods that set a builder's properties have in common.
pub(super) struct Setters<'a> {
    pub(super) prefix: &'a str,
    pub(super) modifiers: Modifiers,
    pub(super) result: TypeRef,
}

/// What a builder calls in the end.
struct Target {
    properties: Vec<Property>,
    type_parameters: Box<[TypeParameterDecl]>,
    result: TypeRef,
    throws: Box<[TypeRef]>,
    is_static: bool,
}

pub(super) fn properties_of_fields(class: &Class) -> Vec<Property> {
    let property = |field: Member| Property {
        name: class.naming.plain_name(&field),
        ty: field.decl.ty.clone(),
        origin: GeneratedFrom::OuterMember(field.decl.key),
        annotations: field.annotations,
    };
    constructors::fields_of(class, Feature::AllArgsConstructor).into_iter().map(property).collect()
}

/// The name of the builder of a type that is called `built`.
pub(super) fn class_name(built: &str, config: &Config) -> String {
    config.text("lombok.builder.className").unwrap_or("*Builder").replace('*', built)
}

impl Target {
    fn of_class(class: &Class) -> Self {
        Self {
            properties: properties_of_fields(class),
            type_parameters: class.header.type_parameters.clone(),
            result: class.this_type(),
            throws: Box::default(),
            is_static: true,
        }
    }

    fn of_member(class: &Class, member: &Member) -> Self {
        let decl = &member.decl;
        let formals = decl.parameters.iter().zip(&member.formals);
        let properties = formals.map(|(formal, annotations)| Property {
            name: formal.name.name.to_string(),
            ty: formal.ty.clone(),
            annotations: annotations.clone(),
            origin: GeneratedFrom::OuterMember(decl.key),
        });
        let (of_class, throws) = (Self::of_class(class), decl.throws.clone());
        match decl.key.kind {
            _ if member.has(Modifiers::COMPACT) => of_class,
            MemberKind::Constructor => {
                Self { properties: properties.collect(), throws, ..of_class }
            }
            _ => Self {
                properties: properties.collect(),
                type_parameters: decl.type_parameters.clone(),
                result: decl.ty.clone(),
                throws,
                is_static: member.has(Modifiers::STATIC),
            },
        }
    }
}

pub(super) fn add(classes: &mut Vec<Class>, position: usize, config: &Config) {
    let class = &classes[position];
    let is_instantiable = matches!(class.header.kind, ClassKind::Class | ClassKind::Record);
    let requests = class.members.iter().filter_map(|member| {
        let applied = member.annotations.get(Feature::Builder)?.clone();
        match member.decl.key.kind {
            MemberKind::Header if is_instantiable => Some((applied, Target::of_class(class))),
            MemberKind::Constructor | MemberKind::Method => {
                Some((applied, Target::of_member(class, member)))
            }
            _ => None,
        }
    });
    for (applied, target) in requests.collect::<Vec<_>>() {
        add_one(classes, position, &applied, target, config);
    }
}

fn add_one(
    classes: &mut Vec<Class>,
    outer: usize,
    applied: &Applied,
    target: Target,
    config: &Config,
) {
    let access = applied.access("access").unwrap_or(Modifiers::PUBLIC);
    let naming = classes[outer].naming.clone();
    let built = match (&target.result.element, target.result.last_name()) {
        (_, Some(last)) => last.name.to_string(),
        (ElementRef::Primitive(primitive), _) => {
            let (first, rest) = primitive.keyword().split_at(1);
            first.to_uppercase() + rest
        }
        _ => "Void".to_owned(),
    };
    let name = applied.name("builderClassName").map_or(class_name(&built, config), str::to_owned);
    let modifiers = if target.is_static { access | Modifiers::STATIC } else { access };
    let position = member_class(classes, outer, Name::new(&name), |header| {
        (header.modifiers, header.type_parameters) = (modifiers, target.type_parameters.clone());
    });
    let ty = named(ident(&name), variables(&target.type_parameters));

    let builder = &mut classes[position];
    let inner_access = if access == Modifiers::PROTECTED { Modifiers::PUBLIC } else { access };
    let setters = Setters {
        prefix: applied.text("setterPrefix").unwrap_or_default(),
        modifiers: inner_access | naming.finality(),
        result: ty.clone(),
    };
    builder.naming = naming;
    builder.add_if_new(Generated::constructor(Modifiers::empty()));
    target.properties.iter().for_each(|property| add_property(builder, property, &setters));
    let build = applied.name("buildMethodName").unwrap_or("build");
    builder
        .add_if_new(Generated::method(inner_access, target.result, build).throwing(&target.throws));
    builder.add_if_new(object_methods::to_string());

    let start = Generated::method(modifiers, ty.clone(), start_name(applied));
    add_start(&mut classes[outer], start.generic_in(&target.type_parameters));
    if applied.is_set("toBuilder") {
        // A static method's type parameters stand for the class's, in order.
        let class = &mut classes[outer];
        let own = variables(&class.header.type_parameters);
        let ty =
            if own.len() == target.type_parameters.len() { named(ident(&name), own) } else { ty };
        add_start(class, Generated::method(access, ty, "toBuilder"));
    }
}

pub(super) fn start_name(applied: &Applied) -> &str {
    applied.text("builderMethodName").unwrap_or("builder")
}

/// Adds a method that gives a builder, unless it has no name or is written.
pub(super) fn add_start(class: &mut Class, method: Generated) {
    let name = method.decl.key.name;
    if name != Name::EMPTY && !class.has_method(name.as_str(), 0) {
        class.add(method);
    }
}

/// Adds the fields and methods of one property. A written builder's code may use the fields.
pub(super) fn add_property(builder: &mut Class, property: &Property, setters: &Setters<'_>) {
    let Property { name, ty, annotations, origin } = property;
    if let Some(applied) = annotations.get(Feature::Singular) {
        return singular::add(builder, property, applied, setters);
    }
    let mut field = |ty, suffix| {
        let field = Generated::field(Modifiers::PRIVATE, ty, &format!("{name}{suffix}"));
        builder.add_if_new(field.made_for(*origin));
    };
    if annotations.has(Feature::BuilderDefault) {
        field(primitive(Primitive::Boolean), "$set");
        field(ty.clone(), "$value");
    } else {
        field(ty.clone(), "");
    }
    let setter = setters.method(&builder.naming.join(setters.prefix, name), property);
    builder.add_if_new(setter.taking([formal(ty.clone(), name)]));
}

impl Setters<'_> {
    pub(super) fn method(&self, name: &str, property: &Property) -> Generated {
        Generated::method(self.modifiers, self.result.clone(), name).made_for(property.origin)
    }
}
