//! Tests of the games for several players: co-op, versus and taking turns.

use super::*;
use crate::platform::gamepad::{PadButton, PadEvent};

impl Tester {
    fn paddle_xs(&self) -> [i32; 2] {
        [0, 1].map(|seat| self.app.session.game().players()[seat].paddle.rect.x)
    }

    /// Sends the events, and returns the direction in which each paddle moved: -1, 0 or 1.
    fn paddle_directions<const N: usize>(&mut self, events: [WindowEvent; N]) -> [i32; 2] {
        let before = self.paddle_xs();
        let after = self.send(events).paddle_xs();
        self.send([]);
        [0, 1].map(|seat| (after[seat] - before[seat]).signum())
    }
}

/// Returns the events for pressing and releasing a key.
fn key_events(key: KeyCode) -> [WindowEvent; 2] {
    [
        WindowEvent::KeyDown { key, modifiers: Modifiers::default(), repeat: false },
        WindowEvent::KeyUp(key),
    ]
}

/// Returns the events for pressing and releasing a gamepad's button.
fn pad_events(pad: usize, button: PadButton) -> [WindowEvent; 2] {
    [PadEvent::Pressed(button), PadEvent::Released(button)]
        .map(|event| WindowEvent::Pad(PadId(pad), event))
}

#[test]
fn two_halves_of_a_keyboard_play_a_set_together_continue_it_and_enter_both_names() {
    let memory = with_wall();
    let mut tester = Tester::at_title(&memory);
    tester.click("Two players");
    tester.click("Co-op on any level").wait_for_text("Great Wall");
    tester.type_in("gateh");
    tester.click("1  Gatehouse").wait_for_text("Press a button to join");
    // Down and Up are on the same half of the keyboard, so the second player joins only with S.
    tester
        .press(KeyCode::Down)
        .press(KeyCode::Up)
        .wait_for_text("Press a button to join")
        .press(KeyCode::S);
    tester.click("Rename Guest…");
    tester.type_in("Bea").press(KeyCode::Enter);
    tester.click("Play").wait_for_text("Serve").wait_for_text("Player Bea");
    assert_eq!(tester.paddle_directions(key_events(KeyCode::A)), [-1, 0]);
    assert_eq!(tester.paddle_directions(key_events(KeyCode::Right)), [0, 1]);
    tester.press(KeyCode::Down);
    tester
        .until(|tester| tester.app.session.game().players().iter().all(|player| player.score > 0));
    let hash = tester.quit();

    let mut tester = Tester::at_title(&memory);
    tester.wait_for_text("Great Wall · Co-op");
    tester.click("Continue").wait_for_text("Bea");
    tester.press(KeyCode::S);
    tester.press(KeyCode::Down);
    tester.click("Play");
    assert_eq!(tester.wait_for_text("Paused").app.session.game().hash(), hash);
    tester.ends_game().wait_for_text("Player & Bea");
    tester.press(KeyCode::Enter);
    tester.click("Scores").wait_for_text("Player & Bea");
    assert_eq!(tester.app.session.settings().name, "Player");
}

#[test]
fn each_pad_and_the_mouse_steer_only_their_own_paddle() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Two players").click("Co-op voyage");
    // Pads 4 and 2 join, and a second press starts the game. Pad 3 does not join.
    tester.send(pad_events(4, PadButton::South));
    tester.send(pad_events(2, PadButton::South));
    tester.send(pad_events(2, PadButton::South));
    tester.picks_ball().wait_for_text("Serve");
    assert_eq!(tester.paddle_directions(pad_events(4, PadButton::Left)), [-1, 0]);
    assert_eq!(tester.paddle_directions(pad_events(2, PadButton::Left)), [0, -1]);
    assert_eq!(tester.paddle_directions(pad_events(3, PadButton::Left)), [0, 0]);
    assert_eq!(tester.paddle_directions([WindowEvent::PointerDelta(30.0)]), [0, 0]);
    // Give the first paddle to the keyboard, and the second to the mouse.
    tester.press(KeyCode::P);
    tester.click("More");
    tester.click("Choose controls");
    tester.click("LEFT");
    tester.press(KeyCode::A);
    tester.click("Swap controls");
    tester.click("Play");
    tester.press(KeyCode::Escape);
    tester.click("Resume").wait_for_text("Serve");
    assert_eq!(tester.paddle_directions([WindowEvent::PointerDelta(30.0)]), [0, 1]);
    assert_eq!(tester.paddle_directions(key_events(KeyCode::D)), [1, 0]);
    assert_eq!(tester.app.session.setup().set.as_str(), "Voyage for two");
}

#[test]
fn the_computer_beats_someone_who_stands_still_and_its_match_can_be_saved_and_watched() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.click("Two players");
    tester.click("Versus");
    tester.click("Bottom paddle");
    tester.click("Bottom paddle");
    tester.click("Start").wait_for_text("Regular");
    assert_eq!(tester.paddle_directions(key_events(KeyCode::Left))[1], -1);
    tester.until(|tester| tester.app.session.game().match_goals()[0] > 0).quit();

    let mut tester = Tester::at_title(&memory);
    tester.click("Continue");
    tester.click("Resume").wait_for_text("Regular wins");
    tester.click("Watch or share it").wait_for_text("Verified");
    tester
        .press(KeyCode::Escape)
        .click("Next arena")
        .wait_for_text("LOCKS")
        .wait_for_text("Regular");
    assert!(tester.app.session.profile.store().scores().tables.is_empty());
}

#[test]
fn taking_turns_shows_every_score_at_any_size() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Two players");
    tester.click("Take turns");
    tester.click("Players");
    tester.click("Players");
    tester.click("Classic");
    tester.scores_a_brick().wait_for_text("PLAYER 2").scores_a_brick();
    for size in [vec2(1280.0, 720.0), vec2(640.0, 480.0)] {
        tester.viewport.size = size;
        for name in ["Player 1", "Player 3", "Player 4"] {
            assert!(tester.send([]).shows(name), "{name}");
        }
    }
}
