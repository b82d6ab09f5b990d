//! When a live game begins to be saved, and how its save and its record are written.

use super::{LiveGame, SavePolicy};
use crate::file::FileError;
use crate::game::{Input, MAX_PLAYERS, Phase};
use crate::replay::Run;
use crate::store::disk::Disk;
use crate::store::{SaveTicket, SavedGame, Store, clock};

impl LiveGame {
    /// Returns whether the game has a save or can have one. A race and a playtest cannot.
    pub fn can_be_saved(&self) -> bool {
        matches!(self.save_policy, SavePolicy::Saved(_) | SavePolicy::SavedAfterServe)
    }

    /// Records activity if the input has changed, which shows that someone is playing.
    pub(super) fn detect_activity(&mut self, inputs: [Input; MAX_PLAYERS]) {
        let last = std::mem::replace(&mut self.last_inputs, inputs);
        // The aids come from the settings, so a change in them is not play.
        let differs = |(&input, last): (&Input, Input)| input != Input { aids: input.aids, ..last };
        let has_changed = inputs.iter().zip(last).any(differs);
        if has_changed {
            self.mark_played();
            // Saving begins when the player serves, or at their first input after an automatic
            // serve.
            let is_serving = inputs.iter().any(|input| input.fire);
            if is_serving || self.run().game().phase() == Phase::Play {
                self.begin_saving();
            }
        }
    }

    /// Notes that the player has just done something, so there is new play to save.
    pub(super) fn mark_played(&mut self) {
        self.played_at = clock::now();
        self.activity += 1;
    }

    fn begin_saving(&mut self) {
        if matches!(self.save_policy, SavePolicy::SavedAfterServe) {
            self.save_policy = SavePolicy::Saved(SaveTicket::for_new_game());
        }
    }

    /// Returns this game's permission to write its save, or `None` if it has no save.
    pub(in crate::session) fn ticket(&self) -> Option<SaveTicket> {
        match &self.save_policy {
            SavePolicy::Saved(ticket) => Some(ticket.clone()),
            SavePolicy::SavedAfterServe
            | SavePolicy::Practice
            | SavePolicy::Unranked
            | SavePolicy::Playtest
            | SavePolicy::Ended => None,
        }
    }

    pub(in crate::session) fn save(&mut self, store: &mut Store) {
        self.steps_since_save = 0;
        if let Some(ticket) = self.ticket() {
            store.save_game(ticket, self.saved_game());
        }
    }

    /// Saves at the player's request, and waits for the write. This counts as play, so this game
    /// becomes the one that Continue opens.
    pub(in crate::session) fn save_now(&mut self, store: &mut Store) -> Result<(), FileError> {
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

    /// Writes the file that `--record` asked for, unless it has already been written.
    pub(in crate::session) fn write_record(&mut self, disk: &Disk) -> Result<(), FileError> {
        let Some(path) = self.record_to.take() else { return Ok(()) };
        self.run().trimmed_record().save(disk, &path)
    }
}
