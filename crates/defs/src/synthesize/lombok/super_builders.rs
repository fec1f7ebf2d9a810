//! `@SuperBuilder`: an abstract builder that extends the superclass's, and one that implements it.

use super::annotations::Feature;
use super::builders::{self, Setters};
use super::class::{Class, formal, member_class, named, variables, void};
use super::config::Config;
use super::object_methods;
use crate::hir::*;
use crate::synthesize::{ident, segment, written};

/// A name for a type parameter that shadows none that the builder needs: `B`, `B2` and so on.
fn unused_name(class: &Class, letter: &str) -> Ident {
    let mut taken = vec![class.header.name.name];
    taken.extend(class.header.type_parameters.iter().map(|it| it.name.name));
    let fields = class.members.iter().filter(|it| it.decl.key.kind == MemberKind::Field);
    for ty in fields.map(|it| &it.decl.ty).chain(&class.header.superclass) {
        ty.walk(&mut |part| taken.extend(part.segments().map(|(name, _)| name.name)));
    }
    let (mut name, mut number) = (ident(letter), 1);
    while taken.contains(&name.name) {
        number += 1;
        name = ident(&format!("{letter}{number}"));
    }
    name
}

/// The builder of `superclass`, whose last two type arguments are `last`.
fn inherited_builder(superclass: &TypeRef, last: &[TypeRef], config: &Config) -> Option<TypeRef> {
    let (name, arguments) = superclass.segments().next_back()?;
    let builder = ident(&builders::class_name(name.name.as_str(), config));
    let builder = segment(builder, [arguments.unwrap_or_default(), last].concat());
    let path = superclass.segments().map(|(name, _)| segment(name, Vec::new()));
    Some(written(ElementRef::Path(path.chain([builder]).collect()), 0))
}

pub(super) fn add(classes: &mut Vec<Class>, outer: usize, config: &Config) {
    let class = &classes[outer];
    let Some(applied) = class.own.get(Feature::SuperBuilder).cloned() else { return };
    if class.header.kind != ClassKind::Class {
        return;
    }
    let (header, this, naming) = (class.header.clone(), class.this_type(), class.naming.clone());
    let properties = builders::properties_of_fields(class);
    let name = ident(&builders::class_name(header.name.name.as_str(), config));
    let (generics, own) = (&header.type_parameters, variables(&header.type_parameters));
    let builder_of = |last: &[TypeRef]| named(name, [&own, last].concat());
    let names = ["C", "B"].map(|letter| unused_name(class, letter));
    let last = names.map(|name| named(name, Vec::new()));
    let any_builder = builder_of(&[(); 2].map(|()| written(ElementRef::Wildcard(None), 0)));
    let build = applied.name("buildMethodName").unwrap_or("build");

    let position = member_class(classes, outer, name.name, |it| {
        let bounded = names.into_iter().zip([this.clone(), builder_of(&last)]);
        let added = bounded.map(|(name, bound)| TypeParameterDecl { name, bounds: [bound].into() });
        it.modifiers = Modifiers::PUBLIC | Modifiers::STATIC | Modifiers::ABSTRACT;
        it.type_parameters = generics.iter().cloned().chain(added).collect();
        it.superclass =
            header.superclass.as_ref().and_then(|it| inherited_builder(it, &last, config));
    });
    let builder = &mut classes[position];
    let [built, itself] = last;
    let setters = Setters {
        prefix: applied.text("setterPrefix").unwrap_or_default(),
        modifiers: Modifiers::PUBLIC | naming.finality(),
        result: itself.clone(),
    };
    builder.naming = naming;
    if applied.is_set("toBuilder") {
        let fill = Generated::method(Modifiers::PROTECTED, itself.clone(), "$fillValuesFrom");
        builder.add_if_new(fill.taking([formal(built.clone(), "instance")]));
        let modifiers = Modifiers::PRIVATE | Modifiers::STATIC;
        let copy = Generated::method(modifiers, void(), "$fillValuesFromInstanceIntoBuilder");
        let formals = [formal(this.clone(), "instance"), formal(any_builder.clone(), "b")];
        builder.add_if_new(copy.generic_in(generics).taking(formals));
    }
    properties.iter().for_each(|property| builders::add_property(builder, property, &setters));
    let add_ends = |builder: &mut Class, modifiers, itself, built| {
        builder.add_if_new(Generated::method(Modifiers::PROTECTED | modifiers, itself, "self"));
        builders::add_start(
            builder,
            Generated::method(Modifiers::PUBLIC | modifiers, built, build),
        );
    };
    add_ends(builder, Modifiers::ABSTRACT, itself, built);
    builder.add_if_new(object_methods::to_string());

    let class = &mut classes[outer];
    let takes_builder = |it: &std::sync::Arc<MemberDecl>| matches!(&*it.parameters, [only] if only.ty.last_name().is_some_and(|it| it.name == name.name));
    if !class.existing(MemberKind::Constructor).any(takes_builder) {
        let constructor = Generated::constructor(Modifiers::PROTECTED);
        let constructor = constructor.taking([formal(any_builder.clone(), "b")]);
        class.add(Generated { calls_plain_super: false, ..constructor });
    }
    if header.modifiers.is_abstract() {
        return;
    }
    let modifiers = Modifiers::PUBLIC | Modifiers::STATIC;
    let start = Generated::method(modifiers, any_builder.clone(), builders::start_name(&applied));
    builders::add_start(class, start.generic_in(generics));
    if applied.is_set("toBuilder") {
        builders::add_start(class, Generated::method(Modifiers::PUBLIC, any_builder, "toBuilder"));
    }

    let concrete = ident(&format!("{}Impl", name.name));
    let itself = named(concrete, own.clone());
    let position = member_class(classes, outer, concrete.name, |it| {
        it.modifiers = Modifiers::PRIVATE | Modifiers::STATIC | Modifiers::FINAL;
        it.type_parameters = generics.clone();
        it.superclass = Some(builder_of(&[this.clone(), itself.clone()]));
    });
    classes[position].add_if_new(Generated::constructor(Modifiers::PRIVATE));
    add_ends(&mut classes[position], Modifiers::empty(), itself, this);
}
