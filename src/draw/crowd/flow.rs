//! Measures how dense a crowd is at each place, and which way it is going.
//!
//! At any moment, the balls at a place fly in all directions. Averaging over a short time cancels
//! that out, and leaves the direction in which the crowd really moves.

use macroquad::math::{UVec2, Vec2, Vec4, uvec2, vec4};

use crate::draw::balls::heading_vector;
use crate::draw::{FIELD_SIZE, in_pixels};
use crate::game::units::millis;
use crate::game::{Ball, Game};
use crate::level::BRICK_DEPTH;

/// The side of a cell of the grid, in field pixels.
const CELL_SIZE: f32 = 14.0;
/// The grid covers the part of the field that can have bricks. No ball counts toward its lowest
/// nodes, so the pool's lower edge fades out.
const CELLS: UVec2 =
    uvec2((FIELD_SIZE.x / CELL_SIZE) as u32, BRICK_DEPTH as u32 / CELL_SIZE as u32 + 2);
/// The corners of a cell, clockwise from its top left.
const CORNERS: [UVec2; 4] = [uvec2(0, 0), uvec2(1, 0), uvec2(1, 1), uvec2(0, 1)];
/// The seconds over which each of a node's sums is averaged. The direction is the noisiest.
const AVERAGING_SECONDS: Vec4 = vec4(0.7, 0.7, 0.15, 0.15);
/// A small crowd has no pool. The pool fades in from the first number of balls to the second.
const POOL_BALL_COUNTS: [f32; 2] = [400.0, 900.0];
/// A ball fades from fresh to old in this time, after it hits a paddle or breaks something.
const FRESH_STEPS: u32 = millis(2000);

/// The state of the crowd at one place.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// The number of balls in the area of a cell.
    pub density: f32,
    /// The balls' average heading. Its length is 1 if they all fly the same way.
    pub drift: Vec2,
    /// The balls' average freshness, from 0 to 1.
    pub freshness: f32,
}

impl From<Vec4> for Sample {
    fn from(sums: Vec4) -> Sample {
        let balls = sums.z.max(1.0);
        Sample {
            density: sums.z,
            drift: Vec2::new(sums.x, sums.y) / balls,
            freshness: sums.w / balls,
        }
    }
}

#[derive(Default)]
pub struct Flow {
    /// For each corner of the grid, four sums over the balls near it: the x and y of their headings,
    /// their number, and their freshness. This is empty while there is no pool.
    nodes: Vec<Vec4>,
}

impl Flow {
    /// Adds a frame that lasted `seconds` to the averages.
    pub fn update(&mut self, game: &Game, seconds: f32) {
        let [start, end] = POOL_BALL_COUNTS;
        let weight = ((game.ball_count() as f32 - start) / (end - start)).min(1.0);
        if weight <= 0.0 {
            return self.nodes.clear();
        }
        let balls = game.all_balls().map(|ball| {
            let sums = heading_vector(ball).extend(1.0).extend(freshness(game, ball));
            (in_pixels(ball.rect).center(), sums * weight)
        });
        self.add_frame(balls, seconds);
    }

    fn add_frame(&mut self, balls: impl Iterator<Item = (Vec2, Vec4)>, seconds: f32) {
        let is_first = self.nodes.is_empty();
        let blend = if is_first { Vec4::ONE } else { (seconds / AVERAGING_SECONDS).min(Vec4::ONE) };
        self.nodes.resize((CELLS + 1).element_product() as usize, Vec4::ZERO);
        for node in &mut self.nodes {
            *node *= 1.0 - blend;
        }
        for (at, sums) in balls.filter(|(at, _)| at.y < BRICK_DEPTH as f32) {
            for (index, share) in nodes_around(at) {
                self.nodes[index] += sums * share * blend;
            }
        }
    }

    #[inline]
    pub(super) fn at(&self, at: Vec2) -> Sample {
        let shares = nodes_around(at).map(|(index, share)| self.node(index) * share);
        Sample::from(shares.into_iter().sum::<Vec4>())
    }

    /// Returns each cell's corners, with the crowd's state there.
    pub(super) fn cells(&self) -> impl Iterator<Item = [(Vec2, Sample); 4]> {
        let corner =
            |point: UVec2| (point.as_vec2() * CELL_SIZE, self.node(index_of(point)).into());
        let cells = (0..CELLS.y).flat_map(|y| (0..CELLS.x).map(move |x| uvec2(x, y)));
        cells.map(move |cell| CORNERS.map(|offset| corner(cell + offset)))
    }

    #[inline]
    fn node(&self, index: usize) -> Vec4 {
        self.nodes.get(index).copied().unwrap_or_default()
    }
}

#[inline]
fn index_of(point: UVec2) -> usize {
    (point.y * (CELLS.x + 1) + point.x) as usize
}

/// Returns the corners of the cell at `at`, with their shares of that point. A nearer corner has a
/// larger share, so that the pool moves smoothly.
#[inline]
fn nodes_around(at: Vec2) -> [(usize, f32); 4] {
    let at = (at / CELL_SIZE).clamp(Vec2::ZERO, CELLS.as_vec2());
    let cell = at.as_uvec2().min(CELLS - 1);
    CORNERS.map(|offset| {
        let corner = cell + offset;
        (index_of(corner), (1.0 - (at - corner.as_vec2()).abs()).element_product())
    })
}

/// Returns 1 for a ball that has just hit a paddle or broken something, and 0 for an old one.
fn freshness(game: &Game, ball: &Ball) -> f32 {
    (1.0 - (game.steps() - ball.last_progress_step) as f32 / FRESH_STEPS as f32).max(0.0)
}

#[cfg(test)]
mod tests {
    use macroquad::math::vec2;

    use super::*;

    fn ball(at: Vec2, heading: Vec2) -> (Vec2, Vec4) {
        (at, heading.extend(1.0).extend(0.0))
    }

    #[test]
    fn each_ball_among_the_bricks_is_counted_once() {
        let lowest = vec2(FIELD_SIZE.x, BRICK_DEPTH as f32 - 1.0);
        let places = [Vec2::ZERO, vec2(33.0, 47.0), lowest, lowest + 2.0];
        let mut flow = Flow::default();
        flow.add_frame(places.into_iter().map(|at| ball(at, Vec2::X)), 0.0);
        let total: Vec4 = flow.nodes.iter().sum();
        assert!((total.z - 3.0).abs() < 0.001, "{total}");
    }

    #[test]
    fn bouncing_to_and_fro_averages_out_and_leaves_the_drift() {
        let at = Vec2::splat(3.0 * CELL_SIZE);
        let mut flow = Flow::default();
        for frame in 0..300 {
            let across = if frame % 2 == 0 { 0.8 } else { -0.8 };
            flow.add_frame([ball(at, vec2(across, 0.6)); 5].into_iter(), 1.0 / 60.0);
        }
        let sample = flow.at(at);
        assert!(sample.drift.abs_diff_eq(vec2(0.0, 0.6), 0.02), "{}", sample.drift);
        assert!((sample.density - 5.0).abs() < 0.001);
    }
}
