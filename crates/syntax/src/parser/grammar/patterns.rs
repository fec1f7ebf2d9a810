//! Patterns (JLS 14.30).

use crate::TokenKind::*;
use crate::parser::Parser;
use crate::{Feature, NodeKind};

impl Parser<'_> {
    /// Whether the token at `index`, which follows a type, names a pattern variable. A line that
    /// reads as a statement does not: the line above it is unfinished.
    fn is_binding(&self, index: u32) -> bool {
        let starts_statement = || match self.kind_at(index + 1) {
            Ident => !self.is_word(index + 1, "when"),
            next => matches!(next, Dot | Eq | OpenParen),
        };
        matches!(self.kind_at(index), Ident | Underscore)
            && !(starts_statement() && self.starts_line(index))
    }

    /// After `case` or a `,`: whether a pattern comes next, and not a constant.
    pub(super) fn at_case_pattern(&self) -> bool {
        let mut index = self.position;
        loop {
            let first = self.kind_at(index);
            if matches!(first, Final | At)
                || index > self.position && matches!(first, Underscore | CloseParen)
            {
                return true;
            }
            match self.after_type(index) {
                // A record pattern or a call, as its first component or argument shows.
                Some(after) if self.kind_at(after) == OpenParen => index = after + 1,
                after => return after.is_some_and(|after| self.is_binding(after)),
            }
        }
    }

    /// The type or pattern after `instanceof`.
    pub(super) fn instanceof_target(&mut self) {
        let after = self.after_type(self.position);
        let is_record = after.is_some_and(|after| self.kind_at(after) == OpenParen);
        let has_modifier = self.kind_at(self.after_annotations(self.position)).is_modifier();
        if !is_record && !has_modifier && !after.is_some_and(|after| self.is_binding(after)) {
            return self.ty();
        }
        let feature = if is_record { Feature::RecordPatterns } else { Feature::InstanceofPatterns };
        self.require(feature, self.position);
        self.pattern(false);
    }

    /// A pattern. Only a record's component may be `_` or have the type `var`.
    pub(super) fn pattern(&mut self, is_component: bool) {
        let marker = self.start();
        if is_component && self.at(Underscore) {
            self.variable_name();
            return self.finish(marker, NodeKind::MatchAllPattern);
        }
        self.variable_modifiers("a pattern variable");
        let has_modifiers = self.position > marker.token;
        if is_component && self.at_word("var") && !matches!(self.nth(1), OpenParen | Dot | Lt) {
            self.node(NodeKind::Type, |parser| {
                parser.node(NodeKind::Var, Self::bump);
                // javac ignores these.
                parser.empty_dimensions();
            });
        } else {
            self.ty();
        }
        if !self.at(OpenParen) {
            self.node(NodeKind::Declarator, Self::variable_name);
            return self.finish(marker, NodeKind::TypePattern);
        }
        if has_modifiers {
            let message = "a record pattern cannot have modifiers or annotations";
            self.reject(self.tokens.range(marker.token), message, "remove them");
        }
        self.bump();
        if !self.at(CloseParen) {
            self.nested(|parser| parser.separated(Comma, |parser| parser.pattern(true)));
        }
        self.expect_closing(CloseParen);
        self.finish(marker, NodeKind::RecordPattern);
    }
}
