//! A record as a share code. To keep the code short, only the final hash is stored, and the inputs are
//! arithmetic-coded. Every detail here is part of the format, so it cannot change within a version of codes.

use super::format::check_length;
use super::input_log::PackedInput;
use super::{RECORD, Record};
use crate::file::Diagnostic;
use crate::file::arithmetic::Coder;
use crate::file::code::{CodeKind, ShareCode};
use crate::file::parts::{put_part, take_number, take_part};
use crate::level::Playlist;

/// A steering value of this or more comes from a stick or a pointer.
const ANALOGUE: u16 = 3;

/// What the compressor knows when it predicts a bit. It learns a separate probability for each value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum BitContext {
    /// The bit says whether the steering differs from that of the previous step.
    SteeringChanges {
        is_moving: bool,
        length: u32,
        is_as_long_as_last: bool,
        /// The length of the last run of the opposite kind (still or moving), up to 3.
        other_length: u32,
    },
    /// The bits give the new direction: still, left, right or analogue.
    Direction { previous: u16, last_direction: u16, length: u32, bits: u32 },
    /// The bits give the difference from the last analogue value.
    Analogue(u32),
    /// The bit says whether the buttons or the choice differ from those of the previous step.
    ButtonsChange { previous: u8, length: u32 },
    /// The bits give the new buttons and choice.
    Buttons { previous: u8, bits: u32 },
}

impl Record {
    pub fn to_code(&self) -> ShareCode {
        let mut contents = Vec::new();
        let mut coder = Coder::writer();
        put_part(&mut contents, &self.header_bytes());
        put_part(&mut contents, &self.levels.to_bytes());
        for track in &self.inputs.tracks {
            code_inputs(&mut coder, &mut track.packed_inputs.clone());
        }
        put_part(&mut contents, &[&self.steps().to_le_bytes(), &coder.finish()[..]].concat());
        ShareCode { kind: CodeKind::Replay, contents }
    }

    pub fn from_code(code: ShareCode) -> Result<Record, Diagnostic> {
        if code.kind != CodeKind::Replay {
            return Err(code.kind.wrong_kind_error(CodeKind::Replay));
        }
        let mut rest = &code.contents[..];
        let mut part = || take_part(&mut rest).ok_or_else(|| RECORD.cut_off());
        let header = part()?;
        let levels = Playlist::from_bytes(part()?);
        let mut inputs = part()?;
        let levels = levels.and_then(|levels| levels.check().map(|()| levels));
        let mut record =
            Record::from_header(header, levels.map_err(|diagnostic| RECORD.damaged(diagnostic))?)?;
        let steps = take_number(&mut inputs).ok_or_else(|| RECORD.cut_off())? as usize;
        check_length(steps)?;
        let mut coder = Coder::reader(inputs);
        for track in &mut record.inputs.tracks {
            track.packed_inputs = vec![PackedInput::default(); steps];
            code_inputs(&mut coder, &mut track.packed_inputs);
        }
        record.validated()
    }
}

/// Encodes one player's inputs if `coder` is a writer, or decodes into them if it is a reader.
fn code_inputs(coder: &mut Coder<BitContext>, steps: &mut [PackedInput]) {
    code_steering(coder, steps);
    code_buttons(coder, steps);
}

fn code_steering(coder: &mut Coder<BitContext>, steps: &mut [PackedInput]) {
    let mut steer = 0;
    // A run is a sequence of steps with the same steering.
    let mut length = 0;
    // The lengths of the last still run and the last moving run.
    let mut last_runs = [0; 2];
    let mut last_direction = 0;
    let mut last_analogue = 0_u16;
    for step in steps {
        let is_moving = steer > 0;
        let last = last_runs[usize::from(is_moving)];
        let other = last_runs[usize::from(!is_moving)];
        let context = BitContext::SteeringChanges {
            is_moving,
            length: length_bucket(length),
            is_as_long_as_last: length == last,
            other_length: other.min(3),
        };
        if coder.bit(context, step.steer != steer) {
            let previous = steer.min(ANALOGUE);
            if is_moving {
                last_direction = previous;
            }
            steer = coder.number(
                2,
                |bits| BitContext::Direction {
                    previous,
                    last_direction,
                    length: length.min(3),
                    bits,
                },
                step.steer.min(ANALOGUE),
            );
            if steer == ANALOGUE {
                steer = last_analogue.wrapping_add(coder.number(
                    16,
                    BitContext::Analogue,
                    step.steer.wrapping_sub(last_analogue),
                ));
                last_analogue = steer;
            }
            last_runs[usize::from(is_moving)] = std::mem::take(&mut length);
        }
        step.steer = steer;
        length += 1;
    }
}

fn code_buttons(coder: &mut Coder<BitContext>, steps: &mut [PackedInput]) {
    let mut last = 0;
    let mut length = 0;
    for step in steps {
        let presses = u16::from_be_bytes([step.choice, step.buttons]);
        let previous = last as u8 % 8;
        if coder.bit(
            BitContext::ButtonsChange { previous, length: length_bucket(length) },
            presses != last,
        ) {
            last = coder.number(16, |bits| BitContext::Buttons { previous, bits }, presses);
            length = 0;
        }
        [step.choice, step.buttons] = last.to_be_bytes();
        length += 1;
    }
}

/// Groups long runs into logarithmic buckets, because no single length occurs often enough to learn from.
fn length_bucket(length: u32) -> u32 {
    if length < 8 { length } else { 5 + length.ilog2() }
}
