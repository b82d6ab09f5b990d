//! A game that people are playing: whose turn it is, and what is kept of it.

use std::path::PathBuf;

use super::NewGame;
use super::coach::{Coach, Lesson};
use super::feats::Feats;
use super::file_watch::FileWatch;
use super::new_game::{Identity, keeps_stars};
use super::tips::Tips;
use crate::file::FileError;
use crate::game::units::seconds;
use crate::game::{Event, Input, Mode, Phase};
use crate::level::{Level, Topic};
use crate::platform::clock::Timestamp;
use crate::platform::disk::Disk;
use crate::platform::fresh_seed;
use crate::replay::{Run, Setup};
use crate::store::{
    Bests, League, LevelFingerprint, SaveInfo, SaveTicket, SavedGame, SetFingerprint, Settings,
    Stars, Store,
};

const SAVE_EVERY: u32 = seconds(4);
/// Outside play there is nothing to see, so a rewind goes this many steps at a time.
const QUICK_REWIND: u32 = 4;

/// What becomes of a game.
pub(super) enum Keeping {
    /// It is saved, and wins scores and stars.
    Saved(SaveTicket),
    /// As `Saved`, but it would replace another game, and so is not saved before the player has served.
    SavedOnceServed(SaveTicket),
    /// One level is being played beside a saved game. It wins stars and bests, and is not saved.
    Practice,
    /// A level is being tried from the editor.
    Test,
    /// Its scores have been entered, so there is nothing left to save.
    Ended,
}

pub struct LiveGame {
    /// One for each of the people taking turns.
    runs: Vec<Run>,
    turn: usize,
    title: String,
    pub(super) keeping: Keeping,
    tips: Tips,
    coach: Coach,
    pub(super) feats: Feats,
    /// The level's bests as they stood when it began, with the turn and the step at which it did.
    bests: Option<((usize, u32), Option<Bests>)>,
    /// As [`NewGame::moves`].
    moves: Option<bool>,
    record_to: Option<PathBuf>,
    watch: Option<FileWatch>,
    steps_since_save: u32,
    lives_lost_before_turn: u32,
    last_input: Input,
    /// When the input last changed.
    played_at: Timestamp,
}

impl LiveGame {
    pub(super) fn new(game: NewGame, replaces: Option<SaveInfo>, store: &mut Store) -> LiveGame {
        let set = game.identify(store);
        if keeps_stars(game.mode) && store.progress().recent.first() != Some(&set) {
            let set = set.clone();
            store.change_progress(move |progress| progress.note_played(&set));
        }
        let keeping = if replaces.is_some() { Keeping::SavedOnceServed } else { Keeping::Saved };
        let keeping = keeping(SaveTicket::new(game.mode, &set, replaces));
        let difficulty = game.difficulty.unwrap_or(store.settings().difficulty);
        let setup = Setup::new(game.mode, difficulty, set.as_str(), game.first_level, game.seed)
            .with_moves(game.moves.unwrap_or(store.settings().moves));
        let runs = vec![
            Run::new(
                Setup { rounds: game.rounds, charter: game.charter, ..setup },
                game.levels
            );
            game.people
        ];
        LiveGame {
            moves: game.moves,
            record_to: game.record_to,
            watch: game.watch.map(|watch| watch.begin(store.disk())),
            ..LiveGame::of_runs(runs, 0, game.title, keeping)
        }
    }

    pub(super) fn continued(game: SavedGame, save: SaveInfo) -> LiveGame {
        let keeping = Keeping::Saved(SaveTicket::new(save.mode, &save.set.clone(), Some(save)));
        let runs = game.runs.into_iter().map(Run::resumed).collect();
        LiveGame {
            played_at: game.played_at,
            ..LiveGame::of_runs(runs, game.turn, game.title, keeping)
        }
    }

    pub(super) fn test_of(level: &Level, settings: &Settings) -> LiveGame {
        let setup = Setup::new(Mode::Campaign, settings.difficulty, "", 0, fresh_seed())
            .with_moves(settings.moves);
        let run = Run::new(setup, std::slice::from_ref(level).into());
        LiveGame::of_runs(vec![run], 0, String::new(), Keeping::Test)
    }

    fn of_runs(runs: Vec<Run>, turn: usize, title: String, keeping: Keeping) -> LiveGame {
        let game = runs[turn].game();
        // A life that has only just been lost still belongs to this turn.
        let just_lost = u32::from(game.phase() == Phase::LifeLost);
        LiveGame {
            lives_lost_before_turn: game.run_totals().lives_lost.saturating_sub(just_lost),
            runs,
            turn,
            title,
            keeping,
            tips: Tips::default(),
            coach: Coach::default(),
            feats: Feats::default(),
            bests: None,
            moves: None,
            record_to: None,
            watch: None,
            steps_since_save: 0,
            last_input: Input::default(),
            played_at: Timestamp::now(),
        }
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn turn(&self) -> usize {
        self.turn
    }

    /// The run whose turn it is.
    pub fn run(&self) -> &Run {
        &self.runs[self.turn]
    }

    /// Of the set.
    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn is_test(&self) -> bool {
        matches!(self.keeping, Keeping::Test)
    }

    pub fn is_finished(&self) -> bool {
        self.runs.iter().all(Run::is_finished)
    }

    /// The tip to show, and how opaque it is.
    pub fn tip(&self) -> Option<(Topic, f32)> {
        self.tips.current()
    }

    /// The move being taught, and how often it has been made.
    pub fn lesson(&self) -> Option<(Lesson, u32)> {
        self.coach.current()
    }

    /// What there is to beat in this level.
    pub fn bests(&self) -> Option<Bests> {
        self.bests?.1
    }

    pub(super) fn look_up_bests(&mut self, store: &Store) {
        let (setup, game) = (self.run().setup(), self.run().game());
        let level = (self.turn, game.level_start().step);
        if self.bests.is_none_or(|(known, _)| known != level) {
            let bests = store.progress().bests(
                &setup.set,
                &LevelFingerprint::of(game.level()),
                League::of(setup),
            );
            self.bests = Some((level, bests));
        }
    }

    /// Tells whether the turn passed, which takes the place of the step.
    pub(super) fn step(&mut self, input: Input, store: &mut Store) -> bool {
        if self.pass_turn() {
            return true;
        }
        if !self.run().takes(&[input]) {
            return false;
        }
        let last = std::mem::replace(&mut self.last_input, input);
        if input != (Input { aids: input.aids, ..last }) {
            self.played_at = Timestamp::now();
            // An automatic serve does not count until the player does something too.
            if let Keeping::SavedOnceServed(ticket) = &self.keeping
                && (input.fire || self.run().game().phase() == Phase::Play)
            {
                self.keeping = Keeping::Saved(ticket.clone());
            }
        }
        if store.settings().is_aided() {
            self.mark_aided();
        }
        let events = self.runs[self.turn].step(&[input]);
        if events.contains(&Event::LevelCleared) {
            self.award_stars(store);
        } else if events.contains(&Event::Retried) {
            // The life has been given back, and so has the turn.
            self.lives_lost_before_turn = self.run().game().run_totals().lives_lost;
        }
        let run = &self.runs[self.turn];
        // One thing at a time.
        self.tips.observe(
            run.game(),
            self.lesson().is_none_or(|(lesson, _)| lesson == Lesson::Strike),
            store,
        );
        if !self.is_test() {
            self.coach.observe(run.game(), run.setup(), store);
            self.feats.observe(run, store);
        }
        self.steps_since_save += 1;
        if self.steps_since_save >= SAVE_EVERY {
            self.save(store);
        }
        false
    }

    fn award_stars(&self, store: &mut Store) {
        let (setup, game) = (self.run().setup(), self.run().game());
        let is_won = game.failure().is_none() && !setup.is_round(game.level_index());
        if !self.is_test() && keeps_stars(setup.mode) && is_won {
            let (set, level, stars) =
                (setup.set.clone(), LevelFingerprint::of(game.level()), Stars::earned(game));
            store.change_progress(move |progress| progress.award(&set, &level, stars));
            if setup.rules.version.fresh_levels && !game.level().is_empty() {
                store.offer_clear(self.run().state());
            }
        }
    }

    /// For a game that has ended.
    pub(super) fn close_feats(&mut self, store: &mut Store) {
        self.runs.iter().for_each(|run| self.feats.close(run, store));
    }

    /// Hands over to the next player if this one's turn has ended. Tells whether it did.
    fn pass_turn(&mut self) -> bool {
        let game = self.run().game();
        let has_lost_life = game.run_totals().lives_lost > self.lives_lost_before_turn;
        let ended = self.run().is_finished() || game.phase() == Phase::Serve && has_lost_life;
        let mut others = (1..self.runs.len()).map(|ahead| (self.turn + ahead) % self.runs.len());
        let Some(next) = others.find(|&next| ended && !self.runs[next].is_finished()) else {
            return false;
        };
        self.runs[self.turn].forget_past();
        self.turn = next;
        self.lives_lost_before_turn = self.run().game().run_totals().lives_lost;
        true
    }

    pub(super) fn mark_aided(&mut self) {
        if !self.run().is_finished() && !matches!(self.keeping, Keeping::Ended) {
            self.runs[self.turn].mark_aided();
        }
    }

    pub(super) fn rewind(&mut self) {
        let run = &mut self.runs[self.turn];
        run.rewind(if run.game().phase() == Phase::Play { 1 } else { QUICK_REWIND });
        self.played_at = Timestamp::now();
    }

    /// The right to its save, if it has one by now.
    pub(super) fn ticket(&self) -> Option<SaveTicket> {
        match &self.keeping {
            Keeping::Saved(ticket) => Some(ticket.clone()),
            Keeping::SavedOnceServed(_) | Keeping::Practice | Keeping::Test | Keeping::Ended => {
                None
            }
        }
    }

    pub(super) fn save(&mut self, store: &mut Store) {
        self.steps_since_save = 0;
        if let Some(ticket) = self.ticket() {
            let (title, runs) = (self.title.clone(), self.runs.iter().map(Run::state).collect());
            let game = SavedGame { title, runs, turn: self.turn, played_at: self.played_at };
            store.save_game(ticket, game);
        }
    }

    /// Writes the record, if one was asked for and has not been written.
    pub(super) fn write_record(&mut self, disk: &Disk) -> Result<(), FileError> {
        self.record_to.take().map_or(Ok(()), |path| self.run().trimmed_record().save(disk, &path))
    }

    /// The same game anew: from the level that it was lost on, where stars are kept.
    pub(super) fn again(&self, store: &mut Store) -> NewGame {
        let (setup, game) = (self.run().setup(), self.run().game());
        let again = if matches!(setup.mode, Mode::Endless | Mode::Daily) && self.watch.is_none() {
            NewGame::of_mode(setup.mode, store)
        } else {
            let goes_on = keeps_stars(setup.mode) && game.phase() != Phase::Won;
            let reached = game.level_index() + usize::from(setup.is_round(game.level_index()));
            let skipped = if goes_on { reached.min(game.levels().len() - 1) } else { 0 };
            let levels = game.levels().slice(skipped..game.levels().len());
            let Setup { set, first_level, rounds, .. } = setup.skipping(skipped);
            NewGame {
                first_level: first_level as usize,
                rounds,
                watch: self.watch.clone(),
                ..NewGame::of_levels(setup.mode, Identity::Known(set), &self.title, levels)
            }
        };
        NewGame {
            people: self.runs.len(),
            difficulty: Some(setup.difficulty),
            moves: self.moves,
            ..again
        }
    }

    /// Starts a new game from the level in play if its file now draws it differently. Tells whether it did.
    pub(super) fn reload(&mut self, store: &mut Store) -> Result<bool, FileError> {
        let is_finished = self.is_finished();
        let Some(watch) = self.watch.as_mut().filter(|_| !is_finished) else { return Ok(false) };
        let (setup, game) = (self.runs[self.turn].setup(), self.runs[self.turn].game());
        let index = setup.level_number(game) - 1;
        let Some(set) = watch.look(store.disk(), index)? else { return Ok(false) };
        store.id_if_known(&SetFingerprint::of(&set, Some(watch.path())));
        // A level that has only moved, as when another is put before it, plays on.
        if set.levels.contains(game.level()) {
            return Ok(false);
        }
        let first = index.min(set.levels.len() - 1);
        let setup = Setup { first_level: first as u32, ..setup.clone() };
        self.save(store);
        if let Some(ticket) = self.ticket() {
            self.keeping = Keeping::SavedOnceServed(ticket);
        }
        self.runs.fill(Run::new(setup, set.levels[first..].into()));
        (self.lives_lost_before_turn, self.bests) = (0, None);
        Ok(true)
    }
}
