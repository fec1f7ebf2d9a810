//! Operators, from assignment down to casts.

use crate::NodeKind;
use crate::TokenKind::{self, *};
use crate::error::Unsupported;
use crate::parser::Parser;

/// How tightly a binary operator binds, or zero for any other token.
#[inline]
fn precedence(kind: TokenKind) -> u8 {
    match kind {
        PipePipe => 1,
        AmpAmp => 2,
        Pipe => 3,
        Caret => 4,
        Amp => 5,
        EqEq | BangEq => 6,
        Lt | Gt | LtEq | GtEq | Instanceof => 7,
        Shl | Shr | Ushr => 8,
        Plus | Minus => 9,
        Star | Slash | Percent => 10,
        _ => 0,
    }
}

#[inline]
fn is_assignment(kind: TokenKind) -> bool {
    matches!(kind, Eq | PlusEq | MinusEq | StarEq | SlashEq | PercentEq)
        || matches!(kind, AmpEq | PipeEq | CaretEq | ShlEq | ShrEq | UshrEq)
}

impl Parser<'_> {
    /// Makes exactly one expression node, which is an `ErrorExpr` when the text has none.
    pub(super) fn expression(&mut self) {
        self.nested(|parser| {
            let marker = parser.start();
            parser.conditional();
            if is_assignment(parser.current()) {
                parser.bump();
                parser.expression();
                parser.finish(marker, NodeKind::AssignExpr);
            }
        });
    }

    /// Reads a chain of `c ? x : …` in a loop, so that its length costs no stack.
    #[inline]
    pub(super) fn conditional(&mut self) {
        let mut marker = self.start();
        self.binary(1);
        if !self.at(Question) {
            return;
        }
        let (mut open, mut links) = (Vec::new(), 0);
        while self.eat(Question) {
            open.push(marker);
            self.link(&mut links);
            self.expression();
            self.expect(Colon);
            marker = self.start();
            self.binary(1);
        }
        for marker in open.into_iter().rev() {
            self.finish(marker, NodeKind::ConditionalExpr);
        }
    }

    fn binary(&mut self, weakest: u8) {
        let (marker, mut links) = (self.start(), 0);
        self.unary();
        while precedence(self.current()) >= weakest {
            let operator = self.current();
            self.bump();
            self.link(&mut links);
            if operator == Instanceof {
                self.instanceof_rest();
                self.finish(marker, NodeKind::InstanceofExpr);
            } else {
                self.binary(precedence(operator) + 1);
                self.finish(marker, NodeKind::BinaryExpr);
            }
        }
    }

    fn instanceof_rest(&mut self) {
        let start = self.position;
        if self.at(Final) {
            self.modifiers();
        }
        self.ty();
        let is_binding = self.at(Ident)
            && !(self.starts_line(self.position)
                && matches!(self.nth(1), Ident | Dot | Eq | OpenParen));
        if is_binding {
            self.bump();
        } else if self.at(OpenParen) {
            self.node(NodeKind::Skipped, Self::skip_group);
        } else {
            if self.kind_at(start) == Final {
                self.missing("a name");
            }
            return;
        }
        self.unsupported(Unsupported::Pattern, self.range_from(start));
    }

    fn unary(&mut self) {
        let marker = self.start();
        match self.current() {
            Plus | Minus | Bang | Tilde | PlusPlus | MinusMinus => {
                let is_minus = self.at(Minus);
                self.bump();
                if is_minus && self.at(IntegerLiteral) {
                    let operand = self.start();
                    self.literal(true);
                    self.suffixes(operand);
                } else {
                    self.nested(Self::unary);
                }
                self.finish(marker, NodeKind::PrefixExpr);
            }
            OpenParen if self.at_lambda_parameters() => self.lambda(),
            Ident | Underscore if self.nth(1) == Arrow => self.lambda(),
            OpenParen if self.at_cast() => self.cast(),
            _ => {
                self.primary();
                self.suffixes(marker);
            }
        }
    }

    fn cast(&mut self) {
        let marker = self.start();
        self.bump();
        self.ty();
        let is_intersection = self.at(Amp);
        if is_intersection {
            self.unsupported(Unsupported::IntersectionCast, self.range());
            while self.eat(Amp) {
                self.ty();
            }
        }
        self.expect_closing(CloseParen);
        self.nested(Self::unary);
        self.finish(marker, if is_intersection { NodeKind::ErrorExpr } else { NodeKind::CastExpr });
    }

    fn lambda(&mut self) {
        let marker = self.start();
        self.skip_group();
        // In `case (1) -> …` and `case A + B -> …`, the arrow belongs to the case.
        let in_label = (marker.token.saturating_sub(16)..marker.token)
            .rev()
            .find(|at| {
                matches!(
                    self.kind_at(*at),
                    Case | Arrow | Colon | Semicolon | OpenBrace | CloseBrace
                )
            })
            .is_some_and(|at| self.kind_at(at) == Case);
        if !in_label {
            self.bump();
            self.unsupported(Unsupported::Lambda, self.range_from(marker.token));
            if self.at(OpenBrace) { self.block() } else { self.expression() }
        }
        self.finish(marker, NodeKind::ErrorExpr);
    }

    /// An expression, or `{…}`.
    pub(super) fn variable_initializer(&mut self) {
        if self.at(OpenBrace) { self.array_initializer() } else { self.expression() }
    }

    pub(super) fn array_initializer(&mut self) {
        self.node(NodeKind::ArrayInitializer, |parser| {
            parser.nested(|parser| parser.braced_list(Self::variable_initializer));
        });
    }

    /// `{a, b}`, where a trailing comma, even alone, is allowed.
    pub(super) fn braced_list(&mut self, element: fn(&mut Self)) {
        self.bump();
        if !self.eat(Comma) {
            while !matches!(self.current(), CloseBrace | Eof) {
                element(self);
                if !self.eat(Comma) {
                    break;
                }
            }
        }
        if !self.eat(CloseBrace) {
            self.missing("`,` or `}`");
            self.node(NodeKind::Skipped, |parser| parser.skip_until(|parser| parser.at(Semicolon)));
            self.eat(CloseBrace);
        }
    }
}
