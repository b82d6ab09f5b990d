//! Stars and scores follow their level and set, and go to no other.

use super::*;

const ONE: (&str, &str) = ("One", "rrrrrr");
const TWO: (&str, &str) = ("Two", "........gggggg");
const THREE: (&str, &str) = ("Three", "....bbbbbb");
const MINE: &str = "/data/levels/mine.toml";
const OTHER: &str = "/data/levels/other.toml";

/// A disk on which the first level of "Mine" has been cleared, and a score entered.
fn played(levels: &[(&str, &str)]) -> Memory {
    let memory = Memory::default();
    memory.put(MINE, set_text("Mine", levels));
    let mut session = launch(&memory);
    session.play(MINE).clear_level().end_game();
    session.enter_score("Zoë").unwrap();
    memory
}

/// Which of a file's levels have stars, as the browser shows it, and whether the set has a best score.
fn standing(memory: &Memory, path: &str) -> (Vec<bool>, bool) {
    let mut session = launch(memory);
    let mut library = session.open_library();
    while library.is_filling() {
        session.fill_library(&mut library);
    }
    let set = library.sets.iter().find(|set| set.file.as_deref() == Some(path.as_ref())).unwrap();
    session.play(path);
    (
        set.stars.iter().map(Option::is_some).collect(),
        session.store.scores().best(session.setup()).is_some(),
    )
}

#[test]
fn stars_follow_a_level_through_each_kind_of_edit() {
    for (title, levels, starred) in [
        ("Mine", &[THREE, TWO, ONE][..], 2),
        ("Renamed", &[TWO, ("Uno", ONE.1), THREE], 1),
        ("Mine", &[("Two", ONE.1), ("One", TWO.1)], 0),
        ("Mine", &[TWO, ("One", "y.y.y.y")], 1),
        ("Mine", &[TWO, ("Uno", "rrrrrrr")], 1),
    ] {
        let memory = played(&[ONE, TWO, THREE]);
        memory.put(MINE, set_text(title, levels));
        let expected = (0..levels.len()).map(|index| index == starred).collect();
        assert_eq!(standing(&memory, MINE), (expected, true), "{levels:?}");
    }
}

#[test]
fn a_deleted_levels_stars_go_to_no_lookalike_and_come_back_with_it() {
    let lookalike = ("Two", "rrrrrrr");
    let memory = played(&[ONE, lookalike]);
    memory.put(MINE, set_text("Mine", &[lookalike]));
    assert_eq!(standing(&memory, MINE).0, [false]);
    memory.put(MINE, set_text("Mine", &[lookalike, ONE]));
    assert_eq!(standing(&memory, MINE).0, [false, true]);
}

#[test]
fn a_set_is_known_under_another_file_name_and_title() {
    let memory = played(&[ONE, TWO]);
    memory.disk().remove(MINE.as_ref()).unwrap();
    memory.put(OTHER, set_text("Renamed", &[TWO, THREE, ONE]));
    assert_eq!(standing(&memory, OTHER), (vec![false, false, true], true));
    let session = launch(&memory);
    assert_eq!(session.store.progress().label(&session.store.scores().tables[0].set), "Renamed");
}

#[test]
fn two_sets_of_one_title_share_nothing() {
    let memory = played(&[ONE, TWO]);
    memory.put(OTHER, set_text("Mine", &[THREE, TWO]));
    assert_eq!(standing(&memory, OTHER), (vec![false, false], false));
    assert_eq!(standing(&memory, MINE), (vec![true, false], true));

    let mut session = launch(&memory);
    session.play(MINE).rally(9).play(OTHER).rally(9).quit();
    let label = |save: &SaveInfo| session.store.progress().label(&save.set);
    let labels: Vec<_> = launch(&memory).saves().iter().map(label).collect();
    assert_eq!(labels, ["Mine (other.toml)", "Mine (mine.toml)"]);
}

#[test]
fn two_copies_of_the_game_never_give_two_sets_one_id() {
    let memory = Memory::default();
    memory.put(MINE, set_text("Mine", &[ONE]));
    memory.put(OTHER, set_text("Mine", &[TWO]));
    let [mut one, mut other] = [launch(&memory), launch(&memory)];
    assert_ne!(one.play(MINE).setup().set, other.play(OTHER).setup().set);
}

#[test]
fn a_file_cannot_take_the_place_of_a_built_in_set() {
    let memory = Memory::default();
    memory.put(MINE, set_text("Campaign", &[ONE]));
    let mut session = launch(&memory);
    session.play(MINE).clear_level();
    let campaign = session.game_of(Mode::Campaign);
    assert_eq!(campaign.first_level, 0);
    session.start(campaign);
    session.rally(9).pause();
    assert!(session.saves().iter().all(|save| !save.is_replaced));
}

#[test]
fn a_copy_that_is_changed_keeps_its_stars_and_leaves_the_original_its_own() {
    let memory = played(&[ONE, TWO]);
    memory.put(OTHER, memory.get(MINE).unwrap());
    assert_eq!(standing(&memory, OTHER), (vec![true, false], true));
    memory.put(OTHER, set_text("Fork", &[THREE, ONE]));
    assert_eq!(standing(&memory, OTHER), (vec![false, true], false));
    assert_eq!(standing(&memory, MINE), (vec![true, false], true));
}
