//! Stops a screen from acting on input that was meant for the previous screen.
//!
//! A player cannot react at once when the screen changes. They finish a double-click, keep a
//! key held, go on pressing Serve, or leave the pointer where a new row appears.

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::Vec2;

use super::{Action, Button, Controller, InputEvent, NO_POINTER, Nav, Press};

/// For this many seconds after a screen appears, a press may still be meant for the previous
/// screen. The value is the usual time limit for a double-click.
pub const REACTION_SECONDS: f32 = 0.5;
/// For this many seconds after a screen appears, pointer movement is ignored. The pointer can jump
/// by itself when the mouse grab ends or the window is resized.
const POINTER_SETTLE_SECONDS: f32 = 0.25;
/// A slow frame counts as at most this long, because the player saw nothing new during it.
const MAX_FRAME_SECONDS: f32 = 0.1;

/// The maximum distance between the two clicks of a double-click, in points.
const DOUBLE_CLICK_DISTANCE: f32 = 8.0;
/// The same limit for a double-tap, which is less precise.
const DOUBLE_TAP_DISTANCE: f32 = 48.0;
/// A resting pointer must travel this far before it counts as moving, in points.
const POINTER_JITTER_DISTANCE: f32 = 3.0;

/// Drops input that was meant for an earlier screen. All positions are in screen pixels.
#[derive(Debug, Default)]
pub struct ScreenFilter {
    pub pixels_per_point: f32,
    /// Identifies the current screen. It increases with every change of screen.
    screen: u32,
    /// The buttons that have been pressed on this screen. Only these may repeat.
    pressed: Vec<Button>,
    last_click: Option<Click>,
    /// Where the pointer was when the screen appeared. `None` once the player has moved it.
    resting_pointer: Option<RestingPointer>,
    /// The time left during which presses that choose something are ignored.
    choice_guard_seconds: f32,
    /// The time left during which typed characters are ignored.
    typing_guard_seconds: f32,
}

#[derive(Debug)]
struct Click {
    at: Vec2,
    screen: u32,
    age: f32,
}

#[derive(Debug)]
struct RestingPointer {
    /// `None` until the pointer's position is first reported.
    at: Option<Vec2>,
    age: f32,
}

impl ScreenFilter {
    pub fn screen(&self) -> u32 {
        self.screen
    }

    pub fn advance(&mut self, seconds: f32) {
        let seconds = seconds.min(MAX_FRAME_SECONDS);
        self.choice_guard_seconds -= seconds;
        self.typing_guard_seconds -= seconds;
        if let Some(click) = &mut self.last_click {
            click.age += seconds;
        }
        if let Some(pointer) = &mut self.resting_pointer {
            pointer.age += seconds;
        }
    }

    pub fn begin_screen(&mut self) {
        self.screen += 1;
        self.pressed.clear();
    }

    /// Ignores presses that confirm or go back, until [`REACTION_SECONDS`] pass without such a
    /// press.
    pub fn guard_choices(&mut self) {
        self.choice_guard_seconds = REACTION_SECONDS;
    }

    /// Ignores typed characters for the next [`REACTION_SECONDS`].
    pub fn guard_typing(&mut self) {
        self.typing_guard_seconds = REACTION_SECONDS;
    }

    /// Treats the pointer as not moving until it leaves the position `at`.
    pub fn rest_pointer(&mut self, at: Vec2) {
        self.resting_pointer = Some(RestingPointer { at: known_position(at), age: 0.0 });
    }

    /// Records that the pointer is at `to`, and returns whether the player is moving it on purpose.
    /// Jitter, and a jump just after a change of screen, do not count.
    pub fn is_pointer_moving(&mut self, to: Vec2) -> bool {
        let Some(pointer) = &mut self.resting_pointer else { return true };
        match pointer.at.filter(|_| pointer.age >= POINTER_SETTLE_SECONDS) {
            Some(at) if at.distance(to) > POINTER_JITTER_DISTANCE * self.pixels_per_point => {
                self.resting_pointer = None
            }
            Some(_) => {}
            None => pointer.at = known_position(to),
        }
        self.resting_pointer.is_none()
    }

    /// Returns whether `event` is meant for the current screen. `pointer` is where the pointer was
    /// when the event happened.
    pub fn accepts(
        &mut self,
        event: &InputEvent,
        pointer: Vec2,
        source: Option<Controller>,
    ) -> bool {
        let press = match *event {
            InputEvent::Down(press) => press,
            InputEvent::Typed(_) => return self.typing_guard_seconds <= 0.0,
            _ => return true,
        };
        if press.repeat {
            return self.pressed.contains(&press.button);
        }
        if self.choice_guard_seconds > 0.0 && is_choice(press) {
            self.guard_choices();
            return false;
        }
        if self.is_second_click(press, pointer, source) {
            return false;
        }
        if press.button == Button::Mouse(MouseButton::Left) {
            self.last_click = Some(Click { at: pointer, screen: self.screen, age: 0.0 });
            self.resting_pointer = None;
        }
        if !self.pressed.contains(&press.button) {
            self.pressed.push(press.button);
        }
        true
    }

    /// Returns whether `press` completes a double-click whose first click went to another screen.
    pub fn is_second_click(&self, press: Press, pointer: Vec2, source: Option<Controller>) -> bool {
        let Some(first) = &self.last_click else { return false };
        let is_finger = matches!(source, Some(Controller::Fingers(_)));
        let limit = if is_finger { DOUBLE_TAP_DISTANCE } else { DOUBLE_CLICK_DISTANCE };
        let is_click = matches!(
            press.button,
            Button::Mouse(MouseButton::Left) | Button::Gesture(_, Action::Serve)
        );
        let is_same_place = first.at.distance(pointer) <= limit * self.pixels_per_point;
        is_click && is_same_place && first.screen != self.screen && first.age < REACTION_SECONDS
    }

    /// Returns whether a press might still be dropped as meant for an earlier screen.
    #[cfg(test)]
    pub fn is_guarding(&self) -> bool {
        let is_recent = |click: &Click| click.screen != self.screen && click.age < REACTION_SECONDS;
        self.choice_guard_seconds > 0.0 || self.last_click.as_ref().is_some_and(is_recent)
    }
}

/// Returns whether a press would pick something or leave the screen, and not just move the focus.
fn is_choice(press: Press) -> bool {
    let is_choice_key = matches!(
        press.symbol,
        Some(KeyCode::Space | KeyCode::Key1 | KeyCode::Key2 | KeyCode::Key3)
    );
    is_choice_key
        || matches!(press.nav, Some(Nav::Confirm | Nav::Back))
        || press.action == Some(Action::Serve)
        || press.button == Button::Mouse(MouseButton::Left)
}

fn known_position(pointer: Vec2) -> Option<Vec2> {
    (pointer != NO_POINTER).then_some(pointer)
}
