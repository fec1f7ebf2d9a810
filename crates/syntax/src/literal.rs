//! The values of literals.

pub(crate) mod interpolation;
mod number;
pub(crate) mod quoted;
pub(crate) mod text_block;

use crate::TokenKind;

/// The value of a literal.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `2147483648`, legal only after `-`, is `i32::MIN`: negation wraps back to it.
    Int(i32),
    /// `9223372036854775808L` is `i64::MIN`, likewise.
    Long(i64),
    /// A `float`.
    Float(f32),
    /// A `double`.
    Double(f64),
    /// One UTF-16 code unit.
    Char(u16),
    /// UTF-16 code units, which need not pair up.
    String(Vec<u16>),
    /// `true` or `false`.
    Boolean(bool),
    /// `null`.
    Null,
}

/// The value of a token, or `None` when it is not a well-formed literal.
pub fn value(kind: TokenKind, text: &str) -> Option<Value> {
    match kind {
        TokenKind::True => Some(Value::Boolean(true)),
        TokenKind::False => Some(Value::Boolean(false)),
        TokenKind::Null => Some(Value::Null),
        TokenKind::IntegerLiteral | TokenKind::FloatingLiteral => number(kind, text, true).ok(),
        TokenKind::CharLiteral => {
            let mut value = 0;
            quoted::scan(text, 0, |unit| value = unit).1.is_none().then_some(Value::Char(value))
        }
        TokenKind::StringLiteral | TokenKind::TextBlock => {
            let mut units = Vec::with_capacity(text.len());
            push_string(kind, text, &mut units).then_some(Value::String(units))
        }
        _ => None,
    }
}

/// Adds the value of a string literal or text block to `units`, and says whether it is well formed.
pub fn push_string(kind: TokenKind, text: &str, units: &mut Vec<u16>) -> bool {
    match kind {
        TokenKind::StringLiteral => quoted::scan(text, 0, |unit| units.push(unit)).1.is_none(),
        TokenKind::TextBlock => text_block::push_value(text, units).is_some(),
        _ => false,
    }
}

/// What is wrong with a number, and what to do about it.
pub(crate) type Fault = (&'static str, &'static str);

/// Decodes a number. `negated` tells whether a unary minus comes directly before it.
pub(crate) fn number(kind: TokenKind, text: &str, negated: bool) -> Result<Value, Fault> {
    // Most numbers are short and decimal.
    if let [b'1'..=b'9', ..] | [b'0'] = text.as_bytes()
        && let Ok(value) = text.parse()
    {
        return Ok(Value::Int(value));
    }
    let text = &*crate::identifier_name(text);
    let (radix, digits) = match text.get(..2) {
        Some("0x" | "0X") => (16, &text[2..]),
        Some("0b" | "0B") => (2, &text[2..]),
        _ => (10, text),
    };
    let digits = number::without_underscores(digits, radix)?;
    match kind {
        TokenKind::IntegerLiteral => number::integer(&digits, radix, negated),
        _ => number::floating(&digits, radix),
    }
}
