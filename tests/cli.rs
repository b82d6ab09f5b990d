//! Tests the output and the exit codes of the commands that need no window.

use std::fs;
use std::process::Stdio;

use assert_cmd::cargo::{cargo_bin, cargo_bin_cmd};
use serde_json::{Value, json};
use tempfile::TempDir;

const SAMPLE: &str = "tests/levels/Sample";
const SEALED_AND_EMPTY_LEVELS: &str =
    "version = 1\n[[level]]\nbricks = '''r#\n##'''\n[[level]]\nbricks = '#'";

/// Runs Carom, checks its exit code, and returns its standard output and standard error.
#[track_caller]
fn carom(args: &[&str], code: i32) -> (String, String) {
    let result = cargo_bin_cmd!("carom").env_remove("DISPLAY").args(args).assert().code(code);
    let output = result.get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// Runs Carom with `--json`, and parses each line of its output.
#[track_caller]
fn reports(args: &[&str], code: i32) -> Vec<Value> {
    let (output, _) = carom(&[args, &["--json"]].concat(), code);
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Writes a temporary file, and returns its folder and its path. Dropping the folder deletes the
/// file.
fn temp_file(contents: &str) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, contents).unwrap();
    (folder, path.to_str().unwrap().into())
}

#[test]
fn check_reports_each_level() {
    let levels = json!([
        { "title": "Café", "author": "Zoë", "bricks": 26, "must_break": 23 },
        { "title": "Second", "author": "", "bricks": 6, "must_break": 6 },
    ]);
    assert_eq!(
        reports(&["check", SAMPLE], 0),
        [json!({ "file": SAMPLE, "warnings": [], "levels": levels })]
    );
    assert_eq!(
        carom(&["check", SAMPLE], 0).0,
        format!("{SAMPLE}: 2 levels, 32 bricks, 29 to break\n")
    );
}

#[test]
fn check_continues_after_a_bad_file() {
    let (_folder, bad) = temp_file("version = 1\n[[level]]\nbricks = 'q'");
    let reports = reports(&["check", &bad, "missing", "tests", SAMPLE], 1);
    assert_eq!(reports[0]["error"], format!("{bad}: line 3: 'q' in column 1 is not a brick"));
    let refused: Vec<_> = reports.iter().map(|report| report["error"].is_string()).collect();
    assert_eq!(refused, [true, true, true, false]);
}

#[test]
fn warnings_do_not_fail_a_check() {
    let (_folder, file) = temp_file(SEALED_AND_EMPTY_LEVELS);
    let expected = json!([
        "level 1: no ball can reach the brick in row 1, column 1",
        "level 2: there is nothing to break"
    ]);
    assert_eq!(reports(&["check", &file], 0)[0]["warnings"], expected);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let (_folder, titled) =
        temp_file("version = 1\n[[level]]\ntitle = \"\\u001b[2J\"\nbricks = ''");
    let (_folder, broken) = temp_file("Level:\n\x1b[2J\nBricks:\n");
    for (args, code) in
        [(["autoplay", &titled], 0), (["check", &broken], 1), (["check", "\x1b[2J"], 1)]
    {
        let (output, messages) = carom(&args, code);
        let all = output + &messages;
        assert!(all.contains("[2J"), "{all:?}");
        assert!(!all.contains('\x1b'), "{all:?}");
    }
}

#[test]
fn autoplay_plays_each_level_as_a_separate_run() {
    let all = reports(&["autoplay", SAMPLE, "--seed", "3"], 0);
    assert_eq!(all[1..], reports(&["autoplay", SAMPLE, "--seed", "3", "--level", "2"], 0));
    assert_ne!(all, reports(&["autoplay", SAMPLE, "--seed", "4"], 0));
    let first = &all[0];
    assert_eq!(json!([first["level"], first["title"], first["cleared"]]), json!([1, "Café", true]));
    assert!(["steps", "score", "lives_lost", "assists"].iter().all(|&key| first[key].is_u64()));
    assert!(first["hash"].is_string());
}

#[test]
fn autoplay_fails_on_a_level_that_it_cannot_clear_and_passes_an_empty_one() {
    let (_folder, file) = temp_file(SEALED_AND_EMPTY_LEVELS);
    let unaided = reports(&["autoplay", &file, "--no-assist"], 1);
    let outcomes: Vec<_> =
        unaided.iter().map(|level| json!([level["cleared"], level["assists"]])).collect();
    assert_eq!(outcomes, [json!([false, 0]), json!([true, 0])]);
    assert!(carom(&["autoplay", &file], 0).1.contains("level 2 has nothing to break"));
}

#[test]
fn a_record_verifies_until_it_is_changed() {
    let (_folder, record) = temp_file("");
    let played = &reports(&["autoplay", SAMPLE, "--level", "1", "--record", &record], 0)[0];
    let verified = &reports(&["replay", &record, "--verify"], 0)[0];
    for key in ["cleared", "steps", "score", "hash", "lives_lost"] {
        assert_eq!(verified.get(key), Some(&played[key]));
    }
    let mut bytes = fs::read(&record).unwrap();
    bytes[99] ^= 1;
    fs::write(&record, bytes).unwrap();
    let message = format!("carom: {record}: the record is damaged: its checksum does not match\n");
    assert_eq!(carom(&["replay", &record, "--verify"], 1), (String::new(), message));
}

#[test]
fn a_record_that_cannot_be_written_is_a_failure() {
    let (_, message) = carom(&["autoplay", SAMPLE, "--level", "2", "--record", "missing/out"], 1);
    assert!(message.starts_with("carom: missing/out: "), "{message}");
}

#[test]
fn wrong_usage_exits_with_2() {
    for args in
        [&["check"][..], &["dance"], &["autoplay", "--record", "x"], &["autoplay", "--seed", "x"]]
    {
        assert!(carom(args, 2).1.starts_with("error: "));
    }
    for level in ["0", "3"] {
        assert!(
            carom(&["autoplay", SAMPLE, "--level", level], 2).1.contains("its levels are 1 to 2")
        );
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for args in [["check", SAMPLE], ["autoplay", SAMPLE], ["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(cargo_bin!("carom"));
        let result = command.args(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((result.status.code(), &result.stderr[..]), (Some(0), &b""[..]), "{args:?}");
    }
}

#[test]
#[cfg(unix)]
fn an_endless_stream_is_refused() {
    assert!(carom(&["check", "/dev/zero"], 1).1.contains("larger than the limit of 16 MiB"));
    assert!(carom(&["replay", "--verify", "/dev/zero"], 1).1.contains("larger than the limit"));
}

/// Never change the files in `tests/stored`, because they represent the files that players already
/// have.
#[test]
fn a_run_recorded_in_the_window_verifies_with_its_hash() {
    let (output, _) = carom(&["replay", "tests/stored/v1/window.carom", "--verify", "--json"], 0);
    let actual: Value = serde_json::from_str(&output).unwrap();
    let stored: Value = serde_json::from_str(include_str!("stored/v1/window.json")).unwrap();
    for (field, value) in stored.as_object().unwrap() {
        assert_eq!(&actual[field], value, "{field}");
    }
    assert_eq!([&actual["lives_lost"], &actual["rules_version"]], [2, 1]);
}

#[test]
fn records_and_levels_of_version_1_still_play_as_they_did() {
    let records: Vec<_> = fs::read_dir("tests/stored/v1/rules").unwrap().collect();
    assert_eq!(records.len(), 8);
    for record in records {
        carom(&["replay", record.unwrap().path().to_str().unwrap(), "--verify"], 0);
    }
    let levels = &reports(&["check", "tests/stored/v1/levels.toml"], 0)[0]["levels"];
    assert_eq!([&levels[0]["bricks"], &levels[1]["bricks"]], [42, 7]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_there_is_one_clear_message() {
    let folder = TempDir::new().unwrap();
    for command in [&[][..], &["play"], &["edit"], &["replay", "tests/stored/v1/window.carom"]] {
        let (_, messages) =
            carom(&[command, &["--data-dir", folder.path().to_str().unwrap()]].concat(), 1);
        assert!(messages.starts_with("carom: cannot open a window: "), "{messages}");
        assert_eq!(messages.lines().count(), 1, "{messages}");
    }
}

#[test]
fn a_record_never_overwrites_another_kind_of_file() {
    let (folder, set) = temp_file(SEALED_AND_EMPTY_LEVELS);
    let folder = folder.path().to_str().unwrap();
    for command in ["autoplay", "play"] {
        for target in [&set, folder] {
            let args = [command, "--level", "1", "--record", target, "--data-dir", folder];
            let (output, message) = carom(&args, 1);
            assert_eq!(output, "");
            assert!(message.contains("this is not a record"), "{message}");
        }
    }
    assert_eq!(fs::read_to_string(set).unwrap(), SEALED_AND_EMPTY_LEVELS);
}

#[test]
#[cfg(unix)]
fn a_record_is_written_over_a_record_and_to_a_device_or_a_pipe() {
    let (_folder, record) = temp_file("");
    for target in [&record, &record, "/dev/null"] {
        carom(&["autoplay", SAMPLE, "--level", "2", "--record", target], 0);
    }
    let args = ["autoplay", SAMPLE, "--level", "2", "--record", "/dev/stderr"];
    assert_eq!(
        cargo_bin_cmd!("carom").args(args).output().unwrap().stderr,
        fs::read(record).unwrap()
    );
}

#[test]
fn saves_reads_each_save_and_changes_nothing() {
    let folder = TempDir::new().unwrap();
    let args = ["saves", "--data-dir", folder.path().to_str().unwrap()];
    assert!(reports(&args, 0).is_empty());

    fs::copy("tests/stored/v1/game.save", folder.path().join("game.save")).unwrap();
    let old = json!({ "mode": "campaign", "set": "Campaign", "level": 1, "score": 0, "steps": 452, "hash": "d2123cbc3077df8c", "replaced": false });
    assert_eq!(reports(&args, 0), std::slice::from_ref(&old));

    fs::create_dir_all(folder.path().join("saves/broken")).unwrap();
    fs::write(folder.path().join("saves/broken/game.save"), "CAROM").unwrap();
    let both = reports(&args, 1);
    assert_eq!(both[0], old);
    assert!(both[1]["error"].as_str().unwrap().ends_with("the save is cut off"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn the_novice_plays_with_and_without_moves_and_its_returns_are_counted() {
    let novice = ["autoplay", "--skill", "novice", "--level", "2", "--difficulty", "kids"];
    let [with, without] = [&[][..], &["--no-moves"]]
        .map(|flags| reports(&[&novice[..], flags].concat(), 0).remove(0));
    assert_ne!(with["hash"], without["hash"]);
    for report in [with, without] {
        let number = |field: &str| report[field].as_u64().unwrap();
        assert!((1..number("returns")).contains(&number("empty_returns")));
        assert!((1..number("steps")).contains(&number("last_tenth_steps")));
    }
}

/// Runs `carom share`, and writes the code to a file, wrapped and quoted as in an email.
fn emailed_code(args: &[&str]) -> (TempDir, String) {
    let (code, _) = carom(&[&["share"], args].concat(), 0);
    let lines: Vec<_> = code.as_bytes().chunks(30).map(String::from_utf8_lossy).collect();
    temp_file(&format!("Level: hard!\n```\n> {}```\nYours, Ann", lines.join("\r\n> ")))
}

#[test]
fn a_code_is_accepted_wherever_a_level_file_is() {
    let (_set_folder, set) = emailed_code(&[SAMPLE]);
    let (_level_folder, level) = emailed_code(&[SAMPLE, "--level", "2"]);
    let levels = |file: &str| reports(&["check", file], 0)[0]["levels"].clone();
    assert_eq!(levels(&set), levels(SAMPLE));
    assert_eq!(levels(&level), json!([levels(SAMPLE)[1]]));
    assert_eq!(reports(&["autoplay", &set], 0), reports(&["autoplay", SAMPLE], 0));
    assert_eq!(carom(&["share", &set], 0), carom(&["share", SAMPLE], 0));
    assert!(carom(&["replay", "--verify", &set], 1).1.contains("holds levels, and not a replay"));
    carom(&["share", SAMPLE, "--level", "3"], 2);
    carom(&["autoplay", SAMPLE, "--level", "1", "--record", &set], 1);
}

#[test]
fn a_code_of_a_replay_verifies_as_its_record_does() {
    let (_folder, new) = temp_file("");
    carom(&["autoplay", SAMPLE, "--mode", "coop", "--level", "2", "--record", &new], 0);
    for record in [&new, "tests/stored/v1/window.carom"] {
        let (_folder, code) = emailed_code(&[record]);
        assert_eq!(reports(&["replay", &code], 0), reports(&["replay", record], 0));
        assert!(carom(&["check", &code], 1).1.contains("holds a replay, and not levels"));
    }
    assert!(carom(&["play", &new], 1).1.contains("cannot be raced"));
}

#[test]
fn a_voyage_code_plays_its_seed_with_one_player_or_two() {
    let (_folder, code) = emailed_code(&["--voyage", "9"]);
    let hash = |args: &[&str]| {
        // The novice soon loses on Hard, which keeps the test quick.
        let args =
            [&["autoplay", "--skill", "novice", "--difficulty", "hard", "--json"], args].concat();
        let output = cargo_bin_cmd!("carom").args(args).output().unwrap().stdout;
        serde_json::from_slice::<Value>(&output).unwrap()["hash"].clone()
    };
    let alone = hash(&[&code]);
    assert_eq!(alone, hash(&["--mode", "voyage", "--seed", "9"]));
    assert_ne!(alone, hash(&[&code, "--coop"]));
}

#[test]
fn a_voyages_report_has_its_build_and_its_stages() {
    let options = ["autoplay", "--json", "--mode", "voyage", "--skill", "novice", "--seed", "3"];
    let output = cargo_bin_cmd!("carom").args(options).output().unwrap().stdout;
    let report: Value = serde_json::from_slice(&output).unwrap();
    let stages = report["stages"].as_array().unwrap();
    let sum = |key: &str| stages.iter().map(|stage| stage[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!(
        json!([sum("steps"), sum("lives_lost")]),
        json!([report["steps"], report["lives_lost"]])
    );
    assert!(stages[4]["guardian"].is_null());
    assert!(stages[4]["title"].is_string());
    assert!(["old_pincer", "the_sea_serpent"].contains(&stages[5]["guardian"].as_str().unwrap()));
    assert!((1..=8).contains(&report["build"].as_array().unwrap().len()));
    assert!((1..=12).contains(&report["most_pickups"].as_u64().unwrap()));
    assert_eq!(report["lives_left"] == 0, report["cleared"] == false);
}

#[test]
fn a_set_with_a_code_in_a_comment_is_read_as_a_set_even_if_invalid() {
    let (code, _) = carom(&["share", SAMPLE], 0);
    let (_folder, file) = temp_file(&format!("# {code}version = 1\n[[level]]\nbricks = 'r'"));
    assert_eq!(reports(&["check", &file], 0)[0]["levels"][0]["bricks"], 1);
    let (_folder, file) = temp_file(&format!("# {code}version = 1\n[[level]]\nbricks = 'q'"));
    assert!(carom(&["check", &file], 1).1.contains("line 4: 'q'"));
}

#[test]
fn a_set_pasted_from_chat_is_read_and_its_errors_have_the_right_line_numbers() {
    let message = |brick| {
        format!("Look:\n```toml\nversion\u{a0}= 1\n[[level]]\nbricks = '{brick}'\n```\nBye")
    };
    let (_good_folder, good) = temp_file(&message('r'));
    let (_bad_folder, bad) = temp_file(&message('q'));
    carom(&["check", &good], 0);
    assert!(carom(&["check", &bad], 1).1.contains("line 5: 'q'"));
}

#[test]
fn a_match_reports_its_goals_and_its_winner() {
    let report = &reports(&["autoplay", "--mode", "versus", "--level", "1"], 0)[0];
    let [bottom, top] = [0, 1].map(|end| report["goals"][end].as_u64().unwrap());
    assert_eq!(report["winner"], if bottom > top { "bottom" } else { "top" });
}

/// Returns the difficulty, the mode and whether the set is built in, as `replay --verify` reports them.
fn labels(record: &str) -> Value {
    let report = &reports(&["replay", record, "--verify"], 0)[0];
    json!([report["difficulty"], report["mode"], report["built_in"]])
}

#[test]
fn a_replay_reports_only_the_labels_that_match_its_rules_and_levels() {
    for (record, expected) in [
        ("tests/records/kids-run-labelled-hard.carom", json!(["custom", "campaign", true])),
        ("tests/stored/v1/window.carom", json!(["normal", "campaign", true])),
        ("tests/stored/v2/rules/campaign-25.carom", json!(["kids", "campaign", true])),
        ("tests/stored/v2/rules/toys.carom", json!(["normal", "campaign", false])),
    ] {
        assert_eq!(labels(record), expected, "{record}");
    }
    let (_folder, new) = temp_file("");
    let options = ["--level", "2", "--mode", "guardians", "--difficulty", "easy", "--record", &new];
    carom(&[&["autoplay", SAMPLE], &options[..]].concat(), 0);
    assert_eq!(labels(&new), json!(["easy", "custom", false]));
}

#[test]
fn the_daily_is_the_voyage_of_its_date() {
    let (_folder, record) = temp_file("");
    let play = |mode| {
        let options =
            ["--mode", mode, "--seed", "20270105", "--skill", "novice", "--record", &record];
        let output = cargo_bin_cmd!("carom").args(["autoplay", "--json"]).args(options).output();
        serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap()
    };
    let voyage = play("voyage");
    let daily = play("daily");
    assert!(daily["upgrades"].is_array());
    assert_ne!(daily["hash"], voyage["hash"]);
    assert_eq!(labels(&record), json!(["normal", "voyage", true]));
}

#[test]
fn the_daily_refuses_conflicting_options_and_a_seed_that_is_not_a_date() {
    let refusals = [
        (&[SAMPLE][..], "takes no FILE"),
        (&["tests/stored/v1/window.carom"], "takes no FILE"),
        (&["missing"], "takes no FILE"),
        (&["--level", "1"], "takes no --level"),
        (&["--difficulty", "normal"], "takes no --difficulty"),
        (&["--no-moves"], "takes no --no-moves"),
        (&["--coop"], "takes no --coop"),
        (&["--seed", "7"], "7 is not a date"),
        (&["--seed", "20270229"], "20270229 is not a date"),
    ];
    for command in ["play", "autoplay"] {
        for (options, cause) in refusals {
            let (_, message) = carom(&[&[command, "--mode", "daily"], options].concat(), 2);
            assert!(message.contains(cause), "{message}");
        }
    }
}

#[test]
fn endless_with_a_date_as_its_seed_plays_what_the_old_daily_did() {
    // The last release wrote this with `--mode daily` and the options below.
    let old = &reports(&["replay", "tests/records/old-daily.carom", "--verify"], 0)[0];
    let options = ["--seed", "20270105", "--level", "3", "--skill", "novice"];
    let new = &reports(&[&["autoplay", "--mode", "endless"], &options[..]].concat(), 0)[0];
    for key in ["steps", "score", "hash"] {
        assert_eq!(new.get(key), Some(&old[key]));
    }
}

#[test]
#[cfg(unix)]
fn a_record_never_replaces_the_file_that_is_being_played() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| format!("{}/{name}", folder.path().display());
    let bytes = fs::read("tests/stored/v2/rules/toys.carom").unwrap();
    fs::write(path("run"), &bytes).unwrap();
    fs::create_dir(path("folder")).unwrap();
    std::os::unix::fs::symlink("run", path("link")).unwrap();
    std::os::unix::fs::symlink("..", path("folder/up")).unwrap();
    for (file, target) in [
        ("run", "run"),
        ("run", "./run"),
        ("run", "link"),
        ("link", "run"),
        ("run", "folder/up/run"),
    ] {
        let args = [&path(file), "--record", &path(target), "--data-dir", &path("folder")];
        let (_, message) = carom(&[&["play"], &args[..]].concat(), 1);
        assert!(message.contains("this is the record being played"), "{message}");
        let (_, message) = carom(&[&["autoplay", "--level", "1"], &args[..]].concat(), 1);
        assert!(message.contains("holds a replay, and not levels"), "{message}");
        assert_eq!(fs::read(path("run")).unwrap(), bytes);
    }
}

#[test]
fn export_and_import_move_a_data_folder_and_refuse_other_files() {
    let (folder, other_file) = temp_file("my diary");
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [old, new, backup] = ["old", "new", "backup"].map(path);
    fs::create_dir(&old).unwrap();
    fs::copy("tests/stored/v1/game.save", path("old/game.save")).unwrap();

    assert!(carom(&["export", &other_file, "--data-dir", &old], 1).1.contains("not a backup"));
    assert_eq!(fs::read_to_string(&other_file).unwrap(), "my diary");
    assert!(
        carom(&["import", &other_file, "--data-dir", &new], 1).1.contains("not a Carom backup")
    );
    assert!(!fs::exists(&new).unwrap());

    for _ in 0..2 {
        carom(&["export", &backup, "--data-dir", &old], 0);
        carom(&["import", &backup, "--data-dir", &new], 0);
        let saves = reports(&["saves", "--data-dir", &new], 0);
        assert_eq!(saves, reports(&["saves", "--data-dir", &old], 0));
        assert_eq!(saves.len(), 1);
    }
}

#[test]
fn a_voyages_code_plays_as_its_seed_does_and_the_command_line_overrides_its_options() {
    let (_folder, code) = temp_file(&carom(&["share", "--voyage", "7"], 0).0);
    let play = |options: &[&str]| {
        let hard =
            ["autoplay", "--skill", "novice", "--json", "--difficulty", "hard", "--no-moves"];
        cargo_bin_cmd!("carom").args(hard).args(options).output().unwrap().stdout
    };
    let from_code = play(&[&code]);
    assert!(!from_code.is_empty());
    assert_eq!(from_code, play(&["--mode", "voyage", "--seed", "7"]));
}
