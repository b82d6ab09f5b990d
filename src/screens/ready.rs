//! A moment to get ready, before a paused game with a ball in the air goes on.

use macroquad::math::{Vec2, vec2};

use super::keys::cap_for;
use crate::draw::colours::GOLD;
use crate::draw::{self, Rgba, TextStyle, centred};
use crate::game::Phase;
use crate::input::Nav;
use crate::language::tr;
use crate::session::Session;
use crate::store::Action;
use crate::ui::Ui;

const COUNTS: f32 = 3.0;
/// Seconds for each count.
const BEAT: f32 = 0.4;
/// How far down the field the count and its hint stand.
const DEPTHS: (f32, f32) = (0.72, 0.82);

pub struct GetReady {
    seconds_left: f32,
}

impl GetReady {
    pub fn new() -> GetReady {
        GetReady { seconds_left: COUNTS * BEAT }
    }

    /// Counts down, and points out the balls. Tells whether the wait goes on.
    pub fn show(&mut self, ui: &mut Ui, session: &Session) -> bool {
        self.seconds_left -= ui.seconds;
        let is_skipped = ui.input.is_action(Action::Serve) || ui.input.nav() == Some(Nav::Pick);
        let game = session.game();
        if self.seconds_left <= 0.0
            || is_skipped
            || game.phase() != Phase::Play
            || game.balls().is_empty()
        {
            return false;
        }
        let (counts, field) = (self.seconds_left / BEAT, ui.layout.field);
        let closing = if ui.canvas.look.reduced_motion { 0.0 } else { counts.fract() };
        ui.canvas.within(ui.layout.view, |canvas| draw::highlight_balls(canvas, game, closing));
        let down = |depth: f32| vec2(field.center().x, field.y + field.h * depth);
        ui.canvas.glow(down(DEPTHS.0), Vec2::splat(130.0), Rgba::BLACK.faded(0.5));
        let style = TextStyle::bold(48.0).colour(GOLD).centred().scaled(0.9 + 0.25 * closing);
        ui.canvas.text(&counts.ceil().to_string(), down(DEPTHS.0), style);
        ui.hints(
            &[(cap_for(Action::Serve, ui, session), tr("Go now"))],
            centred(down(DEPTHS.1), vec2(field.w, 0.0)),
        );
        true
    }
}
