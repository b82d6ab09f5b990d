//! Merges a backup into the player's stored data.
//!
//! All changes are computed first and then written together, so an import that fails or fills the
//! disk changes nothing. Importing the same backup again changes nothing either.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use super::export::UNKNOWN_FOLDER;
use super::{Backup, Folder, PlainFile};
use crate::file::FileError;
use crate::platform::files::absolute;
use crate::store::disk::{file_name, portable_name};
use crate::store::drafts::Drafts;
use crate::store::files::{Files, Stored};
use crate::store::library::try_files_in;
use crate::store::settings::SettingsFile;
use crate::store::{Logbook, Progress, Scores, Settings, Store};

impl Store {
    /// Merges a backup into the stored data. Returns whether the backup held anything new.
    pub fn import(&mut self, backup: Backup) -> Result<bool, FileError> {
        self.flush();
        let has_changed = Import::new(&self.files).run(backup)?;
        self.settings = self.files.load::<SettingsFile>().read().0;
        self.refresh();
        Ok(has_changed)
    }
}

struct Import<'a> {
    files: &'a Files,
    /// The files to write, in order. A file comes before any that refers to it.
    writes: Vec<(PathBuf, Vec<u8>)>,
}

impl<'a> Import<'a> {
    fn new(files: &'a Files) -> Import<'a> {
        Import { files, writes: Vec::new() }
    }

    fn run(mut self, mut backup: Backup) -> Result<bool, FileError> {
        let files = self.files;
        let _locks = files.lock_all()?;
        let set_files = self.add_named_files(Folder::Levels, &backup.files)?;
        self.add_named_files(Folder::Themes, &backup.files)?;
        self.add_named_files(Folder::Kept, &backup.files)?;

        let old_progress: Progress = files.read()?;
        let mut progress = old_progress.clone();
        backup.progress.map_file_paths(|entry| path_for_set(entry, &set_files));
        // Convert the backup's set ids to local ones. In two data folders, different sets can have
        // the same id, and the same set can have different ids.
        let local_ids = progress.merge(backup.progress);
        for table in &mut backup.scores.tables {
            table.set = local_ids.get(&table.set).unwrap_or(&table.set).clone();
        }
        for save in &mut backup.saves {
            if let Some(id) = local_ids.get(save.set()).filter(|&id| id != save.set()) {
                save.move_to_set(id);
            }
        }
        let old_scores: Scores = files.read()?;
        let mut scores = old_scores.clone();
        scores.merge(backup.scores);

        let replays = replay_paths(files, &scores, &progress);
        self.add_replays(&replays, backup.files);
        self.writes.extend(files.saves().files_to_add(backup.saves)?);
        self.queue_change(|stored: &mut Progress| *stored = progress)?;
        self.queue_change(|stored: &mut Scores| *stored = scores)?;
        self.queue_change(|logbook: &mut Logbook| logbook.merge(backup.logbook))?;
        self.queue_change(|drafts: &mut Drafts| drafts.merge(backup.drafts))?;
        self.queue_change(|file: &mut SettingsFile| {
            let local = file.read().0;
            let merged = merged_settings(&local, &backup.settings.read().0);
            if merged != local {
                file.change(&local, &merged);
            }
        })?;
        files.disk.replace_all(&self.writes)?;

        for unused_replay in replay_paths(files, &old_scores, &old_progress).difference(&replays) {
            _ = files.disk.remove(unused_replay);
        }
        Ok(!self.writes.is_empty())
    }

    /// Applies `change` to a stored value, and adds the file to `writes` if its contents changed.
    fn queue_change<T: Stored>(&mut self, change: impl FnOnce(&mut T)) -> Result<(), FileError> {
        let (_, bytes) = self.files.changed_bytes(change)?;
        if let Some(bytes) = bytes {
            self.writes.push((self.files.path::<T>(), bytes));
        }
        Ok(())
    }

    /// Adds the backup's files for one folder, except files whose contents the folder already has.
    /// If a name is taken, a number is added to it. Returns a map from each file's name in the
    /// backup to its local path.
    fn add_named_files(
        &mut self,
        folder: Folder,
        all: &[PlainFile],
    ) -> Result<HashMap<String, PathBuf>, FileError> {
        let disk = &self.files.disk;
        let destination = self.files.data_folder().join(folder.name());
        let local_files = try_files_in(disk, &destination)?;
        // Some systems ignore the case of names.
        let mut taken: HashSet<String> =
            disk.list(&destination)?.iter().map(|path| file_name(path).to_lowercase()).collect();
        let mut paths_by_name = HashMap::new();
        for file in all.iter().filter(|file| file.folder == folder) {
            let path = match self.find_copy(file, &local_files)? {
                Some(path) => path,
                None => {
                    let mut names = (1..).map(|number| numbered_name(&file.name, number));
                    let name = names.find(|name| !taken.contains(&name.to_lowercase()));
                    let name = name.expect("there are fewer files than numbers");
                    taken.insert(name.to_lowercase());
                    let path = destination.join(name);
                    self.writes.push((path.clone(), file.bytes.clone()));
                    path
                }
            };
            paths_by_name.insert(file.name.clone(), absolute(&path));
        }
        Ok(paths_by_name)
    }

    /// Returns a file in `present` with the same contents. One with the same name is preferred.
    fn find_copy(
        &self,
        file: &PlainFile,
        local_files: &[PathBuf],
    ) -> Result<Option<PathBuf>, FileError> {
        let disk = &self.files.disk;
        let length = file.bytes.len() as u64;
        let mut copies = Vec::new();
        for path in local_files {
            let is_same_length = disk.info(path)?.is_some_and(|info| info.bytes == length);
            if is_same_length && disk.read(path, length)? == file.bytes {
                copies.push(path);
            }
        }
        Ok(copies.into_iter().min_by_key(|path| file_name(path) != file.name).cloned())
    }

    /// Adds the backup's replays that are in `wanted` and are not on disk yet.
    fn add_replays(&mut self, wanted: &BTreeSet<PathBuf>, all: Vec<PlainFile>) {
        let mut remaining = wanted.clone();
        for file in all {
            let path = self.files.data_folder().join(file.folder.name()).join(&file.name);
            let is_wanted = remaining.remove(&path);
            if is_wanted && !self.files.disk.is_taken(&path) {
                self.writes.push((path, file.bytes));
            }
        }
    }
}

/// Returns the paths of the replays that the scores and the bests refer to.
fn replay_paths(files: &Files, scores: &Scores, progress: &Progress) -> BTreeSet<PathBuf> {
    let entries = scores.tables.iter().flat_map(|table| &table.entries);
    let score_replays = entries.map(|entry| files.replay_path(entry.replay));
    score_replays.chain(progress.replays().map(|id| files.best_replay_path(id))).collect()
}

/// Converts the name of a set's file in a backup to a path on this machine.
fn path_for_set(entry: &str, set_files: &HashMap<String, PathBuf>) -> String {
    let (folder, name) = entry.split_once('/').unwrap_or_default();
    match set_files.get(name).filter(|_| folder == Folder::Levels.name()) {
        Some(path) => path.to_string_lossy().into_owned(),
        None => format!("{UNKNOWN_FOLDER}/{}", portable_name(name)),
    }
}

/// Returns "Castle.toml" for number 1, "Castle 2.toml" for number 2, and so on.
fn numbered_name(name: &str, number: u32) -> String {
    if number == 1 {
        return name.to_owned();
    }
    match name.rsplit_once('.') {
        Some((stem, extension)) => format!("{stem} {number}.{extension}"),
        None => format!("{name} {number}"),
    }
}

/// Keeps each local setting that differs from its default, and takes the others from the backup.
/// The key bindings count as one setting, because mixing two sets could bind a key twice. The
/// window size and fullscreen depend on the screen, so they are never imported.
fn merged_settings(local: &Settings, imported: &Settings) -> Settings {
    let defaults = Settings::default().table();
    let mut merged = imported.table();
    merged
        .extend(local.table().into_iter().filter(|(key, value)| defaults.get(key) != Some(value)));
    let mut merged: Settings = merged.try_into().unwrap_or_else(|_| local.clone());
    merged.window = local.window;
    merged.fullscreen = local.fullscreen;
    merged
}
