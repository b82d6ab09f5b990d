//! Carom is a Breakout built on exact collision.
//!
//! The library's whole public face is [`collision`]. To use it without the game,
//! its window or its sound, depend on `carom` with `default-features = false`.

#![cfg_attr(not(feature = "game"), no_std)]
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no command line")
)]

extern crate alloc;

#[warn(missing_docs)]
pub mod collision;

#[cfg(feature = "game")]
mod app;
#[cfg(feature = "game")]
mod assets;
#[cfg(feature = "game")]
mod autoplay;
#[cfg(all(feature = "game", not(target_family = "wasm")))]
mod cli;
#[cfg(feature = "game")]
mod draw;
#[cfg(feature = "game")]
mod editor;
#[cfg(feature = "game")]
mod file;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod input;
#[cfg(feature = "game")]
mod language;
#[cfg(feature = "game")]
mod level;
#[cfg(feature = "game")]
mod platform;
#[cfg(feature = "game")]
mod replay;
#[cfg(feature = "game")]
mod rng;
#[cfg(feature = "game")]
mod screens;
#[cfg(feature = "game")]
mod session;
#[cfg(feature = "game")]
mod sound;
#[cfg(feature = "game")]
mod store;
#[cfg(all(test, feature = "game"))]
mod stress;
#[cfg(feature = "game")]
mod theme;
#[cfg(feature = "game")]
mod ui;
#[cfg(feature = "game")]
mod voyage;

#[cfg(feature = "game")]
#[doc(hidden)]
pub mod internal;
