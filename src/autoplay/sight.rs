//! What the novice sees of the screen, and what it can guess from that with straight lines.

use std::collections::VecDeque;
use std::sync::Arc;

use super::REACTION;
use crate::collision::{Motion, Rect};
use crate::game::units::{FIELD, PADDLE_TOP, millis};
use crate::game::{Ball, Falling, Game, LiveBrick, Phase};
use crate::level::{Brick, Direction};

/// It follows no more balls, and no more bonuses, than this.
const FOLLOWED: usize = 4;
/// It looks up at the bricks this often.
const GLANCE_EVERY: u32 = millis(100);

/// The screen at one step.
#[derive(Clone, Debug)]
pub struct Sight {
    pub step: u32,
    pub phase: Phase,
    /// The lowest of those that can still be returned.
    pub balls: Vec<SeenBall>,
    pub falling: Vec<Falling>,
    pub bricks: Arc<[(Rect, Brick)]>,
    /// There are more than it can follow, so that a bonus is worth more than any one.
    pub has_plenty_of_balls: bool,
    pub holds_ball: bool,
    pub has_strike: bool,
    pub meter: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct SeenBall {
    pub rect: Rect,
    pub motion: Motion,
}

/// Where and when a falling ball would reach the paddle's height, were there no bricks.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub step: u32,
    /// The ball's centre.
    pub x: i32,
}

/// Sights on their way from the screen to the novice.
#[derive(Clone, Debug, Default)]
pub struct Eyes(VecDeque<Sight>);

impl Eyes {
    /// Looks at the game, and returns what it saw a reaction time ago. Call it before every step.
    pub fn look(&mut self, game: &Game) -> Option<Sight> {
        let known = self.0.back().filter(|_| !game.steps().is_multiple_of(GLANCE_EVERY));
        let bricks = known.map_or_else(|| visible_bricks(game), |sight| sight.bricks.clone());
        let mut balls: Vec<&Ball> =
            game.balls().iter().filter(|ball| ball.rect.bottom() <= PADDLE_TOP).collect();
        balls.sort_by_key(|ball| (!ball.heading.is_downward(), -ball.rect.y));
        let seen = |ball: &&Ball| SeenBall { rect: ball.rect, motion: game.motion_of(ball) };
        self.0.push_back(Sight {
            step: game.steps(),
            phase: game.phase(),
            balls: balls.iter().take(FOLLOWED).map(seen).collect(),
            falling: game.falling().iter().take(FOLLOWED).copied().collect(),
            bricks,
            has_plenty_of_balls: game.balls().len() > FOLLOWED,
            holds_ball: !game.player().held.is_empty(),
            has_strike: game.player().can_strike(),
            meter: game.player().moves.meter,
        });
        self.0.pop_front_if(|sight| sight.step + REACTION <= game.steps())
    }
}

/// Hidden bricks count once nothing else is left, when a person would go looking for them.
fn visible_bricks(game: &Game) -> Arc<[(Rect, Brick)]> {
    let is_hidden = |block: LiveBrick| block == Brick::Hidden.into();
    let all = || game.bricks().iter();
    let sees_work = all().any(|(_, block, _)| block.brick.must_break() && !is_hidden(block));
    let seen = all().filter(|&(_, block, _)| !(sees_work && is_hidden(block)));
    seen.map(|(rect, block, _)| (rect, block.brick)).collect()
}

pub fn yields_from_below(brick: Brick) -> bool {
    match brick {
        Brick::Shield(armour) => !armour.bottom,
        _ => brick.must_break() || brick == Brick::Gate(Direction::Up),
    }
}

impl SeenBall {
    /// Where it will be in `steps`, if it meets only the side walls.
    pub fn after(self, steps: u32) -> Rect {
        let room = FIELD.w - self.rect.w;
        let unfolded = (self.rect.x + self.motion.dx * steps as i32).rem_euclid(2 * room);
        let (x, y) =
            (unfolded.min(2 * room - unfolded), self.rect.y + self.motion.dy * steps as i32);
        Rect { x, y, ..self.rect }
    }
}

impl Sight {
    /// Of the balls that were falling, the first that is still to land at step `now`.
    pub fn next_landing(&self, now: u32) -> Option<Landing> {
        let landings = self.balls.iter().filter(|ball| ball.motion.dy > 0).map(|ball| {
            let steps = ((PADDLE_TOP - ball.rect.bottom()) / ball.motion.dy) as u32;
            Landing { step: self.step + steps + 1, x: ball.after(steps).centre_x() }
        });
        landings.filter(|landing| landing.step >= now).min_by_key(|landing| landing.step)
    }

    /// Whether a rising ball looks set to reach the ceiling, or a brick that it cannot harm.
    pub fn will_miss(&self, ball: SeenBall) -> bool {
        let path = (0..).step_by(3).map(|steps| ball.after(steps)).take_while(|rect| rect.y > 0);
        let mut met =
            path.filter_map(|rect| self.bricks.iter().find(|(brick, _)| brick.intrudes(rect)));
        met.next().is_none_or(|&(_, brick)| !yields_from_below(brick))
    }

    /// The bricks worth hitting: a guardian's cores if it has any, or else all that must break.
    pub fn targets(&self) -> impl Iterator<Item = (Rect, Brick)> {
        let has_core = self.bricks.iter().any(|&(_, brick)| brick == Brick::Core);
        let bricks = self.bricks.iter().copied();
        bricks.filter(
            move |&(_, brick)| if has_core { brick == Brick::Core } else { brick.must_break() },
        )
    }
}
