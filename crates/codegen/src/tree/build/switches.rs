//! `switch` and patterns (JLS 14.11, 14.30, 15.28).

use slc_defs::Name;
use slc_defs::hir::{self, ExprId, Modifiers, Node, PatternId};
use slc_refs::Meaning;

use super::Builder;
use crate::tree::{Case, CaseLabel, Expr, ExprKind, MethodRef, Pattern, PatternKind};
use crate::tree::{Stmt, StmtKind, Switch};

impl Builder<'_> {
    pub(super) fn switch_expression(&mut self, id: ExprId, written: &hir::Switch) -> Expr {
        let switch = self.switch(Node::Expr(id), written, true, self.body[id].span);
        Expr::new(ExprKind::Switch(switch), self.type_of(id))
    }

    pub(super) fn switch(
        &mut self,
        node: Node,
        written: &hir::Switch,
        is_exhaustive: bool,
        span: hir::Span,
    ) -> Box<Switch> {
        let (label, mut ty) = (self.label(node), self.type_of(written.selector));
        // The erasure of an intersection may lose the enum or the box among its parts.
        if let Some(primitive) =
            self.program.unboxed(self.typed[written.selector].ty).filter(|_| ty.is_reference())
        {
            ty = self.program.boxed(primitive.into());
        }
        let selector = self.value_as(written.selector, ty).widen(ty);
        let cases = written.cases.iter().map(|case| {
            let labels = case.labels.iter().filter_map(|&it| self.case_label(it)).collect();
            let guard = case.guard.map(|it| self.value_as(it, slc_refs::Ty::BOOLEAN));
            let mut body = self.statements(case.statements);
            let has_implied_break = case.is_arrow && matches!(node, Node::Stmt(_));
            if has_implied_break {
                body.push(Stmt::new(StmtKind::Break(label)).at(body.last().and_then(Stmt::end)));
            }
            Case { labels, guard, body, has_implied_break, at: self.position(case.span.first) }
        });
        let cases = cases.collect();
        Box::new(Switch {
            label,
            selector,
            cases,
            is_exhaustive,
            has_handlers: false,
            end: self.position(span.last),
        })
    }

    fn case_label(&mut self, label: hir::CaseLabel) -> Option<CaseLabel> {
        let id = match label {
            hir::CaseLabel::Default(_) => return Some(CaseLabel::Default),
            hir::CaseLabel::Pattern(pattern) => {
                return Some(CaseLabel::Pattern(self.pattern(pattern)));
            }
            hir::CaseLabel::Constant(id) => id,
        };
        let inner = self.body.without_parentheses(id);
        match self.typed[inner].meaning {
            Meaning::Field(field, _) if field.modifiers.contains(Modifiers::ENUM_CONSTANT) => {
                Some(CaseLabel::Enum(self.field_ref(field, field.id.class.into())))
            }
            _ if self.body[inner].kind == hir::ExprKind::Null => Some(CaseLabel::Null),
            _ => self.typed[id].constant.clone().map(CaseLabel::Constant),
        }
    }

    pub(super) fn pattern(&mut self, id: PatternId) -> Pattern {
        let (program, typed) = (self.program, self.typed[id]);
        let ty = self.erase(typed.ty);
        let kind = match &self.body[id].kind {
            hir::PatternKind::Missing | hir::PatternKind::Any => {
                PatternKind::Type(self.symbols.named(Name::EMPTY, ty))
            }
            &hir::PatternKind::Type(local) => PatternKind::Type(self.variable(local)),
            hir::PatternKind::Record { components, .. } => {
                let fields = ty.class().map_or(&[][..], |it| program.record_components(it));
                let site = program.capture(typed.ty);
                let components = fields.iter().zip(components).map(|(&field, &pattern)| {
                    let accessor =
                        MethodRef::new(ty, field.id.key.name.as_str(), &[], self.erase(field.ty));
                    (
                        accessor,
                        self.erase(program.field_type_in(site, field)),
                        self.pattern(pattern),
                    )
                });
                PatternKind::Record(components.collect())
            }
        };
        let at = self.position(self.body[id].span.first);
        Pattern { ty, declared: typed.ty, is_unconditional: typed.is_unconditional, kind, at }
    }
}
