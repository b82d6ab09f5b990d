//! Scores, replays and achievements go to the player who earned them.

use super::*;

fn player_name_in_replay(path: &Path, memory: &Memory) -> String {
    Record::load(&memory.disk(), path).unwrap().setup.name_at(0)
}

#[test]
fn entering_a_score_puts_the_name_on_its_replay_and_its_bests() {
    let memory = Memory::default();
    let mut session = launch(&memory);
    for (name, extra_bricks) in [("Ann", 0), ("Bob", 7)] {
        memory.put("/short.toml", set_text(name, &[(name, &"r".repeat(6 + extra_bricks))]));
        let old_bests = memory.disk().list("/data/bests".as_ref()).unwrap();
        session.play("/short.toml").clear_level().end_game();
        let id = session.enter_score(name).unwrap();
        session.profile.store.wait_for_writes();

        assert_eq!(session.record().unwrap().setup.name_at(0), name);
        assert_eq!(
            player_name_in_replay(format!("/data/replays/{id:016x}.carom").as_ref(), &memory),
            name
        );
        let mut bests = memory.disk().list("/data/bests".as_ref()).unwrap();
        bests.retain(|path| !old_bests.contains(path));
        let names: Vec<_> = bests.iter().map(|path| player_name_in_replay(path, &memory)).collect();
        assert_eq!(names, [name]);
    }
}

#[test]
fn a_replay_that_an_earlier_release_stored_is_shown_under_the_name_of_its_score() {
    let session = launch(&with_version_1());
    let entry = &session.profile.store.scores().tables[0].entries[0];
    assert_eq!(session.profile.store.replay_of(entry).unwrap().setup.name_at(0), entry.name);
}

#[test]
fn a_second_instance_sees_the_scores_and_stars_of_the_first() {
    let memory = with_wall();
    let [mut first, mut second] = [launch(&memory), launch(&memory)];
    second.play("/wall.toml").score_a_brick();
    first.play("/wall.toml").rally(seconds(30)).end_game();
    assert!(first.game().score() > second.game().score());
    first.enter_score("Ann").unwrap();
    first.profile.store.wait_for_writes();
    second.end_game();
    assert_eq!(second.name_request().unwrap().place, 1);

    memory.put("/short.toml", set_text("Short", &[("One", "rrrrrr")]));
    first.play("/short.toml").clear_level().profile.store.wait_for_writes();
    second.profile.refresh();
    assert_eq!(second.profile.store.progress(), first.profile.store.progress());
    assert_eq!(second.profile.store.logbook().lifetime.levels, 1);
}

/// Returns a disk with a level that takes long enough to clear for the meter to fill twice.
fn with_strikes() -> Memory {
    let memory = Memory::default();
    let rows = "33333333333333\n".repeat(5);
    memory.put("/strikes.toml", format!("version = 1\n[[level]]\nbricks = '''\n{rows}'''"));
    memory
}

impl Session {
    /// Plays as the autoplayer does, until a strike.
    fn strike(&mut self) -> &mut Session {
        let mut player = Autoplayer::new(Skill::Full, Aids::default(), 1);
        while !self.game().events().iter().any(|event| matches!(event, Event::Struck(_))) {
            assert!(self.step(&[player.input(self.game())]).is_some());
        }
        self
    }

    fn has_earned(&self, id: &str) -> bool {
        self.profile.store.logbook().achievements.contains_key(id)
    }
}

#[test]
fn a_strike_that_is_rewound_does_not_count_toward_an_achievement() {
    let mut session = launch(&with_strikes());
    session.play("/strikes.toml").strike();
    session.time_flow = TimeFlow::Rewinding;
    assert_eq!(session.idle(9).game().level_counts().strikes, 0);
    session.time_flow = TimeFlow::Paused;
    session.strike().end_game_with_suggested_names();
    assert!(!session.has_earned("strikes"));
}

#[test]
fn progress_toward_an_achievement_is_saved() {
    let memory = with_strikes();
    launch(&memory).play("/strikes.toml").strike().idle(1).quit();
    let mut session = launch(&memory);
    session.continue_latest().strike().end_game_with_suggested_names();
    assert!(session.has_earned("strikes"));
}

#[test]
fn players_who_take_turns_do_not_share_progress_toward_an_achievement() {
    let mut session = launch(&with_strikes());
    session.start(NewGame { turns: 2, ..session.game_in("/strikes.toml") });
    session.strike();
    while session.live().unwrap().turn() == 0 {
        session.step(&[Input { steer: Steer::Left, ..SERVE }]);
    }
    session.strike().end_game_with_suggested_names();
    assert!(!session.has_earned("strikes"));
}
