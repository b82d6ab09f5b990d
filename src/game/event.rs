//! What happened in a step, for effects, sound and progress to hang on.

use super::{Deed, Miss, Trick};
use crate::collision::{Rect, Sides};
use crate::level::{Bonus, Brick, Effect, Missile, Species};

/// A place in [`Game::players`](super::Game::players).
type Seat = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    LevelStarted,
    /// The level was started again.
    Retried,
    Served,
    /// The smash button was pressed, and was not locked.
    Swung(Seat),
    /// A swing smashed its first ball, which is here.
    Smashed(Rect),
    /// An aftershock went from a ball to a brick, and harmed it.
    Shock {
        from: Rect,
        to: Rect,
    },
    Missed(Seat, Miss),
    MeterFilled(Seat),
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
    /// In a match.
    Scored(Seat),
    /// An enemy came, or was destroyed.
    Hatched(Rect),
    Slain {
        rect: Rect,
        species: Species,
        points: u32,
    },
    /// A hazard was announced, set off, was destroyed, was batted away, or hit a paddle.
    Warned(Rect),
    Thrown(Missile, Rect),
    Popped(Rect),
    Parried(Rect),
    Hurt(Effect, Rect),
    /// A ball went through these portals.
    Warped {
        from: Rect,
        to: Rect,
    },
    /// This switch opened its doors.
    Switched(Rect),
    /// A loose brick began to fall.
    Loosened(Rect),
    /// The goal counted something here.
    Counted(Rect),
    /// One of the goal's phases was done.
    PhaseWon,
    /// Each with a core's place.
    GuardianHurt(Rect),
    ArmourCracked(Rect),
    /// The guardian took its last hit, and began to come apart.
    GuardianBeaten,
    /// Its figure fell, with a box round its cores.
    GuardianFell(Rect),
    /// The upgrade at this place among those held did a deed, from a place and to an area.
    Acted {
        slot: u8,
        deed: Deed,
        from: Rect,
        area: Rect,
    },
    /// One was picked.
    Picked,
    LevelCleared,
    GameOver,
}

/// What a ball hit, and how it took it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Wall,
    Paddle,
    Brick(Brick, Harm),
    Enemy(Species, Harm),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    None,
    Damaged,
    Destroyed,
}
