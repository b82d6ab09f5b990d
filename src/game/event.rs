//! What happened in a step. Upgrades, visual effects, sound and achievements react to these events.

use super::voyage::{Status, UpgradeEffect};
use super::{Miss, Trick};
use crate::collision::{Rect, Sides};
use crate::level::{Bonus, Brick, Effect, Missile, Species};

/// An index into [`Game::players`](super::Game::players).
type Seat = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    LevelStarted,
    /// The level was started again.
    Retried,
    Served,
    /// The smash button was pressed, and was not locked.
    Swung(Seat),
    /// A swing smashed its first ball. Holds the ball's rectangle.
    Smashed(Rect),
    /// An aftershock went from a ball to a brick, and damaged it.
    Shock {
        from: Rect,
        to: Rect,
    },
    /// A player mistimed a smash, or could not make one.
    Missed(Seat, Miss),
    MeterFilled(Seat),
    /// A trick shot hit the brick or enemy in `rect`.
    Trick {
        trick: Trick,
        rect: Rect,
        points: u32,
    },
    /// A combo ended. Holds the length that it had reached.
    ComboEnded(u32),
    /// A ball or a bullet hit something. `sides` are the sides of the mover.
    Hit {
        source: HitSource,
        mover: Rect,
        sides: Sides,
        target: Rect,
        surface: Surface,
    },
    /// A brick was destroyed. `sides` are the sides of the brick that were hit, if any.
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
    /// The stall assist dropped a Strike bonus.
    StrikeOffered,
    /// A ball was sent back to the paddle from here, because it was trapped or a new phase began.
    Recalled(Rect),
    BallLost(Rect),
    LifeLost,
    /// This player scored a goal in a Versus match.
    Scored(Seat),
    EnemySpawned(Rect),
    EnemyDestroyed {
        rect: Rect,
        species: Species,
        points: u32,
    },
    HazardAnnounced(Rect),
    /// A hazard's warning ended, and it began to move.
    HazardLaunched(Missile, Rect),
    HazardDestroyed(Rect),
    /// The player deflected a hazard with a smash.
    Parried(Rect),
    /// A hazard, or a rival's strike, hit a paddle with this effect.
    PaddleHurt(Effect, Rect),
    /// A ball went through these portals.
    Warped {
        from: Rect,
        to: Rect,
    },
    /// This switch opened its doors.
    Switched(Rect),
    /// A loose brick began to fall.
    Loosened(Rect),
    /// Something that counts toward the level's goal happened here.
    GoalCounted(Rect),
    /// One of the goal's phases was completed.
    PhaseWon,
    /// The guardian's part with this index broke off.
    PartBroke {
        index: u8,
        rect: Rect,
    },
    /// The guardian took damage at this core or part.
    GuardianHurt(Rect),
    /// A hit on this core or part knocked the guardian's armour off.
    ArmourCracked(Rect),
    /// The guardian took its last hit, and began to break apart.
    GuardianBeaten,
    /// One of the guardian's phases was won. Holds the guardian's bounding box.
    GuardianFell(Rect),
    /// An upgrade's effect started at `from` and acted on `area`. `slot` is its index among the
    /// owned upgrades.
    UpgradeActivated {
        slot: u8,
        upgrade_effect: UpgradeEffect,
        from: Rect,
        area: Rect,
    },
    /// A brick lost this status, or broke with it.
    StatusEnded(Status, Rect),
    HelperFaded(Rect),
    /// The player made a choice between two levels of a voyage, other than the route.
    ChoiceMade,
    LevelCleared,
    GameOver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitSource {
    Ball,
    /// One of a voyage's small extra balls.
    Helper,
    Bullet,
}

/// What a ball or a bullet hit, with the damage that the hit did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Wall,
    Paddle,
    Brick(Brick, Damage),
    Enemy(Species, Damage),
    /// A part of a guardian.
    Part(Damage),
}

impl Surface {
    pub fn is_damaged(self) -> bool {
        match self {
            Surface::Wall | Surface::Paddle => false,
            Surface::Brick(_, damage) | Surface::Enemy(_, damage) | Surface::Part(damage) => {
                damage != Damage::None
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    None,
    Damaged,
    Destroyed,
}
