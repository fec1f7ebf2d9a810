//! What stands in a class or at the top of a file: fields, methods, constructors, initialisers.

use super::parameters::Parameters;
use super::variables::Variable;
use crate::TokenKind::{self, *};
use crate::parser::{Marker, Parser};
use crate::{Dialect, Feature, NodeKind, Replacement, SyntaxError};

/// Stands for the name of a class that lacks one. Any constructor is taken for its own.
pub(super) const MISSING_NAME: &str = "?";

/// What holds a member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::parser) enum Container<'a> {
    File,
    /// A class with this name, which is empty when it has none.
    Class(&'a str),
    Enum(&'a str),
    Record(&'a str),
    /// An interface, or an annotation.
    Interface,
}

impl<'a> Container<'a> {
    /// The name of its constructors, which is empty if it can have none.
    pub(super) fn constructor_name(self) -> &'a str {
        match self {
            Self::Class(name) | Self::Enum(name) | Self::Record(name) => name,
            Self::File | Self::Interface => "",
        }
    }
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
        } else if self.position == marker.token && self.at_stray_statement(container) {
            self.stray_statements(marker, container);
        } else if self.at_def() {
            self.skip_def(marker);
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
        } else if modifiers == 0 && matches!(container, Container::Record(_)) {
            let help = "make it `static`, or move its code to a constructor";
            self.reject(self.range(), "a record cannot have an instance initialiser", help);
            self.offer(self.range(), Replacement::insert(self.range().start(), "static "));
        }
        self.body(NodeKind::Block, Self::block);
        self.finish(marker, NodeKind::Initializer);
    }

    fn field_or_method(&mut self, marker: Marker, container: Container<'_>) {
        let modifiers = self.last_node().filter(|_| self.position > marker.token);
        let is_generic = self.at(Lt);
        if is_generic {
            self.type_parameters();
            let after = self.after_annotations(self.position);
            // A constructor's annotations come before its type parameters.
            if after > self.position && self.kind_at(after + 1) == OpenParen {
                self.misplaced_annotation(self.position);
            }
            self.annotations();
        }
        let is_global = container == Container::File;
        let is_compact =
            matches!(container, Container::Record(_)) && matches!(self.nth(1), OpenBrace | Throws);
        if self.at(Ident) && (self.nth(1) == OpenParen || is_compact) && !is_global {
            return self.constructor(marker, container);
        }
        let starts_type = self.at(Ident) || self.current().is_primitive_or_void();
        if !starts_type || is_global && !self.at_method_declaration() && !self.at_global_variable()
        {
            return self.not_a_member(marker, container);
        }
        if is_global && self.language.dialect == Dialect::Java {
            self.require(Feature::CompactSourceFiles, self.position);
            let place = self.range();
            if let Some(error) = self.errors.last_mut().filter(|it| it.range == place) {
                error.help = error
                    .help
                    .take()
                    .map(|it| format!("move this into a class, before its `}}`; or {it}"));
            }
        }
        let is_void = self.at(Void);
        self.ty();
        let has = |parser: &Self, modifier: TokenKind| {
            modifiers.is_some_and(|it| (it.start..it.end).any(|at| parser.kind_at(at) == modifier))
        };
        let is_name = matches!(self.current(), Ident | Underscore) || self.current().is_keyword();
        if is_generic || is_name && self.nth(1) == OpenParen {
            if container == Container::Interface && has(self, Private) {
                self.require(Feature::PrivateInterfaceMethods, self.position);
            }
            self.expect_name();
            self.method_rest(!is_void);
            return self.finish(marker, NodeKind::MethodDecl);
        }
        if matches!(container, Container::Record(_)) && self.at(Ident) && !has(self, Static) {
            self.instance_field_in_record();
        }
        let is_constant = container == Container::Interface;
        self.declarators(if is_constant { Variable::Constant } else { Variable::Field }, false);
        self.expect_semicolon();
        self.finish(marker, NodeKind::VariableDecl);
    }

    #[cold]
    fn instance_field_in_record(&mut self) {
        if matches!(self.nth(1), Eq | Semicolon | Comma | OpenBracket) {
            let help = "make it a component, or `static`";
            self.reject(self.range(), "a record cannot declare an instance field", help);
        }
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
                return self.stray_statements(marker, container);
            }
            (Container::File, CloseBrace) if self.position == marker.token => {
                self.stumble(SyntaxError::syntax(self.range(), "unmatched `}`"));
            }
            (Container::File, _) => self.unexpected(match self.language.dialect {
                Dialect::Sl => "a class, a function or a variable",
                Dialect::Java => "a class, a method or a field",
            }),
            _ => self.unexpected("a field, a method or a class"),
        }
        if self.position == marker.token || self.at(Ident) {
            self.skip_group();
        }
        if !self.at_class_declaration() {
            self.skip_line();
        }
        self.finish(marker, NodeKind::Skipped);
    }

    fn constructor(&mut self, marker: Marker, container: Container<'_>) {
        let name = crate::identifier_name(self.text_at(self.position));
        let class = container.constructor_name();
        let is_constructor = crate::identifier_name(class) == name || class == MISSING_NAME;
        if !is_constructor {
            let help = match class {
                "" => "add one, such as `void`: only a named class has constructors".to_owned(),
                _ => format!(
                    "add one, such as `void`, or name it `{class}` to make it a constructor"
                ),
            };
            let message = format!("method `{name}` has no return type");
            let mut error = SyntaxError::syntax(self.range(), message).with_help(help);
            error.fixes.push(Replacement::insert(self.range().start(), "void "));
            error.fixes.extend((!class.is_empty()).then(|| Replacement::new(self.range(), class)));
            self.stumble(error);
        }
        self.bump();
        if self.at(OpenParen) {
            self.parameter_list(Parameters::Method);
        } else if self.at(Throws) {
            let help = "a compact constructor can throw only unchecked exceptions";
            self.reject(self.range(), "a compact constructor cannot have `throws`", help);
        }
        self.throws_and_body();
        if is_constructor && !self.language.has(Feature::FlexibleConstructorBodies) {
            self.check_constructor_prologue();
        }
        self.finish(
            marker,
            if is_constructor { NodeKind::ConstructorDecl } else { NodeKind::MethodDecl },
        );
    }

    /// Looks in the body just read for a `this(…)` or `super(…)` that does not come first.
    fn check_constructor_prologue(&mut self) {
        let Some(body) = self.last_node().filter(|it| it.kind == NodeKind::Block) else { return };
        let statements = self.children_of(body).enumerate();
        let first_call =
            statements.filter(|(_, it)| it.kind == NodeKind::ExprStmt).find(|(_, it)| {
                self.children_of(*it).any(|child| child.kind == NodeKind::ConstructorCall)
            });
        if let Some((1.., call)) = first_call {
            self.require(Feature::FlexibleConstructorBodies, call.start);
        }
    }

    /// What follows a method's name.
    pub(super) fn method_rest(&mut self, returns_value: bool) {
        self.parameter_list(Parameters::Method);
        if returns_value {
            self.empty_dimensions();
        }
        self.throws_and_body();
    }

    fn throws_and_body(&mut self) {
        self.type_clause(Throws, NodeKind::ThrowsClause);
        // After a missing `;`, `default` is the next method's modifier.
        if self.at(Default) && !self.at_method_declaration_from(self.position + 1) {
            self.bump();
            self.body(NodeKind::ErrorExpr, Self::element_value);
            return self.expect_semicolon();
        }
        if !matches!(self.current(), OpenBrace | Semicolon) {
            self.missing_open_brace(self.missing_error("`{` or `;`"));
            self.skip_header();
        }
        self.semicolon_before_body();
        if !self.eat(Semicolon) && (self.at(OpenBrace) || self.has_spare_closing_brace()) {
            self.body(NodeKind::Block, Self::block);
        }
    }
}
