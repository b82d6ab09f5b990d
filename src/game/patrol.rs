//! Moving bricks. A patrol waits flush against a ball, and turns back at a brick or an enemy.

use serde::{Deserialize, Serialize};

use super::units::{px, px_per_second, squared_length};
use super::{Failure, Game, Phase};
use crate::collision::{Contact, Motion, Rect, sweep};
use crate::level::{Cell, Gait, Patrol, Scale};

/// The leg of its path that a patrol is on, and how far along that it is. All in units.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Route {
    /// The index of the corner that it leads to. The leg after the last leads home.
    pub leg: u8,
    /// From the patrol's start to the leg's, and from there to the leg's end.
    #[serde(with = "super::snapshot::MotionFields")]
    pub start: Motion,
    #[serde(with = "super::snapshot::MotionFields")]
    pub end: Motion,
    pub length: i32,
    /// Negative on the way back.
    pub speed: i32,
    pub along: i32,
    /// Where it really is, which lags `along` while it is held up.
    #[serde(with = "super::snapshot::MotionFields")]
    pub offset: Motion,
}

impl Route {
    pub fn new(patrol: &Patrol, scale: Scale) -> Route {
        Route { speed: px_per_second(patrol.speed), ..Route::default() }.on_leg(0, patrol, scale)
    }

    /// At the end of `leg` that its speed takes it away from.
    fn on_leg(self, leg: usize, patrol: &Patrol, scale: Scale) -> Route {
        let corner = |index: usize| patrol.path.get(index).copied().unwrap_or_default();
        let in_units = |way: Cell| Motion {
            dx: i32::from(way.column) * px(scale.cell_width),
            dy: i32::from(way.row) * px(scale.cell_height),
        };
        let from = corner(leg.wrapping_sub(1));
        let (start, end) = (in_units(from), in_units(corner(leg) - from));
        let length = squared_length(end).isqrt() as i32;
        Route {
            leg: leg as u8,
            start,
            end,
            length,
            along: if self.speed > 0 { 0 } else { length },
            ..self
        }
    }

    /// The place that is `step` further along the leg, and the motion that gets there.
    fn next(&self, step: i32) -> (i32, Motion) {
        let along = (self.along + step).clamp(0, self.length);
        let part = |distance: i32| {
            (i64::from(distance) * i64::from(along) / i64::from(self.length.max(1))) as i32
        };
        let dx = self.start.dx + part(self.end.dx) - self.offset.dx;
        (along, Motion { dx, dy: self.start.dy + part(self.end.dy) - self.offset.dy })
    }
}

impl Game {
    pub(super) fn move_patrols(&mut self) {
        // The first layer is the fixed bricks.
        for index in 1..self.bricks.layers.len() {
            if let Some(route) =
                self.bricks.layers[index].route.filter(|_| !self.is_absent_figure(index))
            {
                self.move_patrol(index, route);
            }
        }
    }

    fn move_patrol(&mut self, index: usize, mut route: Route) {
        let patrol = &self.level.patrols[index - 1];
        let (along, wanted) = route.next(match patrol.gait {
            Gait::Loop => route.speed,
            // It must not win while the player has yet to serve.
            Gait::Once if self.phase == Phase::Play => route.speed,
            Gait::Once => 0,
            Gait::Guard => self.way_to_ball(index, route),
        });
        let (ball, solid) = if wanted == Motion::default() {
            (None, None)
        } else {
            (self.first_ball_met(index, wanted), self.first_solid_met(index, wanted))
        };
        let stop = earlier(ball, solid);
        let motion = stop.map_or(wanted, |contact| contact.part_of(wanted));
        if stop.is_none() {
            route.along = along;
        }
        route.offset = Motion { dx: route.offset.dx + motion.dx, dy: route.offset.dy + motion.dy };

        let is_at_end = route.along == if route.speed > 0 { route.length } else { 0 };
        let (leg, corners) = (usize::from(route.leg), patrol.path.len());
        match patrol.gait {
            Gait::Loop if solid.is_some() || is_at_end && corners == 1 => {
                route.speed = -route.speed
            }
            Gait::Loop if is_at_end => {
                let next = if route.speed > 0 { leg + 1 } else { leg + corners };
                route = route.on_leg(next % (corners + 1), patrol, self.level.scale);
            }
            Gait::Once if is_at_end && leg + 1 < corners => {
                route = route.on_leg(leg + 1, patrol, self.level.scale)
            }
            Gait::Once if is_at_end && self.phase == Phase::Play => {
                let has_bricks = self.bricks.layers[index]
                    .grid
                    .iter()
                    .any(|(.., block)| block.brick.must_break());
                self.failure = self.failure.or(has_bricks.then_some(Failure::Overrun));
            }
            Gait::Loop | Gait::Once | Gait::Guard => {}
        }
        let layer = &mut self.bricks.layers[index];
        layer.shift(motion);
        (layer.moved, layer.route) = (motion, Some(route));
    }

    /// How far along its line a guard goes in this step, toward the nearest ball that rises to it.
    fn way_to_ball(&self, index: usize, route: Route) -> i32 {
        let guard = self.bricks.layers[index].extent;
        let coming = self.balls.iter().filter(|ball| {
            !ball.heading.is_downward() && ball.rect.y > guard.y && !ball.shot.is_swerved
        });
        let gap = coming
            .min_by_key(|ball| ball.rect.y)
            .map_or(0, |ball| ball.rect.centre_x() - guard.centre_x());
        (gap * route.end.dx.signum()).clamp(-route.speed, route.speed)
    }

    fn first_ball_met(&self, index: usize, motion: Motion) -> Option<Contact> {
        let layer = &self.bricks.layers[index];
        // Seen from the patrol, it is the balls that move.
        let backward = Motion { dx: -motion.dx, dy: -motion.dy };
        let path = layer.extent.swept(motion);
        let mut first = None;
        for ball in self.balls.iter().filter(|ball| ball.rect.intrudes(path)) {
            layer.grid.within(ball.rect.swept(backward), |_, brick| {
                first = earlier(first, sweep(brick, motion, ball.rect))
            });
        }
        first
    }

    fn first_solid_met(&self, index: usize, motion: Motion) -> Option<Contact> {
        let layer = &self.bricks.layers[index];
        let backward = Motion { dx: -motion.dx, dy: -motion.dy };
        let mut first = None;
        let mut meet = |other: Rect| {
            layer.grid.within(other.swept(backward), |_, brick| {
                first = earlier(first, sweep(brick, motion, other))
            })
        };
        for (_, other) in self.bricks.layers.iter().enumerate().filter(|&(other, _)| other != index)
        {
            other.grid.within(layer.extent.swept(motion), |_, rect| meet(rect));
        }
        self.enemies_within(layer.extent.swept(motion), |_, rect| meet(rect));
        first
    }
}

fn earlier(a: Option<Contact>, b: Option<Contact>) -> Option<Contact> {
    a.into_iter().chain(b).min_by(Contact::cmp_time)
}
