//! The decisions about play that need no window: which game is on the field, whose turn it is, and
//! which saves, scores and stars are stored.
//!
//! Screens read a [`Session`] and call its methods. They make none of these decisions themselves.

mod achievements;
mod file_watch;
mod library;
mod live;
mod new_game;
mod results;
mod sharing;
mod source;
mod task;
#[cfg(test)]
mod tests;
mod themes;
mod tips;
mod tutorial;
mod voyages;

pub use achievements::ACHIEVEMENTS;
pub use library::{Library, LibrarySet, Shelf};
pub use live::LiveGame;
pub use new_game::NewGame;
pub use results::{Epilogue, NameRequest};
pub use source::Source;
pub use task::Task;
pub use tutorial::Lesson;
pub use voyages::VoyageOutcome;

use crate::file::FileError;
use crate::game::units::millis;
use crate::game::{Event, Game, Input, MAX_PLAYERS, Mode, Phase};
use crate::language::tr;
use crate::level::{Level, builtin};
use crate::replay::{Record, Setup};
use crate::store::{Backup, Loaded, SaveInfo, Settings, Store};
use source::{Demo, ReplayViewer};

const REWIND_SPEED: f32 = 2.0;
/// The speed of the slow motion before the last brick breaks, as a fraction of normal speed.
const SLOW_MOTION_SPEED: f32 = 0.22;
/// How long before the last brick breaks the slow motion starts.
const SLOW_MOTION_STEPS: u32 = millis(200);
/// The most balls that are simulated to predict the last hit.
const MAX_LOOKAHEAD_BALLS: usize = 64;

/// How time passes in the game. The top screen sets this in every frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeFlow {
    Paused,
    /// Running, at this multiple of normal speed.
    Forward(f32),
    Rewinding,
    /// One step, and then paused.
    OneStep,
}

/// A game input that comes from a screen, and not from the player's controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// Continue after a cleared level.
    Continue,
    Retry,
    /// Choose the upgrade or the route at this index.
    Choose(u8),
}

/// Something that the player should be told.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Info(String),
    /// A problem. It is also printed to standard error.
    Error(String),
}

/// A save that is loading in the background.
pub struct Continuing(Task<Loaded>);

pub enum ContinueState {
    /// Holds the fraction that is done, from 0 to 1.
    Loading(f32),
    Ready,
    /// Loading failed, and a notice gives the reason.
    Failed,
}

pub struct Session {
    store: Store,
    source: Source,
    pub time_flow: TimeFlow,
    /// Whether the lens, which shows the ball's path, is on.
    lens: bool,
    /// The input that a screen has requested for the next step.
    request: Option<Request>,
    /// Whether the game has changed other than by a step, as when seeking or starting a new game.
    jumped: bool,
    notices: Vec<Notice>,
    /// Why the record that `--record` asked for could not be written.
    record_failure: Option<FileError>,
}

impl Session {
    /// Creates a session with the demo on the field.
    pub fn new(store: Store) -> Session {
        Session {
            store,
            source: Source::Demo(Demo::new()),
            time_flow: TimeFlow::Paused,
            lens: false,
            request: None,
            jumped: true,
            notices: Vec::new(),
            record_failure: None,
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn settings(&self) -> &Settings {
        self.store.settings()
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

    /// The game that people are playing, if that is what is on the field.
    pub fn live(&self) -> Option<&LiveGame> {
        if let Source::Live(live) = &self.source { Some(live) } else { None }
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
        self.store.change_settings(change);
        self.update_bests_and_aided_flag();
    }

    /// Updates the live game's bests, and marks its run as aided if the ball's path is visible.
    fn update_bests_and_aided_flag(&mut self) {
        let Source::Live(live) = &mut self.source else { return };
        live.look_up_bests(&self.store);
        // The lens and the aim line show the ball's path, even while the game is paused.
        if self.lens || self.store.settings().aim_line {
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

    /// Lets time run at `speed`, or in slow motion if the last brick is about to break.
    pub fn run_at(&mut self, speed: f32) {
        let is_slow = !self.settings().reduced_motion && is_about_to_clear(self.game());
        self.time_flow = TimeFlow::Forward(if is_slow { speed * SLOW_MOTION_SPEED } else { speed });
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
    pub fn is_pair(&self) -> bool {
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
        let input = &mut inputs[0];
        match self.request.take() {
            Some(Request::Continue) => input.fire = true,
            Some(Request::Retry) => input.retry = true,
            Some(Request::Choose(choice)) => input.choice = Some(choice),
            None => {}
        }
        let before = self.game().steps();
        match &mut self.source {
            Source::Live(live) if self.time_flow == TimeFlow::Rewinding => live.rewind(),
            Source::Live(live) => self.jumped |= live.step(inputs, &mut self.store),
            Source::Replay(viewer) => viewer.step(),
            Source::Demo(demo) => self.jumped |= demo.step(),
        }
        self.update_bests_and_aided_flag();
        Some(self.game()).filter(|game| game.steps() == before + 1)
    }

    /// Returns whether the game has changed other than by a step since the last call.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.jumped)
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        if let Source::Live(live) = &mut self.source
            && let Some(text) = live.achievements.take_announcement()
        {
            self.notices.push(Notice::Info(text));
        }
        self.notices.extend(self.store.take_notices().into_iter().map(Notice::Error));
        std::mem::take(&mut self.notices)
    }

    /// Returns the saves that can be continued, most recently played first. Each unreadable save
    /// causes a notice.
    pub fn saves(&mut self) -> Vec<SaveInfo> {
        let mut saves = Vec::new();
        for save in self.store.saves().list() {
            match save {
                Ok(save) => saves.push(save),
                Err(error) => self.store.reject_save(error),
            }
        }
        saves
    }

    /// Starts a game. Any earlier game of its mode and set stays among the saves.
    pub fn start(&mut self, mut game: NewGame) {
        if let Some(text) = game.notice.take() {
            self.notices.push(Notice::Info(text));
        }
        // Save first, because the game on the field may be that earlier game.
        self.save();
        let live = LiveGame::new(game, &mut self.store);
        if matches!(live.save_policy, live::SavePolicy::SavedOnceServed) {
            let text = tr("This is a new game. Your earlier one is under More, Saved games.");
            self.notices.push(Notice::Info(text.into()));
        }
        self.switch_source(Source::Live(live));
    }

    /// Saves the game on the field, and returns once it is on disk. A pasted set is kept too,
    /// since the player would have no other way back to it.
    pub fn save_now(&mut self) -> Result<(), FileError> {
        let Source::Live(live) = &mut self.source else { return Ok(()) };
        live.save_now(&mut self.store)?;
        if let Some(set) = live.pasted_set().cloned() {
            self.keep_set(&set)?;
        }
        Ok(())
    }

    /// Saves the game on the field, so that another can take its place. Returns false if a
    /// game is under way that could not be saved.
    pub fn save_before_leaving(&mut self) -> bool {
        let Source::Live(live) = &mut self.source else { return true };
        match live.save_policy {
            live::SavePolicy::Saved(_) => live.save_now(&mut self.store).is_ok(),
            live::SavePolicy::Practice | live::SavePolicy::Unranked => live.is_finished(),
            live::SavePolicy::SavedOnceServed
            | live::SavePolicy::Playtest
            | live::SavePolicy::Ended => true,
        }
    }

    /// Loads what another instance of the game has stored.
    pub fn refresh(&mut self) {
        self.store.refresh();
    }

    /// Returns a backup of all the player's data, including the current state of the game.
    pub fn backup(&mut self) -> Result<Backup, FileError> {
        self.save();
        self.store.backup()
    }

    /// Merges a backup into the player's data. Returns whether it held anything new.
    pub fn import(&mut self, backup: Backup) -> Result<bool, FileError> {
        let has_changed = self.store.import(backup)?;
        self.reload_themes();
        self.update_bests_and_aided_flag();
        Ok(has_changed)
    }

    /// Starts a playtest of a level from the editor. Nothing from it is stored.
    pub fn start_playtest(&mut self, level: &Level) {
        self.switch_source(Source::Live(LiveGame::playtest(level, self.settings())));
    }

    /// Returns a new game of `mode` on its built-in levels. In a mode with stars, it starts at the
    /// furthest level reached.
    pub fn game_of(&mut self, mode: Mode) -> NewGame {
        NewGame::of_mode(mode, &mut self.store)
    }

    /// Returns a new game with the same options as the game on the field.
    pub fn same_game_again(&mut self) -> Option<NewGame> {
        if let Some(voyage) = self.game().voyage() {
            let pair = self.setup().people.clone().try_into().ok();
            let setup = self.setup().clone();
            let options = voyage.config().options.clone();
            let mut game = self.new_voyage(&options, setup.rules.moves.is_some());
            game.difficulty = Some(setup.difficulty);
            return Some(match pair {
                Some(pair) => game.for_two(pair),
                None => game,
            });
        }
        let Source::Live(live) = &self.source else { return None };
        Some(live.again(&mut self.store))
    }

    /// Returns a new match with the same options as this one, in the next built-in arena.
    pub fn next_match(&mut self) -> Option<NewGame> {
        let again = self.same_game_again()?;
        let arenas = builtin::arenas();
        let next_arena = (again.first_level + 1) % arenas.levels.len();
        let next = NewGame::new(Mode::Versus, &arenas, next_arena, None);
        Some(NewGame { pair: again.pair, difficulty: again.difficulty, moves: again.moves, ..next })
    }

    pub fn begin_continuing(&self, save: &SaveInfo) -> Continuing {
        Continuing(Task::start(self.store.saves().load(save)))
    }

    /// Puts the saved game on the field once it has been read.
    pub fn poll_continuing(&mut self, Continuing(task): &mut Continuing) -> ContinueState {
        match task.poll() {
            None => ContinueState::Loading(task.fraction_done()),
            Some(Ok((game, save))) => {
                self.switch_source(Source::Live(LiveGame::continued(game, save)));
                ContinueState::Ready
            }
            Some(Err(error)) => {
                self.store.reject_save(error);
                ContinueState::Failed
            }
        }
    }

    pub fn show_replay(&mut self, record: Record) {
        self.switch_source(Source::Replay(ReplayViewer::new(record)));
    }

    /// Moves the replay toward `step`, for a part of one frame. Returns whether more calls are
    /// needed.
    pub fn seek(&mut self, step: u32) -> bool {
        let Source::Replay(viewer) = &mut self.source else { return false };
        self.jumped = true;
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
        match live.reload(&mut self.store) {
            Ok(false) => {}
            Ok(true) => {
                let text = tr("The level has changed in its file, so a new game starts from it.");
                self.notices.push(Notice::Info(text.into()));
                self.jumped = true;
            }
            Err(error) => self.notices.push(Notice::Error(error.to_string())),
        }
    }

    pub fn pause(&mut self) {
        self.time_flow = TimeFlow::Paused;
        self.save();
    }

    /// Writes everything to disk before the program exits. Returns the error if the file for
    /// `--record` could not be written.
    pub fn close(&mut self) -> Option<FileError> {
        self.save_and_close();
        self.store.flush();
        self.record_failure.take()
    }

    fn save(&mut self) {
        if let Source::Live(live) = &mut self.source {
            live.save(&mut self.store);
        }
    }

    fn save_and_close(&mut self) {
        self.save();
        if let Source::Live(live) = &mut self.source
            && let Err(error) = live.write_record(self.store.disk())
        {
            self.notices.push(Notice::Error(error.to_string()));
            self.record_failure = Some(error);
        }
    }

    /// Saves the game on the field, and replaces it with `source`.
    fn switch_source(&mut self, source: Source) {
        self.save_and_close();
        self.store.refresh();
        self.source = source;
        self.time_flow = TimeFlow::Paused;
        self.lens = false;
        self.jumped = true;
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

fn is_about_to_clear(game: &Game) -> bool {
    let nearly_done =
        game.objective().map_or(game.bricks().left() == 1, |objective| objective.left() == 1);
    if !nearly_done || game.is_versus() || game.phase() != Phase::Play {
        return false;
    }
    let is_end = |event: &Event| matches!(event, Event::LevelCleared | Event::GuardianBeaten);
    let mut future = game.lookahead(MAX_LOOKAHEAD_BALLS);
    (0..SLOW_MOTION_STEPS).any(|_| {
        future.step();
        future.events().iter().any(is_end)
    })
}
