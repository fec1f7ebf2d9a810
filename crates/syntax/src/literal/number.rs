//! Integer and floating-point literals.

use std::borrow::Cow;

use super::{Fault, Value};

const NO_DIGITS: Fault = ("this number has no digits", "write at least one digit after the prefix");
const NO_EXPONENT: Fault = ("this number's exponent has no digits", "write one, as in `1e3`");

pub(super) fn without_underscores(text: &str, radix: u32) -> Result<Cow<'_, str>, Fault> {
    if !text.bytes().any(|byte| byte == b'_') {
        return Ok(Cow::Borrowed(text));
    }
    let exponent = text.find(['p', 'P']).unwrap_or(text.len());
    for (index, _) in text.match_indices('_') {
        let radix = if index > exponent { 10 } else { radix.max(10) };
        let is_digit = |char: char| char == '_' || char.is_digit(radix);
        if !text[..index].ends_with(is_digit) || !text[index + 1..].starts_with(is_digit) {
            return Err(("an underscore in a number must be between digits", "remove the `_`"));
        }
    }
    Ok(Cow::Owned(text.replace('_', "")))
}

pub(super) fn integer(text: &str, radix: u32, negated: bool) -> Result<Value, Fault> {
    let digits = text.trim_end_matches(['l', 'L']);
    let is_long = digits.len() < text.len();
    let radix = if radix == 10 && digits.len() > 1 && digits.starts_with('0') { 8 } else { radix };
    if digits.is_empty() {
        return Err(NO_DIGITS);
    }
    if !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(match radix {
            2 => ("invalid digit in a binary number", "use only `0` and `1`"),
            _ => ("invalid digit in an octal number", "a leading `0` means octal: remove it"),
        });
    }
    let all_bits = if is_long { u64::MAX } else { u32::MAX.into() };
    let largest = if radix == 10 { all_bits / 2 + u64::from(negated) } else { all_bits };
    match u64::from_str_radix(digits, radix) {
        Ok(value) if value <= largest && is_long => Ok(Value::Long(value as i64)),
        Ok(value) if value <= largest => Ok(Value::Int(value as i32)),
        Ok(value) if !is_long && value <= i64::MAX as u64 => {
            Err(("this number is too large for `int`", "add `L` to make it a `long`"))
        }
        _ => Err(("this number is too large for `long`", "the largest is 9223372036854775807L")),
    }
}

pub(super) fn floating(text: &str, radix: u32) -> Result<Value, Fault> {
    let is_float = text.ends_with(['f', 'F']);
    let number = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text);
    let parts = number.split_once(if radix == 16 { ['p', 'P'] } else { ['e', 'E'] });
    let value = match (radix, parts) {
        (16, Some((mantissa, exponent))) => hexadecimal(mantissa, exponent, is_float)?,
        (16, None) => {
            return Err(("a hexadecimal fraction needs an exponent", "add one, as in `0x1.8p0`"));
        }
        _ if is_float => number.parse::<f32>().map_err(|_| NO_EXPONENT)?.into(),
        _ => number.parse::<f64>().map_err(|_| NO_EXPONENT)?,
    };
    let mantissa = parts.map_or(number, |(mantissa, _)| mantissa);
    let underflows = value == 0.0 && mantissa.contains(|digit| !matches!(digit, '0' | '.'));
    match is_float {
        true if (value as f32).is_infinite() => {
            Err(("this number is too large for `float`", "the largest is 3.4028235e38f"))
        }
        true if underflows => {
            Err(("this number is too small for `float`", "the smallest above zero is 1.4e-45f"))
        }
        true => Ok(Value::Float(value as f32)),
        false if value.is_infinite() => {
            Err(("this number is too large for `double`", "the largest is 1.7976931348623157e308"))
        }
        false if underflows => {
            Err(("this number is too small for `double`", "the smallest above zero is 4.9e-324"))
        }
        false => Ok(Value::Double(value)),
    }
}

/// Rounds once, to nearest even, at the precision of the literal's own type.
fn hexadecimal(mantissa: &str, exponent: &str, is_float: bool) -> Result<f64, Fault> {
    if !mantissa.contains(|digit| digit != '.') {
        return Err(NO_DIGITS);
    }
    let magnitude = exponent.trim_start_matches(['+', '-']);
    if magnitude.is_empty() {
        return Err(NO_EXPONENT);
    }
    let magnitude = i64::from(magnitude.parse::<u32>().unwrap_or(u32::MAX));
    let mut exponent = if exponent.starts_with('-') { -magnitude } else { magnitude };
    exponent -= 4 * mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i64);
    let mut bits = 0_u128;
    for digit in mantissa.chars().filter_map(|digit| digit.to_digit(16)) {
        if bits >> 64 == 0 {
            bits = bits << 4 | u128::from(digit);
        } else {
            // Digits this far down matter only in breaking a tie.
            bits |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    let (precision, lowest_exponent) = if is_float { (24, -149) } else { (53, -1074) };
    let width = i64::from(u128::BITS - bits.leading_zeros());
    let excess = (width - precision).max(lowest_exponent - exponent);
    if excess > 0 {
        let shift = excess.min(100);
        bits = (bits + (1 << (shift - 1)) - 1 + (bits >> shift & 1)) >> shift;
        exponent += excess;
    }
    // Each half of the exponent is a normal power of two, so both products are exact.
    let exponent = exponent.min(2000);
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    Ok(bits as f64 * power(exponent / 2) * power(exponent - exponent / 2))
}
