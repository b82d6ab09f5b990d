//! The single save of version 1: `game.save` in the data folder, with a record for each player.
//!
//! It is listed and loaded from there, and is removed once the game has been saved in a folder.

use std::path::PathBuf;

use super::head::{HEAD_FILE_NAME, SAVE_ENVELOPE};
use super::{LastPlayed, MAX_TURN_PLAYERS, SaveError, SaveInfo, Saves};
use crate::file::parts::{take_number, take_part};
use crate::file::{Diagnostic, FileError, crc32};
use crate::language::tr;
use crate::replay::Record;
use crate::store::files::check_version;

pub struct Version1Save {
    pub info: SaveInfo,
    pub turn: usize,
    pub records: Vec<Record>,
}

impl Saves {
    pub(super) fn version_1_path(&self) -> PathBuf {
        self.data_folder.join(HEAD_FILE_NAME)
    }

    pub(super) fn read_version_1(&self) -> Result<Option<Version1Save>, SaveError> {
        let path = self.version_1_path();
        let bytes = self.disk.read_file(&path, Record::MAX_FILE_BYTES)?;
        let Some((bytes, file)) = bytes.zip(self.disk.info(&path)?) else { return Ok(None) };
        let (turn, records, checksum) = decode(&bytes).map_err(SaveError::damaged(&path))?;
        // A game that had ended left a save with no records.
        let Some(Record { setup, .. }) = records.first() else { return Ok(None) };
        let info = SaveInfo {
            mode: setup.mode,
            set: setup.set.clone(),
            title: setup.set.to_string(),
            name: String::new(),
            difficulty: setup.difficulty,
            player_count: records.len(),
            level_and_score: None,
            is_over: false,
            is_replaced: false,
            played: LastPlayed { epoch: 0, at: file.modified },
            path,
            checksum,
        };
        Ok(Some(Version1Save { info, turn, records }))
    }

    /// Returns whether the version 1 save exists and has this checksum.
    pub(super) fn has_version_1(&self, checksum: Option<u32>) -> Result<bool, FileError> {
        let Some(checksum) = checksum else { return Ok(false) };
        let bytes = self.disk.read_file(&self.version_1_path(), Record::MAX_FILE_BYTES)?;
        Ok(bytes.is_some_and(|bytes| bytes.ends_with(&checksum.to_le_bytes())))
    }

    pub(super) fn remove_version_1(&self, checksum: Option<u32>) -> Result<(), FileError> {
        if self.has_version_1(checksum)? {
            self.disk.remove(&self.version_1_path())
        } else {
            Ok(())
        }
    }
}

/// Returns whose turn it is, the records and the checksum.
fn decode(bytes: &[u8]) -> Result<(usize, Vec<Record>, u32), Diagnostic> {
    let damaged = || Diagnostic::new(tr("the save is cut off or damaged"));
    let (checked_bytes, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    let checksum = u32::from_le_bytes(*checksum);
    let rest = checked_bytes
        .strip_prefix(SAVE_ENVELOPE.magic)
        .filter(|_| crc32(checked_bytes) == checksum);
    let mut rest = rest.ok_or_else(damaged)?;
    check_version(take_number(&mut rest).ok_or_else(damaged)?.into(), 1)?;
    let turn = take_number(&mut rest).ok_or_else(damaged)? as usize;
    let mut records = Vec::new();
    while !rest.is_empty() && records.len() < MAX_TURN_PLAYERS {
        records.push(Record::from_own_bytes(take_part(&mut rest).ok_or_else(damaged)?)?);
    }
    let is_valid = rest.is_empty() && turn < records.len().max(1);
    if is_valid { Ok((turn, records, checksum)) } else { Err(damaged()) }
}
