//! Checks that a guardian's parts fit together, and that the guardian can be beaten.

use super::{Part, PartMotion};
use crate::language::tr;
use crate::level::{Brick, ENEMY_DEPTH, FIELD_WIDTH, Face, Guardian, Level};

impl Level {
    pub(in crate::level) fn check_part(&self, index: usize) -> Result<(), String> {
        let part = &self.parts[index];
        let has_same_name = |other: &Part| other.name.to_lowercase() == part.name.to_lowercase();
        if !part.name.is_empty() && self.parts[..index].iter().any(has_same_name) {
            return Err(tr("has the same name as an earlier part").into());
        }
        if part.parent.is_none() && matches!(part.motion, PartMotion::Turn { .. }) {
            return Err(tr("turns, but is not attached to a part to turn around").into());
        }
        self.check_phase(part.phases.iter().copied().max())?;
        self.check_phase(part.attack.and_then(|attack| attack.phase))?;
        let lacks_parent =
            |&phase: &u8| part.parent.is_some_and(|parent| !self.parts[parent].is_in_phase(phase));
        if let Some(phase) = self.phases_of(part).find(lacks_parent) {
            return Err(tr!("is attached to a part that is missing in phase {0}", phase));
        }
        self.check_starting_place(index)
    }

    fn phases_of(&self, part: &Part) -> impl Iterator<Item = u8> {
        (1..=self.phases().len() as u8).filter(|&phase| part.is_in_phase(phase))
    }

    fn check_starting_place(&self, index: usize) -> Result<(), String> {
        let rect = self.part_rect_at(index, 0, 1);
        let is_inside = rect.x >= 0
            && rect.y >= 0
            && rect.right() <= FIELD_WIDTH
            && rect.bottom() <= ENEMY_DEPTH;
        if !is_inside {
            return Err(tr!(
                "must start within the top {0} by {1} pixels of the field",
                FIELD_WIDTH,
                ENEMY_DEPTH
            ));
        }
        for (other_index, other) in self.parts[..index].iter().enumerate() {
            let shares_a_phase =
                self.phases_of(&self.parts[index]).any(|phase| other.is_in_phase(phase));
            if shares_a_phase && self.part_rect_at(other_index, 0, 1).intrudes(rect) {
                return Err(tr!("starts inside part {0}", other_index + 1));
            }
        }
        let overlapped_brick = self.tiles.iter().find(|&(&cell, tile)| {
            tile.brick.is_some_and(Brick::is_indestructible) && self.scale.rect(cell).intrudes(rect)
        });
        match overlapped_brick {
            Some((cell, _)) => {
                Err(tr!("starts on another brick, at [{0}, {1}]", cell.column, cell.row))
            }
            None => Ok(()),
        }
    }

    /// Returns whether a part either cannot break or always grows back. A part also breaks when its
    /// parent does, so the same must be true of the parent.
    fn is_never_lost_permanently(&self, index: usize) -> bool {
        let part = &self.parts[index];
        let can_break = self.part_and_ancestors(index).any(|part| part.health.is_some());
        let survives_or_regrows = !can_break || part.regrow.is_some();
        survives_or_regrows
            && part.parent.is_none_or(|parent| self.is_never_lost_permanently(parent))
    }

    pub(in crate::level) fn check_body(&self, guardian: &Guardian) -> Result<(), String> {
        if self.bricks().any(|brick| brick == Brick::Core) {
            return Err(tr("a guardian has parts or cores, not both").into());
        }
        if guardian.face != Face::default() || !guardian.armour.is_empty() {
            return Err(tr(
                "a guardian with parts has no \"face\" or \"armour\", so give each part its own \"look\" and \"armour\"",
            )
            .into());
        }
        for phase in 1..=guardian.phases.len() as u8 {
            let can_be_damaged = self.parts.iter().enumerate().any(|(index, part)| {
                part.damage > 0 && part.is_in_phase(phase) && self.is_never_lost_permanently(index)
            });
            if !can_be_damaged {
                return Err(tr!(
                    "phase {0} needs a part that has \"damage\" and cannot be lost for good",
                    phase
                ));
            }
        }
        Ok(())
    }
}
