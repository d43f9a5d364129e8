//! # Magic index
//!
//! Find a magic index (a fixed point) of a sorted array: an index i with `A[i] = i`.
//!
//! Input: n, then n sorted integers, for each case. Duplicates are allowed.
//! Output: the smallest magic index, from 0. If there is none, `-1`.
//!
//! Technique for distinct values: binary search. One step to the right adds 1 to the index, and at
//! least 1 to the value. So `A[i] - i` is non-decreasing, and we search for its first 0.
//!
//! Technique for duplicates: a skipping search. Binary search is wrong here: in `2 2 2` the middle
//! value is too high, but the answer is to its right. If `A[i] > i`, all later values are at least
//! `A[i]`, so no index below `A[i]` can match. The worst case is O(n).
//!
//! The array is searched in chunks as it is read, in O(1) memory.

use oj::io::array::{self, Order};
use oj::io::{self, Io, Result};

fn main() {
    io::each_case(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let count = io.read("the number of values", 0..)?;
    let mut magic_index = None;
    array::read_chunks(io, "a value", count, Order::Sorted, |chunk| {
        magic_index = magic_index.or_else(|| match chunk.order {
            Order::Increasing => binary_search(chunk.values, chunk.start as i64),
            _ => search_with_duplicates(chunk.values, chunk.start as i64),
        });
    })?;
    writeln!(io, "{}", magic_index.unwrap_or(-1))
}

/// For distinct values, in O(log n). `values[0]` has the index `start` in the whole array.
fn binary_search(values: &[i64], start: i64) -> Option<i64> {
    let (mut low, mut high) = (0, values.len());
    while low < high {
        let middle = (low + high) / 2;
        if values[middle] < start + middle as i64 {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    let index = start + low as i64;
    (values.get(low) == Some(&index)).then_some(index)
}

/// The skipping search, in O(n).
fn search_with_duplicates(values: &[i64], start: i64) -> Option<i64> {
    // A matching index is also a value, so it cannot exceed the last value.
    let max_index = (start + values.len() as i64 - 1).min(*values.last()?);
    let mut index = start;
    while index <= max_index {
        let value = values[(index - start) as usize];
        if value == index {
            return Some(index);
        }
        index = value.max(index + 1);
    }
    None
}
