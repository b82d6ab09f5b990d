//! What one player can pass to another.

use std::path::Path;

use super::{RECORD, Record};
use crate::file::code::{Code, Kind};
use crate::file::{Fault, FileError};
use crate::language::tr;
use crate::level::{self, LevelSet};
use crate::platform::disk::Disk;

#[derive(Clone, Debug, PartialEq)]
pub enum Shared {
    Levels(LevelSet),
    Replay(Box<Record>),
    /// With its seed.
    Voyage(u64),
}

impl Shared {
    pub fn to_text(&self) -> Result<String, Fault> {
        let code = match self {
            Shared::Levels(set) => set.to_code(),
            Shared::Replay(record) => record.to_code(),
            Shared::Voyage(seed) => {
                Code { kind: Kind::Voyage, contents: seed.to_le_bytes().into() }
            }
        };
        code.to_text()
    }

    /// A set's text, or a code among any words. `None` if it means to be neither.
    pub fn from_text(text: &str) -> Option<Result<Shared, Fault>> {
        if text.len() as u64 > level::MAX_FILE_BYTES {
            return Some(Err(Fault::too_large(level::MAX_FILE_BYTES)));
        }
        match level::parse(text.as_bytes()) {
            Ok(loaded) => Some(Ok(Shared::Levels(loaded.set))),
            Err(fault) if level::is_meant_as_set(text) => Some(Err(fault)),
            Err(_) => Some(Code::find(text)?.and_then(Shared::from_code)),
        }
    }

    /// A set, a record, or a file that holds a code.
    pub fn load(disk: &Disk, path: &Path) -> Result<Shared, FileError> {
        let limit =
            if Record::is_in(disk, path) { Record::MAX_FILE_BYTES } else { level::MAX_FILE_BYTES };
        let bytes = disk.read(path, limit)?;
        if bytes.starts_with(RECORD.magic) {
            return Record::from_bytes(&bytes)
                .map(Shared::from)
                .map_err(|fault| fault.in_file(path));
        }
        level::parse_file(&bytes, path).map(|loaded| Shared::Levels(loaded.set)).or_else(|error| {
            let text = level::decode(&bytes);
            let code = Code::find(&text).filter(|_| !level::is_meant_as_set(&text)).ok_or(error)?;
            code.and_then(Shared::from_code).map_err(|fault| fault.in_file(path))
        })
    }

    fn from_code(code: Code) -> Result<Shared, Fault> {
        match code.kind {
            Kind::Levels => LevelSet::from_code(code).map(Shared::Levels),
            Kind::Replay => Record::from_code(code).map(Shared::from),
            Kind::Voyage => {
                let seed =
                    code.contents.try_into().map_err(|_| Fault::new(tr("the code has no seed")))?;
                Ok(Shared::Voyage(u64::from_le_bytes(seed)))
            }
        }
    }
}

impl From<Record> for Shared {
    fn from(record: Record) -> Shared {
        Shared::Replay(record.into())
    }
}
