//! Tests of reading and writing both level formats, including the encodings and typing mistakes of
//! real files.

mod lbreakout;
mod native;
mod warnings;

use super::*;

const NATIVE: &str = include_str!("../../../tests/levels/sample.toml");
const LBREAKOUT: &str = include_str!("../../../tests/levels/Sample");

#[track_caller]
fn parse_set(bytes: impl AsRef<[u8]>) -> LevelSet {
    parse(bytes.as_ref()).unwrap().set
}

#[track_caller]
fn error_message(text: &str) -> String {
    parse(text.as_bytes()).map(drop).unwrap_err().to_string()
}

fn row_symbols(level: &Level, row: i16) -> String {
    let bricks = level.tiles.iter().filter(|(cell, _)| cell.row == row);
    bricks.filter_map(|(_, tile)| tile.brick).map(Brick::symbol).collect()
}

#[test]
fn every_usual_encoding_and_line_end_gives_the_same_levels() {
    for text in [NATIVE, LBREAKOUT] {
        let with_byte_order_mark = format!("\u{feff}{text}");
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let saved: [(&str, Vec<u8>); 11] = [
            ("UTF-8 with a mark", with_byte_order_mark.clone().into()),
            ("UTF-16 LE", utf16(&with_byte_order_mark, u16::to_le_bytes)),
            ("UTF-16 BE", utf16(&with_byte_order_mark, u16::to_be_bytes)),
            ("Latin-1", text.chars().map(|c| c as u8).collect()),
            ("decomposed accents", text.replace('é', "e\u{301}").into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("CRLF converted twice", text.replace('\n', "\r\r\n").into()),
            ("trailing spaces", text.replace('\n', "  \n").into()),
            ("no last line end", text.trim_end().into()),
            ("blank lines round it, and Ctrl+Z", format!("\n\n{text}\n \n\x1a").into()),
        ];
        for (how, bytes) in saved {
            assert_eq!(parse(&bytes).map(|loaded| loaded.set), Ok(parse_set(text)), "{how}");
        }
    }
}

#[test]
fn utf_16_with_no_byte_order_mark_is_refused_with_advice() {
    for text in [NATIVE, LBREAKOUT] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
            let cause = parse(&bytes).unwrap_err().cause;
            assert!(cause.contains("UTF-16 with no byte-order mark"), "{cause}");
        }
    }
}

#[test]
fn a_written_set_reads_back_the_same() {
    let mut unusual = parse_set(NATIVE);
    unusual.title = r#"''' "quoted" \ # """#.into();
    unusual.levels.push(Level::default());
    for set in [
        unusual,
        parse_set(LBREAKOUT),
        builtin::campaign(),
        builtin::classic(),
        builtin::swarm(),
        builtin::bonus_rounds(),
    ] {
        assert_eq!(parse_set(write(&set.title, &set.levels)), set);
    }
}

#[test]
fn control_characters_are_dropped_from_names() {
    let native = NATIVE.replace("Café", r"a\u001b[2J\tb\u009b\u202e\ufeff");
    let lbreakout = LBREAKOUT.replace("Café", "a\x1b[2J\tb\u{9b}\u{202e}\u{feff}");
    for text in [native, lbreakout] {
        assert_eq!(parse_set(text).levels[0].title, "a[2J b");
    }
}

#[test]
fn a_set_may_have_20_000_levels_and_no_more() {
    let level = format!("Level:\n\n\nBricks:\n{0}Bonus:\n{0}", ".\n".repeat(18));
    for (head, level, line) in
        [("", level.as_str(), 820_001), ("version=1\n", "[[level]]\nbricks='r'\n", 40_002)]
    {
        let largest_set = head.to_owned() + &level.repeat(20_000);
        assert_eq!(parse_set(&largest_set).levels.len(), 20_000);
        assert_eq!(
            error_message(&(largest_set + level)),
            format!("line {line}: more levels than the limit of 20000")
        );
    }
}

#[test]
fn input_that_exceeds_a_limit_is_refused() {
    let long = "n".repeat(MAX_TEXT_CHARS + 1);
    for (text, cause) in [
        (NATIVE.replace("Café", &long), "line 6: this text is longer than the limit of 200"),
        (LBREAKOUT.replace("Café", &long), "line 4: this text is longer than the limit of 200"),
        (format!("Level:{}", "\n".repeat(2_000_001)), "line 2000001: more lines than the limit"),
        (format!("a = [{}]", "1,".repeat(800_000)), "line 1: more TOML tokens than the limit"),
        (format!("a = {}", "[".repeat(100_000)), "line 1: not valid TOML"),
        (format!("{}b = 1", "a.".repeat(100_000)), "not valid TOML"),
        (" \n".into(), "the file is empty"),
    ] {
        assert!(error_message(&text).contains(cause), "{}", error_message(&text));
    }
}

#[test]
fn a_set_with_no_title_takes_its_files_name() {
    let loaded =
        crate::store::disk::Disk::real().load_levels("tests/levels/Sample".as_ref()).unwrap();
    assert_eq!(loaded.set.title, "Sample");
    assert_eq!(loaded.format, Format::LBreakout);
}
