//! The sound device. Only this file knows of `maudio`.

use std::env;
use std::fs::{self, File};

use kira::backend::Renderer;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use maudio::device::{Device, DeviceOps};

use super::SAMPLE_RATE;

const CHANNELS: u16 = 2;
/// About 11 ms.
const PERIOD_FRAMES: u32 = 512;

pub struct Speaker(Device<f32>);

impl Speaker {
    /// Opens the default device, stopped.
    pub fn open(mut renderer: Renderer) -> Option<Speaker> {
        let context = ContextBuilder::new().preferred_backends(backends()).build().ok()?;
        let device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(CHANNELS.into())
            .sample_rate(SampleRate::try_from(SAMPLE_RATE).ok()?)
            .period_size_frames(PERIOD_FRAMES)
            .with_callback(move |_, samples| {
                renderer.on_start_processing();
                renderer.process(samples, CHANNELS);
            });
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
