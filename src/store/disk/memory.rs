//! A file system in memory for the tests, which can be made to fail at any operation.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use super::Disk;
use crate::platform::clock::Timestamp;
use crate::platform::files::{FileInfo, FileKind, FileSystem, Lock, folder_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// One operation fails, and does nothing.
    Error,
    /// This write and every later one store only half of their bytes, and fail.
    DiskFull,
    /// This operation and every later one fail. If this one is a write, it stores half of its bytes.
    Crash,
}

#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    files: BTreeMap<PathBuf, (Vec<u8>, Timestamp)>,
    folders: BTreeSet<PathBuf>,
    locks: BTreeSet<PathBuf>,
    operations: usize,
    bytes_written: usize,
    may_be_evicted: bool,
    /// The number of the operation at which the failure starts, and the kind of failure.
    failure: Option<(usize, Failure)>,
}

impl Memory {
    pub fn disk(&self) -> Disk {
        Disk(Arc::new(self.clone()))
    }

    /// Returns a working disk with the same files, as if the machine had restarted.
    pub fn restarted(&self) -> Memory {
        let State { files, folders, .. } = &*self.state();
        let state = State { files: files.clone(), folders: folders.clone(), ..State::default() };
        Memory(Arc::new(Mutex::new(state)))
    }

    /// Schedules a failure to start after this many more operations.
    pub fn fail_after(&self, operations: usize, failure: Failure) {
        let mut state = self.state();
        state.failure = Some((state.operations + operations, failure));
    }

    /// Makes this disk behave like a browser that has refused persistent storage.
    pub fn refuse_persistence(&self) {
        self.state().may_be_evicted = true;
    }

    /// Returns the number of file operations so far.
    pub fn operations(&self) -> usize {
        self.state().operations
    }

    pub fn bytes_written(&self) -> usize {
        self.state().bytes_written
    }

    /// Stores a file and creates its folders. This does not count as an operation, and cannot fail.
    pub fn put(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        let mut state = self.state();
        state.folders.extend(folder_of(path.as_ref()).ancestors().map(Path::to_owned));
        state.write(path.as_ref(), bytes.into());
    }

    pub fn get(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.state().files.get(path.as_ref()).map(|(bytes, _)| bytes.clone())
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.state().files.keys().cloned().collect()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    /// Counts an operation, and returns an error if it is scheduled to fail.
    fn begin_operation(&self) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.state();
        match state.next_operation() {
            Some((Failure::Error, 0) | (Failure::Crash, _)) => Err(io::Error::other("it failed")),
            _ => Ok(state),
        }
    }
}

impl State {
    /// Counts an operation. If the scheduled failure has started, returns its kind and the number
    /// of operations since it started, which is 0 for the first one.
    fn next_operation(&mut self) -> Option<(Failure, usize)> {
        let this_operation = self.operations;
        self.operations += 1;
        let (start, failure) = self.failure?;
        let operations_since_start = this_operation.checked_sub(start)?;
        Some((failure, operations_since_start))
    }

    /// Stores a file. The total of bytes written serves as its modification time, so that the order
    /// of writes does not depend on a clock.
    fn write(&mut self, path: &Path, bytes: Vec<u8>) {
        self.bytes_written += bytes.len();
        self.files.insert(path.to_owned(), (bytes, Timestamp(self.bytes_written as u64)));
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        let all = self.files.keys().chain(&self.folders);
        all.filter(|path| path.parent() == Some(folder)).cloned().collect()
    }
}

impl FileSystem for Memory {
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        let state = self.begin_operation()?;
        let (kind, bytes, modified) = match state.files.get(path) {
            Some((bytes, modified)) => (FileKind::File, bytes.len() as u64, *modified),
            None if state.folders.contains(path) => (FileKind::Folder, 0, Timestamp::default()),
            None => return Err(ErrorKind::NotFound.into()),
        };
        Ok(FileInfo { kind, bytes, read_only: false, modified })
    }

    fn may_be_evicted(&self) -> bool {
        self.state().may_be_evicted
    }

    fn link_target(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let state = self.begin_operation()?;
        let (bytes, _) = state.files.get(path).ok_or(ErrorKind::NotFound)?;
        Ok(bytes[..bytes.len().min(max_bytes as usize)].to_vec())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.begin_operation()?.children(folder))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.begin_operation()?.folders.extend(path.ancestors().map(Path::to_owned));
        Ok(())
    }

    fn create(&self, path: &Path, bytes: &[u8], _: &Path) -> io::Result<()> {
        let mut state = self.state();
        let failure = state.next_operation();
        if !state.folders.contains(folder_of(path)) {
            return Err(ErrorKind::NotFound.into());
        }
        match failure {
            Some((Failure::Error, 0) | (Failure::Crash, 1..)) => Err(io::Error::other("it failed")),
            Some((Failure::DiskFull | Failure::Crash, _)) => {
                state.write(path, bytes[..bytes.len() / 2].to_vec());
                Err(ErrorKind::StorageFull.into())
            }
            Some((Failure::Error, _)) | None => {
                state.write(path, bytes.to_vec());
                Ok(())
            }
        }
    }

    fn stream(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.begin_operation()?;
        let moved: Vec<_> = state.files.extract_if(.., |path, _| path.starts_with(from)).collect();
        if state.folders.remove(from) {
            state.folders.insert(to.to_owned());
        } else if moved.is_empty() {
            return Err(ErrorKind::NotFound.into());
        }
        for (path, file) in moved {
            let relative = path.strip_prefix(from).unwrap();
            state.files.insert(to.components().chain(relative.components()).collect(), file);
        }
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.begin_operation()?;
        if !state.children(path).is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        let existed = state.files.remove(path).is_some() || state.folders.remove(path);
        if existed { Ok(()) } else { Err(ErrorKind::NotFound.into()) }
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let is_free = self.begin_operation()?.locks.insert(path.to_owned());
        Ok(is_free.then(|| Lock(Box::new(LockGuard(self.clone(), path.to_owned())))))
    }
}

struct LockGuard(Memory, PathBuf);

impl Drop for LockGuard {
    fn drop(&mut self) {
        self.0.state().locks.remove(&self.1);
    }
}
