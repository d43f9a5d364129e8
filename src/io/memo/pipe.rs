//! Writing bulk output to a pipe.
//!
//! A large write makes the writer and the reader of a pipe block on each other. Small writes let
//! them run concurrently. For a regular file, large writes are much faster than small ones.

use std::fs::File;
use std::io::{Result, Write};

/// The default capacity of a pipe on Linux. A write of up to this size need not block.
const PIPE_CAPACITY: usize = 1 << 16;
const CHUNK_SIZE: usize = 1 << 13;

/// Writes to stdout, which is a pipe, in chunks of `CHUNK_SIZE` bytes.
pub struct PipeWriter {
    file: File,
    /// The incomplete next chunk.
    chunk: Vec<u8>,
}

impl PipeWriter {
    /// Returns `None` if stdout is a regular file, or if `byte_count` bytes fit in the pipe.
    pub fn open_if_large(byte_count: usize) -> Option<Self> {
        if byte_count <= PIPE_CAPACITY {
            return None;
        }
        Some(Self { file: clone_stdout_if_pipe()?, chunk: Vec::new() })
    }
}

impl Write for PipeWriter {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if self.chunk.is_empty() && bytes.len() >= CHUNK_SIZE {
            return self.file.write(&bytes[..CHUNK_SIZE]);
        }
        let length = bytes.len().min(CHUNK_SIZE - self.chunk.len());
        self.chunk.extend_from_slice(&bytes[..length]);
        if self.chunk.len() == CHUNK_SIZE {
            self.flush()?;
        }
        Ok(length)
    }

    fn flush(&mut self) -> Result<()> {
        self.file.write_all(self.chunk.drain(..).as_slice())
    }
}

#[cfg(unix)]
fn clone_stdout_if_pipe() -> Option<File> {
    use std::io::{stdout, Seek};
    use std::os::unix::io::AsFd;
    let mut file = File::from(stdout().as_fd().try_clone_to_owned().ok()?);
    // A pipe is not seekable.
    file.stream_position().is_err().then_some(file)
}

#[cfg(not(unix))]
fn clone_stdout_if_pipe() -> Option<File> {
    None
}
