//! Steers the paddle to a position using only the left and right keys.

use super::seat::PlayerView;
use crate::game::units::FIELD;
use crate::game::{Input, Paddle, Presence, Steer, key_speed};
use crate::level::Effect;

/// The steps lost to the keys' acceleration, and to the taps that finish a move.
const ACCELERATION_STEPS: u32 = 18;
/// Under the Ghost effect, a paddle vanishes unless it moves, so the player taps a key this often.
const GHOST_TAP_INTERVAL_STEPS: u32 = 12;

/// Adds the press that fires a strike to `input`. If moves are enabled, that press is a tap of the
/// swerve key, which takes two steps.
pub fn strike(game: PlayerView, input: Input) -> Input {
    match game.rules().moves {
        Some(_) => Input { swerve: game.me().moves.swerve_held == 0, ..input },
        None => Input { fire: true, ..input },
    }
}

/// Returns the key that moves the paddle to `x`, or that keeps a ghost paddle from vanishing there.
pub fn steer(game: PlayerView, x: i32) -> Steer {
    let player = game.me();
    let is_fading = player.effects.is_on(Effect::Ghost)
        && (player.paddle.presence == Presence::Vanished
            || game.steps().is_multiple_of(GHOST_TAP_INTERVAL_STEPS));
    match toward(&player.paddle, game.clamp_to_zone(x)) {
        Steer::Still if is_fading => smallest_move(&player.paddle),
        steer => steer,
    }
}

/// Returns the key that moves the paddle's centre toward `x` without overshooting.
fn toward(paddle: &Paddle, x: i32) -> Steer {
    let distance = x - paddle.rect.centre_x();
    let held = (paddle.key_held_steps * distance.signum()).max(0) as u32;
    // Releasing the key for one step restarts the acceleration from the lowest speed.
    if distance.abs() + key_speed(0) / 2 <= key_speed(held) {
        Steer::Still
    } else if distance < 0 {
        Steer::Left
    } else {
        Steer::Right
    }
}

/// Returns the smallest possible move, toward the middle of the field.
fn smallest_move(paddle: &Paddle) -> Steer {
    if paddle.rect.centre_x() > FIELD.w / 2 { Steer::Left } else { Steer::Right }
}

/// Returns a number of steps that is enough for the paddle to travel `distance`.
pub fn steps_for(distance: i32) -> u32 {
    let at_full_speed = (distance.abs() / key_speed(u32::MAX)) as u32 + ACCELERATION_STEPS;
    at_full_speed.min((distance.abs() / key_speed(0)) as u32)
}
