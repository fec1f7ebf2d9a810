//! Tokens that are left out, or one too many.

use super::{Clause, ends_type};
use crate::TokenKind::*;
use crate::{Replacement, SyntaxError};

impl Clause<'_, '_> {
    /// These fit many mistakes, so they are tried last. Most keep the parser's error, and add help.
    pub(super) fn slip(&self, plain: &SyntaxError) -> Option<SyntaxError> {
        let (at, lead) = (self.at, self.lead);
        if at != self.parser.position {
            return None;
        }
        let (previous, next) = (self.before(at, 1), self.kind(at));
        let helped =
            |help: &str| Some(SyntaxError { fixes: Vec::new(), ..plain.clone() }.with_help(help));
        let after_previous = self.span(at.saturating_sub(1), at.saturating_sub(1)).end();
        let with = |help: &str, fix: Replacement| helped(help).map(|it| it.with_fix(fix));
        let is_declarator = previous == Ident && ends_type(self.before(at, 2));
        if let Some(ty) = self.creation_without_new() {
            let fix = Replacement::insert(self.span(ty, ty).start(), "new ");
            let error = self.error(
                ty,
                ty,
                "an object or an array is made with `new`",
                "write `new` before it",
            );
            return Some(error.with_fix(fix));
        }
        match (previous, next) {
            (If, OpenBrace) if self.before(at, 2) == Else => with(
                "give it a condition in parentheses, or remove `if`",
                Replacement::remove(self.span(at - 1, at - 1)),
            ),
            (Catch, OpenBrace) => with(
                "write `catch (Exception e)`",
                Replacement::insert(after_previous, " (Exception e)"),
            ),
            (AmpAmp | PipePipe, EqEq | BangEq | Lt | LtEq | Gt | GtEq) => {
                let help = "repeat the left side, as in `x > 0 && x < 5`";
                // In `(x == 1 || == 2)`, the left side is four tokens before the `==`.
                let left = self.word(at.wrapping_sub(4));
                match self.before(at, 5) {
                    OpenParen | AmpAmp | PipePipe | Eq | Return if !left.is_empty() => {
                        with(help, Replacement::insert(after_previous, format!(" {left}")))
                    }
                    _ => helped(help),
                }
            }
            (CloseParen, AmpAmp | PipePipe) if matches!(self.inner(lead), If | While) => {
                let help = "put the whole condition in one pair of parentheses";
                match self.end_of_conditions() {
                    Some(last) => {
                        let whole = format!("({})", self.text(lead + 1, last));
                        with(help, Replacement::new(self.span(lead + 1, last), whole))
                    }
                    None => helped(help),
                }
            }
            (CloseParen, OpenBrace) if self.is_anonymous_function() => {
                Some(helped("write a lambda, as in `x -> { … }`")?.with_fixes(self.lambda_header()))
            }
            (CloseParen, Const) => with("remove `const`", Replacement::remove(self.span(at, at))),
            (OpenParen | Comma | Eq, Amp | Star) if self.inner(at + 1) == Ident => {
                helped("there are no pointers in Java: name the variable alone")
            }
            (IntegerLiteral | FloatingLiteral, OpenParen | Ident)
                if self.is_joined(at, next) && self.inner(at) != Eof =>
            {
                with("to multiply, write `*`", Replacement::insert(after_previous, " * "))
            }
            (_, IntegerLiteral) if ends_type(previous) && self.is_joined(at + 1, Ident) => {
                helped("a name cannot start with a digit")
            }
            (_, Semicolon) if self.is_after_new() => with(
                "add the constructor's arguments: `()` for none",
                Replacement::insert(after_previous, "()"),
            ),
            (_, Colon) if self.open_index(at).is_some() => {
                let help = "call `substring(from, to)`, `subList` or `Arrays.copyOfRange`";
                Some(helped(help)?.with_fixes(self.slice().unwrap_or_default()))
            }
            (StringLiteral, Colon) if self.kind(self.first.wrapping_sub(1)) == OpenBrace => {
                helped("for a map, write `Map.of(key, value, …)`")
            }
            (Ident, OpenBrace)
                if is_declarator
                    && !self.parser.in_block
                    && self.word(at - 1).starts_with(char::is_lowercase) =>
            {
                with(
                    "a method needs `()` after its name",
                    Replacement::insert(after_previous, "()"),
                )
            }
            (Ident, Ident)
                if is_declarator
                    && self.parser.after_type(lead) == Some(at - 1)
                    && self.inner(at) == Ident
                    && self.kind(at + 1) == Eq =>
            {
                let mut second = self.word(at).chars();
                let initial = second.next()?.to_uppercase();
                let joined = format!("{}{initial}{}", self.word(at - 1), second.as_str());
                with(
                    "a name cannot have a space in it",
                    Replacement::new(self.span(at - 1, at), joined),
                )
            }
            _ if next.is_modifier()
                && ends_type(previous)
                && self.inner(at) != Eof
                && at == lead + 1 =>
            {
                let last = (at..self.end).take_while(|&it| self.kind(it).is_modifier()).last()?;
                let swapped = format!("{} {}", self.text(at, last), self.text(lead, lead));
                with(
                    "modifiers come before the type",
                    Replacement::new(self.span(lead, last), swapped),
                )
            }
            _ => None,
        }
    }

    /// The last `)` of `&& (a) || (b)`, which starts at the error.
    fn end_of_conditions(&self) -> Option<u32> {
        let mut next = self.at;
        while matches!(self.inner(next), AmpAmp | PipePipe) {
            (self.inner(next + 1) == OpenParen).then_some(())?;
            next = self.parser.after_brackets(next + 1).filter(|&it| it <= self.end)?;
        }
        Some(next - 1)
    }

    /// The type's name in `= ArrayList<>()` or `= int[3]`, if the error is in that.
    fn creation_without_new(&self) -> Option<u32> {
        let ty = (self.first..self.at).rfind(|&it| matches!(self.kind(it), Eq | Return))? + 1;
        let is_creation = match (self.inner(ty), self.inner(ty + 1), self.inner(ty + 2)) {
            (Ident, Lt, next) if self.word(ty).starts_with(char::is_uppercase) => {
                let after = if next == Gt { ty + 3 } else { self.parser.after_type(ty)? };
                self.kind(after - 1) == Gt && self.inner(after) == OpenParen && self.at <= after + 1
            }
            (kind, OpenBracket, next) => kind.is_primitive_or_void() && next != CloseBracket,
            _ => false,
        };
        is_creation.then_some(ty)
    }

    fn is_anonymous_function(&self) -> bool {
        self.open_parenthesis(self.at - 1)
            .is_some_and(|it| self.word(it.wrapping_sub(1)) == "function")
    }

    /// Whether `new` and a class come just before the error.
    fn is_after_new(&self) -> bool {
        let keyword = (self.first..self.at).rev().find(|&it| self.kind(it) == New);
        keyword.is_some_and(|it| {
            self.kind(it + 1) == Ident && self.parser.after_type(it + 1) == Some(self.at)
        })
    }
}
