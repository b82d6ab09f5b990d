//! A record as a code. To be short it has only its last hash, and its inputs are coded by how
//! likely each is. All of this is the format, and so cannot change within a version of codes.

use super::format::check_length;
use super::input_log::Code as Step;
use super::{RECORD, Record};
use crate::file::Fault;
use crate::file::arithmetic::Coder;
use crate::file::code::{Code, Kind};
use crate::file::parts::{put_part, take_number, take_part};
use crate::level::Playlist;

/// Steering of this or more is a stick's or a pointer's.
const ANALOGUE: u16 = 3;

/// What a bit is about, and all that tells how likely it is.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Context {
    /// Whether a run of one steering ends.
    Steers {
        is_moving: bool,
        length: u32,
        is_as_long_as_last: bool,
        pause: u32,
    },
    /// Whether it goes on to be still, left, right or analogue.
    Way {
        was: u16,
        last_way: u16,
        length: u32,
        bits: u32,
    },
    Analogue(u32),
    /// Whether a run of the same buttons and choice ends, and what comes next.
    Presses {
        were: u8,
        length: u32,
    },
    Buttons {
        were: u8,
        bits: u32,
    },
}

impl Record {
    pub fn to_code(&self) -> Code {
        let (mut contents, mut coder) = (Vec::new(), Coder::writer());
        put_part(&mut contents, &self.header_bytes());
        put_part(&mut contents, &self.levels.to_bytes());
        for track in &self.inputs.tracks {
            code_steps(&mut coder, &mut track.codes.clone());
        }
        put_part(&mut contents, &[&self.steps().to_le_bytes(), &coder.finish()[..]].concat());
        Code { kind: Kind::Replay, contents }
    }

    pub fn from_code(code: Code) -> Result<Record, Fault> {
        if code.kind != Kind::Replay {
            return Err(code.kind.wrong_kind_error(Kind::Replay));
        }
        let mut rest = &code.contents[..];
        let mut part = || take_part(&mut rest).ok_or_else(|| RECORD.cut_off());
        let (header, levels, mut inputs) = (part()?, Playlist::from_bytes(part()?), part()?);
        let levels = levels.and_then(|levels| levels.check().map(|()| levels));
        let mut record =
            Record::from_header(header, levels.map_err(|fault| RECORD.damaged(fault))?)?;
        let steps = take_number(&mut inputs).ok_or_else(|| RECORD.cut_off())? as usize;
        check_length(steps)?;
        let mut coder = Coder::reader(inputs);
        for track in &mut record.inputs.tracks {
            track.codes = vec![Step::default(); steps];
            code_steps(&mut coder, &mut track.codes);
        }
        record.checked()
    }
}

/// Writes one player's steps, or fills them in.
fn code_steps(coder: &mut Coder<Context>, steps: &mut [Step]) {
    code_steering(coder, steps);
    code_presses(coder, steps);
}

fn code_steering(coder: &mut Coder<Context>, steps: &mut [Step]) {
    // The last runs are the still one's and the moving one's.
    let (mut steer, mut length, mut last_runs, mut last_way, mut last_analogue) =
        (0, 0, [0; 2], 0, 0_u16);
    for step in steps {
        let is_moving = steer > 0;
        let (last, other) = (last_runs[usize::from(is_moving)], last_runs[usize::from(!is_moving)]);
        let context = Context::Steers {
            is_moving,
            length: roughly(length),
            is_as_long_as_last: length == last,
            pause: other.min(3),
        };
        if coder.bit(context, step.steer != steer) {
            let was = steer.min(ANALOGUE);
            last_way = if is_moving { was } else { last_way };
            steer = coder.number(
                2,
                |bits| Context::Way { was, last_way, length: length.min(3), bits },
                step.steer.min(ANALOGUE),
            );
            if steer == ANALOGUE {
                steer = last_analogue.wrapping_add(coder.number(
                    16,
                    Context::Analogue,
                    step.steer.wrapping_sub(last_analogue),
                ));
                last_analogue = steer;
            }
            last_runs[usize::from(is_moving)] = std::mem::take(&mut length);
        }
        (step.steer, length) = (steer, length + 1);
    }
}

fn code_presses(coder: &mut Coder<Context>, steps: &mut [Step]) {
    let (mut last, mut length) = (0, 0);
    for step in steps {
        let presses = u16::from_be_bytes([step.choice, step.buttons]);
        let were = last as u8 % 8;
        if coder.bit(Context::Presses { were, length: roughly(length) }, presses != last) {
            (last, length) = (coder.number(16, |bits| Context::Buttons { were, bits }, presses), 0);
        }
        [step.choice, step.buttons] = last.to_be_bytes();
        length += 1;
    }
}

/// Long runs count as alike, or none would be seen often enough to learn from.
fn roughly(length: u32) -> u32 {
    if length < 8 { length } else { 5 + length.ilog2() }
}
