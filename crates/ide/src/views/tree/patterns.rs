//! The nodes of cases and patterns.

use std::borrow::Cow;

use slc_codegen::tree::{CaseLabel, Expr, ExprKind, Pattern, PatternKind, Switch};
use slc_refs::Ty;

use super::builder::{Builder, Key, child};
use super::conversions::Context;
use super::{Construct, Role};

impl Builder<'_> {
    /// Adds the selector and the cases of a `switch`.
    pub(super) fn switch(&mut self, node: usize, switch: &Switch) {
        self.declare(node, Key::Label(switch.label));
        let (program, mut ty) = (self.program(), switch.selector.ty);
        let mut labels = switch.cases.iter().flat_map(|case| &case.labels);
        if program.unboxed(ty).is_some()
            && labels.all(|it| matches!(it, CaseLabel::Constant(_) | CaseLabel::Default))
        {
            ty = Ty::INT;
        }
        let selector = match ty == switch.selector.ty {
            true => Cow::Borrowed(&switch.selector),
            false => Cow::Owned(switch.selector.clone().convert(program, ty)),
        };
        self.expression_in(child(node, Role::Value), &selector, Context::Place(&[]));
        for case in &switch.cases {
            let mut last = None;
            for label in &case.labels {
                // The patterns of one case share its guard.
                let shared = last.filter(|_| matches!(label, CaseLabel::Pattern(_)));
                let this = shared
                    .unwrap_or_else(|| self.add(child(node, Role::Case), Construct::Case, case.at));
                self.label(*last.insert(this), label, ty);
            }
            let last = last.unwrap_or_else(|| {
                let broken = self.add(child(node, Role::Case), Construct::Case, case.at);
                self.add_typed(
                    child(broken, Role::Value),
                    Construct::Error,
                    None,
                    (Ty::ERROR, &[]),
                );
                broken
            });
            case.guard.iter().for_each(|it| self.expression(child(last, Role::Guard), it));
            self.statements(child(last, Role::Statement), &case.body);
        }
    }

    fn label(&mut self, case: usize, label: &CaseLabel, selector: Ty) {
        let (kind, ty) = match label {
            CaseLabel::Default => return,
            CaseLabel::Pattern(pattern) => return self.pattern(case, pattern),
            CaseLabel::Null => (ExprKind::Null, Ty::NULL),
            &CaseLabel::Enum(constant) => (ExprKind::Field(None, constant), constant.ty),
            CaseLabel::Constant(value) => {
                let primitive = self.program().unboxed(selector);
                let converted = primitive.and_then(|it| value.cast(it));
                (
                    ExprKind::Constant(converted.unwrap_or_else(|| value.clone())),
                    primitive.map_or(selector, Ty::from),
                )
            }
        };
        self.expression(child(case, Role::Value), &Expr { kind, ty, at: None, source: None });
    }

    pub(super) fn pattern(&mut self, parent: usize, pattern: &Pattern) {
        let construct = match pattern.kind {
            PatternKind::Type(_) => Construct::TypePattern,
            PatternKind::Record(_) => Construct::RecordPattern,
        };
        let node = self.add_typed(
            child(parent, Role::Pattern),
            construct,
            pattern.at,
            (pattern.declared, &[]),
        );
        match &pattern.kind {
            &PatternKind::Type(variable) => _ = self.local(child(node, Role::Parameter), variable),
            PatternKind::Record(components) => {
                components.iter().for_each(|it| self.pattern(node, &it.2))
            }
        }
    }
}
