//! Tests of reading Carom's own format.

use super::*;

#[test]
fn every_key_is_read() {
    let set = parse_set(NATIVE);
    let [first, second] = &set.levels[..] else { panic!("two levels") };
    assert_eq!([&set.title, &first.title, &first.author], ["Échantillon", "Café", "Zoë"]);
    assert_eq!(first.hint, "Break them all.");
    assert_eq!(first.par, Some(90));
    assert_eq!(first.palette, Some(Palette::Ember));
    assert_eq!(row_symbols(first, 1), "Z?*+#%@^v<>Un[");
    assert_eq!(
        first.tiles[&Cell::at(3, 1)],
        Tile { brick: Some(Brick::Seed), bonus: Some(Bonus::Joker) }
    );

    assert_eq!(second.scale, CellScale { cell_width: 20, cell_height: 10, ball: 7 });
    assert_eq!(
        second.guardian,
        Some(Guardian { name: "Argus".into(), phases: vec![2, 3], ..Guardian::default() })
    );
    let tiles = [20, 21].map(|column| (Cell::at(column, 3), Brick::Core.into())).into();
    assert_eq!(
        second.patrols[1],
        Patrol {
            tiles,
            path: vec![Cell::at(-9, 0)],
            gait: PatrolKind::Loop,
            speed: 40,
            phase: Some(2)
        }
    );
}

#[test]
fn every_kind_of_brick_and_bonus_has_a_character() {
    use std::collections::HashSet;
    use std::mem::discriminant;

    use strum::{EnumCount, VariantArray};

    use crate::level::Effect;

    let bricks: HashSet<_> = Brick::LEGEND.iter().map(|(_, brick)| discriminant(brick)).collect();
    assert_eq!(bricks.len(), Brick::COUNT, "a brick is missing from `Brick::LEGEND`");

    let bonuses: HashSet<_> = Bonus::LEGEND.iter().map(|(_, bonus)| discriminant(bonus)).collect();
    assert_eq!(bonuses.len(), Bonus::COUNT, "a bonus is missing from `Bonus::LEGEND`");

    for &effect in Effect::VARIANTS {
        let is_listed = Bonus::LEGEND.iter().any(|&(_, bonus)| bonus == Bonus::Timed(effect));
        assert!(is_listed, "{effect:?} is missing from `Bonus::LEGEND`");
    }
}

#[test]
fn no_two_bricks_or_bonuses_share_a_character() {
    for &(symbol, brick) in Brick::LEGEND {
        assert_eq!(Brick::from_symbol(symbol), Some(brick));
        assert_eq!(brick.symbol(), symbol);
    }
    for &(symbol, bonus) in Bonus::LEGEND {
        assert_eq!(Bonus::from_symbol(symbol), Some(bonus));
        assert_eq!(bonus.symbol(), symbol);
    }
}

#[test]
fn differences_in_spacing_and_case_give_the_same_levels() {
    for (clean, typed) in [
        ("\n", "\n\n"),
        ("\n", "\n\t"),
        ("level", "LEVEL"),
        ("bricks", "Bricks"),
        ("ember", " Ember"),
        ("....\n.rr.", ".\n.rr"),
        ("j..........\n", "j\n"),
        ("j..........\n", "j.  .\n"),
        (".rr.\n'''", ".rr.'''"),
        ("'''", "\"\"\""),
    ] {
        assert_eq!(parse_set(NATIVE.replace(clean, typed)), parse_set(NATIVE), "{typed:?}");
    }
}

#[test]
fn a_hint_with_an_lbreakout_keyword_does_not_change_the_detected_format() {
    let set = parse_set("version = 1\n[[level]]\nhint = '''\nBonus: a life'''\nbricks = 'r'");
    assert_eq!(set.levels[0].hint, "Bonus: a life");
}

#[test]
fn an_error_is_reported_with_its_line() {
    for (right, wrong, message) in [
        ("version = 1", "version = 4", "line 2: this is format version 4, from a newer Carom"),
        ("version = 1", "", "line 1: \"version\" is missing"),
        ("hint", "hnit", "line 8: unknown key \"hnit\""),
        ("par = 90", "par = 90\nPAR = 9", "\"par\" is written in two ways"),
        (
            "par = 90",
            "par = '90'",
            "line 9: \"par\" must be a whole number from 1 to 3600, without quotes",
        ),
        (
            "ember",
            "amber",
            "line 10: \"palette\" cannot be \"amber\": use tide, ember, grove or void",
        ),
        ("Z?*", "Z?q", "line 13: 'q' in column 3 is not a brick"),
        ("p<}", "p<q", "line 18: 'q' in column 3 is not a bonus"),
        ("Un[", "Un[r", "line 13: this row runs past the last of the level's 14 columns"),
        ("Z?*", " ?*", "line 13: this row is not indented like the first"),
        ("[20, 10]", "[30, 10]", "line 24: a cell's width must divide 560"),
        ("[20, 10]", "[20]", "line 24: \"cell\" must be two numbers"),
        ("ball = 7", "ball = 10", "line 25: \"ball\" must be a whole number from 3 to 9"),
        ("[4, 6]", "[4, 36]", "line 37: this row is below the last of the level's 36 rows"),
        ("[12, 2]", "[22, 2]", "line 32: patrol 1 would leave the grid"),
        ("[4, 6]", "[2, 1]", "line 32: patrol 1 starts on another brick, at [2, 1]"),
        ("phase = 2", "phase = 3", "line 40: patrol 2 is for phase 3"),
        ("\"OO\"", "\"rr\"", "line 22: the guardian has no core ('O') in phase 2"),
        ("roy", "rOy", "line 5: a core needs a guardian"),
    ] {
        let actual = error_message(&NATIVE.replace(right, wrong));
        assert!(actual.contains(message), "{actual}");
    }
}

#[test]
fn an_error_in_a_special_brick_an_enemy_or_a_goal_is_reported_with_its_line() {
    let valid_set = include_str!("../../../tests/levels/toys.toml");
    for (right, wrong, message) in [
        ("doors = 3", "doors = 0", "line 9: \"doors\" must be a whole number from 1 to 600"),
        ("..r.W", "A.r.W", "line 5: there are more than two portals 'A'"),
        ("[6, 3]", "[16, 3]", "line 17: patrol 1 would leave the grid"),
        (
            "\"guard\"",
            "\"gallop\"",
            "line 18: \"gait\" cannot be \"gallop\": use loop, once or guard",
        ),
        (
            "\"dodger\"",
            "\"dog\"",
            "line 21: \"makes\" must be a brick's character, or drifter, shellback",
        ),
        ("[5, 2]", "[7, 2]", "line 21: spawner 1 reaches outside the grid"),
        ("total = 5", "total = 1000", "line 21: \"total\" must be a whole number from 1 to 999"),
        ("\"boulder\"", "\"#\"", "line 22: spawner 2 can make no core"),
        ("\"[]\"", "\"[r\"", "line 28: \"armour\" must be up to 8 shields' characters"),
        (
            "every = 2, phase = 1",
            "every = 1, phase = 1",
            "line 32: \"every\" must be a whole number from 2 to 120",
        ),
        ("every = 2, phase = 1", "every = 2, phase = 3", "line 32: attack 1 is for phase 3"),
        ("clock = { start = 20, gain = 3 }", "", "line 36: a goal needs a clock"),
        ("\"lit\"", "\"enemies\"", "line 36: this goal needs a spawner of enemies"),
    ] {
        let actual = error_message(&valid_set.replace(right, wrong));
        assert!(actual.contains(message), "{actual}");
    }
}

#[test]
fn a_truncated_file_is_reported_with_its_line() {
    for (end, message) in [
        ("[[level]]", "line 4: there is no [[level]]"),
        ("bricks = ", "line 5: \"bricks\" is missing"),
        ("%@^", "line 13: not valid TOML"),
    ] {
        let actual = error_message(NATIVE.split(end).next().unwrap());
        assert!(actual.starts_with(message), "{actual}");
    }
}

#[test]
fn a_comment_in_a_picture_is_reported_but_a_row_of_steel_and_bricks_is_not() {
    let text = |rows: &str| format!("version = 2\n[[level]]\nbricks = '''\n{rows}\n'''");
    let comment = "line 4: a picture cannot hold a comment";
    for rows in ["# sky\nrrrr", "rrrr # sky", "## my row"] {
        let warnings = parse(text(rows).as_bytes()).unwrap().warnings;
        assert_eq!(warnings.len(), 1, "{rows}");
        assert!(warnings[0].to_string().starts_with(comment), "{rows}");
    }
    for rows in ["# the top row\nrrrr", "  # sky\nrrrr", "rrrr #top"] {
        assert!(error_message(&text(rows)).starts_with(comment), "{rows}");
    }
    for rows in ["#sky", "# rrr", "# rgb #", "#..rgb", "r# rgb", "# rgb\nr r r"] {
        assert_eq!(parse(text(rows).as_bytes()).unwrap().warnings, [], "{rows}");
    }
}

#[test]
fn every_error_of_a_file_is_reported_once() {
    let text = "version = 2\n[[level]]\ncolour = 1\npar = 0\nbonus = no\npalette = ember\n\
        bricks = \"\"\"\nq\nr\nj\"\"\"\n[[level]]\ncell = [30, 10]\nbricks = 'rrrrrrrrrrrrrrrrrr'\n\
        attack = [{ throws = 'pie', every = 1 }]\n[[level]]\nbricks = 'O'\nbonus = true";
    let errors = parse_file(text.as_bytes(), "f".as_ref()).unwrap_err().list();
    let expected = [
        "line 3: unknown key \"colour\"",
        "line 4: \"par\" must be",
        "line 5: \"bonus\" must be true or false",
        "line 6: not valid TOML",
        "line 8: 'q'",
        "line 10: 'j'",
        "line 12: a cell's width",
        "line 14: \"throws\" cannot be",
        "line 14: \"every\" must be",
        "line 15: a core needs a guardian",
        "line 15: a bonus round needs a clock",
    ];
    assert_eq!(errors.len(), expected.len(), "{errors:#?}");
    for (error, start) in errors.iter().zip(expected) {
        assert!(error.starts_with(&format!("f: {start}")), "{error}");
    }
}

#[test]
fn only_the_first_twenty_errors_are_listed() {
    let errors_for = |levels: usize| {
        let text = format!("version = 1\n{}", "[[level]]\nbricks = 'q'\n".repeat(levels));
        parse_file(text.as_bytes(), "f".as_ref()).unwrap_err().list()
    };
    assert_eq!(errors_for(20).len(), 20);
    assert_eq!(errors_for(500)[20..], ["f: there are more, and only the first 20 are listed"]);
}
