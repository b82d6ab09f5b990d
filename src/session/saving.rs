//! Saving the game on the field, and continuing a saved one.

use super::live::SavePolicy;
use super::{LiveGame, Notice, Session, Source, Task, TimeFlow};
use crate::file::FileError;
use crate::store::{Backup, LoadResult, SaveInfo};

/// A save that is loading in the background.
pub struct LoadingSave(Task<LoadResult>);

pub enum ContinueState {
    /// The save is still loading. The value is the fraction that is done, from 0 to 1.
    Loading(f32),
    Ready,
    /// Loading failed, and a notice gives the reason.
    Failed,
}

impl Session {
    /// Saves the game on the field, and returns once it is on disk. A pasted set is kept too,
    /// since the player would have no other way back to it.
    pub fn save_now(&mut self) -> Result<(), FileError> {
        let Source::Live(live) = &mut self.source else { return Ok(()) };
        live.save_now(&mut self.profile.store)?;
        if let Some(set) = live.pasted_set().cloned() {
            self.profile.keep_set(&set)?;
        }
        Ok(())
    }

    /// Saves the game on the field, so that another can take its place. Returns false if a
    /// game is under way that could not be saved.
    pub fn save_before_leaving(&mut self) -> bool {
        let Source::Live(live) = &mut self.source else { return true };
        match live.save_policy {
            SavePolicy::Saved(_) => live.save_now(&mut self.profile.store).is_ok(),
            SavePolicy::Practice | SavePolicy::Unranked => live.is_finished(),
            SavePolicy::SavedAfterServe | SavePolicy::Playtest | SavePolicy::Ended => true,
        }
    }

    /// Returns a backup of all the player's data, including the current state of the game.
    pub fn backup(&mut self) -> Result<Backup, FileError> {
        self.save();
        self.profile.store.backup()
    }

    /// Merges a backup into the player's data. Returns whether it held anything new.
    pub fn import(&mut self, backup: Backup) -> Result<bool, FileError> {
        let has_changed = self.profile.store.import(backup)?;
        self.profile.reload_themes();
        self.update_bests_and_aided_flag();
        Ok(has_changed)
    }

    pub fn begin_loading_save(&self, save: &SaveInfo) -> LoadingSave {
        LoadingSave(Task::start(self.profile.store.saves().load(save)))
    }

    /// Puts the saved game on the field once it has been read.
    pub fn poll_loading_save(&mut self, LoadingSave(task): &mut LoadingSave) -> ContinueState {
        match task.poll() {
            None => ContinueState::Loading(task.fraction_done()),
            Some(Ok((game, save))) => {
                self.switch_source(Source::Live(LiveGame::continued(game, save)));
                ContinueState::Ready
            }
            Some(Err(error)) => {
                self.profile.store.reject_save(error);
                ContinueState::Failed
            }
        }
    }

    pub fn pause(&mut self) {
        self.time_flow = TimeFlow::Paused;
        self.save();
    }

    /// Writes everything to disk before the program exits. Returns the error if the file for
    /// `--record` could not be written.
    pub fn close(&mut self) -> Option<FileError> {
        self.save_and_close();
        self.profile.store.flush();
        self.record_failure.take()
    }

    pub(super) fn save(&mut self) {
        if let Source::Live(live) = &mut self.source {
            live.save(&mut self.profile.store);
        }
    }

    /// Saves the game on the field, and writes its record if `--record` asked for one.
    pub(super) fn save_and_close(&mut self) {
        self.save();
        if let Source::Live(live) = &mut self.source
            && let Err(error) = live.write_record(self.profile.store.disk())
        {
            self.profile.notices.push(Notice::Error(error.clone().into()));
            self.record_failure = Some(error);
        }
    }
}
