//! The statements that test a condition, and may introduce its pattern variables (JLS 6.3.2).
//!
//! Each leaves on the stack those that may stay in scope after it.

use std::ops::Range;

use slc_syntax::ast::{self, AstNode};

use super::Lowering;
use super::types::child;
use crate::hir::*;

impl Lowering<'_> {
    /// Lowers a statement that runs `when` the condition with these `bindings` has that value.
    fn branch(
        &mut self,
        statement: Option<ast::Stmt<'_>>,
        bindings: Range<usize>,
        when: bool,
    ) -> StmtId {
        self.with_bindings(bindings, when, statement.map(AstNode::node), |this| {
            this.statement(statement)
        })
    }

    pub(super) fn if_statement(&mut self, it: ast::IfStmt<'_>) -> StmtKind {
        let mark = self.binding_mark();
        let condition = self.condition(it.condition(), it.node());
        let bindings = mark..self.binding_mark();
        let then = self.branch(it.then_branch(), bindings.clone(), true);
        let Some(otherwise) = it.else_branch() else {
            self.keep_bindings(mark, false);
            return StmtKind::If { condition, then, otherwise: None };
        };
        StmtKind::If {
            condition,
            then,
            otherwise: Some(self.branch(Some(otherwise), bindings, false)),
        }
    }

    pub(super) fn while_statement(&mut self, it: ast::WhileStmt<'_>) -> StmtKind {
        let mark = self.binding_mark();
        let condition = self.condition(it.condition(), it.node());
        let body = self.branch(it.body(), mark..self.binding_mark(), true);
        self.keep_bindings(mark, false);
        StmtKind::While { condition, body }
    }

    pub(super) fn do_statement(&mut self, it: ast::DoStmt<'_>) -> StmtKind {
        let (mark, body) = (self.binding_mark(), self.statement(it.body()));
        let condition = self.condition(it.condition(), it.node());
        self.keep_bindings(mark, false);
        StmtKind::Do { body, condition }
    }

    pub(super) fn for_statement(&mut self, it: ast::ForStmt<'_>) -> StmtKind {
        let initializers = self.statements(it.for_init().map(AstNode::node));
        let mark = self.binding_mark();
        let condition = it.condition().map(|test| self.condition(Some(test), it.node()));
        let (bindings, updates) = (mark..self.binding_mark(), it.for_update().map(AstNode::node));
        let updates =
            self.with_bindings(bindings.clone(), true, updates, |this| this.statements(updates));
        let body = self.branch(it.body(), bindings, true);
        self.keep_bindings(mark, false);
        StmtKind::For(Box::new(For { initializers, condition, updates, body }))
    }

    pub(super) fn for_each(&mut self, statement: ast::ForEachStmt<'_>) -> Option<StmtKind> {
        let declaration: ast::VariableDecl<'_> = child(statement.for_init()?.node())?;
        let shown = self.body.shown_count();
        let variable =
            self.local(declaration.node(), declaration.declarators().next()?, LocalKind::ForEach)?;
        // The variable is numbered in source order, but is not in scope in the iterable.
        self.body.hide_since(shown);
        let iterable = self.expression(statement.iterable(), statement.node());
        self.body.show(variable);
        Some(StmtKind::ForEach { variable, iterable, body: self.statement(statement.body()) })
    }
}
