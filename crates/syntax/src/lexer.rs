//! Splits text into significant tokens. Comments and white space are what lies between them.

mod stray;
pub(crate) mod unicode;

use std::ops::Range;

use logos::Logos;
use rowan::{TextRange, TextSize};

pub use self::unicode::identifier_name;
use self::unicode::{Reader, Unit};
use crate::error::Unsupported;
use crate::literal::quoted;
use crate::{ErrorKind, MAX_FILE_BYTES, SyntaxError, TokenKind};

/// The significant tokens of a file. An index past the last token means the end of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    kinds: Vec<TokenKind>,
    ranges: Vec<TextRange>,
}

impl Tokens {
    /// How many tokens there are.
    pub fn len(&self) -> u32 {
        self.kinds.len() as u32
    }

    /// Whether the file has only comments and white space.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// The kind of a token, or `Eof` past the last.
    #[inline]
    pub fn kind(&self, index: u32) -> TokenKind {
        self.kinds.get(index as usize).copied().unwrap_or(TokenKind::Eof)
    }

    /// The bytes of a token. Past the last token, this is the empty range at its end.
    #[inline]
    pub fn range(&self, index: u32) -> TextRange {
        let end = || TextRange::empty(self.ranges.last().map_or(0.into(), |last| last.end()));
        self.ranges.get(index as usize).copied().unwrap_or_else(end)
    }

    /// The kind of every token.
    pub fn kinds(&self) -> &[TokenKind] {
        &self.kinds
    }

    /// The bytes of every token, in order.
    pub fn ranges(&self) -> &[TextRange] {
        &self.ranges
    }

    /// The first token that ends at or after `offset`.
    pub fn index_at(&self, offset: TextSize) -> u32 {
        self.ranges.partition_point(|range| range.end() < offset) as u32
    }

    /// The token that an error belongs to. An empty range marks what is missing after a token.
    pub fn index_of_error(&self, error: &SyntaxError) -> u32 {
        self.index_at(error.range.start() + error.range.len().min(TextSize::new(1)))
    }

    /// Whether a token of `text` is the first on its line.
    pub(crate) fn starts_line(&self, text: &str, index: u32) -> bool {
        index == 0 || {
            let gap: Range<usize> =
                self.range(index - 1).end().into()..self.range(index).start().into();
            text.get(gap).is_some_and(|gap| gap.contains(['\n', '\r']))
        }
    }
}

/// The tokens of `text`, numbered as [`parse`](crate::parse) numbers them.
pub fn lex(text: &str) -> Tokens {
    lex_with_errors(text).0
}

/// Whether `text` is exactly one name, and no reserved word.
pub fn is_identifier(text: &str) -> bool {
    let (tokens, errors) = lex_with_errors(text);
    errors.is_empty() && tokens.kinds == [TokenKind::Ident] && &text[tokens.range(0)] == text
}

pub(crate) fn lex_with_errors(text: &str) -> (Tokens, Vec<SyntaxError>) {
    if text.len() > MAX_FILE_BYTES {
        let message = format!("this file is larger than {} MiB", MAX_FILE_BYTES >> 20);
        let error = SyntaxError::new(ErrorKind::Limit, TextRange::default(), message);
        return (Tokens::default(), vec![error.with_help("split it into several files")]);
    }
    lex_from(text, 0)
}

fn lex_from(text: &str, start: usize) -> (Tokens, Vec<SyntaxError>) {
    let capacity = (text.len() - start) / 4;
    let tokens =
        Tokens { kinds: Vec::with_capacity(capacity), ranges: Vec::with_capacity(capacity) };
    let mut lexer = Lexer { text, tokens, errors: Vec::new() };
    lexer.run(start);
    (lexer.tokens, lexer.errors)
}

/// The tokens of `text`, and the errors in the part that changed, given the `old` tokens of a text
/// that differed only between the two neighbours of `part`. There are none if the change may have
/// spilled over, as an unclosed comment does.
pub(crate) fn relex(
    old: &Tokens,
    old_length: usize,
    part: Range<u32>,
    text: &str,
) -> Option<(Tokens, Vec<SyntaxError>)> {
    if text.len() > MAX_FILE_BYTES {
        return None;
    }
    let (before, after) = (..part.start as usize, part.end as usize..);
    let start = old.ranges[before].last().map_or(0, |range| range.end().into());
    let moved = |offset: TextSize| usize::from(offset) + text.len() - old_length;
    let moved = |range: &TextRange| text_range(moved(range.start())..moved(range.end()));
    // The next token is lexed too, to see that it is still one.
    let next = old.ranges.get(after.start).map(moved);
    let (mut new, errors) = lex_from(&text[..next.map_or(text.len(), |it| it.end().into())], start);
    if next.is_some() && (new.ranges.pop(), new.kinds.pop()) != (next, Some(old.kind(part.end))) {
        return None;
    }
    // A text block is unsupported, and may end anywhere further on.
    if errors.iter().any(|error| error.kind == ErrorKind::Unsupported) {
        return None;
    }
    let kinds = [&old.kinds[before], &new.kinds, &old.kinds[after.clone()]].concat();
    let mut ranges = Vec::with_capacity(kinds.len());
    ranges.extend_from_slice(&old.ranges[before]);
    ranges.append(&mut new.ranges);
    ranges.extend(old.ranges[after].iter().map(moved));
    Some((Tokens { kinds, ranges }, errors))
}

pub(crate) fn text_range(range: Range<usize>) -> TextRange {
    TextRange::new(TextSize::new(range.start as u32), TextSize::new(range.end as u32))
}

/// The offset of the line break that ends the line holding `offset`.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    let length = text.as_bytes()[offset..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
    length.map_or(text.len(), |length| offset + length)
}

/// The end of the block comment that opens at `start`.
pub(crate) fn block_comment_end(text: &str, start: usize) -> Option<usize> {
    text[start + 2..].find("*/").map(|length| start + length + 4)
}

struct Lexer<'a> {
    text: &'a str,
    tokens: Tokens,
    errors: Vec<SyntaxError>,
}

impl Lexer<'_> {
    fn run(&mut self, from: usize) {
        use TokenKind::*;
        let mut logos = TokenKind::lexer(self.text);
        logos.bump(from);
        while let Some(kind) = logos.next() {
            let Range { start, end } = logos.span();
            // Logos finds only the opening of a comment or quotation, and the ASCII part of a name.
            let token_end = match kind {
                Ok(LineComment) => self.comment(start..line_end(self.text, start)),
                Ok(BlockComment) => self.block_comment(start),
                Ok(kind @ (StringLiteral | CharLiteral)) => self.quotation(kind, start),
                Ok(kind)
                    if matches!(
                        self.text.as_bytes().get(end),
                        Some(0..=8 | 14..=27 | b'\\' | 127..)
                    ) && (matches!(kind, Ident | Underscore) || kind.is_keyword()) =>
                {
                    self.unusual_name(start)
                }
                Ok(kind) => {
                    self.push(kind, start..end);
                    continue;
                }
                Err(()) => self.stray(start),
            };
            logos.bump(token_end.saturating_sub(end));
        }
    }

    /// Adds a token, and gives its end.
    #[inline]
    fn push(&mut self, kind: TokenKind, range: Range<usize>) -> usize {
        self.tokens.kinds.push(kind);
        self.tokens.ranges.push(text_range(range.clone()));
        range.end
    }

    fn invalid(&mut self, range: Range<usize>, error: SyntaxError) -> usize {
        self.errors.push(error);
        self.push(TokenKind::Invalid, range)
    }

    fn block_comment(&mut self, start: usize) -> usize {
        if let Some(end) = block_comment_end(self.text, start) {
            return self.comment(start..end);
        }
        let error =
            SyntaxError::syntax(text_range(start..start + 2), "this comment is never closed");
        self.invalid(start..self.text.len(), error.with_help("end it with `*/`"))
    }

    /// Reports a `\u` in a comment that Java rejects, or that would end the comment early.
    fn comment(&mut self, range: Range<usize>) -> usize {
        let comment = &self.text[range.clone()];
        if !comment.contains('\\') {
            return range.end;
        }
        let is_line = comment.starts_with("//");
        let mut reader = Reader::new(&self.text[..range.end], range.start + 2);
        let (mut start, mut after_star) = (reader.offset, false);
        while let Some(unit) = reader.next() {
            let place = text_range(start..reader.offset);
            let closes = match unit.char() {
                '\n' | '\r' => is_line,
                '/' => !is_line && after_star,
                _ => false,
            };
            if unit == Unit::Malformed {
                let error = SyntaxError::syntax(place, quoted::MALFORMED_UNICODE_ESCAPE);
                self.errors
                    .push(error.with_help("`\\u` starts an escape even here: write `\\\\u`"));
                break;
            } else if closes && !self.text[reader.offset..range.end].trim().is_empty() {
                self.errors.push(Unsupported::UnicodeEscape.at(place));
                break;
            }
            (start, after_star) = (reader.offset, unit.char() == '*');
        }
        range.end
    }

    fn quotation(&mut self, kind: TokenKind, start: usize) -> usize {
        if self.text[start..].starts_with("\"\"\"") {
            return self.text_block(start);
        }
        match quoted::scan(self.text, start, |_| {}) {
            (end, None) => self.push(kind, start..end),
            (end, Some(error)) => self.invalid(start..end, error),
        }
    }

    fn text_block(&mut self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let mut end = start + 3;
        while end < bytes.len() && !bytes[end..].starts_with(b"\"\"\"") {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        let end = if end < bytes.len() { end + 3 } else { line_end(self.text, start) };
        self.invalid(start..end, Unsupported::TextBlock.at(text_range(start..start + 3)))
    }

    /// Lexes a name or keyword that has escapes or characters outside ASCII.
    fn unusual_name(&mut self, start: usize) -> usize {
        let mut reader = Reader::new(self.text, start);
        let (mut end, mut escaped) = (start, false);
        while let Some(unit) = reader.next().filter(|unit| unit.may_continue_name()) {
            if unit == Unit::UNDECODED {
                let message = "unexpected replacement character (U+FFFD)";
                self.report_once_a_line(SyntaxError::syntax(
                    text_range(end..reader.offset),
                    message,
                ));
            }
            escaped |= matches!(unit, Unit::Escaped(_));
            end = reader.offset;
        }
        if escaped {
            self.errors.push(Unsupported::UnicodeEscape.at(text_range(start..end)));
        }
        let kind = sole_token(&identifier_name(&self.text[start..end]));
        self.push(kind.unwrap_or(TokenKind::Ident), start..end)
    }
}

/// The keyword or punctuation mark that is spelled `text`.
fn sole_token(text: &str) -> Option<TokenKind> {
    TokenKind::lexer(text).next()?.ok().filter(|kind| kind.spelling() == Some(text))
}
