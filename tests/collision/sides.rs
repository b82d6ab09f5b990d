//! A 12 × 12 ball at rest round a brick that covers x 100 to 140 and y 100 to 120.

use carom::collision::{hit_side, overlaps};

use super::*;

/// Checks `a` against the brick, and the brick against `a`. No names means no contact.
#[track_caller]
fn meets(a: Rect, names: &str) {
    let expected = (!names.is_empty()).then(|| sides(names));
    assert_eq!(hit_side(a, BRICK), expected);
    assert_eq!(hit_side(BRICK, a), expected.map(opposite), "swapped");
    assert_eq!([overlaps(a, BRICK), overlaps(BRICK, a)], [expected.is_some(); 2]);
}

#[test]
fn each_side() {
    meets(ball(110, 90), "bottom");
    meets(ball(110, 118), "top");
    meets(ball(90, 104), "right");
    meets(ball(139, 104), "left");
}

#[test]
fn each_corner() {
    meets(ball(90, 90), "bottom right");
    meets(ball(138, 90), "bottom left");
    meets(ball(90, 118), "top right");
    meets(ball(138, 118), "top left");
}

#[test]
fn touching_a_side_counts() {
    meets(ball(110, 88), "bottom");
    meets(ball(110, 120), "top");
    meets(ball(88, 104), "right");
    meets(ball(140, 104), "left");
}

#[test]
fn touching_a_corner_counts() {
    meets(ball(88, 88), "bottom right");
    meets(ball(140, 88), "bottom left");
    meets(ball(88, 120), "top right");
    meets(ball(140, 120), "top left");
}

#[test]
fn one_unit_apart_is_a_miss() {
    meets(ball(110, 87), "");
    meets(ball(110, 121), "");
    meets(ball(87, 104), "");
    meets(ball(141, 104), "");
    meets(ball(87, 88), "");
}

#[test]
fn one_unit_off_a_corner_is_a_side() {
    meets(ball(91, 90), "bottom");
    meets(ball(90, 91), "right");
}

#[test]
fn containment_reports_the_nearest_way_out() {
    meets(ball(114, 101), "bottom");
    meets(ball(127, 104), "left");
    meets(ball(114, 104), "top bottom");
    meets(rect(0, 0, 500, 130), "bottom");
}

#[test]
fn a_rectangle_meets_itself_across_its_shorter_way() {
    meets(BRICK, "top bottom");
    assert_eq!(hit_side(ball(0, 0), ball(0, 0)), Some(sides("top bottom left right")));
}
