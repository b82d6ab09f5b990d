//! Tests of reading LBreakout's format.

use super::*;

const EMPTY_ROW: &str = "..............\n";

#[test]
fn every_brick_is_read() {
    let levels = parse_set(LBREAKOUT).levels;
    let names: Vec<_> = levels.iter().map(|level| [&*level.author, &*level.title]).collect();
    assert_eq!(names, [["Zoë", "Café"], ["", "Second"]]);
    assert_eq!([1, 2].map(|row| row_symbols(&levels[0], row)), ["#%@123?XYZ*+", "rogbymwkgbymwk"]);
    assert_eq!(levels[0].bricks().count(), 26);
    assert_eq!(levels[0].bricks_to_break(), 23);
    assert_eq!(levels[0].tiles[&Cell::at(5, 1)].bonus, Some(Bonus::Life));
    assert_eq!(
        levels[1].tiles[&Cell::at(13, 17)],
        Tile { brick: None, bonus: Some(Bonus::ExtraBall) }
    );
}

#[test]
fn differences_in_spacing_and_case_give_the_same_levels() {
    for (clean, typed) in [
        ("Version: 1.04\n", ""),
        ("Level:", "\n\nlevel : the next one"),
        ("Bricks:", "BRICKS:"),
        ("Bricks:\n", "Bricks:\n\n"),
        ("Bonus:", "\n  bonus:"),
        ("Zoë\n", "\nZoë\n\n"),
        ("JK\n", "JK\n\n"),
        ("JK\n", "JKddd\n"),
        ("dddddd....", "dddddd"),
        ("....dddddd", "  Q_dddddd"),
        ("...0+lm", "TSD0+lm"),
        (EMPTY_ROW, ".\n"),
        (EMPTY_ROW, "\n"),
        (EMPTY_ROW, "              \n"),
        ("\n", "\n\n"),
    ] {
        assert_eq!(parse_set(LBREAKOUT.replace(clean, typed)), parse_set(LBREAKOUT), "{typed:?}");
    }
}

#[test]
fn two_concatenated_files_are_read_as_one_set() {
    assert_eq!(parse_set(format!("\u{feff}{LBREAKOUT}").repeat(2)).levels.len(), 4);
}

#[test]
fn a_title_may_look_like_a_keyword() {
    assert_eq!(parse_set(LBREAKOUT.replace("Café", "Bonus: one")).levels[0].title, "Bonus: one");
}

#[test]
fn an_error_or_an_ambiguity_is_reported_with_its_line() {
    for (right, wrong, message) in [
        ("Zoë\n", "", "line 3: cannot tell whether \"Café\" is the author or the title"),
        ("Café\n", "Café\nmore\n", "line 2: expected an author and a title before"),
        ("Bricks:\n", "", "line 5: expected \"Bricks:\""),
        (EMPTY_ROW, "", "line 5: \"Bricks:\" needs 18 rows, and has 17"),
        (EMPTY_ROW, "d\nd\n", "line 5: \"Bricks:\" needs 18 rows, and has 19"),
        (EMPTY_ROW, "\n\n", "line 5: cannot tell which blank lines"),
        ("Level:\n\n", "\n", "line 24: \"Bonus:\" needs 18 rows, and has 19"),
        ("Level:", "Levle:", "line 2: expected \"Level:\", found \"Levle:\""),
    ] {
        let actual = error_message(&LBREAKOUT.replacen(right, wrong, 1));
        assert!(actual.starts_with(message), "{actual}");
    }
}

#[test]
fn a_truncated_file_is_refused_unless_it_ends_between_levels() {
    let between = LBREAKOUT.rfind("Level:").unwrap();
    let valid_lengths = [between - 1, between, LBREAKOUT.len() - 1];
    for cut in (1..LBREAKOUT.len()).filter(|cut| !valid_lengths.contains(cut)) {
        let diagnostic = parse(&LBREAKOUT.as_bytes()[..cut]).map(drop).expect_err(&cut.to_string());
        assert!(diagnostic.line.is_some(), "{diagnostic}");
    }
    let actual = error_message(&LBREAKOUT[..LBREAKOUT.len() - 30]);
    assert_eq!(actual, "line 81: the file is cut off: \"Bonus:\" on line 65 has 16 of its 18 rows");
}

#[test]
fn cells_that_lbreakout_ignores_are_dropped_with_a_warning_for_each_row() {
    let loaded = parse(include_bytes!("../../../tests/levels/misread/lbreakout-cut-rows")).unwrap();
    assert_eq!(loaded.set.levels[0].bricks().count(), 14);
    assert_eq!(
        loaded.all_warnings(1),
        [
            "line 5: this row is longer than 14 columns, so it loses 5 cells",
            "line 6: 'R' is not a brick in LBreakout's format, so this row loses 8 cells",
        ]
    );
    let padded = LBREAKOUT.replace(EMPTY_ROW, ".................  \n");
    assert_eq!(parse(padded.as_bytes()).unwrap().warnings, []);
}

#[test]
fn the_error_of_each_level_is_reported() {
    let text = LBREAKOUT.replace("Bonus:\n", "Bonus:\n.\n");
    let errors = parse_file(text.as_bytes(), "f".as_ref()).unwrap_err().list();
    let cause = "\"Bonus:\" needs 18 rows, and has 19";
    assert_eq!(errors, [24, 66].map(|line| format!("f: line {line}: {cause}")));
}
