//! Windows, by listening in on the messages of miniquad's window.
#![expect(
    unsafe_code,
    reason = "miniquad hides these calls, and no crate makes them for its window"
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

use super::doorbell::{Doorbell, Wake};
use super::keys::scancode_of;
use super::{Desktop, Modifiers, WindowEvent};
use crate::platform::keyboard::KeyboardLayout;
use pointer::Capture;

/// What miniquad reports for one notch of the wheel.
pub const WHEEL_NOTCH: f32 = 120.0;
pub const CAN_SLEEP: bool = true;

thread_local! {
    static DOORBELL: RefCell<Option<Doorbell>> = const { RefCell::new(None) };
    /// The events of the messages that were kept from miniquad.
    static INTERCEPTED: RefCell<Vec<WindowEvent>> = const { RefCell::new(Vec::new()) };
}

pub fn first_title() -> String {
    super::open::TITLE.into()
}

/// The pixels to a point, and the most room that a window can have.
pub fn screen() -> Option<(f32, Vec2)> {
    // SAFETY: the screen's device context is released after its one use.
    unsafe {
        SetProcessDPIAware();
        let screen = GetDC(null_mut());
        let dpi = GetDeviceCaps(screen, LOGPIXELSX as i32);
        ReleaseDC(null_mut(), screen);
        let [width, height] = [SM_CXFULLSCREEN, SM_CYFULLSCREEN].map(|size| GetSystemMetrics(size));
        Some((dpi as f32 / 96.0, vec2(width as f32, height as f32)))
    }
}

pub fn desktop() -> Option<Box<dyn Desktop>> {
    // SAFETY: neither takes a pointer of ours, and each gives null for null.
    let window = unsafe { WindowFromDC(wglGetCurrentDC()) };
    (!window.is_null()).then(|| Box::new(Windows { window, corner: None, capture: None }) as _)
}

struct Windows {
    window: HWND,
    /// Where the window was before it went fullscreen.
    corner: Option<(i32, i32)>,
    capture: Option<Capture>,
}

impl Desktop for Windows {
    /// macroquad runs a frame for a wheel that turns, even by nothing.
    fn waker(&self) -> Option<Wake> {
        let window = self.window as usize;
        // SAFETY: any thread may post, and posting to a window that is gone only fails.
        Some(Box::new(move || _ = unsafe { PostMessageW(window as HWND, WM_MOUSEWHEEL, 0, 0) }))
    }

    fn listen(&mut self, doorbell: Doorbell) {
        DOORBELL.set(Some(doorbell));
        // SAFETY: this is the window's own thread, and `overhear` lasts as long as the program.
        unsafe { SetWindowSubclass(self.window, Some(overhear), 0, 0) };
    }

    fn amend(&mut self, events: &mut Vec<WindowEvent>) {
        events.extend(INTERCEPTED.take());
        events.retain(|event| !matches!(event, WindowEvent::PointerPushed(_)));
        let motion = self.capture.as_mut().map_or(0, Capture::take_motion);
        if motion != 0 {
            events.push(WindowEvent::PointerPushed(motion as f32));
        }
    }

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        const LEAVE_DEAD_KEYS_ALONE: u32 = 4;
        Some(KeyboardLayout::new(|place| {
            let (scancode, no_modifiers, mut typed) =
                (scancode_of(place)?.into(), [0; 256], [0; 4]);
            // SAFETY: both buffers have the sizes that the call is told or requires.
            let count = unsafe {
                let layout = GetKeyboardLayout(0);
                let key = MapVirtualKeyExW(scancode, MAPVK_VSC_TO_VK, layout);
                ToUnicodeEx(
                    key,
                    scancode,
                    no_modifiers.as_ptr(),
                    typed.as_mut_ptr(),
                    4,
                    LEAVE_DEAD_KEYS_ALONE,
                    layout,
                )
            };
            char::from_u32(typed[0].into()).filter(|&typed| count != 0 && typed > ' ')
        }))
    }

    fn refresh_rate(&self) -> Option<f32> {
        let monitor = self.monitor()?;
        let mut mode = DEVMODEW { dmSize: size_of::<DEVMODEW>() as u16, ..Default::default() };
        // SAFETY: `mode` says its own size, and the system has ended the name with a zero.
        let is_known = unsafe {
            EnumDisplaySettingsW(monitor.szDevice.as_ptr(), ENUM_CURRENT_SETTINGS, &mut mode) != 0
        };
        is_known.then_some(mode.dmDisplayFrequency as f32)
    }

    fn is_down(&self, button: MouseButton) -> Option<bool> {
        // The system tells of the physical buttons, which a left hand may have swapped.
        let keys =
            if button == MouseButton::Middle { [VK_MBUTTON; 2] } else { [VK_LBUTTON, VK_RBUTTON] };
        // SAFETY: it takes no pointer.
        Some(keys.into_iter().any(|key| unsafe { GetAsyncKeyState(key.into()) } < 0))
    }

    fn capture_pointer(&mut self, steered_x: Option<f32>) -> bool {
        set_cursor_grab(steered_x.is_some());
        match (steered_x, &mut self.capture) {
            (Some(x), Some(capture)) => capture.keep_from_edges(self.window, x),
            (Some(x), None) => self.capture = Capture::take(self.window, x),
            (None, capture) => capture.take().into_iter().for_each(Capture::release),
        }
        steered_x.is_some()
    }

    /// miniquad always fills the first monitor, and comes back at that monitor's size and corner.
    fn set_fullscreen(&mut self, on: bool, windowed: Vec2) {
        let monitor = self.monitor().map(|monitor| monitor.monitorInfo.rcMonitor);
        window::set_fullscreen(on);
        if on {
            let mut frame = RECT::default();
            // SAFETY: it only writes `frame`.
            let is_known = unsafe { GetWindowRect(self.window, &mut frame) } != 0;
            self.corner = is_known.then_some((frame.left, frame.top));
            if let Some(RECT { left, top, right, bottom }) = monitor {
                move_window((left, top));
                window::set_window_size((right - left) as u32, (bottom - top) as u32);
            }
        } else {
            window::set_window_size(windowed.x as u32, windowed.y as u32);
            self.corner.into_iter().for_each(move_window);
        }
    }
}

impl Windows {
    /// The monitor that has most of the window.
    fn monitor(&self) -> Option<MONITORINFOEXW> {
        let mut info = MONITORINFOEXW::default();
        info.monitorInfo.cbSize = size_of::<MONITORINFOEXW>() as u32;
        // SAFETY: `info` says its own size.
        let is_known = unsafe {
            let monitor = MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST);
            GetMonitorInfoW(monitor, (&raw mut info).cast()) != 0
        };
        is_known.then_some(info)
    }
}

fn move_window((x, y): (i32, i32)) {
    // miniquad casts them back, so a monitor left of the first works too.
    window::set_window_position(x as u32, y as u32);
}

/// Sees each message before miniquad does.
unsafe extern "system" fn overhear(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    if matches!(message, WM_PAINT | WM_ACTIVATE) {
        ring();
    }
    if let Some(event) = control_key_event(message, second) {
        // macroquad empties the clipboard at Ctrl+C and Ctrl+X, unless it never sees Ctrl go down.
        // The modifiers of other keys are not affected, since miniquad asks the system for them.
        intercept(event);
        // SAFETY: the arguments are passed on as they came.
        return unsafe { DefWindowProcW(window, message, first, second) };
    }
    match message {
        // miniquad would tell nobody of a file, and abort on a folder.
        WM_DROPFILES => {
            let mut name = vec![0; 1 << 15];
            // SAFETY: `first` is this message's drop, which is freed after its one use, and `name` is as long as is said.
            unsafe {
                let length =
                    DragQueryFileW(first as HDROP, 0, name.as_mut_ptr(), name.len() as u32);
                name.truncate(length as usize);
                DragFinish(first as HDROP);
            }
            intercept(WindowEvent::Dropped(OsString::from_wide(&name).into()));
            0
        }
        // Windows may end the process as soon as this returns.
        WM_ENDSESSION if first != 0 => {
            super::open::shut_down();
            // SAFETY: it takes no pointer.
            unsafe { PostQuitMessage(0) };
            0
        }
        // SAFETY: the arguments are passed on as they came.
        _ => unsafe { DefSubclassProc(window, message, first, second) },
    }
}

/// `None` unless the message says that a Ctrl key went down or up.
fn control_key_event(message: u32, details: LPARAM) -> Option<WindowEvent> {
    const LEFT_CONTROL: u32 = 0x1d;
    const RIGHT_CONTROL: u32 = LEFT_CONTROL | KF_EXTENDED;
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
    ring();
}

fn ring() {
    DOORBELL.with_borrow(|doorbell| doorbell.iter().for_each(Doorbell::ring));
}
