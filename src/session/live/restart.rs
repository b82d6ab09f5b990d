//! Starting a live game again, because the player asks to or because its level file has changed.

use super::{LiveGame, SavePolicy};
use crate::file::FileError;
use crate::game::{Mode, Phase};
use crate::replay::{Run, Setup};
use crate::session::NewGame;
use crate::session::new_game::{Origin, SetIdentity};
use crate::store::{SetFingerprint, Store};

impl LiveGame {
    /// Returns whether playing again goes back to the level on which this game ended.
    pub fn restarts_at_this_level(&self) -> bool {
        self.run().setup().mode.traits().earns_stars && self.run().game().phase() != Phase::Won
    }

    /// Returns a new game with the same options. In a mode with stars, it starts at the level on
    /// which this game was lost.
    pub(in crate::session) fn again(&self, store: &mut Store) -> NewGame {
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
            let start_index = if self.restarts_at_this_level() {
                // A bonus round is not played again, so start at the level after it.
                let is_bonus_round = setup.is_bonus_round(game.level_index());
                let reached = game.level_index() + usize::from(is_bonus_round);
                reached.min(game.levels().len() - 1)
            } else {
                0
            };
            let levels = game.levels().slice(start_index..game.levels().len());
            let Setup { set, first_level, rounds, .. } = setup.starting_at(start_index);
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
    pub(in crate::session) fn reload(&mut self, store: &mut Store) -> Result<bool, FileError> {
        if self.is_finished() {
            return Ok(false);
        }
        let Some(watch) = &mut self.watch else { return Ok(false) };
        let setup = self.runs[self.turn].setup();
        let game = self.runs[self.turn].game();
        let index = setup.level_number(game) - 1;
        let Some(set) = watch.poll(store.disk(), index)? else { return Ok(false) };
        // Looking up the id also moves the set's stars to the matching levels of the edited set.
        store.find_set_and_update_stars(&SetFingerprint::of(&set, Some(watch.path())));
        // Keep playing a level that has only moved, as when another is inserted before it.
        if set.levels.contains(&game.levels().level(game.level_index())) {
            return Ok(false);
        }
        let first = index.min(set.levels.len() - 1);
        let last = if game.is_versus() { first } else { set.levels.len() - 1 };
        let setup = Setup { first_level: first as u32, ..setup.clone() };
        self.save(store);
        if self.can_be_saved() {
            self.save_policy = SavePolicy::SavedAfterServe;
        }
        self.runs.fill(Run::new(setup, set.levels[first..=last].into()));
        self.lives_lost_before_turn = 0;
        self.cached_bests = None;
        for autoplayer in self.autoplayers.iter_mut().flatten() {
            autoplayer.reset();
        }
        Ok(true)
    }
}
