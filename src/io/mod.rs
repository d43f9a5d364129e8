//! Input parsing, buffered output, errors and exit statuses.
//!
//! A solution passes a function to [`each_case`], [`counted_cases`] or [`run`]. That function reads
//! and prints through an [`Io`]:
//!
//! ```no_run
//! oj::io::each_case(|io| {
//!     let a: u32 = io.read("the first term", 0..=100)?;
//!     let b: u32 = io.read("the second term", 0..=100)?;
//!     writeln!(io, "{a} + {b} = {}", a + b)
//! });
//! ```
//!
//! Every submission needs this file, `buffer`, `tokens`, `swar` and `errors`. The other modules are
//! bundled only if the solution uses them.

pub mod array;
mod buffer;
mod errors;
pub mod memo;
mod print;
mod swar;
mod text;
mod tokens;

pub use self::print::spaced;
pub use self::print::Print;
pub use std::io::{Error, Result};

use self::buffer::InputBuffer;
use self::errors::{fail_unless_pipe_closed, wrap_output_error};
use std::fmt::Arguments;
use std::io::{stdout, Write};

/// The output buffer is flushed when it holds this many bytes.
const OUTPUT_CAPACITY: usize = 1 << 17;

/// Buffered stdin and stdout.
///
/// The output is flushed when its buffer is full, and before each read from stdin. So a user at a
/// terminal sees each answer immediately.
pub struct Io {
    input: InputBuffer,
    /// Bytes that are not yet written to `sink`.
    output: Vec<u8>,
    /// Stdout, or the output queue of `memo`.
    sink: Box<dyn Write>,
    case: u64,
}

/// Calls `solve` once for each test case, until EOF or until `solve` calls [`Io::stop`].
pub fn each_case(mut solve: impl FnMut(&mut Io) -> Result<()>) {
    run(|io| loop {
        io.case += 1;
        solve(io)?;
        if io.at_end()? {
            return Ok(());
        }
    });
}

/// Reads the number of test cases, then calls `solve` that many times.
pub fn counted_cases(mut solve: impl FnMut(&mut Io) -> Result<()>) {
    run(|io| {
        for _ in 0..io.read::<u64>("the number of cases", ..)? {
            io.case += 1;
            solve(io)?;
        }
        Ok(())
    });
}

/// Calls `solve` once and flushes the output. An error terminates the process.
///
/// The exit status is 2 for invalid input (`ErrorKind::InvalidData`), 0 if stdout is a broken pipe,
/// and 1 for any other error.
pub fn run(solve: impl FnOnce(&mut Io) -> Result<()>) {
    let sink = Box::new(stdout());
    let mut io = Io { input: InputBuffer::new(), output: Vec::new(), sink, case: 0 };
    if let Err(error) = solve(&mut io).and_then(|()| io.flush()) {
        // A broken pipe in this flush must not hide `error`.
        io.flush().unwrap_or_else(fail_unless_pipe_closed);
        fail_unless_pipe_closed(error);
        io.exit();
    }
}

impl Io {
    /// The 1-based number of the current test case.
    pub fn case(&self) -> u64 {
        self.case.max(1)
    }

    /// Treats the current position as EOF. Call it after you read the format's sentinel value.
    pub fn stop(&mut self) -> Result<()> {
        self.input.close();
        Ok(())
    }

    /// Flushes the output and exits with status 0.
    ///
    /// Use it instead of `std::process::exit`, which discards the buffered output.
    pub fn exit(&mut self) -> ! {
        self.flush().unwrap_or_else(fail_unless_pipe_closed);
        std::process::exit(0)
    }

    /// Implements `write!(io, …)` and `writeln!(io, …)`. For bulk output, [`Io::line`] is faster.
    pub fn write_fmt(&mut self, args: Arguments) -> Result<()> {
        self.output.write_fmt(args)?;
        self.flush_if_full()
    }

    #[inline]
    fn flush_if_full(&mut self) -> Result<()> {
        if self.output.len() >= OUTPUT_CAPACITY {
            self.flush()?;
        }
        Ok(())
    }

    /// Writes all buffered output to stdout.
    pub fn flush(&mut self) -> Result<()> {
        self.drain_to_sink()?;
        self.sink.flush().map_err(wrap_output_error)
    }

    /// Moves `output` to `sink`, which may have a buffer of its own.
    fn drain_to_sink(&mut self) -> Result<()> {
        self.sink.write_all(self.output.drain(..).as_slice()).map_err(wrap_output_error)
    }
}

/// Flushes the output while a panic unwinds the stack, so that earlier answers are not lost.
impl Drop for Io {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
