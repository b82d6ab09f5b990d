//! Queries that find the items in an area or along a path, without moving anything.

use alloc::vec::Vec;

use super::index::Bounds;
use super::{Hit, Item, Key, Response, World};
use crate::contact::Time;
use crate::{Contact, Motion, Rect, hit_side, overlaps};

impl<T> World<T> {
    /// Returns the items that meet `area`, in the order of insertion. As in [`overlaps`], touching counts.
    ///
    /// Like the other queries, the result does not borrow the world, so you may remove items while iterating.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let wall = world.insert(Rect::new(50, 0, 10, 100), "wall");
    /// assert!(world.overlapping(Rect::new(40, 0, 10, 10)).eq([wall]));
    /// ```
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = Key> + use<T> {
        self.keys_near(Bounds::of(area), |item| overlaps(area, item.rect)).into_iter()
    }

    /// Like [`overlapping`](World::overlapping), but touching does not count. Use this to ask whether
    /// a hero is on a ladder, and not merely beside it.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let ladder = world.insert(Rect::new(50, 0, 10, 100), "ladder");
    /// assert_eq!(world.intruding(Rect::new(40, 0, 10, 10)).next(), None);
    /// assert_eq!(world.intruding(Rect::new(41, 0, 10, 10)).next(), Some(ladder));
    /// ```
    pub fn intruding(&self, area: Rect) -> impl Iterator<Item = Key> + use<T> {
        self.keys_near(Bounds::of(area), |item| area.intrudes(item.rect)).into_iter()
    }

    /// Returns the items that cover the unit square at a point, in the order of insertion.
    /// A point on a seam belongs to the item to the right of it, or below it.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let wall = world.insert(Rect::new(50, 0, 10, 100), "wall");
    /// assert_eq!(world.at(50, 0).next(), Some(wall));
    /// assert_eq!(world.at(60, 0).next(), None);
    /// ```
    pub fn at(&self, x: i32, y: i32) -> impl Iterator<Item = Key> + use<T> {
        self.intruding(Rect::new(x, y, 1, 1))
    }

    /// Returns the items that a line segment enters, nearest first. To find the items that it
    /// starts in, use [`at`](World::at).
    ///
    /// The segment is one unit thick, so it cannot pass between two items that touch. If you need
    /// only the first item, [`cast_ray`](World::cast_ray) is faster.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let wall = world.insert(Rect::new(50, 0, 10, 100), "wall");
    /// let far_wall = world.insert(Rect::new(90, 0, 10, 100), "wall");
    /// let pierced = world.along(0, 5, Motion::new(200, 0)).map(|hit| hit.key);
    /// assert!(pierced.eq([wall, far_wall]));
    /// ```
    pub fn along(&self, x: i32, y: i32, motion: Motion) -> impl Iterator<Item = Hit> + use<T> {
        let mut hits = Vec::new();
        self.travel(Rect::new(x, y, 1, 1), motion, |hit, _| {
            hits.push(hit);
            Response::Cross
        });
        hits.into_iter()
    }

    /// Returns the first item that a rectangle would hit during `motion`, among those for which
    /// `filter` returns true.
    ///
    /// Unlike in [`travel`](World::travel), an item that the rectangle starts inside is a hit, at
    /// time zero, with the sides that [`hit_side`] gives. If several items are hit at the same
    /// moment, a face wins over a corner, and then the lowest key wins.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let enemy = world.insert(Rect::new(0, 0, 16, 16), "enemy");
    ///
    /// // A bullet that is fired from point-blank range still hits.
    /// let bullet = Rect::new(4, 4, 2, 2);
    /// let hit = world.cast(bullet, Motion::new(500, 0), |_, &value| value == "enemy").unwrap();
    /// assert_eq!(hit.key, enemy);
    /// ```
    pub fn cast(
        &self,
        mover: Rect,
        motion: Motion,
        mut filter: impl FnMut(Key, &T) -> bool,
    ) -> Option<Hit> {
        let mut inside: Option<&Item<T>> = None;
        self.items_near(Bounds::of(mover), |item| {
            let is_lowest = inside.is_none_or(|other| item.key < other.key);
            if is_lowest && mover.intrudes(item.rect) && filter(item.key, &item.value) {
                inside = Some(item);
            }
        });
        if let Some(item) = inside {
            let contact =
                Contact { rect: mover, sides: hit_side(mover, item.rect)?, time: Time::START };
            return Some(Hit::new(item, contact, motion, motion));
        }
        let mut first = None;
        self.travel_filtered(
            mover,
            motion,
            |key, value, _| filter(key, value),
            |hit, _| {
                first.get_or_insert(hit);
                Response::Stop
            },
        );
        first
    }

    /// Like [`cast`](World::cast), for a segment that is one unit thick.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let wall = world.insert(Rect::new(50, 0, 10, 100), "wall");
    /// let guard = world.insert(Rect::new(0, 0, 10, 10), "guard");
    ///
    /// let hit = world.cast_ray(5, 5, Motion::new(200, 0), |key, _| key != guard).unwrap();
    /// assert_eq!((hit.key, hit.contact.rect.x), (wall, 49));
    /// assert_eq!(hit.normal(), Motion::new(-1, 0));
    /// ```
    pub fn cast_ray(
        &self,
        x: i32,
        y: i32,
        motion: Motion,
        filter: impl FnMut(Key, &T) -> bool,
    ) -> Option<Hit> {
        self.cast(Rect::new(x, y, 1, 1), motion, filter)
    }

    /// Returns the sorted keys of the items that touch `area` and for which `is_found` is true.
    pub(super) fn keys_near(&self, area: Bounds, is_found: impl Fn(&Item<T>) -> bool) -> Vec<Key> {
        let mut keys = Vec::new();
        self.items_near(area.grown(1, 1), |item| {
            if is_found(item) {
                keys.push(item.key);
            }
        });
        keys.sort_unstable();
        keys
    }
}
