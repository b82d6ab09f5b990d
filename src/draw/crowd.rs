//! Drawing a crowd of up to thousands of balls, so that its flow shows.
//!
//! So many separate marks would look like noise. Only balls that are some way apart are drawn, as
//! streaks that point the way they fly. The rest merge into a smooth pool of colour.

use macroquad::math::{UVec2, Vec2, uvec2};

use super::balls::{ball_rect, heading_vector};
use super::{Art, Canvas, FIELD_SIZE, Rgba};
use crate::game::units::millis;
use crate::game::{Ball, Game};
use crate::level::BRICK_DEPTH;

/// More balls than this count as a crowd.
const CROWD_THRESHOLD: usize = 60;
/// With no more balls than this, every ball is drawn, and there is no pool.
const POOL_THRESHOLD: usize = 600;
/// A ball fades from fresh to old in this time, after it hits a paddle or breaks something.
const FRESH_STEPS: u32 = millis(2000);
/// The colours of old balls and of fresh ones. They are all cold, to stand apart from the bricks.
const STREAK_COLOURS: [Rgba; 2] = [Rgba::hex(0x7cd8ff), Rgba::WHITE];
const POOL_COLOURS: [Rgba; 2] = [Rgba::hex(0x1450d0), Rgba::hex(0x20d8d0)];
/// The length of a streak, in ball sizes.
const STREAK_LENGTH: f32 = 4.2;
/// The side of a cell of the grid, in field pixels. Each cell has at most one streak.
const CELL_SIZE: f32 = 20.0;
/// The pool is half as strong as it can be where a cell has this many balls.
const HALF_STRENGTH_BALLS: f32 = 12.0;
/// The corners of a cell, clockwise from its top left.
const CORNERS: [UVec2; 4] = [uvec2(0, 0), uvec2(1, 0), uvec2(1, 1), uvec2(0, 1)];

pub(super) fn is_crowded(game: &Game) -> bool {
    game.ball_count() > CROWD_THRESHOLD
}

pub(super) fn draw_crowd(canvas: &mut Canvas, game: &Game, step_lag: f32) {
    let has_pool = game.ball_count() > POOL_THRESHOLD;
    let mut grid = Grid::new();
    let mut streaks = Vec::new();
    for ball in game.all_balls() {
        let rect = ball_rect(ball, step_lag);
        let freshness = freshness(game, ball);
        // A ball in the lower field is always drawn, because the player may have to catch it.
        if !has_pool || rect.center().y >= BRICK_DEPTH as f32 || grid.claim_streak(rect.center()) {
            let colour = STREAK_COLOURS[0].mix(STREAK_COLOURS[1], freshness);
            streaks.push((rect, heading_vector(ball), colour));
        } else {
            grid.add_to_pool(rect.center(), freshness);
        }
    }
    grid.draw_pool(canvas);

    let size = game.level().scale.ball as f32;
    canvas.flat_quads(streaks.iter().map(|&(rect, heading, colour)| {
        let front = rect.center() + heading * size / 2.0;
        let across = heading.perp() * size * 0.4;
        let tip = (front - heading * size * STREAK_LENGTH).clamp(Vec2::ZERO, FIELD_SIZE);
        let tail = (tip, POOL_COLOURS[0]);
        [(front - across, colour), (front + across, colour), tail, tail]
    }));
    // For a tiny ball, the wide end of its streak is enough.
    if !canvas.is_tiny(size) {
        let sprite = canvas.sprite(Art::Ball, Vec2::splat(size));
        for (rect, _, colour) in streaks {
            canvas.stretch(sprite, rect, colour);
        }
    }
}

/// Returns 1 for a ball that has just hit a paddle or broken something, and 0 for an old one.
fn freshness(game: &Game, ball: &Ball) -> f32 {
    (1.0 - (game.steps() - ball.last_progress_step) as f32 / FRESH_STEPS as f32).max(0.0)
}

/// A point of the grid, and the cell whose top left corner it is.
#[derive(Clone, Copy, Default)]
struct Node {
    has_streak: bool,
    /// How many of the pool's balls are near the point, and the sum of their freshness.
    balls: f32,
    freshness: f32,
}

/// Covers the part of the field that can have bricks.
struct Grid {
    cells: UVec2,
    nodes: Vec<Node>,
}

impl Grid {
    fn new() -> Grid {
        let cells = (FIELD_SIZE.with_y(BRICK_DEPTH as f32) / CELL_SIZE).ceil().as_uvec2();
        Grid { cells, nodes: vec![Node::default(); (cells + 1).element_product() as usize] }
    }

    #[inline]
    fn index(&self, point: UVec2) -> usize {
        (point.y * (self.cells.x + 1) + point.x) as usize
    }

    #[inline]
    fn cell_at(&self, at: Vec2) -> UVec2 {
        (at / CELL_SIZE).as_uvec2().min(self.cells - 1)
    }

    /// Gives the streak of the cell at `at` to the caller. Returns false if it is already taken.
    #[inline]
    fn claim_streak(&mut self, at: Vec2) -> bool {
        let index = self.index(self.cell_at(at));
        !std::mem::replace(&mut self.nodes[index].has_streak, true)
    }

    /// Shares a ball among its cell's corners by nearness, so that the pool moves smoothly.
    #[inline]
    fn add_to_pool(&mut self, at: Vec2, freshness: f32) {
        let cell = self.cell_at(at);
        for corner in CORNERS {
            let point = cell + corner;
            let share = (1.0 - (at / CELL_SIZE - point.as_vec2()).abs()).element_product();
            let index = self.index(point);
            self.nodes[index].balls += share;
            self.nodes[index].freshness += share * freshness;
        }
    }

    /// Draws each cell that has some of the pool.
    fn draw_pool(&self, canvas: &mut Canvas) {
        let vertex = |point: UVec2| {
            let Node { balls, freshness, .. } = self.nodes[self.index(point)];
            let colour = POOL_COLOURS[0].mix(POOL_COLOURS[1], freshness / balls.max(1.0));
            let strength = balls / (balls + HALF_STRENGTH_BALLS);
            (point.as_vec2() * CELL_SIZE, colour.faded(strength))
        };
        let cells = (0..self.cells.y).flat_map(|y| (0..self.cells.x).map(move |x| uvec2(x, y)));
        let corners = cells.map(|cell| CORNERS.map(|corner| cell + corner));
        let has_pool = |point: &UVec2| self.nodes[self.index(*point)].balls > 1.0;
        let filled = corners.filter(|corners| corners.iter().any(has_pool));
        canvas.flat_quads(filled.map(|corners| corners.map(vertex)));
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::*;

    #[test]
    fn a_cell_has_one_streak_and_the_pool_counts_each_other_ball_once() {
        let mut grid = Grid::new();
        assert!(grid.claim_streak(vec2(21.0, 41.0)));
        assert!(!grid.claim_streak(vec2(39.0, 59.0)));
        assert!(grid.claim_streak(vec2(41.0, 41.0)));

        let places = [Vec2::ZERO, vec2(33.0, 47.0), vec2(FIELD_SIZE.x, BRICK_DEPTH as f32)];
        for at in places {
            grid.add_to_pool(at, 1.0);
        }
        let total: f32 = grid.nodes.iter().map(|node| node.balls).sum();
        assert!((total - places.len() as f32).abs() < 0.001);
    }
}
