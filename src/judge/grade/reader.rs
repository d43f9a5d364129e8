//! A buffered reader with lookahead and newline normalization. It uses constant memory.

use crate::fs::strip_bom;
use std::fs::File;
use std::io::Result;
use std::os::unix::fs::FileExt;

/// `fill_buf` returns at least this many bytes, except near EOF.
pub const LOOK_AHEAD: usize = 1 << 16;

/// A file and its normalization. Each of its readers has an independent position.
#[derive(Clone, Copy)]
pub struct TextFile<'a> {
    pub file: &'a File,
    pub normalization: Normalization,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Normalization {
    /// No normalization.
    Raw,
    /// The byte-order mark is removed, and each CRLF becomes LF.
    NormalizedNewlines,
    /// As `NormalizedNewlines`, and a missing final newline is appended.
    WithFinalNewline,
}

impl<'a> TextFile<'a> {
    pub fn open_reader(self) -> Result<LookaheadReader<'a>> {
        Ok(LookaheadReader {
            text: self,
            file_size: self.file.metadata()?.len(),
            file_offset: 0,
            buffer: Vec::new(),
            cursor: 0,
            position: 0,
        })
    }
}

pub struct LookaheadReader<'a> {
    text: TextFile<'a>,
    file_size: u64,
    /// The file offset of the next read.
    file_offset: u64,
    /// `buffer[cursor..]` holds the unconsumed bytes.
    buffer: Vec<u8>,
    cursor: usize,
    position: u64,
}

impl LookaheadReader<'_> {
    /// The number of normalized bytes consumed so far.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Returns the unconsumed bytes in the buffer. The slice is empty only at EOF.
    #[inline]
    pub fn fill_buf(&mut self) -> Result<&[u8]> {
        while self.buffer.len() - self.cursor < LOOK_AHEAD && self.file_offset < self.file_size {
            self.refill()?;
        }
        Ok(&self.buffer[self.cursor..])
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.fill_buf()?.first().copied())
    }

    /// Returns the next bytes that satisfy `predicate`, up to `LOOK_AHEAD` of them.
    #[inline]
    pub fn peek_while(&mut self, predicate: impl Fn(u8) -> bool) -> Result<&[u8]> {
        let unconsumed = self.fill_buf()?;
        let max_length = unconsumed.len().min(LOOK_AHEAD);
        let mut length = 0;
        while length < max_length && predicate(unconsumed[length]) {
            length += 1;
        }
        Ok(&unconsumed[..length])
    }

    #[inline]
    pub fn consume(&mut self, length: usize) {
        self.cursor += length;
        self.position += length as u64;
    }

    /// Consumes bytes while they satisfy `predicate`.
    #[inline]
    pub fn skip_while(&mut self, predicate: impl Fn(u8) -> bool) -> Result<()> {
        loop {
            let length = self.peek_while(&predicate)?.len();
            self.consume(length);
            if length < LOOK_AHEAD {
                return Ok(());
            }
        }
    }

    /// Consumes bytes up to `position` or EOF, and calls `visit` on each consumed chunk.
    pub fn skip_to(&mut self, position: u64, mut visit: impl FnMut(&[u8])) -> Result<()> {
        while self.position < position && self.peek()?.is_some() {
            let unconsumed = &self.buffer[self.cursor..];
            let length = (position - self.position).min(unconsumed.len() as u64) as usize;
            visit(&unconsumed[..length]);
            self.consume(length);
        }
        Ok(())
    }

    fn refill(&mut self) -> Result<()> {
        let length = (self.file_size - self.file_offset).min(2 * LOOK_AHEAD as u64);
        let unconsumed_length = self.buffer.len() - self.cursor;
        self.buffer.copy_within(self.cursor.., 0);
        self.cursor = 0;
        self.buffer.resize(unconsumed_length + length as usize, 0);
        self.text.file.read_exact_at(&mut self.buffer[unconsumed_length..], self.file_offset)?;
        let is_first_chunk = self.file_offset == 0;
        self.file_offset += length;
        if self.text.normalization != Normalization::Raw {
            self.normalize_chunk(unconsumed_length, is_first_chunk);
        }
        Ok(())
    }

    /// Normalizes `buffer[start..]`, the chunk that was just read.
    fn normalize_chunk(&mut self, start: usize, is_first_chunk: bool) {
        let is_last_chunk = self.file_offset == self.file_size;
        if !is_last_chunk && self.buffer.ends_with(b"\r") {
            // An LF may follow, so this CR is read again with the next chunk.
            self.buffer.pop();
            self.file_offset -= 1;
        }
        if is_first_chunk {
            self.cursor = self.buffer.len() - strip_bom(&self.buffer).len();
        }
        if self.buffer[start..].contains(&b'\r') {
            self.remove_carriage_returns(start);
        }
        let lacks_newline = self.buffer[self.cursor..].last().is_some_and(|&byte| byte != b'\n');
        if is_last_chunk
            && lacks_newline
            && self.text.normalization == Normalization::WithFinalNewline
        {
            self.buffer.push(b'\n');
        }
    }

    /// Replaces each CRLF in `buffer[start..]` with LF.
    fn remove_carriage_returns(&mut self, start: usize) {
        let buffer = &mut self.buffer[..];
        let mut write_index = start;
        for read_index in start..buffer.len() {
            if buffer[read_index] != b'\r' || buffer.get(read_index + 1) != Some(&b'\n') {
                buffer[write_index] = buffer[read_index];
                write_index += 1;
            }
        }
        self.buffer.truncate(write_index);
    }
}
