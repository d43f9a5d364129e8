//! An order-preserving parallel map.

use crate::error::Result;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Mutex;

pub fn count_cpus() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Calls `map_item` for each of `items` on up to `thread_count` threads, and passes the outputs to
/// `consume_output` in the order of `items`. Each thread has its own state from `create_state`.
/// After an error, no thread starts another item.
pub fn map_ordered<'a, Item: Sync, State, Output: Send>(
    items: &'a [Item],
    thread_count: usize,
    create_state: impl Fn() -> Result<State> + Sync,
    map_item: impl Fn(&mut State, &'a Item) -> Result<Output> + Sync,
    consume_output: impl FnMut(Output) -> Result<()> + Send,
) -> Result<()> {
    let next_index = AtomicUsize::new(0);
    let buffer =
        Mutex::new(ReorderBuffer { pending: BTreeMap::new(), consumed_count: 0, consume_output });
    let run_worker = || -> Result<()> {
        let mut state = create_state()?;
        loop {
            let index = next_index.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { return Ok(()) };
            let output = map_item(&mut state, item)?;
            buffer.lock().expect("no worker panics").insert(index, output)?;
        }
    };
    std::thread::scope(|scope| {
        let mut workers = Vec::new();
        for _ in 0..thread_count.min(items.len()) {
            workers.push(scope.spawn(|| {
                let result = run_worker();
                // After an error, the other workers take no new item.
                next_index.store(items.len(), Relaxed);
                result
            }));
        }
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })
}

/// Holds each output until all outputs with a lower index are consumed.
struct ReorderBuffer<Output, Consumer> {
    pending: BTreeMap<usize, Output>,
    consumed_count: usize,
    consume_output: Consumer,
}

impl<Output, Consumer: FnMut(Output) -> Result<()>> ReorderBuffer<Output, Consumer> {
    fn insert(&mut self, index: usize, output: Output) -> Result<()> {
        self.pending.insert(index, output);
        while let Some(output) = self.pending.remove(&self.consumed_count) {
            (self.consume_output)(output)?;
            self.consumed_count += 1;
        }
        Ok(())
    }
}
