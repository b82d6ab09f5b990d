//! Turns raw window events into game input and menu input.
//!
//! An [`InputMapper`] converts each [`WindowEvent`] to [`InputEvent`]s. [`Controls`] builds the
//! game's `Input` from those events, and [`UiInput`] passes them to the screens.

mod bindings;
mod controller;
mod controls;
mod pad;
#[cfg(test)]
pub mod sample_layouts;
mod screen_filter;
mod touch;
mod ui_input;

use std::collections::BTreeMap;
use std::path::PathBuf;

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::Vec2;

pub use bindings::{Action, Bindings, Key};
pub use controller::{Controller, PlayerControls};
pub use controls::Controls;
pub use pad::pad_button_for;
pub use screen_filter::REACTION_SECONDS;
pub use touch::{TouchSurface, TouchZone, gesture_for};
pub use ui_input::{Device, UiInput};

use crate::file::is_control;
use crate::language::tr;
use crate::platform::gamepad::{PadButton, PadId};
use crate::platform::keyboard::KeyboardLayout;
use crate::platform::window::{Modifiers, WindowEvent, character_of, key_of};

/// An off-screen position, used when there is no pointer.
const NO_POINTER: Vec2 = Vec2::splat(-100_000.0);

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    Down(Press),
    Up(Button),
    Typed(char),
    Layout(KeyboardLayout),
    /// The pointer moved to this position, in screen pixels.
    PointerMoved(Vec2),
    /// Relative pointer movement during play, in screen pixels. Positive is to the right.
    PointerDelta(f32),
    /// The wheel turned up by this many notches.
    Wheel(f32),
    /// A finger dragged the whole page up by this many page units.
    Scrolled(f32),
    /// The player entered a whole line of text, in a phone's text dialog.
    TextEntered(String),
    /// A stick's horizontal tilt, from -127 to 127.
    Tilt(i8),
    Focus(bool),
    /// The player can no longer steer: the window lost the focus, or a pad was unplugged.
    Interrupted,
    Dropped(PathBuf),
    Pasted(String),
    ToggleFullscreen,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// A key, identified by its physical position on the keyboard.
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(PadButton),
    Stick,
    /// A touch gesture, on the first player's side of the screen (0) or the second player's (1).
    Gesture(usize, Action),
}

/// What a press means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl Nav {
    /// Returns whether this is Up, Down, Left or Right. Only these repeat when held.
    fn is_direction(self) -> bool {
        !matches!(self, Nav::Confirm | Nav::Back)
    }
}

/// A button press, with its meanings in play and in menus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub button: Button,
    /// The key according to the keyboard layout rather than its position. Shortcuts use this.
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

/// Converts a window's key code to the [`Key`] used in bindings, if the key can be bound.
pub fn physical_key(code: KeyCode) -> Option<Key> {
    character_of(code).map(Key::Place).or_else(|| Key::parse(&format!("{code:?}")))
}

/// Converts window events to [`InputEvent`]s, using the key bindings and the keyboard layout.
pub struct InputMapper {
    layout: KeyboardLayout,
    pads: BTreeMap<PadId, pad::PadMapper>,
    pub fingers: touch::Fingers,
    focused: bool,
    /// Whether the player controls a paddle that has special moves. If so, the right mouse button
    /// swerves instead of pausing.
    pub has_moves: bool,
    /// Whether two people are playing at once, so that each uses one half of the keyboard.
    pub is_keyboard_split: bool,
}

impl InputMapper {
    pub fn new() -> InputMapper {
        InputMapper {
            layout: KeyboardLayout::default(),
            pads: BTreeMap::new(),
            fingers: Default::default(),
            is_keyboard_split: false,
            focused: true,
            has_moves: false,
        }
    }

    /// Converts the events of a frame that lasted `seconds`. Each result comes with the controller
    /// that caused it, if any.
    pub fn translate(
        &mut self,
        frame: Vec<WindowEvent>,
        seconds: f32,
        bindings: &Bindings,
    ) -> Vec<(InputEvent, Option<Controller>)> {
        let mut events = Vec::new();
        for (&pad, mapper) in &mut self.pads {
            if let Some(repeat) = mapper.tick(seconds) {
                events.push((repeat, Some(Controller::Pad(pad))));
            }
        }
        for event in frame {
            let source = source_of(&event);
            let mapped = match event {
                WindowEvent::KeyDown { key, modifiers, repeat } => {
                    self.key_down(key, modifiers, repeat, bindings)
                }
                WindowEvent::KeyUp(key) => InputEvent::Up(Button::Key(key)),
                // A key still held from play must not fill the next text field.
                WindowEvent::Typed { repeat: true, .. } => continue,
                WindowEvent::Typed { typed, .. } if is_control(typed) => continue,
                WindowEvent::Typed { typed, .. } => InputEvent::Typed(typed),
                WindowEvent::Layout(layout) => {
                    self.layout = layout.clone();
                    InputEvent::Layout(layout)
                }
                WindowEvent::PointerMoved(to) => InputEvent::PointerMoved(to),
                WindowEvent::PointerDelta(dx) => InputEvent::PointerDelta(dx),
                WindowEvent::MouseDown(button) => {
                    let action = action_for_mouse_button(button, self.has_moves);
                    InputEvent::Down(Press::new(Button::Mouse(button), Some(action), None))
                }
                WindowEvent::MouseUp(button) => InputEvent::Up(Button::Mouse(button)),
                WindowEvent::Wheel(notches) => InputEvent::Wheel(notches),
                WindowEvent::Pad(pad, event) => {
                    // Pad events reach every program, including those without the focus.
                    if self.focused {
                        let mut pad_events = Vec::new();
                        self.pads.entry(pad).or_default().translate(event, &mut pad_events);
                        events.extend(pad_events.into_iter().map(|mapped| (mapped, source)));
                    }
                    continue;
                }
                WindowEvent::Touch { id, phase, at } => {
                    events.extend(self.fingers.translate(id, phase, at));
                    continue;
                }
                WindowEvent::TextEntered(text) => InputEvent::TextEntered(text),
                WindowEvent::Focus(focused) => {
                    self.focused = focused;
                    self.pads.clear();
                    if !focused {
                        events.push((InputEvent::Interrupted, None));
                    }
                    InputEvent::Focus(focused)
                }
                WindowEvent::Dropped(path) => InputEvent::Dropped(path),
                WindowEvent::Pasted(text) => InputEvent::Pasted(text),
                WindowEvent::Quit => InputEvent::Quit,
                WindowEvent::System(_) => continue,
            };
            events.push((mapped, source));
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
        let symbol = match character_of(key) {
            Some(position) => self.layout.symbol_at(position).and_then(key_of),
            None => Some(key),
        };
        let mut action =
            physical_key(key).and_then(|key| bindings.actions(key, &self.layout).first().copied());
        if self.is_keyboard_split {
            // The fixed two-player keys replace the player's own bindings for the paddle.
            action = match Controller::from_key(key) {
                Some((_, split_action)) => Some(split_action),
                None => action.filter(|action| !action.is_paddle_action()),
            };
        }
        let nav = nav_for_key(key).filter(|nav| !repeat || nav.is_direction());
        if ctrl && symbol == Some(KeyCode::Q) {
            InputEvent::Quit
        } else if alt && nav == Some(Nav::Confirm) {
            InputEvent::ToggleFullscreen
        } else {
            let button = Button::Key(key);
            InputEvent::Down(Press { button, symbol, action, nav, ctrl, shift, repeat })
        }
    }
}

fn source_of(event: &WindowEvent) -> Option<Controller> {
    match *event {
        WindowEvent::KeyDown { key, .. } => Controller::from_key(key).map(|(half, _)| half),
        WindowEvent::PointerDelta(_) | WindowEvent::MouseDown(_) => Some(Controller::Mouse),
        WindowEvent::Pad(pad, _) => Some(Controller::Pad(pad)),
        _ => None,
    }
}

fn nav_for_key(key: KeyCode) -> Option<Nav> {
    Some(match key {
        KeyCode::Up => Nav::Up,
        KeyCode::Down => Nav::Down,
        KeyCode::Left => Nav::Left,
        KeyCode::Right => Nav::Right,
        KeyCode::Enter | KeyCode::KpEnter => Nav::Confirm,
        KeyCode::Escape => Nav::Back,
        _ => return None,
    })
}

fn action_for_mouse_button(button: MouseButton, has_moves: bool) -> Action {
    match button {
        MouseButton::Left => Action::Serve,
        MouseButton::Right if has_moves => Action::Swerve,
        MouseButton::Right => Action::Pause,
        MouseButton::Middle | MouseButton::Unknown => Action::Rewind,
    }
}

/// Returns the name of the mouse control for an action in play, if there is one.
pub fn mouse_label_for(action: Action, has_moves: bool) -> Option<&'static str> {
    Some(match action {
        Action::Left | Action::Right => tr("Mouse"),
        Action::Serve => tr("Click"),
        Action::Pause if has_moves => tr("Wheel"),
        Action::Swerve | Action::Pause => tr("Right button"),
        Action::Rewind => tr("Middle button"),
        _ => return None,
    })
}
