use std::cmp::Ordering;

use carom_collision::{Scale, sweep, sweep_pair};

use super::*;

#[test]
fn a_rectangle_gives_its_edges_centre_and_swept_box() {
    let rectangle = rect(100, -30, 41, 21);
    assert_eq!(
        [rectangle.right(), rectangle.bottom(), rectangle.centre_x(), rectangle.centre_y()],
        [141, -9, 120, -20]
    );
    assert_eq!(rectangle.swept(by(-5, 7)), rect(95, -30, 46, 28));
    assert_eq!(rectangle.swept(by(5, -7)), rect(100, -37, 46, 28));
}

#[test]
fn touching_is_not_intruding() {
    for (x, y) in [(88, 104), (140, 104), (110, 88), (110, 120)] {
        assert!(!ball(x, y).intrudes(BRICK));
        assert!(ball(x + (110 - x).signum(), y + (104 - y).signum()).intrudes(BRICK));
    }
}

#[test]
fn sides_give_the_axis_to_bounce_or_slide_on() {
    assert_eq!(by(3, 4).reflected(sides("left")), by(-3, 4));
    assert_eq!(by(3, 4).blocked(sides("bottom")), by(3, 0));
    assert_eq!(by(3, 4).reflected(sides("left right top bottom")), by(-3, -4));
    assert_eq!(sides("top left").opposite(), sides("bottom right"));
    let all = sides("top bottom left right");
    assert_eq!(all | all, all);
    assert!(sides("top left").contains(sides("top")));
    assert!(!sides("top").contains(sides("top left")));
}

#[test]
fn contacts_of_different_motions_compare_exactly() {
    let at = |x, dx| sweep(ball(x, 104), by(dx, 0), BRICK).unwrap();
    assert_eq!(at(87, 3).cmp_time(&at(86, 6)), Ordering::Equal);
    assert_eq!(at(87, 3).cmp_time(&at(86, 5)), Ordering::Less);
    assert_eq!(at(87, 3).part_of(by(10, -10)), by(3, -3));
}

#[test]
fn two_moving_rectangles_meet_flush() {
    let [a, b] = sweep_pair((ball(0, 50), by(100, 3)), (ball(50, 0), by(3, 100))).unwrap();
    assert_eq!((a.rect, a.sides), (ball(39, 51), sides("right top")));
    assert_eq!((b.rect, b.sides), (ball(51, 39), sides("left bottom")));
    assert_eq!(sweep_pair((ball(0, 0), by(50, 0)), (ball(20, 0), by(50, 0))), None);
}

#[test]
fn tiles_that_touch_in_pixels_touch_in_units() {
    let tile = |x: f32| Scale(4).rect(x, -x, 0.3, 0.3);
    assert_eq!(
        [tile(0.0), tile(0.3), tile(0.6)],
        [rect(0, 0, 1, 1), rect(1, -1, 1, 1), rect(2, -2, 2, 1)]
    );
    assert_eq!(Scale(4).motion(-0.9, f32::NAN), by(-4, 0));
    assert_eq!(Scale(4).pixels(rect(1, -2, 3, 8)), [0.25, -0.5, 0.75, 2.0]);
}

#[test]
fn no_helper_panics_at_the_ends_of_the_range() {
    for value in [i32::MIN, i32::MAX] {
        let (far, fast) = (rect(value, value, value, value), by(value, value));
        std::hint::black_box((
            far.right(),
            far.centre_x(),
            far.centre_y(),
            far.swept(fast),
            far.intrudes(far),
        ));
        assert_eq!(far.moved(fast), far);
        assert_eq!(sweep_pair((far, fast), (far, by(!value, !value))), None);
    }
    assert_eq!(Scale(0).rect(f32::INFINITY, 1.0, f32::MAX, 1.0), Rect::default());
    assert_eq!(Scale(256).rect(f32::MIN, 0.0, f32::INFINITY, 0.0).w, i32::MAX);
}
