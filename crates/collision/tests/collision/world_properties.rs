//! Compares `World` with a plain list and the oracle, through inserts, removals and moves.

use carom_collision::Response::{self, Bounce, Cross, Slide, Stop};
use carom_collision::{Hit, Key, Moved, World, bounce, overlaps, slide, sweep};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::properties::{any_number, any_rect, scene, seeded, small_motion, small_rect};
use super::{Motion, Rect, Sides, by, oracle, rect};

#[derive(Clone, Debug)]
enum Change {
    Insert(Rect),
    Remove(Index),
    Place(Index, Rect),
    Slide(Index, Motion),
}

/// A rectangle whose width and height vary independently, from one unit to thousands of cells.
fn mixed_rect() -> impl Strategy<Value = Rect> {
    let size = || prop_oneof![8 => 1..=9, 1 => 1..=300, 1 => 1..=30_000];
    (-150..=150, -150..=150, size(), size())
        .prop_map(|(x, y, w, h)| rect(x - w / 2, y - h / 2, w, h))
}

fn long_motion() -> impl Strategy<Value = Motion> {
    (-400..=400, -400..=400).prop_map(|(dx, dy)| by(dx, dy))
}

fn change() -> impl Strategy<Value = Change> {
    prop_oneof![
        5 => mixed_rect().prop_map(Change::Insert),
        1 => any::<Index>().prop_map(Change::Remove),
        1 => (any::<Index>(), mixed_rect()).prop_map(|(which, to)| Change::Place(which, to)),
        1 => (any::<Index>(), long_motion()).prop_map(|(which, motion)| Change::Slide(which, motion)),
    ]
}

fn cell() -> impl Strategy<Value = i32> {
    select(&[i32::MIN, 0, 1, 2, 7, 64, i32::MAX][..])
}

fn responses() -> impl Strategy<Value = Vec<Response>> {
    vec(select(&[Stop, Slide, Slide, Bounce, Bounce, Cross, Cross, Cross][..]), 12)
}

/// Applies the changes to a world and to a plain list, which should then hold the same items.
fn apply_changes(changes: &[Change], cell: i32) -> (World<()>, Vec<(Key, Rect)>) {
    let mut world = World::new(cell);
    let mut list = Vec::new();
    for change in changes {
        let count = list.len();
        match *change {
            Change::Insert(rect) => list.push((world.insert(rect, ()), rect)),
            _ if count == 0 => {}
            Change::Remove(which) => {
                let (key, _) = list.remove(which.index(count));
                assert!(world.remove(key).is_some());
            }
            Change::Place(which, to) => {
                list[which.index(count)].1 = to;
                assert!(world.place(which.get(&list).0, to));
            }
            Change::Slide(which, motion) => {
                let &(key, from) = which.get(&list);
                let others = list.iter().filter(|item| item.0 != key).map(|item| item.1);
                let expected = slide(from, motion, &Vec::from_iter(others));
                assert_eq!(world.move_item(key, motion, |_, _| Slide), Some(expected));
                list[which.index(count)].1 = expected.rect;
            }
        }
    }
    (world, list)
}

/// Returns where the mover ends, and each hit with its response.
fn travel(
    cell: i32,
    mover: Rect,
    motion: Motion,
    items: impl Iterator<Item = (Rect, Response)>,
) -> (Moved, Vec<(Hit, Response)>) {
    let mut world = World::new(cell);
    for (rect, response) in items {
        world.insert(rect, response);
    }
    let mut hits = Vec::new();
    let moved = world.travel(mover, motion, |hit, &response| {
        hits.push((hit, response));
        response
    });
    (moved, hits)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_changed_world_agrees_with_a_plain_list(
        changes in vec(change(), 0..200), cell in cell(), mover in mixed_rect(), motion in long_motion(),
    ) {
        let (world, list) = apply_changes(&changes, cell);
        let mut items = Vec::from_iter(world.iter().map(|(key, rect, ())| (key, rect)));
        items.sort_by_key(|item| item.0);
        prop_assert_eq!((world.len(), &items), (list.len(), &list));

        let keys = |is_found: &dyn Fn(Rect) -> bool| {
            Vec::from_iter(list.iter().filter(|item| is_found(item.1)).map(|item| item.0))
        };
        let point = Rect { w: 1, h: 1, ..mover };
        prop_assert_eq!(Vec::from_iter(world.overlapping(mover)), keys(&|item| overlaps(mover, item)));
        prop_assert_eq!(Vec::from_iter(world.at(point.x, point.y)), keys(&|item| oracle::inside(point, item)));

        let mut met = Vec::from_iter(list.iter().filter_map(|&(key, item)| Some((key, sweep(point, motion, item)?))));
        met.sort_by(|(_, a), (_, b)| a.cmp_time(b).then(a.sides.is_corner().cmp(&b.sides.is_corner())));
        prop_assert_eq!(Vec::from_iter(world.along(point.x, point.y, motion).map(|hit| (hit.key, hit.contact))), met);

        let rects = Vec::from_iter(list.iter().map(|item| item.1));
        prop_assert_eq!(world.travel(mover, motion, |_, _| Bounce), bounce(mover, motion, &rects));
        prop_assert_eq!(world.travel(mover, motion, |_, _| Slide), slide(mover, motion, &rects));
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_world_agrees_with_the_oracle((mover, motion, all) in scene(), cell in cell()) {
        let travel_with = |response| travel(cell, mover, motion, all.iter().map(|&item| (item, response))).0;
        prop_assert_eq!(travel_with(Slide), oracle::slide(mover, motion, &all));
        prop_assert!(oracle::bounce(mover, motion, &all).is_none_or(|expected| travel_with(Bounce) == expected));
        let free = Moved { rect: mover.moved(motion), sides: Sides::NONE, motion };
        let stopped = oracle::first_hit(mover, motion, &all).map(|(rect, sides)| Moved { rect, sides, motion: by(0, 0) });
        prop_assert_eq!(travel_with(Stop), stopped.unwrap_or(free));
        prop_assert_eq!(travel_with(Cross), free);
    }

    #[test]
    fn the_result_does_not_depend_on_cell_size_item_order_or_crossed_items(
        (mover, motion, all) in scene(), answers in responses(), cell in cell(),
    ) {
        let items = || all.iter().copied().zip(answers.iter().copied());
        let (moved, hits) = travel(4, mover, motion, items());
        prop_assert_eq!(travel(cell, mover, motion, items()), (moved, hits));
        prop_assert_eq!(travel(4, mover, motion, items().rev()).0, moved);
        prop_assert_eq!(travel(4, mover, motion, items().filter(|item| item.1 != Cross)).0, moved);
        prop_assert!(items().all(|(item, answer)| answer == Cross || !oracle::inside(moved.rect, item)));
    }

    #[test]
    fn a_slide_reports_a_crossed_item_that_it_ends_in_once((mover, _, all) in scene(), motion in small_motion(), coin in small_rect()) {
        let items = all.iter().map(|&item| (item, Slide)).chain([(coin, Cross)]);
        let (moved, hits) = travel(4, mover, motion, items);
        let coin_hits = hits.iter().filter(|&&(_, response)| response == Cross).count();
        let has_entered = oracle::inside(moved.rect, coin) && !oracle::inside(mover, coin);
        prop_assert!(coin_hits <= 1);
        if has_entered {
            prop_assert_eq!(coin_hits, 1);
        }
    }

    #[test]
    fn a_world_agrees_with_a_plain_list_on_extreme_values(
        mover in any_rect(), dx in any_number(), dy in any_number(), all in vec(any_rect(), 1..6), cell in any_number(),
    ) {
        let (world, list) = apply_changes(&Vec::from_iter(all.iter().copied().map(Change::Insert)), cell);
        let meeting = list.iter().filter(|item| overlaps(mover, item.1)).map(|item| item.0);
        prop_assert_eq!(Vec::from_iter(world.overlapping(mover)), Vec::from_iter(meeting));
        prop_assert_eq!(world.travel(mover, by(dx, dy), |_, _| Bounce), bounce(mover, by(dx, dy), &all));
        prop_assert_eq!(world.travel(mover, by(dx, dy), |_, _| Slide), slide(mover, by(dx, dy), &all));
        prop_assert_eq!(world.travel(mover, by(dx, dy), |_, _| Cross).rect, mover.moved(by(dx, dy)));
    }
}
