//! The headers of statements, as other languages write them.

use super::{Clause, ends_operand};
use crate::TokenKind::*;
use crate::{Replacement, SyntaxError};

impl Clause<'_, '_> {
    pub(super) fn statement(&self) -> Option<SyntaxError> {
        let (lead, at) = (self.lead, self.at);
        let by_keyword = match self.inner(lead) {
            For => self.for_header(),
            If | While | Switch
                if at == lead + 1 && at < self.end && self.kind(at) != OpenParen =>
            {
                Some(self.bare_condition())
            }
            OpenParen if self.before(lead, 1) == Else && self.kind(self.end) == OpenBrace => {
                let error =
                    self.error(lead - 1, lead - 1, "`else` takes no condition", "write `else if`");
                Some(error.replaced_by("else if"))
            }
            Catch if at == lead + 3 && self.kind(at) == CloseParen => self.untyped_catch(),
            Ident => self.stream(),
            _ => None,
        };
        by_keyword.or_else(|| self.colon_for_block()).or_else(|| self.conditional_value())
    }

    fn bare_condition(&self) -> SyntaxError {
        let (keyword, last) = (self.parser.text_at(self.lead), self.end - 1);
        let message = format!("`{keyword}` needs parentheses after it");
        let error = self.error(self.at, last, message, format!("write `{keyword} (…) {{ … }}`"));
        match self.kind(self.end) {
            OpenBrace => error.replaced_by(format!("({})", self.text(self.at, last))),
            _ => error,
        }
    }

    fn for_header(&self) -> Option<SyntaxError> {
        let start = self.lead + 1 + u32::from(self.inner(self.lead + 1) == OpenParen);
        let is_word =
            |&it: &u32| matches!(self.word(it), "in" | "of") && self.before(it, 1) == Ident;
        let Some(word) = (start + 1..=self.at.max(start + 1)).find(is_word) else {
            return self.java_for_header(start);
        };
        let (name, message) =
            (self.word(word - 1), format!("a `for` loop has no `{}`", self.word(word)));
        let is_range = self.word(word + 1) == "range"
            || matches!(self.inner(word + 1), IntegerLiteral | FloatingLiteral);
        let is_typed = word > start + 1 && !matches!(self.word(start), "let" | "val");
        Some(if is_range {
            let help = format!("write `for (int {name} = 0; {name} < n; {name}++) {{ … }}`");
            self.error(word, word, message, help).with_fixes(self.counting_header(word))
        } else if is_typed && start > self.lead + 1 {
            self.error(word, word, message, "write `:`").replaced_by(":")
        } else {
            let error =
                self.error(word, word, message, format!("write `for (var {name} : …) {{ … }}`"));
            let fix = Replacement::new(self.span(start, word), format!("var {name} :"));
            if start > self.lead + 1 { error.with_fix(fix) } else { error }
        })
    }

    /// A `for` whose header starts at `start`, and has only Java's tokens.
    fn java_for_header(&self, start: u32) -> Option<SyntaxError> {
        let name = self.word(start);
        if !name.is_empty() && self.inner(start + 1) == Colon && self.at <= start + 1 {
            let (message, typed) = (format!("`{name}` needs a type here"), format!("var {name}"));
            return Some(
                self.error(start, start, message, format!("write `{typed}`")).replaced_by(typed),
            );
        }
        // The `(` has a partner only if no `;` lies between them.
        let after = self
            .parser
            .after_brackets(self.lead + 1)
            .filter(|&it| self.at < it && it <= self.end)?;
        let mut commas = (start..after).filter(|&it| self.kind(it) == Comma);
        let (first, second) =
            commas.next().zip(commas.next()).filter(|_| commas.next().is_none())?;
        let message = "the three parts of a `for` have `;` between them";
        let text =
            format!(";{};", &self.parser.text[self.span(first, second)][1..].trim_end_matches(','));
        let error = self.error(first, first, message, "write `for (start; test; step)`");
        Some(error.with_fix(Replacement::new(self.span(first, second), text)))
    }

    fn untyped_catch(&self) -> Option<SyntaxError> {
        let (index, word) = (self.at - 1, self.word(self.at - 1));
        let whole = match word.chars().next()?.is_uppercase() {
            true => format!("{word} e"),
            false => format!("Exception {word}"),
        };
        let help = format!("write `catch ({whole})`");
        Some(self.error(index, index, "`catch` needs a type and a name", help).replaced_by(whole))
    }

    /// `cout << x` and `cin >> x`.
    fn stream(&self) -> Option<SyntaxError> {
        let is_qualified = self.word(self.lead) == "std" && self.inner(self.lead + 1) == ColonColon;
        let name = self.lead + if is_qualified { 2 } else { 0 };
        let help = match (self.word(name), self.inner(name + 1)) {
            ("cout", Shl) => "write `System.out.println(…)`, and join the parts with `+`",
            ("cerr", Shl) => "write `System.err.println(…)`, and join the parts with `+`",
            ("cin", Gt) => {
                "make a `new Scanner(System.in)`, and call its `nextInt()` or `nextLine()`"
            }
            ("string", _) if is_qualified => return Some(self.misspelt(self.lead, name, "String")),
            _ if is_qualified => {
                "use the classes of `java.util`, such as `ArrayList` and `HashMap`"
            }
            _ => return None,
        };
        let message = format!("there is no `{}` in Java", self.text(self.lead, name));
        let error = self.error(self.lead, name, message, help);
        Some(error.with_fixes(self.printed(name)))
    }

    /// `cout << "n = " << n << endl;` as a call, where the stream's name is at `name`.
    fn printed(&self, name: u32) -> Option<Replacement> {
        let stream = match self.word(name) {
            "cout" => "out",
            "cerr" => "err",
            _ => return None,
        };
        let tokens = Vec::from_iter(name + 2..self.end);
        let mut parts = Vec::from_iter(tokens.split(|&it| self.kind(it) == Shl));
        let ends_line =
            parts.pop_if(|it| it.last().is_some_and(|&it| self.word(it) == "endl")).is_some();
        // Before a string, `+` would add numbers.
        let is_joined =
            parts.len() < 2 || parts[0].iter().map(|&it| self.kind(it)).eq([StringLiteral]);
        let text = |part: &&[u32]| {
            let is_operand =
                |kind| ends_operand(kind) || matches!(kind, Dot | OpenParen | OpenBracket);
            let text = self.text(*part.first()?, *part.last()?);
            Some(match parts.len() == 1 || part.iter().all(|&it| is_operand(self.kind(it))) {
                true => text.to_owned(),
                false => format!("({text})"),
            })
        };
        let joined = parts.iter().map(text).collect::<Option<Vec<_>>>()?.join(" + ");
        let call = format!("System.{stream}.print{}({joined})", if ends_line { "ln" } else { "" });
        (is_joined && self.kind(self.end) == Semicolon)
            .then(|| Replacement::new(self.span(self.lead, self.end - 1), call))
    }

    fn colon_for_block(&self) -> Option<SyntaxError> {
        let has_block =
            matches!(self.inner(self.lead), If | While | For | Try | Finally | Class | Do)
                || self.inner(self.first) == Else
                || self.before(self.at, 1) == CloseParen && !self.parser.in_block;
        let ends_line = self.at + 1 == self.end && self.parser.starts_line(self.end);
        (has_block && self.inner(self.at) == Colon && ends_line).then(|| {
            self.error(
                self.at,
                self.at,
                "a `:` does not start a block",
                "put the block in `{` and `}`",
            )
        })
    }

    /// `x = if (c) a else b` and `x = a if c else b`.
    fn conditional_value(&self) -> Option<SyntaxError> {
        let previous = self.before(self.at, 1);
        let has_else = || (self.at..self.end).any(|it| self.kind(it) == Else);
        let is_value =
            matches!(previous, Eq | Return | OpenParen) || ends_operand(previous) && has_else();
        (self.inner(self.at) == If && is_value).then(|| {
            self.error(self.at, self.at, "`if` gives no value", "write `condition ? a : b`")
                .with_fixes(self.conditional())
        })
    }
}
