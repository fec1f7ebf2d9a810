//! The declarations of variables and classes in a block.

use super::variables::Variable;
use crate::TokenKind::{self, *};
use crate::parser::features::Addition;
use crate::parser::{Marker, Parser};
use crate::{Feature, NodeKind};

impl Parser<'_> {
    pub(super) fn at_local_declaration(&self) -> bool {
        match self.current() {
            Synchronized => self.nth(1) != OpenParen && self.nth(1) != OpenBrace,
            Default => false,
            At | Class | Interface | Enum => true,
            // A lone name at the end of a line is an unfinished statement, not a type.
            Ident
                if self.nth(2) == Dot
                    && self.nth(1) == Ident
                    && self.starts_line(self.position + 1) =>
            {
                false
            }
            Ident if self.at_names_before_call() => false,
            Ident => self.at_variable_declaration() || self.sealing_modifier().is_some(),
            kind => {
                kind.is_modifier()
                    || (kind.is_primitive_or_void() && self.at_variable_declaration())
            }
        }
    }

    /// Whether dotted names end a line and a call starts the next, as while `a.b` is being typed.
    fn at_names_before_call(&self) -> bool {
        let mut next = self.position + 1;
        while self.kind_at(next) == Dot && self.kind_at(next + 1) == Ident {
            next += 2;
        }
        self.kind_at(next) == Ident
            && self.kind_at(next + 1) == OpenParen
            && self.starts_line(next)
            && !self.at_method_body()
    }

    pub(super) fn local_declaration(&mut self, marker: Marker) {
        let first = self.current();
        self.modifiers();
        let modifiers = marker.token..self.position;
        let find =
            |wanted: fn(TokenKind) -> bool| modifiers.clone().find(|at| wanted(self.kind_at(*at)));
        let misplaced = find(|kind| kind.is_modifier() && !matches!(kind, Final | Static));
        let static_token = find(|kind| kind == Static);
        if self.at_class_declaration() {
            return self.local_class(marker, first);
        }
        if self.at_method_declaration() && self.at_method_body() {
            let at = if modifiers.is_empty() { self.position } else { marker.token };
            let help = "close the method above with `}`, or move this one out of it";
            self.reject(self.tokens.range(at), "a method cannot be declared inside another", help);
            self.ty();
            self.expect_name();
            self.method_rest(true);
            return self.finish(marker, NodeKind::ErrorStmt);
        }
        if let Some(token) = misplaced {
            self.misplaced_modifier(token, "a local variable");
        } else if let Some(token) = static_token {
            self.addition(Addition::StaticLocal, token);
        }
        let is_var = self.local_variable_type();
        self.declarators(Variable::Local, is_var);
        self.expect_semicolon();
        self.finish(marker, NodeKind::VariableDecl);
    }

    /// A class whose modifiers, the `first` of which decides for javac's parser, have been read.
    fn local_class(&mut self, marker: Marker, first: TokenKind) {
        let has_modifiers = self.position > marker.token;
        if has_modifiers && !matches!(first, At | Final | Abstract | Strictfp) {
            self.misplaced_modifier(marker.token, "a local class");
        }
        if matches!(self.current(), Enum | Interface) {
            self.require(Feature::LocalEnumsAndInterfaces, self.position);
        }
        self.class_declaration(marker);
    }

    /// At a type, a name and `(`: whether a body or `throws` follows the parameters.
    fn at_method_body(&self) -> bool {
        let after = self.after_type(self.position).and_then(|name| self.after_brackets(name + 1));
        after.is_some_and(|after| matches!(self.kind_at(after), OpenBrace | Throws))
    }
}
