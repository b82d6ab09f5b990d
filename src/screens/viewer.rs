//! The replay viewer, with controls to pause, seek, step, change the speed and show the collision
//! lens.

use std::ops::Range;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::banner::Banner;
use super::keys::keycap_for;
use super::{Background, Next, Screen, ScreenId, sharing};
use crate::draw::colours::GOLD;
use crate::draw::{FormFactor, GifExporter, Rgba, TextStyle, centred, grown};
use crate::file::Problem;
use crate::game::units::{format_time, seconds};
use crate::input::{Action, Nav, TouchZone, UiInput};
use crate::language::{decimal, tr};
use crate::platform::window::UsedKey;
use crate::replay::Record;
use crate::session::{Session, Source, TimeFlow};
use crate::ui::Ui;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// The index of 1.0 in `SPEEDS`.
const NORMAL_SPEED_INDEX: usize = 2;
/// How far the left and right keys seek.
const SEEK_STEPS: u32 = seconds(5);

#[derive(Clone, Copy)]
enum Command {
    Leave,
    Pause,
    /// Seeks by this many steps.
    Seek(i64),
    Slower,
    Faster,
    Lens,
    /// Marks the start of a GIF, or its end.
    MarkGif,
    Share,
}

pub struct Viewer {
    banner: Banner,
    paused: bool,
    /// An index into `SPEEDS`.
    speed: usize,
    /// The step to seek to, while a seek is in progress.
    seek_target: Option<u32>,
    /// The step that the player has marked as one end of a GIF.
    gif_mark: Option<u32>,
}

impl Viewer {
    pub fn new(session: &mut Session, record: Record) -> Viewer {
        session.show_replay(record);
        Viewer {
            banner: Banner::default(),
            paused: false,
            speed: NORMAL_SPEED_INDEX,
            seek_target: None,
            gif_mark: None,
        }
    }

    fn is_stopped(&self, session: &Session) -> bool {
        let Source::Replay(viewing) = session.source() else { return true };
        self.paused || session.game().steps() == viewing.length() || viewing.mismatch().is_some()
    }

    /// Returns the steps between the mark and `now`, limited to the maximum length of a GIF.
    fn gif_range(&self, now: u32) -> Option<Range<u32>> {
        let mark = self.gif_mark?;
        Some(if now < mark {
            now.max(mark.saturating_sub(GifExporter::MAX_STEPS))..mark
        } else {
            mark..now.min(mark + GifExporter::MAX_STEPS)
        })
    }

    /// Marks the start of a GIF. If there is already a mark at another step, exports the GIF.
    fn mark_or_export_gif(&mut self, ui: &mut Ui, session: &Session) -> Next {
        let Source::Replay(viewing) = session.source() else { return Next::Stay };
        let now = session.game().steps();
        let Some(steps) = self.gif_range(now).filter(|steps| !steps.is_empty()) else {
            ui.notify(tr("The GIF starts here. Go forward by up to a minute, and choose End GIF."));
            self.gif_mark = Some(now);
            return Next::Stay;
        };
        self.gif_mark = None;
        self.paused = true;
        ui.clear_notices();
        let theme_of = |palette| session.profile.theme_of(palette).clone();
        let exporter = GifExporter::new(
            viewing.playback().clone(),
            steps,
            theme_of,
            session.settings().display(),
        );
        Next::Push(ScreenId::ExportGif(exporter.into()))
    }

    /// Shows the time and the seek bar.
    fn show_timeline(&mut self, ui: &mut Ui, now: u32, length: u32, bar: Rect) {
        let middle = bar.y + bar.h / 2.0 - 1.0;
        let speed = match SPEEDS[self.speed] {
            slow @ ..1.0 => decimal(slow, 2).trim_end_matches('0').to_owned(),
            speed => speed.to_string(),
        };
        let time = match bar.w {
            ..200.0 => format!("{speed}×  {}", format_time(now)),
            _ => format!("{speed}×   {} / {}", format_time(now), format_time(length)),
        };
        let width =
            ui.canvas.text(&time, vec2(bar.right() - 2.0, middle), TextStyle::bold(14.0).right());
        // Round the text's width up, so that the track keeps its length as the digits change.
        let text_width = (width / 20.0).ceil() * 20.0;
        let track = Rect::new(bar.x + 6.0, middle - 3.0, bar.w - text_width - 22.0, 6.0);
        let fraction = now as f32 / length.max(1) as f32;
        ui.progress_bar(fraction, track);
        if let Some(Range { start, end }) = self.gif_range(now) {
            let [from, to] =
                [start, end].map(|step| track.x + track.w * step as f32 / length.max(1) as f32);
            ui.canvas.rounded(
                Rect::new(from - 2.0, track.y - 3.0, to - from + 4.0, 12.0),
                3.0,
                GOLD,
            );
        }
        ui.canvas.rounded(
            centred(vec2(track.x + track.w * fraction, track.center().y), Vec2::splat(14.0)),
            7.0,
            Rgba::WHITE,
        );
        let drag_area = centred(track.center(), vec2(track.w + 16.0, bar.h));
        ui.add_touch_zone(drag_area, TouchZone::Drag);
        if ui.input.is_dragging() && ui.input.is_over(drag_area) {
            let fraction = (ui.input.pointer.x - track.x) / track.w;
            self.seek_target = Some(((fraction * length as f32) as u32).min(length));
        }
    }

    /// Draws the controls, and returns the one that was clicked.
    fn show_controls(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        now: u32,
        length: u32,
    ) -> Option<Command> {
        let h = ui.touch_height(28.0);
        let timeline_height = ui.touch_height(22.0);
        let bar = ui.layout.controls;
        let columns = match ui.canvas.form {
            FormFactor::Desktop => 8,
            FormFactor::Portrait => 4,
            FormFactor::Landscape => 2,
        };
        const BUTTON_COUNT: usize = 8;
        let height = timeline_height + (BUTTON_COUNT / columns) as f32 * (h + 5.0) - 5.0;
        let bar = Rect { y: bar.bottom() - height, h: height, ..bar };
        ui.card(grown(bar, 6.0));
        self.show_timeline(ui, now, length, Rect { h: timeline_height, ..bar });

        let [pause, step, lens] = [Action::Pause, Action::Step, Action::Lens]
            .map(|action| keycap_for(action, ui, session));
        let is_stopped = self.paused || now == length;
        let buttons: [_; BUTTON_COUNT] = [
            (
                Command::Pause,
                (if is_stopped { tr("Play // a replay") } else { tr("Pause") }, pause),
            ),
            (Command::Seek(1), (tr("Advance"), step)),
            (Command::Slower, (tr("Slower"), "↓".into())),
            (Command::Faster, (tr("Faster"), "↑".into())),
            (Command::Lens, (tr("Lens"), lens)),
            (
                Command::MarkGif,
                (if self.gif_mark.is_some() { tr("End GIF") } else { tr("GIF") }, "G".into()),
            ),
            (Command::Share, (tr("Share"), "Tab".into())),
            (Command::Leave, (tr("Back"), "Esc".into())),
        ];
        let labels = buttons.clone().map(|(_, label)| label);
        let (clicked, _) =
            ui.button_rows(&labels, columns, Rect { y: bar.y + timeline_height, h, ..bar }, |_| {
                false
            });
        clicked.map(|button| buttons[button].0)
    }
}

fn command_for_key(ui: &Ui) -> Option<Command> {
    let bindings = [
        (Action::Pause, Command::Pause),
        (Action::Step, Command::Seek(1)),
        (Action::Lens, Command::Lens),
        // A gamepad has no G or Tab key, so it uses the buttons of these two actions.
        (Action::Rewind, Command::MarkGif),
        (Action::Retry, Command::Share),
    ];
    match (ui.input.menu_nav(), ui.input.key()) {
        (Some(Nav::Back), _) => Some(Command::Leave),
        (Some(Nav::Confirm), _) => Some(Command::Pause),
        (Some(Nav::Left), _) => Some(Command::Seek(-i64::from(SEEK_STEPS))),
        (Some(Nav::Right), _) => Some(Command::Seek(SEEK_STEPS.into())),
        (Some(Nav::Down), _) => Some(Command::Slower),
        (Some(Nav::Up), _) => Some(Command::Faster),
        (_, Some(KeyCode::G)) => Some(Command::MarkGif),
        (_, Some(KeyCode::Tab)) => Some(Command::Share),
        (_, Some(KeyCode::Comma)) => Some(Command::Seek(-1)),
        (_, Some(KeyCode::Period)) => Some(Command::Seek(1)),
        (_, Some(KeyCode::Home)) => Some(Command::Seek(i32::MIN.into())),
        (_, Some(KeyCode::End)) => Some(Command::Seek(i32::MAX.into())),
        _ => bindings
            .into_iter()
            .find(|&(action, _)| ui.input.is_action(action))
            .map(|(_, command)| command),
    }
}

impl Screen for Viewer {
    fn background(&self) -> Background {
        Background::Replay
    }

    fn scrolls(&self) -> bool {
        false
    }

    fn is_working(&self) -> bool {
        self.seek_target.is_some() || self.banner.is_animating()
    }

    fn time_flow(&self, _: &UiInput, session: &Session) -> TimeFlow {
        if self.is_stopped(session) || self.seek_target.is_some() {
            TimeFlow::Paused
        } else {
            TimeFlow::Forward(SPEEDS[self.speed])
        }
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        ui.used_keys.push(UsedKey::Plain(KeyCode::Tab));
        // A long seek is spread over several frames.
        if let Some(target) = self.seek_target {
            let has_further_to_go = session.seek(target);
            if !has_further_to_go {
                self.seek_target = None;
            }
        }
        let Source::Replay(viewing) = session.source() else { return Next::BACK };
        let now = session.game().steps();
        let length = viewing.length();
        let mismatch = viewing.mismatch().cloned();
        self.banner.draw(ui, session);
        if let Some(mismatch) = mismatch {
            ui.canvas.text(
                &Problem::from(mismatch).message,
                ui.layout.field.center(),
                TextStyle::bold(16.0).colour(GOLD).centred().within(ui.layout.field.w),
            );
        }

        let clicked = self.show_controls(ui, session, now, length);
        if sharing::wants_copy(ui) {
            sharing::copy(ui, session.to_share());
        }
        match clicked.or_else(|| command_for_key(ui)) {
            Some(Command::Leave) if self.gif_mark.is_some() => self.gif_mark = None,
            Some(Command::Leave) => return Next::BACK,
            Some(Command::MarkGif) => return self.mark_or_export_gif(ui, session),
            Some(Command::Share) => return sharing::open_record(session),
            Some(Command::Pause) if now == length => {
                // Restart a replay that has ended.
                self.seek_target = Some(0);
                self.paused = false;
            }
            Some(Command::Pause) => self.paused = !self.paused,
            Some(Command::Seek(steps)) => {
                let is_single_step = steps.abs() == 1;
                if is_single_step {
                    self.paused = true;
                }
                let target = i64::from(self.seek_target.unwrap_or(now)) + steps;
                self.seek_target = Some(target.clamp(0, length.into()) as u32);
            }
            Some(Command::Slower) => self.speed = self.speed.saturating_sub(1),
            Some(Command::Faster) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Some(Command::Lens) => session.set_lens(!session.lens()),
            None => {}
        }
        Next::Stay
    }
}
