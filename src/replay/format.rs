//! Reads and writes a record's binary format. `docs/formats.md` has the layout.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::input_log::Track;
use super::{HASH_INTERVAL_STEPS, InputLog, MAX_STEPS, Record, RunFlags, Setup, format_v1};
use crate::file::Diagnostic;
use crate::file::envelope::Envelope;
use crate::file::parts::{put_part, take_part};
use crate::game::{Aids, Version};
use crate::language::{msg, tr};
use crate::level::{MAX_LEVELS, Playlist};

/// The size limit of version 2 has room for the largest set and a whole day of play by two players.
pub const RECORD: Envelope =
    Envelope { name: msg("record"), magic: b"CAROMREC", version: 2, limits: &[64, 192] };
const MAX_BONUS_ROUNDS: usize = 100;
const MAX_HEADER_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub rules_version: u32,
    pub setup: Setup,
    #[serde(rename = "marks")]
    pub flags: RunFlags,
    /// Each player's changes of aids, with the step at which each takes effect.
    pub aids: Vec<Vec<(u32, Aids)>>,
    pub final_hash: u64,
}

impl Record {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut contents = Vec::new();
        put_part(&mut contents, &self.header_bytes());
        put_part(&mut contents, &self.levels.to_bytes());
        put_part(&mut contents, &self.chunk_bytes(0..self.steps()));
        RECORD.seal(&contents)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Record, Diagnostic> {
        let record = Record::from_own_bytes(bytes)?;
        record.levels.check().map_err(|diagnostic| RECORD.damaged(diagnostic))?;
        Ok(record)
    }

    /// Reads a record that this program wrote. It saves time by not parsing and checking every
    /// level.
    pub fn from_own_bytes(bytes: &[u8]) -> Result<Record, Diagnostic> {
        let (version, contents) = RECORD.open(bytes)?;
        let mut rest = &contents[..];
        let mut next_part = || take_part(&mut rest).ok_or_else(|| RECORD.cut_off());
        let header = next_part()?;
        let levels = next_part()?;
        let inputs = next_part()?;
        if version <= 1 {
            return format_v1::read(header, levels, inputs);
        }
        let levels =
            Playlist::from_bytes(levels).map_err(|diagnostic| RECORD.damaged(diagnostic))?;
        let mut record = Record::from_header(header, levels)?;
        record.add_chunk(inputs)?;
        record.validated()
    }

    /// Returns everything except the levels and the chunks, as JSON.
    pub fn header_bytes(&self) -> Vec<u8> {
        let header = Header {
            rules_version: self.setup.rules.version.into(),
            setup: self.setup.clone(),
            flags: self.flags,
            aids: self.inputs.tracks.iter().map(|track| track.aids.clone()).collect(),
            final_hash: self.final_hash,
        };
        serde_json::to_vec(&header).expect("a header is plain data")
    }

    /// Returns a chunk, which holds the hashes and inputs of a range of steps.
    pub fn chunk_bytes(&self, steps: Range<u32>) -> Vec<u8> {
        let first_hash = (steps.start / HASH_INTERVAL_STEPS) as usize;
        let end_hash = (steps.end / HASH_INTERVAL_STEPS) as usize;
        let hashes = self.hashes.get(first_hash..end_hash).unwrap_or_default();
        let hashes: Vec<u8> = hashes.iter().flat_map(|hash| hash.to_le_bytes()).collect();
        let mut bytes = Vec::new();
        put_part(&mut bytes, &hashes);
        bytes.extend(self.inputs.encode(steps));
        bytes
    }

    /// Returns a record with no steps. Add its chunks in order, and then call
    /// [`validated`](Self::validated).
    pub fn from_header(header: &[u8], levels: Playlist) -> Result<Record, Diagnostic> {
        read_header::<Header>(header)?.into_record(levels)
    }

    pub fn add_chunk(&mut self, mut chunk: &[u8]) -> Result<(), Diagnostic> {
        let hashes = take_part(&mut chunk).ok_or_else(|| RECORD.cut_off())?;
        self.hashes.extend(hashes.as_chunks().0.iter().map(|&hash| u64::from_le_bytes(hash)));
        self.inputs.decode(chunk).ok_or_else(|| RECORD.cut_off())?;
        check_length(self.steps() as usize)
    }

    /// Returns the record, or an error if its hashes, inputs and aids are inconsistent.
    pub fn validated(self) -> Result<Record, Diagnostic> {
        // A record that was decoded from a code has only its final hash.
        let has_valid_hash_count = self.hashes.is_empty()
            || self.hashes.len() == (self.steps() / HASH_INTERVAL_STEPS) as usize;
        let is_valid_track = |track: &Track| {
            track.has_valid_aids() && track.packed_inputs.len() == self.steps() as usize
        };
        if has_valid_hash_count && self.inputs.tracks.iter().all(is_valid_track) {
            Ok(self)
        } else {
            Err(out_of_bounds_error())
        }
    }
}

impl Header {
    /// Validates the header, and returns a record that has no steps yet.
    pub fn into_record(self, levels: Playlist) -> Result<Record, Diagnostic> {
        let Header { rules_version, mut setup, flags, aids, final_hash } = self;
        setup.rules.version = rules_version.try_into().map_err(|cause| RECORD.damaged(cause))?;

        let has_valid_levels =
            (setup.first_level as usize) < MAX_LEVELS && setup.rounds.len() <= MAX_BONUS_ROUNDS;
        let has_valid_players =
            setup.people.len() <= aids.len() && aids.len() == usize::from(setup.rules.players);
        let has_valid_voyage = || match &setup.voyage_config {
            Some(config) => config.is_valid(levels.len()) && setup.rules.versus.is_none(),
            None => true,
        };
        let is_valid =
            setup.rules.is_valid() && has_valid_levels && has_valid_voyage() && has_valid_players;
        if !is_valid {
            return Err(out_of_bounds_error());
        }
        let mut inputs = InputLog::new(setup.rules.players);
        for (track, aids) in inputs.tracks.iter_mut().zip(aids) {
            track.aids = aids;
        }
        Ok(Record { setup, levels, flags, inputs, hashes: Vec::new(), final_hash })
    }
}

pub(super) fn read_header<T: DeserializeOwned>(json: &[u8]) -> Result<T, Diagnostic> {
    /// The version is read first and by itself, since newer rules may have changed the rest of the
    /// header.
    #[derive(Deserialize)]
    struct Versioned {
        rules_version: u32,
    }
    if json.len() > MAX_HEADER_BYTES {
        return Err(RECORD.damaged(tr("its header is too long")));
    }
    let Versioned { rules_version } =
        serde_json::from_slice(json).map_err(|error| RECORD.damaged(error))?;
    if Version::is_newer_than_latest(rules_version) {
        return Err(RECORD.newer(msg("rules"), rules_version, Version::LATEST.into()));
    }
    serde_json::from_slice(json).map_err(|error| RECORD.damaged(error))
}

pub(super) fn check_length(steps: usize) -> Result<(), Diagnostic> {
    if steps > MAX_STEPS as usize {
        return Err(Diagnostic::new(tr!(
            "the record is longer than the limit of {0} steps",
            MAX_STEPS
        )));
    }
    Ok(())
}

fn out_of_bounds_error() -> Diagnostic {
    RECORD.damaged(tr("its header is out of bounds"))
}
