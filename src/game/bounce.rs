//! Move, collide, bounce: one ball's path through one step.
//!
//! What a hit does to the brick and to the score is in `ball/hits.rs`.

use super::ball::hits::{Flight, HitResponse};
use super::bricks::BrickId;
use super::paddle::player::PlayerId;
use super::units::{CEILING, FIELD, FLOOR, HELPER_FLOOR, LEFT_WALL, PADDLE_TOP, RIGHT_WALL};
use super::{End, Presence};
use crate::collision::{BroadPhase, Contact, Motion, Moved, Rect, Sides, Trip};
use crate::level::Effect;

impl Flight<'_> {
    /// Moves the ball's rectangle by `motion`, bouncing off whatever it meets on the way.
    /// `hits` is scratch space, which saves an allocation for each ball.
    #[inline(always)]
    pub fn move_and_bounce(
        &mut self,
        ball: Rect,
        motion: Motion,
        hits: &mut Vec<(Obstacle, Contact)>,
    ) -> Moved {
        let mut trip = Trip::new(ball, motion);
        // `advance` moves the ball as far as the first obstacle, and lists the contacts in `hits`.
        while trip.advance(self, hits) {
            // The ball can hit several things at the same instant, such as two bricks at their
            // seam.
            let mut sides = Sides::NONE;
            for &(obstacle, contact) in hits.iter() {
                if self.hit(obstacle, contact) == HitResponse::Bounce {
                    sides = sides | contact.sides;
                }
            }
            // A hit on the left or right reverses x, and a hit on the top or bottom reverses y.
            trip.bounce(sides);
        }
        trip.moved()
    }
}

/// Anything that a ball can hit. Each is a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    LeftWall,
    RightWall,
    Ceiling,
    Floor,
    Paddle(PlayerId),
    Brick(BrickId),
    /// Holds the enemy's index.
    Enemy(u8),
    /// Holds the index of one of the guardian's parts.
    Part(u8),
}

impl BroadPhase for Flight<'_> {
    type Id = Obstacle;

    /// Visits the wall, paddle, brick, enemy and guardian rectangles that are near the ball's path.
    #[inline(always)]
    fn near(&self, ball: Rect, motion: Motion, mut visit: impl FnMut(Obstacle, Rect)) {
        let game = &*self.game;
        let area = ball.swept(motion);
        if area.x < 0 {
            visit(Obstacle::LeftWall, LEFT_WALL);
        }
        if area.right() > FIELD.w {
            visit(Obstacle::RightWall, RIGHT_WALL);
        }
        if area.y < 0 && game.is_closed(End::Top) {
            visit(Obstacle::Ceiling, CEILING);
        }
        if area.bottom() > PADDLE_TOP && self.is_helper {
            visit(Obstacle::Floor, HELPER_FLOOR);
        } else if area.bottom() > PADDLE_TOP || game.mode.has_top_paddle {
            for id in game.player_ids() {
                let paddle = &game.state.players[id].paddle;
                if paddle.presence == Presence::Solid && area.intrudes(paddle.rect) {
                    visit(Obstacle::Paddle(id), paddle.rect);
                }
            }
        }
        if area.bottom() > FIELD.h && game.is_closed(End::Bottom) {
            visit(Obstacle::Floor, FLOOR);
        }
        game.state.bricks.within(area, |id, rect| {
            if game.state.bricks.is_solid(id, motion, self.effects().is_on(Effect::Energy)) {
                visit(Obstacle::Brick(id), rect);
            }
        });
        game.enemies_within(area, &mut visit);
        game.parts_within(area, &mut visit);
    }
}
