//! Abstract methods that a class must implement and does not (JLS 8.1.1.1, 8.9.2).

use std::sync::Arc;

use slc_defs::hir::{ClassKind, Modifiers, Placement};
use slc_defs::{ClassId, Code, Diagnostic, MemberId, Owner, Remedy, Site};

use super::class::{class_span, is_constant_body};
use crate::findings::Findings;
use crate::{Method, Program, Ty};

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
    let inherited = missing.iter().filter(|method| method.id.class != class);
    let headers: Vec<_> = inherited.map(|method| header(program, method)).collect();
    if !headers.is_empty() {
        error.remedy(Remedy::Implement { class, headers });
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

/// The header of an implementation. Types are qualified unless they surely need no import.
fn header(program: Program<'_>, method: &Method) -> String {
    let scope = program.scope(method.id.class);
    let decl = scope.position(method.id.key).map(|position| &scope.outline.members[position]);
    let names = decl.into_iter().flat_map(|decl| &decl.parameters).map(|it| it.name.name);
    let formals =
        method.formals.iter().zip(names).enumerate().map(|(position, (formal, name))| match formal
            .ty
            .component()
            .filter(|_| method.is_varargs() && position + 1 == method.formals.len())
        {
            Some(item) => format!("{}... {name}", source_name(program, item)),
            None => format!(
                "{}{} {name}",
                if formal.is_ref { "ref " } else { "" },
                source_name(program, formal.ty)
            ),
        });
    let parameters = method.type_parameters.iter().map(|it| match program.type_name(it.variable) {
        name if it.bound == program.object() => name,
        name => format!("{name} extends {}", source_name(program, it.bound)),
    });
    let parameters = parameters.collect::<Vec<_>>().join(", ");
    let words = [
        (method.modifiers & Modifiers::ACCESS).keywords(),
        if parameters.is_empty() { parameters } else { format!("<{parameters}>") },
        source_name(program, method.result),
        format!("{}({})", method.id.key.name, formals.collect::<Vec<_>>().join(", ")),
    ];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A type's qualified name, less `java.lang.` before each class of that package.
fn source_name(program: Program<'_>, ty: Ty) -> String {
    let qualified = program.qualified_type_name(ty);
    let words = qualified.split_inclusive(['<', ' ']).map(|word| {
        word.strip_prefix("java.lang.")
            .filter(|rest| rest.starts_with(char::is_uppercase))
            .unwrap_or(word)
    });
    words.collect()
}
