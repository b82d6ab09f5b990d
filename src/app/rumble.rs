//! Which of the game's events a pad lets the player feel.

use crate::game::{Event, Game, Surface};
use crate::platform::gamepad::Rumble;

/// With more balls than this, every return would be one long buzz.
const FEW_BALLS: usize = 8;

/// The strongest for the step that `game` has just made.
pub fn rumble_for(game: &Game) -> Option<Rumble> {
    let rumble = |event: &Event| match event {
        Event::LifeLost | Event::GuardianFell(_) => Some(Rumble::Crash),
        Event::Struck(_) | Event::LevelCleared | Event::Hurt(..) | Event::ArmourCracked(_) => {
            Some(Rumble::Thud)
        }
        _ if game.balls().len() > FEW_BALLS => None,
        Event::Blast(_) | Event::Smashed(_) => Some(Rumble::Thud),
        Event::Hit { surface: Surface::Paddle, .. } | Event::Caught { .. } => Some(Rumble::Tap),
        _ => None,
    };
    game.events().iter().filter_map(rumble).max()
}
