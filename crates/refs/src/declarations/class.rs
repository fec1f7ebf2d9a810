//! A class's header: its name, modifiers and supertypes.

use rustc_hash::FxHashMap;
use slc_defs::hir::{ClassKind, Modifiers, Placement};
use slc_defs::{ClassId, ClassInfo, Code, Name, Owner, PackageContents, Site, file_scope};

use super::{inheritance, member, modifiers};
use crate::findings::{Findings, Keep};
use crate::resolve::hierarchy::MAX_INHERITANCE_DEPTH;
use crate::resolve::supertypes;
use crate::typing::implicit_super_call;
use crate::{Callee, Program};

pub(crate) const TOO_MANY_SUPERTYPES: &str = "this class has more than 1,000 levels of supertypes";

/// Checks a class and its members, without their code or its member classes.
pub(crate) fn check_class(program: Program<'_>, class: ClassId, findings: &mut Findings) {
    let info = program.info(class);
    if info.header.kind == ClassKind::Unsupported {
        return;
    }
    let owner = std::mem::replace(&mut findings.owner, Owner::of_class(program.db, class));
    if !info.is_globals() {
        let mut is_sound = true;
        if info.placement != Some(Placement::Anonymous) {
            check_name(program, class, info, findings);
            let is_in_interface =
                info.outer.is_some_and(|outer| program.info(outer).is_interface());
            modifiers::check_class_modifiers(info, is_in_interface, findings);
            let reported = findings.diagnostics.len();
            check_supertypes(program, class, info, findings);
            is_sound = findings.diagnostics.len() == reported;
        }
        inheritance::check_inherited_methods(program, class, findings);
        if is_sound {
            default_constructor_call(program, class, findings);
        }
    }
    member::check_members(program, class, findings);
    findings.owner = owner;
}

/// The superclass constructor that a class's default constructor calls.
pub fn default_super_call(program: Program<'_>, class: ClassId) -> Option<Callee> {
    default_constructor_call(program, class, &mut Findings::new(Owner::Class(class), Keep::Nothing))
}

fn default_constructor_call(
    program: Program<'_>,
    class: ClassId,
    findings: &mut Findings,
) -> Option<Callee> {
    program.signatures(class).default_constructor.as_ref()?;
    implicit_super_call(program, class, program.info(class).header.report_span(), findings)
}

fn check_name(program: Program<'_>, class: ClassId, info: &ClassInfo, findings: &mut Findings) {
    let (name, span) = (info.name(), info.header.report_span());
    let first = match (info.placement, info.outer) {
        (Some(Placement::Member), Some(outer)) => {
            program.info(outer).member_classes.get(&name).copied()
        }
        (None, _) => first_top_level(program, class, name),
        _ => None,
    };
    let mut around = program.enclosing_classes(class).skip(1);
    if let Some(first) = first.filter(|&first| first != class) {
        let message = format!("class `{}` is already declared", program.qualified_name(class));
        findings
            .report(Code::Redeclared, span, message)
            .label(Site::Class(first), "first declared here");
    } else if let Some(outer) = around.find(|&outer| program.info(outer).name() == name) {
        findings
            .report(
                Code::Redeclared,
                span,
                format!("`{name}` is the name of a class around this one"),
            )
            .label(Site::Class(outer), "that class");
    } else if info.placement.is_none() {
        check_top_level_name(program, class, info, findings);
    }
}

/// The class that has first claim to a top-level name in this one's root.
fn first_top_level(program: Program<'_>, class: ClassId, name: Name) -> Option<ClassId> {
    let db = program.db;
    let file = file_scope(db, class.file(db));
    let in_file = file.classes.get(&name).copied().filter(|&first| first != class);
    let in_root = || {
        let found = program.find_class(file.root, file.package, name)?;
        (file_scope(db, found.file(db)).root == file.root).then_some(found)
    };
    in_file.or_else(in_root)
}

fn check_top_level_name(
    program: Program<'_>,
    class: ClassId,
    info: &ClassInfo,
    findings: &mut Findings,
) {
    let (db, name, span) = (program.db, info.name(), info.header.report_span());
    let path = class.file(db).path(db);
    // A buffer that was never saved has no name to match.
    if let Some(extension) = path.extension()
        && info.modifiers.contains(Modifiers::PUBLIC)
        && path.file_stem() != Some(name.as_str())
    {
        findings
            .report(
                Code::FileName,
                span,
                format!("public class `{name}` must be in a file named `{name}.{extension}`"),
            )
            .help("rename the file or the class, or remove `public`");
    }
    let root = file_scope(db, class.file(db)).root;
    if info.package != Name::EMPTY
        && program.package_contents(root, info.package.join(name)) != PackageContents::Nothing
    {
        let message =
            format!("`{}` is already the name of a package", program.qualified_name(class));
        findings.report(Code::Redeclared, span, message);
    }
}

fn check_supertypes(
    program: Program<'_>,
    class: ClassId,
    info: &ClassInfo,
    findings: &mut Findings,
) {
    let span = info.header.report_span();
    let cycle = if program.hierarchy(class).is_too_deep {
        Err(TooDeep)
    } else {
        find_cycle(program, class)
    };
    if cycle.is_err() {
        findings.report(Code::Limit, span, TOO_MANY_SUPERTYPES);
    } else if program.supertypes(class).is_cyclic {
        let message =
            format!("the supertypes of `{}` can be found only through itself", info.name());
        findings.report(Code::CyclicInheritance, span, message);
        return;
    } else if let Ok(Some(cycle)) = cycle {
        // Every class of the cycle finds it, and the first by name reports it.
        let names: Vec<_> = cycle.iter().map(|&member| program.qualified_name(member)).collect();
        if names.iter().all(|name| *name >= names[0]) {
            let error = findings.report(
                Code::CyclicInheritance,
                span,
                format!("`{}` inherits from itself", info.name()),
            );
            for &member in cycle.iter().skip(1).take(5) {
                error.label(
                    Site::Class(member),
                    format!("through `{}`", program.class_name(member)),
                );
            }
        }
    }
    supertypes::resolve(program, class, findings);
}

struct TooDeep;

/// The classes through which `class` depends on itself, starting with it (JLS 8.1.4).
fn find_cycle(program: Program<'_>, class: ClassId) -> Result<Option<Vec<ClassId>>, TooDeep> {
    let mut reached_from = FxHashMap::default();
    let mut pending = vec![(class, 0)];
    while let Some((current, depth)) = pending.pop() {
        // Supertypes, enclosing classes and qualifiers may each be as deep as the limit.
        if depth > 3 * MAX_INHERITANCE_DEPTH {
            return Err(TooDeep);
        }
        let (direct, info) = (program.supertypes(current), program.info(current));
        let outer = info.outer.filter(|_| info.placement == Some(Placement::Member));
        for next in direct.all().chain(direct.qualifiers.iter().copied()).chain(outer) {
            if next == class {
                let mut cycle: Vec<_> =
                    std::iter::successors(Some(current), |it| reached_from.get(it).copied())
                        .collect();
                cycle.reverse();
                return Ok(Some(cycle));
            }
            reached_from.entry(next).or_insert_with(|| {
                pending.push((next, depth + 1));
                current
            });
        }
    }
    Ok(None)
}
