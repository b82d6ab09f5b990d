//! The second part of a frame: running the game's steps that are due.

use super::rumble::rumble_for;
use super::{App, Frame};
use crate::game::{Event, Game, Input, MAX_PLAYERS};
use crate::session::TimeFlow;

/// The game freezes for this long at a smash, so that the hit feels powerful.
const HIT_STOP_SECONDS: f32 = 0.05;
/// With more balls than this, a freeze would only look like a stutter.
const HIT_STOP_MAX_BALLS: usize = 3;

impl App {
    /// Runs as many fixed steps as the frame's time covers. Each one ends in [`Game::step`].
    pub fn update(&mut self, frame: &Frame) {
        self.rumbles = [None; MAX_PLAYERS];
        let seats = self.session.setup().human_seats();
        let is_audible = !self.session.is_demo();
        self.session.set_time_flow(self.screens.time_flow(&self.ui, &self.session));
        let single_step = u32::from(self.session.time_flow() == TimeFlow::OneStep);
        let steps = self.clock.steps_due(frame.seconds, self.session.speed()) + single_step;
        for _ in 0..steps {
            let inputs = self.take_inputs(&seats);
            let Some(game) = self.session.step(&inputs) else { continue };

            self.scene.react(game);
            if is_audible {
                self.sound.react(game);
            }
            for (rumble, &seat) in self.rumbles.iter_mut().zip(&seats) {
                *rumble = (*rumble).max(rumble_for(game, seat));
            }
            // A new level centres the paddle, so reset the controls to make the mouse steer from
            // the new position.
            if game.level_start().step == game.steps() {
                self.controls.forget_presses();
            }
            if needs_hit_stop(game) && !self.ui.canvas.style.options.reduced_motion {
                self.clock.freeze(HIT_STOP_SECONDS);
                break;
            }
        }
    }

    /// Returns one step's input for each paddle. `seats` lists the paddles that people steer, and
    /// the others get no input.
    fn take_inputs(&mut self, seats: &[usize]) -> [Input; MAX_PLAYERS] {
        let mut inputs = [Input::default(); MAX_PLAYERS];
        for (controls, &seat) in self.controls.0.iter_mut().zip(seats) {
            let paddle = self.session.game().players()[seat].paddle.rect;
            inputs[seat] = controls.take_input(self.session.settings().aids(), paddle);
        }
        inputs
    }
}

/// Returns whether the last step had a smash that should freeze the game. A game for two never
/// freezes, because that would disturb the other player.
fn needs_hit_stop(game: &Game) -> bool {
    !game.has_more_main_balls_than(HIT_STOP_MAX_BALLS)
        && game.players().len() == 1
        && game.events().iter().any(|event| matches!(event, Event::Smashed(_)))
}
