//! Which of the game's events make a pad rumble.

use crate::game::{Event, Game, Surface};
use crate::platform::gamepad::Rumble;

/// With more balls than this, the rumbles of all the paddle hits would merge into one long buzz.
const MAX_BALLS_FOR_RUMBLE: usize = 8;

/// Returns the strongest rumble that the last step gives the player at `seat`.
pub fn rumble_for(game: &Game, seat: usize) -> Option<Rumble> {
    let rumble = |event: &Event| match *event {
        Event::LifeLost | Event::GuardianFell(_) => Some(Rumble::Crash),
        Event::Scored(scorer) => Some(if scorer == seat { Rumble::Thud } else { Rumble::Crash }),
        // Ignore what happens at the other player's paddle.
        Event::PaddleHurt(_, place)
        | Event::Smashed(place)
        | Event::Caught { rect: place, .. }
        | Event::Hit { target: place, .. }
            if game.seat_near(place) != seat =>
        {
            None
        }
        Event::Struck(_)
        | Event::LevelCleared
        | Event::PaddleHurt(..)
        | Event::ArmourCracked(_) => Some(Rumble::Thud),
        _ if game.has_more_main_balls_than(MAX_BALLS_FOR_RUMBLE) => None,
        Event::Blast(_) | Event::Smashed(_) => Some(Rumble::Thud),
        Event::Hit { surface: Surface::Paddle, .. } | Event::Caught { .. } => Some(Rumble::Tap),
        _ => None,
    };
    game.events().iter().filter_map(rumble).max()
}
