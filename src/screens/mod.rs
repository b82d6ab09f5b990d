//! The screens: the menus, the editor, and the text that is drawn over play.
//!
//! A screen shows the state of the [`Session`](crate::session::Session), and calls its methods to
//! do what the player wants. It opens another screen by returning a [`ScreenId`], so no screen
//! depends on the one that follows it.
//!
//! `screen.rs` defines the `Screen` trait, `stack.rs` runs the top screen, and `open.rs` creates
//! each screen from its id.

mod arcade;
mod backup;
mod banner;
mod cleared;
mod common;
mod create;
mod editor;
mod ending;
mod file_list;
mod help;
mod item_options;
mod keys;
mod level_select;
mod loading;
mod map;
mod multiplayer;
mod open;
mod paste_and_drop;
mod pause;
mod play;
mod ready;
mod records;
mod results;
mod saves;
mod scene;
mod screen;
mod settings;
mod sharing;
mod stack;
mod tabs;
mod title;
mod viewer;
mod voyage;

pub use scene::{Background, Scene};
pub use stack::{Launch, Screens};

use common::{cycle_difficulty, difficulty_row, set_and_mode};
use screen::{Next, Screen, ScreenId};
