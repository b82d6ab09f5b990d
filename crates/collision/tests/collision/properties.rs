//! Random scenes, small and crowded so that seams, corners and ties are common.

use carom_collision::{Moved, bounce, hit_side, overlaps, slide, sweep};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Motion, Rect, Sides, by, opposite, oracle, rect};

type Response = fn(Rect, Motion, &[Rect]) -> Moved;
const RESPONSES: [Response; 2] = [slide, bounce];

pub fn small_rect() -> impl Strategy<Value = Rect> {
    (-7..=6, -7..=6, 1..=5, 1..=5).prop_map(|(x, y, w, h)| rect(x, y, w, h))
}

pub fn small_motion() -> impl Strategy<Value = Motion> {
    (-12..=12, -12..=12).prop_map(|(dx, dy)| by(dx, dy))
}

/// A mover, its motion, and obstacles that it does not start in.
pub fn scene() -> impl Strategy<Value = (Rect, Motion, Vec<Rect>)> {
    (1..=3, 1..=3, small_motion(), vec(small_rect(), 0..12)).prop_map(
        |(w, h, motion, mut obstacles)| {
            let mover = rect(0, 0, w, h);
            obstacles.retain(|&obstacle| !oracle::inside(mover, obstacle));
            (mover, motion, obstacles)
        },
    )
}

pub fn any_number() -> impl Strategy<Value = i32> {
    prop_oneof![any::<i32>(), -3..=3, i32::MIN..=i32::MIN + 3, i32::MAX - 3..=i32::MAX]
}

pub fn any_rect() -> impl Strategy<Value = Rect> {
    [(); 4].map(|()| any_number()).prop_map(|[x, y, w, h]| rect(x, y, w, h))
}

/// A reflection of a scene, which must not change what happens in it.
#[derive(Clone, Copy)]
enum Mirror {
    LeftRight,
    UpDown,
    Diagonal,
}

impl Mirror {
    fn moved(self, Moved { rect: r, sides: s, motion: m }: Moved) -> Moved {
        let (rect, sides, motion) = match self {
            Mirror::LeftRight => (
                Rect { x: -r.x - r.w, ..r },
                Sides { left: s.right, right: s.left, ..s },
                by(-m.dx, m.dy),
            ),
            Mirror::UpDown => (
                Rect { y: -r.y - r.h, ..r },
                Sides { top: s.bottom, bottom: s.top, ..s },
                by(m.dx, -m.dy),
            ),
            Mirror::Diagonal => (
                rect(r.y, r.x, r.h, r.w),
                Sides { top: s.left, bottom: s.right, left: s.top, right: s.bottom },
                by(m.dy, m.dx),
            ),
        };
        Moved { rect, sides, motion }
    }

    fn scene(self, mover: Rect, motion: Motion, obstacles: &[Rect]) -> (Rect, Motion, Vec<Rect>) {
        let seen = |rect| self.moved(Moved { rect, sides: Sides::default(), motion });
        (seen(mover).rect, seen(mover).motion, obstacles.iter().map(|&o| seen(o).rect).collect())
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1976),
        failure_persistence: None,
        max_global_rejects: cases,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn sweep_agrees_with_the_oracle(a in small_rect(), motion in small_motion(), b in small_rect()) {
        let contact = sweep(a, motion, b).map(|contact| (contact.rect, contact.sides));
        prop_assert_eq!(contact, oracle::first_hit(a, motion, &[b]));
    }

    #[test]
    fn slide_agrees_with_the_oracle((mover, motion, obstacles) in scene()) {
        prop_assert_eq!(slide(mover, motion, &obstacles), oracle::slide(mover, motion, &obstacles));
    }

    #[test]
    fn bounce_agrees_with_the_oracle_unless_wedged((mover, motion, obstacles) in scene()) {
        if let Some(expected) = oracle::bounce(mover, motion, &obstacles) {
            prop_assert_eq!(bounce(mover, motion, &obstacles), expected);
        }
    }

    #[test]
    fn a_mover_never_ends_inside_an_obstacle((mover, motion, obstacles) in scene()) {
        for respond in RESPONSES {
            let end = respond(mover, motion, &obstacles).rect;
            prop_assert!(!obstacles.iter().any(|&obstacle| oracle::inside(end, obstacle)));
        }
    }

    #[test]
    fn a_mover_never_escapes_through_the_thinnest_walls((mover, motion, mut obstacles) in scene(), speed in 1..1_000_000) {
        obstacles.extend([rect(-9, -8, 1, 16), rect(8, -8, 1, 16), rect(-8, -9, 16, 1), rect(-8, 8, 16, 1)]);
        for respond in RESPONSES {
            let end = respond(mover, by(motion.dx * speed, motion.dy * speed), &obstacles).rect;
            prop_assert!(end.x >= -8);
            prop_assert!(end.y >= -8);
            prop_assert!(end.x + end.w <= 8);
            prop_assert!(end.y + end.h <= 8);
        }
    }

    #[test]
    fn the_order_of_obstacles_never_matters((mover, motion, obstacles) in scene(), turn in 0..12_usize) {
        let mut other = obstacles.clone();
        other.rotate_left(turn.min(obstacles.len()));
        other.reverse();
        for respond in RESPONSES {
            prop_assert_eq!(respond(mover, motion, &obstacles), respond(mover, motion, &other));
        }
    }

    #[test]
    fn mirrored_input_gives_a_mirrored_result((mover, motion, obstacles) in scene()) {
        for mirror in [Mirror::LeftRight, Mirror::UpDown, Mirror::Diagonal] {
            let (mirrored_mover, mirrored_motion, others) = mirror.scene(mover, motion, &obstacles);
            prop_assert_eq!(bounce(mirrored_mover, mirrored_motion, &others), mirror.moved(bounce(mover, motion, &obstacles)));
            // At a corner `slide` always blocks the horizontal axis, so swapping the axes changes its result.
            if !matches!(mirror, Mirror::Diagonal) {
                prop_assert_eq!(slide(mirrored_mover, mirrored_motion, &others), mirror.moved(slide(mover, motion, &obstacles)));
            }
        }
    }

    #[test]
    fn magnifying_a_sweep_keeps_its_time(a in small_rect(), m in small_motion(), b in small_rect()) {
        const FACTOR: i32 = (1 << 29) / 12;
        let large = |r: Rect| rect(r.x * FACTOR, r.y * FACTOR, r.w * FACTOR, r.h * FACTOR);
        let small = sweep(a, m, b).map(|contact| contact.time());
        let large = sweep(large(a), by(m.dx * FACTOR, m.dy * FACTOR), large(b)).map(|contact| contact.time());
        let factor = i64::from(FACTOR);
        prop_assert_eq!(large, small.map(|(done, total)| (done * factor, total * factor)));
    }

    #[test]
    fn extreme_values_never_panic(
        a in any_rect(), dx in any_number(), dy in any_number(), obstacles in vec(any_rect(), 1..6),
    ) {
        prop_assert_eq!(hit_side(a, obstacles[0]), hit_side(obstacles[0], a).map(opposite));
        if let Some(contact) = sweep(a, by(dx, dy), obstacles[0]) {
            prop_assert!(overlaps(contact.rect, obstacles[0]));
        }
        for respond in RESPONSES {
            let end = respond(a, by(dx, dy), &obstacles).rect;
            prop_assert_eq!((end.w, end.h), (a.w, a.h));
        }
    }
}
