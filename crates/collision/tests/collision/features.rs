//! Tests of cloning a world, and of the optional `serde` and `mint` features.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::actor_properties::{any_motion, items};
use super::properties::seeded;
use super::*;

/// Moves, removes and inserts items. Returns all the results as text.
fn play(world: &mut World<Role>, moves: &[(Index, Motion)]) -> String {
    let mut log = String::new();
    for &(which, motion) in moves {
        let (key, rect, &own_role) = world.iter().nth(which.index(world.len())).unwrap();
        log += &match own_role {
            Role::Actor => format!("{:?}", world.move_actor(key, motion, role)),
            Role::Solid | Role::OneWay => format!("{:?}", world.move_solid(key, motion, role)),
            Role::Trigger => {
                let new = world.insert(rect.moved(motion), own_role);
                format!("{new:?} {:?}", world.remove(key))
            }
        };
    }
    log + &format!("{:?}", Vec::from_iter(world.iter()))
}

fn copies_of(world: &World<Role>) -> Vec<World<Role>> {
    vec![
        world.clone(),
        #[cfg(feature = "serde")]
        serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap(),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_cloned_or_serialised_world_behaves_like_the_original(items in items(), moves in vec((any::<Index>(), any_motion()), 40)) {
        let (mut world, _) = world_with(&items);
        play(&mut world, &moves[..20]);
        let copies = copies_of(&world);
        let expected = play(&mut world, &moves[20..]);
        for mut copy in copies {
            prop_assert_eq!(&play(&mut copy, &moves[20..]), &expected);
        }
    }
}

#[test]
#[cfg(feature = "serde")]
fn a_stored_key_still_works_and_a_damaged_world_is_refused() {
    let (mut world, keys) = world_with(&[(BRICK, Role::Solid); 2]);
    world.remove(keys[0]);
    let text = serde_json::to_string(&(&world, keys[1])).unwrap();
    let read = |text: &str| serde_json::from_str::<(World<Role>, Key)>(text);
    let (copy, key) = read(&text).unwrap();
    assert_eq!(copy.get(key), Some((BRICK, &Role::Solid)));
    assert_eq!(serde_json::to_string(&(&copy, key)).unwrap(), text);
    assert!(text.contains(r#""item_size":16"#), "{text}");

    let damage = [
        (r#""free_slots":[0]"#, r#""free_slots":[9]"#, "free slots"),
        (r#""free_slots":[0]"#, r#""free_slots":[0,0]"#, "free slots"),
        (r#""slot":1"#, r#""slot":0"#, "does not belong"),
        (r#""next_serial":2"#, r#""next_serial":1"#, "does not belong"),
        (r#""next_serial":2"#, r#""next_serial":18446744073709551615"#, "too large"),
    ];
    for (good, bad, cause) in damage {
        let error = read(&text.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
#[cfg(feature = "mint")]
fn a_motion_converts_to_and_from_mint() {
    let vector: mint::Vector2<i32> = by(3, -4).into();
    assert_eq!((vector.x, vector.y, Motion::from(vector)), (3, -4, by(3, -4)));
}
