//! Java's `\u` escapes, and its rules for the characters of a name.

use std::borrow::Cow;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// One character of source text, after `\u` escapes are translated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unit {
    Plain(char),
    Escaped(u16),
    /// A `\u` without four hexadecimal digits.
    Malformed,
}

impl Unit {
    /// The character, or U+FFFD for half of a surrogate pair or a malformed escape.
    pub(crate) fn char(self) -> char {
        match self {
            Self::Plain(char) => Some(char),
            Self::Escaped(unit) => char::from_u32(unit.into()),
            Self::Malformed => None,
        }
        .unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}

/// Reads text as Java does.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    text: &'a str,
    pub(crate) offset: usize,
    /// In `\\u`, the second backslash starts no escape.
    after_backslash: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset, after_backslash: false }
    }

    /// Reads the printable ASCII that comes before the next backslash or `quote`.
    pub(crate) fn plain_run(&mut self, quote: u8) -> &'a [u8] {
        let rest = &self.text.as_bytes()[self.offset..];
        let is_plain = |byte: &&u8| matches!(byte, b' '..=b'~') && ![b'\\', quote].contains(byte);
        let run = &rest[..rest.iter().take_while(is_plain).count()];
        self.offset += run.len();
        self.after_backslash &= run.is_empty();
        run
    }

    /// Reads one character, which two escapes may spell as a surrogate pair.
    pub(crate) fn next_char(&mut self) -> Option<char> {
        let unit = self.next()?;
        let mut ahead = self.clone();
        if let Unit::Escaped(high @ 0xD800..0xDC00) = unit
            && let Some(Unit::Escaped(low)) = ahead.next()
            && let Some(Ok(char)) = char::decode_utf16([high, low]).next()
        {
            *self = ahead;
            return Some(char);
        }
        Some(unit.char())
    }

    /// Reads `char` if it comes next.
    pub(crate) fn eat(&mut self, char: char) -> bool {
        self.peek() == Some(char) && self.next().is_some()
    }

    pub(crate) fn peek(&self) -> Option<char> {
        self.clone().next().map(Unit::char)
    }
}

impl Iterator for Reader<'_> {
    type Item = Unit;

    fn next(&mut self) -> Option<Unit> {
        let rest = &self.text[self.offset..];
        let first = rest.chars().next()?;
        if self.after_backslash || !rest.starts_with("\\u") {
            self.after_backslash = first == '\\' && !self.after_backslash;
            self.offset += first.len_utf8();
            return Some(Unit::Plain(first));
        }
        let marker = 2 + rest.bytes().skip(2).take_while(|&byte| byte == b'u').count();
        let digits = rest.as_bytes()[marker..].iter().take(4);
        let digits = digits.map_while(|&byte| char::from(byte).to_digit(16));
        let (count, unit) = digits.fold((0, 0), |(count, unit), it| (count + 1, unit << 4 | it));
        self.offset += marker + count;
        Some(if count == 4 { Unit::Escaped(unit as u16) } else { Unit::Malformed })
    }
}

pub(crate) fn starts_name(char: char) -> bool {
    use GeneralCategory::*;
    matches!(
        char.general_category(),
        UppercaseLetter
            | LowercaseLetter
            | TitlecaseLetter
            | ModifierLetter
            | OtherLetter
            | LetterNumber
            | CurrencySymbol
            | ConnectorPunctuation
    )
}

pub(crate) fn continues_name(char: char) -> bool {
    use GeneralCategory::*;
    starts_name(char)
        || is_ignorable(char)
        || matches!(char.general_category(), DecimalNumber | NonspacingMark | SpacingMark)
}

fn is_ignorable(char: char) -> bool {
    matches!(char, '\0'..='\x08' | '\x0E'..='\x1B' | '\x7F'..='\u{9F}')
        || char.general_category() == GeneralCategory::Format
}

/// The name that an identifier token spells: Java translates escapes, and drops invisible characters from names.
pub fn identifier_name(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\') {
        return Cow::Borrowed(text);
    }
    let mut reader = Reader::new(text, 0);
    std::iter::from_fn(|| reader.next_char()).filter(|char| !is_ignorable(*char)).collect()
}
