//! What the player does, turned into what it means.
//!
//! A [`Translator`] gives each [`WindowEvent`] its meaning. [`Controls`] then makes the game's
//! `Input` of those, and [`UiInput`] hands them to the screens.

mod controls;
mod pad;
mod ui_input;

use std::path::PathBuf;

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::Vec2;

pub use controls::Controls;
pub use ui_input::UiInput;

use crate::platform::window::{Modifiers, WindowEvent};
use crate::store::{Action, Bindings, Key};

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    Down(Press),
    Up(Button),
    Typed(char),
    /// To a place in screen pixels.
    PointerMoved(Vec2),
    Wheel(f32),
    /// A stick's tilt, from -127 to 127.
    Tilt(i8),
    Focus(bool),
    /// The player can no longer steer: the window lost the keyboard, or a pad was unplugged.
    Interrupted,
    Dropped(PathBuf),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(u8),
}

/// What a press means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Pick,
    Back,
}

/// A button going down, with all that it may mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub button: Button,
    pub action: Option<Action>,
    pub nav: Option<Nav>,
    pub ctrl: bool,
    pub shift: bool,
    pub repeat: bool,
}

impl Press {
    fn new(button: Button, action: Option<Action>, nav: Option<Nav>) -> Press {
        Press { button, action, nav, ctrl: false, shift: false, repeat: false }
    }
}

/// The name by which a key can be bound, if it can.
pub fn key_named(code: KeyCode) -> Option<Key> {
    format!("{code:?}").try_into().ok()
}

#[derive(Default)]
pub struct Translator {
    pad: pad::Mapping,
}

impl Translator {
    pub fn translate(&mut self, event: WindowEvent, bindings: &Bindings) -> Vec<InputEvent> {
        let mut events = Vec::new();
        let last = match event {
            WindowEvent::KeyDown {
                key: KeyCode::Q,
                modifiers: Modifiers { ctrl: true, .. },
                ..
            }
            | WindowEvent::Quit => InputEvent::Quit,
            WindowEvent::KeyDown { key, modifiers: Modifiers { ctrl, shift }, repeat } => {
                let action = key_named(key).and_then(|key| bindings.action(&key));
                let nav =
                    nav_of(key).filter(|nav| !repeat || !matches!(nav, Nav::Pick | Nav::Back));
                InputEvent::Down(Press {
                    button: Button::Key(key),
                    action,
                    nav,
                    ctrl,
                    shift,
                    repeat,
                })
            }
            WindowEvent::KeyUp(key) => InputEvent::Up(Button::Key(key)),
            WindowEvent::Typed(typed) => InputEvent::Typed(typed),
            WindowEvent::PointerMoved(to) => InputEvent::PointerMoved(to),
            WindowEvent::MouseDown(button) => {
                InputEvent::Down(Press::new(Button::Mouse(button), Some(action_of(button)), None))
            }
            WindowEvent::MouseUp(button) => InputEvent::Up(Button::Mouse(button)),
            WindowEvent::Wheel(notches) => InputEvent::Wheel(notches),
            WindowEvent::Pad(event) => {
                self.pad.translate(event, &mut events);
                return events;
            }
            WindowEvent::Focus(focused) => {
                events.extend((!focused).then_some(InputEvent::Interrupted));
                InputEvent::Focus(focused)
            }
            WindowEvent::Dropped(path) => InputEvent::Dropped(path),
        };
        events.push(last);
        events
    }
}

fn nav_of(key: KeyCode) -> Option<Nav> {
    Some(match key {
        KeyCode::Up => Nav::Up,
        KeyCode::Down => Nav::Down,
        KeyCode::Left => Nav::Left,
        KeyCode::Right => Nav::Right,
        KeyCode::Enter | KeyCode::KpEnter => Nav::Pick,
        KeyCode::Escape => Nav::Back,
        _ => return None,
    })
}

fn action_of(button: MouseButton) -> Action {
    match button {
        MouseButton::Left => Action::Serve,
        MouseButton::Right => Action::Pause,
        MouseButton::Middle | MouseButton::Unknown => Action::Rewind,
    }
}
