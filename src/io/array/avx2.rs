//! The SIMD array parser. AVX2 instructions operate on 32 bytes at once.
//!
//! It makes two passes over a part of the input buffer. The first validates that each block of 64
//! bytes holds only integers and whitespace, and records the end index of each integer. The second
//! converts four integers at a time, one in each 64-bit lane of a vector.
//!
//! `unsafe` is needed for two reasons. Not every CPU has these instructions, so [`parse`] detects
//! them at run time. And some loads and stores have no bounds check; each has a `SAFETY` comment.

// Edition 2024 requires `unsafe` blocks in an `unsafe fn`, but rustc 1.63 warns about them.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use super::order::{Order, ParsedBatch, CHUNK_VALUES};
use crate::io::buffer::is_whitespace;
use std::{arch::x86_64::*, mem::MaybeUninit};

const BLOCK_BYTES: usize = 64;
/// The maximum distance of a load before the end of a token.
const LOOKBEHIND_BYTES: usize = 32;
/// For fewer values, the scalar parser is faster.
const MIN_VALUE_COUNT: usize = 8;
/// If `value / 10^16` is at most this, `value` fits an `i64`.
const MAX_HIGH_GROUP: i64 = 921;

/// Parses whole tokens from `bytes[start..]` into `output`. Near either end of `bytes`, the batch
/// may be empty. `previous` is the value that precedes the first one.
///
/// Returns `None` if a token needs the slow path, such as `+1` or a value near the limits of `i64`.
pub fn parse(bytes: &[u8], start: usize, output: &mut [i64], previous: i64) -> Option<ParsedBatch> {
    let is_supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    if output.len() < MIN_VALUE_COUNT || !is_supported {
        return None;
    }
    // SAFETY: the CPU has every feature that the function enables.
    unsafe { parse_avx2(bytes, start, output, previous) }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
unsafe fn parse_avx2(
    bytes: &[u8],
    start: usize,
    output: &mut [i64],
    previous: i64,
) -> Option<ParsedBatch> {
    let mut end = start;
    // Without leading whitespace, a load could include the previous token.
    if end < LOOKBEHIND_BYTES || !bytes.get(end).map_or(false, |&byte| is_whitespace(byte)) {
        return Some(ParsedBatch { count: 0, order: Order::Increasing, end, newline_count: 0 });
    }
    let max_count = output.len().min(CHUNK_VALUES);
    let mut ends = [MaybeUninit::<u32>::uninit(); CHUNK_VALUES + BLOCK_BYTES];
    let mut end_count = 0;
    let mut position = end;
    let mut invalid_mask = 0;
    let mut newline_count = 0;
    let mut last_digits = 0;
    let mut last_signs = 0;
    while end_count < max_count && position + BLOCK_BYTES <= bytes.len() {
        let block = &bytes[position..position + BLOCK_BYTES];
        let [digits, signs, whitespace, newlines] = classify_bytes(block);
        let after_digit = (digits << 1) | (last_digits >> 63);
        let after_sign = (signs << 1) | (last_signs >> 63);
        invalid_mask |= !(digits | signs | whitespace);
        invalid_mask |= (after_digit & signs) | (after_sign & !digits);
        last_digits = digits;
        last_signs = signs;
        newline_count += u64::from(newlines.count_ones());

        // Always write eight ends at a time, to avoid branches.
        let mut end_mask = after_digit & !digits;
        let mut slots = &mut ends[end_count..];
        end_count += end_mask.count_ones() as usize;
        loop {
            for slot in &mut slots[..8] {
                *slot = MaybeUninit::new(position as u32 + end_mask.trailing_zeros());
                end_mask &= end_mask.wrapping_sub(1);
            }
            if end_mask == 0 {
                break;
            }
            slots = &mut slots[8..];
        }
        position += BLOCK_BYTES;
    }
    if invalid_mask != 0 {
        return None;
    }

    let count = end_count.min(max_count) / 4 * 4;
    let mut descents = splat_u8(0);
    let mut duplicates = splat_u8(0);
    let mut carry = splat_i64(previous);
    for (slots, ends) in output[..count].chunks_exact_mut(4).zip(ends.chunks_exact(4)) {
        // SAFETY: the first `end_count` ends are initialized indexes into `bytes`.
        let ends = [0, 1, 2, 3].map(|lane| ends[lane].assume_init() as usize);
        let values = parse_four_integers(bytes.as_ptr(), ends)?;
        // SAFETY: `slots` has length 4.
        _mm256_storeu_si256(slots.as_mut_ptr().cast(), values);
        end = ends[3];

        // Shift by one lane, to compare each value with its predecessor.
        let rotated = _mm256_permute4x64_epi64(values, 0b10_01_00_11);
        let shifted = _mm256_blend_epi32(rotated, carry, 0b11);
        descents = _mm256_or_si256(descents, _mm256_cmpgt_epi64(shifted, values));
        duplicates = _mm256_or_si256(duplicates, _mm256_cmpeq_epi64(shifted, values));
        carry = rotated;
    }
    newline_count -= bytes[end..position].iter().filter(|&&byte| byte == b'\n').count() as u64;
    let order = Order::from_flags(is_nonzero(descents), is_nonzero(duplicates));
    Some(ParsedBatch { count, order, end, newline_count })
}

/// Returns four masks with one bit per byte of `block`: digits, `-`, whitespace and newlines.
#[inline(always)]
unsafe fn classify_bytes(block: &[u8]) -> [u64; 4] {
    // A lookup table, indexed by the low nibble. Only whitespace maps to itself.
    let table = _mm256_broadcastsi128_si256(_mm_set_epi64x(0x0d0c_0b0a_0900, 0x20));
    let mut masks = [0; 4];
    for (half, bytes) in block.chunks_exact(32).enumerate() {
        // SAFETY: `bytes` has length 32.
        let bytes = _mm256_loadu_si256(bytes.as_ptr().cast());
        // Map the digits to the ten largest `i8` values.
        let biased = _mm256_add_epi8(bytes, splat_u8(127 - b'9'));
        let classes = [
            _mm256_cmpgt_epi8(biased, splat_u8(127 - 10)),
            _mm256_cmpeq_epi8(bytes, splat_u8(b'-')),
            _mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(table, bytes)),
            _mm256_cmpeq_epi8(bytes, splat_u8(b'\n')),
        ];
        for (mask, &class) in masks.iter_mut().zip(&classes) {
            *mask |= u64::from(_mm256_movemask_epi8(class) as u32) << (32 * half);
        }
    }
    masks
}

/// Parses the integers that end at `ends`, in groups of eight digits, least significant first.
/// The `LOOKBEHIND_BYTES` bytes before each end must be readable.
#[inline(always)]
unsafe fn parse_four_integers(bytes: *const u8, ends: [usize; 4]) -> Option<__m256i> {
    let mut active = splat_i64(-1);
    let mut signs = splat_i64(0);
    let [low, middle] = load_reversed(bytes, ends);
    let mut magnitude = parse_digit_group(low, &mut active, &mut signs);
    if is_nonzero(active) {
        let middle = parse_digit_group(middle, &mut active, &mut signs);
        magnitude = _mm256_add_epi64(magnitude, _mm256_mul_epu32(middle, splat_i64(100_000_000)));
    }
    if is_nonzero(active) {
        let [high, _] = load_reversed(bytes, ends.map(|end| end - 16));
        let high = parse_digit_group(high, &mut active, &mut signs);
        if is_nonzero(active) || is_nonzero(_mm256_cmpgt_epi64(high, splat_i64(MAX_HIGH_GROUP))) {
            return None;
        }
        // 10^16 = 5^8 * 5^8 * 2^16. Each factor must fit 32 bits.
        let high = _mm256_mul_epu32(_mm256_mul_epu32(high, splat_i64(390625)), splat_i64(390625));
        magnitude = _mm256_add_epi64(magnitude, _mm256_slli_epi64(high, 16));
    }
    let negative = _mm256_cmpgt_epi64(signs, splat_i64(0));
    Some(_mm256_sub_epi64(_mm256_xor_si256(magnitude, negative), negative))
}

/// Loads the 16 bytes before each of `ends` in reverse order, eight per lane of each vector.
#[inline(always)]
unsafe fn load_reversed(bytes: *const u8, ends: [usize; 4]) -> [__m256i; 2] {
    let reverse = _mm_set_epi64x(0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f);
    let reverse = _mm256_broadcastsi128_si256(reverse);
    let to_ptr = |lane: usize| bytes.add(ends[lane] - 16).cast();
    let even = _mm256_shuffle_epi8(_mm256_loadu2_m128i(to_ptr(2), to_ptr(0)), reverse);
    let odd = _mm256_shuffle_epi8(_mm256_loadu2_m128i(to_ptr(3), to_ptr(1)), reverse);
    [_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd)]
}

/// Parses up to eight reversed digits in each lane of `bytes`.
///
/// A lane of `active` is -1 while its integer has more digits. The first non-digit sets it to 0.
/// If that byte is `-`, the lane of `signs` becomes positive.
#[inline(always)]
unsafe fn parse_digit_group(bytes: __m256i, active: &mut __m256i, signs: &mut __m256i) -> __m256i {
    let non_digits = _mm256_cmpgt_epi8(splat_u8(b'0'), bytes);
    // Adding -1 sets every bit below the first non-digit.
    let mask = _mm256_add_epi64(non_digits, *active);
    let is_minus = _mm256_cmpeq_epi8(bytes, splat_u8(b'-'));
    // Only the first non-digit has a clear bit in `mask`.
    *signs = _mm256_or_si256(*signs, _mm256_andnot_si256(mask, is_minus));
    *active = _mm256_and_si256(*active, _mm256_cmpeq_epi64(non_digits, splat_i64(0)));
    // Mask out the arbitrary bytes that precede the integer.
    let digits = _mm256_andnot_si256(non_digits, _mm256_and_si256(bytes, mask));
    let digits = _mm256_subs_epu8(digits, splat_u8(b'0'));
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16((10 << 8) | 1));
    let quads = _mm256_madd_epi16(pairs, _mm256_set1_epi32((100 << 16) | 1));
    let high = _mm256_mul_epu32(_mm256_srli_epi64(quads, 32), splat_i64(10_000));
    _mm256_add_epi64(high, _mm256_and_si256(quads, splat_i64(0xffff)))
}

#[inline(always)]
unsafe fn splat_i64(value: i64) -> __m256i {
    _mm256_set1_epi64x(value)
}

#[inline(always)]
unsafe fn splat_u8(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

#[inline(always)]
unsafe fn is_nonzero(vector: __m256i) -> bool {
    _mm256_testz_si256(vector, vector) == 0
}
