//! Checks that the results, labels and dates on the screens are accurate.

use super::sharing::{BOMB_ROW_SET, after_a_clear};
use super::*;
use crate::game::{Difficulty, Input, Mode};
use crate::level;
use crate::replay::{Record, Run, Setup, Shared};
use crate::session::{LibrarySet, NewGame};
use crate::store::clock::fake;

const TWO_LEVELS: &str = "/data/levels/two.toml";

/// Returns a disk with a set of two levels. The serve alone clears the first, but not the second.
fn with_two_levels() -> Memory {
    let memory = Memory::default();
    memory.put(TWO_LEVELS, format!("{BOMB_ROW_SET}\n[[level]]\nbricks = 'r'"));
    memory
}

fn code_of(record: Record) -> String {
    Shared::from(record).to_text().unwrap()
}

#[test]
fn the_replay_card_of_a_run_that_ended_in_level_2_says_ended_and_not_cleared() {
    let mut tester = Tester::at_title(&with_two_levels());
    tester
        .send([WindowEvent::Dropped(TWO_LEVELS.into())])
        .wait_for_text("Serve")
        .press(KeyCode::Space);
    tester.wait_for_text("Continue");
    tester.press(KeyCode::Enter).wait_for_text("Level 2");
    tester.press(KeyCode::P);
    tester.ends_game();
    tester
        .type_in("Ann")
        .press(KeyCode::Enter)
        .click("Watch or share it")
        .wait_for_text("Verified");
    assert!(tester.lines().contains(&"Ann"));
    assert!(tester.shows("Ended in level 2, after 0:0"));
    assert!(tester.shows("A player's levels  ·  Normal"));
}

#[test]
fn a_replay_is_labelled_by_its_rules_and_levels() {
    let bytes = std::fs::read("tests/records/kids-run-labelled-hard.carom").unwrap();
    let forged = Record::from_bytes(&bytes).unwrap();
    let mut tester = Tester::at_title(&Memory::default());
    tester.paste(&code_of(forged)).wait_for_text("Verified");
    assert!(tester.shows("Custom rules"));
    assert!(!tester.shows("Hard"));

    let mut record = after_a_clear(&Memory::default()).app.session.record().unwrap();
    record.setup.mode = Mode::Endless;
    tester
        .paste(&code_of(record))
        .wait_for_text("Unknown mode")
        .click("Watch it")
        .wait_for_text("Slower");
    assert!(!tester.lines().join(" ").to_lowercase().contains("endless"));
}

#[test]
fn clearing_a_level_beats_a_ghost_that_did_not() {
    let setup = Setup::new(Mode::Campaign, Difficulty::Normal, "Fuse", 0, 1);
    let mut ghost = Run::new(setup, level::read(BOMB_ROW_SET).unwrap().levels.into());
    for _ in 0..3 {
        ghost.step(&[Input { fire: true, ..Input::default() }]);
    }
    let mut tester = Tester::at_title(&Memory::default());
    tester
        .paste(&code_of(ghost.record()))
        .wait_for_text("Not cleared")
        .click("Race it")
        .wait_for_text("Serve");
    tester
        .press(KeyCode::Space)
        .wait_for_text("Continue")
        .wait_for_text("Past the ghost")
        .press(KeyCode::Space);
    assert!(tester.wait_for_text("You win the race").shows("The ghost did not clear the level."));
}

#[test]
fn equal_scores_when_taking_turns_are_a_draw() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Two players");
    tester.click("Take turns");
    tester.click("Classic");
    tester.press(KeyCode::P);
    tester.ends_game();
    assert!(tester.lines().contains(&"A draw"));
}

#[test]
fn a_finished_game_continues_at_its_last_card_and_a_finished_replay_shows_play() {
    let memory = Memory::default();
    after_a_clear(&memory).quit();
    let mut tester = Tester::at_title(&memory);
    assert!(!tester.click("Continue").wait_for_text("Level cleared").shows("Paused"));
    tester.wait_for_text("Continue").press(KeyCode::Enter).wait_until_ready().press(KeyCode::Enter);
    tester.click("Watch or share it");
    tester.click("Watch it").wait_for_text("Pause").wait_for_text("Level cleared").send([]);
    assert!(tester.press(KeyCode::End).lines().contains(&"Play"));
}

#[test]
fn a_score_has_the_local_date_and_the_daily_has_the_utc_date() {
    fake::set("2026-12-30T07:00+13:00");
    let mut tester = Tester::at_title(&Memory::default());
    assert_eq!(tester.starts_daily().app.session.setup().seed, 20261229);
    tester.scores_a_brick().gives_up();
    tester.click("Back to the title").click("Records").wait_for_text("2026-12-30");
}

#[test]
fn a_daily_that_ends_after_midnight_is_listed_under_its_own_day() {
    fake::set("2027-01-05T23:59Z");
    let mut tester = Tester::at_title(&Memory::default());
    tester.starts_daily().scores_a_brick();
    fake::set("2027-01-06T00:10Z");
    tester
        .gives_up()
        .wait_for_text("Voyage of 2027-01-05, day 1 in a row")
        .click("Back to the title");
    tester.click("Voyage").click("Logbook").click("Past voyages").wait_for_text("2027-01-05");
    assert!(!tester.shows("2027-01-06"));
}

#[test]
fn a_daily_counts_toward_the_streak_only_if_it_is_played_on_its_day() {
    let streak = |tester: &mut Tester| {
        tester.app.session.profile.store().logbook().streak(crate::store::clock::today_utc())
    };
    let mut tester = Tester::at_title(&Memory::default());

    // A Daily that is given up before its first serve does not count.
    tester.starts_daily().wait_for_text("Serve").gives_up().click("Back to the title");
    assert!(!tester.click("Voyage").wait_for_text("Daily voyage").shows("Best"));
    assert_eq!(streak(&mut tester), 0);
    assert!(tester.app.session.profile.store().logbook().history.is_empty());

    // Yesterday's Daily does not count.
    let yesterday = crate::date::Date(20261231);
    let late = NewGame::voyage(yesterday.0, &crate::game::voyage::VoyageSetup::daily(yesterday));
    tester.click("Daily voyage");
    tester.picks_ball();
    tester.app.session.start(late);
    tester.picks_ball();
    tester.press(KeyCode::Space);
    tester.gives_up();
    tester.click("Back to the title");
    tester.click("Voyage");
    assert!(!tester.shows("Best"));
    assert_eq!(streak(&mut tester), 0);

    // Today's Daily counts once it has been played, even if it is not finished.
    tester.click("Daily voyage");
    tester.click("Resume");
    tester.scores_a_brick();
    tester.press(KeyCode::P);
    tester.click("Save and leave");
    tester.click("Voyage");
    for _ in 0..3 {
        tester.press(KeyCode::Up);
    }
    tester.wait_for_text("1 day in a row");
    tester.click("Continue level 1").wait_for_text("Paused");
}

#[test]
fn restarting_a_voyage_keeps_the_difficulty_and_the_moves_of_the_run() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Voyage");
    tester.click("Difficulty");
    tester.click("Start a voyage");
    tester.scores_a_brick();
    let rules = tester.app.session.setup().rules;
    tester.app.session.change_settings(|settings| {
        settings.difficulty = Difficulty::Kids;
        settings.moves = false;
    });
    let setup = tester.gives_up().click("Play again").app.session.setup();
    assert_eq!(setup.difficulty, Difficulty::Hard);
    assert_eq!(setup.rules, rules);
}

#[test]
fn continue_opens_the_last_game_played_after_the_clock_is_set_back() {
    let memory = Memory::default();
    let games = [
        ("2027-03-01T12:00Z", "Classic"),
        ("2027-02-01T12:00Z", "Swarm"),
        ("2027-01-01T12:00Z", "Classic"),
        ("2027-01-02T12:00Z", "Swarm"),
    ];
    for (time, mode) in games {
        fake::set(time);
        let hash = Tester::at_title(&memory).click("Arcade").click(mode).scores_a_brick().quit();
        let mut tester = Tester::at_title(&memory);
        let date = &time[..10];
        tester.click("Saved games").wait_for_text(date).press(KeyCode::Escape);
        assert_eq!(
            tester.click("Continue").wait_for_text("Paused").app.session.game().hash(),
            hash
        );
    }
}

#[test]
fn a_second_running_instance_shows_the_save_and_the_stars_of_the_first() {
    let reload_triggers = [
        vec![WindowEvent::System(SystemEvent::StorageChanged)],
        vec![WindowEvent::Focus(false), WindowEvent::Focus(true)],
    ];
    for events in reload_triggers {
        let memory = Memory::default();
        let mut second = Tester::at_title(&memory);
        Tester::at_title(&memory).starts_campaign().clears().quit();
        for event in events {
            second.send([event]);
        }
        assert!(second.shows("Continue"));
        assert_eq!(
            LibrarySet::campaign(&mut second.app.session.profile).furthest_unlocked_level(),
            1
        );
    }
}

#[test]
fn a_backup_is_suggested_once_if_the_browser_may_delete_the_players_progress() {
    let memory = Memory::default();
    memory.refuse_persistence();
    let mut tester = Tester::at_title(&memory);
    assert!(!tester.wait_one_second().shows("may delete your progress"));
    tester.starts_campaign();
    tester.scores_a_brick();
    tester.press(KeyCode::P);
    tester.click("Save and leave");
    tester.wait_for_text("may delete your progress");
    tester.app.ui.clear_notices();
    tester.click("Continue").click("Save and leave").wait_one_second();
    assert!(!tester.shows("may delete your progress"));
}
