//! Types, variables and parameters, as other languages declare them.

use super::{Clause, ends_type};
use crate::TokenKind::*;
use crate::{Dialect, Replacement, SyntaxError};

impl Clause<'_, '_> {
    pub(super) fn declaration(&self) -> Option<SyntaxError> {
        let (at, previous) = (self.at, self.before(self.at, 1));
        let here = |message: &str, help: &str| Some(self.error(at, at, message, help));
        let is_in_header = matches!(self.inner(self.lead), Class | Interface);
        let follows_declarator = previous == Ident && ends_type(self.before(at, 2));
        let found = match (previous, self.kind(at)) {
            (Eof, _) => None,
            (Public | Protected | Private, Colon) => {
                let help = format!("write `{}` before each of them", self.parser.text_at(at - 1));
                Some(self.error(at - 1, at, "a modifier cannot head a group of members", help))
            }
            (Ident | Gt, Colon) if is_in_header && self.inner(at + 1) != Eof => {
                let last = at + u32::from(self.kind(at + 1) == Public);
                let help = "write `extends` for a class, or `implements` for interfaces";
                let space = if self.parser.tokens.touches_previous(at) { " " } else { "" };
                let error = self.error(at, last, "a `:` does not name a supertype", help);
                Some(error.replaced_by(format!("{space}extends")))
            }
            (Ident, OpenParen) if is_in_header => here(
                "a class has no parentheses after its name",
                "write `extends` for a superclass; for parameters, a constructor or a `record`",
            ),
            (Ident, Colon) => self.type_after_name(),
            (Ident, Eq) if follows_declarator && self.open_parenthesis(at).is_some() => here(
                "a parameter cannot have a default value",
                "add an overload without it, which calls this one with the value",
            ),
            (Ident, OpenParen) if follows_declarator && self.parser.in_block => {
                self.object_without_new()
            }
            (Ident, OpenBrace)
                if follows_declarator
                    && ["get", "set"].iter().any(|it| self.parser.is_word(at + 1, it)) =>
            {
                let help = "declare a field, and methods that get and set it";
                Some(self.error(at - 1, at - 1, "there are no properties in Java", help))
            }
            (Void, CloseParen) if self.before(at, 2) == OpenParen => {
                let error = self.error(
                    at - 1,
                    at - 1,
                    "`void` is not a parameter",
                    "leave the parentheses empty",
                );
                Some(error.replaced_by(""))
            }
            (Long | Short, Long | Int | Double) => {
                let last = at + u32::from(self.kind(at) == Long && self.inner(at + 1) == Int);
                let java =
                    if self.kind(at) == Double { "double" } else { self.parser.text_at(at - 1) };
                Some(self.misspelt(at - 1, last, java))
            }
            (_, Comma) if self.open_index(at).is_some() => here(
                "each dimension has brackets of its own",
                "write `int[][]`, and `new int[2][3]` or `grid[i][j]`",
            )
            .map(|it| it.with_fixes(self.separate_dimensions())),
            (_, OpenParen)
                if previous.is_primitive_or_void()
                    && previous != Void
                    && self.before(at, 2) != New =>
            {
                self.conversion()
            }
            (_, Ident) if ends_type(previous) => self.typed_argument(),
            _ => None,
        };
        found.or_else(|| self.pointer(at)).or_else(|| self.pointer(self.lead + 1))
    }

    /// `name: Type`.
    fn type_after_name(&self) -> Option<SyntaxError> {
        let name = self.at - 1;
        let is_listed = matches!(self.before(name, 1), OpenParen | Comma);
        if is_listed && self.parser.in_block {
            let help = "remove the name, and pass the arguments in the order of the parameters";
            let error = self.error(name, self.at, "an argument cannot have a name", help);
            return Some(error.replaced_by(""));
        }
        let has_word = matches!(self.word(name.wrapping_sub(1)), "var" | "val" | "let");
        let after = self.parser.after_type(self.at + 1).filter(|&it| it <= self.end)?;
        if !is_listed && !has_word && (name != self.lead || self.parser.in_block) {
            return None;
        }
        let ty = match self.text(self.at + 1, after - 1) {
            "Int" => "int",
            "number" => "double",
            "str" => "String",
            "bool" => "boolean",
            other => other,
        };
        let java = format!("{ty} {}", self.word(name));
        let error = self.error(
            name - u32::from(has_word),
            after - 1,
            "the type comes before the name",
            format!("write `{java}`"),
        );
        Some(error.replaced_by(java))
    }

    /// `Point p(1, 2);`.
    fn object_without_new(&self) -> Option<SyntaxError> {
        let after = self.parser.after_brackets(self.at).filter(|&it| self.kind(it) == Semicolon)?;
        let is_class = self.inner(self.lead) == Ident
            && self.parser.after_type(self.lead) == Some(self.at - 1);
        is_class.then(|| {
            let made = format!(" = new {}", self.text(self.lead, self.at - 2));
            let help = format!("write `{}{made}(…)`", self.word(self.at - 1));
            let fix = Replacement::insert(self.span(self.at - 1, self.at - 1).end(), made);
            self.error(self.at, after - 1, "an object is made with `new`", help).with_fix(fix)
        })
    }

    /// `int(x)`.
    fn conversion(&self) -> Option<SyntaxError> {
        let (index, ty) = (self.at - 1, self.parser.text_at(self.at - 1));
        let parser = match self.kind(index) {
            Int => "Integer.parseInt",
            Long => "Long.parseLong",
            Float => "Float.parseFloat",
            Double => "Double.parseDouble",
            _ => return None,
        };
        let help = format!("write `({ty}) x` to convert a number, or `{parser}(text)` to read one");
        let error =
            self.error(index, index, format!("`{ty}` is a type, and cannot be called"), help);
        (index > self.lead)
            .then(|| error.with_fixes(self.cast_or_parse(index, parser).unwrap_or_default()))
    }

    /// `add(int a, int b);` as a call.
    fn typed_argument(&self) -> Option<SyntaxError> {
        let open = self.open_parenthesis(self.at).filter(|&it| self.before(it, 1) == Ident)?;
        let close = self.parser.after_brackets(open).filter(|&it| it <= self.end)? - 1;
        if !self.parser.in_body || self.kind(close + 1) == OpenBrace {
            return None;
        }
        // The first token and the name of each argument that is written as a parameter.
        let typed = (open + 1..close)
            .filter(|&it| matches!(self.kind(it - 1), OpenParen | Comma))
            .filter_map(|start| {
                let name = self.parser.after_type(start)?;
                let word = self.word(start);
                let is_type = word.is_empty()
                    || word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
                    || matches!(word, "string" | "list");
                (is_type
                    && self.kind(name) == Ident
                    && matches!(self.kind(name + 1), Comma | CloseParen))
                .then_some((start, name))
            });
        let typed = Vec::from_iter(typed);
        let &(first, _) = typed.iter().find(|it| it.1 == self.at)?;
        let (mut call, mut from) = (String::new(), self.span(open - 1, open - 1).start());
        for &(start, name) in typed.iter().filter(|it| it.0 >= first) {
            let to = self.span(start, start).start();
            if to >= from {
                call += &self.parser.text[rowan::TextRange::new(from, to)];
                from = self.span(name, name).start();
            }
        }
        call += &self.parser.text[rowan::TextRange::new(from, self.span(close, close).end())];
        let error = self.error(
            first,
            self.at - 1,
            "a call's arguments have no types",
            format!("write `{call}`"),
        );
        Some(error.with_fix(Replacement::new(self.span(open - 1, close), call)))
    }

    /// `int *p` and `int &a`, where the mark is at `mark`.
    fn pointer(&self, mark: u32) -> Option<SyntaxError> {
        let name = (mark..self.end).find(|&it| !matches!(self.kind(it), Star | Amp | AmpAmp))?;
        let is_declared = name > mark
            && ends_type(self.before(mark, 1))
            && self.kind(name) == Ident
            && matches!(
                self.kind(name + 1),
                Eq | Semicolon | Comma | CloseParen | OpenParen | OpenBracket | Colon
            );
        // `a * b;` is a product that is not used.
        if !is_declared || mark != self.at && !self.word(mark - 1).starts_with(char::is_uppercase) {
            return None;
        }
        let message = match self.kind(mark) {
            Star => "there are no pointers in Java",
            _ => "`&` does not make a reference",
        };
        let open = self.open_parenthesis(mark).filter(|&it| self.before(it, 1) == Ident);
        let start = open
            .and_then(|open| (open + 1..mark).find(|&it| self.parser.after_type(it) == Some(mark)));
        let is_primitive = self.kind(mark - 1).is_primitive_or_void();
        let (ty, variable) = (self.text(start.unwrap_or(mark - 1), mark - 1), self.word(name));
        let (help, java) = match start {
            Some(_)
                if self.parser.language.dialect == Dialect::Sl
                    && (is_primitive || self.kind(mark) != Star) =>
            {
                let java = format!("ref {ty} {variable}");
                (format!("write `{java}`, and `ref` before the argument of each call"), Some(java))
            }
            _ if (self.kind(mark - 1), self.kind(mark)) == (Char, Star) => {
                ("text is a `String`".to_owned(), Some(format!("String {variable}")))
            }
            Some(_) if is_primitive => {
                ("an argument is a copy: return the new value, or pass an array".to_owned(), None)
            }
            None if is_primitive => {
                let java = format!("{ty}[] {variable}");
                // `int *p = &n;` is for one value.
                let may_be_array = self.kind(mark) == Star
                    && name == mark + 1
                    && matches!(
                        (self.kind(name + 1), self.kind(name + 2)),
                        (Semicolon, _) | (Eq, Null | New)
                    );
                (
                    format!("for several values, write an array: `{java}`"),
                    may_be_array.then_some(java),
                )
            }
            _ => {
                let help = "remove it: a variable of a class already refers to its object";
                (help.to_owned(), Some(format!("{ty} {variable}")))
            }
        };
        let whole = self.span(start.unwrap_or(mark - 1), name);
        let fix = java.map(|it| Replacement::new(whole, it));
        Some(self.error(mark, name - 1, message, help).with_fixes(fix))
    }
}
