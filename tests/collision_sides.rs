//! The specification of `hit_side`: which side of a ball has hit a brick, and so on which axis it bounces.
//!
//! In every case the brick is the same, and a 12 × 12 ball has its top left corner somewhere near it.
//! The answer names the sides of the **ball**, so a ball that lands on the brick is hit on its bottom.
//!
//! ```text
//!        x = 100              140
//! y = 100    ┌─────────────────┐
//!            │      brick      │      y grows downward
//!     120    └─────────────────┘
//! ```

use carom::collision::{Motion, Rect, Sides, hit_side, overlaps};

const BRICK: Rect = Rect { x: 100, y: 100, w: 40, h: 20 };

#[test]
fn a_ball_that_overlaps_one_side_of_the_brick_is_hit_on_the_side_that_faces_it() {
    assert_hit(ball_at(110, 90), "bottom");
    assert_hit(ball_at(110, 118), "top");
    assert_hit(ball_at(90, 104), "right");
    assert_hit(ball_at(139, 104), "left");
}

#[test]
fn a_ball_that_overlaps_a_corner_equally_on_both_axes_is_hit_on_two_sides() {
    assert_hit(ball_at(90, 90), "bottom right");
    assert_hit(ball_at(138, 90), "bottom left");
    assert_hit(ball_at(90, 118), "top right");
    assert_hit(ball_at(138, 118), "top left");
}

#[test]
fn near_a_corner_the_axis_with_the_smaller_overlap_wins() {
    assert_hit(ball_at(91, 90), "bottom");
    assert_hit(ball_at(90, 91), "right");
}

#[test]
fn touching_a_side_is_a_hit() {
    assert_hit(ball_at(110, 88), "bottom");
    assert_hit(ball_at(110, 120), "top");
    assert_hit(ball_at(88, 104), "right");
    assert_hit(ball_at(140, 104), "left");
}

#[test]
fn touching_a_corner_is_a_hit_on_two_sides() {
    assert_hit(ball_at(88, 88), "bottom right");
    assert_hit(ball_at(140, 88), "bottom left");
    assert_hit(ball_at(88, 120), "top right");
    assert_hit(ball_at(140, 120), "top left");
}

#[test]
fn a_gap_of_one_unit_is_a_miss() {
    assert_miss(ball_at(110, 87));
    assert_miss(ball_at(110, 121));
    assert_miss(ball_at(87, 104));
    assert_miss(ball_at(141, 104));
    assert_miss(ball_at(87, 88));
}

#[test]
fn when_one_rectangle_contains_the_other_the_shortest_way_out_gives_the_side() {
    assert_hit(ball_at(114, 101), "bottom");
    assert_hit(ball_at(127, 104), "left");
    assert_hit(Rect { x: 0, y: 0, w: 500, h: 130 }, "bottom");
}

#[test]
fn ways_out_that_are_equally_short_all_count() {
    assert_hit(ball_at(114, 104), "top bottom");
    assert_hit(BRICK, "top bottom");
    assert_eq!(hit_side(ball_at(0, 0), ball_at(0, 0)), Some(sides("top bottom left right")));
}

#[test]
fn a_ball_bounces_on_the_axis_of_the_side_that_was_hit() {
    let motion = Motion::new(3, 4);
    let bounce_at = |x, y| motion.reflected(hit_side(ball_at(x, y), BRICK).unwrap());
    assert_eq!(bounce_at(110, 88), Motion::new(3, -4), "off the top of the brick");
    assert_eq!(bounce_at(88, 104), Motion::new(-3, 4), "off its left side");
    assert_eq!(bounce_at(88, 88), Motion::new(-3, -4), "off the corner between them");
}

fn ball_at(x: i32, y: i32) -> Rect {
    Rect { x, y, w: 12, h: 12 }
}

/// Returns the sides that a text such as "bottom right" names.
fn sides(names: &str) -> Sides {
    Sides {
        top: names.contains("top"),
        bottom: names.contains("bottom"),
        left: names.contains("left"),
        right: names.contains("right"),
    }
}

/// Asserts that the ball is hit on the named sides, and that the brick is hit on the opposite sides.
#[track_caller]
fn assert_hit(ball: Rect, names: &str) {
    let Sides { top, bottom, left, right } = sides(names);
    assert_eq!(hit_side(ball, BRICK), Some(Sides { top, bottom, left, right }));
    assert_eq!(
        hit_side(BRICK, ball),
        Some(Sides { top: bottom, bottom: top, left: right, right: left })
    );
    assert!(overlaps(ball, BRICK));
    assert!(overlaps(BRICK, ball));
}

#[track_caller]
fn assert_miss(ball: Rect) {
    assert_eq!(hit_side(ball, BRICK), None);
    assert_eq!(hit_side(BRICK, ball), None);
    assert!(!overlaps(ball, BRICK));
    assert!(!overlaps(BRICK, ball));
}
