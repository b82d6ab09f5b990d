//! Proving that a level can be cleared, by having the autoplayer clear it with no help.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use crate::autoplay::{Attempt, GIVE_UP_AFTER, Skill};
use crate::game::units::px;
use crate::game::{Aids, Difficulty, Mode};
use crate::level::Level;
use crate::replay::{Record, Run, Setup};

/// It tries this many seeds before it says "not proven".
const ATTEMPTS: u32 = 3;

/// The last attempt.
pub struct Proof {
    pub cleared: bool,
    /// Steps of play.
    pub steps: u32,
    pub bricks_left: u32,
    /// How often a ball was in each square, by its column and row.
    pub heat: HashMap<(i32, i32), u32>,
    pub record: Record,
}

impl Proof {
    /// The side of a square of the heat map, in field pixels.
    pub const SQUARE: i32 = 10;
}

/// A proof under way on another thread. Dropping it cancels it.
pub struct Prover {
    /// Steps played, counting each failed attempt in full.
    steps: Arc<AtomicU32>,
    thread: JoinHandle<Option<Proof>>,
}

impl Prover {
    pub fn start(level: Arc<Level>) -> Prover {
        let steps = Arc::new(AtomicU32::new(0));
        let progress = Arc::downgrade(&steps);
        let thread = thread::spawn(move || {
            let mut proof = try_seed(&level, 0, &progress)?;
            for number in 1..ATTEMPTS {
                if !proof.cleared {
                    proof = try_seed(&level, number, &progress)?;
                }
            }
            Some(proof)
        });
        Prover { steps, thread }
    }

    /// How much of its patience it has used, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.steps.load(Ordering::Relaxed) as f32 / (ATTEMPTS * GIVE_UP_AFTER) as f32
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the proof.
    pub fn finish(self) -> Option<Proof> {
        self.thread.join().ok().flatten()
    }
}

/// `None` if nobody is waiting for it any more.
fn try_seed(level: &Level, number: u32, progress: &Weak<AtomicU32>) -> Option<Proof> {
    let setup = Setup::new(Mode::Campaign, Difficulty::Normal, "Proof", 0, u64::from(number) + 1);
    let mut attempt = Attempt::new(
        Run::new(setup, [level.clone()].into()),
        Skill::Full,
        Aids { help: false, ..Aids::default() },
    );
    let mut heat = HashMap::new();
    while !attempt.is_over() {
        attempt.step();
        progress
            .upgrade()?
            .store(number * GIVE_UP_AFTER + attempt.game().steps(), Ordering::Relaxed);
        for ball in attempt.game().balls().iter().take(100) {
            let square = |start: i32| (start + ball.rect.w / 2) / px(Proof::SQUARE);
            *heat.entry((square(ball.rect.x), square(ball.rect.y))).or_default() += 1;
        }
    }
    let game = attempt.game();
    Some(Proof {
        cleared: attempt.cleared(),
        steps: game.run_totals().play_steps,
        bricks_left: game.bricks().left(),
        heat,
        record: attempt.run.replay(),
    })
}
