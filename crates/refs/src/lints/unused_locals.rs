//! The hint for a local variable that nothing reads.

use la_arena::ArenaMap;
use slc_defs::Code;
use slc_defs::hir::{Body, ExprKind, LocalKind};

use crate::findings::Findings;

/// Reports the variables of `body` that are never read. This needs no types, so a check that asks
/// for no hints pays nothing for it.
pub(super) fn unused_locals(body: &Body, findings: &mut Findings) {
    // Text that did not parse may have read any of them.
    if body.has_errors || body.locals.is_empty() {
        return;
    }
    let mut reads = ArenaMap::<_, u32>::with_capacity(body.locals.len());
    for expression in body.exprs.values() {
        match expression.kind {
            ExprKind::Name { local: Some(local), .. } => *reads.entry(local).or_default() += 1,
            // The target is an operand, and so was just counted as a read.
            ExprKind::Assign { operator: None, target, .. } => {
                if let ExprKind::Name { local: Some(local), .. } =
                    body[body.without_parentheses(target)].kind
                {
                    reads[local] -= 1;
                }
            }
            _ => {}
        }
    }
    for (id, local) in body.locals.iter() {
        let name = local.name.name;
        if local.kind != LocalKind::Variable || name.as_str().starts_with('_') {
            continue;
        }
        let fault = match reads.get(id) {
            None => "is never used",
            Some(0) => "is assigned but never read",
            Some(_) => continue,
        };
        findings
            .report(Code::UnusedLocal, local.name.span(), format!("variable `{name}` {fault}"))
            .help(format!("remove it, or name it `_{name}` if that is on purpose"));
    }
}
