//! A save packed into one byte string, for a backup.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::head::{BlobId, Blobs, HEAD_FILE_NAME, HeadFile, SAVE_ENVELOPE};
use super::{SaveError, SaveInfo, Saves};
use crate::file::parts::{put_part, take_part};
use crate::file::{Diagnostic, FileError};
use crate::replay::{Record, SetId};
use crate::task::finish;

pub struct PackedSave {
    file: HeadFile,
    blobs: Blobs,
    /// The record of each run, decoded from the head and the blobs.
    records: Vec<Record>,
}

impl PackedSave {
    fn new(file: HeadFile, blobs: Blobs) -> Result<PackedSave, Diagnostic> {
        Ok(PackedSave { records: file.records(&blobs)?, file, blobs })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_part(&mut bytes, &self.file.encode());
        for contents in self.blobs.values() {
            put_part(&mut bytes, contents);
        }
        bytes
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Result<PackedSave, Diagnostic> {
        let file = HeadFile::decode(take_part(&mut bytes).ok_or_else(|| SAVE_ENVELOPE.cut_off())?)?;
        let contents = std::iter::from_fn(|| take_part(&mut bytes));
        let blobs = contents.map(|contents| (BlobId::of(contents), contents.to_vec())).collect();
        let save = PackedSave::new(file, blobs)?;
        save.records[0].levels.check().map_err(|diagnostic| SAVE_ENVELOPE.damaged(diagnostic))?;
        Ok(save)
    }

    pub fn set(&self) -> &SetId {
        &self.file.head.set
    }

    /// Changes the save's set id to the id that the set has in this data folder.
    pub fn move_to_set(&mut self, set: &SetId) {
        self.file.head.set = set.clone();
        for (record, run) in self.records.iter_mut().zip(&mut self.file.runs) {
            record.setup.set = set.clone();
            run.header = record.header_bytes();
        }
    }

    /// Returns whether `other` is the same save. Comparing the times is enough, because a time is
    /// stored to the microsecond and changes with any play.
    fn is_same_as(&self, other: &SaveInfo) -> bool {
        let head = &self.file.head;
        other.is_of(head.mode, &head.set) && other.played.at == head.played_at
    }
}

impl Saves {
    pub(in crate::store) fn pack(&self, save: &SaveInfo) -> Result<PackedSave, SaveError> {
        let (file, blobs) = match self.read_head(&save.path)? {
            Some(file) => {
                let blobs = self.read_blobs(&save.path, &file)?;
                (file, blobs)
            }
            // A version 1 save has no head, and must be replayed to make one.
            None => HeadFile::of(&finish(self.load(save))?.0),
        };
        PackedSave::new(file, blobs).map_err(SaveError::damaged(&save.path))
    }

    /// Returns the paths and contents to write for each of `saves` that this data folder does not
    /// have yet. A save's blobs come before its head.
    pub(in crate::store) fn files_to_add(
        &self,
        saves: Vec<PackedSave>,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, FileError> {
        let present: Vec<SaveInfo> = self.list().into_iter().flatten().collect();
        let epoch = self.most_recent_play().epoch;
        let mut folders = Vec::new();
        let mut files = Vec::new();
        for mut save in saves {
            if present.iter().any(|other| save.is_same_as(other)) {
                continue;
            }
            let head = &mut save.file.head;
            head.epoch = head.epoch.max(epoch);
            // A running instance of the game must not mistake this save for one that it wrote.
            head.writer = 0;
            head.migrated = None;
            let folder = self.free_folder(head, &folders)?;
            for id in BTreeSet::from_iter(head.blobs()) {
                files.push((folder.join(id.file_name()), SAVE_ENVELOPE.seal(&save.blobs[&id])));
            }
            files.push((folder.join(HEAD_FILE_NAME), save.file.encode()));
            folders.push(folder);
        }
        Ok(files)
    }
}
