//! The screen that is on top while the player's game is running.

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::{Rect, Vec2, vec2};

use super::banner::Banner;
use super::ready::ResumeCountdown;
use super::{Background, Next, Screen, ScreenId, cleared, sharing};
use crate::draw::colours::GOLD;
use crate::draw::{Art, Icon, Rgba, TextStyle, centred, grown};
use crate::game::Phase;
use crate::input::{Action, Device, Nav, TouchZone, UiInput};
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

    /// Reloads the level if its file has changed. The file is checked only at intervals.
    fn poll_level_file(&mut self, frame_seconds: f32, session: &mut Session) {
        self.seconds_since_poll += frame_seconds;
        if self.seconds_since_poll >= FILE_POLL_SECONDS {
            self.seconds_since_poll = 0.0;
            session.reload_level_if_changed();
        }
    }

    /// Shows the rewind bar, the countdown or the banner. Rewinding cancels the countdown.
    fn show_overlay(&mut self, ui: &mut Ui, session: &Session, rewind_left: f32) {
        if ui.input.rewind_held {
            self.countdown = None;
            self.seconds_since_end = 0.0;
            draw_rewind(ui, rewind_left);
            return;
        }
        if let Some(countdown) = &mut self.countdown {
            let is_counting = countdown.show(ui, session);
            if is_counting {
                return;
            }
            self.countdown = None;
        }
        self.banner.draw(ui, session);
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
        self.poll_level_file(ui.seconds, session);
        let Some(live) = session.live() else { return Next::BACK };
        let is_playtest = live.is_playtest();
        let is_finished = live.is_finished();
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

        self.show_overlay(ui, session, rewind_left);
        let shows_cleared_card = matches!(session.game().phase(), Phase::Cleared | Phase::Won)
            && !session.game().is_versus();
        self.seconds_since_end = if is_finished || shows_cleared_card {
            self.seconds_since_end + ui.seconds
        } else {
            0.0
        };
        let card_accepts_input =
            shows_cleared_card && cleared::accepts_input(self.seconds_since_end);
        let wants_retry = ui.input.is_action(Action::Retry)
            || (card_accepts_input && ui.input.is_pressed(MouseButton::Right));
        if wants_retry && session.can_retry() {
            session.request(Request::Retry);
            return Next::Stay;
        }
        // A gamepad's buttons also navigate menus. During play, their game action takes priority.
        let has_moves = session.game().rules().moves.is_some();
        let is_game_action =
            ui.input.is_action(Action::Serve) || (has_moves && ui.input.is_action(Action::Swerve));
        let nav = ui.input.nav().filter(|_| !is_game_action);
        if nav == Some(Nav::Confirm) && session.game().phase() == Phase::Cleared {
            session.request(Request::Continue);
        }
        let wants_back = nav == Some(Nav::Back);
        if is_finished {
            let wants_results = wants_back
                || nav == Some(Nav::Confirm)
                || (card_accepts_input && ui.input.is_action(Action::Serve));
            // The level-cleared card waits for the player. Without it, the results follow a delay.
            let has_delay_passed =
                !shows_cleared_card && self.seconds_since_end > RESULTS_DELAY_SECONDS;
            if has_delay_passed || wants_results {
                if is_playtest {
                    return Next::BACK;
                }
                return match session.epilogue() {
                    Some(epilogue) => Next::Push(ScreenId::Ending(epilogue)),
                    None => Next::Push(ScreenId::Results),
                };
            }
        }
        // Turning the mouse wheel pauses. Ignore that during a rewind, because the player rewinds
        // by holding the wheel down, and may turn it by accident.
        let is_wheel_turned = ui.input.wheel() != 0 && !ui.input.rewind_held;
        let wants_pause = wants_back
            || ui.input.is_action(Action::Pause)
            || ui.input.is_interrupted()
            || is_wheel_turned;
        if is_playtest {
            ui.used_keys.push(UsedKey::Plain(KeyCode::F5));
        }
        if is_playtest && (wants_back || ui.input.key() == Some(KeyCode::F5)) {
            Next::BACK
        } else if wants_pause && (!is_finished || shows_cleared_card) {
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
        ui.add_touch_zone(button, TouchZone::Hold(action));
    }

    let game = session.game();
    for (side, seat) in session.setup().human_seats().into_iter().enumerate() {
        let is_strike_allowed = game.rules().moves.is_some() && game.phase() == Phase::Play;
        if is_strike_allowed && game.players()[seat].can_strike() {
            let button = ui.layout.strike_button(ui.canvas.page(), seat, game.is_versus());
            ui.add_control(button);
            ui.add_touch_zone(button, TouchZone::Strike(side));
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
