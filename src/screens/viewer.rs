//! Watching a replay: pause, seek, step, speed and the lens.

use std::ops::Range;

use macroquad::input::KeyCode;
use macroquad::math::{Rect, Vec2, vec2};

use super::banner::Banner;
use super::keys::cap_for;
use super::{Background, Next, Screen, sharing};
use crate::draw::colours::GOLD;
use crate::draw::{Film, Rgba, TextStyle, centred, grown};
use crate::game::units::{clock, seconds};
use crate::input::Nav;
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
            now.max(mark.saturating_sub(Film::LONGEST))..mark
        } else {
            mark..now.min(mark + Film::LONGEST)
        })
    }

    fn mark(&mut self, ui: &mut Ui, session: &Session) -> Next {
        let (Source::Replay(viewing), now) = (session.source(), session.game().steps()) else {
            return Next::Stay;
        };
        let Some(steps) = self.stretch(now).filter(|steps| !steps.is_empty()) else {
            ui.inform("The GIF starts here. Play or seek to its end, up to a minute on, and choose End GIF.");
            self.mark = Some(now);
            return Next::Stay;
        };
        (self.mark, self.paused) = (None, true);
        ui.clear_notices();
        Next::push(sharing::Clip::new(Film::new(session, viewing.playback().clone(), steps)))
    }

    /// Draws the controls, and returns what they or the keys ask for.
    fn controls(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        now: u32,
        length: u32,
    ) -> Option<Command> {
        // Beside the field if there is room, and otherwise under the paddle.
        let field = ui.layout.field;
        let (bar, columns) = match ui.layout.panel {
            Some(panel) => (Rect { y: panel.bottom() - 155.0, h: 149.0, ..panel }, 2),
            None => (
                Rect::new(
                    field.center().x - STRIP_WIDTH / 2.0,
                    field.bottom() - 16.0,
                    STRIP_WIDTH,
                    50.0,
                ),
                8,
            ),
        };
        ui.card(grown(bar, 6.0));
        let time = format!("{} / {}", clock(now), clock(length));
        let width = ui.canvas.text(
            &time,
            vec2(bar.right() - 2.0, bar.y + 10.0),
            TextStyle::bold(14.0).right(),
        );
        let track =
            Rect::new(bar.x + 6.0, bar.y + 7.0, bar.w - (width / 20.0).ceil() * 20.0 - 22.0, 6.0);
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
        if ui.input.is_dragging() && ui.input.is_over(grown(track, 8.0)) {
            let part = (ui.input.pointer.x - track.x) / track.w;
            self.goal = Some(((part * length as f32) as u32).min(length));
        }

        let [pause, step, lens] =
            [Action::Pause, Action::Step, Action::Lens].map(|action| cap_for(action, ui, session));
        let speed = format!("{}×", SPEEDS[self.speed]);
        let buttons = [
            (Command::Pause, (if self.paused { "Play" } else { "Pause" }, pause)),
            (Command::Seek(1), ("Step", step)),
            (Command::Slower, ("Slower", "↓".into())),
            (Command::Faster, (&speed, "↑".into())),
            (Command::Lens, ("Lens", lens)),
            (Command::Mark, (if self.mark.is_some() { "End GIF" } else { "GIF" }, "G".into())),
            (Command::Share, ("Share", "Tab".into())),
            (Command::Leave, ("Back", "Esc".into())),
        ];
        let mut clicked = None;
        for (index, row) in buttons.chunks(columns).enumerate() {
            let labels: Vec<_> = row.iter().map(|(_, label)| label.clone()).collect();
            let area = Rect { y: bar.y + 22.0 + index as f32 * 33.0, h: 28.0, ..bar };
            clicked = clicked.or(ui.buttons(&labels, area, |_| false).map(|button| row[button].0));
        }
        clicked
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
        _ => bound.into_iter().find(|&(action, _)| ui.input.is(action)).map(|(_, command)| command),
    }
}

impl Screen for Viewer {
    fn background(&self) -> Background {
        Background::Field(1.0)
    }

    fn is_working(&self) -> bool {
        self.goal.is_some() || self.banner.is_moving()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        self.goal = self.goal.filter(|&goal| session.seek(goal));
        let Source::Replay(viewing) = session.source() else { return Next::Pop };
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
                TextStyle::bold(16.0).colour(GOLD).centred(),
            );
        }

        let shown = if stopped || self.mark.is_some() {
            1.0
        } else {
            (BAR_SHOWN_FOR - ui.input.quiet_for) * 4.0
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
            Some(Command::Leave) => return Next::Pop,
            Some(Command::Mark) => return self.mark(ui, session),
            Some(Command::Share) => {
                return session
                    .record()
                    .map_or(Next::Stay, |record| Next::push(sharing::ReplayCard::new(record)));
            }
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
