//! Carom is a Breakout built on exact collision. `docs/architecture.md` is the guide to its code.
//!
//! The only stable API is [`collision`]. To use that without the game, depend on the
//! `carom-collision` crate. The other public modules serve `main.rs`, the tests and the benchmarks,
//! and may change in any release.

pub use carom_collision as collision;
pub use carom_platform as platform;

pub mod app;
mod assets;
pub mod autoplay;
#[cfg_attr(target_family = "wasm", path = "cli/browser.rs")]
pub mod cli;
pub mod date;
mod draw;
pub mod editor;
pub mod file;
pub mod game;
mod input;
mod language;
pub mod level;
pub mod replay;
pub mod rng;
mod screens;
pub mod session;
mod sound;
pub mod store;
#[cfg(test)]
mod stress;
pub mod task;
mod trig;
mod ui;
mod unicode;
