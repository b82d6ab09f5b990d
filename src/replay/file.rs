//! A record in a file, which never takes the place of a file of another kind.

use std::path::Path;

use super::{RECORD, Record};
use crate::file::code::Code;
use crate::file::{Fault, FileError};
use crate::language::tr;
use crate::level::decode;
use crate::platform::disk::{Disk, Kind};

impl Record {
    pub const EXTENSION: &str = "carom";
    pub const MAX_FILE_BYTES: u64 = 64 << 20;

    /// The file may hold a code instead.
    pub fn load(disk: &Disk, path: &Path) -> Result<Record, FileError> {
        let bytes = disk.read(path, Record::MAX_FILE_BYTES)?;
        let code =
            (!bytes.starts_with(RECORD.magic)).then(|| Code::find(&decode(&bytes))).flatten();
        let record =
            code.map_or_else(|| Record::from_bytes(&bytes), |code| Record::from_code(code?));
        record.map_err(|fault| fault.in_file(path))
    }

    pub fn save(&self, disk: &Disk, path: &Path) -> Result<(), FileError> {
        let bytes = self.to_bytes();
        if bytes.len() as u64 > Record::MAX_FILE_BYTES {
            return Err(Fault::too_large(Record::MAX_FILE_BYTES).in_file(path));
        }
        match check_kind(disk, path)? {
            Kind::Stream => disk.stream(path, &bytes),
            _ => disk.replace(path, &bytes),
        }
    }

    /// Fails if [`save`](Self::save) would, which is better said before a game than after it.
    pub fn check_target(disk: &Disk, path: &Path) -> Result<(), FileError> {
        match check_kind(disk, path)? {
            Kind::Stream => Ok(()),
            _ => disk.check_replaceable(path),
        }
    }

    /// Whether a file means to be a record.
    pub fn is_in(disk: &Disk, path: &Path) -> bool {
        disk.starts_with(path, RECORD.magic)
    }
}

/// Refuses all but a new or empty file, a record, a device and a pipe.
fn check_kind(disk: &Disk, path: &Path) -> Result<Kind, FileError> {
    disk.output_kind(path, RECORD.magic)?.ok_or_else(|| {
        Fault::new(tr("this is not a record, so it is left alone: choose another name"))
            .in_file(path)
    })
}
