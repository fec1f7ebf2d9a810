//! Sealed classes and interfaces, and those that they permit (JLS 8.1.1.2, 8.1.6, 9.1.4).

use rustc_hash::FxHashSet;
use slc_defs::hir::{Modifiers, Placement};
use slc_defs::{ClassId, Code, Remedy, Site};

use super::class::class_span;
use crate::findings::Findings;
use crate::{Program, Resolver, Ty};

/// The direct supertypes that are sealed, but for an enum above the body of its constant.
fn sealed_supertypes(program: Program<'_>, class: ClassId) -> impl Iterator<Item = ClassId> {
    program.supertypes(class).all().filter(move |&above| {
        let info = program.info(above);
        info.modifiers.contains(Modifiers::SEALED) && !info.is_enum()
    })
}

/// Resolves and checks a `permits` clause.
pub(super) fn check_permits(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    let (info, mut listed) = (program.info(class), FxHashSet::default());
    for written in &info.header.permits {
        let resolver = Resolver { is_in_permits: true, ..Resolver::of_header(program, class) };
        let ty = resolver.resolve_type(written, findings);
        // The parser reports the clause of a class that is not sealed.
        if ty.is_error() || !info.modifiers.contains(Modifiers::SEALED) {
            continue;
        }
        let is_repeated = !listed.insert(ty);
        if let Some((problem, help)) = permit_obstacle(program, class, ty, is_repeated) {
            let message = format!("`{}` {problem}", program.type_name(ty));
            findings
                .report(Code::InvalidSealing, written.span, message)
                .help(help)
                .remedy((info.header.permits.len() > 1).then_some(Remedy::Remove(written.span)));
        }
    }
}

fn permit_obstacle(
    program: Program<'_>,
    class: ClassId,
    ty: Ty,
    is_repeated: bool,
) -> Option<(String, &'static str)> {
    let info = program.info(class);
    let Some(permitted) = ty.class() else {
        return Some((
            "is a type variable, and only a class can be permitted".to_owned(),
            "remove it",
        ));
    };
    let (name, direct) = (info.name(), program.supertypes(permitted));
    if is_repeated {
        Some(("is listed twice".to_owned(), "remove one"))
    } else if direct.is_complete && !direct.all().any(|it| it == class) {
        let help = "make it a direct subtype, or remove it from `permits`";
        Some((format!("is permitted, but does not inherit directly from `{name}`"), help))
    } else if program.info(permitted).package != info.package
        && !share_named_module(program, class, permitted)
    {
        let help = "a sealed class and its subclasses share one package, or one named module";
        Some((format!("is not in the package of `{name}`"), help))
    } else {
        None
    }
}

fn share_named_module(program: Program<'_>, first: ClassId, second: ClassId) -> bool {
    let [first, second] = [first, second].map(|class| program.module_name(class.file(program.db)));
    first.is_some() && first == second
}

/// Checks that each sealed supertype permits the class.
pub(super) fn check_sealed_supertypes(
    program: Program<'_>,
    class: ClassId,
    findings: &mut Findings,
) {
    let info = program.info(class);
    let mut sealed = sealed_supertypes(program, class);
    let is_local = program.local(class).is_some();
    let is_permitted = |above: ClassId| match is_local {
        // javac counts a local enum among the subclasses in the file, though the JLS does not.
        true => {
            info.is_enum()
                && above.file(program.db) == class.file(program.db)
                && program.info(above).header.permits.is_empty()
        }
        false => program.permitted_subclasses(above).contains(&class),
    };
    let Some(above) = sealed.find(|&above| !is_permitted(above)) else { return };
    let (name, sealed_name) = (program.class_name(class), program.class_name(above));
    let (message, help) = if is_local {
        let sort =
            if info.placement == Some(Placement::Anonymous) { "an anonymous" } else { "a local" };
        (
            format!("`{sealed_name}` is sealed, so {sort} class cannot inherit from it"),
            "declare a top-level or member class instead".to_owned(),
        )
    } else {
        (
            format!("`{sealed_name}` is sealed, and does not permit `{name}`"),
            format!("list `{name}` in the `permits` clause of `{sealed_name}`"),
        )
    };
    findings
        .report(Code::InvalidSealing, class_span(program, class), message)
        .label(Site::Class(above), "sealed here")
        .help(help)
        .remedy((!is_local).then_some(Remedy::Permit(above, class)));
}

/// Checks that `sealed` and `non-sealed` stand where they are needed, and only there.
pub(super) fn check_sealing_modifiers(
    program: Program<'_>,
    class: ClassId,
    findings: &mut Findings,
) {
    let info = program.info(class);
    let (name, span, written) = (info.name(), info.header.report_span(), info.header.modifiers);
    if written.contains(Modifiers::BROKEN) {
        return;
    }
    if written.contains(Modifiers::SEALED)
        && info.header.permits.is_empty()
        && program.permitted_subclasses(class).is_empty()
    {
        findings
            .report(Code::InvalidSealing, span, format!("`{name}` is sealed, but has no subclass"))
            .help("declare one in this file, or list those of other files with `permits`");
    }
    let says_how =
        info.modifiers.intersects(Modifiers::FINAL | Modifiers::SEALED | Modifiers::NON_SEALED);
    match sealed_supertypes(program, class).next() {
        None if written.contains(Modifiers::NON_SEALED)
            && program.supertypes(class).is_complete =>
        {
            let message = format!("`{name}` is `non-sealed`, but no direct supertype is sealed");
            findings
                .report(Code::InvalidSealing, span, message)
                .help("remove `non-sealed`")
                .remedy(Remedy::remove_modifiers(Site::Class(class), Modifiers::NON_SEALED));
        }
        Some(above) if !says_how && program.permitted_subclasses(above).contains(&class) => {
            let add = |modifier| Remedy::add_modifiers(Site::Class(class), modifier);
            let choices = if info.is_interface() { "`sealed`" } else { "`final`, `sealed`" };
            let message = format!(
                "`{name}` must be {choices} or `non-sealed`, as `{}` is sealed",
                program.class_name(above)
            );
            findings
                .report(Code::InvalidSealing, span, message)
                .label(Site::Class(above), "sealed here")
                .remedy((!info.is_interface()).then(|| add(Modifiers::FINAL)))
                .remedy(add(Modifiers::NON_SEALED));
        }
        _ => {}
    }
}
