//! The input buffer: bytes from stdin, and the read position in them.

use std::io::{stdin, ErrorKind, Read, Result};

/// The buffer grows beyond this only for a long token, line or sequence of whitespace.
const INITIAL_CAPACITY: usize = 1 << 17;
/// The UTF-8 byte-order mark. Some Windows programs write it at the start of a file.
const BOM: &[u8] = b"\xef\xbb\xbf";
/// The DOS EOF marker. Some Windows programs write it at the end of a file.
pub const CTRL_Z: u8 = 0x1a;

/// A sliding window over stdin.
#[derive(Default)]
pub struct InputBuffer {
    /// `bytes[..filled]` came from stdin. The rest is spare capacity.
    bytes: Vec<u8>,
    filled: usize,
    /// `bytes[token_start..position]` is the last token. The bytes after it are unread.
    token_start: usize,
    position: usize,
    /// `bytes[text_end..filled]` holds only whitespace and Ctrl-Z.
    text_end: usize,
    /// The number of newlines before `position`.
    newline_count: u64,
    /// Whether the program has consumed any input.
    pub has_read: bool,
    pub is_eof: bool,
}

impl InputBuffer {
    pub fn new() -> Self {
        Self { bytes: vec![0; INITIAL_CAPACITY], ..Self::default() }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.position..self.filled]
    }

    pub fn last_token(&self) -> &[u8] {
        &self.bytes[self.token_start..self.position]
    }

    /// All buffered bytes, and the index of the first unread one.
    #[inline]
    pub fn bytes_and_position(&self) -> (&[u8], usize) {
        (&self.bytes[..self.filled], self.position)
    }

    /// The 1-based number of the current line.
    pub fn line_number(&self) -> u64 {
        self.newline_count + 1
    }

    /// Whether the buffer holds a token byte at or after `position + offset`.
    #[inline]
    pub fn has_text_after(&self, offset: usize) -> bool {
        self.position + offset < self.text_end
    }

    /// Marks the next `length` bytes as read. They become the last token.
    pub fn consume(&mut self, length: usize) {
        let newlines = self.unread()[..length].iter().filter(|&&byte| byte == b'\n');
        self.advance_to(self.position, self.position + length, newlines.count() as u64);
    }

    /// Makes `bytes[start..end]` the last token. `newline_count` newlines precede `end` among the
    /// unread bytes.
    #[inline]
    pub fn advance_to(&mut self, start: usize, end: usize, newline_count: u64) {
        self.token_start = start;
        self.position = end;
        self.newline_count += newline_count;
        self.has_read = true;
    }

    /// Discards the unread bytes and sets EOF.
    pub fn close(&mut self) {
        self.filled = self.position;
        self.text_end = self.position;
        self.is_eof = true;
    }

    /// Discards the bytes before the last token, then blocks until stdin has more bytes or EOF.
    pub fn fill(&mut self) -> Result<()> {
        let is_first = self.filled == 0 && !self.has_read;
        self.discard_prefix(self.token_start);
        let start = self.filled;
        self.read_stdin()?;
        if is_first {
            self.strip_bom()?;
        }
        let is_text = |&byte: &u8| !is_whitespace(byte) && byte != CTRL_Z;
        if let Some(offset) = self.bytes[start..self.filled].iter().rposition(is_text) {
            self.text_end = start + offset + 1;
        }
        Ok(())
    }

    /// Removes the first `length` bytes, and moves the others to the front.
    fn discard_prefix(&mut self, length: usize) {
        if length > 0 {
            self.bytes.copy_within(length..self.filled, 0);
            self.token_start = self.token_start.saturating_sub(length);
            self.position = self.position.saturating_sub(length);
            self.text_end = self.text_end.saturating_sub(length);
            self.filled -= length;
        }
    }

    fn strip_bom(&mut self) -> Result<()> {
        // A short read may split the byte-order mark.
        while !self.is_eof && BOM.starts_with(self.unread()) {
            self.read_stdin()?;
        }
        if self.unread().starts_with(BOM) {
            self.discard_prefix(BOM.len());
        }
        Ok(())
    }

    fn read_stdin(&mut self) -> Result<()> {
        if self.filled == self.bytes.len() {
            self.bytes.resize(self.filled + INITIAL_CAPACITY, 0);
        }
        let length = loop {
            match stdin().read(&mut self.bytes[self.filled..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => break result?,
            }
        };
        self.filled += length;
        self.is_eof = length == 0;
        Ok(())
    }
}

/// C's `isspace`. Unlike `u8::is_ascii_whitespace`, it includes the vertical tab.
#[inline]
pub fn is_whitespace(byte: u8) -> bool {
    (byte == b' ') | (b'\t'..=b'\r').contains(&byte)
}
