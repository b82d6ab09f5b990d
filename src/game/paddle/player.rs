//! The state that each player has separately. Lives, bricks and pickups are shared.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::stats::Stats;
use crate::game::modes::ModeHooks;
use crate::game::pickups::timers::duration;
use crate::game::units::FIELD;
use crate::game::{Ball, End, Moves, Paddle, Rules, Tally, Timers};
use crate::level::Effect;

/// The maximum number of paddles on one field.
pub const MAX_PLAYERS: usize = 2;

/// A player's index in [`Game::players`](crate::game::Game::players).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub u8);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    pub paddle: Paddle,
    /// The balls that are held on the paddle, waiting for a serve.
    pub held: Vec<Ball>,
    /// The timed effects on this paddle, and on the balls that it touched last.
    pub effects: Timers,
    pub score: u64,
    /// The points earned in the current level, by category.
    pub tally: Tally,
    /// The length of the current combo. [`Scoring`](crate::game::Scoring) says what a combo counts.
    pub combo: u32,
    pub moves: Moves,
    /// Strikes caught and not yet fired.
    pub strikes: u32,
    #[serde(skip)]
    pub(crate) stats: Stats,
}

impl Player {
    /// Creates a player whose paddle is centred in their share of their end of the field.
    pub(crate) fn new(id: PlayerId, rules: &Rules, mode: &ModeHooks, stats: Stats) -> Player {
        let share = FIELD.w / i32::from(rules.players);
        let (end, centre) = match (mode.has_top_paddle, id) {
            (false, _) => (End::Bottom, share * i32::from(id.0) + share / 2),
            (true, PlayerId(0)) => (End::Bottom, FIELD.centre_x()),
            (true, _) => (End::Top, FIELD.centre_x()),
        };
        Player {
            paddle: Paddle::new(end, centre, stats.paddle_width),
            held: Vec::new(),
            effects: Timers::default(),
            score: 0,
            tally: Tally::default(),
            combo: 0,
            moves: Moves::new(rules.moves),
            strikes: 0,
            stats,
        }
    }

    /// Returns the end of the field that this player defends.
    #[inline]
    pub fn end(&self) -> End {
        End::of(self.paddle.rect)
    }

    /// Returns how many steps of `effect` one bonus gives this player.
    pub fn duration(&self, effect: Effect) -> u32 {
        duration(effect) * self.stats.effect_duration_factor
    }

    /// Clears the state that does not carry over to the next life or level.
    pub(crate) fn reset(&mut self) {
        self.held.clear();
        self.effects = Timers::default();
        self.paddle.growth = 0;
        self.strikes = 0;
        self.combo = 0;
        self.moves = Moves { meter: self.moves.meter, ..Moves::default() };
    }
}

impl PlayerId {
    #[inline]
    pub fn seat(self) -> usize {
        self.0.into()
    }
}

impl Index<PlayerId> for Vec<Player> {
    type Output = Player;

    #[inline]
    fn index(&self, id: PlayerId) -> &Player {
        &self[usize::from(id.0)]
    }
}

impl IndexMut<PlayerId> for Vec<Player> {
    #[inline]
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self[usize::from(id.0)]
    }
}
