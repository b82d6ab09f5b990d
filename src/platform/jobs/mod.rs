//! Work that must not hold up a frame.
//!
//! A job is given as small pieces and is polled, so that it can be cancelled, and so that a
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

/// What one piece of a [`Task`] gives.
pub enum TaskStep<T> {
    /// From 0 to 1.
    Fraction(f32),
    Done(T),
}

/// A job with one result.
pub struct Task<T> {
    job: Job<TaskStep<T>>,
    fraction: f32,
}

impl<T: Send + 'static> Task<T> {
    /// Calls `piece` until it is done.
    pub fn start(mut piece: impl FnMut() -> TaskStep<T> + Send + 'static) -> Task<T> {
        let mut is_done = false;
        let pieces = std::iter::from_fn(move || {
            let progress = (!is_done).then(&mut piece)?;
            is_done = matches!(progress, TaskStep::Done(_));
            Some(progress)
        });
        Task { job: Job::start(pieces), fraction: 0.0 }
    }

    /// The result, once.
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

/// Calls `piece` until it is done, here and now.
pub fn finish<T>(mut piece: impl FnMut() -> TaskStep<T>) -> T {
    loop {
        if let TaskStep::Done(result) = piece() {
            return result;
        }
    }
}

/// Does `work` for each index in parallel, and hands the results to `take` in order, until it fails.
pub fn in_order_on_every_core<T: Send, E>(
    indices: Range<usize>,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let next = AtomicUsize::new(indices.start);
    thread::scope(|scope| {
        let (sender, results) = channel();
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(indices.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            scope.spawn(move || {
                let mut mine = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .take_while(|&index| index < indices.end);
                // A failed send means that nobody is listening any more.
                _ = mine.try_for_each(|index| sender.send((index, work(index))).map_err(drop));
            });
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), indices.start);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
