//! WASAPI and Core Audio, through cpal.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, Stream, StreamConfig};

use super::{CHANNELS, SAMPLE_RATE};

type Fill = Arc<Mutex<dyn FnMut(&mut [f32]) + Send>>;

pub struct Speaker {
    fill: Fill,
    /// `None` while it is stopped, so that it starts on whichever device is then the default.
    stream: Option<Stream>,
    is_lost: Arc<AtomicBool>,
}

impl Speaker {
    pub fn open(fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Speaker> {
        let speaker =
            Speaker { fill: Arc::new(Mutex::new(fill)), stream: None, is_lost: Arc::default() };
        speaker.connect().map(|_| speaker)
    }

    pub fn start(&mut self) {
        if self.is_lost.swap(false, Relaxed) || self.stream.is_none() {
            self.stream = None;
            self.stream = self.connect().filter(|stream| stream.play().is_ok());
        }
    }

    pub fn stop(&mut self) {
        self.stream = None;
    }

    fn connect(&self) -> Option<Stream> {
        let config = StreamConfig {
            channels: CHANNELS,
            sample_rate: SAMPLE_RATE,
            buffer_size: BufferSize::Default,
        };
        let (fill, is_lost) = (self.fill.clone(), self.is_lost.clone());
        let fill = move |samples: &mut [f32], _: &_| {
            fill.lock().into_iter().for_each(|mut fill| fill(samples))
        };
        let on_error = move |error: cpal::Error| {
            _ = is_lost.fetch_or(error.kind() != ErrorKind::Xrun, Relaxed)
        };
        cpal::default_host()
            .default_output_device()?
            .build_output_stream(config, fill, on_error, None)
            .ok()
    }
}
