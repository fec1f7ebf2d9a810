//! What stands in a class or at the top of a file: fields, methods, constructors, initialisers.

use crate::TokenKind::*;
use crate::parser::{Marker, Parser};
use crate::{Dialect, NodeKind, SyntaxError};

/// What holds a member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::parser) enum Container<'a> {
    File,
    /// A class with this name, which is empty when it has none.
    Class(&'a str),
    Interface,
}

/// What a declarator declares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variable {
    Ordinary,
    /// An interface's field, which needs an initialiser.
    Constant,
}

impl Parser<'_> {
    pub(super) fn member(&mut self, container: Container<'_>) {
        let outer_owner = std::mem::replace(&mut self.owner, self.position);
        let marker = self.start();
        self.modifiers();
        if self.at_class_declaration() {
            self.class_declaration(marker);
        } else if self.at(OpenBrace) && container != Container::File {
            self.initializer(marker, container);
        } else {
            self.field_or_method(marker, container);
        }
        self.owner = outer_owner;
    }

    fn initializer(&mut self, marker: Marker, container: Container<'_>) {
        let modifiers = self.position - marker.token;
        if modifiers > u32::from(self.kind_at(marker.token) == Static) {
            self.unexpected("a type");
        } else if container == Container::Interface {
            let help = "initialise each field where it is declared";
            self.reject(self.range(), "an interface cannot have an initialiser block", help);
        }
        self.body(NodeKind::Block, Self::block);
        self.finish(marker, NodeKind::Initializer);
    }

    fn field_or_method(&mut self, marker: Marker, container: Container<'_>) {
        let is_generic = self.at(Lt);
        if is_generic {
            self.type_parameters();
            self.annotations();
        }
        let is_global = container == Container::File;
        if self.at(Ident) && self.nth(1) == OpenParen && !is_global {
            return self.constructor(marker, container);
        }
        let is_method = self.at_method_declaration();
        let starts_type = self.at(Ident) || self.current().is_primitive_or_void();
        if !starts_type || (is_global && !is_method && !self.at_global_variable()) {
            return self.not_a_member(marker, container);
        }
        if is_global {
            self.addition(
                self.range(),
                if is_method { "top-level functions" } else { "global variables" },
            );
        }
        let is_void = self.at(Void);
        self.ty();
        if is_method || is_generic {
            self.expect_name();
            self.method_rest(!is_void);
            return self.finish(marker, NodeKind::MethodDecl);
        }
        let is_constant = container == Container::Interface;
        self.declarators(if is_constant { Variable::Constant } else { Variable::Ordinary });
        self.expect_semicolon();
        self.finish(marker, NodeKind::VariableDecl);
    }

    /// A misspelled `class Foo {` is not a global variable.
    fn at_global_variable(&self) -> bool {
        self.at_variable_declaration()
            && self.after_type(self.position).is_some_and(|name| {
                !matches!(self.kind_at(name + 1), OpenBrace | Extends | Implements | Class | Dot)
            })
    }

    fn not_a_member(&mut self, marker: Marker, container: Container<'_>) {
        match (container, self.current()) {
            (_, If | For | While | Do | Switch | Try | Return | Throw) => {
                let message = "a statement must be inside a method, constructor or initialiser";
                self.stumble(SyntaxError::syntax(self.range(), message));
                self.statement();
                return self.finish(marker, NodeKind::Skipped);
            }
            (Container::File, CloseBrace) if self.position == marker.token => {
                self.stumble(SyntaxError::syntax(self.range(), "unmatched `}`"));
            }
            (Container::File, _) => self.unexpected(match self.dialect {
                Dialect::Sl => "a class, a function or a variable",
                Dialect::Java => "a class or an interface",
            }),
            _ => self.unexpected("a field, a method or a class"),
        }
        if self.position == marker.token {
            self.skip_group();
        }
        if !self.at_class_declaration() {
            self.skip_line();
        }
        self.finish(marker, NodeKind::Skipped);
    }

    fn constructor(&mut self, marker: Marker, container: Container<'_>) {
        let name = crate::identifier_name(self.text_at(self.position));
        let is_constructor =
            matches!(container, Container::Class(class) if crate::identifier_name(class) == name);
        if !is_constructor {
            let help = match container {
                Container::Class(class) if !class.is_empty() => {
                    format!(
                        "add one, such as `void`, or name it `{class}` to make it a constructor"
                    )
                }
                _ => "add one, such as `void`: only a named class has constructors".to_owned(),
            };
            let message = format!("method `{name}` has no return type");
            self.stumble(SyntaxError::syntax(self.range(), message).with_help(help));
        }
        self.bump();
        self.method_rest(false);
        self.finish(
            marker,
            if is_constructor { NodeKind::ConstructorDecl } else { NodeKind::MethodDecl },
        );
    }

    /// What follows a method's name.
    pub(super) fn method_rest(&mut self, returns_value: bool) {
        self.node(NodeKind::ParamList, Self::parameters);
        if returns_value {
            self.empty_dimensions();
        }
        self.type_clause(Throws, NodeKind::ThrowsClause);
        if !matches!(self.current(), OpenBrace | Semicolon) {
            self.missing("`{` or `;`");
            self.skip_header();
        }
        if !self.eat(Semicolon) && (self.at(OpenBrace) || self.has_spare_closing_brace()) {
            self.body(NodeKind::Block, Self::block);
        }
    }

    fn parameters(&mut self) {
        if !self.expect(OpenParen) || self.eat(CloseParen) {
            return;
        }
        let first = self.position;
        self.separated(Comma, |parser| parser.parameter(parser.position == first));
        if !self.at(CloseParen) && !matches!(self.current(), OpenBrace | Semicolon) {
            self.missing("`,` or `)`");
        }
        self.expect_closing(CloseParen);
    }

    /// Whether a whole parameter is one word, and by its case a name rather than a type.
    fn at_lone_variable_name(&self) -> bool {
        self.at(Ident) && matches!(self.nth(1), Comma | CloseParen) && {
            let word = self.text_at(self.position);
            word.starts_with(char::is_lowercase) && !matches!(word, "string" | "list")
        }
    }

    /// Whether `ref` comes next as a marker before a type and a name, and not as a class's name.
    pub(super) fn at_ref_marker(&self) -> bool {
        self.at_word("ref")
            && self.after_type(self.position + 1).is_some_and(|after| {
                self.nth(1) != Ident || matches!(self.kind_at(after), Ident | Ellipsis)
            })
    }

    fn parameter(&mut self, is_first: bool) {
        let marker = self.start();
        self.variable_modifiers("a parameter");
        let is_final_late = self.at_word("ref") && self.nth(1) == Final;
        if is_final_late || self.at_ref_marker() {
            self.addition(self.range(), "`ref` parameters");
            self.node(NodeKind::RefMarker, Self::bump);
        }
        if is_final_late {
            self.reject(self.range(), "`final` must come before `ref`", "write `final ref`");
            self.node(NodeKind::Skipped, Self::bump);
        }
        if self.at_lone_variable_name() {
            let message = format!("parameter `{}` has no type", self.text_at(self.position));
            let help = "each parameter has its own, as in `int a, int b`";
            self.stumble(SyntaxError::syntax(self.range(), message).with_help(help));
            self.node(NodeKind::Type, |_| {});
        } else {
            self.ty();
        }
        let name_end =
            if self.at(Ident) { self.after_path(self.position) + 1 } else { self.position };
        if is_first
            && self.kind_at(name_end) == This
            && (self.at(This) || self.kind_at(name_end - 1) == Dot)
        {
            self.position = name_end + 1;
            return self.finish(marker, NodeKind::ReceiverParam);
        }
        self.annotations();
        let is_varargs = self.eat(Ellipsis);
        let name = self.range();
        if is_varargs && self.nth(1) == OpenBracket {
            self.reject(
                name,
                "a varargs parameter cannot have `[]` after its name",
                "put `[]` before `...`",
            );
        }
        self.node(NodeKind::Declarator, |parser| _ = parser.declared_name());
        if is_varargs && self.at(Comma) {
            self.reject(
                name,
                "a varargs parameter must come last",
                "move it to the end, or use an array",
            );
        }
        self.finish(marker, NodeKind::Param);
    }

    /// A variable's name, and the dimensions after it. The result says whether they have sizes.
    pub(super) fn declared_name(&mut self) -> bool {
        self.expect_name();
        let mut is_sized = false;
        while self.at_dimension() {
            let is_empty = matches!(self.nth(1), CloseBracket | Semicolon | Eq) || self.at(At);
            if !is_empty && !std::mem::replace(&mut is_sized, true) {
                self.addition(self.range(), "sized arrays");
            }
            self.dimension(!is_empty);
        }
        is_sized
    }

    pub(super) fn declarators(&mut self, variable: Variable) {
        self.separated(Comma, |parser| {
            let marker = parser.start();
            let is_sized = parser.declared_name();
            if parser.eat(Eq) {
                parser.body(NodeKind::ErrorExpr, Self::variable_initializer);
            } else if variable == Variable::Constant && !is_sized {
                let help = "a field of an interface is a constant, and needs a value";
                parser.reject(parser.range(), "expected `=`", help);
            }
            parser.finish(marker, NodeKind::Declarator);
        });
    }
}
