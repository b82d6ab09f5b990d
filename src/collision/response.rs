//! One mover among many obstacles: what it meets first, and what it does then.

use std::cmp::Ordering;

use super::{Contact, Motion, Rect, Sides, sweep};

/// Past this many contacts in one call, the rest of the motion is dropped.
const MAX_CONTACTS: usize = 1024;

/// Where a mover ended, and what it met on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moved {
    /// The mover at the end.
    pub rect: Rect,
    /// The mover's sides that were blocked, or that hit.
    pub sides: Sides,
    /// The given motion, with its axes zeroed by [`slide`] or reversed by [`bounce`].
    pub motion: Motion,
}

/// Moves `mover`, stopping flush at what it meets and going on along the other axis.
///
/// ```text
///  ┌───┐
///  │   │╲
///  └───┘ ╲ ┌ ─ ┐       ┌───┐
///         ╲────────────┼─> │
///      ┌───┴───┴──┬────┴───┴─┐
///      └──────────┴──────────┘   the seam does not snag
/// ```
///
/// At a pure corner, the horizontal direction is the one blocked. The order of
/// `obstacles` never matters.
///
/// ```
/// use carom::collision::{Motion, Rect, slide};
///
/// let floor = [Rect { x: 100, y: 100, w: 40, h: 20 }, Rect { x: 140, y: 100, w: 40, h: 20 }];
/// let moved = slide(Rect { x: 100, y: 88, w: 12, h: 12 }, Motion { dx: 60, dy: 5 }, &floor);
/// assert_eq!((moved.rect.x, moved.rect.y), (160, 88));
/// assert!(moved.sides.bottom);
/// assert_eq!(moved.motion, Motion { dx: 60, dy: 0 });
/// ```
pub fn slide(mover: Rect, motion: Motion, obstacles: &[Rect]) -> Moved {
    let mut moved = Moved { rect: mover, sides: Sides::NONE, motion };
    let mut rest = motion;
    let mut contacts = Vec::new();

    // Each contact blocks an axis, so there are two at most.
    for _ in 0..2 {
        let Some(first) = first_contacts(moved.rect, rest, &obstacles, &mut contacts) else {
            break;
        };
        rest = rest_after(first, moved.rect, rest);
        moved.rect = first.rect;
        let blocked = if first.sides.is_corner() {
            Sides { top: false, bottom: false, ..first.sides }
        } else {
            contacts.iter().fold(Sides::NONE, |all, (_, contact)| all.with(contact.sides))
        };
        if blocked.stop_x() {
            (rest.dx, moved.motion.dx) = (0, 0);
        }
        if blocked.stop_y() {
            (rest.dy, moved.motion.dy) = (0, 0);
        }
        moved.sides = moved.sides.with(blocked);
    }
    moved.rect = moved.rect.moved(rest);
    moved
}

/// Moves `mover`, reversing each axis that hits and spending the rest of the motion the new way.
///
/// ```text
///      ┌──────────┬──────────┐
///      └────────┬─┴─┬────────┘   two bricks, one bounce
///              ╱└ ─ ┘╲
///       ┌───┐ ╱       ╲ ┌───┐
///       │   │╱         ╲┼─> │
///       └───┘           └───┘
/// ```
///
/// No distance is gained or lost on either axis. A mover wedged with no room on
/// one axis goes on along the other. After 1,024 contacts the rest of the motion
/// is dropped. The order of `obstacles` never matters.
///
/// ```
/// use carom::collision::{Motion, Rect, bounce};
///
/// let roof = [Rect { x: 100, y: 100, w: 40, h: 20 }, Rect { x: 140, y: 100, w: 40, h: 20 }];
/// let moved = bounce(Rect { x: 124, y: 124, w: 12, h: 12 }, Motion { dx: 8, dy: -8 }, &roof);
/// assert_eq!((moved.rect.x, moved.rect.y), (132, 124));
/// assert!(moved.sides.top);
/// assert_eq!(moved.motion, Motion { dx: 8, dy: 8 });
/// ```
pub fn bounce(mover: Rect, motion: Motion, mut obstacles: &[Rect]) -> Moved {
    bounce_among(mover, motion, &mut obstacles, &mut Vec::new())
}

/// Whatever a mover may run into: a plain list, or a game's field.
pub trait Obstacles {
    /// Tells one obstacle from another.
    type Id: Copy;

    /// Visits at least every obstacle that `mover` could meet during `motion`.
    fn near(&self, mover: Rect, motion: Motion, visit: impl FnMut(Self::Id, Rect));

    /// Tells an obstacle that it was hit.
    fn hit(&mut self, _obstacle: Self::Id, _contact: Contact) -> Reply {
        Reply::Holds
    }
}

/// What an obstacle does when it is hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It turns the mover.
    Holds,
    /// It is gone, and the mover goes straight on.
    #[cfg_attr(not(feature = "game"), expect(dead_code))]
    GivesWay,
}

impl Obstacles for &[Rect] {
    type Id = ();

    fn near(&self, _: Rect, _: Motion, mut visit: impl FnMut((), Rect)) {
        self.iter().for_each(|&obstacle| visit((), obstacle));
    }
}

/// [`bounce`], among any obstacles. `contacts` is scratch space, to spare an allocation.
#[inline]
pub fn bounce_among<O: Obstacles>(
    mover: Rect,
    motion: Motion,
    obstacles: &mut O,
    contacts: &mut Vec<(O::Id, Contact)>,
) -> Moved {
    let mut moved = Moved { rect: mover, sides: Sides::NONE, motion };
    let mut rest = motion;
    let mut wedge = Wedge::default();

    for _ in 0..MAX_CONTACTS {
        let Some(first) = first_contacts(moved.rect, rest, obstacles, contacts) else {
            moved.rect = moved.rect.moved(rest);
            break;
        };
        if first.rect != moved.rect {
            wedge = Wedge::default();
        }
        rest = rest_after(first, moved.rect, rest);
        moved.rect = first.rect;

        let mut sides = Sides::NONE;
        for &(obstacle, contact) in contacts.iter() {
            if obstacles.hit(obstacle, contact) == Reply::Holds {
                sides = sides.with(contact.sides);
            }
        }
        wedge.add(sides, first.sides.is_corner());
        moved.motion = moved.motion.reflected(sides);
        rest = rest.reflected(sides);
        if wedge.holds_x() {
            rest.dx = 0;
        }
        if wedge.holds_y() {
            rest.dy = 0;
        }
        moved.sides = moved.sides.with(sides);
    }
    moved
}

/// What has turned a mover since it last got anywhere.
#[derive(Default)]
struct Wedge {
    faces: Sides,
    /// One corner leaves a way out beside it. A second sends the mover round in a circle.
    corners: u32,
}

impl Wedge {
    fn add(&mut self, sides: Sides, at_corner: bool) {
        if at_corner {
            self.corners += u32::from(sides.is_corner());
        } else {
            self.faces = self.faces.with(sides);
        }
    }

    fn holds_x(&self) -> bool {
        (self.corners > 1) | (self.faces.left & self.faces.right)
    }

    fn holds_y(&self) -> bool {
        (self.corners > 1) | (self.faces.top & self.faces.bottom)
    }
}

/// Fills `contacts` with all the earliest contacts, and returns one of them.
///
/// Among contacts at one moment, faces beat corners. That makes a row of bricks
/// one smooth wall.
#[inline(always)]
pub fn first_contacts<O: Obstacles>(
    mover: Rect,
    motion: Motion,
    obstacles: &O,
    contacts: &mut Vec<(O::Id, Contact)>,
) -> Option<Contact> {
    contacts.clear();
    obstacles
        .near(mover, motion, |id, obstacle| keep_if_first(mover, motion, (id, obstacle), contacts));
    contacts.first().map(|&(_, contact)| contact)
}

// Out of line, so that the common step, which meets nothing, stays small.
#[inline(never)]
fn keep_if_first<Id>(
    mover: Rect,
    motion: Motion,
    (id, obstacle): (Id, Rect),
    contacts: &mut Vec<(Id, Contact)>,
) {
    let Some(contact) = sweep(mover, motion, obstacle) else { return };
    let rank = |contact: &Contact| (contact.time, contact.sides.is_corner());
    match contacts.first().map(|(_, best)| rank(&contact).cmp(&rank(best))) {
        Some(Ordering::Greater) => return,
        Some(Ordering::Less) => contacts.clear(),
        Some(Ordering::Equal) | None => {}
    }
    contacts.push((id, contact));
}

#[inline]
fn rest_after(contact: Contact, mover: Rect, motion: Motion) -> Motion {
    let to = contact.rect;
    Motion { dx: motion.dx - (to.x - mover.x), dy: motion.dy - (to.y - mover.y) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Obstacles that count their hits.
    struct Counting<'a>(&'a [Rect], u32);

    impl Obstacles for Counting<'_> {
        type Id = ();

        fn near(&self, mover: Rect, motion: Motion, visit: impl FnMut((), Rect)) {
            self.0.near(mover, motion, visit);
        }

        fn hit(&mut self, _: (), _: Contact) -> Reply {
            self.1 += 1;
            Reply::Holds
        }
    }

    #[test]
    fn a_wedged_mover_hits_each_obstacle_once() {
        let at = |(x, y)| Rect { x, y, w: 9, h: 9 };
        for pair in [[(-9, 0), (9, 0)], [(0, -9), (0, 9)], [(-9, -9), (9, 9)]] {
            let rects = pair.map(at);
            let mut obstacles = Counting(&rects, 0);
            bounce_among(at((0, 0)), Motion { dx: 3, dy: 2 }, &mut obstacles, &mut Vec::new());
            assert_eq!(obstacles.1, 2, "{pair:?}");
        }
    }
}
