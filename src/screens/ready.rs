//! The countdown before a paused game resumes, if a ball is in the air.

use macroquad::math::{Rect, Vec2, vec2};

use super::keys::keycap_for;
use crate::draw::colours::GOLD;
use crate::draw::{self, Rgba, TextStyle, centred, in_pixels};
use crate::game::Phase;
use crate::input::{Action, Nav};
use crate::language::tr;
use crate::session::Session;
use crate::ui::Ui;

const START_COUNT: f32 = 3.0;
const SECONDS_PER_COUNT: f32 = 0.4;
/// The positions of the number and the hint, as fractions of the field's height.
const NUMBER_Y: f32 = 0.72;
const HINT_Y: f32 = 0.82;
/// The part of the field that the number and the hint cover, in field pixels.
const TEXT_AREA: Rect = Rect { x: 190.0, y: 290.0, w: 180.0, h: 105.0 };
/// How far the number and the hint move up if they would hide a ball, as a fraction of the field's
/// height.
const TEXT_SHIFT: f32 = 0.35;

pub struct ResumeCountdown {
    seconds_left: f32,
}

impl ResumeCountdown {
    pub fn new() -> ResumeCountdown {
        ResumeCountdown { seconds_left: START_COUNT * SECONDS_PER_COUNT }
    }

    /// Advances and draws the countdown, and highlights the balls. Returns whether the countdown is
    /// still running.
    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> bool {
        self.seconds_left -= ui.seconds;
        let is_skipped = ui.input.is_action(Action::Serve) || ui.input.nav() == Some(Nav::Confirm);
        let game = session.game();
        let has_ball_in_play = game.phase() == Phase::Play && !game.balls().is_empty();
        if self.seconds_left <= 0.0 || is_skipped || !has_ball_in_play {
            return false;
        }
        let counts_left = self.seconds_left / SECONDS_PER_COUNT;
        let field = ui.layout.field;
        let pulse = if ui.canvas.style.options.reduced_motion { 0.0 } else { counts_left.fract() };
        ui.canvas.within(ui.layout.view, |canvas| draw::highlight_balls(canvas, game, pulse));
        let hides_ball = game.balls().iter().any(|ball| in_pixels(ball.rect).overlaps(&TEXT_AREA));
        let top = if hides_ball { field.y - field.h * TEXT_SHIFT } else { field.y };
        let field_point = |y_fraction: f32| vec2(field.center().x, top + field.h * y_fraction);
        ui.canvas.glow(field_point(NUMBER_Y), Vec2::splat(130.0), Rgba::BLACK.faded(0.5));
        let style = TextStyle::bold(48.0).colour(GOLD).centred().scaled(0.9 + 0.25 * pulse);
        ui.canvas.text(&counts_left.ceil().to_string(), field_point(NUMBER_Y), style);
        ui.hints(
            &[(keycap_for(Action::Serve, ui, session), tr("Start now"))],
            centred(field_point(HINT_Y), vec2(field.w, 0.0)),
        );
        true
    }
}
