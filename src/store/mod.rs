//! Settings, scores, progress, saves and drafts on disk.
//!
//! Each change applies in memory at once and is written in the background, so a slow disk never
//! delays play and a broken disk only causes a notice. Only the menus wait for the disk.

mod backup;
mod bests;
pub mod clock;
mod deleted;
pub mod disk;
mod drafts;
mod files;
mod fingerprint;
mod game_end;
mod json;
mod kept_files;
mod library;
mod logbook;
mod problem;
mod progress;
mod record_files;
mod saves;
mod scores;
mod settings;
mod table_key;
#[cfg(test)]
mod tests;
mod themes;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};

use crate::file::{FileError, Problem};
use crate::platform::files::FileInfo;
use crate::platform::folders::Folders;
use crate::platform::jobs::Queue;
use crate::replay::{Record, SetId};
use crate::store::disk::Disk;
use files::{Files, Stored};
use settings::SettingsFile;

pub use backup::{Backup, BackupSummary};
pub use bests::{Bests, Clear};
pub use deleted::{DeletedItem, ItemKind};
pub use drafts::{Draft, DraftLock};
pub use fingerprint::{LevelFingerprint, SetFingerprint};
pub use game_end::{GameResult, recorded_name, with_player_name};
pub use kept_files::KeptFileKind;
pub use library::set_files;
pub use logbook::{Lifetime, Logbook, LoggedVoyage};
pub use progress::{Progress, Stars};
pub use saves::{LoadResult, MAX_TURN_PLAYERS, SaveError, SaveInfo, SaveTicket, SavedGame, Saves};
pub use scores::{Score, ScoreTable, Scores};
pub use settings::{QualityChoice, Settings, WindowSize};
pub use table_key::ScoreTableKey;
pub use themes::Themes;

/// The most mistakes in the settings file that are reported. More would fill the screen.
const MAX_SETTING_ERRORS: usize = 8;

/// A change to one file. It can be called again if writing fails.
type Change = Box<dyn FnMut(&Files) -> Result<(), FileError> + Send>;

/// The player's stored data. The methods that change scores, progress, saves or settings need a
/// mutable reference.
pub struct Store {
    settings: Settings,
    scores: Scores,
    progress: Progress,
    logbook: Logbook,
    /// The size and modification time of the scores, progress and logbook files when they were last
    /// read. A difference means that they must be read again.
    last_read_info: [Option<FileInfo>; 3],
    themes: Themes,
    files: Files,
    notices: Receiver<Problem>,
    /// The notices that have already been returned, so that none is repeated.
    reported_notices: Vec<Problem>,
    writer: Queue,
    /// The changes that could not be written, oldest first, each with the name of its file.
    unwritten: Arc<Mutex<Vec<(&'static str, Change)>>>,
}

impl Store {
    pub fn open(disk: Disk, folders: Folders) -> Store {
        let (notice_sender, notices) = channel();
        let files = Files::new(disk, folders, notice_sender);
        let (settings, errors) = files.load::<SettingsFile>().read();
        for diagnostic in errors.into_iter().take(MAX_SETTING_ERRORS) {
            files.notify(diagnostic.in_file(&files.path::<SettingsFile>()));
        }
        let writer = Queue::start();
        let store = Store {
            settings,
            last_read_info: refreshed_files_info(&files),
            scores: files.load(),
            progress: files.load(),
            logbook: files.load(),
            themes: Themes::default(),
            files,
            notices,
            reported_notices: Vec::new(),
            writer,
            unwritten: Arc::default(),
        };
        store.write_in_background(|files| {
            files.clean_up();
            Ok(())
        });
        store
    }

    /// Loads the scores, stars and logbook entries that another instance of the game has stored.
    pub fn refresh(&mut self) {
        self.wait_for_writes();
        let on_disk = refreshed_files_info(&self.files);
        let has_unwritten =
            !self.unwritten.lock().unwrap_or_else(PoisonError::into_inner).is_empty();
        // A change that could not be written exists only in memory, and reading would undo it.
        if on_disk == self.last_read_info || has_unwritten {
            return;
        }
        self.last_read_info = on_disk;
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
        self.queue_update(change);
    }

    pub fn themes(&self) -> &Themes {
        &self.themes
    }

    /// Reloads the theme files that have changed, and returns the errors in them.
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
        self.wait_for_writes();
        let replay = Record::load(self.disk(), &self.files.replay_path(score.replay))?;
        // Earlier releases stored a replay with the player name from the previous game, so use the
        // name in the score.
        Ok(with_player_name(replay, &score.name))
    }

    /// Returns the problems since the last call. Each message is returned only once, so a full disk
    /// is not reported at every save.
    pub fn take_notices(&mut self) -> Vec<Problem> {
        let already_reported = self.reported_notices.len();
        for notice in self.notices.try_iter() {
            if !self.reported_notices.contains(&notice) {
                self.reported_notices.push(notice);
            }
        }
        self.reported_notices[already_reported..].to_vec()
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        let new = self.settings.clone();
        if new != old {
            self.queue_update(move |file: &mut SettingsFile| file.change(&old, &new));
        }
    }

    pub fn change_progress(&mut self, change: impl Fn(&mut Progress) + Send + 'static) {
        change(&mut self.progress);
        self.queue_update(change);
    }

    /// Returns the id of a set, if any progress is stored for it. If the set has been edited, this
    /// also moves its stars to the matching levels.
    pub fn find_set_and_update_stars(&mut self, set: &SetFingerprint) -> Option<SetId> {
        let Some(id) = self.progress.find(set, self.disk()) else {
            return self.progress.would_inherit_stars(set).then(|| self.create_id(set));
        };
        if !self.progress.is_up_to_date(&id, set, self.disk()) {
            let id = id.clone();
            let set = set.clone();
            let disk = self.disk().clone();
            self.change_progress(move |progress| progress.update_set(&id, &set, &disk));
        }
        Some(id)
    }

    pub fn id_or_create(&mut self, set: &SetFingerprint) -> SetId {
        self.find_set_and_update_stars(set).unwrap_or_else(|| self.create_id(set))
    }

    fn create_id(&mut self, set: &SetFingerprint) -> SetId {
        // Choose the id from the file on disk while holding the lock, so that two instances of the
        // game never give one id to two sets.
        self.wait_for_writes();
        let register = |progress: &mut Progress| {
            let id =
                progress.find(set, self.disk()).unwrap_or_else(|| progress.free_id(&set.name()));
            progress.update_set(&id, set, self.disk());
            id
        };
        let id = self.files.update(register).unwrap_or_else(|error| {
            self.files.notify_save_failed(&error);
            self.progress.free_id(&set.name())
        });
        self.progress.update_set(&id, set, &self.files.disk);
        id
    }

    /// Adds a score to its table, and stores its replay.
    pub fn add_score(&mut self, score: Score, replay: Record) {
        self.scores.add(&replay.setup, score.clone());
        self.write_in_background(move |files| files.add_score(score, &replay));
    }

    /// Waits for queued writes to finish, and returns access to the saved games.
    pub fn saves(&self) -> Saves {
        self.wait_for_writes();
        self.files.saves()
    }

    /// Saves in the background. A failure becomes a notice.
    pub fn save_game(&mut self, ticket: SaveTicket, game: SavedGame) {
        self.write_in_background(move |files| files.save_game(&ticket, &game));
    }

    /// Saves, and returns only once the game is on disk.
    pub fn save_game_now(
        &mut self,
        ticket: &SaveTicket,
        game: &SavedGame,
    ) -> Result<(), FileError> {
        self.wait_for_writes();
        self.files.save_game(ticket, game)
    }

    /// Stores a game's result, and removes its save only once the whole result is on disk.
    pub fn end_game(&mut self, ticket: SaveTicket, result: GameResult) {
        if let Some(voyage) = &result.voyage {
            self.logbook.add(voyage);
        }
        self.write_in_background(move |files| files.end_game(&ticket, result));
    }

    /// Reports a save that cannot be continued. A damaged save is also moved aside.
    pub fn reject_save(&mut self, error: SaveError) {
        match error {
            SaveError::Unreadable(error) => self.files.notify(error),
            SaveError::Damaged { save, error } => {
                self.write_in_background(move |files| files.move_aside(&save, *error));
            }
        }
    }

    /// Blocks until all queued writes have finished.
    pub fn wait_for_writes(&self) {
        self.writer.wait();
    }

    /// Retries every write that has failed, and waits for the result.
    pub fn flush(&self) {
        self.write_changes(None);
        self.wait_for_writes();
    }

    /// Queues a change to a stored file. If writing fails, the change is retried later.
    fn queue_update<T: Stored>(&self, change: impl Fn(&mut T) + Send + 'static) {
        self.write_changes(Some((T::NAME, Box::new(move |files| files.update(&change)))));
    }

    /// Queues a retry of the failed changes, followed by `change`. After a change fails, later
    /// changes to the same file wait too, so that they stay in order.
    fn write_changes(&self, change: Option<(&'static str, Change)>) {
        let files = self.files.clone();
        let unwritten = self.unwritten.clone();
        self.writer.push(move || {
            let mut unwritten = unwritten.lock().unwrap_or_else(PoisonError::into_inner);
            unwritten.extend(change);
            let mut failed_files = Vec::new();
            unwritten.retain_mut(|(name, change)| {
                if !failed_files.contains(name)
                    && let Err(error) = change(&files)
                {
                    files.notify_save_failed(&error);
                    failed_files.push(*name);
                }
                failed_files.contains(name)
            });
        });
    }

    /// Runs `job` in the background. A failure becomes a notice, and is not retried.
    fn write_in_background(
        &self,
        job: impl FnOnce(&Files) -> Result<(), FileError> + Send + 'static,
    ) {
        let files = self.files.clone();
        self.writer
            .push(move || job(&files).unwrap_or_else(|error| files.notify_save_failed(&error)));
    }
}

/// Returns the size and modification time of each file that [`Store::refresh`] reads.
fn refreshed_files_info(files: &Files) -> [Option<FileInfo>; 3] {
    let paths = [files.path::<Scores>(), files.path::<Progress>(), files.path::<Logbook>()];
    paths.map(|path| files.disk.info(&path).ok().flatten())
}
