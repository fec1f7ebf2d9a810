//! The parameters of methods, constructors and lambdas, and the components of records.

use super::variables::Variable;
use crate::TokenKind::*;
use crate::parser::Parser;
use crate::parser::features::Addition;
use crate::{Dialect, Feature, NodeKind, Replacement, SyntaxError};

/// What has the parameters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parameters {
    Method,
    Lambda,
    Record,
}

impl Parser<'_> {
    pub(super) fn parameter_list(&mut self, owner: Parameters) {
        let marker = self.start();
        if self.expect(OpenParen) && !self.eat(CloseParen) {
            let first = self.position;
            self.separated(Comma, |parser| {
                parser.parameter(owner, owner == Parameters::Method && parser.position == first);
            });
            if !matches!(self.current(), CloseParen | OpenBrace | Semicolon) {
                self.missing("`,` or `)`");
            }
            self.expect_closing(CloseParen);
        }
        self.finish(marker, NodeKind::ParamList);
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

    fn ref_marker(&mut self, owner: Parameters) {
        let is_final_late = self.nth(1) == Final && self.at_word("ref");
        if !is_final_late && !self.at_ref_marker() {
            return;
        }
        if owner == Parameters::Method || self.language.dialect == Dialect::Java {
            self.addition(Addition::RefParameter, self.position);
        } else {
            let is_lambda = owner == Parameters::Lambda;
            let what = if is_lambda { "a lambda's parameter" } else { "a record component" };
            self.misplaced_modifier(self.position, what);
        }
        let kind =
            if owner == Parameters::Method { NodeKind::RefMarker } else { NodeKind::Skipped };
        self.node(kind, Self::bump);
        if is_final_late {
            if owner == Parameters::Method && self.language.dialect == Dialect::Sl {
                self.reject(self.range(), "`final` must come before `ref`", "write `final ref`");
                let both = self.tokens.range(self.position - 1).cover(self.range());
                self.offer(self.range(), Replacement::new(both, "final ref").certain());
            }
            self.node(NodeKind::Skipped, Self::bump);
        }
    }

    /// Reads a parameter that has a type, and says whether that is `var`.
    pub(super) fn parameter(&mut self, owner: Parameters, may_be_receiver: bool) -> bool {
        let marker = self.start();
        if owner == Parameters::Record {
            self.modifiers_where(|it, _| it.misplaced_modifier(it.position, "a record component"));
        } else {
            self.variable_modifiers("a parameter");
        }
        self.ref_marker(owner);
        let mut is_var = false;
        if self.at_lone_variable_name() {
            let message = format!("parameter `{}` has no type", self.text_at(self.position));
            let help = "each parameter has its own, as in `int a, int b`";
            self.stumble(SyntaxError::syntax(self.range(), message).with_help(help));
            self.node(NodeKind::Type, |_| {});
        } else if owner == Parameters::Lambda {
            is_var = self.local_variable_type();
            if is_var {
                self.require(Feature::VarLambdaParameters, self.position - 1);
            }
        } else {
            self.ty();
        }
        if may_be_receiver && self.eat_receiver_name() {
            self.finish(marker, NodeKind::ReceiverParam);
            return false;
        }
        let is_varargs = self.kind_at(self.after_annotations(self.position)) == Ellipsis;
        if is_varargs {
            self.annotations();
            if is_var {
                self.array_of_var();
            }
            self.bump();
        }
        self.parameter_name(owner, is_varargs, is_var);
        self.finish(marker, NodeKind::Param);
        is_var
    }

    /// Reads `this` or `Outer.this`, if that comes next.
    fn eat_receiver_name(&mut self) -> bool {
        let last = if self.at(Ident) { self.after_path(self.position) + 1 } else { self.position };
        let found = self.kind_at(last) == This && (self.at(This) || self.kind_at(last - 1) == Dot);
        if found {
            self.position = last + 1;
        }
        found
    }

    fn parameter_name(&mut self, owner: Parameters, is_varargs: bool, is_var: bool) {
        let name = self.range();
        if is_varargs && self.kind_at(self.after_annotations(self.position + 1)) == OpenBracket {
            let message = "a varargs parameter cannot have `[]` after its name";
            self.reject(name, message, "put `[]` before `...`");
        }
        let variable = match owner {
            Parameters::Method => Variable::Parameter,
            Parameters::Lambda => Variable::LambdaParameter,
            Parameters::Record => Variable::RecordComponent,
        };
        self.node(NodeKind::Declarator, |parser| _ = parser.declared_name(variable, is_var));
        if is_varargs && self.at(Comma) {
            let help = "move it to the end, or use an array";
            self.reject(name, "a varargs parameter must come last", help);
        }
    }
}
