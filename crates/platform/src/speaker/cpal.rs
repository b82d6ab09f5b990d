//! Sound output on Windows (WASAPI) and macOS (Core Audio), through cpal.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, ErrorKind, Stream};

use super::resampler::Resampler;

type Fill = Box<dyn FnMut(&mut [f32]) + Send>;

pub struct Speaker {
    source: Arc<Mutex<Resampler<Fill>>>,
    /// `None` while the speaker is stopped, so that each start uses the current default device.
    stream: Option<Stream>,
    is_device_lost: Arc<AtomicBool>,
}

impl Speaker {
    pub fn open(fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Speaker> {
        let source = Arc::new(Mutex::new(Resampler::new(Box::new(fill) as Fill)));
        let speaker = Speaker { source, stream: None, is_device_lost: Arc::default() };
        speaker.connect().map(|_| speaker)
    }

    pub fn start(&mut self) {
        if self.is_device_lost.swap(false, Relaxed) || self.stream.is_none() {
            self.stream = None;
            self.stream = self.connect().filter(|stream| stream.play().is_ok());
        }
    }

    pub fn stop(&mut self) {
        self.stream = None;
    }

    /// Opens the device in its own format. Asking Core Audio for another rate would change the
    /// device's rate for every program, or fail.
    fn connect(&self) -> Option<Stream> {
        let device = default_device()?;
        let config = device.default_output_config().ok()?.config();
        let source = self.source.clone();
        let fill = move |samples: &mut [f32], _: &_| {
            if let Ok(mut source) = source.lock() {
                source.fill(samples, config.sample_rate, config.channels);
            }
        };
        let is_device_lost = self.is_device_lost.clone();
        let on_error = move |error: cpal::Error| {
            // A buffer underrun does not mean that the device is lost.
            if error.kind() != ErrorKind::Xrun {
                is_device_lost.store(true, Relaxed);
            }
        };
        device.build_output_stream(config, fill, on_error, None).ok()
    }
}

fn default_device() -> Option<Device> {
    // cpal panics if the system has no audio driver at all, as can happen under Wine.
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "cpal cannot check for a driver without panicking")]
    // SAFETY: the call takes no arguments.
    if unsafe { windows_sys::Win32::Media::Audio::waveOutGetNumDevs() } == 0 {
        return None;
    }
    cpal::default_host().default_output_device()
}
