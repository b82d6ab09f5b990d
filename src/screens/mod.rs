//! The screens: menus, the editor, and the words over play.
//!
//! A screen shows what the [`Session`](crate::session::Session) holds, and asks it for what the
//! player wants. It leads to another screen by returning a [`ScreenId`], so no screen depends on
//! the one that follows it.
//!
//! `screen.rs` says what a screen is, `stack.rs` runs the top one, and `open.rs` creates each.

mod backup;
mod banner;
mod browser;
mod cleared;
mod common;
mod editor;
mod ending;
mod help;
mod keys;
mod logbook;
mod map;
mod modes;
mod open;
mod opening;
mod pause;
mod play;
mod ready;
mod results;
mod resume;
mod saves;
mod scene;
mod scores;
mod screen;
mod settings;
mod sharing;
mod stack;
mod title;
mod together;
mod viewer;
mod voyage;

pub use scene::{Background, Scene};
pub use stack::{Launch, Screens};

use common::{mark_names, set_and_mode, turn_difficulty};
use screen::{Next, Screen, ScreenId};
