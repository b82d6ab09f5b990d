use carom_collision::{BroadPhase, Moved, Trip, bounce, slide};
use proptest::prelude::*;

use super::properties::{scene, seeded};
use super::*;

struct List<'a>(&'a [Rect]);

impl BroadPhase for List<'_> {
    type Id = usize;

    fn near(&self, _: Rect, _: Motion, mut visit: impl FnMut(usize, Rect)) {
        for (index, &rect) in self.0.iter().enumerate() {
            visit(index, rect);
        }
    }
}

/// Returns where the mover ends, and the index of each obstacle that it hit.
fn run_trip(
    mover: Rect,
    motion: Motion,
    all: &[Rect],
    respond: fn(&mut Trip, Sides),
) -> (Moved, Vec<usize>) {
    let mut trip = Trip::new(mover, motion);
    let mut hits = Vec::new();
    let mut log = Vec::new();
    while trip.advance(&List(all), &mut hits) {
        log.extend(hits.iter().map(|&(index, _)| index));
        respond(&mut trip, hits.iter().fold(Sides::NONE, |all, (_, contact)| all | contact.sides));
    }
    (trip.moved(), log)
}

#[test]
fn a_wedged_mover_hits_each_obstacle_once() {
    let at = |(x, y)| rect(x, y, 9, 9);
    for pair in [[(-9, 0), (9, 0)], [(0, -9), (0, 9)], [(-9, -9), (9, 9)]] {
        assert_eq!(run_trip(at((0, 0)), by(3, 2), &pair.map(at), Trip::bounce).1, [1, 0]);
    }
}

#[test]
fn a_trip_whose_hits_get_no_response_still_ends() {
    let (moved, log) = run_trip(ball(110, 0), by(0, 500), &[BRICK], |_, _| {});
    assert_eq!((moved.rect, log.len()), (ball(110, 88), 1024));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_trip_agrees_with_slide_and_bounce((mover, motion, all) in scene()) {
        prop_assert_eq!(run_trip(mover, motion, &all, Trip::bounce).0, bounce(mover, motion, &all));
        prop_assert_eq!(run_trip(mover, motion, &all, Trip::slide).0, slide(mover, motion, &all));
    }
}
