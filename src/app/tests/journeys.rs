//! Complete user flows, from the title screen to a score, a save or a level, and back.

use super::*;

#[test]
fn a_finished_game_enters_the_score_table_and_its_replay_gives_the_same_score() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.click("Arcade").click("Classic").scores_a_brick();
    // Keep moving left and serving, until every life is lost.
    while !tester.shows("What is your name?") {
        tester.press(KeyCode::Left).press(KeyCode::Space);
    }
    let score = tester.app.session.game().score();
    tester.wait_until_ready().type_in("Zo^e").press(KeyCode::Enter);
    tester.click("Scores").wait_for_text("Classic").wait_for_text("Zoê");
    tester.quit();

    let mut tester = Tester::at_title(&memory);
    assert!(!tester.shows("Continue"), "the game is over");
    tester
        .click("Records")
        .click("Zoê")
        .wait_for_text("Slower")
        .press(KeyCode::End)
        .wait_for_text("Game over");
    assert_eq!(tester.app.session.game().score(), score);
}

#[test]
fn a_game_continues_after_a_quit_in_the_same_state_and_paused() {
    let memory = Memory::default();
    let hash = Tester::at_title(&memory).starts_campaign().scores_a_brick().quit();
    let mut tester = Tester::at_title(&memory);
    tester.wait_for_text("Campaign").click("Continue").wait_for_text("Paused");
    assert_eq!(tester.app.session.game().hash(), hash);
    assert!(tester.until(|tester| tester.request.unwrap().idle).shows("Paused"));
    tester.click("Resume").until(|tester| tester.app.session.game().hash() != hash);
}

#[test]
fn playing_another_set_keeps_the_campaigns_save() {
    let memory = with_wall();
    let campaign = Tester::at_title(&memory).starts_campaign().scores_a_brick().quit();
    let mut tester = Tester::at_title(&memory);
    tester.click("Arcade");
    tester.click("Level sets");
    tester.type_in("gatehouse great");
    tester.click("1  Gatehouse");
    tester.scores_a_brick();
    tester.press(KeyCode::P).click("Save and leave").wait_for_text("Great Wall");
    tester.click("Saved games").wait_for_text("Great Wall");
    tester.click("Campaign");
    tester.click("Continue").wait_for_text("Paused");
    assert_eq!(tester.app.session.game().hash(), campaign);
}

#[test]
fn a_level_is_edited_tested_and_saved_and_later_changes_are_recovered_after_a_quit() {
    let memory = Memory::default();
    let saved_bricks = || {
        let bytes = memory.get("/data/levels/mine.toml").unwrap();
        crate::level::parse(&bytes).unwrap().set.levels[0].bricks().count()
    };
    let mut tester = Tester::at_title(&memory);
    // Space paints a brick, F6 runs the auto-test, and F5 starts and ends a playtest.
    tester
        .opens_editor()
        .press(KeyCode::Space)
        .press(KeyCode::F6)
        .wait_for_text("The computer cleared it");
    tester.press(KeyCode::F5).wait_for_text("Back to the editor").press(KeyCode::F5);
    tester.ctrl(KeyCode::S).type_in("mine").press(KeyCode::Enter).wait_for_text("Saved as mine");
    assert_eq!(saved_bricks(), 1);
    // Paint a second brick, and quit without saving.
    tester.press(KeyCode::Down).press(KeyCode::Space).send([WindowEvent::Quit]);
    tester.app.session.close();

    let mut tester = Tester::at_title(&memory);
    assert!(!tester.shows("Continue"), "a level that was tried leaves no save");
    tester.opens_editor().wait_for_text("changes to mine").click("Recover it").ctrl(KeyCode::S);
    assert_eq!(saved_bricks(), 2);
}

#[test]
fn paging_through_levels_in_the_editor_writes_nothing() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.click("Arcade");
    tester.click("Level sets");
    tester.ctrl(KeyCode::E);
    tester.press(KeyCode::Space);
    tester.app.session.profile.store().wait_for_writes();
    let operations = memory.operations();
    for _ in 0..9 {
        tester.press(KeyCode::PageDown);
    }
    tester.wait_for_text("10 of 40");
    tester.app.session.profile.store().wait_for_writes();
    assert!(memory.get("/data/drafts.json").is_some());
    assert_eq!(memory.operations(), operations);
}

#[test]
fn a_dropped_set_is_played_and_an_invalid_one_shows_its_error() {
    let memory = with_wall();
    memory.put("/notes.txt", "version = 1\n[[level]]\nbricks = 'q'");
    let mut tester = Tester::at_title(&memory);
    tester.send([WindowEvent::Dropped("/notes.txt".into())]).wait_for_text("notes.txt: line 3");
    tester.send([WindowEvent::Dropped("/data/levels/wall.toml".into())]).wait_for_text("Gatehouse");
}

#[test]
fn the_step_key_advances_a_paused_game_by_exactly_one_step() {
    let mut tester = Tester::at_title(&Memory::default());
    let before = tester.starts_campaign().press(KeyCode::P).app.session.game().steps();
    assert_eq!(tester.press(KeyCode::N).send([]).app.session.game().steps(), before + 1);
}

#[test]
fn the_cleared_card_waits_and_a_level_can_be_retried_from_play_from_pause_and_from_the_card() {
    let memory = Memory::default();
    memory.put(
        "/data/levels/a.toml",
        "version = 1\n[[level]]\nbricks = '**************'\n[[level]]\nbricks = 'r'",
    );
    let mut tester = Tester::at_title(&memory);
    let score = |tester: &mut Tester| tester.app.session.game().score();
    tester.send([WindowEvent::Dropped("/data/levels/a.toml".into())]).wait_for_text("Level 1");
    tester.wait_for_text("0:00 / 0:45");
    // Retry during play.
    tester.scores_a_brick().press(KeyCode::Backspace).send([]);
    assert_eq!(score(&mut tester), 0);

    // Retry from the pause menu.
    tester.scores_a_brick().press(KeyCode::P);
    tester.click("Retry this level").wait_for_text("Serve");
    assert_eq!(score(&mut tester), 0);

    // The "Level cleared" card stays until the player presses a key.
    tester.scores_a_brick().wait_for_text("Level cleared").wait_for_text("Quick clear");
    for _ in 0..400 {
        tester.send([]);
    }
    let total = crate::language::format_thousands(score(&mut tester));
    let times_shown = tester.lines().iter().filter(|&&line| line == total).count();
    assert_eq!(times_shown, 2, "{:?}", tester.lines());

    // Retry from the card.
    tester.press(KeyCode::Backspace).send([]);
    assert_eq!(score(&mut tester), 0);
    tester.scores_a_brick().wait_for_text("Level cleared").wait_for_text("Continue");
    tester.press(KeyCode::Enter).wait_for_text("Level 2");

    // Find the cleared level in the list of sets, and watch its best run with Ctrl+B.
    tester.press(KeyCode::P);
    tester.click("Save and leave");
    tester.click("Arcade");
    tester.click("Level sets");
    tester.type_in("a");
    tester.click("1/2");
    tester.press(KeyCode::Right);
    tester.ctrl(KeyCode::B).wait_for_text("Slower");
    tester.press(KeyCode::End).wait_for_text("Level cleared");
}
