//! The one save of version 1: `game.save` in the data folder, with a whole record for each player.
//!
//! It is listed and continued where it lies, and removed once a folder has taken its place.

use std::path::PathBuf;

use super::head::{NAME, SAVE};
use super::{MAX_TURNS, PlayTime, SaveError, SaveInfo, Saves};
use crate::file::parts::{take_number, take_part};
use crate::file::{Fault, FileError, crc32};
use crate::language::tr;
use crate::replay::Record;
use crate::store::files::check_version;

pub struct OldSave {
    pub info: SaveInfo,
    pub turn: usize,
    pub records: Vec<Record>,
}

impl Saves {
    pub(super) fn old_path(&self) -> PathBuf {
        self.data.join(NAME)
    }

    pub(super) fn read_old(&self) -> Result<Option<OldSave>, SaveError> {
        let path = self.old_path();
        let bytes = self.disk.read_file(&path, Record::MAX_FILE_BYTES)?;
        let Some((bytes, file)) = bytes.zip(self.disk.info(&path)?) else { return Ok(None) };
        let (turn, records, checksum) = decode(&bytes).map_err(SaveError::damaged(&path))?;
        // A game that had ended left a save with no records.
        let Some(Record { setup, .. }) = records.first() else { return Ok(None) };
        let info = SaveInfo {
            mode: setup.mode,
            set: setup.set.clone(),
            title: setup.set.to_string(),
            difficulty: setup.difficulty,
            people: records.len(),
            standing: None,
            is_over: false,
            is_replaced: false,
            played: PlayTime { epoch: 0, at: file.modified },
            path,
            checksum,
        };
        Ok(Some(OldSave { info, turn, records }))
    }

    /// Whether the old save is there, and is this one.
    pub(super) fn has_old(&self, checksum: Option<u32>) -> Result<bool, FileError> {
        let Some(checksum) = checksum else { return Ok(false) };
        let bytes = self.disk.read_file(&self.old_path(), Record::MAX_FILE_BYTES)?;
        Ok(bytes.is_some_and(|bytes| bytes.ends_with(&checksum.to_le_bytes())))
    }

    pub(super) fn remove_old(&self, checksum: Option<u32>) -> Result<(), FileError> {
        if self.has_old(checksum)? { self.disk.remove(&self.old_path()) } else { Ok(()) }
    }
}

/// Whose turn it is, the records and the checksum.
fn decode(bytes: &[u8]) -> Result<(usize, Vec<Record>, u32), Fault> {
    let damaged = || Fault::new(tr("the save is cut off or damaged"));
    let (covered, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    let checksum = u32::from_le_bytes(*checksum);
    let rest = covered.strip_prefix(SAVE.magic).filter(|_| crc32(covered) == checksum);
    let mut rest = rest.ok_or_else(damaged)?;
    check_version(take_number(&mut rest).ok_or_else(damaged)?.into(), 1)?;
    let turn = take_number(&mut rest).ok_or_else(damaged)? as usize;
    let mut records = Vec::new();
    while !rest.is_empty() && records.len() < MAX_TURNS {
        records.push(Record::from_own_bytes(take_part(&mut rest).ok_or_else(damaged)?)?);
    }
    let is_whole = rest.is_empty() && turn < records.len().max(1);
    if is_whole { Ok((turn, records, checksum)) } else { Err(damaged()) }
}
