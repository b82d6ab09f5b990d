//! Reading records of format 1, which have one player and one button.

use serde::Deserialize;

use super::format::{Header, RECORD, check_length, read_header};
use super::input_log::Code;
use super::{Marks, Record, Setup};
use crate::file::Fault;
use crate::game::Aids;
use crate::language::tr;
use crate::level::Playlist;

const FIRE: u16 = 1 << 15;
/// Of the levels' text, dots apart.
const MAX_DRAWN_BYTES: usize = 20 << 20;
const LEVEL_HEADING: &str = "\n[[level]]\n";

#[derive(Deserialize)]
struct OldHeader {
    rules_version: u32,
    setup: Setup,
    marks: Marks,
    aids: Vec<(u32, Aids)>,
    hashes: Vec<u64>,
    final_hash: u64,
}

pub fn read(header: &[u8], levels: &[u8], inputs: &[u8]) -> Result<Record, Fault> {
    let OldHeader { rules_version, setup, marks, aids, hashes, final_hash } = read_header(header)?;
    check_length(inputs.len() / 2)?;
    let header = Header { rules_version, setup, marks, aids: vec![aids], final_hash };
    let mut record = Record { hashes, ..header.into_record(split_levels(levels)?)? };
    let codes = inputs.as_chunks().0.iter().scan(0_u16, |code, &change| {
        *code = code.wrapping_add(u16::from_le_bytes(change));
        Some(Code { steer: *code & !FIRE, buttons: u8::from(*code & FIRE != 0), choice: 0 })
    });
    record.inputs.tracks[0].codes = codes.collect();
    record.checked()
}

/// The levels are one set. It is cut apart unread, since as a whole it can be past the limits of a set.
fn split_levels(set: &[u8]) -> Result<Playlist, Fault> {
    if set.iter().filter(|&&byte| byte != b'.').count() > MAX_DRAWN_BYTES {
        return Err(Fault::new(tr("the record has more bricks than a level file can hold")));
    }
    let set = str::from_utf8(set).map_err(|error| RECORD.damaged(error))?;
    let Some((_, levels)) = set.split_once(LEVEL_HEADING).filter(|_| !set.contains('\0')) else {
        return Err(RECORD.damaged(tr("it has no levels")));
    };
    let alone = |level| format!("version = 1\n{LEVEL_HEADING}{level}").into();
    Playlist::from_texts(levels.split(LEVEL_HEADING).map(alone))
}
