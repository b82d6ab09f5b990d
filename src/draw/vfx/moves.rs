//! The visual effects of the moves, and the labels that name tricks.

use macroquad::math::{Rect, Vec2, vec2};

use super::particle::Shape;
use super::{Pool, Vfx};
use crate::draw::colours::{GOLD, SMASH, SWERVE, TEXT};
use crate::draw::{FIELD_SIZE, Rgba, inward};
use crate::game::{Miss, Trick};
use crate::language::{format_thousands, tr};

/// The minimum time for which a trick's name is shown before another replaces it.
const MIN_TRICK_LABEL_SECONDS: f32 = 0.5;

impl Vfx {
    pub(super) fn smash(&mut self, ball: Rect) {
        let at = ball.center() - inward(ball.center()) * ball.h / 2.0;
        self.pools[Pool::TimingFeedback as usize].clear();
        self.add_static(Pool::Lights, Shape::Bloom(vec2(190.0, 110.0)), at, SMASH, 0.3);
        self.ring(at, 58.0, SMASH.paler(0.4));
        self.spray(Shape::Spark, at, inward(at), 1.35, 22, SMASH.paler(0.3));
        self.start_shake(2.2);
    }

    pub(super) fn announce_finale(&mut self) {
        let at = FIELD_SIZE * vec2(0.5, 0.6);
        self.add_rising_text(
            Pool::Names,
            Shape::Text(tr("Finale").into(), 30.0),
            at,
            SMASH.paler(0.3),
            1.6,
        );
        self.add_rising_text(
            Pool::Names,
            Shape::Text(tr("A smash now reaches every brick").into(), 14.0),
            at + vec2(0.0, 26.0),
            TEXT,
            1.6,
        );
    }

    pub(super) fn shock(&mut self, from: Vec2, to: Vec2) {
        self.bolt(from, to, SMASH.faded(self.flash_strength()));
        self.ring(from, 44.0, SMASH);
        self.start_shake(1.5);
    }

    /// Shows a lightning bolt made of jagged segments.
    pub(super) fn bolt(&mut self, from: Vec2, to: Vec2, colour: Rgba) {
        let pieces = (from.distance(to) / 18.0).ceil().clamp(2.0, 8.0);
        let across = (to - from).perp().normalize_or_zero();
        let lifetime = if self.style.options.flashes { 0.32 } else { 0.5 };
        let mut start = from;
        for piece in 1..=pieces as u32 {
            let sideways_offset =
                if piece == pieces as u32 { 0.0 } else { self.random_between(-9.0, 9.0) };
            let end = from.lerp(to, piece as f32 / pieces) + across * sideways_offset;
            self.add_static(
                Pool::Flashes,
                Shape::Flash((end - start) / 2.0),
                start.midpoint(end),
                colour,
                lifetime,
            );
            start = end;
        }
    }

    /// Shows why a swing missed. "Early" is left of the paddle and "Late" is right of it, as on a
    /// timeline.
    pub(super) fn miss(&mut self, miss: Miss, paddle: Rect) {
        let (word, x) = match miss {
            Miss::Early => (tr("‹ Early"), paddle.x - 30.0),
            Miss::Late => (tr("Late ›"), paddle.right() + 30.0),
            Miss::Drained => (tr("No charge left"), paddle.center().x),
        };
        let is_at_top = inward(paddle.center()).y > 0.0;
        let y = if is_at_top { paddle.bottom() + 44.0 } else { paddle.y - 14.0 };
        self.add_rising_text(
            Pool::TimingFeedback,
            Shape::Text(word.into(), 15.0),
            vec2(x, y),
            TEXT,
            0.8,
        );
    }

    /// Shows a trick's name and points in the bottom corner that is farther from the paddle.
    pub(super) fn label_trick(&mut self, trick: Trick, points: u32, paddle: Rect) {
        self.pools[Pool::Tricks as usize].retain(|label| label.age < MIN_TRICK_LABEL_SECONDS);
        let x = if paddle.center().x > FIELD_SIZE.x / 2.0 { 0.0 } else { FIELD_SIZE.x };
        let at = vec2(x, FIELD_SIZE.y - 10.0);
        let (colour, size) = match trick {
            Trick::Corner | Trick::BankSmash => (GOLD, 17.0),
            Trick::Smash | Trick::Aftershock => (SMASH.paler(0.3), 15.0),
            Trick::Swerve => (SWERVE, 15.0),
            Trick::Bank | Trick::FromAbove | Trick::FromTheSide => (GOLD.paler(0.5), 13.0),
        };
        let label = format!("{} +{}", tr(trick.name()), format_thousands(points.into()));
        self.add_static(Pool::Tricks, Shape::Text(label, size), at, colour, 1.2);
    }
}
