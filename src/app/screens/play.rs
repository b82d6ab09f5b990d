//! The player's game, running.

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::banner::Banner;
use super::{Next, Screen, pause, results};
use crate::app::Context;
use crate::app::scenery::Scenery;
use crate::app::session::{Session, Stakes};
use crate::app::signals::Nav;
use crate::app::stage::Tempo;
use crate::draw::{Art, Icon, Rgba, TextStyle, Vfx, centred, grown};
use crate::game::Phase;
use crate::sound::Cue;
use crate::store::Action;

/// Seconds between looks at the set's file.
const WATCH_EVERY: f32 = 0.4;
/// Seconds from the end of a game to its results, after a win and after a loss.
const AFTERGLOW: (f32, f32) = (3.6, 1.2);

#[derive(Default)]
pub struct Play {
    banner: Banner,
    since_watch: f32,
    since_end: f32,
}

impl Play {
    /// Follows the set's file and the turns. Tells whether another game is now on the field.
    fn follow_session(&mut self, cx: &mut Context) -> bool {
        let Some(session) = cx.stage.session_mut() else { return false };
        self.since_watch = (self.since_watch + cx.seconds) % WATCH_EVERY;
        let reloaded = if self.since_watch < cx.seconds { session.reload() } else { Ok(false) };
        match reloaded {
            Ok(true) => cx
                .notices
                .mention("The level has changed in its file, so a new game starts from it."),
            Ok(false) => return session.pass_turn(),
            Err(ref error) => cx.notices.add(error.to_string()),
        }
        reloaded.is_ok()
    }
}

impl Screen for Play {
    fn scenery(&self) -> Scenery {
        Scenery::Field(1.0)
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        if self.follow_session(cx) {
            *self = Play::default();
            cx.vfx = Vfx::new(cx.look());
        }
        let Some(session) = cx.stage.session() else { return Next::Pop };
        let (is_test, finished) = (session.stakes == Stakes::Test, session.is_finished());
        let rewind_left = session.run().rewind_left();
        cx.stage.lens ^= cx.inbox.is(Action::Lens);
        if cx.stage.lens {
            // It shows the ball's path, as the aim line does.
            cx.stage.session_mut().into_iter().for_each(Session::mark_aided);
        }

        if cx.controls.is_held(Action::Rewind) {
            cx.stage.tempo = Tempo::Backward;
            self.since_end = 0.0;
            draw_rewind(cx, rewind_left);
        } else {
            cx.stage.run_at(cx.settings().game_speed.fraction(), !cx.settings().reduced_motion);
            self.banner.draw(cx);
        }
        if is_test {
            let field = cx.layout.field;
            cx.canvas.key_row(
                &[("F5", "Back to the editor")],
                Rect { y: field.bottom() - 26.0, h: 24.0, ..field },
            );
        }

        let leaving = cx.inbox.nav() == Some(Nav::Back);
        if finished {
            self.since_end += cx.seconds;
            let wait =
                if cx.stage.game().phase() == Phase::Won { AFTERGLOW.0 } else { AFTERGLOW.1 };
            let skipped = leaving
                || cx.inbox.nav() == Some(Nav::Pick)
                || cx.inbox.is(Action::Serve) && self.since_end > 0.6;
            if self.since_end > wait || skipped {
                return if is_test { Next::Pop } else { Next::push(results::Results::new(cx)) };
            }
        }
        if is_test && (leaving || cx.inbox.key() == Some(KeyCode::F5)) {
            cx.stage.tempo = Tempo::Still;
            Next::Pop
        } else if leaving || cx.inbox.is(Action::Pause) || cx.inbox.is_interrupted() {
            Next::push(pause::Pause::new(cx))
        } else {
            Next::Stay
        }
    }
}

fn draw_rewind(cx: &mut Context, left: f32) {
    if left > 0.0 {
        cx.sound.play(Cue::Rewind, 0.0);
    }
    let area =
        centred(vec2(cx.layout.field.center().x, cx.layout.field.y + 44.0), vec2(190.0, 26.0));
    cx.card(grown(area, 12.0));
    cx.canvas.art(
        Art::Icon(Icon::Rewind),
        Rect::new(area.x + 2.0, area.y + 1.0, 24.0, 24.0),
        Rgba::WHITE,
    );
    cx.canvas.text("REWIND", area.point() + Vec2::new(38.0, 6.0), TextStyle::label());
    cx.meter(left, Rect::new(area.x + 38.0, area.y + 18.0, area.w - 42.0, 5.0));
}
