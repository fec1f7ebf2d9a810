//! Floating values as Java writes them, which decides the value of `"" + 1e23`.

use std::fmt::LowerExp;
use std::str::FromStr;

/// The text that `Float.toString` or `Double.toString` gives.
pub(super) fn floating_text<F>(value: F) -> String
where
    F: Copy + PartialEq + Into<f64> + LowerExp + FromStr,
{
    let wide: f64 = value.into();
    let sign = if wide.is_sign_negative() { "-" } else { "" };
    match wide.abs() {
        magnitude if magnitude.is_nan() => "NaN".to_owned(),
        f64::INFINITY => format!("{sign}Infinity"),
        0.0 => format!("{sign}0.0"),
        _ => {
            let (digits, power) = digits_and_power(&scientific(value));
            format!("{sign}{}", layout(digits.trim_end_matches('0'), power))
        }
    }
}

/// Rust and Java both write the fewest digits that identify the value. But Java takes at least
/// two, and of two that are equally near, the even one, as Rust does only at a given precision.
fn scientific<F: Copy + PartialEq + LowerExp + FromStr>(value: F) -> String {
    let shortest = format!("{value:e}");
    let precision = digits_and_power(&shortest).0.len().max(2) - 1;
    let nearest = format!("{value:.precision$e}");
    if nearest.parse().ok() == Some(value) { nearest } else { shortest }
}

/// The digits of `d.ddde±n`, and its `n`.
fn digits_and_power(scientific: &str) -> (String, i32) {
    let (mantissa, power) = scientific.split_once('e').unwrap_or((scientific, "0"));
    (mantissa.replace(['-', '.'], ""), power.parse().unwrap_or_default())
}

fn layout(digits: &str, power: i32) -> String {
    let with_point = |after: usize| {
        let padded = format!("{digits:0<width$}", width = after + 1);
        format!("{}.{}", &padded[..after], &padded[after..])
    };
    match power {
        0..7 => with_point(power as usize + 1),
        -3..0 => format!("0.{}{digits}", "0".repeat(power.unsigned_abs() as usize - 1)),
        _ => format!("{}E{power}", with_point(1)),
    }
}

#[cfg(test)]
mod tests {
    use super::floating_text;

    #[test]
    fn values_read_as_java_writes_them() {
        let doubles = [
            (0.001, "0.001"),
            (-12.5, "-12.5"),
            (100.0, "100.0"),
            (1e7, "1.0E7"),
            (1e-4, "1.0E-4"),
            (2e23, "2.0E23"),
            (f64::MAX, "1.7976931348623157E308"),
            (f64::from_bits(1), "4.9E-324"),
            (f64::from_bits(2), "9.9E-324"),
            (-0.0, "-0.0"),
        ];
        for (value, text) in doubles {
            assert_eq!(floating_text(value), text);
        }
        let floats = [
            (0.1_f32, "0.1"),
            (2_147_483_648.0, "2.1474836E9"),
            (2_097_152.0 + 0.25, "2097152.2"),
            (f32::from_bits(1), "1.4E-45"),
        ];
        for (value, text) in floats {
            assert_eq!(floating_text(value), text);
        }
    }
}
