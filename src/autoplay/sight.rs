//! What the novice sees of the screen, and what it can guess from that with straight lines.

use super::seat::Seat;
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::collision::{Motion, Rect};
use crate::game::units::{FIELD, PADDLE_TOP, millis, px};
use crate::game::{Ball, End, Falling, Hazard, LiveBrick, Phase};
use crate::level::{Brick, Count, Direction, Species};

/// It follows no more balls, and no more bonuses, than this.
const FOLLOWED: usize = 4;
/// The width of the way past a guardian that it aims for.
const LANE: i32 = px(70);
/// It looks up at the bricks this often.
const GLANCE_EVERY: u32 = millis(100);

/// The screen at one step, in a mirror if that is needed to put its own paddle at the bottom.
#[derive(Clone, Debug)]
pub struct Sight {
    pub step: u32,
    pub phase: Phase,
    zone: RangeInclusive<i32>,
    /// The lowest of those that can still be returned.
    pub balls: Vec<SeenBall>,
    pub falling: Vec<Falling>,
    /// Where each hazard is marked to land, and at what step.
    pub hazards: Vec<(Rect, u32)>,
    pub bricks: Arc<[(Rect, Brick)]>,
    /// What a goal or a guardian's armour tells it to aim at, if anything does.
    pub mark: Option<Rect>,
    /// The other paddle, in a match.
    pub rival: Option<Rect>,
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
    /// It touched the ball last, and so can swerve it.
    pub is_own: bool,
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
    /// Looks at the game, and returns what it saw `delay` steps ago. Call it before every step.
    pub fn look(&mut self, game: Seat, delay: u32) -> Option<Sight> {
        let end = game.me().end();
        let rival = game.is_versus().then(|| game.players()[1 - game.index].paddle.rect);
        let known = self.0.back().filter(|_| !game.steps().is_multiple_of(GLANCE_EVERY));
        let bricks = known.map_or_else(|| visible_bricks(game), |sight| sight.bricks.clone());
        let seen = |ball: &Ball| SeenBall {
            rect: end.mirror(ball.rect),
            motion: end.mirror_motion(game.motion_of(ball)),
            is_own: ball.owner() == game.index,
        };
        let mut balls = Vec::from_iter(
            game.balls().iter().map(seen).filter(|ball| ball.rect.bottom() <= PADDLE_TOP),
        );
        balls.sort_by_key(|ball| (ball.motion.dy < 0, -ball.rect.y));
        balls.truncate(FOLLOWED);
        let falling = game.falling().iter().map(|falling| Falling {
            rect: end.mirror(falling.rect),
            motion: end.mirror_motion(falling.motion),
            ..*falling
        });
        self.0.push_back(Sight {
            step: game.steps(),
            phase: game.phase(),
            zone: game.zone(),
            balls,
            falling: falling.filter(|falling| falling.motion.dy > 0).take(FOLLOWED).collect(),
            hazards: game
                .hazards()
                .iter()
                .map(Hazard::landing)
                .map(|(rect, steps)| (rect, game.steps() + steps))
                .collect(),
            bricks,
            mark: rival.map(open_corner).or_else(|| mark(game)),
            rival,
            has_plenty_of_balls: game.balls().len() > FOLLOWED,
            holds_ball: !game.me().held.is_empty(),
            has_strike: game.me().can_strike(),
            meter: game.me().moves.meter,
        });
        self.0.pop_front_if(|sight| sight.step + delay <= game.steps())
    }
}

/// The far corner that a rival is further from.
fn open_corner(rival: Rect) -> Rect {
    // From the very middle each end picks its own left, as an arena's half turn asks.
    let x = if 2 * (rival.centre_x() - FIELD.centre_x()) > End::of(rival).sign() {
        0
    } else {
        FIELD.w - LANE
    };
    Rect { x, y: 0, w: LANE, h: 0 }
}

fn mark(game: Seat) -> Option<Rect> {
    let counts_enemies =
        game.level().goal.as_ref().is_some_and(|goal| goal.counts == Count::Enemies);
    let enemy =
        game.enemies().iter().find(|enemy| counts_enemies || enemy.species == Species::Boulder);
    // Armour underneath that does not crack is there to be gone round.
    let cracks = game.level().guardian.as_ref().is_some_and(|guardian| guardian.crack > 0);
    let lane = (game.armour().bottom && !cracks).then(|| game.cores()).flatten().map(|cores| {
        let is_left = if game.armour().left == game.armour().right {
            cores.centre_x() > FIELD.w / 2
        } else {
            game.armour().right
        };
        Rect { x: if is_left { cores.x - LANE } else { cores.right() }, w: LANE, ..cores }
    });
    game.lit_brick().or(enemy.map(|enemy| enemy.rect)).or(lane)
}

/// Hidden bricks count once nothing else is left, when a person would go looking for them.
fn visible_bricks(game: Seat) -> Arc<[(Rect, Brick)]> {
    let is_hidden = |block: LiveBrick| block == Brick::Hidden.into();
    let all = || game.bricks().iter();
    let sees_work = all().any(|(_, block, _)| block.brick.must_break() && !is_hidden(block));
    let seen = all().filter(|&(_, block, _)| {
        !(sees_work && is_hidden(block)
            || block.is_open() && !matches!(block.brick, Brick::Gate(_)))
    });
    let end = game.me().end();
    let flip = |brick: Brick| if end == End::Top { brick.flipped() } else { brick };
    seen.map(|(rect, block, _)| (end.mirror(rect), flip(block.brick))).collect()
}

pub fn yields_from_below(brick: Brick) -> bool {
    match brick {
        Brick::Shield(armour) => !armour.bottom,
        Brick::Switch(_) | Brick::Gate(Direction::Up) => true,
        _ => brick.must_break(),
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
        landings
            .filter(|landing| landing.step >= now && self.zone.contains(&landing.x))
            .min_by_key(|landing| landing.step)
    }

    /// Whether a rising ball looks set to reach the ceiling, or a brick that it cannot harm.
    pub fn will_miss(&self, ball: SeenBall) -> bool {
        let path = (0..).step_by(3).map(|steps| ball.after(steps)).take_while(|rect| rect.y > 0);
        let mut met =
            path.filter_map(|rect| self.bricks.iter().find(|(brick, _)| brick.intrudes(rect)));
        met.next().is_none_or(|&(_, brick)| !yields_from_below(brick))
    }

    /// The bricks worth hitting: a guardian's cores if it has any, or else all that must break.
    /// A switch is too, while a door is shut.
    pub fn targets(&self) -> impl Iterator<Item = (Rect, Brick)> {
        let has_core = self.bricks.iter().any(|&(_, brick)| brick == Brick::Core);
        let is_shut = self.bricks.iter().any(|(_, brick)| matches!(brick, Brick::Door(_)));
        self.bricks.iter().copied().filter(move |&(_, brick)| match brick {
            Brick::Switch(_) => is_shut,
            _ if has_core => brick == Brick::Core,
            _ => brick.must_break(),
        })
    }
}
