//! Format-independent test case reduction, in the style of delta debugging.
//!
//! The shrinker removes chunks of lines and of tokens, largest first, and moves integers toward
//! zero. It stops when no edit preserves the failure. A validator must reject malformed inputs.

use super::input_edit::{self, Granularity};
use crate::error::Result;
use std::ops::Range;
use std::time::{Duration, Instant};

/// After this timeout, the smallest failing input so far is the result.
const SHRINK_TIMEOUT: Duration = Duration::from_secs(60);
/// Chunks up to this size are tried at every index.
const MAX_EXHAUSTIVE_CHUNK_SIZE: usize = 3;

struct Shrinker<F> {
    /// The smallest failing input so far, normalized by [`input_edit::normalize_input`].
    best: Vec<u8>,
    has_improved: bool,
    is_failing: F,
    start_time: Instant,
}

/// Calls `is_failing` on reductions of `input`. The last one that it accepts is the result.
pub fn shrink(input: Vec<u8>, is_failing: impl FnMut(&[u8]) -> Result<bool>) -> Result<()> {
    let best = input_edit::normalize_input(input);
    let mut shrinker =
        Shrinker { best, has_improved: true, is_failing, start_time: Instant::now() };
    while std::mem::take(&mut shrinker.has_improved) {
        for chunk_size in list_chunk_sizes(Granularity::Token.count(&shrinker.best)) {
            shrinker.remove_chunks(Granularity::Line, chunk_size)?;
            shrinker.remove_chunks(Granularity::Token, chunk_size)?;
            shrinker.reduce_numbers(chunk_size)?;
        }
    }
    Ok(())
}

/// Half of `token_count`, a quarter and so on, then `MAX_EXHAUSTIVE_CHUNK_SIZE` down to 1.
fn list_chunk_sizes(token_count: usize) -> impl Iterator<Item = usize> {
    let halves = std::iter::successors(Some(token_count / 2), |chunk_size| Some(chunk_size / 2));
    halves
        .take_while(|&chunk_size| chunk_size > MAX_EXHAUSTIVE_CHUNK_SIZE)
        .chain((1..=MAX_EXHAUSTIVE_CHUNK_SIZE).rev())
}

/// Returns the distance between successive chunks of `chunk_size`.
fn compute_stride(chunk_size: usize) -> usize {
    if chunk_size > MAX_EXHAUSTIVE_CHUNK_SIZE {
        chunk_size
    } else {
        1
    }
}

impl<F: FnMut(&[u8]) -> Result<bool>> Shrinker<F> {
    /// Replaces `best` with `candidate` if it still fails. Returns whether it did.
    fn try_candidate(&mut self, candidate: Vec<u8>) -> Result<bool> {
        self.check_timeout()?;
        let is_failing = (self.is_failing)(&candidate)?;
        if is_failing {
            self.best = candidate;
            self.has_improved = true;
        }
        Ok(is_failing)
    }

    fn check_timeout(&self) -> Result<()> {
        if self.start_time.elapsed() > SHRINK_TIMEOUT {
            return Err(format!("timeout of {SHRINK_TIMEOUT:?} exceeded").into());
        }
        Ok(())
    }

    /// Tries to remove `chunk_size` lines or tokens at a time.
    fn remove_chunks(&mut self, granularity: Granularity, chunk_size: usize) -> Result<()> {
        // Iterate backward, so that a removal does not shift the remaining indexes.
        let mut end = granularity.count(&self.best);
        while end >= chunk_size {
            let chunk = granularity.find_byte_range(&self.best, end - chunk_size..end);
            let is_removed = self.remove_chunk(chunk, chunk_size as i128)?;
            end -= if is_removed { chunk_size } else { compute_stride(chunk_size) };
        }
        Ok(())
    }

    /// Tries to remove the byte range `chunk`, which has `chunk_size` lines or tokens. It first
    /// also subtracts `chunk_size` from a preceding length prefix, and optionally from the
    /// following integers, whose values may depend on their index.
    fn remove_chunk(&mut self, chunk: Range<usize>, chunk_size: i128) -> Result<bool> {
        for prefix in input_edit::find_length_prefixes(&self.best[..chunk.start], chunk_size) {
            for shift in [0, chunk_size] {
                let mut candidate = self.best[..prefix.start].to_vec();
                let length_token = &self.best[prefix.clone()];
                input_edit::push_mapped_numbers(&mut candidate, length_token, |n| n - chunk_size);
                candidate.extend(&self.best[prefix.end..chunk.start]);
                input_edit::preserve_newline(&mut candidate, &self.best[chunk.clone()]);
                let tail = &self.best[chunk.end..];
                input_edit::push_mapped_numbers(&mut candidate, tail, |n| n.saturating_sub(shift));
                if self.try_candidate(candidate)? {
                    return Ok(true);
                }
            }
        }
        let mut candidate = self.best[..chunk.start].to_vec();
        input_edit::preserve_newline(&mut candidate, &self.best[chunk.clone()]);
        candidate.extend(&self.best[chunk.end..]);
        self.try_candidate(candidate)
    }

    /// Reduces whole chunks, because sorted or equal integers often cannot change individually.
    fn reduce_numbers(&mut self, chunk_size: usize) -> Result<()> {
        let token_count = Granularity::Token.count(&self.best);
        for end in (1..=token_count).rev().step_by(compute_stride(chunk_size)) {
            self.check_timeout()?;
            self.reduce_chunk_numbers(end.saturating_sub(chunk_size)..end)?;
        }
        Ok(())
    }

    /// Moves the integers at `token_indexes` toward zero. `step` halves after each rejected edit.
    fn reduce_chunk_numbers(&mut self, token_indexes: Range<usize>) -> Result<()> {
        let mut step = i128::MAX;
        loop {
            let chunk = Granularity::Token.find_byte_range(&self.best, token_indexes.clone());
            step = step.min(input_edit::find_max_magnitude(&self.best[chunk.clone()]));
            if step == 0 {
                return Ok(());
            }
            let mut candidate = self.best[..chunk.start].to_vec();
            let tokens = &self.best[chunk.clone()];
            input_edit::push_mapped_numbers(&mut candidate, tokens, |n| n - n.clamp(-step, step));
            candidate.extend(&self.best[chunk.end..]);
            if !self.try_candidate(candidate)? {
                step /= 2;
            }
        }
    }
}
