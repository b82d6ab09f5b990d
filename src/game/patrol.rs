//! Moving bricks. A patrol waits flush against a ball, and turns back at another brick.

use serde::{Deserialize, Serialize};

use super::Game;
use super::units::{px, px_per_second};
use crate::collision::{Contact, Motion, Rect, sweep};
use crate::level::{Patrol, Scale};

/// A patrol's line, and how far along it is. All in units.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Route {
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
        let end = Motion {
            dx: i32::from(patrol.travel.column) * px(scale.cell_width),
            dy: i32::from(patrol.travel.row) * px(scale.cell_height),
        };
        let length = (i64::from(end.dx).pow(2) + i64::from(end.dy).pow(2)).isqrt() as i32;
        Route {
            end,
            length,
            speed: px_per_second(patrol.speed),
            along: 0,
            offset: Motion::default(),
        }
    }

    /// The next place along the line, and the motion that gets there.
    fn next(&self) -> (i32, Motion) {
        let along = (self.along + self.speed).clamp(0, self.length);
        let part = |distance: i32| {
            (i64::from(distance) * i64::from(along) / i64::from(self.length.max(1))) as i32
        };
        (
            along,
            Motion {
                dx: part(self.end.dx) - self.offset.dx,
                dy: part(self.end.dy) - self.offset.dy,
            },
        )
    }
}

impl Game {
    pub(super) fn move_patrols(&mut self) {
        // The first layer is the fixed bricks.
        for index in 1..self.bricks.layers.len() {
            let Some(mut route) =
                self.bricks.layers[index].route.filter(|_| !self.is_absent_figure(index))
            else {
                continue;
            };
            let (along, wanted) = route.next();
            let (ball, brick) =
                (self.first_ball_met(index, wanted), self.first_brick_met(index, wanted));
            let stop = earlier(ball, brick);
            let motion = stop.map_or(wanted, |contact| contact.part_of(wanted));

            if stop.is_none() {
                route.along = along;
            }
            let at_end = route.along == if route.speed > 0 { route.length } else { 0 };
            if brick.is_some() || at_end {
                route.speed = -route.speed;
            }
            route.offset =
                Motion { dx: route.offset.dx + motion.dx, dy: route.offset.dy + motion.dy };

            let layer = &mut self.bricks.layers[index];
            layer.shift(motion);
            layer.moved = motion;
            layer.route = Some(route);
        }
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

    fn first_brick_met(&self, index: usize, motion: Motion) -> Option<Contact> {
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
        first
    }
}

fn earlier(a: Option<Contact>, b: Option<Contact>) -> Option<Contact> {
    a.into_iter().chain(b).min_by(Contact::cmp_time)
}
