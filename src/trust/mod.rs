//! Tests that throw chance at the whole game. Each has a short form, and a long one that is ignored:
//!
//! ```sh
//! cargo test --lib trust -- --ignored --nocapture
//! ```

mod fuzz;
mod soak;
mod wild;

pub use fuzz::{join_parts, split_parts};
pub use wild::wild_input;
