//! Checks that a screen ignores input that was meant for the previous screen, such as the second
//! click of a double click.

use macroquad::miniquad::TouchPhase::{Ended, Moved, Started};

use super::sharing::BOMB_ROW_SET;
use super::touch::{LANDSCAPE_PHONE, PORTRAIT_PHONE, finger};
use super::*;

impl Tester {
    /// Presses a key as a real keyboard does, with its character just after it.
    fn types_key(&mut self, key: KeyCode, typed: char) -> &mut Tester {
        self.send([
            WindowEvent::KeyDown { key, modifiers: Modifiers::default(), repeat: false },
            WindowEvent::Typed { typed, repeat: false },
            WindowEvent::KeyUp(key),
        ])
    }

    /// Presses a key, and keeps it down until it has repeated a few times.
    pub(super) fn holds(&mut self, key: KeyCode) -> &mut Tester {
        self.send([WindowEvent::KeyDown { key, modifiers: Modifiers::default(), repeat: false }]);
        self.repeats(key)
    }

    /// Sends seven automatic repeats of a key that is down, and then releases it.
    fn repeats(&mut self, key: KeyCode) -> &mut Tester {
        let repeat = || WindowEvent::KeyDown { key, modifiers: Modifiers::default(), repeat: true };
        for _ in 0..7 {
            self.send([repeat()]);
        }
        self.send([WindowEvent::KeyUp(key)])
    }

    /// Clicks twice, 0.25 s apart.
    pub(super) fn double_clicks_at(&mut self, at: Vec2) -> &mut Tester {
        self.click_at(at).send([]).click_at(at)
    }

    fn double_clicks(&mut self, label: &str) -> &mut Tester {
        let at = self.wait_for_text(label).wait_until_ready().position_of(label);
        self.double_clicks_at(at)
    }
}

#[test]
fn a_pointer_that_reappears_over_a_row_on_pause_selects_it_only_once_it_moves() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.starts_campaign().scores_a_brick().press(KeyCode::P).wait_until_ready();
    let row = tester.position_of("Help");
    tester
        .click("Resume")
        .wait_until_ready()
        .press(KeyCode::P)
        .send([WindowEvent::PointerMoved(row)]);
    // One pixel is too little to count as a move, so Enter still chooses "Resume".
    tester.wait_until_ready().send([WindowEvent::PointerMoved(row + 1.0)]).press(KeyCode::Enter);
    assert!(tester.app.screens.is_play());

    tester
        .press(KeyCode::P)
        .wait_until_ready()
        .send([WindowEvent::PointerMoved(row + vec2(9.0, 0.0))]);
    assert!(tester.press(KeyCode::Enter).shows("The goal"));
}

#[test]
fn the_second_half_of_a_double_click_does_nothing_on_the_next_screen() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Arcade").double_clicks("Swarm");
    assert_eq!(tester.app.session.game().phase(), Phase::Serve);

    let mut phone = Tester::on(PORTRAIT_PHONE, &Memory::default());
    phone.click("Arcade").double_clicks("Swarm");
    assert_eq!(phone.app.session.game().phase(), Phase::Serve);

    tester.press(KeyCode::P).click("More").double_clicks("End this game");
    assert!(tester.shows("End this game?"));

    tester.click("Cancel");
    tester.press(KeyCode::Escape);
    tester.click("Save and leave");
    tester.click("Two players");
    tester.double_clicks("Co-op campaign");
    let invitations = tester.lines().into_iter().filter(|&line| line == "Press a button to join");
    assert_eq!(invitations.count(), 2);
}

#[test]
fn quick_clicks_on_one_screen_all_count() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Two players").double_clicks("Difficulty");
    assert_eq!(tester.app.session.settings().difficulty, crate::game::Difficulty::Kids);
}

#[test]
fn a_double_tap_or_press_on_an_upgrade_does_not_choose_the_route_too() {
    let choose_twice: [fn(&mut Tester); 2] = [
        |tester| _ = tester.double_clicks(&tester.offer()[1].clone()),
        |tester| _ = tester.wait_until_ready().press(KeyCode::Enter).send([]).press(KeyCode::Enter),
    ];
    for choose in choose_twice {
        let mut tester = Tester::on(LANDSCAPE_PHONE, &Memory::default());
        tester.click("Voyage").click("Start a voyage").clears().wait_for_text("Pick an upgrade");
        choose(&mut tester);
        assert!(tester.wait_one_second().shows("Choose the next level"));
    }
}

#[test]
fn the_key_that_leaves_the_last_card_is_not_typed_as_a_name() {
    let memory = Memory::default();
    memory.put("/data/levels/fuse.toml", BOMB_ROW_SET);
    let mut tester = Tester::at_title(&memory);
    tester.click("Two players");
    tester.click("Co-op on any level").wait_for_text("Fuse");
    tester.type_in("touchp");
    tester.click("1  Touchpaper");
    tester.press(KeyCode::S).press(KeyCode::Down).click("Play").wait_for_text("Serve");
    tester.press(KeyCode::S).press(KeyCode::Down).wait_for_text("Continue");
    tester
        .types_key(KeyCode::S, 's')
        .types_key(KeyCode::S, 's')
        .wait_for_text("What is your name?");
    assert!(tester.lines().contains(&"Player & Guest"));
    assert!(tester.wait_until_ready().types_key(KeyCode::S, 's').lines().contains(&"s"));
}

#[test]
fn the_key_that_opens_a_screen_is_not_typed_on_it() {
    let mut tester = Tester::at_title(&Memory::default());
    tester
        .click("Arcade")
        .click("Level sets")
        .wait_until_ready()
        .press(KeyCode::Escape)
        .wait_until_ready();
    // A text field ignores a leading space, so make this key type an "x", which would be visible.
    assert!(tester.types_key(KeyCode::Space, 'x').shows("Search by name or author"));
}

#[test]
fn a_key_that_is_held_from_play_does_not_move_through_the_pause_menu() {
    let mut tester = Tester::at_title(&Memory::default());
    let key = KeyCode::Up;
    tester.starts_campaign().wait_for_text("Serve");
    tester.send([WindowEvent::KeyDown { key, modifiers: Modifiers::default(), repeat: false }]);
    tester.press(KeyCode::P).repeats(key).press(KeyCode::Enter);
    assert!(tester.app.screens.is_play());

    // A key does repeat on the screen where it was pressed. Moving down eight times wraps around to
    // the third row, which opens the settings.
    tester.press(KeyCode::P).holds(KeyCode::Down).press(KeyCode::Enter);
    assert!(tester.shows("Language"), "{:?}", tester.lines());
}

#[test]
fn a_tap_on_a_list_that_is_still_scrolling_only_stops_it() {
    let mut tester = Tester::on(LANDSCAPE_PHONE, &Memory::default());
    tester.click("Settings").click("Assists").wait_until_ready();
    let from = tester.position_of("Aim line");
    let to = from - vec2(0.0, 30.0);
    tester.send([finger(0, Started, from), finger(0, Moved, to), finger(0, Ended, to)]);
    assert!(tester.app.screens.has_scroll_momentum());
    let row = tester.position_of("Wider paddle");
    assert!(!tester.tap(row).wait_until_ready().app.session.settings().wide_paddle);
    assert!(tester.click("Wider paddle").app.session.settings().wide_paddle);
}

#[test]
fn a_finger_that_landed_on_one_screen_does_not_tap_the_next() {
    let mut tester = Tester::on(PORTRAIT_PHONE, &Memory::default());
    let row = tester.click("Arcade").wait_until_ready().position_of("Swarm");
    tester.press(KeyCode::Escape).wait_until_ready().send([finger(1, Started, row)]);
    tester.click("Arcade").wait_until_ready().send([finger(1, Ended, row)]);
    assert!(tester.lines().contains(&"Classic"));
}

#[test]
fn a_row_shows_the_enter_hint_only_while_enter_would_pick_it() {
    let mut tester = Tester::at_title(&Memory::default());
    assert!(tester.click("Two players").click("Versus").lines().contains(&"Enter"));
    assert!(!tester.click("Top paddle").lines().contains(&"Enter"));
}
