//! The currents in a crowd's pool: bright lines that travel the way that the crowd drifts.

use macroquad::math::{Vec2, vec2};

use super::{Flow, merging, pool_colour};
use crate::draw::{Canvas, FIELD_SIZE, Rgba, random_fraction};
use crate::level::BRICK_DEPTH;
use crate::rng::Rng;

/// How many places a current can start from. Those outside the pool draw nothing.
const SOURCES: u64 = 1100;
/// How long a current lasts before it starts again at another place.
const LIFETIME_SECONDS: f32 = 1.1;
/// The number of straight segments in a current's whole path, and in the part that shows at once.
const PATH_SEGMENTS: usize = 12;
const VISIBLE_SEGMENTS: f32 = 6.0;
/// The length of a segment in the strongest current, and its width, in field pixels.
const SEGMENT_LENGTH: f32 = 8.0;
const WIDTH: f32 = 2.2;
/// A drift of this length gives a current half of its full strength.
const MEDIUM_DRIFT: f32 = 0.022;

pub(super) fn draw(canvas: &mut Canvas, flow: &Flow, time: f32) {
    let mut quads = Vec::new();
    for source in 0..SOURCES {
        // The sources take turns, so that the currents do not all start at once.
        let lifetimes = time / LIFETIME_SECONDS + source as f32 / SOURCES as f32;
        let mut rng = Rng::new(lifetimes as u64 * SOURCES + source);
        let fractions = vec2(random_fraction(&mut rng), random_fraction(&mut rng));
        let start = fractions * FIELD_SIZE.with_y(BRICK_DEPTH as f32);
        if merging(&flow.at(start)) > 0.0 {
            add_current(flow, start, lifetimes.fract(), &mut quads);
        }
    }
    canvas.flat_quads(quads.into_iter());
}

/// Follows the drift from `start`, and adds the part of that path which shows at `age`, from 0 to 1.
fn add_current(flow: &Flow, start: Vec2, age: f32, quads: &mut Vec<[(Vec2, Rgba); 4]>) {
    let head = age * (PATH_SEGMENTS as f32 + VISIBLE_SEGMENTS);
    let mut at = start;
    let mut previous_edge: Option<[(Vec2, Rgba); 2]> = None;
    for joint in 0..=PATH_SEGMENTS.min(head as usize + 1) {
        let sample = flow.at(at);
        let speed = sample.drift.length();
        let strength = merging(&sample) * speed / (speed + MEDIUM_DRIFT);
        let direction = sample.drift.normalize_or_zero();

        // The line is widest just behind its head, and tapers to its tail and to the path's ends.
        let behind_head = head - joint as f32;
        let from_end = joint.min(PATH_SEGMENTS - joint) as f32;
        let taper = behind_head.min(1.0 - behind_head / VISIBLE_SEGMENTS).min(from_end);
        let brightness = strength * taper.max(0.0);
        let colour = pool_colour(&sample).mix(Rgba::WHITE, 1.4 * brightness);
        let across = direction.perp() * WIDTH * brightness;
        let edge = [(at - across, colour), (at + across, colour)];
        if let Some(previous) = previous_edge.filter(|_| behind_head < VISIBLE_SEGMENTS) {
            quads.push([previous[0], edge[0], edge[1], previous[1]]);
        }
        previous_edge = Some(edge);
        at = (at + direction * SEGMENT_LENGTH * strength).clamp(Vec2::ZERO, FIELD_SIZE);
    }
}
