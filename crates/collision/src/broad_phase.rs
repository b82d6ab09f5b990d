//! Moving among obstacles that are stored in your own data structure, instead of a slice or a
//! `World`.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::response::rank;
use crate::{Contact, Motion, Rect, Trip, sweep};

/// Your own way of finding the obstacles near a mover, such as a tile map.
///
/// A [`Trip`] moves from one hit to the next among those obstacles. It borrows nothing between
/// hits, so you may change the obstacles after each hit. [`World::travel`](super::World::travel)
/// does not allow that.
///
/// ```
/// use carom_collision::{BroadPhase, Motion, Rect, Sides, Trip};
///
/// /// A row of tiles, each 10 wide.
/// struct Row([bool; 8]);
///
/// impl BroadPhase for Row {
///     type Id = usize;
///
///     fn near(&self, mover: Rect, motion: Motion, mut visit: impl FnMut(usize, Rect)) {
///         let area = mover.swept(motion);
///         for column in (area.x / 10).max(0)..=(area.right() / 10).min(7) {
///             if self.0[column as usize] {
///                 visit(column as usize, Rect::new(column * 10, 0, 10, 10));
///             }
///         }
///     }
/// }
///
/// let (mut row, mut hits) = (Row([true; 8]), Vec::new());
/// let mut trip = Trip::new(Rect::new(32, 20, 4, 4), Motion::new(0, -15));
/// while trip.advance(&row, &mut hits) {
///     let mut sides = Sides::NONE;
///     for &(column, contact) in &hits {
///         row.0[column] = false;
///         sides = sides | contact.sides;
///     }
///     trip.bounce(sides);
/// }
/// assert_eq!((trip.moved().rect.y, row.0[3]), (15, false));
/// ```
pub trait BroadPhase {
    /// Identifies an obstacle.
    type Id;

    /// Visits, once each, every obstacle that `mover` could hit during `motion`. Visiting extra
    /// ones does no harm.
    fn near(&self, mover: Rect, motion: Motion, visit: impl FnMut(Self::Id, Rect));
}

impl Trip {
    /// Moves on to the next hits, or to the end of the motion. Returns whether there were any hits.
    ///
    /// `hits` is filled with all the hits at the earliest time, in the order that they were visited.
    /// Corner hits are left out if a face is hit at that time. Reuse the vector to avoid allocating.
    /// After each call, use [`bounce`](Trip::bounce), [`slide`](Trip::slide) or [`stop`](Trip::stop),
    /// or remove what was hit.
    #[inline(always)]
    pub fn advance<B: BroadPhase>(
        &mut self,
        obstacles: &B,
        hits: &mut Vec<(B::Id, Contact)>,
    ) -> bool {
        let mover = self.moved().rect;
        let rest = self.rest();
        hits.clear();
        obstacles
            .near(mover, rest, |id, obstacle| keep_if_earliest(mover, rest, (id, obstacle), hits));
        match hits.first() {
            Some(&(_, first)) => self.go_to(first),
            None => self.finish(),
        }
        !hits.is_empty()
    }
}

// This is not inlined, so that the code for the common step, which hits nothing, stays small.
#[inline(never)]
fn keep_if_earliest<Id>(
    mover: Rect,
    motion: Motion,
    (id, obstacle): (Id, Rect),
    hits: &mut Vec<(Id, Contact)>,
) {
    let Some(contact) = sweep(mover, motion, obstacle) else { return };
    match hits.first().map(|(_, best)| rank(&contact).cmp(&rank(best))) {
        Some(Ordering::Greater) => return,
        Some(Ordering::Less) => hits.clear(),
        Some(Ordering::Equal) | None => {}
    }
    hits.push((id, contact));
}
