//! Levels that cannot be cleared get warnings. Levels that only look impossible get none.

use super::*;

fn warnings_of(text: &str) -> Vec<String> {
    parse_set(text).levels[0].warnings().into_iter().map(|warning| warning.message).collect()
}

fn read_unclearable_level(name: &str) -> String {
    let path = format!("tests/levels/unclearable/{name}.toml");
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Returns the first warning for a level. Spaces separate the rows of `bricks` and `bonuses`.
fn first_warning(bricks: &str, bonuses: &str) -> Option<String> {
    let [bricks, bonuses] = [bricks, bonuses].map(|rows| rows.replace(' ', "\n"));
    let text =
        format!("version = 1\n[[level]]\nbricks = '''{bricks}'''\nbonuses = '''{bonuses}'''");
    warnings_of(&text).into_iter().next()
}

#[test]
fn enclosed_bricks_and_empty_levels_get_warnings() {
    assert_eq!(
        first_warning("r# #.", "").unwrap(),
        "no ball can reach the brick in row 1, column 1"
    );
    assert_eq!(
        first_warning(".rr# ###", "").unwrap(),
        "no ball can reach 2 bricks, the first in row 1, column 2"
    );
    assert_eq!(first_warning("#%@^", "").unwrap(), "there is nothing to break");
}

#[test]
fn every_way_to_reach_a_brick_is_considered() {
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
        ("a strike", "r# ##g", ". ..S", true),
        ("a switch that can be hit", "r#S D#", "", true),
        ("a switch that a bomb presses", "r#S# D##*", "", true),
        ("a portal from outside", "rA# ###A", "", true),
        ("two portals that are both sealed in", "rAA# ####", "", false),
        ("a loose brick that steel holds", "#W# #r# ###", "", false),
        ("a loose brick that falls", "##### #...# #.W.# #...# #.r.# #####r", "", true),
        ("the aftershock from a bumper", "UUQ", "", true),
    ] {
        assert_eq!(first_warning(bricks, bonuses).is_none(), reachable, "{how}");
    }
}

#[test]
fn an_unpaired_portal_or_door_and_an_impossible_goal_get_warnings() {
    let goal = |keys| {
        format!("bricks = 'rrrr'\nclock = {{ start = 9 }}\ngoal = {{ counts = 'bricks', {keys} }}")
    };
    for (keys, warning) in [
        ("bricks = 'rA'".into(), Some("the portal 'A' has no twin")),
        ("bricks = 'rdS'".into(), Some("the door 'd' has no switch 's'")),
        (goal("phases = [2, 3]"), Some("the goal takes 5 bricks, and at most 4 can be broken")),
        (goal("phases = [2], crowd = 4"), Some("4 bricks fail the goal, and 4 stand at the start")),
        (goal("phases = [4], crowd = 5"), None),
    ] {
        assert_eq!(
            warnings_of(&format!("version = 2\n[[level]]\n{keys}")).first().map(String::as_str),
            warning
        );
    }
}

#[test]
fn each_unclearable_level_gets_warnings_that_name_the_cause() {
    let too_few_enemies = "the goal takes 2 enemies, and at most 0 can be beaten";
    let cases: [(&str, &[&str]); 13] = [
        ("ceiling-goal-under-steel", &["no ball can reach the ceiling, which the goal counts"]),
        ("crowd-with-patrol", &["5 bricks fail the goal, and 8 stand at the start"]),
        ("enemies-goal-above-total", &["the goal takes 10 enemies, and at most 5 can be beaten"]),
        (
            "enemies-goal-boulders",
            &["spawner 1 makes boulders, which cannot be beaten", too_few_enemies],
        ),
        (
            "enemy-spawner-no-room",
            &["spawner 1 has no room that a ball can reach", too_few_enemies],
        ),
        (
            "goal-phase-patrol-short",
            &["in phase 1, the goal takes 6 bricks, and at most 3 can be broken"],
        ),
        (
            "guardian-in-steel-patrol",
            &[
                "no ball can reach a core of the guardian",
                "in moving group 1, no ball can reach 2 bricks, the first in row 5, column 2",
            ],
        ),
        (
            "lit-loose",
            &[
                "nothing holds the loose bricks, so they fall before they can be hit",
                "the goal takes 3 bricks, and at most 0 can be broken",
            ],
        ),
        (
            "loose-floating",
            &[
                "nothing holds the loose bricks, so they fall at the serve and the level clears itself",
            ],
        ),
        (
            "once-too-fast",
            &["moving group 1 goes once, and fails the level before a ball can get to it"],
        ),
        (
            "patrol-brick-in-steel",
            &["in moving group 1, no ball can reach the brick in row 5, column 2"],
        ),
        (
            "spawner-slow",
            &[
                "the spawners are too slow: the goal takes 10, and the clock runs out after at most 4",
            ],
        ),
        (
            "switch-behind-own-door",
            &[
                "no ball can reach the switch 'S', so the door 'D' never opens",
                "no ball can reach 6 bricks, the first in row 2, column 3",
            ],
        ),
    ];
    for (name, expected) in cases {
        assert_eq!(warnings_of(&read_unclearable_level(name)), expected, "{name}");
    }
}

#[test]
fn a_level_that_is_one_change_away_from_an_unclearable_one_gets_no_warning() {
    for (name, wrong, right) in [
        ("ceiling-goal-under-steel", "##############", "#############r"),
        ("ceiling-goal-under-steel", "##############", "######^#######"),
        ("crowd-with-patrol", "crowd = 5", "crowd = 9"),
        ("enemies-goal-above-total", "total = 5", "total = 10"),
        ("enemies-goal-boulders", "total = 8", "[[level.spawner]]\nmakes = 'brute'\nat = [0, 0]"),
        ("enemy-spawner-no-room", "size = [1, 1]", "size = [1, 2]"),
        ("enemy-spawner-no-room", ".....###", ".....rrr"),
        ("enemy-spawner-no-room", ".....###", ".....#.#"),
        ("goal-phase-patrol-short", "[6, 2]", "[3, 6]"),
        ("goal-phase-patrol-short", "\n.\n", "\nggg\n"),
        ("goal-phase-patrol-short", "\nrrr\n", "\nrr+\n"),
        ("guardian-in-steel-patrol", "#OO#", "#OO2"),
        // A level with a guardian needs only its cores to be reachable.
        ("guardian-in-steel-patrol", "#OO#", "#r#O"),
        ("lit-loose", "..WWWWWW", ".#WWWWWW"),
        ("lit-loose", ".\n.\n..W", "..W"),
        ("loose-floating", "..W", ".rW"),
        ("loose-floating", ".\n.\n", "r\n.\n"),
        ("once-too-fast", "speed = 400", "speed = 1"),
        ("once-too-fast", "\"once\"", "\"loop\""),
        // The patrol waits at the brick that blocks it.
        ("once-too-fast", "\n.\n", "\n.\n.\n.\n.\n#\n"),
        ("patrol-brick-in-steel", "#r#", "#rr"),
        ("patrol-brick-in-steel", "#r#\n###", "#r#\n##*"),
        ("spawner-slow", "start=30", "start=80"),
        ("spawner-slow", "start=30", "start=30,gain=6"),
        ("spawner-slow", "every=8", "every=0"),
        ("switch-behind-own-door", "DDDDDDDDDDDDDD", "DDDDDDDDDDDDDS"),
        ("switch-behind-own-door", "DDDDDDDDDDDDDD", "DDDDDDDDDDDDD."),
    ] {
        let text = read_unclearable_level(name);
        assert!(text.contains(wrong), "{name} lacks {wrong:?}");
        assert_eq!(warnings_of(&text.replace(wrong, right)), [""; 0], "{name} with {right:?}");
    }
}

#[test]
fn impossible_guardians_goals_and_patrols_get_warnings() {
    let level = |keys: &str| format!("version = 2\n[[level]]\nclock = {{ start = 60 }}\n{keys}");
    let fully_armoured = "bricks = 'Or'\nguardian = { phases = [1, 1], armour = ['', '#'] }";
    let sealed = r#"bricks = "r#g\n##""#;
    let under_steel =
        "bricks = \".\\n.\\n##############\"\npatrol = [{ move = [5, 0], bricks = 'r' }]";
    for (keys, expected) in [
        (fully_armoured.into(), Some("in phase 2, the guardian has armour on every side, and nothing knocks it off")),
        (fully_armoured.replace("] }", "], crack = 5 }"), None),
        (format!("{fully_armoured}\nbonuses = '.m'"), None),
        (format!("{sealed}\ngoal = {{ counts = 'bricks', phases = [2] }}"), Some("the goal takes 2 bricks, and at most 1 can be broken")),
        (format!("{sealed}\ngoal = {{ counts = 'bricks', phases = [1] }}"), None),
        (format!("{sealed}\ngoal = {{ counts = 'lit', phases = [1] }}"), Some("no ball can reach the brick in row 1, column 1")),
        (under_steel.into(), Some("in moving group 1, no ball can reach the brick in row 1, column 1")),
        (
            "bricks = ''\ngoal = { counts = 'bricks', phases = [9] }\nspawner = [{ makes = 'r', at = [3, 3], every = 1 }]".into(),
            Some("the goal takes 9 bricks, and at most 8 can be broken"),
        ),
    ] {
        assert_eq!(warnings_of(&level(&keys)).first().map(String::as_str), expected, "{keys}");
    }
}

#[test]
fn what_a_part_drops_or_throws_can_get_through_armour() {
    let warnings = |keys: &str| {
        warnings_of(&format!(
            "version = 3\n[[level]]\nbricks = '.'\nguardian = {{ phases = [5] }}\npart = [\
            {{ name = 'heart', at = [280, 60], size = [60, 40], damage = 1, armour = ['#'] }},\
            {{ name = 'arm', at = [100, 60], size = [40, 40], health = 1, {keys} }}]"
        ))
    };
    assert!(warnings("drops = '+'")[0].contains("armour on every side"));
    assert_eq!(warnings("drops = 'm'"), [""; 0]);
    assert_eq!(warnings("attack = { throws = 'rock', every = 5 }"), [""; 0]);
}

#[test]
fn built_in_levels_get_no_warning() {
    let built_in = [
        builtin::campaign(),
        builtin::bonus_rounds(),
        builtin::classic(),
        builtin::swarm(),
        builtin::arenas(),
    ];
    for set in built_in.into_iter().chain((1..=3).map(endless::generate)) {
        assert_eq!(set.warnings(usize::MAX).collect::<Vec<_>>(), [""; 0], "{}", set.title);
    }
}
