//! A challenge is a replay to beat. Its result is trusted only after the record has been played
//! back.

use super::{Labels, Playback, Record};
use crate::collision::Rect;
use crate::file::Diagnostic;
use crate::game::units::seconds;
use crate::game::{Event, Game, Phase};
use crate::task::TaskStep;

const STEPS_PER_CALL: u32 = 120;
const MAX_GHOST_BALLS: usize = 3;
const MAX_GHOST_STEPS: u32 = seconds(30 * 60);

/// A record that has been verified.
#[derive(Debug)]
pub struct Challenge {
    pub record: Record,
    /// The confirmed difficulty, mode and set. Show these, and not the ones that the record claims.
    pub labels: Labels,
    /// The game at the end of the record.
    pub outcome: Game,
    /// The ghost of the first level. It is `None` for a voyage or a game for two, which cannot be
    /// raced.
    pub ghost: Option<Ghost>,
}

/// The recorded positions and scores of one level, for a player to race against.
#[derive(Debug, Default)]
pub struct Ghost {
    /// One frame for each step of play, starting at the serve. There is always at least one.
    frames: Vec<GhostFrame>,
    pub is_cleared: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct GhostFrame {
    pub paddle: Rect,
    pub balls: [Option<Rect>; MAX_GHOST_BALLS],
    pub score: u64,
    /// The value of [`progress`] at this step.
    progress: u32,
}

/// The player's time and points minus the ghost's. Fewer steps and more points are better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub steps: i64,
    pub points: i64,
}

impl Record {
    pub fn can_be_raced(&self) -> bool {
        self.setup.rules.players == 1 && self.setup.voyage_config.is_none()
    }
}

impl Challenge {
    /// Returns a background task that verifies the record, playing a few steps at each call.
    pub fn verify(
        record: Record,
    ) -> impl FnMut() -> TaskStep<Result<Challenge, Diagnostic>> + Send {
        let can_race = record.can_be_raced();
        let mut playback = Playback::new(record);
        let mut ghost = Ghost::default();
        ghost.capture(playback.game());
        move || {
            for _ in 0..STEPS_PER_CALL {
                if playback.is_at_end() {
                    let ghost = can_race.then(|| std::mem::take(&mut ghost));
                    let run = playback.clone().finish();
                    return TaskStep::Done(run.map(|run| Challenge {
                        labels: run.record.labels(),
                        record: run.record,
                        outcome: run.game,
                        ghost,
                    }));
                }
                if let Err(diagnostic) = playback.step() {
                    return TaskStep::Done(Err(diagnostic));
                }
                ghost.capture(playback.game());
            }
            TaskStep::Progress(playback.game().steps() as f32 / playback.record().steps() as f32)
        }
    }
}

impl Ghost {
    fn capture(&mut self, game: &Game) {
        let step = game.level_totals().play_steps;
        if game.level_index() > 0 || step > MAX_GHOST_STEPS {
            return;
        }
        self.is_cleared = game.levels_cleared() > 0 && game.failure().is_none();
        // Play time does not advance during a serve, so each step of the serve replaces the last
        // frame. The step that clears the level is the last one captured.
        let is_new_step = step as usize == self.frames.len();
        let has_just_cleared = || game.events().contains(&Event::LevelCleared);
        if game.phase() == Phase::Serve || is_new_step || has_just_cleared() {
            let mut balls = game.all_balls().map(|ball| ball.rect);
            self.frames.truncate(step as usize);
            self.frames.push(GhostFrame {
                paddle: game.player().paddle.rect,
                balls: std::array::from_fn(|_| balls.next()),
                score: game.level_score(),
                progress: progress(game),
            });
        }
    }

    /// Returns the ghost's play time, in steps.
    pub fn steps(&self) -> u32 {
        self.frames.len() as u32 - 1
    }

    pub fn score(&self) -> u64 {
        self.frames.last().map_or(0, |frame| frame.score)
    }

    /// Returns the ghost's frame at the same play time as `game`, or `None` if it had finished by
    /// then.
    pub fn frame_at(&self, game: &Game) -> Option<&GhostFrame> {
        self.frames.get(game.level_totals().play_steps as usize)
    }

    /// Returns whether the player has made more progress than a ghost that did not clear the level.
    /// The ghost then has no time to compare with.
    pub fn is_passed_by(&self, game: &Game) -> bool {
        !self.is_cleared && self.frames.last().is_some_and(|last| progress(game) > last.progress)
    }

    /// Compares the player with the ghost. Times are compared at the same progress, and points are
    /// compared at the same play time.
    pub fn gap(&self, game: &Game) -> Gap {
        let player_steps = game.level_totals().play_steps;
        let player_progress = progress(game);
        let steps_to_reach = |progress| {
            let steps = self.frames.partition_point(|frame| frame.progress < progress) as u32;
            steps.min(self.steps())
        };
        let (ghost_steps, ghost_score) = if game.is_finished() {
            (self.steps(), self.score())
        } else {
            // The ghost stayed at this progress for a range of steps. The time gap is zero while
            // the player's time is in that range.
            let earliest = steps_to_reach(player_progress);
            let latest = steps_to_reach(player_progress + 1);
            let score = self.frame_at(game).map_or(self.score(), |frame| frame.score);
            (player_steps.max(earliest).min(latest), score)
        };
        Gap {
            steps: i64::from(player_steps) - i64::from(ghost_steps),
            points: game.level_score() as i64 - ghost_score as i64,
        }
    }
}

/// Returns the progress toward the level's goal or its guardian's defeat, or else the number of
/// bricks broken.
fn progress(game: &Game) -> u32 {
    let (done, total) = game.objective_progress();
    if total == 0 { game.level_totals().bricks } else { done }
}
