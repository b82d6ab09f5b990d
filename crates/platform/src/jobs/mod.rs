//! Background work, which must not delay a frame.
//!
//! A job is split into small steps and is polled, so that it can be cancelled, and so that a
//! browser can run it within its frames.

#[cfg_attr(target_family = "wasm", path = "frames.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "threads.rs")]
mod native;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::thread;

pub use native::{Job, Queue, spawn};

/// Runs `work` for each index on all cores, and passes the results to `consume` in index order.
/// Stops at the first error from `consume`.
pub fn parallel_map_in_order<T: Send, E>(
    indices: Range<usize>,
    work: impl Fn(usize) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let next_index = AtomicUsize::new(indices.start);
    thread::scope(|scope| {
        let (sender, results) = channel();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        for _ in 0..cores.min(indices.len()) {
            let sender = sender.clone();
            let next_index = &next_index;
            let work = &work;
            scope.spawn(move || {
                loop {
                    let index = next_index.fetch_add(1, Ordering::Relaxed);
                    if index >= indices.end {
                        break;
                    }
                    // A failed send means that the receiver has stopped.
                    if sender.send((index, work(index))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let mut pending = BTreeMap::new();
        let mut next_to_consume = indices.start;
        for (index, result) in results {
            pending.insert(index, result);
            while let Some(result) = pending.remove(&next_to_consume) {
                consume(result)?;
                next_to_consume += 1;
            }
        }
        Ok(())
    })
}
