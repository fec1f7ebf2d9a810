//! The checks of one class, in order.

use slc_defs::hir::{ClassKind, Modifiers, Placement, Span};
use slc_defs::{ClassId, Owner};

use super::ancestry::Ancestry;
use super::{
    annotation_interfaces, class_name, compact, cycles, implementations, inheritance, member,
    modifiers, records, sealed, supertypes, type_parameters,
};
use crate::findings::Findings;
use crate::typing::implicit_super_call;
use crate::{Callee, Program, Resolver};

/// Checks a class and its members, without their code or its member classes.
pub(crate) fn check_class(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    let (info, own) = (program.info(class), Owner::of_class(program.db, class));
    if matches!(info.header.kind, ClassKind::Unit | ClassKind::Missing)
        || info.modifiers.contains(Modifiers::IMPLICIT)
    {
        return;
    }
    let outer_owner = std::mem::replace(&mut findings.owner, own);
    let is_named = !info.header.kind.is_implicit() && info.placement != Some(Placement::Anonymous);
    let is_sound = !is_named || check_declared_header(program, class, findings);
    let ancestry = Ancestry::of_class(program, class);
    if is_sound {
        sealed::check_sealed_supertypes(program, class, findings);
        if inheritance::check_type_arguments(&ancestry, class_span(program, class), findings) {
            let missing =
                inheritance::check_methods(&ancestry, class_span(program, class), findings);
            implementations::report_missing(program, class, &missing, findings);
        }
        default_constructor_call(program, class, findings);
    }
    match info.header.kind {
        ClassKind::Annotation => annotation_interfaces::check_header(program, class, findings),
        ClassKind::Compact => compact::check_file(program, class, findings),
        _ => {}
    }
    member::check_members(&ancestry, class, findings);
    if info.header.kind == ClassKind::Record {
        records::check_members(program, class, findings);
    }
    findings.owner = outer_owner;
}

/// The result says whether the class's supertypes are in order.
fn check_declared_header(program: Program<'_>, class: ClassId, findings: &mut Findings) -> bool {
    let (info, resolver) = (program.info(class), Resolver::of_header(program, class));
    class_name::check_name(program, class, info, findings);
    let has_valid_modifiers = modifiers::check_class_modifiers(program, info, findings);
    let is_acyclic = cycles::check_cycles(program, class, findings);
    if program.supertypes(class).is_cyclic {
        return false;
    }
    let written = &info.header.type_parameters;
    let parameters = resolver.resolve_parameters(class, None, written, findings);
    type_parameters::check_type_parameters(resolver, written, &parameters, findings);
    let is_sound = supertypes::check_clauses(program, class, findings) && is_acyclic;
    sealed::check_permits(program, class, findings);
    if is_sound && has_valid_modifiers {
        sealed::check_sealing_modifiers(program, class, findings);
    }
    is_sound
}

/// Where errors about a whole class go. For the body of an enum constant, that is the constant.
pub(super) fn class_span(program: Program<'_>, class: ClassId) -> Span {
    let member = program.local(class).and_then(|local| local.declared_in.as_deref());
    match member.filter(|_| is_constant_body(program, class)) {
        Some(constant) => constant.name_span(),
        None => program.info(class).header.report_span(),
    }
}

/// Whether it is an anonymous class that extends an enum, as only a constant's body can.
pub(super) fn is_constant_body(program: Program<'_>, class: ClassId) -> bool {
    program.info(class).placement == Some(Placement::Anonymous)
        && program.supertypes(class).superclass.is_some_and(|it| program.info(it).is_enum())
}

/// The superclass constructor that a class's default or generated constructors call.
pub fn default_super_call(program: Program<'_>, class: ClassId) -> Option<Callee> {
    default_constructor_call(program, class, &mut Findings::silent(class))
}

fn default_constructor_call(
    program: Program<'_>,
    class: ClassId,
    findings: &mut Findings,
) -> Option<Callee> {
    let generated = &program.scope(class).outline.generated;
    if !generated.iter().any(|it| it.calls_plain_super) {
        program.signatures(class).implicit_constructor.as_ref()?;
    }
    implicit_super_call(program, class, program.info(class).header.report_span(), findings)
}
