//! The screen that is on top while the player's game is running.

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::{Rect, Vec2, vec2};

use super::banner::Banner;
use super::ready::ResumeCountdown;
use super::{Background, Next, Screen, ScreenId, cleared, sharing};
use crate::draw::colours::GOLD;
use crate::draw::{Art, Icon, Rgba, TextStyle, centred, grown};
use crate::game::Phase;
use crate::input::{Action, Device, Handle, Nav, UiInput};
use crate::language::tr;
use crate::platform::window::UsedKey;
use crate::session::{Request, Session, TimeFlow};
use crate::sound::Cue;
use crate::ui::Ui;

/// How often to check whether the level set's file has changed.
const FILE_POLL_SECONDS: f32 = 0.4;
/// The delay between losing a game and showing its results.
const RESULTS_DELAY_SECONDS: f32 = 1.2;

#[derive(Default)]
pub struct Play {
    banner: Banner,
    countdown: Option<ResumeCountdown>,
    seconds_since_poll: f32,
    /// Seconds since the level was cleared or the game ended.
    seconds_since_end: f32,
}

impl Play {
    /// Creates the screen for a game that starts paused, and so needs a countdown.
    pub fn resuming() -> Play {
        Play { countdown: Some(ResumeCountdown::new()), ..Play::default() }
    }
}

impl Screen for Play {
    fn is_play(&self) -> bool {
        true
    }

    fn background(&self) -> Background {
        Background::Field(1.0)
    }

    fn time_flow(&self, input: &UiInput, session: &Session) -> TimeFlow {
        if input.rewind_held {
            TimeFlow::Rewinding
        } else if self.countdown.is_some() || input.is_interrupted() {
            TimeFlow::Paused
        } else {
            TimeFlow::Forward(session.settings().game_speed.fraction())
        }
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        self.seconds_since_poll += ui.seconds;
        if self.seconds_since_poll >= FILE_POLL_SECONDS {
            self.seconds_since_poll = 0.0;
            session.reload_level_if_changed();
        }
        let Some(live) = session.live() else { return Next::BACK };
        let is_test = live.is_test();
        let finished = live.is_finished();
        let rewind_left = live.run().rewind_left();
        if session.game().phase() == Phase::Choosing {
            self.countdown = None;
            return Next::Push(ScreenId::ChooseUpgrade);
        }
        if sharing::wants_copy(ui) {
            sharing::copy(ui, session.to_share());
        }
        if ui.input.device == Device::Touch {
            draw_touch_buttons(ui, session);
        }
        if ui.input.is_action(Action::Lens) {
            session.set_lens(!session.lens());
        }

        if let Some(countdown) = &mut self.countdown {
            let is_counting = !ui.input.rewind_held && countdown.show(ui, session);
            if !is_counting {
                self.countdown = None;
            }
        }
        if ui.input.rewind_held {
            self.seconds_since_end = 0.0;
            draw_rewind(ui, rewind_left);
        } else if self.countdown.is_none() {
            self.banner.draw(ui, session);
        }
        let has_card = matches!(session.game().phase(), Phase::Cleared | Phase::Won)
            && !session.game().is_versus();
        self.seconds_since_end =
            if finished || has_card { self.seconds_since_end + ui.seconds } else { 0.0 };
        let card_accepts_input = has_card && cleared::accepts_input(self.seconds_since_end);
        let wants_retry = ui.input.is_action(Action::Retry)
            || card_accepts_input && ui.input.is_pressed(MouseButton::Right);
        if wants_retry && session.can_retry() {
            session.request(Request::Retry);
            return Next::Stay;
        }
        // A gamepad's buttons also navigate menus. During play, their game action takes priority.
        let has_moves = session.game().rules().moves.is_some();
        let is_game_action =
            ui.input.is_action(Action::Serve) || ui.input.is_action(Action::Swerve) && has_moves;
        let nav = ui.input.nav().filter(|_| !is_game_action);
        if nav == Some(Nav::Pick) && session.game().phase() == Phase::Cleared {
            session.request(Request::Continue);
        }
        let wants_back = nav == Some(Nav::Back);
        if finished {
            let skipped = wants_back
                || nav == Some(Nav::Pick)
                || ui.input.is_action(Action::Serve) && card_accepts_input;
            if self.seconds_since_end > RESULTS_DELAY_SECONDS && !has_card || skipped {
                if is_test {
                    return Next::BACK;
                }
                return match session.epilogue() {
                    Some(epilogue) => Next::Push(ScreenId::Ending(epilogue)),
                    None => Next::Push(ScreenId::Results),
                };
            }
        }
        // The wheel pauses, but not while it is held down to rewind, when it may turn by accident.
        let is_wheel_turned = ui.input.wheel() != 0 && !ui.input.rewind_held;
        let wants_pause = wants_back
            || ui.input.is_action(Action::Pause)
            || ui.input.is_interrupted()
            || is_wheel_turned;
        if is_test {
            ui.used_keys.push(UsedKey::Plain(KeyCode::F5));
        }
        if is_test && (wants_back || ui.input.key() == Some(KeyCode::F5)) {
            Next::BACK
        } else if wants_pause && (!finished || has_card) {
            // A won game can still be paused while its card shows, because Retry is in the pause
            // menu.
            self.countdown = Some(ResumeCountdown::new());
            Next::Push(ScreenId::Pause)
        } else {
            Next::Stay
        }
    }
}

/// Draws the touch buttons for pause, rewind and the strike, which have no gesture.
fn draw_touch_buttons(ui: &mut Ui, session: &Session) {
    let area = ui.layout.buttons(ui.canvas.page());
    let buttons = [
        (Icon::Pause, Action::Pause, area.right() - area.h),
        (Icon::Rewind, Action::Rewind, area.x),
    ];
    let count = if session.can_rewind() { 2 } else { 1 };
    for (icon, action, x) in buttons.into_iter().take(count) {
        let button = Rect { x, w: area.h, ..area };
        ui.icon_button(icon, button);
        ui.add_touch_handle(button, Handle::Hold(action));
    }

    let game = session.game();
    for (side, seat) in session.setup().human_seats().into_iter().enumerate() {
        if game.rules().moves.is_some()
            && game.phase() == Phase::Play
            && game.players()[seat].can_strike()
        {
            let button = ui.layout.strike_button(ui.canvas.page(), seat, game.is_versus());
            ui.add_control(button);
            ui.add_touch_handle(button, Handle::Strike(side));
            ui.canvas.cover(button);
            ui.canvas.rounded(button, 14.0, GOLD);
            let style = TextStyle::bold(20.0).colour(Rgba::BLACK).centred().within(button.w - 8.0);
            ui.canvas.text(tr("Strike"), button.center(), style);
        }
    }
}

fn draw_rewind(ui: &mut Ui, fraction_left: f32) {
    if fraction_left > 0.0 {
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
    ui.progress_bar(fraction_left, Rect::new(area.x + 38.0, area.y + 18.0, area.w - 42.0, 5.0));
}
