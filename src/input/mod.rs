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
pub use pad::pad_button_for;
pub use ui_input::{Device, UiInput};

use crate::platform::gamepad::PadButton;
use crate::platform::keyboard::KeyboardLayout;
use crate::platform::window::{Modifiers, WindowEvent, character_of, key_of};
use crate::store::{Action, Bindings, Key};

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    Down(Press),
    Up(Button),
    Typed(char),
    Layout(KeyboardLayout),
    /// To a place in screen pixels.
    PointerMoved(Vec2),
    /// By this many screen pixels to the right, during play.
    PointerPushed(f32),
    /// In notches, upward.
    Wheel(f32),
    /// A stick's tilt, from -127 to 127.
    Tilt(i8),
    Focus(bool),
    /// The player can no longer steer: the window lost the keyboard, or a pad was unplugged.
    Interrupted,
    Dropped(PathBuf),
    ToggleFullscreen,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// By its place.
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(PadButton),
    Stick,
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
    /// A key by its letter, for shortcuts.
    pub symbol: Option<KeyCode>,
    pub action: Option<Action>,
    pub nav: Option<Nav>,
    pub ctrl: bool,
    pub shift: bool,
    pub repeat: bool,
}

impl Press {
    fn new(button: Button, action: Option<Action>, nav: Option<Nav>) -> Press {
        Press { button, symbol: None, action, nav, ctrl: false, shift: false, repeat: false }
    }
}

/// The key that the window names so, if it can be bound.
pub fn physical_key(code: KeyCode) -> Option<Key> {
    character_of(code).map(Key::Place).or_else(|| Key::parse(&format!("{code:?}")))
}

pub struct Translator {
    layout: KeyboardLayout,
    pad: pad::Mapping,
    focused: bool,
    /// The player has the paddle and the moves, so the right button swerves and does not pause.
    pub has_moves: bool,
}

impl Translator {
    pub fn new() -> Translator {
        Translator {
            layout: KeyboardLayout::default(),
            pad: pad::Mapping::default(),
            focused: true,
            has_moves: false,
        }
    }

    /// The meaning of a frame's events, which took `seconds`.
    pub fn translate(
        &mut self,
        frame: Vec<WindowEvent>,
        seconds: f32,
        bindings: &Bindings,
    ) -> Vec<InputEvent> {
        let mut events = Vec::from_iter(self.pad.tick(seconds));
        for event in frame {
            let meaning = match event {
                WindowEvent::KeyDown { key, modifiers, repeat } => {
                    self.key_down(key, modifiers, repeat, bindings)
                }
                WindowEvent::KeyUp(key) => InputEvent::Up(Button::Key(key)),
                // A key still held from play must not fill the next text field.
                WindowEvent::Typed { repeat: true, .. } => continue,
                WindowEvent::Typed { typed, .. } => InputEvent::Typed(typed),
                WindowEvent::Layout(layout) => {
                    self.layout = layout.clone();
                    InputEvent::Layout(layout)
                }
                WindowEvent::PointerMoved(to) => InputEvent::PointerMoved(to),
                WindowEvent::PointerPushed(dx) => InputEvent::PointerPushed(dx),
                WindowEvent::MouseDown(button) => InputEvent::Down(Press::new(
                    Button::Mouse(button),
                    Some(action_of(button, self.has_moves)),
                    None,
                )),
                WindowEvent::MouseUp(button) => InputEvent::Up(Button::Mouse(button)),
                WindowEvent::Wheel(notches) => InputEvent::Wheel(notches),
                WindowEvent::Pad(event) => {
                    // A pad talks to every program at once.
                    if self.focused {
                        self.pad.translate(event, &mut events);
                    }
                    continue;
                }
                WindowEvent::Focus(focused) => {
                    (self.focused, self.pad) = (focused, pad::Mapping::default());
                    events.extend((!focused).then_some(InputEvent::Interrupted));
                    InputEvent::Focus(focused)
                }
                WindowEvent::Dropped(path) => InputEvent::Dropped(path),
                WindowEvent::Quit => InputEvent::Quit,
            };
            events.push(meaning);
        }
        events
    }

    fn key_down(
        &self,
        key: KeyCode,
        modifiers: Modifiers,
        repeat: bool,
        bindings: &Bindings,
    ) -> InputEvent {
        let Modifiers { ctrl, shift, alt } = modifiers;
        let symbol =
            character_of(key).map_or(Some(key), |place| key_of(self.layout.symbol_at(place)?));
        let action =
            physical_key(key).and_then(|key| bindings.actions(key, &self.layout).first().copied());
        let nav = nav_of(key).filter(|nav| !repeat || !matches!(nav, Nav::Pick | Nav::Back));
        match nav {
            _ if ctrl && symbol == Some(KeyCode::Q) => InputEvent::Quit,
            Some(Nav::Pick) if alt => InputEvent::ToggleFullscreen,
            _ => InputEvent::Down(Press {
                button: Button::Key(key),
                symbol,
                action,
                nav,
                ctrl,
                shift,
                repeat,
            }),
        }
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

fn action_of(button: MouseButton, has_moves: bool) -> Action {
    match button {
        MouseButton::Left => Action::Serve,
        MouseButton::Right if has_moves => Action::Swerve,
        MouseButton::Right => Action::Pause,
        MouseButton::Middle | MouseButton::Unknown => Action::Rewind,
    }
}

/// How the mouse does an action in play, if it can.
pub fn mouse_label_for(action: Action, has_moves: bool) -> Option<&'static str> {
    Some(match action {
        Action::Left | Action::Right => "Mouse",
        Action::Serve => "Click",
        Action::Pause if has_moves => "Wheel",
        Action::Swerve | Action::Pause => "Right button",
        Action::Rewind => "Middle button",
        _ => return None,
    })
}
