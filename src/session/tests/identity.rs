//! Stars and scores stay with their level and set through edits, and never move to another.

use super::*;

const ONE: (&str, &str) = ("One", "rrrrrr");
const TWO: (&str, &str) = ("Two", "........gggggg");
const THREE: (&str, &str) = ("Three", "....bbbbbb");
const MINE: &str = "/data/levels/mine.toml";
const OTHER: &str = "/data/levels/other.toml";

/// Returns a disk on which the first level of "Mine" has been cleared, and a score entered.
fn with_first_level_cleared(levels: &[(&str, &str)]) -> Memory {
    let memory = Memory::default();
    memory.put(MINE, set_text("Mine", levels));
    let mut session = launch(&memory);
    session.play(MINE).clear_level().end_game();
    session.enter_score("Zoë").unwrap();
    memory
}

/// Returns which levels of a file have stars in the library, and whether the set has a best score.
fn progress_of(memory: &Memory, path: &str) -> (Vec<bool>, bool) {
    let mut session = launch(memory);
    let mut library = Library::open(&mut session.profile);
    while library.is_loading() {
        library.poll(&mut session.profile);
    }
    let set = library.sets.iter().find(|set| set.file.as_deref() == Some(path.as_ref())).unwrap();
    session.play(path);
    let has_stars = set.stars.iter().map(Option::is_some).collect();
    let has_best_score = session.profile.store.scores().best(session.setup()).is_some();
    (has_stars, has_best_score)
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
        let memory = with_first_level_cleared(&[ONE, TWO, THREE]);
        memory.put(MINE, set_text(title, levels));
        let expected = (0..levels.len()).map(|index| index == starred).collect();
        assert_eq!(progress_of(&memory, MINE), (expected, true), "{levels:?}");
    }
}

#[test]
fn stars_of_a_deleted_level_skip_similar_levels_and_return_when_it_is_restored() {
    let lookalike = ("Two", "rrrrrrr");
    let memory = with_first_level_cleared(&[ONE, lookalike]);
    memory.put(MINE, set_text("Mine", &[lookalike]));
    assert_eq!(progress_of(&memory, MINE).0, [false]);
    memory.put(MINE, set_text("Mine", &[lookalike, ONE]));
    assert_eq!(progress_of(&memory, MINE).0, [false, true]);
}

#[test]
fn a_set_is_recognised_under_another_file_name_and_title() {
    let memory = with_first_level_cleared(&[ONE, TWO]);
    memory.disk().remove(MINE.as_ref()).unwrap();
    memory.put(OTHER, set_text("Renamed", &[TWO, THREE, ONE]));
    assert_eq!(progress_of(&memory, OTHER), (vec![false, false, true], true));
    let session = launch(&memory);
    assert_eq!(
        session.profile.store.progress().label(&session.profile.store.scores().tables[0].set),
        "Renamed"
    );
}

#[test]
fn two_sets_with_the_same_title_share_no_stars_scores_or_saves() {
    let memory = with_first_level_cleared(&[ONE, TWO]);
    memory.put(OTHER, set_text("Mine", &[THREE, TWO]));
    assert_eq!(progress_of(&memory, OTHER), (vec![false, false], false));
    assert_eq!(progress_of(&memory, MINE), (vec![true, false], true));

    let mut session = launch(&memory);
    session.play(MINE).rally(9).play(OTHER).rally(9).quit();
    let label = |save: &SaveInfo| session.profile.store.progress().label(&save.set);
    let labels: Vec<_> = launch(&memory).profile.saves().iter().map(label).collect();
    assert_eq!(labels, ["Mine (other.toml)", "Mine (mine.toml)"]);
}

#[test]
fn two_instances_never_give_two_sets_one_id() {
    let memory = Memory::default();
    memory.put(MINE, set_text("Mine", &[ONE]));
    memory.put(OTHER, set_text("Mine", &[TWO]));
    let [mut one, mut other] = [launch(&memory), launch(&memory)];
    assert_ne!(one.play(MINE).setup().set, other.play(OTHER).setup().set);
}

#[test]
fn a_file_with_a_built_in_sets_title_does_not_affect_that_set() {
    let memory = Memory::default();
    memory.put(MINE, set_text("Campaign", &[ONE]));
    let mut session = launch(&memory);
    session.play(MINE).clear_level();
    let campaign = session.profile.new_game_of_mode(Mode::Campaign);
    assert_eq!(campaign.first_level, 0);
    session.start(campaign);
    session.rally(9).pause();
    assert!(session.profile.saves().iter().all(|save| !save.is_replaced));
}

#[test]
fn an_edited_copy_and_its_original_both_keep_their_stars() {
    let memory = with_first_level_cleared(&[ONE, TWO]);
    memory.put(OTHER, memory.get(MINE).unwrap());
    assert_eq!(progress_of(&memory, OTHER), (vec![true, false], true));
    memory.put(OTHER, set_text("Fork", &[THREE, ONE]));
    assert_eq!(progress_of(&memory, OTHER), (vec![false, true], false));
    assert_eq!(progress_of(&memory, MINE), (vec![true, false], true));
}
