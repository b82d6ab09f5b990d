//! Finding things in the menus, and renaming, deleting and restoring what has been saved.

use super::sharing::BOMB_ROW_SET;
use super::touch::PORTRAIT_PHONE;
use super::*;
use crate::game::Difficulty;
use crate::session::SavedItem;
use crate::store::{ItemKind, KeptFileKind};

impl Tester {
    fn renames(&mut self, old: &str, new: &str) -> &mut Tester {
        self.click(old)
            .click("Rename…")
            .wait_until_ready()
            .type_in(new)
            .press(KeyCode::Enter)
            .wait_until_ready()
    }
}

#[test]
fn a_save_keeps_its_name_through_more_play_and_can_be_deleted_and_restored() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.starts_campaign();
    tester.scores_a_brick();
    tester.press(KeyCode::P);
    tester.click("Save and leave");
    tester.click("Saved games");
    tester.renames("Campaign", "李's run");
    tester.click("李's run");
    tester.click("Continue");
    let hash = tester.click("Resume").wait_one_second().quit();

    let mut tester = Tester::at_title(&memory);
    tester.click("Saved games");
    tester.click("李's run");
    tester.click("Delete").wait_for_text("Restore 李's run");
    tester.quit();
    let mut tester = Tester::at_title(&memory);
    assert!(!tester.shows("Continue"));
    tester.click("Saved games");
    tester.click("Restore 李's run");
    tester.click("李's run");
    tester.click("Continue").wait_for_text("Paused");
    assert_eq!(tester.app.session.game().hash(), hash);
}

#[test]
fn renaming_a_set_changes_its_title_and_its_file_and_replaces_no_other() {
    let memory = with_wall();
    memory.put("/data/levels/Taken.toml", WALL.replace("Great Wall", "Taken"));
    let mut tester = Tester::at_title(&memory);
    tester
        .click("Create")
        .renames("Great Wall", "taken")
        .wait_for_text("that name is already in use");
    tester.press(KeyCode::Escape).renames("Great Wall", "Low wall").wait_for_text("Low wall");
    let title_in =
        |path: &str| memory.disk().load_levels(path.as_ref()).ok().map(|loaded| loaded.set.title);
    let titles =
        ["/data/levels/wall.toml", "/data/levels/Low wall.toml", "/data/levels/Taken.toml"]
            .map(title_in);
    assert_eq!(titles, [None, Some("Low wall".into()), Some("Taken".into())]);
}

#[test]
fn a_restored_set_gets_a_new_file_name_if_its_old_one_is_in_use() {
    let memory = with_wall();
    let mut tester = Tester::at_title(&memory);
    tester.click("Create").click("Great Wall").click("Delete").wait_for_text("Restore Great Wall");
    memory.put("/data/levels/wall.toml", BOMB_ROW_SET);
    tester.click("Restore Great Wall").wait_for_text("has been restored");
    assert_eq!(memory.get("/data/levels/wall.toml"), Some(BOMB_ROW_SET.into()));
    assert_eq!(memory.get("/data/levels/wall 2.toml"), Some(WALL.into()));
}

#[test]
fn the_last_ten_deleted_replays_can_be_restored() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    let profile = &mut tester.app.session.profile;
    for number in 1..=12 {
        let name = number.to_string();
        let path = profile.store().keep(KeptFileKind::Replay, &name, name.as_bytes()).unwrap();
        profile.delete(&SavedItem::Replay(path), &name).unwrap();
    }
    let names: Vec<_> =
        profile.store().deleted(ItemKind::Replay).into_iter().map(|item| item.name).collect();
    assert_eq!(names, ["12", "11", "10", "9", "8", "7", "6", "5", "4", "3"]);
    tester.click("Records").click("Replays").click("Restore 11");
    assert_eq!(memory.get("/data/kept/11.carom"), Some(b"11".into()));
}

#[test]
fn the_name_in_the_settings_is_given_to_a_voyages_score() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Settings");
    tester.click("Your name").wait_until_ready().type_in("Mei").press(KeyCode::Enter);
    tester.press(KeyCode::Escape);
    tester.starts_daily();
    tester.scores_a_brick();
    tester.gives_up();
    tester.click("Back to the title");
    tester.click("Records").wait_for_text("Mei");
}

#[test]
fn the_difficulty_is_chosen_on_the_map_and_a_lost_game_offers_its_level_again() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Campaign");
    tester.click("Difficulty: Normal");
    tester.click("Play level 1");
    tester.scores_a_brick();
    assert_eq!(tester.app.session.setup().difficulty, Difficulty::Hard);
    tester.press(KeyCode::P);
    tester.ends_game();
    tester.click("Save score");
    tester.click("Retry this level").wait_for_text("Serve");
}

#[test]
fn a_pasted_level_can_be_saved_from_its_pause_menu_and_from_its_result() {
    for ends_first in [false, true] {
        let memory = Memory::default();
        let mut tester = Tester::at_title(&memory);
        tester.paste(WALL);
        tester.click("Play");
        tester.scores_a_brick();
        tester.press(KeyCode::P);
        if ends_first {
            tester.ends_game().click("Save score");
        }
        tester.click("Save to my levels");
        assert!(memory.get("/data/levels/Great Wall.toml").is_some());
    }
}

#[test]
fn help_opens_with_the_goal_and_names_the_keys_or_gestures_of_the_device_in_use() {
    let mut tester = Tester::at_title(&Memory::default());
    tester
        .click("Help")
        .wait_for_text("Break all the bricks")
        .click("Moves")
        .wait_for_text("Press Space just as");
    let mut phone = Tester::on(PORTRAIT_PHONE, &Memory::default());
    assert!(!phone.click("Help").click("Moves").wait_for_text("Strike button").shows("Press"));
}

#[test]
fn a_notice_about_a_file_shows_no_path_and_no_parser_jargon() {
    let memory = Memory::default();
    memory.put("/data/scores.json", "{\"version\": 2, ");
    memory.put("/data/saves/campaign-1/game.save", "CAROMSAV?");
    memory.put("/bad.toml", "version = 2\n[[level]\n");
    let mut tester = Tester::at_title(&memory);
    let mut seen = tester.wait_for_text("Scores:").wait_for_text("Saved game:").lines().join(" ");
    for (path, cause) in [("/bad.toml", "line 2"), ("/gone.toml", "does not exist")] {
        tester.app.ui.clear_notices();
        tester.send([WindowEvent::Dropped(path.into())]).wait_for_text(cause);
        seen += &tester.lines().join(" ");
    }
    for unwanted in ["/", "EOF", "json", "expected", "entity"] {
        assert!(!seen.contains(unwanted), "{seen}");
    }
}
