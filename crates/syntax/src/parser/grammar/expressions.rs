//! Operators, from assignment down to casts.

use crate::NodeKind;
use crate::TokenKind::{self, *};
use crate::parser::Parser;
use crate::parser::lookahead::Parentheses;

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
        let outer = std::mem::replace(&mut self.in_case_label, false);
        self.nested(Self::assignment);
        self.in_case_label = outer;
    }

    /// An expression that the `->` of a case may follow.
    pub(super) fn label_expression(&mut self) {
        let outer = std::mem::replace(&mut self.in_case_label, true);
        self.nested(Self::assignment);
        self.in_case_label = outer;
    }

    fn assignment(&mut self) {
        let marker = self.start();
        self.conditional();
        let (operator, length) = self.operator();
        if is_assignment(operator) {
            self.position += length;
            self.nested(Self::assignment);
            self.finish(marker, NodeKind::AssignExpr);
        }
    }

    /// The operator that comes next, and how many tokens it takes.
    #[inline]
    fn operator(&self) -> (TokenKind, u32) {
        match self.current() {
            Gt => self.tokens.operator(self.position),
            kind => (kind, 1),
        }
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
        while let (operator, length) = self.operator()
            && precedence(operator) >= weakest
        {
            self.position += length;
            self.link(&mut links);
            if operator == Instanceof {
                self.instanceof_target();
                self.finish(marker, NodeKind::InstanceofExpr);
            } else {
                self.binary(precedence(operator) + 1);
                self.finish(marker, NodeKind::BinaryExpr);
            }
        }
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
            Ident | Underscore if self.nth(1) == Arrow && !self.in_case_label => self.lambda(),
            Switch => {
                let kind = self.switch(true);
                self.finish(marker, kind);
            }
            kind => match (kind == OpenParen).then(|| self.parentheses()) {
                Some(Parentheses::LambdaParameters) => self.lambda(),
                Some(Parentheses::Cast) => self.cast(),
                Some(Parentheses::Expression) | None => {
                    self.primary();
                    self.suffixes(marker);
                }
            },
        }
    }

    fn cast(&mut self) {
        self.node(NodeKind::CastExpr, |parser| {
            parser.bump();
            parser.separated(Amp, Self::ty);
            parser.expect_closing(CloseParen);
            parser.nested(Self::unary);
        });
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
