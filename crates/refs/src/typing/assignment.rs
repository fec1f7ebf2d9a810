//! What can be assigned, incremented, or passed with `ref`.

use slc_defs::hir::{
    BinaryOperator, Context, ExprId, ExprKind, Ident, LocalKind, MemberKind, Modifiers, Span,
};
use slc_defs::{Code, Name, Site};

use super::names::Wanted;
use super::{Meaning, Walk};
use crate::{EnclosingClass, Field, Ty};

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
        let ty =
            self.expression_as(id, if is_only_written { Wanted::Assignee } else { Wanted::Value });
        let inner = self.body.without_parentheses(id);
        (self.tables[id].constant, self.tables[inner].constant) = (None, None);
        if ty.is_error() {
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

    /// Whether this assigns a field of an object that is not yet constructed, which a constructor
    /// may do to its own class's (JLS 6.5.6.1).
    pub(super) fn is_assigned_early(
        &mut self,
        field: Field,
        around: EnclosingClass,
        span: Span,
    ) -> bool {
        let is_allowed = around
            == EnclosingClass { class: self.class(), context: Context::EarlyConstruction }
            && field.id.class == around.class
            && self.frame.exits.lambda.is_none();
        if is_allowed && field.modifiers.contains(Modifiers::DEFINED) {
            let message = format!(
                "`{}` has an initialiser, which would run after this assignment",
                field.id.key.name
            );
            self.report(Code::BeforeConstructorCall, span, message)
                .label(Site::Member(field.id), "declared here");
        } else if is_allowed {
            self.require_release(25, span, "assigning a field before `this(…)` or `super(…)`");
        }
        is_allowed
    }

    /// Types the target `this.name` of such an assignment, if it is one.
    pub(super) fn early_field_of_this(
        &mut self,
        id: ExprId,
        base: ExprId,
        name: Ident,
    ) -> Option<Ty> {
        let (program, class, base) =
            (self.program, self.class(), self.body.without_parentheses(base));
        let (ExprKind::This(qualifier), Context::EarlyConstruction) =
            (&self.body[base].kind, self.resolver.context)
        else {
            return None;
        };
        let is_own = qualifier.is_none_or(|it| {
            self.resolver.class_named(&self.body[it], &mut Vec::new()) == Some(class)
        });
        let field = *program
            .fields_named(class, name.name)
            .first()
            .filter(|it| is_own && !it.modifiers.is_static())?;
        self.is_assigned_early(
            field,
            EnclosingClass { class, context: Context::EarlyConstruction },
            self.span(id),
        )
        .then(|| {
            self.qualifying_class(*qualifier);
            self.tables[base].meaning = Meaning::This(class);
            let site = self.record(base, program.this_type(class));
            self.use_field(id, name, field, site, None, false)
        })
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
            Meaning::Local(local)
                if self.body[local].modifiers.is_final()
                    || self.body[local].kind == LocalKind::Resource =>
            {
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
                    && local.kind != LocalKind::Binding
                    && self.frame.exits.lambda.is_none_or(|first| first <= local.name.token)
                    && !local.modifiers.is_static()
            }
            Meaning::Field(field, _) => {
                self.may_initialize(field) && self.body.is_named_directly(id)
            }
            _ => false,
        }
    }

    fn may_initialize(&self, field: Field) -> bool {
        !field.modifiers.contains(Modifiers::DEFINED)
            && field.id.class == self.class()
            && self.member().key.kind != MemberKind::Method
            && !self.member().modifiers.contains(Modifiers::COMPACT)
            && self.frame.exits.lambda.is_none()
            && field.modifiers.is_static() == (self.resolver.context == Context::Static)
    }

    pub(super) fn ref_argument(&mut self, id: ExprId) -> Ty {
        let ty = self.expression_as(id, Wanted::Aliased);
        let ty = self.require_value(id, ty);
        let inner = self.body.without_parentheses(id);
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
