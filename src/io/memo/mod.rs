//! Memoization of repetitive output.
//!
//! [`Memo::remember`] caches each short output under a key. On a cache hit, the bytes are not
//! formatted again. A long output is not cached, but the short outputs nested in it are.

mod pipe;
mod queue;

use self::queue::{OutputQueue, SharedBuffer};
use super::errors::wrap_output_error;
use super::{Io, Result};
use std::collections::BTreeMap;
use std::fmt::Arguments;

/// The maximum size of a cache entry. The entries in use then fit in the CPU cache.
const MAX_ENTRY_BYTES: usize = 1 << 15;
/// Up to this size, copying an entry is faster than queuing it as a separate buffer.
const MAX_COPY_BYTES: usize = 1 << 9;

/// A writer that memoizes output under keys of type `K`. Print with `writeln!(out, …)`.
pub struct Memo<'a, K> {
    /// Read the input through this. Printing through it works too.
    pub io: &'a mut Io,
    cache: &'a mut BTreeMap<K, SharedBuffer>,
    /// Also the sink of `io`, which keeps all output in order.
    queue: &'a mut OutputQueue,
}

/// Like [`super::each_case`], but `solve` gets a [`Memo`]. All test cases share its cache.
pub fn each_case<K: Ord>(mut solve: impl FnMut(&mut Memo<K>) -> Result<()>) {
    let cache = &mut BTreeMap::new();
    let queue = &mut OutputQueue::default();
    super::each_case(|io| {
        if io.case() == 1 {
            io.sink = Box::new(queue.clone());
        }
        solve(&mut Memo { io, cache, queue })
    });
}

impl<K: Ord> Memo<'_, K> {
    /// Prints the output of `render`, from the cache if possible. It must depend only on `key`.
    pub fn remember<F>(&mut self, key: K, render: F) -> Result<()>
    where
        F: FnOnce(&mut Self) -> Result<()>,
    {
        match self.cache.get(&key) {
            Some(bytes) if bytes.len() <= MAX_COPY_BYTES => {
                self.io.output.extend_from_slice(bytes);
                self.io.flush_if_full()
            }
            Some(bytes) => {
                self.io.drain_to_sink()?;
                self.queue.push(bytes.clone()).map_err(wrap_output_error)
            }
            None => {
                self.io.drain_to_sink()?;
                let start = self.queue.checkpoint();
                render(self)?;
                self.io.drain_to_sink()?;
                if let Some(bytes) = self.queue.copy_since(start, MAX_ENTRY_BYTES) {
                    self.cache.insert(key, bytes);
                }
                Ok(())
            }
        }
    }

    /// Implements `write!(out, …)` and `writeln!(out, …)`.
    pub fn write_fmt(&mut self, args: Arguments) -> Result<()> {
        self.io.write_fmt(args)
    }
}
