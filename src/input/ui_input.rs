//! What the screens are told of the player's doings: one thing a frame, so that
//! quick typing reaches each screen in turn and none of it is lost.

use std::collections::VecDeque;
use std::path::PathBuf;

use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::{Rect, Vec2};

use super::screen_filter::ScreenFilter;
use super::{Button, Controller, InputEvent, NOWHERE, Nav, Press};
use crate::draw::View;
use crate::platform::CAN_QUIT;
use crate::platform::gamepad::{PadButton, PadId};
use crate::platform::keyboard::KeyboardLayout;
use crate::store::Action;

const MAX_WAITING: usize = 256;

/// What the player used last, and so what hints should show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keys,
    /// It is steering the paddle. In menus, the mouse goes with the keys.
    Mouse,
    Pad,
    Touch,
}

#[derive(Debug)]
pub struct UiInput {
    pub device: Device,
    pub keyboard: KeyboardLayout,
    /// What each of two players has joined with.
    pub pair: [Controller; 2],
    /// The pad that was used last.
    pub pad: Option<PadId>,
    /// What a trackpad has scrolled that does not yet make a row.
    wheel: f32,
    /// Each with where the pointer was then, in screen pixels, and what it came from.
    waiting: VecDeque<(InputEvent, Vec2, Option<Controller>)>,
    latest_pointer: Vec2,
    pub filter: ScreenFilter,
    /// This frame's.
    event: Option<InputEvent>,
    /// Whether this frame's event was a key's press, even if it has been swallowed since.
    key_went_down: bool,
    pub by: Option<Controller>,
    /// In the units of the page.
    pub pointer: Vec2,
    pub pointer_moved: bool,
    /// How far a finger has dragged the page up in this frame.
    pub scrolled: Option<f32>,
    /// The mouse's buttons that are down.
    buttons: Vec<MouseButton>,
    pub focused: bool,
    pub rewind_held: bool,
    /// A finger is on the screen.
    pub is_touched: bool,
    /// Seconds since the player last did anything.
    pub quiet_for: f32,
}

impl Default for UiInput {
    fn default() -> UiInput {
        UiInput {
            waiting: VecDeque::new(),
            latest_pointer: NOWHERE,
            filter: ScreenFilter::default(),
            event: None,
            key_went_down: false,
            by: None,
            pair: Controller::USUAL,
            pad: None,
            pointer: NOWHERE,
            scrolled: None,
            pointer_moved: false,
            buttons: Vec::new(),
            device: Device::Keys,
            keyboard: KeyboardLayout::default(),
            wheel: 0.0,
            focused: true,
            rewind_held: false,
            is_touched: false,
            quiet_for: 0.0,
        }
    }
}

impl UiInput {
    pub fn begin_frame(&mut self, seconds: f32) {
        self.quiet_for = if self.waiting.is_empty() { self.quiet_for + seconds } else { 0.0 };
        self.pointer_moved = false;
        self.scrolled = None;
        self.filter.advance(seconds);
    }

    /// Call when a screen or a dialog takes the place of another.
    pub fn begin_screen(&mut self) {
        // A key's character comes just after its press, and belongs to the same screen.
        if self.key_went_down {
            self.waiting.pop_front_if(|(event, ..)| matches!(event, InputEvent::Typed(_)));
        }
        // Keys may be typed ahead, but a click was aimed at what was on show.
        self.waiting.retain(|(event, ..)| {
            !matches!(event, InputEvent::Down(Press { button: Button::Mouse(_), .. }))
        });
        self.buttons.clear();
        self.filter.begin_screen();
        self.rest_pointer();
    }

    /// Keeps the pointer from selecting anything until it really moves.
    pub fn rest_pointer(&mut self) {
        self.filter.rest_pointer(self.latest_pointer);
    }

    /// Whether `event`, which has just arrived, ends a double-click on an earlier screen.
    pub fn is_second_click(&self, event: &InputEvent, by: Option<Controller>) -> bool {
        matches!(*event, InputEvent::Down(press) if self.filter.is_second_click(press, self.latest_pointer, by))
    }

    pub fn receive(&mut self, event: InputEvent, by: Option<Controller>) {
        if let Some(Controller::Pad(pad)) = by {
            self.pad = Some(pad);
        }
        self.quiet_for = 0.0;
        self.device = self.device_after(&event, by);
        match event {
            InputEvent::Layout(layout) => self.keyboard = layout,
            InputEvent::Wheel(notches) => {
                self.wheel += notches;
                let whole = self.wheel.trunc();
                self.wheel -= whole;
                if whole != 0.0 {
                    self.queue(InputEvent::Wheel(whole), by);
                }
            }
            InputEvent::PointerMoved(to) => {
                self.pointer_moved |=
                    to != self.latest_pointer && self.filter.is_pointer_moving(to);
                self.latest_pointer = to;
            }
            InputEvent::Scrolled(distance) => *self.scrolled.get_or_insert(0.0) += distance,
            InputEvent::Focus(focused) => self.focused = focused,
            // A held key must not run ahead of a slow screen.
            InputEvent::Down(Press { repeat: true, .. }) if self.waiting.len() > 1 => {}
            InputEvent::Up(Button::Key(_) | Button::Pad(_) | Button::Gesture(..))
            | InputEvent::Tilt(_)
            | InputEvent::PointerPushed(_) => {}
            _ => self.queue(event, by),
        }
    }

    fn device_after(&self, event: &InputEvent, by: Option<Controller>) -> Device {
        match *event {
            _ if matches!(by, Some(Controller::Fingers(_))) => Device::Touch,
            InputEvent::Down(Press { button: Button::Pad(_) | Button::Stick, .. })
            | InputEvent::Tilt(_) => Device::Pad,
            InputEvent::PointerPushed(_) => Device::Mouse,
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

    fn queue(&mut self, event: InputEvent, by: Option<Controller>) {
        let ends_something =
            matches!(event, InputEvent::Up(_) | InputEvent::Interrupted | InputEvent::Quit);
        if self.waiting.len() < MAX_WAITING || ends_something {
            self.waiting.push_back((event, self.latest_pointer, by));
        }
    }

    /// Takes the next thing that waits as this frame's.
    pub fn next_event(&mut self, page: View) {
        let (event, pointer, by) = self
            .waiting
            .pop_front()
            .map_or((None, self.latest_pointer, None), |(event, at, by)| (Some(event), at, by));
        self.event = event.filter(|event| self.filter.accepts(event, pointer, by));
        self.key_went_down =
            self.press().is_some_and(|press| matches!(press.button, Button::Key(_)));
        self.by = by;
        self.pointer = page.locate(pointer);
        match self.event {
            Some(InputEvent::Down(Press { button: Button::Mouse(button), .. })) => {
                self.buttons.push(button)
            }
            Some(InputEvent::Up(Button::Mouse(button))) => {
                self.buttons.retain(|&held| held != button)
            }
            Some(InputEvent::Interrupted) => self.buttons.clear(),
            _ => {}
        }
    }

    /// The same devices with nothing happening, for what is drawn under a dialog.
    pub fn deafened(&self) -> UiInput {
        UiInput { device: self.device, keyboard: self.keyboard.clone(), ..UiInput::default() }
    }

    /// Keeps this frame's press from whatever is drawn after.
    pub fn swallow(&mut self) {
        self.event.take_if(|event| matches!(event, InputEvent::Down(_)));
    }

    pub fn press(&self) -> Option<Press> {
        if let Some(InputEvent::Down(press)) = self.event { Some(press) } else { None }
    }

    fn key_with(&self, ctrl: bool) -> Option<KeyCode> {
        self.press().filter(|press| press.ctrl == ctrl)?.symbol
    }

    /// A key by its letter.
    pub fn key(&self) -> Option<KeyCode> {
        self.key_with(false)
    }

    /// A key pressed with Ctrl.
    pub fn shortcut(&self) -> Option<KeyCode> {
        self.key_with(true)
    }

    pub fn is(&self, action: Action) -> bool {
        self.press().is_some_and(|press| {
            press.action == Some(action) && !press.ctrl && (!press.repeat || action == Action::Step)
        })
    }

    pub fn nav(&self) -> Option<Nav> {
        self.press()?.nav
    }

    /// As [`nav`](Self::nav), with the left hand's keys too, for screens that take no text.
    pub fn menu_nav(&self) -> Option<Nav> {
        let press = self.press().filter(|press| press.nav.is_some() || !press.ctrl)?;
        press.nav.or(match press.button {
            Button::Key(KeyCode::W) => Some(Nav::Up),
            Button::Key(KeyCode::S) => Some(Nav::Down),
            Button::Key(KeyCode::A) => Some(Nav::Left),
            Button::Key(KeyCode::D) => Some(Nav::Right),
            Button::Key(KeyCode::Space) if !press.repeat => Some(Nav::Pick),
            _ => None,
        })
    }

    pub fn typed(&self) -> Option<char> {
        if let Some(InputEvent::Typed(typed)) = self.event { Some(typed) } else { None }
    }

    /// Rows to scroll down by.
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
        if let Some(InputEvent::Entered(text)) = &self.event { Some(text) } else { None }
    }

    /// Takes this frame's event from the screen on show, and has it stop play.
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

    pub fn is_pad(&self, button: PadButton) -> bool {
        self.press().is_some_and(|press| press.button == Button::Pad(button))
    }

    pub fn is_held(&self, button: MouseButton) -> bool {
        self.buttons.contains(&button)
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

    /// Whether the pointer has just moved onto or clicked in `area`, and so should take the focus there.
    pub fn points_at(&self, area: Rect) -> bool {
        self.pointer_moved && self.is_over(area) || self.clicked(area)
    }
}
