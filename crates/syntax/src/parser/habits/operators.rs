//! Operators of other languages, and operators that are left out.

use super::{Clause, ends_operand};
use crate::TokenKind::*;
use crate::parser::lookahead::starts_operand;
use crate::{Replacement, SyntaxError};

impl Clause<'_, '_> {
    pub(super) fn operator(&self) -> Option<SyntaxError> {
        // The parser may stumble before it reaches one, as at the `,` of `(a, b) => …`.
        let mut places = (self.at.saturating_sub(2).max(self.first)..self.end).take(32);
        let symbol = places.find_map(|index| self.symbol(index));
        self.word_operator().or(symbol).or_else(|| self.selector()).or_else(|| self.juxtaposed())
    }

    /// Tokens that touch, and are one operator elsewhere.
    fn symbol(&self, index: u32) -> Option<SyntaxError> {
        let (next, follows_operand) = (index + 1, ends_operand(self.before(index, 1)));
        let unknown = |help: &str| {
            Some(self.error(
                index,
                next,
                format!("there is no `{}` in Java", self.text(index, next)),
                help,
            ))
        };
        let is_condition = || {
            self.open_parenthesis(index).is_some_and(|it| matches!(self.before(it, 1), If | While))
        };
        match (self.kind(index), self.kind(next)) {
            (_, second) if !self.is_joined(next, second) => None,
            (EqEq, Eq) => {
                unknown("write `==`, or call `equals` to compare strings and other objects")
                    .map(|it| it.replaced_by("=="))
            }
            (BangEq, Eq) => unknown("write `!=`, or `!a.equals(b)` for strings and other objects")
                .map(|it| it.replaced_by("!=")),
            (Eq, Gt) if is_condition() => Some(self.misspelt(index, next, ">=")),
            (Eq, Gt) if self.parser.in_body => Some(self.misspelt(index, next, "->")),
            (Eq, Gt) => unknown("give the method a block: `{ return …; }`"),
            (Eq, Lt) if is_condition() => Some(self.misspelt(index, next, "<=")),
            (Lt, Gt) if is_condition() && follows_operand => Some(self.misspelt(index, next, "!=")),
            (Colon, Eq) => {
                unknown("write `=`, with `var` before a new variable").map(|it| it.replaced_by("="))
            }
            (Star, Star) if follows_operand => {
                let fix = (self.is_lone_operand(index - 1) && self.is_lone_operand(next + 1)).then(
                    || {
                        let [base, power] = [index - 1, next + 1].map(|it| self.text(it, it));
                        let cast = match self.inner(self.lead) {
                            Int => "(int) ",
                            Long => "(long) ",
                            _ => "",
                        };
                        Replacement::new(
                            self.span(index - 1, next + 1),
                            format!("{cast}Math.pow({base}, {power})"),
                        )
                    },
                );
                Some(unknown("write `Math.pow(a, b)`")?.with_fixes(fix))
            }
            (Question, Question | Colon) if follows_operand => {
                let fixes = self.null_default(index).unwrap_or_default();
                Some(unknown("write `a != null ? a : b`")?.with_fixes(fixes))
            }
            (Question, Dot) if follows_operand => {
                let error = unknown("test for null first, as in `a == null ? null : a.b()`")?;
                Some(error.with_fixes(self.null_safe_selection(index).unwrap_or_default()))
            }
            (Bang, Bang) if follows_operand => unknown("remove it").map(|it| it.replaced_by("")),
            (Ident, StringLiteral) if matches!(self.word(index), "$" | "f") => {
                let help = "join the parts with `+`, or write `\"x is %s\".formatted(x)`";
                let error = self.error(index, next, "a string cannot have values inside it", help);
                Some(error.with_fixes(self.interpolated(next)))
            }
            _ => None,
        }
    }

    fn word_operator(&self) -> Option<SyntaxError> {
        let (at, before) = (self.at, self.at.wrapping_sub(1));
        if self.word(before) == "not" && starts_operand(self.inner(at)) {
            let error = self.error(before, before, "there is no `not` in Java", "write `!`");
            let space = rowan::TextRange::new(error.range.start(), self.span(at, at).start());
            return Some(error.with_fix(Replacement::new(space, "!")));
        }
        // One may start the line after its left operand.
        let is_next = at == self.parser.position
            && self.kind(at) == Ident
            && ends_operand(self.before(at, 1));
        let next = self.kind(at + 1);
        if !is_next || !self.parser.in_body || !(starts_operand(next) || next == OpenParen) {
            return None;
        }
        let word = self.parser.text_at(at);
        let unknown =
            |help: &str| self.error(at, at, format!("there is no `{word}` in Java"), help);
        Some(match word {
            "and" | "AND" => self.misspelt(at, at, "&&"),
            "or" | "OR" => self.misspelt(at, at, "||"),
            _ if at == self.end => return None,
            "xor" => self.misspelt(at, at, "^"),
            "mod" => self.misspelt(at, at, "%"),
            "equals" if next != OpenParen => self
                .error(at, at, "`equals` is a method", "write `a.equals(b)`")
                .with_fixes(self.infix_equals(at).unwrap_or_default()),
            "is" if self.word(at + 1) == "not" => {
                unknown("write `!=`").with_fix(Replacement::new(self.span(at, at + 1), "!="))
            }
            "is" if next == Null || self.word(at + 1) == "None" => unknown("write `== null`")
                .with_fix(Replacement::new(self.span(at, at + 1), "== null")),
            "is" => unknown("write `instanceof` to test a type, or `==` to compare")
                .replaced_by("instanceof"),
            "as" => {
                let after = self.parser.after_type(at + 1).filter(|&it| it <= self.end);
                let fix = after.filter(|_| self.is_lone_operand(before)).map(|after| {
                    let cast =
                        format!("({}) {}", self.text(at + 1, after - 1), self.text(before, before));
                    Replacement::new(self.span(before, after - 1), cast)
                });
                unknown("cast it, as in `(String) value`").with_fixes(fix)
            }
            "in" => unknown("call `contains`, as in `items.contains(x)`")
                .with_fixes(self.membership(at).unwrap_or_default()),
            "not" if self.word(at + 1) == "in" => {
                unknown("call `contains`, as in `!items.contains(x)`")
                    .with_fixes(self.membership(at).unwrap_or_default())
            }
            _ => return None,
        })
    }

    /// Whether a token is a name or a literal, and no part of a longer operand.
    fn is_lone_operand(&self, index: u32) -> bool {
        (self.inner(index) == Ident || self.inner(index).is_literal())
            && !matches!(self.before(index, 1), Dot | CloseParen | PlusPlus | MinusMinus)
            && !matches!(
                self.kind(index + 1),
                Dot | OpenParen | OpenBracket | PlusPlus | MinusMinus
            )
    }

    /// `Math::max(a, b)` and `node->next = n`.
    fn selector(&self) -> Option<SyntaxError> {
        let (mark, message) = match self.inner(self.at) {
            OpenParen if self.before(self.at, 2) == ColonColon => {
                (self.at - 2, "`::` does not call a method")
            }
            Arrow if ends_operand(self.before(self.at, 1)) && self.inner(self.at + 1) == Ident => {
                (self.at, "`->` does not select a member")
            }
            _ if self.inner(self.lead) == Ident
                && self.is_joined(self.lead + 1, Arrow)
                && self.inner(self.lead + 2) == Ident =>
            {
                (self.lead + 1, "`->` does not select a member")
            }
            _ => return None,
        };
        let is_meant =
            self.kind(mark) == ColonColon || self.parser.tokens.touches_previous(mark + 1);
        is_meant.then(|| self.error(mark, mark, message, "write `.`").replaced_by("."))
    }

    /// A string and another operand, with nothing between them.
    fn juxtaposed(&self) -> Option<SyntaxError> {
        let (at, previous, next) = (self.at, self.before(self.at, 1), self.kind(self.at));
        let is_string = |kind| matches!(kind, StringLiteral | TextBlock);
        let is_pair = is_string(next) && ends_operand(previous)
            || is_string(previous)
                && at < self.end
                && (next == Ident || next.is_literal() || next == OpenParen);
        if !is_pair || at != self.parser.position {
            return None;
        }
        if self.inner(self.lead) == Ident
            && self.parser.after_path(self.lead) == at
            && at < self.end
        {
            let text = format!("({})", self.text(at, self.end - 1));
            let error = self.error(
                at,
                self.end - 1,
                "a call needs parentheses",
                "put the arguments in `(` and `)`",
            );
            let whole = rowan::TextRange::new(self.span(at - 1, at - 1).end(), error.range.end());
            return Some(error.with_fix(Replacement::new(whole, text)));
        }
        let end = self.span(at - 1, at - 1).end();
        let error =
            SyntaxError::syntax(rowan::TextRange::empty(end), "an operator is missing here");
        let quoted = (at + 1..self.end).find(|&it| self.kind(it) != Ident);
        if is_string(previous)
            && self.is_joined(at, Ident)
            && let Some(second) = quoted.filter(|&it| self.is_joined(it, StringLiteral))
        {
            let help = "write `\\\"` for a quote inside a string, or `+` to join two values";
            let fixes = self.inner_quotes(second).unwrap_or_default();
            return Some(error.with_help(help).with_fixes(fixes));
        }
        let plus = if self.parser.tokens.touches_previous(at) { " + " } else { " +" };
        let is_argument = self.open_parenthesis(at).is_some_and(|it| self.before(it, 1) == Ident);
        Some(match is_argument {
            true => error
                .with_help("write `+` to join the two, or `,` between arguments")
                .replaced_by(plus),
            false => error.with_help("write `+` to join the two").replaced_by(plus),
        })
    }
}
