//! Blocks and statements.

use super::variables::Variable;
use crate::TokenKind::*;
use crate::parser::Parser;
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
            self.misplaced_modifier(self.position, "a local variable");
            self.node(NodeKind::ErrorStmt, Self::bump);
        } else if self.at_yield() {
            self.bump();
            self.expression();
            self.expect_semicolon();
            self.finish(marker, NodeKind::YieldStmt);
        } else if self.at_local_declaration() {
            self.local_declaration(marker);
        } else {
            self.statement();
        }
        self.owner = outer_owner;
    }

    /// The body of `if`, a loop or a label, which cannot be a declaration.
    pub(super) fn embedded_statement(&mut self) {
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
        let first = self.range();
        self.nested(Self::block_statement);
        let Some(statement) = self.last_node() else { return };
        let place = match statement.kind {
            NodeKind::ClassDecl => statement.start,
            NodeKind::VariableDecl => self
                .children_of(statement)
                .find(|node| node.kind == NodeKind::Declarator)
                .map_or(statement.start, |declarator| declarator.start),
            _ => return,
        };
        if !self.has_error_from(first) {
            let help = "put it in a block: `{ … }`";
            self.reject(self.tokens.range(place), "a declaration is not allowed here", help);
        }
    }

    /// Whether the text from `first` to here has an error.
    pub(super) fn has_error_from(&self, first: crate::TextRange) -> bool {
        let parsed = first.cover(self.range());
        self.errors.last().is_some_and(|error| parsed.contains_inclusive(error.range.start()))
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
        let Some(node) = self.last_node() else { return ExprStmt };
        let has_effect = match node.kind {
            // `Node *next = n;` is a declaration from C, and no assignment.
            AssignExpr => {
                !(matches!(self.kind_at(node.start + 1), Star | Amp)
                    && self.kind_at(node.start + 3) == Eq
                    && self.first_byte(node.start).is_ascii_uppercase())
            }
            MethodCall | ConstructorCall | NewExpr | PostfixExpr | ErrorExpr => true,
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
            if !self.at_foreign_else_if() {
                if !self.eat(Else) {
                    break;
                }
                if !self.at(If) {
                    self.embedded_statement();
                    break;
                }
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
            let is_var = self.local_variable_type();
            let name = self.position;
            self.declarators(Variable::Local, is_var);
            is_for_each = self.at(Colon)
                && self.last_node().is_some_and(|declarator| {
                    declarator.start == name
                        && self
                            .children_of(declarator)
                            .all(|it| matches!(it.kind, NodeKind::Dimension | NodeKind::Skipped))
                });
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
            if self.at(Semicolon) && self.nth(1) == CloseParen {
                let error =
                    SyntaxError::syntax(self.range(), "no `;` follows the last part of a `for`");
                self.report(error.with_help("remove it").replaced_by(""));
                self.bump();
            }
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

    /// A clause whose statement is missing.
    fn orphaned_clause(&mut self) -> NodeKind {
        let keyword = self.current();
        let (parent, help) = match keyword {
            Else => ("if", "look for a stray `;` or missing braces after the `if`"),
            Catch | Finally => ("try", "it must directly follow a `try` block or a `catch` block"),
            _ => ("switch", "it must stand directly inside a `switch`'s braces"),
        };
        let message = format!("`{}` without `{parent}`", self.text_at(self.position));
        // The block that was just skipped may have been that statement's.
        let mut latest = self.nodes.iter().rev().take(2);
        if self.kind_at(self.position.wrapping_sub(1)) == CloseBrace
            && latest.any(|it| {
                it.kind == NodeKind::Skipped && it.end == self.position && it.end > it.start + 1
            })
        {
            self.recovering = Some(self.position);
        }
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
}
