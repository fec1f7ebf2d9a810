//! How a body's locals are used, whatever the order of its code.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::hir::{ExprKind, LocalId, Span};

use super::Flow;
use crate::{Meaning, TypedBody, without_parentheses};

/// The locals that something may change.
#[derive(Default)]
pub(super) struct Usage {
    /// Those that are assigned anywhere but in their declarations.
    pub(super) assigned: FxHashSet<LocalId>,
    /// The first `ref` argument that passes each.
    pub(super) passed_by_ref: FxHashMap<LocalId, Span>,
}

impl Usage {
    fn of(typed: &TypedBody) -> Self {
        let mut usage = Self::default();
        for expression in typed.body.exprs.values() {
            let target = match expression.kind {
                ExprKind::Assign { target, .. } | ExprKind::Ref(target) => target,
                ExprKind::Unary { operator, operand } if operator.assigns() => operand,
                _ => continue,
            };
            if let Meaning::Local(local) = typed[without_parentheses(&typed.body, target)].meaning {
                usage.assigned.insert(local);
                if matches!(expression.kind, ExprKind::Ref(_)) {
                    usage.passed_by_ref.entry(local).or_insert(expression.span);
                }
            }
        }
        usage
    }
}

impl Flow<'_> {
    /// Few bodies need this, so it is found on first use.
    pub(super) fn usage(&self) -> &Usage {
        self.usage.get_or_init(|| Usage::of(self.typed))
    }
}
