//! The levels of one run.

use std::ops::Range;
use std::sync::Arc;

use super::write::write_as_own_set;
use super::{Level, MAX_FILE_BYTES, MAX_LEVELS, read};
use crate::file::Diagnostic;
use crate::language::tr;

/// The separator between levels. A level's text cannot contain it, because control characters are
/// removed from titles and other texts.
const SEPARATOR: &str = "\0";

/// A list of levels, each stored as text and parsed only when play reaches it. A run on a huge set
/// therefore uses little memory, and resumes as quickly as a run on a small set.
#[derive(Clone, Debug, PartialEq)]
pub struct Playlist(Arc<[Arc<str>]>);

impl Playlist {
    #[expect(clippy::len_without_is_empty, reason = "a playlist always has a level")]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Parses one level. An invalid level, which only a forged save can contain, becomes an empty
    /// one.
    pub fn level(&self, index: usize) -> Level {
        self.read(index).unwrap_or_default()
    }

    /// Returns a range of the levels. The range's end is clamped to the playlist's length.
    pub fn slice(&self, levels: Range<usize>) -> Playlist {
        Playlist(self.0[levels.start..levels.end.min(self.len())].into())
    }

    /// Builds a playlist from the first of `levels`, and stops before the level that would exceed a
    /// set's size limits. Returns `None` if no level fits.
    pub fn from_levels_within_limits<'a>(
        levels: impl Iterator<Item = &'a Level>,
    ) -> Option<Playlist> {
        let mut bytes_left = MAX_FILE_BYTES as usize;
        let mut texts: Vec<Arc<str>> = Vec::new();
        for level in levels.take(MAX_LEVELS) {
            let text = write_as_own_set(level);
            if text.len() > bytes_left {
                break;
            }
            bytes_left -= text.len();
            texts.push(text.into());
        }
        (!texts.is_empty()).then(|| Playlist(texts.into()))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.join(SEPARATOR).into()
    }

    /// Splits `bytes` into levels without parsing them. Call [`check`](Self::check) on an untrusted
    /// file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Playlist, Diagnostic> {
        let texts = str::from_utf8(bytes).map_err(Diagnostic::new)?.split(SEPARATOR);
        Playlist::from_texts(texts.map(Arc::from))
    }

    /// Builds a playlist from one or more texts, each of which is a set of one level.
    pub fn from_texts(texts: impl Iterator<Item = Arc<str>>) -> Result<Playlist, Diagnostic> {
        let playlist = Playlist(texts.take(MAX_LEVELS + 1).collect());
        if playlist.len() > MAX_LEVELS {
            return Err(Diagnostic::new(tr!("more levels than the limit of {0}", MAX_LEVELS)));
        }
        Ok(playlist)
    }

    /// Parses every level, and returns the first error.
    pub fn check(&self) -> Result<(), Diagnostic> {
        for index in 0..self.len() {
            if let Err(diagnostic) = self.read(index) {
                return Err(
                    diagnostic.with_context(|cause| tr!("in its level {0}, {1}", index + 1, cause))
                );
            }
        }
        Ok(())
    }

    fn read(&self, index: usize) -> Result<Level, Diagnostic> {
        let levels = read(&self.0[index])?.levels;
        let [level] =
            levels.try_into().map_err(|_| Diagnostic::new(tr("there is more than one level")))?;
        Ok(level)
    }
}

/// Builds a playlist from a list of levels, which must not be empty.
impl<T: AsRef<[Level]>> From<T> for Playlist {
    fn from(levels: T) -> Playlist {
        Playlist(levels.as_ref().iter().map(|level| write_as_own_set(level).into()).collect())
    }
}
