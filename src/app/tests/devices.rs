//! Mice, keyboards of other layouts, pads and the window.

use super::*;
use crate::input::sample_layouts::{dvorak, french, german, russian};
use crate::platform::gamepad::{PadButton, PadEvent};

impl Tester {
    fn paddle_x(&self) -> i32 {
        self.app.session.game().player().paddle.rect.x
    }

    fn steps(&self) -> u32 {
        self.app.session.game().steps()
    }

    fn pad(&mut self, buttons: &[PadButton]) -> &mut Tester {
        for &button in buttons {
            self.send(
                [PadEvent::Pressed(button), PadEvent::Released(button)]
                    .map(|event| WindowEvent::Pad(PadId(0), event)),
            );
        }
        self
    }

    fn is_captured(&self) -> bool {
        matches!(self.request.unwrap().pointer, Pointer::Captured(_))
    }
}

#[test]
fn the_pointer_is_captured_only_in_play_and_resuming_never_makes_the_paddle_jump() {
    let mut tester = Tester::at_title(&Memory::default());
    assert!(!tester.is_captured() && tester.starts_campaign().is_captured());
    let start = tester.paddle_x();
    let pushed = tester.send([WindowEvent::PointerDelta(-100.0)]).paddle_x();
    assert!(pushed < start && !tester.press(KeyCode::P).is_captured());

    let nudged = tester.click("Resume").send([WindowEvent::PointerDelta(1.0)]).paddle_x();
    assert!(tester.is_captured() && (1..=(start - pushed) / 50).contains(&(nudged - pushed)));

    tester.app.session.change_settings(|settings| settings.mouse_speed.adjust(10));
    let twice = tester.send([WindowEvent::PointerDelta(100.0)]).paddle_x() - nudged;
    assert!(twice.abs_diff(2 * (start - pushed)) < 256);
}

#[test]
fn resuming_and_continuing_start_with_a_delay_that_can_be_skipped() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    let paused_at = tester.starts_campaign().scores_a_brick().press(KeyCode::P).steps();
    assert_eq!(tester.press(KeyCode::P).sees("Start now").send([]).steps(), paused_at);
    tester.until(|tester| tester.steps() > paused_at).quit();

    let mut tester = Tester::at_title(&memory);
    let saved_at = tester.click("Continue").click("Resume").sees("Start now").steps();
    assert!(tester.press(KeyCode::Space).steps() > saved_at);
}

#[test]
fn in_every_layout_movement_keys_go_by_position_and_shortcuts_by_letter() {
    use KeyCode::*;
    for (layout, pause, quit, left_label) in [
        (french(), P, A, "Q"),
        (german(), P, Q, "A"),
        (dvorak(), R, X, "A"),
        (russian(), P, Q, "Ф"),
    ] {
        let mut tester = Tester::at_title(&Memory::default());
        let middle = tester.send([WindowEvent::Layout(layout)]).starts_campaign().paddle_x();
        assert!(
            tester.press(A).paddle_x() < middle && tester.press(D).press(D).paddle_x() > middle
        );
        tester.press(pause).click("Help").sees(&format!("Move left ← {left_label} "));
        assert!(!tester.ctrl(quit).app.is_running());
    }
}

#[test]
fn on_a_german_keyboard_ctrl_z_is_undo() {
    let mut tester = Tester::at_title(&Memory::default());
    tester
        .send([WindowEvent::Layout(german())])
        .opens_editor()
        .press(KeyCode::Space)
        .sees("Save •");
    assert!(!tester.ctrl(KeyCode::Y).shows("Save •") && tester.ctrl(KeyCode::Z).shows("Save •"));
}

#[test]
fn a_clash_between_keys_is_shown_and_the_player_decides() {
    for (answer, left, serve) in [
        ("Cancel", "←  or  A", "Space"),
        ("Swap: Serve and smash gets ←", "Space  or  A", "←"),
        ("Take it: Serve and smash has no key", "Space  or  A", "No key"),
    ] {
        let mut tester = Tester::at_title(&Memory::default());
        tester
            .click("Settings")
            .click("Controls")
            .click("Keys")
            .click("Move left")
            .press(KeyCode::Space);
        tester.sees("That key is in use").click(answer);
        tester.sees(&format!("Move left {left} ")).sees(&format!("Serve and smash {serve} "));
    }
}

#[test]
fn an_editor_stroke_ends_when_a_menu_opens_or_the_focus_is_lost() {
    let interruptions = [
        WindowEvent::Focus(false),
        WindowEvent::KeyDown { key: KeyCode::F3, modifiers: Modifiers::default(), repeat: false },
    ];
    for interruption in interruptions {
        let mut tester = Tester::at_title(&Memory::default());
        tester.opens_editor().send([
            WindowEvent::PointerMoved(vec2(200.0, 200.0)),
            WindowEvent::MouseDown(MouseButton::Left),
        ]);
        assert!(tester.shows("End here"));
        if tester.send([interruption]).shows("Test them all") {
            tester.press(KeyCode::Escape);
        }
        assert!(!tester.shows("End here"));
        assert!(tester.shows("Save •"), "what was drawn is kept");
    }
}

#[test]
fn a_pad_alone_plays_a_game_and_enters_a_name() {
    use PadButton::*;
    let mut tester = Tester::at_title(&Memory::default());
    tester.pad(&[South, South]).sees("Serve");
    assert!(!tester.shows("Space"), "hints show the pad");
    tester
        .pad(&[South])
        .until(|tester| tester.rumbles > 0)
        .pad(&[Start, Up, Up, South, Up, South])
        .sees("End this game?")
        .pad(&[Up, South])
        .sees("What is your name?")
        .settles();
    tester
        .pad(&[Left; 6])
        .pad(&[Right, Down, Right, Right, Up, Up, Up, Up, Down, Down, Down, Down, Down, South]);
    assert_eq!(tester.app.session.profile.store().scores().tables[0].entries[0].name, "Bab");
}

#[test]
fn rumble_can_be_turned_off() {
    let mut tester = Tester::at_title(&Memory::default());
    tester
        .click("Settings")
        .click("Controls")
        .click("Vibration")
        .pad(&[PadButton::East; 2])
        .pad(&[PadButton::Up; 6]);
    tester.pad(&[PadButton::South; 2]).sees("Serve").pad(&[PadButton::South]);
    assert_eq!(tester.until(|tester| tester.app.session.game().lives() < 5).rumbles, 0);
}

#[test]
fn a_pad_does_nothing_while_another_window_has_the_focus() {
    let mut tester = Tester::at_title(&Memory::default());
    assert!(
        tester.send([WindowEvent::Focus(false)]).pad(&[PadButton::South; 2]).app.session.is_demo()
    );
    assert!(
        !tester.send([WindowEvent::Focus(true)]).pad(&[PadButton::South; 2]).app.session.is_demo()
    );
}

#[test]
fn a_trackpad_scrolls_a_row_for_each_whole_notch() {
    let mut tester = Tester::at_title(&Memory::default());
    tester
        .click("Arcade")
        .click("Level sets")
        .sees("1  First Light")
        .send([WindowEvent::PointerMoved(vec2(500.0, 300.0))]);
    assert!(tester.send([const { WindowEvent::Wheel(-0.25) }; 3]).shows("1  First Light"));
    assert!(
        !tester.send([WindowEvent::Wheel(-0.25)]).shows("1  First Light")
            && tester.shows("4  Mother")
    );
}

#[test]
fn the_window_size_is_stored_but_the_fullscreen_size_is_not() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.viewport =
        Viewport { size: vec2(1800.0, 1400.0), pixels_per_point: 2.0, has_touch: false };
    tester.send([]).press_with(KeyCode::Enter, Modifiers { alt: true, ..Modifiers::default() });
    assert!(tester.request.unwrap().fullscreen && tester.app.session.is_demo());
    tester.viewport.size = vec2(1920.0, 1080.0);
    tester.quit();
    assert_eq!(Tester::at_title(&memory).app.session.settings().window.get(), [900, 700]);
}

#[test]
fn keys_mouse_and_pad_can_each_swerve_without_pausing() {
    let key = KeyCode::Up;
    let modifiers = Modifiers::default();
    let presses = [
        WindowEvent::KeyDown { key, modifiers, repeat: false },
        WindowEvent::MouseDown(MouseButton::Right),
        WindowEvent::Pad(PadId(0), PadEvent::Pressed(PadButton::East)),
    ];
    for press in presses {
        let mut tester = Tester::at_title(&Memory::default());
        tester.starts_campaign().sees("Serve").press(KeyCode::Space).send([press]);
        assert!(tester.app.session.game().player().moves.is_swerving && tester.is_captured());
        tester.send([WindowEvent::Wheel(1.0)]).sees("Paused");
    }
}

#[test]
fn a_stored_binding_wins_over_the_default_key_of_a_newer_action() {
    let memory = Memory::default();
    memory.put(
        "/data/settings.toml",
        "version = 1\n[keys]\nserve = ['Up', 'W']\nrewind = 'Backspace'",
    );
    let mut tester = Tester::at_title(&memory);
    assert!(!tester.shows("two uses"));
    tester.starts_campaign().sees("Serve").press(KeyCode::Up);
    tester.send([WindowEvent::KeyDown {
        key: KeyCode::Down,
        modifiers: Modifiers::default(),
        repeat: false,
    }]);
    assert!(tester.app.session.game().player().moves.is_swerving);
}
