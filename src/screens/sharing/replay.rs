//! The card for a replay. It verifies the replay, and then lets the player race, watch, save or
//! share it.

use std::sync::Arc;

use macroquad::math::{Rect, vec2};

use super::{copy, download, levels, show_card, wants_copy};
use crate::draw::TextStyle;
use crate::draw::colours::GOLD;
use crate::file::{Diagnostic, Problem};
use crate::game::Mode;
use crate::game::units::format_time;
use crate::language::{format_thousands, tr, variant_name};
use crate::level::Level;
use crate::platform::HAS_FILE_PATHS;
use crate::replay::{Challenge, Record, SetOrigin};
use crate::screens::common::mode_name;
use crate::screens::{Background, Next, Screen, ScreenId};
use crate::session::{NewGame, Session, Task};
use crate::store::{KeptFileKind, clock};
use crate::ui::{Answer, Menu, Prompt, Row, Ui};

#[derive(Clone, Copy)]
enum Item {
    Race,
    Watch,
    Copy,
    Save,
    SaveLevel,
    Download,
}

enum State {
    Verifying(Task<Result<Challenge, Diagnostic>>),
    Verified(Arc<Challenge>),
}

pub struct ReplayCard {
    state: State,
    /// The replay's first level.
    level: Level,
    menu: Menu,
    name_prompt: Option<Prompt>,
}

/// Returns the default name for a saved replay.
pub fn replay_name(record: &Record) -> String {
    format!(
        "{} {} {}",
        record.levels.level(0).translated_title(),
        player_names(record),
        clock::today()
    )
}

/// Saves a replay to the Replays list, and reports the result. Returns whether it was saved.
pub fn save_replay(record: &Record, name: &str, ui: &mut Ui, session: &Session) -> bool {
    let saved = session.profile.store().keep(KeptFileKind::Replay, name, &record.to_bytes());
    match &saved {
        Ok(_) => ui.notify(tr!("{0} has been saved. You will find it under Records.", name)),
        Err(error) => ui.warn(error.clone()),
    }
    saved.is_ok()
}

impl ReplayCard {
    pub fn new(record: Record) -> ReplayCard {
        ReplayCard {
            level: record.levels.level(0),
            state: State::Verifying(Task::start(Challenge::verify(record))),
            menu: Menu::default(),
            name_prompt: None,
        }
    }

    fn show_menu(
        &mut self,
        challenge: Arc<Challenge>,
        ui: &mut Ui,
        session: &mut Session,
        area: Rect,
    ) -> Next {
        let record = &challenge.record;
        let race = if record.levels.len() > 1 { tr("Race its first level") } else { tr("Race it") };
        let mut rows = vec![Row::new(Item::Watch, tr("Watch it"))];
        if challenge.ghost.is_some() {
            rows.push(Row::new(Item::Race, race));
        }
        rows.extend([
            Row::new(Item::Copy, tr("Share")).shortcut("Ctrl+C"),
            Row::new(Item::Save, tr("Add to my replays…")),
            Row::new(Item::SaveLevel, tr("Add to my levels")),
        ]);
        if !HAS_FILE_PATHS {
            rows.push(Row::new(Item::Download, tr("Download as a file")));
        }
        let chosen = self.menu.show(ui, &rows, area).map(|(item, _)| item);
        match chosen.or(wants_copy(ui).then_some(Item::Copy)) {
            Some(Item::Race) => {
                return NewGame::race(challenge)
                    .map_or(Next::Stay, |race| Next::new_game(session, race));
            }
            Some(Item::Watch) => {
                return Next::back_to_title_then(ScreenId::Viewer(record.clone().into()));
            }
            Some(Item::Copy) => copy(ui, record.clone().into()),
            Some(Item::Save) => {
                self.name_prompt =
                    Some(Prompt::for_name(tr("Name the replay"), replay_name(record)));
            }
            Some(Item::Download) => {
                download(ui, &self.level.title, Record::EXTENSION, record.to_bytes())
            }
            Some(Item::SaveLevel) => {
                _ = levels::save_set(&levels::with_title(self.level.clone().into()), ui, session)
            }
            None => {}
        }
        Next::Stay
    }

    fn show_name_prompt(
        &mut self,
        mut prompt: Prompt,
        record: &Record,
        ui: &mut Ui,
        session: &Session,
    ) {
        match prompt.show(ui) {
            Answer::Waiting => self.name_prompt = Some(prompt),
            Answer::Cancelled => {}
            Answer::Given(name) => _ = save_replay(record, &name, ui, session),
        }
    }
}

fn player_names(record: &Record) -> String {
    let seats = 0..record.setup.rules.players.into();
    let names: Vec<_> = seats.map(|seat| record.setup.name_at(seat)).collect();
    names.join(" & ")
}

/// Draws the result that the simulation of the replay produced.
fn draw_outcome(challenge: &Challenge, ui: &mut Ui, area: Rect) {
    let Challenge { record, outcome: game, labels, .. } = challenge;
    let [bottom, top] = game.match_goals();
    let score = if game.is_versus() {
        format!("{bottom} – {top}")
    } else {
        format_thousands(game.score())
    };
    let at = |y: f32| vec2(area.x + 16.0, area.y + y);
    let small = ui.muted_style(15.0).within(area.w - 20.0);
    ui.canvas.text(&player_names(record), at(10.0), TextStyle::bold(20.0).within(area.w - 20.0));
    ui.canvas.text(&score, at(48.0), TextStyle::bold(40.0).colour(GOLD).within(area.w - 20.0));
    let time = format_time(game.run_totals().play_steps);
    // `levels_cleared` also counts a failed bonus round, so check for a failure too.
    let ends_cleared = game.levels_cleared() > game.stage() && game.failure().is_none();
    let result = if game.is_versus() {
        tr!("A match of {0}", time)
    } else if game.stage() == 0 && ends_cleared {
        tr!("Cleared in {0}", time)
    } else if game.stage() == 0 {
        tr!("Not cleared, after {0}", time)
    } else if ends_cleared {
        tr!("{0} {0:level|levels} in {1}", record.setup.levels_cleared(game), time)
    } else {
        tr!("Ended in level {0}, after {1}", record.setup.level_number(game), time)
    };
    ui.canvas.text(&result, at(86.0), small);
    let flags = [vec![tr("Verified")], record.flags.names()].concat();
    ui.canvas.text(&flags.join(", "), at(106.0), small);
    let is_daily = game.voyage().is_some_and(|voyage| voyage.config().options.is_daily);
    let mode = match labels.confirmed_mode() {
        Some(_) if is_daily => mode_name(Mode::Daily),
        Some(Mode::Campaign) if labels.set == SetOrigin::Custom => tr("A player's levels").into(),
        Some(mode) => mode_name(mode),
        None => tr("Unknown mode").into(),
    };
    let difficulty = labels.difficulty.map_or(tr("Custom rules").into(), variant_name);
    ui.canvas.text(&format!("{mode}  ·  {difficulty}"), at(126.0), small);
}

impl Screen for ReplayCard {
    fn background(&self) -> Background {
        Background::DimBackdrop(self.level.palette)
    }

    fn is_working(&self) -> bool {
        matches!(self.state, State::Verifying(_))
    }

    fn uses_letter_keys(&self) -> bool {
        self.name_prompt.is_some()
    }

    fn frame(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        let challenge = match &mut self.state {
            State::Verified(challenge) => challenge.clone(),
            State::Verifying(task) => {
                let (wants_back, _, right) = show_card(ui, tr("Checking the replay"), &self.level);
                ui.progress_bar(task.fraction_done(), Rect { y: right.y + 100.0, h: 6.0, ..right });
                match task.poll() {
                    Some(Ok(challenge)) => self.state = State::Verified(challenge.into()),
                    Some(Err(diagnostic)) => {
                        ui.warn(Problem::with_context(
                            tr("The replay could not be verified."),
                            diagnostic,
                        ));
                        return Next::BACK;
                    }
                    None => {}
                }
                return Next::back_if(wants_back);
            }
        };
        if let Some(prompt) = self.name_prompt.take() {
            self.show_name_prompt(prompt, &challenge.record, ui, session);
            return Next::Stay;
        }
        let (wants_back, below_picture, right) = show_card(ui, tr("A replay"), &self.level);
        if challenge.ghost.is_some() {
            ui.canvas.paragraph(
                tr("In a race, you play the same level with the same bonuses. This replay runs beside you as a ghost."),
                below_picture,
                ui.muted_style(15.0),
            );
        }
        draw_outcome(&challenge, ui, right);
        let next = self.show_menu(
            challenge,
            ui,
            session,
            Rect { y: right.y + 144.0, h: ui.menu_height(6), ..right },
        );
        if wants_back { Next::BACK } else { next }
    }
}
