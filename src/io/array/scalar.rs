//! The portable array parser.
//!
//! It processes blocks of 64 bytes. It first validates that a block holds only integers and
//! whitespace, and computes a bit mask of the digits. The compiler auto-vectorizes those loops. The
//! mask then gives the start and the end of each integer.

use super::order::{Order, ParsedBatch};
use crate::io::buffer::is_whitespace;
use crate::io::swar::{load_u64_le, parse_eight_digits, MAX_DIGITS};
use std::convert::{TryFrom, TryInto};

const BLOCK_BYTES: usize = 64;
/// One whitespace byte, a block, and padding for an 8-byte load at the block's last index.
const WINDOW_BYTES: usize = 1 + BLOCK_BYTES + 8;
type Window = [u8; WINDOW_BYTES];

/// Parses whole tokens from `bytes[start..]` into `output`. It stops before a token that needs the
/// slow path, and near the end of `bytes`. `previous` is the value that precedes the first one.
pub fn parse(bytes: &[u8], start: usize, output: &mut [i64], previous: i64) -> ParsedBatch {
    let (count, length) = parse_blocks(&bytes[start..], output);
    let order = detect_order(previous, &output[..count]);
    let newline_count = count_newlines(&bytes[start..start + length]);
    ParsedBatch { count, order, end: start + length, newline_count }
}

/// Returns the number of values written to `output`, and the number of bytes parsed.
fn parse_blocks(bytes: &[u8], output: &mut [i64]) -> (usize, usize) {
    let mut count = 0;
    let mut end = 0;
    // Each window starts at the end of the previous integer.
    while let Some(window) = validate_window(&bytes[end..]) {
        let digits = compute_digit_mask(&window[1..=BLOCK_BYTES]);
        // An integer at the end of the block may continue, so it has no bit in `ends`.
        let mut starts = digits & !(digits << 1);
        let mut ends = !digits & (digits << 1);
        if ends == 0 {
            break;
        }
        let block_start = end + 1;
        while ends != 0 {
            let start_bit = starts.trailing_zeros() as usize % BLOCK_BYTES;
            let end_bit = ends.trailing_zeros() as usize;
            match (output.get_mut(count), parse_integer(window, start_bit + 1, end_bit + 1)) {
                (Some(slot), Some(value)) => *slot = value,
                _ => return (count, end),
            }
            count += 1;
            end = block_start + end_bit;
            // Clear the lowest set bit of each mask.
            starts &= starts - 1;
            ends &= ends - 1;
        }
    }
    (count, end)
}

/// Returns the first window of `bytes`, if it starts with whitespace and its block holds only
/// integers and whitespace.
#[inline(always)]
fn validate_window(bytes: &[u8]) -> Option<&Window> {
    let window: &Window = bytes.get(..WINDOW_BYTES)?.try_into().ok()?;
    let mut invalid = u8::from(!is_whitespace(window[0]));
    for i in 1..BLOCK_BYTES + 1 {
        let starts_token = !window[i - 1].is_ascii_digit() & window[i + 1].is_ascii_digit();
        let is_sign = (window[i] == b'-') & starts_token;
        invalid |= u8::from(!(window[i].is_ascii_digit() | is_whitespace(window[i]) | is_sign));
    }
    (invalid == 0).then_some(window)
}

/// Bit i of the result is set if byte i of the validated `block` is a digit.
#[inline(always)]
fn compute_digit_mask(block: &[u8]) -> u64 {
    /// Bit 4 is set in a digit, and clear in whitespace and `-`.
    const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;
    /// Multiplying by this gathers those eight bits in the most significant byte.
    const GATHER: u64 = 0x0010_2040_8102_0408;
    let mut mask = 0;
    for i in 0..BLOCK_BYTES / 8 {
        let bits = (load_u64_le(block, 8 * i) & DIGIT_BITS).wrapping_mul(GATHER) >> 56;
        mask |= bits << (8 * i);
    }
    mask
}

/// Parses the integer whose digits are `window[start..end]`. Returns `None` if it may overflow.
#[inline(always)]
fn parse_integer(window: &Window, start: usize, end: usize) -> Option<i64> {
    let length = end - start;
    // Parse groups of eight digits. Only `head` can be shorter.
    let padding = length.wrapping_neg() % 8;
    let head = parse_eight_digits(load_u64_le(window, start) << (8 * padding));
    let parse_tail = |offset: usize| parse_eight_digits(load_u64_le(window, end - offset));
    let magnitude = if length <= 8 {
        head as i64
    } else if length <= 16 {
        (head * 100_000_000 + parse_tail(8)) as i64
    } else if length <= MAX_DIGITS {
        i64::try_from((head * 100_000_000 + parse_tail(16)) * 100_000_000 + parse_tail(8)).ok()?
    } else {
        return None;
    };
    Some(if window[start - 1] == b'-' { -magnitude } else { magnitude })
}

fn detect_order(mut previous: i64, values: &[i64]) -> Order {
    let mut has_descent = false;
    let mut has_duplicate = false;
    for &value in values {
        has_descent |= value < previous;
        has_duplicate |= value == previous;
        previous = value;
    }
    Order::from_flags(has_descent, has_duplicate)
}

fn count_newlines(bytes: &[u8]) -> u64 {
    // A `u8` accumulator lets the compiler vectorize the loop.
    let count_chunk = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    bytes.chunks(128).map(|chunk| u64::from(count_chunk(chunk))).sum()
}
