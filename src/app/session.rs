//! A game that people are playing: whose turn it is, and what is kept of it.

use std::path::{Path, PathBuf};

use super::tips::Tips;
use super::watch::Watch;
use crate::file::FileError;
use crate::game::units::seconds;
use crate::game::{Difficulty, Event, Input, Mode, Phase};
use crate::level::{LevelSet, Playlist};
use crate::replay::{Run, Setup, builtin_set, fresh_seed, today};
use crate::store::{Stars, Store};

const SAVE_EVERY: u32 = seconds(4);

/// A game to be started.
#[derive(Clone)]
pub struct Order {
    pub mode: Mode,
    /// The title under which scores and progress are kept.
    pub set: String,
    /// The set's levels from `first_level` on.
    pub levels: Playlist,
    pub first_level: usize,
    pub seed: u64,
    pub players: usize,
    /// `None` for the one in the settings.
    pub difficulty: Option<Difficulty>,
    /// The set's file, to be read again when it changes.
    pub path: Option<PathBuf>,
    pub record_to: Option<PathBuf>,
}

impl Order {
    pub fn new(mode: Mode, set: &LevelSet, first_level: usize, path: Option<&Path>) -> Order {
        let (levels, path) = (set.levels[first_level..].into(), path.map(Path::to_owned));
        Order {
            mode,
            set: set_name(set, path.is_some()),
            levels,
            first_level,
            seed: fresh_seed(),
            players: 1,
            difficulty: None,
            path,
            record_to: None,
        }
    }

    /// A mode on its own levels: from the furthest one reached, where progress is kept.
    pub fn for_mode(mode: Mode, store: &Store) -> Order {
        let seed = if mode == Mode::Daily { today() } else { fresh_seed() };
        let set = builtin_set(mode, seed);
        let reached = store.progress().reached(&set.title);
        Order {
            seed,
            ..Order::new(mode, &set, if reached < set.levels.len() { reached } else { 0 }, None)
        }
    }
}

/// The name of a set's scores and progress. A file cannot take that of a built-in set.
pub fn set_name(set: &LevelSet, from_file: bool) -> String {
    let taken = from_file && set.title.parse::<Mode>().is_ok();
    if taken { format!("{} (file)", set.title) } else { set.title.clone() }
}

fn keeps_progress(mode: Mode) -> bool {
    matches!(mode, Mode::Campaign | Mode::Swarm)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stakes {
    /// It is saved, and wins scores and stars.
    Kept,
    /// A level is being tried from the editor.
    Test,
    /// Its scores have been entered, so there is nothing left to save.
    Settled,
}

pub struct Session {
    /// One for each player.
    pub runs: Vec<Run>,
    pub turn: usize,
    pub stakes: Stakes,
    pub tips: Tips,
    record_to: Option<PathBuf>,
    watched: Option<Watch>,
    steps_since_save: u32,
    lives_lost_before_turn: u32,
}

impl Session {
    pub fn new(order: Order, store: &Store) -> Session {
        let difficulty = order.difficulty.unwrap_or(store.settings().difficulty);
        let setup = Setup::new(order.mode, difficulty, &order.set, order.first_level, order.seed);
        let runs = vec![Run::new(setup, order.levels); order.players];
        let watched = order.path.map(Watch::new);
        Session { record_to: order.record_to, watched, ..Session::resumed(runs, 0) }
    }

    pub fn resumed(runs: Vec<Run>, turn: usize) -> Session {
        let game = runs[turn].game();
        // A life that has only just been lost still belongs to this turn.
        let lives_lost_before_turn =
            game.run_totals().lives_lost - u32::from(game.phase() == Phase::LifeLost);
        Session {
            lives_lost_before_turn,
            runs,
            turn,
            stakes: Stakes::Kept,
            tips: Tips::default(),
            record_to: None,
            watched: None,
            steps_since_save: 0,
        }
    }

    pub fn run(&self) -> &Run {
        &self.runs[self.turn]
    }

    pub fn is_finished(&self) -> bool {
        self.runs.iter().all(Run::is_finished)
    }

    /// Where the level in play stands in its set, from 0.
    pub fn level_index(&self) -> usize {
        self.run().setup().first_level as usize + self.run().game().level_index()
    }

    pub fn step(&mut self, input: Input, store: &mut Store) {
        let run = &mut self.runs[self.turn];
        if run.is_finished() {
            return;
        }
        if store.settings().is_aided() {
            run.mark_aided();
        }
        let cleared = run.step(&[input]).contains(&Event::LevelCleared);
        self.tips.observe(run.game(), store);
        if cleared && self.stakes == Stakes::Kept && keeps_progress(run.setup().mode) {
            let (set, stars, index) =
                (run.setup().set.clone(), Stars::earned(run.game()), self.level_index());
            store.change_progress(move |progress| progress.award(&set, index, stars));
        }
        self.steps_since_save += 1;
        if self.steps_since_save >= SAVE_EVERY {
            self.steps_since_save = 0;
            self.save(store);
        }
    }

    pub fn mark_aided(&mut self) {
        self.runs[self.turn].mark_aided();
    }

    pub fn rewind(&mut self) {
        let run = &mut self.runs[self.turn];
        // Quickly through the waits, which have nothing to see.
        run.rewind(if run.game().phase() == Phase::Play { 1 } else { 4 });
    }

    /// Hands over to the next player if this one's turn has ended. Tells whether it did.
    pub fn pass_turn(&mut self) -> bool {
        let game = self.run().game();
        let ended = self.run().is_finished()
            || game.phase() == Phase::Serve
                && game.run_totals().lives_lost > self.lives_lost_before_turn;
        let mut others = (1..self.runs.len()).map(|ahead| (self.turn + ahead) % self.runs.len());
        let Some(next) = others.find(|&next| ended && !self.runs[next].is_finished()) else {
            return false;
        };
        self.runs[self.turn].forget_past();
        self.turn = next;
        self.lives_lost_before_turn = self.run().game().run_totals().lives_lost;
        true
    }

    pub fn save(&self, store: &Store) {
        if self.stakes == Stakes::Kept {
            store.save_game(self.runs.iter().map(Run::record).collect(), self.turn);
        }
    }

    /// Writes the save, and the record if one was asked for.
    pub fn put_away(&self, store: &Store) -> Result<(), FileError> {
        self.save(store);
        self.record_to.as_ref().map_or(Ok(()), |path| self.run().replay().save(path))
    }

    /// The same game anew: from the level that it was lost on, where progress is kept.
    pub fn again(&self, store: &Store) -> Order {
        let (setup, game) = (self.run().setup(), self.run().game());
        if matches!(setup.mode, Mode::Endless | Mode::Daily) {
            return Order {
                players: self.runs.len(),
                difficulty: Some(setup.difficulty),
                ..Order::for_mode(setup.mode, store)
            };
        }
        let skipped = if keeps_progress(setup.mode) && game.phase() != Phase::Won {
            game.level_index()
        } else {
            0
        };
        Order {
            mode: setup.mode,
            set: setup.set.clone(),
            levels: game.levels().slice(skipped..usize::MAX),
            first_level: setup.first_level as usize + skipped,
            seed: fresh_seed(),
            players: self.runs.len(),
            difficulty: Some(setup.difficulty),
            path: self.watched.as_ref().map(|watch| watch.path.clone()),
            record_to: None,
        }
    }

    /// Starts a new game from the level in play if its file now draws it differently. Tells whether it did.
    pub fn reload(&mut self) -> Result<bool, FileError> {
        let index = self.level_index();
        let Some(set) = self.watched.as_mut().map(Watch::latest).transpose()?.flatten() else {
            return Ok(false);
        };
        let first = index.min(set.levels.len() - 1);
        if set.levels[first] == *self.runs[self.turn].game().level() {
            return Ok(false);
        }
        let setup = Setup { first_level: first as u32, ..self.runs[self.turn].setup().clone() };
        self.runs.fill(Run::new(setup, set.levels[first..].into()));
        self.lives_lost_before_turn = 0;
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::SystemTime;

    use super::*;
    use crate::game::Steer;
    use crate::level;

    fn session_on(folder: &Path, bricks: &str, players: usize) -> (Session, Store) {
        let path = folder.join("set.toml");
        fs::write(&path, format!("version = 1\n[[level]]\nbricks = '{bricks}'\n")).unwrap();
        let order = Order {
            seed: 1,
            players,
            ..Order::new(Mode::Campaign, &level::load(&path).unwrap().set, 0, Some(&path))
        };
        let store = Store::open(Some(folder));
        (Session::new(order, &store), store)
    }

    #[test]
    fn players_take_turns_a_life_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let (mut session, mut store) = session_on(folder.path(), "33333333333333", 3);
        let mut turns = vec![session.turn];
        while !session.is_finished() {
            session.step(Input { steer: Steer::Left, fire: true, ..Input::default() }, &mut store);
            if session.pass_turn() {
                turns.push(session.turn);
            }
        }
        assert_eq!(turns, [0, 1, 2].repeat(5));
    }

    #[test]
    fn a_crash_costs_no_more_than_a_few_seconds() {
        let folder = tempfile::tempdir().unwrap();
        let (mut session, mut store) = session_on(folder.path(), "r", 1);
        (0..seconds(11)).for_each(|_| session.step(Input::default(), &mut store));
        assert_eq!(store.saved_game().records().unwrap()[0].steps(), seconds(8));
    }

    #[test]
    fn a_level_starts_again_when_its_file_changes_and_plays_on_if_that_is_broken() {
        let folder = tempfile::tempdir().unwrap();
        let (mut session, _store) = session_on(folder.path(), "r", 1);
        let mut rewrite = |text: &str, age: u64| {
            let path = folder.path().join("set.toml");
            fs::write(&path, text).unwrap();
            let then = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(age);
            fs::File::options().write(true).open(path).unwrap().set_modified(then).unwrap();
            (
                session.reload().map_err(|error| error.fault.line),
                session.run().game().bricks().left(),
            )
        };
        assert_eq!(rewrite("version = 1\n[[level]]\nbricks = 'rrr'", 10), (Ok(true), 3));
        assert_eq!(rewrite("version = 1\n[[level]]\nbricks = 'rr", 20), (Err(Some(3)), 3));
        assert_eq!(
            rewrite("version = 1 # the same\n[[level]]\nbricks = 'rrr'", 30),
            (Ok(false), 3)
        );
    }
}
