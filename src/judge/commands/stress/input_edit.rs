//! Editing a normalized input, for the shrinker.
//!
//! A normalized input is a byte string, so it takes no more memory than the original. Each token
//! is followed by exactly one space or newline. In this module, a token includes that separator.

use std::ops::Range;

/// The unit that an input is split into.
#[derive(Clone, Copy)]
pub enum Granularity {
    Line,
    Token,
}

impl Granularity {
    fn split(self, input: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
        input.split_inclusive(move |&byte| match self {
            Granularity::Line => byte == b'\n',
            Granularity::Token => byte == b'\n' || byte == b' ',
        })
    }

    pub fn count(self, input: &[u8]) -> usize {
        self.split(input).count()
    }

    /// Converts `indexes`, a zero-based range of lines or tokens, to a byte range in `input`.
    pub fn find_byte_range(self, input: &[u8], indexes: Range<usize>) -> Range<usize> {
        let mut lengths = self.split(input).map(<[u8]>::len);
        let start: usize = lengths.by_ref().take(indexes.start).sum();
        start..start + lengths.take(indexes.len()).sum::<usize>()
    }
}

pub fn normalize_input(original: Vec<u8>) -> Vec<u8> {
    let mut input = Vec::with_capacity(original.len() + 1);
    for line in original.split(|&byte| byte == b'\n') {
        for token in line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()) {
            input.extend(token);
            input.push(b' ');
        }
        end_line(&mut input);
    }
    input
}

/// Ends the last line of `input` if the `removed` bytes that followed it contain a newline.
pub fn preserve_newline(input: &mut [u8], removed: &[u8]) {
    if removed.contains(&b'\n') {
        end_line(input);
    }
}

fn end_line(input: &mut [u8]) {
    if let Some(last) = input.last_mut() {
        *last = b'\n';
    }
}

/// Appends `tokens` to `input`, with `transform` applied to each integer.
pub fn push_mapped_numbers(input: &mut Vec<u8>, tokens: &[u8], transform: impl Fn(i128) -> i128) {
    for token in Granularity::Token.split(tokens) {
        match parse_integer(token) {
            Some(number) => {
                input.extend(transform(number).to_string().bytes());
                input.extend(token.last());
            }
            None => input.extend(token),
        }
    }
}

/// Returns the largest absolute value of an integer in `tokens`, or 0 if there is none.
pub fn find_max_magnitude(tokens: &[u8]) -> i128 {
    Granularity::Token.split(tokens).filter_map(parse_integer).map(i128::abs).max().unwrap_or(0)
}

/// Returns the byte ranges of the integers in `head` that may be a length prefix of at least
/// `min_length`. It considers the first two tokens, and the first token of the last two lines.
pub fn find_length_prefixes(head: &[u8], min_length: i128) -> Vec<Range<usize>> {
    let second_token = Granularity::Token.find_byte_range(head, 1..2);
    let mut starts = vec![0, second_token.start];
    let mut line_start = head.len();
    for line in Granularity::Line.split(head).rev().take(2) {
        line_start -= line.len();
        if line_start >= second_token.end {
            starts.push(line_start);
        }
    }
    let mut ranges = Vec::new();
    for start in starts {
        let end = start + Granularity::Token.find_byte_range(&head[start..], 0..1).end;
        if parse_integer(&head[start..end]).is_some_and(|value| value >= min_length) {
            ranges.push(start..end);
        }
    }
    ranges
}

/// Parses a canonical decimal integer. A token such as 0011 is rejected: it may be a bit string.
fn parse_integer(token: &[u8]) -> Option<i128> {
    let text = std::str::from_utf8(token.split_last()?.1).ok()?;
    let is_canonical = text == "0" || !text.trim_start_matches('-').starts_with(['0', '+']);
    text.parse().ok().filter(|&number| is_canonical && number != i128::MIN)
}
