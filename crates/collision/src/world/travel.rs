//! Moves a rectangle through a `World`, and asks the caller what to do at each hit.
//!
//! A move consists of straight *legs*, each of which ends at an item that is not crossed. A long leg
//! is searched one *section* at a time, so that its cost depends only on the items near its path.

use super::index::Bounds;
use super::small_list::SmallList;
use super::{Item, Key, World};
use crate::contact::Time;
use crate::response::rank;
use crate::{Contact, Motion, Moved, Rect, Sides, Trip, hit_side, sweep};

/// The length of a section, in cells.
const SECTION_CELLS: i64 = 4;

/// What a mover does at a [`Hit`]. The [front page](crate#responses) has a picture of each.
///
/// If hits at the same moment get different responses, each side follows its own, so a mover can
/// slide along a floor while it bounces off a wall. `Stop` ends the whole move. If one side gets
/// two responses, the one listed first here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Response {
    /// Ends the move flush at the contact, with a `motion` of zero.
    Stop,
    /// Reverses each axis that hit, as [`bounce`](crate::bounce) does.
    Bounce,
    /// Goes on along the other axis, as [`slide`](crate::slide) does.
    Slide,
    /// Goes on through, just as if the item were not there.
    Cross,
}

/// A collision between a mover and an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The key of the item that was hit.
    pub key: Key,
    /// The item's rectangle.
    pub item_rect: Rect,
    /// Where the mover is, and its sides that hit. The time counts from the mover's last change of direction.
    pub contact: Contact,
    /// The motion that is left. To make a portal, stop the mover here, and then move it by this
    /// much from the portal's other end.
    pub rest: Motion,
    /// The motion that the move began with, which [`time`](Hit::time) needs.
    whole_motion: Motion,
}

impl Hit {
    pub(super) fn new<T>(
        item: &Item<T>,
        contact: Contact,
        rest: Motion,
        whole_motion: Motion,
    ) -> Hit {
        Hit { key: item.key, item_rect: item.rect, contact, rest, whole_motion }
    }

    /// Returns the normal of the surface that was hit. See [`Sides::normal`].
    pub fn normal(&self) -> Motion {
        self.contact.sides.normal()
    }

    /// Returns how much of the whole move was completed, as a numerator and a positive denominator.
    /// It is measured along the axis that hit.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// world.insert(Rect::new(20, 0, 10, 10), ());
    /// world.insert(Rect::new(-20, 0, 10, 10), ());
    /// let mut times = Vec::new();
    /// world.travel(Rect::new(0, 0, 10, 10), Motion::new(40, 0), |hit, _| {
    ///     times.push(hit.time());
    ///     Response::Bounce
    /// });
    /// assert_eq!(times, [(10, 40), (30, 40)]);
    /// ```
    pub fn time(&self) -> (i64, i64) {
        let on_axis = |has_hit: bool, whole: i32, rest: i32| {
            let length = i64::from(whole).abs();
            let time = Time { numerator: length - i64::from(rest).abs(), denominator: length };
            (has_hit && length > 0).then_some(time)
        };
        let x = on_axis(self.contact.sides.stop_x(), self.whole_motion.dx, self.rest.dx);
        let y = on_axis(self.contact.sides.stop_y(), self.whole_motion.dy, self.rest.dy);
        // At a corner one axis may have been rounded toward the start, so the later time is exact.
        let time = x.max(y).unwrap_or(Time::START);
        (time.numerator, time.denominator)
    }
}

type ItemContact<'a, T> = (Contact, &'a Item<T>);

/// The contact that ends a leg, and the sides that were given each response.
struct Turn {
    contact: Contact,
    stopped: Sides,
    bounced: Sides,
    slid: Sides,
}

impl Turn {
    fn at(contact: Contact) -> Turn {
        Turn { contact, stopped: Sides::NONE, bounced: Sides::NONE, slid: Sides::NONE }
    }

    fn add(&mut self, sides: Sides, response: Response) {
        match response {
            Response::Stop => self.stopped = self.stopped | sides,
            Response::Bounce => self.bounced = self.bounced | sides,
            Response::Slide => self.slid = self.slid | sides,
            Response::Cross => {}
        }
    }

    #[inline]
    fn apply(self, trip: &mut Trip) {
        trip.go_to(self.contact);
        if self.stopped != Sides::NONE {
            trip.stop(self.stopped | self.bounced | self.slid);
        } else {
            trip.bounce(self.bounced);
            trip.slide(self.slid.without(self.bounced));
        }
    }
}

/// The state of one move, with the caller's two callbacks.
struct TravelState<'a, T, F, R> {
    world: &'a World<T>,
    filter: F,
    respond: R,
    whole_motion: Motion,
    trip: Trip,
    /// The items that the mover was told to cross, but has not entered yet. They are remembered so
    /// that the caller is not asked about them again after a turn.
    crossing: Option<SmallList<ItemContact<'a, T>>>,
}

impl<T> World<T> {
    /// Moves a rectangle that is not in the world, asking what to do at each hit.
    ///
    /// Hits come in order of time, and simultaneous hits come in the order of insertion. The exception
    /// is corners, which are hit only if all the faces that are hit at the same moment are crossed.
    /// An item that the mover starts inside is not hit. After 1,024 turns the rest of the
    /// motion is dropped.
    ///
    /// This does not allocate, unless more than 16 items are in the way within a few cells.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let wall = world.insert(Rect::new(50, 0, 10, 100), "wall");
    /// let ball = Rect::new(0, 0, 10, 10);
    /// let moved = world.travel(ball, Motion::new(50, 5), |_hit, _value| Response::Bounce);
    /// assert_eq!((moved.rect.x, moved.motion), (30, Motion::new(-50, 5)));
    /// ```
    #[inline]
    pub fn travel(
        &self,
        mover: Rect,
        motion: Motion,
        respond: impl FnMut(Hit, &T) -> Response,
    ) -> Moved {
        self.travel_filtered(mover, motion, |_, _, _| true, respond)
    }

    /// Like [`travel`](World::travel), but ignores the items for which `filter` returns false.
    ///
    /// The filter receives the mover's remaining motion, whose direction is what a one-way gate needs.
    /// It may be called for items that are only nearby, and more than once for an item.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// world.insert(Rect::new(50, 0, 10, 100), "gate");
    ///
    /// // The gate is open to the right only.
    /// let is_shut = |_, _: &_, motion: Motion| motion.dx < 0;
    /// let ball = Rect::new(0, 0, 10, 10);
    /// let moved = world.travel_filtered(ball, Motion::new(90, 0), is_shut, |_, _| Response::Stop);
    /// assert_eq!(moved.rect.x, 90);
    /// ```
    #[inline]
    pub fn travel_filtered(
        &self,
        mover: Rect,
        motion: Motion,
        filter: impl FnMut(Key, &T, Motion) -> bool,
        respond: impl FnMut(Hit, &T) -> Response,
    ) -> Moved {
        // Most moves are in empty space, and setting up a search would take longer than this check.
        let end = mover.moved(motion);
        if !self.index.may_meet(Bounds::of(mover).join(Bounds::of(end))) {
            return Moved { rect: end, sides: Sides::NONE, motion };
        }
        TravelState {
            world: self,
            filter,
            respond,
            whole_motion: motion,
            trip: Trip::new(mover, motion),
            crossing: None,
        }
        .run()
    }

    /// Like [`travel`](World::travel), but moves an item of the world, and leaves it at its new position.
    /// Returns `None` if the item was removed.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let wall = world.insert(Rect::new(50, 0, 10, 100), "wall");
    /// let ball = world.insert(Rect::new(0, 0, 10, 10), "ball");
    /// world.move_item(ball, Motion::new(90, 0), |_, _| Response::Stop);
    /// assert_eq!(world.get(ball).unwrap().0.x, 40);
    /// ```
    pub fn move_item(
        &mut self,
        key: Key,
        motion: Motion,
        respond: impl FnMut(Hit, &T) -> Response,
    ) -> Option<Moved> {
        self.move_item_filtered(key, motion, |_, _, _| true, respond)
    }

    /// Like [`move_item`](World::move_item), with the filter of [`travel_filtered`](World::travel_filtered).
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let wall = world.insert(Rect::new(50, 0, 10, 100), "wall");
    /// let ghost = world.insert(Rect::new(0, 0, 10, 10), "ghost");
    /// let not_walls = |_, value: &&str, _| *value != "wall";
    /// world.move_item_filtered(ghost, Motion::new(90, 0), not_walls, |_, _| Response::Stop);
    /// assert_eq!(world.get(ghost).unwrap().0.x, 90);
    /// ```
    pub fn move_item_filtered(
        &mut self,
        key: Key,
        motion: Motion,
        filter: impl FnMut(Key, &T, Motion) -> bool,
        respond: impl FnMut(Hit, &T) -> Response,
    ) -> Option<Moved> {
        let moved = self.preview_item(key, motion, filter, respond)?;
        self.place(key, moved.rect);
        Some(moved)
    }

    /// Returns what [`move_item_filtered`](World::move_item_filtered) would, but moves nothing. The
    /// callbacks may therefore read the world. To accept the move, [`place`](World::place) the item.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let wall = world.insert(Rect::new(50, 0, 10, 100), "wall");
    /// let ball = world.insert(Rect::new(0, 0, 10, 10), "ball");
    /// let moved = world.preview_item(ball, Motion::new(90, 0), |_, _, _| true, |_, _| Response::Bounce);
    /// assert_eq!(moved.unwrap().rect.x, -10);
    /// assert_eq!(world.get(ball).unwrap().0.x, 0);
    /// ```
    pub fn preview_item(
        &self,
        key: Key,
        motion: Motion,
        mut filter: impl FnMut(Key, &T, Motion) -> bool,
        respond: impl FnMut(Hit, &T) -> Response,
    ) -> Option<Moved> {
        let others = |other, value: &T, rest| other != key && filter(other, value, rest);
        Some(self.travel_filtered(self.get(key)?.0, motion, others, respond))
    }
}

impl<'a, T, F, R> TravelState<'a, T, F, R>
where
    F: FnMut(Key, &T, Motion) -> bool,
    R: FnMut(Hit, &T) -> Response,
{
    #[inline]
    fn run(&mut self) -> Moved {
        while self.trip.rest() != Motion::ZERO
            && let Some(turn) = self.search_leg()
        {
            turn.apply(&mut self.trip);
        }
        self.trip.finish();
        self.trip.moved()
    }

    #[inline(always)]
    fn search_leg(&mut self) -> Option<Turn> {
        let mover = self.trip.moved().rect;
        let rest = self.trip.rest();
        let length = i64::from(rest.dx.unsigned_abs().max(rest.dy.unsigned_abs()));
        if length > SECTION_CELLS * self.world.index.cell() {
            return self.search_long_leg(length);
        }
        self.search_section(Bounds::of(mover).join(Bounds::of(mover.moved(rest))), |_| true)
    }

    #[inline(never)]
    fn search_long_leg(&mut self, length: i64) -> Option<Turn> {
        let mover = self.trip.moved().rect;
        let rest = self.trip.rest();
        let cell = self.world.index.cell();
        let stride = (SECTION_CELLS * cell).max(mover.w.max(mover.h).into());
        // Once searching cells has cost as much as checking every item, the rest of the leg is one section.
        let max_sections = self.world.len() as i64 / (stride / cell).pow(2);
        let ends =
            (1..=max_sections).map(|count| Time { numerator: count * stride, denominator: length });
        let mut start = Time::START;
        ends.take_while(|end| end.numerator < length).chain([Time::END]).find_map(|end| {
            let during = core::mem::replace(&mut start, end)..end;
            let [from, to] =
                [during.start, end].map(|time| Bounds::of(mover.moved(time.part_of(rest))));
            // The section's ends were rounded, so the path may lie up to a unit outside them.
            self.search_section(from.join(to).grown(1, 1), |time| during.contains(&time))
        })
    }

    /// Reports the hits in one section of the leg to the caller, until one of them is not crossed.
    #[inline(always)]
    fn search_section(&mut self, area: Bounds, is_during: impl Fn(Time) -> bool) -> Option<Turn> {
        // Most sections hit nothing, so the list is created only when it is needed.
        let mut contacts = None;
        self.world.index.near(area, |slot| {
            if let Some(found) =
                self.sweep_item(slot).filter(|(contact, _)| is_during(contact.time))
            {
                contacts.get_or_insert_with(SmallList::new).push(found);
            }
        });
        self.resolve_contacts(contacts.as_mut()?)
    }

    #[inline(never)]
    fn sweep_item(&mut self, slot: u32) -> Option<ItemContact<'a, T>> {
        let item = self.world.item_in(slot)?;
        let rest = self.trip.rest();
        if !(self.filter)(item.key, &item.value, rest) {
            return None;
        }
        let contact = sweep(self.trip.moved().rect, rest, item.rect)?;
        let mut crossing = self.crossing.iter().flat_map(SmallList::iter);
        let is_already_crossing =
            contact.time == Time::START && crossing.any(|(_, old)| old.key == item.key);
        (!is_already_crossing).then_some((contact, item))
    }

    #[inline(never)]
    fn resolve_contacts(&mut self, contacts: &mut SmallList<ItemContact<'a, T>>) -> Option<Turn> {
        contacts.sort_by_key(|(contact, item)| (rank(contact), item.key));
        let mut turn: Option<Turn> = None;
        for (contact, item) in contacts.iter() {
            if turn.as_ref().is_some_and(|turn| rank(&turn.contact) != rank(&contact)) {
                break;
            }
            let hit = Hit::new(item, contact, self.trip.rest_after(contact), self.whole_motion);
            let response = (self.respond)(hit, &item.value);
            if response == Response::Cross {
                self.crossing.get_or_insert_with(SmallList::new).push((contact, item));
            } else {
                turn.get_or_insert(Turn::at(contact)).add(contact.sides, response);
            }
        }
        if let Some(crossing) = &mut self.crossing {
            let reached = turn.as_ref().map_or(contacts.iter().last()?.0, |turn| turn.contact).rect;
            crossing.retain(|&(entry, item)| is_still_flush(entry, reached, item.rect));
        }
        turn
    }
}

/// Returns whether the mover is still flush with the item, on the side where it first touched.
fn is_still_flush(entry: Contact, mover: Rect, item: Rect) -> bool {
    let is_same_side = |sides: Sides| sides.contains(entry.sides) || entry.sides.contains(sides);
    !mover.intrudes(item) && hit_side(mover, item).is_some_and(is_same_side)
}
