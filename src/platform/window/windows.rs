//! Windows, by listening in on the messages of miniquad's window.
#![expect(
    unsafe_code,
    reason = "miniquad hides these calls, and no crate makes them for its window"
)]

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

use macroquad::input::MouseButton;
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
    GetSystemMetrics, GetWindowRect, PostMessageW, SM_CXFULLSCREEN, SM_CYFULLSCREEN,
    SetProcessDPIAware, WM_ACTIVATE, WM_DROPFILES, WM_MOUSEWHEEL, WM_PAINT,
};

use super::doorbell::{Doorbell, Wake};
use super::events::scancode_of;
use super::{Desktop, WindowEvent};
use crate::platform::keyboard::KeyboardLayout;

/// What miniquad reports for one notch of the wheel.
pub const WHEEL_NOTCH: f32 = 120.0;
pub const CAN_SLEEP: bool = true;

thread_local! {
    static DOORBELL: RefCell<Option<Doorbell>> = const { RefCell::new(None) };
    static DROPPED: Cell<Option<PathBuf>> = const { Cell::new(None) };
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

pub fn copy_text(text: String) {
    macroquad::miniquad::window::clipboard_set(&text);
}

pub fn clipboard_text() -> String {
    window::clipboard_get().unwrap_or_default()
}

pub fn desktop() -> Option<Box<dyn Desktop>> {
    // SAFETY: neither takes a pointer of ours, and each gives null for null.
    let window = unsafe { WindowFromDC(wglGetCurrentDC()) };
    (!window.is_null()).then(|| Box::new(Windows { window, corner: None }) as _)
}

struct Windows {
    window: HWND,
    /// Where the window was before it went fullscreen.
    corner: Option<(i32, i32)>,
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
        events.extend(DROPPED.take().map(WindowEvent::Dropped));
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
        let mut monitor = MONITORINFOEXW::default();
        monitor.monitorInfo.cbSize = size_of::<MONITORINFOEXW>() as u32;
        let mut mode = DEVMODEW { dmSize: size_of::<DEVMODEW>() as u16, ..Default::default() };
        // SAFETY: each structure says its own size, and the first call ends the name with a zero.
        let is_known = unsafe {
            GetMonitorInfoW(
                MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST),
                (&raw mut monitor).cast(),
            ) != 0
                && EnumDisplaySettingsW(monitor.szDevice.as_ptr(), ENUM_CURRENT_SETTINGS, &mut mode)
                    != 0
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

    /// miniquad comes back from fullscreen at the screen's size and corner.
    fn set_fullscreen(&mut self, on: bool, windowed: Vec2) {
        window::set_fullscreen(on);
        if on {
            let mut frame = RECT::default();
            // SAFETY: it only writes `frame`.
            let is_known = unsafe { GetWindowRect(self.window, &mut frame) } != 0;
            self.corner = is_known.then_some((frame.left, frame.top));
        } else {
            window::set_window_size(windowed.x as u32, windowed.y as u32);
            // miniquad casts them back, so a display left of the first works too.
            self.corner
                .into_iter()
                .for_each(|(x, y)| window::set_window_position(x as u32, y as u32));
        }
    }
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
    if matches!(message, WM_PAINT | WM_ACTIVATE | WM_DROPFILES) {
        DOORBELL.with_borrow(|doorbell| doorbell.iter().for_each(Doorbell::ring));
    }
    if message != WM_DROPFILES {
        // SAFETY: the arguments are passed on as they came.
        return unsafe { DefSubclassProc(window, message, first, second) };
    }
    // miniquad would tell nobody of a file, and abort on a folder.
    let mut name = vec![0; 1 << 15];
    // SAFETY: `first` is this message's drop, which is freed after its one use, and `name` is as long as is said.
    unsafe {
        let length = DragQueryFileW(first as HDROP, 0, name.as_mut_ptr(), name.len() as u32);
        name.truncate(length as usize);
        DragFinish(first as HDROP);
    }
    DROPPED.set(Some(OsString::from_wide(&name).into()));
    0
}
