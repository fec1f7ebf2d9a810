//! Positions as token indices, relative to an owner.

use crate::Name;

/// The index of a significant token, from its owner's first token.
pub type TokenIndex = u32;

/// A run of tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first token.
    pub first: TokenIndex,
    /// The token at which javac reports the construct: the operator of a unary, binary,
    /// assignment or `instanceof` expression, the `?` of a conditional, the `.` of a member
    /// access, the `(` of a call's arguments, the `[` of an index, the `new` keyword, the name
    /// of a declared variable, and otherwise the first token.
    pub focus: TokenIndex,
    /// The last token, inclusive.
    pub last: TokenIndex,
}

impl Span {
    /// One token.
    pub fn token(token: TokenIndex) -> Self {
        Self { first: token, focus: token, last: token }
    }

    /// The same tokens, counted from `base` tokens further back.
    pub(crate) fn moved(self, base: TokenIndex) -> Self {
        Self { first: base + self.first, focus: base + self.focus, last: base + self.last }
    }

    /// Whether `token` lies in the span.
    pub fn contains(self, token: TokenIndex) -> bool {
        (self.first..=self.last).contains(&token)
    }
}

/// A name where it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ident {
    /// Its text. It is [`Name::EMPTY`] where the name is missing, as in a half-typed `a.`.
    pub name: Name,
    /// Its token. A missing name has the token before it.
    pub token: TokenIndex,
}

impl Ident {
    /// The name's token.
    pub fn span(self) -> Span {
        Span::token(self.token)
    }

    /// The name's token, when it follows a `.`, at which javac reports it.
    pub fn span_after_dot(self) -> Span {
        Span { focus: self.token.saturating_sub(1), ..self.span() }
    }
}
