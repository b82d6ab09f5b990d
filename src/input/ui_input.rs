//! Input for the screens. Events are queued and delivered one per frame, so that fast typing
//! reaches each screen in order and none of it is lost.

use std::collections::VecDeque;
use std::path::PathBuf;

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::{Rect, Vec2};

use super::screen_filter::ScreenFilter;
use super::{Action, Button, Controller, InputEvent, NO_POINTER, Nav, Press};
use crate::draw::View;
use crate::platform::CAN_QUIT;
use crate::platform::gamepad::{PadButton, PadId};
use crate::platform::keyboard::KeyboardLayout;

const MAX_QUEUED_EVENTS: usize = 256;

/// The device that the player used last, which decides what the hints show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keys,
    /// The mouse is steering the paddle. In menus, the mouse counts as `Keys`.
    Mouse,
    Pad,
    Touch,
}

#[derive(Debug)]
pub struct UiInput {
    pub device: Device,
    pub keyboard: KeyboardLayout,
    /// The controller that each of the two players joined with.
    pub pair: [Controller; 2],
    /// The pad that was used last.
    pub pad: Option<PadId>,
    /// The fraction of a wheel notch that a trackpad has scrolled and that is not yet queued.
    partial_notch: f32,
    /// Events that are not yet delivered, each with the pointer's position at the time (in screen
    /// pixels) and its controller.
    queued: VecDeque<(InputEvent, Vec2, Option<Controller>)>,
    latest_pointer: Vec2,
    pub filter: ScreenFilter,
    /// The event for this frame.
    event: Option<InputEvent>,
    /// Whether this frame's event was a key press, even if it has been consumed since.
    key_went_down: bool,
    /// The controller that this frame's event came from.
    pub source: Option<Controller>,
    /// The pointer's position, in page units.
    pub pointer: Vec2,
    pub pointer_moved: bool,
    /// How far a finger has dragged the page up in this frame, in page units.
    pub scrolled: Option<f32>,
    /// The mouse buttons that are held down.
    held_buttons: Vec<MouseButton>,
    pub focused: bool,
    pub rewind_held: bool,
    /// Whether a finger is on the screen.
    pub is_touched: bool,
    /// Seconds since the player last did anything.
    pub idle_seconds: f32,
}

impl Default for UiInput {
    fn default() -> UiInput {
        UiInput {
            queued: VecDeque::new(),
            latest_pointer: NO_POINTER,
            filter: ScreenFilter::default(),
            event: None,
            key_went_down: false,
            source: None,
            pair: Controller::DEFAULT_PAIR,
            pad: None,
            pointer: NO_POINTER,
            scrolled: None,
            pointer_moved: false,
            held_buttons: Vec::new(),
            device: Device::Keys,
            keyboard: KeyboardLayout::default(),
            partial_notch: 0.0,
            focused: true,
            rewind_held: false,
            is_touched: false,
            idle_seconds: 0.0,
        }
    }
}

impl UiInput {
    pub fn begin_frame(&mut self, seconds: f32) {
        self.idle_seconds = if self.queued.is_empty() { self.idle_seconds + seconds } else { 0.0 };
        self.pointer_moved = false;
        self.scrolled = None;
        self.filter.advance(seconds);
    }

    /// Call this when a screen or a dialog replaces another.
    pub fn begin_screen(&mut self) {
        // A key press is followed by its `Typed` event. If the press changed the screen, drop that
        // event, so that the new screen does not get the character.
        if self.key_went_down {
            self.queued.pop_front_if(|(event, ..)| matches!(event, InputEvent::Typed(_)));
        }
        // Keep keys that were typed ahead, but drop clicks, which were aimed at the old screen.
        self.queued.retain(|(event, ..)| {
            !matches!(event, InputEvent::Down(Press { button: Button::Mouse(_), .. }))
        });
        self.held_buttons.clear();
        self.filter.begin_screen();
        self.rest_pointer();
    }

    /// Stops hovering from changing the focus until the player moves the pointer.
    pub fn rest_pointer(&mut self) {
        self.filter.rest_pointer(self.latest_pointer);
    }

    /// Returns whether a new `event` completes a double-click that began on an earlier screen.
    pub fn is_second_click(&self, event: &InputEvent, source: Option<Controller>) -> bool {
        let InputEvent::Down(press) = *event else { return false };
        self.filter.is_second_click(press, self.latest_pointer, source)
    }

    pub fn receive(&mut self, event: InputEvent, source: Option<Controller>) {
        if let Some(Controller::Pad(pad)) = source {
            self.pad = Some(pad);
        }
        self.idle_seconds = 0.0;
        self.device = self.device_after(&event, source);
        match event {
            InputEvent::Layout(layout) => self.keyboard = layout,
            InputEvent::Wheel(notches) => {
                self.partial_notch += notches;
                let whole = self.partial_notch.trunc();
                self.partial_notch -= whole;
                if whole != 0.0 {
                    self.queue(InputEvent::Wheel(whole), source);
                }
            }
            InputEvent::PointerMoved(to) => {
                if to != self.latest_pointer {
                    let is_moving = self.filter.is_pointer_moving(to);
                    self.pointer_moved |= is_moving;
                }
                self.latest_pointer = to;
            }
            InputEvent::Scrolled(distance) => *self.scrolled.get_or_insert(0.0) += distance,
            InputEvent::Focus(focused) => self.focused = focused,
            // Drop key repeats when a slow screen falls behind, so that they do not pile up.
            InputEvent::Down(Press { repeat: true, .. }) if self.queued.len() > 1 => {}
            InputEvent::Up(Button::Key(_) | Button::Pad(_) | Button::Gesture(..))
            | InputEvent::Tilt(_)
            | InputEvent::PointerDelta(_) => {}
            _ => self.queue(event, source),
        }
    }

    fn device_after(&self, event: &InputEvent, source: Option<Controller>) -> Device {
        if matches!(source, Some(Controller::Fingers(_))) {
            return Device::Touch;
        }
        match *event {
            InputEvent::Down(Press { button: Button::Pad(_) | Button::Stick, .. })
            | InputEvent::Tilt(_) => Device::Pad,
            InputEvent::PointerDelta(_) => Device::Mouse,
            InputEvent::Down(Press { button: Button::Mouse(_), .. })
                if self.device == Device::Mouse =>
            {
                Device::Mouse
            }
            InputEvent::Down(_) => Device::Keys,
            InputEvent::PointerMoved(to) if to != self.latest_pointer => Device::Keys,
            _ => self.device,
        }
    }

    fn queue(&mut self, event: InputEvent, source: Option<Controller>) {
        let must_keep =
            matches!(event, InputEvent::Up(_) | InputEvent::Interrupted | InputEvent::Quit);
        if self.queued.len() < MAX_QUEUED_EVENTS || must_keep {
            self.queued.push_back((event, self.latest_pointer, source));
        }
    }

    /// Takes the oldest queued event, and makes it the event for this frame.
    pub fn next_event(&mut self, page: View) {
        let (event, pointer, source) = match self.queued.pop_front() {
            Some((event, pointer, source)) => (Some(event), pointer, source),
            None => (None, self.latest_pointer, None),
        };
        self.event = event.filter(|event| self.filter.accepts(event, pointer, source));
        self.key_went_down =
            self.press().is_some_and(|press| matches!(press.button, Button::Key(_)));
        self.source = source;
        self.pointer = page.to_local(pointer);
        match self.event {
            Some(InputEvent::Down(Press { button: Button::Mouse(button), .. })) => {
                self.held_buttons.push(button)
            }
            Some(InputEvent::Up(Button::Mouse(button))) => {
                self.held_buttons.retain(|&held| held != button)
            }
            Some(InputEvent::Interrupted) => self.held_buttons.clear(),
            _ => {}
        }
    }

    /// Returns input with the same device and layout but no events, for drawing behind a dialog.
    pub fn without_events(&self) -> UiInput {
        UiInput { device: self.device, keyboard: self.keyboard.clone(), ..UiInput::default() }
    }

    /// Removes this frame's press, so that widgets drawn later do not see it.
    pub fn consume_press(&mut self) {
        self.event.take_if(|event| matches!(event, InputEvent::Down(_)));
    }

    pub fn press(&self) -> Option<Press> {
        if let Some(InputEvent::Down(press)) = self.event { Some(press) } else { None }
    }

    fn key_with(&self, ctrl: bool) -> Option<KeyCode> {
        self.press().filter(|press| press.ctrl == ctrl)?.symbol
    }

    /// Returns the key pressed without Ctrl in this frame, according to the keyboard layout.
    pub fn key(&self) -> Option<KeyCode> {
        self.key_with(false)
    }

    /// Returns the key pressed with Ctrl in this frame, according to the keyboard layout.
    pub fn shortcut(&self) -> Option<KeyCode> {
        self.key_with(true)
    }

    /// Returns whether `action` was pressed in this frame. Only `Step` repeats while held.
    pub fn is_action(&self, action: Action) -> bool {
        let Some(press) = self.press() else { return false };
        let is_ignored_repeat = press.repeat && action != Action::Step;
        press.action == Some(action) && !press.ctrl && !is_ignored_repeat
    }

    pub fn nav(&self) -> Option<Nav> {
        self.press()?.nav
    }

    /// Like [`nav`](Self::nav), but also accepts W, A, S, D and Space. Use it on screens that have
    /// no text field.
    pub fn menu_nav(&self) -> Option<Nav> {
        let press = self.press().filter(|press| press.nav.is_some() || !press.ctrl)?;
        press.nav.or(match press.button {
            Button::Key(KeyCode::W) => Some(Nav::Up),
            Button::Key(KeyCode::S) => Some(Nav::Down),
            Button::Key(KeyCode::A) => Some(Nav::Left),
            Button::Key(KeyCode::D) => Some(Nav::Right),
            Button::Key(KeyCode::Space) if !press.repeat => Some(Nav::Confirm),
            _ => None,
        })
    }

    pub fn typed(&self) -> Option<char> {
        if let Some(InputEvent::Typed(typed)) = self.event { Some(typed) } else { None }
    }

    /// Returns how many rows the wheel has scrolled down in this frame. Up is negative.
    pub fn wheel(&self) -> isize {
        if let Some(InputEvent::Wheel(turn)) = self.event { -turn as isize } else { 0 }
    }

    pub fn dropped(&self) -> Option<PathBuf> {
        if let Some(InputEvent::Dropped(path)) = &self.event { Some(path.clone()) } else { None }
    }

    pub fn pasted(&self) -> Option<&str> {
        if let Some(InputEvent::Pasted(text)) = &self.event { Some(text) } else { None }
    }

    pub fn entered(&self) -> Option<&str> {
        if let Some(InputEvent::TextEntered(text)) = &self.event { Some(text) } else { None }
    }

    /// Replaces this frame's event with a press of Back.
    pub fn press_back(&mut self) {
        let press = Press::new(Button::Key(KeyCode::Escape), None, Some(Nav::Back));
        self.event = Some(InputEvent::Down(press));
    }

    /// Replaces this frame's event with an interruption, which pauses play.
    pub fn interrupt(&mut self) {
        self.event = Some(InputEvent::Interrupted);
    }

    pub fn toggles_fullscreen(&self) -> bool {
        self.event == Some(InputEvent::ToggleFullscreen)
    }

    pub fn wants_to_quit(&self) -> bool {
        self.event == Some(InputEvent::Quit) && CAN_QUIT
    }

    pub fn is_interrupted(&self) -> bool {
        self.event == Some(InputEvent::Interrupted)
    }

    pub fn is_pressed(&self, button: MouseButton) -> bool {
        self.press().is_some_and(|press| press.button == Button::Mouse(button))
    }

    pub fn is_pad_pressed(&self, button: PadButton) -> bool {
        self.press().is_some_and(|press| press.button == Button::Pad(button))
    }

    pub fn is_held(&self, button: MouseButton) -> bool {
        self.held_buttons.contains(&button)
    }

    pub fn is_dragging(&self) -> bool {
        self.is_held(MouseButton::Left)
    }

    pub fn is_over(&self, area: Rect) -> bool {
        area.contains(self.pointer)
    }

    pub fn clicked(&self, area: Rect) -> bool {
        self.is_pressed(MouseButton::Left) && self.is_over(area)
    }

    /// Returns whether the pointer just moved or clicked inside `area`, which should then get the
    /// focus.
    pub fn hovered_or_clicked(&self, area: Rect) -> bool {
        (self.pointer_moved && self.is_over(area)) || self.clicked(area)
    }
}
