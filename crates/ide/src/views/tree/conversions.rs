//! Spells out each conversion as a chain of single steps, and folds those of constants.

use slc_defs::KnownClass;
use slc_defs::hir::{ExprId, ExprKind, TokenIndex};
use slc_refs::{Ty, TypedBody, with_stack_room};

use super::builder::{Attachment, Builder, child};
use super::{Construct, Conversion, Role};

/// A conversion and the type that it gives.
pub(super) type Step = (Conversion, Ty);

impl Builder<'_, '_> {
    /// Adds an expression, converted as its context requires.
    pub(super) fn expression(&mut self, typed: &TypedBody, under: Attachment, id: ExprId) {
        self.expression_as(typed, under, id, typed[id].converted);
    }

    /// Adds an expression, converted to `ty`.
    pub(super) fn expression_as(
        &mut self,
        typed: &TypedBody,
        under: Attachment,
        id: ExprId,
        ty: Ty,
    ) {
        let mut steps = self.steps(typed[id].ty, ty);
        let inner = typed.body.without_parentheses(id);
        let token = typed.body[inner].span.focus;
        if let Some(mut value) = typed[id].constant.clone() {
            let mut ty = typed[id].ty;
            if let Some(&(Conversion::Numeric, to)) = steps.first()
                && let Some(folded) = to.primitive().and_then(|to| value.cast(to))
            {
                (value, ty) = (folded, steps.remove(0).1);
            }
            let under = self.convert(under, &steps, token);
            self.add_typed(under, Construct::Constant((&value).into()), token, (ty, &[]));
            return;
        }
        if self.nodes.facts[&typed.member].decayed.contains(&inner) {
            steps.insert(0, (Conversion::Decay, typed[id].ty));
        }
        let under = self.convert(under, &steps, token);
        match typed.body[inner].kind {
            ExprKind::Cast { operand, .. } => {
                self.expression_as(typed, under, operand, typed[id].ty)
            }
            _ => with_stack_room(|| self.unconverted(typed, under, inner)),
        }
    }

    /// Adds an operand of a string `+`.
    pub(super) fn text(&mut self, typed: &TypedBody, mut under: Attachment, id: ExprId) {
        let string = self.program.known(KnownClass::String).into();
        if typed[id].ty != string {
            under =
                self.convert(under, &[(Conversion::ToString, string)], typed.body[id].span.focus);
        }
        self.expression_as(typed, under, id, typed[id].ty);
    }

    /// Adds a node for each step, the last outermost, and gives the place of their operand.
    pub(super) fn convert(
        &mut self,
        under: Attachment,
        steps: &[Step],
        token: TokenIndex,
    ) -> Attachment {
        steps.iter().rev().fold(under, |under, &(conversion, ty)| {
            let node = self.add_typed(under, Construct::Convert { conversion }, token, (ty, &[]));
            child(node, Role::Value)
        })
    }

    /// The steps from one type to another, in order (JLS 5.5).
    pub(super) fn steps(&self, from: Ty, to: Ty) -> Vec<Step> {
        let program = self.program;
        let is_value = |ty: Ty| ty.is_reference() || ty.primitive().is_some();
        if from == to || !is_value(from) || !is_value(to) {
            return Vec::new();
        }
        let through = |primitive: Ty, step| {
            let boxed = program.boxed(primitive);
            let (before, after) =
                if step == Conversion::Box { (primitive, boxed) } else { (boxed, primitive) };
            [self.steps(from, before), vec![(step, after)], self.steps(after, to)].concat()
        };
        match (from.primitive(), to.primitive()) {
            (Some(_), Some(_)) => vec![(Conversion::Numeric, to)],
            (Some(own), None) => {
                through(program.unboxed(to).unwrap_or(own).into(), Conversion::Box)
            }
            (None, Some(wanted)) => {
                through(program.unboxed(from).unwrap_or(wanted).into(), Conversion::Unbox)
            }
            (None, None) if program.is_subtype(from, to) => vec![(Conversion::Upcast, to)],
            (None, None) => vec![(Conversion::Downcast, to)],
        }
    }
}
