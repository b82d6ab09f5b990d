//! Every player's input for every step of a run.

use std::ops::Range;

use crate::game::{Aids, Input, MAX_PLAYERS, Steer};

/// The packed steering values for a stick start here. Lower values are still, left and right.
const STICK_BASE: u16 = 256;
/// The packed steering values for a pointer start here, and end at [`MAX_STEER`].
const POINTER_BASE: u16 = 512;
const MAX_STEER: u16 = 0x7fff;
/// The bits of [`PackedInput::buttons`].
const FIRE_BIT: u8 = 1;
const SWERVE_BIT: u8 = 2;
const RETRY_BIT: u8 = 4;

/// One player's input for one step, in the form that a record stores.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PackedInput {
    pub steer: u16,
    /// A bit for each of eight buttons.
    pub buttons: u8,
    /// The option that was picked between levels, counted from 1, or 0 for none.
    pub choice: u8,
}

/// One player's inputs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Track {
    pub packed_inputs: Vec<PackedInput>,
    /// Each change of aids, with the step at which it takes effect.
    pub aids: Vec<(u32, Aids)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct InputLog {
    /// One track for each player. All have the same length.
    pub tracks: Vec<Track>,
}

impl InputLog {
    pub fn new(players: u8) -> InputLog {
        InputLog { tracks: vec![Track::default(); players.into()] }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.tracks[0].packed_inputs.len() as u32
    }

    pub fn push(&mut self, inputs: &[Input]) {
        for (player, track) in self.tracks.iter_mut().enumerate() {
            track.push(inputs.get(player).copied().unwrap_or_default());
        }
    }

    #[inline]
    pub fn get(&self, step: u32) -> Option<[Input; MAX_PLAYERS]> {
        let mut inputs = [Input::default(); MAX_PLAYERS];
        for (player, track) in self.tracks.iter().enumerate() {
            inputs[player] = track.get(step)?;
        }
        Some(inputs)
    }

    pub fn truncate(&mut self, steps: u32) {
        for track in &mut self.tracks {
            track.packed_inputs.truncate(steps as usize);
            track.aids.retain(|&(from, _)| from < steps);
        }
    }

    /// Encodes the inputs of these steps in columns: for each player, the first byte of every step,
    /// then the second byte of every step, and so on. This puts similar bytes together, so they
    /// compress well.
    pub fn encode(&self, steps: Range<u32>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for track in &self.tracks {
            let inputs = &track.packed_inputs[steps.start as usize..steps.end as usize];
            // Steering is delta-encoded, because a pointer's speeds repeat more often than its
            // positions.
            let before = std::iter::once(0).chain(inputs.iter().map(|packed| packed.steer));
            let changes = inputs
                .iter()
                .zip(before)
                .map(|(packed, previous)| packed.steer.wrapping_sub(previous));
            bytes.extend(changes.clone().map(|change| change as u8));
            bytes.extend(changes.map(|change| (change >> 8) as u8));
            bytes.extend(inputs.iter().map(|packed| packed.buttons));
            bytes.extend(inputs.iter().map(|packed| packed.choice));
        }
        bytes
    }

    /// Appends the steps that [`encode`](Self::encode) wrote. Returns `None` if the length of
    /// `bytes` is wrong.
    pub fn decode(&mut self, mut bytes: &[u8]) -> Option<()> {
        let steps = bytes.len() / size_of::<PackedInput>() / self.tracks.len();
        for track in &mut self.tracks {
            let mut next_column = || bytes.split_off(..steps);
            let low = next_column()?;
            let high = next_column()?;
            let buttons = next_column()?;
            let choices = next_column()?;
            let mut steer = 0_u16;
            track.packed_inputs.extend((0..steps).map(|step| {
                steer = steer.wrapping_add(u16::from_le_bytes([low[step], high[step]]));
                PackedInput { steer, buttons: buttons[step], choice: choices[step] }
            }));
        }
        bytes.is_empty().then_some(())
    }
}

impl Track {
    fn push(&mut self, input: Input) {
        if self.aids.last().map_or(Aids::default(), |&(_, aids)| aids) != input.aids {
            self.aids.push((self.packed_inputs.len() as u32, input.aids));
        }
        let steer = match input.steer {
            Steer::Still => 0,
            Steer::Left => 1,
            Steer::Right => 2,
            Steer::Stick(tilt) => STICK_BASE + u16::from(tilt as u8),
            // All pointer positions beyond the wall steer the same way, so clamping does not change
            // play.
            Steer::Pointer(position) => POINTER_BASE.saturating_add(position).min(MAX_STEER),
        };
        let button_bits =
            [(input.fire, FIRE_BIT), (input.swerve, SWERVE_BIT), (input.retry, RETRY_BIT)];
        let buttons =
            button_bits.into_iter().map(|(is_down, bit)| if is_down { bit } else { 0 }).sum();
        self.packed_inputs.push(PackedInput {
            steer,
            buttons,
            choice: input.choice.map_or(0, |choice| choice.saturating_add(1)),
        });
    }

    #[inline]
    fn get(&self, step: u32) -> Option<Input> {
        let packed = *self.packed_inputs.get(step as usize)?;
        let steer = match packed.steer {
            1 => Steer::Left,
            2 => Steer::Right,
            0..STICK_BASE => Steer::Still,
            tilt @ STICK_BASE..POINTER_BASE => Steer::Stick(tilt as i8),
            position => Steer::Pointer(position - POINTER_BASE),
        };
        let changes = &self.aids[..self.aids.partition_point(|&(from, _)| from <= step)];
        let aids = changes.last().map_or(Aids::default(), |&(_, aids)| aids);
        let is_down = |bit| packed.buttons & bit != 0;
        Some(Input {
            steer,
            fire: is_down(FIRE_BIT),
            swerve: is_down(SWERVE_BIT),
            retry: is_down(RETRY_BIT),
            choice: packed.choice.checked_sub(1),
            aids,
        })
    }

    /// Returns whether the aids, which may come from an untrusted record, are in order and in
    /// range.
    pub fn has_valid_aids(&self) -> bool {
        let step_count = self.packed_inputs.len();
        let is_sorted = self.aids.is_sorted_by_key(|&(from, _)| from);
        let is_within_record =
            self.aids.last().is_none_or(|&(from, _)| (from as usize) < step_count);
        let has_valid_speeds =
            self.aids.iter().all(|(_, aids)| Aids::PADDLE_SPEED_RANGE.contains(&aids.paddle_speed));
        is_sorted && is_within_record && has_valid_speeds
    }
}
