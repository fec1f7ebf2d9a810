//! Abstract methods that a class must implement and does not (JLS 8.1.1.1, 8.9.2).

use std::sync::Arc;

use slc_defs::hir::{ClassKind, Modifiers, Placement};
use slc_defs::{ClassId, Code, Diagnostic, MemberId, Owner, Remedy, Site};

use super::class::{class_span, is_constant_body};
use crate::findings::Findings;
use crate::{Method, Program};

/// How many missing methods an error names.
const MAX_NAMED: usize = 3;

/// `missing` have their types as members of `class`.
pub(super) fn report_missing(
    program: Program<'_>,
    class: ClassId,
    missing: &[Arc<Method>],
    findings: &mut Findings,
) {
    if missing.is_empty() {
        return;
    }
    let (info, list) = (program.info(class), list(program, missing));
    if info.modifiers.contains(Modifiers::SPECIALIZED) {
        return report_constants(program, class, missing, findings);
    }
    let name = program.class_name(class);
    let (message, help) = match info.header.kind {
        _ if is_constant_body(program, class) => {
            (format!("this constant does not implement {list}"), "add what is missing")
        }
        ClassKind::Class if info.placement != Some(Placement::Anonymous) => (
            format!("`{name}` is not abstract, and does not implement {list}"),
            "add what is missing, or mark the class `abstract`",
        ),
        _ => (format!("`{name}` does not implement {list}"), "add what is missing"),
    };
    let error = findings.report(Code::MissingImplementation, class_span(program, class), message);
    label(error.help(help), missing);
    error.remedy(implement(class, missing));
    if info.header.kind == ClassKind::Class && info.placement != Some(Placement::Anonymous) {
        error.remedy(Remedy::add_modifiers(Site::Class(class), Modifiers::ABSTRACT));
    }
}

/// An enum that leaves methods to the bodies of its constants needs a body for each.
fn report_constants(
    program: Program<'_>,
    class: ClassId,
    missing: &[Arc<Method>],
    findings: &mut Findings,
) {
    for decl in &program.scope(class).outline.members {
        if decl.modifiers & (Modifiers::ENUM_CONSTANT | Modifiers::SPECIALIZED | Modifiers::BROKEN)
            == Modifiers::ENUM_CONSTANT
        {
            let owner = Owner::of_member(program.db, MemberId { class, key: decl.key });
            let message =
                format!("`{}` does not implement {}", decl.key.name, list(program, missing));
            let error = findings.report_at(
                Code::MissingImplementation,
                Site::Tokens(owner, decl.name_span()),
                message,
            );
            label(error.help("give the constant a body in braces, with what is missing"), missing);
            error.remedy(Remedy::Implement(class, missing.iter().map(|it| it.id).collect()));
        }
    }
}

fn list(program: Program<'_>, missing: &[Arc<Method>]) -> String {
    let named = missing.iter().take(MAX_NAMED).map(|it| format!("`{}`", program.signature(it)));
    let list = named.collect::<Vec<_>>().join(", ");
    match missing.len().saturating_sub(MAX_NAMED) {
        0 => list,
        more => format!("{list} and {more} more"),
    }
}

fn label(error: &mut Diagnostic, missing: &[Arc<Method>]) {
    for method in missing.iter().take(MAX_NAMED) {
        error.label(Site::Member(method.id), format!("`{}` is abstract here", method.id.key.name));
    }
}

/// The class's own abstract methods need a body, not an override.
fn implement(class: ClassId, missing: &[Arc<Method>]) -> Option<Remedy> {
    let inherited: Box<[_]> =
        missing.iter().map(|it| it.id).filter(|it| it.class != class).collect();
    (!inherited.is_empty()).then_some(Remedy::Implement(class, inherited))
}
