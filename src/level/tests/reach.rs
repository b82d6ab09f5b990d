//! Warnings of bricks that no ball can reach.

use super::*;

/// The warning for a level whose rows spaces part.
fn warning(bricks: &str, bonuses: &str) -> Option<String> {
    let [bricks, bonuses] = [bricks, bonuses].map(|rows| rows.replace(' ', "\n"));
    let text =
        format!("version = 1\n[[level]]\nbricks = '''{bricks}'''\nbonuses = '''{bonuses}'''");
    set_of(text).levels[0].warning()
}

#[test]
fn sealed_bricks_and_empty_levels_are_warned_of() {
    assert_eq!(warning("r# #.", "").unwrap(), "no ball can reach the brick in row 1, column 1");
    assert_eq!(
        warning(".rr# ###", "").unwrap(),
        "no ball can reach 2 bricks, the first in row 1, column 2"
    );
    assert_eq!(warning("#%@^", "").unwrap(), "there is nothing to break");
}

#[test]
fn every_way_in_is_counted() {
    for (how, bricks, bonuses, reachable) in [
        ("through bricks", "r# 3#", "", true),
        ("a bomb across a corner", "r# #*", "", true),
        ("stone", "r# %g", "", false),
        ("stone, with an energy ball", "r# %g", ". .m", true),
        ("an energy ball that is sealed in too", "r# %g", "m", false),
        ("an explosive ball across a corner", "r# #g", ". .*", true),
        ("an energy ball from a grown brick", "r#.+ %#", "....m", true),
        ("a gate that leads in", "r# ^#", "", true),
        ("a gate that leads out", "r# v#", "", false),
        ("a shield open above", ". U", "", true),
        ("a shield open only to the ceiling", "U", "", false),
    ] {
        assert_eq!(warning(bricks, bonuses).is_none(), reachable, "{how}");
    }
}

#[test]
fn a_lone_toy_and_a_goal_that_cannot_be_met_are_warned_of() {
    let goal = |keys| {
        format!("bricks = 'rrrr'\nclock = {{ start = 9 }}\ngoal = {{ counts = 'bricks', {keys} }}")
    };
    for (keys, warning) in [
        ("bricks = 'rA'".into(), Some("the portal 'A' has no twin")),
        ("bricks = 'rdS'".into(), Some("the door 'd' has no switch 's'")),
        (goal("phases = [2, 3]"), Some("the goal takes 5 bricks, and there are 4")),
        (goal("phases = [2], crowd = 4"), Some("4 bricks fail the goal, and 4 stand at the start")),
        (goal("phases = [4], crowd = 5"), None),
    ] {
        assert_eq!(
            set_of(format!("version = 2\n[[level]]\n{keys}")).levels[0].warning().as_deref(),
            warning
        );
    }
}
