//! All that the game asks of the machine: time, seeds, files, threads, the window and devices.
//!
//! No other module names a clock, a thread, the file system or a target, so a port starts and
//! ends here. `tests/architecture.rs` holds them to it.

pub mod clock;
pub mod console;
pub mod disk;
pub mod folders;
pub mod gamepad;
pub mod jobs;
pub mod keyboard;
pub mod speaker;
pub mod window;

use std::hash::{BuildHasher, RandomState};

pub use console::complain;

/// A number that nobody has asked to repeat.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
