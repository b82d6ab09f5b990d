//! The window backend for Windows. It subclasses miniquad's window, in order to see its messages.
#![expect(
    unsafe_code,
    reason = "miniquad does not expose these calls, and no crate wraps them for its window"
)]

#[cfg(not(any(target_arch = "x86_64", target_arch = "x86")))]
compile_error!(
    "miniquad gives a native ARM64 program no input on Windows. Build Carom with \
     `--target x86_64-pc-windows-msvc` instead, which Windows on ARM can run."
);

mod pointer;

use std::cell::RefCell;
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::ptr::null_mut;

use macroquad::input::{KeyCode, MouseButton, set_cursor_grab};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::window;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    DEVMODEW, ENUM_CURRENT_SETTINGS, EnumDisplaySettingsW, GetDC, GetDeviceCaps, GetMonitorInfoW,
    LOGPIXELSX, MONITOR_DEFAULTTONEAREST, MONITORINFOEXW, MonitorFromWindow, ReleaseDC,
    WindowFromDC,
};
use windows_sys::Win32::Graphics::OpenGL::wglGetCurrentDC;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetAsyncKeyState, GetKeyboardLayout, MAPVK_VSC_TO_VK, MapVirtualKeyExW, ToUnicodeEx,
    VK_LBUTTON, VK_MBUTTON, VK_RBUTTON,
};
use windows_sys::Win32::UI::Shell::{
    DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    DefWindowProcW, GetSystemMetrics, GetWindowRect, KF_EXTENDED, KF_REPEAT, PostMessageW,
    PostQuitMessage, SM_CXFULLSCREEN, SM_CYFULLSCREEN, SetProcessDPIAware, WM_ACTIVATE,
    WM_DROPFILES, WM_ENDSESSION, WM_KEYDOWN, WM_KEYUP, WM_MOUSEWHEEL, WM_PAINT, WM_SYSKEYDOWN,
    WM_SYSKEYUP,
};

use super::keys::scancode_of;
use super::waker::{WakeFn, Waker};
use super::{Backend, Modifiers, WindowEvent};
use crate::keyboard::KeyboardLayout;
use pointer::Capture;

/// What miniquad reports for one notch of the wheel.
pub const WHEEL_NOTCH: f32 = 120.0;
/// Whether to use miniquad's blocking event loop, which sleeps until a frame is needed.
pub const USES_BLOCKING_EVENT_LOOP: bool = true;

thread_local! {
    static WAKER: RefCell<Option<Waker>> = const { RefCell::new(None) };
    /// The events from messages that were not passed on to miniquad.
    static INTERCEPTED: RefCell<Vec<WindowEvent>> = const { RefCell::new(Vec::new()) };
}

pub fn initial_title() -> String {
    super::open::TITLE.into()
}

/// Returns the number of pixels per point, and the largest size that a window can have.
pub fn screen() -> Option<(f32, Vec2)> {
    // SAFETY: the screen's device context is released after its one use.
    unsafe {
        SetProcessDPIAware();
        let screen = GetDC(null_mut());
        let dpi = GetDeviceCaps(screen, LOGPIXELSX as i32);
        ReleaseDC(null_mut(), screen);
        let [width, height] = [SM_CXFULLSCREEN, SM_CYFULLSCREEN].map(|size| GetSystemMetrics(size));
        // 96 dots per inch is a scale of 100%.
        Some((dpi as f32 / 96.0, vec2(width as f32, height as f32)))
    }
}

pub fn backend() -> Option<Box<dyn Backend>> {
    // SAFETY: neither call takes a pointer to our memory, and a null context gives a null window.
    let window = unsafe { WindowFromDC(wglGetCurrentDC()) };
    (!window.is_null())
        .then(|| Box::new(WindowsBackend { window, windowed_position: None, capture: None }) as _)
}

struct WindowsBackend {
    window: HWND,
    /// Where the window was before it went fullscreen.
    windowed_position: Option<(i32, i32)>,
    capture: Option<Capture>,
}

impl Backend for WindowsBackend {
    /// Wakes the loop with a wheel message of zero distance, for which macroquad runs a frame.
    fn wake_fn(&self) -> Option<WakeFn> {
        let window = self.window as usize;
        // SAFETY: any thread may post, and posting to a window that is gone only fails.
        Some(Box::new(move || _ = unsafe { PostMessageW(window as HWND, WM_MOUSEWHEEL, 0, 0) }))
    }

    fn listen(&mut self, waker: Waker) {
        WAKER.set(Some(waker));
        // SAFETY: this is the window's own thread, and `window_procedure` lasts as long as the program.
        unsafe { SetWindowSubclass(self.window, Some(window_procedure), 0, 0) };
    }

    fn correct_events(&mut self, events: &mut Vec<WindowEvent>) {
        events.extend(INTERCEPTED.take());
        events.retain(|event| !matches!(event, WindowEvent::PointerDelta(_)));
        let motion = self.capture.as_mut().map_or(0, Capture::take_motion);
        if motion != 0 {
            events.push(WindowEvent::PointerDelta(motion as f32));
        }
    }

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        // This flag stops `ToUnicodeEx` from disturbing a dead key that the player has pressed.
        const KEEP_KEYBOARD_STATE: u32 = 4;
        Some(KeyboardLayout::new(|place| {
            let scancode = scancode_of(place)?.into();
            let no_modifiers = [0; 256];
            let mut typed = [0; 4];
            // SAFETY: `no_modifiers` has the required 256 bytes, and `typed` has the given length.
            let count = unsafe {
                let layout = GetKeyboardLayout(0);
                let key = MapVirtualKeyExW(scancode, MAPVK_VSC_TO_VK, layout);
                ToUnicodeEx(
                    key,
                    scancode,
                    no_modifiers.as_ptr(),
                    typed.as_mut_ptr(),
                    4,
                    KEEP_KEYBOARD_STATE,
                    layout,
                )
            };
            char::from_u32(typed[0].into()).filter(|&typed| count != 0 && typed > ' ')
        }))
    }

    fn refresh_rate(&self) -> Option<f32> {
        let monitor = self.monitor()?;
        let mut mode = DEVMODEW { dmSize: size_of::<DEVMODEW>() as u16, ..Default::default() };
        // SAFETY: `dmSize` gives the true size of `mode`, and the device's name is null-terminated.
        let is_known = unsafe {
            EnumDisplaySettingsW(monitor.szDevice.as_ptr(), ENUM_CURRENT_SETTINGS, &mut mode) != 0
        };
        is_known.then_some(mode.dmDisplayFrequency as f32)
    }

    fn is_down(&self, button: MouseButton) -> Option<bool> {
        // The system reports physical buttons, which a left-handed player may have swapped, so
        // check both.
        let keys =
            if button == MouseButton::Middle { [VK_MBUTTON; 2] } else { [VK_LBUTTON, VK_RBUTTON] };
        // SAFETY: the call takes no pointer.
        Some(keys.into_iter().any(|key| unsafe { GetAsyncKeyState(key.into()) } < 0))
    }

    fn capture_pointer(&mut self, paddle_x: Option<f32>) -> bool {
        set_cursor_grab(paddle_x.is_some());
        match (paddle_x, &mut self.capture) {
            (Some(x), Some(capture)) => capture.keep_from_edges(self.window, x),
            (Some(x), None) => self.capture = Capture::start(self.window, x),
            (None, capture) => {
                if let Some(capture) = capture.take() {
                    capture.release();
                }
            }
        }
        paddle_x.is_some()
    }

    /// Corrects the window's position and size. miniquad always fills the primary monitor, and
    /// restores the window at that monitor's size and corner.
    fn set_fullscreen(&mut self, on: bool, windowed: Vec2) {
        let monitor = self.monitor().map(|monitor| monitor.monitorInfo.rcMonitor);
        window::set_fullscreen(on);
        if on {
            let mut frame = RECT::default();
            // SAFETY: the call only writes `frame`.
            let is_known = unsafe { GetWindowRect(self.window, &mut frame) } != 0;
            self.windowed_position = is_known.then_some((frame.left, frame.top));
            if let Some(RECT { left, top, right, bottom }) = monitor {
                move_window((left, top));
                window::set_window_size((right - left) as u32, (bottom - top) as u32);
            }
        } else {
            window::set_window_size(windowed.x as u32, windowed.y as u32);
            if let Some(windowed_position) = self.windowed_position {
                move_window(windowed_position);
            }
        }
    }
}

impl WindowsBackend {
    /// Returns the monitor that shows the largest part of the window.
    fn monitor(&self) -> Option<MONITORINFOEXW> {
        let mut info = MONITORINFOEXW::default();
        info.monitorInfo.cbSize = size_of::<MONITORINFOEXW>() as u32;
        // SAFETY: `cbSize` gives the true size of `info`.
        let is_known = unsafe {
            let monitor = MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST);
            GetMonitorInfoW(monitor, (&raw mut info).cast()) != 0
        };
        is_known.then_some(info)
    }
}

fn move_window((x, y): (i32, i32)) {
    // miniquad casts the coordinates back to signed, so a monitor left of the primary one works
    // too.
    window::set_window_position(x as u32, y as u32);
}

/// The subclass procedure, which sees each message before miniquad does.
unsafe extern "system" fn window_procedure(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    if matches!(message, WM_PAINT | WM_ACTIVATE) {
        wake_main_loop();
    }
    if let Some(event) = control_key_event(message, lparam) {
        // Hide Ctrl from macroquad, which would empty the clipboard on Ctrl+C and Ctrl+X.
        // The modifiers of other keys are not affected, since miniquad asks the system for them.
        intercept(event);
        // SAFETY: the arguments are passed on as they came.
        return unsafe { DefWindowProcW(window, message, wparam, lparam) };
    }
    match message {
        // miniquad would not report a dropped file, and would abort on a folder.
        WM_DROPFILES => {
            // The buffer holds the longest path that Windows allows.
            let mut name = vec![0; 1 << 15];
            // SAFETY: `wparam` is this message's drop handle, which is freed after its one use. The
            // call is given the true length of `name`.
            unsafe {
                let length =
                    DragQueryFileW(wparam as HDROP, 0, name.as_mut_ptr(), name.len() as u32);
                name.truncate(length as usize);
                DragFinish(wparam as HDROP);
            }
            intercept(WindowEvent::Dropped(OsString::from_wide(&name).into()));
            0
        }
        // Windows may end the process as soon as this returns.
        WM_ENDSESSION if wparam != 0 => {
            super::open::shut_down();
            // SAFETY: the call takes no pointer.
            unsafe { PostQuitMessage(0) };
            0
        }
        // SAFETY: the arguments are passed on as they came.
        _ => unsafe { DefSubclassProc(window, message, wparam, lparam) },
    }
}

/// Converts a press or release of a Ctrl key to an event. Returns `None` for any other message.
fn control_key_event(message: u32, details: LPARAM) -> Option<WindowEvent> {
    const LEFT_CONTROL: u32 = 0x1d;
    const RIGHT_CONTROL: u32 = LEFT_CONTROL | KF_EXTENDED;
    // The high word holds the key's flags, with the scancode in its low byte.
    let flags = details as u32 >> 16;
    let key = match flags & (KF_EXTENDED | 0xff) {
        LEFT_CONTROL => KeyCode::LeftControl,
        RIGHT_CONTROL => KeyCode::RightControl,
        _ => return None,
    };
    match message {
        WM_KEYDOWN | WM_SYSKEYDOWN => {
            let modifiers = Modifiers { ctrl: true, ..Modifiers::default() };
            Some(WindowEvent::KeyDown { key, modifiers, repeat: flags & KF_REPEAT != 0 })
        }
        WM_KEYUP | WM_SYSKEYUP => Some(WindowEvent::KeyUp(key)),
        _ => None,
    }
}

fn intercept(event: WindowEvent) {
    INTERCEPTED.with_borrow_mut(|events| events.push(event));
    wake_main_loop();
}

fn wake_main_loop() {
    WAKER.with_borrow(|waker| {
        if let Some(waker) = waker {
            waker.wake();
        }
    });
}
