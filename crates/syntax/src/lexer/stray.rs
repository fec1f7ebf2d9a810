//! Characters that start no token, such as pasted typography.

use super::unicode::{Reader, Unit};
use super::{Lexer, text_range};
use crate::literal::quoted::MALFORMED_UNICODE_ESCAPE;
use crate::{SyntaxError, TokenKind};

impl Lexer<'_> {
    /// Lexes from the character at `start`, and gives the offset to go on from.
    pub(super) fn stray(&mut self, start: usize) -> usize {
        let mut reader = Reader::new(self.text, start);
        let Some(unit) = reader.next() else { return start };
        let (char, end) = (unit.char(), reader.offset);
        let range = text_range(start..end);
        let unexpected = |name: &str, help: &str| {
            let message = format!("unexpected {name} (U+{:04X})", u32::from(char));
            SyntaxError::syntax(range, message).with_help(help)
        };
        match (unit, char) {
            (Unit::Malformed, _) => {
                self.invalid(start..end, SyntaxError::syntax(range, MALFORMED_UNICODE_ESCAPE))
            }
            (_, ' ' | '\t' | '\x0C' | '\r' | '\n') => end,
            (_, '\u{FEFF}') if start == 0 => end,
            // javac reads nothing past a Ctrl-Z.
            (_, '\x1A') => self.text.len(),
            (_, '“' | '”' | '„') => {
                let error = unexpected(&format!("curly quote `{char}`"), "use a straight `\"`");
                self.invalid(start..self.curly_quotation_end(end, &['“', '”', '"']), error)
            }
            (_, '‘' | '’') => {
                let error = unexpected(&format!("curly quote `{char}`"), "use a straight `'`");
                self.invalid(start..self.curly_quotation_end(end, &['‘', '’', '\'']), error)
            }
            (_, '–' | '—' | '−') => {
                self.errors.push(unexpected(&format!("dash `{char}`"), "use a plain `-`"));
                self.push(TokenKind::Minus, start..end)
            }
            _ if char.is_whitespace() || matches!(char, '\u{200B}' | '\u{FEFF}') => {
                let no_break = matches!(char, '\u{A0}' | '\u{2007}' | '\u{202F}');
                let name = if no_break { "no-break space" } else { "invisible space" };
                self.report_once_a_line(unexpected(name, "use an ordinary space"));
                end
            }
            _ => {
                let shown =
                    if char == '\\' { char.to_string() } else { char.escape_debug().to_string() };
                let error = unexpected(&format!("character `{shown}`"), "remove it");
                let joins = |index: u32| {
                    self.tokens.kind(index) == TokenKind::Invalid
                        && self.tokens.range(index).end() == range.start()
                };
                if !self.tokens.len().checked_sub(1).is_some_and(joins) {
                    self.errors.push(error);
                }
                self.push(TokenKind::Invalid, start..end)
            }
        }
    }

    fn curly_quotation_end(&self, from: usize, closers: &[char]) -> usize {
        let stops = |char: char| closers.contains(&char) || matches!(char, '\n' | '\r');
        match self.text[from..].match_indices(stops).next() {
            Some((length, closer)) if closer.starts_with(closers) => from + length + closer.len(),
            _ => from,
        }
    }

    /// Pasted indentation repeats one fault many times: widen the first report instead.
    pub(super) fn report_once_a_line(&mut self, error: SyntaxError) {
        if let Some(last) = self.errors.last_mut()
            && self.text[last.range].ends_with(&self.text[error.range])
            && !self.text[last.range.end().into()..error.range.start().into()]
                .contains(['\n', '\r'])
        {
            last.range = last.range.cover(error.range);
        } else {
            self.errors.push(error);
        }
    }
}
