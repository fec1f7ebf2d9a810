//! Names the mistake behind a syntax error, where it is a habit from another language or a
//! beginner's slip.
//!
//! The rules run only once the parser has stumbled, and read the tokens around that place. So they
//! cost valid code nothing, and cannot change what is accepted.

mod declarations;
mod operators;
mod slips;
mod statements;
mod translations;
mod words;

use rowan::TextRange;

use super::Parser;
use crate::SyntaxError;
use crate::TokenKind::{self, *};

/// How far a clause reaches each way, so that many errors on one line take linear time.
const MAX_REACH: u32 = 100;

/// The tokens around an error that share its line, with no `;` or brace between.
struct Clause<'p, 'a> {
    parser: &'p Parser<'a>,
    first: u32,
    /// The first token that is no modifier and no `else`.
    lead: u32,
    /// The token that the parser could not use. It may be `end`.
    at: u32,
    /// The token after the last.
    end: u32,
}

fn is_delimiter(kind: TokenKind) -> bool {
    matches!(kind, Semicolon | OpenBrace | CloseBrace | Eof)
}

fn ends_operand(kind: TokenKind) -> bool {
    matches!(kind, Ident | CloseParen | CloseBracket | This) || kind.is_literal()
}

fn ends_type(kind: TokenKind) -> bool {
    matches!(kind, Ident | Gt | CloseBracket) || kind.is_primitive_or_void()
}

impl Parser<'_> {
    /// The error to report in place of a plain one, with the text that it leaves in doubt.
    pub(super) fn diagnosed(&self, plain: SyntaxError) -> SyntaxError {
        let clause = Clause::around(self, &plain);
        let rules =
            [Clause::foreign_word, Clause::statement, Clause::declaration, Clause::operator];
        match rules.iter().find_map(|rule| rule(&clause)).or_else(|| clause.slip(&plain)) {
            // All that is wrong is a token that is evidently missing.
            None if plain.range.is_empty() && !plain.fixes.is_empty() => plain,
            found => {
                let misread =
                    (clause.first < clause.end).then(|| clause.span(clause.first, clause.end - 1));
                SyntaxError { misread, ..found.unwrap_or(plain) }
            }
        }
    }
}

impl<'p, 'a> Clause<'p, 'a> {
    fn around(parser: &'p Parser<'a>, error: &SyntaxError) -> Self {
        let anchor = parser.tokens.index_of_error(error);
        let is_inside = |index: u32| !is_delimiter(parser.kind_at(index));
        let before = (anchor.saturating_sub(MAX_REACH)..anchor).rev();
        let before = before.take_while(|&it| is_inside(it) && !parser.starts_line(it + 1));
        let first = before.last().unwrap_or(anchor);
        let after = (anchor..anchor + MAX_REACH)
            .take_while(|&it| is_inside(it) && (it == anchor || !parser.starts_line(it)));
        let end = after.last().map_or(anchor, |last| last + 1);
        let is_lead = |&it: &u32| !parser.kind_at(it).is_modifier() && parser.kind_at(it) != Else;
        let lead = (first..end).find(is_lead).unwrap_or(end);
        Self { parser, first, lead, at: parser.position.clamp(first, end), end }
    }

    fn kind(&self, index: u32) -> TokenKind {
        self.parser.kind_at(index)
    }

    /// The kind of a token of the clause, or `Eof` outside it.
    fn inner(&self, index: u32) -> TokenKind {
        if (self.first..self.end).contains(&index) { self.kind(index) } else { Eof }
    }

    /// The kind of the token of the clause that is `count` before `index`.
    fn before(&self, index: u32, count: u32) -> TokenKind {
        self.inner(index.wrapping_sub(count))
    }

    /// The text of a name of the clause, or else nothing.
    fn word(&self, index: u32) -> &'a str {
        if self.inner(index) == Ident { self.parser.text_at(index) } else { "" }
    }

    /// Whether a token of the clause has a kind, and no space before it.
    fn is_joined(&self, index: u32, kind: TokenKind) -> bool {
        index > self.first
            && self.inner(index) == kind
            && self.parser.tokens.touches_previous(index)
    }

    fn span(&self, first: u32, last: u32) -> TextRange {
        self.parser.tokens.range(first).cover(self.parser.tokens.range(last))
    }

    fn text(&self, first: u32, last: u32) -> &'a str {
        &self.parser.text[self.span(first, last)]
    }

    /// The `(` that is open at a token.
    fn open_parenthesis(&self, index: u32) -> Option<u32> {
        let mut depth = 0;
        (self.first..index).rev().find(|&it| {
            depth += i32::from(self.kind(it) == CloseParen) - i32::from(self.kind(it) == OpenParen);
            depth < 0
        })
    }

    fn error(
        &self,
        first: u32,
        last: u32,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> SyntaxError {
        SyntaxError::syntax(self.span(first, last), message).with_help(help)
    }

    /// An error whose tokens are to be replaced by `java`.
    fn misspelt(&self, first: u32, last: u32, java: &str) -> SyntaxError {
        let message = format!("there is no `{}` in Java", self.text(first, last));
        self.error(first, last, message, format!("write `{java}`")).replaced_by(java)
    }
}
