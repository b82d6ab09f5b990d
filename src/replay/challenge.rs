//! A replay to beat. Nothing is believed of it until it has been played.

use super::{Labels, Playback, Record};
use crate::collision::Rect;
use crate::file::Fault;
use crate::game::units::seconds;
use crate::game::{Event, Game, Phase};
use crate::platform::jobs::TaskStep;

const STEPS_AT_A_TIME: u32 = 120;
/// A ghost shows no more balls than this, and goes on for no longer.
const GHOST_BALLS: usize = 3;
const LONGEST_GHOST: u32 = seconds(30 * 60);

/// A record that is true.
#[derive(Debug)]
pub struct Challenge {
    pub record: Record,
    /// What to show in place of the difficulty, mode and set that the record names.
    pub labels: Labels,
    /// The game at its end.
    pub outcome: Game,
    /// Of its first level, if one player can race that alone.
    pub ghost: Option<Ghost>,
}

/// How one level was played.
#[derive(Debug, Default)]
pub struct Ghost {
    /// One for each step of play, from the serve. There is at least one.
    moments: Vec<Moment>,
    pub is_cleared: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub paddle: Rect,
    pub balls: [Option<Rect>; GHOST_BALLS],
    pub score: u64,
    progress: u32,
}

/// How a game stands against a ghost. Less time and more points are better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub steps: i64,
    pub points: i64,
}

impl Record {
    pub fn can_be_raced(&self) -> bool {
        self.setup.rules.players == 1 && self.setup.charter.is_none()
    }
}

impl Challenge {
    /// Plays a record, a piece at each call.
    pub fn verify(record: Record) -> impl FnMut() -> TaskStep<Result<Challenge, Fault>> + Send {
        let can_race = record.can_be_raced();
        let (mut playback, mut ghost) = (Playback::new(record), Ghost::default());
        ghost.follow(playback.game());
        move || {
            for _ in 0..STEPS_AT_A_TIME {
                if playback.is_at_end() {
                    let ghost = can_race.then(|| std::mem::take(&mut ghost));
                    let run = playback.clone().finish();
                    return TaskStep::Done(run.map(|run| Challenge {
                        labels: run.record.labels(),
                        record: run.record,
                        outcome: run.game,
                        ghost,
                    }));
                } else if let Err(fault) = playback.step() {
                    return TaskStep::Done(Err(fault));
                }
                ghost.follow(playback.game());
            }
            TaskStep::Fraction(playback.game().steps() as f32 / playback.record().steps() as f32)
        }
    }
}

impl Ghost {
    fn follow(&mut self, game: &Game) {
        let step = game.level_totals().play_steps;
        if game.level_index() > 0 || step > LONGEST_GHOST {
            return;
        }
        self.is_cleared = game.levels_cleared() > 0 && game.failure().is_none();
        // A serve is seen as it leaves, and what comes after the level's end is not seen at all.
        if game.phase() == Phase::Serve
            || step as usize == self.moments.len()
            || game.events().contains(&Event::LevelCleared)
        {
            let mut balls = game.all_balls().map(|ball| ball.rect);
            self.moments.truncate(step as usize);
            self.moments.push(Moment {
                paddle: game.player().paddle.rect,
                balls: std::array::from_fn(|_| balls.next()),
                score: game.level_score(),
                progress: progress(game),
            });
        }
    }

    /// Of play.
    pub fn steps(&self) -> u32 {
        self.moments.len() as u32 - 1
    }

    pub fn score(&self) -> u64 {
        self.moments.last().map_or(0, |moment| moment.score)
    }

    /// Where it was after as much play as `game` has had, unless it had finished by then.
    pub fn beside(&self, game: &Game) -> Option<&Moment> {
        self.moments.get(game.level_totals().play_steps as usize)
    }

    /// Whether `game` has got further than this ghost ever did, so that there is no time to compare.
    pub fn is_passed_by(&self, game: &Game) -> bool {
        !self.is_cleared && self.moments.last().is_some_and(|last| progress(game) > last.progress)
    }

    /// In time, that is against when it had got as far. In points, against what it had by now.
    pub fn gap(&self, game: &Game) -> Gap {
        let (now, mine) = (game.level_totals().play_steps, progress(game));
        let reached = |progress| {
            (self.moments.partition_point(|moment| moment.progress < progress) as u32)
                .min(self.steps())
        };
        let (then, score) = match self.beside(game) {
            _ if game.is_finished() => (self.steps(), self.score()),
            moment => (
                now.max(reached(mine)).min(reached(mine + 1)),
                moment.map_or(self.score(), |moment| moment.score),
            ),
        };
        Gap {
            steps: i64::from(now) - i64::from(then),
            points: game.level_score() as i64 - score as i64,
        }
    }
}

/// A guardian's health or a goal counts if there is one, and else the bricks that are gone.
fn progress(game: &Game) -> u32 {
    match game.goal_progress() {
        (_, 0) => game.level_totals().bricks,
        (done, _) => done,
    }
}
