//! Carom is a Breakout built on exact collision.
//!
//! The only public API is [`collision`]. To use that without the game, depend on the
//! `carom-collision` crate.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no command line")
)]

pub use carom_collision as collision;

mod app;
mod assets;
mod autoplay;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod draw;
mod editor;
mod file;
mod game;
mod input;
mod language;
mod level;
mod platform;
mod replay;
mod rng;
mod screens;
mod session;
mod sound;
mod store;
#[cfg(test)]
mod stress;
mod theme;
mod ui;
mod voyage;

#[doc(hidden)]
pub mod internal;
