//! Moving through a `World`, asking what to do at each hit.
//!
//! A move is a few straight *legs*, each ended by something that is not crossed. A long leg
//! is searched a stretch at a time, so that it costs no more than what is near its path.

use super::few::Few;
use super::index::Bounds;
use super::{Item, Key, World};
use crate::contact::Time;
use crate::response::rank;
use crate::{Contact, Motion, Moved, Rect, Sides, Trip, hit_side, sweep};

/// The length of a stretch, in cells.
const STRETCH: i64 = 4;

/// What a mover does at a [`Hit`]. The [front page](crate#responses) has a picture of each.
///
/// Among the answers for one moment, the first of these wins, and applies to all the sides
/// that hit and were not crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

/// A mover meeting an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The item.
    pub key: Key,
    /// Where the mover is, and its sides that hit. The time counts from its last turn.
    pub contact: Contact,
    /// What is left of the motion. A portal stops the mover, and travels this from its other end.
    pub rest: Motion,
}

type Meeting<'a, T> = (Contact, &'a Item<T>);

/// What ends a leg, which is never `Cross`.
struct Turn {
    contact: Contact,
    sides: Sides,
    response: Response,
}

/// The state of one move, with the two questions that it puts to the caller.
struct Traveller<'a, T, F, R> {
    world: &'a World<T>,
    filter: F,
    respond: R,
    trip: Trip,
    /// Told to cross, but not yet inside. After a turn the mover would meet these again.
    crossing: Option<Few<Meeting<'a, T>>>,
}

impl<T> World<T> {
    /// Moves a rectangle that is not in the world, asking what to do at each hit.
    ///
    /// Hits come in order of time, and those of one moment in the order of insertion. But
    /// corners wait for the faces of that moment, and are hit only if all those are crossed.
    /// An item that the mover starts inside is not hit. After 1,024 turns the rest of the
    /// motion is dropped.
    ///
    /// It allocates nothing, unless over 16 items are in the way within a few cells.
    #[inline]
    pub fn travel(
        &self,
        mover: Rect,
        motion: Motion,
        respond: impl FnMut(Hit, &T) -> Response,
    ) -> Moved {
        self.travel_filtered(mover, motion, |_, _, _| true, respond)
    }

    /// [`travel`](World::travel), among only the items that `filter` is true of.
    ///
    /// The filter gets the way that the mover is now going, which is what a one-way gate needs.
    /// It may be asked about items that are only near, and more than once.
    #[inline]
    pub fn travel_filtered(
        &self,
        mover: Rect,
        motion: Motion,
        filter: impl FnMut(Key, &T, Motion) -> bool,
        respond: impl FnMut(Hit, &T) -> Response,
    ) -> Moved {
        Traveller { world: self, filter, respond, trip: Trip::new(mover, motion), crossing: None }
            .go()
    }

    /// [`travel`](World::travel) for an item of the world, which is left where it ends.
    /// `None` for a key that is gone.
    pub fn move_item(
        &mut self,
        key: Key,
        motion: Motion,
        respond: impl FnMut(Hit, &T) -> Response,
    ) -> Option<Moved> {
        let moved =
            self.travel_filtered(self.get(key)?.0, motion, |other, _, _| other != key, respond);
        self.place(key, moved.rect);
        Some(moved)
    }
}

impl<'a, T, F, R> Traveller<'a, T, F, R>
where
    F: FnMut(Key, &T, Motion) -> bool,
    R: FnMut(Hit, &T) -> Response,
{
    #[inline]
    fn go(&mut self) -> Moved {
        while let Some(Turn { contact, sides, response }) = self.leg() {
            self.trip.go_to(contact);
            match response {
                Response::Bounce => self.trip.bounce(sides),
                Response::Slide => self.trip.slide(sides),
                Response::Stop | Response::Cross => self.trip.stop(sides),
            }
        }
        self.trip.finish();
        self.trip.moved()
    }

    #[inline(always)]
    fn leg(&mut self) -> Option<Turn> {
        let (mover, rest) = (self.trip.moved().rect, self.trip.rest());
        let length = i64::from(rest.dx.unsigned_abs().max(rest.dy.unsigned_abs()));
        if length > STRETCH * self.world.index.cell() {
            return self.long_leg(length);
        }
        self.stretch(Bounds::of(mover).join(Bounds::of(mover.moved(rest))), |_| true)
    }

    #[inline(never)]
    fn long_leg(&mut self, whole: i64) -> Option<Turn> {
        let (mover, rest, cell) =
            (self.trip.moved().rect, self.trip.rest(), self.world.index.cell());
        let stride = (STRETCH * cell).max(mover.w.max(mover.h).into());
        // Once the cells have cost as much as looking at every item, all the rest is one stretch.
        let stretches = self.world.len() as i64 / (stride / cell).pow(2);
        let ends = (1..=stretches).map(|count| Time { gone: count * stride, whole });
        let mut start = Time::START;
        ends.take_while(|end| end.gone < whole).chain([Time::END]).find_map(|end| {
            let during = core::mem::replace(&mut start, end)..end;
            let [from, to] =
                [during.start, end].map(|time| Bounds::of(mover.moved(time.part_of(rest))));
            self.stretch(from.join(to), |time| during.contains(&time))
        })
    }

    /// Asks about the hits in one stretch of the leg, until a moment has some that are not crossed.
    #[inline(always)]
    fn stretch(&mut self, area: Bounds, is_during: impl Fn(Time) -> bool) -> Option<Turn> {
        // Most stretches meet nothing, and never make the list.
        let mut met = None;
        self.world.index.near(area, |slot| {
            if let Some(found) = self.meet(slot).filter(|(contact, _)| is_during(contact.time)) {
                met.get_or_insert_with(Few::new).push(found);
            }
        });
        self.ask(met.as_mut()?)
    }

    #[inline(never)]
    fn meet(&mut self, slot: u32) -> Option<Meeting<'a, T>> {
        let (item, rest) = (self.world.item_in(slot)?, self.trip.rest());
        let contact = sweep(self.trip.moved().rect, rest, item.rect)?;
        let mut crossing = self.crossing.iter().flat_map(Few::iter);
        let is_old = contact.time == Time::START && crossing.any(|(_, old)| old.key == item.key);
        (!is_old && (self.filter)(item.key, &item.value, rest)).then_some((contact, item))
    }

    #[inline(never)]
    fn ask(&mut self, met: &mut Few<Meeting<'a, T>>) -> Option<Turn> {
        met.sort_by_key(|(contact, item)| (rank(contact), item.key));
        let mut turn: Option<Turn> = None;
        for (contact, item) in met.iter() {
            if turn.as_ref().is_some_and(|turn| rank(&turn.contact) != rank(&contact)) {
                break;
            }
            let hit = Hit { key: item.key, contact, rest: self.trip.rest_after(contact) };
            let response = (self.respond)(hit, &item.value);
            if response == Response::Cross {
                self.crossing.get_or_insert_with(Few::new).push((contact, item));
            } else {
                let turn = turn.get_or_insert(Turn { contact, sides: Sides::NONE, response });
                (turn.sides, turn.response) =
                    (turn.sides | contact.sides, turn.response.min(response));
            }
        }
        if let Some(crossing) = &mut self.crossing {
            let reached = turn.as_ref().map_or(met.iter().last()?.0, |turn| turn.contact).rect;
            crossing.retain(|&(entry, item)| is_still_at(entry, reached, item.rect));
        }
        turn
    }
}

/// Whether a mover is still flush with an item, where it came to it.
fn is_still_at(entry: Contact, mover: Rect, item: Rect) -> bool {
    let is_there = |sides: Sides| sides.contains(entry.sides) || entry.sides.contains(sides);
    !mover.intrudes(item) && hit_side(mover, item).is_some_and(is_there)
}
