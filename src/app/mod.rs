//! The window: its main loop, controls and screens.

mod clock;
mod context;
mod controls;
#[cfg(any(test, feature = "gamepad"))]
mod gamepad;
mod inbox;
mod notices;
mod pacer;
mod scenery;
mod screens;
mod session;
mod signals;
mod stage;
mod tips;
mod ui;
mod watch;
mod window;

use macroquad::window::next_frame;

pub use session::Order;
pub use window::{Launch, WindowError, run};

use clock::StepClock;
use context::Context;
use screens::Screens;

/// Each frame: read the input, run the steps that are due, and draw.
///
/// The stage holds the [`Game`](crate::game::Game), which owns the paddle, ball
/// and brick rectangles. In each step it asks [`collision`](crate::collision)
/// which side was hit, and bounces the ball on that axis.
async fn main_loop(mut cx: Context, mut screens: Screens) {
    let mut clock = StepClock::default();
    while !screens.is_empty() {
        let seconds = cx.read_input();
        let audible = !cx.stage.is_demo();

        for _ in 0..clock.steps_due(seconds, cx.stage.speed()) {
            let input = cx.controls.take_input(cx.store.settings().aids());
            if let Some(game) = cx.stage.step(input, &mut cx.store) {
                cx.vfx.react(game);
                if audible {
                    cx.sound.react(game);
                }
            }
        }

        cx.draw_scenery(screens.scenery(), clock.behind());
        screens.frame(&mut cx);

        cx.end_frame(screens.is_busy());
        next_frame().await;
    }
}
