//! The editor's auto-test. It proves that a level can be cleared, by having the autoplayer clear it
//! with no moves and no assists.

use std::collections::HashMap;

use crate::autoplay::{Attempt, GIVE_UP_STEPS, Skill};
use crate::game::units::px;
use crate::game::{Aids, Difficulty, Failure, Mode};
use crate::level::{Level, Playlist};
use crate::replay::{Record, Run, Setup};
use crate::task::TaskStep;

/// The number of seeds to try before the level is reported as not proven.
const MAX_ATTEMPTS: u32 = 3;
/// How many steps are played between two reports of progress.
const STEPS_PER_CALL: u32 = 200;
/// The maximum number of balls that the heat map tracks.
const MAX_TRACKED_BALLS: usize = 100;

/// The result of the autoplayer's last attempt.
pub struct Proof {
    pub cleared: bool,
    /// The number of simulation steps that were spent in play.
    pub steps: u32,
    pub bricks_left: u32,
    pub failure: Option<Failure>,
    /// A heat map of how often a ball was in each square, keyed by column and row.
    pub heat: HashMap<(i32, i32), u32>,
    pub record: Record,
}

impl Proof {
    /// The side of a square of the heat map, in field pixels.
    pub const SQUARE_PIXELS: i32 = 10;
}

/// Returns a task that tries to prove the level. Each call does a small part of the work.
pub fn prove(level: &Level) -> impl FnMut() -> TaskStep<Proof> + use<> {
    let levels = Playlist::from(std::slice::from_ref(level));
    let mut failed_attempts = 0;
    let mut attempt = new_attempt(&levels, 1);
    let mut heat = HashMap::new();
    move || {
        for _ in 0..STEPS_PER_CALL {
            if attempt.is_over() {
                break;
            }
            attempt.step();
            for ball in attempt.game().balls().iter().take(MAX_TRACKED_BALLS) {
                let square = |start: i32| (start + ball.rect.w / 2) / px(Proof::SQUARE_PIXELS);
                *heat.entry((square(ball.rect.x), square(ball.rect.y))).or_default() += 1;
            }
        }
        let game = attempt.game();
        let steps_used = (failed_attempts * GIVE_UP_STEPS + game.steps()) as f32;
        let is_last_attempt = failed_attempts + 1 == MAX_ATTEMPTS;
        if attempt.has_won() || (attempt.is_over() && is_last_attempt) {
            return TaskStep::Done(Proof {
                cleared: attempt.has_won(),
                steps: game.run_totals().play_steps,
                bricks_left: game.bricks().left(),
                failure: game.failure(),
                heat: std::mem::take(&mut heat),
                record: attempt.run.trimmed_record(),
            });
        } else if attempt.is_over() {
            failed_attempts += 1;
            attempt = new_attempt(&levels, failed_attempts + 1);
            heat = HashMap::new();
        }
        TaskStep::Progress(steps_used / (MAX_ATTEMPTS * GIVE_UP_STEPS) as f32)
    }
}

fn new_attempt(levels: &Playlist, seed: u32) -> Attempt {
    // Moves are off because a strike reaches any brick, which would make every level pass.
    let setup =
        Setup::new(Mode::Campaign, Difficulty::Normal, "Proof", 0, seed.into()).with_moves(false);
    Attempt::new(
        Run::new(setup, levels.clone()),
        Skill::Full,
        Aids { stall_assist: false, ..Aids::default() },
    )
}
