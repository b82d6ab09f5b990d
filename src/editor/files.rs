//! Opening and saving, and what must never be written over.

use std::path::{Path, PathBuf};

use super::loss::is_blank;
use super::{Document, Editor, Refusal};
use crate::file::{Fault, FileError, crc32};
use crate::language::tr;
use crate::level::{self, Format, Level, LevelSet, Loaded};
use crate::platform::disk::{Disk, Kind, absolute, folder_of};
use crate::store::Draft;

/// The file that a set belongs in.
#[derive(Clone, Debug, Default)]
pub(super) struct Home {
    /// `None` until it has a file of its own.
    path: Option<PathBuf>,
    /// The text that was opened, whose comments are kept.
    original: String,
    /// The checksum of the text that we last saw in the file.
    on_disk: Option<u32>,
}

#[derive(Debug)]
pub enum SaveRefusal {
    /// The file holds a set of ours that we have not seen. It can be replaced, if the author says so.
    WouldReplace,
    Failed(FileError),
}

impl Editor {
    /// A set of one empty level, to be saved at `path` if that is known.
    pub fn blank(path: Option<PathBuf>) -> Editor {
        Editor::new(
            LevelSet { title: String::new(), levels: vec![Level::default()] },
            Home { path, ..Home::default() },
        )
    }

    /// A set that has no file of its own yet.
    pub fn copy_of(set: LevelSet) -> Editor {
        Editor::new(set, Home::default())
    }

    /// An LBreakout set or a code is opened as a copy, since it is never written over.
    pub fn open(disk: &Disk, path: &Path) -> Result<Editor, FileError> {
        let Loaded { set, format, text, warnings } = level::load(disk, path)?;
        let editor = match format {
            // The title as written, not one lent by the file's name.
            Format::Carom => Editor::new(
                level::read(&text).unwrap_or(set),
                Home { path: Some(path.to_owned()), on_disk: checksum(&text), original: text },
            ),
            Format::LBreakout | Format::Pasted => Editor::copy_of(set),
        };
        Ok(Editor { misreadings: warnings, ..editor })
    }

    /// The warnings about the text of the file that was opened. They are given only once.
    pub fn take_misreadings(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.misreadings)
    }

    /// Whether closing it would lose the set: it has no file, and is not blank.
    pub fn has_no_other_copy(&self) -> bool {
        self.home.path.is_none() && !self.levels().all(|level| is_blank(level))
    }

    pub fn recover(draft: &Draft) -> Result<Editor, Fault> {
        let home = Home {
            path: draft.path.as_ref().map(PathBuf::from),
            original: draft.text.clone(),
            on_disk: draft.on_disk,
        };
        Ok(Editor { saved: None, ..Editor::new(level::read(&draft.text)?, home) })
    }

    pub fn path(&self) -> Option<&Path> {
        self.home.path.as_deref()
    }

    /// What is needed to recover the unsaved work, to be put into words later.
    pub fn draft(&self) -> impl FnOnce() -> Option<Draft> + Send + use<> {
        let make = self.is_modified().then(|| self.full_draft());
        move || make?()
    }

    /// As [`draft`](Self::draft), even if nothing has been changed.
    pub fn full_draft(&self) -> impl FnOnce() -> Option<Draft> + Send + use<> {
        let document = self.document.clone();
        let home = self.home.clone();
        move || {
            let path = home.path.map(|path| absolute(&path));
            Some(Draft {
                path: path.and_then(|path| path.to_str().map(str::to_owned)),
                on_disk: home.on_disk,
                text: document.text(&home.original),
            })
        }
    }

    /// Saves to `path`, which becomes the set's file.
    pub fn save(&mut self, disk: &Disk, path: &Path, may_replace: bool) -> Result<(), SaveRefusal> {
        self.check_target(disk, path, may_replace)?;
        let text = self.document.text(&self.home.original);
        // A set can outgrow the limits of the reader.
        if text.len() as u64 > level::MAX_FILE_BYTES || level::parse(text.as_bytes()).is_err() {
            return refuse(path, tr("the set is too large to be read again: split it"));
        }
        disk.create_folder(folder_of(path))
            .and_then(|()| disk.replace(path, text.as_bytes()))
            .map_err(SaveRefusal::Failed)?;
        (self.home.path, self.home.on_disk) = (Some(path.to_owned()), checksum(&text));
        self.saved = Some(self.document.clone());
        self.revision += 1;
        Ok(())
    }

    /// Only a set in our format may be written over.
    fn check_target(&self, disk: &Disk, path: &Path, may_replace: bool) -> Result<(), SaveRefusal> {
        let Some(info) = disk.info(path).map_err(SaveRefusal::Failed)? else { return Ok(()) };
        if info.kind != Kind::File {
            return refuse(path, tr("this is not an ordinary file: choose another name"));
        }
        let cause = match level::load(disk, path) {
            Err(_) => tr("this file could not be read, so it is left alone: choose another name"),
            Ok(Loaded { format: Format::LBreakout, .. }) => {
                tr("LBreakout's files are never written over: choose another name")
            }
            Ok(Loaded { format: Format::Pasted, .. }) => {
                tr("this file holds a code or a message, so it is left alone: choose another name")
            }
            Ok(Loaded { text, .. }) if !may_replace && checksum(&text) != self.home.on_disk => {
                return Err(SaveRefusal::WouldReplace);
            }
            Ok(_) => return Ok(()),
        };
        refuse(path, cause)
    }

    /// The set in LBreakout's format, if it fits that.
    pub fn as_lbreakout(&self) -> Result<String, Refusal> {
        let levels = Vec::from_iter(self.levels().map(|level| Level::clone(level)));
        level::write_lbreakout(&levels).map_err(|why| tr!("Not possible: {0}.", why))
    }

    /// Writes that to a new file. The set's own file stays what it was.
    pub fn export(&self, disk: &Disk, path: &Path) -> Result<(), FileError> {
        let failed = |cause: String| Fault::new(cause).in_file(path);
        if disk.is_taken(path) {
            return Err(failed(tr("an export never replaces a file: choose another name").into()));
        }
        let text = self.as_lbreakout().map_err(failed)?;
        disk.create_folder(folder_of(path))?;
        disk.replace(path, text.as_bytes())
    }
}

fn refuse(path: &Path, cause: &str) -> Result<(), SaveRefusal> {
    Err(SaveRefusal::Failed(Fault::new(cause).in_file(path)))
}

fn checksum(text: &str) -> Option<u32> {
    Some(crc32(text.as_bytes()))
}

impl Document {
    fn text(&self, original: &str) -> String {
        let set = LevelSet {
            title: self.title.clone(),
            levels: self.pages.iter().map(|page| Level::clone(&page.level)).collect(),
        };
        level::rewrite(
            original,
            &set,
            &self.pages.iter().map(|page| page.origin).collect::<Vec<_>>(),
        )
    }
}
