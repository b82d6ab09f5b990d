//! Jobs where there are no threads: each runs for a part of every frame in which it is polled.

use std::time::Duration;

use crate::platform::clock::Stopwatch;

const SHARE_OF_FRAME: Duration = Duration::from_millis(12);

/// No thread can be had.
pub fn spawn(_name: &str, _work: impl FnOnce() + Send + 'static) {}

pub struct Job<T> {
    items: Option<Box<dyn Iterator<Item = T>>>,
    /// Since the first poll of this frame.
    working: Option<Stopwatch>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(items: impl Iterator<Item = T> + Send + 'static) -> Job<T> {
        Job { items: Some(Box::new(items)), working: None }
    }

    /// The next item, until the job has had its share of the frame.
    pub fn poll(&mut self) -> Option<T> {
        if self.working.take_if(|since| since.elapsed() > SHARE_OF_FRAME).is_some() {
            return None;
        }
        self.working.get_or_insert_with(Stopwatch::start);
        let item = self.items.as_mut()?.next();
        self.items.take_if(|_| item.is_none());
        item
    }

    pub fn is_running(&self) -> bool {
        self.items.is_some()
    }
}

/// Work is done at once, so none is left when the tab closes.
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
