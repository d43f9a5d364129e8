//! Comparing the actual output with the expected output.
//!
//! A text is a sequence of tokens, with a possibly empty whitespace run before each and one at the
//! end. The `CompareMode` decides which whitespace runs and which tokens are equal.

use super::reader::{LookaheadReader, TextFile, LOOK_AHEAD};
use super::tolerance::are_close;
use crate::sites::CompareMode;
use std::io::Result;

#[derive(Clone, Copy)]
pub struct Comparator {
    pub mode: CompareMode,
    /// The maximum absolute or relative error between two numbers.
    pub tolerance: Option<f64>,
}

/// The byte offsets of a difference in the normalized actual and expected outputs.
#[derive(Clone, Copy)]
pub struct Mismatch {
    pub actual: u64,
    pub expected: u64,
}

/// The first whitespace mismatch and the first token mismatch. The comparison ends at the latter.
#[derive(Default)]
pub struct Mismatches {
    pub whitespace: Option<Mismatch>,
    pub token: Option<Mismatch>,
}

impl Mismatches {
    pub fn is_empty(&self) -> bool {
        self.whitespace.is_none() && self.token.is_none()
    }
}

/// Readers that advance in step through the actual and expected outputs.
struct ReaderPair<'a> {
    actual: LookaheadReader<'a>,
    expected: LookaheadReader<'a>,
}

/// Whether `actual` and `expected` are byte-for-byte equal. This is the fast path.
pub fn are_identical(actual: TextFile, expected: TextFile) -> Result<bool> {
    let mut pair = ReaderPair { actual: actual.open_reader()?, expected: expected.open_reader()? };
    loop {
        let actual = pair.actual.fill_buf()?;
        let expected = pair.expected.fill_buf()?;
        let length = actual.len().min(expected.len());
        if length == 0 || actual[..length] != expected[..length] {
            return pair.is_eof();
        }
        pair.advance(length);
    }
}

impl Comparator {
    pub fn find_mismatches(
        self,
        actual: LookaheadReader,
        expected: LookaheadReader,
    ) -> Result<Mismatches> {
        let mut pair = ReaderPair { actual, expected };
        let mut mismatches = Mismatches::default();
        while mismatches.token.is_none() && !pair.is_eof()? {
            pair.skip_common_tokens()?;
            mismatches.whitespace = mismatches.whitespace.or(self.compare_whitespace(&mut pair)?);
            mismatches.token = self.compare_tokens(&mut pair)?;
        }
        Ok(mismatches)
    }

    /// Consumes a whitespace run from each reader. Returns a mismatch that `mode` does not ignore.
    fn compare_whitespace(self, pair: &mut ReaderPair) -> Result<Option<Mismatch>> {
        let mut mismatch = self.skip_common_whitespace(pair)?;
        match self.mode {
            CompareMode::Exact => {}
            CompareMode::Tokens | CompareMode::Kattis => mismatch = None,
            CompareMode::Neuq => {
                pair.skip_while(|byte| byte == b'\n')?;
                if pair.is_eof()? {
                    return Ok(None);
                }
            }
            CompareMode::Lines | CompareMode::Luogu => {
                while mismatch.is_some() && self.skip_line_endings(pair)? {
                    mismatch = self.skip_common_whitespace(pair)?;
                }
                pair.skip_while(|byte| byte == b'\n' || self.is_trailing_whitespace(byte))?;
                if pair.is_eof()? {
                    return Ok(None);
                }
            }
        }
        pair.skip_while(|byte| self.is_separator(byte))?;
        Ok(mismatch)
    }

    /// Consumes a token from each reader, or returns their mismatch. A token of `LOOK_AHEAD` bytes
    /// or more is compared in chunks, without the tolerance.
    fn compare_tokens(self, pair: &mut ReaderPair) -> Result<Option<Mismatch>> {
        let mut is_single_chunk = true;
        loop {
            let actual = pair.actual.peek_while(|byte| !self.is_separator(byte))?;
            let expected = pair.expected.peek_while(|byte| !self.is_separator(byte))?;
            let may_continue = actual.len().max(expected.len()) == LOOK_AHEAD;
            is_single_chunk &= !may_continue;
            let is_equal = self.is_same_text(actual, expected)
                || is_single_chunk
                    && self
                        .tolerance
                        .is_some_and(|tolerance| are_close(actual, expected, tolerance));
            if !is_equal {
                let prefix_length = measure_common_prefix(actual, expected);
                pair.advance(prefix_length);
                return Ok(Some(pair.position()));
            }
            let actual_length = actual.len();
            let expected_length = expected.len();
            pair.actual.consume(actual_length);
            pair.expected.consume(expected_length);
            if !may_continue {
                return Ok(None);
            }
        }
    }

    /// Consumes the common whitespace prefix. Returns a mismatch if either reader has more.
    fn skip_common_whitespace(self, pair: &mut ReaderPair) -> Result<Option<Mismatch>> {
        loop {
            let actual = pair.actual.peek()?.filter(|&byte| self.is_separator(byte));
            let expected = pair.expected.peek()?.filter(|&byte| self.is_separator(byte));
            if actual != expected {
                return Ok(Some(pair.position()));
            } else if actual.is_none() {
                return Ok(None);
            }
            pair.advance(1);
        }
    }

    /// Consumes trailing whitespace from each reader. If both are then at a newline, consumes it
    /// and returns true.
    fn skip_line_endings(self, pair: &mut ReaderPair) -> Result<bool> {
        pair.skip_while(|byte| self.is_trailing_whitespace(byte))?;
        let both_at_newline =
            pair.actual.peek()? == Some(b'\n') && pair.expected.peek()? == Some(b'\n');
        if both_at_newline {
            pair.advance(1);
        }
        Ok(both_at_newline)
    }

    #[inline]
    fn is_separator(self, byte: u8) -> bool {
        is_space(byte) || byte == 0 && self.mode == CompareMode::Luogu
    }

    /// Whether `mode` ignores `byte` at the end of a line.
    fn is_trailing_whitespace(self, byte: u8) -> bool {
        match self.mode {
            CompareMode::Luogu => matches!(byte, b' ' | b'\r' | 0),
            _ => is_space(byte) && byte != b'\n',
        }
    }

    fn is_same_text(self, actual: &[u8], expected: &[u8]) -> bool {
        actual == expected
            || self.mode == CompareMode::Kattis && actual.eq_ignore_ascii_case(expected)
    }
}

impl ReaderPair<'_> {
    fn position(&self) -> Mismatch {
        Mismatch { actual: self.actual.position(), expected: self.expected.position() }
    }

    fn is_eof(&mut self) -> Result<bool> {
        Ok(self.actual.peek()?.is_none() && self.expected.peek()?.is_none())
    }

    fn advance(&mut self, length: usize) {
        self.actual.consume(length);
        self.expected.consume(length);
    }

    fn skip_while(&mut self, predicate: impl Fn(u8) -> bool) -> Result<()> {
        self.actual.skip_while(&predicate)?;
        self.expected.skip_while(&predicate)
    }

    /// Consumes the common prefix of both buffers, up to the end of its last complete token.
    fn skip_common_tokens(&mut self) -> Result<()> {
        let actual = self.actual.fill_buf()?;
        let expected = self.expected.fill_buf()?;
        let mut length = measure_common_prefix(actual, expected);
        let is_space_at =
            |text: &[u8], index: usize| text.get(index).is_some_and(|&byte| is_space(byte));
        // Back up to the end of a token that whitespace follows in both buffers.
        while length > 0
            && (is_space_at(actual, length - 1)
                || !is_space_at(actual, length)
                || !is_space_at(expected, length))
        {
            length -= 1;
        }
        self.advance(length);
        Ok(())
    }
}

#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Returns the length in bytes of the longest common prefix of `left` and `right`.
fn measure_common_prefix(left: &[u8], right: &[u8]) -> usize {
    const BLOCK_SIZE: usize = 256;
    let max_length = left.len().min(right.len());
    let mut length = 0;
    while length + BLOCK_SIZE <= max_length
        && left[length..][..BLOCK_SIZE] == right[length..][..BLOCK_SIZE]
    {
        length += BLOCK_SIZE;
    }
    while length < max_length && left[length] == right[length] {
        length += 1;
    }
    length
}
