//! Jobs for a platform without threads. Each job runs for a part of every frame in which it is
//! polled.

use std::time::Duration;

use crate::clock::Stopwatch;

const TIME_BUDGET_PER_FRAME: Duration = Duration::from_millis(12);

/// Does nothing, because there are no threads.
pub fn spawn(_name: &str, _work: impl FnOnce() + Send + 'static) {}

pub struct Job<T> {
    items: Option<Box<dyn Iterator<Item = T>>>,
    /// The time since the first poll of this frame.
    frame_timer: Option<Stopwatch>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(items: impl Iterator<Item = T> + Send + 'static) -> Job<T> {
        Job { items: Some(Box::new(items)), frame_timer: None }
    }

    /// Computes the next item. Returns `None` once the job has used its time budget for the frame.
    pub fn poll(&mut self) -> Option<T> {
        if self.frame_timer.take_if(|timer| timer.elapsed() > TIME_BUDGET_PER_FRAME).is_some() {
            return None;
        }
        self.frame_timer.get_or_insert_with(Stopwatch::start);
        let item = self.items.as_mut()?.next();
        if item.is_none() {
            self.items = None;
        }
        item
    }

    pub fn is_running(&self) -> bool {
        self.items.is_some()
    }
}

/// A queue that does its work immediately, so that none is left when the tab closes.
pub struct Queue;

impl Queue {
    pub fn start() -> Queue {
        Queue
    }

    pub fn push(&self, work: impl FnOnce() + Send + 'static) {
        work();
    }

    pub fn wait(&self) {}
}
