//! Tests of `move_solid`.

use carom_collision::Role::{Actor, OneWay, Solid, Trigger};

use super::*;

const PLATFORM: Rect = rect(0, 8, 20, 4);
const RIDER: Rect = rect(6, 0, 8, 8);

/// Moves [`PLATFORM`] among `others`. Returns how far `actor` moved, and whether it was crushed.
fn push(own_role: Role, motion: Motion, actor: Rect, others: &[(Rect, Role)]) -> (Motion, bool) {
    let (mut world, _) = world_with(others);
    let platform = world.insert(PLATFORM, own_role);
    let key = world.insert(actor, Actor);
    let moved = world.move_solid(platform, motion, role).unwrap();
    assert_eq!(world.get(platform).unwrap().0, PLATFORM.moved(motion));
    (actor.motion_to(world.get(key).unwrap().0), moved.crushed == [key])
}

#[test]
fn a_rider_is_carried_in_every_direction() {
    for own_role in [Solid, OneWay] {
        for motion in [by(0, -500), by(0, 500), by(70, 0), by(-70, 3), by(1, -1)] {
            assert_eq!(push(own_role, motion, RIDER, &[]), (motion, false));
        }
    }
}

#[test]
fn a_rider_with_gravity_stays_on_a_lift_that_rises_and_sinks() {
    let (mut world, keys) = world_with(&[(PLATFORM, Solid), (RIDER, Actor)]);
    for step in 0..240 {
        world.move_solid(keys[0], by(1, if step < 120 { -3 } else { 5 }), role);
        assert_eq!(world.move_actor(keys[1], by(0, 1), role).unwrap().ground, Some(keys[0]));
    }
}

#[test]
fn an_actor_that_only_touches_is_left_alone() {
    for actor in [rect(20, 0, 8, 8), rect(20, 6, 8, 8), rect(6, 12, 8, 8)] {
        assert_eq!(push(Solid, by(-9, -9), actor, &[]), (by(0, 0), false));
    }
}

#[test]
fn a_solid_pushes_what_is_in_its_path_at_any_speed() {
    assert_eq!(push(Solid, by(5000, 0), rect(30, 6, 8, 8), &[]), (by(4990, 0), false));
    assert_eq!(push(Solid, by(0, 5000), rect(6, 20, 8, 8), &[]), (by(0, 4992), false));
    assert_eq!(
        push(Solid, by(30, -30), rect(6, -4, 8, 8), &[]),
        (by(26, -26), false),
        "lifted, then carried"
    );
}

#[test]
fn a_push_ends_when_the_solid_slides_off() {
    // The platform has risen past the actor after 10 of its 20 units.
    assert_eq!(push(Solid, by(40, -20), rect(20, 2, 8, 8), &[]), (by(20, 0), false));
    assert_eq!(push(Solid, by(-28, 10), rect(6, 12, 8, 8), &[]), (by(0, 5), false));
}

#[test]
fn a_block_and_a_hero_that_meet_head_on_never_swap_sides() {
    for is_placed in [true, false] {
        let (mut world, keys) =
            world_with(&[(rect(50, 0, 16, 24), Solid), (rect(0, 0, 12, 24), Actor)]);
        for _ in 0..40 {
            if is_placed {
                world.place(keys[0], world.get(keys[0]).unwrap().0.moved(by(-3, 0)));
            } else {
                world.move_solid(keys[0], by(-3, 0), role);
            }
            world.move_actor(keys[1], by(2, 0), role);
        }
        assert_eq!(world.get(keys[1]).unwrap().0, rect(-82, 0, 12, 24));
    }
}

#[test]
fn an_actor_with_no_room_is_crushed_and_an_exact_fit_is_not() {
    let wall = [(rect(40, 0, 1, 20), Solid)];
    let beside = rect(20, 6, 8, 8);
    assert_eq!(push(Solid, by(12, 0), beside, &wall), (by(12, 0), false));
    assert_eq!(push(Solid, by(13, 0), beside, &wall), (by(12, 0), true));
    assert_eq!(push(Solid, by(5000, 0), beside, &wall), (by(12, 0), true), "passed right over");
    let ceiling = [(rect(-99, -6, 200, 1), Solid)];
    assert_eq!(push(Solid, by(0, -5), RIDER, &ceiling), (by(0, -5), false));
    assert_eq!(push(Solid, by(0, -5000), RIDER, &ceiling), (by(0, -5), true));
    assert_eq!(
        push(Solid, by(0, 9), rect(6, 12, 8, 8), &[(rect(0, 22, 20, 1), OneWay)]),
        (by(0, 2), true)
    );
}

#[test]
fn an_actor_that_is_slightly_inside_the_solid_is_carried_and_not_crushed() {
    let sunk = RIDER.moved(by(0, 1));
    assert_eq!(push(Solid, by(0, 0), sunk, &[]), (by(0, 0), false));
    assert_eq!(push(Solid, by(3, -40), sunk, &[]), (by(3, -40), false));
    assert_eq!(push(Solid, by(0, 40), sunk, &[]), (by(0, 39), false));
}

#[test]
fn an_actor_that_is_slightly_inside_a_wall_is_not_pushed_through_it() {
    let floor = [(rect(-99, 29, 200, 4), Solid)];
    assert_eq!(push(Solid, by(0, 20), rect(6, 22, 8, 8), &floor), (by(0, 0), true));
    assert_eq!(push(Solid, by(30, 0), RIDER, &[(rect(13, -20, 4, 28), Solid)]), (by(0, 0), false));
}

#[test]
fn a_buried_actor_stays_and_is_crushed_by_a_solid_that_reaches_it() {
    let rock = [(rect(-99, -99, 200, 200), Solid)];
    let buried = rect(30, 6, 8, 8);
    assert_eq!(push(Solid, by(10, 0), buried, &rock), (by(0, 0), false));
    assert_eq!(push(Solid, by(99, 0), buried, &rock), (by(0, 0), true));
    assert_eq!(push(Solid, by(1, 0), rect(6, 6, 8, 8), &rock), (by(0, 0), true));
}

#[test]
fn the_triggers_that_a_rider_is_carried_through_are_reported() {
    let coin = |y| (rect(8, y, 2, 2), Trigger);
    let (mut world, keys) =
        world_with(&[(PLATFORM, Solid), (RIDER, Actor), coin(-50), coin(-20), coin(-62)]);
    let moved = world.move_solid(keys[0], by(0, -60), role).unwrap();
    assert_eq!(moved.triggers, [(keys[1], keys[2]), (keys[1], keys[3])]);
}

#[test]
fn a_rider_is_left_behind_at_a_wall_or_on_a_floor() {
    let wall = (rect(16, -99, 9, 199), Solid);
    assert_eq!(push(Solid, by(99, 0), RIDER, &[wall]), (by(2, 0), false));
    // It is lifted until the platform's far end has passed under it.
    assert_eq!(push(Solid, by(40, -40), RIDER, &[wall]), (by(2, -16), false));
    assert_eq!(push(Solid, by(40, 40), RIDER, &[wall]), (by(2, 16), false));
    let ceiling = (rect(-99, -11, 200, 1), Solid);
    assert_eq!(push(Solid, by(40, -40), RIDER, &[wall, ceiling]), (by(2, -10), true));
    assert_eq!(push(Solid, by(0, 50), RIDER, &[(rect(0, 20, 20, 1), OneWay)]), (by(0, 12), false));
}

#[test]
fn a_solid_carries_an_actor_that_also_stands_on_another() {
    assert_eq!(
        push(Solid, by(5, 0), rect(16, 0, 8, 8), &[(rect(20, 8, 50, 4), Solid)]),
        (by(5, 0), false)
    );
}

#[test]
fn a_ledge_lifts_but_never_pushes_sideways_or_down_or_crushes() {
    assert_eq!(push(OneWay, by(0, -50), rect(6, -20, 8, 8), &[]), (by(0, -30), false));
    assert_eq!(
        push(OneWay, by(4, -4), rect(20, 0, 8, 8), &[]),
        (by(0, -4), false),
        "at its corner"
    );
    assert_eq!(push(OneWay, by(50, 0), rect(30, 6, 8, 8), &[]), (by(0, 0), false));
    assert_eq!(push(OneWay, by(0, 50), rect(6, 20, 8, 8), &[]), (by(0, 0), false));
    assert_eq!(push(OneWay, by(0, -9), RIDER, &[(rect(0, -6, 20, 1), Solid)]), (by(0, -5), false));
}

#[test]
fn only_solids_move_others_and_only_actors_are_moved() {
    for own_role in [Trigger, Actor] {
        assert_eq!(push(own_role, by(0, -9), RIDER, &[]), (by(0, 0), false));
    }
    let (mut world, keys) = world_with(&[(PLATFORM, Solid), (RIDER, Trigger), (RIDER, Solid)]);
    world.move_solid(keys[0], by(0, -9), role);
    assert!(keys[1..].iter().all(|&key| world.get(key).unwrap().0 == RIDER));
}
