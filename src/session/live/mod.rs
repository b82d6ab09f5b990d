//! A game that people are playing: whose turn it is, and how it is saved.

mod progress;

use std::path::PathBuf;

use super::achievements::AchievementTracker;
use super::file_watch::FileWatch;
use super::new_game::{Origin, SetIdentity};
use super::tips::Tips;
use super::tutorial::{Lesson, Tutorial};
use super::{NewGame, game_seed};
use crate::autoplay::Autoplayer;
use crate::file::FileError;
use crate::game::{Aids, Event, Input, MAX_PLAYERS, Mode, Phase, Rules};
use crate::level::{Level, LevelSet, Topic};
use crate::platform::clock::Timestamp;
use crate::replay::{Challenge, Person, Run, Setup};
use crate::store::disk::Disk;
use crate::store::{
    Bests, Clear, LevelFingerprint, SaveInfo, SaveTicket, SavedGame, ScoreTableKey, SetFingerprint,
    Settings, Store, clock,
};

/// While the ball is not in play there is nothing to see, so a rewind goes back this many steps at
/// a time.
const FAST_REWIND_STEPS: u32 = 4;

/// Whether a game is saved, and what it can earn.
pub(super) enum SavePolicy {
    /// The game is saved, and earns scores and stars.
    Saved(SaveTicket),
    /// Becomes `Saved` once the player has served. Until then, Continue should open the earlier
    /// game of the same mode and set.
    SavedOnceServed,
    /// A race on a level where the player has a best. It earns stars and bests, and is not saved.
    Practice,
    /// A race on someone else's level or rules. It earns nothing, and is not saved.
    Unranked,
    /// A playtest from the editor. It earns nothing, and is not saved.
    Playtest,
    /// The scores have been entered, so there is nothing left to save.
    Ended,
}

/// What [`LiveGame::advance`] did.
pub(super) enum Advance {
    Stepped,
    PassedTurn,
    /// The game accepts none of the inputs, as when it waits for a choice.
    Waited,
}

pub struct LiveGame {
    /// One for each of the people taking turns.
    runs: Vec<Run>,
    turn: usize,
    title: String,
    pub(super) save_policy: SavePolicy,
    origin: Origin,
    /// For each paddle, its autoplayer if the computer controls it.
    computers: Vec<Option<Autoplayer>>,
    tips: Tips,
    tutorial: Tutorial,
    pub(super) achievements: AchievementTracker,
    /// The level's bests when it began, cached under the turn and the level's first step.
    bests: Option<((usize, u32), Option<Bests>)>,
    /// See [`NewGame::moves`].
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
        let save_policy = match &game.origin {
            Origin::Race(challenge) if can_set_best(challenge, store) => SavePolicy::Practice,
            Origin::Race(_) => SavePolicy::Unranked,
            Origin::Own | Origin::Pasted(_) => {
                let has_earlier_game =
                    store.saves().list().into_iter().flatten().any(is_unfinished_save);
                if has_earlier_game {
                    SavePolicy::SavedOnceServed
                } else {
                    SavePolicy::Saved(SaveTicket::for_new_game())
                }
            }
        };
        if matches!(game.origin, Origin::Own)
            && game.mode.traits().earns_stars
            && store.progress().recent.first() != Some(&set)
        {
            let set = set.clone();
            store.change_progress(move |progress| progress.mark_played(&set));
        }
        let runs = vec![Run::new(game.setup(&set, store.settings()), game.levels); game.turns];
        LiveGame {
            moves: game.moves,
            record_to: game.record_to,
            origin: game.origin,
            watch: game.watch.map(|watch| watch.begin(store.disk())),
            ..LiveGame::of_runs(runs, 0, game.title, save_policy)
        }
    }

    pub(super) fn continued(game: SavedGame, save: SaveInfo) -> LiveGame {
        let save_policy = SavePolicy::Saved(SaveTicket::continuing(save));
        let runs = game.runs.into_iter().map(Run::resumed).collect();
        LiveGame {
            played_at: game.played_at,
            ..LiveGame::of_runs(runs, game.turn, game.title, save_policy)
        }
    }

    pub(super) fn playtest(level: &Level, settings: &Settings) -> LiveGame {
        let setup = Setup::new(Mode::Campaign, settings.difficulty, "", 0, game_seed())
            .with_moves(settings.moves);
        let run = Run::new(setup, std::slice::from_ref(level).into());
        LiveGame::of_runs(vec![run], 0, String::new(), SavePolicy::Playtest)
    }

    fn of_runs(runs: Vec<Run>, turn: usize, title: String, save_policy: SavePolicy) -> LiveGame {
        let game = runs[turn].game();
        // A life that has only just been lost still belongs to this turn.
        let just_lost = u32::from(game.phase() == Phase::LifeLost);
        let setup = runs[turn].setup();
        let computer = |(seat, person): (usize, &Person)| match *person {
            Person::Computer(computer) => {
                Some(Autoplayer::at_seat(seat, computer.into(), Aids::DEFAULT, setup))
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
            save_policy,
            tips: Tips::default(),
            tutorial: Tutorial::default(),
            achievements: AchievementTracker::default(),
            bests: None,
            moves: None,
            record_to: None,
            watch: None,
            steps_since_save: 0,
            last_inputs: Default::default(),
            played_at: clock::now(),
            activity: 0,
            new_bests: Vec::new(),
        }
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    #[cfg(test)]
    pub(super) fn set_score(&mut self, score: u64) {
        let mut state = self.run().state();
        state.game.set_score(score);
        self.runs[self.turn] = Run::resumed(state);
    }

    pub fn turn(&self) -> usize {
        self.turn
    }

    /// The run whose turn it is.
    pub fn run(&self) -> &Run {
        &self.runs[self.turn]
    }

    /// The title of the level set.
    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn is_test(&self) -> bool {
        matches!(self.save_policy, SavePolicy::Playtest)
    }

    /// Returns whether the game has a save or can have one. A race and a playtest cannot.
    pub fn can_be_saved(&self) -> bool {
        matches!(self.save_policy, SavePolicy::Saved(_) | SavePolicy::SavedOnceServed)
    }

    /// Returns the set that is being played, if it was pasted.
    pub fn pasted_set(&self) -> Option<&LevelSet> {
        if let Origin::Pasted(set) = &self.origin { Some(set) } else { None }
    }

    /// Returns the challenge that is being raced, if any.
    pub fn challenge(&self) -> Option<&Challenge> {
        if let Origin::Race(challenge) = &self.origin { Some(challenge) } else { None }
    }

    pub fn is_finished(&self) -> bool {
        self.runs.iter().all(Run::is_finished)
    }

    /// Returns the tip to show, and its opacity.
    pub fn tip(&self) -> Option<(Topic, f32)> {
        self.tips.current()
    }

    /// Returns the move that is being taught, and how many times it has been made.
    pub fn lesson(&self) -> Option<(Lesson, u32)> {
        self.tutorial.current()
    }

    pub fn shows_strike_tip(&self) -> bool {
        self.tutorial.shows_strike_tip(self.run().game())
    }

    /// Returns the best time and score of the current level.
    pub fn bests(&self) -> Option<Bests> {
        self.bests?.1
    }

    pub(super) fn look_up_bests(&mut self, store: &Store) {
        let setup = self.run().setup();
        let game = self.run().game();
        let level = (self.turn, game.level_start().step);
        if self.bests.is_none_or(|(known, _)| known != level) {
            let bests = store.progress().bests(
                &setup.set,
                &LevelFingerprint::of(game.level()),
                ScoreTableKey::of(setup),
            );
            self.bests = Some((level, bests));
        }
    }

    /// Runs one step, or passes the turn to the next player instead. This stores nothing: call
    /// [`apply_step`](Self::apply_step) for that.
    pub(super) fn advance(&mut self, mut inputs: [Input; MAX_PLAYERS], is_aided: bool) -> Advance {
        if self.pass_turn() {
            return Advance::PassedTurn;
        }
        if !self.run().accepts_input(&inputs) {
            return Advance::Waited;
        }
        self.detect_activity(inputs);
        if is_aided {
            self.mark_aided();
        }
        for (input, computer) in inputs.iter_mut().zip(&mut self.computers) {
            if let Some(computer) = computer {
                *input = computer.input(self.runs[self.turn].game());
            }
        }
        let events = self.runs[self.turn].step(&inputs);
        if events.contains(&Event::Retried) {
            // A retry restores the lost life, so the same player keeps the turn.
            self.lives_lost_before_turn = self.run().game().run_totals().lives_lost;
        }
        Advance::Stepped
    }

    /// Records activity if the input has changed, which shows that someone is playing.
    fn detect_activity(&mut self, inputs: [Input; MAX_PLAYERS]) {
        let last = std::mem::replace(&mut self.last_inputs, inputs);
        let has_changed = inputs
            .iter()
            .zip(last)
            .any(|(&input, last)| input != Input { aids: input.aids, ..last });
        if has_changed {
            self.mark_played();
            // An automatic serve does not count until the player does something too.
            if inputs.iter().any(|input| input.fire) || self.run().game().phase() == Phase::Play {
                self.begin_saving();
            }
        }
    }

    fn mark_played(&mut self) {
        self.played_at = clock::now();
        self.activity += 1;
    }

    fn begin_saving(&mut self) {
        if matches!(self.save_policy, SavePolicy::SavedOnceServed) {
            self.save_policy = SavePolicy::Saved(SaveTicket::for_new_game());
        }
    }

    /// Passes the turn to the next player if the current turn has ended. Returns whether it did.
    fn pass_turn(&mut self) -> bool {
        let game = self.run().game();
        let has_lost_life = game.run_totals().lives_lost > self.lives_lost_before_turn;
        let has_turn_ended =
            self.run().is_finished() || (game.phase() == Phase::Serve && has_lost_life);
        let mut others = (1..self.runs.len()).map(|ahead| (self.turn + ahead) % self.runs.len());
        let Some(next) = others.find(|&next| has_turn_ended && !self.runs[next].is_finished())
        else {
            return false;
        };
        self.runs[self.turn].clear_rewind_history();
        self.turn = next;
        self.lives_lost_before_turn = self.run().game().run_totals().lives_lost;
        true
    }

    pub(super) fn mark_aided(&mut self) {
        if !self.run().is_finished() && !matches!(self.save_policy, SavePolicy::Ended) {
            self.runs[self.turn].mark_aided();
        }
    }

    pub(super) fn rewind(&mut self) {
        let run = &mut self.runs[self.turn];
        run.rewind(if run.game().phase() == Phase::Play { 1 } else { FAST_REWIND_STEPS });
        self.mark_played();
    }

    /// Returns the ticket for writing this game's save, if the game is being saved.
    pub(super) fn ticket(&self) -> Option<SaveTicket> {
        match &self.save_policy {
            SavePolicy::Saved(ticket) => Some(ticket.clone()),
            SavePolicy::SavedOnceServed
            | SavePolicy::Practice
            | SavePolicy::Unranked
            | SavePolicy::Playtest
            | SavePolicy::Ended => None,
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
        self.mark_played();
        self.begin_saving();
        let Some(ticket) = self.ticket() else { return Ok(()) };
        store.save_game_now(&ticket, &self.saved_game())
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
        let Some(path) = self.record_to.take() else { return Ok(()) };
        self.run().trimmed_record().save(disk, &path)
    }

    /// Returns whether playing again goes back to the level on which this game ended.
    pub fn again_starts_at_this_level(&self) -> bool {
        self.run().setup().mode.traits().earns_stars && self.run().game().phase() != Phase::Won
    }

    /// Returns a new game with the same options. In a mode with stars, it starts at the level on
    /// which this game was lost.
    pub(super) fn again(&self, store: &mut Store) -> NewGame {
        if let Origin::Race(challenge) = &self.origin
            && let Some(race) = NewGame::race(challenge.clone())
        {
            return race;
        }
        let setup = self.run().setup();
        let game = self.run().game();
        let again = if setup.mode.traits().generates_endless_levels && self.watch.is_none() {
            // `Mode::Daily` exists only in old saves, where it was Endless with the date as its
            // seed.
            NewGame::of_mode(Mode::Endless, store)
        } else {
            let resumes_at_level = self.again_starts_at_this_level();
            let reached =
                game.level_index() + usize::from(setup.is_bonus_round(game.level_index()));
            let skipped = if resumes_at_level { reached.min(game.levels().len() - 1) } else { 0 };
            let levels = game.levels().slice(skipped..game.levels().len());
            let Setup { set, first_level, rounds, .. } = setup.starting_at(skipped);
            NewGame {
                first_level: first_level as usize,
                rounds,
                watch: self.watch.clone(),
                ..NewGame::of_levels(setup.mode, SetIdentity::Known(set), &self.title, levels)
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

    /// Starts a new game at the current level if that level has changed in its file. Returns
    /// whether it did.
    pub(super) fn reload(&mut self, store: &mut Store) -> Result<bool, FileError> {
        let is_finished = self.is_finished();
        let Some(watch) = self.watch.as_mut().filter(|_| !is_finished) else { return Ok(false) };
        let setup = self.runs[self.turn].setup();
        let game = self.runs[self.turn].game();
        let index = setup.level_number(game) - 1;
        let Some(set) = watch.poll(store.disk(), index)? else { return Ok(false) };
        store.id_if_known(&SetFingerprint::of(&set, Some(watch.path())));
        // Keep playing a level that has only moved, as when another is inserted before it.
        if set.levels.contains(&game.levels().level(game.level_index())) {
            return Ok(false);
        }
        let first = index.min(set.levels.len() - 1);
        let last = if game.is_versus() { first } else { set.levels.len() - 1 };
        let setup = Setup { first_level: first as u32, ..setup.clone() };
        self.save(store);
        if self.can_be_saved() {
            self.save_policy = SavePolicy::SavedOnceServed;
        }
        self.runs.fill(Run::new(setup, set.levels[first..=last].into()));
        self.lives_lost_before_turn = 0;
        self.bests = None;
        for computer in self.computers.iter_mut().flatten() {
            computer.reset();
        }
        Ok(true)
    }
}

/// Returns whether a race against this record may set a best. That requires the standard rules, and
/// a best that the player already has on that level.
fn can_set_best(Challenge { record, labels, .. }: &Challenge, store: &Store) -> bool {
    let Setup { mode, difficulty, rules, .. } = record.setup;
    let standard = Setup::new(mode, difficulty, "", 0, 0).with_moves(rules.moves.is_some()).rules;
    let level = LevelFingerprint::of(&record.levels.level(0));
    rules == Rules { version: rules.version, lives: rules.lives, ..standard }
        && labels.confirmed_mode().is_some()
        && labels.difficulty.is_some()
        && store
            .progress()
            .bests(&record.setup.set, &level, ScoreTableKey::of(&record.setup))
            .is_some()
}
