//! A record as bytes. `docs/formats.md` has the layout.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};

use super::{HASH_EVERY, InputLog, MAX_STEPS, Marks, Record, Setup};
use crate::file::parts::{put_part, take_number, take_part};
use crate::file::{self, Fault, FileError};
use crate::game::{Aids, RULES_VERSION};
use crate::level::{self, MAX_LEVELS, printable};

const MAGIC: &[u8] = b"CAROMREC";
const FORMAT_VERSION: u32 = 1;
/// Of the file, and again of its contents once inflated.
const MAX_BYTES: u64 = 64 << 20;
const MAX_HEADER_BYTES: usize = 4 << 20;
/// Of the levels' text, dots apart, since a drawn cell takes many times its byte in memory.
const MAX_DRAWN_BYTES: usize = 20 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    rules_version: u32,
    setup: Setup,
    marks: Marks,
    aids: Vec<(u32, Aids)>,
    hashes: Vec<u64>,
    final_hash: u64,
}

impl Record {
    pub const EXTENSION: &str = "carom";

    pub fn load(path: &Path) -> Result<Record, FileError> {
        file::read(path, MAX_BYTES)
            .and_then(|bytes| Record::from_bytes(&bytes))
            .map_err(|fault| fault.in_file(path))
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        file::write(path, &self.to_bytes())
    }

    /// Whether a file means to be a record.
    pub fn is_in(path: &Path) -> bool {
        let mut start = [0; MAGIC.len()];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == MAGIC
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let header = Header {
            rules_version: RULES_VERSION,
            setup: self.setup.clone(),
            marks: self.marks,
            aids: self.inputs.aids.clone(),
            hashes: self.hashes.clone(),
            final_hash: self.final_hash,
        };
        // Differences, because a pointer's places repeat less than its speeds do.
        let codes = &self.inputs.codes;
        let changes: Vec<u8> = codes
            .iter()
            .zip([0].iter().chain(codes))
            .flat_map(|(code, before)| code.wrapping_sub(*before).to_le_bytes())
            .collect();

        let mut contents = Vec::new();
        put_part(&mut contents, &serde_json::to_vec(&header).expect("a header is plain data"));
        put_part(&mut contents, level::write("", &self.levels).as_bytes());
        put_part(&mut contents, &changes);
        seal(FORMAT_VERSION, &contents)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Record, Fault> {
        let contents = unseal(bytes)?;
        let mut rest = &contents[..];
        let mut part = || take_part(&mut rest).ok_or_else(cut_off);
        let (header, levels, changes) = (part()?, part()?, part()?);
        let header = read_header(header)?;
        if changes.len() / 2 > MAX_STEPS as usize {
            return Err(Fault::new(format!(
                "the record is longer than the limit of {MAX_STEPS} steps"
            )));
        }
        if levels.iter().filter(|&&byte| byte != b'.').count() > MAX_DRAWN_BYTES {
            return Err(Fault::new("the record has more bricks than a level file can hold"));
        }
        let levels = str::from_utf8(levels)
            .map_err(Fault::new)
            .and_then(level::read)
            .map_err(|fault| damaged(format!("in its levels, {fault}")))?
            .levels;
        let codes = changes.as_chunks().0.iter().scan(0_u16, |code, &change| {
            *code = code.wrapping_add(u16::from_le_bytes(change));
            Some(*code)
        });
        let inputs = InputLog { codes: codes.collect(), aids: header.aids };
        let sound = header.setup.rules.are_sane()
            && (header.setup.first_level as usize) < MAX_LEVELS
            && header.hashes.len() == (inputs.len() / HASH_EVERY) as usize
            && inputs.aids.is_sorted_by_key(|&(from, _)| from)
            && inputs.aids.last().is_none_or(|&(from, _)| from < inputs.len())
            && inputs.aids.iter().all(|(_, aids)| Aids::PADDLE_SPEEDS.contains(&aids.paddle_speed));
        if !sound {
            return Err(damaged("its header is out of bounds"));
        }
        let setup = Setup { set: printable(&header.setup.set), ..header.setup };
        Ok(Record {
            setup,
            levels: levels.into(),
            marks: header.marks,
            inputs,
            hashes: header.hashes,
            final_hash: header.final_hash,
        })
    }
}

fn read_header(json: &[u8]) -> Result<Header, Fault> {
    /// Read first and alone, since newer rules may have changed the rest.
    #[derive(Deserialize)]
    struct Versioned {
        rules_version: u32,
    }
    if json.len() > MAX_HEADER_BYTES {
        return Err(damaged("its header is too long"));
    }
    let Versioned { rules_version } = serde_json::from_slice(json).map_err(damaged)?;
    if rules_version > RULES_VERSION {
        return Err(newer("rules", rules_version, RULES_VERSION));
    }
    serde_json::from_slice(json).map_err(damaged)
}

/// Wraps `contents` in the envelope that every version shares.
pub fn seal(version: u32, contents: &[u8]) -> Vec<u8> {
    let mut bytes = [MAGIC, &version.to_le_bytes()].concat();
    put_part(&mut bytes, &deflate::compress_to_vec(contents, 4));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn unseal(bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let mut rest = bytes.strip_prefix(MAGIC).ok_or_else(|| {
        if MAGIC.starts_with(bytes) { cut_off() } else { Fault::new("not a Carom record") }
    })?;
    let version = take_number(&mut rest).ok_or_else(cut_off)?;
    let packed = take_part(&mut rest).ok_or_else(cut_off)?;
    let covered = &bytes[..bytes.len() - rest.len()];
    if take_number(&mut rest).ok_or_else(cut_off)? != crc32fast::hash(covered) || !rest.is_empty() {
        return Err(damaged("its checksum does not match"));
    }
    if version > FORMAT_VERSION {
        return Err(newer("format", version, FORMAT_VERSION));
    }
    inflate::decompress_to_vec_with_limit(packed, MAX_BYTES as usize)
        .map_err(|_| damaged(format!("it does not unpack to {} MiB or less", MAX_BYTES >> 20)))
}

fn cut_off() -> Fault {
    Fault::new("the record is cut off")
}

fn damaged(how: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the record is damaged: {how}"))
}

fn newer(what: &str, found: u32, known: u32) -> Fault {
    Fault::new(format!(
        "the record is from a newer Carom: it has {what} version {found}, and this one knows {known}"
    ))
}
