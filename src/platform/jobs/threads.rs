//! Jobs in threads of their own.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::{self, JoinHandle};

use crate::language::Language;

/// What it has to say, it says in the language of whoever asked for it.
fn in_our_language<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
    let language = Language::spoken();
    move || {
        crate::platform::speak(language);
        work()
    }
}

/// Runs `work` until it returns, if a thread can be had.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    _ = thread::Builder::new().name(name.into()).spawn(work);
}

/// An iterator that runs in the background. Dropping it stops it.
pub struct Job<T>(Option<Receiver<T>>);

impl<T: Send + 'static> Job<T> {
    pub fn start(mut items: impl Iterator<Item = T> + Send + 'static) -> Job<T> {
        let (sender, receiver) = channel();
        thread::spawn(in_our_language(move || items.try_for_each(|item| sender.send(item).ok())));
        Job(Some(receiver))
    }

    /// The next item, if it is ready.
    pub fn poll(&mut self) -> Option<T> {
        let item = self.0.as_ref()?.try_recv();
        self.0.take_if(|_| matches!(item, Err(TryRecvError::Disconnected)));
        item.ok()
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }
}

type Work = Box<dyn FnOnce() + Send>;

/// Work that is done in the order given. Dropping it waits for all of it.
pub struct Queue(Option<(Sender<Work>, JoinHandle<()>)>);

impl Queue {
    pub fn start() -> Queue {
        let (sender, queue) = channel::<Work>();
        Queue(Some((sender, thread::spawn(move || queue.iter().for_each(|work| work())))))
    }

    pub fn push(&self, work: impl FnOnce() + Send + 'static) {
        if let Some((sender, _)) = &self.0 {
            _ = sender.send(Box::new(in_our_language(work)));
        }
    }

    pub fn wait(&self) {
        let (done, finished) = channel();
        self.push(move || _ = done.send(()));
        _ = finished.recv();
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
