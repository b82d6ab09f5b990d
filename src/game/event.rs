//! What happened in a step, for effects, sound and progress to hang on.

use super::{Miss, Trick};
use crate::collision::{Rect, Sides};
use crate::level::{Bonus, Brick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    LevelStarted,
    /// The level was started again.
    Retried,
    Served,
    /// The smash button was pressed, and was not locked.
    Swung,
    /// A swing smashed its first ball, which is here.
    Smashed(Rect),
    /// An aftershock went from a ball to a brick, and harmed it.
    Shock {
        from: Rect,
        to: Rect,
    },
    Missed(Miss),
    MeterFilled,
    /// On this brick.
    Trick(Trick, Rect),
    /// At this count.
    ComboEnded(u32),
    /// A ball or a bullet met something. `sides` are the mover's.
    Hit {
        mover: Rect,
        sides: Sides,
        target: Rect,
        surface: Surface,
    },
    /// A brick was destroyed. `sides` are its own that were hit, if any were.
    Broke {
        rect: Rect,
        brick: Brick,
        sides: Sides,
        points: u32,
    },
    Blast(Rect),
    /// A brick appeared, or healed.
    Grew(Rect),
    Caught {
        bonus: Bonus,
        rect: Rect,
    },
    /// The gun fired a bullet.
    Fired,
    /// A strike went up through this column.
    Struck(Rect),
    HelpOffered,
    /// A ball that was getting nowhere went from here back to the paddle.
    Recalled(Rect),
    BallLost(Rect),
    LifeLost,
    /// The guardian lost a phase.
    GuardianFell,
    LevelCleared,
    GameOver,
}

/// What a ball hit, and how it took it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Wall,
    Paddle,
    Brick(Brick, Harm),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    None,
    Damaged,
    Destroyed,
}
