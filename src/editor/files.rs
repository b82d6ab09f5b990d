//! Opens and saves sets, and protects files that must not be overwritten.

use std::path::{Path, PathBuf};

use super::loss::is_blank;
use super::{Document, EditError, Editor};
use crate::file::{Diagnostic, FileError, crc32};
use crate::language::tr;
use crate::level::{self, Format, Level, LevelSet, Loaded};
use crate::platform::files::{FileKind, absolute, folder_of};
use crate::store::Draft;
use crate::store::disk::Disk;

/// The file that a set is saved to.
#[derive(Clone, Debug, Default)]
pub(super) struct SourceFile {
    /// `None` until the set has a file.
    path: Option<PathBuf>,
    /// The file's text when it was opened. Saving uses it to preserve the author's comments.
    original_text: String,
    /// The checksum of the file's text when the editor last read or wrote it.
    disk_checksum: Option<u32>,
}

#[derive(Debug)]
pub enum SaveSetError {
    /// The file holds a Carom set that differs from what this editor last read or wrote. The author
    /// may confirm replacing it.
    WouldReplace,
    Failed(FileError),
}

impl Editor {
    /// Creates a set of one empty level, to be saved at `path` if that is known.
    pub fn blank(path: Option<PathBuf>) -> Editor {
        Editor::new(
            LevelSet { title: String::new(), levels: vec![Level::default()] },
            SourceFile { path, ..SourceFile::default() },
        )
    }

    /// Creates an editor for a set that has no file yet.
    pub fn copy_of(set: LevelSet) -> Editor {
        Editor::new(set, SourceFile::default())
    }

    /// Opens a file. An LBreakout set or a code is opened as a copy with no file, because the
    /// editor never overwrites those formats.
    pub fn open(disk: &Disk, path: &Path) -> Result<Editor, FileError> {
        let Loaded { set, format, text, warnings } = disk.load_levels(path)?;
        let editor = match format {
            // Read the text again, because `load_levels` fills a missing title from the file's
            // name.
            Format::Carom => Editor::new(
                level::read(&text).unwrap_or(set),
                SourceFile {
                    path: Some(path.to_owned()),
                    disk_checksum: checksum(&text),
                    original_text: text,
                },
            ),
            Format::LBreakout | Format::Pasted => Editor::copy_of(set),
        };
        Ok(Editor { load_warnings: warnings, ..editor })
    }

    /// Returns the warnings from opening the file. Later calls return an empty list.
    pub fn take_load_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.load_warnings)
    }

    /// Returns whether closing the editor would lose the set, because it has no file and is not
    /// blank.
    pub fn exists_only_in_memory(&self) -> bool {
        self.source.path.is_none() && !self.levels().all(|level| is_blank(level))
    }

    /// Creates an editor from a draft of unsaved work. The set counts as modified.
    pub fn recover(draft: &Draft) -> Result<Editor, Diagnostic> {
        let source = SourceFile {
            path: draft.path.as_ref().map(PathBuf::from),
            original_text: draft.text.clone(),
            disk_checksum: draft.on_disk,
        };
        Ok(Editor { saved: None, ..Editor::new(level::read(&draft.text)?, source) })
    }

    /// Returns whether the set has been given another name since it was opened or saved.
    pub fn is_renamed(&self) -> bool {
        self.saved.as_ref().is_some_and(|saved| saved.title != self.document.title)
    }

    /// Call this when the set's file has been moved.
    pub fn set_path(&mut self, path: PathBuf) {
        self.source.path = Some(path);
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.path.as_deref()
    }

    /// Returns a closure that serialises the unsaved work for recovery, so that the caller can run
    /// it later. The closure returns `None` if nothing has changed.
    pub fn draft(&self) -> impl FnOnce() -> Option<Draft> + Send + use<> {
        let make_draft = self.is_modified().then(|| self.full_draft());
        move || make_draft.and_then(|make_draft| make_draft())
    }

    /// Like [`draft`](Self::draft), but makes a draft even if nothing has been changed.
    pub fn full_draft(&self) -> impl FnOnce() -> Option<Draft> + Send + use<> {
        let document = self.document.clone();
        let source = self.source.clone();
        move || {
            let path = source.path.map(|path| absolute(&path));
            Some(Draft {
                path: path.and_then(|path| path.to_str().map(str::to_owned)),
                on_disk: source.disk_checksum,
                text: document.text(&source.original_text),
            })
        }
    }

    /// Saves to `path`, which becomes the set's file.
    pub fn save(
        &mut self,
        disk: &Disk,
        path: &Path,
        may_replace: bool,
    ) -> Result<(), SaveSetError> {
        self.check_target(disk, path, may_replace)?;
        let text = self.document.text(&self.source.original_text);
        // Editing can make a set exceed the parser's limits. Refuse to write a file that cannot be
        // loaded.
        if text.len() as u64 > level::MAX_FILE_BYTES || level::parse(text.as_bytes()).is_err() {
            return refuse(path, tr("the set is too large to be read again: split it"));
        }
        disk.create_folder(folder_of(path))
            .and_then(|()| disk.replace(path, text.as_bytes()))
            .map_err(SaveSetError::Failed)?;
        self.source.path = Some(path.to_owned());
        self.source.disk_checksum = checksum(&text);
        self.saved = Some(self.document.clone());
        self.revision += 1;
        Ok(())
    }

    /// Checks that `path` may be written. Only a set in Carom's format may be overwritten.
    fn check_target(
        &self,
        disk: &Disk,
        path: &Path,
        may_replace: bool,
    ) -> Result<(), SaveSetError> {
        let Some(info) = disk.info(path).map_err(SaveSetError::Failed)? else { return Ok(()) };
        if info.kind != FileKind::File {
            return refuse(path, tr("this is not an ordinary file: choose another name"));
        }
        let cause = match disk.load_levels(path) {
            Err(_) => tr("this file could not be read, so it is left alone: choose another name"),
            Ok(Loaded { format: Format::LBreakout, .. }) => {
                tr("LBreakout's files are never written over: choose another name")
            }
            Ok(Loaded { format: Format::Pasted, .. }) => {
                tr("this file holds a code or a message, so it is left alone: choose another name")
            }
            Ok(Loaded { text, .. })
                if !may_replace && checksum(&text) != self.source.disk_checksum =>
            {
                return Err(SaveSetError::WouldReplace);
            }
            Ok(_) => return Ok(()),
        };
        refuse(path, cause)
    }

    /// Returns the set in LBreakout's format, or an error if it uses a feature that the format
    /// lacks.
    pub fn as_lbreakout(&self) -> Result<String, EditError> {
        let levels: Vec<Level> = self.levels().map(|level| Level::clone(level)).collect();
        level::write_lbreakout(&levels).map_err(|reason| tr!("Not possible: {0}.", reason))
    }

    /// Writes the set to a new file in LBreakout's format. The set's own file does not change.
    pub fn export(&self, disk: &Disk, path: &Path) -> Result<(), FileError> {
        let failed = |cause: String| Diagnostic::new(cause).in_file(path);
        if disk.is_taken(path) {
            return Err(failed(tr("an export never replaces a file: choose another name").into()));
        }
        let text = self.as_lbreakout().map_err(failed)?;
        disk.create_folder(folder_of(path))?;
        disk.replace(path, text.as_bytes())
    }
}

fn refuse(path: &Path, cause: &str) -> Result<(), SaveSetError> {
    Err(SaveSetError::Failed(Diagnostic::new(cause).in_file(path)))
}

fn checksum(text: &str) -> Option<u32> {
    Some(crc32(text.as_bytes()))
}

impl Document {
    /// Returns the set as a level file, with the comments of `original_text` preserved.
    fn text(&self, original_text: &str) -> String {
        let set = LevelSet {
            title: self.title.clone(),
            levels: self.entries.iter().map(|entry| Level::clone(&entry.level)).collect(),
        };
        let origins: Vec<_> = self.entries.iter().map(|entry| entry.origin).collect();
        level::rewrite(original_text, &set, &origins)
    }
}
