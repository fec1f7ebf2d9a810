//! Lambdas and method references.

use slc_syntax::TokenKind;
use slc_syntax::ast::{self, AstNode};

use super::Lowering;
use super::types::exact;
use crate::Name;
use crate::hir::*;

impl Lowering<'_> {
    pub(super) fn lambda(
        &mut self,
        lambda: ast::LambdaExpr<'_>,
        span: &mut Span,
    ) -> Option<ExprKind> {
        let (list, whole) = (lambda.param_list()?, *span);
        span.focus = self.relative(list.node().token_range().end);
        let lambda = self.in_scope(ScopeKind::Lambda, whole, |this| {
            let declared = list.params().filter_map(|param| {
                this.local(param.node(), param.declarator()?, LocalKind::LambdaParameter)
            });
            let parameters = exact(declared, list.params().count());
            let is_explicit = parameters.iter().all(|&local| {
                !matches!(this.body.types[this.body.locals[local].ty].element, ElementRef::Inferred)
            });
            let outer_returns = this.body.open_returns.len();
            let body = match lambda.block() {
                Some(block) => LambdaBody::Block(this.block(Some(block))),
                None => LambdaBody::Expression(this.expression(lambda.value(), lambda.node())),
            };
            let returns = this.body.open_returns.drain(outer_returns..).collect();
            Lambda { parameters, is_explicit, body, returns }
        });
        Some(ExprKind::Lambda(Box::new(lambda)))
    }

    pub(super) fn method_reference(&mut self, reference: ast::MethodRef<'_>) -> Option<ExprKind> {
        let qualifier = match reference.ty() {
            Some(ty) => Qualifier::Type(self.add_type(ty, 0)),
            None => Qualifier::Expression(self.optional_expression(reference.receiver())?),
        };
        let token = reference.name();
        let mut name = self.ident_or_missing(token, reference.node().token_range().end);
        if token.is_some_and(|token| token.kind() == TokenKind::New) {
            name.name = Name::CONSTRUCTOR;
        }
        Some(ExprKind::MethodReference(Box::new(MethodReference { qualifier, name })))
    }
}
