//! How each local passes between the new method and its caller.

use slc_defs::Dialect;
use slc_defs::hir::{ExprKind, LocalId, Modifiers, Node, StmtKind};

use super::fragment::Fragment;

#[derive(Default)]
pub(super) struct Variables {
    /// In the order of their declarations, each with whether it is passed with `ref`.
    pub(super) parameters: Vec<(LocalId, bool)>,
    /// The one whose new value is the method's result.
    pub(super) output: Option<LocalId>,
    /// The caller's variables that the method assigns before it reads them, and so declares again.
    pub(super) declared_inside: Vec<LocalId>,
    /// The fragment's variables that the caller goes on using in that way.
    pub(super) declared_outside: Vec<LocalId>,
}

impl Variables {
    pub(super) fn of(fragment: &Fragment<'_>) -> Result<Self, String> {
        let (tree, body, flow) = (fragment.tree, fragment.tree.body(), &fragment.flow);
        let name = |local: LocalId| body[local].name.name;
        let (mut variables, mut outputs) = (Self::default(), Vec::new());
        for (local, declared) in body.locals.iter().filter(|it| fragment.declares(it.0)) {
            tree.require_known_uses(local)?;
            if tree.uses(local).iter().all(|&it| fragment.span.contains(body[it].span.first)) {
                continue;
            }
            if declared.modifiers.is_static() {
                return Err(format!(
                    "it declares the static local `{}`, which is used after it",
                    name(local)
                ));
            }
            match fragment.is_live_after(local) && !flow.unassigned.contains(&local) {
                true => outputs.push(local),
                false => variables.declared_outside.push(local),
            }
        }

        // The variables that a class captures are in scope in its new method too.
        let mut uses = tree.locals_in(fragment.span);
        uses.retain(|&(_, it)| !fragment.declares(it) && body[it].class == fragment.class);
        let mut used: Vec<_> = uses.iter().map(|it| it.1).collect();
        used.sort_unstable();
        used.dedup();
        let has_references = tree.program().dialect == Dialect::Sl;
        let mut changed = Vec::new();
        for local in used {
            let modifiers = body[local].modifiers;
            let is_written = uses.iter().any(|it| it.1 == local && tree.is_written(it.0));
            if is_written {
                tree.require_known_uses(local)?;
            }
            // Other code may reach these while the method runs.
            let is_shared = modifiers.contains(Modifiers::REF)
                || modifiers.is_static() && tree.is_reassigned(local);
            let is_seen_early = is_written
                && !is_assigned_last(fragment, local)
                && fragment.is_live_after_exception(local);
            if is_seen_early && !has_references {
                return Err(format!(
                    "if it threw, the code that handles that would not see what it assigned to `{}`",
                    name(local)
                ));
            }
            let is_output = is_written && fragment.is_live_after(local);
            if is_shared || is_seen_early {
                variables.parameters.push((local, true));
            } else if !is_written
                || flow.inputs.contains(&local)
                || is_output && flow.unassigned.contains(&local)
            {
                variables.parameters.push((local, false));
            } else {
                variables.declared_inside.push(local);
            }
            changed.extend((is_output && !is_shared && !is_seen_early).then_some(local));
        }

        // In SL, the caller's own variables can take their values through `ref`.
        let results = usize::from(fragment.expression().is_none());
        if has_references && outputs.len() + changed.len() > results {
            for local in changed.drain(..) {
                variables.declared_inside.retain(|&it| it != local);
                variables.parameters.retain(|it| it.0 != local);
                variables.parameters.push((local, true));
            }
            variables.parameters.sort_unstable();
        }
        outputs.extend(changed);
        outputs.sort_unstable();
        let listed =
            outputs.iter().map(|&it| format!("`{}`", name(it))).collect::<Vec<_>>().join(" and ");
        match outputs.len() {
            count if count <= results => Ok(Self { output: outputs.pop(), ..variables }),
            _ if results == 0 => Err(format!(
                "it has a value and also assigns {listed}, but a method has one result"
            )),
            _ => Err(format!("later code needs {listed}, but a method has one result")),
        }
    }
}

/// Whether the fragment's only assignment to `local` is the last thing that it does.
fn is_assigned_last(fragment: &Fragment<'_>, local: LocalId) -> bool {
    let (tree, body) = (fragment.tree, fragment.tree.body());
    let Node::Stmt(last) = fragment.last() else { return false };
    let StmtKind::Expression(expr) = body[last].kind else { return false };
    let (ExprKind::Assign { target, .. } | ExprKind::Unary { operand: target, .. }) =
        body[expr].kind
    else {
        return false;
    };
    let mut writes = tree
        .locals_in(fragment.span)
        .into_iter()
        .filter(|it| it.1 == local && tree.is_written(it.0));
    writes.all(|it| it.0 == target) && fragment.is_live_after(local)
}
