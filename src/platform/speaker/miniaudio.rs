//! PulseAudio and ALSA, through miniaudio, which loads them when it runs.

use std::env;
use std::fs::{self, File};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::{Device, DeviceOps};

use super::{CHANNELS, SAMPLE_RATE};

/// About 11 ms.
const PERIOD_FRAMES: u32 = 512;

pub struct Speaker(Device<f32>);

impl Speaker {
    pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Speaker> {
        let context = ContextBuilder::new().preferred_backends(backends()).build().ok()?;
        let device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(CHANNELS.into())
            .sample_rate(SampleRate::try_from(SAMPLE_RATE).ok()?)
            .period_size_frames(PERIOD_FRAMES)
            .with_callback(move |_, samples| fill(samples));
        device.ok().map(Speaker)
    }

    pub fn start(&mut self) {
        if !self.0.is_started() {
            let _ = self.0.device_start();
        }
    }

    pub fn stop(&mut self) {
        if self.0.is_started() {
            let _ = self.0.device_stop();
        }
    }
}

/// Leaves out JACK, which complains on standard error when it has no server, and the null
/// backend, which would have us mix for nobody.
fn backends() -> impl Iterator<Item = Backend> {
    use Backend::*;
    [Sndio, PulseAudio].into_iter().chain(alsa_has_output().then_some(Alsa)).chain([Oss])
}

/// Asking ALSA itself prints dozens of lines when the answer is no.
fn alsa_has_output() -> bool {
    let has_card = fs::read_dir("/dev/snd").into_iter().flatten().flatten().any(|entry| {
        entry.file_name().to_string_lossy().starts_with("controlC")
            && File::open(entry.path()).is_ok()
    });
    has_card || env::home_dir().is_some_and(|home| home.join(".asoundrc").exists())
}
