//! Each level's bests and their replays, score tables, and retry.

use super::*;

fn with_two_levels() -> Memory {
    let memory = Memory::default();
    let second = "r2rgg.g2r.y.yy'''\nbonuses = '''\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\np?b?p?T?";
    memory.put("/two.toml", set_text("Two", &[("One", "...rr"), ("Two", second)]));
    memory
}

#[test]
fn each_best_has_a_replay_of_only_its_level_and_beaten_replays_are_deleted() {
    let memory = with_two_levels();
    let mut session = launch(&memory);
    let mut clears = Vec::new();
    session.play("/two.toml");
    for skill in [Skill::Novice, Skill::Full, Skill::Human].repeat(3) {
        let game = session.autoplay(skill).game();
        clears.push((game.level_totals().play_steps, game.level_score()));
        let bests = session.retry().bests_to_beat().unwrap();
        assert_eq!(Some(bests.time.steps), clears.iter().map(|&(steps, _)| steps).min());
        assert_eq!(Some(bests.score.score), clears.iter().map(|&(_, score)| score).max());
        for clear in [bests.time, bests.score] {
            let game =
                Playback::verify(session.profile.store.replay_of_clear(&clear).unwrap()).unwrap();
            assert_eq!(game.phase(), Phase::Won);
            assert_eq!(game.levels().len(), 1);
            assert_eq!(&*game.level().title, "Two");
            assert_eq!(game.run_totals().play_steps, clear.steps);
            assert_eq!(game.score(), clear.score);
        }
        let kept = memory.paths().iter().filter(|path| path.starts_with("/data/bests")).count();
        // The first level has one replay. The second has one for each best, unless they are the same.
        assert_eq!(kept, if bests.time == bests.score { 2 } else { 3 });
    }
    let (first_steps, first_score) = clears[0];
    let was_beaten =
        clears.iter().any(|&(steps, score)| steps < first_steps || score > first_score);
    assert!(was_beaten, "the test must beat a best at least once");
    let bests = session.bests_to_beat();
    session.quit();
    assert_eq!(launch(&memory).continue_latest().bests_to_beat(), bests);
}

#[test]
fn a_retried_run_is_flagged_and_still_verifies() {
    let memory = with_two_levels();
    let mut session = launch(&memory);
    session.play("/two.toml").autoplay(Skill::Full);
    assert!(!session.live().unwrap().run().flags().retried);
    let hash = session.retry().rally(99).quit();
    assert_eq!(saved_hashes(&memory), [hash]);
    assert!(saved_games(&memory)[0].runs[0].record.flags.retried);
}

#[test]
fn play_with_no_moves_has_tables_and_bests_of_its_own() {
    let mut session = launch(&with_two_levels());
    for moves in [true, false] {
        session.change_settings(|settings| settings.moves = moves);
        assert_eq!(session.play("/two.toml").game().rules().moves.is_some(), moves);
        assert_eq!(session.bests_to_beat(), None);
        assert_eq!(session.profile.store.scores().best(session.setup()), None);
        session.autoplay(Skill::Full).end_game();
        session.enter_score("Zoë");
    }
    assert_eq!(session.points_on_tables().len(), 2);
}

#[test]
fn a_run_is_compared_only_with_runs_that_began_at_the_same_level() {
    let mut session = launch(&with_two_levels());
    session.play("/two.toml").autoplay(Skill::Full).end_game();
    session.enter_score("Zoë");
    let best_from = |first_level| {
        session.profile.store.scores().best(&Setup { first_level, ..session.setup().clone() })
    };
    assert_eq!([0, 1].map(best_from), [Some(session.game().score()), None]);
}

#[test]
fn each_of_the_first_three_levels_teaches_a_move_once() {
    let mut session = launch(&Memory::default());
    for expected in [&[Lesson::Smash, Lesson::Swerve, Lesson::Strike][..], &[]] {
        session.start(NewGame::new(Mode::Campaign, &level::builtin::campaign(), 0, None));
        let mut player = Autoplayer::new(Skill::Full, Aids::default(), 1);
        let mut taught = Vec::new();
        while session.game().levels_cleared() < 4 {
            session.step(&[player.input(session.game())]);
            if let Some((lesson, _)) = session.live().unwrap().lesson() {
                taught.push(lesson);
            }
        }
        taught.dedup();
        assert_eq!(taught, expected);
    }
}

#[test]
fn a_retry_keeps_the_turn() {
    let mut session = launch(&with_wall());
    session.start(NewGame { turns: 2, ..session.game_in("/wall.toml") });
    while session.game().phase() != Phase::LifeLost {
        session.step(&[Input { steer: Steer::Left, ..SERVE }]);
    }
    assert_eq!(session.retry().idle(9).live().unwrap().turn(), 0);
}
