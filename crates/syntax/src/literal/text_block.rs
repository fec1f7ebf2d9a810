//! Text blocks (JLS 3.10.6).

use super::quoted::{BACKSLASH_HELP, MALFORMED_UNICODE_ESCAPE, UNKNOWN_ESCAPE, escape, fault};
use crate::lexer::unicode::{Reader, Unit};
use crate::{Replacement, SyntaxError};

/// A reader just after the `"""` at `start`, if one is there.
#[inline]
pub(crate) fn after_delimiter(text: &str, start: usize) -> Option<Reader<'_>> {
    if matches!(text.as_bytes()[start..], [b'"', second, ..] if !matches!(second, b'"' | b'\\')) {
        return None;
    }
    let mut reader = Reader::new(text, start);
    (0..3).all(|_| reader.eat('"')).then_some(reader)
}

/// Gives the end of the text block that opens at `start`, and its first fault.
pub(crate) fn scan(text: &str, start: usize) -> (usize, Option<SyntaxError>) {
    read(text, start, |_| {})
}

/// Adds the value of the text block `text` to `units`, if it is well formed.
pub(super) fn push_value(text: &str, units: &mut Vec<u16>) -> Option<()> {
    let mut pieces = Vec::with_capacity(text.len());
    if read(text, 0, |piece| pieces.push(piece)).1.is_some() {
        return None;
    }
    let lines = || pieces.split_inclusive(|piece| matches!(piece, Piece::LineEnd { .. }));
    let margin = |line: &[Piece]| line.iter().take_while(|piece| piece.is_space()).count();
    // The line of the closing delimiter counts even when it is blank.
    let is_significant =
        |line: &&[Piece]| !matches!(line.get(margin(line)), Some(Piece::LineEnd { joins: false }));
    let indentation = lines().filter(is_significant).map(margin).min().unwrap_or(0);
    for line in lines() {
        let (end, content) = line.split_last()?;
        let joins = matches!(end, Piece::LineEnd { joins: true });
        let trailing = content.iter().rev().take_while(|piece| !joins && piece.is_space()).count();
        let kept = content.get(indentation..content.len() - trailing).unwrap_or_default();
        units.extend(kept.iter().filter_map(|piece| match piece {
            Piece::Written(unit) | Piece::Escape(unit) => Some(unit),
            _ => None,
        }));
        if matches!(end, Piece::LineEnd { joins: false }) {
            units.push(b'\n'.into());
        }
    }
    Some(())
}

/// A part of the content. White space is stripped before escape sequences are interpreted.
#[derive(Clone, Copy)]
enum Piece {
    Written(u16),
    Escape(u16),
    /// A line terminator, which `joins` the next line to its own if a backslash comes before it.
    LineEnd {
        joins: bool,
    },
    ClosingDelimiter,
}

impl Piece {
    /// Whether `Character.isWhitespace` holds for it.
    fn is_space(self) -> bool {
        matches!(
            self,
            Self::Written(9..=13 | 0x1C..=0x20 | 0x1680 | 0x2000..=0x2006 | 0x2008..=0x200A)
                | Self::Written(0x2028 | 0x2029 | 0x205F | 0x3000)
        )
    }
}

fn eat_line_end(reader: &mut Reader<'_>) -> bool {
    reader.eat('\r') | reader.eat('\n')
}

fn read(text: &str, start: usize, mut emit: impl FnMut(Piece)) -> (usize, Option<SyntaxError>) {
    let mut reader = Reader::new(text, start);
    reader.nth(2);
    let opening = start..reader.offset;
    while reader.eat(' ') || reader.eat('\t') || reader.eat('\x0C') {}
    let mut first_fault = (!eat_line_end(&mut reader)).then(|| {
        let help = "start the text on the next line";
        fault(opening.clone(), "a text block's opening `\"\"\"` must end its line", help)
            .with_fix(Replacement::insert(crate::lexer::text_range(opening.clone()).end(), "\n"))
    });
    loop {
        reader.plain_run(b'"').iter().for_each(|&byte| emit(Piece::Written(byte.into())));
        let offset = reader.offset;
        if eat_line_end(&mut reader) {
            emit(Piece::LineEnd { joins: false });
            continue;
        }
        let Some(unit) = reader.next() else {
            let unclosed =
                fault(opening, "this text block is never closed", "end it with `\"\"\"`");
            return (text.len(), first_fault.or(Some(unclosed)));
        };
        let mut ahead = reader.clone();
        if unit.char() == '"' && ahead.eat('"') && ahead.eat('"') {
            emit(Piece::ClosingDelimiter);
            return (ahead.offset, first_fault);
        }
        let piece = match unit {
            _ if unit.char() == '\\' => match eat_line_end(&mut reader) {
                true => Ok(Piece::LineEnd { joins: true }),
                false => escape(&mut reader).map(Piece::Escape).ok_or(UNKNOWN_ESCAPE),
            },
            Unit::Malformed => Err(MALFORMED_UNICODE_ESCAPE),
            Unit::Escaped(unit) => Ok(Piece::Written(unit)),
            Unit::Plain(char) => {
                char.encode_utf16(&mut [0; 2]).iter().for_each(|unit| emit(Piece::Written(*unit)));
                continue;
            }
        };
        match piece {
            Ok(piece) => emit(piece),
            Err(message) => {
                first_fault
                    .get_or_insert_with(|| fault(offset..reader.offset, message, BACKSLASH_HELP));
            }
        }
    }
}
