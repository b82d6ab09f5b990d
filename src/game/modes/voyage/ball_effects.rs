//! The effects of upgrades that move, charge or copy the main ball.

use super::Pattern;
use super::effects::Activation;
use crate::collision::Rect;
use crate::game::ball::heading::FLATTEST_DEGREES;
use crate::game::units::{between, grown};
use crate::game::{End, Game, Heading};

/// Upgrades cannot raise a ball's smash power above this many hits.
const MAX_CHARGE_HITS: u32 = 12;

// Each effect returns the amount that its upgrade is credited with.
impl Game {
    /// Adds smash power to the ball. A falling ball spends the power at once, in an aftershock.
    pub(super) fn charge_ball(&mut self, activation: Activation) -> u32 {
        let Some(index) = activation.ball else { return 0 };
        let power = &mut self.state.balls[index].shot.power;
        let added = activation.amount.min(MAX_CHARGE_HITS.saturating_sub((*power).into()));
        *power += added as u8;
        if self.state.balls[index].heading.is_downward() {
            self.aftershock(index);
        }
        self.report_added(activation, added)
    }

    pub(super) fn turn_ball_upward(&mut self, activation: Activation) -> u32 {
        let Some(index) = activation.ball else { return 0 };
        let heading = &mut self.state.balls[index].heading;
        *heading = Heading::up(heading.lean());
        self.charge_ball(activation)
    }

    pub(super) fn split_main_ball(&mut self, activation: Activation) -> u32 {
        let Some(parent) = activation.ball.map(|index| self.state.balls[index]) else { return 0 };
        let count = activation.count().min(self.room_for_balls() as u32);
        let first_direction = self.state.rng.sign();
        let alternating_directions = [first_direction, -first_direction].into_iter().cycle();
        for direction in alternating_directions.take(count as usize) {
            self.add_ball_copy(parent, direction);
        }
        self.report_activation(activation, parent.rect);
        count
    }

    /// Moves the ball to just above the highest brick or part in its column, if there is room there.
    pub(super) fn tunnel(&mut self, activation: Activation) -> u32 {
        let Some(index) = activation.ball else { return 0 };
        let rect = self.state.balls[index].rect;
        let column = Rect { y: 0, h: rect.y, ..rect };
        let mut top = self
            .part_rects()
            .filter(|part| part.intrudes(column))
            .fold(rect.y, |top, part| top.min(part.y));
        self.state.bricks.within(column, |id, brick| {
            if self.state.bricks.get(id).is_some_and(|live_brick| live_brick.brick.must_break()) {
                top = top.min(brick.y);
            }
        });
        let exit = Rect { y: top - rect.h, ..rect };
        // A strike also counts as a hit from below, but must not move a ball that is far from it.
        let has_just_hit = grown(rect, rect.w, rect.h).intrudes(activation.event.place);
        let is_column_empty = top == rect.y;
        if !has_just_hit || is_column_empty || exit.y < 0 || !self.is_free(exit) {
            return 0;
        }
        let ball = &mut self.state.balls[index];
        ball.rect = exit;
        ball.before = (exit.x, exit.y);
        ball.heading = Heading::up(ball.heading.lean());
        self.report_activation(activation, exit);
        1
    }

    /// Aims the ball at the nearest guardian part, or else at the nearest brick that must be
    /// broken.
    pub(super) fn seek(&mut self, activation: Activation) -> u32 {
        let Some(index) = activation.ball else { return 0 };
        let event = activation.event;
        let brick = self.bricks_in_pattern(Pattern::Nearest, event, 1, |_, _, live_brick| {
            live_brick.brick.must_break()
        });
        let part = self
            .part_in_pattern(Pattern::Nearest, event.place)
            .map(|index| self.state.body.parts[index].rect);
        let Some(target) = part.or(brick.first().map(|&id| self.state.bricks.rect(id))) else {
            return 0;
        };
        let ball = &mut self.state.balls[index];
        let to_target = between(ball.rect, target);
        let end = if to_target.dy > 0 { End::Top } else { End::Bottom };
        // The dot product is largest for the heading that points most directly at the target.
        let alignment = |heading: &Heading| {
            let motion = heading.motion(ball.rect.w);
            i64::from(motion.dx) * i64::from(to_target.dx)
                + i64::from(motion.dy) * i64::from(to_target.dy)
        };
        let headings = (-FLATTEST_DEGREES..=FLATTEST_DEGREES).map(|lean| end.away(lean));
        ball.heading = headings.max_by_key(alignment).unwrap_or(ball.heading);
        self.report_activation(activation, target);
        1
    }
}
