//! The values of constant expressions (JLS 15.29).

mod chains;
mod field;
mod floating_text;
mod fold;

use std::fmt;
use std::sync::Arc;

use slc_defs::hir::{Literal, Primitive};

pub(crate) use chains::{ENDLESS, MAX_CONSTANT_CHAIN};
pub(crate) use field::operand_constants;
pub use field::{FieldConstants, with_stack_room};
use floating_text::floating_text;
pub(crate) use fold::{fold_binary, fold_unary};

/// A constant. It displays as an SL literal.
#[allow(missing_docs)]
#[derive(Clone, Debug)]
pub enum Value {
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// UTF-16, as in Java.
    String(Arc<[u16]>),
}

/// Compares floating values by their bits, so that NaN equals itself and zeros keep their signs.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Boolean(left), Self::Boolean(right)) => left == right,
            (Self::Float(left), Self::Float(right)) => left.to_bits() == right.to_bits(),
            (Self::Double(left), Self::Double(right)) => left.to_bits() == right.to_bits(),
            (Self::String(left), Self::String(right)) => left == right,
            _ => {
                std::mem::discriminant(self) == std::mem::discriminant(other)
                    && self.as_long() == other.as_long()
            }
        }
    }
}

impl Eq for Value {}

impl Value {
    /// A class file's constant for a field of this primitive type, or else of type `String`.
    fn of_literal(literal: &Literal, ty: Option<Primitive>) -> Option<Self> {
        let value = match *literal {
            Literal::Int(value) if ty == Some(Primitive::Boolean) => Self::Boolean(value != 0),
            Literal::Int(value) => Self::Int(value),
            Literal::Long(value) => Self::Long(value),
            Literal::Float(bits) => Self::Float(f32::from_bits(bits)),
            Literal::Double(bits) => Self::Double(f64::from_bits(bits)),
            Literal::String(ref units) => {
                return ty.is_none().then(|| Self::String(units[..].into()));
            }
        };
        value.cast(ty?)
    }

    /// Its value, if it is a `boolean`.
    pub fn as_boolean(&self) -> Option<bool> {
        if let Self::Boolean(value) = *self { Some(value) } else { None }
    }

    /// Its value, if its type is `int` or narrower.
    pub fn as_int(&self) -> Option<i32> {
        match *self {
            Self::Byte(value) => Some(value.into()),
            Self::Short(value) => Some(value.into()),
            Self::Char(value) => Some(value.into()),
            Self::Int(value) => Some(value),
            _ => None,
        }
    }

    /// Its value, if it is integral.
    pub fn as_long(&self) -> Option<i64> {
        if let Self::Long(value) = *self { Some(value) } else { self.as_int().map(i64::from) }
    }

    /// Whether assignment may narrow it to `to`.
    pub(crate) fn narrows_to(&self, to: Primitive) -> bool {
        let is_narrow = matches!(to, Primitive::Byte | Primitive::Short | Primitive::Char);
        let narrowed = || self.cast(to)?.as_int();
        is_narrow && self.as_int().is_some_and(|value| narrowed() == Some(value))
    }

    /// The result of casting it. Rust's `as` rounds and saturates as Java does.
    pub fn cast(&self, to: Primitive) -> Option<Self> {
        let (int, long, float, double) = match *self {
            Self::Boolean(_) => return (to == Primitive::Boolean).then(|| self.clone()),
            Self::Float(value) => (value as i32, value as i64, value, value.into()),
            Self::Double(value) => (value as i32, value as i64, value as f32, value),
            _ => {
                let value = self.as_long()?;
                (value as i32, value, value as f32, value as f64)
            }
        };
        Some(match to {
            Primitive::Boolean => return None,
            Primitive::Byte => Self::Byte(int as i8),
            Primitive::Short => Self::Short(int as i16),
            Primitive::Char => Self::Char(int as u16),
            Primitive::Int => Self::Int(int),
            Primitive::Long => Self::Long(long),
            Primitive::Float => Self::Float(float),
            Primitive::Double => Self::Double(double),
        })
    }

    /// The text that `+` joins to a string.
    pub fn to_utf16(&self) -> Arc<[u16]> {
        let text = match self {
            Self::String(units) => return units.clone(),
            Self::Char(unit) => return Arc::new([*unit]),
            Self::Boolean(value) => value.to_string(),
            Self::Float(value) => floating_text(*value),
            Self::Double(value) => floating_text(*value),
            _ => self.as_long().unwrap_or_default().to_string(),
        };
        text.encode_utf16().collect()
    }

    /// Whether it is a string that no class file can hold: past 65,535 bytes of modified UTF-8.
    pub(crate) fn is_too_long(&self) -> bool {
        const LIMIT: usize = u16::MAX as usize;
        let Self::String(units) = self else { return false };
        let width =
            |&unit: &u16| 1 + usize::from(unit == 0 || unit > 0x7f) + usize::from(unit > 0x7ff);
        units.len() > LIMIT / 3 && units.iter().map(width).sum::<usize>() > LIMIT
    }
}

fn write_quoted(formatter: &mut fmt::Formatter<'_>, quote: char, units: &[u16]) -> fmt::Result {
    write!(formatter, "{quote}")?;
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok('\n') => write!(formatter, "\\n"),
            Ok('\r') => write!(formatter, "\\r"),
            Ok('\t') => write!(formatter, "\\t"),
            Ok(special) if special == quote || special == '\\' => write!(formatter, "\\{special}"),
            Ok(control) if control.is_control() => write!(formatter, "\\u{:04x}", control as u32),
            Ok(plain) => write!(formatter, "{plain}"),
            Err(lone) => write!(formatter, "\\u{:04x}", lone.unpaired_surrogate()),
        }?;
    }
    write!(formatter, "{quote}")
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self {
            Self::Char(unit) => return write_quoted(formatter, '\'', &[*unit]),
            Self::String(units) => return write_quoted(formatter, '"', units),
            Self::Long(_) => "L",
            Self::Float(value) if value.is_finite() => "f",
            _ => "",
        };
        write!(formatter, "{}{suffix}", String::from_utf16_lossy(&self.to_utf16()))
    }
}
