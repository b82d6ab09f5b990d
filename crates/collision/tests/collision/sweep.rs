//! One mover against one brick, which covers x 100 to 140 and y 100 to 120.

use carom_collision::{hit_side, sweep};

use super::*;

fn hit(mover: Rect, motion: Motion) -> Option<(Rect, Sides)> {
    sweep(mover, motion, BRICK).map(|contact| (contact.rect, contact.sides))
}

#[test]
fn stops_flush_on_each_side() {
    assert_eq!(hit(ball(83, 104), by(8, 0)), Some((ball(88, 104), sides("right"))));
    assert_eq!(hit(ball(145, 104), by(-8, 0)), Some((ball(140, 104), sides("left"))));
    assert_eq!(hit(ball(110, 83), by(0, 8)), Some((ball(110, 88), sides("bottom"))));
    assert_eq!(hit(ball(110, 125), by(0, -8)), Some((ball(110, 120), sides("top"))));
}

#[test]
fn a_fast_ball_does_not_tunnel_through_the_brick() {
    assert_eq!(hit(ball(110, 400), by(0, -5000)), Some((ball(110, 120), sides("top"))));
}

#[test]
fn a_hit_near_a_corner_reports_the_side_that_touched_first() {
    assert_eq!(hit(ball(90, 121), by(1, -10)), Some((ball(90, 120), sides("top"))));
    assert_eq!(
        hit_side(ball(91, 111), BRICK),
        Some(sides("right")),
        "least depth gives the wrong side"
    );
}

#[test]
fn an_exact_corner_hit_reports_both_sides() {
    assert_eq!(hit(ball(80, 80), by(16, 16)), Some((ball(88, 88), sides("bottom right"))));
}

#[test]
fn the_other_axis_is_rounded_toward_the_start() {
    assert_eq!(hit(ball(110, 86), by(4, 3)), Some((ball(112, 88), sides("bottom"))));
    assert_eq!(hit(ball(110, 86), by(-4, 3)), Some((ball(108, 88), sides("bottom"))));
}

#[test]
fn pushing_from_flush_hits_at_once() {
    assert_eq!(hit(ball(88, 104), by(1, 5)), Some((ball(88, 104), sides("right"))));
}

#[test]
fn a_mover_that_never_enters_has_no_contact() {
    assert_eq!(hit(ball(80, 104), by(8, 0)), None, "ends flush");
    assert_eq!(hit(ball(88, 104), by(-8, 0)), None, "moves away");
    assert_eq!(hit(ball(50, 88), by(200, 0)), None, "runs along a face");
    assert_eq!(hit(ball(80, 96), by(16, -16)), None, "grazes a corner");
    assert_eq!(hit(ball(88, 104), by(0, 0)), None, "stands still");
}

#[test]
fn a_mover_that_starts_inside_may_leave() {
    assert_eq!(hit(ball(110, 104), by(100, 3)), None);
    assert_eq!(hit(ball(89, 104), by(5, 0)), None);
}

#[test]
fn the_time_is_an_exact_fraction() {
    let contact = |x, dx| sweep(ball(x, 104), by(dx, 0), BRICK).unwrap();
    assert_eq!(contact(83, 8).time(), (5, 8));
    assert_eq!(contact(83, 8), contact(78, 16), "5/8 is 10/16");
    assert_ne!(contact(83, 8), contact(83, 9));
}

#[test]
fn one_unit_makes_a_difference_at_the_largest_exact_values() {
    const FAR: i32 = 1 << 29;
    let (mover, motion) = (rect(-FAR, -FAR, 1, 1), by(FAR, FAR));
    let meets = |x, y| sweep(mover, motion, rect(x, y, 1, 1)).map(|contact| contact.sides);
    assert_eq!(meets(-9, -9), Some(sides("bottom right")));
    assert_eq!(meets(-9, -10), Some(sides("right")));
    assert_eq!(meets(-9, -11), None);
}
