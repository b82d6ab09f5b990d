//! Every player's input for every step of a run.

use std::ops::Range;

use crate::game::{Aids, Input, MAX_PLAYERS, Steer};

/// Where the codes for each way of steering start, and the last code.
const STICK: u16 = 256;
const POINTER: u16 = 512;
const LAST_STEER: u16 = 0x7fff;
/// The bits of [`Code::buttons`].
const FIRE: u8 = 1;
const SWERVE: u8 = 2;
const RETRY: u8 = 4;

/// One player's input for one step, as a record has it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Code {
    pub steer: u16,
    /// A bit for each of eight buttons.
    pub buttons: u8,
    /// Which of the things on offer between levels was picked, from 1.
    pub choice: u8,
}

/// One player's inputs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Track {
    pub codes: Vec<Code>,
    /// Each change of aids, with the step from which it holds.
    pub aids: Vec<(u32, Aids)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct InputLog {
    /// One for each player, all of one length.
    pub tracks: Vec<Track>,
}

impl InputLog {
    pub fn new(players: u8) -> InputLog {
        InputLog { tracks: vec![Track::default(); players.into()] }
    }

    pub fn len(&self) -> u32 {
        self.tracks[0].codes.len() as u32
    }

    pub fn push(&mut self, inputs: &[Input]) {
        for (player, track) in self.tracks.iter_mut().enumerate() {
            track.push(inputs.get(player).copied().unwrap_or_default());
        }
    }

    #[inline]
    pub fn get(&self, step: u32) -> Option<[Input; MAX_PLAYERS]> {
        let mut inputs = [Input::default(); MAX_PLAYERS];
        for (input, track) in inputs.iter_mut().zip(&self.tracks) {
            *input = track.get(step)?;
        }
        Some(inputs)
    }

    pub fn truncate(&mut self, steps: u32) {
        for track in &mut self.tracks {
            track.codes.truncate(steps as usize);
            track.aids.retain(|&(from, _)| from < steps);
        }
    }

    /// The codes of these steps: for each player, all their first bytes, then all their second
    /// bytes and so on. Like bytes together deflate well, and unused ones to nearly nothing.
    pub fn encode(&self, steps: Range<u32>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for track in &self.tracks {
            let codes = &track.codes[steps.start as usize..steps.end as usize];
            // Differences, because a pointer's places repeat less than its speeds do.
            let before = std::iter::once(0).chain(codes.iter().map(|code| code.steer));
            let changes = codes.iter().zip(before).map(|(code, was)| code.steer.wrapping_sub(was));
            bytes.extend(changes.clone().map(|change| change as u8));
            bytes.extend(changes.map(|change| (change >> 8) as u8));
            bytes.extend(codes.iter().map(|code| code.buttons));
            bytes.extend(codes.iter().map(|code| code.choice));
        }
        bytes
    }

    /// Appends the steps that [`encode`](Self::encode) wrote. `None` if it did not write this.
    pub fn decode(&mut self, mut bytes: &[u8]) -> Option<()> {
        let steps = bytes.len() / size_of::<Code>() / self.tracks.len();
        for track in &mut self.tracks {
            let mut column = || bytes.split_off(..steps);
            let (low, high, buttons, choices) = (column()?, column()?, column()?, column()?);
            let mut steer = 0_u16;
            track.codes.extend((0..steps).map(|step| {
                steer = steer.wrapping_add(u16::from_le_bytes([low[step], high[step]]));
                Code { steer, buttons: buttons[step], choice: choices[step] }
            }));
        }
        bytes.is_empty().then_some(())
    }
}

impl Track {
    fn push(&mut self, input: Input) {
        if self.aids.last().map_or(Aids::default(), |&(_, aids)| aids) != input.aids {
            self.aids.push((self.codes.len() as u32, input.aids));
        }
        let steer = match input.steer {
            Steer::Still => 0,
            Steer::Left => 1,
            Steer::Right => 2,
            Steer::Stick(tilt) => STICK + u16::from(tilt as u8),
            // All places beyond the wall steer alike.
            Steer::Pointer(at) => POINTER.saturating_add(at).min(LAST_STEER),
        };
        let buttons = [(input.fire, FIRE), (input.swerve, SWERVE), (input.retry, RETRY)];
        let buttons = buttons.into_iter().map(|(is_down, bit)| u8::from(is_down) * bit).sum();
        self.codes.push(Code {
            steer,
            buttons,
            choice: input.choice.map_or(0, |choice| choice.saturating_add(1)),
        });
    }

    fn get(&self, step: u32) -> Option<Input> {
        let code = *self.codes.get(step as usize)?;
        let steer = match code.steer {
            1 => Steer::Left,
            2 => Steer::Right,
            0..STICK => Steer::Still,
            tilt @ STICK..POINTER => Steer::Stick(tilt as i8),
            at => Steer::Pointer(at - POINTER),
        };
        let changes = &self.aids[..self.aids.partition_point(|&(from, _)| from <= step)];
        let aids = changes.last().map_or(Aids::default(), |&(_, aids)| aids);
        let [fire, swerve, retry] = [FIRE, SWERVE, RETRY].map(|bit| code.buttons & bit != 0);
        Some(Input { steer, fire, swerve, retry, choice: code.choice.checked_sub(1), aids })
    }

    /// Whether the aids, which may come from a stranger's record, can be played.
    pub fn is_sane(&self) -> bool {
        self.aids.is_sorted_by_key(|&(from, _)| from)
            && self.aids.last().is_none_or(|&(from, _)| (from as usize) < self.codes.len())
            && self.aids.iter().all(|(_, aids)| Aids::PADDLE_SPEEDS.contains(&aids.paddle_speed))
    }
}
