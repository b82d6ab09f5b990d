//! Captures the pointer during play.
//!
//! macroquad releases and renews its grab in every frame, so a fast mouse can escape. Its raw
//! motion also ignores the desktop's pointer speed and acceleration.

use macroquad::input::MouseButton;
use x11rb::connection::SequenceNumber;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, GrabMode, GrabStatus, KeyButMask};
use x11rb::{CURRENT_TIME, NONE};

use super::XClient;
use crate::window::WindowEvent;

/// The pointer is warped (moved by the program) back to the paddle when it is this close to a side
/// of the window, in screen pixels.
const EDGE_MARGIN: i16 = 2;
/// The buttons that X reports the wheel as.
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

/// A captured pointer. It is kept near the paddle that it steers, so that it has room to move
/// wherever the paddle can.
pub struct Capture {
    /// The pointer's position on the screen before the capture, which is restored on release.
    origin: (i16, i16),
    /// The pointer's x in the window.
    x: i16,
    /// A pending warp: the request's sequence number, and the x that later events start from.
    warp: Option<(SequenceNumber, i16)>,
    /// Whether the pointer grab has ended, as when the window was hidden.
    is_grab_lost: bool,
}

impl Capture {
    /// Grabs the pointer. Returns `None` while another program or a held button has the grab.
    pub fn start(client: &XClient, paddle_x: f32) -> Option<Capture> {
        let events = EventMask::POINTER_MOTION
            | EventMask::BUTTON_PRESS
            | EventMask::BUTTON_RELEASE
            | EventMask::LEAVE_WINDOW;
        let window = client.window;
        let mode = GrabMode::ASYNC;
        let before = client.connection.query_pointer(window).ok()?.reply().ok()?;
        let grab = client.connection.grab_pointer(
            false,
            window,
            events,
            mode,
            mode,
            window,
            NONE,
            CURRENT_TIME,
        );
        if grab.ok()?.reply().ok()?.status != GrabStatus::SUCCESS {
            return None;
        }
        let mut capture = Capture {
            origin: (before.root_x, before.root_y),
            x: 0,
            warp: None,
            is_grab_lost: false,
        };
        capture.warp_to(client, paddle_x);
        capture.x = capture.warp.map_or(0, |(_, x)| x);
        Some(capture)
    }

    /// Keeps the pointer away from the edges. Call it in each frame. Returns `None` if the server
    /// has ended the grab.
    pub fn update(mut self, client: &XClient, paddle_x: f32) -> Option<Capture> {
        let width = macroquad::miniquad::window::screen_size().0 as i16;
        if self.warp.is_none() && !(EDGE_MARGIN..width - EDGE_MARGIN).contains(&self.x) {
            self.warp_to(client, paddle_x);
        }
        (!self.is_grab_lost).then_some(self)
    }

    pub fn release(self, client: &XClient) {
        _ = client.connection.ungrab_pointer(CURRENT_TIME);
        _ = client.connection.warp_pointer(
            NONE,
            client.root,
            0,
            0,
            0,
            0,
            self.origin.0,
            self.origin.1,
        );
    }

    pub fn translate(&mut self, event: &Event, sequence: SequenceNumber) -> Option<WindowEvent> {
        match event {
            Event::MotionNotify(motion) => {
                match self.warp {
                    // Ignore motion from before the warp. It was toward the edge, or was caused by
                    // the grab.
                    Some((since, _)) if sequence < since => return None,
                    Some((_, x)) => {
                        self.x = x;
                        self.warp = None;
                    }
                    None => {}
                }
                let dx = motion.event_x.saturating_sub(self.x);
                self.x = motion.event_x;
                (dx != 0).then(|| WindowEvent::PointerDelta(dx.into()))
            }
            Event::ButtonPress(press) if press.detail == WHEEL_UP => Some(WindowEvent::Wheel(1.0)),
            Event::ButtonPress(press) if press.detail == WHEEL_DOWN => {
                Some(WindowEvent::Wheel(-1.0))
            }
            Event::ButtonPress(press) => button_of(press.detail).map(WindowEvent::MouseDown),
            Event::ButtonRelease(release) => button_of(release.detail).map(WindowEvent::MouseUp),
            // A grabbed pointer cannot leave the window, so the window must have been hidden.
            Event::LeaveNotify(_) if self.warp.is_none() => {
                self.is_grab_lost = true;
                None
            }
            _ => None,
        }
    }

    fn warp_to(&mut self, client: &XClient, paddle_x: f32) {
        let x = paddle_x as i16;
        let y = (macroquad::miniquad::window::screen_size().1 / 2.0) as i16;
        let request = client.connection.warp_pointer(NONE, client.window, 0, 0, 0, 0, x, y);
        self.warp = request.ok().map(|request| (request.sequence_number(), x));
    }
}

pub fn is_down(client: &XClient, button: MouseButton) -> Option<bool> {
    let mask = match button {
        MouseButton::Left => KeyButMask::BUTTON1,
        MouseButton::Middle => KeyButMask::BUTTON2,
        MouseButton::Right => KeyButMask::BUTTON3,
        MouseButton::Unknown => return None,
    };
    Some(client.connection.query_pointer(client.window).ok()?.reply().ok()?.mask.contains(mask))
}

fn button_of(number: u8) -> Option<MouseButton> {
    match number {
        1 => Some(MouseButton::Left),
        2 => Some(MouseButton::Middle),
        3 => Some(MouseButton::Right),
        _ => None,
    }
}
