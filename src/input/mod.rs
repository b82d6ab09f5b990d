//! What the player does, turned into what it means.
//!
//! A [`Translator`] gives each [`WindowEvent`] its meaning. [`Controls`] then makes the game's
//! `Input` of those, and [`UiInput`] hands them to the screens.

mod controller;
mod controls;
mod pad;
mod screen_filter;
mod touch;
mod ui_input;

use std::collections::BTreeMap;
use std::path::PathBuf;

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::Vec2;

pub use controller::{Controller, Hands};
pub use controls::Controls;
pub use pad::pad_button_for;
pub use screen_filter::REACTION_TIME;
pub use touch::{Surface, gesture_for};
pub use ui_input::{Device, UiInput};

use crate::language::tr;
use crate::platform::gamepad::{PadButton, PadId};
use crate::platform::keyboard::KeyboardLayout;
use crate::platform::window::{Modifiers, WindowEvent, character_of, key_of};
pub use crate::store::Action;
use crate::store::{Bindings, Key};

/// Where the pointer is while there is none.
const NOWHERE: Vec2 = Vec2::splat(-100_000.0);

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
    /// The whole page is dragged up, by this many units.
    Scrolled(f32),
    /// A whole line of text.
    Entered(String),
    /// A stick's tilt, from -127 to 127.
    Tilt(i8),
    Focus(bool),
    /// The player can no longer steer: the window lost the keyboard, or a pad was unplugged.
    Interrupted,
    Dropped(PathBuf),
    Pasted(String),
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
    /// On the first player's side of the screen, or the second's.
    Gesture(usize, Action),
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

impl Nav {
    /// Only these repeat when held.
    fn is_direction(self) -> bool {
        !matches!(self, Nav::Pick | Nav::Back)
    }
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
    pads: BTreeMap<PadId, pad::Mapping>,
    pub fingers: touch::Fingers,
    focused: bool,
    /// The player has the paddle and the moves, so the right button swerves and does not pause.
    pub has_moves: bool,
    /// Two have a paddle each, so the keyboard is in halves.
    pub is_split: bool,
}

impl Translator {
    pub fn new() -> Translator {
        Translator {
            layout: KeyboardLayout::default(),
            pads: BTreeMap::new(),
            fingers: Default::default(),
            is_split: false,
            focused: true,
            has_moves: false,
        }
    }

    /// The meaning of a frame's events, which took `seconds`, each with what it came from.
    pub fn translate(
        &mut self,
        frame: Vec<WindowEvent>,
        seconds: f32,
        bindings: &Bindings,
    ) -> Vec<(InputEvent, Option<Controller>)> {
        let repeats = self.pads.iter_mut().filter_map(|(&pad, mapping)| {
            Some((mapping.tick(seconds)?, Some(Controller::Pad(pad))))
        });
        let mut events = Vec::from_iter(repeats);
        for event in frame {
            let by = source_of(&event);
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
                WindowEvent::Pad(pad, event) => {
                    // A pad talks to every program at once.
                    if self.focused {
                        let mut meanings = Vec::new();
                        self.pads.entry(pad).or_default().translate(event, &mut meanings);
                        events.extend(meanings.into_iter().map(|meaning| (meaning, by)));
                    }
                    continue;
                }
                WindowEvent::Touch { id, phase, at } => {
                    events.extend(self.fingers.translate(id, phase, at));
                    continue;
                }
                WindowEvent::Entered(text) => InputEvent::Entered(text),
                WindowEvent::Focus(focused) => {
                    (self.focused, self.pads) = (focused, BTreeMap::new());
                    events.extend((!focused).then_some((InputEvent::Interrupted, None)));
                    InputEvent::Focus(focused)
                }
                WindowEvent::Dropped(path) => InputEvent::Dropped(path),
                WindowEvent::Pasted(text) => InputEvent::Pasted(text),
                WindowEvent::Quit => InputEvent::Quit,
                WindowEvent::System(_) => continue,
            };
            events.push((meaning, by));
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
        let action = match Controller::of_key(key) {
            _ if !self.is_split => action,
            Some((_, action)) => Some(action),
            None => action.filter(|action| !action.is_of_paddle()),
        };
        let nav = nav_of(key).filter(|nav| !repeat || nav.is_direction());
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

fn source_of(event: &WindowEvent) -> Option<Controller> {
    match *event {
        WindowEvent::KeyDown { key, .. } => Controller::of_key(key).map(|(half, _)| half),
        WindowEvent::PointerPushed(_) | WindowEvent::MouseDown(_) => Some(Controller::Mouse),
        WindowEvent::Pad(pad, _) => Some(Controller::Pad(pad)),
        _ => None,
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
        Action::Left | Action::Right => tr("Mouse"),
        Action::Serve => tr("Click"),
        Action::Pause if has_moves => tr("Wheel"),
        Action::Swerve | Action::Pause => tr("Right button"),
        Action::Rewind => tr("Middle button"),
        _ => return None,
    })
}
