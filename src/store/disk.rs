//! The folders, and the careful reading and replacing of the files in them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use directories::ProjectDirs;

use super::Stored;
use super::settings::SettingsFile;
use crate::file::{self, Fault, FileError};
use crate::replay::Record;

#[derive(Clone, Debug)]
pub struct Disk {
    config: PathBuf,
    data: PathBuf,
    /// Where to say what the player should know.
    notices: Sender<String>,
}

impl Disk {
    pub fn new(data_dir: Option<&Path>, notices: Sender<String>) -> Disk {
        let (config, data) = match (data_dir, ProjectDirs::from("", "", "carom")) {
            (Some(folder), _) => (folder.to_owned(), folder.to_owned()),
            (None, Some(usual)) => (usual.config_dir().to_owned(), usual.data_dir().to_owned()),
            (None, None) => (".carom".into(), ".carom".into()),
        };
        Disk { config, data, notices }
    }

    /// The folder of the player's own level sets.
    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub fn replay(&self, id: u64) -> PathBuf {
        self.data.join("replays").join(format!("{id:016x}.{}", Record::EXTENSION))
    }

    pub(super) fn path<T: Stored>(&self) -> PathBuf {
        if T::NAME == SettingsFile::NAME { &self.config } else { &self.data }.join(T::NAME)
    }

    pub(super) fn tell(&self, notice: impl ToString) {
        _ = self.notices.send(notice.to_string());
    }

    /// What is stored, or the default with a notice if that cannot be had.
    pub(super) fn load<T: Stored>(&self) -> T {
        self.read().unwrap_or_else(|error| {
            self.tell(error);
            T::default()
        })
    }

    /// Changes a file as it now is on disk, under a lock, so that two games lose nothing of each other's.
    pub(super) fn update<T: Stored, R>(
        &self,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R, FileError> {
        let path = self.path::<T>();
        make_folder_for(&path)?;
        // Some network disks have no locks. To save without one is better than not to save.
        let _lock = File::create(path.with_file_name(".lock")).inspect(|lock| _ = lock.lock());
        let mut stored = self.read::<T>()?;
        let result = change(&mut stored);
        file::write(&path, &stored.encode()).map(|()| result)
    }

    /// A file that cannot be understood is kept aside. If it cannot be, that is an error, so it is never written over.
    fn read<T: Stored>(&self) -> Result<T, FileError> {
        let path = self.path::<T>();
        let Ok(metadata) = fs::metadata(&path) else { return Ok(T::default()) };
        let decoded = match file::read(&path, T::MAX_BYTES) {
            Ok(bytes) => T::decode(&bytes),
            Err(fault) if metadata.len() > T::MAX_BYTES => Err(fault),
            Err(fault) => return Err(fault.in_file(&path)),
        };
        decoded.or_else(|fault| self.keep_aside::<T>(fault).map(|()| T::default()))
    }

    pub(super) fn keep_aside<T: Stored>(&self, fault: Fault) -> Result<(), FileError> {
        let path = self.path::<T>();
        let names = (1..).map(|number| format!("{}.kept-{number}", T::NAME));
        let name =
            names.into_iter().find(|name| !path.with_file_name(name).exists()).unwrap_or_default();
        let error = fault.in_file(&path);
        fs::rename(&path, path.with_file_name(&name)).map_err(|_| error.clone())?;
        self.tell(format!("{error}. It is kept as {name}."));
        Ok(())
    }
}

pub fn make_folder_for(path: &Path) -> Result<(), FileError> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(|error| Fault::from(error).in_file(path))
}
