//! Reading records of format 1, which have one player and one button.

use serde::Deserialize;

use super::format::{Header, RECORD, check_length, read_header};
use super::input_log::PackedInput;
use super::{Record, RunFlags, Setup};
use crate::file::Diagnostic;
use crate::game::Aids;
use crate::language::tr;
use crate::level::Playlist;

const FIRE_BIT: u16 = 1 << 15;
/// The most bytes that the levels' text may have, not counting the dots that stand for empty cells.
const MAX_NON_DOT_BYTES: usize = 20 << 20;
const LEVEL_HEADING: &str = "\n[[level]]\n";

#[derive(Deserialize)]
struct Version1Header {
    rules_version: u32,
    setup: Setup,
    #[serde(rename = "marks")]
    flags: RunFlags,
    aids: Vec<(u32, Aids)>,
    hashes: Vec<u64>,
    final_hash: u64,
}

pub fn read(header: &[u8], levels: &[u8], inputs: &[u8]) -> Result<Record, Diagnostic> {
    let Version1Header { rules_version, setup, flags, aids, hashes, final_hash } =
        read_header(header)?;
    check_length(inputs.len() / 2)?;
    let header = Header { rules_version, setup, flags, aids: vec![aids], final_hash };
    let mut record = Record { hashes, ..header.into_record(split_levels(levels)?)? };
    // Each step is stored as its difference from the previous step.
    let packed_inputs = inputs.as_chunks().0.iter().scan(0_u16, |packed, &delta| {
        *packed = packed.wrapping_add(u16::from_le_bytes(delta));
        Some(PackedInput {
            steer: *packed & !FIRE_BIT,
            buttons: u8::from(*packed & FIRE_BIT != 0),
            choice: 0,
        })
    });
    record.inputs.tracks[0].packed_inputs = packed_inputs.collect();
    record.validated()
}

/// Format 1 stores the levels as the text of one set. This splits the text without parsing it,
/// because the whole text can exceed the limits of a set.
fn split_levels(set: &[u8]) -> Result<Playlist, Diagnostic> {
    if set.iter().filter(|&&byte| byte != b'.').count() > MAX_NON_DOT_BYTES {
        return Err(Diagnostic::new(tr("the record has more bricks than a level file can hold")));
    }
    let set = str::from_utf8(set).map_err(|error| RECORD.damaged(error))?;
    let Some((_, levels)) = set.split_once(LEVEL_HEADING).filter(|_| !set.contains('\0')) else {
        return Err(RECORD.damaged(tr("it has no levels")));
    };
    let as_own_set = |level| format!("version = 1\n{LEVEL_HEADING}{level}").into();
    Playlist::from_texts(levels.split(LEVEL_HEADING).map(as_own_set))
}
