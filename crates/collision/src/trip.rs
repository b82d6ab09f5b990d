//! A move in progress: the mover's current position, and the motion that is left.

use crate::{Contact, Motion, Rect, Sides};

/// After this many contacts in one move, the rest of the motion is dropped.
const MAX_CONTACTS: u32 = 1024;

/// Where a mover ended, and what it met on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moved {
    /// The mover at the end.
    pub rect: Rect,
    /// The mover's sides that were blocked, or that hit.
    pub sides: Sides,
    /// The given motion, with its axes zeroed by a slide or reversed by a bounce.
    pub motion: Motion,
}

/// One move, taken a hit at a time. See [`BroadPhase`](super::BroadPhase) for its use.
#[derive(Clone, Debug)]
pub struct Trip {
    moved: Moved,
    rest: Motion,
    /// Whether the last contact was with corners only. `Sides` cannot tell, since two faces give
    /// the same sides.
    at_corner: bool,
    wedge: WedgeDetector,
    contacts: u32,
}

impl Trip {
    /// Creates a move that has not started yet.
    #[inline]
    pub fn new(mover: Rect, motion: Motion) -> Trip {
        let moved = Moved { rect: mover, sides: Sides::NONE, motion };
        Trip { moved, rest: motion, at_corner: false, wedge: WedgeDetector::default(), contacts: 0 }
    }

    /// Returns the mover's current position, and the sides that have hit so far.
    #[inline]
    pub fn moved(&self) -> Moved {
        self.moved
    }

    /// Returns the motion that is left.
    #[inline]
    pub fn rest(&self) -> Motion {
        self.rest
    }

    /// Reverses each axis that `sides` stop, as [`bounce`](super::bounce) does.
    #[inline]
    pub fn bounce(&mut self, sides: Sides) {
        self.wedge.add(sides, self.at_corner);
        self.rest = self.rest.reflected(sides);
        if self.wedge.blocks_x() {
            self.rest.dx = 0;
        }
        if self.wedge.blocks_y() {
            self.rest.dy = 0;
        }
        self.moved.motion = self.moved.motion.reflected(sides);
        self.moved.sides = self.moved.sides | sides;
    }

    /// Ends the motion on each axis that `sides` stop, as [`slide`](super::slide) does.
    pub fn slide(&mut self, sides: Sides) {
        // At a pure corner either axis could be blocked. The horizontal one is chosen.
        let sides =
            if self.at_corner { Sides { top: false, bottom: false, ..sides } } else { sides };
        self.rest = self.rest.blocked(sides);
        self.moved.motion = self.moved.motion.blocked(sides);
        self.moved.sides = self.moved.sides | sides;
    }

    /// Ends the move here.
    pub fn stop(&mut self, sides: Sides) {
        self.rest = Motion::ZERO;
        self.moved.motion = Motion::ZERO;
        self.moved.sides = self.moved.sides | sides;
    }

    /// Moves the mover to a contact on its path.
    #[inline]
    pub(super) fn go_to(&mut self, contact: Contact) {
        if contact.rect != self.moved.rect {
            self.wedge = WedgeDetector::default();
        }
        self.contacts += 1;
        self.rest =
            if self.contacts < MAX_CONTACTS { self.rest_after(contact) } else { Motion::ZERO };
        self.moved.rect = contact.rect;
        self.at_corner = contact.sides.is_corner();
    }

    /// Completes the rest of the motion.
    #[inline]
    pub(super) fn finish(&mut self) {
        self.moved.rect = self.moved.rect.moved(self.rest);
        self.rest = Motion::ZERO;
    }

    /// Returns the motion that is left after `contact`. It subtracts the distance moved instead of
    /// scaling by time, so that rounding loses no distance.
    #[inline]
    pub(super) fn rest_after(&self, contact: Contact) -> Motion {
        let (from, to) = (self.moved.rect, contact.rect);
        Motion { dx: self.rest.dx - (to.x - from.x), dy: self.rest.dy - (to.y - from.y) }
    }
}

/// Detects a wedged mover, by collecting what it has bounced off since its position last changed.
#[derive(Clone, Debug, Default)]
struct WedgeDetector {
    faces: Sides,
    /// The number of corner bounces. After one the mover can still leave, but after two it would
    /// bounce back and forth for ever.
    corners: u32,
}

impl WedgeDetector {
    fn add(&mut self, sides: Sides, at_corner: bool) {
        if at_corner {
            self.corners += u32::from(sides.is_corner());
        } else {
            self.faces = self.faces | sides;
        }
    }

    fn blocks_x(&self) -> bool {
        (self.corners > 1) | (self.faces.left & self.faces.right)
    }

    fn blocks_y(&self) -> bool {
        (self.corners > 1) | (self.faces.top & self.faces.bottom)
    }
}
