//! A backup holds all of a player's data in one file. `docs/formats.md` has the layout.

mod export;
mod import;
#[cfg(test)]
mod tests;

use std::path::Path;

use strum::VariantArray;

use super::disk::{Disk, portable_name};
use super::drafts::Drafts;
use super::files::Stored;
use super::saves::PackedSave;
use super::settings::SettingsFile;
use super::{Logbook, Progress, Scores};
use crate::file::envelope::Envelope;
use crate::file::parts::{put_part, take_part};
use crate::file::{Diagnostic, FileError};
use crate::language::{msg, tr};
use crate::platform::files::FileKind;

/// The largest unpacked size of a backup.
const MAX_CONTENTS_MIB: usize = 256;
const BACKUP_ENVELOPE: Envelope =
    Envelope { name: msg("backup"), magic: b"CAROMBAK", version: 1, limits: &[MAX_CONTENTS_MIB] };
/// The name of each entry that holds a save.
const SAVE_ENTRY: &str = "save";

#[derive(Default)]
pub struct Backup {
    settings: SettingsFile,
    scores: Scores,
    progress: Progress,
    logbook: Logbook,
    drafts: Drafts,
    saves: Vec<PackedSave>,
    files: Vec<PlainFile>,
}

/// A file that is copied byte for byte. The player may have written it, so it need not be valid.
struct PlainFile {
    folder: Folder,
    /// A file name that is valid on every system. It is never a path.
    name: String,
    bytes: Vec<u8>,
}

/// The only folders that a backup's plain files can be in. Each is in the data folder.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Folder {
    Levels,
    Themes,
    /// The replays that the player has kept by name.
    Kept,
    /// The replays of scores.
    Replays,
    /// The replays of each level's best time and best score.
    Bests,
}

/// The number of saves, scores and sets in a backup, which helps the player to recognise it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BackupSummary {
    pub saves: usize,
    pub scores: usize,
    pub sets: usize,
}

impl Folder {
    fn name(self) -> &'static str {
        self.into()
    }
}

impl Backup {
    pub const EXTENSION: &str = "carom-backup";
    const MAX_FILE_BYTES: u64 = 64 << 20;

    /// Returns whether a file starts with a backup's magic bytes.
    pub fn is_backup_file(disk: &Disk, path: &Path) -> bool {
        disk.starts_with(path, BACKUP_ENVELOPE.magic)
    }

    pub fn load(disk: &Disk, path: &Path) -> Result<Backup, FileError> {
        let bytes = disk.read(path, Backup::MAX_FILE_BYTES)?;
        Backup::from_bytes(&bytes).map_err(|diagnostic| diagnostic.in_file(path))
    }

    /// Writes the backup. It refuses to overwrite a file that is not a backup.
    pub fn save(&self, disk: &Disk, path: &Path) -> Result<(), FileError> {
        let bytes = self.to_bytes().map_err(|diagnostic| diagnostic.in_file(path))?;
        match disk.output_kind(path, BACKUP_ENVELOPE.magic)? {
            Some(FileKind::Stream) => disk.stream(path, &bytes),
            Some(_) => disk.replace(path, &bytes),
            None => {
                let cause = tr("this is not a backup, so it is left alone: choose another name");
                Err(Diagnostic::new(cause).in_file(path))
            }
        }
    }

    pub fn summary(&self) -> BackupSummary {
        BackupSummary {
            saves: self.saves.len(),
            scores: self.scores.tables.iter().map(|table| table.entries.len()).sum(),
            sets: self.files.iter().filter(|file| file.folder == Folder::Levels).count(),
        }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        let mut contents = Vec::new();
        let mut put_entry = |name: &str, bytes: &[u8]| {
            put_part(&mut contents, name.as_bytes());
            put_part(&mut contents, bytes);
        };
        put_entry(SettingsFile::NAME, &self.settings.encode());
        put_entry(Scores::NAME, &self.scores.encode());
        put_entry(Progress::NAME, &self.progress.encode());
        put_entry(Logbook::NAME, &self.logbook.encode());
        put_entry(Drafts::NAME, &self.drafts.encode());
        for save in &self.saves {
            put_entry(SAVE_ENTRY, &save.to_bytes());
        }
        for file in &self.files {
            put_entry(&format!("{}/{}", file.folder.name(), file.name), &file.bytes);
        }
        // Enforce the import limits here too, so that every backup can be imported again.
        if contents.len() > MAX_CONTENTS_MIB << 20 {
            return Err(Diagnostic::too_large((MAX_CONTENTS_MIB as u64) << 20));
        }
        let bytes = BACKUP_ENVELOPE.seal(&contents);
        if bytes.len() as u64 > Backup::MAX_FILE_BYTES {
            return Err(Diagnostic::too_large(Backup::MAX_FILE_BYTES));
        }
        Ok(bytes)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Backup, Diagnostic> {
        let (_, contents) = BACKUP_ENVELOPE.open(bytes)?;
        let mut rest = &contents[..];
        let mut backup = Backup::default();
        while !rest.is_empty() {
            let name = take_part(&mut rest).ok_or_else(|| BACKUP_ENVELOPE.cut_off())?;
            let name = String::from_utf8_lossy(name);
            let bytes = take_part(&mut rest).ok_or_else(|| BACKUP_ENVELOPE.cut_off())?;
            let in_entry = |diagnostic| {
                Diagnostic::new(tr!("in its entry {0}: {1}", name, diagnostic)).with_plain_cause(
                    tr("a part of the backup is damaged, or is from a newer Carom"),
                )
            };
            backup.read_entry(&name, bytes).map_err(in_entry)?;
        }
        Ok(backup)
    }

    fn read_entry(&mut self, name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        match name {
            SettingsFile::NAME => self.settings = decode_within_limit(bytes)?,
            Scores::NAME => self.scores = decode_within_limit(bytes)?,
            Progress::NAME => self.progress = decode_within_limit(bytes)?,
            Logbook::NAME => self.logbook = decode_within_limit(bytes)?,
            Drafts::NAME => self.drafts = decode_within_limit(bytes)?,
            SAVE_ENTRY => self.saves.push(PackedSave::from_bytes(bytes)?),
            _ => {
                let file = PlainFile::new(name, bytes);
                self.files
                    .push(file.ok_or_else(|| Diagnostic::new(tr("a backup cannot hold this")))?);
            }
        }
        Ok(())
    }
}

impl PlainFile {
    /// Returns `None` unless `entry` is a known folder and one plain file name, so that an entry
    /// cannot point outside the data folder.
    fn new(entry: &str, bytes: &[u8]) -> Option<PlainFile> {
        let (folder, name) = entry.split_once('/')?;
        let folder = folder.parse().ok()?;
        (portable_name(name) == name).then(|| PlainFile {
            folder,
            name: name.into(),
            bytes: bytes.into(),
        })
    }
}

fn decode_within_limit<T: Stored>(bytes: &[u8]) -> Result<T, Diagnostic> {
    if bytes.len() as u64 > T::MAX_BYTES {
        return Err(Diagnostic::too_large(T::MAX_BYTES));
    }
    T::decode(bytes)
}
