//! What the novice sees on the screen, and what it can predict from that with straight lines.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::seat::PlayerView;
use crate::collision::{Motion, Rect};
use crate::game::units::{FIELD, PADDLE_TOP, millis, px};
use crate::game::voyage::DANGER_LINE;
use crate::game::{Ball, End, Hazard, LiveBrick, Phase, Pickup};
use crate::level::{Brick, Direction, GoalKind, Part, Species};

/// The novice tracks at most this many balls, and this many bonuses.
const MAX_TRACKED: usize = 4;
/// The width of the gap that the novice aims for, beside a guardian or in a far corner.
const LANE_WIDTH: i32 = px(70);
/// The novice aims at a descending brick that is this near to the danger line.
const THREAT_DISTANCE: i32 = px(80);
/// How often the novice refreshes its view of the bricks.
const BRICK_REFRESH_STEPS: u32 = millis(100);

/// The screen at one step. It is mirrored if necessary, so that the player's paddle is at the
/// bottom.
#[derive(Clone, Debug)]
pub struct Observation {
    pub step: u32,
    pub phase: Phase,
    /// The range of x that this player defends.
    zone: RangeInclusive<i32>,
    /// The balls that can still be returned. Falling balls come first, and then the lowest.
    pub balls: Vec<SeenBall>,
    pub pickups: Vec<Pickup>,
    /// Where each hazard will land, and at which step.
    pub hazards: Vec<(Rect, u32)>,
    pub bricks: Arc<[(Rect, Brick)]>,
    /// The place to aim at, if the level's goal, a guardian's armour or a rival's position suggests
    /// one.
    pub priority_target: Option<Rect>,
    /// The part of a guardian where a strike does the most damage.
    pub weakest_part: Option<Rect>,
    /// The other paddle, in a match.
    pub rival: Option<Rect>,
    /// Whether there are more balls than the novice can track. A bonus is then worth more than any
    /// one ball.
    pub has_plenty_of_balls: bool,
    pub holds_ball: bool,
    pub has_strike: bool,
    pub meter: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct SeenBall {
    pub rect: Rect,
    pub motion: Motion,
    /// Whether this player touched the ball last, and so can swerve it.
    pub is_own: bool,
}

/// Where and when a falling ball would reach the paddle's height, if there were no bricks.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub step: u32,
    /// The ball's centre.
    pub x: i32,
}

/// A queue of observations, which delivers each one after the player's reaction time.
#[derive(Clone, Debug, Default)]
pub struct ReactionDelay(VecDeque<Observation>);

impl ReactionDelay {
    /// Observes the game, and returns the observation from `delay` steps ago. Call it before every
    /// step.
    pub fn observe(&mut self, game: PlayerView, delay: u32) -> Option<Observation> {
        let end = game.me().end();
        let rival = game.is_versus().then(|| game.players()[1 - game.index].paddle.rect);
        let recent = self.0.back().filter(|_| !game.steps().is_multiple_of(BRICK_REFRESH_STEPS));
        let bricks =
            recent.map_or_else(|| visible_bricks(game), |observation| observation.bricks.clone());
        let seen = |ball: &Ball| SeenBall {
            rect: end.mirror(ball.rect),
            motion: end.mirror_motion(game.motion_of(ball)),
            is_own: ball.owner() == game.index,
        };
        let mut balls: Vec<_> =
            game.main_balls().map(seen).filter(|ball| ball.rect.bottom() <= PADDLE_TOP).collect();
        balls.sort_by_key(|ball| (ball.motion.dy < 0, -ball.rect.y));
        balls.truncate(MAX_TRACKED);
        let pickups = game.pickups().iter().map(|pickup| Pickup {
            rect: end.mirror(pickup.rect),
            motion: end.mirror_motion(pickup.motion),
            ..*pickup
        });
        let landings = game.hazards().iter().map(Hazard::landing);
        let hazards = landings.map(|(rect, steps)| (rect, game.steps() + steps)).collect();
        self.0.push_back(Observation {
            step: game.steps(),
            phase: game.phase(),
            zone: game.zone(),
            balls,
            pickups: pickups.filter(|pickup| pickup.motion.dy > 0).take(MAX_TRACKED).collect(),
            hazards,
            bricks,
            priority_target: rival.map(open_corner).or_else(|| priority_target(game)),
            weakest_part: game.weakest_part().map(|(_, rect)| rect),
            rival,
            has_plenty_of_balls: game.has_more_main_balls_than(MAX_TRACKED),
            holds_ball: !game.me().held.is_empty(),
            has_strike: game.me().can_strike(),
            meter: game.me().moves.meter,
        });
        self.0.pop_front_if(|observation| observation.step + delay <= game.steps())
    }
}

/// Returns the corner of the rival's end that is further from the rival's paddle.
fn open_corner(rival: Rect) -> Rect {
    // If the rival is exactly in the middle, the two ends choose opposite corners. That keeps play
    // fair in an arena, which is symmetric under a half turn.
    let x = if 2 * (rival.centre_x() - FIELD.centre_x()) > End::of(rival).sign() {
        0
    } else {
        FIELD.w - LANE_WIDTH
    };
    Rect { x, y: 0, w: LANE_WIDTH, h: 0 }
}

/// Returns the most urgent target. In order of priority, that is the lit brick, an enemy that must
/// be hit, a brick near the danger line, or the gap beside a guardian.
fn priority_target(game: PlayerView) -> Option<Rect> {
    let counts_enemies =
        game.level().goal.as_ref().is_some_and(|goal| goal.counts == GoalKind::Enemies);
    let enemy =
        game.enemies().iter().find(|enemy| counts_enemies || enemy.species == Species::Boulder);
    game.lit_brick()
        .or(enemy.map(|enemy| enemy.rect))
        .or_else(|| threatening_brick(game))
        .or_else(|| lane_past_armour(game))
}

fn threatening_brick(game: PlayerView) -> Option<Rect> {
    if !game.has_descent() {
        return None;
    }
    let breakable = game.bricks().iter().filter(|(_, live_brick, _)| live_brick.brick.must_break());
    let lowest = breakable.map(|(rect, ..)| rect).max_by_key(|rect| rect.y);
    lowest.filter(|rect| rect.bottom() > DANGER_LINE - THREAT_DISTANCE)
}

/// Returns the gap beside a guardian to aim for, if the ball must go around it. That is so when its
/// underside has armour that cannot be cracked.
fn lane_past_armour(game: PlayerView) -> Option<Rect> {
    let guardian = game.level().guardian.as_ref()?;
    if guardian.crack > 0 {
        return None;
    }
    let is_open_below = |(index, _): (usize, _)| {
        game.level().parts[index].damage > 0 && !game.armour_of_part(index).bottom
    };
    let (body, armour) = match game.weakest_part() {
        Some(_) if game.parts().any(is_open_below) => return None,
        Some((index, rect)) => (rect, game.armour_of_part(index)),
        None => (game.guardian_bounds()?, game.armour()),
    };
    let is_left =
        if armour.left == armour.right { body.centre_x() > FIELD.w / 2 } else { armour.right };
    let x = if is_left { body.x - LANE_WIDTH } else { body.right() };
    armour.bottom.then_some(Rect { x, w: LANE_WIDTH, ..body })
}

/// Returns the bricks that the novice knows about. Hidden bricks are included once nothing else is
/// left to break, because a person would then search for them.
fn visible_bricks(game: PlayerView) -> Arc<[(Rect, Brick)]> {
    let is_hidden = |live_brick: LiveBrick| live_brick == Brick::Hidden.into();
    let all = || game.bricks().iter();
    let has_visible_target =
        all().any(|(_, live_brick, _)| live_brick.brick.must_break() && !is_hidden(live_brick));
    let seen = all().filter(|&(_, live_brick, _)| {
        let is_unnoticed = has_visible_target && is_hidden(live_brick);
        let is_passable = live_brick.is_open() && !matches!(live_brick.brick, Brick::Gate(_));
        !is_unnoticed && !is_passable
    });
    let end = game.me().end();
    let flip = |brick: Brick| if end == End::Top { brick.flipped() } else { brick };
    let bricks = seen.map(|(rect, live_brick, _)| (end.mirror(rect), flip(live_brick.brick)));
    // The novice treats a part as the brick that it resembles.
    let parts = game.parts().map(|(index, part)| match game.level().parts[index] {
        Part { damage: 1.., .. } => (part.rect, Brick::Core),
        Part { health: Some(_), .. } => (part.rect, Brick::Tough(1)),
        _ => (part.rect, Brick::Steel),
    });
    bricks.chain(parts).collect()
}

/// Returns whether a rising ball achieves anything at this brick: damaging it, switching it or
/// passing through it.
pub fn is_useful_from_below(brick: Brick) -> bool {
    match brick {
        Brick::Shield(armour) => !armour.bottom,
        Brick::Switch(_) | Brick::Gate(Direction::Up) => true,
        _ => brick.must_break(),
    }
}

impl SeenBall {
    /// Predicts where the ball will be after `steps`, if it hits only the side walls.
    pub fn predict(self, steps: u32) -> Rect {
        let travel_width = FIELD.w - self.rect.w;
        // Move as if there were no walls, and then fold the position back into the field.
        let unfolded = (self.rect.x + self.motion.dx * steps as i32).rem_euclid(2 * travel_width);
        let x = unfolded.min(2 * travel_width - unfolded);
        let y = self.rect.y + self.motion.dy * steps as i32;
        Rect { x, y, ..self.rect }
    }
}

impl Observation {
    /// Returns the earliest landing in this player's zone at or after step `now`.
    pub fn next_landing(&self, now: u32) -> Option<Landing> {
        let landings = self.balls.iter().filter(|ball| ball.motion.dy > 0).map(|ball| {
            let steps = ((PADDLE_TOP - ball.rect.bottom()) / ball.motion.dy) as u32;
            Landing { step: self.step + steps + 1, x: ball.predict(steps).centre_x() }
        });
        landings
            .filter(|landing| landing.step >= now && self.zone.contains(&landing.x))
            .min_by_key(|landing| landing.step)
    }

    /// Returns whether a rising ball is heading for the ceiling, or for a brick that it cannot
    /// damage.
    pub fn will_miss(&self, ball: SeenBall) -> bool {
        let path = (0..).step_by(3).map(|steps| ball.predict(steps)).take_while(|rect| rect.y > 0);
        let mut hits =
            path.filter_map(|rect| self.bricks.iter().find(|(brick, _)| brick.intrudes(rect)));
        hits.next().is_none_or(|&(_, brick)| !is_useful_from_below(brick))
    }

    /// Returns the bricks worth hitting: a guardian's cores if there are any, or else all the
    /// bricks that must break. Switches are included while a door is closed.
    pub fn targets(&self) -> impl Iterator<Item = (Rect, Brick)> {
        let has_core = self.bricks.iter().any(|&(_, brick)| brick == Brick::Core);
        let has_closed_door = self.bricks.iter().any(|(_, brick)| matches!(brick, Brick::Door(_)));
        self.bricks.iter().copied().filter(move |&(_, brick)| match brick {
            Brick::Switch(_) => has_closed_door,
            _ if has_core => brick == Brick::Core,
            _ => brick.must_break(),
        })
    }
}
