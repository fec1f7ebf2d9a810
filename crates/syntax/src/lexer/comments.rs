//! Comments, any part of which may be written with `\u` escapes.

use std::ops::Range;

use super::unicode::{Reader, Unit};
use super::{Lexer, line_end, text_range};
use crate::literal::quoted::MALFORMED_UNICODE_ESCAPE;
use crate::{Replacement, SyntaxError, TokenKind};

/// What follows the opening of a comment.
struct Rest {
    /// There is none if the comment is never closed.
    end: Option<usize>,
    malformed_escape: Option<Range<usize>>,
}

/// Reads a comment from `from`, which is just after its `//` or `/*`.
#[inline]
fn scan(text: &str, kind: TokenKind, from: usize) -> Rest {
    let bytes = text.as_bytes();
    if kind == TokenKind::LineComment {
        let end = line_end(text, from);
        if memchr::memchr(b'\\', &bytes[from..end]).is_none() {
            return Rest { end: Some(end), malformed_escape: None };
        }
    } else {
        let mut stops = memchr::memchr2_iter(b'/', b'\\', &bytes[from..]).map(|at| from + at);
        let stop = stops.find(|&at| match bytes[at] {
            b'/' => at > from && bytes[at - 1] == b'*',
            _ => bytes.get(at + 1) == Some(&b'u'),
        });
        if stop.is_none_or(|at| bytes[at] == b'/') {
            return Rest { end: stop.map(|at| at + 1), malformed_escape: None };
        }
    }
    scan_with_escapes(text, kind == TokenKind::LineComment, from)
}

#[cold]
fn scan_with_escapes(text: &str, is_line: bool, from: usize) -> Rest {
    let (mut reader, mut malformed_escape) = (Reader::new(text, from), None);
    let end = loop {
        let start = reader.offset;
        match reader.next() {
            None => break is_line.then_some(start),
            Some(Unit::Malformed) => _ = malformed_escape.get_or_insert(start..reader.offset),
            Some(unit) if is_line && matches!(unit.char(), '\n' | '\r') => break Some(start),
            Some(unit) if !is_line && unit.char() == '*' && reader.eat('/') => {
                break Some(reader.offset);
            }
            Some(_) => {}
        }
    };
    Rest { end, malformed_escape }
}

/// The kind and the end of the comment or white space at `start`, in a `text` that ends before
/// the next significant token.
pub(crate) fn trivia_at(text: &str, start: usize) -> (TokenKind, usize) {
    let mut reader = Reader::new(text, start);
    if reader.eat('/') {
        let is_line = reader.next_char() == Some('/');
        let kind = if is_line { TokenKind::LineComment } else { TokenKind::BlockComment };
        return (kind, scan(text, kind, reader.offset).end.unwrap_or(text.len()));
    }
    while reader.peek().is_some_and(|char| char != '/') {
        reader.next();
    }
    (TokenKind::Whitespace, reader.offset)
}

impl Lexer<'_> {
    /// Passes over the comment that starts with `opening`, and gives its end.
    pub(super) fn comment(&mut self, kind: TokenKind, opening: Range<usize>) -> usize {
        let Rest { end, malformed_escape } = scan(self.text, kind, opening.end);
        let Some(end) = end else {
            let whole = opening.start..self.text.len();
            let error = SyntaxError::syntax(text_range(opening), "this comment is never closed");
            return self.invalid(whole, error.with_help("end it with `*/`"));
        };
        if let Some(escape) = malformed_escape {
            let escape = text_range(escape);
            let fix = Replacement::insert(escape.start(), "\\").certain();
            let error = SyntaxError::syntax(escape, MALFORMED_UNICODE_ESCAPE).with_fix(fix);
            self.errors.push(error.with_help("`\\u` starts an escape even here: write `\\\\u`"));
        }
        end
    }
}
