//! The Java for an expression or a header that another language writes in another order.
//!
//! Each gives nothing unless the tokens show where its operands start and end.

use rowan::TextRange;

use super::{Clause, ends_operand, ends_type};
use crate::Replacement;
use crate::TokenKind::*;
use crate::literal::interpolation::concatenation;

impl Clause<'_, '_> {
    /// The first token of the dotted name that ends at `last`. It can be read twice with no effect.
    fn path_ending_at(&self, last: u32) -> Option<u32> {
        let mut first = last;
        while self.inner(first) == Ident && self.before(first, 1) == Dot {
            first = first.checked_sub(2)?;
        }
        matches!(self.inner(first), Ident | This).then_some(first)
    }

    /// The last token of the name or literal at `first`, with its selectors, calls and indices.
    fn end_of_primary(&self, first: u32) -> Option<u32> {
        (matches!(self.inner(first), Ident | This) || self.inner(first).is_literal())
            .then_some(())?;
        let mut last = first;
        loop {
            last = match self.inner(last + 1) {
                Dot if self.inner(last + 2) == Ident => last + 2,
                OpenParen | OpenBracket => self.closer(last + 1)?,
                _ => return Some(last),
            };
        }
    }

    /// The partner of an opening bracket, if it is in the clause.
    fn closer(&self, open: u32) -> Option<u32> {
        Some(self.parser.after_brackets(open).filter(|&it| it <= self.end)? - 1)
    }

    /// The tokens from `first` up to `end` that are in no brackets which open among them.
    fn outermost(&self, first: u32, end: u32) -> impl Iterator<Item = u32> {
        let next = move |&it: &u32| match self.kind(it) {
            OpenParen | OpenBracket => self.parser.after_brackets(it),
            _ => Some(it + 1),
        };
        std::iter::successors(Some(first), next).take_while(move |&it| it < end)
    }

    /// Whether no operator before `first` takes what starts there as its operand.
    fn starts_expression(&self, first: u32) -> bool {
        match self.before(first, 1) {
            Eq => self.before(first, 2) != Gt,
            kind => matches!(kind, OpenParen | Comma | Return | Arrow),
        }
    }

    /// The one operand of a word such as `in` that ends at `last`.
    fn left_operand(&self, last: u32) -> Option<u32> {
        let starts = |&it: &u32| {
            self.starts_expression(it) || matches!(self.before(it, 1), AmpAmp | PipePipe)
        };
        (self.first..=last).rev().filter(starts).find(|&it| self.end_of_primary(it) == Some(last))
    }

    /// The last token of the operand that starts at `first`, unless an operator takes it.
    fn right_operand(&self, first: u32) -> Option<u32> {
        self.end_of_primary(first).filter(|&it| {
            matches!(
                self.kind(it + 1),
                CloseParen | Comma | Semicolon | AmpAmp | PipePipe | Question
            )
        })
    }

    fn guesses<const N: usize>(
        &self,
        first: u32,
        last: u32,
        texts: [String; N],
    ) -> Vec<Replacement> {
        texts.map(|it| Replacement::new(self.span(first, last), it).tentative()).into()
    }

    /// `a ?? b`, where the operator starts at `mark`.
    pub(super) fn null_default(&self, mark: u32) -> Option<Vec<Replacement>> {
        let first = self.path_ending_at(mark - 1).filter(|&it| self.starts_expression(it))?;
        let value = self.text(first, mark - 1);
        Some(self.guesses(first, mark + 1, [format!("{value} != null ? {value} :")]))
    }

    /// `a?.b()`, where the operator starts at `mark`.
    pub(super) fn null_safe_selection(&self, mark: u32) -> Option<Vec<Replacement>> {
        let (first, last) = (self.path_ending_at(mark - 1)?, self.end_of_primary(mark + 2)?);
        let (value, rest) = (self.text(first, mark - 1), self.text(mark + 1, last));
        let java = match self.kind(last + 1) {
            // A new `if` would take the `else` of one around it.
            Semicolon if first == self.lead && self.kind(last + 2) != Else => {
                format!("if ({value} != null) {value}{rest}")
            }
            Semicolon | CloseParen | Comma if self.starts_expression(first) => {
                format!("{value} == null ? null : {value}{rest}")
            }
            _ => return None,
        };
        Some(self.guesses(first, last, [java]))
    }

    /// `a equals b`.
    pub(super) fn infix_equals(&self, word: u32) -> Option<Vec<Replacement>> {
        let (first, last) = (self.left_operand(word - 1)?, self.right_operand(word + 1)?);
        let (left, right) = (self.text(first, word - 1), self.text(word + 1, last));
        Some(self.guesses(first, last, [format!("{left}.equals({right})")]))
    }

    /// `x in items` and `x not in items`, where the first of the words is at `word`.
    pub(super) fn membership(&self, word: u32) -> Option<Vec<Replacement>> {
        let (not, start) = if self.word(word) == "not" { ("!", word + 2) } else { ("", word + 1) };
        let (first, last) = (self.left_operand(word - 1)?, self.right_operand(start)?);
        let (item, items) = (self.text(first, word - 1), self.text(start, last));
        let calls = ["contains", "containsKey"].map(|it| format!("{not}{items}.{it}({item})"));
        Some(self.guesses(first, last, calls))
    }

    /// `int(x)`, where the type is at `ty` and `parser` is the method that reads one from text.
    pub(super) fn cast_or_parse(&self, ty: u32, parser: &str) -> Option<Vec<Replacement>> {
        let (open, close) = (ty + 1, self.closer(ty + 1)?);
        let operand = match self.end_of_primary(open + 1) == Some(close - 1) {
            true => self.text(open + 1, close - 1),
            false => self.text(open, close),
        };
        let cast = format!("({}) {operand}", self.text(ty, ty));
        Some(self.guesses(ty, close, [cast, format!("{parser}{}", self.text(open, close))]))
    }

    /// `a[from:to]`, whose `:` is at the error.
    pub(super) fn slice(&self) -> Option<Vec<Replacement>> {
        let (colon, open) = (self.at, self.open_index(self.at)?);
        let (first, close) = (self.path_ending_at(open - 1)?, self.closer(open)?);
        // A negative index counts from the end, and a second `:` gives a step.
        let has_step = self.outermost(colon + 1, close).any(|it| self.kind(it) == Colon);
        if has_step || [open, colon].iter().any(|it| self.kind(it + 1) == Minus) {
            return None;
        }
        let whole = self.text(first, open - 1);
        let from = if colon == open + 1 { "0" } else { self.text(open + 1, colon - 1) };
        let to = |size: &str| match close == colon + 1 {
            true => format!("{whole}.{size}"),
            false => self.text(colon + 1, close - 1).to_owned(),
        };
        let calls = [
            format!("{whole}.substring({from}, {})", to("length()")),
            format!("{whole}.subList({from}, {})", to("size()")),
            format!("java.util.Arrays.copyOfRange({whole}, {from}, {})", to("length")),
        ];
        Some(self.guesses(first, close, calls))
    }

    /// The `[` of the index or dimension that a token is directly in.
    pub(super) fn open_index(&self, index: u32) -> Option<u32> {
        let mut depth = 0;
        let open = (self.first..index).rev().find(|&it| {
            depth += i32::from(matches!(self.kind(it), CloseParen | CloseBracket));
            depth -= i32::from(matches!(self.kind(it), OpenParen | OpenBracket));
            depth < 0
        })?;
        let previous = self.before(open, 1);
        (self.kind(open) == OpenBracket && (ends_operand(previous) || ends_type(previous)))
            .then_some(open)
    }

    /// Gives brackets of its own to each dimension in the rest of the clause, which has one error.
    pub(super) fn separate_dimensions(&self) -> Option<Replacement> {
        let is_separator = |&it: &u32| self.kind(it) == Comma && self.open_index(it).is_some();
        let commas = Vec::from_iter((self.at..self.end).filter(is_separator));
        let first = self.open_index(self.at)? - 1;
        let first = if self.kind(first) == CloseBracket { first + 1 } else { first };
        let whole = self.span(first, self.closer(self.open_index(*commas.last()?)?)?);
        let (mut java, mut from) = (String::new(), whole.start());
        for comma in commas {
            let before = &self.parser.text[TextRange::new(from, self.span(comma, comma).start())];
            java.extend([before.trim_matches(' '), "]["]);
            from = self.span(comma, comma).end();
        }
        let rest = self.parser.text.get(usize::from(from)..usize::from(whole.end()))?;
        Some(Replacement::new(whole, java + rest.trim_start_matches(' ')))
    }

    /// `$"n is {n}"`, where the string is at `string`.
    pub(super) fn interpolated(&self, string: u32) -> Option<Replacement> {
        let inside = self.text(string, string).strip_prefix('"')?.strip_suffix('"')?;
        let is_operand = self.kind(string + 1) == Dot || self.kind(string.wrapping_sub(2)) == Plus;
        let java = concatenation(inside, "{", is_operand)?;
        Some(Replacement::new(self.span(string - 1, string), java))
    }

    /// `"say "hi" now"`, whose first string ends before the error and whose second is at `second`.
    pub(super) fn inner_quotes(&self, second: u32) -> Option<Vec<Replacement>> {
        let first = self.at - 1;
        let [head, words, tail] = [(first, first), (self.at, second - 1), (second, second)]
            .map(|(first, last)| self.text(first, last));
        let head_only = head.strip_suffix('"').filter(|_| self.kind(first) == StringLiteral)?;
        let escaped = format!("{head_only}\\\"{words}\\{tail}");
        Some(self.guesses(first, second, [format!("{head} + {words} + {tail}"), escaped]))
    }

    /// `function(a, b) {`, whose `{` is at the error.
    pub(super) fn lambda_header(&self) -> Option<Replacement> {
        let (open, close) = (self.open_parenthesis(self.at - 1)?, self.at - 1);
        let parameters = match close == open + 2 {
            true => self.text(open + 1, open + 1),
            false => self.text(open, close),
        };
        Some(Replacement::new(self.span(open - 1, close), format!("{parameters} ->")))
    }

    /// `if (c) a else b` and `a if c else b`, as the value of a whole statement.
    pub(super) fn conditional(&self) -> Option<Replacement> {
        let (keyword, last) = (self.at, self.end - 1);
        let start = self
            .outermost(self.first, keyword)
            .filter(|&it| matches!(self.kind(it), Eq | Return) && self.starts_expression(it + 1))
            .last()?
            + 1;
        let mut rest = self.outermost(keyword + 1, self.end);
        let other = rest.find(|&it| self.kind(it) == Else).filter(|&it| it < last)?;
        let is_single = rest.all(|it| !matches!(self.kind(it), If | Comma | CloseParen));
        (is_single && self.kind(self.end) == Semicolon).then_some(())?;
        let part = |first: u32, end: u32| (first < end).then(|| self.text(first, end - 1));
        let (condition, value) = if start == keyword {
            let close = self.closer(keyword + 1).filter(|_| self.kind(keyword + 1) == OpenParen)?;
            (part(keyword + 2, close)?, part(close + 1, other)?)
        } else {
            (part(keyword + 1, other)?, part(start, keyword)?)
        };
        let java = format!("{condition} ? {value} : {}", self.text(other + 1, last));
        Some(Replacement::new(self.span(start, last), java).tentative())
    }

    /// `for (i in range(from, to))`, with or without its parentheses, where `in` is at `word`.
    pub(super) fn counting_header(&self, word: u32) -> Option<Replacement> {
        let (name, open) = (self.word(word - 1), word + 2);
        (self.word(word + 1) == "range" && self.inner(open) == OpenParen).then_some(())?;
        let close = self.closer(open).filter(|&it| it > open + 1)?;
        let last = match (self.kind(self.lead + 1), self.kind(close + 1)) {
            (OpenParen, CloseParen) => close + 1,
            (Ident, OpenBrace) => close,
            _ => return None,
        };
        let commas = self.outermost(open + 1, close).filter(|&it| self.kind(it) == Comma);
        let (from, to) = match Vec::from_iter(commas)[..] {
            [] => ("0", self.text(open + 1, close - 1)),
            [comma] if open + 1 < comma && comma + 1 < close => {
                (self.text(open + 1, comma - 1), self.text(comma + 1, close - 1))
            }
            // The sign of a step decides the test.
            _ => return None,
        };
        // `for (i, j in …)` has more to declare.
        (self.lead..word).all(|it| self.kind(it) != Comma).then_some(())?;
        let java = format!("(int {name} = {from}; {name} < {to}; {name}++)");
        Some(Replacement::new(self.span(self.lead + 1, last), java).tentative())
    }

    /// The statement that starts with a word of another language, if it ends with the clause.
    pub(super) fn leading_word(&self, word: u32) -> Option<Replacement> {
        (word == self.lead && self.kind(self.end) == Semicolon).then_some(())?;
        let whole = self.span(word, self.end - 1);
        match (self.word(word), self.word(word + 1)) {
            ("using", "namespace") => Some(Replacement::remove(self.span(word, self.end))),
            ("using", _) => Some(Replacement::new(self.span(word, word), "import").tentative()),
            ("print" | "echo" | "puts", _) if word + 1 < self.end => {
                let call = format!("System.out.println({})", self.text(word + 1, self.end - 1));
                Some(Replacement::new(whole, call).tentative())
            }
            _ => None,
        }
    }
}
