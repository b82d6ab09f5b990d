//! Holding the pointer during play.
//!
//! macroquad's grab lets go and takes hold again in every frame, so a quick mouse escapes it,
//! and its raw motion skips the desktop's own speed and acceleration.

use macroquad::input::MouseButton;
use x11rb::connection::SequenceNumber;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, GrabMode, GrabStatus, KeyButMask};
use x11rb::{CURRENT_TIME, NONE};

use super::Link;
use crate::platform::window::WindowEvent;

/// This near to a side of the window, in screen pixels, the pointer is brought back.
const EDGE: i16 = 2;
/// The buttons that X reports the wheel as.
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

/// The pointer is kept near what it steers, so that it has room to go wherever that has.
pub struct Capture {
    /// Where it was on the screen, and goes back to.
    origin: (i16, i16),
    /// Where it is in the window.
    x: i16,
    /// Events from this request on start from this x.
    warp: Option<(SequenceNumber, i16)>,
    is_lost: bool,
}

impl Capture {
    /// `None` while another program, or a button that is still down, has the pointer.
    pub fn take(link: &Link, steered_x: f32) -> Option<Capture> {
        let events = EventMask::POINTER_MOTION
            | EventMask::BUTTON_PRESS
            | EventMask::BUTTON_RELEASE
            | EventMask::LEAVE_WINDOW;
        let (window, mode) = (link.window, GrabMode::ASYNC);
        let before = link.x.query_pointer(window).ok()?.reply().ok()?;
        let grab =
            link.x.grab_pointer(false, window, events, mode, mode, window, NONE, CURRENT_TIME);
        if grab.ok()?.reply().ok()?.status != GrabStatus::SUCCESS {
            return None;
        }
        let mut capture =
            Capture { origin: (before.root_x, before.root_y), x: 0, warp: None, is_lost: false };
        capture.bring_back(link, steered_x);
        capture.x = capture.warp.map_or(0, |(_, x)| x);
        Some(capture)
    }

    /// Call in each frame. `None` if the server has ended the grab.
    pub fn keep(mut self, link: &Link, steered_x: f32) -> Option<Capture> {
        let width = macroquad::miniquad::window::screen_size().0 as i16;
        if self.warp.is_none() && !(EDGE..width - EDGE).contains(&self.x) {
            self.bring_back(link, steered_x);
        }
        (!self.is_lost).then_some(self)
    }

    pub fn release(self, link: &Link) {
        _ = link.x.ungrab_pointer(CURRENT_TIME);
        _ = link.x.warp_pointer(NONE, link.root, 0, 0, 0, 0, self.origin.0, self.origin.1);
    }

    pub fn translate(&mut self, event: &Event, sequence: SequenceNumber) -> Option<WindowEvent> {
        match event {
            Event::MotionNotify(motion) => {
                match self.warp {
                    // What moved before the warp moved toward the edge, or was the grab's own doing.
                    Some((since, _)) if sequence < since => return None,
                    Some((_, x)) => (self.x, self.warp) = (x, None),
                    None => {}
                }
                let dx =
                    motion.event_x.saturating_sub(std::mem::replace(&mut self.x, motion.event_x));
                (dx != 0).then(|| WindowEvent::PointerPushed(dx.into()))
            }
            Event::ButtonPress(press) if press.detail == WHEEL_UP => Some(WindowEvent::Wheel(1.0)),
            Event::ButtonPress(press) if press.detail == WHEEL_DOWN => {
                Some(WindowEvent::Wheel(-1.0))
            }
            Event::ButtonPress(press) => button_of(press.detail).map(WindowEvent::MouseDown),
            Event::ButtonRelease(release) => button_of(release.detail).map(WindowEvent::MouseUp),
            // It cannot leave while it is held, so the window was hidden.
            Event::LeaveNotify(_) if self.warp.is_none() => {
                self.is_lost = true;
                None
            }
            _ => None,
        }
    }

    fn bring_back(&mut self, link: &Link, steered_x: f32) {
        let (x, y) =
            (steered_x as i16, (macroquad::miniquad::window::screen_size().1 / 2.0) as i16);
        let request = link.x.warp_pointer(NONE, link.window, 0, 0, 0, 0, x, y);
        self.warp = request.ok().map(|request| (request.sequence_number(), x));
    }
}

pub fn is_down(link: &Link, button: MouseButton) -> Option<bool> {
    let mask = match button {
        MouseButton::Left => KeyButMask::BUTTON1,
        MouseButton::Middle => KeyButMask::BUTTON2,
        MouseButton::Right => KeyButMask::BUTTON3,
        MouseButton::Unknown => return None,
    };
    Some(link.x.query_pointer(link.window).ok()?.reply().ok()?.mask.contains(mask))
}

fn button_of(number: u8) -> Option<MouseButton> {
    [MouseButton::Left, MouseButton::Middle, MouseButton::Right]
        .get(usize::from(number).checked_sub(1)?)
        .copied()
}
