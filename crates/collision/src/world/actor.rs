//! Moves an actor in three stages: it leaves any solid that it is in, slides, and then looks for
//! the ground.

use alloc::vec::Vec;

use super::surroundings::{MAX_ROUNDS, Role, Surroundings, body_of};
use super::{Key, World};
use crate::{Motion, Rect, Sides};

/// The result of [`World::move_actor`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActorMove {
    /// Where the actor ended.
    pub rect: Rect,
    /// The given motion, with zero on each axis that was blocked. Keep it as the next velocity.
    pub motion: Motion,
    /// The actor's sides that were blocked. To ask whether it can jump, use `ground` instead.
    pub sides: Sides,
    /// The solid or one-way ledge that the actor stands on after the move. If there are several,
    /// this is the one with the lowest key.
    pub ground: Option<Key>,
    /// The solid that touches the actor's top after the move, even if the actor did not move toward
    /// it.
    pub ceiling: Option<Key>,
    /// Like `ceiling`, for its left side. Use it for a wall jump, or to find a crate to push.
    pub left_wall: Option<Key>,
    /// Like `ceiling`, for its right side.
    pub right_wall: Option<Key>,
    /// Every trigger that the actor was inside at any moment of the move, sorted by key.
    pub triggers: Vec<Key>,
    /// Whether the actor began inside a solid and had no way out. If so, it did not move.
    pub stuck: bool,
}

/// Ways to make an actor's move more forgiving. By default they are all off. See [`World::move_actor_with`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActorOptions {
    /// An actor on the ground walks up solid steps that are at most this high.
    pub step_up: i32,
    /// An actor that walks off the ground is moved down to a floor that is at most this far below.
    pub snap_down: i32,
    /// An actor that clips a corner with one of `nudge_sides` is moved sideways by up to this much,
    /// so that it can go on. It is never moved against its own motion.
    pub nudge: i32,
    /// The sides of the actor that `nudge` applies to. With none, `nudge` does nothing. Use
    /// [`Sides::TOP`] to jump past a ceiling's corner, or [`Sides::ALL`] to slip into the doors of
    /// a top-down game.
    pub nudge_sides: Sides,
    /// Whether to ignore one-way ledges in this move. Set it for as long as the player holds the key,
    /// so that the actor can also outrun a ledge that is sinking.
    pub drop_through: bool,
    /// How far the actor may be moved on each axis to leave the solids that it starts in. `None`
    /// means its own width and height, which is never enough to take it through a wall.
    pub escape_limit: Option<i32>,
}

impl<T> World<T> {
    /// Moves an actor, such as the player, so that it slides along solids and never ends inside one.
    /// Returns `None` if the item was removed.
    ///
    /// An actor that starts inside solids first leaves them all by the shortest way, if that is at
    /// most its own width across and its own height up or down. Otherwise it stays, and is
    /// [`stuck`](ActorMove::stuck). A width or a height of less than 1 counts as 1.
    ///
    /// The item is moved whatever its own role is, and `role` may differ from one call to the next.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let floor = world.insert(Rect::new(0, 100, 200, 16), Role::Solid);
    /// let hero = world.insert(Rect::new(0, 0, 12, 24), Role::Actor);
    ///
    /// let moved = world.move_actor(hero, Motion::new(30, 500), |&role| role).unwrap();
    /// assert_eq!(moved.rect, Rect::new(30, 76, 12, 24));
    /// assert_eq!(moved.motion, Motion::new(30, 0));
    /// assert_eq!(moved.ground, Some(floor));
    /// ```
    pub fn move_actor(
        &mut self,
        key: Key,
        motion: Motion,
        role: impl Fn(&T) -> Role,
    ) -> Option<ActorMove> {
        self.move_actor_with(key, motion, ActorOptions::default(), role)
    }

    /// Like [`move_actor`](World::move_actor), but the actor can also climb steps, keep to the floor,
    /// slip round corners and drop through ledges.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let floor = world.insert(Rect::new(0, 100, 200, 16), Role::Solid);
    /// let step = world.insert(Rect::new(20, 96, 50, 4), Role::Solid);
    /// let hero = world.insert(Rect::new(0, 76, 12, 24), Role::Actor);
    ///
    /// let options = ActorOptions { step_up: 4, snap_down: 4, ..ActorOptions::default() };
    /// let moved = world.move_actor_with(hero, Motion::new(30, 1), options, |&role| role).unwrap();
    /// assert_eq!(moved.ground, Some(step));
    /// ```
    pub fn move_actor_with(
        &mut self,
        key: Key,
        motion: Motion,
        options: ActorOptions,
        role: impl Fn(&T) -> Role,
    ) -> Option<ActorMove> {
        let moved = self.preview_actor(key, motion, options, role)?;
        self.place(key, moved.rect);
        Some(moved)
    }

    /// Returns what [`move_actor_with`](World::move_actor_with) would, but moves nothing.
    ///
    /// ```
    /// # use carom_collision::*;
    /// let mut world = World::new(16);
    /// let floor = world.insert(Rect::new(0, 100, 200, 16), Role::Solid);
    /// let enemy = world.insert(Rect::new(188, 76, 12, 24), Role::Actor);
    ///
    /// // An enemy looks its own width ahead, to turn as its front foot reaches the edge.
    /// let options = ActorOptions::default();
    /// let ahead = world.preview_actor(enemy, Motion::new(12, 0), options, |&role| role).unwrap();
    /// assert_eq!(ahead.ground, None);
    /// ```
    pub fn preview_actor(
        &self,
        key: Key,
        motion: Motion,
        options: ActorOptions,
        role: impl Fn(&T) -> Role,
    ) -> Option<ActorMove> {
        let (rect, _) = self.get(key)?;
        let result = ActorMove {
            rect: body_of(rect),
            motion,
            sides: Sides::NONE,
            ground: None,
            ceiling: None,
            left_wall: None,
            right_wall: None,
            triggers: Vec::new(),
            stuck: false,
        };
        let surroundings =
            Surroundings { world: self, role, ignored: key, ignores_ledges: options.drop_through };
        let mut mover = Mover { surroundings, options, wanted: motion, result };
        mover.run();

        let mut result = mover.result;
        result.rect = Rect { w: rect.w, h: rect.h, ..result.rect };
        result.triggers.sort_unstable();
        result.triggers.dedup();
        Some(result)
    }
}

/// One actor's move in progress.
struct Mover<'a, T, F> {
    surroundings: Surroundings<'a, T, F>,
    options: ActorOptions,
    /// The motion that the caller asked for.
    wanted: Motion,
    result: ActorMove,
}

impl<T, F: Fn(&T) -> Role> Mover<'_, T, F> {
    fn run(&mut self) {
        let is_in_solid = self.update_neighbours();
        if is_in_solid {
            let has_escaped = self.escape();
            if !has_escaped {
                self.result.stuck = true;
                self.result.motion = Motion::ZERO;
                return;
            }
        }
        let was_walking = self.result.ground.is_some() && self.wanted.dy >= 0;
        self.slide();
        self.update_neighbours();
        if was_walking && self.result.ground.is_none() {
            self.snap_down();
        }
    }

    /// Stores what the actor touches in `result`. Returns whether the actor is inside a solid.
    fn update_neighbours(&mut self) -> bool {
        let neighbours =
            self.surroundings.find_neighbours(self.result.rect, &mut self.result.triggers);
        self.result.ground = neighbours.ground;
        self.result.ceiling = neighbours.ceiling;
        self.result.left_wall = neighbours.left_wall;
        self.result.right_wall = neighbours.right_wall;
        neighbours.is_in_solid
    }

    /// Moves the actor out of the solids that it is in. Returns false if there is no way out.
    fn escape(&mut self) -> bool {
        let Some(free) = self.surroundings.escape(self.result.rect, self.options.escape_limit)
        else {
            return false;
        };
        self.result.rect = free;
        self.update_neighbours();
        true
    }

    /// Moves straight until the actor is blocked, and returns the blocked sides.
    fn advance(&mut self, motion: Motion) -> Sides {
        let leg = self.surroundings.sweep(self.result.rect, motion, &mut self.result.triggers);
        self.result.rect = leg.rect;
        leg.blocked
    }

    fn block(&mut self, sides: Sides) {
        self.result.motion = self.result.motion.blocked(sides);
        self.result.sides = self.result.sides | sides;
    }

    fn slide(&mut self) {
        let mut rest = self.wanted;
        for _ in 0..MAX_ROUNDS {
            let start = self.result.rect;
            let mut blocked = self.advance(rest);
            if blocked == Sides::NONE {
                return;
            }
            rest -= start.motion_to(self.result.rect);
            if let Some((side, shift)) = self.find_sidestep(blocked) {
                // Go one unit past the corner too, or the next leg could meet the same corner again.
                let forward = -side.normal();
                self.advance(shift);
                self.advance(forward);
                rest -= forward;
                blocked = blocked.without(side);
            }
            rest = rest.blocked(blocked);
            self.block(blocked);
        }
    }

    /// Returns a blocked side that the options let the actor get past, and the shortest sideways
    /// shift that does so. Stepping up and nudging differ only in which shifts they allow.
    fn find_sidestep(&self, blocked: Sides) -> Option<(Sides, Motion)> {
        let sides = [Sides::LEFT, Sides::RIGHT, Sides::TOP, Sides::BOTTOM];
        sides.into_iter().filter(|&side| blocked.contains(side)).find_map(|side| {
            let across = if side.stop_x() { Motion::new(0, 1) } else { Motion::new(1, 0) };
            let shifts = [-across, across].map(|direction| self.shift_past(side, direction));
            let shortest =
                shifts.into_iter().flatten().min_by_key(|shift| shift.dx.abs() + shift.dy.abs())?;
            Some((side, shortest))
        })
    }

    /// Returns the shift in `direction` that clears whatever blocks `side`, if it is allowed.
    fn shift_past(&self, side: Sides, direction: Motion) -> Option<Motion> {
        let limit = self.shift_limit(side, direction);
        if limit <= 0 {
            return None;
        }
        let rect = self.result.rect;
        let forward = -side.normal();
        let shift =
            direction * self.surroundings.clearance(rect.moved(forward), direction, limit)?;
        let is_free = |rect, motion| {
            self.surroundings.sweep(rect, motion, &mut Vec::new()).blocked == Sides::NONE
        };
        (is_free(rect, shift) && is_free(rect.moved(shift), forward)).then_some(shift)
    }

    /// Returns how far the options let the actor be shifted in `direction` when `side` is blocked.
    fn shift_limit(&self, side: Sides, direction: Motion) -> i32 {
        let ActorOptions { step_up, nudge, nudge_sides, .. } = self.options;
        let is_against_motion =
            direction.dx * self.wanted.dx.signum() + direction.dy * self.wanted.dy.signum() < 0;
        let may_nudge = nudge_sides.contains(side) && !is_against_motion;
        let may_step = step_up > 0
            && direction.dy < 0
            && self.wanted.dy >= 0
            && self.has_ground_at(self.result.rect);
        let nudge = if may_nudge { nudge } else { 0 };
        if may_step { step_up.max(nudge) } else { nudge }
    }

    fn snap_down(&mut self) {
        if self.options.snap_down <= 0 {
            return;
        }
        let down = Motion::new(0, self.options.snap_down);
        let landing = self.surroundings.sweep(self.result.rect, down, &mut Vec::new()).rect;
        if self.has_ground_at(landing) {
            self.advance(down);
            self.block(Sides::BOTTOM);
            self.update_neighbours();
        }
    }

    fn has_ground_at(&self, rect: Rect) -> bool {
        self.surroundings.find_neighbours(rect, &mut Vec::new()).ground.is_some()
    }
}
