//! The screens: the menus, the editor, and the text that is drawn over play.
//!
//! A screen shows the state of the [`Session`](crate::session::Session), and calls its methods to
//! do what the player wants. It opens another screen by returning a [`ScreenId`], so no screen
//! depends on the one that follows it.
//!
//! `screen.rs` defines the `Screen` trait, `stack.rs` runs the top screen, and `open.rs` creates
//! each screen from its id.

mod backup;
mod banner;
mod cleared;
mod common;
mod editor;
mod ending;
mod help;
mod keys;
mod level_select;
mod loading;
mod logbook;
mod map;
mod modes;
mod multiplayer;
mod open;
mod paste_and_drop;
mod pause;
mod play;
mod ready;
mod results;
mod saves;
mod scene;
mod scores;
mod screen;
mod settings;
mod sharing;
mod stack;
mod title;
mod viewer;
mod voyage;

pub use scene::{Background, Scene};
pub use stack::{Launch, Screens};

use common::{cycle_difficulty, flag_names, set_and_mode};
use screen::{Next, Screen, ScreenId};
