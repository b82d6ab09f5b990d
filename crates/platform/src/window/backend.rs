//! The interface that each system's window backend implements.

use std::time::Duration;

use macroquad::input::{self, MouseButton};
use macroquad::math::Vec2;
use macroquad::miniquad::window;

use super::waker::{WakeFn, Waker};
use super::{PlatformCommand, WindowEvent};
use crate::clock::sleep;
use crate::keyboard::KeyboardLayout;

/// The time between idle frames on a system where the loop cannot be woken, and so cannot sleep.
const IDLE_FRAME_INTERVAL: Duration = Duration::from_millis(50);
/// How long a desktop may take to enter or leave fullscreen.
const FULLSCREEN_TIMEOUT: Duration = Duration::from_secs(2);

/// The features that one system adds to miniquad. The default methods rely on miniquad alone.
pub(super) trait Backend {
    /// Returns a function with which any thread can wake the sleeping loop, if the system allows
    /// it.
    fn wake_fn(&self) -> Option<WakeFn> {
        None
    }

    /// Starts listening for the events that would not wake miniquad, and triggers `waker` for each.
    fn listen(&mut self, _waker: Waker) {}

    /// Corrects miniquad's events, and adds those that it misses. Afterwards, keys must be named by
    /// their physical position.
    fn correct_events(&mut self, _events: &mut Vec<WindowEvent>) {}

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        None
    }

    /// Returns the refresh rate of the display that the window is on, in hertz.
    fn refresh_rate(&self) -> Option<f32> {
        None
    }

    fn has_touch(&self) -> bool {
        false
    }

    /// Returns the name of the OpenGL renderer.
    #[expect(unsafe_code, reason = "miniquad has no safe wrapper for this call")]
    fn renderer(&self) -> String {
        const GL_RENDERER: u32 = 0x1f01;
        // SAFETY: the window's context is current, and the result is null or a static C string.
        let name = unsafe {
            let name = macroquad::miniquad::gl::glGetString(GL_RENDERER);
            name.as_ref().map(|_| std::ffi::CStr::from_ptr(name.cast()))
        };
        name.unwrap_or_default().to_string_lossy().into()
    }

    /// Called in the last frame before the loop sleeps, for a system on which miniquad does not
    /// sleep by itself.
    fn sleep_after_frame(&self) {}

    /// Schedules the next frame on a system that has no [`wake_fn`](Self::wake_fn).
    fn request_frame(&self, is_idle: bool) {
        sleep(if is_idle { IDLE_FRAME_INTERVAL } else { Duration::ZERO });
        window::schedule_update();
    }

    /// Carries out a command that [`Window::run`](super::Window::run) does not handle itself.
    fn run(&mut self, _command: PlatformCommand) {}

    /// Returns whether a mouse button is down, even if the pointer is outside the window.
    fn is_down(&self, _button: MouseButton) -> Option<bool> {
        None
    }

    /// Captures or releases the pointer, and is called in every frame. `paddle_x` is the paddle's x
    /// in screen pixels, or `None` to release the pointer.
    ///
    /// Returns whether miniquad has grabbed the pointer. Its motion is then reported as positions
    /// that can lie beyond the window.
    fn capture_pointer(&mut self, paddle_x: Option<f32>) -> bool {
        input::set_cursor_grab(paddle_x.is_some());
        paddle_x.is_some()
    }

    /// Enters or leaves fullscreen. `windowed` is the size to restore on leaving, in screen pixels.
    fn set_fullscreen(&mut self, on: bool, _windowed: Vec2) {
        window::set_fullscreen(on);
    }

    /// Returns `None` if the system does not report the state, or has not yet answered a request.
    fn is_fullscreen(&self) -> Option<bool> {
        None
    }

    fn fullscreen_timeout(&self) -> Duration {
        FULLSCREEN_TIMEOUT
    }
}

/// The fallback for when the system's own backend cannot be started.
pub(super) struct FallbackBackend;

impl Backend for FallbackBackend {}
