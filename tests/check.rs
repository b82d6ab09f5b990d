//! Tests of `carom check` on files that are easy to misread, and on files that are not level sets.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const FIXTURE_FOLDER: &str = "tests/levels/misread";

/// Runs `carom check`, asserts its exit code, and returns the JSON report and the standard error.
#[track_caller]
fn check(path: &str, exit_code: i32) -> (Value, String) {
    let result = cargo_bin_cmd!("carom").args(["check", "--json", path]).assert().code(exit_code);
    let output = result.get_output();
    let report = serde_json::from_slice(&output.stdout).unwrap();
    let messages = String::from_utf8_lossy(&output.stderr).into();
    (report, messages)
}

#[track_caller]
fn check_bytes(bytes: impl AsRef<[u8]>, exit_code: i32) -> (Value, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    check(file.path().to_str().unwrap(), exit_code)
}

fn read_fixture(name: &str) -> String {
    fs::read_to_string(format!("{FIXTURE_FOLDER}/{name}")).unwrap()
}

#[test]
fn a_code_is_found_in_an_encoded_link_and_after_text_that_looks_like_a_set() {
    let message = read_fixture("code-after-bricks-line.txt");
    let code = message.lines().last().unwrap();
    let (plain_report, _) = check_bytes(code, 0);
    for text in [
        read_fixture("code-percent-encoded-link.txt"),
        format!("Level: Fort\nBricks:\n84\nBonus: none\n{code}"),
        message.clone(),
    ] {
        let (report, _) = check_bytes(&text, 0);
        assert_eq!(report["levels"], plain_report["levels"]);
        assert_eq!(report["warnings"], json!([]));
    }
}

#[test]
fn a_second_code_and_a_comment_in_a_picture_get_warnings() {
    for (name, warning) in [
        ("code-two-first-cut.txt", "another code in the text was not opened: the code is cut off"),
        ("comment-in-picture.toml", "line 4: a picture cannot hold a comment"),
    ] {
        let path = format!("{FIXTURE_FOLDER}/{name}");
        let (report, _) = check(&path, 0);
        assert!(report["warnings"][0].as_str().unwrap().starts_with(warning), "{report}");
        let shared = cargo_bin_cmd!("carom").args(["share", &path]).assert().success();
        assert!(String::from_utf8_lossy(&shared.get_output().stderr).contains(warning));
    }
}

#[test]
fn a_file_that_is_not_a_set_is_refused_with_the_cause() {
    let message = read_fixture("code-after-bricks-line.txt");
    let without_prefix = message.split(':').next_back().unwrap();
    let cases: [(Vec<u8>, &str); 6] = [
        (read_fixture("code-lower-cased.txt").into(), "letter case has been changed"),
        (without_prefix.into(), "put \"carom1:\" before it"),
        (fs::read("tests/stored/v1/window.carom").unwrap(), "this is a record"),
        (b"GIF89a\x01\0\x01\0".into(), "this is a GIF"),
        (b"PK\x03\x04\0\0=".into(), "neither a level set nor a code"),
        (b"Eggs and milk".into(), "neither a level set nor a code"),
    ];
    for (bytes, cause) in cases {
        let (report, _) = check_bytes(bytes, 1);
        assert!(report["error"].as_str().unwrap().contains(cause), "{report}");
    }
}

#[test]
fn a_valid_theme_passes_and_each_error_in_an_invalid_theme_is_reported() {
    let path = "assets/themes/tide.toml";
    assert_eq!(
        check(path, 0).0,
        json!({ "file": path, "theme": true, "warnings": [], "levels": [] })
    );
    let faulty = "version = 1\nframe = 'gold'\n[[layer]]\nshape = 'cow'\ncolour = 'red'";
    let (report, messages) = check_bytes(faulty, 1);
    assert_eq!(report["errors"].as_array().unwrap().len(), 3);
    for fault in ["line 2: \"frame\"", "line 4: \"shape\"", "line 5: \"colour\""] {
        assert!(messages.contains(fault), "{messages}");
    }
}

#[test]
fn the_report_has_the_first_error_in_error_and_all_of_them_in_errors() {
    let (report, messages) = check_bytes("version = 1\n[[level]]\npar = 0\nbricks = 'q'", 1);
    assert_eq!(report["errors"][0], report["error"]);
    assert!(report["errors"][1].as_str().unwrap().ends_with("'q' in column 1 is not a brick"));
    assert_eq!(messages.lines().count(), 2);
}
