//! Getting the paddle to a place with nothing but the keys.

use super::seat::Seat;
use crate::game::units::FIELD;
use crate::game::{Input, Paddle, Presence, Steer, key_speed};
use crate::level::Effect;

/// Steps lost to the keys' slow start, and to the taps that finish a move.
const RAMP_ALLOWANCE: u32 = 18;
/// A ghost paddle is kept solid by a twitch this often, in steps.
const TWITCH_EVERY: u32 = 12;

/// `input`, with the press that fires a strike. With moves that is a tap, and so takes two steps.
pub fn strike(game: Seat, input: Input) -> Input {
    match game.rules().moves {
        Some(_) => Input { swerve: game.me().moves.swerve_held == 0, ..input },
        None => Input { fire: true, ..input },
    }
}

/// The key that takes the paddle to `x`, or keeps a ghost of one from vanishing there.
pub fn steer(game: Seat, x: i32) -> Steer {
    let player = game.me();
    let is_fading = player.effects.is_on(Effect::Ghost)
        && (player.paddle.presence == Presence::Vanished
            || game.steps().is_multiple_of(TWITCH_EVERY));
    match toward(&player.paddle, game.within_zone(x)) {
        Steer::Still if is_fading => twitch(&player.paddle),
        steer => steer,
    }
}

/// The key that takes the paddle's centre to `x` and not past it.
fn toward(paddle: &Paddle, x: i32) -> Steer {
    let distance = x - paddle.rect.centre_x();
    let held = (paddle.key_run * distance.signum()).max(0) as u32;
    // Letting go for a step starts the ramp again, at its finest.
    if distance.abs() + key_speed(0) / 2 <= key_speed(held) {
        Steer::Still
    } else if distance < 0 {
        Steer::Left
    } else {
        Steer::Right
    }
}

/// The least move there is.
fn twitch(paddle: &Paddle) -> Steer {
    if paddle.rect.centre_x() > FIELD.w / 2 { Steer::Left } else { Steer::Right }
}

/// Steps that are enough to go `distance`.
pub fn steps_for(distance: i32) -> u32 {
    let flat_out = (distance.abs() / key_speed(u32::MAX)) as u32 + RAMP_ALLOWANCE;
    flat_out.min((distance.abs() / key_speed(0)) as u32)
}
