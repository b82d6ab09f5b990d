//! Tests of the public API. The cases for `hit_side` are in `tests/collision_sides.rs`, at the top
//! of the workspace.

mod actor_oracle;
mod actor_properties;
mod actors;
mod bad_values;
mod bounce;
mod features;
mod helpers;
mod oracle;
mod properties;
mod queries;
mod slide;
mod solids;
mod sweep;
mod trip;
mod world;
mod world_properties;

use carom_collision::{Key, Motion, Rect, Role, Sides, World};

const BRICK: Rect = rect(100, 100, 40, 20);

const fn rect(x: i32, y: i32, w: i32, h: i32) -> Rect {
    Rect { x, y, w, h }
}

const fn ball(x: i32, y: i32) -> Rect {
    rect(x, y, 12, 12)
}

/// Returns a motion by `dx` and `dy`.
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

/// Returns a world of these items, whose values are their roles, and their keys.
fn world_with(items: &[(Rect, Role)]) -> (World<Role>, Vec<Key>) {
    let mut world = World::new(16);
    let keys = items.iter().map(|&(rect, role)| world.insert(rect, role)).collect();
    (world, keys)
}

/// The `role` callback for a world whose values are their own roles.
fn role(role: &Role) -> Role {
    *role
}
