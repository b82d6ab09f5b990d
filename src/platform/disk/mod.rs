//! Reading and replacing whole files, so that no failure leaves half of one.

#[cfg(test)]
pub mod memory;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod real;
#[cfg(test)]
mod tests;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::clock::{Stopwatch, Timestamp, sleep};
use crate::file::{Fault, FileError, crc32};
use crate::language::tr;

/// The start of the name of a file that is still being written.
const TEMPORARY: &str = ".carom-";
/// How long to wait for another copy of the game, which may have been suspended.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
const MAX_LINKS: usize = 40;

/// The few operations that all storage is built on. The tests make each of them fail in turn.
pub trait FileSystem: Send + Sync {
    /// Through any links.
    fn info(&self, path: &Path) -> io::Result<Info>;
    fn link_target(&self, path: &Path) -> Option<PathBuf>;
    /// The first `most` bytes.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
    /// With its parents.
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    /// Makes a file, with the permissions of `like` if that exists, and waits until it is on disk.
    fn create(&self, path: &Path, bytes: &[u8], like: &Path) -> io::Result<()>;
    /// Writes to a device or a pipe.
    fn stream(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Atomically, and waits until that is on disk.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// A file, or a folder that is empty.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// `None` while someone else has it.
    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Info {
    pub kind: Kind,
    pub bytes: u64,
    pub read_only: bool,
    pub modified: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A device or a pipe.
    Stream,
    /// A socket, say.
    Other,
}

/// Held until it is dropped, or the program dies.
pub struct Lock(#[expect(dead_code, reason = "it is kept for its `Drop`")] Box<dyn Send>);

#[derive(Clone)]
pub struct Disk(Arc<dyn FileSystem>);

impl Disk {
    pub fn real() -> Disk {
        Disk(Arc::new(real::Real))
    }

    /// `None` if nothing is there. Any other failure is an error, lest a file be taken for missing.
    pub fn info(&self, path: &Path) -> Result<Option<Info>, FileError> {
        unless_missing(self.0.info(path)).map_err(about(path))
    }

    /// Whether anything has this name, even a link that leads nowhere, or may have.
    pub fn is_taken(&self, path: &Path) -> bool {
        !matches!(self.info(path), Ok(None)) || self.0.link_target(path).is_some()
    }

    /// Reads what the player has named, which may be a pipe. More than `limit` bytes are refused.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        if self.0.info(path).map_err(about(path))?.bytes <= limit {
            let bytes = self.0.read(path, limit + 1).map_err(about(path))?;
            if bytes.len() as u64 <= limit {
                return Ok(bytes);
            }
        }
        Err(Fault::too_large(limit).in_file(path))
    }

    /// Reads up to `most` bytes of a file, if there is one. It never waits on a pipe.
    pub fn read_file(&self, path: &Path, most: u64) -> Result<Option<Vec<u8>>, FileError> {
        match self.info(path)? {
            None => Ok(None),
            Some(Info { kind: Kind::File, .. }) => {
                unless_missing(self.0.read(path, most)).map_err(about(path))
            }
            Some(_) => Err(not_a_file(path)),
        }
    }

    /// Replaces a file: whatever happens, it holds the old bytes or the new. A link stays a link.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let (temporary, target) = self.write_beside(path, bytes)?;
        let renamed = self.0.rename(&temporary, &target);
        renamed.inspect_err(|_| _ = self.0.remove(&temporary)).map_err(about(path))
    }

    /// Replaces or creates several files, with their folders. All are written before any takes its
    /// place, so a disk without room for them all is left as it was.
    pub fn replace_all(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), FileError> {
        let mut written = Vec::new();
        let staged = files.iter().try_for_each(|(path, bytes)| {
            self.create_folder(folder_of(path))?;
            written.push(self.write_beside(path, bytes)?);
            Ok(())
        });
        let rename = |(temporary, target): &(PathBuf, PathBuf)| {
            self.0.rename(temporary, target).map_err(about(target))
        };
        let result = staged.and_then(|()| written.iter().try_for_each(rename));
        if result.is_err() {
            written.iter().for_each(|(temporary, _)| _ = self.0.remove(temporary));
        }
        result
    }

    /// Whether a file starts with the bytes that mark one kind of file.
    pub fn starts_with(&self, path: &Path, magic: &[u8]) -> bool {
        self.read_file(path, magic.len() as u64).is_ok_and(|start| start.as_deref() == Some(magic))
    }

    /// What an output file is, if writing there loses nothing but an older file of the same kind.
    /// That allows a new or empty file, one that starts with `magic`, a device and a pipe.
    pub fn output_kind(&self, path: &Path, magic: &[u8]) -> Result<Option<Kind>, FileError> {
        Ok(match self.info(path)? {
            None | Some(Info { kind: Kind::File, bytes: 0, .. }) => Some(Kind::File),
            Some(Info { kind: Kind::Stream, .. }) => Some(Kind::Stream),
            Some(_) => self.starts_with(path, magic).then_some(Kind::File),
        })
    }

    /// Fails if [`replace`](Self::replace) would, and changes nothing.
    pub fn check_replaceable(&self, path: &Path) -> Result<(), FileError> {
        self.remove(&self.write_beside(path, &[])?.0)
    }

    /// Returns the new file, and the one that it is to be renamed over.
    fn write_beside(&self, path: &Path, bytes: &[u8]) -> Result<(PathBuf, PathBuf), FileError> {
        match self.info(path)? {
            Some(info) if info.kind != Kind::File => return Err(not_a_file(path)),
            Some(info) if info.read_only => {
                return Err(Fault::new(tr("the file is read-only")).in_file(path));
            }
            _ => {}
        }
        let follow = |link: &PathBuf| Some(folder_of(link).join(self.0.link_target(link)?));
        let links = std::iter::successors(Some(path.to_owned()), follow);
        let target = links.take(MAX_LINKS).last().unwrap_or_default();
        let name = crc32(target.file_name().unwrap_or_default().as_encoded_bytes());
        let prefix = format!("{TEMPORARY}{name:08x}");
        self.remove_starting_with(folder_of(&target), &prefix);
        let temporary = folder_of(&target).join(format!("{prefix}-{:x}", super::fresh_seed()));
        let created = self.0.create(&temporary, bytes, &target);
        created.inspect_err(|_| _ = self.0.remove(&temporary)).map_err(about(path))?;
        Ok((temporary, target))
    }

    /// Writes to a device or a pipe.
    pub fn stream(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.0.stream(path, bytes).map_err(about(path))
    }

    /// Removes what killed writes left in a folder in which nobody is writing.
    pub fn remove_temporaries(&self, folder: &Path) {
        self.remove_starting_with(folder, TEMPORARY);
    }

    fn remove_starting_with(&self, folder: &Path, prefix: &str) {
        for path in self.list(folder).unwrap_or_default() {
            if file_name(&path).starts_with(prefix) {
                _ = self.0.remove(&path);
            }
        }
    }

    /// In order of name. A folder that is missing is empty.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let mut paths =
            unless_missing(self.0.list(folder)).map_err(about(folder))?.unwrap_or_default();
        paths.sort();
        Ok(paths)
    }

    pub fn create_folder(&self, path: &Path) -> Result<(), FileError> {
        self.0.create_folder(path).map_err(|error| {
            let is_file = |up: &&Path| self.0.info(up).is_ok_and(|info| info.kind != Kind::Folder);
            let is_dead_link =
                |up: &&Path| self.0.link_target(up).is_some() && self.0.info(up).is_err();
            match (path.ancestors().find(is_file), path.ancestors().find(is_dead_link)) {
                (Some(file), _) => {
                    Fault::new(tr("a folder is needed here, and this is a file")).in_file(file)
                }
                (_, Some(link)) => Fault::new(tr("this link leads nowhere")).in_file(link),
                (None, None) => about(path)(error),
            }
        })
    }

    pub fn rename(&self, from: &Path, to: &Path) -> Result<(), FileError> {
        self.0.rename(from, to).map_err(about(from))
    }

    /// A file, or a folder that is empty, if it is there.
    pub fn remove(&self, path: &Path) -> Result<(), FileError> {
        unless_missing(self.0.remove(path)).map(drop).map_err(about(path))
    }

    /// `None` while someone else has it. Some network disks have no locks, and then
    /// everyone gets one, since to save without is better than not to save.
    pub fn try_lock(&self, path: &Path) -> Option<Lock> {
        let is_usable = matches!(self.info(path), Ok(None | Some(Info { kind: Kind::File, .. })));
        if is_usable && let Ok(lock) = self.0.try_lock(path) {
            return lock;
        }
        Some(Lock(Box::new(())))
    }

    pub fn lock(&self, path: &Path) -> Result<Lock, FileError> {
        let waiting = Stopwatch::start();
        loop {
            if let Some(lock) = self.try_lock(path) {
                return Ok(lock);
            }
            // A page hears nothing new while it waits.
            if super::IS_BROWSER || waiting.elapsed() > LOCK_PATIENCE {
                break;
            }
            sleep(Duration::from_millis(2));
        }
        Err(Fault::new(tr("another copy of Carom will not let go of it")).in_file(path))
    }
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `title` as a file's name that every system takes.
pub fn portable_name(title: &str) -> String {
    let name = title.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "-");
    let name = name.trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let is_port = stem.len() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(char::is_numeric);
    let is_device = is_port || ["", "con", "prn", "aux", "nul"].contains(&stem.as_str());
    if is_device { format!("_{name}") } else { name.into() }
}

/// A path that means the same from any folder, and is spelt in one way if the file exists.
pub fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(None),
        _ => Err(error),
    })
}

fn about(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| Fault::from(error).in_file(path)
}

fn not_a_file(path: &Path) -> FileError {
    Fault::new(tr("this is not an ordinary file")).in_file(path)
}
