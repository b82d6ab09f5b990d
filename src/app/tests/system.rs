//! The system's replies to commands, and the keys that a browser must leave to the game.

use super::*;
use crate::platform::window::{CopyError, UsedKey};

/// Presses Ctrl+C in a game, and does not yet send the system's reply to the copy command.
fn copying_a_level() -> Tester {
    let mut tester = Tester::at_title(&Memory::default());
    tester.starts_campaign().wait_for_text("Serve");
    let modifiers = Modifiers { ctrl: true, ..Modifiers::default() };
    let events = vec![WindowEvent::KeyDown { key: KeyCode::C, modifiers, repeat: false }];
    tester.run_frame(events);
    let is_copy = |command| matches!(command, PlatformCommand::Copy { .. });
    assert!(tester.app.ui.take_commands().any(is_copy));
    tester
}

#[test]
fn a_copy_that_fails_says_why_and_never_says_copied() {
    let mut tester = copying_a_level();
    assert!(!tester.send([]).shows("has been copied"));
    tester.send([WindowEvent::System(SystemEvent::Copied(Err(CopyError::Busy)))]);
    tester.wait_for_text("It could not be copied. Another program is using the clipboard.");
    assert!(!tester.shows("has been copied"));
}

#[test]
fn the_fullscreen_setting_follows_the_real_window() {
    let mut tester = Tester::at_title(&Memory::default());
    for on in [true, false] {
        tester.send([WindowEvent::System(SystemEvent::Fullscreen(on))]);
        assert_eq!(tester.app.session.settings().fullscreen, on);
        assert_eq!(tester.request.unwrap().fullscreen, on);
    }
}

#[test]
fn a_key_is_used_only_if_it_is_bound_or_the_screen_declares_it() {
    let uses = |tester: &Tester, key| tester.app.used_keys().contains(&UsedKey::Plain(key));
    let keys = [KeyCode::F11, KeyCode::F5, KeyCode::Tab];
    let mut tester = Tester::at_title(&Memory::default());
    assert_eq!(keys.map(|key| uses(&tester, key)), [true, false, false]);
    tester.opens_editor().wait_for_text("Bricks");
    assert_eq!(keys.map(|key| uses(&tester, key)), [true, true, true]);
    tester.press(KeyCode::Escape).wait_for_text("Make a new level");
    assert_eq!(keys.map(|key| uses(&tester, key)), [true, false, false]);
}
