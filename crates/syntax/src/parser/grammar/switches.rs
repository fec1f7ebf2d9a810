//! `switch` statements and expressions, and `yield`.

use crate::TokenKind::*;
use crate::parser::Parser;
use crate::parser::lookahead::starts_operand;
use crate::{Dialect, Feature, NodeKind};

impl Parser<'_> {
    /// Reads a switch, and gives the kind of node to make of it.
    pub(super) fn switch(&mut self, is_expression: bool) -> NodeKind {
        if is_expression {
            self.require(Feature::SwitchExpressions, self.position);
        }
        self.keyword_and_parentheses();
        let was_in_expression = self.in_switch_expression;
        self.in_switch_expression |= is_expression;
        let open = self.position;
        if self.open_brace() {
            self.until_closing_brace(open, true, |parser| parser.switch_case(open, is_expression));
        }
        self.in_switch_expression = was_in_expression;
        if is_expression { NodeKind::SwitchExpr } else { NodeKind::SwitchStmt }
    }

    fn switch_case(&mut self, open: u32, is_expression: bool) {
        let marker = self.start();
        let mut first_comma = None;
        if self.eat(Case) {
            first_comma = self.case_labels();
        } else if self.eat(Default) {
            self.guard(false);
        } else {
            self.unexpected("`case`, `default` or `}`");
        }
        // These forms came in one release, and need only one error.
        match first_comma {
            _ if is_expression => {}
            _ if self.at(Arrow) => self.require(Feature::SwitchRules, self.position),
            Some(comma) => self.require(Feature::MultipleCaseLabels, comma),
            None => {}
        }
        if !matches!(self.current(), Colon | Arrow) {
            self.missing("`:` or `->`");
            if let Some(end) = self.label_end(marker.token) {
                self.node(NodeKind::Skipped, |parser| parser.position = end);
            }
        }
        if self.eat(Arrow) {
            let outer_owner = std::mem::replace(&mut self.owner, marker.token);
            self.rule_body(is_expression);
            self.owner = outer_owner;
            if !self.at_case_end() && !self.layout_closes(open) {
                // The next case lacks its keyword.
                if self.label_end(self.position).is_some() {
                    return self.finish(marker, NodeKind::SwitchCase);
                }
                let error = self.expected_error("`case`, `default` or `}`", self.range());
                self.stumble(error.with_help("put several statements after `->` in a block"));
            }
        } else {
            self.eat(Colon);
        }
        while !(self.at_case_end() || self.position > marker.token && self.layout_closes(open)) {
            self.block_statement();
        }
        self.finish(marker, NodeKind::SwitchCase);
    }

    fn at_case_end(&self) -> bool {
        matches!(self.current(), Case | Default | CloseBrace | Eof)
    }

    /// The `:` or `->` of a broken label, if it is on this line. The case starts at `first`.
    fn label_end(&self, first: u32) -> Option<u32> {
        let stops = |index: &u32| {
            matches!(
                self.kind_at(*index),
                Colon | Arrow | Semicolon | OpenBrace | CloseBrace | Case | Eof
            ) || *index > first && self.starts_line(*index)
        };
        (self.position..).find(stops).filter(|end| matches!(self.kind_at(*end), Colon | Arrow))
    }

    /// Reads the labels after `case` and their guard. Gives the first `,`, if there are several.
    fn case_labels(&mut self) -> Option<u32> {
        let mut first_comma = None;
        loop {
            let is_pattern = self.at_case_pattern();
            if is_pattern || self.at(Null) {
                self.require(Feature::SwitchPatterns, self.position);
            }
            if is_pattern {
                self.pattern(false);
            } else if self.at(Default) {
                self.default_label();
            } else {
                self.label_expression();
            }
            if !self.eat(Comma) {
                self.guard(is_pattern);
                return first_comma;
            }
            first_comma = first_comma.or(Some(self.position - 1));
        }
    }

    fn default_label(&mut self) {
        if self.kind_at(self.position - 1) != Comma || self.kind_at(self.position - 2) != Null {
            let help = "give `default` a case of its own, or write `case null, default`";
            self.reject(self.range(), "after `case`, `default` can only follow `null`", help);
        }
        self.node(NodeKind::DefaultLabel, Self::bump);
    }

    fn guard(&mut self, follows_pattern: bool) {
        if !self.at_word("when") {
            return;
        }
        if !follows_pattern {
            let help = "test the condition with `if`, or match a pattern";
            self.reject(self.range(), "only a pattern can have a guard", help);
        }
        self.node(NodeKind::Guard, |parser| {
            parser.bump();
            parser.label_expression();
        });
    }

    /// What follows `->`.
    fn rule_body(&mut self, is_expression: bool) {
        let first = self.range();
        if is_expression && !matches!(self.current(), OpenBrace | Throw) {
            return self.node(NodeKind::YieldStmt, |parser| {
                parser.expression();
                parser.expect_semicolon();
            });
        }
        self.embedded_statement();
        let is_allowed = self.last_node().is_some_and(|node| {
            matches!(node.kind, NodeKind::Block | NodeKind::ExprStmt | NodeKind::ThrowStmt)
        });
        if !is_allowed && !self.has_error_from(first) {
            let message = "only an expression, a block or `throw` can follow `->`";
            self.reject(first, message, "put this statement in a block: `{ … }`");
        }
    }

    /// Whether `yield` starts a statement here, and does not name a variable or a method.
    pub(super) fn at_yield(&self) -> bool {
        let next = self.position + 1;
        self.at_word("yield")
            && (self.in_switch_expression || self.language.has(Feature::SwitchExpressions))
            && match self.nth(1) {
                PlusPlus | MinusMinus => self.nth(2) != Semicolon,
                OpenParen => {
                    self.in_switch_expression
                        && (self.nth(2) != CloseParen || self.brackets_precede(next, Arrow))
                }
                // A list literal: Java's `yield[i]` is no statement.
                OpenBracket => {
                    self.in_switch_expression
                        && self.language.dialect == Dialect::Sl
                        && self.brackets_precede(next, Semicolon)
                }
                Plus | Minus | Semicolon => true,
                next => starts_operand(next),
            }
    }
}
