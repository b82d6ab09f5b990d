//! A brick, a bonus or an enemy, as the subject of a help entry, a tip or a description in the
//! editor.

use super::{Bonus, Brick, Species};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Brick(Brick),
    Bonus(Bonus),
    Enemy(Species),
}

impl Topic {
    /// Returns the translated name and a one-line description.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Topic::Brick(brick) => brick.describe(),
            Topic::Bonus(bonus) => bonus.describe(),
            Topic::Enemy(species) => species.describe(),
        }
    }

    /// The identifier in stored files. It is the variant's name, so all bricks of one kind share
    /// it.
    pub fn id(self) -> &'static str {
        match self {
            Topic::Brick(brick) => brick.into(),
            Topic::Enemy(species) => species.into(),
            Topic::Bonus(Bonus::Timed(effect)) => effect.into(),
            Topic::Bonus(bonus) => bonus.into(),
        }
    }
}
