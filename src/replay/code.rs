//! Encodes a record as a share code. To keep the code short, only the final hash is stored, and the
//! inputs are arithmetic-coded. Every detail here is part of the format, so any change needs a new
//! version of share codes.

use super::format::check_length;
use super::input_log::PackedInput;
use super::{RECORD, Record};
use crate::file::Diagnostic;
use crate::file::arithmetic::Coder;
use crate::file::code::{CodeKind, ShareCode};
use crate::file::parts::{put_part, take_number, take_part};
use crate::level::Playlist;

/// Packed steering values from this one up come from a stick or a pointer. The lower values are
/// still, left and right.
const ANALOGUE: u16 = 3;

/// The context from which the arithmetic coder predicts a bit. The coder learns a separate
/// probability for each distinct context.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum BitContext {
    /// The bit says whether the steering differs from that of the previous step.
    SteeringChanges {
        is_moving: bool,
        /// The length of the current streak, which is a sequence of steps with the same steering.
        length: u32,
        /// Whether the streak is as long as the last streak of the same kind (still or moving).
        is_as_long_as_last: bool,
        /// The length of the last streak of the opposite kind, up to 3.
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
            encode_or_decode_inputs(&mut coder, &mut track.packed_inputs.clone());
        }
        put_part(&mut contents, &[&self.steps().to_le_bytes(), &coder.finish()[..]].concat());
        ShareCode { kind: CodeKind::Replay, contents }
    }

    pub fn from_code(code: ShareCode) -> Result<Record, Diagnostic> {
        if code.kind != CodeKind::Replay {
            return Err(code.kind.wrong_kind_error(CodeKind::Replay));
        }
        let mut rest = &code.contents[..];
        let mut next_part = || take_part(&mut rest).ok_or_else(|| RECORD.cut_off());
        let header = next_part()?;
        let levels = Playlist::from_bytes(next_part()?);
        let mut inputs = next_part()?;
        let levels = levels.and_then(|levels| levels.check().map(|()| levels));
        let mut record =
            Record::from_header(header, levels.map_err(|diagnostic| RECORD.damaged(diagnostic))?)?;
        let steps = take_number(&mut inputs).ok_or_else(|| RECORD.cut_off())? as usize;
        check_length(steps)?;
        let mut coder = Coder::reader(inputs);
        for track in &mut record.inputs.tracks {
            track.packed_inputs = vec![PackedInput::default(); steps];
            encode_or_decode_inputs(&mut coder, &mut track.packed_inputs);
        }
        record.validated()
    }
}

/// Encodes one player's inputs if `coder` is a writer, or decodes into them if it is a reader.
fn encode_or_decode_inputs(coder: &mut Coder<BitContext>, steps: &mut [PackedInput]) {
    encode_or_decode_steering(coder, steps);
    encode_or_decode_buttons(coder, steps);
}

fn encode_or_decode_steering(coder: &mut Coder<BitContext>, steps: &mut [PackedInput]) {
    let mut steer = 0;
    // The length of the current streak, which is a sequence of steps with the same steering.
    let mut length = 0;
    // The lengths of the last still streak and the last moving streak.
    let mut last_streaks = [0; 2];
    let mut last_direction = 0;
    let mut last_analogue = 0_u16;
    for step in steps {
        let is_moving = steer > 0;
        let last = last_streaks[usize::from(is_moving)];
        let other = last_streaks[usize::from(!is_moving)];
        let context = BitContext::SteeringChanges {
            is_moving,
            length: length_bucket(length),
            is_as_long_as_last: length == last,
            other_length: other.min(3),
        };
        let has_changed = coder.bit(context, step.steer != steer);
        if has_changed {
            let previous = steer.min(ANALOGUE);
            if is_moving {
                last_direction = previous;
            }
            let context = |bits| BitContext::Direction {
                previous,
                last_direction,
                length: length.min(3),
                bits,
            };
            steer = coder.number(2, context, step.steer.min(ANALOGUE));
            if steer == ANALOGUE {
                let change = step.steer.wrapping_sub(last_analogue);
                let change = coder.number(16, BitContext::Analogue, change);
                steer = last_analogue.wrapping_add(change);
                last_analogue = steer;
            }
            last_streaks[usize::from(is_moving)] = length;
            length = 0;
        }
        step.steer = steer;
        length += 1;
    }
}

fn encode_or_decode_buttons(coder: &mut Coder<BitContext>, steps: &mut [PackedInput]) {
    let mut last = 0;
    let mut length = 0;
    for step in steps {
        let presses = u16::from_be_bytes([step.choice, step.buttons]);
        // The context uses only the three lowest bits: fire, swerve and retry.
        let previous = last as u8 % 8;
        let context = BitContext::ButtonsChange { previous, length: length_bucket(length) };
        let has_changed = coder.bit(context, presses != last);
        if has_changed {
            last = coder.number(16, |bits| BitContext::Buttons { previous, bits }, presses);
            length = 0;
        }
        [step.choice, step.buttons] = last.to_be_bytes();
        length += 1;
    }
}

/// Groups long streaks into logarithmic buckets, because no single long length occurs often enough
/// for the coder to learn from it.
fn length_bucket(length: u32) -> u32 {
    if length < 8 { length } else { 5 + length.ilog2() }
}
