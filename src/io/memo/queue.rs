//! A queue of output buffers. One vectored write (`writev`) flushes them without copying.

use super::pipe::PipeWriter;
use std::cell::RefCell;
use std::io::{stdout, ErrorKind, IoSlice, Result, Write};
use std::rc::Rc;

/// The maximum number of buffers in one `writev` on Linux and macOS.
const IOV_MAX: usize = 1024;
/// The queue is flushed when it holds this many bytes.
const MAX_PENDING_BYTES: usize = 1 << 24;

pub type SharedBuffer = Rc<[u8]>;

/// A reference-counted handle: all clones share one queue.
#[derive(Clone, Default)]
pub struct OutputQueue(Rc<RefCell<Batch>>);

/// The buffers of the next write.
#[derive(Default)]
struct Batch {
    /// The number of earlier batches.
    id: u64,
    buffers: Vec<SharedBuffer>,
    byte_count: usize,
}

/// A position in the output.
pub struct Checkpoint {
    batch_id: u64,
    index: usize,
    offset: usize,
}

impl OutputQueue {
    pub fn push(&mut self, buffer: SharedBuffer) -> Result<()> {
        let mut batch = self.0.borrow_mut();
        batch.byte_count += buffer.len();
        batch.buffers.push(buffer);
        if batch.buffers.len() == IOV_MAX || batch.byte_count >= MAX_PENDING_BYTES {
            batch.flush()?;
        }
        Ok(())
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let batch = self.0.borrow();
        Checkpoint { batch_id: batch.id, index: batch.buffers.len(), offset: batch.byte_count }
    }

    /// Copies the output after `start`. Returns `None` if it exceeds `max_bytes`, or if the queue
    /// has been flushed since `start`.
    pub fn copy_since(&self, start: Checkpoint, max_bytes: usize) -> Option<SharedBuffer> {
        let batch = self.0.borrow();
        if batch.id != start.batch_id || batch.byte_count - start.offset > max_bytes {
            return None;
        }
        Some(batch.buffers[start.index..].concat().into())
    }
}

impl Write for OutputQueue {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.push(bytes.into())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        self.0.borrow_mut().flush()
    }
}

impl Batch {
    fn flush(&mut self) -> Result<()> {
        let next = Batch { id: self.id + 1, ..Batch::default() };
        let batch = std::mem::replace(self, next);
        match PipeWriter::open_if_large(batch.byte_count) {
            Some(mut pipe) => write_buffers(&mut pipe, &batch.buffers),
            None => write_buffers(&mut stdout().lock(), &batch.buffers),
        }
    }
}

fn write_buffers(writer: &mut dyn Write, buffers: &[SharedBuffer]) -> Result<()> {
    let slices: Vec<IoSlice> = buffers.iter().map(|buffer| IoSlice::new(buffer)).collect();
    let mut written = match writer.write_vectored(&slices) {
        Err(error) if error.kind() == ErrorKind::Interrupted => 0,
        result => result?,
    };
    // Complete a short write.
    for buffer in buffers {
        writer.write_all(&buffer[written.min(buffer.len())..])?;
        written = written.saturating_sub(buffer.len());
    }
    writer.flush()
}
