//! Terminal output: results, warnings, colors and a progress line.

use crate::error::Result;
use crate::sys;
use std::io::{stderr, stdout, ErrorKind, IsTerminal, Write};
use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};

const ANSI_CLEAR_LINE: &str = "\r\x1b[K";
const REFRESH_INTERVAL: Duration = Duration::from_millis(200);
/// The POSIX minimum for `PIPE_BUF`. A write of this size to a writable pipe does not block.
const PIPE_BUF: usize = 512;

/// Writes `text` to stdout. Unlike `print!`, it returns a write error instead of panicking.
pub fn print(text: &str) -> Result<()> {
    let result = write_interruptibly(stdout(), text);
    if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        sys::record_sigpipe();
    }
    result.map_err(|error| format!("cannot write to stdout: {error}").into())
}

pub fn print_warning(message: &str) {
    let _ = write_interruptibly(stderr(), &format!("judge: {}\n", message.trim_end()));
}

/// Polls `stream` before each chunk, because a write to a full pipe blocks even after SIGINT.
fn write_interruptibly(mut stream: impl Write + AsRawFd, text: &str) -> std::io::Result<()> {
    for chunk in text.as_bytes().chunks(PIPE_BUF) {
        while !sys::poll_writable(&stream, REFRESH_INTERVAL) {
            if sys::is_interrupted() {
                return Err(ErrorKind::Interrupted.into());
            }
        }
        stream.write_all(chunk)?;
        stream.flush()?;
    }
    Ok(())
}

/// Colors `text` green if `is_success` and red otherwise, if stdout supports color.
pub fn colorize(text: &str, is_success: bool) -> String {
    let is_color_disabled = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if is_color_disabled || !supports_ansi(stdout()) {
        return text.into();
    }
    format!("\x1b[{}m{text}\x1b[0m", if is_success { 32 } else { 31 })
}

/// Whether `stream` is a terminal that supports ANSI escape sequences.
fn supports_ansi(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").unwrap_or_default() != "dumb"
}

/// A progress line on stderr.
pub struct Progress {
    /// `None` if stderr does not support ANSI escape sequences.
    last_update_time: Option<Instant>,
    is_visible: bool,
}

impl Progress {
    pub fn start() -> Progress {
        Progress { last_update_time: supports_ansi(stderr()).then(Instant::now), is_visible: false }
    }

    pub fn update(&mut self, text: std::fmt::Arguments) {
        if self
            .last_update_time
            .is_some_and(|last_update_time| last_update_time.elapsed() >= REFRESH_INTERVAL)
        {
            let _ = write_interruptibly(stderr(), &format!("{ANSI_CLEAR_LINE}{text}"));
            self.last_update_time = Some(Instant::now());
            self.is_visible = true;
        }
    }

    /// Clears the progress line. Call it before any other output.
    pub fn erase(&mut self) {
        if std::mem::take(&mut self.is_visible) {
            let _ = write_interruptibly(stderr(), ANSI_CLEAR_LINE);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
    }
}
