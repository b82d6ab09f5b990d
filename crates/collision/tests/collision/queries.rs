//! Casts, strict overlaps, `push_out`, and what a `Hit` holds.

use carom_collision::Role::Solid;
use carom_collision::{Response, push_out};

use super::*;

const FAR_AWAY: Rect = ball(5000, 5000);

#[test]
fn a_cast_gives_the_first_item_that_passes_the_filter() {
    let walls = [90, 30, 60].map(|x| (rect(x, 0, 9, 99), Solid));
    let (world, keys) = world_with(&walls);
    let hit = world.cast(ball(0, 0), by(200, 0), |key, _| key != keys[1]).unwrap();
    assert_eq!((hit.key, hit.item_rect, hit.contact.rect), (keys[2], walls[2].0, ball(48, 0)));
    assert_eq!((hit.normal(), hit.time(), hit.rest), (by(-1, 0), (48, 200), by(152, 0)));
    assert_eq!(world.cast(ball(0, 0), by(18, 0), |_, _| true), None);
    assert_eq!(world.cast_ray(99, 50, by(-99, 0), |_, _| true).unwrap().key, keys[0]);
}

#[test]
fn a_cast_that_starts_inside_hits_the_lowest_key_at_once() {
    let (mut world, keys) = world_with(&[(BRICK, Solid); 3]);
    // Moving an item away and back changes its position in the index.
    world.place(keys[1], FAR_AWAY);
    world.place(keys[1], BRICK);
    let hit = world.cast(ball(110, 90), by(0, 500), |key, _| key != keys[0]).unwrap();
    assert_eq!(
        (hit.key, hit.contact.rect, hit.contact.sides),
        (keys[1], ball(110, 90), sides("bottom"))
    );
    assert_eq!((hit.time().0, hit.rest), (0, by(0, 500)));
    assert_eq!(world.cast(ball(110, 90), by(0, 0), |_, _| true).unwrap().time(), (0, 1));
    assert_eq!(world.cast(ball(110, 88), by(0, -9), |_, _| true), None, "it only touches");
}

#[test]
fn a_hits_time_counts_from_the_start_of_the_move() {
    let (world, _) = world_with(&[(rect(-99, 14, 200, 9), Solid), (rect(42, -99, 9, 200), Solid)]);
    let mut times = Vec::new();
    world.travel(ball(0, 0), by(40, 8), |hit, _| {
        times.push(hit.time());
        Response::Slide
    });
    assert_eq!(times, [(2, 8), (30, 40)]);
}

#[test]
fn pushing_out_takes_the_least_depth() {
    assert_eq!(push_out(ball(110, 91), BRICK), Some(by(0, -3)));
    assert_eq!(push_out(ball(110, 117), BRICK), Some(by(0, 3)));
    assert_eq!(push_out(ball(90, 104), BRICK), Some(by(-2, 0)));
    assert_eq!(push_out(ball(138, 104), BRICK), Some(by(2, 0)));
    assert_eq!(push_out(ball(90, 90), BRICK), Some(by(0, -2)), "a tie goes up");
    assert_eq!(push_out(ball(88, 104), BRICK), None);
}

#[test]
fn a_preview_does_not_hit_its_own_item_and_may_read_the_world() {
    let (world, keys) = world_with(&[(ball(0, 0), Solid), (rect(50, 0, 9, 9), Solid)]);
    let mut hit_rects = Vec::new();
    let moved = world.preview_item(
        keys[0],
        by(100, 0),
        |_, _, _| true,
        |hit, _| {
            hit_rects.push(world.get(hit.key).unwrap().0);
            Response::Bounce
        },
    );
    assert_eq!((moved.unwrap().rect, hit_rects), (ball(-24, 0), vec![rect(50, 0, 9, 9)]));
}

#[test]
fn retain_and_clear_remove_items_from_every_query_and_never_reuse_a_key() {
    let (mut world, keys) = world_with(&[(BRICK, Solid); 3]);
    world.retain(|key, _, _| key != keys[1]);
    assert_eq!(Vec::from_iter(world.intruding(BRICK)), [keys[0], keys[2]]);
    world.clear();
    let new = world.insert(BRICK, Solid);
    assert!(world.get(keys[0]).is_none());
    assert!(new > keys[2]);
    assert_eq!(Vec::from_iter(world.intruding(BRICK)), [new]);
    assert_eq!(world.len(), 1);
}
