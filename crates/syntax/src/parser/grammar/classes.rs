//! The declarations of classes, interfaces, enums, records and annotations.

use super::members::{Container, MISSING_NAME};
use super::parameters::Parameters;
use crate::TokenKind::{self, *};
use crate::parser::{Marker, Parser};
use crate::{Feature, NodeKind, Replacement, SyntaxError};

impl<'a> Parser<'a> {
    pub(super) fn at_class_declaration(&self) -> bool {
        match self.current() {
            Class | Interface | Enum => true,
            At => self.nth(1) == Interface,
            _ => self.is_record_start(self.position),
        }
    }

    /// Whether the token at `index` is `record` as a keyword.
    #[inline]
    pub(super) fn is_record_start(&self, index: u32) -> bool {
        if self.kind_at(index + 1) != Ident || !self.is_word(index, "record") {
            return false;
        }
        match self.kind_at(index + 2) {
            // Before records, this was a method that returns a class named `record`.
            OpenParen if !self.language.has(Feature::Records) => {
                self.brackets_precede(index + 2, Implements)
                    || self.brackets_precede(index + 2, OpenBrace)
                        && self.text_at(index + 1).starts_with(char::is_uppercase)
            }
            Eq | Semicolon | Comma | OpenBracket | Colon => false,
            next => {
                self.language.has(Feature::Records) || matches!(next, Lt | OpenBrace | Implements)
            }
        }
    }

    /// The container of the members of the class whose name is at `name`.
    pub(in crate::parser) fn container_named(&self, name: u32) -> Container<'a> {
        let text = if self.kind_at(name) == Ident { self.text_at(name) } else { MISSING_NAME };
        match self.kind_at(name.wrapping_sub(1)) {
            Interface => Container::Interface,
            Enum => Container::Enum(text),
            Ident => Container::Record(text),
            _ => Container::Class(text),
        }
    }

    /// A class-like declaration, whose modifiers have been read since `marker`.
    pub(super) fn class_declaration(&mut self, marker: Marker) {
        let modifiers = self.last_node().filter(|_| self.position > marker.token);
        let sealing = modifiers.and_then(|modifiers| {
            self.children_of(modifiers).find(|it| it.kind != NodeKind::Annotation)
        });
        let keyword = self.current();
        if keyword == Ident {
            self.require(Feature::Records, self.position);
            if let Some(modifier) = sealing.filter(|_| !self.in_block) {
                self.misplaced_modifier(modifier.start, "a record");
            }
        }
        self.node(NodeKind::ClassKeyword, |parser| parser.position += 1 + u32::from(keyword == At));
        let container = self.container_named(self.position);
        self.type_name();
        if self.at(Lt) {
            let open = self.position;
            if keyword == Enum {
                self.reject(self.range(), "an enum cannot have type parameters", "remove them");
            }
            self.type_parameters();
            if keyword == Enum {
                self.offer_removal_from(open);
            }
        }
        if keyword == Ident {
            self.parameter_list(Parameters::Record);
        }
        self.supertypes(keyword);
        if matches!(keyword, Class | Interface | At) && self.at_word("permits") {
            let (permits, lacks_sealed) =
                (self.position, sealing.is_none_or(|it| it.kind != NodeKind::Sealed));
            self.require(Feature::SealedClasses, permits);
            if lacks_sealed {
                let help = "add the modifier `sealed`, or remove the clause";
                self.reject(self.range(), "only a sealed class can have `permits`", help);
            }
            self.type_clause(Ident, NodeKind::PermitsClause);
            if lacks_sealed {
                self.offer_removal_from(permits);
            }
        }
        if !self.at(OpenBrace) {
            self.broken_header(keyword);
        }
        self.class_body(container);
        self.finish(marker, NodeKind::ClassDecl);
    }

    /// The name that a class or a type parameter is given.
    pub(super) fn type_name(&mut self) {
        if let Some(word) = self.restricted_type_name(self.position) {
            let message = format!("a type cannot be named `{word}`");
            let error = SyntaxError::syntax(self.range(), message).with_help("choose another name");
            // In `sealed class permits B`, the name is missing.
            if self.nth(1) == Ident { self.stumble(error) } else { self.report(error) }
        }
        self.expect_name();
    }

    fn supertypes(&mut self, keyword: TokenKind) {
        if matches!(keyword, Interface | At) {
            return self.type_clause(Extends, NodeKind::ExtendsClause);
        }
        if keyword == Class && self.at(Extends) {
            self.node(NodeKind::ExtendsClause, |parser| {
                parser.bump();
                parser.ty();
            });
        }
        self.type_clause(Implements, NodeKind::ImplementsClause);
    }

    #[cold]
    fn broken_header(&mut self, keyword: TokenKind) {
        let mut error = self.missing_error("`{`");
        let help = match (keyword, self.current()) {
            (Class, Comma) => Some("a class extends only one class"),
            (Class, Extends) => Some("`extends` comes once, before `implements`"),
            (Enum, Extends) => Some("an enum cannot extend a class"),
            (Ident, Extends) => Some("a record cannot extend a class"),
            (Interface, Implements) => Some("an interface uses `extends`"),
            _ => None,
        };
        error.help = help.map(str::to_owned);
        if (keyword, self.current()) == (Interface, Implements) {
            error.fixes.push(Replacement::new(self.range(), "extends"));
        }
        self.missing_open_brace(error);
        self.skip_header();
    }

    /// `keyword` and a list of types, if `keyword` comes next.
    pub(super) fn type_clause(&mut self, keyword: TokenKind, kind: NodeKind) {
        let marker = self.start();
        if self.eat(keyword) {
            self.separated(Comma, |parser| match keyword {
                Throws => parser.class_name(),
                Ident => {
                    if parser.at(At) {
                        parser.misplaced_annotation(parser.position);
                    }
                    parser.class_name();
                }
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
                    || parser.at_continuation_line()
                    || parser.at_supertype())
            {
                parser.bump();
            }
        });
    }

    /// Whether a type comes next, and then more of a class's header.
    fn at_supertype(&self) -> bool {
        self.after_type(self.position).is_some_and(|after| {
            matches!(self.kind_at(after), Comma | Implements) || self.is_word(after, "permits")
        })
    }

    pub(super) fn class_body(&mut self, container: Container<'_>) {
        let marker = self.start();
        if self.open_brace() {
            let outer = std::mem::replace(&mut self.in_switch_expression, false);
            let mut among_constants = true;
            let item = |parser: &mut Self| match container {
                Container::Enum(name) if among_constants => {
                    among_constants = parser.enum_item(name)
                }
                _ => parser.class_item(container),
            };
            self.in_class(|parser| parser.until_closing_brace(marker.token, false, item));
            self.in_switch_expression = outer;
        }
        self.finish(marker, NodeKind::ClassBody);
    }

    pub(in crate::parser) fn class_item(&mut self, container: Container<'_>) {
        if !self.eat(Semicolon) {
            self.member(container);
        }
    }
}
