//! Proving that a level can be cleared, by having the autoplayer clear it with no help.

use std::collections::HashMap;

use crate::autoplay::{Attempt, GIVE_UP_AFTER, Skill};
use crate::game::units::px;
use crate::game::{Aids, Difficulty, Failure, Mode};
use crate::level::{Level, Playlist};
use crate::platform::jobs::TaskStep;
use crate::replay::{Record, Run, Setup};

/// It tries this many seeds before it says "not proven".
const ATTEMPTS: u32 = 3;
/// How many steps are played between two reports of progress.
const SLICE: u32 = 200;
/// The heat map follows no more balls than this.
const FOLLOWED: usize = 100;

/// The last attempt.
pub struct Proof {
    pub cleared: bool,
    /// Steps of play.
    pub steps: u32,
    pub bricks_left: u32,
    pub failure: Option<Failure>,
    /// How often a ball was in each square, by its column and row.
    pub heat: HashMap<(i32, i32), u32>,
    pub record: Record,
}

impl Proof {
    /// The side of a square of the heat map, in field pixels.
    pub const SQUARE: i32 = 10;
}

/// The work of proving a level, in pieces.
pub fn prove(level: &Level) -> impl FnMut() -> TaskStep<Proof> + use<> {
    let levels = Playlist::from(std::slice::from_ref(level));
    let (mut failed, mut attempt, mut heat) = (0, attempt_on(&levels, 1), HashMap::new());
    move || {
        for _ in 0..SLICE {
            if attempt.is_over() {
                break;
            }
            attempt.step();
            for ball in attempt.game().balls().iter().take(FOLLOWED) {
                let square = |start: i32| (start + ball.rect.w / 2) / px(Proof::SQUARE);
                *heat.entry((square(ball.rect.x), square(ball.rect.y))).or_default() += 1;
            }
        }
        let game = attempt.game();
        let patience_used = (failed * GIVE_UP_AFTER + game.steps()) as f32;
        if attempt.has_won() || attempt.is_over() && failed + 1 == ATTEMPTS {
            return TaskStep::Done(Proof {
                cleared: attempt.has_won(),
                steps: game.run_totals().play_steps,
                bricks_left: game.bricks().left(),
                failure: game.failure(),
                heat: std::mem::take(&mut heat),
                record: attempt.run.trimmed_record(),
            });
        } else if attempt.is_over() {
            failed += 1;
            (attempt, heat) = (attempt_on(&levels, failed + 1), HashMap::new());
        }
        TaskStep::Fraction(patience_used / (ATTEMPTS * GIVE_UP_AFTER) as f32)
    }
}

fn attempt_on(levels: &Playlist, seed: u32) -> Attempt {
    // A strike reaches anything, so with the meter every level would be proved.
    let setup =
        Setup::new(Mode::Campaign, Difficulty::Normal, "Proof", 0, seed.into()).with_moves(false);
    Attempt::new(
        Run::new(setup, levels.clone()),
        Skill::Full,
        Aids { help: false, ..Aids::default() },
    )
}
