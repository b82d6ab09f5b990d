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
    // cpal would need ALSA's headers. These are the systems that `maudio` has bindings for.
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

/// Whether [`Speaker::open`] may be tried again after it fails. ALSA would print errors each time.
pub const CAN_RETRY_OPEN: bool = cfg!(any(windows, target_os = "macos"));
/// In frames per second. The sound is resampled for a device that has another rate.
pub const SAMPLE_RATE: u32 = 48_000;
pub const CHANNELS: u16 = 2;
