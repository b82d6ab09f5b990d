//! Tests with invalid and extreme values. None of them may cause a panic or a hang.

use carom_collision::Role::{Actor, Solid};
use carom_collision::{ActorOptions, Scale, push_out};
use proptest::collection::vec;
use proptest::prelude::*;

use super::actor_properties::any_role;
use super::properties::{any_number, any_rect, seeded};
use super::*;

const PX: Scale = Scale(256);

#[test]
fn a_floor_that_is_too_wide_still_covers_the_origin() {
    let floor = PX.rect(-1e7, 100.0, 2e7, 16.0);
    assert_eq!(floor, rect(-1 << 30, 25_600, i32::MAX, 4096));
    assert_eq!(PX.rect(-1e7, 0.0, 1e7 + 4.0, 1.0).right(), 1024);
    assert_eq!(PX.rect(-4.0, 0.0, 1e9, 1.0), rect(-1024, 0, (1 << 30) + 1023, 256));
    let (mut world, keys) = world_with(&[(floor, Solid), (ball(0, 0), Actor)]);
    assert_eq!(world.move_actor(keys[1], by(0, i32::MAX), role).unwrap().ground, Some(keys[0]));
}

#[test]
fn a_size_that_is_nan_or_negative_becomes_zero() {
    assert_eq!(PX.rect(2.0, 3.0, f32::NAN, -1.0), rect(512, 768, 0, 0));
    assert_eq!(PX.rect(f32::NAN, 0.0, 1.0, 1.0), rect(0, 0, 0, 256));
}

#[test]
fn the_checked_constructors_refuse_what_is_not_exact() {
    let limit = Rect::LIMIT;
    assert_eq!(
        Rect::checked(-limit, limit - 1, 2 * limit, 1),
        Some(rect(-limit, limit - 1, 2 * limit, 1))
    );
    for [x, y, w, h] in
        [[0, 0, 0, 1], [0, 0, 1, -1], [-limit - 1, 0, 1, 1], [0, limit, 1, 1], [1, 1, i32::MAX, 1]]
    {
        assert_eq!(Rect::checked(x, y, w, h), None);
    }
    assert_eq!(PX.checked_rect(1.0, 2.0, 3.0, 4.0), Some(rect(256, 512, 768, 1024)));
    for bad in [f32::NAN, f32::INFINITY, -1e7] {
        assert_eq!(PX.checked_rect(bad, 0.0, 1.0, 1.0), None);
        assert_eq!(PX.checked_rect(0.0, 0.0, 1.0, bad), None);
    }
}

#[test]
fn an_actor_with_no_size_does_not_slip_through_a_seam() {
    let tiles = [rect(0, 10, 10, 10), rect(10, 10, 10, 10)].map(|tile| (tile, Solid));
    for size in [0, -5] {
        let (mut world, _) = world_with(&tiles);
        let actor = world.insert(rect(10, 0, size, size), Actor);
        assert_eq!(world.move_actor(actor, by(0, 99), role).unwrap().rect, rect(10, 9, size, size));
    }
}

#[test]
fn a_removed_key_moves_nothing() {
    let (mut world, keys) = world_with(&[(BRICK, Solid)]);
    world.remove(keys[0]);
    let new = world.insert(BRICK, Solid);
    assert_eq!(world.move_actor(keys[0], by(1, 1), role), None);
    assert_eq!(world.move_solid(keys[0], by(1, 1), role), None);
    assert_eq!(world.get(new).unwrap().0, BRICK);
}

#[test]
fn a_motions_operators_saturate() {
    let far = by(i32::MAX, i32::MIN);
    assert_eq!([far + far, far - -far, far * 2], [far; 3]);
    assert_eq!([-far, far / -1], [by(-i32::MAX, i32::MAX); 2]);
    assert_eq!(far / 0, by(0, 0));
    let mut motion = by(7, -7) / 2;
    motion += by(1, 10);
    motion -= by(2, 3);
    assert_eq!(motion, by(2, 4));
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// After any moves, a query must still find each item at the rectangle that the world reports
    /// for it.
    #[test]
    fn no_value_breaks_a_world(
        items in vec((any_rect(), any_role()), 1..6), dx in any_number(), dy in any_number(), limit in any_number(),
    ) {
        let (mut world, keys) = world_with(&items);
        let options = ActorOptions {
            step_up: limit, snap_down: limit, nudge: limit, nudge_sides: Sides::ALL, drop_through: dx % 2 == 0, escape_limit: Some(limit),
        };
        for &key in &keys {
            std::hint::black_box(push_out(items[0].0, world.get(key).unwrap().0));
            let hit = world.cast(items[0].0, by(dx, dy), |other, _| other == key);
            prop_assert!(hit.is_none_or(|hit| hit.key == key && hit.time().1 > 0));
            prop_assert!(world.move_actor(key, by(dx, dy), role).is_some());
            prop_assert!(world.move_actor_with(key, by(dy, dx), options, role).is_some());
            prop_assert!(world.move_solid(key, by(dx, dy), role).is_some());
        }
        for (key, rect, _) in world.iter().filter(|(_, rect, _)| rect.w > 0 && rect.h > 0) {
            prop_assert!(world.overlapping(rect).any(|found| found == key));
        }
    }
}
