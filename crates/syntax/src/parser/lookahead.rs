//! Looks ahead, without making nodes, where one token does not decide between rules.

use super::Parser;
use crate::TokenKind::{self, *};

/// The most tokens searched for the end of `<…>` or of an annotation's arguments. The bound
/// keeps `a < b < c < …` linear.
const MAX_SEARCH: u32 = 256;

impl Parser<'_> {
    /// The token after the `<…>` that opens at `index`, if it holds only what types hold.
    pub(super) fn after_type_arguments(&self, index: u32) -> Option<u32> {
        let mut depth = 0;
        for index in index..index + MAX_SEARCH {
            match self.kind_at(index) {
                Lt => depth += 1,
                Gt => depth -= 1,
                Shr => depth -= 2,
                Ushr => depth -= 3,
                Ident | Dot | Comma | Question | Extends | Super | Amp | At => {}
                OpenBracket | CloseBracket => {}
                kind if kind.is_primitive_or_void() => {}
                _ => return None,
            }
            if depth <= 0 {
                return (depth == 0).then_some(index + 1);
            }
        }
        None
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
    pub(super) fn after_annotations(&self, mut index: u32) -> u32 {
        while self.kind_at(index) == At && self.kind_at(index + 1) == Ident {
            index = self.after_path(index + 1);
            if self.kind_at(index) == OpenParen {
                let mut depth = 0;
                let closes = |index: &u32| {
                    let kind = self.kind_at(*index);
                    depth += i32::from(kind == OpenParen) - i32::from(kind == CloseParen);
                    depth == 0
                };
                index = (index..index + MAX_SEARCH).find(closes).map_or(index, |close| close + 1);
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
                    index = self.after_type_arguments(index)?;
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
        self.after_type(self.position).is_some_and(|after| match self.kind_at(after) {
            Ident | Underscore | Enum | Assert => true,
            Dot | ColonColon => false,
            // `int 5;` and `Foo[] = x;` can only be broken declarations.
            _ if self.current() != Ident || self.kind_at(after - 1) == CloseBracket => true,
            kind => kind.is_keyword() && self.kind_at(after + 1) == Eq,
        })
    }

    /// Whether a return type, a name and `(` come next.
    pub(super) fn at_method_declaration(&self) -> bool {
        self.at_method_declaration_from(self.position)
    }

    pub(super) fn at_method_declaration_from(&self, index: u32) -> bool {
        self.after_type(index).is_some_and(|after| {
            self.kind_at(after + 1) == OpenParen
                && (self.kind_at(after) == Ident || self.kind_at(after).is_keyword())
        })
    }

    /// At `(`: whether it opens a lambda's parameters.
    pub(super) fn at_lambda_parameters(&self) -> bool {
        let mut index = self.position + 1;
        loop {
            match self.kind_at(index) {
                CloseParen => return self.kind_at(index + 1) == Arrow,
                Ident | Underscore | Comma | Dot | Final | At | Ellipsis | OpenBracket => {}
                CloseBracket | Lt | Gt | Shr | Ushr | Question | Extends | Super => {}
                kind if kind.is_primitive_or_void() => {}
                _ => return false,
            }
            index += 1;
        }
    }

    /// At `(`: whether it opens a cast.
    pub(super) fn at_cast(&self) -> bool {
        let Some(mut after) = self.after_type(self.position + 1) else { return false };
        let only_a_type = self.kind_at(after - 1) != Ident;
        while self.kind_at(after) == Amp {
            let Some(next) = self.after_type(after + 1) else { return false };
            after = next;
        }
        self.kind_at(after) == CloseParen
            && (only_a_type || starts_cast_operand(self.kind_at(after + 1)))
    }

    /// At a name: whether it starts a type, as in `a.B.class`, `B[].class` and `B.this`.
    #[inline]
    pub(super) fn at_type_in_expression(&self) -> bool {
        let after = self.after_path(self.position);
        match (self.kind_at(after), self.kind_at(after + 1)) {
            (OpenBracket, CloseBracket) | (Dot, Class | This) => true,
            (Dot, Super) => self.kind_at(after + 2) != OpenParen,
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

fn starts_cast_operand(kind: TokenKind) -> bool {
    kind == OpenParen || starts_operand(kind)
}
