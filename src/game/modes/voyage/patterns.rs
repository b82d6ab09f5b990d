//! Which bricks an upgrade's effect acts on.

use serde::{Deserialize, Serialize};

use super::Status;
use super::triggers::TriggerEvent;
use crate::collision::{Motion, Rect};
use crate::game::bricks::BrickId;
use crate::game::units::{FIELD, between, grown, px, squared_length};
use crate::game::{Game, LiveBrick};

/// How far [`Pattern::Around`] reaches from the edge of what was hit.
const AROUND_REACH: i32 = px(45);

/// A set of bricks, relative to the place of a trigger. The nearest ones are chosen first, unless a
/// variant says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Nearest,
    Around,
    Row,
    Column,
    Above,
    Below,
    /// The row and the column.
    Cross,
    Diagonal,
    /// Any bricks, chosen at random.
    Random,
    /// The bricks that are nearest to the bottom of the field.
    Lowest,
    /// The bricks of the same kind and colour as the one that was hit.
    Alike,
    Marked(Status),
}

impl Pattern {
    /// Returns whether the pattern's shape reaches `target` from `place`.
    fn reaches(self, place: Rect, target: Rect) -> bool {
        let Motion { dx, dy } = between(place, target);
        let is_in_row = 2 * dy.abs() <= target.h;
        let is_in_column = 2 * dx.abs() <= target.w;
        match self {
            Pattern::Around => grown(place, AROUND_REACH, AROUND_REACH).intrudes(target),
            Pattern::Row => is_in_row,
            Pattern::Column => is_in_column,
            Pattern::Above => is_in_column && dy <= 0,
            Pattern::Below => is_in_column && dy >= 0,
            Pattern::Cross => is_in_row || is_in_column,
            Pattern::Diagonal => {
                // Measured in cells, the horizontal and vertical distances differ by at most a
                // half.
                let [dx, dy, w, h] = [dx.abs(), dy.abs(), target.w, target.h].map(i64::from);
                2 * (dx * h - dy * w).abs() <= w * h
            }
            Pattern::Nearest
            | Pattern::Random
            | Pattern::Lowest
            | Pattern::Alike
            | Pattern::Marked(_) => true,
        }
    }
}

impl Game {
    /// Returns up to `count` bricks of a pattern that pass `is_wanted`. The brick that was hit is
    /// left out, except by `Around`, `Alike` and `Marked`.
    pub(super) fn bricks_in_pattern(
        &mut self,
        pattern: Pattern,
        event: TriggerEvent,
        count: u32,
        is_wanted: impl Fn(&Game, BrickId, LiveBrick) -> bool,
    ) -> Vec<BrickId> {
        let mut candidates = Vec::new();
        self.state.bricks.within(FIELD, |id, rect| {
            let Some(live_brick) = self.state.bricks.get(id) else { return };
            let matches_pattern = match pattern {
                Pattern::Around => true,
                Pattern::Alike => event.brick.is_none_or(|brick| brick == live_brick.brick),
                Pattern::Marked(status) => self.status_of(id) == Some(status),
                _ => !rect.intrudes(event.place),
            };
            if matches_pattern
                && pattern.reaches(event.place, rect)
                && is_wanted(self, id, live_brick)
            {
                candidates.push((id, rect));
            }
        });
        candidates.sort_by_cached_key(|&(id, rect)| {
            let rank = match pattern {
                Pattern::Lowest => -rect.y,
                Pattern::Random => self.state.rng.bits() as i32,
                _ => 0,
            };
            (rank, squared_length(between(event.place, rect)), id)
        });
        candidates.into_iter().take(count as usize).map(|(id, _)| id).collect()
    }

    /// Returns the index of the nearest guardian part that the pattern reaches and that can be
    /// damaged.
    pub(super) fn part_in_pattern(&self, pattern: Pattern, place: Rect) -> Option<usize> {
        let reached = self.parts().filter(|&(index, part)| {
            self.level.parts[index].is_target() && pattern.reaches(place, part.rect)
        });
        reached
            .min_by_key(|(_, part)| squared_length(between(place, part.rect)))
            .map(|(index, _)| index)
    }
}
