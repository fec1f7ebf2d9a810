//! What can be assigned, incremented, or passed with `ref`.

use slc_defs::hir::{BinaryOperator, Context, ExprId, ExprKind, MemberKind, Modifiers};
use slc_defs::{Code, Name, Site};

use super::names::Wanted;
use super::{Meaning, Walk, without_parentheses};
use crate::{Field, Ty};

impl Walk<'_> {
    pub(super) fn assign(
        &mut self,
        id: ExprId,
        operator: Option<BinaryOperator>,
        target: ExprId,
        value: ExprId,
    ) -> Ty {
        let ty = self.variable(target, operator.is_none());
        let Some(operator) = operator else {
            self.expect(value, ty);
            return ty;
        };
        let types = [ty, self.value(value)];
        if let Some(operation) = self.operation(id, operator, [target, value], types)
            && !self.program.is_castable(operation.result, ty)
        {
            let (result, ty) = self.program.contrast(operation.result, ty);
            let message = format!(
                "`{}=` gives `{result}`, which cannot be stored as `{ty}`",
                operator.symbol()
            );
            self.report(Code::TypeMismatch, self.span(value), message);
        }
        ty
    }

    /// Types an expression that is assigned. Flow analysis decides about a blank final.
    pub(super) fn variable(&mut self, id: ExprId, is_only_written: bool) -> Ty {
        let reported = self.findings.diagnostics.len();
        let ty =
            self.expression_as(id, if is_only_written { Wanted::Assignee } else { Wanted::Value });
        let inner = without_parentheses(self.body, id);
        (self.tables[id].constant, self.tables[inner].constant) = (None, None);
        if ty.is_error() || self.has_errors_since(reported) {
            return ty;
        }
        let span = self.span(inner);
        if !self.is_variable(inner) {
            self.report(
                Code::NotAVariable,
                span,
                "only a variable, a field or an element can be assigned",
            );
            return Ty::ERROR;
        }
        if self.tables.expr_sizes.contains_key(&inner) {
            self.report(Code::FinalAssignment, span, "a sized array cannot be assigned as a whole")
                .help("assign its elements");
        } else if let Some((name, declaration)) =
            self.final_variable(inner).filter(|_| !self.is_blank_here(inner))
        {
            let error = self.report(
                Code::FinalAssignment,
                span,
                format!("`{name}` is final, so it cannot be assigned"),
            );
            error.labels.extend(declaration.map(|site| (site, "declared final here".to_owned())));
        }
        ty
    }

    pub(super) fn has_errors_since(&self, count: usize) -> bool {
        self.findings.diagnostics[count..]
            .iter()
            .any(|it| it.code.severity() == slc_defs::Severity::Error)
    }

    fn is_variable(&self, id: ExprId) -> bool {
        use Meaning::{ArrayElement, ArrayLength, Field, ListElement, Local};
        matches!(
            self.tables[id].meaning,
            Local(_) | Field(..) | ArrayLength | ArrayElement { .. } | ListElement
        )
    }

    /// The name and declaration of the final variable that an expression is.
    fn final_variable(&self, id: ExprId) -> Option<(Name, Option<Site>)> {
        match self.tables[id].meaning {
            Meaning::Local(local) if self.body[local].modifiers.is_final() => {
                let name = self.body[local].name;
                Some((name.name, Some(self.findings.site(name.span()))))
            }
            Meaning::Field(field, _) if field.modifiers.is_final() => {
                Some((field.id.key.name, Some(Site::Member(field.id))))
            }
            Meaning::ArrayLength => Some((Name::LENGTH, None)),
            _ => None,
        }
    }

    /// Whether this is code that may give a final variable its value.
    fn is_blank_here(&self, id: ExprId) -> bool {
        match self.tables[id].meaning {
            Meaning::Local(local) => {
                let local = &self.body[local];
                local.initializer.is_none()
                    && local.class == self.frame.local_class
                    && !local.modifiers.is_static()
            }
            Meaning::Field(field, _) => self.may_initialize(field) && self.is_on_this(id),
            _ => false,
        }
    }

    fn may_initialize(&self, field: Field) -> bool {
        !field.modifiers.contains(Modifiers::DEFINED)
            && field.id.class == self.class()
            && self.frame.member.key.kind != MemberKind::Method
            && field.modifiers.is_static() == (self.frame.standpoint.context == Context::Static)
    }

    /// Whether a field is named as `x` or `this.x`.
    fn is_on_this(&self, id: ExprId) -> bool {
        let ExprKind::Select { receiver, .. } = self.body[id].kind else { return true };
        self.body[without_parentheses(self.body, receiver)].kind == ExprKind::This(None)
    }

    pub(super) fn ref_argument(&mut self, id: ExprId) -> Ty {
        let ty = self.value(id);
        let inner = without_parentheses(self.body, id);
        let final_variable = self.final_variable(inner);
        let message = if ty.is_error() {
            return ty;
        } else if !self.is_variable(inner) || self.tables[inner].meaning == Meaning::ListElement {
            "`ref` needs a variable, a field or an array element".to_owned()
        } else if self.tables.expr_sizes.contains_key(&inner) {
            "a sized array cannot be assigned as a whole, so it cannot be passed with `ref`"
                .to_owned()
        } else if let Some((name, _)) = final_variable {
            format!("`{name}` is final, so it cannot be passed with `ref`")
        } else {
            return ty;
        };
        let declaration = final_variable.and_then(|(_, site)| site);
        let error = self.report(Code::InvalidRef, self.span(id), message);
        error.labels.extend(declaration.map(|site| (site, "declared final here".to_owned())));
        Ty::ERROR
    }
}
