//! What `extends` and `implements` may name (JLS 8.1.4, 8.1.5, 9.1.3).

use rustc_hash::FxHashSet;
use slc_defs::hir::{Modifiers, Placement, Span, TypeRef};
use slc_defs::{ClassId, Code, Diagnostic, KnownClass, Remedy, Site};

use crate::findings::Findings;
use crate::{Program, Resolver, Ty};

/// Resolves and checks the clauses of a named class. The result says whether all are in order.
pub(super) fn check_clauses(program: Program<'_>, class: ClassId, findings: &mut Findings) -> bool {
    let (header, resolver) = (&program.info(class).header, Resolver::of_header(program, class));
    let (mut is_sound, mut listed) = (true, FxHashSet::default());
    let superclass = header.superclass.iter().map(|written| (written, false));
    for (written, is_interface) in superclass.chain(header.interfaces.iter().map(|it| (it, true))) {
        let ty = resolver.resolve_variable_type(written, findings);
        is_sound &= ty.is_error()
            || (check_sort(program, ty, is_interface, written.span, findings)
                && check_no_wildcard(program, ty, written, findings)
                && check_supertype(program, class, ty, written.span, findings)
                && check_listed_once(program, &mut listed, ty, written.span, findings));
    }
    is_sound
}

fn refuse<'f>(
    program: Program<'_>,
    ty: Ty,
    problem: &str,
    span: Span,
    findings: &'f mut Findings,
) -> &'f mut Diagnostic {
    let message = format!("`{}` {problem}", program.type_name(ty));
    let error = findings.report(Code::InvalidSupertype, span, message);
    error.labels.extend(ty.class().map(|it| (Site::Class(it), "declared here".to_owned())));
    error
}

fn check_sort(
    program: Program<'_>,
    ty: Ty,
    wants_interface: bool,
    span: Span,
    findings: &mut Findings,
) -> bool {
    let (problem, help) = match ty.class().map(|class| program.info(class).is_interface()) {
        Some(is_interface) if is_interface == wants_interface => return true,
        Some(true) => ("is an interface, so a class cannot extend it", Some("write `implements`")),
        Some(false) => {
            ("is not an interface", Some("only a class inherits from a class, with `extends`"))
        }
        None if ty.is_type_variable() => {
            ("is a type variable, so nothing can inherit from it", Some("name its bound instead"))
        }
        None => ("is not a class or an interface", None),
    };
    refuse(program, ty, problem, span, findings).help = help.map(str::to_owned);
    false
}

fn check_no_wildcard(
    program: Program<'_>,
    ty: Ty,
    written: &TypeRef,
    findings: &mut Findings,
) -> bool {
    let own =
        written.segments().next_back().and_then(|(_, arguments)| arguments).unwrap_or_default();
    // `? extends Object` and the like are wildcards too, and the outer class's do not count.
    let has_wildcard = ty.arguments().iter().rev().take(own.len()).any(|it| it.is_wildcard());
    if has_wildcard {
        let span = Span { focus: written.span.first, ..written.span };
        let remedy =
            program.without_wildcards(ty).map(|it| Remedy::Retype(findings.site(span), it.into()));
        refuse(program, ty, "has a wildcard, so nothing can inherit from it", span, findings)
            .remedy(remedy)
            .help("write a type or a type parameter in its place");
    }
    !has_wildcard
}

/// Reports an interface that a list has had already, with whatever type arguments.
pub(super) fn check_listed_once(
    program: Program<'_>,
    listed: &mut FxHashSet<ClassId>,
    ty: Ty,
    span: Span,
    findings: &mut Findings,
) -> bool {
    let Some(repeated) = ty.class().filter(|&class| !listed.insert(class)) else { return true };
    let message = format!("`{}` is listed twice", program.class_name(repeated));
    findings
        .report(Code::InvalidSupertype, span, message)
        .help("remove one")
        .remedy(Remedy::Remove(span));
    false
}

/// Checks that `class`, which may be anonymous, can inherit from the class or interface `base`.
pub(crate) fn check_supertype(
    program: Program<'_>,
    class: ClassId,
    base: Ty,
    span: Span,
    findings: &mut Findings,
) -> bool {
    let Some(supertype) = base.class().filter(|_| !program.is_interface_type(base)) else {
        return true;
    };
    let (info, above) = (program.info(class), program.info(supertype));
    let is_anonymous = info.placement == Some(Placement::Anonymous);
    let whole = info.header.report_span();
    let (problem, span, help) = if above.is_enum() {
        // The typer refuses `new` of an enum, and a constant's body does extend it.
        if is_anonymous {
            return true;
        }
        let span = if above.modifiers.is_final() { span } else { whole };
        ("is an enum, so no class can extend it", span, None)
    } else if above.modifiers.is_final() {
        ("is final, so no class can extend it", span, None)
    } else if supertype == program.known(KnownClass::Enum) {
        ("cannot be extended directly", whole, Some("declare an `enum` instead"))
    } else if supertype == program.known(KnownClass::Record) {
        ("cannot be extended directly", whole, Some("declare a `record` instead"))
    } else if !program.this_type(class).arguments().is_empty()
        && program.is_subclass(supertype, program.known(KnownClass::Throwable))
    {
        let help = match info.header.type_parameters.is_empty() {
            true => "this class shares the type parameters around it; make it a static class",
            false => "a `catch` cannot tell type arguments apart; remove the type parameters",
        };
        let remedy = match info.header.type_parameters.first() {
            Some(first) => Remedy::Remove(first.name.span()),
            None => Remedy::add_modifiers(Site::Class(class), Modifiers::STATIC),
        };
        let problem = "is an exception, so a generic class cannot extend it";
        refuse(program, base, problem, span, findings).help(help).remedy(remedy);
        return false;
    } else {
        return true;
    };
    refuse(program, base, problem, span, findings).help = help.map(str::to_owned);
    false
}
