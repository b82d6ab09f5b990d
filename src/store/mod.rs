//! Settings, scores, progress and saves on disk.
//!
//! Each change shows in memory at once and is written on another thread, so that
//! a slow disk never holds up a frame and a broken one only gives a notice.

mod disk;
mod drafts;
mod formats;
mod keys;
mod library;
mod progress;
mod scores;
mod settings;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

pub use disk::{Disk, make_folder_for};
pub use drafts::{Desk, Draft, Drafts};
pub use formats::Save;
pub use keys::{Action, Bindings, Key};
pub use library::{Shelved, Source, find_sets};
pub use progress::{Progress, Stars};
pub use scores::{Score, ScoreTable, Scores};
pub use settings::{Quality, QualityChoice, Settings};

use crate::file::{Fault, FileError};
use crate::replay::Record;
use formats::{Stored, check_version};
use settings::SettingsFile;

type Job = Box<dyn FnOnce(&Disk) -> Result<(), FileError> + Send>;

pub struct Store {
    settings: Settings,
    scores: Scores,
    progress: Progress,
    pub disk: Disk,
    notices: Receiver<String>,
    /// `None` only while the store is dropped.
    writer: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl Store {
    /// Opens the store in `data_dir`, or in the platform's usual folders.
    pub fn open(data_dir: Option<&Path>) -> Store {
        let (tell, notices) = channel();
        let disk = Disk::new(data_dir, tell);
        let (settings, faults) = disk.load::<SettingsFile>().read();
        faults
            .into_iter()
            .take(8)
            .for_each(|fault| disk.tell(fault.in_file(&disk.path::<SettingsFile>())));

        let (jobs, queue) = channel::<Job>();
        let writers_disk = disk.clone();
        let writer = thread::spawn(move || {
            // A disk that stays full is worth one notice, not one at every save.
            let mut told = Vec::new();
            for error in queue.iter().filter_map(|job| job(&writers_disk).err()) {
                let notice = format!("Could not save {error}");
                if !told.contains(&notice) {
                    writers_disk.tell(&notice);
                    told.push(notice);
                }
            }
        });
        Store {
            settings,
            scores: disk.load(),
            progress: disk.load(),
            disk,
            notices,
            writer: Some((jobs, writer)),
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

    /// What has gone wrong since the last call.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.notices.try_iter()
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        let new = self.settings.clone();
        if new != old {
            self.write(move |disk| disk.update(|file: &mut SettingsFile| file.change(&old, &new)));
        }
    }

    pub fn change_progress(&mut self, change: impl Fn(&mut Progress) + Send + 'static) {
        change(&mut self.progress);
        self.write(move |disk| disk.update(change));
    }

    /// Enters a score with its replay.
    pub fn add_score(&mut self, score: Score, record: Record) {
        self.scores.add(&record.setup, score.clone());
        self.write(move |disk| {
            let path = disk.replay(score.replay);
            // The score is worth keeping even if its replay cannot be.
            let replay_saved = make_folder_for(&path).and_then(|()| record.save(&path));
            let dropped = disk.update(|scores: &mut Scores| {
                scores
                    .add(&record.setup, score)
                    .filter(|dropped| !scores.uses_replay(dropped.replay))
            })?;
            if let Some(dropped) = dropped {
                _ = std::fs::remove_file(disk.replay(dropped.replay));
            }
            replay_saved
        });
    }

    /// Saves a game to continue. With no records, it ends the save.
    pub fn save_game(&self, records: Vec<Record>, turn: usize) {
        self.write(move |disk| {
            let new = Save::new(&records, turn);
            disk.update(|save| *save = new)
        });
    }

    pub fn saved_game(&self) -> Save {
        self.wait();
        self.disk.load()
    }

    /// Keeps aside a file that turned out to be of no use once it was opened.
    pub fn keep_aside<T: Stored>(&self, fault: Fault) {
        self.write(|disk| disk.keep_aside::<T>(fault));
    }

    /// Waits for all that has been asked for to be written.
    pub fn wait(&self) {
        let (done, finished) = channel();
        self.write(move |_| Ok(_ = done.send(())));
        _ = finished.recv();
    }

    fn write(&self, job: impl FnOnce(&Disk) -> Result<(), FileError> + Send + 'static) {
        if let Some((jobs, _)) = &self.writer {
            _ = jobs.send(Box::new(job));
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Some((jobs, writer)) = self.writer.take() {
            drop(jobs);
            _ = writer.join();
        }
    }
}
