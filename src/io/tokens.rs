//! The tokenizer. A token is a maximal sequence of non-whitespace bytes.
//!
//! Each method first looks ahead to find the length of its text, and then consumes that text.

use super::buffer::{is_whitespace, CTRL_Z};
use super::{Io, Result};
use std::convert::{TryFrom, TryInto};
use std::ops::{Bound, RangeBounds};

/// The maximum length of a numeric token.
pub const MAX_TOKEN_BYTES: usize = 1 << 16;
/// The maximum length of a string token, a line or a sequence of whitespace.
pub const MAX_TEXT_BYTES: usize = 1 << 26;

impl Io {
    /// Reads an integer within `range`. `T` can have up to 64 bits. `label` names the value in the
    /// error message, as in "the number of discs".
    #[inline(always)]
    pub fn read<T>(&mut self, label: &str, range: impl RangeBounds<T>) -> Result<T>
    where
        T: Copy + TryFrom<i128> + TryInto<i128>,
    {
        let (min, max) = resolve_bounds(&range);
        let value = match self.input.try_parse_integer(min < 0) {
            Some(value) => Some(value),
            None => self.read_token()?.and_then(|token| token.parse().ok()),
        };
        match value.filter(|value| (min..=max).contains(value)).map(T::try_from) {
            Some(Ok(value)) => Ok(value),
            _ => Err(self.reject_integer(label, min, max)),
        }
    }

    /// Reads `count` integers, each as [`Io::read`] does.
    pub fn read_vec<T, R>(&mut self, label: &str, count: usize, range: R) -> Result<Vec<T>>
    where
        T: Copy + TryFrom<i128> + TryInto<i128>,
        R: RangeBounds<T> + Clone,
    {
        // Do not preallocate: an invalid `count` can be huge.
        let mut values = Vec::new();
        for _ in 0..count {
            values.push(self.read(label, range.clone())?);
        }
        Ok(values)
    }

    /// Whether no token remains before EOF. It consumes no input.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        Ok(!self.input.has_text_after(0) && self.is_eof_after(0)?)
    }

    /// Whether only whitespace and Ctrl-Z follow the next `offset` bytes.
    fn is_eof_after(&mut self, offset: usize) -> Result<bool> {
        while !self.input.has_text_after(offset) {
            if self.input.is_eof {
                return Ok(true);
            }
            if self.input.unread().len() > offset + MAX_TEXT_BYTES {
                return Err(self.reject_length("whitespace"));
            }
            self.refill_input()?;
        }
        Ok(false)
    }

    /// Returns `None` if the token exceeds `MAX_TOKEN_BYTES` or is not UTF-8.
    pub(super) fn read_token(&mut self) -> Result<Option<&str>> {
        let token = self.consume_token(MAX_TOKEN_BYTES)?;
        Ok(std::str::from_utf8(token).ok().filter(|text| text.len() <= MAX_TOKEN_BYTES))
    }

    /// Skips whitespace and consumes the next token. At EOF, the token is empty.
    pub(super) fn consume_token(&mut self, max_bytes: usize) -> Result<&[u8]> {
        if self.at_end()? {
            return self.consume_until(0, |_| true);
        }
        self.consume_until(usize::MAX, |byte| !is_whitespace(byte))?;
        self.consume_until(max_bytes, is_whitespace)
    }

    /// Consumes the bytes before the first one that satisfies `is_end`, up to `max_bytes + 1` of
    /// them. A Ctrl-Z that marks EOF is never consumed.
    pub(super) fn consume_until<F>(&mut self, max_bytes: usize, is_end: F) -> Result<&[u8]>
    where
        F: Fn(u8) -> bool,
    {
        let mut length = 0;
        while length <= max_bytes {
            match self.input.unread().get(length).copied() {
                Some(byte) if is_end(byte) => break,
                Some(CTRL_Z) if self.is_eof_after(length)? => break,
                Some(_) => length += 1,
                None if self.input.is_eof => break,
                None => self.refill_input()?,
            }
        }
        self.input.consume(length);
        Ok(self.input.last_token())
    }

    /// Flushes the output, then blocks until stdin has more bytes or EOF.
    #[cold]
    fn refill_input(&mut self) -> Result<()> {
        self.flush()?;
        self.input.fill().map_err(|error| self.bad_input(error))
    }
}

/// The inclusive minimum and maximum of `range`. An unbounded end is the limit of `T`.
#[inline(always)]
fn resolve_bounds<T>(range: &impl RangeBounds<T>) -> (i128, i128)
where
    T: Copy + TryFrom<i128> + TryInto<i128>,
{
    let bits = 8 * std::mem::size_of::<T>().min(8);
    let type_min = if T::try_from(-1).is_ok() { -1 << (bits - 1) } else { 0 };
    let type_max = type_min + (1 << bits) - 1;
    let to_inclusive = |bound: Bound<&T>, step: i128| match bound {
        Bound::Included(&end) => end.try_into().ok(),
        Bound::Excluded(&end) => end.try_into().ok().map(|end: i128| end + step),
        Bound::Unbounded => None,
    };
    let min = to_inclusive(range.start_bound(), 1).unwrap_or(type_min);
    let max = to_inclusive(range.end_bound(), -1).unwrap_or(type_max);
    (min, max)
}
