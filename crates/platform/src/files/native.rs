//! The machine's own file system.

use std::fs::{self, File, FileType, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{FileInfo, FileKind, FileSystem, Lock, folder_of};

pub struct RealFileSystem;

impl FileSystem for RealFileSystem {
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        let metadata = fs::metadata(path)?;
        Ok(FileInfo {
            kind: file_kind(metadata.file_type()),
            bytes: metadata.len(),
            read_only: metadata.permissions().readonly(),
            modified: metadata.modified().map(Into::into).unwrap_or_default(),
        })
    }

    fn link_target(&self, path: &Path) -> Option<PathBuf> {
        fs::read_link(path).ok()
    }

    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(max_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        if !path.is_dir() {
            fs::create_dir_all(path)?;
            sync_folder_of(path);
        }
        Ok(())
    }

    fn create(&self, path: &Path, bytes: &[u8], permissions_from: &Path) -> io::Result<()> {
        let mut file = File::create_new(path)?;
        if let Ok(old) = fs::metadata(permissions_from) {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.sync_all()
    }

    fn stream(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        File::options().write(true).open(path)?.write_all(bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        // On Windows a virus scanner or an indexer often has a new file open for a moment.
        let mut retry_delays_ms = [10, 30, 100, 300].into_iter();
        while let Err(error) = fs::rename(from, to) {
            if !cfg!(windows) || error.kind() == io::ErrorKind::NotFound {
                return Err(error);
            }
            let delay_ms = retry_delays_ms.next().ok_or(error)?;
            std::thread::sleep(std::time::Duration::from_millis(delay_ms));
        }
        sync_folder_of(to);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if fs::symlink_metadata(path)?.is_dir() {
            fs::remove_dir(path)
        } else {
            fs::remove_file(path)
        }
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock(Box::new(LockGuard(file))))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}

struct LockGuard(File);

impl Drop for LockGuard {
    /// Unlocks explicitly. Closing the file is not enough, because the lock would last as long as a
    /// child process has a copy of the handle.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

/// Flushes the folder that contains `path`, so that a new name survives a power cut. Errors are
/// ignored, because not every system supports this, and Windows does not need it.
fn sync_folder_of(path: &Path) {
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn file_kind(file_type: FileType) -> FileKind {
    #[cfg(unix)]
    let is_socket = std::os::unix::fs::FileTypeExt::is_socket(&file_type);
    #[cfg(not(unix))]
    let is_socket = false;
    if file_type.is_file() {
        FileKind::File
    } else if file_type.is_dir() {
        FileKind::Folder
    } else if is_socket {
        FileKind::Other
    } else {
        FileKind::Stream
    }
}
