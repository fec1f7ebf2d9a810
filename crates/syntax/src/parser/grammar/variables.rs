//! Declarators, and the rules for `var` and `_`.

use crate::TokenKind::*;
use crate::parser::Parser;
use crate::parser::features::Addition;
use crate::{Dialect, Feature, NodeKind, SyntaxError};

/// What a declarator declares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variable {
    Field,
    /// An interface's field, which needs an initialiser.
    Constant,
    Local,
    Resource,
    Parameter,
    LambdaParameter,
    CatchParameter,
    RecordComponent,
}

impl Parser<'_> {
    /// A type, or `var`. The result says whether it is `var`.
    pub(super) fn local_variable_type(&mut self) -> bool {
        let is_var = self.at_word("var")
            && !matches!(self.nth(1), Dot | Lt)
            && self.language.has(Feature::Var);
        if !is_var {
            self.ty();
            return false;
        }
        self.node(NodeKind::Type, |parser| {
            parser.node(NodeKind::Var, Self::bump);
            if parser.at_dimension() {
                parser.array_of_var();
                parser.empty_dimensions();
            }
        });
        true
    }

    #[cold]
    pub(super) fn array_of_var(&mut self) {
        let help = "`var` stands for the whole type: remove this, or write the element type";
        self.reject(self.range(), "`var` cannot be the element type of an array", help);
    }

    /// A name, or `_` for a variable that is not used.
    pub(super) fn variable_name(&mut self) {
        if self.at(Underscore) {
            self.require(Feature::UnnamedVariables, self.position);
            self.bump();
        } else {
            self.expect_name();
        }
    }

    /// A variable's name, and the dimensions after it. The result says whether they have sizes.
    pub(super) fn declared_name(&mut self, variable: Variable, is_var: bool) -> bool {
        use Variable::*;
        let is_unnamed = self.at(Underscore)
            && !matches!(variable, Field | Constant | Parameter | RecordComponent);
        if is_unnamed {
            self.variable_name();
        } else {
            self.expect_name();
        }
        if !self.at_dimension() {
            return false;
        }
        let (place, move_them) = (self.range(), "put the `[]` after the type");
        if is_var {
            self.array_of_var();
        } else if is_unnamed {
            self.reject(place, "`_` cannot have `[]` after it", move_them);
        } else if variable == RecordComponent {
            self.reject(place, "a record component cannot have `[]` after its name", move_them);
        } else {
            return self.declarator_dimensions(variable);
        }
        self.node(NodeKind::Skipped, |parser| {
            while parser.at_dimension() {
                parser.dimension(parser.at_size());
            }
        });
        false
    }

    fn at_size(&self) -> bool {
        self.at(OpenBracket) && !matches!(self.nth(1), CloseBracket | Semicolon | Eq)
    }

    fn declarator_dimensions(&mut self, variable: Variable) -> bool {
        let may_be_sized = self.language.dialect == Dialect::Java
            || !matches!(variable, Variable::Resource | Variable::LambdaParameter);
        let mut is_sized = false;
        while self.at_dimension() {
            let has_size = may_be_sized && self.at_size();
            if has_size && !std::mem::replace(&mut is_sized, true) {
                self.addition(Addition::SizedArray, self.position);
            }
            self.dimension(has_size);
        }
        is_sized
    }

    pub(super) fn declarators(&mut self, variable: Variable, is_var: bool) {
        self.declarator(variable, is_var);
        if is_var && self.at(Comma) {
            let (name, help) = (self.tokens.range(self.position + 1), "give each its own `var`");
            self.reject(name, "`var` cannot declare several variables at once", help);
        }
        while self.eat(Comma) {
            self.declarator(variable, is_var);
        }
    }

    pub(super) fn declarator(&mut self, variable: Variable, is_var: bool) {
        let (marker, is_unnamed) = (self.start(), self.at(Underscore));
        let is_sized = self.declared_name(variable, is_var);
        if self.eat(Eq) {
            self.body(NodeKind::ErrorExpr, Self::variable_initializer);
        } else if let Some(help) = match variable {
            Variable::Constant if !is_sized => {
                Some("a field of an interface is a constant, and needs a value")
            }
            Variable::Resource => Some("a resource needs a value"),
            Variable::Local if is_unnamed && !self.at(Colon) => Some("`_` needs a value"),
            _ => None,
        } {
            let error = SyntaxError::syntax(self.range(), "expected `=`").with_help(help);
            match self.current() {
                Semicolon | Comma => self.report(error),
                _ => self.stumble(error),
            }
        }
        self.finish(marker, NodeKind::Declarator);
    }
}
