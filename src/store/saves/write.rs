//! Writing and removing saves, while other copies of the game may be doing the same.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{MutexGuard, PoisonError};

use super::head::{BlobId, Head, HeadFile, NAME, RunBytes, RunHead, SAVE};
use super::{SaveError, SaveTicket, SavedGame, Saves};
use crate::file::{Fault, FileError};
use crate::game::units::seconds;
use crate::language::tr;
use crate::platform::clock::Timestamp;
use crate::platform::disk::file_name;
use crate::replay::{Record, RunState};
use crate::store::files::lock;

const CHUNK_STEPS: u32 = seconds(60);
/// Of one mode and set, when several copies of the game have played it at once.
const MAX_RIVALS: usize = 100;

impl Saves {
    pub(in crate::store) fn write(
        &self,
        ticket: &SaveTicket,
        game: &SavedGame,
    ) -> Result<(), FileError> {
        let _lock = lock(&self.disk, &self.data)?;
        let Some((folder, old)) = self.choose_folder(ticket, game)? else { return Ok(()) };
        self.disk.create_folder(&folder)?;
        let mut written: Vec<BlobId> = old.iter().flat_map(|old| old.head.blobs()).collect();
        // Blobs that someone else wrote are looked at once, lest a damaged one spoil this save too.
        if old.as_ref().is_some_and(|old| old.head.writer != ticket.writer) {
            written.retain(|&id| self.read_blob(&folder, id).is_ok());
        }
        let mut write_blob = |bytes: Vec<u8>| {
            let id = BlobId::of(&bytes);
            if !written.contains(&id) {
                self.replace(&folder.join(id.file_name()), &SAVE.seal(&bytes))?;
                written.push(id);
            }
            Ok::<_, FileError>(id)
        };

        let migrated = self.old_checksum(ticket).or(old.as_ref().and_then(|old| old.head.migrated));
        let RunState { record, game: shown, .. } = &game.runs[game.turn];
        let head = Head {
            mode: record.setup.mode,
            set: record.setup.set.clone(),
            title: game.title.clone(),
            difficulty: record.setup.difficulty,
            level: record.setup.level_number(shown),
            score: shown.score(),
            is_over: game.runs.iter().all(|run| run.game.is_finished()),
            played_at: game.played_at,
            writer: ticket.writer,
            migrated: if self.has_old(migrated)? { migrated } else { None },
            turn: game.turn,
            levels: write_blob(record.levels.to_bytes())?,
            runs: Vec::new(),
        };
        let mut file = HeadFile { head, runs: Vec::new() };
        for RunState { record, game, work } in &game.runs {
            let whole = record.steps() / CHUNK_STEPS;
            let chunk = |index| record.chunk_bytes(index * CHUNK_STEPS..(index + 1) * CHUNK_STEPS);
            let chunks = (0..whole).map(chunk).map(&mut write_blob).collect::<Result<_, _>>()?;
            file.head.runs.push(RunHead { work: *work, chunks });
            file.runs.push(RunBytes {
                header: record.header_bytes(),
                last_chunk: record.chunk_bytes(whole * CHUNK_STEPS..record.steps()),
                snapshot: game.snapshot(),
            });
        }
        // A game that was only looked at leaves its save as it was, for any other copy to go on with.
        if !old.is_some_and(|old| old.is_same_game_as(&file)) {
            self.replace(&folder.join(NAME), &file.encode())?;
        }
        *ticket.saved_up_to() = game.played_at;
        self.remove_unused(&folder, Some(&file.head))
    }

    /// Removes the ticket's save, if it is still the ticket's.
    pub(in crate::store) fn remove(&self, ticket: &SaveTicket) -> Result<(), FileError> {
        let _lock = lock(&self.disk, &self.data)?;
        self.remove_old(self.old_checksum(ticket))?;
        for (folder, file) in self.heads_in_slot(ticket)? {
            if ticket.owns(&folder, &file) {
                self.remove_old(file.head.migrated)?;
                self.disk.remove(&folder.join(NAME))?;
                self.remove_unused(&folder, None)?;
            }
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

    /// The folder to write in, and the head that is there. `None` if the game should not be saved.
    fn choose_folder(
        &self,
        ticket: &SaveTicket,
        game: &SavedGame,
    ) -> Result<Option<(PathBuf, Option<HeadFile>)>, FileError> {
        let mut heads = self.heads_in_slot(ticket)?;
        if let Some(own) = heads.iter().position(|(folder, file)| ticket.owns(folder, file)) {
            let (folder, file) = heads.swap_remove(own);
            return Ok(Some((folder, Some(file))));
        }
        // Another copy has played on or ended the game, and nobody has touched this one since.
        let others = heads.iter().map(|(_, file)| file.head.played_at);
        let mut others = others.chain([*ticket.saved_up_to()]);
        let is_migrating = self.has_old(self.old_checksum(ticket))?;
        if others.any(|played_at| played_at >= game.played_at) && !is_migrating {
            return Ok(None);
        }
        // If both have played on, both games are kept.
        for number in 1..=MAX_RIVALS {
            let folder = self.root().join(format!("{}-{number}", ticket.slot));
            if self.disk.info(&folder.join(NAME))?.is_none() {
                return Ok(Some((folder, None)));
            }
        }
        Err(Fault::new(tr("there are too many saves of this set")).in_file(&self.root()))
    }

    fn heads_in_slot(&self, ticket: &SaveTicket) -> Result<Vec<(PathBuf, HeadFile)>, FileError> {
        let mut heads = Vec::new();
        for folder in self.folders()? {
            let is_replaced = ticket.replaces.as_ref().is_some_and(|save| save.path == folder);
            if is_replaced || file_name(&folder).starts_with(&ticket.slot) {
                match self.read_head(&folder) {
                    Ok(file) => heads.extend(file.map(|file| (folder, file))),
                    Err(SaveError::Unreadable(error)) => return Err(error),
                    Err(SaveError::Damaged { .. }) => {}
                }
            }
        }
        Ok(heads)
    }

    /// The checksum of the save of version 1, if that is what the ticket replaces.
    fn old_checksum(&self, ticket: &SaveTicket) -> Option<u32> {
        let old = ticket.replaces.as_ref().filter(|save| save.path == self.old_path());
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

impl SaveTicket {
    fn saved_up_to(&self) -> MutexGuard<'_, Timestamp> {
        self.saved_up_to.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn owns(&self, folder: &Path, file: &HeadFile) -> bool {
        file.head.writer == self.writer
            || self.replaces.as_ref().is_some_and(|save| *save == file.info(folder))
    }
}
