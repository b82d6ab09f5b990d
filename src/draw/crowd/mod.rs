//! Drawing a crowd of up to thousands of balls, so that its flow shows.
//!
//! So many separate marks would look like noise. Where the balls are dense, they merge into a pool
//! of colour, with currents that show which way most of them are going. Elsewhere, each ball is a
//! streak that points the way it flies.

mod currents;
mod flow;

use macroquad::math::Vec2;

use super::balls::{ball_rect, heading_vector};
use super::{Art, Canvas, FIELD_SIZE, Rgba, Vfx, centred};
use crate::game::Game;
use crate::level::BRICK_DEPTH;
pub(super) use flow::Flow;
use flow::Sample;

/// More balls than this count as a crowd.
const CROWD_THRESHOLD: usize = 60;
const STREAK_COLOUR: Rgba = Rgba::hex(0xd8f4ff);
/// The length of a streak, in ball sizes.
const STREAK_LENGTH: f32 = 4.2;
/// The pool's colours are all cold, to stand apart from the bricks.
const THIN_POOL_COLOUR: Rgba = Rgba::hex(0x1440a8);
const DENSE_POOL_COLOUR: Rgba = Rgba::hex(0x20a4f4);
const FRESH_POOL_COLOUR: Rgba = Rgba::hex(0x20e0c8);
/// The balls start to merge into the pool at the first density, and have merged at the second.
const MERGING_DENSITIES: [f32; 2] = [0.8, 3.0];
/// At this density, the pool is halfway between its thin colour and its dense one.
const MEDIUM_DENSITY: f32 = 22.0;

pub(super) fn is_crowded(game: &Game) -> bool {
    game.ball_count() > CROWD_THRESHOLD
}

pub(super) fn draw_crowd(canvas: &mut Canvas, game: &Game, vfx: &Vfx, step_lag: f32) {
    let flow = vfx.flow();
    draw_pool(canvas, flow);
    currents::draw(canvas, flow, vfx.time());
    draw_streaks(canvas, game, flow, step_lag);
}

/// Only the pool's edge is blended with the scenery, because opaque cells are cheaper to draw.
fn draw_pool(canvas: &mut Canvas, flow: &Flow) {
    let mut opaque_cells = Vec::new();
    for cell in flow.cells() {
        let quad = cell.map(|(at, sample)| (at, pool_colour(&sample)));
        if cell.iter().all(|(_, sample)| merging(sample) == 1.0) {
            opaque_cells.push(quad);
        } else if cell.iter().any(|(_, sample)| merging(sample) > 0.0) {
            canvas.blended_quad(quad);
        }
    }
    canvas.flat_quads(opaque_cells.into_iter());
}

/// Returns how far the balls at a place have merged into the pool, from 0 to 1.
fn merging(sample: &Sample) -> f32 {
    let [start, end] = MERGING_DENSITIES;
    ((sample.density - start) / (end - start)).clamp(0.0, 1.0)
}

fn pool_colour(sample: &Sample) -> Rgba {
    let depth = sample.density / (sample.density + MEDIUM_DENSITY);
    let colour = THIN_POOL_COLOUR.mix(DENSE_POOL_COLOUR, depth);
    colour.mix(FRESH_POOL_COLOUR, sample.freshness).faded(merging(sample))
}

/// Draws the balls that have not merged into the pool. A ball shrinks as it merges.
fn draw_streaks(canvas: &mut Canvas, game: &Game, flow: &Flow, step_lag: f32) {
    let full_size = game.level().scale.ball as f32;
    let mut streaks = Vec::new();
    for ball in game.all_balls() {
        let centre = ball_rect(ball, step_lag).center();
        // A ball in the lower field never merges, because the player may have to catch it.
        let merged = if centre.y < BRICK_DEPTH as f32 { merging(&flow.at(centre)) } else { 0.0 };
        if merged < 1.0 {
            streaks.push((centre, heading_vector(ball), full_size * (1.0 - merged)));
        }
    }
    canvas.flat_quads(streaks.iter().map(|&(centre, heading, size)| {
        let front = centre + heading * size / 2.0;
        let across = heading.perp() * size * 0.4;
        let tip = (front - heading * size * STREAK_LENGTH).clamp(Vec2::ZERO, FIELD_SIZE);
        let tail = (tip, THIN_POOL_COLOUR);
        [(front - across, STREAK_COLOUR), (front + across, STREAK_COLOUR), tail, tail]
    }));
    // For a tiny ball, the wide end of its streak is enough.
    if !canvas.is_tiny(full_size) {
        let sprite = canvas.sprite(Art::Ball, Vec2::splat(full_size));
        for (centre, _, size) in streaks {
            canvas.stretch(sprite, centred(centre, Vec2::splat(size)), STREAK_COLOUR);
        }
    }
}
