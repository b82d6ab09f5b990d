//! Randomised tests of the whole game: soak tests, fuzzers and balance measurements.
//!
//! Most have a short version, and a long version that is ignored by default. CI also runs the
//! ignored tests whose names start with `slow_`. To run all the ignored ones:
//!
//! ```sh
//! cargo test --lib stress -- --ignored --nocapture
//! ```

mod balance;
mod codes;
mod fuzz;
mod guardians;
mod random;
mod reachability;
mod soak;
mod two_players;
mod voyages;

pub use fuzz::{join_parts, split_parts};
pub use random::random_input;
