//! The constants that start an enum's body (JLS 8.9.1).

use super::members::Container;
use crate::NodeKind;
use crate::TokenKind::*;
use crate::parser::Parser;

impl Parser<'_> {
    /// Reads one item of the body of the enum `name`, and says whether constants may follow.
    pub(super) fn enum_item(&mut self, name: &str) -> bool {
        let is_first = self.kind_at(self.position - 1) == OpenBrace;
        if is_first && self.eat(Comma) && !matches!(self.current(), Semicolon | CloseBrace) {
            self.missing("`;` or `}`");
        }
        if self.eat(Semicolon) || self.at(CloseBrace) {
            return false;
        }
        if !self.at_enum_constant(name) {
            return self.not_an_enum_constant();
        }
        self.enum_constant();
        if self.eat(Comma) || matches!(self.current(), Semicolon | CloseBrace | Eof) {
            return true;
        }
        let is_constant = self.at_enum_constant(name);
        let separator = if is_constant { "," } else { ";" };
        let error =
            self.missing_error("`,`, `;` or `}`").with_help(format!("add `{separator}` here"));
        self.stumble(error.replaced_by(separator));
        is_constant
    }

    /// Skips a broken constant, or says that the other members start here.
    #[cold]
    fn not_an_enum_constant(&mut self) -> bool {
        let help = "constants have no modifiers, and a `;` comes before the other members";
        self.stumble(self.expected_error("an enum constant", self.range()).with_help(help));
        let first = self.after_annotations(self.position);
        let is_member = match self.kind_at(first) {
            Ident => {
                self.after_type(first).is_some_and(|name| {
                    self.kind_at(name) == Ident
                        && matches!(self.kind_at(name + 1), OpenParen | Eq | Semicolon)
                }) || self.kind_at(first + 1) == OpenParen
            }
            kind if kind.is_modifier() => {
                !matches!(self.kind_at(first + 2), Comma | Semicolon | CloseBrace)
            }
            kind => kind.is_keyword() && !kind.is_literal() || matches!(kind, OpenBrace | Lt | At),
        };
        if !is_member {
            self.node(NodeKind::Skipped, |parser| {
                parser.skip_group();
                parser.skip_until(|parser| {
                    parser.at(Semicolon)
                        || parser.starts_line(parser.position)
                            && parser.kind_at(parser.position - 1) == Comma
                });
            });
        }
        !is_member
    }

    fn at_enum_constant(&self, class: &str) -> bool {
        let name = self.after_annotations(self.position);
        let is_name = matches!(self.kind_at(name), Ident | Underscore);
        match self.kind_at(name + 1) {
            Comma | Semicolon | CloseBrace | OpenBrace | Eof => is_name,
            // After a missing `,` or `;`, the enum's own name starts a constructor.
            OpenParen => {
                is_name
                    && (self.text_at(name) != class
                        || matches!(self.kind_at(self.position - 1), Comma | OpenBrace))
            }
            // Two constants that lack a `,`, unless they read as a field.
            Ident => {
                is_name
                    && (self.starts_line(name + 1)
                        || matches!(self.kind_at(name + 2), Comma | CloseBrace))
            }
            next => is_name && (next.is_keyword() || self.starts_line(name + 1)),
        }
    }

    fn enum_constant(&mut self) {
        let outer_owner = std::mem::replace(&mut self.owner, self.position);
        let marker = self.start();
        if self.at(At) {
            self.node(NodeKind::Modifiers, Self::annotations);
        }
        self.expect_name();
        if self.at(OpenParen) {
            self.body(NodeKind::ArgList, Self::arguments);
        }
        if self.at(OpenBrace) {
            self.class_body(Container::Class(""));
        }
        self.finish(marker, NodeKind::EnumConstant);
        self.owner = outer_owner;
    }
}
