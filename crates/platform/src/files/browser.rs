//! Files in the browser's storage, which `web/storage.js` manages.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{FileInfo, FileKind, FileSystem, Lock};
use crate::browser;
use crate::clock::Timestamp;

pub struct RealFileSystem;

fn call_storage<T: DeserializeOwned>(name: &str, argument: impl Serialize) -> io::Result<T> {
    browser::call(name, argument).map_err(|exception| match exception.as_str() {
        "NotFoundError" => ErrorKind::NotFound.into(),
        "QuotaExceededError" => ErrorKind::StorageFull.into(),
        _ => ErrorKind::PermissionDenied.into(),
    })
}

impl FileSystem for RealFileSystem {
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        let (bytes, modified): (Option<u64>, _) = call_storage("info", path)?;
        let kind = if bytes.is_some() { FileKind::File } else { FileKind::Folder };
        Ok(FileInfo {
            kind,
            bytes: bytes.unwrap_or(0),
            read_only: false,
            modified: Timestamp(modified),
        })
    }

    fn may_be_evicted(&self) -> bool {
        browser::call("isPersistenceRefused", ()).unwrap_or_default()
    }

    fn link_target(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = BASE64_STANDARD
            .decode(call_storage::<String>("read", path)?)
            .map_err(io::Error::other)?;
        bytes.truncate(max_bytes.try_into().unwrap_or(usize::MAX));
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        call_storage("list", folder)
    }

    /// Does nothing, because a folder exists whenever it contains a file.
    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn create(&self, path: &Path, bytes: &[u8], _: &Path) -> io::Result<()> {
        call_storage("write", (path, BASE64_STANDARD.encode(bytes)))
    }

    fn stream(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        call_storage("rename", (from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        call_storage("remove", path)
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        Ok(call_storage::<bool>("lock", path)?.then(|| Lock(Box::new(LockGuard(path.into())))))
    }
}

struct LockGuard(PathBuf);

impl Drop for LockGuard {
    fn drop(&mut self) {
        browser::notify("unlock", &self.0);
    }
}
