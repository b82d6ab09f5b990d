//! An echo that bounces from side to side.

use kira::Frame;

use crate::sound::SAMPLE_RATE;

const FEEDBACK: f32 = 0.42;
/// How much treble survives each repeat.
const BRIGHTNESS: f32 = 0.35;

pub struct Echo {
    inputs: Vec<Frame>,
    cursor: usize,
    dulled: Frame,
}

impl Echo {
    pub fn new(seconds: f32) -> Echo {
        let inputs = vec![Frame::ZERO; (seconds * SAMPLE_RATE as f32) as usize];
        Echo { inputs, cursor: 0, dulled: Frame::ZERO }
    }

    pub fn apply(&mut self, block: &mut [Frame]) {
        for frame in block {
            let slot = &mut self.inputs[self.cursor];
            self.dulled += (*slot - self.dulled) * BRIGHTNESS;
            *slot =
                Frame::new(frame.as_mono().left + self.dulled.right, self.dulled.left) * FEEDBACK;
            *frame += self.dulled;
            self.cursor += 1;
            if self.cursor == self.inputs.len() {
                self.cursor = 0;
            }
        }
    }
}
