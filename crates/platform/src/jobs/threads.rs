//! Jobs that each run on their own thread.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::{self, JoinHandle};

/// Runs `work` on a new thread. Does nothing if the thread cannot be started.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    _ = thread::Builder::new().name(name.into()).spawn(work);
}

/// An iterator that runs on a background thread. Dropping the job stops the thread.
pub struct Job<T>(Option<Receiver<T>>);

impl<T: Send + 'static> Job<T> {
    pub fn start(mut items: impl Iterator<Item = T> + Send + 'static) -> Job<T> {
        let (sender, receiver) = channel();
        thread::spawn(move || items.try_for_each(|item| sender.send(item).ok()));
        Job(Some(receiver))
    }

    /// The next item, if it is ready.
    pub fn poll(&mut self) -> Option<T> {
        let item = self.0.as_ref()?.try_recv();
        if matches!(item, Err(TryRecvError::Disconnected)) {
            self.0 = None;
        }
        item.ok()
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }
}

type Work = Box<dyn FnOnce() + Send>;

/// A first-in, first-out queue of background work. Dropping it waits until all the work is done.
pub struct Queue(Option<(Sender<Work>, JoinHandle<()>)>);

impl Queue {
    pub fn start() -> Queue {
        let (sender, queue) = channel::<Work>();
        let worker = thread::spawn(move || {
            for work in queue {
                work();
            }
        });
        Queue(Some((sender, worker)))
    }

    pub fn push(&self, work: impl FnOnce() + Send + 'static) {
        if let Some((sender, _)) = &self.0 {
            _ = sender.send(Box::new(work));
        }
    }

    /// Blocks until all the work that was pushed so far is done.
    pub fn wait(&self) {
        let (sender, receiver) = channel();
        self.push(move || _ = sender.send(()));
        _ = receiver.recv();
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        if let Some((sender, worker)) = self.0.take() {
            drop(sender);
            _ = worker.join();
        }
    }
}
