//! Operands, and the selectors, calls and indices that follow them.

use super::members::Container;
use crate::TokenKind::*;
use crate::error::Unsupported;
use crate::parser::lookahead::starts_operand;
use crate::parser::{Marker, Parser};
use crate::{ErrorKind, NodeKind, SyntaxError, literal};

impl Parser<'_> {
    pub(super) fn primary(&mut self) {
        let marker = self.start();
        let kind = match self.current() {
            Ident if self.nth(1) == OpenParen => {
                self.bump();
                self.arguments();
                NodeKind::MethodCall
            }
            Ident if self.at_type_in_expression() => self.type_operand(),
            Ident => {
                self.bump();
                NodeKind::NameExpr
            }
            This | Super => self.this_or_super(),
            New => self.creation(true),
            Switch => self.switch(true),
            OpenParen => {
                self.bump();
                self.expression();
                self.expect_closing(CloseParen);
                NodeKind::ParenExpr
            }
            OpenBracket => {
                self.addition(self.range(), "list literals");
                self.bump();
                if !self.at(CloseBracket) {
                    self.separated(Comma, Self::expression);
                }
                self.expect_closing(CloseBracket);
                NodeKind::ListLiteral
            }
            kind if kind.is_literal() => return self.literal(false),
            kind if kind.is_primitive_or_void() && !self.at_next_declaration() => {
                self.type_operand()
            }
            _ => self.not_an_operand(),
        };
        self.finish(marker, kind);
    }

    /// Whether a declaration starts a new line here, so that the line above is unfinished.
    fn at_next_declaration(&self) -> bool {
        self.starts_line(self.position)
            && self.after_type(self.position).is_some_and(|after| self.kind_at(after) == Ident)
    }

    #[cold]
    fn not_an_operand(&mut self) -> NodeKind {
        match self.current() {
            Invalid => self.bump(),
            Underscore => self.expect_name(),
            Lt if self.after_type_arguments(self.position).is_some_and(|after| {
                matches!(self.kind_at(after), This | Super) && self.kind_at(after + 1) == OpenParen
            }) =>
            {
                self.type_arguments();
                return self.this_or_super();
            }
            OpenBrace
                if matches!(
                    self.kind_at(self.position.wrapping_sub(1)),
                    Eq | Return | Comma | OpenParen
                ) =>
            {
                let message = "`{…}` can only initialise a variable where it is declared";
                let help = "name the array's type, as in `new int[] {…}`";
                self.stumble(SyntaxError::syntax(self.range(), message).with_help(help));
                self.array_initializer();
            }
            Const | Goto => {
                let message =
                    format!("`{}` is reserved, and has no meaning", self.text_at(self.position));
                self.stumble(SyntaxError::syntax(self.range(), message));
                self.bump();
            }
            _ => self.unexpected("an expression"),
        }
        NodeKind::ErrorExpr
    }

    pub(super) fn literal(&mut self, negated: bool) {
        let (marker, kind) = (self.start(), self.current());
        let mut node = NodeKind::Literal;
        if matches!(kind, IntegerLiteral | FloatingLiteral)
            && let Err((message, help)) =
                literal::number(kind, self.text_at(self.position), negated)
        {
            self.report(
                SyntaxError::new(ErrorKind::InvalidLiteral, self.range(), message).with_help(help),
            );
            node = NodeKind::ErrorExpr;
        }
        self.bump();
        self.finish(marker, node);
    }

    fn this_or_super(&mut self) -> NodeKind {
        let is_this = self.at(This);
        self.bump();
        if self.at(OpenParen) {
            self.arguments();
            NodeKind::ConstructorCall
        } else if is_this {
            NodeKind::ThisExpr
        } else {
            self.after_super()
        }
    }

    fn after_super(&mut self) -> NodeKind {
        if !matches!(self.current(), Dot | ColonColon) {
            self.missing("`.` after `super`");
            return NodeKind::ErrorExpr;
        }
        if self.at(Dot) && matches!(self.nth(1), New | Super) {
            self.bump();
            self.missing("a name");
            return NodeKind::ErrorExpr;
        }
        NodeKind::SuperExpr
    }

    /// A type, and then `.class`, `.this` or `.super`.
    fn type_operand(&mut self) -> NodeKind {
        self.ty();
        let is_class = self.kind_at(self.position - 1) == Ident;
        let kind = match (self.current(), self.nth(1)) {
            (Dot, Class) => NodeKind::ClassLiteral,
            (Dot, This) if is_class => NodeKind::ThisExpr,
            (Dot, Super) if is_class => {
                self.position += 2;
                return self.after_super();
            }
            (ColonColon, _) => return NodeKind::ErrorExpr,
            (Dot, _) => {
                self.bump();
                self.missing("`class`");
                self.eat(Ident);
                return NodeKind::ErrorExpr;
            }
            _ => {
                self.unexpected("`.class` after a type");
                return NodeKind::ErrorExpr;
            }
        };
        self.position += 2;
        kind
    }

    /// Wraps the operand that starts at `marker` in each suffix that follows it.
    #[inline]
    pub(super) fn suffixes(&mut self, marker: Marker) {
        let mut links = 0;
        loop {
            let kind = match self.current() {
                Dot => self.selector(),
                OpenBracket => {
                    self.bump();
                    self.expression();
                    self.expect_closing(CloseBracket);
                    NodeKind::IndexExpr
                }
                ColonColon => self.method_reference(),
                _ => break,
            };
            self.finish(marker, kind);
            self.link(&mut links);
        }
        while self.eat(PlusPlus) || self.eat(MinusMinus) {
            self.finish(marker, NodeKind::PostfixExpr);
            self.link(&mut links);
        }
    }

    fn method_reference(&mut self) -> NodeKind {
        self.unsupported(Unsupported::MethodReference, self.range());
        self.bump();
        if self.at(Lt) {
            self.position = self.after_type_arguments(self.position).unwrap_or(self.position);
        }
        if !self.eat(New) {
            self.expect_name();
        }
        NodeKind::ErrorExpr
    }

    /// `.` and what follows it. A half-typed `a.` is a `FieldExpr` with no name.
    fn selector(&mut self) -> NodeKind {
        self.bump();
        self.type_arguments();
        match (self.current(), self.nth(1)) {
            (New, _) => return self.creation(false),
            (Super, OpenParen) => return self.this_or_super(),
            (Ident, Ident | OpenBracket | Lt) if self.at_next_declaration() => {
                self.missing("a name")
            }
            _ => self.expect_name(),
        }
        if !self.at(OpenParen) {
            return NodeKind::FieldExpr;
        }
        self.arguments();
        NodeKind::MethodCall
    }

    fn arguments(&mut self) {
        let marker = self.start();
        if self.expect(OpenParen) && !self.eat(CloseParen) {
            self.separated(Comma, Self::argument);
            if starts_operand(self.current()) && !self.starts_line(self.position) {
                self.missing("`,` or `)`");
            }
            self.expect_closing(CloseParen);
        }
        self.finish(marker, NodeKind::ArgList);
    }

    fn argument(&mut self) {
        if !(starts_operand(self.nth(1)) && self.at_word("ref")) {
            return self.expression();
        }
        self.addition(self.range(), "`ref` arguments");
        self.node(NodeKind::RefArgument, |parser| {
            parser.bump();
            parser.expression();
        });
    }

    /// `new …`. After `outer.`, only a member class's simple name may follow.
    fn creation(&mut self, is_unqualified: bool) -> NodeKind {
        let keyword = self.position;
        self.bump();
        self.type_arguments();
        let is_primitive =
            self.current().is_primitive_or_void() && !self.at(Void) && is_unqualified;
        if is_primitive {
            self.node(NodeKind::Type, Self::bump);
        } else {
            if !is_unqualified && self.at(Ident) && self.nth(1) == Dot {
                let help = "after `.new`, name the member class without its outer class";
                self.reject(self.tokens.range(self.position + 1), "expected `(`, found `.`", help);
            }
            self.class_type();
        }
        if is_unqualified && self.at_dimension() {
            return self.array_creation();
        }
        if is_primitive {
            self.missing("`[`");
        } else if is_unqualified && !self.at(OpenParen) {
            self.unexpected("`(` or `[`");
        }
        let has_arguments = self.at(OpenParen);
        self.arguments();
        if self.at(OpenBrace) && has_arguments && !self.at_block_after_unclosed_condition() {
            let outer_owner = std::mem::replace(&mut self.owner, keyword);
            self.class_body(Container::Class(""));
            self.owner = outer_owner;
        }
        if is_primitive { NodeKind::ErrorExpr } else { NodeKind::NewExpr }
    }

    /// Whether the arguments just read lacked their `)`, so that a `{` is no class body.
    fn at_block_after_unclosed_condition(&self) -> bool {
        self.kind_at(self.position - 1) != CloseParen
            && matches!(self.kind_at(self.owner), If | While | For)
    }

    fn array_creation(&mut self) -> NodeKind {
        let (mut sizes, mut seen_empty) = (0, false);
        while self.at_dimension() {
            seen_empty |= self.kind_at(self.after_annotations(self.position) + 1) == CloseBracket;
            sizes += u32::from(!seen_empty);
            self.dimension(!seen_empty);
        }
        let (place, has_initializer) = (self.range(), self.at(OpenBrace));
        if has_initializer {
            self.array_initializer();
        }
        match (sizes, has_initializer) {
            (0, false) => {
                let help =
                    "give a size, as in `new int[3]`, or the elements, as in `new int[] {1, 2}`";
                self.reject(place, "this array has no size", help);
            }
            (1.., true) => {
                self.reject(
                    place,
                    "an array cannot have both a size and elements",
                    "remove the size",
                );
            }
            _ => return NodeKind::NewArrayExpr,
        }
        NodeKind::ErrorExpr
    }
}
