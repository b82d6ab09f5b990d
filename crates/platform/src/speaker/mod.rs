//! The sound device.
//!
//! `Speaker::open` opens the default device in the stopped state. The device calls `fill` for each
//! buffer of interleaved samples. `start` and `stop` ignore errors, because a lost device only
//! means silence.

cfg_select! {
    any(windows, target_os = "macos") => {
        mod cpal;
        pub use self::cpal::Speaker;
    }
    target_family = "wasm" => {
        mod browser;
        pub use browser::Speaker;
    }
    // Linux uses `maudio`, because building cpal there needs ALSA's headers. This condition lists
    // the systems that `maudio` has bindings for.
    all(target_os = "linux", any(target_arch = "aarch64", all(target_env = "gnu", any(target_arch = "x86_64", target_arch = "x86")))) => {
        mod miniaudio;
        pub use miniaudio::Speaker;
    }
    _ => {
        pub enum Speaker {}

        impl Speaker {
            pub fn open(_fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Speaker> {
                None
            }

            pub fn start(&mut self) {}

            pub fn stop(&mut self) {}
        }
    }
}

#[cfg(any(test, windows, target_os = "macos"))]
mod resampler;

/// Whether [`Speaker::open`] may be tried again after it fails. This is false on Linux, because ALSA
/// would print errors on each attempt.
pub const CAN_RETRY_OPEN: bool = cfg!(any(windows, target_os = "macos"));
/// The game's sample rate, in hertz. The sound is resampled for a device that has another rate.
pub const SAMPLE_RATE: u32 = 48_000;
pub const CHANNELS: u16 = 2;
