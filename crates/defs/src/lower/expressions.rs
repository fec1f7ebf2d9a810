//! Expressions.

use slc_syntax::ast::{self, AstNode};
use slc_syntax::literal::{self, Value};
use slc_syntax::{Node, NodeKind, Token, TokenKind};

use super::Lowering;
use super::types::dimension_count;
use crate::Name;
use crate::hir::*;

impl Lowering<'_> {
    /// Lowers `expression`. If there is none, the result is `Missing` and has `parent`'s span.
    pub(super) fn expression(
        &mut self,
        expression: Option<ast::Expr<'_>>,
        parent: Node<'_>,
    ) -> ExprId {
        let mut span = self.span(expression.map_or(parent, AstNode::node));
        let kind = expression.map_or(ExprKind::Missing, |expression| {
            let kind = self.expression_kind(expression, &mut span);
            self.body.is_damaged |= kind.is_none();
            kind.unwrap_or(ExprKind::Missing)
        });
        self.body.exprs.alloc(Expr { kind, span })
    }

    pub(super) fn optional_expression(
        &mut self,
        expression: Option<ast::Expr<'_>>,
    ) -> Option<ExprId> {
        expression.map(|it| self.expression(Some(it), it.node()))
    }

    pub(super) fn expression_list<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        lower: impl Fn(&mut Self, T) -> ExprId,
    ) -> ExprList {
        let start = self.body.open_exprs.len();
        for item in items {
            let id = lower(self, item);
            self.body.open_exprs.push(id);
        }
        self.body.expr_lists.append(self.body.open_exprs.drain(start..))
    }

    fn expressions<'a>(&mut self, items: impl Iterator<Item = ast::Expr<'a>>) -> ExprList {
        self.expression_list(items, |this, it| this.expression(Some(it), it.node()))
    }

    pub(super) fn add_type(&mut self, ty: ast::Type<'_>, more_dimensions: usize) -> TypeRefId {
        let ty = self.type_ref(ty, more_dimensions);
        self.body.types.alloc(ty)
    }

    /// Lowers the first operand, and moves the focus to the token after it, which it gives too.
    fn left_operand(
        &mut self,
        operand: Option<ast::Expr<'_>>,
        span: &mut Span,
    ) -> Option<(ExprId, TokenKind)> {
        let after = operand?.node().token_range().end;
        span.focus = self.relative(after);
        Some((self.optional_expression(operand)?, self.parse.tokens().kind(after)))
    }

    fn expression_kind(&mut self, expression: ast::Expr<'_>, span: &mut Span) -> Option<ExprKind> {
        use ast::Expr as Ast;
        let node = expression.node();
        if matches!(expression, Ast::ThisExpr(_) | Ast::SuperExpr(_) | Ast::ClassLiteral(_)) {
            span.focus = span.last.saturating_sub(1).max(span.first);
        }
        Some(match expression {
            Ast::ErrorExpr(_) => return None,
            Ast::Literal(_) => self.literal(node.first_token())?,
            Ast::NameExpr(_) => {
                let name = self.name(node.first_token());
                ExprKind::Name { name, local: self.body.visible.get(&name).copied() }
            }
            Ast::ThisExpr(it) => ExprKind::This(it.qualifier().map(|ty| self.add_type(ty, 0))),
            Ast::SuperExpr(it) => ExprKind::Super(it.qualifier().map(|ty| self.add_type(ty, 0))),
            Ast::ClassLiteral(it) => ExprKind::ClassLiteral(self.add_type(it.ty()?, 0)),
            Ast::ParenExpr(it) => ExprKind::Parenthesized(self.expression(it.inner(), node)),
            Ast::FieldExpr(it) => ExprKind::Select {
                receiver: self.left_operand(it.receiver(), span)?.0,
                name: it.name().map_or(Name::EMPTY, |name| self.name(name)),
            },
            Ast::IndexExpr(it) => ExprKind::Index {
                base: self.left_operand(it.base(), span)?.0,
                index: self.expression(it.index(), node),
            },
            Ast::MethodCall(it) => self.method_call(it, span)?,
            Ast::ConstructorCall(it) => self.constructor_call(it, span)?,
            Ast::NewExpr(it) => self.new_object(it, span)?,
            Ast::NewArrayExpr(it) => self.new_array(it)?,
            Ast::ArrayInitializer(it) => {
                ExprKind::ArrayInitializer(self.expressions(it.elements()))
            }
            Ast::ListLiteral(it) => ExprKind::List(self.expressions(it.elements())),
            Ast::PrefixExpr(it) => ExprKind::Unary {
                operator: prefix_operator(node.first_token().kind())?,
                operand: self.expression(it.operand(), node),
            },
            Ast::PostfixExpr(it) => {
                let (operand, token) = self.left_operand(it.operand(), span)?;
                let operator = match token {
                    TokenKind::PlusPlus => UnaryOperator::PostIncrement,
                    _ => UnaryOperator::PostDecrement,
                };
                ExprKind::Unary { operator, operand }
            }
            Ast::CastExpr(it) => ExprKind::Cast {
                ty: self.add_type(it.ty()?, 0),
                operand: self.expression(it.operand(), node),
            },
            Ast::BinaryExpr(it) => {
                let (left, token) = self.left_operand(it.left(), span)?;
                ExprKind::Binary {
                    operator: binary_operator(token)?,
                    left,
                    right: self.expression(it.right(), node),
                }
            }
            Ast::InstanceofExpr(it) => {
                let (operand, ty) = (self.left_operand(it.operand(), span)?.0, it.ty()?);
                self.pattern_bindings(ty.node().token_range().end - 1..node.token_range().end);
                ExprKind::InstanceOf { operand, ty: self.add_type(ty, 0) }
            }
            Ast::ConditionalExpr(it) => ExprKind::Conditional {
                condition: self.left_operand(it.condition(), span)?.0,
                then: self.expression(it.then_value(), node),
                otherwise: self.expression(it.else_value(), node),
            },
            Ast::AssignExpr(it) => {
                let (target, token) = self.left_operand(it.target(), span)?;
                ExprKind::Assign {
                    operator: binary_operator(token),
                    target,
                    value: self.expression(it.value(), node),
                }
            }
            Ast::RefArgument(it) => ExprKind::Ref(self.expression(it.place(), node)),
        })
    }

    fn literal(&mut self, token: Token<'_>) -> Option<ExprKind> {
        Some(match literal::value(token.kind(), token.text())? {
            Value::Int(value) => ExprKind::Int(value),
            Value::Long(value) => ExprKind::Long(value),
            Value::Float(value) => ExprKind::Float(value.to_bits()),
            Value::Double(value) => ExprKind::Double(value.to_bits()),
            Value::Char(value) => ExprKind::Char(value),
            Value::String(units) => ExprKind::String(self.body.strings.append(units)),
            Value::Boolean(value) => ExprKind::Boolean(value),
            Value::Null => ExprKind::Null,
        })
    }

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

    fn method_call(&mut self, call: ast::MethodCall<'_>, span: &mut Span) -> Option<ExprKind> {
        let list = call.arg_list()?;
        let open = list.node().token_range().start;
        // The result of `a.<T>f()` may depend on its unsupported type arguments.
        if call.node().children().any(|child| child.kind() == NodeKind::TypeArgs) {
            return None;
        }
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

    fn constructor_call(
        &mut self,
        call: ast::ConstructorCall<'_>,
        span: &mut Span,
    ) -> Option<ExprKind> {
        let (keyword, list) = (call.keyword()?, call.arg_list()?);
        let token = self.relative(keyword.index());
        span.focus = token + 1;
        let outer_context = self.body.context;
        if outer_context == Context::Instance {
            self.body.context = Context::ConstructorCall;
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

    fn new_object(&mut self, new: ast::NewExpr<'_>, span: &mut Span) -> Option<ExprKind> {
        span.focus = self.relative(new.keyword()?.index());
        Some(ExprKind::New(Box::new(New {
            outer: self.optional_expression(new.outer()),
            ty: self.add_type(new.ty()?, 0),
            arguments: self.arguments(new.arg_list()?),
            class: new.class_body().and_then(|body| self.anonymous_class(body.node())),
        })))
    }

    fn new_array(&mut self, new: ast::NewArrayExpr<'_>) -> Option<ExprKind> {
        let ty = self.add_type(new.ty()?, dimension_count(new.node()));
        Some(match self.optional_expression(new.initializer().map(ast::Expr::ArrayInitializer)) {
            Some(initializer) => ExprKind::NewInitializedArray { ty, initializer },
            None => ExprKind::NewArray {
                ty,
                lengths: self.expressions(new.dimensions().filter_map(|it| it.size())),
            },
        })
    }
}

fn prefix_operator(token: TokenKind) -> Option<UnaryOperator> {
    Some(match token {
        TokenKind::Plus => UnaryOperator::Plus,
        TokenKind::Minus => UnaryOperator::Minus,
        TokenKind::Tilde => UnaryOperator::Complement,
        TokenKind::Bang => UnaryOperator::Not,
        TokenKind::PlusPlus => UnaryOperator::PreIncrement,
        TokenKind::MinusMinus => UnaryOperator::PreDecrement,
        _ => return None,
    })
}

/// The operator of an infix or compound assignment token.
fn binary_operator(token: TokenKind) -> Option<BinaryOperator> {
    use BinaryOperator::*;
    use TokenKind::*;
    Some(match token {
        Plus | PlusEq => Add,
        Minus | MinusEq => Subtract,
        Star | StarEq => Multiply,
        Slash | SlashEq => Divide,
        Percent | PercentEq => Remainder,
        Shl | ShlEq => ShiftLeft,
        Shr | ShrEq => ShiftRight,
        Ushr | UshrEq => UnsignedShiftRight,
        Amp | AmpEq => BitAnd,
        Pipe | PipeEq => BitOr,
        Caret | CaretEq => BitXor,
        Lt => Less,
        LtEq => LessOrEqual,
        Gt => Greater,
        GtEq => GreaterOrEqual,
        EqEq => Equal,
        BangEq => NotEqual,
        AmpAmp => And,
        PipePipe => Or,
        _ => return None,
    })
}
