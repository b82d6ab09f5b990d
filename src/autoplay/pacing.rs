//! Statistics that show whether a level has slow stretches.

use serde::Serialize;

use crate::game::{Damage, End, Event, Game, Phase, Surface};
use crate::level::Level;

#[derive(Clone, Debug, Default)]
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
    /// The most bonuses that were falling at once.
    pub most_pickups: usize,
    /// One for each level that was played.
    pub stages: Vec<StageStats>,
    /// The steps since a brick last took lasting damage.
    steps_without_progress: u32,
    /// Whether nothing has been damaged since the last return.
    is_return_empty: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct StageStats {
    pub title: String,
    /// The guardian's name, in lower case and with underscores.
    pub guardian: Option<String>,
    pub steps: u32,
    pub lives_lost: u32,
    /// The steps of play in which the player could make progress, which leaves out the pauses
    /// between phases.
    #[serde(skip)]
    pub active_steps: u32,
}

impl PacingStats {
    fn observe_stage(&mut self, game: &Game) {
        if self.stages.len() <= game.stage() {
            let Level { title, guardian, .. } = game.level();
            let guardian =
                guardian.as_ref().map(|guardian| guardian.name.to_lowercase().replace(' ', "_"));
            self.stages.push(StageStats {
                title: title.clone(),
                guardian,
                steps: 0,
                lives_lost: 0,
                active_steps: 0,
            });
        }
        if let Some(stage) = self.stages.last_mut() {
            stage.steps += 1;
            stage.lives_lost = game.level_totals().lives_lost;
            stage.active_steps +=
                u32::from(game.phase() == Phase::Play && !game.is_between_phases());
        }
        self.most_pickups = self.most_pickups.max(game.pickups().len());
    }

    /// Updates the statistics. Call it after each step of `game`.
    pub fn observe(&mut self, game: &Game) {
        self.observe_stage(game);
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
