//! Modifiers, annotations and class declarations.

use super::members::Container;
use crate::NodeKind;
use crate::TokenKind::{self, *};
use crate::error::Unsupported;
use crate::parser::{Marker, Parser};

impl Parser<'_> {
    /// Reads any modifiers and annotations.
    pub(super) fn modifiers(&mut self) {
        self.modifiers_where(|_, _| {});
    }

    /// Reads the modifiers of `what`, which may only be `final`.
    pub(super) fn variable_modifiers(&mut self, what: &str) {
        self.modifiers_where(|parser, kind| {
            if kind != Final {
                let message = format!("{what} cannot be `{}`", parser.text_at(parser.position));
                parser.reject(parser.range(), &message, "remove the modifier");
            }
        });
    }

    #[inline]
    fn modifiers_where(&mut self, check: impl Fn(&mut Self, TokenKind)) {
        let marker = self.start();
        let mut seen = 0_u128;
        loop {
            let kind = self.current();
            if kind.is_modifier() {
                if seen & 1 << kind as u8 != 0 {
                    let message = format!("repeated modifier `{}`", self.text_at(self.position));
                    self.reject(self.range(), &message, "remove it");
                } else {
                    check(self, kind);
                }
                seen |= 1 << kind as u8;
                self.bump();
            } else if kind == At && self.nth(1) != Interface {
                self.annotation();
            } else if let Some(length) = self.sealed_modifier() {
                self.position += length;
                self.unsupported(Unsupported::Sealed, self.range_from(self.position - length));
            } else {
                break;
            }
        }
        if self.position > marker.token {
            self.finish(marker, NodeKind::Modifiers);
        }
    }

    /// The number of tokens in the `sealed` or `non-sealed` that comes next.
    pub(super) fn sealed_modifier(&self) -> Option<u32> {
        let length = if self.nth(1) == Minus && self.at_word("non") { 3 } else { 1 };
        let next = self.nth(length);
        (self.at(Ident)
            && (next.is_modifier() || matches!(next, Class | Interface | At))
            && self.text_at(self.position + length - 1) == "sealed")
            .then_some(length)
    }

    #[inline]
    pub(super) fn annotations(&mut self) {
        while self.at(At) {
            self.annotation();
        }
    }

    fn annotation(&mut self) {
        self.node(NodeKind::Annotation, |parser| {
            parser.bump();
            parser.path();
            if parser.eat(OpenParen) && !parser.eat(CloseParen) {
                parser.separated(Comma, |parser| {
                    if parser.at(Ident) && parser.nth(1) == Eq {
                        parser.position += 2;
                    }
                    parser.annotation_value();
                });
                parser.expect_closing(CloseParen);
            }
        });
    }

    fn annotation_value(&mut self) {
        self.nested(|parser| match parser.current() {
            At => parser.annotation(),
            OpenBrace => parser.braced_list(Self::annotation_value),
            _ => parser.conditional(),
        });
    }

    pub(super) fn at_class_declaration(&self) -> bool {
        match self.current() {
            Class | Interface | Enum => true,
            At => self.nth(1) == Interface,
            _ => {
                self.nth(1) == Ident
                    && matches!(self.nth(2), OpenParen | Lt)
                    && self.at_word("record")
            }
        }
    }

    /// A class-like declaration, whose modifiers have been read since `marker`.
    pub(super) fn class_declaration(&mut self, marker: Marker) {
        let keyword = self.current();
        if !matches!(keyword, Class | Interface) {
            return self.unsupported_declaration(marker);
        }
        self.bump();
        let name = if self.at(Ident) { self.text_at(self.position) } else { "" };
        if matches!(name, "var" | "yield" | "record" | "sealed" | "permits") {
            self.reject(
                self.range(),
                &format!("a class cannot be named `{name}`"),
                "choose another name",
            );
        }
        self.expect_name();
        if self.at(Lt) {
            self.type_parameters();
        }
        if keyword == Interface {
            self.type_clause(Extends, NodeKind::ExtendsClause);
        } else {
            if self.at(Extends) {
                self.node(NodeKind::ExtendsClause, |parser| {
                    parser.bump();
                    parser.ty();
                });
            }
            self.type_clause(Implements, NodeKind::ImplementsClause);
        }
        if self.at_word("permits") {
            if !(marker.token..self.position).any(|token| self.text_at(token) == "sealed") {
                self.unsupported(Unsupported::Sealed, self.range());
            }
            self.type_clause(Ident, NodeKind::Skipped);
        }
        if !self.at(OpenBrace) {
            let mut error = self.missing_error("`{`");
            error.help = match (keyword, self.current()) {
                (Class, Comma) => Some("a class extends only one class".to_owned()),
                (Class, Extends) => Some("`extends` comes once, before `implements`".to_owned()),
                (Interface, Implements) => Some("an interface uses `extends`".to_owned()),
                _ => None,
            };
            self.stumble(error);
            self.skip_header();
        }
        self.class_body(if keyword == Class {
            Container::Class(name)
        } else {
            Container::Interface
        });
        self.finish(marker, NodeKind::ClassDecl);
    }

    /// `keyword` and a list of types, if `keyword` comes next.
    pub(super) fn type_clause(&mut self, keyword: TokenKind, kind: NodeKind) {
        let marker = self.start();
        if self.eat(keyword) {
            self.separated(Comma, |parser| match keyword {
                Throws => parser.class_type(),
                _ => parser.ty(),
            });
            self.finish(marker, kind);
        }
    }

    /// Skips the rest of a broken header, up to its `{` or `;`.
    pub(super) fn skip_header(&mut self) {
        self.node(NodeKind::Skipped, |parser| {
            while !matches!(parser.current(), OpenBrace | CloseBrace | Semicolon | Eof)
                && (!parser.starts_line(parser.position)
                    || matches!(parser.current(), Extends | Implements | Throws))
            {
                parser.bump();
            }
        });
    }

    pub(super) fn class_body(&mut self, container: Container<'_>) {
        let marker = self.start();
        if self.open_brace() {
            let item = |parser: &mut Self| parser.class_item(container);
            self.in_class(|parser| parser.until_closing_brace(marker.token, false, item));
        }
        self.finish(marker, NodeKind::ClassBody);
    }

    pub(in crate::parser) fn class_item(&mut self, container: Container<'_>) {
        if !self.eat(Semicolon) {
            self.member(container);
        }
    }

    fn unsupported_declaration(&mut self, marker: Marker) {
        let (construct, length) = match self.current() {
            Enum => (Unsupported::Enum, 1),
            At => (Unsupported::AnnotationDeclaration, 2),
            _ => (Unsupported::Record, 1),
        };
        self.node(NodeKind::UnsupportedKeyword, |parser| parser.position += length);
        self.unsupported(construct, self.range_from(self.position - length));
        self.eat(Ident);
        self.skip_declaration();
        self.finish(marker, NodeKind::UnsupportedClassDecl);
    }

    /// Skips a header and the braces after it.
    pub(super) fn skip_declaration(&mut self) {
        self.node(NodeKind::Skipped, |parser| {
            parser.skip_until(|parser| matches!(parser.current(), OpenBrace | Semicolon));
            if !parser.at(CloseBrace) {
                parser.skip_group();
            }
        });
    }
}
