//! The fast path for one integer: SWAR (SIMD within a register) parses eight digits at a time.
//!
//! It reports no errors. For any token that it does not accept, `Io::read` falls back to the slow
//! path, which validates the token.

use super::buffer::{is_whitespace, InputBuffer};
use std::convert::TryInto;

/// Every number with this many digits fits a `u64`.
pub const MAX_DIGITS: usize = 19;
/// The number of bytes that `parse_leading_digits` inspects.
const WINDOW_BYTES: usize = 24;
/// Multiplying a byte by this copies it to all eight bytes of a `u64`.
const BROADCAST: u64 = 0x0101_0101_0101_0101;

impl InputBuffer {
    /// Consumes the next token if it is 1 to `MAX_DIGITS` digits. If `is_signed`, a `-` may lead.
    #[inline(always)]
    pub fn try_parse_integer(&mut self, is_signed: bool) -> Option<i128> {
        let (bytes, mut start) = self.bytes_and_position();
        let mut newline_count = 0;
        while is_whitespace(*bytes.get(start)?) {
            newline_count += u64::from(bytes[start] == b'\n');
            start += 1;
        }
        let is_negative = is_signed && bytes[start] == b'-';
        let digit_start = start + usize::from(is_negative);
        let window = bytes[digit_start..].get(..WINDOW_BYTES)?;
        let (magnitude, length) = parse_leading_digits(window);
        if length == 0 || length > MAX_DIGITS || !is_whitespace(window[length]) {
            return None;
        }
        self.advance_to(start, digit_start + length, newline_count);
        Some(if is_negative { -i128::from(magnitude) } else { i128::from(magnitude) })
    }
}

/// Returns the value and the count of the digits at the start of `window`.
#[inline(always)]
fn parse_leading_digits(window: &[u8]) -> (u64, usize) {
    const POW10: [u64; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];
    let mut value = 0u64;
    for start in [0, 8, 16] {
        // Digits become 0 to 9. `non_digits` has the high bit of every other byte.
        let bytes = load_u64_le(window, start) ^ (0x30 * BROADCAST);
        let non_digits = (bytes | bytes.wrapping_add(0x76 * BROADCAST)) & (0x80 * BROADCAST);
        let count = non_digits.trailing_zeros() as usize / 8;
        // Shift out the first non-digit and all later bytes.
        let digits = bytes.checked_shl(64 - 8 * count as u32).unwrap_or(0);
        value = value.wrapping_mul(POW10[count]).wrapping_add(parse_eight_digits(digits));
        if count < 8 {
            return (value, start + count);
        }
    }
    (value, WINDOW_BYTES)
}

/// Loads `bytes[start..start + 8]` as a little-endian integer.
#[inline(always)]
pub fn load_u64_le(bytes: &[u8], start: usize) -> u64 {
    u64::from_le_bytes(bytes[start..start + 8].try_into().unwrap_or_default())
}

/// Parses eight decimal digits. Each digit is the low nibble of one of `bytes`.
///
/// Three multiplications combine the digits into groups of two, four and eight.
#[inline(always)]
pub fn parse_eight_digits(bytes: u64) -> u64 {
    let digits = bytes & (0x0f * BROADCAST);
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let quads = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    quads.wrapping_mul(1 + (10_000 << 32)) >> 32
}
