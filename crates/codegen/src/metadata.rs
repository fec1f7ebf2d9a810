//! What a class file says beside its code: flags, attributes (JVMS 4.7), and which bridges it has.

mod annotations;
mod bridges;
mod code;
mod constants;
mod declaration;
mod deprecation;
mod members;
mod module;
mod nesting;
mod signature;
mod type_annotations;

use slc_classfile::class::AccessFlags;
use slc_classfile::write::{Attributes, Pool, Put};
use slc_defs::ClassId;
use slc_defs::hir::{ClassKind, MemberKind, Modifiers, Placement, Targets};

use crate::class::{HelperClass, flags};
use crate::unit::Unit;
pub(crate) use bridges::bridges;
pub(crate) use code::{CodeSite, code_annotations, lambda_annotations};
pub(crate) use constants::note_constant;
use declaration::Declaration;
pub(crate) use deprecation::deprecation_comments;
pub(crate) use members::{field, method};
pub(crate) use module::unit_class;
pub(crate) use signature::{method_signature, variable_signature};

/// The flags of a class as it is declared, which only `InnerClasses` can hold.
fn declared_flags(unit: &Unit<'_>, class: ClassId) -> u16 {
    let info = unit.program_of(class).info(class);
    let written = flags::of(info.modifiers);
    match info.header.kind {
        ClassKind::Annotation => written | flags::INTERFACE | flags::ANNOTATION,
        ClassKind::Interface => written | flags::INTERFACE,
        ClassKind::Enum if is_abstract_enum(unit, class) => written | flags::ENUM | flags::ABSTRACT,
        ClassKind::Enum => written | flags::ENUM,
        ClassKind::Globals => flags::FINAL,
        _ if unit.is_enum_like(class) => flags::FINAL | flags::ENUM,
        _ => written,
    }
}

/// Whether an enum leaves a method to the bodies of its constants.
fn is_abstract_enum(unit: &Unit<'_>, class: ClassId) -> bool {
    let program = unit.program_of(class);
    let methods = || program.hierarchy(class).all().flat_map(|it| program.signatures(it).methods());
    program.info(class).modifiers.contains(Modifiers::SPECIALIZED)
        && methods().filter(|it| it.modifiers.is_abstract()).any(|method| {
            let mut members = program.methods_named(class, method.id.key.name).iter();
            members.any(|it| it.modifiers.is_abstract())
        })
}

/// The flags at the head of a class file (JVMS 4.1).
pub(crate) fn class_flags(unit: &Unit<'_>, class: ClassId) -> AccessFlags {
    let mut found = AccessFlags::from_bits_retain(declared_flags(unit, class));
    found.set(AccessFlags::PUBLIC, found.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED));
    found.set(AccessFlags::SUPER, !found.contains(AccessFlags::INTERFACE));
    found - AccessFlags::PRIVATE - AccessFlags::PROTECTED - AccessFlags::STATIC
}

/// The attributes of a class. `pool` must have all else that its file names.
pub(crate) fn class(unit: &Unit<'_>, class: ClassId, pool: &mut Pool) -> Attributes {
    let (program, mut attributes) = (unit.program_of(class), Attributes::default());
    let info = program.info(class);
    constants::add_sources(unit, class, pool);
    signature::of_class(unit, class, pool, &mut attributes);
    source_file(unit, pool, &mut attributes);
    let header = Declaration::of_header(unit, class);
    let has_comment = deprecation::is_class_commented(unit, class);
    annotations::deprecated(unit, header, has_comment, pool, &mut attributes);
    annotations::add(unit, &annotations::own(header, Targets::all()), pool, &mut attributes);
    type_annotations::of_class(unit, class, header, pool, &mut attributes);
    if matches!(info.placement, Some(Placement::Local | Placement::Anonymous)) {
        enclosing_method(unit, class, pool, &mut attributes);
    }
    nesting::nest(unit, class, pool, &mut attributes);
    if info.header.kind == ClassKind::Record {
        members::record(unit, class, pool, &mut attributes);
    }
    if unit.release >= 17 && info.modifiers.contains(Modifiers::SEALED) {
        let is_body = |&it: &ClassId| unit.program_of(it).supertypes(it).superclass == Some(class);
        let permitted = match info.is_enum() {
            true => unit.classes.iter().copied().filter(is_body).collect(),
            false => program.permitted_subclasses(class).to_vec(),
        };
        let names: Vec<_> = permitted.into_iter().map(|it| unit.class_name(it)).collect();
        attributes.classes(pool, "PermittedSubclasses", &names);
    }
    nesting::inner_classes(unit, Some(class), pool, &mut attributes);
    attributes
}

/// The attributes of a helper class. `pool` must have all else that its file names.
pub(crate) fn helper_class(unit: &Unit<'_>, helper: HelperClass, pool: &mut Pool) -> Attributes {
    let mut attributes = Attributes::default();
    source_file(unit, pool, &mut attributes);
    let top_level = pool.class(&unit.class_name(helper.top_level));
    attributes.add(pool, "EnclosingMethod", |_, bytes| {
        bytes.put_u16(top_level);
        bytes.put_u16(0);
    });
    if unit.has_nests() {
        attributes.index(pool, "NestHost", top_level);
    }
    nesting::inner_classes(unit, None, pool, &mut attributes);
    attributes
}

fn source_file(unit: &Unit<'_>, pool: &mut Pool, attributes: &mut Attributes) {
    let name = unit.file.path(unit.program.db).file_name();
    if let Some(name) = name.filter(|_| unit.options.source_file) {
        let name = pool.utf8(name);
        attributes.index(pool, "SourceFile", name);
    }
}

fn enclosing_method(unit: &Unit<'_>, class: ClassId, pool: &mut Pool, attributes: &mut Attributes) {
    let program = unit.program_of(class);
    let (Some(outer), Some(typed), Some((_, local))) =
        (program.info(class).outer, unit.body_around(class), class.as_local(program.db))
    else {
        return;
    };
    let key = typed.body[local].member;
    let key = key.filter(|it| matches!(it.kind, MemberKind::Method | MemberKind::Constructor));
    let method = key.and_then(|key| unit.declared(slc_defs::MemberId { class: outer, key }));
    attributes.add(pool, "EnclosingMethod", |pool, bytes| {
        bytes.put_u16(pool.class(&unit.class_name(outer)));
        bytes.put_u16(method.map_or(0, |method| {
            let name = match method.id.key.kind {
                MemberKind::Constructor => "<init>",
                _ => method.id.key.name.as_str(),
            };
            pool.name_and_type(name, &unit.declared_descriptor(method))
        }));
    });
}
