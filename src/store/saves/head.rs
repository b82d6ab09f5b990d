//! The file of a save that changes. `docs/formats.md` has the layout.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{MAX_TURNS, PlayTime, SaveInfo, SavedGame};
use crate::file::envelope::Envelope;
use crate::file::parts::{put_part, take_part};
use crate::file::{Fault, crc32};
use crate::game::units::seconds;
use crate::game::{Difficulty, Mode};
use crate::language::{msg, tr};
use crate::level::Playlist;
use crate::platform::clock::Timestamp;
use crate::replay::{Record, RunState, SetId};

pub const NAME: &str = "game.save";
/// Version 1 had no envelope, and was never in a folder.
pub const SAVE: Envelope =
    Envelope { name: msg("save"), magic: b"CAROMSAV", version: 2, limits: &[0, 96] };
/// How much play each blob of inputs holds.
const CHUNK_STEPS: u32 = seconds(60);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub mode: Mode,
    pub set: SetId,
    pub title: String,
    pub difficulty: Difficulty,
    /// Of the player whose turn it is. The level counts from 1.
    pub level: usize,
    pub score: u64,
    pub is_over: bool,
    pub played_at: Timestamp,
    /// See [`PlayTime`]. It is left out unless the clock has been set back.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub epoch: u32,
    /// The ticket that wrote it.
    pub writer: u64,
    /// The checksum of the save of version 1 that it takes the place of.
    pub migrated: Option<u32>,
    pub turn: usize,
    pub levels: BlobId,
    pub runs: Vec<RunHead>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunHead {
    pub work: u64,
    /// The chunks of its record that are finished.
    pub chunks: Vec<BlobId>,
}

/// The length and checksum of a blob, which are also its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BlobId(u64);

/// The contents of a save's blobs.
pub type Blobs = BTreeMap<BlobId, Vec<u8>>;

/// The bytes of one run that change with every step.
#[derive(Clone, Debug, PartialEq)]
pub struct RunBytes {
    pub header: Vec<u8>,
    pub last_chunk: Vec<u8>,
    /// Empty if it was lost.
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

    pub fn missing(self) -> Fault {
        SAVE.damaged(tr!("its blob {0} is missing or changed", self.file_name()))
    }
}

impl Head {
    pub fn blobs(&self) -> impl Iterator<Item = BlobId> {
        self.runs.iter().flat_map(|run| run.chunks.iter().copied()).chain([self.levels])
    }
}

impl HeadFile {
    /// The head of `game`, with no writer yet, and the blobs that it names.
    pub fn of(game: &SavedGame) -> (HeadFile, Blobs) {
        let mut blobs = Blobs::new();
        let mut add_blob = |contents: Vec<u8>| {
            let id = BlobId::of(&contents);
            blobs.insert(id, contents);
            id
        };
        let RunState { record, game: shown, .. } = &game.runs[game.turn];
        let head = Head {
            mode: record.setup.mode,
            set: record.setup.set.clone(),
            title: game.title.clone(),
            difficulty: record.setup.difficulty,
            level: record.setup.level_number(shown),
            score: shown.score(),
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
            let whole = record.steps() / CHUNK_STEPS;
            let chunk = |index| record.chunk_bytes(index * CHUNK_STEPS..(index + 1) * CHUNK_STEPS);
            let chunks = (0..whole).map(chunk).map(&mut add_blob).collect();
            file.head.runs.push(RunHead { work: *work, chunks });
            file.runs.push(RunBytes {
                header: record.header_bytes(),
                last_chunk: record.chunk_bytes(whole * CHUNK_STEPS..record.steps()),
                snapshot: game.snapshot(),
            });
        }
        (file, blobs)
    }

    /// The record of each run.
    pub fn records(&self, blobs: &Blobs) -> Result<Vec<Record>, Fault> {
        let blob = |id: BlobId| blobs.get(&id).ok_or_else(|| id.missing());
        let levels = Playlist::from_bytes(blob(self.head.levels)?)?;
        let mut records = Vec::new();
        for (head, bytes) in self.head.runs.iter().zip(&self.runs) {
            let mut record = Record::from_header(&bytes.header, levels.clone())?;
            for &chunk in &head.chunks {
                record.add_chunk(blob(chunk)?)?;
            }
            record.add_chunk(&bytes.last_chunk)?;
            records.push(record.checked()?);
        }
        Ok(records)
    }

    /// The snapshots have an envelope of their own, since the save can do without them.
    pub fn encode(&self) -> Vec<u8> {
        let mut snapshots = Vec::new();
        self.runs.iter().for_each(|run| put_part(&mut snapshots, &run.snapshot));
        [SAVE.seal(&self.contents()), SAVE.seal(&snapshots)].concat()
    }

    fn contents(&self) -> Vec<u8> {
        let mut contents = Vec::new();
        put_part(&mut contents, &serde_json::to_vec(&self.head).expect("a head is plain data"));
        for run in &self.runs {
            put_part(&mut contents, &run.header);
            put_part(&mut contents, &run.last_chunk);
        }
        contents
    }

    pub fn decode(mut bytes: &[u8]) -> Result<HeadFile, Fault> {
        let (_, contents) = SAVE.take(&mut bytes)?;
        let (_, snapshots) = SAVE.open(bytes).unwrap_or_default();
        let (mut contents, mut snapshots) = (&contents[..], &snapshots[..]);
        let mut part = || take_part(&mut contents).ok_or_else(|| SAVE.cut_off());
        let head: Head = serde_json::from_slice(part()?).map_err(|error| SAVE.damaged(error))?;
        if head.runs.len() > MAX_TURNS || head.turn >= head.runs.len() {
            return Err(SAVE.damaged(tr("its players are out of bounds")));
        }
        let run = |_| {
            let snapshot = take_part(&mut snapshots).unwrap_or_default().to_vec();
            Ok(RunBytes { header: part()?.to_vec(), last_chunk: part()?.to_vec(), snapshot })
        };
        Ok(HeadFile { runs: head.runs.iter().map(run).collect::<Result<_, Fault>>()?, head })
    }

    /// Whether the two are the same, whoever wrote them.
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
            difficulty,
            people: self.runs.len(),
            is_over: self.head.is_over,
            standing: Some((level, score)),
            is_replaced: false,
            played: PlayTime { epoch, at: played_at },
            path: folder.to_owned(),
            checksum: self.checksum(),
        }
    }

    /// It leaves out the snapshots.
    pub fn checksum(&self) -> u32 {
        crc32(&self.contents())
    }
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}
