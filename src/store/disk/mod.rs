//! Reads files, and replaces them atomically, so that a failure never leaves a partly written file.

#[cfg(test)]
pub mod memory;
#[cfg(test)]
mod tests;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::file::{Diagnostic, FileError, crc32};
use crate::language::tr;
use crate::platform::clock::{Stopwatch, sleep};
use crate::platform::files::{FileInfo, FileKind, FileSystem, Lock, RealFileSystem, folder_of};
use crate::platform::{HAS_FILE_PATHS, HAS_THREADS, fresh_seed};

/// The name of a file that is still being written starts with this prefix.
const TEMPORARY_PREFIX: &str = ".carom-";
/// How long to wait for another copy of the game, which may have been suspended.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);
/// The longest chain of symbolic links that is followed, so that a cycle of links ends.
const MAX_LINKS: usize = 40;

#[derive(Clone)]
pub struct Disk(Arc<dyn FileSystem>);

impl Disk {
    pub fn real() -> Disk {
        Disk(Arc::new(RealFileSystem))
    }

    /// Returns whether the system may delete the files without asking.
    pub fn may_be_evicted(&self) -> bool {
        self.0.may_be_evicted()
    }

    /// Returns a path's metadata, or `None` if it does not exist. Any other failure is an error, so
    /// that an unreadable file is not mistaken for a missing one.
    pub fn info(&self, path: &Path) -> Result<Option<FileInfo>, FileError> {
        none_if_missing(self.0.info(path)).map_err(error_in(path))
    }

    /// Returns whether something exists at this path. A broken link counts, and so does a path that
    /// cannot be checked.
    pub fn is_taken(&self, path: &Path) -> bool {
        !matches!(self.info(path), Ok(None)) || self.0.link_target(path).is_some()
    }

    /// Reads a path that the player has given, which may be a pipe. Fails if it has more than
    /// `limit` bytes.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        if self.0.info(path).map_err(error_in(path))?.bytes <= limit {
            let bytes = self.0.read(path, limit + 1).map_err(error_in(path))?;
            if bytes.len() as u64 <= limit {
                return Ok(bytes);
            }
        }
        Err(Diagnostic::too_large(limit).in_file(path))
    }

    /// Reads up to `max_bytes` of a regular file, or returns `None` if it does not exist. It never
    /// blocks on a pipe.
    pub fn read_file(&self, path: &Path, max_bytes: u64) -> Result<Option<Vec<u8>>, FileError> {
        match self.info(path)? {
            None => Ok(None),
            Some(FileInfo { kind: FileKind::File, .. }) => {
                none_if_missing(self.0.read(path, max_bytes)).map_err(error_in(path))
            }
            Some(_) => Err(not_a_file(path)),
        }
    }

    /// Replaces a file atomically: after any failure it holds either the old bytes or the new. If
    /// `path` is a symbolic link, the link's target is replaced.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let (temporary, target) = self.write_temporary(path, bytes)?;
        let renamed = self.0.rename(&temporary, &target);
        if renamed.is_err() {
            _ = self.0.remove(&temporary);
        }
        renamed.map_err(error_in(path))
    }

    /// Replaces or creates several files, and creates their folders. All the files are written
    /// before any is renamed into place, so a full disk leaves the old files as they were.
    pub fn replace_all(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), FileError> {
        let mut written = Vec::new();
        let staged = files.iter().try_for_each(|(path, bytes)| {
            self.create_folder(folder_of(path))?;
            written.push(self.write_temporary(path, bytes)?);
            Ok(())
        });
        let rename = |(temporary, target): &(PathBuf, PathBuf)| {
            self.0.rename(temporary, target).map_err(error_in(target))
        };
        let result = staged.and_then(|()| written.iter().try_for_each(rename));
        if result.is_err() {
            for (temporary, _) in &written {
                _ = self.0.remove(temporary);
            }
        }
        result
    }

    /// Returns whether a file starts with the magic bytes of a file format.
    pub fn starts_with(&self, path: &Path, magic: &[u8]) -> bool {
        self.read_file(path, magic.len() as u64).is_ok_and(|start| start.as_deref() == Some(magic))
    }

    /// Returns the kind of an output file, or `None` if writing to it would destroy a file of
    /// another format.
    ///
    /// It is safe to write to a new or empty file, a file that starts with `magic`, a device or a
    /// pipe.
    pub fn output_kind(&self, path: &Path, magic: &[u8]) -> Result<Option<FileKind>, FileError> {
        Ok(match self.info(path)? {
            None | Some(FileInfo { kind: FileKind::File, bytes: 0, .. }) => Some(FileKind::File),
            Some(FileInfo { kind: FileKind::Stream, .. }) => Some(FileKind::Stream),
            Some(_) => self.starts_with(path, magic).then_some(FileKind::File),
        })
    }

    /// Checks that [`replace`](Self::replace) could write to `path`, without changing the file.
    pub fn check_replaceable(&self, path: &Path) -> Result<(), FileError> {
        let (temporary, _) = self.write_temporary(path, &[])?;
        self.remove(&temporary)
    }

    /// Writes `bytes` to a temporary file in the folder of the file that `path` resolves to.
    /// Returns the paths of the temporary file and of the file that it should replace.
    fn write_temporary(&self, path: &Path, bytes: &[u8]) -> Result<(PathBuf, PathBuf), FileError> {
        match self.info(path)? {
            Some(info) if info.kind != FileKind::File => return Err(not_a_file(path)),
            Some(info) if info.read_only => {
                return Err(Diagnostic::new(tr("the file is read-only")).in_file(path));
            }
            _ => {}
        }
        let follow_link = |link: &PathBuf| Some(folder_of(link).join(self.0.link_target(link)?));
        let links = std::iter::successors(Some(path.to_owned()), follow_link);
        let target = links.take(MAX_LINKS).last().unwrap_or_default();
        // The prefix depends on the target's name, so that the leftovers of an interrupted write to
        // the same file can be found and removed.
        let name_hash = crc32(target.file_name().unwrap_or_default().as_encoded_bytes());
        let prefix = format!("{TEMPORARY_PREFIX}{name_hash:08x}");
        self.remove_starting_with(folder_of(&target), &prefix);
        let temporary = folder_of(&target).join(format!("{prefix}-{:x}", fresh_seed()));
        let created = self.0.create(&temporary, bytes, &target);
        if created.is_err() {
            _ = self.0.remove(&temporary);
        }
        created.map_err(error_in(path))?;
        Ok((temporary, target))
    }

    /// Writes to a device or a pipe.
    pub fn stream(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.0.stream(path, bytes).map_err(error_in(path))
    }

    /// Removes the temporary files of interrupted writes. Call it only when nothing is writing to
    /// the folder.
    pub fn remove_temporaries(&self, folder: &Path) {
        self.remove_starting_with(folder, TEMPORARY_PREFIX);
    }

    fn remove_starting_with(&self, folder: &Path, prefix: &str) {
        for path in self.list(folder).unwrap_or_default() {
            if file_name(&path).starts_with(prefix) {
                _ = self.0.remove(&path);
            }
        }
    }

    /// Lists a folder, sorted by name. A missing folder gives an empty list.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let mut paths =
            none_if_missing(self.0.list(folder)).map_err(error_in(folder))?.unwrap_or_default();
        paths.sort();
        Ok(paths)
    }

    pub fn create_folder(&self, path: &Path) -> Result<(), FileError> {
        self.0.create_folder(path).map_err(|error| {
            let is_file = |ancestor: &&Path| {
                self.0.info(ancestor).is_ok_and(|info| info.kind != FileKind::Folder)
            };
            let is_broken_link = |ancestor: &&Path| {
                self.0.link_target(ancestor).is_some() && self.0.info(ancestor).is_err()
            };
            match (path.ancestors().find(is_file), path.ancestors().find(is_broken_link)) {
                (Some(file), _) => {
                    Diagnostic::new(tr("a folder is needed here, and this is a file")).in_file(file)
                }
                (_, Some(link)) => Diagnostic::new(tr("this link leads nowhere")).in_file(link),
                (None, None) => error_in(path)(error),
            }
        })
    }

    pub fn rename(&self, from: &Path, to: &Path) -> Result<(), FileError> {
        self.0.rename(from, to).map_err(error_in(from))
    }

    /// Removes a file or an empty folder. It is not an error if the path does not exist.
    pub fn remove(&self, path: &Path) -> Result<(), FileError> {
        none_if_missing(self.0.remove(path)).map(drop).map_err(error_in(path))
    }

    /// Locks a file. Returns `None` if it is already locked.
    ///
    /// Some network disks do not support locks. Every caller then gets a dummy lock, because saving
    /// without a lock is better than not saving.
    pub fn try_lock(&self, path: &Path) -> Option<Lock> {
        let is_usable =
            matches!(self.info(path), Ok(None | Some(FileInfo { kind: FileKind::File, .. })));
        if is_usable && let Ok(lock) = self.0.try_lock(path) {
            return lock;
        }
        Some(Lock(Box::new(())))
    }

    pub fn lock(&self, path: &Path) -> Result<Lock, FileError> {
        let stopwatch = Stopwatch::start();
        loop {
            if let Some(lock) = self.try_lock(path) {
                return Ok(lock);
            }
            // A browser page receives no events while it blocks, so it would never see that the
            // lock has been released.
            if !HAS_THREADS || stopwatch.elapsed() > LOCK_TIMEOUT {
                break;
            }
            sleep(Duration::from_millis(2));
        }
        Err(Diagnostic::new(tr("another copy of Carom is using it")).in_file(path))
    }
}

/// Returns the folder that backups go in. Tests get the same one on every machine.
pub fn downloads() -> PathBuf {
    if cfg!(test) { "/data".into() } else { crate::platform::folders::downloads() }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Turns `title` into a file name that is valid on every operating system.
pub fn portable_name(title: &str) -> String {
    let name = title.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "-");
    let name = name.trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    // Windows reserves the names of devices, such as "COM1" and "NUL", with any extension.
    let is_port = stem.len() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(char::is_numeric);
    let is_device = is_port || ["", "con", "prn", "aux", "nul"].contains(&stem.as_str());
    if is_device { format!("_{name}") } else { name.into() }
}

/// Turns a "not found" error into `None`.
fn none_if_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(None),
        _ => Err(error),
    })
}

/// Returns a function that adds `path` to an I/O error.
fn error_in(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| {
        let diagnostic = match error.kind() {
            _ if HAS_FILE_PATHS => Diagnostic::from(error),
            ErrorKind::StorageFull => Diagnostic::new(tr("the browser's storage is full")),
            ErrorKind::PermissionDenied => {
                Diagnostic::new(tr("the browser refuses to store anything"))
            }
            _ => Diagnostic::from(error),
        };
        diagnostic.in_file(path)
    }
}

fn not_a_file(path: &Path) -> FileError {
    Diagnostic::new(tr("this is not an ordinary file")).in_file(path)
}
