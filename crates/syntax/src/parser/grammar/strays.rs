//! Code that is whole but in the wrong place or under the wrong keyword. It is read as it was
//! meant, so that what follows gives no second error.

use super::members::Container;
use crate::TokenKind::{self, *};
use crate::parser::lookahead::starts_operand;
use crate::parser::{Marker, Parser};
use crate::{NodeKind, SyntaxError};

impl Parser<'_> {
    /// Whether a statement comes next, where a member should.
    pub(super) fn at_stray_statement(&self, container: Container<'_>) -> bool {
        let after = match self.current() {
            If | For | While | Do | Switch | Try | Return | Throw => return true,
            This | Super => return matches!(self.nth(1), Dot | OpenParen),
            Ident if !matches!(self.nth(1), Ident | Lt) => self.after_path(self.position),
            _ => return false,
        };
        match self.kind_at(after) {
            Eq | PlusEq | MinusEq | StarEq | SlashEq | PlusPlus | MinusMinus => true,
            OpenBracket => {
                self.kind_at(after + 1) != CloseBracket && self.brackets_precede(after, Eq)
            }
            // A method that lacks its type has a body, or parameters with types.
            // In an enum, it is more likely a constant after the `;`.
            OpenParen if after == self.position + 1 && matches!(container, Container::Enum(_)) => {
                false
            }
            OpenParen if after == self.position + 1 => {
                let first = self.kind_at(after + 1);
                if first.is_literal() {
                    return true;
                }
                let is_value = first == CloseParen
                    || starts_operand(first)
                        && self
                            .after_type(after + 1)
                            .is_none_or(|it| !matches!(self.kind_at(it), Ident | Ellipsis));
                // `A();` is a constructor with no body, and in an interface `f();` lacks its type.
                let is_member = first == CloseParen && container == Container::Interface
                    || crate::identifier_name(self.text_at(self.position))
                        == crate::identifier_name(container.constructor_name());
                is_value
                    && !is_member
                    && self.after_brackets(after).is_some_and(|end| {
                        matches!(self.kind_at(end), Semicolon | Dot)
                            && self.kind_at(end + 1) != OpenBrace
                    })
            }
            OpenParen => true,
            _ => false,
        }
    }

    /// Reads a run of statements among members, as one mistake.
    #[cold]
    pub(super) fn stray_statements(&mut self, marker: Marker, container: Container<'_>) {
        let help = match (self.current(), self.nth(1)) {
            (Ident, Eq) => "move it into one; to declare a field, write its type before the name",
            _ => "move it into one, such as `main`; or look above for a `}` that ends one too soon",
        };
        let message = "a statement must be inside a method, constructor or initialiser";
        self.reject(self.range(), message, help);
        self.recovering = Some(self.position);
        while {
            self.statement();
            self.at_stray_statement(container)
        } {}
        self.finish(marker, NodeKind::Skipped);
    }

    /// Whether a word that is one of `words` and a header in parentheses come next, as no call has.
    fn at_foreign_clause(&self, words: &[&str]) -> bool {
        self.at(Ident)
            && self.nth(1) == OpenParen
            && words.contains(&self.text_at(self.position))
            && self.after_brackets(self.position + 1).is_some_and(|after| {
                let next = self.kind_at(after);
                matches!(next, OpenBrace | Ident) || next.is_keyword()
            })
    }

    /// Reports the word that comes next, and says what Java has in its place.
    #[cold]
    fn foreign_keyword(&mut self, java: &str) {
        let message = format!("`{}` is not a keyword in Java", self.text_at(self.position));
        let error = SyntaxError::syntax(self.range(), message).with_help(format!("write `{java}`"));
        self.report(error.replaced_by(java));
    }

    /// Whether a word for `else if` comes next, which is then reported.
    #[inline]
    pub(super) fn at_foreign_else_if(&mut self) -> bool {
        let found = self.at_foreign_clause(&["elseif", "elif", "elsif", "elseIf", "ElseIf"]);
        if found {
            self.foreign_keyword("else if");
        }
        found
    }

    pub(super) fn at_foreign_catch(&self) -> bool {
        self.at_foreign_clause(&["except", "Catch", "rescue"])
    }

    /// Whether `catch` comes next, or a word for it, which is then reported.
    pub(super) fn at_catch(&mut self) -> bool {
        let is_foreign = self.at_foreign_catch();
        if is_foreign {
            self.foreign_keyword("catch");
        }
        is_foreign || self.at(Catch)
    }

    /// Skips the `;` of `int f(); {`, unless the method may end there.
    pub(super) fn semicolon_before_body(&mut self) {
        let has_no_body = |kind: TokenKind| matches!(kind, Abstract | Native);
        if self.at(Semicolon)
            && self.nth(1) == OpenBrace
            && !(self.owner..self.position).any(|it| has_no_body(self.kind_at(it)))
        {
            let error =
                SyntaxError::syntax(self.range(), "this `;` cuts the method off from its body");
            self.report(error.with_help("remove it").replaced_by(""));
            self.bump();
        }
    }

    /// Whether Python's `def name(…):` comes next.
    pub(super) fn at_def(&self) -> bool {
        self.at_word("def")
            && self.nth(1) == Ident
            && self.nth(2) == OpenParen
            && self
                .after_brackets(self.position + 2)
                .is_some_and(|it| matches!(self.kind_at(it), Colon | Arrow))
    }

    /// Skips it, with the lines that are indented below it.
    #[cold]
    pub(super) fn skip_def(&mut self, marker: Marker) {
        let indent = self.indent_of(self.position).len();
        self.unexpected("a type");
        self.bump();
        self.skip_until(|it| {
            it.starts_line(it.position) && it.indent_of(it.position).len() <= indent
        });
        self.finish(marker, NodeKind::Skipped);
    }
}
