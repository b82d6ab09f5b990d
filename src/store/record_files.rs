//! Loading and saving record files. Saving never overwrites a file of another kind.

use std::path::Path;

use super::disk::Disk;
use crate::file::code::ShareCode;
use crate::file::{Diagnostic, FileError};
use crate::language::tr;
use crate::level::decode;
use crate::platform::files::FileKind;
use crate::replay::{RECORD, Record};

impl Record {
    pub const EXTENSION: &str = "carom";
    pub const MAX_FILE_BYTES: u64 = 64 << 20;

    /// Loads a record file, or a text file that holds a replay's code.
    pub fn load(disk: &Disk, path: &Path) -> Result<Record, FileError> {
        let bytes = disk.read(path, Record::MAX_FILE_BYTES)?;
        let code =
            if bytes.starts_with(RECORD.magic) { None } else { ShareCode::find(&decode(&bytes)) };
        let record = match code {
            Some(code) => code.and_then(Record::from_code),
            None => Record::from_bytes(&bytes),
        };
        record.map_err(|diagnostic| diagnostic.in_file(path))
    }

    pub fn save(&self, disk: &Disk, path: &Path) -> Result<(), FileError> {
        let bytes = self.to_bytes();
        if bytes.len() as u64 > Record::MAX_FILE_BYTES {
            return Err(Diagnostic::too_large(Record::MAX_FILE_BYTES).in_file(path));
        }
        match check_kind(disk, path)? {
            FileKind::Stream => disk.stream(path, &bytes),
            _ => disk.replace(path, &bytes),
        }
    }

    /// Checks that [`save`](Self::save) could write to `path`, so that the player learns of a
    /// problem before a game and not after it.
    pub fn check_target(disk: &Disk, path: &Path) -> Result<(), FileError> {
        match check_kind(disk, path)? {
            FileKind::Stream => Ok(()),
            _ => disk.check_replaceable(path),
        }
    }

    /// Returns whether the file starts with a record's magic bytes.
    pub fn is_record_file(disk: &Disk, path: &Path) -> bool {
        disk.starts_with(path, RECORD.magic)
    }
}

/// Returns the kind of the file at `path`. Fails unless it is a new or empty file, a record, a
/// device or a pipe.
fn check_kind(disk: &Disk, path: &Path) -> Result<FileKind, FileError> {
    disk.output_kind(path, RECORD.magic)?.ok_or_else(|| {
        Diagnostic::new(tr("this is not a record, so it is left alone: choose another name"))
            .in_file(path)
    })
}
