//! Statistics that show whether a level has slow stretches.

use crate::game::{Damage, End, Event, Game, Phase, Surface};

#[derive(Clone, Copy, Debug, Default)]
pub struct PacingStats {
    /// The longest run of steps in which no brick took lasting damage.
    pub most_steps_without_progress: u32,
    /// The steps of play spent on the last three bricks.
    pub last_bricks_steps: u32,
    /// The steps of play spent on the last tenth of the bricks.
    pub last_tenth_steps: u32,
    /// How many times a paddle returned a ball.
    pub returns: u32,
    /// How many returns damaged nothing before the next return.
    pub empty_returns: u32,
    /// The steps since a brick last took lasting damage.
    steps_without_progress: u32,
    /// Whether nothing has been damaged since the last return.
    is_return_empty: bool,
}

impl PacingStats {
    /// Call after each step of `game`.
    pub fn observe(&mut self, game: &Game) {
        let mut made_progress = false;
        for event in game.events() {
            match *event {
                Event::Hit { surface: Surface::Paddle, sides, target, .. }
                    if End::of(target).is_landing(sides) =>
                {
                    self.returns += 1;
                    self.empty_returns += u32::from(self.is_return_empty);
                    self.is_return_empty = true;
                }
                Event::Hit { surface: Surface::Brick(brick, damage), .. }
                    if damage != Damage::None =>
                {
                    made_progress |= damage.is_lasting(brick);
                    self.is_return_empty = false;
                }
                Event::Hit {
                    surface: Surface::Enemy(_, damage) | Surface::Part(damage), ..
                } if damage != Damage::None => self.is_return_empty = false,
                Event::EnemyDestroyed { .. } => self.is_return_empty = false,
                Event::Broke { .. }
                | Event::Shock { .. }
                | Event::Loosened(_)
                | Event::GuardianHurt(_) => {
                    made_progress = true;
                    self.is_return_empty = false;
                }
                _ => {}
            }
        }
        if game.phase() == Phase::Play {
            self.steps_without_progress =
                if made_progress { 0 } else { self.steps_without_progress + 1 };
            self.most_steps_without_progress =
                self.most_steps_without_progress.max(self.steps_without_progress);
            self.last_bricks_steps += u32::from(game.is_on_last_bricks());
            // A guardian's level does not end with its last bricks.
            let is_ending = game.level().guardian.is_none() && game.is_on_last_tenth();
            self.last_tenth_steps += u32::from(is_ending);
        }
    }
}
