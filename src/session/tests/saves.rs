//! When a game is saved, how much is written, and what a save never overwrites.

use super::*;
use crate::file::envelope::Envelope;
use crate::store::disk::memory::Failure;

#[test]
fn a_crash_loses_only_a_few_seconds_of_play() {
    let memory = with_wall();
    launch(&memory).play("/wall.toml").rally(seconds(11));
    assert_eq!(saved_games(&memory)[0].runs[0].game.steps(), seconds(8));
}

#[test]
fn each_mode_and_set_has_a_save_of_its_own() {
    let memory = with_wall();
    let mut session = launch(&memory);
    let mut hashes = vec![session.play("/wall.toml").rally(50).game().hash()];
    for mode in [Mode::Campaign, Mode::Classic] {
        let game = session.profile.new_game_of_mode(mode);
        session.start(game);
        hashes.insert(0, session.rally(50).game().hash());
    }
    session.quit();
    assert_eq!(saved_hashes(&memory), hashes);
}

#[test]
fn a_new_game_is_saved_beside_the_old_one_once_it_is_served() {
    let memory = with_wall();
    let first = launch(&memory).play("/wall.toml").rally(500).quit();
    let mut session = launch(&memory);
    session.play("/wall.toml").idle(seconds(9)).quit();
    assert!(
        matches!(&session.take_notices()[..], [Notice::Info(text)] if text.contains("Saved games"))
    );
    assert_eq!(saved_hashes(&memory), [first]);

    let second = launch(&memory).play("/wall.toml").rally(9).quit();
    assert_eq!(saved_hashes(&memory), [second, first]);
}

#[test]
fn an_idle_instance_never_overwrites_a_newer_save() {
    let idle_actions: [fn(&mut Session); 3] = [
        |session| session.pause(),
        |session| _ = session.idle(seconds(9)),
        |session| session.set_lens(true),
    ];
    for stay_idle in idle_actions {
        let memory = with_wall();
        launch(&memory).play("/wall.toml").rally(100).quit();
        let mut idle = launch(&memory);
        idle.continue_latest().pause();
        idle.profile.store.wait_for_writes();
        let newer = launch(&memory).continue_latest().rally(300).quit();
        stay_idle(&mut idle);
        idle.quit();
        assert_eq!(saved_hashes(&memory), [newer]);
    }
}

#[test]
fn an_idle_instance_does_not_restore_a_game_that_has_ended() {
    let memory = with_wall();
    launch(&memory).play("/wall.toml").rally(10).quit();
    let mut idle = launch(&memory);
    idle.continue_latest();
    launch(&memory).continue_latest().end_game();
    idle.quit();
    assert!(saved_hashes(&memory).is_empty());
}

#[test]
fn two_instances_that_continue_one_save_both_keep_their_game() {
    let memory = with_wall();
    launch(&memory).play("/wall.toml").rally(100).quit();
    let [mut one, mut other] = [launch(&memory), launch(&memory)];
    one.continue_latest();
    other.continue_latest();
    for _ in 0..2 {
        one.rally(seconds(5)).profile.store.wait_for_writes();
        other.rally(seconds(6)).profile.store.wait_for_writes();
    }
    let older = one.quit();
    let newer = other.quit();
    assert_eq!(saved_hashes(&memory), [newer, older]);
}

#[test]
fn an_autosave_writes_only_what_has_changed() {
    let memory = Memory::default();
    let mut session = launch(&memory);
    let game = session.profile.new_game_of_mode(Mode::Endless);
    session.start(game);
    session.rally(seconds(4)).profile.store.wait_for_writes();
    assert!(memory.bytes_written() > 100_000, "the levels are written once");
    for round in 0..45 {
        if round == 20 {
            session.quit();
            session = launch(&memory);
            session.continue_latest();
        }
        let before = memory.bytes_written();
        session.rally(seconds(4)).profile.store.wait_for_writes();
        assert!(memory.bytes_written() - before < 10_000, "round {round}");
    }
    assert_eq!([session.quit()], saved_hashes(&memory)[..]);
}

#[test]
fn a_rewind_into_an_already_saved_minute_of_input_is_saved_correctly() {
    let memory = with_wall();
    let mut session = launch(&memory);
    session.play("/wall.toml").rally(seconds(65));
    session.time_flow = TimeFlow::Rewinding;
    session.idle(seconds(8));
    session.time_flow = TimeFlow::Paused;
    assert!(session.game().steps() < seconds(60));
    assert_eq!([session.idle(seconds(5)).quit()], saved_hashes(&memory)[..]);
    let blobs = memory.paths().into_iter().filter(|path| path.extension() == Some("blob".as_ref()));
    assert_eq!(blobs.count(), 2, "one for the levels, and one for the rewritten first minute");
}

#[test]
fn continuing_replays_the_record_only_if_the_snapshot_is_lost() {
    let memory = with_wall();
    let hash = launch(&memory).play("/wall.toml").rally(seconds(9)).quit();
    let loads_in_one_step = || {
        let mut session = launch(&memory);
        let mut load = session.profile.store.saves().load(&session.profile.saves()[0]);
        matches!(load(), crate::task::TaskStep::Done(_))
    };
    assert!(loads_in_one_step());

    let save_file = only_file(&memory, "game.save");
    let bytes = memory.get(&save_file).unwrap();
    memory.put(&save_file, &bytes[..bytes.len() - 9]);
    assert!(!loads_in_one_step());
    assert_eq!(launch(&memory).continue_latest().quit(), hash);
    assert!(loads_in_one_step(), "the snapshot is written again");
}

#[test]
fn a_corrupted_save_either_loads_correctly_or_is_moved_aside() {
    let intact = with_wall();
    let hash = launch(&intact).play("/wall.toml").rally(seconds(2)).quit();
    let mut continued = 0;
    let mut moved_aside = 0;
    for path in [only_file(&intact, "game.save"), only_file(&intact, ".blob")] {
        let bytes = intact.get(&path).unwrap();
        for index in (0..bytes.len()).step_by(5) {
            let memory = intact.restarted();
            let mut changed = bytes.clone();
            changed[index] ^= 1 << (index % 8);
            memory.put(&path, changed.clone());
            let mut session = launch(&memory);
            let saves = session.profile.saves();
            let has_continued = saves.first().is_some_and(|save| session.try_continue(save));
            if has_continued {
                assert_eq!(session.game().hash(), hash);
                continued += 1;
            } else {
                assert!(session.errors()[0].contains("It is kept as"));
                assert!(
                    memory.paths().iter().any(|path| memory.get(path) == Some(changed.clone()))
                );
                moved_aside += 1;
            }
        }
    }
    assert!(continued > 0);
    assert!(moved_aside > 0);
}

#[test]
fn a_save_stays_until_its_score_is_on_disk() {
    let memory = with_wall();
    let mut session = launch(&memory);
    session.play("/wall.toml").rally(seconds(60)).end_game();
    session.profile.store.wait_for_writes();
    memory.fail_after(0, Failure::DiskFull);
    session.enter_score("Zoë").unwrap();
    assert!(session.errors()[0].starts_with("Saving failed"));
    let hash = session.quit();
    let score = session.game().score();

    let memory = memory.restarted();
    assert_eq!(saved_hashes(&memory), [hash]);
    let mut session = launch(&memory);
    session.continue_latest().end_game();
    session.enter_score("Zoë").unwrap();
    session.quit();
    assert!(saved_hashes(&memory).is_empty());
    assert_eq!(launch(&memory).points_on_tables(), [[score]]);
}

#[test]
fn a_game_that_another_instance_ended_stays_ended_when_the_first_instance_quits() {
    let memory = with_wall();
    let mut first = launch(&memory);
    first.play("/wall.toml").rally(10).pause();
    first.profile.store.wait_for_writes();
    launch(&memory).continue_latest().end_game();
    first.quit();
    assert!(saved_hashes(&memory).is_empty());
}

#[test]
fn an_automatic_serve_with_no_player_input_does_not_save_the_new_game() {
    let memory = with_wall();
    let first = launch(&memory).play("/wall.toml").rally(9).quit();
    let mut session = launch(&memory);
    session.play("/wall.toml");
    let aids = crate::game::Aids { auto_serve: true, ..SERVE.aids };
    for _ in 0..seconds(9) {
        session.step(&[Input { aids, ..Input::default() }]);
    }
    assert!(session.game().run_totals().play_steps > 0);
    session.quit();
    assert_eq!(saved_hashes(&memory), [first]);
}

#[test]
fn a_score_that_waits_for_a_name_is_entered_before_a_new_game_takes_its_place() {
    let memory = Memory::default();
    memory.put("/short.toml", set_text("Short", &[("One", "rrrrrr")]));
    let mut session = launch(&memory);
    session.play("/short.toml").clear_level().quit();
    let newer = launch(&memory).play("/short.toml").rally(9).quit();
    assert_eq!(launch(&memory).points_on_tables(), [[session.game().score()]]);
    assert_eq!(saved_hashes(&memory), [newer]);
}

#[test]
fn a_run_stays_saved_when_a_changed_level_file_restarts_it() {
    let memory = with_wall();
    let mut session = launch(&memory);
    let before = session.play("/wall.toml").rally(99).game().hash();
    memory.put("/wall.toml", set_text("Wall", &[("One", "r")]));
    session.reload_level_if_changed();
    assert_ne!(session.idle(seconds(9)).game().hash(), before);
    session.pause();
    session.profile.store.wait_for_writes();
    assert_eq!(saved_hashes(&memory), [before]);
    let after = session.rally(9).quit();
    assert_eq!(saved_hashes(&memory), [after, before]);
}

#[test]
fn a_save_from_a_newer_version_is_left_alone_and_new_games_are_saved_beside_it() {
    let memory = with_wall();
    launch(&memory).play("/wall.toml").rally(9).quit();
    let save_file = only_file(&memory, "game.save");
    let newer = Envelope { name: "save", magic: b"CAROMSAV", version: 99, limits: &[] }.seal(b"");
    memory.put(&save_file, newer.clone());
    let files = memory.paths();

    let mut session = launch(&memory);
    assert_eq!(session.profile.saves(), []);
    assert!(session.errors()[0].contains("from a newer Carom"));
    session.play("/wall.toml").rally(9).quit();
    assert_eq!(launch(&memory).profile.saves().len(), 1);
    assert_eq!(memory.get(&save_file), Some(newer));
    assert!(files.iter().all(|path| memory.get(path).is_some()));
}
