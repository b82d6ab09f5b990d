//! A page in a browser.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use macroquad::input::simulate_mouse_with_touch;
use macroquad::math::Vec2;
use serde::Deserialize;

use super::{Desktop, Errand, WindowEvent};
use crate::language::Language;
use crate::platform::browser::{ask, tell};
use crate::platform::keyboard::{KeyboardLayout, PLACES};

/// The page scales its wheel to this.
pub const WHEEL_NOTCH: f32 = 100.0;
pub const CAN_SLEEP: bool = true;

pub fn first_title() -> String {
    super::open::TITLE.into()
}

pub fn screen() -> Option<(f32, Vec2)> {
    None
}

pub fn copy_text(text: String) {
    tell("copy", text);
}

pub fn clipboard_text() -> String {
    ask("pasted", ()).unwrap_or_default()
}

pub fn desktop() -> Option<Box<dyn Desktop>> {
    simulate_mouse_with_touch(false);
    Some(Box::new(Page))
}

struct Page;

/// What miniquad misses.
#[derive(Deserialize)]
enum PageEvent {
    Pasted(String),
    Entered(String),
    Opened(PathBuf),
    Pushed(f32),
}

impl Desktop for Page {
    fn amend(&mut self, events: &mut Vec<WindowEvent>) {
        let more: Vec<PageEvent> = ask("events", ()).unwrap_or_default();
        events.extend(more.into_iter().map(|event| match event {
            PageEvent::Pasted(text) => WindowEvent::Pasted(text),
            PageEvent::Entered(text) => WindowEvent::Entered(text),
            PageEvent::Opened(path) => WindowEvent::Dropped(path),
            PageEvent::Pushed(dx) => WindowEvent::PointerPushed(dx),
        }));
    }

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        let printed: Vec<Option<char>> = ask("layout", ()).ok()?;
        Some(KeyboardLayout::new(|place| *printed.get(PLACES.find(place)?)?))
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

    fn ask_for_frame(&self, is_idle: bool) {
        tell("askForFrame", is_idle);
    }

    fn run(&mut self, errand: Errand) {
        match errand {
            Errand::Copy(text) => copy_text(text),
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
