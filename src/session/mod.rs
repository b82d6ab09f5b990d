//! Everything that is decided about play, with no window: which game is on the field,
//! whose turn it is, and what is saved, scored and starred.
//!
//! Screens read a [`Session`] and ask things of it. They decide none of this themselves.

mod coach;
mod feats;
mod file_watch;
mod library;
mod live;
mod new_game;
mod results;
mod sharing;
mod source;
#[cfg(test)]
mod tests;
mod themes;
mod tips;
mod voyages;

pub use coach::Lesson;
pub use feats::FEATS;
pub use library::{Library, LibrarySet, Shelf};
pub use live::LiveGame;
pub use new_game::NewGame;
pub use results::{Epilogue, NameRequest};
pub use source::Source;
pub use themes::place_of;
pub use voyages::Landfall;

use crate::file::FileError;
use crate::game::units::millis;
use crate::game::{Event, Game, Input, MAX_PLAYERS, Mode, Phase};
use crate::language::tr;
use crate::level::{Level, builtin};
use crate::platform::jobs::Task;
use crate::replay::{Record, Setup};
use crate::store::{Backup, Loaded, SaveInfo, Settings, Store};
use source::{Demo, Viewing};

const REWIND_SPEED: f32 = 2.0;
/// Time slows to this much of its speed, this long before the last brick breaks.
const SLOW_MOTION: f32 = 0.22;
const SLOW_MOTION_STEPS: u32 = millis(200);
/// No more balls than this are followed to foresee that.
const SLOW_MOTION_BALLS: usize = 64;

/// How time runs on the field. The top screen sets it anew in each frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tempo {
    Paused,
    /// At this many times the usual speed.
    Forward(f32),
    Rewinding,
    /// One step, and then paused.
    OneStep,
}

/// A press that comes from a screen, and not from the controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// From a cleared level.
    GoOn,
    Retry,
    /// The upgrade or the way at this index.
    Choose(u8),
}

/// Something that the player should be told.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Info(String),
    /// It goes to standard error too.
    Trouble(String),
}

/// A save that is being read.
pub struct Continuing(Task<Loaded>);

pub enum ContinueState {
    /// With how much is done, from 0 to 1.
    Loading(f32),
    Ready,
    /// A notice says why.
    Failed,
}

pub struct Session {
    store: Store,
    source: Source,
    pub tempo: Tempo,
    lens: bool,
    /// What a screen has asked of the next step.
    request: Option<Request>,
    /// The field has changed other than by a step.
    jumped: bool,
    notices: Vec<Notice>,
    /// Why the record that `--record` asked for could not be written.
    record_failure: Option<FileError>,
}

impl Session {
    /// It starts with the demo on the field.
    pub fn new(store: Store) -> Session {
        Session {
            store,
            source: Source::Demo(Demo::new()),
            tempo: Tempo::Paused,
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
        self.note_what_is_shown();
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.store.change_settings(change);
        self.note_what_is_shown();
    }

    fn note_what_is_shown(&mut self) {
        let Source::Live(live) = &mut self.source else { return };
        live.look_up_bests(&self.store);
        // The lens and the aim line show the ball's path, even while the game is paused.
        if self.lens || self.store.settings().aim_line {
            live.mark_aided();
        }
    }

    /// How many times faster than usual steps should come.
    pub fn speed(&self) -> f32 {
        match self.tempo {
            Tempo::Paused | Tempo::OneStep => 0.0,
            Tempo::Forward(speed) => speed,
            Tempo::Rewinding => REWIND_SPEED,
        }
    }

    /// Lets time run at `speed`, or in slow motion if the last brick is about to break.
    pub fn run_at(&mut self, speed: f32) {
        let is_slow = !self.settings().reduced_motion && is_about_to_clear(self.game());
        self.tempo = Tempo::Forward(if is_slow { speed * SLOW_MOTION } else { speed });
    }

    /// Makes a press in the next step, which comes even if the game is paused.
    pub fn ask(&mut self, request: Request) {
        (self.request, self.tempo) = (Some(request), Tempo::OneStep);
    }

    /// A match has none, since each could undo the other's goals.
    pub fn can_rewind(&self) -> bool {
        self.live().is_some() && !self.game().is_versus()
    }

    /// Whether two people have a paddle each.
    pub fn is_pair(&self) -> bool {
        self.live().is_some() && self.setup().human_seats().len() > 1
    }

    pub fn can_retry(&self) -> bool {
        let retry = Input { retry: true, ..Input::default() };
        self.game().rules().retry && self.live().is_some_and(|live| live.run().takes(&[retry]))
    }

    /// Runs one step, with an input for each paddle. Returns the game if it went forward, and so has events to show and sound.
    pub fn step(&mut self, given: &[Input]) -> Option<&Game> {
        let mut inputs: [Input; MAX_PLAYERS] =
            std::array::from_fn(|seat| given.get(seat).copied().unwrap_or_default());
        let input = &mut inputs[0];
        match self.request.take() {
            Some(Request::GoOn) => input.fire = true,
            Some(Request::Retry) => input.retry = true,
            Some(Request::Choose(choice)) => input.choice = Some(choice),
            None => {}
        }
        let before = self.game().steps();
        match &mut self.source {
            Source::Live(live) if self.tempo == Tempo::Rewinding => live.rewind(),
            Source::Live(live) => self.jumped |= live.step(inputs, &mut self.store),
            Source::Replay(viewing) => viewing.step(),
            Source::Demo(demo) => self.jumped |= demo.step(),
        }
        self.note_what_is_shown();
        Some(self.game()).filter(|game| game.steps() == before + 1)
    }

    /// Tells, once, that the field has changed other than by a step.
    pub fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.jumped)
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        if let Source::Live(live) = &mut self.source {
            self.notices.extend(live.feats.take_news().map(Notice::Info));
        }
        self.notices.extend(self.store.take_notices().into_iter().map(Notice::Trouble));
        std::mem::take(&mut self.notices)
    }

    /// The saves that can be continued, the last played first. Any other is told of.
    pub fn saves(&mut self) -> Vec<SaveInfo> {
        let saves = self.store.saves().list().into_iter();
        saves.filter_map(|save| save.map_err(|error| self.store.reject_save(error)).ok()).collect()
    }

    /// Starts a game. Any earlier game of its mode and set stays among the saves.
    pub fn start(&mut self, mut game: NewGame) {
        self.notices.extend(game.notice.take().map(Notice::Info));
        // The game on the field may be that earlier game.
        self.save();
        let live = LiveGame::new(game, &mut self.store);
        if matches!(live.keeping, live::Keeping::SavedOnceServed) {
            let text = tr("This is a new game. Your earlier one is under More, Saved games.");
            self.notices.push(Notice::Info(text.into()));
        }
        self.show(Source::Live(live));
    }

    /// Saves the game on the field, and returns once it is on disk. A pasted set is kept too,
    /// since the player would have no other way back to it.
    pub fn save_now(&mut self) -> Result<(), FileError> {
        let Source::Live(live) = &mut self.source else { return Ok(()) };
        live.save_now(&mut self.store)?;
        if let Some(set) = live.guest_set().cloned() {
            self.keep_set(&set)?;
        }
        Ok(())
    }

    /// Saves the game on the field, so that another can take its place. Returns false if a
    /// game is under way that could not be saved.
    pub fn secure_game(&mut self) -> bool {
        let Source::Live(live) = &mut self.source else { return true };
        match live.keeping {
            live::Keeping::Saved(_) => live.save_now(&mut self.store).is_ok(),
            live::Keeping::Practice | live::Keeping::Nothing => live.is_finished(),
            live::Keeping::SavedOnceServed | live::Keeping::Test | live::Keeping::Ended => true,
        }
    }

    /// Takes in what another copy of the game has stored.
    pub fn refresh(&mut self) {
        self.store.refresh();
    }

    /// All that the player has, with the game on the field as it now is.
    pub fn backup(&mut self) -> Result<Backup, FileError> {
        self.save();
        self.store.backup()
    }

    /// Merges a backup into what the player has. Returns whether it held anything new.
    pub fn import(&mut self, backup: Backup) -> Result<bool, FileError> {
        let has_changed = self.store.import(backup)?;
        self.follow_theme_files();
        self.note_what_is_shown();
        Ok(has_changed)
    }

    /// Plays a level for its author. Nothing of it is kept.
    pub fn try_level(&mut self, level: &Level) {
        self.show(Source::Live(LiveGame::test_of(level, self.settings())));
    }

    /// A mode on its own levels: from the furthest one reached, where stars are kept.
    pub fn game_of(&mut self, mode: Mode) -> NewGame {
        NewGame::of_mode(mode, &mut self.store)
    }

    /// The game on the field, anew.
    pub fn game_again(&mut self) -> Option<NewGame> {
        if let Some(voyage) = self.game().voyage() {
            let pair = self.setup().people.clone().try_into().ok();
            let setup = self.setup().clone();
            let terms = voyage.charter().terms.clone();
            let mut game = self.voyage_like(&terms, setup.rules.moves.is_some());
            game.difficulty = Some(setup.difficulty);
            return Some(match pair {
                Some(pair) => game.for_two(pair),
                None => game,
            });
        }
        let Source::Live(live) = &self.source else { return None };
        Some(live.again(&mut self.store))
    }

    /// The match on the field anew, in the built-in arena after its own.
    pub fn next_match(&mut self) -> Option<NewGame> {
        let (again, arenas) = (self.game_again()?, builtin::arenas());
        let next = NewGame::new(
            Mode::Versus,
            &arenas,
            (again.first_level + 1) % arenas.levels.len(),
            None,
        );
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
                self.show(Source::Live(LiveGame::continued(game, save)));
                ContinueState::Ready
            }
            Some(Err(error)) => {
                self.store.reject_save(error);
                ContinueState::Failed
            }
        }
    }

    pub fn show_replay(&mut self, record: Record) {
        self.show(Source::Replay(Viewing::new(record)));
    }

    /// Moves the replay toward `step` for a moment. Tells whether it has further to go.
    pub fn seek(&mut self, step: u32) -> bool {
        let Source::Replay(viewing) = &mut self.source else { return false };
        self.jumped = true;
        viewing.seek(step)
    }

    pub fn show_demo(&mut self) {
        if !self.is_demo() {
            self.show(Source::Demo(Demo::new()));
        }
    }

    /// Starts the level again if its file has changed.
    pub fn follow_level_file(&mut self) {
        let Source::Live(live) = &mut self.source else { return };
        match live.reload(&mut self.store) {
            Ok(false) => {}
            Ok(true) => {
                let text = tr("The level has changed in its file, so a new game starts from it.");
                self.notices.push(Notice::Info(text.into()));
                self.jumped = true;
            }
            Err(error) => self.notices.push(Notice::Trouble(error.to_string())),
        }
    }

    pub fn pause(&mut self) {
        self.tempo = Tempo::Paused;
        self.save();
    }

    /// Puts all on disk, for the last time. Returns why `--record` could not be written, if so.
    pub fn close(&mut self) -> Option<FileError> {
        self.put_away();
        self.store.flush();
        self.record_failure.take()
    }

    fn save(&mut self) {
        if let Source::Live(live) = &mut self.source {
            live.save(&mut self.store);
        }
    }

    fn put_away(&mut self) {
        self.save();
        if let Source::Live(live) = &mut self.source
            && let Err(error) = live.write_record(self.store.disk())
        {
            self.notices.push(Notice::Trouble(error.to_string()));
            self.record_failure = Some(error);
        }
    }

    fn show(&mut self, source: Source) {
        self.put_away();
        self.store.refresh();
        (self.source, self.tempo, self.lens, self.jumped) = (source, Tempo::Paused, false, true);
        self.note_what_is_shown();
    }
}

fn is_about_to_clear(game: &Game) -> bool {
    let nearly_done = game.fight().map_or(game.bricks().left() == 1, |fight| fight.health == 1);
    if !nearly_done || game.is_versus() || game.phase() != Phase::Play {
        return false;
    }
    let is_end = |event: &Event| matches!(event, Event::LevelCleared | Event::GuardianBeaten);
    let mut future = game.lookahead(SLOW_MOTION_BALLS);
    (0..SLOW_MOTION_STEPS).any(|_| {
        future.step();
        future.events().iter().any(is_end)
    })
}
