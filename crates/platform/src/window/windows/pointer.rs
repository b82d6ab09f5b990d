//! Measures a captured pointer's motion from the changes in its position, as on X11.
//!
//! miniquad keeps the pointer in the window, but its raw motion cannot be used. For a device that
//! reports absolute positions (a pen, a virtual machine, a remote desktop), miniquad reports each
//! position as if it were a distance.

use macroquad::miniquad::window::screen_size;
use windows_sys::Win32::Foundation::{HWND, POINT};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::WindowsAndMessaging::{GetCursorPos, SetCursorPos};

/// The pointer is moved back when it is this close to a side of the window, in screen pixels.
const EDGE_MARGIN: i32 = 2;

/// A captured pointer. It is kept near the paddle that it steers, so that it has room to move
/// wherever the paddle can.
pub struct Capture {
    /// Where the pointer was on the desktop before the capture.
    origin: POINT,
    /// The pointer's x on the desktop when it was last measured.
    x: i32,
}

impl Capture {
    pub fn start(window: HWND, paddle_x: f32) -> Option<Capture> {
        let mut capture = Capture { origin: position()?, x: 0 };
        capture.move_cursor_to_paddle(window, paddle_x);
        Some(capture)
    }

    /// How many screen pixels the pointer has moved to the right since the last call.
    pub fn take_motion(&mut self) -> i32 {
        let x = position().map_or(self.x, |point| point.x);
        x - std::mem::replace(&mut self.x, x)
    }

    pub fn keep_from_edges(&mut self, window: HWND, paddle_x: f32) {
        let x_in_window = self.x - client_corner(window).x;
        if !(EDGE_MARGIN..screen_size().0 as i32 - EDGE_MARGIN).contains(&x_in_window) {
            self.move_cursor_to_paddle(window, paddle_x);
        }
    }

    /// Moves the pointer back to where it was, or to the nearest place in the window.
    pub fn release(self) {
        // SAFETY: the call takes no pointer.
        unsafe { SetCursorPos(self.origin.x, self.origin.y) };
    }

    fn move_cursor_to_paddle(&mut self, window: HWND, paddle_x: f32) {
        let corner = client_corner(window);
        let middle = (screen_size().1 / 2.0) as i32;
        // SAFETY: the call takes no pointer.
        unsafe { SetCursorPos(corner.x + paddle_x as i32, corner.y + middle) };
        // Discard this motion, because the player did not make it. Read the new position instead of
        // assuming it, because the system may have refused the move.
        self.take_motion();
    }
}

fn position() -> Option<POINT> {
    let mut point = POINT::default();
    // SAFETY: the call only writes `point`.
    (unsafe { GetCursorPos(&mut point) } != 0).then_some(point)
}

/// The desktop position of the top left pixel that the game draws.
fn client_corner(window: HWND) -> POINT {
    let mut corner = POINT::default();
    // SAFETY: the call only changes `corner`.
    unsafe { ClientToScreen(window, &mut corner) };
    corner
}
