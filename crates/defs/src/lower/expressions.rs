//! Expressions.

use slc_syntax::ast::{self, AstNode};
use slc_syntax::literal::{self, Value};
use slc_syntax::{Node, Token, TokenKind};

use super::Lowering;
use crate::Name;
use crate::hir::*;

impl Lowering<'_> {
    /// Lowers `expression`. If there is none, the result is `Missing` and has `parent`'s span.
    pub(super) fn expression(
        &mut self,
        expression: Option<ast::Expr<'_>>,
        parent: Node<'_>,
    ) -> ExprId {
        let mark = self.binding_mark();
        let id = self.condition(expression, parent);
        self.body.bindings.truncate(mark);
        id
    }

    /// Likewise, but leaves the pattern variables that it introduces for the caller.
    pub(super) fn condition(
        &mut self,
        expression: Option<ast::Expr<'_>>,
        parent: Node<'_>,
    ) -> ExprId {
        let mut span = self.span(expression.map_or(parent, AstNode::node));
        let Some(expression) = expression else {
            return self.body.exprs.alloc(Expr { kind: ExprKind::Missing, span });
        };
        // Long chains recurse through these few, so they are kept out of the rest's large frame.
        let kind = match expression {
            ast::Expr::BinaryExpr(it) => self.binary(it, &mut span),
            ast::Expr::ConditionalExpr(it) => self.conditional(it, &mut span),
            ast::Expr::MethodCall(it) => self.method_call(it, &mut span),
            ast::Expr::InstanceofExpr(it) => self.instance_of(it, &mut span),
            ast::Expr::FieldExpr(it) => self.select(it, &mut span),
            ast::Expr::IndexExpr(it) => self.index(it, &mut span),
            _ => self.expression_kind(expression, &mut span),
        };
        self.body.is_damaged |= kind.is_none();
        let id = self.body.exprs.alloc(Expr { kind: kind.unwrap_or(ExprKind::Missing), span });
        self.type_arguments(expression, id);
        id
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

    pub(super) fn expressions<'a>(
        &mut self,
        items: impl Iterator<Item = ast::Expr<'a>>,
    ) -> ExprList {
        self.expression_list(items, |this, it| this.expression(Some(it), it.node()))
    }

    /// Lowers the first operand, and moves the focus to the operator after it, which it gives too.
    pub(super) fn left_condition(
        &mut self,
        operand: Option<ast::Expr<'_>>,
        span: &mut Span,
    ) -> Option<(ExprId, TokenKind)> {
        let node = operand?.node();
        let after = node.token_range().end;
        span.focus = self.relative(after);
        Some((self.condition(operand, node), self.parse.tokens().operator(after).0))
    }

    /// Likewise, and drops its pattern variables.
    pub(super) fn left_operand(
        &mut self,
        operand: Option<ast::Expr<'_>>,
        span: &mut Span,
    ) -> Option<(ExprId, TokenKind)> {
        let mark = self.binding_mark();
        let lowered = self.left_condition(operand, span);
        self.body.bindings.truncate(mark);
        lowered
    }

    fn binary(&mut self, binary: ast::BinaryExpr<'_>, span: &mut Span) -> Option<ExprKind> {
        let mark = self.binding_mark();
        let (left, token) = self.left_condition(binary.left(), span)?;
        let right = if matches!(token, TokenKind::AmpAmp | TokenKind::PipePipe) {
            self.right_condition(binary, mark, token == TokenKind::AmpAmp)
        } else {
            self.body.bindings.truncate(mark);
            self.expression(binary.right(), binary.node())
        };
        Some(ExprKind::Binary { operator: binary_operator(token)?, left, right })
    }

    fn select(&mut self, field: ast::FieldExpr<'_>, span: &mut Span) -> Option<ExprKind> {
        let receiver = self.left_operand(field.receiver(), span)?.0;
        Some(ExprKind::Select {
            receiver,
            name: field.name().map_or(Name::EMPTY, |name| self.name(name)),
        })
    }

    fn index(&mut self, index: ast::IndexExpr<'_>, span: &mut Span) -> Option<ExprKind> {
        let base = self.left_operand(index.base(), span)?.0;
        Some(ExprKind::Index { base, index: self.expression(index.index(), index.node()) })
    }

    #[inline(never)]
    fn expression_kind(&mut self, expression: ast::Expr<'_>, span: &mut Span) -> Option<ExprKind> {
        use ast::Expr as Ast;
        let node = expression.node();
        if matches!(expression, Ast::ThisExpr(_) | Ast::SuperExpr(_) | Ast::ClassLiteral(_)) {
            span.focus = span.last.saturating_sub(1).max(span.first);
        }
        Some(match expression {
            Ast::BinaryExpr(_)
            | Ast::ConditionalExpr(_)
            | Ast::MethodCall(_)
            | Ast::InstanceofExpr(_)
            | Ast::FieldExpr(_)
            | Ast::IndexExpr(_) => unreachable!("the caller lowers these"),
            Ast::ErrorExpr(_) => return None,
            Ast::Literal(_) => self.literal(node.first_token())?,
            Ast::NameExpr(_) => {
                let name = self.name(node.first_token());
                ExprKind::Name { name, local: self.body.visible.get(&name).copied() }
            }
            Ast::ThisExpr(it) => ExprKind::This(it.qualifier().map(|ty| self.add_type(ty, 0))),
            Ast::SuperExpr(it) => ExprKind::Super(it.qualifier().map(|ty| self.add_type(ty, 0))),
            Ast::ClassLiteral(it) => ExprKind::ClassLiteral(self.add_type(it.ty()?, 0)),
            Ast::ParenExpr(it) => ExprKind::Parenthesized(self.condition(it.inner(), node)),
            Ast::ConstructorCall(it) => self.constructor_call(it, span)?,
            Ast::NewExpr(it) => self.new_object(it, span)?,
            Ast::NewArrayExpr(it) => self.new_array(it)?,
            Ast::ArrayInitializer(it) => {
                ExprKind::ArrayInitializer(self.expressions(it.elements()))
            }
            Ast::ListLiteral(it) => ExprKind::List(self.expressions(it.elements())),
            Ast::PrefixExpr(it) => match prefix_operator(node.first_token().kind())? {
                operator @ UnaryOperator::Not => {
                    ExprKind::Unary { operator, operand: self.negated(it.operand(), node) }
                }
                operator => {
                    ExprKind::Unary { operator, operand: self.expression(it.operand(), node) }
                }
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
                ty: self.cast_type(it)?,
                operand: self.expression(it.operand(), node),
            },
            Ast::LambdaExpr(it) => self.lambda(it, span)?,
            Ast::MethodRef(it) => self.method_reference(it)?,
            Ast::SwitchExpr(_) => ExprKind::Switch(self.switch(node)),
            Ast::AnnotationExpr(it) => self.annotation(it.annotation()?)?,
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
        if matches!(token.kind(), TokenKind::StringLiteral | TokenKind::TextBlock) {
            let units = &mut self.body.strings.0;
            let start = units.len() as u32;
            let is_whole = literal::push_string(token.kind(), token.text(), units);
            return is_whole
                .then(|| ExprKind::String(Run { start, len: units.len() as u32 - start }));
        }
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
