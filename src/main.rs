//! Carom's main loop: read the input, update the game, and draw it.
//!
//! To follow the update down to a single bounce, read these two files:
//!
//! 1. `game/mod.rs`: `Game` owns the paddle, ball and brick rectangles, and `Game::step` moves them.
//! 2. `game/bounce.rs`: a ball asks the collision crate which side was hit, and bounces on that axis.

// This keeps Windows from opening a console for the game. See `console.rs` in `crates/platform`.
#![windows_subsystem = "windows"]

use std::process::ExitCode;

use carom::app::{App, Display};
use macroquad::window::next_frame;

fn main() -> ExitCode {
    // This reads the command line, and opens a window for the loop unless the command needs none.
    carom::cli::run(main_loop)
}

async fn main_loop(app: &mut App, display: &mut Display) {
    while app.is_running() {
        let frame = display.begin_frame();
        app.read_input(&frame);
        app.update(&frame);
        app.draw(&frame);
        display.end_frame(app);
        next_frame().await;
    }
}
