//! Random actors and solids, compared with the slow reference and checked for their invariants.

use carom_collision::ActorOptions;
use carom_collision::Role::{Actor, OneWay, Solid, Trigger};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::oracle::inside;
use super::properties::{seeded, small_motion, small_rect};
use super::*;

pub fn any_role() -> impl Strategy<Value = Role> {
    select(&[Solid, Solid, OneWay, Actor, Actor, Trigger][..])
}

pub fn items() -> impl Strategy<Value = Vec<(Rect, Role)>> {
    vec((small_rect(), any_role()), 1..12)
}

/// Motions from none to thousands of times the size of an item.
pub fn any_motion() -> impl Strategy<Value = Motion> {
    let distance = || prop_oneof![2 => Just(0), 5 => -3..=3, 2 => -12..=12, 1 => -9000..=9000];
    (distance(), distance()).prop_map(|(dx, dy)| by(dx, dy))
}

fn options() -> impl Strategy<Value = ActorOptions> {
    (0..3, 0..3, 0..3, any::<bool>()).prop_map(|(step_up, snap_down, nudge, drop_through)| {
        ActorOptions {
            step_up,
            snap_down,
            nudge,
            nudge_sides: Sides::ALL,
            drop_through,
            escape_limit: None,
        }
    })
}

fn solids_around(actor: Rect, world: &World<Role>) -> Vec<Key> {
    let solids = world.iter().filter(|&(_, rect, &role)| role == Solid && inside(actor, rect));
    solids.map(|(key, ..)| key).collect()
}

fn without_solids_around(actor: Rect, mut items: Vec<(Rect, Role)>) -> Vec<(Rect, Role)> {
    items.retain(|&(rect, role)| role != Solid || !inside(actor, rect));
    items
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn an_actor_ends_where_the_oracle_does(actor in small_rect(), motion in small_motion(), items in items()) {
        let items = without_solids_around(actor, items);
        let (mut world, keys) = world_with(&items);
        let key = world.insert(actor, Actor);
        let moved = world.move_actor(key, motion, role).unwrap();
        prop_assert_eq!(moved.rect, actor_oracle::move_actor(actor, motion, &items));

        let is_ground = |&(rect, role): &(Rect, Role)| matches!(role, Solid | OneWay) && actor_oracle::stands_on(moved.rect, rect);
        prop_assert_eq!(moved.ground, items.iter().position(is_ground).map(|index| keys[index]));
        for (&(rect, role), key) in items.iter().zip(keys) {
            let must_be_reported = role == Trigger && (inside(actor, rect) || inside(moved.rect, rect));
            let may_be_reported = role == Trigger && inside(actor.swept(motion), rect);
            if moved.triggers.contains(&key) {
                prop_assert!(may_be_reported);
            } else {
                prop_assert!(!must_be_reported);
            }
        }
    }

    #[test]
    fn an_actor_leaves_solids_by_the_shortest_way(actor in small_rect(), solids in vec(small_rect(), 0..25)) {
        let (mut world, _) = world_with(&Vec::from_iter(solids.iter().map(|&solid| (solid, Solid))));
        let key = world.insert(actor, Actor);
        let moved = world.move_actor(key, by(0, 0), role).unwrap();
        let way = actor.motion_to(moved.rect);
        let length = (!moved.stuck).then_some(way.dx * way.dx + way.dy * way.dy);
        prop_assert_eq!(length, actor_oracle::shortest_escape(actor, &solids));
    }

    #[test]
    fn a_solid_that_moves_along_an_axis_does_what_the_oracle_does(
        solid in small_rect(), own_role in select(&[Solid, OneWay][..]), actor in small_rect(),
        distance in -15..=15, is_vertical in any::<bool>(), others in items(),
    ) {
        prop_assume!(!inside(actor, solid));
        let motion = if is_vertical { by(0, distance) } else { by(distance, 0) };
        let others = without_solids_around(actor, others);
        let (mut world, _) = world_with(&others);
        let solid_key = world.insert(solid, own_role);
        let key = world.insert(actor, Actor);
        let is_crushed = world.move_solid(solid_key, motion, role).unwrap().crushed.contains(&key);
        let expected = actor_oracle::move_solid((solid, own_role), motion, actor, &others);
        prop_assert_eq!((world.get(key).unwrap().0, is_crushed), expected);
    }

    /// The oracle's unit steps only approximate a diagonal line, so the scene is magnified until
    /// the error is small. The solid and the other items are then moved off the grid, so that they
    /// cannot meet the actor exactly at a corner.
    #[test]
    fn a_solid_that_moves_diagonally_does_nearly_what_the_oracle_does(
        solid in small_rect(), own_role in select(&[Solid, OneWay][..]), actor in small_rect(),
        direction in select(vec![by(1, 1), by(1, -1), by(-1, 1), by(-1, -1), by(2, -1), by(-1, 2)]),
        distance in 1..8, others in items(),
    ) {
        const SCALE: i32 = 100;
        let magnified = |r: Rect| rect(r.x * SCALE, r.y * SCALE, r.w * SCALE, r.h * SCALE);
        let solid = magnified(solid).moved(by(13, 0));
        let actor = magnified(actor);
        prop_assume!(!inside(actor, solid));
        let motion = direction * distance * SCALE;
        let others = others.into_iter().map(|(other, role)| (magnified(other).moved(by(41, 31)), role));
        let others = without_solids_around(actor, others.collect());
        let (mut world, _) = world_with(&others);
        let solid_key = world.insert(solid, own_role);
        let key = world.insert(actor, Actor);
        let is_crushed = world.move_solid(solid_key, motion, role).unwrap().crushed.contains(&key);
        let (expected, is_expected_crushed) = actor_oracle::move_solid((solid, own_role), motion, actor, &others);
        let error = expected.motion_to(world.get(key).unwrap().0);
        prop_assert!(error.dx.abs() <= 3, "{:?}", error);
        prop_assert!(error.dy.abs() <= 3, "{:?}", error);
        prop_assert_eq!(is_crushed, is_expected_crushed);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_actor_ends_in_a_solid_unreported_or_moves_further_than_a_solid(
        items in items(), moves in vec((any::<Index>(), any_motion(), options()), 1..30),
    ) {
        let (mut world, keys) = world_with(&items);
        for (which, motion, options) in moves {
            let key = *which.get(&keys);
            if *world.get(key).unwrap().1 == Actor {
                let moved = world.move_actor_with(key, motion, options, role).unwrap();
                prop_assert_eq!(solids_around(moved.rect, &world).is_empty(), !moved.stuck);
                continue;
            }
            let before = world.clone();
            let crushed = world.move_solid(key, motion, role).unwrap().crushed;
            for (actor, rect, _) in world.iter().filter(|&(.., &role)| role == Actor) {
                let start = before.get(actor).unwrap().0;
                let moved = start.motion_to(rect);
                prop_assert!((motion.dx.min(0)..=motion.dx.max(0)).contains(&moved.dx));
                prop_assert!((motion.dy.min(0)..=motion.dy.max(0)).contains(&moved.dy));
                // An actor that began inside a solid was put there by the scene, or was reported earlier.
                if solids_around(start, &before).is_empty() {
                    let allowed = if crushed.contains(&actor) { vec![key] } else { vec![] };
                    prop_assert!(solids_around(rect, &world).iter().all(|solid| allowed.contains(solid)));
                }
            }
        }
    }
}
