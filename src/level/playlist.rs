//! The levels of one run.

use std::ops::Range;
use std::sync::Arc;

use super::write::write_compact;
use super::{Level, MAX_FILE_BYTES, MAX_LEVELS, read};
use crate::file::Fault;
use crate::language::tr;

/// Never in a level's text, since names lose their control characters.
const SEPARATOR: &str = "\0";

/// Each level is kept as its text, and is read when play reaches it. So a run on a huge set
/// holds little memory, and continuing one takes no longer than on a small set.
#[derive(Clone, Debug, PartialEq)]
pub struct Playlist(Arc<[Arc<str>]>);

impl Playlist {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A level that does not read, which only a forged save can hold, is an empty one.
    pub fn level(&self, index: usize) -> Level {
        self.read(index).unwrap_or_default()
    }

    /// Those of these levels that it has.
    pub fn slice(&self, levels: Range<usize>) -> Playlist {
        Playlist(self.0[levels.start..levels.end.min(self.len())].into())
    }

    /// The first of `levels` that a set would have room for, if there are any.
    pub fn as_many_as_fit<'a>(levels: impl Iterator<Item = &'a Level>) -> Option<Playlist> {
        let mut room = MAX_FILE_BYTES as usize;
        let fits = |text: &String| room.checked_sub(text.len()).map(|left| room = left).is_some();
        let texts: Arc<[Arc<str>]> =
            levels.take(MAX_LEVELS).map(write_compact).take_while(fits).map(Arc::from).collect();
        (!texts.is_empty()).then_some(Playlist(texts))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.join(SEPARATOR).into()
    }

    /// It does not read the levels. For a file from elsewhere, [`check`](Self::check) them.
    pub fn from_bytes(bytes: &[u8]) -> Result<Playlist, Fault> {
        let texts = str::from_utf8(bytes).map_err(Fault::new)?.split(SEPARATOR);
        Playlist::from_texts(texts.map(Arc::from))
    }

    /// From one or more texts, each a set of one level.
    pub fn from_texts(texts: impl Iterator<Item = Arc<str>>) -> Result<Playlist, Fault> {
        let playlist = Playlist(texts.take(MAX_LEVELS + 1).collect());
        if playlist.len() > MAX_LEVELS {
            return Err(Fault::new(tr!("more levels than the limit of {0}", MAX_LEVELS)));
        }
        Ok(playlist)
    }

    /// Reads every level.
    pub fn check(&self) -> Result<(), Fault> {
        (0..self.len()).try_for_each(|index| {
            let in_level = |fault| Fault::new(tr!("in its level {0}, {1}", index + 1, fault));
            self.read(index).map(drop).map_err(in_level)
        })
    }

    fn read(&self, index: usize) -> Result<Level, Fault> {
        let levels = read(&self.0[index])?.levels;
        let [level] =
            levels.try_into().map_err(|_| Fault::new(tr("there is more than one level")))?;
        Ok(level)
    }
}

/// There must be at least one level.
impl<T: AsRef<[Level]>> From<T> for Playlist {
    fn from(levels: T) -> Playlist {
        Playlist(levels.as_ref().iter().map(|level| write_compact(level).into()).collect())
    }
}
