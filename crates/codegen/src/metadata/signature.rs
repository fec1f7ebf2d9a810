//! Generic signatures (JVMS 4.7.9.1).

use slc_classfile::write::{Attributes, Pool};
use slc_defs::hir::{BoundKind, ElementRef, MemberKind, Placement, TypeRef};
use slc_defs::{ClassId, MemberId};
use slc_refs::{Field, Method, Program, Ty, TyKind, TypeParameter};

use crate::unit::Unit;

struct Writer<'w> {
    unit: &'w Unit<'w>,
    program: Program<'w>,
    pool: &'w mut Pool,
    text: String,
}

/// Whether a type says more than its descriptor does.
fn is_generic(ty: Ty) -> bool {
    let element = ty.element();
    element.is_type_variable() || !element.arguments().is_empty()
}

pub(super) fn is_interface(program: Program<'_>, ty: Ty) -> bool {
    ty.class().is_some_and(|class| program.info(class).is_interface())
}

fn add(
    unit: &Unit<'_>,
    class: ClassId,
    pool: &mut Pool,
    attributes: &mut Attributes,
    write: impl FnOnce(&mut Writer<'_>),
) {
    let index = index_of(unit, class, pool, write);
    attributes.index(pool, "Signature", index);
}

fn index_of(
    unit: &Unit<'_>,
    class: ClassId,
    pool: &mut Pool,
    write: impl FnOnce(&mut Writer<'_>),
) -> u16 {
    let mut writer = Writer { unit, program: unit.program_of(class), pool, text: String::new() };
    write(&mut writer);
    writer.pool.utf8(&writer.text)
}

pub(super) fn of_class(
    unit: &Unit<'_>,
    class: ClassId,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let program = unit.program_of(class);
    let supertypes = || program.direct_supertypes(program.this_type(class));
    let parameters = &program.generics(class).parameters;
    if !parameters.is_empty() || supertypes().any(is_generic) {
        add(unit, class, pool, attributes, |writer| {
            writer.type_parameters(parameters);
            if program.supertypes(class).superclass.is_none() {
                writer.ty(program.object());
            }
            supertypes().for_each(|ty| writer.ty(ty));
            let header = &program.info(class).header;
            let bounds = header.type_parameters.iter().flat_map(|it| &it.bounds);
            writer.keep_written_bounds(bounds.chain(&header.superclass).chain(&header.interfaces));
        });
    }
}

/// Adds the signature of a field or a record component.
pub(super) fn of_field(
    unit: &Unit<'_>,
    field: Field,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    if is_generic(field.ty) {
        add(unit, field.id.class, pool, attributes, |writer| {
            writer.ty(field.ty);
            writer.keep_bounds_of_member(field.id);
        });
    }
}

pub(super) fn of_method(
    unit: &Unit<'_>,
    method: &Method,
    pool: &mut Pool,
    attributes: &mut Attributes,
) {
    let class = method.id.class;
    // A signature tells the formals from an enum constant's name and from captured variables.
    let has_hidden_parameters = method.id.key.kind == MemberKind::Constructor
        && (unit.is_enum_like(class) || !unit.captures(class).is_empty());
    if has_hidden_parameters || !method.type_parameters.is_empty() || method.types().any(is_generic)
    {
        add(unit, class, pool, attributes, |writer| writer.method(method, true));
    }
}

/// The index of a method's signature, with the type that is written for each `ref` formal.
pub(super) fn with_referents(unit: &Unit<'_>, method: &Method, pool: &mut Pool) -> u16 {
    index_of(unit, method.id.class, pool, |writer| writer.method(method, false))
}

/// The signature of a method, whether it is generic or not.
pub(crate) fn method_signature(unit: &Unit<'_>, method: &Method) -> String {
    let (program, pool) = (unit.program_of(method.id.class), &mut Pool::default());
    let mut writer = Writer { unit, program, pool, text: String::new() };
    writer.method(method, true);
    writer.text
}

/// The signature of a local variable, if it needs one and its type can be written.
pub(crate) fn variable_signature(
    unit: &Unit<'_>,
    program: Program<'_>,
    ty: Ty,
    pool: &mut Pool,
) -> Option<String> {
    let mut is_unwritable = |it: Ty| matches!(it.kind(), TyKind::Fresh | TyKind::Intersection(_));
    (is_generic(ty) && !ty.mentions(&mut is_unwritable)).then(|| {
        let mut writer = Writer { unit, program, pool, text: String::new() };
        writer.ty(ty);
        writer.text
    })
}

impl Writer<'_> {
    fn method(&mut self, method: &Method, has_reference_interfaces: bool) {
        self.type_parameters(&method.type_parameters);
        self.text.push('(');
        for &formal in &method.formals {
            match formal.is_ref && has_reference_interfaces {
                true => self.ty(self.unit.erased_formal(self.program, formal)),
                false => self.ty(formal.ty),
            }
        }
        self.text.push(')');
        self.ty(method.result);
        self.keep_bounds_of_member(method.id);
        if method.throws.iter().any(|ty| ty.is_type_variable()) {
            for &ty in &method.throws {
                self.text.push('^');
                self.ty(ty);
            }
        }
    }

    fn keep_bounds_of_member(&mut self, member: MemberId) {
        let scope = self.program.scope(member.class);
        if let Some(decl) = scope.position(member.key).map(|at| &scope.outline.members[at]) {
            let bounds = decl.type_parameters.iter().flat_map(|it| &it.bounds);
            let formals = decl.parameters.iter().map(|it| &it.ty);
            self.keep_written_bounds(bounds.chain(formals).chain([&decl.ty]));
        }
    }

    /// `? extends Object` is the same type as `?`, but a signature says which was written.
    fn keep_written_bounds<'t>(&mut self, written: impl Iterator<Item = &'t TypeRef>) {
        if !self.text.contains('*') {
            return;
        }
        let mut is_bounded = Vec::new();
        for ty in written {
            ty.walk(&mut |part| {
                if let ElementRef::Wildcard(bound) = &part.element {
                    is_bounded.push(bound.is_some());
                }
            });
        }
        let wildcards: Vec<_> = self.text.match_indices(['*', '+', '-']).map(|it| it.0).collect();
        // A class that is named through a subclass may have arguments that are not written here.
        if wildcards.len() == is_bounded.len() {
            for (at, _) in wildcards.into_iter().zip(is_bounded).rev().filter(|it| it.1) {
                if self.text[at..].starts_with('*') {
                    self.text.replace_range(at..=at, "+Ljava/lang/Object;");
                }
            }
        }
    }

    fn type_parameters(&mut self, parameters: &[TypeParameter]) {
        if parameters.is_empty() {
            return;
        }
        self.text.push('<');
        for parameter in parameters {
            if let TyKind::Variable(variable) = parameter.variable.kind() {
                self.text.push_str(variable.name.as_str());
            }
            let bounds = parameter.bound.parts();
            if is_interface(self.program, bounds[0]) {
                self.text.push(':');
            }
            for &bound in bounds {
                self.text.push(':');
                self.ty(bound);
            }
        }
        self.text.push('>');
    }

    fn ty(&mut self, ty: Ty) {
        self.text.extend(std::iter::repeat_n('[', ty.dimensions().into()));
        match ty.element().kind() {
            TyKind::Class(class, arguments) => {
                self.text.push('L');
                self.class(class, arguments);
                self.text.push(';');
            }
            TyKind::Variable(variable) => self.text.extend(["T", variable.name.as_str(), ";"]),
            TyKind::Wildcard(None) => self.text.push('*'),
            TyKind::Wildcard(Some((kind, bound))) => {
                self.text.push(if kind == BoundKind::Extends { '+' } else { '-' });
                self.ty(bound);
            }
            _ => self.unit.write_descriptor(self.program.erasure(ty.element()), &mut self.text),
        }
    }

    fn class(&mut self, class: ClassId, arguments: &[Ty]) {
        let name = self.unit.class_name(class);
        if name.contains('$') {
            self.pool.mention(&name);
        }
        if arguments.is_empty() {
            return self.text.push_str(&name);
        }
        let info = self.program.info(class);
        let (inherited, own) =
            arguments.split_at(arguments.len().saturating_sub(info.header.type_parameters.len()));
        match info
            .outer
            .filter(|_| !inherited.is_empty() && info.placement == Some(Placement::Member))
        {
            Some(outer) => {
                self.class(outer, inherited);
                self.text.extend([".", info.name().as_str()]);
            }
            None => self.text.push_str(&name),
        }
        if !own.is_empty() {
            self.text.push('<');
            own.iter().for_each(|&argument| self.ty(argument));
            self.text.push('>');
        }
    }
}
