//! Operands, and the selectors, calls and indices that follow them.

use crate::TokenKind::*;
use crate::parser::features::Addition;
use crate::parser::lookahead::starts_operand;
use crate::parser::{Marker, Parser};
use crate::{ErrorKind, Feature, NodeKind, Replacement, SyntaxError, literal};

impl Parser<'_> {
    pub(super) fn primary(&mut self) {
        let marker = self.start();
        let kind = match self.current() {
            Ident if self.nth(1) == OpenParen => {
                if self.at_word("yield") && self.language.has(Feature::SwitchExpressions) {
                    let help = "qualify the call, as in `this.yield()`";
                    self.reject(self.range(), "a method named `yield` needs a qualifier", help);
                    self.offer(self.range(), Replacement::new(self.range(), "this.yield"));
                }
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
            OpenParen => {
                self.bump();
                self.expression();
                self.expect_closing(CloseParen);
                NodeKind::ParenExpr
            }
            OpenBracket => {
                self.addition(Addition::ListLiteral, self.position);
                self.bump();
                if !self.at(CloseBracket) {
                    self.separated(Comma, Self::expression);
                }
                self.expect_closing(CloseBracket);
                self.list_literal(marker.token)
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
            At if self.after_type(self.position).is_none_or(|it| self.kind_at(it) != Ident) => {
                return self.type_operand();
            }
            Lt if self.after_brackets(self.position).is_some_and(|after| {
                matches!(self.kind_at(after), This | Super | Ident)
                    && self.kind_at(after + 1) == OpenParen
            }) =>
            {
                self.call_type_arguments();
                if !self.at(Ident) {
                    return self.this_or_super();
                }
                let message = "a call with type arguments needs a qualifier";
                self.reject(self.range(), message, "put `this.` or the class's name before `<`");
                self.bump();
                self.arguments();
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
            let mut error = SyntaxError::new(ErrorKind::InvalidLiteral, self.range(), message);
            let repaired = repaired_number(kind, self.text_at(self.position), negated);
            error.fixes.extend(repaired.map(|text| Replacement::new(self.range(), text)));
            self.report(error.with_help(help));
            node = NodeKind::ErrorExpr;
        } else if kind == TextBlock {
            self.require(Feature::TextBlocks, self.position);
        } else if !self.language.has(Feature::SpaceEscapes)
            && self.text_at(self.position).split("\\\\").any(|part| part.contains("\\s"))
        {
            self.require(Feature::SpaceEscapes, self.position);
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

    /// A type, and then `.class`, `.this`, `.super` or `::`.
    fn type_operand(&mut self) -> NodeKind {
        let start = self.position;
        self.ty();
        if !self.at(ColonColon)
            && let Some(at) = (start..self.position).find(|at| self.kind_at(*at) == At)
        {
            self.misplaced_annotation(at);
        }
        let is_class = self.kind_at(self.position - 1) == Ident;
        let kind = match (self.current(), self.nth(1)) {
            (Dot, Class) => NodeKind::ClassLiteral,
            (Dot, This) if is_class => NodeKind::ThisExpr,
            (Dot, Super) if is_class => {
                self.position += 2;
                return self.after_super();
            }
            (ColonColon, _) => return self.method_reference(),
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

    /// `.` and what follows it. A half-typed `a.` is a `FieldExpr` with no name.
    fn selector(&mut self) -> NodeKind {
        self.bump();
        let has_type_arguments = self.at(Lt);
        self.call_type_arguments();
        match (self.current(), self.nth(1)) {
            (Invalid, _) => {
                self.missing("a name");
                self.bump();
                return NodeKind::ErrorExpr;
            }
            (New, _) if !has_type_arguments => return self.creation(false),
            (Super, OpenParen) => return self.this_or_super(),
            (Ident, Ident | OpenBracket | Lt) if self.at_next_declaration() => {
                self.missing("a name")
            }
            _ => self.expect_name(),
        }
        if !self.at(OpenParen) {
            if has_type_arguments {
                self.missing("`(`");
            }
            return NodeKind::FieldExpr;
        }
        self.arguments();
        NodeKind::MethodCall
    }

    pub(super) fn arguments(&mut self) {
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
        self.addition(Addition::RefArgument, self.position);
        self.node(NodeKind::RefArgument, |parser| {
            parser.bump();
            parser.expression();
        });
    }
}

/// The valid number that is nearest to an invalid one: without a stray `_` or a leading zero, or
/// with an `L`.
#[cold]
fn repaired_number(kind: crate::TokenKind, text: &str, negated: bool) -> Option<String> {
    let decimal = text.trim_start_matches('0');
    let decimal = decimal.starts_with(|it: char| it.is_ascii_digit()).then(|| decimal.to_owned());
    let long = (kind == IntegerLiteral).then(|| format!("{text}L"));
    let mut candidates = [Some(text.replace('_', "")), long, decimal].into_iter().flatten();
    candidates.find(|it| literal::number(kind, it, negated).is_ok())
}
