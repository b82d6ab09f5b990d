use carom_collision::{Moved, bounce};

use super::*;

fn moved(rect: Rect, names: &str, motion: Motion) -> Moved {
    Moved { rect, sides: sides(names), motion }
}

/// Returns two tall walls, which leave `room` units of space beside a ball at x = 0.
fn shaft(room: i32) -> [Rect; 2] {
    [rect(-10, -9000, 10, 18_000), rect(12 + room, -9000, 10, 18_000)]
}

#[test]
fn seam_between_two_bricks_bounces_once() {
    let roof = [BRICK, rect(140, 100, 40, 20)];
    assert_eq!(bounce(ball(124, 124), by(8, -8), &roof), moved(ball(132, 124), "top", by(8, 8)));
    assert_eq!(bounce(ball(130, 124), by(8, -8), &roof), moved(ball(138, 124), "top", by(8, 8)));
}

#[test]
fn an_inner_corner_reverses_both_axes() {
    let inner_corner = [BRICK, rect(140, 120, 40, 20)];
    let expected = moved(ball(124, 124), "top right", by(-8, 8));
    assert_eq!(bounce(ball(124, 124), by(8, -8), &inner_corner), expected);
}

#[test]
fn an_outer_corner_reverses_both_axes() {
    let expected = moved(ball(80, 80), "bottom right", by(-16, -16));
    assert_eq!(bounce(ball(80, 80), by(16, 16), &[BRICK]), expected);
}

#[test]
fn a_wall_and_then_a_floor_are_both_met() {
    let expected = moved(ball(113, 81), "bottom right", by(-17, -17));
    assert_eq!(bounce(ball(126, 78), by(17, 17), &[BRICK, rect(140, 0, 9, 100)]), expected);
}

#[test]
fn no_distance_is_lost_in_hundreds_of_contacts() {
    let expected = moved(ball(1, 777), "left right", by(3001, 777));
    assert_eq!(bounce(ball(0, 0), by(3001, 777), &shaft(3)), expected);
}

#[test]
fn past_the_limit_of_contacts_the_rest_is_dropped() {
    assert_eq!(bounce(ball(0, 0), by(5000, 5000), &shaft(1)).rect, ball(0, 1024));
}

#[test]
fn a_wedged_mover_goes_on_along_the_other_axis() {
    assert_eq!(bounce(ball(0, 0), by(5, 9), &shaft(0)), moved(ball(0, 9), "left right", by(5, 9)));
    let slot = [rect(-99, -10, 200, 10), rect(-99, 12, 200, 10)];
    assert_eq!(bounce(ball(0, 0), by(9, 5), &slot), moved(ball(9, 0), "top bottom", by(9, 5)));
}

#[test]
fn a_wall_and_an_opposite_corner_do_not_wedge_the_mover() {
    let (wall, roof) = (rect(78, 0, 10, 500), rect(0, 78, 500, 10));
    let end = |motion, other| bounce(ball(88, 88), motion, &[BRICK, other]).rect;
    assert_eq!(end(by(5, 9), wall), ball(93, 79));
    assert_eq!(end(by(-5, 9), wall), ball(93, 79));
    assert_eq!(end(by(9, 5), roof), ball(79, 93));
}

#[test]
fn a_mover_caught_between_two_corners_stays() {
    let expected = moved(ball(88, 88), "top bottom left right", by(5, 9));
    assert_eq!(bounce(ball(88, 88), by(5, 9), &[BRICK, ball(76, 76)]), expected);
}
