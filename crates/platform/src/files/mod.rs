//! The file system: the machine's own, or the browser's storage.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod native;

use std::io;
use std::path::{Path, PathBuf};

pub use native::RealFileSystem;

use crate::clock::Timestamp;

/// The few operations that all storage is built on. The tests make each of them fail in turn.
pub trait FileSystem: Send + Sync {
    /// Returns a path's metadata, following symbolic links.
    fn info(&self, path: &Path) -> io::Result<FileInfo>;
    /// Returns the path that a symbolic link points to, or `None` if `path` is not a link.
    fn link_target(&self, path: &Path) -> Option<PathBuf>;
    /// Reads at most `max_bytes` from the start of a file.
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
    /// Creates a folder and any missing parents.
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    /// Creates a file, and waits until it is on disk. The file gets the permissions of
    /// `permissions_from`, if that exists.
    fn create(&self, path: &Path, bytes: &[u8], permissions_from: &Path) -> io::Result<()>;
    /// Writes to a device or a pipe.
    fn stream(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Renames atomically, and waits until the change is on disk.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Removes a file or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Locks a file. Returns `None` if it is already locked.
    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>>;
    /// Returns whether the system may delete the files without asking, as a browser that has
    /// refused persistent storage may. The result is false until the browser has answered.
    fn may_be_evicted(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileInfo {
    pub kind: FileKind,
    pub bytes: u64,
    pub read_only: bool,
    pub modified: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A device or a pipe.
    Stream,
    /// Anything else, such as a socket.
    Other,
}

/// A file lock, which is held until it is dropped or the program ends.
pub struct Lock(pub Box<dyn Send>);

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Returns an absolute path, which is also canonical if the file exists.
pub fn absolute(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
