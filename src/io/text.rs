//! Reading strings, lines and floating-point numbers.

use super::buffer::is_whitespace;
use super::tokens::MAX_TEXT_BYTES;
use super::{Io, Result};

impl Io {
    /// Reads a token and converts it with `parse`, which returns `None` for an invalid token.
    /// `label` names the token in the error message.
    pub fn read_with<T>(&mut self, label: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        self.read_token()?.and_then(parse).ok_or_else(|| self.reject(label))
    }

    /// Reads a finite floating-point number, such as `3`, `-0.25` or `1e-9`.
    pub fn float(&mut self, label: &str) -> Result<f64> {
        self.read_with(label, |token| token.parse().ok().filter(|value: &f64| value.is_finite()))
    }

    /// Reads a token as a UTF-8 string.
    pub fn word(&mut self, label: &str) -> Result<String> {
        if self.consume_token(MAX_TEXT_BYTES)?.is_empty() {
            return Err(self.reject(label));
        }
        self.decode_last_token(label).map(String::from)
    }

    /// Reads the next line, without its line terminator. The line can be empty.
    ///
    /// If the current line has unread tokens, this returns its remainder instead, without leading
    /// whitespace. So after the 3 in `3 John Smith`, it returns `John Smith`.
    pub fn read_line(&mut self, label: &str) -> Result<String> {
        if self.input.has_read {
            let remainder = self.read_line_remainder(label)?;
            if let Some(start) = remainder.bytes().position(|byte| !is_whitespace(byte)) {
                return Ok(remainder[start..].into());
            }
            if self.is_at_newline() {
                self.input.consume(1);
            }
        }
        let line = self.read_line_remainder(label)?;
        if self.input.last_token().is_empty() && !self.is_at_newline() {
            return Err(self.reject(label));
        }
        Ok(line)
    }

    /// Reads up to the next newline, and leaves the newline unread.
    fn read_line_remainder(&mut self, label: &str) -> Result<String> {
        self.consume_until(MAX_TEXT_BYTES, |byte| byte == b'\n')?;
        Ok(self.decode_last_token(label)?.trim_end_matches('\r').into())
    }

    fn is_at_newline(&self) -> bool {
        self.input.unread().starts_with(b"\n")
    }

    fn decode_last_token(&self, label: &str) -> Result<&str> {
        let bytes = self.input.last_token();
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(self.reject_length(label));
        }
        // NUL is valid UTF-8, but it indicates UTF-16.
        match std::str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => Ok(text),
            _ => Err(self.reject(label)),
        }
    }
}
