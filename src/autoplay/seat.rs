//! The game from the point of view of one player.

use std::ops::{Deref, RangeInclusive};

use crate::collision::Rect;
use crate::game::units::FIELD;
use crate::game::{Game, Player};

#[derive(Clone, Copy)]
pub struct PlayerView<'a> {
    pub game: &'a Game,
    pub index: usize,
}

impl<'a> PlayerView<'a> {
    pub fn me(self) -> &'a Player {
        &self.game.players()[self.index]
    }

    /// Returns the range of x that this player defends. Co-op partners each take one half.
    pub fn zone(self) -> RangeInclusive<i32> {
        if self.is_versus() {
            return 0..=FIELD.w;
        }
        let zone_width = FIELD.w / self.players().len() as i32;
        zone_width * self.index as i32..=zone_width * (self.index as i32 + 1)
    }

    /// Returns the index and the rectangle of the guardian's part where a hit does the most damage.
    pub fn weakest_part(self) -> Option<(usize, Rect)> {
        let weakest = self.parts().max_by_key(|&(index, _)| self.level().parts[index].damage);
        weakest.map(|(index, part)| (index, part.rect))
    }

    /// Clamps `x` to the positions that the paddle's centre can have within the zone.
    pub fn clamp_to_zone(self, x: i32) -> i32 {
        let half_width = self.me().paddle.rect.w / 2;
        x.min(self.zone().end() - half_width).max(self.zone().start() + half_width)
    }
}

impl Deref for PlayerView<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.game
    }
}
