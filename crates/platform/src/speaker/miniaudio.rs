//! Sound output on Linux, through miniaudio, which loads PulseAudio or ALSA at run time.

use std::env;
use std::fs::{self, File};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::{Device, DeviceOps};

use super::{CHANNELS, SAMPLE_RATE};

/// The size of the device's buffer, which is about 11 ms.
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

/// Returns the backends to try. JACK is left out because it prints errors when it has no server.
/// The null backend is left out because the game would mix sound that nobody hears.
fn backends() -> impl Iterator<Item = Backend> {
    let mut backends = vec![Backend::Sndio, Backend::PulseAudio];
if alsa_has_output() {
backends.push(Backend::Alsa);
}
backends.push(Backend::Oss);
backends.into_iter()
}

/// Guesses whether ALSA has an output device. Asking ALSA itself prints dozens of lines if it has
/// none.
fn alsa_has_output() -> bool {
    let mut device_files = fs::read_dir("/dev/snd").into_iter().flatten().flatten();
let has_card = device_files.any(|entry| {
let is_card = entry.file_name().to_string_lossy().starts_with("controlC");
is_card && File::open(entry.path()).is_ok()
});
    has_card || env::home_dir().is_some_and(|home| home.join(".asoundrc").exists())
}
