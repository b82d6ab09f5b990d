//! Checks that no single action by the player destroys a game or a level.

use super::sharing::after_a_clear;
use super::*;
use crate::replay::Shared;
use crate::store::Backup;
use crate::store::disk::memory::Failure;

fn voyage_code() -> String {
    let mut sender = Tester::at_title(&Memory::default());
    sender.click("Voyage").click("Start a voyage").ctrl(KeyCode::C).clipboard.clone()
}

#[test]
fn a_new_game_starts_at_once_and_the_earlier_one_can_be_continued_from_saved_games() {
    let memory = Memory::default();
    // This instance of the game opens its title screen before the other instance saves.
    let mut tester = Tester::at_title(&memory);
    let earlier = Tester::at_title(&memory).starts_campaign().scores_a_brick().quit();
    let newer =
        tester.starts_campaign().wait_for_text("Your earlier one is under").scores_a_brick().quit();

    let mut tester = Tester::at_title(&memory);
    assert_eq!(tester.click("Continue").wait_for_text("Paused").app.session.game().hash(), newer);
    tester.click("Save and leave");
    tester.click("Saved games");
    tester.click("Older game");
    tester.click("Continue");
    assert_eq!(tester.wait_for_text("Paused").app.session.game().hash(), earlier);
    tester.click("Save and leave").click("Continue");
    assert_eq!(tester.wait_for_text("Paused").app.session.game().hash(), earlier);
}

#[test]
fn pasting_a_voyage_keeps_the_saved_one() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Voyage").click("Start a voyage").scores_a_brick();
    tester.paste(&voyage_code()).scores_a_brick().press(KeyCode::P);
    assert_eq!(tester.app.session.profile.saves().len(), 2);
}

#[test]
fn ending_a_game_asks_first_and_enter_keeps_it() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.starts_campaign();
    tester.scores_a_brick();
    tester.press(KeyCode::P);
    tester.click("More");
    tester.click("End this game");
    tester.wait_for_text("End this game?").press(KeyCode::Enter).press(KeyCode::Escape);
    assert!(tester.shows("Paused"));
    assert_eq!(tester.app.session.profile.saves().len(), 1);
    tester.ends_game().press(KeyCode::Enter).wait_for_text("Retry this level");
    assert_eq!(tester.app.session.profile.saves().len(), 0);
}

#[test]
fn save_and_leave_stays_and_says_so_if_the_disk_is_full() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.starts_campaign();
    tester.scores_a_brick();
    tester.app.session.profile.store().wait_for_writes();
    memory.fail_after(0, Failure::DiskFull);
    tester.press(KeyCode::P).wait_until_ready();
    tester.app.ui.clear_notices();
    assert!(tester.click("Save and leave").wait_for_text("Saving failed").shows("Paused"));
    assert!(tester.paste(&voyage_code()).wait_for_text("cannot be saved").shows("Paused"));
    tester
        .click("Leave without saving")
        .wait_for_text("will be lost")
        .click("Leave")
        .wait_for_text("Settings");
    assert!(tester.app.session.is_demo());
}

#[test]
fn save_and_leave_saves_a_shared_level_and_keeps_it() {
    let memory = Memory::default();
    let code = Shared::Levels(crate::level::read(WALL).unwrap()).to_text().unwrap();
    let mut tester = Tester::at_title(&memory);
    tester.paste(&code).click("Play");
    tester.scores_a_brick().press(KeyCode::P);
    let hash = tester.app.session.game().hash();
    tester
        .click("Save and leave")
        .wait_for_text("Great Wall")
        .click("Continue")
        .wait_for_text("Paused");
    assert_eq!(tester.app.session.game().hash(), hash);
    assert!(memory.get("/data/levels/Great Wall.toml").is_some());
}

#[test]
fn a_race_does_not_offer_to_save_and_its_challenge_can_be_kept_on_leaving() {
    let code = after_a_clear(&Memory::default()).ctrl(KeyCode::C).clipboard.clone();
    let memory = with_wall();
    let mut tester = Tester::at_title(&memory);
    tester.paste(&code).click("Race it").wait_for_text("Against");
    tester
        .send([WindowEvent::Dropped("/data/levels/wall.toml".into())])
        .wait_for_text("A shared level");
    assert!(!tester.press(KeyCode::Escape).wait_for_text("Paused").shows("Save and leave"));
    tester
        .click("Leave without saving")
        .click("Save the replay, and leave")
        .wait_for_text("Settings");
    assert_eq!(tester.app.session.profile.store().kept_replays().len(), 1);
}

#[test]
fn a_game_or_replay_opened_from_the_editor_returns_to_it() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.opens_editor().wait_until_ready().press(KeyCode::Space);
    tester.paste(&voyage_code()).wait_for_text("Pick your ball");
    tester.picks_ball();
    tester.press(KeyCode::P);
    tester.click("Save and leave");
    // F6 runs the auto-test, and F7 opens its replay.
    tester
        .wait_for_text("Save •")
        .press(KeyCode::F6)
        .wait_for_text("The computer cleared it")
        .press(KeyCode::F7);
    tester.wait_for_text("Slower");
    tester.press(KeyCode::Tab);
    tester.click("Watch it").wait_for_text("Slower");
    tester.click("Back");
    assert!(tester.shows("Save •"), "{:?}", tester.lines());
}

#[test]
fn a_backup_is_exported_and_imported_from_the_menus() {
    let memory = with_wall();
    memory.put("/stick/readme", "");
    let mut tester = Tester::at_title(&memory);
    tester.starts_campaign().scores_a_brick().press(KeyCode::P);
    let hash = tester.app.session.game().hash();
    tester.click("Save and leave").click("Settings").click("Backup");
    let export_to = |tester: &mut Tester, path: &str| {
        tester.click("Export a backup…").type_in(path).press(KeyCode::Enter);
    };
    // A backup must not replace a file of another kind.
    export_to(&mut tester, "/data/levels/wall.toml");
    tester.wait_for_text("No backup was made");
    export_to(&mut tester, "/stick/mine");
    tester.wait_for_text("mine.carom-backup has been saved in the stick folder");

    let other_machine = Memory::default();
    let path = format!("/stick/mine.{}", Backup::EXTENSION);
    other_machine.put(&path, memory.get(&path).unwrap());
    let mut tester = Tester::at_title(&other_machine);
    tester.send([WindowEvent::Dropped(path.into())]);
    tester.wait_for_text("1 saved game, 0 scores and 1 level set");
    tester.click("Import it").wait_for_text("has been imported");
    assert_eq!(tester.click("Continue").wait_for_text("Paused").app.session.game().hash(), hash);
    tester.click("Save and leave");
    tester.click("Settings");
    tester.click("Backup");
    tester.click("Import a backup…");
    tester.click("Another file…");
    tester.type_in("/stick/mine").press(KeyCode::Enter).wait_for_text("Import this backup?");
}

#[test]
fn a_backup_with_the_default_name_never_replaces_an_earlier_one_and_is_listed_for_import() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Settings").click("Backup");
    for name in ["Carom 2027-01-01", "Carom 2027-01-01 2"] {
        tester.click("Export a backup…").press(KeyCode::Enter);
        tester.wait_for_text(&format!("{name}.carom-backup has been saved in the data folder"));
    }
    tester.click("Import a backup…").click("Carom 2027-01-01").click("Import it");
    assert!(
        tester.wait_for_text("You already have everything").lines().contains(&"Carom 2027-01-01 2")
    );
}
