//! A game that people are playing: how it starts, how it steps, and whose turn it is.

mod progress;
mod restart;
mod saving;

use std::path::PathBuf;

use super::achievements::AchievementTracker;
use super::file_watch::FileWatch;
use super::new_game::Origin;
use super::tips::Tips;
use super::tutorial::{Lesson, Tutorial};
use super::{NewGame, game_seed};
use crate::autoplay::Autoplayer;
use crate::game::{Aids, Event, Input, MAX_PLAYERS, Mode, Phase, Rules};
use crate::level::{Level, LevelSet, Topic};
use crate::platform::clock::Timestamp;
use crate::replay::{Challenge, Person, Run, Setup};
use crate::store::{
    Bests, Clear, LevelFingerprint, SaveInfo, SaveTicket, SavedGame, ScoreTableKey, Settings,
    Store, clock,
};

/// While the ball is not in play there is nothing to see, so a rewind goes back this many steps at
/// a time.
const FAST_REWIND_STEPS: u32 = 4;

/// Whether a game is saved, and what it can earn.
pub(super) enum SavePolicy {
    /// The game is saved, and earns scores and stars.
    Saved(SaveTicket),
    /// The game becomes `Saved` once the player has served. Until then, Continue should open the
    /// earlier game of the same mode and set.
    SavedAfterServe,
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
    /// No step was run, because the turn passed to the next player.
    PassedTurn,
    /// No step was run, because the game accepts none of the inputs, as when it waits for a choice.
    Waited,
}

/// The bests of one level, as they were when that level began.
#[derive(Clone, Copy)]
struct CachedBests {
    turn: usize,
    level_start_step: u32,
    /// `None` if the level had no best yet.
    bests: Option<Bests>,
}

pub struct LiveGame {
    /// One run for each of the people taking turns.
    runs: Vec<Run>,
    /// The index in `runs` of the person who is playing now.
    turn: usize,
    title: String,
    pub(super) save_policy: SavePolicy,
    origin: Origin,
    /// For each paddle, its autoplayer if the computer controls it.
    autoplayers: Vec<Option<Autoplayer>>,
    tips: Tips,
    tutorial: Tutorial,
    pub(super) achievements: AchievementTracker,
    cached_bests: Option<CachedBests>,
    /// See [`NewGame::moves`].
    moves: Option<bool>,
    /// See [`NewGame::record_to`].
    record_to: Option<PathBuf>,
    /// Watches the level set's file for changes, if the set was read from a file.
    watch: Option<FileWatch>,
    steps_since_save: u32,
    /// The lives that the current run had lost when its turn began. Losing one more ends the turn.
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
                    SavePolicy::SavedAfterServe
                } else {
                    SavePolicy::Saved(SaveTicket::for_new_game())
                }
            }
        };
        let belongs_in_recent_sets =
            matches!(game.origin, Origin::Own) && game.mode.traits().earns_stars;
        if belongs_in_recent_sets && store.progress().recent.first() != Some(&set) {
            let set = set.clone();
            store.change_progress(move |progress| progress.mark_played(&set));
        }
        let runs = vec![Run::new(game.setup(&set, store.settings()), game.levels); game.turns];
        LiveGame {
            moves: game.moves,
            record_to: game.record_to,
            origin: game.origin,
            watch: game.watch.map(|watch| watch.begin(store.disk())),
            ..LiveGame::from_runs(runs, 0, game.title, save_policy)
        }
    }

    pub(super) fn continued(game: SavedGame, save: SaveInfo) -> LiveGame {
        let save_policy = SavePolicy::Saved(SaveTicket::continuing(save));
        let runs = game.runs.into_iter().map(Run::resumed).collect();
        LiveGame {
            played_at: game.played_at,
            ..LiveGame::from_runs(runs, game.turn, game.title, save_policy)
        }
    }

    pub(super) fn playtest(level: &Level, settings: &Settings) -> LiveGame {
        let setup = Setup::new(Mode::Campaign, settings.difficulty, "", 0, game_seed())
            .with_moves(settings.moves);
        let run = Run::new(setup, std::slice::from_ref(level).into());
        LiveGame::from_runs(vec![run], 0, String::new(), SavePolicy::Playtest)
    }

    fn from_runs(runs: Vec<Run>, turn: usize, title: String, save_policy: SavePolicy) -> LiveGame {
        let game = runs[turn].game();
        // A life that has only just been lost still belongs to this turn.
        let just_lost = u32::from(game.phase() == Phase::LifeLost);
        let setup = runs[turn].setup();
        let autoplayer_for = |(seat, person): (usize, &Person)| match *person {
            Person::Computer(computer) => {
                Some(Autoplayer::at_seat(seat, computer.into(), Aids::DEFAULT, setup))
            }
            Person::Named(_) => None,
        };
        LiveGame {
            origin: Origin::Own,
            autoplayers: setup.people.iter().enumerate().map(autoplayer_for).collect(),
            lives_lost_before_turn: game.run_totals().lives_lost.saturating_sub(just_lost),
            runs,
            turn,
            title,
            save_policy,
            tips: Tips::default(),
            tutorial: Tutorial::default(),
            achievements: AchievementTracker::default(),
            cached_bests: None,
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

    /// Returns whether this is a playtest from the editor.
    pub fn is_playtest(&self) -> bool {
        matches!(self.save_policy, SavePolicy::Playtest)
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
        self.cached_bests?.bests
    }

    /// Reads the current level's bests from the store, unless they are already cached.
    pub(super) fn look_up_bests(&mut self, store: &Store) {
        let setup = self.run().setup();
        let game = self.run().game();
        let level_start_step = game.level_start().step;
        let is_cached = self.cached_bests.is_some_and(|cached| {
            cached.turn == self.turn && cached.level_start_step == level_start_step
        });
        if !is_cached {
            let bests = store.progress().bests(
                &setup.set,
                &LevelFingerprint::of(game.level()),
                ScoreTableKey::of(setup),
            );
            self.cached_bests = Some(CachedBests { turn: self.turn, level_start_step, bests });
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
        for (input, autoplayer) in inputs.iter_mut().zip(&mut self.autoplayers) {
            if let Some(autoplayer) = autoplayer {
                *input = autoplayer.input(self.runs[self.turn].game());
            }
        }
        let events = self.runs[self.turn].step(&inputs);
        if events.contains(&Event::Retried) {
            // A retry restores the lost life, so the same player keeps the turn.
            self.lives_lost_before_turn = self.run().game().run_totals().lives_lost;
        }
        Advance::Stepped
    }

    /// Passes the turn to the next player if the current turn has ended. Returns whether it did.
    fn pass_turn(&mut self) -> bool {
        let game = self.run().game();
        let has_lost_life = game.run_totals().lives_lost > self.lives_lost_before_turn;
        let has_turn_ended =
            self.run().is_finished() || (game.phase() == Phase::Serve && has_lost_life);
        if !has_turn_ended {
            return false;
        }
        let mut others = (1..self.runs.len()).map(|ahead| (self.turn + ahead) % self.runs.len());
        let Some(next) = others.find(|&next| !self.runs[next].is_finished()) else {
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
        let steps = if run.game().phase() == Phase::Play { 1 } else { FAST_REWIND_STEPS };
        run.rewind(steps);
        self.mark_played();
    }
}

/// Returns whether a race against this record may set a best. That requires the standard rules, and
/// a best that the player already has on that level.
fn can_set_best(Challenge { record, labels, .. }: &Challenge, store: &Store) -> bool {
    let Setup { mode, difficulty, rules, .. } = record.setup;
    let standard = Setup::new(mode, difficulty, "", 0, 0).with_moves(rules.moves.is_some()).rules;
    let level = LevelFingerprint::of(&record.levels.level(0));
    let has_standard_rules =
        rules == Rules { version: rules.version, lives: rules.lives, ..standard };
    let has_valid_labels = labels.confirmed_mode().is_some() && labels.difficulty.is_some();
    if !has_standard_rules || !has_valid_labels {
        return false;
    }
    let table_key = ScoreTableKey::of(&record.setup);
    store.progress().bests(&record.setup.set, &level, table_key).is_some()
}
