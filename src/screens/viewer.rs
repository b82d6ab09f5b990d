//! Watching a replay: pause, seek, step, speed and the lens.

use std::ops::Range;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::banner::Banner;
use super::keys::cap_for;
use super::{Background, Next, Screen, ScreenId, sharing};
use crate::draw::colours::GOLD;
use crate::draw::{GifExporter, Rgba, TextStyle, centred, grown};
use crate::game::units::{clock, seconds};
use crate::input::{Device, Nav};
use crate::language::{decimal, tr};
use crate::platform::window::UsedKey;
use crate::replay::Record;
use crate::session::{Session, Source};
use crate::store::Action;
use crate::ui::Ui;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const STRIP_WIDTH: f32 = 740.0;
const JUMP: u32 = seconds(5);
/// The controls hide after this many seconds of being left alone.
const BAR_SHOWN_FOR: f32 = 2.0;

#[derive(Clone, Copy)]
enum Command {
    Leave,
    Pause,
    /// By this many steps.
    Seek(i64),
    Slower,
    Faster,
    Lens,
    /// Marks the start of a GIF, or its end.
    Mark,
    Share,
}

pub struct Viewer {
    banner: Banner,
    paused: bool,
    /// An index into `SPEEDS`.
    speed: usize,
    /// The step being sought.
    goal: Option<u32>,
    /// The step at which a GIF is to start.
    mark: Option<u32>,
}

impl Viewer {
    pub fn new(session: &mut Session, record: Record) -> Viewer {
        session.show_replay(record);
        Viewer { banner: Banner::default(), paused: false, speed: 2, goal: None, mark: None }
    }

    /// From the mark to `now`, as far as a GIF may go.
    fn stretch(&self, now: u32) -> Option<Range<u32>> {
        let mark = self.mark?;
        Some(if now < mark {
            now.max(mark.saturating_sub(GifExporter::MAX_STEPS))..mark
        } else {
            mark..now.min(mark + GifExporter::MAX_STEPS)
        })
    }

    fn mark(&mut self, ui: &mut Ui, session: &Session) -> Next {
        let (Source::Replay(viewing), now) = (session.source(), session.game().steps()) else {
            return Next::Stay;
        };
        let Some(steps) = self.stretch(now).filter(|steps| !steps.is_empty()) else {
            ui.notify(tr("The GIF starts here. Play or seek to its end, up to a minute on, and choose End GIF."));
            self.mark = Some(now);
            return Next::Stay;
        };
        (self.mark, self.paused) = (None, true);
        ui.clear_notices();
        let exporter = GifExporter::new(session, viewing.playback().clone(), steps);
        Next::Push(ScreenId::ExportGif(exporter.into()))
    }

    /// The time, and a track to seek along.
    fn timeline(&mut self, ui: &mut Ui, now: u32, length: u32, bar: Rect) {
        let middle = bar.y + bar.h / 2.0 - 1.0;
        let time = format!("{} / {}", clock(now), clock(length));
        let width =
            ui.canvas.text(&time, vec2(bar.right() - 2.0, middle), TextStyle::bold(14.0).right());
        let track =
            Rect::new(bar.x + 6.0, middle - 3.0, bar.w - (width / 20.0).ceil() * 20.0 - 22.0, 6.0);
        let part = now as f32 / length.max(1) as f32;
        ui.meter(part, track);
        if let Some(Range { start, end }) = self.stretch(now) {
            let [from, to] =
                [start, end].map(|step| track.x + track.w * step as f32 / length.max(1) as f32);
            ui.canvas.rounded(
                Rect::new(from - 2.0, track.y - 3.0, to - from + 4.0, 12.0),
                3.0,
                GOLD,
            );
        }
        ui.canvas.rounded(
            centred(vec2(track.x + track.w * part, track.center().y), Vec2::splat(14.0)),
            7.0,
            Rgba::WHITE,
        );
        let grip = centred(track.center(), vec2(track.w + 16.0, bar.h));
        ui.add_touch_handle(grip, None);
        if ui.input.is_dragging() && ui.input.is_over(grip) {
            let part = (ui.input.pointer.x - track.x) / track.w;
            self.goal = Some(((part * length as f32) as u32).min(length));
        }
    }

    /// Draws the controls, and returns the one that was clicked.
    fn controls(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        now: u32,
        length: u32,
    ) -> Option<Command> {
        let (h, track_room) = (ui.touch_height(28.0), ui.touch_height(22.0));
        let (bar, columns) = room_for_controls(ui);
        let height = track_room + (8 / columns) as f32 * (h + 5.0) - 5.0;
        let bar = Rect { y: bar.bottom() - height, h: height, ..bar };
        ui.card(grown(bar, 6.0));
        self.timeline(ui, now, length, Rect { h: track_room, ..bar });

        let [pause, step, lens] =
            [Action::Pause, Action::Step, Action::Lens].map(|action| cap_for(action, ui, session));
        let speed = match SPEEDS[self.speed] {
            slow @ ..1.0 => decimal(slow, 2).trim_end_matches('0').to_owned(),
            speed => speed.to_string(),
        } + "×";
        let is_stopped = self.paused || now == length;
        let buttons = [
            (
                Command::Pause,
                (if is_stopped { tr("Play // a replay") } else { tr("Pause") }, pause),
            ),
            (Command::Seek(1), (tr("Step"), step)),
            (Command::Slower, (tr("Slower"), "↓".into())),
            (Command::Faster, (&speed, "↑".into())),
            (Command::Lens, (tr("Lens"), lens)),
            (
                Command::Mark,
                (if self.mark.is_some() { tr("End GIF") } else { tr("GIF") }, "G".into()),
            ),
            (Command::Share, (tr("Share"), "Tab".into())),
            (Command::Leave, (tr("Back"), "Esc".into())),
        ];
        let labels = buttons.clone().map(|(_, label)| label);
        let (clicked, _) =
            ui.button_rows(&labels, columns, Rect { y: bar.y + track_room, h, ..bar }, |_| false);
        clicked.map(|button| buttons[button].0)
    }
}

/// Beside the field if there is room, and otherwise under the paddle. Returns its columns of buttons too.
fn room_for_controls(ui: &Ui) -> (Rect, usize) {
    let field = ui.layout.field;
    match (ui.layout.panel, ui.layout.phone_areas) {
        (Some(panel), _) => (Rect { h: panel.h - 6.0, ..panel }, 2),
        (_, Some([_, wing])) => (grown(wing, -4.0), if ui.is_narrow() { 4 } else { 2 }),
        (None, None) => (
            Rect::new(
                field.center().x - STRIP_WIDTH / 2.0,
                field.bottom() - 16.0,
                STRIP_WIDTH,
                50.0,
            ),
            8,
        ),
    }
}

fn command_of_key(ui: &Ui) -> Option<Command> {
    let bound = [
        (Action::Pause, Command::Pause),
        (Action::Step, Command::Seek(1)),
        (Action::Lens, Command::Lens),
        // These two are for a pad.
        (Action::Rewind, Command::Mark),
        (Action::Retry, Command::Share),
    ];
    match (ui.input.menu_nav(), ui.input.key()) {
        (Some(Nav::Back), _) => Some(Command::Leave),
        (Some(Nav::Pick), _) => Some(Command::Pause),
        (Some(Nav::Left), _) => Some(Command::Seek(-i64::from(JUMP))),
        (Some(Nav::Right), _) => Some(Command::Seek(JUMP.into())),
        (Some(Nav::Down), _) => Some(Command::Slower),
        (Some(Nav::Up), _) => Some(Command::Faster),
        (_, Some(KeyCode::G)) => Some(Command::Mark),
        (_, Some(KeyCode::Tab)) => Some(Command::Share),
        (_, Some(KeyCode::Comma)) => Some(Command::Seek(-1)),
        (_, Some(KeyCode::Period)) => Some(Command::Seek(1)),
        (_, Some(KeyCode::Home)) => Some(Command::Seek(i32::MIN.into())),
        (_, Some(KeyCode::End)) => Some(Command::Seek(i32::MAX.into())),
        _ => bound
            .into_iter()
            .find(|&(action, _)| ui.input.is_action(action))
            .map(|(_, command)| command),
    }
}

impl Screen for Viewer {
    fn background(&self) -> Background {
        Background::Field(1.0)
    }

    fn scrolls(&self) -> bool {
        false
    }

    fn is_working(&self) -> bool {
        self.goal.is_some() || self.banner.is_moving()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        ui.used_keys.push(UsedKey::Plain(KeyCode::Tab));
        self.goal = self.goal.filter(|&goal| session.seek(goal));
        let Source::Replay(viewing) = session.source() else { return Next::BACK };
        let (now, length, fault) =
            (session.game().steps(), viewing.length(), viewing.mismatch().cloned());
        let stopped = self.paused || now == length || fault.is_some();
        if !stopped && self.goal.is_none() {
            session.run_at(SPEEDS[self.speed]);
        }
        self.banner.draw(ui, session);
        if let Some(fault) = fault {
            ui.canvas.text(
                &fault.to_string(),
                ui.layout.field.center(),
                TextStyle::bold(16.0).colour(GOLD).centred().within(ui.layout.field.w),
            );
        }

        let shown = if stopped || self.mark.is_some() || ui.input.device == Device::Touch {
            1.0
        } else {
            (BAR_SHOWN_FOR - ui.input.idle_seconds) * 4.0
        };
        let clicked = if shown > 0.0 {
            ui.faded(shown, |ui| self.controls(ui, session, now, length))
        } else {
            None
        };
        if sharing::wants_copy(ui) {
            sharing::copy(ui, session.to_share());
        }
        match clicked.or_else(|| command_of_key(ui)) {
            Some(Command::Leave) if self.mark.take().is_some() => {}
            Some(Command::Leave) => return Next::BACK,
            Some(Command::Mark) => return self.mark(ui, session),
            Some(Command::Share) => return sharing::open_record(session),
            Some(Command::Pause) if now == length => (self.goal, self.paused) = (Some(0), false),
            Some(Command::Pause) => self.paused ^= true,
            Some(Command::Seek(by)) => {
                self.paused |= by.abs() == 1;
                self.goal =
                    Some((i64::from(self.goal.unwrap_or(now)) + by).clamp(0, length.into()) as u32);
            }
            Some(Command::Slower) => self.speed = self.speed.saturating_sub(1),
            Some(Command::Faster) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Some(Command::Lens) => session.set_lens(!session.lens()),
            None => {}
        }
        Next::Stay
    }
}
