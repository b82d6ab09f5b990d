//! Whole journeys from the title screen to a score, a save or a level, and back.

use super::*;

#[test]
fn from_a_new_game_to_the_score_table_and_its_replay() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.click("Arcade").click("Classic").scores_a_brick();
    while !tester.shows("What is your name?") {
        tester.press(KeyCode::Left).press(KeyCode::Space);
    }
    let score = tester.app.session.game().score();
    tester
        .settles()
        .type_in("Zo^e")
        .press(KeyCode::Enter)
        .click("Scores")
        .sees("Classic")
        .sees("Zoê")
        .quit();

    let mut tester = Tester::at_title(&memory);
    assert!(!tester.shows("Continue"), "the game is over");
    tester.click("Records").click("Zoê").sees("Slower").press(KeyCode::End).sees("Game over");
    assert_eq!(tester.app.session.game().score(), score);
}

#[test]
fn quit_and_continue() {
    let memory = Memory::default();
    let hash = Tester::at_title(&memory).starts_campaign().scores_a_brick().quit();
    let mut tester = Tester::at_title(&memory);
    tester.sees("Campaign").click("Continue").sees("Paused");
    assert_eq!(tester.app.session.game().hash(), hash);
    assert!(tester.until(|tester| tester.request.unwrap().idle).shows("Paused"));
    tester.click("Resume").until(|tester| tester.app.session.game().hash() != hash);
}

#[test]
fn browse_and_play_and_then_choose_among_the_saves() {
    let memory = with_wall();
    let campaign = Tester::at_title(&memory).starts_campaign().scores_a_brick().quit();
    let mut tester = Tester::at_title(&memory);
    tester
        .click("Arcade")
        .click("Level sets")
        .type_in("gatehouse great")
        .click("1  Gatehouse")
        .scores_a_brick();
    tester.press(KeyCode::P).click("Save and leave").sees("Great Wall");
    tester
        .click("Saved games")
        .sees("Great Wall")
        .click("Campaign")
        .click("Continue")
        .sees("Paused");
    assert_eq!(tester.app.session.game().hash(), campaign);
}

#[test]
fn edit_prove_try_and_save_and_then_recover_what_was_not_saved() {
    let memory = Memory::default();
    let bricks = || {
        let bytes = memory.get("/data/levels/mine.toml").unwrap();
        crate::level::parse(&bytes).unwrap().set.levels[0].bricks().count()
    };
    let mut tester = Tester::at_title(&memory);
    tester.opens_editor().press(KeyCode::Space).press(KeyCode::F6).sees("The computer cleared it");
    tester.press(KeyCode::F5).sees("Back to the editor").press(KeyCode::F5);
    tester.ctrl(KeyCode::S).type_in("mine").press(KeyCode::Enter).sees("Saved as mine");
    assert_eq!(bricks(), 1);
    tester.press(KeyCode::Down).press(KeyCode::Space).send([WindowEvent::Quit]).app.session.close();

    let mut tester = Tester::at_title(&memory);
    assert!(!tester.shows("Continue"), "a level that was tried leaves no save");
    tester.opens_editor().sees("changes to mine").click("Recover it").ctrl(KeyCode::S);
    assert_eq!(bricks(), 2);
}

#[test]
fn paging_through_levels_in_the_editor_writes_nothing() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester
        .click("Arcade")
        .click("Level sets")
        .ctrl(KeyCode::E)
        .press(KeyCode::Space)
        .app
        .session
        .profile
        .store()
        .wait_for_writes();
    let operations = memory.operations();
    for _ in 0..9 {
        tester.press(KeyCode::PageDown);
    }
    tester.sees("10 of 40").app.session.profile.store().wait_for_writes();
    assert!(memory.get("/data/drafts.json").is_some());
    assert_eq!(memory.operations(), operations);
}

#[test]
fn a_dropped_set_is_played_and_an_invalid_one_shows_its_error() {
    let memory = with_wall();
    memory.put("/notes.txt", "version = 1\n[[level]]\nbricks = 'q'");
    let mut tester = Tester::at_title(&memory);
    tester.send([WindowEvent::Dropped("/notes.txt".into())]).sees("notes.txt: line 3");
    tester.send([WindowEvent::Dropped("/data/levels/wall.toml".into())]).sees("Gatehouse");
}

#[test]
fn the_step_key_advances_a_paused_game_by_exactly_one_step() {
    let mut tester = Tester::at_title(&Memory::default());
    let before = tester.starts_campaign().press(KeyCode::P).app.session.game().steps();
    assert_eq!(tester.press(KeyCode::N).send([]).app.session.game().steps(), before + 1);
}

#[test]
fn the_cleared_card_waits_and_one_key_retries_from_it_from_play_and_from_pause() {
    let memory = Memory::default();
    memory.put(
        "/data/levels/a.toml",
        "version = 1\n[[level]]\nbricks = '**************'\n[[level]]\nbricks = 'r'",
    );
    let mut tester = Tester::at_title(&memory);
    let score = |tester: &mut Tester| tester.app.session.game().score();
    tester
        .send([WindowEvent::Dropped("/data/levels/a.toml".into())])
        .sees("Level 1")
        .sees("0:00 / 0:45");
    assert_eq!(score(tester.scores_a_brick().press(KeyCode::Backspace).send([])), 0);
    assert_eq!(
        score(tester.scores_a_brick().press(KeyCode::P).click("Retry this level").sees("Serve")),
        0
    );
    tester.scores_a_brick().sees("Level cleared").sees("Quick clear");
    for _ in 0..400 {
        tester.send([]);
    }
    let total = crate::language::format_thousands(score(&mut tester));
    assert!(
        tester.lines().iter().filter(|&&line| line == total).count() == 2,
        "{:?}",
        tester.lines()
    );
    assert_eq!(score(tester.press(KeyCode::Backspace).send([])), 0);
    tester
        .scores_a_brick()
        .sees("Level cleared")
        .sees("Continue")
        .press(KeyCode::Enter)
        .sees("Level 2");

    tester
        .press(KeyCode::P)
        .click("Save and leave")
        .click("Arcade")
        .click("Level sets")
        .type_in("a")
        .click("1/2");
    tester
        .press(KeyCode::Right)
        .ctrl(KeyCode::B)
        .sees("Slower")
        .press(KeyCode::End)
        .sees("Level cleared");
}
