//! Splits text into significant tokens. Comments and white space are what lies between them.

pub(crate) mod comments;
mod escaped;
mod stray;
pub(crate) mod unicode;

use std::ops::Range;

use logos::Logos;
use rowan::{TextRange, TextSize};

pub use self::unicode::identifier_name;
use crate::literal::{quoted, text_block};
use crate::{ErrorKind, Language, MAX_FILE_BYTES, SyntaxError, TokenKind};

/// The significant tokens of a file. An index past the last token means the end of the file.
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    kinds: Vec<TokenKind>,
    ranges: Vec<TextRange>,
    has_unusual_spelling: bool,
}

/// The flag only saves time, and stays set after an edit has removed its cause.
impl PartialEq for Tokens {
    fn eq(&self, other: &Self) -> bool {
        self.kinds == other.kinds && self.ranges == other.ranges
    }
}

impl Eq for Tokens {}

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

    /// The operator that starts at a token, and how many tokens it takes. Each `>` is a token of
    /// its own, as it may close type arguments, so those that touch are joined here (JLS 3.5).
    #[inline]
    pub fn operator(&self, index: u32) -> (TokenKind, u32) {
        use TokenKind::*;
        let kind = self.kind(index);
        if kind != Gt {
            return (kind, 1);
        }
        let joined = |next: u32| self.touches_previous(next).then(|| self.kind(next));
        match (joined(index + 1), joined(index + 2)) {
            (Some(Gt), Some(Gt)) => (Ushr, 3),
            (Some(Gt), Some(GtEq)) => (UshrEq, 3),
            (Some(Gt), _) => (Shr, 2),
            (Some(GtEq), _) => (ShrEq, 2),
            _ => (Gt, 1),
        }
    }

    /// Whether nothing lies between a token and the one before it.
    pub(crate) fn touches_previous(&self, index: u32) -> bool {
        self.range(index - 1).end() == self.range(index).start()
    }

    /// Makes each `_` an ordinary name, if it is one in `language`.
    pub(crate) fn adapt_to(&mut self, language: Language) {
        if !language.reserves_underscore() {
            let underscores = self.kinds.iter_mut().filter(|kind| **kind == TokenKind::Underscore);
            underscores.for_each(|kind| *kind = TokenKind::Ident);
        }
    }

    /// Whether a name may differ from its text, as one with an escape or a control in it does.
    pub fn has_unusual_spelling(&self) -> bool {
        self.has_unusual_spelling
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

    /// The token that holds the byte at `offset`, or else the next one.
    pub fn index_holding(&self, offset: TextSize) -> u32 {
        self.ranges.partition_point(|range| range.end() <= offset) as u32
    }

    /// The first token that starts at or after `offset`.
    pub fn index_from(&self, offset: TextSize) -> u32 {
        self.ranges.partition_point(|range| range.start() < offset) as u32
    }

    /// The token that an error belongs to. An empty range marks what is missing after a token.
    pub fn index_of_error(&self, error: &SyntaxError) -> u32 {
        self.index_at(error.range.start() + error.range.len().min(TextSize::new(1)))
    }

    /// How many tokens start before each line of `text`.
    pub fn count_before_lines(&self, text: &str) -> Box<[u32]> {
        let (mut lines, mut count) = (crate::line_starts(text), 0);
        for line in &mut lines {
            let rest = self.ranges[count..].iter();
            count += rest.take_while(|range| range.start() < (*line).into()).count();
            *line = count as u32;
        }
        lines.into()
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
    let (kinds, ranges) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
    let tokens = Tokens { kinds, ranges, has_unusual_spelling: false };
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
    let kinds = [&old.kinds[before], &new.kinds, &old.kinds[after.clone()]].concat();
    let mut ranges = Vec::with_capacity(kinds.len());
    ranges.extend_from_slice(&old.ranges[before]);
    ranges.append(&mut new.ranges);
    ranges.extend(old.ranges[after].iter().map(moved));
    let has_unusual_spelling = old.has_unusual_spelling || new.has_unusual_spelling;
    Some((Tokens { kinds, ranges, has_unusual_spelling }, errors))
}

pub(crate) fn text_range(range: Range<usize>) -> TextRange {
    TextRange::new(TextSize::new(range.start as u32), TextSize::new(range.end as u32))
}

/// The offset of the line break that ends the line holding `offset`.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    let length = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[offset..]);
    length.map_or(text.len(), |length| offset + length)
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
            // Logos finds only the opening of a comment or quotation, and the part of any other
            // token that is plain ASCII.
            let token_end = match (kind, self.text.as_bytes().get(end)) {
                (Ok(kind @ (LineComment | BlockComment)), _) => self.comment(kind, start..end),
                (Ok(StringLiteral | CharLiteral | TextBlock), _) => self.quotation(start),
                (Ok(_), Some(0..=8 | 14..=27 | b'\\' | 127..))
                | (Ok(Dot), Some(b'.'))
                | (Err(()), _) => {
                    self.tokens.has_unusual_spelling = true;
                    self.unusual_token(start)
                }
                (Ok(kind), _) => {
                    self.push(kind, start..end);
                    continue;
                }
            };
            if token_end < end {
                logos = TokenKind::lexer(self.text);
                logos.bump(token_end);
                continue;
            }
            logos.bump(token_end - end);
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

    /// Lexes the literal whose first quote is at `start`.
    fn quotation(&mut self, start: usize) -> usize {
        if let Some(end) = self.string_template(start) {
            return end;
        }
        let (kind, (end, fault)) = match text_block::after_delimiter(self.text, start) {
            Some(_) => (TokenKind::TextBlock, text_block::scan(self.text, start)),
            None if unicode::Reader::new(self.text, start).peek() == Some('"') => {
                (TokenKind::StringLiteral, quoted::scan(self.text, start, |_| {}))
            }
            None => (TokenKind::CharLiteral, quoted::scan(self.text, start, |_| {})),
        };
        match fault {
            None => self.push(kind, start..end),
            Some(error) => self.invalid(start..end, error),
        }
    }

    /// Lexes what follows the `.` of `STR."a \{b}"`, which was a preview feature, as one token.
    fn string_template(&mut self, start: usize) -> Option<usize> {
        let rest = &self.text.as_bytes()[start..];
        let follows_dot =
            self.tokens.kinds.last() == Some(&TokenKind::Dot) && self.text[..start].ends_with('.');
        if !follows_dot || rest[0] != b'"' {
            return None;
        }
        let (delimiter, limit): (&[u8], _) = match rest.starts_with(b"\"\"\"") {
            true => (b"\"\"\"", rest.len()),
            false => (b"\"", line_end(self.text, start) - start),
        };
        let (mut length, mut depth) = (delimiter.len(), 0_u32);
        while length < limit && (depth > 0 || !rest[length..].starts_with(delimiter)) {
            match rest[length] {
                b'\\' if depth == 0 => {
                    length += 1;
                    depth = u32::from(rest.get(length) == Some(&b'{'));
                }
                b'{' if depth > 0 => depth += 1,
                b'}' if depth > 0 => depth -= 1,
                _ => {}
            }
            length += 1;
        }
        let range = start..start + limit.min(length + delimiter.len());
        let message = "string templates were a preview feature, and are no longer in Java";
        let error = SyntaxError::syntax(text_range(range.clone()), message);
        Some(self.invalid(range, error.with_help("join the parts with `+`, or use `formatted`")))
    }
}
