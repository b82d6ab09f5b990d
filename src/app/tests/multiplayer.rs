//! Two people at once, and taking turns.

use super::*;
use crate::platform::gamepad::{PadButton, PadEvent};

impl Tester {
    fn paddles(&self) -> [i32; 2] {
        [0, 1].map(|seat| self.app.session.game().players()[seat].paddle.rect.x)
    }

    /// Sends the events, and returns the direction in which each paddle moved: -1, 0 or 1.
    fn paddle_directions<const N: usize>(&mut self, events: [WindowEvent; N]) -> [i32; 2] {
        let before = self.paddles();
        let after = self.send(events).paddles();
        self.send([]);
        [0, 1].map(|seat| (after[seat] - before[seat]).signum())
    }
}

fn tap(key: KeyCode) -> [WindowEvent; 2] {
    [
        WindowEvent::KeyDown { key, modifiers: Modifiers::default(), repeat: false },
        WindowEvent::KeyUp(key),
    ]
}

fn on_pad(pad: usize, button: PadButton) -> [WindowEvent; 2] {
    [PadEvent::Pressed(button), PadEvent::Released(button)]
        .map(|event| WindowEvent::Pad(PadId(pad), event))
}

#[test]
fn two_halves_of_a_keyboard_play_a_set_together_continue_it_and_enter_both_names() {
    let memory = with_wall();
    let mut tester = Tester::at_title(&memory);
    tester
        .click("Two players")
        .click("Co-op on any level")
        .sees("Great Wall")
        .type_in("gateh")
        .click("1  Gatehouse")
        .sees("Press a button to join");
    tester.press(KeyCode::Down).press(KeyCode::Up).sees("Press a button to join").press(KeyCode::S);
    tester
        .click("Rename Guest…")
        .type_in("Bea")
        .press(KeyCode::Enter)
        .click("Play")
        .sees("Serve")
        .sees("Player Bea");
    assert_eq!(
        [KeyCode::A, KeyCode::Right].map(|key| tester.paddle_directions(tap(key))),
        [[-1, 0], [0, 1]]
    );
    tester
        .press(KeyCode::Down)
        .until(|tester| tester.app.session.game().players().iter().all(|player| player.score > 0));
    let hash = tester.quit();

    let mut tester = Tester::at_title(&memory);
    tester
        .sees("Great Wall · Co-op")
        .click("Continue")
        .sees("Bea")
        .press(KeyCode::S)
        .press(KeyCode::Down)
        .click("Play");
    assert_eq!(tester.sees("Paused").app.session.game().hash(), hash);
    tester
        .ends_game()
        .sees("Player & Bea")
        .press(KeyCode::Enter)
        .click("Scores")
        .sees("Player & Bea");
    assert_eq!(tester.app.session.settings().name, "Player");
}

#[test]
fn each_pad_and_the_mouse_steer_only_their_own_paddle() {
    let mut tester = Tester::at_title(&Memory::default());
    tester
        .click("Two players")
        .click("Co-op voyage")
        .send(on_pad(4, PadButton::South))
        .send(on_pad(2, PadButton::South))
        .send(on_pad(2, PadButton::South))
        .picks_ball()
        .sees("Serve");
    assert_eq!(
        [4, 2, 3].map(|pad| tester.paddle_directions(on_pad(pad, PadButton::Left))),
        [[-1, 0], [0, -1], [0, 0]]
    );
    assert_eq!(tester.paddle_directions([WindowEvent::PointerDelta(30.0)]), [0, 0]);
    tester
        .press(KeyCode::P)
        .click("More")
        .click("Choose controls")
        .click("LEFT")
        .press(KeyCode::A)
        .click("Swap controls")
        .click("Play")
        .press(KeyCode::Escape)
        .click("Resume")
        .sees("Serve");
    assert_eq!(tester.paddle_directions([WindowEvent::PointerDelta(30.0)]), [0, 1]);
    assert_eq!(tester.paddle_directions(tap(KeyCode::D)), [1, 0]);
    assert_eq!(tester.app.session.setup().set.as_str(), "Voyage for two");
}

#[test]
fn the_computer_beats_someone_who_stands_still_and_its_match_can_be_saved_and_watched() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester
        .click("Two players")
        .click("Versus")
        .click("Bottom paddle")
        .click("Bottom paddle")
        .click("Start")
        .sees("Regular");
    assert_eq!(tester.paddle_directions(tap(KeyCode::Left))[1], -1);
    tester.until(|tester| tester.app.session.game().match_goals()[0] > 0).quit();

    let mut tester = Tester::at_title(&memory);
    tester
        .click("Continue")
        .click("Resume")
        .sees("Regular wins")
        .click("Watch or share it")
        .sees("Verified");
    tester.press(KeyCode::Escape).click("Next arena").sees("LOCKS").sees("Regular");
    assert!(tester.app.session.profile.store().scores().tables.is_empty());
}

#[test]
fn taking_turns_shows_every_score_at_any_size() {
    let mut tester = Tester::at_title(&Memory::default());
    tester
        .click("Two players")
        .click("Take turns")
        .click("Players")
        .click("Players")
        .click("Classic");
    tester.scores_a_brick().sees("PLAYER 2").scores_a_brick();
    for size in [vec2(1280.0, 720.0), vec2(640.0, 480.0)] {
        tester.viewport.size = size;
        assert!(
            ["Player 1", "Player 3", "Player 4"].iter().all(|name| tester.send([]).shows(name))
        );
    }
}
