//! Which of the game's events a pad lets the player feel.

use crate::game::{Event, Game, Surface};
use crate::platform::gamepad::Rumble;

/// With more balls than this, every return would be one long buzz.
const FEW_BALLS: usize = 8;

/// The strongest that the player at `seat` has from the step that `game` has just made.
pub fn rumble_for(game: &Game, seat: usize) -> Option<Rumble> {
    let rumble = |event: &Event| match *event {
        Event::LifeLost | Event::GuardianFell(_) => Some(Rumble::Crash),
        Event::Scored(by) => Some(if by == seat { Rumble::Thud } else { Rumble::Crash }),
        Event::Hurt(_, place)
        | Event::Smashed(place)
        | Event::Caught { rect: place, .. }
        | Event::Hit { target: place, .. }
            if game.seat_near(place) != seat =>
        {
            None
        }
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
