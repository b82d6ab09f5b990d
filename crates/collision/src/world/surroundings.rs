//! The queries that an actor makes about the items around it. Both `move_actor` and `move_solid`
//! use them to move actors.

use alloc::vec::Vec;

use super::index::Bounds;
use super::{Item, Key, Response, World};
use crate::{Motion, Rect, Sides, hit_side};

/// No loop over obstacles runs more often than this, so that no input can hang a move.
pub const MAX_ROUNDS: usize = 1024;

/// How an item affects actors. You give [`World::move_actor`] and [`World::move_solid`] a function
/// that returns this for each of your values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    /// Blocks actors on every side. Use it for a wall, a floor, a lift or a crusher.
    Solid,
    /// Blocks only an actor that lands on it from above.
    OneWay,
    /// Is carried and pushed by solids. Actors pass through each other.
    Actor,
    /// Blocks nothing, and is reported in [`ActorMove::triggers`](crate::ActorMove::triggers). Use
    /// it for a coin, a ladder or a hazard.
    Trigger,
}

/// A view of the world for one move. It knows each item's role, and leaves out the moving item.
pub struct Surroundings<'a, T, F> {
    pub world: &'a World<T>,
    pub role: F,
    /// The item that is being moved.
    pub ignored: Key,
    pub ignores_ledges: bool,
}

/// The end of one straight part of a move.
pub struct Leg {
    pub rect: Rect,
    /// The actor's sides that were blocked. At a corner, it has only one of the two.
    pub blocked: Sides,
}

/// Whether an actor is inside a solid, and which items touch its four sides.
#[derive(Default)]
pub struct Neighbours {
    pub is_in_solid: bool,
    pub ground: Option<Key>,
    pub ceiling: Option<Key>,
    pub left_wall: Option<Key>,
    pub right_wall: Option<Key>,
}

/// Returns the rectangle that an actor collides with. It is at least one unit each way, or the actor
/// could slip through a seam.
pub fn body_of(rect: Rect) -> Rect {
    Rect { w: rect.w.max(1), h: rect.h.max(1), ..rect }
}

impl<T, F: Fn(&T) -> Role> Surroundings<'_, T, F> {
    /// Moves straight to the first thing that blocks the actor. Adds the triggers that it enters on
    /// the way to `triggers`.
    pub fn sweep(&self, actor: Rect, motion: Motion, triggers: &mut Vec<Key>) -> Leg {
        let mut entered = Vec::new();
        let mut stop = None;
        let mut is_on_ledge = false;
        let may_matter =
            |key, value: &T, _| key != self.ignored && (self.role)(value) != Role::Actor;
        let moved = self.world.travel_filtered(actor, motion, may_matter, |hit, value| {
            match (self.role)(value) {
                Role::Solid => {}
                Role::OneWay if hit.contact.sides.bottom && !self.ignores_ledges => {
                    is_on_ledge = true
                }
                Role::Trigger => {
                    entered.push(hit);
                    return Response::Cross;
                }
                Role::OneWay | Role::Actor => return Response::Cross,
            }
            stop = Some(hit.contact);
            Response::Stop
        });
        // A trigger that is reached just as the actor is blocked has only been touched.
        entered.retain(|hit| stop.is_none_or(|stop| hit.contact.cmp_time(&stop).is_lt()));
        triggers.extend(entered.iter().map(|hit| hit.key));

        let blocked = match stop {
            // A one-way ledge blocks only from above, so hitting its corner counts as a landing.
            Some(stop) if stop.sides.is_corner() && is_on_ledge => Sides::BOTTOM,
            // A solid's corner blocks the horizontal motion, as in `slide`.
            Some(stop) if stop.sides.is_corner() => stop.sides.without(Sides::TOP | Sides::BOTTOM),
            _ => moved.sides,
        };
        Leg { rect: moved.rect, blocked }
    }

    /// Finds what the actor is inside and what it touches. Adds the triggers that it is inside to
    /// `triggers`.
    pub fn find_neighbours(&self, actor: Rect, triggers: &mut Vec<Key>) -> Neighbours {
        let mut neighbours = Neighbours::default();
        self.items_near(Bounds::of(actor).grown(1, 1), |item, role| {
            if actor.intrudes(item.rect) {
                neighbours.is_in_solid |= role == Role::Solid;
                if role == Role::Trigger {
                    triggers.push(item.key);
                }
                return;
            }
            let touched = match role {
                Role::OneWay if !self.ignores_ledges && actor.stands_on(item.rect) => {
                    &mut neighbours.ground
                }
                Role::Solid => match hit_side(actor, item.rect) {
                    Some(Sides::BOTTOM) => &mut neighbours.ground,
                    Some(Sides::TOP) => &mut neighbours.ceiling,
                    Some(Sides::LEFT) => &mut neighbours.left_wall,
                    Some(Sides::RIGHT) => &mut neighbours.right_wall,
                    _ => return,
                },
                Role::OneWay | Role::Trigger | Role::Actor => return,
            };
            *touched = Some(touched.map_or(item.key, |other| other.min(item.key)));
        });
        neighbours
    }

    /// Returns the least distance in `direction` at which `rect` is inside no solid, or `None` if that
    /// is more than `limit`. `direction` is one unit along one axis.
    pub fn clearance(&self, rect: Rect, direction: Motion, limit: i32) -> Option<i32> {
        let mut distance: i32 = 0;
        for _ in 0..MAX_ROUNDS {
            let probe = rect.moved(direction * distance);
            let mut deepest = 0;
            self.items_near(Bounds::of(probe), |item, role| {
                if role == Role::Solid && probe.intrudes(item.rect) {
                    deepest = deepest.max(distance_out(probe, item.rect, direction));
                }
            });
            if deepest == 0 {
                return Some(distance);
            }
            distance = distance.checked_add(deepest).filter(|&distance| distance <= limit)?;
        }
        None
    }

    #[inline]
    pub fn items_near(&self, area: Bounds, mut visit: impl FnMut(&Item<T>, Role)) {
        self.world.items_near(area, |item| {
            if item.key != self.ignored {
                visit(item, (self.role)(&item.value));
            }
        });
    }
}

/// Returns how far `rect` must go in `direction` to be past `other`. `direction` is along one axis.
pub fn distance_out(rect: Rect, other: Rect, direction: Motion) -> i32 {
    match direction {
        Motion { dx: 1.., .. } => other.right().saturating_sub(rect.x),
        Motion { dx: ..=-1, .. } => rect.right().saturating_sub(other.x),
        Motion { dy: 1.., .. } => other.bottom().saturating_sub(rect.y),
        Motion { .. } => rect.bottom().saturating_sub(other.y),
    }
}
