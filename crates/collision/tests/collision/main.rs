//! Tests of the public API. The cases for `hit_side` are in `tests/collision_sides.rs`, at the top of the workspace.

mod bounce;
mod helpers;
mod oracle;
mod properties;
mod slide;
mod sweep;
mod trip;
mod world;
mod world_properties;

use carom_collision::{Motion, Rect, Sides};

const BRICK: Rect = rect(100, 100, 40, 20);

const fn rect(x: i32, y: i32, w: i32, h: i32) -> Rect {
    Rect { x, y, w, h }
}

const fn ball(x: i32, y: i32) -> Rect {
    rect(x, y, 12, 12)
}

const fn by(dx: i32, dy: i32) -> Motion {
    Motion { dx, dy }
}

/// Returns the sides that a text such as `"bottom right"` names.
fn sides(names: &str) -> Sides {
    let [top, bottom, left, right] = ["top", "bottom", "left", "right"].map(|s| names.contains(s));
    Sides { top, bottom, left, right }
}

fn opposite(Sides { top, bottom, left, right }: Sides) -> Sides {
    Sides { top: bottom, bottom: top, left: right, right: left }
}
