//! Java's operators on constants, with its exact arithmetic.

use slc_defs::hir::{BinaryOperator, Primitive, UnaryOperator};

use super::Value;

/// Applies a unary operator to an operand that is already promoted.
pub(crate) fn fold_unary(operator: UnaryOperator, operand: Value) -> Option<Value> {
    Some(match (operator, operand) {
        (UnaryOperator::Plus, value) => value,
        (UnaryOperator::Not, Value::Boolean(value)) => Value::Boolean(!value),
        (UnaryOperator::Complement, Value::Int(value)) => Value::Int(!value),
        (UnaryOperator::Complement, Value::Long(value)) => Value::Long(!value),
        (UnaryOperator::Minus, Value::Int(value)) => Value::Int(value.wrapping_neg()),
        (UnaryOperator::Minus, Value::Long(value)) => Value::Long(value.wrapping_neg()),
        (UnaryOperator::Minus, Value::Float(value)) => Value::Float(-value),
        (UnaryOperator::Minus, Value::Double(value)) => Value::Double(-value),
        _ => return None,
    })
}

fn compare<T: PartialOrd + ?Sized>(operator: BinaryOperator, left: &T, right: &T) -> Option<Value> {
    Some(Value::Boolean(match operator {
        BinaryOperator::Less => left < right,
        BinaryOperator::LessOrEqual => left <= right,
        BinaryOperator::Greater => left > right,
        BinaryOperator::GreaterOrEqual => left >= right,
        BinaryOperator::Equal => left == right,
        BinaryOperator::NotEqual => left != right,
        _ => return None,
    }))
}

macro_rules! fold_integral {
    ($variant:ident, $operator:ident, $left:ident, $right:ident) => {
        Value::$variant(match $operator {
            BinaryOperator::Divide | BinaryOperator::Remainder if $right == 0 => return None,
            BinaryOperator::Add => $left.wrapping_add($right),
            BinaryOperator::Subtract => $left.wrapping_sub($right),
            BinaryOperator::Multiply => $left.wrapping_mul($right),
            BinaryOperator::Divide => $left.wrapping_div($right),
            BinaryOperator::Remainder => $left.wrapping_rem($right),
            // The wrapping shifts mask the distance, as Java's do.
            BinaryOperator::ShiftLeft => $left.wrapping_shl($right as u32),
            BinaryOperator::ShiftRight => $left.wrapping_shr($right as u32),
            BinaryOperator::UnsignedShiftRight => {
                $left.cast_unsigned().wrapping_shr($right as u32).cast_signed()
            }
            BinaryOperator::BitAnd => $left & $right,
            BinaryOperator::BitOr => $left | $right,
            BinaryOperator::BitXor => $left ^ $right,
            _ => return compare($operator, &$left, &$right),
        })
    };
}

macro_rules! fold_floating {
    ($variant:ident, $operator:ident, $left:ident, $right:ident) => {
        Value::$variant(match $operator {
            BinaryOperator::Add => $left + $right,
            BinaryOperator::Subtract => $left - $right,
            BinaryOperator::Multiply => $left * $right,
            BinaryOperator::Divide => $left / $right,
            BinaryOperator::Remainder => $left % $right,
            _ => return compare($operator, &$left, &$right),
        })
    };
}

/// Applies a binary operator in the type `within`, or to strings if that is none. Division by
/// zero has no constant result.
pub(crate) fn fold_binary(
    operator: BinaryOperator,
    within: Option<Primitive>,
    left: &Value,
    right: &Value,
) -> Option<Value> {
    let Some(within) = within else {
        let (left, right) = (left.to_utf16(), right.to_utf16());
        return match operator {
            BinaryOperator::Add => Some(Value::String([left, right].concat().into())),
            _ => compare(operator, &*left, &*right),
        };
    };
    // Against JLS 15.29, javac does not take `long >>> long` for a constant.
    if let (BinaryOperator::UnsignedShiftRight, Value::Long(_), Value::Long(_)) =
        (operator, left, right)
    {
        return None;
    }
    Some(match (left.cast(within)?, right.cast(within)?) {
        (Value::Int(left), Value::Int(right)) => fold_integral!(Int, operator, left, right),
        (Value::Long(left), Value::Long(right)) => fold_integral!(Long, operator, left, right),
        (Value::Float(left), Value::Float(right)) => fold_floating!(Float, operator, left, right),
        (Value::Double(left), Value::Double(right)) => {
            fold_floating!(Double, operator, left, right)
        }
        (Value::Boolean(left), Value::Boolean(right)) => Value::Boolean(match operator {
            BinaryOperator::And | BinaryOperator::BitAnd => left && right,
            BinaryOperator::Or | BinaryOperator::BitOr => left || right,
            BinaryOperator::BitXor => left != right,
            _ => return compare(operator, &left, &right),
        }),
        _ => return None,
    })
}
