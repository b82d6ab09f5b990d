//! Sound output through Web Audio, which requests samples between frames.

use std::cell::RefCell;

use super::{CHANNELS, SAMPLE_RATE};
use crate::browser;

type Fill = Box<dyn FnMut(&mut [f32])>;

thread_local! {
    /// The game's callback, and the buffer that it fills for the page.
    static SOURCE: RefCell<Option<(Fill, Vec<f32>)>> = RefCell::default();
}

pub struct Speaker {
    is_playing: bool,
}

impl Speaker {
    pub fn open(fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Speaker> {
        browser::call::<()>("openSpeaker", (SAMPLE_RATE, CHANNELS)).ok()?;
        SOURCE.set(Some((Box::new(fill), Vec::new())));
        Some(Speaker { is_playing: false })
    }

    pub fn start(&mut self) {
        self.set_playing(true);
    }

    pub fn stop(&mut self) {
        self.set_playing(false);
    }

    fn set_playing(&mut self, playing: bool) {
        if std::mem::replace(&mut self.is_playing, playing) != playing {
            browser::notify("switchSpeaker", playing);
        }
    }
}

/// Returns a pointer to the next `count` samples. It is valid until the next call.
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
