//! Moving a solid: it goes all the way in a straight line, and actors make way for it.

use alloc::vec::Vec;

use super::index::Bounds;
use super::surroundings::{Leg, Role, Surroundings, body_of, distance_out};
use super::{Key, World};
use crate::{Motion, Rect, Sides, sweep};

/// The result of [`World::move_solid`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolidMove {
    /// The actors that had no room, sorted by key. Each is left against whatever stopped it, and may be
    /// inside the solid. This includes an actor that was inside the solid before and still is.
    pub crushed: Vec<Key>,
}

impl<T> World<T> {
    /// Moves a solid or a one-way ledge all the way, even through other solids. It carries the actors
    /// that stand on it, and pushes those in its path. Returns `None` if the item was removed.
    ///
    /// A one-way ledge carries and lifts, but never pushes sideways or down. It passes through an actor
    /// that has no room above, and so never crushes. An item with any other role moves alone.
    ///
    /// Every solid underfoot carries, so make a platform one item. An actor that stood on two of its
    /// tiles would be carried twice.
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
        let mut crushed = Vec::new();
        let path = Bounds::of(start).join(Bounds::of(end));
        let moves_actors = matches!(own_role, Role::Solid | Role::OneWay);
        let actors = self.keys_near(path, |item| moves_actors && role(&item.value) == Role::Actor);
        for actor in actors {
            let (rect, _) = self.get(actor)?;
            let surroundings =
                Surroundings { world: self, role: &role, ignored: key, open_ledge_y: None };
            let push = Push { surroundings, solid: start, rest: motion, actor: body_of(rect) };
            let Outcome { actor: body, had_no_room } = push.run(own_role);
            if own_role == Role::Solid && (had_no_room || body.intrudes(end)) {
                crushed.push(actor);
            }
            self.place(actor, Rect { x: body.x, y: body.y, ..rect });
        }
        self.place(key, end);
        Some(SolidMove { crushed })
    }
}

/// One solid's effect on one actor.
struct Push<'a, T, F> {
    surroundings: Surroundings<'a, T, F>,
    solid: Rect,
    /// What is left of the solid's motion.
    rest: Motion,
    actor: Rect,
}

struct Outcome {
    actor: Rect,
    had_no_room: bool,
}

impl<T, F: Fn(&T) -> Role> Push<'_, T, F> {
    fn run(mut self, role: Role) -> Outcome {
        if self.actor.stands_on(self.solid) {
            return self.carry();
        }
        let contact = sweep(self.solid, self.rest, self.actor);
        let Some(contact) = contact.filter(|contact| role == Role::Solid || contact.sides.top)
        else {
            return Outcome { actor: self.actor, had_no_room: false };
        };
        self.advance_solid(self.solid.motion_to(contact.rect));
        if self.actor.stands_on(self.solid) {
            return self.carry();
        }
        // A solid's corner pushes sideways, and a ledge's corner lifts.
        let is_sideways = role == Role::Solid && contact.sides.stop_x();
        let leg = self.push_along(if is_sideways {
            Motion::new(self.rest.dx, 0)
        } else {
            Motion::new(0, self.rest.dy)
        });
        Outcome { actor: leg.rect, had_no_room: leg.blocked != Sides::NONE }
    }

    /// Moves a rider with the solid. A floor ends the ride. A wall holds the rider back, and it then
    /// goes only up or down while the solid slides out from under it.
    fn carry(mut self) -> Outcome {
        let mut leg = self.surroundings.sweep(self.actor, self.rest, &mut Vec::new());
        if leg.blocked.stop_x() && !leg.blocked.stop_y() {
            self.advance_solid(self.actor.motion_to(leg.rect));
            self.actor = leg.rect;
            leg = self.push_along(Motion::new(0, self.rest.dy));
        }
        Outcome { actor: leg.rect, had_no_room: leg.blocked.top }
    }

    /// Moves the actor by `push`, which is the rest of the solid's motion on one axis. The push ends
    /// early if the solid's motion on the other axis slides it off the actor.
    fn push_along(&self, push: Motion) -> Leg {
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
        self.surroundings.sweep(
            self.actor,
            Motion::new(part(push.dx), part(push.dy)),
            &mut Vec::new(),
        )
    }

    fn advance_solid(&mut self, motion: Motion) {
        self.solid = self.solid.moved(motion);
        self.rest -= motion;
    }
}
