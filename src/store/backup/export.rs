//! Collects the player's stored data into a backup.

use std::path::Path;

use strum::VariantArray;

use super::{Backup, Folder, PlainFile};
use crate::file::{FileError, Problem};
use crate::language::tr;
use crate::platform::files::{absolute, folder_of};
use crate::store::disk::{file_name, portable_name};
use crate::store::files::{Files, lock};
use crate::store::library::try_files_in;
use crate::store::{SaveError, Store};

/// A placeholder for the folder of a set that is outside the player's levels folder. No such folder
/// exists, so the set is recognised by its levels when it is next opened.
pub(super) const UNKNOWN_FOLDER: &str = "elsewhere";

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
            files: read_plain_files(files)?,
        };
        let levels = absolute(&files.levels_folder());
        backup.progress.map_file_paths(|path| entry_for_set(path, &levels));
        backup.drafts.forget_paths();

        let saves = files.saves();
        for save in saves.list() {
            match save.and_then(|save| saves.pack(&save)) {
                Ok(save) => backup.saves.push(save),
                Err(SaveError::Unreadable(error)) => return Err(error),
                Err(SaveError::Damaged { error, .. }) => {
                    files.notify(Problem::with_context(
                        tr("A damaged save was left out of the backup."),
                        *error,
                    ));
                }
            }
        }
        Ok(backup)
    }
}

fn read_plain_files(files: &Files) -> Result<Vec<PlainFile>, FileError> {
    let mut found = Vec::new();
    for &folder in Folder::VARIANTS {
        for path in try_files_in(&files.disk, &files.data_folder().join(folder.name()))? {
            let bytes = files.disk.read(&path, Backup::MAX_FILE_BYTES)?;
            found.push(PlainFile { folder, name: portable_name(&file_name(&path)), bytes });
        }
    }
    Ok(found)
}

/// Returns the name of a set's file in a backup. A full path would be useless on another machine.
fn entry_for_set(path: &str, levels: &Path) -> String {
    let path = Path::new(path);
    let folder = if folder_of(path) == levels { Folder::Levels.name() } else { UNKNOWN_FOLDER };
    format!("{folder}/{}", portable_name(&file_name(path)))
}
