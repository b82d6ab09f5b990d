//! Writing and removing saves, while other instances of the game may be doing the same.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::head::{BlobId, Blobs, HEAD_FILE_NAME, Head, HeadFile, SAVE_ENVELOPE};
use super::{SaveError, SaveInfo, SaveTicket, SavedGame, Saves, folder_prefix};
use crate::file::{Diagnostic, FileError};
use crate::language::tr;
use crate::replay::Record;
use crate::store::disk::file_name;
use crate::store::files::lock;

/// The most folders that one mode and set can have.
const MAX_FOLDERS: usize = 1000;

impl Saves {
    /// Writes a save. Returns whether the save is new. A new save becomes the one to continue for
    /// its mode and set.
    pub(in crate::store) fn write(
        &self,
        ticket: &SaveTicket,
        game: &SavedGame,
    ) -> Result<bool, FileError> {
        let _lock = lock(&self.disk, &self.data_folder)?;
        let mut last_save = ticket.last_save();
        let has_new_activity = last_save.activity != Some(game.activity);
        let (mut file, blobs) = HeadFile::of(game);
        let (folder, old) = match self.read_owned_head(ticket, last_save.folder.as_deref())? {
            Some((folder, old)) => (folder, Some(old)),
            // If two instances have both continued from one save, both games are kept.
            None if has_new_activity || self.has_version_1(self.version_1_checksum(ticket))? => {
                (self.free_folder(&file.head, &[])?, None)
            }
            // Another instance has continued or ended the game, and nothing has been played in this
            // instance since its last save.
            None => return Ok(false),
        };
        last_save.folder = Some(folder.clone());

        let played = has_new_activity.then(|| {
            let previous = last_save.played.unwrap_or_else(|| self.most_recent_play());
            previous.followed_by(game.played_at)
        });
        let old_head = old.as_ref().map(|old| &old.head);
        let migrated = self.version_1_checksum(ticket).or(old_head.and_then(|old| old.migrated));
        file.head.epoch = match played {
            Some(played) => played.epoch,
            None => old_head.map_or(0, |old| old.epoch),
        };
        file.head.writer = ticket.writer;
        file.head.name = old_head.map(|old| old.name.clone()).unwrap_or_default();
        file.head.migrated = if self.has_version_1(migrated)? { migrated } else { None };

        self.disk.create_folder(&folder)?;
        self.write_blobs(&folder, &blobs, old_head, ticket)?;
        // Do not rewrite an unchanged game, so that another instance can still continue its save.
        if !old.as_ref().is_some_and(|old| old.is_same_game_as(&file)) {
            self.replace_within_limit(&folder.join(HEAD_FILE_NAME), &file.encode())?;
        }
        last_save.activity = Some(game.activity);
        last_save.played = played.or(last_save.played);
        self.remove_unused(&folder, Some(&file.head))?;
        Ok(old.is_none())
    }

    /// Names a save. A version 1 save has no place for a name, and is left as it is.
    pub fn rename(&self, save: &SaveInfo, name: &str) -> Result<(), FileError> {
        let _lock = lock(&self.disk, &self.data_folder)?;
        let head = self.read_head(&save.path).map_err(SaveError::into_file_error)?;
        let Some(mut file) = head else { return Ok(()) };
        file.head.name = name.into();
        self.replace_within_limit(&save.path.join(HEAD_FILE_NAME), &file.encode())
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
        // If another ticket wrote the blobs, verify them, so that a damaged blob is written again
        // and does not corrupt this save too.
        if old.is_some_and(|old| old.writer != ticket.writer) {
            present.retain(|&id| self.read_blob(folder, id).is_ok());
        }
        for (id, contents) in blobs.iter().filter(|(id, _)| !present.contains(id)) {
            self.replace_within_limit(&folder.join(id.file_name()), &SAVE_ENVELOPE.seal(contents))?;
        }
        Ok(())
    }

    /// Removes the ticket's save, unless another instance has overwritten it.
    pub(in crate::store) fn remove(&self, ticket: &SaveTicket) -> Result<(), FileError> {
        let _lock = lock(&self.disk, &self.data_folder)?;
        self.remove_version_1(self.version_1_checksum(ticket))?;
        if let Some((folder, file)) =
            self.read_owned_head(ticket, ticket.last_save().folder.as_deref())?
        {
            self.remove_version_1(file.head.migrated)?;
            self.disk.remove(&folder.join(HEAD_FILE_NAME))?;
            self.remove_unused(&folder, None)?;
        }
        Ok(())
    }

    /// Removes the files that a crash left behind. The caller must hold the lock.
    pub(in crate::store) fn clean_up(&self) {
        for folder in self.list_save_folders().unwrap_or_default() {
            self.disk.remove_temporaries(&folder);
            if let Ok(file) = self.read_head(&folder) {
                _ = self.remove_unused(&folder, file.as_ref().map(|file| &file.head));
            }
        }
    }

    /// Returns the save in `folder`, if the ticket may still overwrite it.
    fn read_owned_head(
        &self,
        ticket: &SaveTicket,
        folder: Option<&Path>,
    ) -> Result<Option<(PathBuf, HeadFile)>, FileError> {
        let Some(folder) = folder else { return Ok(None) };
        match self.read_head(folder) {
            Ok(Some(file)) if ticket.owns(folder, &file) => Ok(Some((folder.to_owned(), file))),
            Ok(_) | Err(SaveError::Damaged { .. }) => Ok(None),
            Err(SaveError::Unreadable(error)) if error.diagnostic.is_newer => Ok(None),
            Err(SaveError::Unreadable(error)) => Err(error),
        }
    }

    /// Returns a folder for a new save. It holds no other save and is not in `reserved`.
    pub(super) fn free_folder(
        &self,
        head: &Head,
        reserved: &[PathBuf],
    ) -> Result<PathBuf, FileError> {
        let prefix = folder_prefix(head.mode, &head.set);
        for number in 1..=MAX_FOLDERS {
            let folder = self.root().join(format!("{prefix}-{number}"));
            if !reserved.contains(&folder)
                && self.disk.info(&folder.join(HEAD_FILE_NAME))?.is_none()
            {
                return Ok(folder);
            }
        }
        Err(Diagnostic::new(tr("there are too many saves of this set")).in_file(&self.root()))
    }

    /// Returns the checksum of the version 1 save, if the ticket continues that save.
    fn version_1_checksum(&self, ticket: &SaveTicket) -> Option<u32> {
        let old = ticket.continued_from.as_ref().filter(|save| save.path == self.version_1_path());
        old.map(|save| save.checksum)
    }

    fn replace_within_limit(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        if bytes.len() as u64 > Record::MAX_FILE_BYTES {
            return Err(Diagnostic::too_large(Record::MAX_FILE_BYTES).in_file(path));
        }
        self.disk.replace(path, bytes)
    }

    /// Removes the blobs that `head` does not use, and the version 1 save that it replaces. `head`
    /// must already be on disk. If it is `None`, the folder is removed too.
    fn remove_unused(&self, folder: &Path, head: Option<&Head>) -> Result<(), FileError> {
        self.remove_version_1(head.and_then(|head| head.migrated))?;
        let used: HashSet<_> =
            head.into_iter().flat_map(Head::blobs).map(BlobId::file_name).collect();
        for path in self.disk.list(folder)? {
            let name = file_name(&path);
            if name.ends_with(BlobId::EXTENSION) && !used.contains(&name) {
                self.disk.remove(&path)?;
            }
        }
        if head.is_none() {
            // This fails harmlessly if the player has put other files in the folder.
            _ = self.disk.remove(folder);
        }
        Ok(())
    }
}
