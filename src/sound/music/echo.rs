//! A ping-pong echo, which alternates between the left and right channels.

use kira::Frame;

use crate::sound::SAMPLE_RATE;

const FEEDBACK: f32 = 0.42;
/// The coefficient of the low-pass filter. A higher value keeps more treble in each repeat.
const BRIGHTNESS: f32 = 0.35;

pub struct Echo {
    delay_line: Vec<Frame>,
    cursor: usize,
    filtered: Frame,
}

impl Echo {
    pub fn new(seconds: f32) -> Echo {
        let delay_line = vec![Frame::ZERO; (seconds * SAMPLE_RATE as f32) as usize];
        Echo { delay_line, cursor: 0, filtered: Frame::ZERO }
    }

    pub fn apply(&mut self, block: &mut [Frame]) {
        for frame in block {
            let slot = &mut self.delay_line[self.cursor];
            self.filtered += (*slot - self.filtered) * BRIGHTNESS;
            // Swapping the channels moves each repeat to the other side.
            let left = frame.as_mono().left + self.filtered.right;
            let right = self.filtered.left;
            *slot = Frame::new(left, right) * FEEDBACK;
            *frame += self.filtered;
            self.cursor += 1;
            if self.cursor == self.delay_line.len() {
                self.cursor = 0;
            }
        }
    }
}
