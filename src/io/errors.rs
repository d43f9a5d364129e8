//! Error messages and exit statuses.

use super::tokens::{MAX_TEXT_BYTES, MAX_TOKEN_BYTES};
use super::{Error, Io};
use std::fmt::{self, Display};
use std::io::{stderr, ErrorKind, Write};
use std::path::PathBuf;

/// A message truncates an invalid token to this many characters.
const MAX_DISPLAY_CHARS: usize = 32;

impl Io {
    /// Creates an invalid-input error: the current line number, then `message`.
    pub fn bad_input(&self, message: impl Display) -> Error {
        Error::new(ErrorKind::InvalidData, format!("line {}: {message}", self.input.line_number()))
    }

    /// Creates an invalid-input error that names `expected` and the last token read.
    pub fn reject(&self, expected: impl Display) -> Error {
        let found = describe_token(self.input.last_token());
        self.bad_input(format!("expected {expected}, found {found}"))
    }

    #[cold]
    pub(super) fn reject_integer(&self, label: &str, min: i128, max: i128) -> Error {
        self.reject(format!("{label} ({min} to {max})"))
    }

    pub(super) fn reject_length(&self, label: &str) -> Error {
        self.bad_input(format!("expected {label} of at most {MAX_TEXT_BYTES} bytes"))
    }
}

fn describe_token(token: &[u8]) -> String {
    match token {
        [] => "EOF (end of input)".into(),
        // UTF-16 has a byte-order mark, or a NUL beside each ASCII byte.
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=127, 0, ..] | [0, 1..=127, ..] => {
            "UTF-16 text; save the file as UTF-8".into()
        }
        _ if token.len() > MAX_TOKEN_BYTES => format!("over {MAX_TOKEN_BYTES} bytes"),
        _ => {
            let text = String::from_utf8_lossy(token);
            let prefix: String = text.chars().take(MAX_DISPLAY_CHARS).collect();
            format!("{prefix:?}{}", if prefix == text { "" } else { "..." })
        }
    }
}

/// The message for a failed write to stdout. The type distinguishes it from other I/O errors.
#[derive(Debug)]
struct OutputError(String);

impl Display for OutputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for OutputError {}

/// Marks `error` as a failed write to stdout, and preserves its kind.
#[cold]
pub fn wrap_output_error(error: Error) -> Error {
    Error::new(error.kind(), OutputError(format!("cannot write the output: {error}")))
}

/// Prints `error` to stderr and exits with its status. Returns only if stdout is a broken pipe.
pub fn fail_unless_pipe_closed(error: Error) {
    let is_output_error = error.get_ref().map_or(false, |inner| inner.is::<OutputError>());
    let status = match error.kind() {
        // The reader has closed the pipe, as `| head` does.
        ErrorKind::BrokenPipe if is_output_error => return,
        ErrorKind::InvalidData if !is_output_error => 2,
        _ => 1,
    };
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let _ = stderr().write_all(format!("{}: {error}\n", name.escape_debug()).as_bytes());
    std::process::exit(status);
}
