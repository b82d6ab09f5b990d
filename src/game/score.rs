//! What things are worth. Every point goes through [`Game::award`].

use super::player::PlayerId;
use super::{Game, Style};
use crate::level::{Brick, Colour};

const SPARE_BALL_POINTS: u32 = 10;

/// Something that scores.
#[derive(Clone, Copy, Debug)]
pub(super) enum Award {
    BrokenBrick(Brick),
    GuardianHit,
    PointsBonus(u16),
    /// A new ball that would be past the cap.
    SpareBall,
}

impl Game {
    /// Adds to a player's score, and returns the points.
    pub(super) fn award(&mut self, to: PlayerId, award: Award) -> u32 {
        let player = &mut self.players[to];
        let points = match award {
            Award::BrokenBrick(brick) if self.rules.style == Style::Classic => {
                classic_points(brick)
            }
            Award::BrokenBrick(brick) => {
                player.combo += 1;
                brick.points() * player.multiplier()
            }
            Award::GuardianHit => Brick::Core.points() * player.multiplier(),
            Award::PointsBonus(points) => points.into(),
            Award::SpareBall => SPARE_BALL_POINTS,
        };
        player.score += u64::from(points);
        points
    }
}

fn classic_points(brick: Brick) -> u32 {
    match brick {
        Brick::Plain(Colour::Red) => 7,
        Brick::Plain(Colour::Orange) => 5,
        Brick::Plain(Colour::Green) => 3,
        _ => 1,
    }
}
