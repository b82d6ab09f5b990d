//! Something that help, a tip or the editor's palette can explain.

use super::{Bonus, Brick, Species};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Brick(Brick),
    Bonus(Bonus),
    Enemy(Species),
}

impl Topic {
    /// Its name, and a line on what it does.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Topic::Brick(brick) => brick.describe(),
            Topic::Bonus(bonus) => bonus.describe(),
            Topic::Enemy(species) => species.describe(),
        }
    }

    /// What stored files call it: the name of its variant, which all bricks of one kind share.
    pub fn id(self) -> &'static str {
        match self {
            Topic::Brick(brick) => brick.into(),
            Topic::Enemy(species) => species.into(),
            Topic::Bonus(Bonus::Timed(effect)) => effect.into(),
            Topic::Bonus(bonus) => bonus.into(),
        }
    }
}
