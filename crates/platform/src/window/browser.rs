//! The window backend for a browser page.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use macroquad::input::{KeyCode, simulate_mouse_with_touch};
use macroquad::math::Vec2;
use macroquad::miniquad::KeyMods;
use serde::Deserialize;

use super::keys::KEYS;
use super::{
    Backend, CopyError, Modifiers, PlatformCommand, SystemEvent, UsedKey, WindowEvent, key_of,
};
use crate::browser::{call, notify};
use crate::keyboard::KeyboardLayout;

/// The page scales wheel events so that one notch has this value.
pub const WHEEL_NOTCH: f32 = 100.0;
/// Whether to use miniquad's blocking event loop, which sleeps until a frame is needed.
pub const USES_BLOCKING_EVENT_LOOP: bool = true;

pub fn initial_title() -> String {
    super::open::TITLE.into()
}

/// Returns `None`, because the page decides the size of the canvas.
pub fn screen() -> Option<(f32, Vec2)> {
    None
}

/// The text of the page's latest `paste` event.
pub fn pasted_text() -> String {
    call("pasted", ()).unwrap_or_default()
}

pub fn backend() -> Option<Box<dyn Backend>> {
    simulate_mouse_with_touch(false);
    Some(Box::new(BrowserBackend))
}

struct BrowserBackend;

/// The events that miniquad misses or reports wrongly. For example, its key table lacks three of
/// the layout-dependent keys.
#[derive(Deserialize)]
enum PageEvent {
    KeyDown { code: String, ctrl: bool, shift: bool, alt: bool, repeat: bool },
    KeyUp(String),
    Typed(char),
    Pasted(String),
    Copied { notice: Option<String>, worked: bool },
    TextEntered(String),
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
            PageEvent::Copied { notice, worked } => WindowEvent::copied(
                notice,
                worked.then_some(()).ok_or(CopyError::RefusedByBrowser),
            )?,
            PageEvent::TextEntered(text) => WindowEvent::TextEntered(text),
            PageEvent::Opened(path) => WindowEvent::Dropped(path),
            PageEvent::Pushed(dx) => WindowEvent::PointerDelta(dx),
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

/// Returns the name by which `web/keyboard.js` knows a key.
fn name_of(key: UsedKey) -> Option<String> {
    Some(match key {
        UsedKey::Plain(key) => code_of(key)?.into(),
        UsedKey::Ctrl(letter) => format!("Ctrl+{letter}"),
        UsedKey::Any => "Any".into(),
    })
}

impl Backend for BrowserBackend {
    fn correct_events(&mut self, events: &mut Vec<WindowEvent>) {
        let page_events: Vec<PageEvent> = call("events", ()).unwrap_or_default();
        events.extend(page_events.into_iter().filter_map(PageEvent::translate));
    }

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        let printed: BTreeMap<String, String> = call("layout", ()).ok()?;
        Some(KeyboardLayout::new(|place| printed.get(code_of(key_of(place)?)?)?.chars().next()))
    }

    fn has_touch(&self) -> bool {
        call("hasTouch", ()).unwrap_or_default()
    }

    fn renderer(&self) -> String {
        call("renderer", ()).unwrap_or_default()
    }

    fn capture_pointer(&mut self, paddle_x: Option<f32>) -> bool {
        notify("capturePointer", paddle_x.is_some());
        paddle_x.is_some()
    }

    fn set_fullscreen(&mut self, on: bool, _windowed: Vec2) {
        notify("setFullscreen", on);
    }

    fn is_fullscreen(&self) -> Option<bool> {
        call("isFullscreen", ()).ok()?
    }

    /// No timeout is needed, because the page reports no state until the browser has answered the
    /// fullscreen request.
    fn fullscreen_timeout(&self) -> Duration {
        Duration::ZERO
    }

    fn request_frame(&self, is_idle: bool) {
        notify("askForFrame", is_idle);
    }

    fn run(&mut self, command: PlatformCommand) {
        match command {
            PlatformCommand::Copy { text, notice } => notify("copy", (text, notice)),
            PlatformCommand::ReserveKeys(keys) => {
                let names: Vec<String> = keys.into_iter().filter_map(name_of).collect();
                notify("reserveKeys", names);
            }
            PlatformCommand::ShowTextField(None) => notify("hideTextField", ()),
            PlatformCommand::ShowTextField(Some(field)) => {
                let area = [field.area.x, field.area.y, field.area.w, field.area.h];
                notify("showTextField", (field.id, field.label, field.text, field.max_chars, area));
            }
            PlatformCommand::InterceptBackButton(on) => notify("catchBack", on),
            PlatformCommand::AskToPaste(heading) => notify("askToPaste", heading),
            PlatformCommand::ChooseFile => notify("chooseFile", ()),
            PlatformCommand::Download { name, bytes } => {
                notify("download", (name, BASE64_STANDARD.encode(bytes)))
            }
            PlatformCommand::SetScreenReaderText { language, lines } => {
                let lines: Vec<_> = lines
                    .into_iter()
                    .map(|(text, rect)| (text, rect.x, rect.y, rect.w, rect.h))
                    .collect();
                notify("describe", (language, lines));
            }
        }
    }
}
