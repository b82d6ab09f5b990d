//! Patrols: groups of moving bricks. A patrol waits when it touches a ball, and turns back at a
//! brick or an enemy.

use serde::{Deserialize, Serialize};

use super::Layer;
use crate::collision::{Contact, Motion, Rect, sweep};
use crate::game::units::{px, px_per_second, squared_length};
use crate::game::{Failure, Game, Phase};
use crate::level::{Cell, CellScale, Patrol, PatrolKind};

/// The leg of its path that a patrol is on, and how far along that leg it is. Lengths are in units.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PatrolProgress {
    /// The index of the corner that this leg leads to. After the last corner, a leg leads back to
    /// the start.
    pub leg: u8,
    /// The offset from the patrol's starting position to the start of this leg.
    pub start: Motion,
    /// The offset from the start of this leg to its end.
    pub span: Motion,
    pub length: i32,
    /// In units a step. It is negative on the way back.
    pub speed: i32,
    /// The distance from the start of this leg.
    pub along: i32,
    /// The patrol's actual offset from its starting position. While the patrol is blocked, this can
    /// differ from the point that `along` gives.
    pub offset: Motion,
}

impl PatrolProgress {
    pub fn new(patrol: &Patrol, scale: CellScale) -> PatrolProgress {
        PatrolProgress { speed: px_per_second(patrol.speed), ..PatrolProgress::default() }
            .on_leg(0, patrol, scale)
    }

    /// Returns the state on entering `leg`: at its start when going forward, or at its end when
    /// going back.
    fn on_leg(self, leg: usize, patrol: &Patrol, scale: CellScale) -> PatrolProgress {
        // An index outside the path stands for the starting position.
        let corner = |index: usize| patrol.path.get(index).copied().unwrap_or_default();
        let in_units = |cells: Cell| Motion {
            dx: i32::from(cells.column) * px(scale.cell_width),
            dy: i32::from(cells.row) * px(scale.cell_height),
        };
        let from = corner(leg.wrapping_sub(1));
        let start = in_units(from);
        let span = in_units(corner(leg) - from);
        let length = squared_length(span).isqrt() as i32;
        PatrolProgress {
            leg: leg as u8,
            start,
            span,
            length,
            along: if self.speed > 0 { 0 } else { length },
            ..self
        }
    }

    /// Returns the position that is `step` further along the leg, and the motion that gets there.
    fn next(&self, step: i32) -> (i32, Motion) {
        let along = (self.along + step).clamp(0, self.length);
        let travelled = |distance: i32| {
            (i64::from(distance) * i64::from(along) / i64::from(self.length.max(1))) as i32
        };
        let dx = self.start.dx + travelled(self.span.dx) - self.offset.dx;
        let dy = self.start.dy + travelled(self.span.dy) - self.offset.dy;
        (along, Motion { dx, dy })
    }
}

impl Game {
    pub(crate) fn move_patrols(&mut self) {
        // The first layer is the fixed bricks.
        for index in 1..self.state.bricks.layers.len() {
            if let Some(progress) = self.state.bricks.layers[index].progress
                && !self.is_absent_figure(index)
            {
                self.move_patrol(index, progress);
            }
        }
    }

    fn move_patrol(&mut self, index: usize, mut progress: PatrolProgress) {
        let patrol = &self.level.patrols[index - 1];
        let distance = match patrol.gait {
            PatrolKind::Loop => progress.speed,
            // A one-way patrol must not reach its end, and fail the level, before the player
            // serves.
            PatrolKind::Once if self.state.phase == Phase::Play => progress.speed,
            PatrolKind::Once => 0,
            PatrolKind::Guard => self.guard_step(index, progress),
        };
        let (along, wanted) = progress.next(distance);
        let (ball_contact, solid_contact) = if wanted == Motion::default() {
            (None, None)
        } else {
            (self.first_ball_contact(index, wanted), self.first_solid_contact(index, wanted))
        };
        let stop = earlier(ball_contact, solid_contact);
        let motion = stop.map_or(wanted, |contact| contact.part_of(wanted));
        if stop.is_none() {
            progress.along = along;
        }
        progress.offset =
            Motion { dx: progress.offset.dx + motion.dx, dy: progress.offset.dy + motion.dy };

        let leg_end = if progress.speed > 0 { progress.length } else { 0 };
        let is_at_end = progress.along == leg_end;
        let leg = usize::from(progress.leg);
        let corners = patrol.path.len();
        match patrol.gait {
            PatrolKind::Loop if solid_contact.is_some() || (is_at_end && corners == 1) => {
                progress.speed = -progress.speed
            }
            PatrolKind::Loop if is_at_end => {
                // A loop has `corners + 1` legs, so adding `corners` goes back by one leg.
                let next = if progress.speed > 0 { leg + 1 } else { leg + corners };
                progress = progress.on_leg(next % (corners + 1), patrol, self.level.scale);
            }
            PatrolKind::Once if is_at_end && leg + 1 < corners => {
                progress = progress.on_leg(leg + 1, patrol, self.level.scale)
            }
            PatrolKind::Once if is_at_end && self.state.phase == Phase::Play => {
                let has_bricks = self.state.bricks.layers[index]
                    .grid
                    .iter()
                    .any(|(.., live_brick)| live_brick.brick.must_break());
                if has_bricks {
                    self.state.failure.get_or_insert(Failure::Overrun);
                }
            }
            PatrolKind::Loop | PatrolKind::Once | PatrolKind::Guard => {}
        }
        let layer = &mut self.state.bricks.layers[index];
        layer.shift(motion);
        layer.moved = motion;
        layer.progress = Some(progress);
    }

    /// Moves a patrol and its whole path by `wanted`, or as far as the balls and other bricks allow.
    pub(crate) fn displace_patrol(&mut self, index: usize, wanted: Motion) {
        let stop = earlier(
            self.first_ball_contact(index, wanted),
            self.first_brick_contact(index, wanted),
        );
        let motion = stop.map_or(wanted, |contact| contact.part_of(wanted));
        let layer = &mut self.state.bricks.layers[index];
        layer.shift(motion);
        layer.moved = motion;
        if let Some(progress) = &mut layer.progress {
            for offset in [&mut progress.start, &mut progress.offset] {
                offset.dx += motion.dx;
                offset.dy += motion.dy;
            }
        }
    }

    /// Returns how far a guard moves along its line in this step, toward the nearest ball that is
    /// rising to it.
    fn guard_step(&self, index: usize, progress: PatrolProgress) -> i32 {
        let gap = self.gap_to_rising_ball(self.state.bricks.layers[index].extent);
        (gap * progress.span.dx.signum()).clamp(-progress.speed, progress.speed)
    }

    /// Returns the horizontal distance from `guard` to the nearest ball that is rising toward it,
    /// or 0 if there is none. The distance is positive to the right. Swerved balls are ignored.
    pub(crate) fn gap_to_rising_ball(&self, guard: Rect) -> i32 {
        let rising = self.state.balls.iter().filter(|ball| {
            !ball.heading.is_downward() && ball.rect.y > guard.y && !ball.shot.is_swerved
        });
        rising
            .min_by_key(|ball| ball.rect.y)
            .map_or(0, |ball| ball.rect.centre_x() - guard.centre_x())
    }

    fn first_ball_contact(&self, index: usize, motion: Motion) -> Option<Contact> {
        let layer = &self.state.bricks.layers[index];
        let path = layer.extent.swept(motion);
        let in_path = self.state.balls.iter().filter(|ball| ball.rect.intrudes(path));
        in_path.map(|ball| layer.first_contact(motion, ball.rect)).fold(None, earlier)
    }

    /// Returns the patrol's first contact with another layer's brick, an enemy or a guardian's part.
    fn first_solid_contact(&self, index: usize, motion: Motion) -> Option<Contact> {
        let layer = &self.state.bricks.layers[index];
        let mut first = self.first_brick_contact(index, motion);
        let mut test_against = |other| first = earlier(first, layer.first_contact(motion, other));
        self.enemies_within(layer.extent.swept(motion), |_, rect| test_against(rect));
        self.part_rects().for_each(test_against);
        first
    }

    fn first_brick_contact(&self, index: usize, motion: Motion) -> Option<Contact> {
        let layer = &self.state.bricks.layers[index];
        let mut first = None;
        for (other_index, other) in self.state.bricks.layers.iter().enumerate() {
            if other_index != index {
                other.grid.within(layer.extent.swept(motion), |_, rect| {
                    first = earlier(first, layer.first_contact(motion, rect));
                });
            }
        }
        first
    }
}

impl Layer {
    /// Returns the first contact with `other` of any of this layer's bricks, if they move by `motion`.
    fn first_contact(&self, motion: Motion, other: Rect) -> Option<Contact> {
        // Relative to the layer, `other` moves backward.
        let backward = Motion { dx: -motion.dx, dy: -motion.dy };
        let mut first = None;
        self.grid.within(other.swept(backward), |_, brick| {
            first = earlier(first, sweep(brick, motion, other))
        });
        first
    }
}

fn earlier(a: Option<Contact>, b: Option<Contact>) -> Option<Contact> {
    a.into_iter().chain(b).min_by(Contact::cmp_time)
}
