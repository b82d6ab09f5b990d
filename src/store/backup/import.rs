//! Merging a backup into what is stored.
//!
//! Every change is worked out first and then written together, so an import that fails or does
//! not fit changes nothing. Importing the same backup again finds nothing to change.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use super::export::ELSEWHERE;
use super::{Backup, Folder, PlainFile};
use crate::file::FileError;
use crate::platform::disk::{absolute, file_name, portable_name};
use crate::store::drafts::Drafts;
use crate::store::files::{Files, Stored};
use crate::store::library::try_files_in;
use crate::store::settings::SettingsFile;
use crate::store::{Logbook, Progress, Scores, Settings, Store};

impl Store {
    /// Returns whether the backup held anything new.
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
        backup.progress.move_files(|entry| path_for_set(entry, &set_files));
        // Two sets can have one id in two data folders, and one set can have two.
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
        self.change(|stored: &mut Progress| *stored = progress)?;
        self.change(|stored: &mut Scores| *stored = scores)?;
        self.change(|logbook: &mut Logbook| logbook.merge(backup.logbook))?;
        self.change(|drafts: &mut Drafts| drafts.merge(backup.drafts))?;
        self.change(|file: &mut SettingsFile| {
            let local = file.read().0;
            let merged = merged_settings(&local, &backup.settings.read().0);
            if merged != local {
                file.change(&local, &merged);
            }
        })?;
        files.disk.replace_all(&self.writes)?;

        for beaten in replay_paths(files, &old_scores, &old_progress).difference(&replays) {
            _ = files.disk.remove(beaten);
        }
        Ok(!self.writes.is_empty())
    }

    fn change<T: Stored>(&mut self, change: impl FnOnce(&mut T)) -> Result<(), FileError> {
        let (_, bytes) = self.files.changed_bytes(change)?;
        self.writes.extend(bytes.map(|bytes| (self.files.path::<T>(), bytes)));
        Ok(())
    }

    /// Adds the files of one folder, except those whose contents are there already. A name that
    /// is taken gets a number. Returns where each file of the backup ends up, by its name.
    fn add_named_files(
        &mut self,
        folder: Folder,
        all: &[PlainFile],
    ) -> Result<HashMap<String, PathBuf>, FileError> {
        let disk = &self.files.disk;
        let home = self.files.data_folder().join(folder.name());
        let present = try_files_in(disk, &home)?;
        // Some systems ignore the case of names.
        let mut taken: HashSet<String> =
            disk.list(&home)?.iter().map(|path| file_name(path).to_lowercase()).collect();
        let mut places = HashMap::new();
        for file in all.iter().filter(|file| file.folder == folder) {
            let path = match self.find_copy(file, &present)? {
                Some(path) => path,
                None => {
                    let mut names = (1..).map(|number| numbered(&file.name, number));
                    let name = names.find(|name| taken.insert(name.to_lowercase()));
                    let path = home.join(name.expect("there are fewer files than numbers"));
                    self.writes.push((path.clone(), file.bytes.clone()));
                    path
                }
            };
            places.insert(file.name.clone(), absolute(&path));
        }
        Ok(places)
    }

    /// A file among `present` with the same contents, and with the same name if there is such a one.
    fn find_copy(
        &self,
        file: &PlainFile,
        present: &[PathBuf],
    ) -> Result<Option<PathBuf>, FileError> {
        let disk = &self.files.disk;
        let length = file.bytes.len() as u64;
        let mut copies = Vec::new();
        for path in present {
            let is_same_length = disk.info(path)?.is_some_and(|info| info.bytes == length);
            if is_same_length && disk.read(path, length)? == file.bytes {
                copies.push(path);
            }
        }
        Ok(copies.into_iter().min_by_key(|path| file_name(path) != file.name).cloned())
    }

    /// Adds the replays that are `wanted` and missing.
    fn add_replays(&mut self, wanted: &BTreeSet<PathBuf>, all: Vec<PlainFile>) {
        let mut missing = wanted.clone();
        for file in all {
            let path = self.files.data_folder().join(file.folder.name()).join(&file.name);
            if missing.remove(&path) && !self.files.disk.is_taken(&path) {
                self.writes.push((path, file.bytes));
            }
        }
    }
}

/// The files of the replays that the scores and the bests refer to.
fn replay_paths(files: &Files, scores: &Scores, progress: &Progress) -> BTreeSet<PathBuf> {
    let entries = scores.tables.iter().flat_map(|table| &table.entries);
    let of_scores = entries.map(|entry| files.replay_path(entry.replay));
    of_scores.chain(progress.replays().map(|id| files.best_path(id))).collect()
}

/// The path on this machine for what a backup calls a set's file.
fn path_for_set(entry: &str, set_files: &HashMap<String, PathBuf>) -> String {
    let (folder, name) = entry.split_once('/').unwrap_or_default();
    match set_files.get(name).filter(|_| folder == Folder::Levels.name()) {
        Some(path) => path.to_string_lossy().into_owned(),
        None => format!("{ELSEWHERE}/{}", portable_name(name)),
    }
}

/// "Castle.toml", then "Castle 2.toml", and so on.
fn numbered(name: &str, number: u32) -> String {
    match name.rsplit_once('.') {
        _ if number == 1 => name.to_owned(),
        Some((stem, extension)) => format!("{stem} {number}.{extension}"),
        None => format!("{name} {number}"),
    }
}

/// A setting that has been changed here stays, and the others come from the backup.
/// The keys count as one setting, since a mix of two layouts could give one key two uses.
/// The window's size and fullscreen suit one screen, so they are never imported.
fn merged_settings(local: &Settings, imported: &Settings) -> Settings {
    let usual = Settings::default().table();
    let mut merged = imported.table();
    merged.extend(local.table().into_iter().filter(|(key, value)| usual.get(key) != Some(value)));
    let mut merged: Settings = merged.try_into().unwrap_or_else(|_| local.clone());
    merged.window = local.window;
    merged.fullscreen = local.fullscreen;
    merged
}
