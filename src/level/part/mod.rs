//! The solid parts that a guardian's body is built from. `docs/levels.md` describes their format.

mod pose;
pub(super) mod read;
mod validate;
pub(super) mod write;

use std::ops::RangeInclusive;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::{Attack, Bonus, Level, Missile};
use crate::collision::Sides;

/// One box of a guardian's body. Lengths are in field pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// The name by which other parts attach to this one. It may be empty.
    pub name: String,
    pub look: Look,
    /// The index of the earlier part that this one is attached to.
    pub parent: Option<usize>,
    /// The part's centre, measured from its parent's centre or else from the field's top left
    /// corner.
    pub at: (i32, i32),
    pub size: (i32, i32),
    pub motion: PartMotion,
    /// The milliseconds by which the part trails behind its parent's movement.
    pub lag: u32,
    /// For each phase, a cycle of patterns that say which sides are armoured. The last cycle
    /// also applies to all later phases.
    pub armour: Vec<Vec<Sides>>,
    /// The health that the guardian loses when this part takes a plain hit.
    pub damage: u8,
    /// How many hits break the part off. `None` means that hits do not break it.
    pub health: Option<u8>,
    /// The seconds after which a broken part grows back. If `None`, the part stays broken until the
    /// next phase.
    pub regrow: Option<u32>,
    pub drops: Option<Bonus>,
    pub attack: Option<Attack>,
    /// The phases in which the part exists, counted from 1. If empty, it exists in all of them.
    pub phases: Vec<u8>,
}

/// How a part moves, in addition to being carried by its parent. Speeds are in field pixels a
/// second.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum PartMotion {
    #[default]
    Still,
    /// With one corner, the part swings to it and back. With several, it loops through them.
    /// Corners are offsets from the start.
    Path { corners: Vec<(i32, i32)>, speed: i32 },
    /// Circles its parent, clockwise if the speed is positive.
    Turn { degrees_per_second: i32 },
    /// Moves sideways, by at most `reach`, to block a rising ball. It does not react to a swerve.
    Guard { reach: i32, speed: i32 },
}

/// A part's picture, which is in `assets/figures.toml`. It does not affect play.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, Display, IntoStaticStr, VariantArray,
)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Look {
    Crab,
    Smith,
    Spider,
    Eye,
    Serpent,
    Bird,
    Oak,
    Sun,
    Claw,
    Leg,
    Knuckle,
    Hammer,
    Handle,
    Shoulder,
    Fist,
    Flame,
    Abdomen,
    Anvil,
    Breast,
    Wingtip,
    Horn,
    Lid,
    Lash,
    Spiderling,
    Roots,
    Thigh,
    Shin,
    Stalk,
    Turret,
    Scales,
    Fin,
    Wing,
    Feather,
    Leaves,
    Bough,
    Fruit,
    Planet,
    Moon,
    Gear,
    #[default]
    Plate,
}

impl Part {
    pub const MAX: usize = 48;
    pub const SIZE_RANGE: RangeInclusive<i32> = 8..=280;
    pub const OFFSET_RANGE: RangeInclusive<i32> = -560..=560;
    pub const TURN_RANGE: RangeInclusive<i32> = -180..=180;
    pub const REACH_RANGE: RangeInclusive<i32> = 1..=280;
    pub const LAG_MILLIS_RANGE: RangeInclusive<i32> = 0..=5000;
    pub const DAMAGE_RANGE: RangeInclusive<i32> = 0..=20;
    pub const HEALTH_RANGE: RangeInclusive<i32> = 1..=200;
    pub const REGROW_SECONDS_RANGE: RangeInclusive<i32> = 1..=120;

    /// Returns whether the part exists in `phase`, which counts from 1.
    pub fn is_in_phase(&self, phase: u8) -> bool {
        self.phases.is_empty() || self.phases.contains(&phase)
    }

    /// Returns the armoured sides in a phase, counted from 1, after the part has taken `hits`.
    pub fn armour_after(&self, hits: u16, phase: u8) -> Sides {
        // A phase past the end of the list uses the last cycle.
        let cycle = self.armour.iter().take(phase.into()).next_back();
        match cycle {
            Some(cycle) if !cycle.is_empty() => cycle[usize::from(hits) % cycle.len()],
            _ => Sides::NONE,
        }
    }

    /// Returns whether hitting the part can have any effect.
    pub fn is_target(&self) -> bool {
        self.damage > 0 || self.health.is_some()
    }
}

impl Level {
    /// Returns a part, then its parent, and so on.
    pub fn part_and_ancestors(&self, index: usize) -> impl Iterator<Item = &Part> {
        let indices = std::iter::successors(Some(index), |&index| self.parts[index].parent);
        indices.map(|index| &self.parts[index])
    }

    /// Returns whether any attack of the level or of its parts throws rocks.
    pub fn throws_rocks(&self) -> bool {
        let part_attacks = self.parts.iter().filter_map(|part| part.attack.as_ref());
        self.attacks.iter().chain(part_attacks).any(|attack| attack.throws == Missile::Rock)
    }

    /// Removes every phase after the first `count` from each part. A part that existed only in
    /// those phases is removed.
    pub fn limit_parts_to_phases(&mut self, count: u8) {
        let mut new_indices = Vec::new();
        for mut part in std::mem::take(&mut self.parts) {
            let is_kept = (1..=count).any(|phase| part.is_in_phase(phase));
            new_indices.push(self.parts.len());
            if is_kept {
                part.parent = part.parent.map(|parent| new_indices[parent]);
                part.phases.retain(|&phase| phase <= count);
                part.armour.truncate(count.into());
                part.attack.take_if(|attack| attack.phase > Some(count));
                self.parts.push(part);
            }
        }
    }
}
