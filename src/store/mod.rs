//! Settings, scores, progress, saves and drafts on disk.
//!
//! Each change shows in memory at once and is written in the background, so that a slow disk
//! never holds up play and a broken one only gives a notice. Only the menus ever wait for it.

mod backup;
mod bests;
mod drafts;
mod files;
mod fingerprint;
mod game_end;
mod json;
mod keepsakes;
mod keys;
mod league;
mod library;
mod logbook;
mod progress;
mod saves;
mod scores;
mod settings;
#[cfg(test)]
mod tests;
mod themes;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};

pub use backup::{Backup, BackupSummary};
pub use bests::{Bests, Clear};
pub use drafts::{Draft, DraftLock};
pub use fingerprint::{LevelFingerprint, SetFingerprint};
pub use game_end::{GameResult, credited, recorded_name};
pub use keepsakes::Keepsake;
pub use keys::{Action, Bindings, Key};
pub use league::League;
pub use library::set_files;
pub use logbook::{Lifetime, Logbook, LoggedVoyage};
pub use progress::{Progress, Stars};
pub use saves::{Loaded, MAX_TURNS, SaveError, SaveInfo, SaveTicket, SavedGame, Saves};
pub use scores::{Score, ScoreTable, Scores};
pub use settings::{Quality, QualityChoice, Settings, WindowSize};
pub use themes::Themes;

use crate::file::FileError;
use crate::platform::disk::{Disk, Info};
use crate::platform::folders::Folders;
use crate::platform::jobs::Queue;
use crate::replay::{Record, SetId};
use files::{Files, Stored};
use settings::SettingsFile;

/// More of one file's faults than this would bury the screen.
const MAX_SETTING_FAULTS: usize = 8;

type Change = Box<dyn FnMut(&Files) -> Result<(), FileError> + Send>;

/// Whatever changes the player's scores, progress, saves or settings takes `&mut self`.
pub struct Store {
    settings: Settings,
    scores: Scores,
    progress: Progress,
    logbook: Logbook,
    /// The files of those three when they were last read, to tell when they need reading again.
    read_from: [Option<Info>; 3],
    themes: Themes,
    files: Files,
    notices: Receiver<String>,
    told: Vec<String>,
    writer: Queue,
    /// The changes that could not be written, oldest first, each with the name of its file.
    unwritten: Arc<Mutex<Vec<(&'static str, Change)>>>,
}

impl Store {
    pub fn open(disk: Disk, folders: Folders) -> Store {
        let (tell, notices) = channel();
        let files = Files::new(disk, folders, tell);
        let (settings, faults) = files.load::<SettingsFile>().read();
        for fault in faults.into_iter().take(MAX_SETTING_FAULTS) {
            files.tell(fault.in_file(&files.path::<SettingsFile>()));
        }
        let writer = Queue::start();
        let store = Store {
            settings,
            read_from: shared_file_info(&files),
            scores: files.load(),
            progress: files.load(),
            logbook: files.load(),
            themes: Themes::default(),
            files,
            notices,
            told: Vec::new(),
            writer,
            unwritten: Arc::default(),
        };
        store.write(|files| {
            files.tidy();
            Ok(())
        });
        store
    }

    /// Takes in the scores, stars and logbook entries that another copy of the game has stored.
    pub fn refresh(&mut self) {
        self.wait();
        let on_disk = shared_file_info(&self.files);
        let has_unwritten =
            !self.unwritten.lock().unwrap_or_else(PoisonError::into_inner).is_empty();
        // A change that could not be written exists only in memory, and reading would undo it.
        if on_disk == self.read_from || has_unwritten {
            return;
        }
        self.read_from = on_disk;
        if let Ok(mut scores) = self.files.read::<Scores>() {
            scores.merge(std::mem::take(&mut self.scores));
            self.scores = scores;
        }
        if let Ok(progress) = self.files.read() {
            self.progress = progress;
        }
        if let Ok(logbook) = self.files.read() {
            self.logbook = logbook;
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn logbook(&self) -> &Logbook {
        &self.logbook
    }

    pub fn change_logbook(&mut self, change: impl Fn(&mut Logbook) + Send + 'static) {
        change(&mut self.logbook);
        self.update(change);
    }

    pub fn themes(&self) -> &Themes {
        &self.themes
    }

    /// Reads the themes that have changed, and returns what is wrong in them.
    pub fn refresh_themes(&mut self) -> Vec<FileError> {
        self.themes.refresh(&self.files.disk, &self.files.themes_folder())
    }

    pub fn disk(&self) -> &Disk {
        &self.files.disk
    }

    /// The folder of the player's own level sets.
    pub fn levels_folder(&self) -> PathBuf {
        self.files.levels_folder()
    }

    pub fn replay_of(&self, score: &Score) -> Result<Record, FileError> {
        self.wait();
        let replay = Record::load(self.disk(), &self.files.replay_path(score.replay))?;
        // Earlier releases stored a replay under the name of the game before it.
        Ok(credited(replay, &score.name))
    }

    /// What has gone wrong since the last call. A disk that stays full is told of once, not at every save.
    pub fn take_notices(&mut self) -> Vec<String> {
        let known = self.told.len();
        for notice in self.notices.try_iter() {
            if !self.told.contains(&notice) {
                self.told.push(notice);
            }
        }
        self.told[known..].to_vec()
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        let new = self.settings.clone();
        if new != old {
            self.update(move |file: &mut SettingsFile| file.change(&old, &new));
        }
    }

    pub fn change_progress(&mut self, change: impl Fn(&mut Progress) + Send + 'static) {
        change(&mut self.progress);
        self.update(change);
    }

    /// The id of a set, if anything is kept for it. Its stars are moved to where its levels now are.
    pub fn id_if_known(&mut self, set: &SetFingerprint) -> Option<SetId> {
        let Some(id) = self.progress.find(set, self.disk()) else {
            return self.progress.would_inherit_stars(set).then(|| self.create_id(set));
        };
        if !self.progress.is_up_to_date(&id, set, self.disk()) {
            let (id, set, disk) = (id.clone(), set.clone(), self.disk().clone());
            self.change_progress(move |progress| progress.note(&id, &set, &disk));
        }
        Some(id)
    }

    pub fn id_or_create(&mut self, set: &SetFingerprint) -> SetId {
        self.id_if_known(set).unwrap_or_else(|| self.create_id(set))
    }

    fn create_id(&mut self, set: &SetFingerprint) -> SetId {
        // Chosen on disk and under the lock, so that two copies of the game never give one id to two sets.
        self.wait();
        let enter = |progress: &mut Progress| {
            let id =
                progress.find(set, self.disk()).unwrap_or_else(|| progress.free_id(&set.name()));
            progress.note(&id, set, self.disk());
            id
        };
        let id = self.files.update(enter).unwrap_or_else(|error| {
            self.files.tell_unsaved(&error);
            self.progress.free_id(&set.name())
        });
        self.progress.note(&id, set, &self.files.disk);
        id
    }

    /// Enters a score with its replay.
    pub fn add_score(&mut self, score: Score, replay: Record) {
        self.scores.add(&replay.setup, score.clone());
        self.write(move |files| files.add_score(score, &replay));
    }

    /// The saves, as they are once all that was asked for is written.
    pub fn saves(&self) -> Saves {
        self.wait();
        self.files.saves()
    }

    /// Saves in the background. A failure becomes a notice.
    pub fn save_game(&mut self, ticket: SaveTicket, game: SavedGame) {
        self.write(move |files| files.save_game(&ticket, &game));
    }

    /// Saves, and returns only once the game is on disk.
    pub fn save_game_now(
        &mut self,
        ticket: &SaveTicket,
        game: &SavedGame,
    ) -> Result<(), FileError> {
        self.wait();
        self.files.save_game(ticket, game)
    }

    /// Removes a game's save, but only once all of its result is on disk.
    pub fn end_game(&mut self, ticket: SaveTicket, result: GameResult) {
        result.voyage.iter().for_each(|voyage| self.logbook.add(voyage));
        self.write(move |files| files.end_game(&ticket, result));
    }

    /// Tells of a save that cannot be continued, and keeps it aside if it never can be.
    pub fn reject_save(&mut self, error: SaveError) {
        match error {
            SaveError::Unreadable(error) => self.files.tell(error),
            SaveError::Damaged { save, error } => {
                self.write(move |files| files.keep_aside(&save, error));
            }
        }
    }

    /// Waits for all that has been asked for to be written.
    pub fn wait(&self) {
        self.writer.wait();
    }

    /// Tries once more to write all that could not be, and waits.
    pub fn flush(&self) {
        self.write_changes(None);
        self.wait();
    }

    fn update<T: Stored>(&self, change: impl Fn(&mut T) + Send + 'static) {
        self.write_changes(Some((T::NAME, Box::new(move |files| files.update(&change)))));
    }

    /// Writes what could not be written before, and then `change`. Those of one file keep their order.
    fn write_changes(&self, change: Option<(&'static str, Change)>) {
        let (files, unwritten) = (self.files.clone(), self.unwritten.clone());
        self.writer.push(move || {
            let mut unwritten = unwritten.lock().unwrap_or_else(PoisonError::into_inner);
            unwritten.extend(change);
            let mut failing = Vec::new();
            unwritten.retain_mut(|(name, change)| {
                if !failing.contains(name)
                    && let Err(error) = change(&files)
                {
                    files.tell_unsaved(&error);
                    failing.push(*name);
                }
                failing.contains(name)
            });
        });
    }

    fn write(&self, job: impl FnOnce(&Files) -> Result<(), FileError> + Send + 'static) {
        let files = self.files.clone();
        self.writer.push(move || job(&files).unwrap_or_else(|error| files.tell_unsaved(&error)));
    }
}

/// The size and time of each file that [`Store::refresh`] reads.
fn shared_file_info(files: &Files) -> [Option<Info>; 3] {
    let paths = [files.path::<Scores>(), files.path::<Progress>(), files.path::<Logbook>()];
    paths.map(|path| files.disk.info(&path).ok().flatten())
}
