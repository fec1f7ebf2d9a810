//! Tokens that hold `\u` escapes (JLS 3.3) or characters outside ASCII.

use logos::Logos;

use super::unicode::{Reader, continues_name, starts_name};
use super::{Lexer, identifier_name, text_range};
use crate::SyntaxError;
use crate::TokenKind::{self, *};

/// The length of `<<=` and of `...`.
const LONGEST_MARK: usize = 3;

impl Lexer<'_> {
    /// Lexes one token from `start`, a character at a time, and gives the offset to go on from.
    #[cold]
    pub(super) fn unusual_token(&mut self, start: usize) -> usize {
        match Reader::new(self.text, start).next_char() {
            Some(first) if starts_name(first) || self.is_undecoded(start) => {
                self.unusual_name(start)
            }
            Some('"' | '\'') => self.quotation(start),
            Some(first) if first.is_ascii_graphic() => self.number_or_mark(start),
            _ => self.stray(start),
        }
    }

    /// Whether what stands for bytes that did not decode is at `offset`. They were most likely a
    /// letter.
    fn is_undecoded(&self, offset: usize) -> bool {
        self.text[offset..].starts_with(char::REPLACEMENT_CHARACTER)
    }

    fn unusual_name(&mut self, start: usize) -> usize {
        let (mut reader, mut end) = (Reader::new(self.text, start), start);
        while reader.next_char().is_some_and(continues_name) || self.is_undecoded(end) {
            if self.is_undecoded(end) {
                let message = "unexpected replacement character (U+FFFD)";
                self.report_once_a_line(SyntaxError::syntax(
                    text_range(end..reader.offset),
                    message,
                ));
            }
            end = reader.offset;
        }
        let name = identifier_name(&self.text[start..end]);
        let keyword = first_token(&name).filter(|(kind, _)| kind.spelling() == Some(&name));
        self.push(keyword.map_or(Ident, |(kind, _)| kind), start..end)
    }

    /// Translates as much as could belong to the token, and lets logos find it there.
    fn number_or_mark(&mut self, start: usize) -> usize {
        let (mut reader, mut translated) = (Reader::new(self.text, start), String::new());
        while let Some(char) = reader.next_char().filter(char::is_ascii_graphic) {
            let may_continue_number = char.is_ascii_alphanumeric()
                || char == '_'
                || char == '.' && !translated.contains('.')
                || matches!(char, '+' | '-')
                    && translated.ends_with(['e', 'E', 'p', 'P'])
                    && !translated.contains(['+', '-']);
            if translated.len() >= LONGEST_MARK && !may_continue_number {
                break;
            }
            translated.push(char);
        }
        let Some((kind, length)) = first_token(&translated) else { return self.stray(start) };
        let mut reader = Reader::new(self.text, start);
        reader.nth(length - 1);
        match kind {
            LineComment | BlockComment => self.comment(kind, start..reader.offset),
            _ => self.push(kind, start..reader.offset),
        }
    }
}

/// The kind and length of the token that `text` starts with.
fn first_token(text: &str) -> Option<(TokenKind, usize)> {
    let mut logos = TokenKind::lexer(text);
    Some((logos.next()?.ok()?, logos.span().end))
}
