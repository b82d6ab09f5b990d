//! Opens the things that players share: level sets, replays and voyages.

use std::path::Path;

use super::{RECORD, Record};
use crate::file::code::{CodeKind, FoundCode, ShareCode};
use crate::file::{Diagnostic, FileError};
use crate::game::voyage::VoyageCode;
use crate::language::tr;
use crate::level;
use crate::level::theme::looks_like_theme;
use crate::level::{LevelSet, Loaded};

/// Only this many of a set's levels are checked for warnings, so that a huge set opens at once.
const MAX_LEVELS_CHECKED: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Shared {
    Levels(LevelSet),
    Replay(Box<Record>),
    Voyage(VoyageCode),
}

/// The contents of a pasted text or a file, with any warnings about them.
pub struct Opened {
    pub shared: Shared,
    /// Warnings about misread lines, other codes in the text, and levels that cannot be cleared.
    pub warnings: Vec<String>,
}

impl Shared {
    pub fn to_text(&self) -> Result<String, Diagnostic> {
        let code = match self {
            Shared::Levels(set) => set.to_code(),
            Shared::Replay(record) => record.to_code(),
            Shared::Voyage(code) => code.to_code(),
        };
        code.to_text()
    }

    /// Like [`Opened::from_text`], but drops the warnings.
    #[cfg(test)]
    pub fn from_text(text: &str) -> Option<Result<Shared, Diagnostic>> {
        Some(Opened::from_text(text)?.map(|opened| opened.shared))
    }

    fn from_code(code: ShareCode) -> Result<Shared, Diagnostic> {
        match code.kind {
            CodeKind::Levels => LevelSet::from_code(code).map(Shared::Levels),
            CodeKind::Replay => Record::from_code(code).map(Shared::from),
            CodeKind::VoyageSeed | CodeKind::Voyage => {
                VoyageCode::from_code(&code).map(Shared::Voyage)
            }
        }
    }
}

impl Opened {
    /// Reads a set's text, or finds a code inside other text. Returns `None` if the text looks like
    /// neither.
    pub fn from_text(text: &str) -> Option<Result<Opened, Diagnostic>> {
        if text.len() as u64 > level::MAX_FILE_BYTES {
            return Some(Err(Diagnostic::too_large(level::MAX_FILE_BYTES)));
        }
        match level::parse(text.as_bytes()) {
            Ok(loaded) => Some(Ok(loaded.into())),
            Err(diagnostic) if level::looks_like_level_set(text) => Some(Err(diagnostic)),
            Err(_) => Opened::from_code_in(text),
        }
    }

    /// Parses the bytes of the file at `path`, which may be a set, a record, or text with a code.
    pub fn from_file(bytes: &[u8], path: &Path) -> Result<Opened, FileError> {
        if bytes.starts_with(RECORD.magic) {
            let record =
                Record::from_bytes(bytes).map_err(|diagnostic| diagnostic.in_file(path))?;
            return Ok(Opened { shared: record.into(), warnings: Vec::new() });
        }
        let error = match level::parse_file(bytes, path) {
            Ok(loaded) => return Ok(loaded.into()),
            Err(error) => error,
        };
        if looks_like_theme(bytes) {
            let cause = tr("this is a theme: put it in the data folder, under \"themes\"");
            return Err(Diagnostic::new(cause).in_file(path));
        }
        let text = level::decode(bytes);
        if level::looks_like_level_set(&text) {
            return Err(error);
        }
        match Opened::from_code_in(&text) {
            Some(opened) => opened.map_err(|diagnostic| diagnostic.in_file(path)),
            None => Err(error),
        }
    }

    /// Returns the first warning and the number of the others, as one message for the screen.
    pub fn notice(&self) -> Option<String> {
        level::summarise_warnings(&self.warnings)
    }

    fn from_code_in(text: &str) -> Option<Result<Opened, Diagnostic>> {
        Some(ShareCode::search(text)?.and_then(|FoundCode { code, warnings }| {
            let shared = Shared::from_code(code)?;
            let mut warnings: Vec<_> = warnings.iter().map(Diagnostic::to_string).collect();
            if let Shared::Voyage(code) = &shared {
                warnings.extend(code.notice().map(String::from));
            }
            Ok(Opened { shared, warnings })
        }))
    }
}

impl From<Loaded> for Opened {
    fn from(loaded: Loaded) -> Opened {
        let warnings = loaded.all_warnings(MAX_LEVELS_CHECKED);
        Opened { shared: Shared::Levels(loaded.set), warnings }
    }
}

impl From<Record> for Shared {
    fn from(record: Record) -> Shared {
        Shared::Replay(record.into())
    }
}
