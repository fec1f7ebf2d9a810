//! Which variables have their address taken, and which elements constant indices reach.

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::MemberId;
use slc_defs::hir::{ExprId, ExprKind, LocalId, StmtKind};

use crate::{Meaning, TypedBody};

/// A declared variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VariableId {
    /// A local, static local or parameter in the body of this member.
    Local(MemberId, LocalId),
    /// A field or global.
    Field(MemberId),
}

/// An expression that reaches an element of a sized array with constant indices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ElementUse {
    /// The expression.
    pub expr: ExprId,
    /// The sized array.
    pub variable: VariableId,
    /// The indices, outermost first, each inside its bounds.
    pub indices: Vec<u32>,
}

fn sizes(typed: &TypedBody, expr: ExprId) -> Option<&[u32]> {
    Some(typed.tables.expr_sizes.get(&typed.body.without_parentheses(expr))?)
}

/// The variable that `expr` is, or lies inside.
fn containing_variable(typed: &TypedBody, expr: ExprId) -> Option<VariableId> {
    match typed[typed.body.without_parentheses(expr)].meaning {
        Meaning::Local(local) => Some(VariableId::Local(typed.member, local)),
        Meaning::Field(field, _) => Some(VariableId::Field(field.id)),
        Meaning::ArrayElement { array, .. } if sizes(typed, array).is_some() => {
            containing_variable(typed, array)
        }
        _ => None,
    }
}

/// The sized arrays and rows that are converted to plain arrays, without their parentheses.
pub fn conversions(typed: &TypedBody) -> FxHashSet<ExprId> {
    let body = &*typed.body;
    let sized = typed.tables.expr_sizes.keys();
    let mut converted: FxHashSet<_> = sized.map(|&expr| body.without_parentheses(expr)).collect();
    if converted.is_empty() {
        return converted;
    }
    let indexed =
        body.exprs.iter().filter_map(|(id, expr)| match (&typed[id].meaning, &expr.kind) {
            (Meaning::ArrayElement { array, .. }, ExprKind::Index { .. }) => Some(*array),
            (Meaning::ArrayLength, ExprKind::Select { receiver, .. }) => Some(*receiver),
            _ => None,
        });
    for in_place in indexed.chain(iterables(typed)) {
        converted.remove(&body.without_parentheses(in_place));
    }
    converted
}

fn iterables(typed: &TypedBody) -> impl Iterator<Item = ExprId> {
    typed.body.stmts.values().filter_map(|stmt| match stmt.kind {
        StmtKind::ForEach { iterable, .. } => Some(iterable),
        _ => None,
    })
}

/// The variables whose address this body takes.
pub fn addresses_taken(typed: &TypedBody) -> FxHashSet<VariableId> {
    let passed = typed.body.exprs.values().filter_map(|expr| match expr.kind {
        ExprKind::Ref(operand) => Some(operand),
        _ => None,
    });
    // A for-each over rows converts each row for its variable.
    let has_rows = |&iterable: &ExprId| sizes(typed, iterable).is_some_and(|all| all.len() > 1);
    let addressed = passed.chain(conversions(typed)).chain(iterables(typed).filter(has_rows));
    addressed.filter_map(|expr| containing_variable(typed, expr)).collect()
}

/// Every expression of this body that is a sub-variable, a row before its elements.
pub fn element_uses(typed: &TypedBody) -> Vec<ElementUse> {
    let mut uses: Vec<ElementUse> = Vec::new();
    let mut positions = FxHashMap::<ExprId, usize>::default();
    for (expr, _) in typed.body.exprs.iter() {
        let mut reach = || {
            let Meaning::ArrayElement { array, index } = typed[expr].meaning else { return None };
            let length = *sizes(typed, array)?.first()?;
            let index = u32::try_from(typed[index].constant.as_ref()?.as_int()?).ok();
            let index = index.filter(|&index| index < length)?;
            let array = typed.body.without_parentheses(array);
            let mut indices = match typed[array].meaning {
                Meaning::ArrayElement { .. } => uses[*positions.get(&array)?].indices.clone(),
                _ => Vec::new(),
            };
            indices.push(index);
            let variable = containing_variable(typed, array)?;
            positions.insert(expr, uses.len());
            Some(ElementUse { expr, variable, indices })
        };
        if let Some(found) = reach() {
            uses.push(found);
        }
    }
    uses
}
