//! Classes that depend on themselves, or on too many others (JLS 8.1.4).

use rustc_hash::FxHashMap;
use slc_defs::hir::Placement;
use slc_defs::{ClassId, Code, Site};

use crate::Program;
use crate::classes::hierarchy::MAX_INHERITANCE_DEPTH;
use crate::findings::Findings;

/// How many classes of a cycle an error points at.
const MAX_LABELS: usize = 5;

/// The result says whether the class's supertypes come to an end.
pub(super) fn check_cycles(program: Program<'_>, class: ClassId, findings: &mut Findings) -> bool {
    let (info, direct) = (program.info(class), program.supertypes(class));
    let (name, span) = (info.name(), info.header.report_span());
    let is_too_deep = |class| program.hierarchy(class).is_too_deep;
    match if is_too_deep(class) { Err(TooDeep) } else { find_cycle(program, class) } {
        // Only the first class past the limit reports it.
        Err(TooDeep)
            if direct.all().any(|it| is_too_deep(it) && !program.inherits_from(it, class)) => {}
        Err(TooDeep) => {
            findings.report(
                Code::Limit,
                span,
                "this class has more than 1,000 levels of supertypes",
            );
        }
        _ if direct.is_cyclic => {
            let message = format!("the supertypes of `{name}` can be found only through itself");
            findings.report(Code::CyclicInheritance, span, message);
        }
        Ok(Some(cycle)) if reports_cycle(program, &cycle) => {
            let error = findings.report(
                Code::CyclicInheritance,
                span,
                format!("`{name}` inherits from itself"),
            );
            for &member in cycle.iter().skip(1).take(MAX_LABELS) {
                error.label(
                    Site::Class(member),
                    format!("through `{}`", program.class_name(member)),
                );
            }
        }
        Ok(cycle) => return cycle.is_none(),
    }
    false
}

/// Whether the class that `cycle` starts with reports it. Each finds it, and the first by name does.
pub(super) fn reports_cycle(program: Program<'_>, cycle: &[ClassId]) -> bool {
    let own = program.qualified_name(cycle[0]);
    cycle.iter().all(|&member| program.qualified_name(member) >= own)
}

/// The classes through which `class` depends on itself, starting with it.
fn find_cycle(program: Program<'_>, class: ClassId) -> Result<Option<Vec<ClassId>>, TooDeep> {
    path_back(class, |current| {
        let (direct, info) = (program.supertypes(current), program.info(current));
        let outer = info.outer.filter(|_| info.placement == Some(Placement::Member));
        direct.all().chain(direct.qualifiers.iter().copied()).chain(outer)
    })
}

pub(super) struct TooDeep;

/// A path along `edges` from `class` back to it, starting with it.
pub(super) fn path_back<I: Iterator<Item = ClassId>>(
    class: ClassId,
    edges: impl Fn(ClassId) -> I,
) -> Result<Option<Vec<ClassId>>, TooDeep> {
    let mut reached_from = FxHashMap::default();
    let mut pending = vec![(class, 0)];
    while let Some((current, depth)) = pending.pop() {
        // Supertypes, enclosing classes and qualifiers may each be as deep as the limit.
        if depth > 3 * MAX_INHERITANCE_DEPTH {
            return Err(TooDeep);
        }
        for next in edges(current) {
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
