//! Tests that records round-trip, that damaged ones are rejected, and that rewinding and seeking
//! work.

use serde_json::{Value, json};

use super::*;
use crate::game::{Aids, Difficulty, Event, Input, Mode, Phase, Steer, Version};
use crate::level;
use crate::rng::Rng;
use crate::stress::{join_parts, random_input, split_parts};

const SAMPLE: &str = include_str!("../../tests/levels/sample.toml");

const FORMAT_1_RECORD: &[u8] = include_bytes!("../../tests/stored/v1/window.carom");

fn new_run(levels: &str) -> Run {
    let mut setup = Setup::new(Mode::Campaign, Difficulty::Normal, "Test", 0, 7);
    setup.rules.lives = 99;
    Run::new(setup, level::read(levels).unwrap().levels.into())
}

/// Plays with random input, and returns the hash before each step and after the last.
fn play_randomly(run: &mut Run, steps: u32) -> Vec<u64> {
    let mut rng = Rng::new(run.game().hash());
    let mut input = Input::default();
    let mut hashes = vec![run.game().hash()];
    for _ in 0..steps {
        input = random_input(&mut rng, run.game(), input);
        run.step(&[input]);
        hashes.push(run.game().hash());
    }
    hashes
}

fn random_record(steps: u32) -> Record {
    let mut run = new_run(SAMPLE);
    play_randomly(&mut run, steps);
    run.record()
}

#[track_caller]
fn error_message(bytes: &[u8]) -> String {
    Record::from_bytes(bytes).and_then(Playback::verify).map(drop).unwrap_err().cause
}

/// Returns a record whose header, levels or inputs have been changed, with a valid checksum.
fn forged_record(change: impl Fn(&mut [Vec<u8>])) -> Vec<u8> {
    let mut parts = split_parts(&RECORD.open(&random_record(seconds(11)).to_bytes()).unwrap().1);
    change(&mut parts);
    RECORD.seal(&join_parts(&parts))
}

/// Returns a forged record in which the header value at this JSON pointer is replaced.
fn with_header_value(pointer: &str, value: Value) -> Vec<u8> {
    forged_record(|parts| {
        let mut header: Value = serde_json::from_slice(&parts[0]).unwrap();
        *header.pointer_mut(pointer).unwrap() = value.clone();
        parts[0] = header.to_string().into();
    })
}

#[test]
fn a_record_round_trips_and_verifies() {
    for steps in [0, 1, HASH_INTERVAL_STEPS, seconds(60)] {
        let record = random_record(steps);
        assert_eq!(Record::from_bytes(&record.to_bytes()), Ok(record.clone()));
        assert_eq!(Playback::verify(record.clone()).unwrap().hash(), record.final_hash);
    }
}

#[test]
fn every_kind_of_input_round_trips_through_the_input_log() {
    let steers = [Steer::Still, Steer::Left, Steer::Right].into_iter();
    let steers =
        steers.chain((i8::MIN..=i8::MAX).map(Steer::Stick)).chain((0..3000).map(Steer::Pointer));
    let mut inputs = InputLog::new(2);
    for (step, steer) in (0_u32..).zip(steers) {
        let aids = Aids { wide_paddle: step % 7 < 3, ..Aids::default() };
        let input = Input {
            steer,
            fire: step % 2 == 0,
            swerve: step % 3 == 0,
            retry: step % 5 == 0,
            choice: (step % 4).checked_sub(1).map(|choice| choice as u8),
            aids,
        };
        let both = [input, Input { steer, ..Input::default() }];
        inputs.push(&both);
        assert_eq!(inputs.get(step), Some(both));
    }
    // Button bits that no rule reads yet are stored too.
    inputs.tracks[1].packed_inputs[9] =
        input_log::PackedInput { steer: 1, buttons: 0xfe, choice: 3 };
    let mut decoded = InputLog::new(2);
    for steps in [0..700, 700..inputs.len()] {
        decoded.decode(&inputs.encode(steps)).unwrap();
    }
    for (decoded, original) in decoded.tracks.iter().zip(&inputs.tracks) {
        assert_eq!(decoded.packed_inputs, original.packed_inputs);
    }
}

#[test]
fn a_pointer_far_past_the_wall_replays_correctly() {
    let mut run = new_run(SAMPLE);
    run.step(&[Input { steer: Steer::Pointer(u16::MAX), ..Input::default() }]);
    assert_eq!(Playback::verify(run.record()).unwrap().phase(), Phase::Serve);
}

#[test]
fn every_flipped_bit_and_every_truncation_is_refused() {
    let bytes = random_record(200).to_bytes();
    for bit in 0..8 * bytes.len() {
        let mut changed = bytes.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        assert!(Record::from_bytes(&changed).is_err(), "bit {bit}");
    }
    for cut in 0..bytes.len() {
        assert_eq!(error_message(&bytes[..cut]), "the record is cut off");
    }
    assert!(error_message(&[&bytes[..], b"\n"].concat()).contains("checksum"));
    assert_eq!(error_message(SAMPLE.as_bytes()), "not a Carom record");
}

#[test]
fn a_record_from_a_newer_version_is_refused_with_that_reason() {
    assert!(
        error_message(&RECORD.seal_as(3, b"anything"))
            .contains("newer Carom: it has format version 3")
    );
    assert!(
        error_message(&with_header_value("/rules_version", json!(4)))
            .contains("it has rules version 4")
    );
}

#[test]
fn a_header_out_of_bounds_is_refused() {
    let aids = |from, paddle_speed| json!([from, Aids { paddle_speed, ..Aids::default() }]);
    for (pointer, value) in [
        ("/setup/rules/lives", json!(0)),
        ("/setup/rules/paddle_width", json!(600)),
        ("/setup/rules/ball_speed", json!([300, 200])),
        ("/setup/rules/ball_speed", json!([300, i32::MAX])),
        ("/setup/rules/speed_rise", json!(0)),
        ("/setup/rules/bonus_speed", json!(0)),
        ("/setup/rules/help/stalled", json!(u32::MAX)),
        ("/setup/first_level", json!(u32::MAX)),
        ("/setup/rules/players", json!(0)),
        ("/setup/rules/players", json!(2)),
        ("/aids", json!([])),
        ("/aids/0", json!([aids(0, 255)])),
        ("/aids/0", json!([aids(9, 100), aids(3, 100)])),
        ("/aids/0", json!([aids(u32::MAX, 100)])),
    ] {
        let message = error_message(&with_header_value(pointer, value));
        assert_eq!(message, "the record is damaged: its header is out of bounds", "{pointer}");
    }
}

#[test]
fn a_forged_record_is_refused_with_the_step_of_the_mismatch() {
    assert!(error_message(&with_header_value("/setup/seed", json!(8))).ends_with("at step 600"));
    // The third part has a 4-byte length and then 8-byte hashes, so this changes the second hash.
    assert!(error_message(&forged_record(|parts| parts[2][4 + 8] ^= 1)).ends_with("at step 1200"));
    assert!(error_message(&with_header_value("/final_hash", json!(0))).ends_with("at step 1320"));
    let won_at_once =
        forged_record(|parts| parts[1] = b"version = 1\n[[level]]\nbricks = ''".into());
    assert!(error_message(&won_at_once).ends_with("at step 1"));
}

#[test]
fn a_small_file_that_unpacks_past_a_limit_is_refused() {
    let too_long = forged_record(|parts| parts[2] = vec![0; 4 + 4 * (MAX_STEPS as usize + 1)]);
    assert!(error_message(&too_long).contains("longer than the limit"));
    let mut parts = split_parts(&RECORD.open(FORMAT_1_RECORD).unwrap().1);
    parts[1] = vec![b'r'; 21 << 20];
    assert!(error_message(&RECORD.seal_as(1, &join_parts(&parts))).contains("more bricks"));
    assert!(error_message(&RECORD.seal_as(1, &vec![0; 65 << 20])).contains("64 MiB or less"));
}

#[test]
fn a_resumed_run_continues_exactly_like_the_original() {
    let mut run = new_run(SAMPLE);
    play_randomly(&mut run, 1000);
    let mut playback = Playback::new(run.record());
    while !playback.is_at_end() {
        playback.step().unwrap();
    }
    let mut resumed = Run::resumed(playback.finish().unwrap());
    assert_eq!(play_randomly(&mut resumed, 1000), play_randomly(&mut run, 1000));
    assert_eq!(resumed.record(), run.record());
}

#[test]
fn rewind_reaches_back_ten_seconds_and_leaves_a_record_that_verifies() {
    let mut run = new_run(SAMPLE);
    let hashes = play_randomly(&mut run, seconds(21));
    assert!(!run.flags().rewound);
    assert_eq!(run.rewind_left(), 1.0);
    for steps in [1, 1, 1, 1, 4, 1, 1, 7, 1, 1].repeat(30).into_iter().chain([40; 20]) {
        run.rewind(steps);
        assert_eq!(run.game().hash(), hashes[run.game().steps() as usize]);
    }
    assert_eq!(run.game().steps(), seconds(11));
    assert!(run.flags().rewound);
    assert_eq!(run.rewind_left(), 0.0);
    play_randomly(&mut run, seconds(6));
    let decoded = Record::from_bytes(&run.record().to_bytes()).and_then(Playback::verify);
    assert_eq!(decoded.unwrap().hash(), run.game().hash());
}

#[test]
fn rewind_undoes_a_lost_life() {
    let mut run = new_run(SAMPLE);
    run.step(&[Input { fire: true, ..Input::default() }]);
    let left = Input { steer: Steer::Left, ..Input::default() };
    while !run.step(&[left]).contains(&Event::LifeLost) {}
    run.rewind(seconds(1));
    assert_eq!(run.game().lives(), 99);
    assert_eq!(run.game().phase(), Phase::Play);
}

#[test]
fn a_replay_leaves_out_the_levels_that_its_run_did_not_reach() {
    let levels = format!("version = 1\n{}", "[[level]]\nbricks = 'ZZZZZZZZZZZZZZ'\n".repeat(9));
    let setup = Setup::new(Mode::Classic, Difficulty::Normal, "Test", 0, 7);
    let mut run = Run::new(setup, level::read(&levels).unwrap().levels.into());
    while !run.is_finished() {
        run.step(&[Input { steer: Steer::Left, fire: true, ..Input::default() }]);
    }
    assert_eq!(run.trimmed_record().levels.len(), 2);
    assert_eq!(run.record().levels.len(), 9, "a save keeps them all, to play again");
    assert_eq!(Playback::verify(run.trimmed_record()).unwrap().phase(), Phase::Over);
}

#[test]
fn seeking_reaches_the_exact_state_in_either_direction() {
    let mut run = new_run(SAMPLE);
    let hashes = play_randomly(&mut run, 3000);
    let mut playback = Playback::new(run.trimmed_record());
    for target in [2000, 5, 3000, 0, 1441, 1440, 2999] {
        playback.jump_toward(target);
        while playback.game().steps() < target {
            playback.step().unwrap();
        }
        assert_eq!(playback.game().hash(), hashes[target as usize], "{target}");
    }
    playback.jump_toward(1500);
    assert_eq!(playback.game().steps(), 1440, "from a checkpoint, not from the start");
}

#[test]
fn an_hour_of_a_pointer_that_jumps_at_random_takes_under_a_megabyte() {
    let mut record = random_record(0);
    let mut rng = Rng::new(1);
    for _ in 0..seconds(3600) {
        let steer = Steer::Pointer(rng.range(0..=2240) as u16);
        record.inputs.push(&[Input { steer, fire: rng.percent(50), ..Input::default() }]);
    }
    record.hashes = (0..3600 / 5).map(|_| rng.bits()).collect();
    assert!(record.to_bytes().len() < 1_000_000);
}

#[test]
fn the_daily_set_is_named_for_its_date() {
    assert_eq!(Mode::Daily.levels(20270105).title, "Daily 2027-01-05");
}

#[test]
fn the_records_of_version_1_replay_bit_for_bit() {
    let files: Vec<_> = std::fs::read_dir("tests/stored/v1/rules").unwrap().collect();
    assert_eq!(files.len(), 8);
    for file in files {
        let record = Record::from_bytes(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        assert_eq!(Playback::verify(record.clone()).unwrap().hash(), record.final_hash);
    }
}

#[test]
fn a_run_keeps_its_rules_version_through_continuing_rewinding_and_writing() {
    let mut playback = Playback::new(Record::from_bytes(FORMAT_1_RECORD).unwrap());
    while !playback.is_at_end() {
        playback.step().unwrap();
    }
    let mut run = Run::resumed(playback.finish().unwrap());
    play_randomly(&mut run, seconds(6));
    run.rewind(seconds(1));
    let decoded = Playback::verify(Record::from_bytes(&run.record().to_bytes()).unwrap()).unwrap();
    assert_eq!(decoded.rules().version, Version::FIRST);
    assert_eq!(decoded.hash(), run.game().hash());
    assert_eq!(new_run(SAMPLE).game().rules().version, Version::LATEST);
}

#[test]
fn two_players_are_recorded_and_replayed() {
    let mut setup = Setup::new(Mode::Campaign, Difficulty::Normal, "Test", 0, 7);
    setup.rules.players = 2;
    let mut run = Run::new(setup, level::read(SAMPLE).unwrap().levels.into());
    let mut rng = Rng::new(1);
    let mut inputs = [Input::default(); 2];
    for _ in 0..seconds(30) {
        inputs = inputs.map(|last| random_input(&mut rng, run.game(), last));
        run.step(&inputs);
    }
    let decoded = Playback::verify(Record::from_bytes(&run.record().to_bytes()).unwrap()).unwrap();
    assert_eq!(decoded.hash(), run.game().hash());
    assert!(decoded.players().iter().all(|player| player.score > 0));
}

#[test]
fn a_set_within_the_limits_gives_a_record_within_the_limits() {
    // If the record stored these levels as one set, that set would exceed the limit on TOML tokens.
    let patrols: String =
        (0..6).map(|x| format!("[[level.patrol]]\nat=[{x},3]\nmove=[0,4]\nbricks='r'\n")).collect();
    let run = new_run(&format!(
        "version=1\n{}",
        format!("[[level]]\nbricks='r'\n{patrols}").repeat(7000)
    ));
    assert_eq!(Record::from_bytes(&run.record().to_bytes()), Ok(run.record()));

    // The record does not pad short rows to the width of the grid.
    let narrow = format!("version=1\n[[level]]\ncell=[5,5]\nbricks='''\n{}'''", "r\n".repeat(72));
    assert!(new_run(&narrow).record().levels.to_bytes().len() < narrow.len() + 50);
}

#[test]
fn a_run_ends_at_the_last_step_that_the_work_limit_allows() {
    let mut run = Run::resumed(RunState { work: MAX_WORK - 100, ..new_run(SAMPLE).state() });
    play_randomly(&mut run, 200);
    assert!(run.is_finished());
    assert_eq!(run.game().steps(), 100);

    let outcome = |work| {
        let mut playback = Playback::new(run.record());
        playback.work = work;
        (0..100).try_for_each(|_| playback.step().map(drop)).map_err(|diagnostic| diagnostic.cause)
    };
    assert_eq!(outcome(MAX_WORK - 100), Ok(()));
    assert!(outcome(MAX_WORK - 99).unwrap_err().contains("past the limit"));
}

#[test]
fn bonuses_in_a_patrol_do_not_count_as_work() {
    let run = new_run(
        "version=1\n[[level]]\nbricks='r'\n[[level.patrol]]\nat=[0,2]\nbricks='r'\nbonuses='0000'",
    );
    assert_eq!(run.game().step_cost(), 2, "a ball and a brick");
}
