//! Tests that throw chance at the whole game. Each has a short form, and a long one that is ignored:
//!
//! ```sh
//! cargo test --lib stress -- --ignored --nocapture
//! ```

mod balance;
mod codes;
mod fuzz;
mod pairs;
mod random;
mod reach;
mod soak;
mod voyages;

pub use fuzz::{join_parts, split_parts};
pub use random::random_input;
