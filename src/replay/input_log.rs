//! A run's inputs, at two bytes a step.

use crate::game::{Aids, Input, Steer};

const FIRE: u16 = 1 << 15;
/// Where the codes for each way of steering start.
const STICK: u16 = 256;
const POINTER: u16 = 512;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct InputLog {
    pub codes: Vec<u16>,
    /// Each change of aids, with the step from which it holds.
    pub aids: Vec<(u32, Aids)>,
}

impl InputLog {
    pub fn len(&self) -> u32 {
        self.codes.len() as u32
    }

    pub fn push(&mut self, input: Input) {
        if self.aids.last().map_or(Aids::default(), |&(_, aids)| aids) != input.aids {
            self.aids.push((self.len(), input.aids));
        }
        let steer = match input.steer {
            Steer::Still => 0,
            Steer::Left => 1,
            Steer::Right => 2,
            Steer::Stick(tilt) => STICK + u16::from(tilt as u8),
            // All places beyond the wall steer alike.
            Steer::Pointer(at) => POINTER.saturating_add(at).min(!FIRE),
        };
        self.codes.push(if input.fire { steer | FIRE } else { steer });
    }

    pub fn get(&self, step: u32) -> Option<Input> {
        let code = *self.codes.get(step as usize)?;
        let steer = match code & !FIRE {
            1 => Steer::Left,
            2 => Steer::Right,
            0..STICK => Steer::Still,
            tilt @ STICK..POINTER => Steer::Stick(tilt as i8),
            at => Steer::Pointer(at - POINTER),
        };
        let changes = &self.aids[..self.aids.partition_point(|&(from, _)| from <= step)];
        Some(Input {
            steer,
            fire: code & FIRE != 0,
            aids: changes.last().map_or(Aids::default(), |&(_, aids)| aids),
        })
    }

    pub fn truncate(&mut self, steps: u32) {
        self.codes.truncate(steps as usize);
        self.aids.retain(|&(from, _)| from < steps);
    }
}
