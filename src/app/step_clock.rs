//! Turning frames of any length into steps of one length.

use crate::game::units::STEPS_PER_SECOND;

/// Any more of a frame than this is a stall, and its time is dropped.
pub const LONGEST_FRAME: f32 = 0.05;

#[derive(Debug, Default)]
pub struct StepClock {
    /// The part of a step that has passed and not been run.
    owed: f64,
    stopped: bool,
    /// Seconds for which time is to stand still.
    held: f32,
}

impl StepClock {
    /// The steps to run for a frame of `seconds`, at `speed` times the usual rate.
    pub fn steps_due(&mut self, seconds: f32, speed: f32) -> u32 {
        let held = self.held.min(seconds);
        let seconds = seconds - held;
        self.held -= held;
        self.stopped = speed == 0.0 || self.held > 0.0;
        self.owed += f64::from(seconds.min(LONGEST_FRAME) * speed) * f64::from(STEPS_PER_SECOND);
        let due = if self.held > 0.0 { 0.0 } else { self.owed.floor() };
        self.owed -= due;
        due as u32
    }

    /// Stands still for a moment, on the last step.
    pub fn hold(&mut self, seconds: f32) {
        (self.held, self.owed, self.stopped) = (seconds, 1.0, true);
    }

    /// How much of the last step the picture should leave unshown, from 1 to 0.
    pub fn behind(&self) -> f32 {
        if self.stopped { 0.0 } else { 1.0 - self.owed as f32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_runs_as_fast_at_any_frame_rate() {
        for rate in [30, 60, 75, 144, 240] {
            let mut clock = StepClock::default();
            let steps: u32 = (0..rate * 60).map(|_| clock.steps_due(1.0 / rate as f32, 1.0)).sum();
            assert!(steps.abs_diff(60 * STEPS_PER_SECOND) <= 1, "{steps} steps at {rate} Hz");
        }
    }

    #[test]
    fn the_ball_does_not_jump_after_a_dragged_window() {
        let mut clock = StepClock::default();
        assert_eq!(clock.steps_due(5.0, 1.0), 6);
        assert_eq!(clock.steps_due(0.0, 1.0), 0, "the lost time is not made up later");
    }
}
