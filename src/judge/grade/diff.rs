//! Formatting a mismatch between the actual and expected outputs.

use super::comparator::Mismatch;
use super::reader::{TextFile, LOOK_AHEAD};
use crate::escape::{escape, measure_display_width, pluralize};
use crate::fs::strip_bom;
use std::io::Result;

/// The number of bytes of a line that are shown on each side of a mismatch.
const CONTEXT_BYTES: usize = 36;

/// Excerpts of the actual and expected outputs around one mismatch.
pub struct Diff {
    actual: Excerpt,
    expected: Excerpt,
}

/// The bytes of one output around a mismatch.
struct Excerpt {
    bytes: Vec<u8>,
    /// The offset of the mismatch in `bytes`.
    offset: usize,
    /// The position of the mismatch in the whole output.
    position: Position,
    /// The number of lines in the whole output.
    line_count: usize,
}

/// A zero-based line and column. Columns count UTF-8 characters.
#[derive(Clone, Copy, Default)]
struct Position {
    line: usize,
    column: usize,
}

impl Diff {
    pub fn new(mismatch: Mismatch, actual: TextFile, expected: TextFile) -> Result<Diff> {
        Ok(Diff {
            actual: Excerpt::new(mismatch.actual, actual)?,
            expected: Excerpt::new(mismatch.expected, expected)?,
        })
    }

    pub fn line_number(&self) -> usize {
        self.actual.position.line + 1
    }

    pub fn describe(&self) -> String {
        // The line counts explain this mismatch only if one output has no more lines here.
        let position = self.actual.position;
        let is_past_last_line = position.column == 0
            && position.line >= self.actual.line_count.min(self.expected.line_count);
        let mut causes = Vec::from_iter(self.describe_invisible_difference().map(String::from));
        let mut footer = String::new();
        match self.describe_line_count_mismatch() {
            Some(description) if is_past_last_line => causes.push(description),
            Some(description) => footer = format!("the whole output has {description}\n"),
            None => {}
        }
        let cause = if causes.is_empty() { "the text differs".into() } else { causes.join("; ") };
        let column = position.column + 1;
        let expected_prefix = self.expected.format_prefix();
        let actual_prefix = self.actual.format_prefix();
        let mut text = format!("line {}, column {column}: {cause}\n", self.line_number());
        text += &format!("expected: {expected_prefix}{}\n", self.expected.format_suffix());
        text += &format!("actual:   {actual_prefix}{}\n", self.actual.format_suffix());
        text += &format!("          {}^\n", " ".repeat(measure_display_width(&actual_prefix)));
        text + &footer
    }

    /// Describes a mismatch in whitespace or in non-printing characters, if this is one.
    fn describe_invisible_difference(&self) -> Option<&'static str> {
        let actual = self.actual.suffix();
        let expected = self.expected.suffix();
        match (actual, expected) {
            ([b'\r', ..], _) => Some("the output has a carriage return (CR)"),
            (_, [b'\r', ..]) => Some("the expected output has a bare carriage return (CR)"),
            _ if strip_bom(actual) != actual => Some("the output has a byte-order mark (BOM)"),
            ([b'\t', ..], [] | [b'\n', ..]) if is_line_end(actual) => {
                Some("the output has a trailing tab")
            }
            ([b' ', ..], [] | [b'\n', ..]) if is_line_end(actual) => {
                Some("the output has a trailing space")
            }
            ([] | [b'\n', ..], [b' ' | b'\t', ..]) if is_line_end(expected) => {
                Some("the expected output has a trailing space")
            }
            _ if self.actual.bytes.is_empty() => Some("the output is empty"),
            ([], [b'\n', ..]) if !self.actual.bytes.ends_with(b"\n") => {
                Some("missing newline at the end of the output")
            }
            _ => None,
        }
    }

    fn describe_line_count_mismatch(&self) -> Option<String> {
        let actual_count = self.actual.line_count;
        let expected_count = self.expected.line_count;
        let noun = if actual_count < expected_count { "missing line" } else { "extra line" };
        let difference = pluralize(actual_count.abs_diff(expected_count), noun);
        (actual_count != expected_count)
            .then(|| format!("{difference} (expected {expected_count}, found {actual_count})"))
    }
}

impl Excerpt {
    fn new(mismatch_offset: u64, text: TextFile) -> Result<Excerpt> {
        let mut reader = text.open_reader()?;
        let mut position = Position::default();
        let start_offset = mismatch_offset.saturating_sub(2 * CONTEXT_BYTES as u64);
        reader.skip_to(start_offset, |chunk| position.advance(chunk))?;
        let buffer = reader.fill_buf()?;
        let bytes = buffer[..buffer.len().min(LOOK_AHEAD)].to_vec();
        let offset = floor_char_boundary(&bytes, (mismatch_offset - reader.position()) as usize);

        let mut end = position;
        reader.skip_to(u64::MAX, |chunk| end.advance(chunk))?;
        let line_count = end.line + usize::from(end.column > 0);
        position.advance(&bytes[..offset]);
        Ok(Excerpt { bytes, offset, position, line_count })
    }

    fn suffix(&self) -> &[u8] {
        &self.bytes[self.offset..]
    }

    /// Escapes the line before the mismatch, truncated to about `CONTEXT_BYTES`.
    fn format_prefix(&self) -> String {
        let line = slice_last_line(&self.bytes[..self.offset]);
        let start = floor_char_boundary(line, line.len().saturating_sub(CONTEXT_BYTES));
        format!("{}{}", if start > 0 { "..." } else { "" }, escape(&line[start..]))
    }

    /// Escapes the line from the mismatch on, truncated to `CONTEXT_BYTES`.
    fn format_suffix(&self) -> String {
        let suffix = self.suffix();
        let context = &suffix[..floor_char_boundary(suffix, suffix.len().min(CONTEXT_BYTES))];
        match context.iter().position(|&byte| byte == b'\n') {
            Some(newline) => escape(&context[..=newline]),
            None if context.len() == suffix.len() => escape(context) + "<end>",
            None => escape(context) + "...",
        }
    }
}

impl Position {
    fn advance(&mut self, chunk: &[u8]) {
        let line = slice_last_line(chunk);
        if line.len() < chunk.len() {
            self.line += chunk.iter().filter(|&&byte| byte == b'\n').count();
            self.column = 0;
        }
        self.column += line.iter().filter(|&&byte| !is_continuation_byte(byte)).count();
    }
}

/// Whether `suffix` has only whitespace before its first newline or its end.
fn is_line_end(suffix: &[u8]) -> bool {
    suffix.iter().find(|byte| !b" \t\r".contains(byte)).map_or(true, |&byte| byte == b'\n')
}

fn slice_last_line(text: &[u8]) -> &[u8] {
    text.rsplit(|&byte| byte == b'\n').next().unwrap_or(text)
}

/// Returns the offset of the first byte of the UTF-8 character that contains `offset`.
fn floor_char_boundary(text: &[u8], offset: usize) -> usize {
    let is_start =
        |&index: &usize| !text.get(index).is_some_and(|&byte| is_continuation_byte(byte));
    (offset.saturating_sub(3)..=offset).rfind(is_start).unwrap_or(offset)
}

fn is_continuation_byte(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
