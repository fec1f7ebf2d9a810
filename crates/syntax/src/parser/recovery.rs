//! Reporting errors, and getting back in step after one.
//!
//! After a syntax error the parser is quiet until the next statement or member.

use rowan::TextRange;

use super::Parser;
use crate::TokenKind::{self, *};
use crate::{NodeKind, Replacement, SyntaxError};

impl Parser<'_> {
    /// Reports an error that leaves the parser in step with the text.
    #[cold]
    pub(super) fn report(&mut self, error: SyntaxError) {
        if self.recovering.is_none() && !self.past_limit {
            self.errors.push(error);
        }
    }

    /// Reports a plain syntax error that leaves the parser in step.
    #[cold]
    pub(super) fn reject(&mut self, range: TextRange, message: &str, help: &str) {
        self.report(SyntaxError::syntax(range, message).with_help(help));
    }

    /// Adds a fix to the latest error at `place`, if one was reported. It may reach text that was
    /// read after the error.
    #[cold]
    pub(super) fn offer(&mut self, place: TextRange, fix: Replacement) {
        let later = self.errors.iter_mut().rev().take_while(|it| it.range.end() >= place.start());
        if let Some(error) = { later }.find(|it| it.range == place) {
            error.fixes.push(fix);
        }
    }

    /// Offers to remove the tokens from `first` up to the present one, for the error at `first`.
    #[cold]
    pub(super) fn offer_removal_from(&mut self, first: u32) {
        self.offer(self.tokens.range(first), Replacement::remove(self.range_from(first)));
    }

    /// The white space that starts the line of a token.
    pub(super) fn indent_of(&self, index: u32) -> &str {
        let before = &self.text[..self.tokens.range(index).start().into()];
        let line = &self.text[before.rfind(['\n', '\r']).map_or(0, |at| at + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Reports an error after which the parser may be out of step.
    #[cold]
    pub(super) fn stumble(&mut self, error: SyntaxError) {
        // The lexer has spoken for an invalid token.
        let is_told = self.at(Invalid) || self.kind_at(self.position.wrapping_sub(1)) == Invalid;
        if !is_told && self.recovering.is_none() {
            self.report(self.diagnosed(error));
        }
        self.assumed_tokens += 1;
        self.recovering = Some(self.position);
    }

    /// Ends the quiet after an error, at the start of a statement or member.
    #[inline]
    pub(super) fn resynchronize(&mut self) {
        let Some(error_position) = self.recovering else { return };
        let kind = self.current();
        let is_in_step = if error_position < self.position {
            self.starts_line(self.position)
                || matches!(self.kind_at(self.position - 1), Semicolon | OpenBrace | CloseBrace)
        } else {
            // The line above was cut short, and this one starts afresh.
            self.starts_line(self.position)
                && (matches!(kind, Ident | This | If | For | While | Return | Throw)
                    || kind.is_primitive_or_void())
        };
        if is_in_step {
            self.recovering = None;
        } else if !self.in_body {
            self.is_resumable = false;
        }
    }

    pub(super) fn expected_error(&self, what: &str, range: TextRange) -> SyntaxError {
        let found = match self.current() {
            Eof => "the end of the file".to_owned(),
            StringLiteral | TextBlock => "a string".to_owned(),
            kind if kind.is_keyword() => format!("keyword `{}`", self.text_at(self.position)),
            _ => format!("`{:.40}`", self.text_at(self.position)),
        };
        SyntaxError::syntax(range, format!("expected {what}, found {found}"))
    }

    /// An error at the end of the previous token, where `what` should have come.
    pub(super) fn missing_error(&self, what: &str) -> SyntaxError {
        let end = self.tokens.range(self.position.saturating_sub(1)).end();
        self.expected_error(what, TextRange::empty(end))
    }

    #[cold]
    pub(super) fn missing(&mut self, what: &str) {
        self.stumble(self.missing_error(what));
    }

    /// Reports that the current token cannot start `what`.
    #[cold]
    pub(super) fn unexpected(&mut self, what: &str) {
        self.stumble(self.expected_error(what, self.range()));
    }

    #[inline]
    pub(super) fn expect(&mut self, kind: TokenKind) -> bool {
        let found = self.eat(kind);
        if !found {
            self.missing_token(kind);
        }
        found
    }

    #[cold]
    fn missing_token(&mut self, kind: TokenKind) {
        let spelling = kind.spelling().unwrap_or_default();
        let mut error = self.missing_error(&format!("`{spelling}`"));
        let evident = match kind {
            Semicolon => self.at_statement_boundary(),
            CloseParen | CloseBracket => matches!(self.current(), Semicolon | OpenBrace),
            _ => false,
        };
        if evident {
            // A line that is indented further may go on from this one, and lack an operator.
            let ends_here = matches!(self.current(), CloseBrace | Eof)
                || self.starts_line(self.position)
                    && self.indent_of(self.position).len() <= self.indent_of(self.owner).len();
            let is_certain = kind == Semicolon && ends_here;
            error.fixes.push(Replacement::new(error.range, spelling).certain_if(is_certain));
            error.help = Some(format!("add `{spelling}` here"));
        }
        self.stumble(error);
    }

    /// Expects a name. A reserved word that is plainly meant as one is skipped.
    #[inline]
    pub(super) fn expect_name(&mut self) {
        if !self.eat(Ident) {
            self.missing_name();
        }
    }

    #[cold]
    fn missing_name(&mut self) {
        let kind = self.current();
        let meant_as_name = (kind.is_keyword() || kind == Underscore)
            && !self.starts_line(self.position)
            && matches!(
                self.nth(1),
                Eq | Semicolon | Comma | OpenParen | CloseParen | OpenBrace | Dot
            );
        if meant_as_name
            || matches!(kind, Underscore | Enum | Assert | This) && !self.at_later_statement()
        {
            let message =
                format!("`{}` is reserved, and cannot be a name", self.text_at(self.position));
            let help = match kind {
                Underscore if self.language.has(crate::Feature::UnnamedVariables) => {
                    "`_` only declares a local, pattern or lambda variable that is never used"
                }
                _ => "choose another name",
            };
            self.stumble(SyntaxError::syntax(self.range(), message).with_help(help));
            self.node(NodeKind::Skipped, Self::bump);
        } else {
            self.missing("a name");
        }
    }

    fn at_later_statement(&self) -> bool {
        self.starts_line(self.position)
            && !matches!(self.nth(1), Eq | Semicolon | Comma | CloseParen)
    }

    /// Expects the `;` that ends a statement or member, skipping the rest of a broken line.
    #[inline]
    pub(super) fn expect_semicolon(&mut self) {
        if !self.expect(Semicolon) {
            self.skip_line();
        }
    }

    /// Expects `)` or `]`, skipping to it when it is there further on.
    #[inline]
    pub(super) fn expect_closing(&mut self, closing: TokenKind) {
        if !self.expect(closing) && self.position >= self.searched_to {
            self.seek_closing(closing);
        }
    }

    #[cold]
    fn seek_closing(&mut self, closing: TokenKind) {
        let (mut index, mut depth) = (self.position, 0_u32);
        loop {
            match self.kind_at(index) {
                kind if kind == closing && depth == 0 => break,
                OpenParen | OpenBracket => depth += 1,
                CloseParen | CloseBracket if depth > 0 => depth -= 1,
                CloseParen | CloseBracket | Semicolon | OpenBrace | CloseBrace | Eof => {
                    self.searched_to = index;
                    return;
                }
                _ => {}
            }
            index += 1;
        }
        self.node(NodeKind::Skipped, |parser| parser.position = index);
        self.bump();
    }

    pub(super) fn starts_line(&self, index: u32) -> bool {
        self.tokens.starts_line(self.text, index)
    }

    fn at_statement_boundary(&self) -> bool {
        match self.current() {
            CloseBrace | Eof | Return | If | Else | For | While | Break | Case => true,
            Dot | Comma | CloseParen | CloseBracket | OpenBrace | Plus | AmpAmp | PipePipe => false,
            _ => self.starts_line(self.position),
        }
    }

    /// At the start of a line: whether it plainly goes on from the line above.
    pub(super) fn at_continuation_line(&self) -> bool {
        let previous = self.kind_at(self.position.wrapping_sub(1));
        match self.current() {
            Extends | Implements | Throws | Question | Colon | Arrow => true,
            Ident if self.at_word("permits") => self.nth(1) == Ident,
            Ident | StringLiteral => {
                matches!(previous, Comma | AmpAmp | PipePipe | Plus | Extends | Implements | Arrow)
            }
            _ => false,
        }
    }

    /// Skips what is left of a broken statement or member, with its `;` or its block.
    #[cold]
    pub(super) fn skip_line(&mut self) {
        let marker = self.start();
        let at_declaration = |parser: &Self| {
            parser.position == marker.token
                && parser.current() != Ident
                && parser.at_variable_declaration()
        };
        let at_boundary = |parser: &Self| {
            parser.at_statement_boundary()
                && !(parser.starts_line(parser.position) && parser.at_continuation_line())
        };
        while !at_boundary(self) && !at_declaration(self) && !self.eat(Semicolon) {
            if self.at(OpenBrace) {
                self.skip_group();
            } else {
                self.bump();
            }
        }
        if self.position > marker.token {
            self.finish(marker, NodeKind::Skipped);
            self.recovering = Some(self.position - 1);
        }
    }

    /// Skips one token or, at an opening bracket, everything up to its partner.
    pub(super) fn skip_group(&mut self) {
        let (opening, mut depth) = (self.current(), 0_u32);
        let closing = match opening {
            OpenBrace => CloseBrace,
            OpenParen => CloseParen,
            _ => return self.bump(),
        };
        while !self.at(Eof) {
            depth = depth + u32::from(self.at(opening)) - u32::from(self.at(closing));
            self.bump();
            if depth == 0 {
                return;
            }
        }
        self.expect(closing);
    }

    /// Skips whole groups until `stop` holds or the enclosing braces close.
    pub(super) fn skip_until(&mut self, stop: impl Fn(&Self) -> bool) {
        while !matches!(self.current(), CloseBrace | Eof) && !stop(self) {
            self.skip_group();
        }
    }
}
