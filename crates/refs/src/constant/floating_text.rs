//! Floating values as Java 17 writes them, which decides the value of `"" + 1e23`.
//!
//! Its digits are not always the shortest that identify the value, so Rust's cannot stand in.

use num_bigint::BigUint;

/// A positive value, `mantissa * 2^exponent`, whose neighbours are one unit of `mantissa` away.
#[derive(Clone, Copy)]
struct Binary {
    mantissa: u64,
    exponent: i32,
}

/// Digits `d.ddd` and the power of ten that scales them.
struct Decimal(u64, i32);

pub(super) fn float_text(value: f32) -> String {
    text(value.into(), f32::MANTISSA_DIGITS, f32::MIN_EXP)
}

pub(super) fn double_text(value: f64) -> String {
    text(value, f64::MANTISSA_DIGITS, f64::MIN_EXP)
}

fn text(value: f64, precision: u32, min_exponent: i32) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    match value.abs() {
        magnitude if magnitude.is_nan() => "NaN".to_owned(),
        f64::INFINITY => format!("{sign}Infinity"),
        0.0 => format!("{sign}0.0"),
        magnitude => {
            let binary = Binary::new(magnitude, precision, min_exponent);
            format!(
                "{sign}{}",
                binary.as_integer(magnitude).unwrap_or_else(|| binary.expand()).layout()
            )
        }
    }
}

impl Binary {
    fn new(magnitude: f64, precision: u32, min_exponent: i32) -> Self {
        let (field, fraction) =
            ((magnitude.to_bits() >> 52) as i32, magnitude.to_bits() % (1 << 52));
        let (mantissa, exponent) = (fraction | u64::from(field > 0) << 52, field.max(1) - 1075);
        let unused = (53 - precision as i32).max(min_exponent - precision as i32 - exponent);
        Self { mantissa: mantissa >> unused, exponent: exponent + unused }
    }

    /// A whole number that fits a `long` keeps all but the digits well below its precision.
    fn as_integer(self, magnitude: f64) -> Option<Decimal> {
        (magnitude.fract() == 0.0 && magnitude < 2_f64.powi(63)).then(|| {
            let noise = if self.exponent > 2 { (1_u64 << (self.exponent - 2)).ilog10() } else { 0 };
            let unit = 10_u64.pow(noise);
            let digits = (magnitude as u64 + unit / 2) / unit;
            Decimal(digits, (digits.ilog10() + noise) as i32)
        })
    }

    /// Long division that stops once the digits lie within half a step of the value.
    fn expand(self) -> Decimal {
        // Java starts from this estimate of the logarithm, which is at times one too high.
        let top_bit = self.mantissa.ilog2();
        let fraction = self.mantissa as f64 / 2_f64.powi(top_bit as i32);
        let twos = f64::from(self.exponent + top_bit as i32);
        let estimate =
            (fraction - 1.5) * 0.289_529_654 + 0.176_091_259 + twos * std::f64::consts::LOG10_2;
        let mut power = estimate.floor() as i32;

        let scale =
            |twos: i32, tens: i32| BigUint::from(10_u8).pow(tens.max(0) as u32) << twos.max(0);
        let (unit, divisor) = (scale(self.exponent, -power), scale(-self.exponent, power) * 4_u8);
        let mut rest = &unit * self.mantissa * 4_u8;
        let mut margin = unit * if self.mantissa.is_power_of_two() { 1_u8 } else { 2 };
        let mut digits = 0;
        for step in 0.. {
            digits = digits * 10 + u64::try_from(&rest / &divisor).unwrap_or_default();
            rest %= &divisor;
            let (may_round_down, may_round_up) = (rest < margin, &rest + &margin > divisor);
            let is_leading_zero = step == 0 && digits == 0 && !may_round_up;
            // The form with an exponent always has a second digit.
            let needs_more = step == 0 && !(-3..8).contains(&(power - i32::from(is_leading_zero)));
            if (may_round_down || may_round_up) && !needs_more {
                let is_nearer_up = (&rest * 2_u8, digits % 2) > (divisor, 0);
                digits += u64::from(may_round_up && (!may_round_down || is_nearer_up));
                power += digits.max(1).ilog10() as i32 - step;
                break;
            }
            rest *= 10_u8;
            margin *= 10_u8;
        }
        Decimal(digits, power)
    }
}

impl Decimal {
    fn layout(self) -> String {
        let Self(digits, power) = self;
        let digits = digits.to_string();
        let digits = digits.trim_end_matches('0');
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
}

#[cfg(test)]
mod tests {
    use super::{double_text, float_text};

    #[test]
    fn values_read_as_java_17_writes_them() {
        let doubles = [
            (0.001, "0.001"),
            (-12.5, "-12.5"),
            (1e7, "1.0E7"),
            (1e-4, "1.0E-4"),
            (2e23, "1.9999999999999998E23"),
            (f64::MAX, "1.7976931348623157E308"),
            (f64::from_bits(1), "4.9E-324"),
            (-0.0, "-0.0"),
        ];
        for (value, text) in doubles {
            assert_eq!(double_text(value), text);
        }
        for (value, text) in [(0.1, "0.1"), (2e9, "2.0E9"), (2_147_483_648.0, "2.14748365E9")] {
            assert_eq!(float_text(value), text);
        }
    }
}
