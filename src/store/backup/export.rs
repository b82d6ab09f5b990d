//! Gathering what is stored into a backup.

use std::path::Path;

use strum::VariantArray;

use super::{Backup, Folder, PlainFile};
use crate::file::FileError;
use crate::language::tr;
use crate::platform::disk::{absolute, file_name, folder_of, portable_name};
use crate::store::files::{Files, lock};
use crate::store::library::try_files_in;
use crate::store::{SaveError, Store};

/// Stands in for the folder of a set that is not among the player's own. No such folder exists,
/// so the set is recognised by its levels when it is next opened.
pub(super) const ELSEWHERE: &str = "elsewhere";

impl Store {
    pub fn backup(&self) -> Result<Backup, FileError> {
        self.flush();
        let files = &self.files;
        // A read-only folder cannot be locked, but it can still be backed up.
        let _lock = lock(&files.disk, &files.data_folder()).ok();
        let mut backup = Backup {
            settings: files.read()?,
            scores: files.read()?,
            progress: files.read()?,
            logbook: files.read()?,
            drafts: files.read()?,
            saves: Vec::new(),
            files: plain_files(files)?,
        };
        let levels = absolute(&files.levels_folder());
        backup.progress.move_files(|path| entry_for_set(path, &levels));
        backup.drafts.forget_paths();

        let saves = files.saves();
        for save in saves.list() {
            match save.and_then(|save| saves.pack(&save)) {
                Ok(save) => backup.saves.push(save),
                Err(SaveError::Unreadable(error)) => return Err(error),
                Err(SaveError::Damaged { error, .. }) => {
                    files.tell(tr!("{0}. It is left out of the backup.", error));
                }
            }
        }
        Ok(backup)
    }
}

fn plain_files(files: &Files) -> Result<Vec<PlainFile>, FileError> {
    let mut found = Vec::new();
    for &folder in Folder::VARIANTS {
        for path in try_files_in(&files.disk, &files.data_folder().join(folder.name()))? {
            let bytes = files.disk.read(&path, Backup::MAX_FILE_BYTES)?;
            found.push(PlainFile { folder, name: portable_name(&file_name(&path)), bytes });
        }
    }
    Ok(found)
}

/// What a backup calls a set's file. This machine's paths would mean nothing on another.
fn entry_for_set(path: &str, levels: &Path) -> String {
    let path = Path::new(path);
    let folder = if folder_of(path) == levels { Folder::Levels.name() } else { ELSEWHERE };
    format!("{folder}/{}", portable_name(&file_name(path)))
}
