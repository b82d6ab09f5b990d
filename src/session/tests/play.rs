//! Taking turns, marking runs as aided, and reloading a level file that changes.

use super::*;

#[test]
fn players_take_turns_a_life_at_a_time() {
    let mut session = launch(&with_wall());
    session.start(NewGame { turns: 3, ..session.game_in("/wall.toml") });
    let mut turns = vec![0];
    while !session.live().unwrap().is_finished() {
        session.step(&[Input { steer: Steer::Left, ..SERVE }]);
        turns.push(session.live().unwrap().turn());
    }
    turns.dedup();
    assert_eq!(turns, [0, 1, 2].repeat(5));
}

#[test]
fn seeing_the_balls_path_while_paused_marks_the_run_as_aided() {
    let toggles: [fn(&mut Session, bool); 2] = [Session::set_lens, |session, on| {
        session.change_settings(|settings| settings.aim_line = on)
    }];
    for show_path in toggles {
        let mut session = launch(&with_wall());
        session.play("/wall.toml").rally(9).pause();
        assert!(!session.live().unwrap().run().flags().aided);
        show_path(&mut session, true);
        show_path(&mut session, false);
        assert!(session.live().unwrap().run().flags().aided);
    }
}

#[test]
fn a_level_restarts_when_its_file_changes_unless_the_file_is_invalid() {
    let memory = with_wall();
    let mut session = launch(&memory);
    session.play("/wall.toml");
    // Returns the number of errors, the bricks left, and the steps since the level began.
    let mut rewrite = |text: &str| {
        memory.put("/wall.toml", text);
        session.idle(1).reload_level_if_changed();
        (session.errors().len(), session.game().bricks().left(), session.game().steps())
    };
    assert_eq!(rewrite("version = 1\n[[level]]\nbricks = 'rrr'"), (0, 3, 0));
    assert_eq!(rewrite("version = 1\n[[level]]\nbricks = 'rr"), (1, 3, 1));
    assert_eq!(rewrite("version = 1 # the same\n[[level]]\nbricks = 'rrr'"), (0, 3, 2));
}

#[test]
fn a_playtest_stores_nothing() {
    let memory = Memory::default();
    let mut session = launch(&memory);
    session.start_playtest(&level::read(&set_text("", &[("", "r")])).unwrap().levels[0]);
    session.clear_level().end_game();
    assert_eq!(session.name_request(), None);
    session.quit();
    assert!(saved_hashes(&memory).is_empty());
    assert!(launch(&memory).points_on_tables().is_empty());
}

#[test]
fn seeking_in_a_replay_stops_at_a_mismatch() {
    let mut session = launch(&with_wall());
    let mut record = session.play("/wall.toml").rally(seconds(11)).live().unwrap().run().record();
    record.setup.seed += 1;
    session.show_replay(record);
    for _ in 0..2 {
        while session.seek(seconds(11)) {}
        let Source::Replay(viewer) = session.source() else { panic!("a replay is on") };
        assert!(viewer.mismatch().is_some());
        assert_eq!(session.game().steps(), seconds(5));
    }
}
