//! A replay in hand: it is verified, and can then be raced, watched, kept or passed on.

use std::sync::Arc;

use macroquad::math::{Rect, vec2};

use super::{card, copy, download, levels, wants_copy};
use crate::draw::TextStyle;
use crate::draw::colours::GOLD;
use crate::file::Fault;
use crate::game::Mode;
use crate::game::units::clock;
use crate::language::{format_thousands, tr, variant_name};
use crate::level::Level;
use crate::platform::HAS_FILE_PATHS;
use crate::platform::clock::Date;
use crate::platform::disk::file_name;
use crate::platform::jobs::Task;
use crate::replay::{Challenge, Record, SetOrigin};
use crate::screens::{Background, Next, Screen, ScreenId, mark_names};
use crate::session::{NewGame, Session};
use crate::store::Keepsake;
use crate::ui::{Answer, Menu, Prompt, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Race,
    Watch,
    Copy,
    Keep,
    KeepLevel,
    Download,
}

enum State {
    Checking(Task<Result<Challenge, Fault>>),
    True(Arc<Challenge>),
}

pub struct ReplayCard {
    state: State,
    /// The first.
    level: Level,
    menu: Menu,
    naming: Option<Prompt>,
}

/// The name that a replay is kept under, unless the player types another.
pub fn replay_name(record: &Record) -> String {
    format!("{} {} {}", record.levels.level(0).translated_title(), players(record), Date::today())
}

/// Puts a replay among those under Replays. Returns whether it could.
pub fn keep_replay(record: &Record, name: &str, ui: &mut Ui, session: &Session) -> bool {
    let kept = session.store().keep(Keepsake::Replay, name, &record.to_bytes());
    match &kept {
        Ok(file) => ui.notify(tr!("Kept as {0}.", file_name(file))),
        Err(error) => ui.warn(error),
    }
    kept.is_ok()
}

impl ReplayCard {
    pub fn new(record: Record) -> ReplayCard {
        ReplayCard {
            level: record.levels.level(0),
            state: State::Checking(Task::start(Challenge::verify(record))),
            menu: Menu::default(),
            naming: None,
        }
    }

    fn choose(
        &mut self,
        challenge: Arc<Challenge>,
        ui: &mut Ui,
        session: &mut Session,
        area: Rect,
    ) -> Next {
        let record = &challenge.record;
        let race = if record.levels.len() > 1 { tr("Race its first level") } else { tr("Race it") };
        let mut rows = Vec::from_iter(challenge.ghost.as_ref().map(|_| Row::new(Item::Race, race)));
        rows.extend([
            Row::new(Item::Watch, tr("Watch it")),
            Row::new(Item::Copy, tr("Copy its code")).shortcut("Ctrl+C"),
            Row::new(Item::Keep, tr("Keep the replay…")),
            Row::new(Item::KeepLevel, tr("Keep the level")),
        ]);
        rows.extend((!HAS_FILE_PATHS).then(|| Row::new(Item::Download, tr("Download the replay"))));
        let chosen = self.menu.show(ui, &rows, area).map(|(item, _)| item);
        match chosen.or(wants_copy(ui).then_some(Item::Copy)) {
            Some(Item::Race) => {
                return NewGame::race(challenge)
                    .map_or(Next::Stay, |race| Next::new_game(session, race));
            }
            Some(Item::Watch) => {
                return Next::from_title(ScreenId::Viewer(record.clone().into()));
            }
            Some(Item::Copy) => copy(ui, record.clone().into()),
            Some(Item::Keep) => {
                self.naming = Some(Prompt {
                    title: tr("Keep the replay as"),
                    note: tr("You will find it under More, then Replays.").into(),
                    text: String::new(),
                    fallback: replay_name(record),
                });
            }
            Some(Item::Download) => {
                download(ui, &self.level.title, Record::EXTENSION, record.to_bytes())
            }
            Some(Item::KeepLevel) => {
                _ = levels::keep(&levels::titled(self.level.clone().into()), ui, session)
            }
            None => {}
        }
        Next::Stay
    }

    fn name(&mut self, mut prompt: Prompt, record: &Record, ui: &mut Ui, session: &Session) {
        match prompt.show(ui) {
            Answer::Waiting => self.naming = Some(prompt),
            Answer::Cancelled => {}
            Answer::Given(name) => _ = keep_replay(record, &name, ui, session),
        }
    }
}

fn players(record: &Record) -> String {
    Vec::from_iter((0..record.setup.rules.players.into()).map(|seat| record.setup.name_at(seat)))
        .join(" & ")
}

/// What it comes to, as playing it has shown.
fn show_outcome(
    Challenge { record, outcome: game, labels, .. }: &Challenge,
    ui: &mut Ui,
    area: Rect,
) {
    let [bottom, top] = game.goals();
    let score = if game.is_versus() {
        format!("{bottom} – {top}")
    } else {
        format_thousands(game.score())
    };
    let at = |y: f32| vec2(area.x + 16.0, area.y + y);
    let small = ui.quiet_style(15.0).within(area.w - 20.0);
    ui.canvas.text(&players(record), at(10.0), TextStyle::bold(20.0).within(area.w - 20.0));
    ui.canvas.text(&score, at(48.0), TextStyle::bold(40.0).colour(GOLD));
    let time = clock(game.run_totals().play_steps);
    // A bonus round that is lost still counts as passed.
    let ends_cleared = game.levels_cleared() > game.stage() && game.failure().is_none();
    let result = match record.setup.levels_cleared(game) {
        _ if game.is_versus() => tr!("A match of {0}", time),
        _ if game.stage() == 0 && ends_cleared => tr!("Cleared in {0}", time),
        _ if game.stage() == 0 => tr!("Not cleared, after {0}", time),
        levels if ends_cleared => tr!("{0} {0:level|levels} in {1}", levels, time),
        _ => tr!("Ended in level {0}, after {1}", record.setup.level_number(game), time),
    };
    ui.canvas.text(&result, at(86.0), small);
    let marks = [vec![tr("Verified")], mark_names(record.marks)].concat();
    ui.canvas.text(&marks.join(", "), at(106.0), small);
    let is_daily = game.voyage().is_some_and(|voyage| voyage.charter().terms.is_daily);
    let mode = match labels.true_mode() {
        Some(_) if is_daily => variant_name(Mode::Daily.name()),
        Some(Mode::Campaign) if labels.set == SetOrigin::Own => tr("A player's set").into(),
        Some(mode) => variant_name(mode.name()),
        None => tr("Unknown mode").into(),
    };
    let difficulty = labels.difficulty.map_or(tr("Custom rules").into(), variant_name);
    ui.canvas.text(&format!("{mode}  ·  {difficulty}"), at(126.0), small);
}

impl Screen for ReplayCard {
    fn background(&self) -> Background {
        Background::Sky(self.level.palette)
    }

    fn is_working(&self) -> bool {
        matches!(self.state, State::Checking(_))
    }

    fn takes_letters(&self) -> bool {
        self.naming.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let challenge = match &mut self.state {
            State::True(challenge) => challenge.clone(),
            State::Checking(task) => {
                let (back, _, right) = card(ui, tr("Checking the replay"), &self.level);
                ui.meter(task.fraction_done(), Rect { y: right.y + 100.0, h: 6.0, ..right });
                match task.poll() {
                    Some(Ok(challenge)) => self.state = State::True(challenge.into()),
                    Some(Err(fault)) => {
                        ui.warn(tr!("The replay is not true: {0}.", fault));
                        return Next::BACK;
                    }
                    None => {}
                }
                return Next::back_if(back);
            }
        };
        if let Some(prompt) = self.naming.take() {
            self.name(prompt, &challenge.record, ui, session);
            return Next::Stay;
        }
        let (back, under, right) = card(
            ui,
            if challenge.ghost.is_some() { tr("A challenge") } else { tr("A replay") },
            &self.level,
        );
        if challenge.ghost.is_some() {
            ui.canvas.paragraph(
                tr("In a race you have the same level and the same luck, beside a ghost of this play."),
                under,
                ui.quiet_style(15.0),
            );
        }
        show_outcome(&challenge, ui, right);
        let next = self.choose(
            challenge,
            ui,
            session,
            Rect { y: right.y + 144.0, h: ui.menu_height(6), ..right },
        );
        if back { Next::BACK } else { next }
    }
}
