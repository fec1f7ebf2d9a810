//! Lambdas and method references.

use super::parameters::Parameters;
use crate::TokenKind::*;
use crate::parser::Parser;
use crate::{Feature, NodeKind};

/// How a lambda's parameter gets its type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Implicit,
    Var,
    Explicit,
}

impl Parser<'_> {
    pub(super) fn lambda(&mut self) {
        let marker = self.start();
        self.node(NodeKind::ParamList, Self::lambda_parameters);
        if !self.expect(Arrow) && !self.at(OpenBrace) {
            return self.finish(marker, NodeKind::ErrorExpr);
        }
        let outer = std::mem::replace(&mut self.in_switch_expression, false);
        if self.at(OpenBrace) {
            self.block();
        } else {
            self.expression();
        }
        self.in_switch_expression = outer;
        self.finish(marker, NodeKind::LambdaExpr);
    }

    fn lambda_parameters(&mut self) {
        let open = self.position;
        if !self.eat(OpenParen) {
            self.lambda_parameter();
            return;
        }
        if self.eat(CloseParen) {
            return;
        }
        let (first, mut other) = (self.lambda_parameter(), None);
        while self.eat(Comma) {
            other = other.or(Some(self.lambda_parameter()).filter(|style| *style != first));
        }
        self.expect_closing(CloseParen);
        if let Some(other) = other {
            let message = match [first, other] {
                styles if !styles.contains(&Style::Var) => {
                    "a lambda cannot mix parameters with and without types"
                }
                _ => "a lambda cannot mix `var` with other kinds of parameter",
            };
            self.reject(self.range_from(open), message, "write them all in the same way");
        }
    }

    fn lambda_parameter(&mut self) -> Style {
        let is_name = matches!(self.current(), Ident | Underscore);
        if is_name && matches!(self.nth(1), Comma | CloseParen | Arrow) {
            // Java 8 allows `_` as any name but this.
            if self.at_word("_") {
                self.require(Feature::UnnamedVariables, self.position);
            }
            self.node(NodeKind::Param, |parser| {
                parser.node(NodeKind::Declarator, Self::variable_name);
            });
            return Style::Implicit;
        }
        if self.parameter(Parameters::Lambda, false) { Style::Var } else { Style::Explicit }
    }

    /// `::` and what follows it.
    pub(super) fn method_reference(&mut self) -> NodeKind {
        self.bump();
        self.call_type_arguments();
        if !self.eat(New) {
            self.expect_name();
        }
        NodeKind::MethodRef
    }
}
