//! The sound device. Only this file knows of `maudio`.

use std::env;
use std::fs::{self, File};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::{Device, DeviceOps};

/// Frames a second. The device resamples if it must.
pub const SAMPLE_RATE: u32 = 48_000;
pub const CHANNELS: u16 = 2;
/// About 11 ms.
const PERIOD_FRAMES: u32 = 512;

pub struct Speaker(Device<f32>);

impl Speaker {
    /// Opens the default device, stopped. It calls `fill` for each buffer of interleaved samples.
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

    /// Fails quietly: a device that has gone away is silence.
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
    [Wasapi, DSound, WinMm, CoreAudio, Sndio, Audio4, PulseAudio]
        .into_iter()
        .chain(alsa_has_output().then_some(Alsa))
        .chain([Oss])
}

/// Asking ALSA itself prints dozens of lines when the answer is no.
fn alsa_has_output() -> bool {
    let has_card = fs::read_dir("/dev/snd").into_iter().flatten().flatten().any(|entry| {
        entry.file_name().to_string_lossy().starts_with("controlC")
            && File::open(entry.path()).is_ok()
    });
    has_card || env::home_dir().is_some_and(|home| home.join(".asoundrc").exists())
}
