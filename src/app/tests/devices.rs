//! Tests of the mouse, non-US keyboard layouts, gamepads and the window.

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

    /// Presses and releases each button in turn, on the first gamepad.
    fn press_pad(&mut self, buttons: &[PadButton]) -> &mut Tester {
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
    assert!(!tester.is_captured());
    tester.starts_campaign();
    assert!(tester.is_captured());
    let start_x = tester.paddle_x();
    let moved_x = tester.send([WindowEvent::PointerDelta(-100.0)]).paddle_x();
    assert!(moved_x < start_x);
    let distance_per_100_pixels = start_x - moved_x;
    tester.press(KeyCode::P);
    assert!(!tester.is_captured());

    // After resuming, one pixel of motion moves the paddle by no more than two pixels should.
    let nudged_x = tester.click("Resume").send([WindowEvent::PointerDelta(1.0)]).paddle_x();
    assert!(tester.is_captured());
    assert!((1..=distance_per_100_pixels / 50).contains(&(nudged_x - moved_x)));

    // Raising the mouse speed from 100% to 200% doubles the distance.
    tester.app.session.change_settings(|settings| settings.mouse_speed.adjust(10));
    let distance = tester.send([WindowEvent::PointerDelta(100.0)]).paddle_x() - nudged_x;
    assert!(distance.abs_diff(2 * distance_per_100_pixels) < 256);
}

#[test]
fn resuming_and_continuing_start_with_a_delay_that_can_be_skipped() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    let paused_at = tester.starts_campaign().scores_a_brick().press(KeyCode::P).steps();
    assert_eq!(tester.press(KeyCode::P).wait_for_text("Start now").send([]).steps(), paused_at);
    tester.until(|tester| tester.steps() > paused_at).quit();

    let mut tester = Tester::at_title(&memory);
    let saved_at = tester.click("Continue").click("Resume").wait_for_text("Start now").steps();
    assert!(tester.press(KeyCode::Space).steps() > saved_at);
}

#[test]
fn in_every_layout_movement_keys_go_by_position_and_shortcuts_by_letter() {
    use KeyCode::*;
    // Each case has the positions of the layout's P and Q keys, and its label for the US A key.
    for (layout, pause, quit, left_label) in [
        (french(), P, A, "Q"),
        (german(), P, Q, "A"),
        (dvorak(), R, X, "A"),
        (russian(), P, Q, "Ф"),
    ] {
        let mut tester = Tester::at_title(&Memory::default());
        let middle = tester.send([WindowEvent::Layout(layout)]).starts_campaign().paddle_x();
        assert!(tester.press(A).paddle_x() < middle);
        assert!(tester.press(D).press(D).paddle_x() > middle);
        tester.press(pause).click("Help").wait_for_text(&format!("Move left ← {left_label} "));
        assert!(!tester.ctrl(quit).app.is_running());
    }
}

#[test]
fn on_a_german_keyboard_ctrl_z_is_undo() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.send([WindowEvent::Layout(german())]);
    tester.opens_editor();
    tester.press(KeyCode::Space).wait_for_text("Save •");
    // A German keyboard has Z at the US position of Y, and Y (redo) at the position of Z.
    assert!(!tester.ctrl(KeyCode::Y).shows("Save •"));
    assert!(tester.ctrl(KeyCode::Z).shows("Save •"));
}

#[test]
fn binding_a_key_that_is_in_use_asks_whether_to_cancel_swap_or_take_it() {
    for (answer, left, serve) in [
        ("Cancel", "←  or  A", "Space"),
        ("Swap: Serve and smash gets ←", "Space  or  A", "←"),
        ("Take it: Serve and smash has no key", "Space  or  A", "No key"),
    ] {
        let mut tester = Tester::at_title(&Memory::default());
        tester.click("Settings");
        tester.click("Controls");
        tester.click("Keys");
        tester.click("Move left");
        tester.press(KeyCode::Space);
        tester.wait_for_text("That key is in use").click(answer);
        tester
            .wait_for_text(&format!("Move left {left} "))
            .wait_for_text(&format!("Serve and smash {serve} "));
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
        tester.opens_editor();
        tester.send([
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
    tester.press_pad(&[South, South]).wait_for_text("Serve");
    assert!(!tester.shows("Space"), "hints show the pad");
    tester.press_pad(&[South]).until(|tester| tester.rumbles > 0);
    // Pause, choose "More" and then "End this game", and confirm.
    tester.press_pad(&[Start, Up, Up, South, Up, South]).wait_for_text("End this game?");
    tester.press_pad(&[Up, South]).wait_for_text("What is your name?").wait_until_ready();
    // Left erases a letter, Right adds an A, and Up and Down change the last letter.
    tester.press_pad(&[Left; 6]);
    tester.press_pad(&[Right, Down]);
    tester.press_pad(&[Right]);
    tester.press_pad(&[Right, Up, Up, Up, Up, Down, Down, Down, Down, Down]);
    tester.press_pad(&[South]);
    assert_eq!(tester.app.session.profile.store().scores().tables[0].entries[0].name, "Bab");
}

#[test]
fn rumble_can_be_turned_off() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Settings");
    tester.click("Controls");
    tester.click("Vibration");
    tester.press_pad(&[PadButton::East; 2]);
    tester.press_pad(&[PadButton::Up; 6]);
    tester.press_pad(&[PadButton::South; 2]).wait_for_text("Serve").press_pad(&[PadButton::South]);
    assert_eq!(tester.until(|tester| tester.app.session.game().lives() < 5).rumbles, 0);
}

#[test]
fn a_pad_does_nothing_while_another_window_has_the_focus() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.send([WindowEvent::Focus(false)]).press_pad(&[PadButton::South; 2]);
    assert!(tester.app.session.is_demo());
    tester.send([WindowEvent::Focus(true)]).press_pad(&[PadButton::South; 2]);
    assert!(!tester.app.session.is_demo());
}

#[test]
fn a_trackpad_scrolls_a_row_for_each_whole_notch() {
    let mut tester = Tester::at_title(&Memory::default());
    tester.click("Arcade");
    tester.click("Level sets").wait_for_text("1  First Light");
    tester.send([WindowEvent::PointerMoved(vec2(500.0, 300.0))]);
    assert!(tester.send([const { WindowEvent::Wheel(-0.25) }; 3]).shows("1  First Light"));
    assert!(!tester.send([WindowEvent::Wheel(-0.25)]).shows("1  First Light"));
    assert!(tester.shows("4  Mother"));
}

#[test]
fn the_window_size_is_stored_but_the_fullscreen_size_is_not() {
    let memory = Memory::default();
    let mut tester = Tester::at_title(&memory);
    tester.viewport =
        Viewport { size: vec2(1800.0, 1400.0), pixels_per_point: 2.0, has_touch: false };
    tester.send([]).press_with(KeyCode::Enter, Modifiers { alt: true, ..Modifiers::default() });
    assert!(tester.request.unwrap().fullscreen);
    assert!(tester.app.session.is_demo());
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
        tester.starts_campaign().wait_for_text("Serve").press(KeyCode::Space).send([press]);
        assert!(tester.app.session.game().player().moves.is_swerving);
        assert!(tester.is_captured());
        tester.send([WindowEvent::Wheel(1.0)]).wait_for_text("Paused");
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
    tester.starts_campaign().wait_for_text("Serve").press(KeyCode::Up);
    tester.send([WindowEvent::KeyDown {
        key: KeyCode::Down,
        modifiers: Modifiers::default(),
        repeat: false,
    }]);
    assert!(tester.app.session.game().player().moves.is_swerving);
}
