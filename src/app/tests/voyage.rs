//! A voyage from the harbour to the logbook, and the daily one.

use super::*;
use crate::platform::clock::Date;
use crate::replay::Playback;
use crate::voyage::CATALOGUE;

impl Tester {
    pub(super) fn offer(&self) -> Vec<String> {
        self.app
            .session
            .game()
            .voyage()
            .unwrap()
            .offer()
            .map(|upgrade| upgrade.name.clone())
            .collect()
    }

    pub(super) fn waits(&mut self) -> &mut Tester {
        (0..20).for_each(|_| _ = self.send([]));
        self
    }

    pub(super) fn gives_up(&mut self) -> &mut Tester {
        self.press(KeyCode::Escape).ends_game().sees("Sail again")
    }
}

#[test]
fn a_voyage_is_saved_at_an_offer_and_its_end_opens_things_and_the_next_is_one_key_away() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester
        .click("Voyage")
        .click("Paddle")
        .sees("To open it: Sail 1 voyage")
        .click("Set sail")
        .sees("still locked");
    let offer = tester
        .press(KeyCode::Down)
        .press(KeyCode::Left)
        .click("Set sail")
        .clears()
        .sees("Pick an upgrade")
        .offer();
    tester.quit();

    let mut tester = Tester::at_title(&memory);
    assert_eq!(tester.click("Continue").sees("Pick an upgrade").offer(), offer);
    tester
        .waits()
        .click(&offer[1])
        .sees("Choose your way")
        .sees("REWARD")
        .waits()
        .press(KeyCode::Key2);
    tester
        .sees("LEVEL 2 OF 24")
        .scores_a_brick()
        .gives_up()
        .sees("Ended at level 2")
        .sees(&offer[1])
        .sees("NOW OPEN Anvil Paddle");
    let session = &tester.app.session;
    let replay = session.store().replay_of(&session.store().scores().tables[0].entries[0]).unwrap();
    assert_eq!(Playback::verify(replay).unwrap().hash(), session.game().hash());
    tester.waits().press(KeyCode::Enter).sees("LEVEL 1 OF 24").quit();

    let mut tester = Tester::at_title(&memory);
    tester
        .click("Voyage")
        .click("Logbook")
        .click("Voyages")
        .sees("Skiff, Calm")
        .click("Figures")
        .sees("LEVELS CLEARED 1 ")
        .sees("VOYAGES 1 ");
    assert!(!tester.app.session.store().logbook().achievements.is_empty());
}

#[test]
fn the_first_enter_sails_again_from_a_summary_that_has_gone_idle() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Voyage").click("Set sail").scores_a_brick().gives_up().app.ui.clear_notices();
    tester.until(|tester| tester.request.unwrap().idle).press(KeyCode::Enter).sees("LEVEL 1 OF 24");
}

#[test]
fn the_daily_voyage_is_the_same_whatever_is_open_or_set_and_gives_a_streak_and_a_result() {
    let (new, veteran) = (Memory::default(), Memory::default());
    veteran.put(
        "/data/settings.toml",
        "version = 1\nunlock_all = true\ndifficulty = 'kids'\nmoves = false",
    );
    let [mut tester, other] = [&new, &veteran].map(|memory| {
        let mut tester = Tester::at_title(memory);
        tester.click("Daily").sees("No streak yet").click("Set sail");
        tester
    });
    assert_eq!(tester.app.session.setup(), other.app.session.setup());
    assert!(
        tester.app.session.game().voyage().unwrap().charter().upgrades.len()
            > CATALOGUE.upgrades.len()
    );
    let result = tester.scores_a_brick().gives_up().ctrl(KeyCode::C).clipboard.clone();
    assert!(
        result.starts_with(&format!("Carom: Voyage of {}, day 1 in a row\n⬛", Date::today_utc())),
        "{result}"
    );
    tester.press(KeyCode::Escape).click("Daily").sees("1 day in a row").sees("Copy your result");
}
