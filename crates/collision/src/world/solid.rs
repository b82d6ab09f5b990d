//! Moves a solid. It completes its motion in a straight line, and carries or pushes the actors in
//! its path.

use alloc::vec::Vec;

use super::index::Bounds;
use super::surroundings::{Role, Surroundings, body_of, distance_out};
use super::{Key, World};
use crate::{Motion, Rect, Sides, sweep};

/// The result of [`World::move_solid`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolidMove {
    /// The actors that had no room, sorted by key. Each is left against whatever stopped it, and
    /// may be inside the solid. If your game does not kill a crushed actor, its next move either
    /// frees it or reports it as stuck.
    pub crushed: Vec<Key>,
    /// Each actor that was carried or pushed into a trigger, with that trigger, in sorted order.
    pub triggers: Vec<(Key, Key)>,
}

impl<T> World<T> {
    /// Moves a solid or a one-way ledge all the way, even through other solids. It carries the actors
    /// that stand on it, and pushes those in its path. Returns `None` if the item was removed.
    ///
    /// A one-way ledge carries and lifts, but never pushes sideways or down. It passes through an actor
    /// that has no room above, and so never crushes. An item with any other role moves alone.
    ///
    /// An actor that is already inside a solid is treated as if it were where
    /// [`move_actor`](World::move_actor) would put it, but stays inside until that call. No actor is
    /// moved further than the solid, and none keeps the solid's speed when it jumps off.
    ///
    /// Each solid that an actor stands on carries it, so make a platform a single item. An actor
    /// that stood on two of its tiles would be carried twice.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// world.insert(Rect::new(0, 0, 100, 10), Role::Solid); // the ceiling
    /// let lift = world.insert(Rect::new(0, 100, 40, 8), Role::Solid);
    /// let hero = world.insert(Rect::new(10, 76, 12, 24), Role::Actor);
    ///
    /// world.move_solid(lift, Motion::new(5, -50), |&role| role);
    /// assert_eq!(world.get(hero).unwrap().0, Rect::new(15, 26, 12, 24));
    ///
    /// let moved = world.move_solid(lift, Motion::new(0, -50), |&role| role).unwrap();
    /// assert_eq!(moved.crushed, [hero]);
    /// ```
    pub fn move_solid(
        &mut self,
        key: Key,
        motion: Motion,
        role: impl Fn(&T) -> Role,
    ) -> Option<SolidMove> {
        let (start, value) = self.get(key)?;
        let own_role = role(value);
        let end = start.moved(motion);
        let path = Bounds::of(start).join(Bounds::of(end));
        let moves_actors = matches!(own_role, Role::Solid | Role::OneWay);
        let actors = self.keys_near(path, |item| moves_actors && role(&item.value) == Role::Actor);

        let mut result = SolidMove { crushed: Vec::new(), triggers: Vec::new() };
        for actor in actors {
            let (rect, _) = self.get(actor)?;
            let body = body_of(rect);
            let mut surroundings =
                Surroundings { world: self, role: &role, ignored: actor, ignores_ledges: false };
            let had_no_room = match surroundings.nearest_free_place(body) {
                None => body.intrudes(end) || sweep(start, motion, body).is_some(),
                Some(free) => {
                    surroundings.ignored = key;
                    let mut push = Push {
                        surroundings,
                        solid: start,
                        rest: motion,
                        actor: free,
                        triggers: Vec::new(),
                    };
                    let had_no_room = push.run(own_role);
                    result.triggers.extend(push.triggers.iter().map(|&trigger| (actor, trigger)));
                    let moved = limited_to(body.motion_to(push.actor), motion);
                    self.place(actor, rect.moved(moved));
                    had_no_room
                }
            };
            if had_no_room && own_role == Role::Solid {
                result.crushed.push(actor);
            }
        }
        self.place(key, end);
        result.triggers.sort_unstable();
        result.triggers.dedup();
        Some(result)
    }
}

/// Limits `motion` on each axis to between zero and `limit`. This matters only for an actor that was
/// pushed from its nearest free place, and not from where it really is.
fn limited_to(motion: Motion, limit: Motion) -> Motion {
    let limited = |distance: i32, limit: i32| distance.clamp(limit.min(0), limit.max(0));
    Motion::new(limited(motion.dx, limit.dx), limited(motion.dy, limit.dy))
}

/// One solid's effect on one actor.
struct Push<'a, T, F> {
    surroundings: Surroundings<'a, T, F>,
    solid: Rect,
    /// What is left of the solid's motion.
    rest: Motion,
    actor: Rect,
    triggers: Vec<Key>,
}

impl<T, F: Fn(&T) -> Role> Push<'_, T, F> {
    /// Moves the actor out of the solid's way. Returns true if it had no room.
    fn run(&mut self, role: Role) -> bool {
        if self.actor.stands_on(self.solid) {
            return self.carry();
        }
        let contact = sweep(self.solid, self.rest, self.actor);
        let Some(contact) = contact.filter(|contact| role == Role::Solid || contact.sides.top)
        else {
            return false;
        };
        self.advance_solid(self.solid.motion_to(contact.rect));
        if self.actor.stands_on(self.solid) {
            return self.carry();
        }
        // A solid's corner pushes sideways, and a ledge's corner lifts.
        let is_sideways = role == Role::Solid && contact.sides.stop_x();
        let push =
            if is_sideways { Motion::new(self.rest.dx, 0) } else { Motion::new(0, self.rest.dy) };
        self.push_along(push) != Sides::NONE
    }

    /// Moves an actor that stands on the solid along with it, and returns true if a ceiling stopped
    /// the actor. The actor stays on any floor that it meets. If a wall stops it, it then moves
    /// only up or down while the solid slides out from under it.
    fn carry(&mut self) -> bool {
        let start = self.actor;
        let mut blocked = self.advance_actor(self.rest);
        if blocked.stop_x() && !blocked.stop_y() {
            self.advance_solid(start.motion_to(self.actor));
            blocked = self.push_along(Motion::new(0, self.rest.dy));
        }
        blocked.top
    }

    /// Moves the actor by `push`, which is the rest of the solid's motion on one axis. The push ends
    /// early if the solid's motion on the other axis slides it off the actor.
    fn push_along(&mut self, push: Motion) -> Sides {
        let across = self.rest - push;
        let across_length = i64::from(across.dx).abs() + i64::from(across.dy).abs();
        let until_off = i64::from(distance_out(self.solid, self.actor, across));
        let part = |distance: i32| {
            if (0..across_length).contains(&until_off) {
                (i64::from(distance) * until_off / across_length) as i32
            } else {
                distance
            }
        };
        self.advance_actor(Motion::new(part(push.dx), part(push.dy)))
    }

    /// Moves the actor straight until it is blocked, and returns its blocked sides.
    fn advance_actor(&mut self, motion: Motion) -> Sides {
        let leg = self.surroundings.sweep(self.actor, motion, &mut self.triggers);
        self.actor = leg.rect;
        leg.blocked
    }

    fn advance_solid(&mut self, motion: Motion) {
        self.solid = self.solid.moved(motion);
        self.rest -= motion;
    }
}
