//! Constant values, as the views give them.

use serde::Serialize;
use slc_refs::Value;

/// A value that is known before the program runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Constant {
    /// The value.
    pub value: ConstantValue,
    /// The value as SL writes it, such as `32L` or `'a'`.
    pub literal: String,
}

/// A constant as the nearest JSON value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum ConstantValue {
    /// A `boolean`.
    Boolean(bool),
    /// A `byte`, `short`, `int` or `long`, or the code of a `char`.
    Integer(i64),
    /// A `float` or `double`. JSON has null for one that is infinite or not a number.
    Floating(f64),
    /// A string, with U+FFFD for each half of a surrogate pair that stands alone.
    String(String),
    /// The initialiser of an array.
    Elements(Vec<ConstantValue>),
}

impl From<&Value> for Constant {
    fn from(constant: &Value) -> Self {
        let value = match constant {
            Value::Boolean(value) => ConstantValue::Boolean(*value),
            Value::Float(value) => ConstantValue::Floating((*value).into()),
            Value::Double(value) => ConstantValue::Floating(*value),
            Value::String(units) => ConstantValue::String(String::from_utf16_lossy(units)),
            integral => ConstantValue::Integer(integral.as_long().unwrap_or_default()),
        };
        Self { value, literal: constant.to_string() }
    }
}

impl FromIterator<Self> for Constant {
    fn from_iter<I: IntoIterator<Item = Self>>(elements: I) -> Self {
        let parts = elements.into_iter().map(|element| (element.value, element.literal));
        let (values, literals): (_, Vec<_>) = parts.unzip();
        let literal = format!("{{{}}}", literals.join(", "));
        Self { value: ConstantValue::Elements(values), literal }
    }
}
