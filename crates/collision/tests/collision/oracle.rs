//! A slow reference implementation that shares no method with the library. It moves in tiny steps
//! and tests for overlap.
//!
//! All coordinates are scaled up until each tiny step is a whole number of units, and every edge is
//! reached on an even step. The odd step after it shows whether the interiors would overlap.

use carom_collision::Moved;

use super::*;

/// Returns whether the interiors overlap.
pub fn inside(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
}

/// Returns where the mover stops, and the sides that hit.
pub fn first_hit(mover: Rect, motion: Motion, obstacles: &[Rect]) -> Option<(Rect, Sides)> {
    let steps = 2 * motion.dx.abs().max(1) * motion.dy.abs().max(1);
    let magnified = |r: Rect| rect(r.x * steps, r.y * steps, r.w * steps, r.h * steps);
    let overlaps_at = |step: i32, obstacle: Rect| {
        let at = shifted(magnified(mover), by(motion.dx * step, motion.dy * step));
        inside(at, magnified(obstacle))
    };
    let entered =
        |step| obstacles.iter().filter(move |&&o| overlaps_at(step, o) && !overlaps_at(0, o));

    let last_free = (1..=steps).find(|&step| entered(step).next().is_some())? - 1;
    let stop = shifted(mover, by(motion.dx * last_free / steps, motion.dy * last_free / steps));
    let (corners, faces): (Vec<_>, Vec<_>) =
        entered(last_free + 1).map(|&o| flush_sides(stop, o)).partition(|&s| is_corner(s));
    let counted = if faces.is_empty() { corners } else { faces };
    Some((stop, counted.into_iter().fold(sides(""), union)))
}

/// Returns where a slide ends.
pub fn slide(mover: Rect, motion: Motion, obstacles: &[Rect]) -> Moved {
    let Some((stop, hit)) = first_hit(mover, motion, obstacles) else {
        return Moved { rect: shifted(mover, motion), sides: sides(""), motion };
    };
    let is_on_a_face = obstacles.iter().any(|&o| {
        let side = flush_sides(stop, o);
        !is_corner(side) && union(side, hit) == hit && inside(shifted(stop, outward_unit(side)), o)
    });
    let blocked = if is_on_a_face { hit } else { Sides { top: false, bottom: false, ..hit } };
    // Sets each blocked axis of a motion to zero.
    let free = |m: Motion| {
        let Motion { dx, dy } = outward_unit(blocked);
        by(m.dx * (1 - dx.abs()), m.dy * (1 - dy.abs()))
    };
    let rest = slide(stop, free(remainder(mover, motion, stop)), obstacles);
    let Motion { dx, dy } = free(motion);
    let motion =
        by(if rest.motion.dx == 0 { 0 } else { dx }, if rest.motion.dy == 0 { 0 } else { dy });
    Moved { rect: rest.rect, sides: union(blocked, rest.sides), motion }
}

/// Returns where a bounce ends, or `None` if the mover is wedged and would bounce for ever.
pub fn bounce(mover: Rect, motion: Motion, obstacles: &[Rect]) -> Option<Moved> {
    let mut moved = Moved { rect: mover, sides: sides(""), motion };
    let mut rest = motion;
    for _ in 0..100 {
        let Some((stop, hit)) = first_hit(moved.rect, rest, obstacles) else {
            return Some(Moved { rect: shifted(moved.rect, rest), ..moved });
        };
        let Motion { dx, dy } = outward_unit(hit);
        let turned = |m: Motion| by(m.dx * (1 - 2 * dx.abs()), m.dy * (1 - 2 * dy.abs()));
        rest = turned(remainder(moved.rect, rest, stop));
        moved = Moved { rect: stop, sides: union(moved.sides, hit), motion: turned(moved.motion) };
    }
    None
}

fn shifted(r: Rect, motion: Motion) -> Rect {
    Rect { x: r.x + motion.dx, y: r.y + motion.dy, ..r }
}

fn remainder(start: Rect, motion: Motion, stop: Rect) -> Motion {
    by(start.x + motion.dx - stop.x, start.y + motion.dy - stop.y)
}

fn flush_sides(a: Rect, b: Rect) -> Sides {
    Sides {
        top: a.y == b.y + b.h,
        bottom: a.y + a.h == b.y,
        left: a.x == b.x + b.w,
        right: a.x + a.w == b.x,
    }
}

/// Returns a motion of one unit outward through these sides.
fn outward_unit(s: Sides) -> Motion {
    by(i32::from(s.right) - i32::from(s.left), i32::from(s.bottom) - i32::from(s.top))
}

fn is_corner(s: Sides) -> bool {
    (s.top || s.bottom) && (s.left || s.right)
}

fn union(a: Sides, b: Sides) -> Sides {
    Sides {
        top: a.top || b.top,
        bottom: a.bottom || b.bottom,
        left: a.left || b.left,
        right: a.right || b.right,
    }
}
