//! The chains, vines and threads that join a guardian's parts. Balls pass through them, so they are
//! thin and slack, and are drawn behind everything solid.

use macroquad::math::{Rect, Vec2, vec2};

use crate::draw::art::Figure;
use crate::draw::figure::figure_of_look;
use crate::draw::{Art, Canvas, Rgba, grown};
use crate::level::{Look, Part, PartMotion};

/// The size of one repeat of a joint's figure, in field pixels.
const TILE_SIZE: Vec2 = vec2(20.0, 9.0);
const OPACITY: f32 = 0.9;
/// How far a joint bows, as a fraction of its horizontal span.
const SLACK: f32 = 0.22;
/// A joint ends this far from a part's centre toward its edge, where the figure still hides it.
const ANCHOR_REACH: f32 = 0.6;

/// Segments of a snake are joined by its body if the gap between them is narrower than this, in field
/// pixels. The Sea Serpent's level has a ball that is too wide to enter such a gap.
const MAX_BODY_GAP: f32 = 11.0;
/// The width of a snake's body between two segments, as a fraction of a segment's.
const BODY_WIDTH: f32 = 0.7;

/// Draws the joint from `parent` to `part`, which is at `rect`.
pub(super) fn draw_joint(canvas: &mut Canvas, part: &Part, rect: Rect, parent: Rect) {
    let is_segment = matches!(part.look, Look::Scales | Look::Fin);
    if is_segment && grown(rect, MAX_BODY_GAP).overlaps(&parent) {
        return draw_snake_body(canvas, parent.center(), rect.center(), BODY_WIDTH * rect.w);
    }
    let (name, colour, sag) = match part.look {
        Look::Hammer | Look::Handle | Look::Shoulder | Look::Plate | Look::Gear => {
            ("chain", Rgba::hex(0xb4bfda), SLACK)
        }
        // A vine arches like a branch.
        Look::Leaves | Look::Bough | Look::Fruit => ("vine", Rgba::hex(0x9ce07a), -SLACK),
        look => ("thread", Figure::named(figure_of_look(look)).colour().paler(0.2), SLACK),
    };
    let from = anchor(parent, rect.center());
    let to = anchor(rect, from);
    let is_taut = matches!(part.motion, PartMotion::Turn { .. });
    let bow = if is_taut { 0.0 } else { sag * (to.x - from.x).abs() };
    let point_at = |t: f32| from.lerp(to, t) + vec2(0.0, 2.0 * bow * t * (1.0 - t));

    let sprite = canvas.sprite(Art::Figure(name, 0), TILE_SIZE);
    // Only the last tile is shortened, so that the others do not shift as the joint grows.
    let tiles = from.distance(to) / TILE_SIZE.x;
    for tile in 0..tiles.ceil() as u32 {
        let start = point_at(tile as f32 / tiles);
        let end = point_at(((tile + 1) as f32 / tiles).min(1.0));
        let half = (end - start) / 2.0;
        // A dark line under the joint keeps it visible against bright scenery.
        canvas.line(start, end, TILE_SIZE.y / 2.0, Rgba::BLACK.faded(0.55));
        canvas.draw_rotated(sprite, start + half, half, TILE_SIZE.y, colour.faded(OPACITY));
    }
}

fn draw_snake_body(canvas: &mut Canvas, from: Vec2, to: Vec2, width: f32) {
    let sprite = canvas.sprite(Art::Figure("snake_body", 0), Vec2::splat(width));
    canvas.draw_rotated(sprite, from.midpoint(to), (to - from) / 2.0, width, Rgba::WHITE);
}

/// Returns the point inside `rect` where a joint toward `target` ends.
fn anchor(rect: Rect, target: Vec2) -> Vec2 {
    let reach = rect.size() / 2.0 * ANCHOR_REACH;
    target.clamp(rect.center() - reach, rect.center() + reach)
}
