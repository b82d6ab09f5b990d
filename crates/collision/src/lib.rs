#![doc = include_str!("../guide.md")]
#![cfg_attr(not(test), no_std)]
#![warn(missing_docs)]

extern crate alloc;

// The algorithms.
mod response;
mod side;
mod sweep;

// The types that they use, and the helpers that are built on them.
mod broad_phase;
mod contact;
mod motion;
mod pair;
mod rect;
mod scale;
mod trip;
mod world;

pub use broad_phase::BroadPhase;
pub use contact::Contact;
pub use motion::Motion;
pub use pair::{push_out, sweep_pair};
pub use rect::{Rect, Sides};
pub use response::{bounce, slide};
pub use scale::Scale;
pub use side::{hit_side, overlaps};
pub use sweep::sweep;
pub use trip::{Moved, Trip};
pub use world::{ActorMove, ActorOptions, Hit, Key, Response, Role, SolidMove, World};

/// This makes the README's program a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
