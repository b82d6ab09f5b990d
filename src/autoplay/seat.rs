//! The game as the player of one paddle has it.

use std::ops::{Deref, RangeInclusive};

use crate::game::units::FIELD;
use crate::game::{Game, Player};

#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub game: &'a Game,
    pub index: usize,
}

impl<'a> Seat<'a> {
    pub fn me(self) -> &'a Player {
        &self.game.players()[self.index]
    }

    /// The stretch of its end that it guards. Partners keep to a half each.
    pub fn zone(self) -> RangeInclusive<i32> {
        if self.is_versus() {
            return 0..=FIELD.w;
        }
        let share = FIELD.w / self.players().len() as i32;
        share * self.index as i32..=share * (self.index as i32 + 1)
    }

    /// The nearest place to `x` where its paddle's centre can be.
    pub fn within_zone(self, x: i32) -> i32 {
        let half = self.me().paddle.rect.w / 2;
        x.min(self.zone().end() - half).max(self.zone().start() + half)
    }
}

impl Deref for Seat<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.game
    }
}
