//! Exact collision of axis-aligned rectangles, in integers and with no epsilon.
//!
//! | Function | Answers |
//! |---|---|
//! | [`overlaps`] | Do these two meet? |
//! | [`hit_side`] | On which side? |
//! | [`sweep`] | When does a moving one first meet a fixed one? |
//! | [`slide`] | Where does it end if it stops at what it meets? |
//! | [`bounce`] | Where does it end if it rebounds? |
//!
//! Y grows downward. Sides are always the **first** rectangle's, the mover's:
//! a ball that lands on a brick reports `bottom`.
//!
//! Results are exact for positive sizes and values within ±2²⁹. No `i32` input
//! panics or hangs.

#[cfg(feature = "game")]
mod grid;
mod rect;
mod response;
mod side;
mod sweep;

pub use rect::{Motion, Rect, Sides};
pub use response::{Moved, bounce, slide};
pub use side::{hit_side, overlaps};
pub use sweep::{Contact, sweep};

// What the game adds to the public functions: a grid, and obstacles that react.
#[cfg(feature = "game")]
#[doc(hidden)]
pub use {
    grid::Grid,
    response::{Obstacles, Reply, bounce_among, first_contacts},
};
