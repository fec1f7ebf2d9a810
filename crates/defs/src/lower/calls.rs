//! Calls, and the creation of objects and arrays.

use slc_syntax::TokenKind;
use slc_syntax::ast::{self, AstNode};

use super::Lowering;
use super::types::dimension_count;
use crate::Name;
use crate::hir::*;

impl Lowering<'_> {
    /// A list that the parser could not read to its end gets a last `Missing` argument, so that
    /// later passes say nothing about how many there are.
    fn arguments(&mut self, list: ast::ArgList<'_>) -> ExprList {
        let is_broken = !self.error_tokens.is_empty()
            && (list.close().is_none()
                || list.node().children().any(|it| ast::Expr::cast(it).is_none()))
            && !matches!(list.arguments().last(), Some(ast::Expr::ErrorExpr(_)));
        let items = list.arguments().map(Some).chain(is_broken.then_some(None));
        self.expression_list(items, |this, it| this.expression(it, list.node()))
    }

    pub(super) fn method_call(
        &mut self,
        call: ast::MethodCall<'_>,
        span: &mut Span,
    ) -> Option<ExprKind> {
        let list = call.arg_list()?;
        let open = list.node().token_range().start;
        let name = self.name(self.parse.token(open - 1));
        let mut callee_span = Span { last: self.relative(open - 1), ..*span };
        let kind = match self.left_operand(call.receiver(), &mut callee_span) {
            Some((receiver, _)) => ExprKind::Select { receiver, name },
            None => ExprKind::Name { name, local: None },
        };
        span.focus = self.relative(open);
        let callee = self.body.exprs.alloc(Expr { kind, span: callee_span });
        Some(ExprKind::Call { callee, arguments: self.arguments(list) })
    }

    pub(super) fn constructor_call(
        &mut self,
        call: ast::ConstructorCall<'_>,
        span: &mut Span,
    ) -> Option<ExprKind> {
        let (keyword, list) = (call.keyword()?, call.arg_list()?);
        let token = self.relative(keyword.index());
        span.focus = token + 1;
        let outer_context = self.body.context;
        if outer_context == Context::Instance {
            self.body.context = Context::EarlyConstruction;
        }
        let call = ConstructorCall {
            is_super: keyword.kind() == TokenKind::Super,
            keyword: Ident { name: Name::CONSTRUCTOR, token },
            outer: self.optional_expression(call.outer()),
            arguments: self.arguments(list),
        };
        self.body.context = outer_context;
        Some(ExprKind::ConstructorCall(Box::new(call)))
    }

    pub(super) fn new_object(
        &mut self,
        new: ast::NewExpr<'_>,
        span: &mut Span,
    ) -> Option<ExprKind> {
        span.focus = self.relative(new.keyword()?.index());
        Some(ExprKind::New(Box::new(New {
            outer: self.optional_expression(new.outer()),
            ty: self.add_type(new.ty()?, 0),
            arguments: self.arguments(new.arg_list()?),
            class: new.class_body().and_then(|body| self.anonymous_class(body.node())),
        })))
    }

    pub(super) fn new_array(&mut self, new: ast::NewArrayExpr<'_>) -> Option<ExprKind> {
        let ty = self.add_type(new.ty()?, dimension_count(new.node()));
        self.dimension_annotations(new.node(), new.ty()?.node(), 0);
        Some(match self.optional_expression(new.initializer().map(ast::Expr::ArrayInitializer)) {
            Some(initializer) => ExprKind::NewInitializedArray { ty, initializer },
            None => ExprKind::NewArray {
                ty,
                lengths: self.expressions(new.dimensions().filter_map(|it| it.size())),
            },
        })
    }

    /// The `new` that initialises an enum constant.
    pub(super) fn enum_constant(
        &mut self,
        constant: ast::EnumConstant<'_>,
        decl: &MemberDecl,
    ) -> ExprId {
        let new = New {
            outer: None,
            ty: self.body.types.alloc(decl.ty.clone()),
            arguments: constant.arg_list().map(|list| self.arguments(list)).unwrap_or_default(),
            class: constant.class_body().and_then(|body| self.anonymous_class(body.node())),
        };
        let span = Span { last: self.span(constant.node()).last, ..decl.name_span() };
        self.body.exprs.alloc(Expr { kind: ExprKind::New(Box::new(new)), span })
    }

    /// Records the type arguments written in `expression`, which has become `id`.
    #[inline]
    pub(super) fn type_arguments(&mut self, expression: ast::Expr<'_>, id: ExprId) {
        let list = match expression {
            ast::Expr::MethodCall(it) => it.type_args(),
            ast::Expr::ConstructorCall(it) => it.type_args(),
            ast::Expr::NewExpr(it) => it.type_args(),
            ast::Expr::MethodRef(it) => it.type_args(),
            _ => None,
        };
        for argument in list.into_iter().flat_map(|list| list.arguments()) {
            self.type_annotations(argument.node());
            let mut ty = self.type_argument(argument);
            // The parser has reported a wildcard here.
            if matches!(ty.element, ElementRef::Wildcard(_)) {
                ty.element = ElementRef::Error;
            }
            let ty = self.body.types.alloc(ty);
            self.body.type_arguments.alloc((id, ty));
        }
    }
}
