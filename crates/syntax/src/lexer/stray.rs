//! Characters that start no token, such as pasted typography.

use std::ops::Range;

use super::unicode::{Reader, Unit};
use super::{Lexer, line_end, text_range};
use crate::literal::interpolation::concatenation;
use crate::literal::quoted::MALFORMED_UNICODE_ESCAPE;
use crate::{Replacement, SyntaxError, TokenKind};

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
                self.curly_quotation(start..end, &['“', '”', '"'], error)
            }
            (_, '‘' | '’') => {
                let error = unexpected(&format!("curly quote `{char}`"), "use a straight `'`");
                self.curly_quotation(start..end, &['‘', '’', '\''], error)
            }
            (_, '–' | '—' | '−') => {
                self.errors.push(
                    unexpected(&format!("dash `{char}`"), "use a plain `-`").replaced_by("-"),
                );
                self.push(TokenKind::Minus, start..end)
            }
            (Unit::Plain(_), '#') if self.is_between_statements(start) => self.hash_line(start),
            (Unit::Plain(_), '`')
                if let Some(length) = self.text[end..].find(['`', '\n', '\r'])
                    && self.text[end + length..].starts_with('`') =>
            {
                let (whole, inside) = (start..end + length + 1, &self.text[end..end + length]);
                let help = "write it in double quotes, and join any values to it with `+`";
                let error = SyntaxError::syntax(
                    text_range(whole.clone()),
                    "a string cannot be in backticks",
                );
                let is_operand = self.text[whole.end..].starts_with('.')
                    || self.text[..start].trim_end().ends_with('+');
                let plain =
                    concatenation(inside, "${", is_operand).filter(|_| !inside.contains('"'));
                self.invalid(
                    whole,
                    plain.into_iter().fold(error.with_help(help), SyntaxError::replaced_by),
                )
            }
            _ if char.is_whitespace() || matches!(char, '\u{200B}' | '\u{FEFF}') => {
                let no_break = matches!(char, '\u{A0}' | '\u{2007}' | '\u{202F}');
                let name = if no_break { "no-break space" } else { "invisible space" };
                // One with no width may lie inside what was meant as one word.
                let fix = Replacement::new(range, " ").certain_if(char.is_whitespace());
                self.report_once_a_line(unexpected(name, "use an ordinary space").with_fix(fix));
                end
            }
            _ => {
                let shown =
                    if char == '\\' { char.to_string() } else { char.escape_debug().to_string() };
                let error =
                    unexpected(&format!("character `{shown}`"), "remove it").replaced_by("");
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

    /// Whether `offset` starts a line, or follows a statement and comes before a space.
    fn is_between_statements(&self, offset: usize) -> bool {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        before.is_empty()
            || before.ends_with(['\n', '\r'])
            || before.ends_with([';', '{', '}']) && self.text[offset..].starts_with("# ")
    }

    /// Takes a line of C's preprocessor, or a comment from Python, as one token.
    fn hash_line(&mut self, start: usize) -> usize {
        let line = self.text[start..line_end(self.text, start)].trim_end();
        let hash = text_range(start..start + 1);
        let directive =
            |help| SyntaxError::syntax(hash, "there is no preprocessor in Java").with_help(help);
        let comment = ["//", "/*"].iter().filter_map(|it| line.find(it)).min();
        let code = line[..comment.unwrap_or(line.len())].trim_end();
        let removal = Replacement::remove(text_range(start..start + code.len()));
        let error = match line[1..].split(|it: char| !it.is_ascii_alphabetic()).next() {
            Some("include" | "import") => {
                directive("remove this line, or import a class, as in `import java.util.List;`")
                    .with_fix(removal)
            }
            Some("define") => {
                directive("declare a constant in a class, as in `static final int MAX = 10;`")
            }
            Some(
                "if" | "ifdef" | "ifndef" | "else" | "endif" | "pragma" | "region" | "endregion",
            ) => directive("remove this line").with_fix(removal),
            _ => SyntaxError::syntax(hash, "`#` does not start a comment")
                .with_help("write `//`")
                .replaced_by("//"),
        };
        self.invalid(start..start + line.len(), error)
    }

    /// Takes all up to the first of `closers` on the line. The last of them is the straight quote.
    fn curly_quotation(
        &mut self,
        open: Range<usize>,
        closers: &[char; 3],
        error: SyntaxError,
    ) -> usize {
        let stops = |char: char| closers.contains(&char) || matches!(char, '\n' | '\r');
        let rest = &self.text[open.end..];
        match rest.match_indices(stops).next().filter(|(_, closer)| closer.starts_with(closers)) {
            Some((length, closer)) => {
                let (whole, quote) = (open.start..open.end + length + closer.len(), closers[2]);
                let straight = format!("{quote}{}{quote}", &rest[..length]);
                let fix = Replacement::new(text_range(whole.clone()), straight);
                self.invalid(whole, error.with_fix(fix))
            }
            None => self.invalid(open, error),
        }
    }

    /// Pasted indentation repeats one fault many times: widen the first report instead.
    pub(super) fn report_once_a_line(&mut self, error: SyntaxError) {
        if let Some(last) = self.errors.last_mut()
            && self.text[last.range].ends_with(&self.text[error.range])
            && !self.text[last.range.end().into()..error.range.start().into()]
                .contains(['\n', '\r'])
        {
            let between = &self.text[last.range.end().into()..error.range.start().into()];
            last.range = last.range.cover(error.range);
            for (fix, next) in last.fixes.iter_mut().zip(&error.fixes) {
                fix.range = last.range;
                fix.text.extend([between, &next.text]);
            }
        } else {
            self.errors.push(error);
        }
    }
}
