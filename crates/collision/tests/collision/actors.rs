//! Tests of `move_actor` and its options.

use carom_collision::Role::{Actor, OneWay, Solid, Trigger};
use carom_collision::{ActorMove, ActorOptions};

use super::*;

const FLOOR: (Rect, Role) = (rect(-100, 100, 200, 16), Solid);
const LEDGE: (Rect, Role) = (rect(10, 10, 10, 2), OneWay);

const fn hero(x: i32, y: i32) -> Rect {
    rect(x, y, 8, 8)
}

/// Moves an actor among `items`. Returns the result, and the keys of `items`.
fn move_with(
    actor: Rect,
    motion: Motion,
    options: ActorOptions,
    items: &[(Rect, Role)],
) -> (ActorMove, Vec<Key>) {
    let (mut world, keys) = world_with(items);
    let key = world.insert(actor, Actor);
    let preview = world.preview_actor(key, motion, options, role);
    assert_eq!(world.get(key).unwrap().0, actor);
    let moved = world.move_actor_with(key, motion, options, role).unwrap();
    assert_eq!(world.get(key).unwrap().0, moved.rect);
    assert_eq!(preview.as_ref(), Some(&moved));
    (moved, keys)
}

fn move_with_defaults(
    actor: Rect,
    motion: Motion,
    items: &[(Rect, Role)],
) -> (ActorMove, Vec<Key>) {
    move_with(actor, motion, ActorOptions::default(), items)
}

fn end_of(actor: Rect, motion: Motion, items: &[(Rect, Role)]) -> Rect {
    move_with_defaults(actor, motion, items).0.rect
}

#[test]
fn the_ground_is_right_after_a_flush_landing_with_no_motion_and_off_an_edge() {
    let is_on_ground =
        |actor, motion| move_with_defaults(actor, motion, &[FLOOR]).0.ground.is_some();
    assert!(is_on_ground(hero(0, 82), by(0, 10)));
    assert!(!is_on_ground(hero(0, 82), by(0, 9)));
    assert!(is_on_ground(hero(0, 92), by(0, 0)));
    assert!(is_on_ground(hero(95, 92), by(4, 1)));
    assert!(!is_on_ground(hero(95, 92), by(5, 1)));
}

#[test]
fn the_ground_is_the_lowest_key_among_several_floors() {
    let tiles = [(rect(4, 8, 9, 9), OneWay), (rect(-5, 8, 9, 9), Solid)];
    for tiles in [tiles, [tiles[1], tiles[0]]] {
        let (moved, keys) = move_with_defaults(hero(0, 0), by(0, 1), &tiles);
        assert_eq!(moved.ground, Some(keys[0]));
    }
}

#[test]
fn an_actor_slides_and_reports_the_blocked_sides() {
    let wall = (rect(20, 0, 5, 100), Solid);
    let (moved, _) = move_with_defaults(hero(0, 90), by(50, 50), &[FLOOR, wall]);
    assert_eq!((moved.rect, moved.motion), (hero(12, 92), by(0, 0)));
    assert_eq!((moved.sides, moved.stuck), (sides("bottom right"), false));
}

#[test]
fn an_actor_reports_the_solids_that_touch_each_side_but_not_a_corner() {
    let around = [(0, -8), (-8, 7), (8, -7), (8, 8), (-8, 0)].map(|(x, y)| (hero(x, y), Solid));
    let (moved, keys) = move_with_defaults(hero(0, 0), by(0, 0), &around);
    let touched = [moved.ceiling, moved.left_wall, moved.right_wall, moved.ground];
    assert_eq!(touched, [Some(keys[0]), Some(keys[1]), Some(keys[2]), None]);
    let (moved, _) =
        move_with_defaults(hero(0, 0), by(0, 0), &around.map(|(rect, _)| (rect, OneWay)));
    assert_eq!([moved.ceiling, moved.left_wall, moved.right_wall], [None; 3]);
}

#[test]
fn an_actor_with_drop_through_falls_through_a_sinking_ledge() {
    let (mut world, keys) = world_with(&[LEDGE, (hero(10, 2), Actor)]);
    let dropping = ActorOptions { drop_through: true, ..ActorOptions::default() };
    let mut velocity = by(0, 0);
    for _ in 0..12 {
        world.move_solid(keys[0], by(0, 4), role);
        velocity =
            world.move_actor_with(keys[1], velocity + by(0, 1), dropping, role).unwrap().motion;
    }
    assert!(world.get(keys[1]).unwrap().0.y > world.get(keys[0]).unwrap().0.bottom());
}

#[test]
fn actors_pass_through_each_other() {
    let (moved, _) =
        move_with_defaults(hero(0, 0), by(0, 20), &[(hero(0, 10), Actor), (hero(0, 28), Actor)]);
    assert_eq!((moved.rect, moved.ground, moved.triggers), (hero(0, 20), None, vec![]));
}

#[test]
fn a_ledge_is_solid_only_from_above() {
    assert_eq!(end_of(hero(10, 0), by(0, 99), &[LEDGE]), hero(10, 2));
    assert_eq!(end_of(hero(10, 20), by(0, -99), &[LEDGE]), hero(10, -79));
    assert_eq!(end_of(hero(0, 6), by(99, 0), &[LEDGE]), hero(99, 6));
    assert_eq!(end_of(hero(0, 0), by(4, 8), &[LEDGE]), hero(4, 8), "from the side");
    assert_eq!(end_of(hero(10, 3), by(0, 99), &[LEDGE]), hero(10, 102), "from inside");
}

#[test]
fn a_ledges_corner_is_a_landing_and_a_solids_corner_is_a_wall() {
    let (moved, keys) = move_with_defaults(hero(0, 0), by(4, 4), &[LEDGE]);
    assert_eq!(
        (moved.rect, moved.sides, moved.ground),
        (hero(4, 2), sides("bottom"), Some(keys[0]))
    );
    assert_eq!(end_of(hero(0, 0), by(4, 4), &[(LEDGE.0, Solid)]), hero(2, 4));
}

#[test]
fn an_actor_drops_through_a_ledge_but_not_through_a_floor() {
    let dropping = ActorOptions { drop_through: true, snap_down: 20, ..ActorOptions::default() };
    let (moved, _) =
        move_with(hero(10, 2), by(0, 1), dropping, &[LEDGE, (rect(10, 20, 10, 2), Solid)]);
    assert_eq!((moved.rect, moved.ground), (hero(10, 3), None));
    assert_eq!(move_with(hero(0, 92), by(0, 9), dropping, &[FLOOR]).0.rect, hero(0, 92));
}

#[test]
fn triggers_are_reported_once_if_the_actor_was_ever_inside() {
    let at = |x| (rect(x, 0, 4, 4), Trigger);
    let wall = (rect(60, -50, 9, 99), Solid);
    // The triggers are, in order: on the way, at the end, at the start, only touched at the start,
    // and inside the wall. Only the first three are entered.
    let (moved, keys) =
        move_with_defaults(hero(0, 0), by(99, 0), &[at(30), at(55), at(2), at(-4), at(60), wall]);
    assert_eq!(moved.triggers, keys[..3]);
    let (moved, keys) = move_with_defaults(hero(0, 0), by(0, 0), &[at(2), at(8)]);
    assert_eq!(moved.triggers, keys[..1]);
}

#[test]
fn an_actor_one_unit_inside_a_floor_stays_on_top() {
    let (moved, keys) =
        move_with_defaults(rect(2, 77, 12, 24), by(0, 50), &[(rect(0, 100, 16, 16), Solid)]);
    assert_eq!(
        (moved.rect, moved.ground, moved.stuck),
        (rect(2, 76, 12, 24), Some(keys[0]), false)
    );
}

#[test]
fn an_actor_leaves_all_the_solids_together() {
    // The shortest way out of the second tile alone is sideways, into the first.
    let tiles = [(rect(0, 8, 16, 16), Solid), (rect(16, 8, 16, 16), Solid)];
    assert_eq!(end_of(hero(9, 3), by(0, 0), &tiles), hero(9, 0));
    let wall = (rect(20, 0, 9, 100), Solid);
    assert_eq!(end_of(hero(14, 93), by(0, 0), &[FLOOR, wall]), hero(12, 92), "an inner corner");
    assert_eq!(end_of(rect(14, 92, 9, 8), by(0, 1), &[FLOOR, wall]), rect(11, 92, 9, 8), "it grew");
}

#[test]
fn a_tie_between_ways_out_goes_up_and_then_left() {
    assert_eq!(end_of(hero(0, 0), by(0, 0), &[(hero(0, 0), Solid)]), hero(0, -8));
    assert_eq!(end_of(hero(0, 0), by(0, 0), &[(rect(0, -9, 8, 99), Solid)]), hero(-8, 0));
    assert_eq!(end_of(hero(0, 0), by(0, 0), &[(rect(0, -91, 8, 99), Solid)]), hero(-8, 0));
}

#[test]
fn the_way_out_never_sinks_through_a_ledge() {
    let low_ceiling = (rect(0, -20, 17, 23), Solid);
    assert_eq!(end_of(hero(12, 2), by(0, 0), &[low_ceiling]), hero(12, 3));
    assert_eq!(end_of(hero(12, 2), by(0, 0), &[low_ceiling, LEDGE]), hero(17, 2));
}

#[test]
fn an_actor_with_no_way_out_within_the_limit_is_stuck() {
    assert_eq!(end_of(hero(0, 100), by(5, 0), &[FLOOR]), hero(5, 92));
    let (moved, _) =
        move_with_defaults(hero(0, 101), by(5, 5), &[FLOOR, (rect(-100, 116, 200, 99), Solid)]);
    assert_eq!((moved.rect, moved.motion, moved.stuck), (hero(0, 101), by(0, 0), true));
    let is_stuck_with = |limit| {
        let options = ActorOptions { escape_limit: Some(limit), ..ActorOptions::default() };
        move_with(hero(0, 95), by(0, 0), options, &[FLOOR]).0.stuck
    };
    assert_eq!([-1, 2, 3].map(is_stuck_with), [true, true, false]);
}

#[test]
fn an_actor_on_the_ground_climbs_steps_up_to_the_limit() {
    let options = ActorOptions { step_up: 3, ..ActorOptions::default() };
    let step = |x, top| (rect(x, top, 50, 20), Solid);
    let walk = |actor, motion, items: &[_]| move_with(actor, motion, options, items).0;
    let stairs = walk(hero(0, 92), by(30, 1), &[FLOOR, step(10, 97), step(20, 94)]);
    assert_eq!(
        (stairs.rect, stairs.motion, stairs.sides),
        (hero(30, 86), by(30, 0), sides("bottom"))
    );
    assert_eq!(walk(hero(70, 92), by(-30, 0), &[FLOOR, step(10, 97)]).rect, hero(40, 89));
    assert_eq!(walk(hero(0, 92), by(30, 1), &[FLOOR, step(10, 96)]).rect, hero(2, 92), "too high");
    assert_eq!(
        walk(hero(0, 91), by(30, 0), &[FLOOR, step(10, 97)]).rect,
        hero(2, 91),
        "in the air"
    );
    assert_eq!(walk(hero(2, 92), by(30, -1), &[FLOOR, step(10, 97)]).rect, hero(2, 91), "jumping");
    let beam = (rect(0, 80, 9, 10), Solid);
    assert_eq!(
        walk(hero(0, 92), by(30, 1), &[FLOOR, step(10, 97), beam]).rect,
        hero(2, 92),
        "no headroom"
    );
}

#[test]
fn an_actor_that_walks_off_a_step_is_snapped_down_up_to_the_limit() {
    let options = ActorOptions { snap_down: 3, ..ActorOptions::default() };
    let from_step = |top, motion| {
        move_with(hero(0, top - 8), motion, options, &[FLOOR, (rect(0, top, 9, 9), Solid)]).0
    };
    let snapped = from_step(97, by(20, 0));
    assert_eq!((snapped.rect, snapped.sides), (hero(20, 92), sides("bottom")));
    assert!(snapped.ground.is_some());
    assert_eq!(from_step(96, by(20, 0)).rect, hero(20, 88), "too deep");
    assert_eq!(from_step(98, by(20, -1)).rect, hero(20, 89), "jumping");
    assert_eq!(move_with(hero(0, 90), by(0, 1), options, &[FLOOR]).0.rect, hero(0, 91), "falling");
    assert_eq!(end_of(hero(95, 92), by(9, 0), &[FLOOR]), hero(104, 92));
}

#[test]
fn a_jump_is_nudged_past_a_ceilings_corner() {
    let options = ActorOptions { nudge: 3, nudge_sides: Sides::TOP, ..ActorOptions::default() };
    let ceiling = [(rect(0, 0, 20, 10), Solid)];
    let jump = |x, dx| move_with(hero(x, 10), by(dx, -20), options, &ceiling).0;
    assert_eq!((jump(17, 0).rect, jump(17, 0).motion), (hero(20, -10), by(0, -20)));
    assert_eq!(jump(-5, 0).rect, hero(-8, -10));
    assert_eq!(jump(17, 2).rect, hero(22, -10));
    assert_eq!(jump(16, 0).rect, hero(16, 10), "too deep");
    assert_eq!(jump(17, -1).rect, hero(16, 10), "against its motion");
    assert_eq!(
        move_with(hero(17, -8), by(0, 5), options, &ceiling).0.rect,
        hero(17, -8),
        "another side"
    );
}

#[test]
fn an_actor_is_nudged_into_a_door_by_the_shorter_way() {
    let options = ActorOptions { nudge: 9, nudge_sides: Sides::ALL, ..ActorOptions::default() };
    let end = |actor, motion, items: &[_]| move_with(actor, motion, options, items).0.rect;
    let door = [(rect(20, -50, 4, 50), Solid), (rect(20, 8, 4, 50), Solid)];
    assert_eq!(end(hero(0, 2), by(40, 0), &door), hero(40, 0));
    assert_eq!(end(hero(40, -3), by(-40, 0), &door), hero(0, 0));
    assert_eq!(end(hero(12, 2), by(40, 1), &door), hero(12, 3), "against its motion");
    let post = [(rect(20, 0, 2, 2), Solid)];
    assert_eq!(end(hero(0, -2), by(40, 0), &post), hero(40, 2));
    assert_eq!(end(hero(15, -20), by(0, 40), &post), hero(12, 20));
    assert_eq!(end(hero(18, 0), by(0, 9), &[LEDGE]), hero(18, 2), "a ledge is not a corner");
}

#[test]
fn a_nudge_takes_an_actor_past_an_exact_corner() {
    let options = ActorOptions { nudge: 1, nudge_sides: Sides::RIGHT, ..ActorOptions::default() };
    assert_eq!(move_with(hero(0, 0), by(4, 4), options, &[(LEDGE.0, Solid)]).0.rect, hero(4, 2));
}

#[test]
fn stepping_up_needs_room_to_rise_and_never_moves_an_actor_off_an_edge() {
    let options = ActorOptions { step_up: 3, ..ActorOptions::default() };
    let step = (rect(10, 97, 50, 20), Solid);
    let beam = (rect(0, 80, 3, 10), Solid);
    assert_eq!(
        move_with(hero(2, 92), by(30, 1), options, &[FLOOR, step, beam]).0.rect,
        hero(2, 92)
    );
    assert_eq!(move_with(hero(98, 92), by(0, 1), options, &[FLOOR]).0.rect, hero(98, 92));
}

#[test]
fn the_way_out_may_end_on_a_ledge_or_go_on_through_one() {
    let ceiling = |bottom| (rect(-50, bottom - 50, 100, 50), Solid);
    assert_eq!(end_of(hero(12, 1), by(0, 0), &[ceiling(2), LEDGE]), hero(12, 2));
    assert_eq!(end_of(hero(12, 4), by(0, 0), &[ceiling(5), LEDGE]), hero(12, 5));
}
