//! The head file, which is the part of a save that changes. `docs/formats.md` has the layout.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{LastPlayed, MAX_TURN_PLAYERS, SaveInfo, SavedGame};
use crate::file::envelope::Envelope;
use crate::file::parts::{put_part, take_part};
use crate::file::{Diagnostic, crc32};
use crate::game::units::seconds;
use crate::game::{Difficulty, Mode};
use crate::language::{msg, tr};
use crate::level::Playlist;
use crate::platform::clock::Timestamp;
use crate::replay::{Record, RunState, SetId};

pub const HEAD_FILE_NAME: &str = "game.save";
/// The envelope of every file in a save's folder. Version 1 had no envelope and no folder.
pub const SAVE_ENVELOPE: Envelope =
    Envelope { name: msg("save"), magic: b"CAROMSAV", version: 2, limits: &[0, 96] };
/// The number of steps whose inputs each blob holds.
const CHUNK_STEPS: u32 = seconds(60);

/// The JSON part of a head file: a summary of the game, and the ids of its blobs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub mode: Mode,
    pub set: SetId,
    pub title: String,
    /// The name that the player has given the save.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub difficulty: Difficulty,
    /// The level number, from 1, of the player whose turn it is. `score` is that player's too.
    pub level: usize,
    pub score: u64,
    pub is_over: bool,
    pub played_at: Timestamp,
    /// The epoch of [`LastPlayed`]. It is zero, and is not stored, unless the system clock has been
    /// set back.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub epoch: u32,
    /// The id of the [`SaveTicket`](super::SaveTicket) that wrote this head.
    pub writer: u64,
    /// The checksum of the version 1 save that this save replaces.
    pub migrated: Option<u32>,
    /// The index in `runs` of the player whose turn it is.
    pub turn: usize,
    pub levels: BlobId,
    pub runs: Vec<RunHead>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunHead {
    /// How much simulation the run has needed so far, which is limited by `MAX_WORK`.
    pub work: u64,
    /// The finished chunks of the run's record.
    pub chunks: Vec<BlobId>,
}

/// A blob's length and checksum, packed into one number. The blob's file is named after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BlobId(u64);

/// The contents of a save's blobs.
pub type Blobs = BTreeMap<BlobId, Vec<u8>>;

/// The data of one run that changes with every step, and so is stored in the head file and not in a
/// blob.
#[derive(Clone, Debug, PartialEq)]
pub struct RunBytes {
    pub header: Vec<u8>,
    pub last_chunk: Vec<u8>,
    /// The game's snapshot. It is empty if that part of the file was damaged.
    pub snapshot: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HeadFile {
    pub head: Head,
    pub runs: Vec<RunBytes>,
}

impl BlobId {
    pub const EXTENSION: &str = ".blob";

    pub fn of(bytes: &[u8]) -> BlobId {
        BlobId((bytes.len() as u64) << 32 | u64::from(crc32(bytes)))
    }

    pub fn file_name(self) -> String {
        format!("{:016x}{}", self.0, BlobId::EXTENSION)
    }

    pub fn missing_error(self) -> Diagnostic {
        SAVE_ENVELOPE.damaged(tr!("its blob {0} is missing or changed", self.file_name()))
    }
}

impl Head {
    pub fn blobs(&self) -> impl Iterator<Item = BlobId> {
        self.runs.iter().flat_map(|run| run.chunks.iter().copied()).chain([self.levels])
    }
}

impl HeadFile {
    /// Returns the head of `game`, with no writer yet, and the blobs that it refers to.
    pub fn of(game: &SavedGame) -> (HeadFile, Blobs) {
        let mut blobs = Blobs::new();
        let mut add_blob = |contents: Vec<u8>| {
            let id = BlobId::of(&contents);
            blobs.insert(id, contents);
            id
        };
        let RunState { record, game: current_game, .. } = &game.runs[game.turn];
        let head = Head {
            mode: record.setup.mode,
            set: record.setup.set.clone(),
            title: game.title.clone(),
            name: String::new(),
            difficulty: record.setup.difficulty,
            level: record.setup.level_number(current_game),
            score: current_game.score(),
            is_over: game.runs.iter().all(|run| run.game.is_finished()),
            played_at: game.played_at,
            epoch: 0,
            writer: 0,
            migrated: None,
            turn: game.turn,
            levels: add_blob(record.levels.to_bytes()),
            runs: Vec::new(),
        };
        let mut file = HeadFile { head, runs: Vec::new() };
        for RunState { record, game, work } in &game.runs {
            let full_chunks = record.steps() / CHUNK_STEPS;
            let chunk = |index| record.chunk_bytes(index * CHUNK_STEPS..(index + 1) * CHUNK_STEPS);
            let chunks = (0..full_chunks).map(chunk).map(&mut add_blob).collect();
            file.head.runs.push(RunHead { work: *work, chunks });
            file.runs.push(RunBytes {
                header: record.header_bytes(),
                last_chunk: record.chunk_bytes(full_chunks * CHUNK_STEPS..record.steps()),
                snapshot: game.snapshot(),
            });
        }
        (file, blobs)
    }

    /// Decodes the record of each run.
    pub fn records(&self, blobs: &Blobs) -> Result<Vec<Record>, Diagnostic> {
        let blob = |id: BlobId| blobs.get(&id).ok_or_else(|| id.missing_error());
        let levels = Playlist::from_bytes(blob(self.head.levels)?)?;
        let mut records = Vec::new();
        for (head, bytes) in self.head.runs.iter().zip(&self.runs) {
            let mut record = Record::from_header(&bytes.header, levels.clone())?;
            for &chunk in &head.chunks {
                record.add_chunk(blob(chunk)?)?;
            }
            record.add_chunk(&bytes.last_chunk)?;
            records.push(record.validated()?);
        }
        Ok(records)
    }

    /// Returns the file's bytes. The snapshots get a separate envelope, so that the save still
    /// loads if they are damaged.
    pub fn encode(&self) -> Vec<u8> {
        let mut snapshots = Vec::new();
        for run in &self.runs {
            put_part(&mut snapshots, &run.snapshot);
        }
        [SAVE_ENVELOPE.seal(&self.bytes_without_snapshots()), SAVE_ENVELOPE.seal(&snapshots)]
            .concat()
    }

    fn bytes_without_snapshots(&self) -> Vec<u8> {
        let mut contents = Vec::new();
        put_part(&mut contents, &serde_json::to_vec(&self.head).expect("a head is plain data"));
        for run in &self.runs {
            put_part(&mut contents, &run.header);
            put_part(&mut contents, &run.last_chunk);
        }
        contents
    }

    pub fn decode(mut bytes: &[u8]) -> Result<HeadFile, Diagnostic> {
        let (_, contents) = SAVE_ENVELOPE.take(&mut bytes)?;
        let (_, snapshots) = SAVE_ENVELOPE.open(bytes).unwrap_or_default();
        let mut contents = &contents[..];
        let mut snapshots = &snapshots[..];
        let mut next_part = || take_part(&mut contents).ok_or_else(|| SAVE_ENVELOPE.cut_off());
        let head: Head =
            serde_json::from_slice(next_part()?).map_err(|error| SAVE_ENVELOPE.damaged(error))?;
        if head.runs.len() > MAX_TURN_PLAYERS || head.turn >= head.runs.len() {
            return Err(SAVE_ENVELOPE.damaged(tr("its players are out of bounds")));
        }
        let mut runs = Vec::new();
        for _ in &head.runs {
            let header = next_part()?.to_vec();
            let last_chunk = next_part()?.to_vec();
            let snapshot = take_part(&mut snapshots).unwrap_or_default().to_vec();
            runs.push(RunBytes { header, last_chunk, snapshot });
        }
        Ok(HeadFile { head, runs })
    }

    /// Returns whether the two heads are equal apart from their writer.
    pub fn is_same_game_as(&self, other: &HeadFile) -> bool {
        Head { writer: other.head.writer, ..self.head.clone() } == other.head
            && self.runs == other.runs
    }

    pub fn info(&self, folder: &Path) -> SaveInfo {
        let Head { mode, difficulty, level, score, played_at, epoch, .. } = self.head;
        SaveInfo {
            mode,
            set: self.head.set.clone(),
            title: crate::level::printable(&self.head.title),
            name: crate::level::printable(&self.head.name),
            difficulty,
            player_count: self.runs.len(),
            is_over: self.head.is_over,
            level_and_score: Some((level, score)),
            is_replaced: false,
            played: LastPlayed { epoch, at: played_at },
            path: folder.to_owned(),
            checksum: self.checksum(),
        }
    }

    /// Returns the checksum of everything but the snapshots.
    pub fn checksum(&self) -> u32 {
        crc32(&self.bytes_without_snapshots())
    }
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}
