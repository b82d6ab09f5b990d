//! The player's game, running.

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::{Rect, Vec2, vec2};

use super::banner::Banner;
use super::ready::GetReady;
use super::{Background, Next, Screen, ScreenId, cleared, sharing};
use crate::draw::{Art, Icon, Rgba, TextStyle, centred, grown};
use crate::game::Phase;
use crate::input::{Device, Nav};
use crate::language::tr;
use crate::platform::window::UsedKey;
use crate::session::{Request, Session, Tempo};
use crate::sound::Cue;
use crate::store::Action;
use crate::ui::Ui;

/// Seconds between looks at the set's file.
const WATCH_EVERY: f32 = 0.4;
/// Seconds from the loss of a game to its results.
const AFTERGLOW: f32 = 1.2;

#[derive(Default)]
pub struct Play {
    banner: Banner,
    get_ready: Option<GetReady>,
    since_watch: f32,
    /// Since the level was cleared, or the game ended.
    since_end: f32,
}

impl Play {
    /// For a game that starts out paused.
    pub fn resuming() -> Play {
        Play { get_ready: Some(GetReady::new()), ..Play::default() }
    }
}

impl Screen for Play {
    fn is_play(&self) -> bool {
        true
    }

    fn background(&self) -> Background {
        Background::Field(1.0)
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        self.since_watch += ui.seconds;
        if self.since_watch >= WATCH_EVERY {
            self.since_watch = 0.0;
            session.follow_level_file();
        }
        let Some(live) = session.live() else { return Next::BACK };
        let (is_test, finished, rewind_left) =
            (live.is_test(), live.is_finished(), live.run().rewind_left());
        if session.game().phase() == Phase::Choosing {
            self.get_ready = None;
            return Next::Push(ScreenId::ChooseUpgrade);
        }
        if sharing::wants_copy(ui) {
            sharing::copy(ui, session.to_share());
        }
        if ui.input.device == Device::Touch {
            draw_buttons(ui, session);
        }
        if ui.input.is_action(Action::Lens) {
            session.set_lens(!session.lens());
        }

        self.get_ready.take_if(|wait| ui.input.rewind_held || !wait.show(ui, session));
        if ui.input.rewind_held {
            session.tempo = Tempo::Rewinding;
            self.since_end = 0.0;
            draw_rewind(ui, rewind_left);
        } else if self.get_ready.is_none() {
            session.run_at(session.settings().game_speed.fraction());
            self.banner.draw(ui, session);
        }
        let has_card = matches!(session.game().phase(), Phase::Cleared | Phase::Won)
            && !session.game().is_versus();
        self.since_end = if finished || has_card { self.since_end + ui.seconds } else { 0.0 };
        let is_card_up = has_card && cleared::is_up(self.since_end);
        if (ui.input.is_action(Action::Retry)
            || is_card_up && ui.input.is_pressed(MouseButton::Right))
            && session.can_retry()
        {
            session.ask(Request::Retry);
            return Next::Stay;
        }
        // A pad's buttons have a meaning in menus too, which here gives way to their own.
        let has_moves = session.game().rules().moves.is_some();
        let is_own =
            ui.input.is_action(Action::Serve) || ui.input.is_action(Action::Swerve) && has_moves;
        let nav = ui.input.nav().filter(|_| !is_own);
        if nav == Some(Nav::Pick) && session.game().phase() == Phase::Cleared {
            session.ask(Request::GoOn);
        }
        let leaving = nav == Some(Nav::Back);
        if finished {
            let skipped = leaving
                || nav == Some(Nav::Pick)
                || ui.input.is_action(Action::Serve) && is_card_up;
            if self.since_end > AFTERGLOW && !has_card || skipped {
                return match session.epilogue() {
                    _ if is_test => Next::BACK,
                    Some(epilogue) => Next::Push(ScreenId::Ending(epilogue)),
                    None => Next::Push(ScreenId::Results),
                };
            }
        }
        // The wheel may slip under a finger that holds it down to rewind.
        let is_wheeled = ui.input.wheel() != 0 && !ui.input.rewind_held;
        let wants_pause =
            leaving || ui.input.is_action(Action::Pause) || ui.input.is_interrupted() || is_wheeled;
        ui.used_keys.extend(is_test.then_some(UsedKey::Plain(KeyCode::F5)));
        if is_test && (leaving || ui.input.key() == Some(KeyCode::F5)) {
            session.tempo = Tempo::Paused;
            Next::BACK
        } else if wants_pause && (!finished || has_card) {
            // The card of a game that is won can be paused, since Retry is in the pause menu.
            self.get_ready = Some(GetReady::new());
            Next::Push(ScreenId::Pause)
        } else {
            Next::Stay
        }
    }
}

/// For what has no gesture.
fn draw_buttons(ui: &mut Ui, session: &Session) {
    let area = ui.layout.buttons(ui.canvas.page());
    let buttons = [
        (Icon::Pause, Action::Pause, area.right() - area.h),
        (Icon::Rewind, Action::Rewind, area.x),
    ];
    for (icon, action, x) in buttons.into_iter().take(1 + usize::from(session.can_rewind())) {
        let button = Rect { x, w: area.h, ..area };
        ui.icon_button(icon, button);
        ui.add_touch_handle(button, Some(action));
    }
}

fn draw_rewind(ui: &mut Ui, left: f32) {
    if left > 0.0 {
        ui.play(Cue::Rewind);
    }
    let area =
        centred(vec2(ui.layout.field.center().x, ui.layout.field.y + 44.0), vec2(190.0, 26.0));
    ui.card(grown(area, 12.0));
    ui.canvas.art(
        Art::Icon(Icon::Rewind),
        Rect::new(area.x + 2.0, area.y + 1.0, 24.0, 24.0),
        Rgba::WHITE,
    );
    ui.canvas.text(
        tr("REWIND"),
        area.point() + Vec2::new(38.0, 6.0),
        TextStyle::label().within(area.w - 40.0),
    );
    ui.meter(left, Rect::new(area.x + 38.0, area.y + 18.0, area.w - 42.0, 5.0));
}
