//! The game logic above the rules that needs no window: which game is on the field, whose turn it
//! is, and which saves, scores and stars are stored.
//!
//! Screens read a [`Session`] and call its methods. They decide none of these things themselves.

mod achievements;
mod file_watch;
mod library;
mod live;
mod new_game;
mod profile;
mod results;
mod saved_items;
mod saving;
mod sharing;
mod source;
mod task;
#[cfg(test)]
mod tests;
mod tips;
mod tutorial;
mod voyages;

pub use achievements::ACHIEVEMENTS;
pub use library::{Library, LibrarySet, SetFilter};
pub use live::LiveGame;
pub use new_game::NewGame;
pub use profile::{Notice, Profile};
pub use results::{Epilogue, NameRequest};
pub use saved_items::SavedItem;
pub use saving::{ContinueState, LoadingSave};
pub use source::Source;
pub use task::Task;
pub use tutorial::Lesson;
pub use voyages::VoyageOutcome;

use std::sync::Arc;

use crate::file::FileError;
use crate::game::units::millis;
use crate::game::voyage::Choice;
use crate::game::{Event, Game, Input, MAX_PLAYERS, Phase};
use crate::language::tr;
use crate::level::Level;
use crate::level::theme::Theme;
use crate::replay::{Record, Setup};
use crate::store::{Settings, Store};
use live::Advance;
use source::{Demo, ReplayViewer};

const REWIND_SPEED: f32 = 2.0;
/// The speed of the slow motion before the last brick breaks, as a fraction of normal speed.
const SLOW_MOTION_SPEED: f32 = 0.22;
/// How long before the last brick breaks the slow motion starts.
const SLOW_MOTION_STEPS: u32 = millis(200);
/// The most balls that are simulated to predict the last hit.
const MAX_LOOKAHEAD_BALLS: usize = 64;

/// How time passes in the game. The top screen chooses this before each update.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeFlow {
    Paused,
    /// Running, at this multiple of normal speed.
    Forward(f32),
    Rewinding,
    /// The game runs one step, and then pauses.
    OneStep,
}

/// A game input that comes from a screen, and not from the player's controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// Continue after a cleared level.
    Continue,
    Retry,
    /// Run one step with the player's own input, although the game is paused.
    Step,
    /// Make one of the choices that a voyage offers between levels.
    Choose(Choice),
}

/// The game on the field, and the profile of the player.
pub struct Session {
    pub profile: Profile,
    source: Source,
    time_flow: TimeFlow,
    /// Whether the lens, which shows the ball's path, is on.
    lens: bool,
    /// The input that a screen has requested for the next step.
    request: Option<Request>,
    /// Whether the game has changed other than by a step, as when seeking or starting a new game.
    has_jumped: bool,
    /// Why the record that `--record` asked for could not be written.
    record_failure: Option<FileError>,
}

impl Session {
    /// Creates a session with the demo on the field.
    pub fn new(store: Store) -> Session {
        Session {
            profile: Profile::new(store),
            source: Source::Demo(Demo::new()),
            time_flow: TimeFlow::Paused,
            lens: false,
            request: None,
            has_jumped: true,
            record_failure: None,
        }
    }

    pub fn settings(&self) -> &Settings {
        self.profile.store.settings()
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The game on the field.
    pub fn game(&self) -> &Game {
        self.source.game()
    }

    pub fn setup(&self) -> &Setup {
        self.source.setup()
    }

    /// Returns the game that people are playing, or `None` during a replay or the demo.
    pub fn live(&self) -> Option<&LiveGame> {
        if let Source::Live(live) = &self.source { Some(live) } else { None }
    }

    /// Returns the theme of the current level.
    pub fn theme(&self) -> &Arc<Theme> {
        self.profile.theme_of(self.setup().palette(self.game()))
    }

    pub fn is_demo(&self) -> bool {
        matches!(self.source, Source::Demo(_))
    }

    pub fn lens(&self) -> bool {
        self.lens
    }

    pub fn set_lens(&mut self, on: bool) {
        self.lens = on;
        self.update_bests_and_aided_flag();
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.profile.store.change_settings(change);
        self.update_bests_and_aided_flag();
    }

    /// Updates the live game's bests, and marks its run as aided if the ball's path is visible.
    fn update_bests_and_aided_flag(&mut self) {
        let Source::Live(live) = &mut self.source else { return };
        live.look_up_bests(&self.profile.store);
        // The lens and the aim line show the ball's path, even while the game is paused.
        if self.lens || self.profile.store.settings().aim_line {
            live.mark_aided();
        }
    }

    /// Returns the rate of steps, as a multiple of normal speed.
    pub fn speed(&self) -> f32 {
        match self.time_flow {
            TimeFlow::Paused | TimeFlow::OneStep => 0.0,
            TimeFlow::Forward(speed) => speed,
            TimeFlow::Rewinding => REWIND_SPEED,
        }
    }

    pub fn time_flow(&self) -> TimeFlow {
        self.time_flow
    }

    /// Sets how time passes, with two exceptions. A pending [`Request`] gets its one step first,
    /// and the game goes into slow motion when the last brick is about to break.
    pub fn set_time_flow(&mut self, wanted: TimeFlow) {
        let may_slow_down = !self.settings().reduced_motion && !self.is_demo();
        self.time_flow = match wanted {
            _ if self.request.is_some() => TimeFlow::OneStep,
            TimeFlow::Forward(speed) if may_slow_down && is_about_to_clear(self.game()) => {
                TimeFlow::Forward(speed * SLOW_MOTION_SPEED)
            }
            wanted => wanted,
        };
    }

    /// Queues an input for the next step. That step runs even if the game is paused.
    pub fn request(&mut self, request: Request) {
        self.request = Some(request);
        self.time_flow = TimeFlow::OneStep;
    }

    pub fn can_rewind(&self) -> bool {
        self.live().is_some() && self.setup().mode.traits().can_rewind
    }

    /// Whether two people have a paddle each.
    pub fn has_two_human_players(&self) -> bool {
        self.live().is_some() && self.setup().human_seats().len() > 1
    }

    pub fn can_retry(&self) -> bool {
        let retry = Input { retry: true, ..Input::default() };
        self.game().rules().retry
            && self.live().is_some_and(|live| live.run().accepts_input(&[retry]))
    }

    /// Runs one step, with an input for each paddle. Returns the game if it moved forward, which
    /// means that it has new events to draw and play.
    pub fn step(&mut self, player_inputs: &[Input]) -> Option<&Game> {
        let mut inputs: [Input; MAX_PLAYERS] =
            std::array::from_fn(|seat| player_inputs.get(seat).copied().unwrap_or_default());
        // A screen's request is sent as part of the first player's input.
        let input = &mut inputs[0];
        match self.request.take() {
            Some(Request::Continue) => input.fire = true,
            Some(Request::Retry) => input.retry = true,
            Some(Request::Choose(choice)) => input.choice = Some(choice.code()),
            Some(Request::Step) | None => {}
        }
        let steps_before = self.game().steps();
        match &mut self.source {
            Source::Live(live) if self.time_flow == TimeFlow::Rewinding => live.rewind(),
            Source::Live(live) => match live.advance(inputs, self.profile.settings().is_aided()) {
                Advance::Stepped => live.apply_step(&mut self.profile.store),
                Advance::PassedTurn => self.has_jumped = true,
                Advance::Waited => {}
            },
            Source::Replay(viewer) => viewer.step(),
            Source::Demo(demo) => {
                let has_changed_level = demo.step();
                self.has_jumped |= has_changed_level;
            }
        }
        self.update_bests_and_aided_flag();
        let has_stepped_forward = self.game().steps() == steps_before + 1;
        has_stepped_forward.then(|| self.game())
    }

    /// Returns whether the game has changed other than by a step since the last call.
    pub fn take_has_jumped(&mut self) -> bool {
        std::mem::take(&mut self.has_jumped)
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        if let Source::Live(live) = &mut self.source
            && let Some(notice) = live.achievements.take_announcement()
        {
            self.profile.notices.push(notice);
        }
        self.profile.take_notices()
    }

    /// Starts a game. Any earlier game of its mode and set stays among the saves.
    pub fn start(&mut self, mut game: NewGame) {
        if let Some(text) = game.notice.take() {
            self.profile.notices.push(Notice::Info(text));
        }
        // Save first, because the game on the field may be that earlier game.
        self.save();
        let live = LiveGame::new(game, &mut self.profile.store);
        if matches!(live.save_policy, live::SavePolicy::SavedAfterServe) {
            let text = tr("This is a new game. Your earlier one is under Saved games.");
            self.profile.notices.push(Notice::Info(text.into()));
        }
        self.switch_source(Source::Live(live));
    }

    /// Starts a playtest of a level from the editor. Nothing from it is stored.
    pub fn start_playtest(&mut self, level: &Level) {
        self.switch_source(Source::Live(LiveGame::playtest(level, self.settings())));
    }

    pub fn show_replay(&mut self, record: Record) {
        self.switch_source(Source::Replay(ReplayViewer::new(record)));
    }

    /// Moves the replay toward `step`, working only for as long as one frame allows. Returns
    /// whether more calls are needed.
    pub fn seek(&mut self, step: u32) -> bool {
        let Source::Replay(viewer) = &mut self.source else { return false };
        self.has_jumped = true;
        viewer.seek(step)
    }

    pub fn show_demo(&mut self) {
        if !self.is_demo() {
            self.switch_source(Source::Demo(Demo::new()));
        }
    }

    /// Starts the level again if its file has changed.
    pub fn reload_level_if_changed(&mut self) {
        let Source::Live(live) = &mut self.source else { return };
        match live.reload(&mut self.profile.store) {
            Ok(false) => {}
            Ok(true) => {
                let text = tr("The level has changed in its file, so a new game starts from it.");
                self.profile.notices.push(Notice::Info(text.into()));
                self.has_jumped = true;
            }
            Err(error) => self.profile.notices.push(Notice::Error(error.into())),
        }
    }

    /// Saves the game on the field, and replaces it with `source`.
    fn switch_source(&mut self, source: Source) {
        self.save_and_close();
        self.profile.store.refresh();
        self.source = source;
        self.time_flow = TimeFlow::Paused;
        self.lens = false;
        self.has_jumped = true;
        self.update_bests_and_aided_flag();
    }
}

/// Returns the seed for a new game. Each test gets the same sequence, so that it is repeatable.
fn game_seed() -> u64 {
    thread_local!(static NEXT_TEST_SEED: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    if cfg!(test) {
        NEXT_TEST_SEED.replace(NEXT_TEST_SEED.get() + 1)
    } else {
        crate::platform::fresh_seed()
    }
}

/// Returns whether the level will be cleared or its guardian beaten within `SLOW_MOTION_STEPS`. It
/// finds out by running a copy of the game ahead.
fn is_about_to_clear(game: &Game) -> bool {
    let has_one_target_left =
        game.objective().map_or(game.bricks().left() == 1, |objective| objective.left() == 1);
    if !has_one_target_left || game.is_versus() || game.phase() != Phase::Play {
        return false;
    }
    let ends_level = |event: &Event| matches!(event, Event::LevelCleared | Event::GuardianBeaten);
    let mut future = game.lookahead(MAX_LOOKAHEAD_BALLS);
    for _ in 0..SLOW_MOTION_STEPS {
        future.step();
        if future.events().iter().any(ends_level) {
            return true;
        }
    }
    false
}
