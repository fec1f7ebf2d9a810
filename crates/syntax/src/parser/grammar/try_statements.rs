//! `try`, with its resources and clauses.

use super::variables::Variable;
use crate::TokenKind::*;
use crate::parser::Parser;
use crate::{Feature, NodeKind};

impl Parser<'_> {
    pub(super) fn try_statement(&mut self) -> NodeKind {
        let keyword = self.range();
        self.bump();
        let has_resources = self.at(OpenParen);
        if has_resources {
            self.node(NodeKind::Resources, Self::resources);
        }
        self.block();
        if !has_resources && !matches!(self.current(), Catch | Finally) && !self.at_foreign_catch()
        {
            self.reject(keyword, "`try` without `catch` or `finally`", "add one after the block");
        }
        while self.at_catch() {
            self.catch_clause();
        }
        let marker = self.start();
        if self.eat(Finally) {
            self.block();
            self.finish(marker, NodeKind::FinallyClause);
        }
        NodeKind::TryStmt
    }

    fn resources(&mut self) {
        self.bump();
        self.resource();
        while self.eat(Semicolon) && !self.at(CloseParen) {
            self.resource();
        }
        self.expect_closing(CloseParen);
    }

    fn resource(&mut self) {
        let marker = self.start();
        if matches!(self.current(), Final | At) || self.at_variable_declaration() {
            self.variable_modifiers("a resource");
            let is_var = self.local_variable_type();
            self.declarator(Variable::Resource, is_var);
            return self.finish(marker, NodeKind::VariableDecl);
        }
        self.expression();
        match self.last_node().map(|node| node.kind) {
            Some(NodeKind::NameExpr | NodeKind::FieldExpr | NodeKind::ThisExpr) => {
                self.require(Feature::VariableResources, marker.token);
            }
            Some(NodeKind::ErrorExpr) => {}
            _ => {
                let (range, help) = (self.range_from(marker.token), "declare one: `var name = …`");
                self.reject(range, "a resource must be a variable", help);
            }
        }
    }

    pub(super) fn catch_clause(&mut self) {
        self.node(NodeKind::CatchClause, |parser| {
            parser.bump();
            parser.expect(OpenParen);
            parser.variable_modifiers("a `catch` parameter");
            parser.separated(Pipe, Self::ty);
            parser.node(NodeKind::Declarator, |parser| {
                _ = parser.declared_name(Variable::CatchParameter, false)
            });
            parser.expect_closing(CloseParen);
            parser.block();
        });
    }
}
