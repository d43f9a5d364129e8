//! Comparing two numbers with an absolute or relative error tolerance.
//!
//! The subtraction is done in decimal. An `f64` cannot represent 0.500001 exactly, or distinguish
//! 9007199254740993 from 9007199254740992.

/// The factor that allows for rounding the difference and the tolerance to `f64`.
const ROUNDING_MARGIN: f64 = 1.0 + 4.0 * f64::EPSILON;
/// Once a difference reaches this value, further digits are below the precision of `f64`.
const MAX_EXACT_DIFFERENCE: i64 = 10i64.pow(17);

/// Whether `left` and `right` are finite numbers within an absolute or relative `tolerance`.
pub fn are_close(left: &[u8], right: &[u8], tolerance: f64) -> bool {
    let Some(left) = DecimalNumber::parse(left) else { return false };
    let Some(right) = DecimalNumber::parse(right) else { return false };
    let max_error = tolerance * left.magnitude.max(right.magnitude).max(1.0);
    compute_abs_difference(&left, &right)
        .map_or(true, |error| max_error > 0.0 && error <= max_error * ROUNDING_MARGIN)
}

/// The value is `sign` × `digits` × 10^`exponent`.
struct DecimalNumber {
    sign: i64,
    /// The least significant digit is first. There are no leading zeros, so 0 has no digits.
    digits: Vec<u8>,
    exponent: i64,
    /// The absolute value, rounded to `f64`.
    magnitude: f64,
}

impl DecimalNumber {
    fn parse(token: &[u8]) -> Option<DecimalNumber> {
        let text = std::str::from_utf8(token).ok()?;
        let value = text.parse::<f64>().ok().filter(|value| value.is_finite())?;
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let fraction_length = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let significant = mantissa.trim_start_matches(['+', '-', '0', '.']).bytes();
        Some(DecimalNumber {
            sign: if value.is_sign_negative() { -1 } else { 1 },
            digits: significant.rev().filter(u8::is_ascii_digit).map(|byte| byte - b'0').collect(),
            exponent: i64::from(exponent.parse::<i32>().ok()?) - fraction_length as i64,
            magnitude: value.abs(),
        })
    }

    /// Returns the coefficient of 10^`power`, multiplied by `sign`.
    fn get_signed_digit(&self, power: i64) -> i64 {
        let index = usize::try_from(power - self.exponent).ok();
        let digit = index.and_then(|index| self.digits.get(index));
        self.sign * i64::from(*digit.unwrap_or(&0))
    }
}

/// Returns the absolute difference of `left` and `right`, or `None` if they are equal.
fn compute_abs_difference(left: &DecimalNumber, right: &DecimalNumber) -> Option<f64> {
    let iter_nonzero = || [left, right].into_iter().filter(|number| !number.digits.is_empty());
    let min_exponent = iter_nonzero().map(|number| number.exponent).min()?;
    let mut power =
        iter_nonzero().map(|number| number.exponent + number.digits.len() as i64).max()?;
    let mut difference = 0i64;
    while power > min_exponent && difference.abs() < MAX_EXACT_DIFFERENCE {
        power -= 1;
        difference = 10 * difference + left.get_signed_digit(power) - right.get_signed_digit(power);
    }
    if difference == 0 {
        return None;
    }
    Some(format!("{}e{power}", difference.abs()).parse().unwrap_or(f64::INFINITY))
}
