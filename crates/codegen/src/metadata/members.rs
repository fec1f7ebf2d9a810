//! The attributes of fields, methods and record components.

use slc_classfile::class::{REF_PARAMETERS, SIZES};
use slc_classfile::write::{Attributes, Pool, Put};
use slc_defs::hir::{Annotated, MemberKind, Modifiers, Targets};
use slc_defs::{ClassId, MemberId, Name};
use slc_refs::{Field, Method, Ty, is_canonical};

use super::annotations::{self, kept};
use super::deprecation::is_member_commented;
use super::type_annotations::{TypeAnnotations, Use, target};
use super::{Declaration, signature};
use crate::class::{FieldHeader, MethodHeader, MethodOrigin, flags};
use crate::unit::Unit;

/// The attributes of a field.
pub(crate) fn field(unit: &Unit<'_>, header: &FieldHeader, pool: &mut Pool) -> Attributes {
    let mut attributes = Attributes::default();
    let Some(field) = header.declared else { return attributes };
    let (class, declaration) = (field.id.class, Declaration::of(unit, field.id));
    let typed = unit.body_around(class).or_else(|| unit.body(field.id));
    if let Some(constants) = typed.and_then(|it| it.field_constants(it.extend(unit.program), field))
    {
        if let Some(value) = &constants.value {
            let index = pool.constant(crate::emit::loadable(value));
            attributes.index(pool, "ConstantValue", index);
        }
        attributes.table(pool, SIZES, &constants.sizes, |_, bytes, &size| bytes.put_u32(size));
    }
    signature::of_field(unit, field, pool, &mut attributes);
    // An enum constant writes no type, so all of its annotations are its own.
    let is_constant = field.modifiers.contains(Modifiers::ENUM_CONSTANT);
    let targets = if is_constant { Targets::all() } else { Targets::FIELD };
    let has_comment = is_member_commented(unit, field.id);
    annotations::deprecated(unit, declaration, has_comment, pool, &mut attributes);
    annotations::add(unit, &annotations::own(declaration, targets), pool, &mut attributes);
    member_type(
        unit,
        declaration.filter(|_| !is_constant),
        target::FIELD,
        field.ty,
        pool,
        &mut attributes,
    );
    attributes
}

/// Adds the annotations in the type of a field or a record component.
fn member_type(
    unit: &Unit<'_>,
    declaration: Option<Declaration<'_>>,
    target: u8,
    ty: Ty,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    if let Some(declaration) = declaration {
        let mut found = TypeAnnotations::default();
        found.visit(declaration, &[target], Use::of_member(declaration, ty));
        found.add_to(unit, pool, attributes);
    }
}

/// Adds `Record`.
pub(super) fn record(
    unit: &Unit<'_>,
    class: ClassId,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let program = unit.program_of(class);
    let components = program.record_components(class);
    attributes.add(pool, "Record", |pool, bytes| {
        bytes.put_u16(pool.count(components.len()));
        for component in components {
            bytes.put_u16(pool.utf8(component.id.key.name.as_str()));
            bytes.put_u16(pool.descriptor(&unit.descriptor(program.erasure(component.ty))));
            let (mut own, declaration) =
                (Attributes::default(), Declaration::of(unit, component.id));
            signature::of_field(unit, *component, pool, &mut own);
            annotations::add(
                unit,
                &annotations::own(declaration, Targets::RECORD_COMPONENT),
                pool,
                &mut own,
            );
            member_type(unit, declaration, target::FIELD, component.ty, pool, &mut own);
            own.write(bytes);
        }
    });
}

/// The attributes of a method of `class`, other than `Code`.
pub(crate) fn method(
    unit: &Unit<'_>,
    class: ClassId,
    header: &MethodHeader,
    pool: &mut Pool,
) -> Attributes {
    let mut attributes = Attributes::default();
    let throws = match &header.origin {
        MethodOrigin::Declared(method) | MethodOrigin::AnonymousConstructor(Some(method)) => {
            &method.throws[..]
        }
        MethodOrigin::AnonymousConstructor(None) => &[],
        MethodOrigin::Bridge(bridge) => &bridge.overridden.throws,
        MethodOrigin::Synthetic(throws) | MethodOrigin::Lambda { throws, .. } => throws,
    };
    if !throws.is_empty() {
        let program = unit.program_of(class);
        let names: Vec<_> =
            throws.iter().map(|&ty| unit.internal_name(program.erasure(ty))).collect();
        attributes.classes(pool, "Exceptions", &names);
    }
    method_parameters(unit, class, header, pool, &mut attributes);
    match &header.origin {
        MethodOrigin::Declared(method) => declared_method(unit, method, pool, &mut attributes),
        MethodOrigin::Bridge(bridge) => {
            bridge_annotations(unit, &bridge.implementation, pool, &mut attributes)
        }
        // To javac, the class of `new I() {…}` has a default constructor as a local class has.
        MethodOrigin::AnonymousConstructor(None)
            if !unit.captures(class).is_empty() && !has_diamond(unit, class) =>
        {
            let signature = pool.utf8("()V");
            attributes.index(pool, "Signature", signature);
        }
        MethodOrigin::AnonymousConstructor(_)
        | MethodOrigin::Synthetic(_)
        | MethodOrigin::Lambda { .. } => {}
    }
    attributes
}

fn has_diamond(unit: &Unit<'_>, class: ClassId) -> bool {
    unit.creation(class).is_some_and(|(typed, _, new)| typed.body[new.ty].is_diamond())
}

/// Without `-parameters` it has no names, and is there only to mark parameters that are not
/// written. A canonical constructor always has names (JLS 13.1).
fn method_parameters(
    unit: &Unit<'_>,
    class: ClassId,
    header: &MethodHeader,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let has_names = match &header.origin {
        MethodOrigin::Synthetic(_) | MethodOrigin::Lambda { .. } => return,
        MethodOrigin::Declared(method) if method.id.key.kind == MemberKind::Constructor => {
            let program = unit.program_of(method.id.class);
            unit.options.parameters
                || (program.info(method.id.class).header.kind == slc_defs::hir::ClassKind::Record
                    && is_canonical(program, method))
        }
        _ => unit.options.parameters,
    };
    // Captured variables come last, and move no formal.
    let captured = if header.name == Name::CONSTRUCTOR { unit.captures(class).len() } else { 0 };
    let mut others = header.parameters.iter().rev().skip(captured);
    let is_shifted = others.any(|it| it.flags & (flags::SYNTHETIC | flags::MANDATED) != 0);
    if is_shifted || (has_names && !header.parameters.is_empty()) {
        attributes.add(pool, "MethodParameters", |pool, bytes| {
            bytes.push(header.parameters.len() as u8);
            for parameter in &header.parameters {
                bytes.put_u16(if has_names { pool.utf8(parameter.name.as_str()) } else { 0 });
                bytes.put_u16(parameter.flags);
            }
        });
    }
}

fn declared_method(unit: &Unit<'_>, method: &Method, pool: &mut Pool, attributes: &mut Attributes) {
    let declaration = Declaration::of(unit, method.id);
    if let Some(declaration) = declaration {
        annotations::default_value(unit, declaration, method.result, pool, attributes);
    }
    signature::of_method(unit, method, pool, attributes);
    if method.formals.iter().any(|it| it.is_ref) {
        attributes.add(pool, REF_PARAMETERS, |pool, bytes| {
            bytes.put_u16(signature::with_referents(unit, method, pool));
            bytes.push(method.formals.len() as u8);
            bytes.extend(method.formals.iter().map(|it| u8::from(it.is_ref)));
        });
    }
    let is_written = !method.modifiers.contains(Modifiers::IMPLICIT);
    let has_comment = is_written && is_member_commented(unit, method.id);
    let (source, _) = annotation_source(unit, method, declaration);
    annotations::deprecated(unit, source, has_comment, pool, attributes);
    method_annotations(unit, method, declaration, pool, attributes);
}

/// A bridge has the annotations of the method that it calls, which another file may declare.
fn bridge_annotations(
    unit: &Unit<'_>,
    method: &Method,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let (db, id) = (unit.program.db, method.id);
    let is_foreign = id.class.file(db) != unit.file && !id.class.is_binary(db);
    let foreign = is_foreign.then(|| unit.program.annotated_body(id)).flatten();
    let declaration = match &foreign {
        Some(typed) if !typed.has_errors => Declaration::in_body(unit.program, typed, id),
        _ => Declaration::of(unit, id),
    };
    method_annotations(unit, method, declaration, pool, attributes);
}

/// The declaration that gives a method its own annotations, and the target that they must have.
/// An implicit accessor takes those of its component (JLS 8.10.3).
fn annotation_source<'a>(
    unit: &Unit<'a>,
    method: &Method,
    declaration: Option<Declaration<'a>>,
) -> (Option<Declaration<'a>>, Targets) {
    let MemberId { class, key } = method.id;
    if key.kind == MemberKind::Constructor {
        return (declaration, Targets::CONSTRUCTOR);
    }
    let is_accessor = method.modifiers.contains(Modifiers::IMPLICIT) && method.formals.is_empty();
    let components =
        if is_accessor { unit.program_of(class).record_components(class) } else { &[] };
    let component = components.iter().find(|it| it.id.key.name == key.name);
    (component.map_or(declaration, |it| Declaration::of(unit, it.id)), Targets::METHOD)
}

/// Adds the annotations of a method, of its types and of its formals.
fn method_annotations<'a>(
    unit: &Unit<'a>,
    method: &Method,
    declaration: Option<Declaration<'a>>,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let (declaration, targets) = annotation_source(unit, method, declaration);
    annotations::add(unit, &annotations::own(declaration, targets), pool, attributes);
    let (mut types, mut formals) = (TypeAnnotations::default(), Vec::new());
    if let Some(declaration) = declaration {
        types.method(declaration, method);
        let of_formal = |at| {
            kept(declaration, declaration.before(Annotated::Parameter(at)), Targets::PARAMETER)
        };
        formals.extend((0..method.formals.len() as u32).map(of_formal));
    }
    // The formals of an implicit or compact constructor take those of the components (JLS 8.10.4).
    if method.id.key.kind == MemberKind::Constructor
        && method.modifiers.intersects(Modifiers::IMPLICIT | Modifiers::COMPACT)
    {
        formals.clear();
        let components = unit.program_of(method.id.class).record_components(method.id.class);
        for (index, &Field { id, ty, .. }) in (0..=u8::MAX).zip(components) {
            let component = Declaration::of(unit, id);
            formals.push(annotations::own(component, Targets::PARAMETER));
            if let Some(component) = component {
                types.visit(component, &[target::FORMAL, index], Use::of_member(component, ty));
            }
        }
    }
    types.add_to(unit, pool, attributes);
    annotations::of_parameters(unit, &formals, pool, attributes);
}
