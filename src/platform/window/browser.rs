//! A page in a browser.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use macroquad::input::{KeyCode, simulate_mouse_with_touch};
use macroquad::math::Vec2;
use macroquad::miniquad::KeyMods;
use serde::Deserialize;

use super::keys::KEYS;
use super::{Desktop, Errand, Modifiers, SystemEvent, UsedKey, WindowEvent, key_of};
use crate::language::{Language, tr};
use crate::platform::browser::{ask, tell};
use crate::platform::keyboard::KeyboardLayout;

/// The page scales its wheel to this.
pub const WHEEL_NOTCH: f32 = 100.0;
pub const CAN_SLEEP: bool = true;

pub fn first_title() -> String {
    super::open::TITLE.into()
}

pub fn screen() -> Option<(f32, Vec2)> {
    None
}

/// The text of the page's latest `paste` event.
pub fn pasted_text() -> String {
    ask("pasted", ()).unwrap_or_default()
}

pub fn desktop() -> Option<Box<dyn Desktop>> {
    simulate_mouse_with_touch(false);
    Some(Box::new(Page))
}

struct Page;

/// What miniquad misses or gets wrong. Its table of keys lacks three of the places.
#[derive(Deserialize)]
enum PageEvent {
    KeyDown { code: String, ctrl: bool, shift: bool, alt: bool, repeat: bool },
    KeyUp(String),
    Typed(char),
    Pasted(String),
    Copied { notice: Option<String>, worked: bool },
    Entered(String),
    Opened(PathBuf),
    Pushed(f32),
    StorageChanged,
}

impl PageEvent {
    fn translate(self) -> Option<WindowEvent> {
        Some(match self {
            PageEvent::KeyDown { code, ctrl, shift, alt, repeat } => {
                let modifiers = Modifiers { ctrl, shift, alt };
                WindowEvent::KeyDown { key: key_with_code(&code), modifiers, repeat }
            }
            PageEvent::KeyUp(code) => WindowEvent::KeyUp(key_with_code(&code)),
            PageEvent::Typed(typed) => WindowEvent::typed(typed, KeyMods::default(), false)?,
            PageEvent::Pasted(text) => WindowEvent::Pasted(text),
            PageEvent::Copied { notice, worked } => {
                let cause = || tr("the browser refuses access to the clipboard").into();
                WindowEvent::copied(notice, worked.then_some(()).ok_or_else(cause))?
            }
            PageEvent::Entered(text) => WindowEvent::Entered(text),
            PageEvent::Opened(path) => WindowEvent::Dropped(path),
            PageEvent::Pushed(dx) => WindowEvent::PointerPushed(dx),
            PageEvent::StorageChanged => WindowEvent::System(SystemEvent::StorageChanged),
        })
    }
}

fn key_with_code(code: &str) -> KeyCode {
    KEYS.iter().find(|&&(_, known)| known == code).map_or(KeyCode::Unknown, |&(key, _)| key)
}

fn code_of(key: KeyCode) -> Option<&'static str> {
    KEYS.iter().find(|&&(known, _)| known == key).map(|&(_, code)| code)
}

/// The name that `web/keyboard.js` looks for.
fn name_of(key: UsedKey) -> Option<String> {
    Some(match key {
        UsedKey::Plain(key) => code_of(key)?.into(),
        UsedKey::Ctrl(letter) => format!("Ctrl+{letter}"),
        UsedKey::Any => "Any".into(),
    })
}

impl Desktop for Page {
    fn amend(&mut self, events: &mut Vec<WindowEvent>) {
        let more: Vec<PageEvent> = ask("events", ()).unwrap_or_default();
        events.extend(more.into_iter().filter_map(PageEvent::translate));
    }

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        let printed: BTreeMap<String, String> = ask("layout", ()).ok()?;
        Some(KeyboardLayout::new(|place| printed.get(code_of(key_of(place)?)?)?.chars().next()))
    }

    fn has_touch(&self) -> bool {
        ask("hasTouch", ()).unwrap_or_default()
    }

    fn renderer(&self) -> String {
        ask("renderer", ()).unwrap_or_default()
    }

    fn capture_pointer(&mut self, steered_x: Option<f32>) -> bool {
        tell("capturePointer", steered_x.is_some());
        steered_x.is_some()
    }

    fn set_fullscreen(&mut self, on: bool, _windowed: Vec2) {
        tell("setFullscreen", on);
    }

    fn is_fullscreen(&self) -> Option<bool> {
        ask("isFullscreen", ()).ok()?
    }

    /// The page gives no state until its request has been answered, so there is no need to wait.
    fn fullscreen_timeout(&self) -> Duration {
        Duration::ZERO
    }

    fn ask_for_frame(&self, is_idle: bool) {
        tell("askForFrame", is_idle);
    }

    fn run(&mut self, errand: Errand) {
        match errand {
            Errand::Copy { text, notice } => tell("copy", (text, notice)),
            Errand::ReserveKeys(keys) => {
                tell("reserveKeys", Vec::from_iter(keys.into_iter().filter_map(name_of)));
            }
            Errand::Edit(text) => tell("edit", text),
            Errand::AskToPaste(heading) => tell("askToPaste", heading),
            Errand::ChooseFile => tell("chooseFile", ()),
            Errand::Download { name, bytes } => {
                tell("download", (name, BASE64_STANDARD.encode(bytes)))
            }
            Errand::Describe(lines) => {
                let lines = lines.into_iter().map(|(text, at)| (text, at.x, at.y, at.w, at.h));
                tell("describe", (Language::spoken().code(), Vec::from_iter(lines)));
            }
        }
    }
}
