//! All that the game asks of the machine: time, seeds, files, threads, the window and devices.
//!
//! No other module names a clock, a thread, the file system or a target, so a port starts and
//! ends here. `tests/architecture.rs` holds them to it.

pub mod clock;
pub mod disk;
pub mod folders;
pub mod gamepad;
pub mod jobs;
pub mod speaker;
pub mod window;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

/// A number that nobody has asked to repeat.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Tells the user, on standard error if that is still open.
pub fn complain(message: &impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "carom: {message}");
}
