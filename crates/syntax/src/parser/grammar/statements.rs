//! Blocks and statements.

use super::members::Variable;
use crate::TokenKind::{self, *};
use crate::error::Unsupported;
use crate::parser::lookahead::starts_operand;
use crate::parser::{Marker, Parser};
use crate::{NodeKind, SyntaxError};

impl Parser<'_> {
    pub(super) fn block(&mut self) {
        let marker = self.start();
        if self.open_brace() {
            self.until_closing_brace(marker.token, true, Self::block_statement);
        }
        self.finish(marker, NodeKind::Block);
    }

    /// A statement or a declaration. Reads at least one token, unless at `}` or the end.
    pub(super) fn block_statement(&mut self) {
        self.resynchronize();
        let outer_owner = std::mem::replace(&mut self.owner, self.position);
        let marker = self.start();
        if self.at_ref_marker() {
            let help = "only a parameter can be `ref`: remove it";
            self.reject(self.range(), "a local variable cannot be `ref`", help);
            self.node(NodeKind::ErrorStmt, Self::bump);
        } else if self.at_yield() {
            self.yield_statement();
        } else if self.at_local_declaration() {
            self.local_declaration(marker);
        } else {
            self.statement();
        }
        self.owner = outer_owner;
    }

    fn at_local_declaration(&self) -> bool {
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
            Ident => self.at_variable_declaration() || self.sealed_modifier().is_some(),
            kind => {
                kind.is_modifier()
                    || (kind.is_primitive_or_void() && self.at_variable_declaration())
            }
        }
    }

    fn local_declaration(&mut self, marker: Marker) {
        let first = self.current();
        self.modifiers();
        let modifiers = marker.token..self.position;
        let find =
            |wanted: fn(TokenKind) -> bool| modifiers.clone().find(|at| wanted(self.kind_at(*at)));
        let misplaced = find(|kind| kind.is_modifier() && !matches!(kind, Final | Static));
        let static_token = find(|kind| kind == Static);
        if self.at_class_declaration() {
            if first.is_modifier() && !matches!(first, Final | Abstract | Strictfp) {
                self.reject_local_modifier(marker.token, "class");
            }
            return self.class_declaration(marker);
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
            self.reject_local_modifier(token, "variable");
        } else if let Some(token) = static_token {
            self.addition(self.tokens.range(token), "static local variables");
        }
        self.ty();
        self.declarators(Variable::Ordinary);
        self.expect_semicolon();
        self.finish(marker, NodeKind::VariableDecl);
    }

    /// At a type, a name and `(`: whether a `{` comes before the next `;`.
    fn at_method_body(&mut self) -> bool {
        let ends = |at: &u32| matches!(self.kind_at(*at), OpenBrace | CloseBrace | Semicolon | Eof);
        (self.position..self.position + 256)
            .find(ends)
            .is_some_and(|at| self.kind_at(at) == OpenBrace)
    }

    fn reject_local_modifier(&mut self, token: u32, what: &str) {
        let message = format!("a local {what} cannot be `{}`", self.text_at(token));
        self.reject(self.tokens.range(token), &message, "remove the modifier");
    }

    /// The body of `if`, a loop or a label, which cannot be a declaration.
    fn embedded_statement(&mut self) {
        if self.at(OpenBrace) {
            return self.block();
        }
        let marker = self.start();
        if self.layout_opens() {
            self.until_closing_brace(marker.token, true, Self::block_statement);
            return self.finish(marker, NodeKind::Block);
        }
        if matches!(self.current(), CloseBrace | Eof) {
            self.unexpected("a statement");
            return self.node(NodeKind::ErrorStmt, |_| {});
        }
        let error_count = self.errors.len();
        self.nested(Self::block_statement);
        let Some(statement) = self.nodes.last().copied() else { return };
        let place = match statement.kind {
            NodeKind::ClassDecl => statement.start,
            NodeKind::VariableDecl => {
                let child = |index: &u32| self.nodes.get(*index as usize);
                std::iter::successors(child(&statement.first_child), |node| {
                    child(&node.next_sibling)
                })
                .find(|node| node.kind == NodeKind::Declarator)
                .map_or(statement.start, |declarator| declarator.start)
            }
            _ => return,
        };
        if self.errors.len() == error_count {
            let help = "put it in a block: `{ … }`";
            self.reject(self.tokens.range(place), "a declaration is not allowed here", help);
        }
    }

    pub(super) fn statement(&mut self) {
        let marker = self.start();
        let kind = match self.current() {
            OpenBrace => return self.block(),
            If => return self.if_statement(),
            For => self.for_statement(),
            Try => self.try_statement(),
            Switch => self.switch(false),
            Else | Catch | Finally | Case | Default => self.orphaned_clause(),
            Semicolon => {
                self.bump();
                NodeKind::EmptyStmt
            }
            While => {
                self.keyword_and_parentheses();
                self.embedded_statement();
                NodeKind::WhileStmt
            }
            Do => {
                self.bump();
                self.embedded_statement();
                self.expect(While);
                self.parenthesized();
                self.expect_semicolon();
                NodeKind::DoStmt
            }
            Synchronized => {
                self.keyword_and_parentheses();
                self.block();
                NodeKind::SynchronizedStmt
            }
            Ident if self.nth(1) == Colon => {
                self.position += 2;
                self.embedded_statement();
                NodeKind::LabeledStmt
            }
            _ => self.simple_statement(),
        };
        self.finish(marker, kind);
    }

    /// A statement that ends with `;`.
    fn simple_statement(&mut self) -> NodeKind {
        let (start, first) = (self.position, self.current());
        if matches!(first, Break | Continue | Return | Throw | Assert) {
            self.bump();
        }
        let kind = match first {
            Break | Continue => {
                self.eat(Ident);
                if first == Break { NodeKind::BreakStmt } else { NodeKind::ContinueStmt }
            }
            Return => {
                if !self.at(Semicolon) {
                    self.expression();
                }
                NodeKind::ReturnStmt
            }
            Throw => {
                self.expression();
                NodeKind::ThrowStmt
            }
            Assert => {
                self.expression();
                if self.eat(Colon) {
                    self.expression();
                }
                NodeKind::AssertStmt
            }
            _ => self.statement_expression(),
        };
        if self.position == start {
            self.node(NodeKind::Skipped, Self::bump);
        }
        self.expect_semicolon();
        kind
    }

    /// An expression that is evaluated for its effect.
    fn statement_expression(&mut self) -> NodeKind {
        use NodeKind::*;
        self.expression();
        let Some(&node) = self.nodes.last() else { return ExprStmt };
        let has_effect = match node.kind {
            AssignExpr | MethodCall | ConstructorCall | NewExpr | PostfixExpr | ErrorExpr => true,
            PrefixExpr => matches!(self.kind_at(node.start), PlusPlus | MinusMinus),
            _ => false,
        };
        if !has_effect {
            // javac reports the line of the operator.
            let operator = match node.kind {
                BinaryExpr | ConditionalExpr | InstanceofExpr | FieldExpr | IndexExpr => {
                    self.nodes[node.first_child as usize].end
                }
                _ => node.start,
            };
            let on_one_line = !(node.start + 1..=operator).any(|token| self.starts_line(token));
            let range = self.range_from(if on_one_line { node.start } else { operator });
            let help = "only an assignment, a call, `++`, `--` or `new` can stand alone";
            self.stumble(
                SyntaxError::syntax(range, "this expression is not a statement").with_help(help),
            );
        }
        ExprStmt
    }

    pub(super) fn keyword_and_parentheses(&mut self) {
        self.bump();
        self.parenthesized();
    }

    fn parenthesized(&mut self) {
        self.expect(OpenParen);
        self.expression();
        self.expect_closing(CloseParen);
    }

    /// Reads a chain of `else if` in a loop, so that its length costs no stack.
    fn if_statement(&mut self) {
        let (mut outer, mut links) = (Vec::new(), 0);
        let mut marker = self.start();
        loop {
            self.keyword_and_parentheses();
            self.embedded_statement();
            if !self.eat(Else) {
                break;
            }
            if !self.at(If) {
                self.embedded_statement();
                break;
            }
            outer.push(std::mem::replace(&mut marker, self.start()));
            self.link(&mut links);
        }
        for marker in [marker].into_iter().chain(outer.into_iter().rev()) {
            self.finish(marker, NodeKind::IfStmt);
        }
    }

    fn for_statement(&mut self) -> NodeKind {
        self.bump();
        self.expect(OpenParen);
        let init = self.start();
        let mut is_for_each = false;
        if matches!(self.current(), Final | Static | At) || self.at_variable_declaration() {
            self.variable_modifiers("a loop variable");
            self.ty();
            let name = self.position;
            self.declarators(Variable::Ordinary);
            is_for_each = self.at(Colon)
                && !(name..self.position).any(|at| matches!(self.kind_at(at), Eq | Comma));
            self.finish(init, NodeKind::VariableDecl);
        } else if !self.at(Semicolon) {
            self.statement_expressions();
        }
        self.finish(init, NodeKind::ForInit);
        if is_for_each {
            self.bump();
            self.expression();
        } else {
            self.expect(Semicolon);
            if !self.at(Semicolon) {
                self.expression();
            }
            self.expect(Semicolon);
            self.node(NodeKind::ForUpdate, |parser| {
                if !parser.at(CloseParen) {
                    parser.statement_expressions();
                }
            });
        }
        self.expect_closing(CloseParen);
        self.embedded_statement();
        if is_for_each { NodeKind::ForEachStmt } else { NodeKind::ForStmt }
    }

    fn statement_expressions(&mut self) {
        self.separated(Comma, |parser| {
            let marker = parser.start();
            let kind = parser.statement_expression();
            parser.finish(marker, kind);
        });
    }

    fn try_statement(&mut self) -> NodeKind {
        let keyword = self.range();
        self.bump();
        let has_resources = self.at(OpenParen);
        if has_resources {
            self.unsupported(Unsupported::Resources, keyword);
            self.node(NodeKind::Resources, Self::resources);
        }
        self.block();
        if !has_resources && !matches!(self.current(), Catch | Finally) {
            self.reject(keyword, "`try` without `catch` or `finally`", "add one after the block");
        }
        while self.at(Catch) {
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
        self.separated(Semicolon, |parser| {
            if matches!(parser.current(), Final | At) || parser.at_variable_declaration() {
                parser.node(NodeKind::VariableDecl, |parser| {
                    parser.modifiers();
                    parser.ty();
                    parser.declarators(Variable::Ordinary);
                });
            } else if !parser.at(CloseParen) {
                parser.expression();
            }
        });
        self.expect_closing(CloseParen);
    }

    fn catch_clause(&mut self) {
        self.node(NodeKind::CatchClause, |parser| {
            parser.bump();
            parser.expect(OpenParen);
            parser.variable_modifiers("a `catch` parameter");
            parser.separated(Pipe, Self::ty);
            parser.node(NodeKind::Declarator, |parser| _ = parser.declared_name());
            parser.expect_closing(CloseParen);
            parser.block();
        });
    }

    /// A clause whose statement is missing.
    fn orphaned_clause(&mut self) -> NodeKind {
        let keyword = self.current();
        let (parent, help) = match keyword {
            Else => ("if", "look for a stray `;` or missing braces after the `if`"),
            Catch | Finally => ("try", "it must directly follow a `try` block or a `catch` block"),
            _ => ("switch", "it must stand directly inside a `switch`'s braces"),
        };
        let message = format!("`{}` without `{parent}`", self.text_at(self.position));
        self.stumble(SyntaxError::syntax(self.range(), message).with_help(help));
        match keyword {
            Catch => self.catch_clause(),
            Else | Finally => {
                self.bump();
                self.embedded_statement();
            }
            _ => {
                self.bump();
                self.skip_until(|parser| matches!(parser.current(), Colon | Semicolon));
                self.eat(Colon);
            }
        }
        NodeKind::ErrorStmt
    }

    /// Whether `yield` starts a statement here, by javac's rules, rather than naming a variable.
    fn at_yield(&self) -> bool {
        self.at_word("yield")
            && match self.nth(1) {
                PlusPlus | MinusMinus => self.nth(2) != Semicolon,
                Plus | Minus | OpenParen | Semicolon => true,
                next => starts_operand(next),
            }
    }

    fn yield_statement(&mut self) {
        if !self.in_switch_expression {
            let help = "to call a method named `yield`, qualify it: `this.yield()`";
            let error = SyntaxError::syntax(self.range(), "`yield` outside a switch expression");
            self.stumble(error.with_help(help));
        }
        self.node(NodeKind::ErrorStmt, |parser| {
            parser.bump();
            parser.expression();
            parser.expect_semicolon();
        });
    }
}
