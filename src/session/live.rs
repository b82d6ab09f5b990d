//! A game that people are playing: whose turn it is, and what is kept of it.

use std::path::PathBuf;

use super::NewGame;
use super::coach::{Coach, Lesson};
use super::feats::Feats;
use super::file_watch::FileWatch;
use super::new_game::{Identity, Origin, keeps_stars};
use super::tips::Tips;
use crate::autoplay::Autoplayer;
use crate::file::FileError;
use crate::game::units::seconds;
use crate::game::{Aids, Event, Input, MAX_PLAYERS, Mode, Phase, Rules};
use crate::level::{Level, LevelSet, Topic};
use crate::platform::clock::{Date, Timestamp};
use crate::platform::disk::Disk;
use crate::platform::game_seed;
use crate::replay::{Challenge, Person, Run, RunState, Setup};
use crate::store::{
    Bests, Clear, League, LevelFingerprint, SaveInfo, SaveTicket, SavedGame, SetFingerprint,
    Settings, Stars, Store, credited,
};

const SAVE_EVERY: u32 = seconds(4);
/// Outside play there is nothing to see, so a rewind goes this many steps at a time.
const QUICK_REWIND: u32 = 4;

/// What becomes of a game.
pub(super) enum Keeping {
    /// It is saved, and wins scores and stars.
    Saved(SaveTicket),
    /// As `Saved`, but only once the player has served. Until then, Continue should open the
    /// earlier game of the same mode and set.
    SavedOnceServed,
    /// A race on a level where the player has a best. It wins stars and bests, and is not saved.
    Practice,
    /// A race on someone else's level or rules.
    Nothing,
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
    origin: Origin,
    /// For each paddle that is the computer's.
    computers: Vec<Option<Autoplayer>>,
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
    last_inputs: [Input; MAX_PLAYERS],
    /// When the input last changed.
    played_at: Timestamp,
    /// See [`SavedGame::activity`].
    activity: u64,
    /// The bests that this game has set, each with the turn of the player who set it.
    new_bests: Vec<(usize, Clear)>,
}

impl LiveGame {
    pub(super) fn new(game: NewGame, store: &mut Store) -> LiveGame {
        let set = game.identify(store);
        let is_unfinished_save = |save: SaveInfo| save.is_of(game.mode, &set) && !save.is_over;
        let keeping = match &game.origin {
            Origin::Race(challenge) if is_fair(challenge, store) => Keeping::Practice,
            Origin::Race(_) => Keeping::Nothing,
            _ if store.saves().list().into_iter().flatten().any(is_unfinished_save) => {
                Keeping::SavedOnceServed
            }
            Origin::Own | Origin::Guest(_) => Keeping::Saved(SaveTicket::for_new_game()),
        };
        if matches!(game.origin, Origin::Own)
            && keeps_stars(game.mode)
            && store.progress().recent.first() != Some(&set)
        {
            let set = set.clone();
            store.change_progress(move |progress| progress.note_played(&set));
        }
        let runs = vec![Run::new(game.setup(&set, store.settings()), game.levels); game.turns];
        LiveGame {
            moves: game.moves,
            record_to: game.record_to,
            origin: game.origin,
            watch: game.watch.map(|watch| watch.begin(store.disk())),
            ..LiveGame::of_runs(runs, 0, game.title, keeping)
        }
    }

    pub(super) fn continued(game: SavedGame, save: SaveInfo) -> LiveGame {
        let keeping = Keeping::Saved(SaveTicket::continuing(save));
        let runs = game.runs.into_iter().map(Run::resumed).collect();
        LiveGame {
            played_at: game.played_at,
            ..LiveGame::of_runs(runs, game.turn, game.title, keeping)
        }
    }

    pub(super) fn test_of(level: &Level, settings: &Settings) -> LiveGame {
        let setup = Setup::new(Mode::Campaign, settings.difficulty, "", 0, game_seed())
            .with_moves(settings.moves);
        let run = Run::new(setup, std::slice::from_ref(level).into());
        LiveGame::of_runs(vec![run], 0, String::new(), Keeping::Test)
    }

    fn of_runs(runs: Vec<Run>, turn: usize, title: String, keeping: Keeping) -> LiveGame {
        let game = runs[turn].game();
        // A life that has only just been lost still belongs to this turn.
        let just_lost = u32::from(game.phase() == Phase::LifeLost);
        let setup = runs[turn].setup();
        let computer = |(seat, person): (usize, &Person)| match *person {
            Person::Computer(computer) => {
                Some(Autoplayer::at_seat(seat, computer.into(), Aids::USUAL, setup))
            }
            Person::Named(_) => None,
        };
        LiveGame {
            origin: Origin::Own,
            computers: setup.people.iter().enumerate().map(computer).collect(),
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
            last_inputs: Default::default(),
            played_at: Timestamp::now(),
            activity: 0,
            new_bests: Vec::new(),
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

    /// Whether it has a save, or can have one. A race and a level tried from the editor cannot.
    pub fn can_be_saved(&self) -> bool {
        matches!(self.keeping, Keeping::Saved(_) | Keeping::SavedOnceServed)
    }

    /// The pasted set that is being played, if it is one.
    pub fn guest_set(&self) -> Option<&LevelSet> {
        if let Origin::Guest(set) = &self.origin { Some(set) } else { None }
    }

    /// What is being raced, if anything is.
    pub fn challenge(&self) -> Option<&Challenge> {
        if let Origin::Race(challenge) = &self.origin { Some(challenge) } else { None }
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
    pub(super) fn step(&mut self, mut inputs: [Input; MAX_PLAYERS], store: &mut Store) -> bool {
        if self.pass_turn() {
            return true;
        }
        if !self.run().takes(&inputs) {
            return false;
        }
        self.note_activity(inputs);
        if store.settings().is_aided() {
            self.mark_aided();
        }
        for (input, computer) in inputs.iter_mut().zip(&mut self.computers) {
            if let Some(computer) = computer {
                *input = computer.input(self.runs[self.turn].game());
            }
        }
        let events = self.runs[self.turn].step(&inputs);
        let is_milestone = events.iter().any(is_milestone);
        if events.contains(&Event::LevelCleared) {
            self.award_stars(store);
        } else if events.contains(&Event::Retried) {
            // The life has been given back, and so has the turn.
            self.lives_lost_before_turn = self.run().game().run_totals().lives_lost;
        }
        let run = &self.runs[self.turn];
        // One thing at a time.
        let is_free = self.lesson().is_none_or(|(lesson, _)| lesson == Lesson::Strike);
        self.tips.observe(run.game(), is_free && !run.game().is_versus(), store);
        if self.counts() {
            self.coach.observe(run.game(), run.setup(), store);
            self.feats.observe(run, store);
            note_daily_played(run, store);
        }
        self.steps_since_save += 1;
        if is_milestone || self.steps_since_save >= SAVE_EVERY {
            self.save(store);
        }
        false
    }

    /// A change of input shows that someone is playing.
    fn note_activity(&mut self, inputs: [Input; MAX_PLAYERS]) {
        let last = std::mem::replace(&mut self.last_inputs, inputs);
        if inputs.iter().zip(last).any(|(&input, last)| input != Input { aids: input.aids, ..last })
        {
            self.note_played();
            // An automatic serve does not count until the player does something too.
            if inputs.iter().any(|input| input.fire) || self.run().game().phase() == Phase::Play {
                self.begin_saving();
            }
        }
    }

    fn note_played(&mut self) {
        self.played_at = Timestamp::now();
        self.activity += 1;
    }

    fn begin_saving(&mut self) {
        if matches!(self.keeping, Keeping::SavedOnceServed) {
            self.keeping = Keeping::Saved(SaveTicket::for_new_game());
        }
    }

    /// Whether it wins stars, bests and achievements.
    fn counts(&self) -> bool {
        !matches!(self.keeping, Keeping::Test | Keeping::Nothing) && !self.run().game().is_versus()
    }

    fn award_stars(&mut self, store: &mut Store) {
        let (setup, game) = (self.run().setup(), self.run().game());
        let is_won = game.failure().is_none() && !setup.is_round(game.level_index());
        if self.counts() && keeps_stars(setup.mode) && is_won {
            let (set, level, stars) =
                (setup.set.clone(), LevelFingerprint::of(game.level()), Stars::earned(game));
            store.change_progress(move |progress| progress.award(&set, &level, stars));
            if setup.rules.version.fresh_levels && !game.level().is_empty() {
                let best = store.offer_clear(self.run().state());
                self.new_bests.extend(best.map(|clear| (self.turn, clear)));
            }
        }
    }

    /// Puts a player's name on their run and on the bests that it set.
    pub(super) fn credit(&mut self, player: usize, name: &str, store: &mut Store) {
        let state = self.runs[player].state();
        self.runs[player] =
            Run::resumed(RunState { record: credited(state.record, name), ..state });
        for (_, clear) in self.new_bests.extract_if(.., |(turn, _)| *turn == player) {
            store.credit_clear(clear, name.to_owned());
        }
    }

    /// For a game that has ended.
    pub(super) fn close_feats(&mut self, store: &mut Store) {
        if self.counts() {
            self.runs.iter().for_each(|run| self.feats.close(run, store));
        }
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
        self.note_played();
    }

    /// The right to its save, if it has one by now.
    pub(super) fn ticket(&self) -> Option<SaveTicket> {
        match &self.keeping {
            Keeping::Saved(ticket) => Some(ticket.clone()),
            Keeping::SavedOnceServed
            | Keeping::Practice
            | Keeping::Nothing
            | Keeping::Test
            | Keeping::Ended => None,
        }
    }

    pub(super) fn save(&mut self, store: &mut Store) {
        self.steps_since_save = 0;
        if let Some(ticket) = self.ticket() {
            store.save_game(ticket, self.saved_game());
        }
    }

    /// Saves because the player has asked to, which makes this the game that Continue opens.
    pub(super) fn save_now(&mut self, store: &mut Store) -> Result<(), FileError> {
        self.note_played();
        self.begin_saving();
        self.ticket().map_or(Ok(()), |ticket| store.save_game_now(&ticket, &self.saved_game()))
    }

    fn saved_game(&self) -> SavedGame {
        SavedGame {
            title: self.title.clone(),
            runs: self.runs.iter().map(Run::state).collect(),
            turn: self.turn,
            played_at: self.played_at,
            activity: self.activity,
        }
    }

    /// Writes the record, if one was asked for and has not been written.
    pub(super) fn write_record(&mut self, disk: &Disk) -> Result<(), FileError> {
        self.record_to.take().map_or(Ok(()), |path| self.run().trimmed_record().save(disk, &path))
    }

    /// The same game anew: from the level that it was lost on, where stars are kept.
    pub(super) fn again(&self, store: &mut Store) -> NewGame {
        if let Origin::Race(challenge) = &self.origin
            && let Some(race) = NewGame::race(challenge.clone())
        {
            return race;
        }
        let (setup, game) = (self.run().setup(), self.run().game());
        let again = if matches!(setup.mode, Mode::Endless | Mode::Daily) && self.watch.is_none() {
            // A stored game of the first Daily was Endless with the date for its seed.
            NewGame::of_mode(Mode::Endless, store)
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
            turns: self.runs.len(),
            pair: setup.people.clone().try_into().ok(),
            origin: self.origin.clone(),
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
        if set.levels.contains(&game.levels().level(game.level_index())) {
            return Ok(false);
        }
        let first = index.min(set.levels.len() - 1);
        let last = if game.is_versus() { first } else { set.levels.len() - 1 };
        let setup = Setup { first_level: first as u32, ..setup.clone() };
        self.save(store);
        if self.can_be_saved() {
            self.keeping = Keeping::SavedOnceServed;
        }
        self.runs.fill(Run::new(setup, set.levels[first..=last].into()));
        (self.lives_lost_before_turn, self.bests) = (0, None);
        self.computers.iter_mut().flatten().for_each(Autoplayer::reset);
        Ok(true)
    }
}

/// Whether to save at once after `event`. No steps run while a player chooses, so the next
/// autosave could be minutes away.
fn is_milestone(event: &Event) -> bool {
    matches!(event, Event::LevelCleared | Event::Picked | Event::LevelStarted | Event::GameOver)
}

/// Counts today toward the streak once today's Daily is under way.
fn note_daily_played(run: &Run, store: &mut Store) {
    let game = run.game();
    let is_daily = game.voyage().is_some_and(|voyage| voyage.charter().terms.is_daily);
    let date = Date(run.setup().seed);
    let is_new = is_daily && game.phase() == Phase::Play && !store.logbook().has_played_daily(date);
    if is_new && date == Date::today_utc() {
        store.change_logbook(move |logbook| logbook.note_daily_played(date));
    }
}

/// Whether a race of this record may set a best: the player has one there, under the same rules.
fn is_fair(Challenge { record, labels, .. }: &Challenge, store: &Store) -> bool {
    let Setup { mode, difficulty, rules, .. } = record.setup;
    let usual = Setup::new(mode, difficulty, "", 0, 0).with_moves(rules.moves.is_some()).rules;
    let level = LevelFingerprint::of(&record.levels.level(0));
    rules == Rules { version: rules.version, lives: rules.lives, ..usual }
        && labels.true_mode().is_some()
        && labels.difficulty.is_some()
        && store.progress().bests(&record.setup.set, &level, League::of(&record.setup)).is_some()
}
