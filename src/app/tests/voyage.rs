//! Tests of a whole voyage, from its menu to the logbook, and of the daily voyage.

use super::*;
use crate::game::voyage::CATALOGUE;
use crate::replay::Playback;
use crate::session::NewGame;
use crate::store::clock;

impl Tester {
    /// Returns the names of the upgrades that are on offer.
    pub(super) fn offer(&self) -> Vec<String> {
        let voyage = self.app.session.game().voyage().unwrap();
        voyage.offer().map(|upgrade| upgrade.name.clone()).collect()
    }

    /// Runs 20 frames, which is one second, with no input.
    pub(super) fn wait_one_second(&mut self) -> &mut Tester {
        for _ in 0..20 {
            self.send([]);
        }
        self
    }

    /// Pauses and ends the game, and waits for its summary.
    pub(super) fn gives_up(&mut self) -> &mut Tester {
        self.press(KeyCode::Escape).ends_game().wait_for_text("Play again")
    }
}

#[test]
fn a_voyage_is_saved_at_an_offer_unlocks_things_at_its_end_and_restarts_with_one_key() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.click("Voyage");
    tester.click("Paddle").wait_for_text("To unlock it: Play 1 voyage");
    tester.click("Start a voyage").wait_for_text("still locked");
    // Go back to the first paddle, which is unlocked.
    tester.press(KeyCode::Down).press(KeyCode::Left);
    tester.click("Start a voyage").clears().wait_for_text("Pick an upgrade");
    let offer = tester.offer();
    tester.quit();

    let mut tester = Tester::at_title(&memory);
    assert_eq!(tester.click("Continue").wait_for_text("Pick an upgrade").offer(), offer);
    tester.wait_one_second();
    tester
        .click(&offer[1])
        .wait_for_text("Choose the next level")
        .wait_for_text("REWARD")
        .wait_one_second();
    tester.press(KeyCode::Key2);
    tester.wait_for_text("LEVEL 2 OF 24");
    tester.scores_a_brick();
    tester.gives_up().wait_for_text("Ended at level 2").wait_for_text(&offer[1]);
    tester.wait_for_text("You earned 2 experience. Earn 13 more to unlock Boomerang ball.");
    tester.wait_for_text("UNLOCKED Anvil Paddle Acid ball Upgrade");
    let session = &tester.app.session;
    let store = session.profile.store();
    let replay = store.replay_of(&store.scores().tables[0].entries[0]).unwrap();
    assert_eq!(Playback::verify(replay).unwrap().hash(), session.game().hash());
    tester.wait_one_second().press(KeyCode::Enter).wait_for_text("Pick your ball").quit();

    let mut tester = Tester::at_title(&memory);
    tester.click("Voyage");
    tester.click("Logbook").wait_for_text("of 63 tried  ·  2 experience");
    tester.click("Past voyages").wait_for_text("Skiff, Calm");
    tester.press(KeyCode::Escape);
    tester.press(KeyCode::Escape);
    tester.click("Records");
    tester.click("Statistics").wait_for_text("LEVELS CLEARED 1 ").wait_for_text("VOYAGES 1 ");
    let discovered = &tester.app.session.profile.store().logbook().discovered;
    assert!(discovered.iter().any(|id| CATALOGUE.find(id).unwrap().name == offer[1]));
}

#[test]
fn the_first_enter_starts_a_new_voyage_from_a_summary_that_has_gone_idle() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Voyage");
    tester.click("Start a voyage");
    tester.scores_a_brick();
    tester.gives_up();
    tester.app.ui.clear_notices();
    tester.until(|tester| tester.request.unwrap().idle);
    tester.press(KeyCode::Enter).wait_for_text("Pick your ball");
}

#[test]
fn the_daily_voyage_ignores_unlocks_and_settings_and_gives_a_streak_and_a_result() {
    let beginner = Memory::default();
    let veteran = Memory::default();
    veteran.put(
        "/data/settings.toml",
        "version = 1\nunlock_all = true\ndifficulty = 'kids'\nmoves = false",
    );
    let [mut tester, other] = [&beginner, &veteran].map(|memory| {
        let mut tester = Tester::at_title(memory);
        tester.starts_daily();
        tester
    });
    assert_eq!(tester.app.session.setup(), other.app.session.setup());
    let upgrade_count = tester.app.session.game().voyage().unwrap().config().upgrades.len();
    assert!(upgrade_count > CATALOGUE.upgrades.len());
    let result = tester.scores_a_brick().gives_up().ctrl(KeyCode::C).clipboard.clone();
    assert!(
        result.starts_with(&format!("Carom: Voyage of {}, day 1 in a row\n⬛", clock::today_utc())),
        "{result}"
    );
    tester.press(KeyCode::Escape).click("Voyage").wait_for_text("Share today's result");
    for _ in 0..4 {
        tester.press(KeyCode::Up);
    }
    tester.wait_for_text("1 day in a row");
}

#[test]
fn a_rewound_voyage_says_so_in_its_summary_and_in_its_shared_result() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.starts_daily().scores_a_brick().wait_one_second().wait_one_second().wait_one_second();
    // R rewinds.
    tester.holds(KeyCode::R);
    let result = tester.gives_up().wait_for_text("(rewound)").ctrl(KeyCode::C).clipboard.clone();
    assert!(result.contains("day 1 in a row (rewound)\n"), "{result}");
    tester.clipboard.clear();
    tester.press(KeyCode::Escape).click("Voyage").click("Share today's result");
    assert_eq!(tester.clipboard, result);
}

#[test]
fn a_win_is_kept_when_the_player_continues_past_the_shop_and_then_gives_up() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.starts_daily();
    tester.app.session.start(NewGame::voyage_of_one_stage());
    tester.clears().wait_for_text("You have won").click("Sail on").wait_for_text("Pick an upgrade");
    let coins = |tester: &Tester| tester.app.session.game().voyage().unwrap().coins();
    let earned = coins(&tester);
    tester.click("Skip and get 6 coins").wait_for_text("Shop");
    tester.click("Spare").wait_for_text("You do not have enough coins");
    assert_eq!(coins(&tester), earned + 6);
    tester
        .click("Leave the shop")
        .wait_for_text("Choose a guardian")
        .wait_until_ready()
        .press(KeyCode::Enter);
    tester.wait_for_text("LEVEL 2").scores_a_brick().gives_up().wait_for_text("Victory");
    assert_eq!(tester.app.session.profile.store().logbook().wins, 1);
}

#[test]
fn finishing_a_won_voyage_leads_straight_to_its_summary() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.starts_daily();
    tester.app.session.start(NewGame::voyage_of_one_stage());
    tester.clears().click("Finish the voyage").wait_for_text("Play again").wait_for_text("Victory");
}

#[test]
fn a_stray_press_of_left_does_not_select_skip() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.starts_daily().clears().wait_for_text("Pick an upgrade").wait_until_ready();
    tester.press(KeyCode::Left).press(KeyCode::Enter).wait_for_text("Choose the next level");
    assert_eq!(tester.app.session.game().voyage().unwrap().picks().count(), 2);
}
