//! Loading a saved game from its snapshot or, if that is unusable, by replaying its record.

use std::path::Path;

use super::head::{BlobId, Blobs, HeadFile, SAVE_ENVELOPE};
use super::{SaveError, SaveInfo, SavedGame, Saves};
use crate::file::Diagnostic;
use crate::language::tr;
use crate::replay::{Playback, Record, RunState};
use crate::task::TaskStep;

/// How many steps are played between two reports of progress.
const STEPS_PER_SLICE: u32 = 500;

/// The result of loading: the game, and the summary of the save at the time that it was read.
pub type LoadResult = Result<(SavedGame, SaveInfo), SaveError>;

/// A save that has been read, but whose runs may still need to be replayed.
struct Loading {
    info: SaveInfo,
    turn: usize,
    runs: Vec<LoadingRun>,
}

enum LoadingRun {
    Ready(RunState),
    Replaying(Playback),
}

impl Saves {
    /// Returns a task that loads a save a little at a time. It changes nothing on disk.
    pub fn load(&self, save: &SaveInfo) -> impl FnMut() -> TaskStep<LoadResult> + use<> {
        let saves = self.clone();
        let path = save.path.clone();
        let mut loading = None;
        move || {
            let opened = loading.take().map_or_else(|| saves.open(&path), Ok);
            let mut opened = match opened {
                Ok(opened) => opened,
                Err(error) => return TaskStep::Done(Err(error)),
            };
            match opened.replay_slice() {
                Ok(Some(fraction)) => {
                    loading = Some(opened);
                    TaskStep::Progress(fraction)
                }
                outcome => {
                    let finished = outcome.and_then(|_| opened.finish());
                    TaskStep::Done(finished.map_err(SaveError::damaged(&path)))
                }
            }
        }
    }

    fn open(&self, path: &Path) -> Result<Loading, SaveError> {
        let ended_error =
            || SaveError::Unreadable(Diagnostic::new(tr("this game has been ended")).in_file(path));
        if path == self.version_1_path() {
            let old = self.read_version_1()?.ok_or_else(ended_error)?;
            let runs = old.records.into_iter().map(Playback::new).map(LoadingRun::Replaying);
            return Ok(Loading { info: old.info, turn: old.turn, runs: runs.collect() });
        }
        let mut file = self.read_head(path)?.ok_or_else(ended_error)?;
        loop {
            let error = match self.read_runs(path, &file) {
                Ok(runs) => {
                    return Ok(Loading { info: file.info(path), turn: file.head.turn, runs });
                }
                Err(error) => error,
            };
            // Another instance of the game may have saved in the meantime and removed a blob. If
            // the head has changed, try again with the new one.
            let newest = self.read_head(path)?.ok_or_else(ended_error)?;
            if newest == file {
                return Err(error);
            }
            file = newest;
        }
    }

    fn read_runs(&self, folder: &Path, file: &HeadFile) -> Result<Vec<LoadingRun>, SaveError> {
        let blobs = self.read_blobs(folder, file)?;
        let records = file.records(&blobs).map_err(SaveError::damaged(folder))?;
        let mut runs = Vec::new();
        for ((record, head), bytes) in records.into_iter().zip(&file.head.runs).zip(&file.runs) {
            runs.push(match record.game_from_snapshot(&bytes.snapshot) {
                Some(game) => LoadingRun::Ready(RunState { record, game, work: head.work }),
                None => LoadingRun::Replaying(Playback::new(record)),
            });
        }
        Ok(runs)
    }

    pub(super) fn read_blobs(&self, folder: &Path, file: &HeadFile) -> Result<Blobs, SaveError> {
        file.head.blobs().map(|id| Ok((id, self.read_blob(folder, id)?))).collect()
    }

    pub(super) fn read_blob(&self, folder: &Path, id: BlobId) -> Result<Vec<u8>, SaveError> {
        let bytes = self.disk.read_file(&folder.join(id.file_name()), Record::MAX_FILE_BYTES)?;
        let contents =
            bytes.and_then(|bytes| SAVE_ENVELOPE.open(&bytes).ok()).map(|(_, contents)| contents);
        let contents = contents.filter(|contents| BlobId::of(contents) == id);
        contents.ok_or_else(|| SaveError::damaged(folder)(id.missing_error()))
    }
}

impl Loading {
    /// Replays some steps. Returns the fraction that is done, or `None` when nothing is left.
    fn replay_slice(&mut self) -> Result<Option<f32>, Diagnostic> {
        let count = self.runs.len() as f32;
        for (index, run) in self.runs.iter_mut().enumerate() {
            if let LoadingRun::Replaying(playback) = run
                && !playback.is_at_end()
            {
                for _ in 0..STEPS_PER_SLICE {
                    playback.step()?;
                }
                let fraction = playback.game().steps() as f32 / playback.record().steps() as f32;
                return Ok(Some((index as f32 + fraction) / count));
            }
        }
        Ok(None)
    }

    fn finish(self) -> Result<(SavedGame, SaveInfo), Diagnostic> {
        let Loading { info, turn, runs } = self;
        let finish = |run| match run {
            LoadingRun::Ready(state) => Ok(state),
            LoadingRun::Replaying(playback) => playback.finish(),
        };
        let runs = runs.into_iter().map(finish).collect::<Result<_, _>>()?;
        let title = info.title.clone();
        Ok((SavedGame { title, runs, turn, played_at: info.played.at, activity: 0 }, info))
    }
}
