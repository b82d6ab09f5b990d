//! Writing and removing saves, while other copies of the game may be doing the same.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::head::{BlobId, Blobs, Head, HeadFile, NAME, SAVE};
use super::{SaveError, SaveTicket, SavedGame, Saves, folder_prefix};
use crate::file::{Fault, FileError};
use crate::language::tr;
use crate::platform::disk::file_name;
use crate::replay::Record;
use crate::store::files::lock;

/// The most folders that one mode and set can have.
const MAX_FOLDERS: usize = 1000;

impl Saves {
    /// Returns whether the save is a new one, and so has replaced any others of its mode and set.
    pub(in crate::store) fn write(
        &self,
        ticket: &SaveTicket,
        game: &SavedGame,
    ) -> Result<bool, FileError> {
        let _lock = lock(&self.disk, &self.data)?;
        let mut last_save = ticket.last_save();
        let is_played = last_save.activity != Some(game.activity);
        let (mut file, blobs) = HeadFile::of(game);
        let (folder, old) = match self.own_head(ticket, last_save.folder.as_deref())? {
            Some((folder, old)) => (folder, Some(old)),
            // If two copies of the game have both played on from one save, both games are kept.
            None if is_played || self.has_old(self.old_checksum(ticket))? => {
                (self.free_folder(&file.head, &[])?, None)
            }
            // Another copy has played on or ended the game, and nobody has touched this one since.
            None => return Ok(false),
        };
        last_save.folder = Some(folder.clone());

        let played = is_played.then(|| {
            last_save.played.unwrap_or_else(|| self.latest_play()).followed_by(game.played_at)
        });
        let old_head = old.as_ref().map(|old| &old.head);
        let migrated = self.old_checksum(ticket).or(old_head.and_then(|old| old.migrated));
        file.head.epoch = played.map_or(old_head.map_or(0, |old| old.epoch), |played| played.epoch);
        file.head.writer = ticket.writer;
        file.head.migrated = if self.has_old(migrated)? { migrated } else { None };

        self.disk.create_folder(&folder)?;
        self.write_blobs(&folder, &blobs, old_head, ticket)?;
        // A game that was only looked at leaves its save as it was, for any other copy to go on with.
        if !old.as_ref().is_some_and(|old| old.is_same_game_as(&file)) {
            self.replace(&folder.join(NAME), &file.encode())?;
        }
        last_save.activity = Some(game.activity);
        last_save.played = played.or(last_save.played);
        self.remove_unused(&folder, Some(&file.head))?;
        Ok(old.is_none())
    }

    /// Writes the blobs that the folder does not have yet.
    fn write_blobs(
        &self,
        folder: &Path,
        blobs: &Blobs,
        old: Option<&Head>,
        ticket: &SaveTicket,
    ) -> Result<(), FileError> {
        let mut present: Vec<BlobId> = old.into_iter().flat_map(Head::blobs).collect();
        // Check another writer's blobs once, so that a damaged one does not spoil this save too.
        if old.is_some_and(|old| old.writer != ticket.writer) {
            present.retain(|&id| self.read_blob(folder, id).is_ok());
        }
        for (id, contents) in blobs.iter().filter(|(id, _)| !present.contains(id)) {
            self.replace(&folder.join(id.file_name()), &SAVE.seal(contents))?;
        }
        Ok(())
    }

    /// Removes the ticket's save, if it is still the ticket's.
    pub(in crate::store) fn remove(&self, ticket: &SaveTicket) -> Result<(), FileError> {
        let _lock = lock(&self.disk, &self.data)?;
        self.remove_old(self.old_checksum(ticket))?;
        if let Some((folder, file)) = self.own_head(ticket, ticket.last_save().folder.as_deref())? {
            self.remove_old(file.head.migrated)?;
            self.disk.remove(&folder.join(NAME))?;
            self.remove_unused(&folder, None)?;
        }
        Ok(())
    }

    /// Finishes what a crash cut short. The caller holds the lock.
    pub(in crate::store) fn tidy(&self) {
        for folder in self.folders().unwrap_or_default() {
            self.disk.remove_temporaries(&folder);
            if let Ok(file) = self.read_head(&folder) {
                _ = self.remove_unused(&folder, file.as_ref().map(|file| &file.head));
            }
        }
    }

    /// The save in `folder`, if it is still the ticket's to write over.
    fn own_head(
        &self,
        ticket: &SaveTicket,
        folder: Option<&Path>,
    ) -> Result<Option<(PathBuf, HeadFile)>, FileError> {
        let Some(folder) = folder else { return Ok(None) };
        match self.read_head(folder) {
            Ok(Some(file)) if ticket.owns(folder, &file) => Ok(Some((folder.to_owned(), file))),
            Ok(_) | Err(SaveError::Damaged { .. }) => Ok(None),
            Err(SaveError::Unreadable(error)) if error.fault.is_newer => Ok(None),
            Err(SaveError::Unreadable(error)) => Err(error),
        }
    }

    /// A folder for a new save, which holds no other and is not one of those `reserved`.
    pub(super) fn free_folder(
        &self,
        head: &Head,
        reserved: &[PathBuf],
    ) -> Result<PathBuf, FileError> {
        let prefix = folder_prefix(head.mode, &head.set);
        for number in 1..=MAX_FOLDERS {
            let folder = self.root().join(format!("{prefix}-{number}"));
            if !reserved.contains(&folder) && self.disk.info(&folder.join(NAME))?.is_none() {
                return Ok(folder);
            }
        }
        Err(Fault::new(tr("there are too many saves of this set")).in_file(&self.root()))
    }

    /// The checksum of the save of version 1, if that is what the ticket continues.
    fn old_checksum(&self, ticket: &SaveTicket) -> Option<u32> {
        let old = ticket.continues.as_ref().filter(|save| save.path == self.old_path());
        old.map(|save| save.checksum)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        if bytes.len() as u64 > Record::MAX_FILE_BYTES {
            return Err(Fault::too_large(Record::MAX_FILE_BYTES).in_file(path));
        }
        self.disk.replace(path, bytes)
    }

    /// Removes what `head`, which is on disk, has taken the place of.
    fn remove_unused(&self, folder: &Path, head: Option<&Head>) -> Result<(), FileError> {
        self.remove_old(head.and_then(|head| head.migrated))?;
        let used: HashSet<_> =
            head.into_iter().flat_map(Head::blobs).map(BlobId::file_name).collect();
        for path in self.disk.list(folder)? {
            let name = file_name(&path);
            if name.ends_with(BlobId::EXTENSION) && !used.contains(&name) {
                self.disk.remove(&path)?;
            }
        }
        if head.is_none() {
            // It stays if the player has put something else in it.
            _ = self.disk.remove(folder);
        }
        Ok(())
    }
}
