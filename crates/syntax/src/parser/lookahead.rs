//! Looks ahead, without making nodes, where one token does not decide between rules.

use super::Parser;
use crate::TokenKind::{self, *};

/// What a `(` opens where an operand is expected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parentheses {
    Cast,
    LambdaParameters,
    Expression,
}

impl Parser<'_> {
    /// The token after the `(…)`, `[…]` or type arguments that open at `index`.
    pub(super) fn after_brackets(&self, index: u32) -> Option<u32> {
        self.brackets.borrow_mut().partner(self.kinds, index).map(|close| close + 1)
    }

    /// Whether the brackets that open at `index` are closed, and `kind` comes after them.
    pub(super) fn brackets_precede(&self, index: u32, kind: TokenKind) -> bool {
        self.after_brackets(index).is_some_and(|after| self.kind_at(after) == kind)
    }

    /// The token after the dotted name that starts at `index`.
    #[inline]
    pub(super) fn after_path(&self, mut index: u32) -> u32 {
        while self.kind_at(index + 1) == Dot && self.kind_at(index + 2) == Ident {
            index += 2;
        }
        index + 1
    }

    #[inline]
    pub(super) fn after_annotations(&self, index: u32) -> u32 {
        if self.kind_at(index) == At { self.after_some_annotations(index) } else { index }
    }

    fn after_some_annotations(&self, mut index: u32) -> u32 {
        while self.kind_at(index) == At && self.kind_at(index + 1) == Ident {
            index = self.after_path(index + 1);
            if self.kind_at(index) == OpenParen {
                index = self.after_brackets(index).unwrap_or(index);
            }
        }
        index
    }

    /// The token after the type that starts at `index`, if one does.
    pub(super) fn after_type(&self, index: u32) -> Option<u32> {
        let mut index = self.after_annotations(index);
        if self.kind_at(index).is_primitive_or_void() {
            index += 1;
        } else {
            loop {
                if self.kind_at(index) != Ident {
                    return None;
                }
                index += 1;
                if self.kind_at(index) == Lt {
                    index = self.after_brackets(index)?;
                }
                if self.kind_at(index) != Dot {
                    break;
                }
                index = self.after_annotations(index + 1);
            }
        }
        loop {
            let bracket = self.after_annotations(index);
            if self.kind_at(bracket) != OpenBracket || self.kind_at(bracket + 1) != CloseBracket {
                return Some(index);
            }
            index = bracket + 2;
        }
    }

    /// Whether a type and a name come next.
    pub(super) fn at_variable_declaration(&self) -> bool {
        let Some(after) = self.after_type(self.position) else {
            return self.at_unclosed_type_arguments();
        };
        match self.kind_at(after) {
            Ident | Underscore | Enum | Assert => true,
            Dot | ColonColon => false,
            // `int 5;`, `Foo[] = x;` and `Foo<T> = x;` can only be broken declarations.
            _ if self.kind_at(after - 1) != Ident || !self.at(Ident) => true,
            kind => kind.is_keyword() && self.kind_at(after + 1) == Eq,
        }
    }

    /// Whether something like `List<String names` comes next, which is no comparison.
    fn at_unclosed_type_arguments(&self) -> bool {
        self.at(Ident)
            && self.nth(1) == Lt
            && self.after_brackets(self.position + 1).is_none()
            && self.after_type(self.position + 2).map_or(self.nth(2) == Question, |after| {
                matches!(self.kind_at(after), Ident | Comma)
            })
    }

    /// Whether a return type, a name and `(` come next.
    pub(super) fn at_method_declaration(&self) -> bool {
        self.at_method_declaration_from(self.position)
    }

    pub(super) fn at_method_declaration_from(&self, index: u32) -> bool {
        self.after_type(index).is_some_and(|after| {
            self.kind_at(after + 1) == OpenParen
                && (matches!(self.kind_at(after), Ident | Underscore)
                    || self.kind_at(after).is_keyword())
        })
    }

    /// At `(`: what it opens.
    pub(super) fn parentheses(&self) -> Parentheses {
        let after_type = self.after_type(self.position + 1);
        let may_be_lambda = match after_type.map(|after| (after, self.kind_at(after))) {
            Some((_, Ellipsis)) => return Parentheses::LambdaParameters,
            // Even if the arrow is missing. But `(a < b & c > d)` is an expression.
            Some((name, Ident | Underscore))
                if matches!(self.kind_at(name + 1), Comma | CloseParen)
                    && self.kind_at(name - 1) != Gt =>
            {
                return Parentheses::LambdaParameters;
            }
            Some((_, next)) => {
                matches!(next, Ident | Underscore | This | Comma | CloseParen | At)
                    || next.is_primitive_or_void()
            }
            None => {
                matches!(self.nth(1), CloseParen | Underscore | At) || self.nth(1).is_modifier()
            }
        };
        if may_be_lambda && !self.in_case_label && self.brackets_precede(self.position, Arrow) {
            Parentheses::LambdaParameters
        } else if after_type.is_some_and(|after| self.ends_cast(after)) {
            Parentheses::Cast
        } else {
            Parentheses::Expression
        }
    }

    /// Whether what comes `after` a `(` and a type makes them a cast.
    fn ends_cast(&self, mut after: u32) -> bool {
        let only_a_type = self.kind_at(after - 1) != Ident;
        while self.kind_at(after) == Amp {
            let Some(next) = self.after_type(after + 1) else { return false };
            after = next;
        }
        let operand = self.kind_at(after + 1);
        self.kind_at(after) == CloseParen
            && (only_a_type || operand == OpenParen || starts_operand(operand))
    }

    /// At a name: whether it starts a type, as in `a.B.class`, `B.this` and `B<C>::new`.
    #[inline]
    pub(super) fn at_type_in_expression(&self) -> bool {
        let after = self.after_path(self.position);
        match (self.kind_at(after), self.kind_at(after + 1)) {
            (OpenBracket, CloseBracket) | (Dot, Class | This | At) | (ColonColon, New) => true,
            (Dot, Super) => self.kind_at(after + 2) != OpenParen,
            (ColonColon, Lt) => self.brackets_precede(after + 1, New),
            (At, _) => self.kind_at(self.after_annotations(after)) == OpenBracket,
            (Lt, _) => {
                self.after_type(self.position).is_some_and(|end| self.kind_at(end) == ColonColon)
            }
            _ => false,
        }
    }
}

/// Whether `kind` starts an operand and cannot continue an expression.
pub(super) fn starts_operand(kind: TokenKind) -> bool {
    matches!(kind, Ident | This | Super | New | Switch | Underscore | Bang | Tilde | Invalid)
        || kind.is_literal()
        || kind.is_primitive_or_void()
}
