//! Exact collision of axis-aligned rectangles, in integers and with no epsilon.
//!
//! Nothing passes through a thin wall at any speed, snags on a seam or ends inside anything,
//! and every machine gets the same result. The crate is `no_std` with `alloc`, and has no dependencies.
//!
//! # A game in three steps
//!
//! Put what can be hit in a [`World`], each with a value of your own. Move things with
//! [`travel`](World::travel), which asks you what to do at each hit. Then act on what happened.
//!
//! ```
//! use carom_collision::{Motion, Rect, Response, World};
//!
//! enum Thing { Ground, Coin }
//!
//! let mut world = World::new(32);
//! world.insert(Rect::new(0, 100, 640, 32), Thing::Ground);
//! world.insert(Rect::new(60, 80, 8, 8), Thing::Coin);
//!
//! let mut hero = Rect::new(0, 0, 16, 24);
//! let mut velocity = Motion::new(3, 0);
//! let mut score = 0;
//! let mut on_ground = false;
//! for _step in 0..60 {
//!     velocity.dy += 1;
//!     let mut coins = Vec::new();
//!     let moved = world.travel(hero, velocity, |hit, thing| match thing {
//!         Thing::Ground => Response::Slide,
//!         Thing::Coin => {
//!             coins.push(hit.key);
//!             Response::Cross
//!         }
//!     });
//!     hero = moved.rect;
//!     // Landing sets the vertical part of `moved.motion` to zero.
//!     velocity = moved.motion;
//!     on_ground = moved.sides.bottom;
//!     score += coins.into_iter().filter_map(|coin| world.remove(coin)).count();
//! }
//! assert_eq!((hero.bottom(), on_ground, score), (100, true, 1));
//! ```
//!
//! - Y grows downward. [`Sides`] are always the **mover's**: one that lands reports `bottom`.
//! - Use a small unit, such as 1/256 of a pixel, and a fixed time step. [`Scale`] converts from `f32`.
//! - A mover that starts inside an item is free to leave it, or to go through.
//! - Results are exact for positive sizes and values within ±2²⁹. No `i32` input panics or hangs.
//!
//! # Responses
//!
//! ```text
//!      Stop            Slide            Bounce           Cross
//!  ┌─┐             ┌─┐              ┌─┐      ┌─┐     ┌─┐
//!  └─┘╲            └─┘╲             └─┘╲    ↗└─┘     └─┘╲
//!      ↘┌─┐            ╲     ┌─┐        ╲  ╱             ╲
//!       └─┘             ╲───>└─┘         ╲╱               ╲
//!  ▀▀▀▀▀▀▀▀▀▀▀▀    ▀▀▀▀▀▀▀▀▀▀▀▀▀    ▀▀▀▀▀▀▀▀▀▀▀▀     ░░░░░░╲░░░░░
//!    an arrow          a hero          a ball       a coin  ↘┌─┐
//!                                                            └─┘
//! ```
//!
//! # How do I…
//!
//! | | |
//! |---|---|
//! | make a one-way ledge? | Answer `Slide` if `hit.contact.sides.bottom`, and otherwise `Cross` |
//! | ignore an item, or make a gate? | [`World::travel_filtered`] |
//! | move something that others can hit? | [`World::move_item`], or [`World::place`] for no collision |
//! | ride a moving platform? | Travel by its motion too, with the platform filtered out |
//! | make a portal? | Answer `Stop`, and travel [`Hit::rest`] from the other end |
//! | find what is in an area, at a point, in sight? | [`World::overlapping`], [`World::at`], [`World::along`] |
//! | collide two things that both move? | [`sweep_pair`] |
//! | use my own tile map? | [`BroadPhase`] and [`Trip`] |
//! | do without a world? | [`overlaps`], [`hit_side`] and [`sweep`] for two rectangles; [`slide`] and [`bounce`] for a list |
//!
//! The examples `breakout` and `platformer` are whole games in one file each. To learn how it
//! works, read the source of [`hit_side`], [`sweep`] and [`bounce`], in that order.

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
