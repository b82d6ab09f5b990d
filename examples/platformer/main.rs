//! A platformer: `cargo run --example platformer`. Collect the coins as fast as you can.
//!
//! `game.rs` has all the rules, and no collision code of its own.

mod draw;
mod game;
mod level;
#[cfg(test)]
mod tests;

use macroquad::prelude::{self as mq, KeyCode};

use game::{Game, Input, STEPS_PER_SECOND};

const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;
/// The most time that one frame simulates. After a longer frame, the extra time is dropped.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

#[macroquad::main("Platformer")]
async fn main() {
    let mut game = Game::new();
    let mut unsimulated_seconds = 0.0;
    while !mq::is_key_pressed(KeyCode::Escape) {
        if mq::is_key_pressed(KeyCode::R) {
            game = Game::new();
        }
        let input = Input {
            x: axis(KeyCode::Left, KeyCode::Right),
            y: axis(KeyCode::Up, KeyCode::Down),
            jump: mq::is_key_down(KeyCode::Space) || mq::is_key_pressed(KeyCode::Space),
        };

        // A fixed time step makes the game the same at any frame rate.
        unsimulated_seconds += mq::get_frame_time().min(LONGEST_FRAME_SECONDS);
        while unsimulated_seconds >= STEP_SECONDS {
            unsimulated_seconds -= STEP_SECONDS;
            game.update(input);
        }

        draw::draw(&game);
        mq::next_frame().await;
    }
}

fn axis(negative: KeyCode, positive: KeyCode) -> i32 {
    i32::from(mq::is_key_down(positive)) - i32::from(mq::is_key_down(negative))
}
