//! What a step of a live game changes in the player's profile: stars, bests, tips, achievements and
//! the autosave.

use super::{LiveGame, SavePolicy};
use crate::date::Date;
use crate::game::units::seconds;
use crate::game::{Event, Phase};
use crate::replay::{Run, RunState};
use crate::session::Lesson;
use crate::store::{LevelFingerprint, Stars, Store, clock, with_player_name};

const AUTOSAVE_INTERVAL_STEPS: u32 = seconds(4);

impl LiveGame {
    /// Stores what the last step earned, updates the tips and the tutorial, and autosaves if that
    /// is due.
    pub(crate) fn apply_step(&mut self, store: &mut Store) {
        if self.run().game().events().contains(&Event::LevelCleared) {
            self.award_stars(store);
        }
        let run = &self.runs[self.turn];
        // Do not start a tip during a lesson, except during the lesson for the strike.
        let may_show_tip = self.lesson().is_none_or(|(lesson, _)| lesson == Lesson::Strike);
        self.tips.observe(run.game(), may_show_tip && !run.game().is_versus(), store);
        if self.earns_progress() {
            self.tutorial.observe(run.game(), run.setup(), store);
            self.achievements.observe(run, store);
            mark_daily_played(run, store);
        }
        self.steps_since_save += 1;
        let is_save_due = self.steps_since_save >= AUTOSAVE_INTERVAL_STEPS;
        if is_save_due || run.game().events().iter().any(triggers_save) {
            self.save(store);
        }
    }

    /// Returns whether the game earns stars, bests and achievements.
    fn earns_progress(&self) -> bool {
        !matches!(self.save_policy, SavePolicy::Playtest | SavePolicy::Unranked)
            && self.run().setup().mode.traits().is_ranked
    }

    fn award_stars(&mut self, store: &mut Store) {
        let setup = self.run().setup();
        let game = self.run().game();
        let is_won = game.failure().is_none() && !setup.is_bonus_round(game.level_index());
        let earns_stars = self.earns_progress() && setup.mode.traits().earns_stars;
        if !earns_stars || !is_won {
            return;
        }
        let set = setup.set.clone();
        let level = LevelFingerprint::of(game.level());
        let stars = Stars::earned(game);
        store.change_progress(move |progress| progress.award(&set, &level, stars));

        // A best is stored with a replay of only its level, which older rules cannot provide.
        let can_replay_alone = setup.rules.version.has_independent_levels;
        if can_replay_alone && !game.level().is_empty() {
            let best = store.store_if_best(self.run().state());
            if let Some(clear) = best {
                self.new_bests.push((self.turn, clear));
            }
        }
    }

    /// Puts a player's name on their run and on the bests that it set.
    pub(crate) fn set_player_name(&mut self, player: usize, name: &str, store: &mut Store) {
        let state = self.runs[player].state();
        self.runs[player] =
            Run::resumed(RunState { record: with_player_name(state.record, name), ..state });
        for (_, clear) in self.new_bests.extract_if(.., |(turn, _)| *turn == player) {
            store.set_player_name_on_clear(clear, name.to_owned());
        }
    }

    /// Evaluates the achievements of a game that has ended.
    pub(crate) fn evaluate_final_achievements(&mut self, store: &mut Store) {
        if self.earns_progress() {
            for run in &self.runs {
                self.achievements.on_game_end(run, store);
            }
        }
    }
}

/// Returns whether to save at once after `event`. No steps run while a player chooses, so the next
/// autosave could be minutes away.
fn triggers_save(event: &Event) -> bool {
    matches!(event, Event::LevelCleared | Event::ChoiceMade | Event::LevelStarted | Event::GameOver)
}

/// Adds today to the player's streak of Daily games, once the ball is in play in today's Daily.
fn mark_daily_played(run: &Run, store: &mut Store) {
    let game = run.game();
    let is_daily = game.voyage().is_some_and(|voyage| voyage.config().options.is_daily);
    // A Daily's seed is its date.
    let date = Date(run.setup().seed);
    let is_new = is_daily && game.phase() == Phase::Play && !store.logbook().has_played_daily(date);
    if is_new && date == clock::today_utc() {
        store.change_logbook(move |logbook| logbook.mark_daily_played(date));
    }
}
