//! Turning frames of any length into steps of a fixed length.

use crate::game::units::STEPS_PER_SECOND;

/// The most time that one frame simulates. After a longer frame, as when the window is dragged, the
/// extra time is dropped so that the ball does not jump.
pub const LONGEST_FRAME_SECONDS: f32 = 0.05;

#[derive(Debug, Default)]
pub struct StepClock {
    /// The time that has passed and has not been simulated yet, in steps.
    pending_steps: f64,
    is_stopped: bool,
    freeze_seconds_left: f32,
}

impl StepClock {
    /// Returns how many steps to run for a frame of `seconds`, at `speed` times the usual rate.
    pub fn steps_due(&mut self, seconds: f32, speed: f32) -> u32 {
        let frozen_seconds = self.freeze_seconds_left.min(seconds);
        self.freeze_seconds_left -= frozen_seconds;
        let is_frozen = self.freeze_seconds_left > 0.0;
        self.is_stopped = speed == 0.0 || is_frozen;

        let running_seconds = (seconds - frozen_seconds).min(LONGEST_FRAME_SECONDS);
        self.pending_steps += f64::from(running_seconds * speed) * f64::from(STEPS_PER_SECOND);
        let due = if is_frozen { 0.0 } else { self.pending_steps.floor() };
        self.pending_steps -= due;
        due as u32
    }

    /// Stops the game for `seconds`, as a hit-stop effect. Meanwhile the last step is drawn with no
    /// interpolation.
    pub fn freeze(&mut self, seconds: f32) {
        self.freeze_seconds_left = seconds;
        self.pending_steps = 1.0;
        self.is_stopped = true;
    }

    /// Returns how far the picture should lag behind the last step, from 0 to 1. Drawing
    /// interpolates between the last two steps by this much, to keep motion smooth.
    pub fn interpolation_lag(&self) -> f32 {
        if self.is_stopped { 0.0 } else { 1.0 - self.pending_steps as f32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_runs_at_the_same_speed_at_any_frame_rate() {
        for rate in [30, 60, 75, 144, 240] {
            let mut clock = StepClock::default();
            let steps: u32 = (0..rate * 60).map(|_| clock.steps_due(1.0 / rate as f32, 1.0)).sum();
            assert!(steps.abs_diff(60 * STEPS_PER_SECOND) <= 1, "{steps} steps at {rate} Hz");
        }
    }

    #[test]
    fn a_very_long_frame_runs_only_a_few_steps() {
        let mut clock = StepClock::default();
        assert_eq!(clock.steps_due(5.0, 1.0), 6);
        assert_eq!(clock.steps_due(0.0, 1.0), 0, "the lost time is not made up later");
    }
}
