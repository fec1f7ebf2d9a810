//! String and character literals.

use std::ops::Range;

use crate::lexer::text_range;
use crate::lexer::unicode::{Reader, Unit};
use crate::{ErrorKind, Replacement, SyntaxError};

pub(crate) const MALFORMED_UNICODE_ESCAPE: &str =
    "`\\u` must be followed by four hexadecimal digits";

pub(super) const UNKNOWN_ESCAPE: &str = "unknown escape sequence";
pub(super) const BACKSLASH_HELP: &str = "write `\\\\` for a backslash";

pub(super) fn fault(range: Range<usize>, message: &str, help: &str) -> SyntaxError {
    SyntaxError::new(ErrorKind::InvalidLiteral, text_range(range), message).with_help(help)
}

/// Reads the literal whose quote is at `start`, passing each UTF-16 unit of its value to `emit`.
/// Gives the end of the literal and its first fault.
pub(crate) fn scan(
    text: &str,
    start: usize,
    mut emit: impl FnMut(u16),
) -> (usize, Option<SyntaxError>) {
    let mut reader = Reader::new(text, start);
    let quote = reader.next().map_or('"', Unit::char);
    let (content, mut length, mut first_fault) = (reader.offset, 0, None);
    loop {
        let plain = reader.plain_run(quote as u8);
        plain.iter().for_each(|&byte| emit(byte.into()));
        length += plain.len();
        let offset = reader.offset;
        let Some(unit) = reader.next().filter(|unit| !matches!(unit.char(), '\n' | '\r')) else {
            let noun = if quote == '"' { "string" } else { "character literal" };
            let message = format!("this {noun} is never closed");
            let help = format!("end it with `{quote}` on the same line");
            let end = crate::lexer::line_end(text, offset);
            // What ends the statement was most likely not meant as text.
            let inside = text[content..end].trim_end().trim_end_matches([';', ',', '{', ' ']);
            let spare = inside.matches(')').count().saturating_sub(inside.matches('(').count());
            let inside = (0..spare).fold(inside, |it, _| it.strip_suffix(')').unwrap_or(it));
            let at = text_range(content..content + inside.len()).end();
            let fix = Replacement::insert(at, quote);
            return (end, Some(fault(start..end, &message, &help).with_fix(fix)));
        };
        let value = match unit {
            _ if unit.char() == quote => break,
            _ if unit.char() == '\\' => escape(&mut reader).ok_or(UNKNOWN_ESCAPE),
            Unit::Malformed => Err(MALFORMED_UNICODE_ESCAPE),
            Unit::Escaped(unit) => Ok(unit),
            Unit::Plain(char) => {
                let mut pair = [0; 2];
                if char.encode_utf16(&mut pair).len() == 2 {
                    emit(pair[0]);
                    length += 1;
                }
                Ok(pair[char.len_utf16() - 1])
            }
        };
        length += 1;
        match value {
            Ok(unit) => emit(unit),
            Err(message) if first_fault.is_none() => {
                let fix = Replacement::insert(text_range(offset..offset).start(), "\\");
                first_fault =
                    Some(fault(offset..reader.offset, message, BACKSLASH_HELP).with_fix(fix));
            }
            Err(_) => {}
        }
    }
    let end = reader.offset;
    let wrong_length = || {
        let (message, help) = match length {
            0 => ("this character literal is empty", "write `'\\''` for a single quote"),
            _ => ("this literal does not fit in one `char`", "use double quotes for a string"),
        };
        (quote == '\'' && length != 1).then(|| {
            let inside = text[content..end].strip_suffix('\'').filter(|it| !it.contains("\\\""));
            let string = inside.map(|it| format!("\"{}\"", it.replace('"', "\\\"")));
            string.into_iter().fold(fault(start..end, message, help), SyntaxError::replaced_by)
        })
    };
    (end, first_fault.or_else(wrong_length))
}

/// Reads what follows a backslash.
pub(super) fn escape(reader: &mut Reader<'_>) -> Option<u16> {
    let first = reader.peek().filter(|char| !matches!(char, '\n' | '\r'))?;
    reader.next();
    Some(match first {
        'b' => 8,
        't' => 9,
        'n' => 10,
        'f' => 12,
        'r' => 13,
        's' => 32,
        '"' | '\'' | '\\' => first as u16,
        _ => {
            let mut value = first.to_digit(8)?;
            for _ in 0..if value <= 3 { 2 } else { 1 } {
                let Some(digit) = reader.peek().and_then(|digit| digit.to_digit(8)) else { break };
                reader.next();
                value = value * 8 + digit;
            }
            value as u16
        }
    })
}
