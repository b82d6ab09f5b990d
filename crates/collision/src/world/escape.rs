//! Getting an actor out of the solids that it starts in.
//!
//! Leaving one solid at a time can push an actor into the next, or sideways along a floor of tiles.
//! So this looks for the nearest place that is free of them all. That place is either in the actor's
//! own column or flush with the side of a solid, so only those columns are searched.

use alloc::vec;
use alloc::vec::Vec;

use super::index::Bounds;
use super::surroundings::{Role, Surroundings, distance_out};
use crate::{Motion, Rect};

const UP: Motion = Motion::new(0, -1);
const DOWN: Motion = Motion::new(0, 1);
const LEFT: Motion = Motion::new(-1, 0);
const RIGHT: Motion = Motion::new(1, 0);

impl<T, F: Fn(&T) -> Role> Surroundings<'_, T, F> {
    /// Returns `actor` unchanged if it is in no solid. Otherwise returns the result of `escape`
    /// with the default limit.
    pub fn nearest_free_place(&self, actor: Rect) -> Option<Rect> {
        if self.find_neighbours(actor, &mut Vec::new()).is_in_solid {
            self.escape(actor, None)
        } else {
            Some(actor)
        }
    }

    /// Returns the nearest free place that is at most `limit` away on each axis. A tie goes up, then
    /// left, then right, then down. The default limit is the actor's own size.
    pub fn escape(&self, actor: Rect, limit: Option<i32>) -> Option<Rect> {
        let limit = limit.map_or(Motion::new(actor.w, actor.h), |limit| Motion::new(limit, limit));
        let mut shifts = vec![Motion::ZERO];
        self.items_near(Bounds::of(actor).grown(limit.dx, limit.dy), |item, role| {
            if role == Role::Solid {
                shifts
                    .extend([LEFT, RIGHT].map(|side| side * distance_out(actor, item.rect, side)));
            }
        });
        shifts.retain(|shift| shift.dx.saturating_abs() <= limit.dx);
        shifts.sort_unstable_by_key(|&shift| escape_rank(shift));
        shifts.dedup();

        let mut best: Option<Motion> = None;
        for shift in shifts {
            if best.is_some_and(|best| squared_length(best) < squared_length(shift)) {
                break;
            }
            for direction in [UP, DOWN] {
                let Some(distance) = self.clearance(actor.moved(shift), direction, limit.dy) else {
                    continue;
                };
                let offset = shift + direction * distance;
                let is_better = best.is_none_or(|best| escape_rank(offset) < escape_rank(best));
                if is_better && !self.sinks_through_ledge(actor, actor.moved(offset)) {
                    best = Some(offset);
                }
            }
        }
        best.map(|offset| actor.moved(offset))
    }

    /// Returns whether going from `from` to `to` would put the actor's feet below a one-way ledge.
    fn sinks_through_ledge(&self, from: Rect, to: Rect) -> bool {
        let column = Rect { y: from.y, h: to.bottom().saturating_sub(from.y), ..to };
        let mut sinks = false;
        self.items_near(Bounds::of(column), |item, role| {
            sinks |=
                role == Role::OneWay && from.bottom() <= item.rect.y && column.intrudes(item.rect);
        });
        sinks
    }
}

/// The sort key of a way out: the shortest comes first, then the highest, then the leftmost.
fn escape_rank(offset: Motion) -> (u64, i32, i32) {
    (squared_length(offset), offset.dy, offset.dx)
}

fn squared_length(offset: Motion) -> u64 {
    u64::from(offset.dx.unsigned_abs()).pow(2) + u64::from(offset.dy.unsigned_abs()).pow(2)
}
