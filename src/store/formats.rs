//! How each stored thing but the settings becomes a file, and comes back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Drafts, Progress, Scores};
use crate::file::Fault;
use crate::file::parts::{put_part, take_number, take_part};
use crate::replay::Record;

/// The version of every format here.
const VERSION: u64 = 1;

/// Something kept in a file of its own. With no file, it has its default.
pub trait Stored: Default {
    const NAME: &str;
    const MAX_BYTES: u64;

    fn decode(bytes: &[u8]) -> Result<Self, Fault>;
    fn encode(&self) -> Vec<u8>;
}

pub fn check_version(version: u64) -> Result<(), Fault> {
    if version > VERSION {
        Err(Fault::new(format!(
            "it is from a newer Carom: it has version {version}, and this one knows {VERSION}"
        )))
    } else {
        Ok(())
    }
}

/// Something stored as a JSON object with a version.
pub trait Json: Default + Serialize + DeserializeOwned {
    const NAME: &str;
    const MAX_BYTES: u64 = 8 << 20;
}

impl Json for Scores {
    const NAME: &str = "scores.json";
}

impl Json for Progress {
    const NAME: &str = "progress.json";
}

impl Json for Drafts {
    const NAME: &str = "drafts.json";
    const MAX_BYTES: u64 = 32 << 20;
}

impl<T: Json> Stored for T {
    const NAME: &str = <T as Json>::NAME;
    const MAX_BYTES: u64 = <T as Json>::MAX_BYTES;

    fn decode(bytes: &[u8]) -> Result<T, Fault> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let text = crate::level::decode(bytes);
        let fault = |error: serde_json::Error| {
            Fault::at(error.line(), error.to_string().split(" at line ").next().unwrap_or_default())
        };
        check_version(serde_json::from_str::<Versioned>(&text).map_err(fault)?.version)?;
        serde_json::from_str(&text).map_err(fault)
    }

    fn encode(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Versioned<'a, T> {
            version: u64,
            #[serde(flatten)]
            contents: &'a T,
        }
        serde_json::to_vec_pretty(&Versioned { version: VERSION, contents: self })
            .expect("stored things are plain data")
    }
}

/// A game to continue: each player's record, and whose turn it is. With no records, there is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Save {
    pub turn: usize,
    /// Left as bytes until they are wanted, since reading levels takes time.
    records: Vec<Vec<u8>>,
}

const SAVE_MAGIC: &[u8] = b"CAROMSAV";

impl Save {
    pub const MAX_PLAYERS: usize = 4;

    pub(super) fn new(records: &[Record], turn: usize) -> Save {
        Save { turn, records: records.iter().map(Record::to_bytes).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn records(&self) -> Result<Vec<Record>, Fault> {
        self.records.iter().map(|bytes| Record::from_bytes(bytes)).collect()
    }
}

impl Stored for Save {
    const NAME: &str = "game.save";
    const MAX_BYTES: u64 = 64 << 20;

    fn decode(bytes: &[u8]) -> Result<Save, Fault> {
        let damaged = || Fault::new("the save is cut off or damaged");
        let (covered, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        let mut rest = covered
            .strip_prefix(SAVE_MAGIC)
            .filter(|_| crc32fast::hash(covered) == u32::from_le_bytes(*checksum))
            .ok_or_else(damaged)?;
        check_version(take_number(&mut rest).ok_or_else(damaged)?.into())?;
        let turn = take_number(&mut rest).ok_or_else(damaged)? as usize;
        let mut save = Save { turn, records: Vec::new() };
        while !rest.is_empty() && save.records.len() < Save::MAX_PLAYERS {
            save.records.push(take_part(&mut rest).ok_or_else(damaged)?.to_vec());
        }
        if rest.is_empty() && save.turn < save.records.len().max(1) {
            Ok(save)
        } else {
            Err(damaged())
        }
    }

    fn encode(&self) -> Vec<u8> {
        let mut bytes =
            [SAVE_MAGIC, &(VERSION as u32).to_le_bytes(), &(self.turn as u32).to_le_bytes()]
                .concat();
        for record in &self.records {
            put_part(&mut bytes, record);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
