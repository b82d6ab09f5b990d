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

/// The result of one step of a [`Task`].
pub enum TaskStep<T> {
    /// The task is not finished. The value is its progress, from 0 to 1.
    Fraction(f32),
    Done(T),
}

/// A job with one result.
pub struct Task<T> {
    job: Job<TaskStep<T>>,
    fraction: f32,
}

impl<T: Send + 'static> Task<T> {
    /// Calls `step` in the background until it returns [`TaskStep::Done`].
    pub fn start(mut step: impl FnMut() -> TaskStep<T> + Send + 'static) -> Task<T> {
        let mut is_done = false;
        let steps = std::iter::from_fn(move || {
            if is_done {
                return None;
            }
            let progress = step();
            is_done = matches!(progress, TaskStep::Done(_));
            Some(progress)
        });
        Task { job: Job::start(steps), fraction: 0.0 }
    }

    /// Returns the result if the task has finished. The result is returned only once.
    pub fn poll(&mut self) -> Option<T> {
        loop {
            match self.job.poll()? {
                TaskStep::Fraction(fraction) => self.fraction = fraction,
                TaskStep::Done(result) => return Some(result),
            }
        }
    }

    /// How much was done at the last poll, from 0 to 1.
    pub fn fraction_done(&self) -> f32 {
        self.fraction
    }
}

/// Calls `step` on this thread until it returns [`TaskStep::Done`].
pub fn finish<T>(mut step: impl FnMut() -> TaskStep<T>) -> T {
    loop {
        if let TaskStep::Done(result) = step() {
            return result;
        }
    }
}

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
