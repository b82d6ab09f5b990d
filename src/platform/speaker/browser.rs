//! Web Audio, which asks for samples between frames.

use std::cell::RefCell;

use super::{CHANNELS, SAMPLE_RATE};
use crate::platform::browser;

type Fill = Box<dyn FnMut(&mut [f32])>;

thread_local! {
    static SOURCE: RefCell<Option<(Fill, Vec<f32>)>> = RefCell::default();
}

pub struct Speaker {
    is_on: bool,
}

impl Speaker {
    pub fn open(fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Speaker> {
        browser::ask::<()>("openSpeaker", (SAMPLE_RATE, CHANNELS)).ok()?;
        SOURCE.set(Some((Box::new(fill), Vec::new())));
        Some(Speaker { is_on: false })
    }

    pub fn start(&mut self) {
        self.switch(true);
    }

    pub fn stop(&mut self) {
        self.switch(false);
    }

    fn switch(&mut self, on: bool) {
        if std::mem::replace(&mut self.is_on, on) != on {
            browser::tell("switchSpeaker", on);
        }
    }
}

/// The next `count` samples, which stay where they are until the next call.
#[expect(unsafe_code, reason = "the page calls it by name")]
#[unsafe(no_mangle)]
extern "C" fn carom_samples(count: usize) -> *const f32 {
    SOURCE.with_borrow_mut(|source| {
        source.as_mut().map_or(std::ptr::null(), |(fill, samples)| {
            samples.resize(count, 0.0);
            fill(samples);
            samples.as_ptr()
        })
    })
}
