//! Ending a game: its scores and its logbook entry are written before its save is removed.

use super::files::Files;
use super::{Logbook, LoggedVoyage, SaveError, SaveInfo, SaveTicket, SavedGame, Score};
use crate::file::FileError;
use crate::replay::{Name, Person, Record, Run};
use crate::store::clock;
use crate::task::finish;

/// The data that is stored when a game ends.
pub struct GameResult {
    /// The scores, each with its replay.
    pub scores: Vec<(Score, Record)>,
    pub voyage: Option<LoggedVoyage>,
}

impl Files {
    /// Writes a save. A game's first save replaces the earlier saves of its mode and set, so this
    /// also ends the saved games that are then over the limit.
    pub fn save_game(&self, ticket: &SaveTicket, game: &SavedGame) -> Result<(), FileError> {
        let is_first_save = self.saves().write(ticket, game)?;
        if is_first_save {
            let setup = &game.runs[0].record.setup;
            for save in self.saves().excess_saves(setup.mode, &setup.set) {
                // The new game is already saved, so an old one that cannot be ended is left in
                // place.
                self.end_saved_game(&save).unwrap_or_else(|error| self.notify_save_failed(&error));
            }
        }
        Ok(())
    }

    pub fn end_game(&self, ticket: &SaveTicket, result: GameResult) -> Result<(), FileError> {
        if let Some(voyage) = result.voyage {
            self.update(|logbook: &mut Logbook| logbook.add(&voyage))?;
        }
        for (score, replay) in result.scores {
            self.add_score(score, &replay)?;
        }
        self.saves().remove(ticket)
    }

    /// Ends a game that exists only as a save: stores its scores and its logbook entry, and removes
    /// the save.
    fn end_saved_game(&self, save: &SaveInfo) -> Result<(), FileError> {
        let (game, save) = match finish(self.saves().load(save)) {
            Ok(loaded) => loaded,
            Err(SaveError::Damaged { save, error }) => return self.move_aside(&save, *error),
            Err(SaveError::Unreadable(error)) => return Err(error),
        };
        let date = clock::local_date(game.played_at);
        let runs: Vec<Run> = game.runs.into_iter().map(Run::resumed).collect();
        let mut result =
            GameResult { scores: Vec::new(), voyage: LoggedVoyage::of(&runs[0], date) };
        for (player, run) in runs.iter().enumerate() {
            if !run.setup().mode.traits().is_ranked {
                continue;
            }
            let score = Score::of(run, player, recorded_name(run, player, runs.len()), date);
            let replay = with_player_name(run.trimmed_record(), &score.name);
            result.scores.push((score, replay));
        }
        self.end_game(&SaveTicket::continuing(save), result)
    }
}

/// Returns the player name that a run was started with. Players who take turns are named by number,
/// as in "Player 2".
pub fn recorded_name(run: &Run, player: usize, turns: usize) -> String {
    let name_at =
        |seat: usize| run.setup().people.get(seat).cloned().unwrap_or_default().stored_name(seat);
    if turns > 1 {
        Name::numbered(player)
    } else if run.setup().rules.players > 1 {
        Name::of_pair([0, 1].map(name_at))
    } else if run.setup().people.is_empty() {
        Name::PLAYER.into()
    } else {
        name_at(0)
    }
}

/// Returns the replay with `name` as its player. A two-player replay keeps its own two names.
pub fn with_player_name(mut replay: Record, name: &str) -> Record {
    if replay.setup.rules.players == 1 {
        replay.setup.people = vec![Person::Named(name.to_owned().into())];
    }
    replay
}
