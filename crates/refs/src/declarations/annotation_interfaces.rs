//! The declarations of annotation interfaces and their elements (JLS 9.6).

use slc_defs::hir::{MemberDecl, Modifiers, Span};
use slc_defs::{ClassId, Code, KnownClass, Owner, Remedy, Site};

use super::cycles::{path_back, reports_cycle};
use crate::findings::Findings;
use crate::{Method, Program};

pub(super) fn check_header(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    let header = &program.info(class).header;
    if program.local(class).is_some() {
        let message = "an annotation interface cannot be declared in a block or a local class";
        findings
            .report(Code::InvalidAnnotationInterface, header.report_span(), message)
            .help("make it a top-level or member interface");
    }
    if let Some(first) = header.type_parameters.first() {
        let message = "an annotation interface cannot have type parameters";
        findings
            .report(Code::InvalidAnnotationInterface, first.name.span(), message)
            .help("remove them")
            .remedy(Remedy::Remove(first.name.span()));
    }
    if let Some(first) = header.interfaces.first() {
        let message = "an annotation interface cannot extend another interface";
        findings
            .report(Code::InvalidAnnotationInterface, first.span, message)
            .help("remove the clause")
            .remedy(Remedy::Remove(first.span));
    }
    check_cycle(program, class, findings);
}

/// The annotation interface that an element holds, alone or in an array.
fn held_annotation(program: Program<'_>, element: &Method) -> Option<ClassId> {
    element.result.element().class().filter(|&it| program.is_annotation_interface(it))
}

fn check_cycle(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    let held = |class| {
        program.signatures(class).methods().filter_map(move |it| held_annotation(program, it))
    };
    let Ok(Some(cycle)) = path_back(class, held) else { return };
    let next = cycle.get(1).copied().unwrap_or(class);
    let mut members = program.declared_members(class);
    let first = members.find_map(|(decl, signature)| {
        Some((decl, signature.as_method().filter(|it| held_annotation(program, it) == Some(next))?))
    });
    if let Some((decl, element)) = first.filter(|_| reports_cycle(program, &cycle)) {
        let site = Site::Tokens(Owner::of_member(program.db, element.id), decl.name_span());
        let message = format!(
            "`{}` contains itself through element `{}`",
            program.class_name(class),
            decl.key.name
        );
        findings
            .report_at(Code::InvalidAnnotationInterface, site, message)
            .help("no annotation of it could ever end");
    }
}

/// The result says whether the element is in order.
pub(super) fn check_element(
    program: Program<'_>,
    decl: &MemberDecl,
    element: &Method,
    findings: &mut Findings,
) -> bool {
    let Some((span, problem, help)) = obstacle(program, decl, element) else { return true };
    let message = format!("element `{}` {problem}", decl.key.name);
    let is_spare = span != decl.ty.span && span != decl.name_span();
    findings
        .report(Code::InvalidAnnotationInterface, span, message)
        .help(help)
        .remedy(is_spare.then_some(Remedy::Remove(span)));
    false
}

fn obstacle(
    program: Program<'_>,
    decl: &MemberDecl,
    element: &Method,
) -> Option<(Span, String, &'static str)> {
    let receiver = decl.receiver.as_ref().map(|it| Span::token(it.keyword));
    let mut above =
        [KnownClass::Annotation, KnownClass::Object].map(|it| program.known(it)).into_iter();
    let has_namesake = |&owner: &ClassId| {
        let mut namesakes = program.declared_like(owner, element);
        namesakes.any(|it| !it.modifiers.contains(Modifiers::PRIVATE))
    };
    if let Some(span) = decl.parameters.first().map(|it| it.name.span()).or(receiver) {
        Some((span, "cannot have parameters".to_owned(), "remove them"))
    } else if let Some(first) = decl.throws.first() {
        Some((first.span, "cannot have a `throws` clause".to_owned(), "remove it"))
    } else if let Some(first) = decl.type_parameters.first() {
        Some((first.name.span(), "cannot have type parameters".to_owned(), "remove them"))
    } else if !element.result.is_error() && !program.is_element_type(element.result) {
        let help = "use a primitive, `String`, `Class`, an enum, an annotation, or an array of one of these";
        Some((
            decl.ty.span,
            format!("cannot have the type `{}`", program.type_name(element.result)),
            help,
        ))
    } else {
        let owner = program.class_name(above.find(has_namesake)?);
        Some((
            decl.name_span(),
            format!("has the name of a method of `{owner}`"),
            "choose another name",
        ))
    }
}
