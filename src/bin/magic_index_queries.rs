//! # Fixed points
//!
//! For each offset a, find a fixed point of a sorted array: an index i with x_i + a = i.
//!
//! Judge: <https://jutge.org/problems/P34682>
//! Input: n and n strictly increasing values x. Then m and m offsets a. This repeats until EOF.
//! Output: `Sequence #c`. For each a, the smallest fixed point, from 1. An empty line.
//!
//! Technique: binary search. The values are distinct, so x_i + a - i is non-decreasing in i. Search
//! for its first 0, as in `magic_index.rs`.
//!
//! In a large array, cache misses dominate. So a batch of searches is interleaved, which overlaps
//! their memory latency.

use oj::io::array::{self, Order};
use oj::io::{self, Io, Result};

const MAX_COUNT: u64 = 100_000_000;
const BATCH_SIZE: usize = 16;

fn main() {
    io::each_case(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let count = io.read("the number of values", 0..=MAX_COUNT)?;
    let values = array::read(io, "a value", count, Order::Increasing)?;
    let count = io.read("the number of offsets", 0..=MAX_COUNT)?;
    let offsets = array::read(io, "an offset", count, Order::Any)?;
    io.line(("Sequence #", io.case()))?;
    for batch in offsets.chunks(BATCH_SIZE) {
        // Pad the last batch with zeros.
        let full_batch = std::array::from_fn(|i| *batch.get(i).unwrap_or(&0));
        for (&offset, index) in batch.iter().zip(find_lower_bounds(&values, &full_batch)) {
            if index < values.len() && compute_difference(&values, index, offset) == 0 {
                io.line(("fixed point for ", offset, ": ", index + 1))?;
            } else {
                io.line(("no fixed point for ", offset))?;
            }
        }
    }
    io.line("")
}

/// x_i + a - i, where i = `index` + 1. The sum may overflow an `i64`.
fn compute_difference(values: &[i64], index: usize, offset: i64) -> i128 {
    i128::from(values[index]) - (index + 1) as i128 + i128::from(offset)
}

/// For each offset, the first index with a non-negative difference, or else the last index.
fn find_lower_bounds(values: &[i64], offsets: &[i64; BATCH_SIZE]) -> [usize; BATCH_SIZE] {
    // Each answer is in `low..low + width`.
    let mut lows = [0; BATCH_SIZE];
    let mut width = values.len();
    while width > 1 {
        let half = width / 2;
        for (low, &offset) in lows.iter_mut().zip(offsets) {
            // Branchless: `mask` is all ones for a negative difference, and 0 otherwise.
            let mask = (compute_difference(values, *low + half - 1, offset) >> 127) as usize;
            *low += half & mask;
        }
        width -= half;
    }
    lows
}
