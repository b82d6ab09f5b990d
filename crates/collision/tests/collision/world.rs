use carom_collision::Response::{self, Bounce, Cross, Slide, Stop};
use carom_collision::{Moved, World};

use super::*;

const FLOOR: Rect = rect(-1000, 12, 2000, 10);
const WALL: Rect = rect(22, -1000, 10, 1012);

/// Each item's value is its index and the response to give when it is hit.
fn world_of(items: &[(Rect, Response)]) -> World<(usize, Response)> {
    let mut world = World::new(16);
    for (number, &(rect, response)) in items.iter().enumerate() {
        world.insert(rect, (number, response));
    }
    world
}

/// Moves a ball from the origin. Returns where it ends, and the indices of the items that it hit.
fn move_ball(motion: Motion, items: &[(Rect, Response)]) -> (Moved, Vec<usize>) {
    let mut hit_items = Vec::new();
    let moved = world_of(items).travel(ball(0, 0), motion, |_, &(number, response)| {
        hit_items.push(number);
        response
    });
    (moved, hit_items)
}

#[test]
fn each_response_ends_in_its_own_place() {
    for (response, rect, hit, motion) in [
        (Stop, ball(10, 5), "right", by(0, 0)),
        (Slide, ball(10, 8), "right", by(0, 8)),
        (Bounce, ball(4, 8), "right", by(-16, 8)),
        (Cross, ball(16, 8), "", by(16, 8)),
    ] {
        let moved = Moved { rect, sides: sides(hit), motion };
        assert_eq!(move_ball(by(16, 8), &[(WALL, response)]), (moved, vec![0]));
    }
}

#[test]
fn on_one_side_stop_beats_bounce_which_beats_slide() {
    let (upper, lower) = (rect(22, -10, 10, 20), rect(22, 10, 10, 20));
    for (strong, weak) in [(Stop, Bounce), (Stop, Slide), (Bounce, Slide), (Slide, Cross)] {
        let expected = (move_ball(by(16, 2), &[(upper, strong)]).0, vec![0, 1]);
        assert_eq!(move_ball(by(16, 2), &[(upper, strong), (lower, weak)]), expected);
        assert_eq!(move_ball(by(16, 2), &[(lower, weak), (upper, strong)]), expected);
    }
}

#[test]
fn at_one_moment_each_side_follows_its_own_response() {
    let floor = rect(-50, 10, 100, 10);
    let wall = rect(10, -50, 10, 60);
    let travel = |on_floor, on_wall| {
        let world = world_of(&[(floor, on_floor), (wall, on_wall)]);
        world.travel(rect(0, 0, 10, 10), by(4, 6), |_, &(_, response)| response)
    };
    let both = sides("bottom right");
    assert_eq!(
        travel(Slide, Bounce),
        Moved { rect: rect(-4, 0, 10, 10), sides: both, motion: by(-4, 0) }
    );
    assert_eq!(
        travel(Bounce, Slide),
        Moved { rect: rect(0, -6, 10, 10), sides: both, motion: by(0, -6) }
    );
    for other in [Slide, Bounce, Stop] {
        assert_eq!(
            travel(other, Stop),
            Moved { rect: rect(0, 0, 10, 10), sides: both, motion: by(0, 0) }
        );
    }
}

#[test]
fn a_corner_is_hit_only_if_a_face_at_the_same_moment_is_crossed() {
    let (corner, face) = (rect(12, 12, 9, 9), rect(0, 12, 12, 9));
    assert_eq!(move_ball(by(4, 4), &[(corner, Bounce), (face, Bounce)]).1, [1]);
    let (moved, hit_items) = move_ball(by(4, 4), &[(corner, Bounce), (face, Cross)]);
    assert_eq!((moved.rect, hit_items), (ball(-4, -4), vec![1, 0]));
}

#[test]
fn a_crossed_item_is_reported_once_for_each_entry() {
    let coin = rect(12, 0, 4, 4);
    assert_eq!(
        move_ball(by(9, 3), &[(coin, Cross), (FLOOR, Slide)]).1,
        [0, 1],
        "met as the mover turns"
    );
    let far_wall = |x| rect(x, -50, 9, 99);
    assert_eq!(
        move_ball(by(90, 0), &[(coin, Cross), (far_wall(50), Bounce)]).1,
        [0, 1, 0],
        "there and back"
    );
    assert_eq!(
        move_ball(by(30, 0), &[(coin, Cross), (far_wall(28), Bounce)]).1,
        [0, 1, 0],
        "only just out"
    );
    let enclosure = [(coin, Cross), (far_wall(14), Bounce), (far_wall(-9), Bounce)];
    assert_eq!(move_ball(by(5, 0), &enclosure).1, [0, 1, 2, 0], "in, out, and in again");

    // The mover first touches the corner, but rounding leaves it on the face when it turns.
    let items = [(rect(12, 12, 9, 9), Cross), (rect(13, -50, 9, 55), Slide)];
    assert_eq!(move_ball(by(9, 3), &items).1, [0, 1]);
}

#[test]
fn a_filter_makes_a_gate_that_is_open_one_way() {
    let world = world_of(&[(rect(20, 0, 4, 12), Bounce), (rect(60, 0, 4, 12), Bounce)]);
    let is_shut = |_, &(number, _): &_, motion: Motion| number == 1 || motion.dx < 0;
    let moved = world.travel_filtered(ball(0, 0), by(80, 0), is_shut, |_, _| Bounce);
    assert_eq!(moved.rect, ball(32, 0));
}

#[test]
fn a_hit_reports_the_remaining_motion() {
    let mut rest = None;
    world_of(&[(WALL, Stop)]).travel(ball(0, 0), by(16, -7), |hit, _| {
        rest = Some(hit.rest);
        Stop
    });
    assert_eq!(rest, Some(by(6, -3)));
}

#[test]
fn a_removed_key_never_refers_to_another_item() {
    let mut world = World::new(16);
    let old = world.insert(BRICK, "old");
    assert_eq!(world.remove(old), Some("old"));
    assert!(world.is_empty());
    let new = world.insert(BRICK, "new");
    assert!(old < new);
    assert!(!world.is_empty());
    assert_eq!(world.get(old), None);
    assert_eq!(world.clone().remove(old), None);
    assert!(world.get_mut(old).is_none());
    assert!(!world.place(old, FLOOR));
    assert_eq!(world.move_item(old, by(1, 1), |_, _| Stop), None);
    *world.get_mut(new).unwrap().1 = "changed";
    assert_eq!(world.get(new), Some((BRICK, &"changed")));
    assert_eq!(World::<()>::new(16).remove(new), None);
}

#[test]
fn a_moving_item_does_not_hit_its_own_old_position() {
    let mut world = world_of(&[(rect(50, 0, 9, 9), Bounce)]);
    let key = world.insert(ball(0, 0), (1, Bounce));
    world.move_item(key, by(100, 0), |_, _| Bounce);
    assert_eq!(world.get(key).unwrap().0, ball(-24, 0));
}

#[test]
fn a_segment_cannot_pass_between_items_that_touch() {
    let world = world_of(&[
        (rect(50, 0, 9, 9), Stop),
        (rect(20, -9, 9, 9), Stop),
        (rect(20, 0, 9, 9), Stop),
    ]);
    let seen = world.along(0, 0, by(99, 0)).map(|hit| world.get(hit.key).unwrap().1.0);
    assert_eq!(Vec::from_iter(seen), [2, 0]);
}

#[test]
fn huge_sizes_and_distances_are_handled_quickly() {
    const FAR: i32 = 1 << 29;
    let mut world = World::new(1);
    for row in 0..2000 {
        world.insert(rect(-FAR, row * 1000, FAR + 9, 1), ());
    }
    world.insert(rect(FAR - 9, FAR - 9, 9, 9), ());
    assert_eq!(world.along(-FAR, -FAR, by(2 * FAR, 2 * FAR)).count(), 2);
    assert_eq!(world.along(0, -FAR, by(0, i32::MAX)).count(), 2000);
    assert_eq!(world.overlapping(rect(-FAR, -FAR, 2 * FAR, 2 * FAR)).count(), 2001);
    let moved = world.travel(ball(-FAR / 2, 500), by(0, FAR), |_, _| Bounce);
    assert_eq!(moved.sides, sides("top bottom"));
}

#[test]
fn many_items_in_one_place_are_crossed_in_order() {
    let items = vec![(WALL, Cross); 2000];
    let (moved, hit_items) = move_ball(by(99, 0), &items);
    assert_eq!((moved.rect, hit_items), (ball(99, 0), Vec::from_iter(0..2000)));
}

#[test]
fn a_world_can_be_shared_between_threads() {
    let world = world_of(&[(WALL, Stop)]);
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| world.len()).join().unwrap()), 1);
}

#[test]
fn a_long_move_does_not_search_far_beyond_its_first_hit() {
    let mut world = World::new(16);
    for column in 0..3000 {
        world.insert(rect(1000 + 16 * column, 0, 16, 16), ());
    }
    let mut looked_at = 0;
    let counting_filter = |_, _: &(), _| {
        looked_at += 1;
        true
    };
    assert_eq!(
        world.travel_filtered(ball(0, 0), by(99_999, 0), counting_filter, |_, _| Stop).rect.x,
        988
    );
    assert!(looked_at <= 10, "{looked_at}");
}
