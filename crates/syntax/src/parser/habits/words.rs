//! Keywords of other languages, and Java's own in the wrong case or misspelt.

use super::Clause;
use crate::TokenKind::{self, *};
use crate::parser::lookahead::starts_operand;
use crate::{Replacement, SyntaxError};

const FUNCTION: &str = "start a method with its result type, as in `int twice(int n) { … }`";

/// Words that start a declaration or a statement elsewhere, with what to write, and the text that
/// can take the word's place.
const LEADING_WORDS: [(&[&str], &str, Option<&str>); 21] = [
    (&["def", "fun", "function", "func", "fn"], FUNCTION, None),
    (&["readonly", "constexpr"], "write `final`", Some("final")),
    (&["override"], "remove it, and put `@Override` above the method", Some("")),
    (&["virtual", "open"], "remove it: whatever is not `final` can be overridden", Some("")),
    (&["internal"], "remove it: with no modifier, it is visible in its package", Some("")),
    (&["export"], "write `public`", Some("public")),
    (&["inline", "extern", "explicit", "register", "lateinit"], "remove it", Some("")),
    (&["signed"], "remove it: every number but `char` is signed", Some("")),
    (&["unsigned"], "remove it, and use `long` if the value needs more room", Some("")),
    (
        &["async", "await", "suspend"],
        "use a thread, or a `CompletableFuture` and its `join()`",
        None,
    ),
    (&["struct"], "write `class`, or a `record`", Some("class")),
    (&["data"], "write a record, as in `record Point(int x, int y) {}`", None),
    (
        &["typedef", "typealias"],
        "a type has only its own name: write that, or declare a class",
        None,
    ),
    (&["namespace"], "start the file with `package name;`, and drop the braces", None),
    (&["using", "from", "require"], "import a class, as in `import java.util.List;`", None),
    (&["raise"], "write `throw new`", Some("throw new")),
    (&["print", "echo", "puts"], "write `System.out.println(…)`", None),
    (
        &["del", "delete"],
        "unused objects are freed for you; to take an element out, call `remove`",
        None,
    ),
    (&["with"], "write `try (var name = …) { … }`", None),
    (&["lambda"], "write a lambda as `x -> …`", None),
    (&["template"], "put the type parameters in the header, as in `<T> T first(T a)`", None),
];

/// Words that a header in parentheses follows elsewhere.
const HEADER_WORDS: [(&[&str], &str); 5] = [
    (&["foreach"], "write `for (var item : items)`"),
    (&["when", "match"], "write `switch (value) { case 1 -> …; default -> …; }`"),
    (&["unless", "until"], "write `if` or `while`, with `!` before the condition"),
    (&["using"], "write `try (var name = …) { … }`"),
    (&["lock"], "write `synchronized`"),
];

impl Clause<'_, '_> {
    pub(super) fn foreign_word(&self) -> Option<SyntaxError> {
        let places = [self.lead, self.at.wrapping_sub(1), self.at];
        let mut places = places.into_iter().filter(|&it| it <= self.at && self.inner(it) != Eof);
        places.find_map(|index| self.word_of_other_language(index).or_else(|| self.keyword(index)))
    }

    fn word_of_other_language(&self, index: u32) -> Option<SyntaxError> {
        let (word, next) = (self.parser.text_at(index), self.inner(index + 1));
        let error = |help: &str| {
            self.error(index, index, format!("`{word}` is not a keyword in Java"), help)
        };
        let reserved = |help: &str| {
            self.error(index, index, format!("`{word}` is reserved, and has no meaning"), help)
        };
        let is_lead = index == self.lead;
        let may_lead = match word {
            "await" | "lambda" => true,
            "data" => next == Class,
            _ => {
                is_lead
                    || next.is_primitive_or_void()
                        && matches!(self.before(index, 1), OpenParen | Comma)
            }
        };
        match self.kind(index) {
            Const if next == Ident && self.kind(index + 2) == Eq && self.parser.in_block => {
                Some(reserved("write `final var`").replaced_by("final var"))
            }
            Const if next == Ident || next.is_primitive_or_void() => {
                Some(reserved("write `final`").replaced_by("final"))
            }
            Goto => Some(reserved("use a loop, or `break` out of a labelled block")),
            Ident if is_lead && self.has_header(index) && self.parser.in_block => {
                let error = error(HEADER_WORDS.iter().find(|it| it.0.contains(&word))?.1);
                Some(error.with_fixes(self.java_header(index)))
            }
            Ident if is_lead && (word, next) == ("raise", New) => {
                Some(error("write `throw`").replaced_by("throw"))
            }
            Ident
                if may_lead
                    && (next.is_keyword()
                        || starts_operand(next)
                        || (word, next) == ("template", Lt)) =>
            {
                let &(_, help, text) = LEADING_WORDS.iter().find(|it| it.0.contains(&word))?;
                let fix = text.map(|it| Replacement::new(self.span(index, index), it));
                Some(error(help).with_fixes(fix.or_else(|| self.leading_word(index))))
            }
            _ => None,
        }
    }

    /// Java's form of one of the [`HEADER_WORDS`], if its header has the same parts.
    fn java_header(&self, index: u32) -> Option<Replacement> {
        let keyword = |text| Some(Replacement::new(self.span(index, index), text));
        let name = || self.parser.after_type(index + 2).filter(|&it| self.inner(it) == Ident);
        match self.word(index) {
            "lock" => keyword("synchronized"),
            "using" if self.inner(name()? + 1) == Eq => keyword("try"),
            "foreach" if self.inner(name()? + 1) == Colon => keyword("for"),
            "foreach" if self.word(name()? + 1) == "in" => {
                let text = format!("for {} :", self.text(index + 1, name()?));
                Some(Replacement::new(self.span(index, name()? + 1), text))
            }
            _ => None,
        }
    }

    /// Whether parentheses and a statement follow a word, as they follow `if` or `for`.
    fn has_header(&self, index: u32) -> bool {
        self.inner(index + 1) == OpenParen
            && match self.parser.after_brackets(index + 1) {
                Some(after) => {
                    self.kind(after) == OpenBrace
                        || self.inner(after) == Ident
                        || self.inner(after).is_keyword()
                }
                // The `;` of a `for` leaves its `(` without a partner.
                None => self.parser.text_at(index).eq_ignore_ascii_case("for"),
            }
    }

    /// A name that is nearly a keyword, where that keyword would fit.
    fn keyword(&self, index: u32) -> Option<SyntaxError> {
        let word = Some(self.word(index)).filter(|it| (2..=12).contains(&it.len()))?;
        let lower = word.to_ascii_lowercase();
        let mut keywords =
            TokenKind::ALL.iter().filter(|it| it.is_keyword() && self.fits(**it, index));
        let keyword = keywords.find_map(|kind| {
            let is_near =
                |it: &&str| *it == lower || it.len() > 4 && strsim::osa_distance(it, &lower) == 1;
            kind.spelling().filter(is_near)
        })?;
        let why = if keyword == lower { ": keywords are in lower case" } else { "" };
        let (message, help) =
            (format!("`{word}` is not a keyword"), format!("write `{keyword}`{why}"));
        Some(self.error(index, index, message, help).replaced_by(keyword))
    }

    /// Whether a keyword could stand at `index`, by what comes after it.
    fn fits(&self, keyword: TokenKind, index: u32) -> bool {
        let (next, second) = (self.kind(index + 1), self.kind(index + 2));
        let is_lead = index == self.lead;
        match keyword {
            Class | Interface | Enum => {
                next == Ident && matches!(second, OpenBrace | Extends | Implements | Lt)
            }
            Import | Package => is_lead && next == Ident && second == Dot && !self.parser.in_body,
            If | While | For | Switch | Catch => is_lead && self.has_header(index),
            Else | Try | Do | Finally => is_lead && matches!(next, OpenBrace | If),
            Return | Throw | Case => {
                is_lead && starts_operand(self.inner(index + 1)) && self.parser.in_block
            }
            New => {
                !is_lead
                    && (next == Ident || next.is_primitive_or_void())
                    && matches!(second, OpenParen | Lt | OpenBracket)
            }
            Extends | Implements | Throws | Instanceof => {
                index == self.at && self.inner(index + 1) == Ident
            }
            _ if keyword.is_modifier() && is_lead && self.inner(index + 1) != Eof => {
                let declares = |after| matches!(self.kind(after), Ident | OpenParen);
                next.is_keyword() || self.parser.after_type(index + 1).is_some_and(declares)
            }
            _ => false,
        }
    }
}
