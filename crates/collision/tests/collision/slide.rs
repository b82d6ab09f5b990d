use carom_collision::{Moved, slide};

use super::*;

#[test]
fn an_unobstructed_mover_completes_its_motion() {
    let expected = Moved { rect: ball(7, -3), sides: sides(""), motion: by(7, -3) };
    assert_eq!(slide(ball(0, 0), by(7, -3), &[BRICK]), expected);
}

#[test]
fn seam_in_a_floor_does_not_snag() {
    let moved = slide(ball(100, 88), by(60, 5), &[BRICK, rect(140, 100, 40, 20)]);
    assert_eq!(moved, Moved { rect: ball(160, 88), sides: sides("bottom"), motion: by(60, 0) });
}

#[test]
fn landing_right_on_a_seam_does_not_snag() {
    let moved = slide(ball(124, 84), by(8, 8), &[BRICK, rect(140, 100, 40, 20)]);
    assert_eq!(moved, Moved { rect: ball(132, 88), sides: sides("bottom"), motion: by(8, 0) });
}

#[test]
fn a_pure_corner_blocks_the_horizontal() {
    let moved = slide(ball(80, 80), by(16, 16), &[BRICK]);
    assert_eq!(moved, Moved { rect: ball(88, 96), sides: sides("right"), motion: by(0, 16) });
}

#[test]
fn a_floor_and_then_a_wall_block_both_ways() {
    let moved = slide(ball(100, 80), by(90, 90), &[BRICK, rect(140, 0, 9, 100)]);
    let expected = Moved { rect: ball(128, 88), sides: sides("bottom right"), motion: by(0, 0) };
    assert_eq!(moved, expected);
}
