//! The window backend for macOS, through AppKit.
#![expect(
    unsafe_code,
    reason = "miniquad does not expose these calls, and no crate reads the keyboard layout"
)]

mod idle;

use std::ffi::c_void;
use std::ptr::NonNull;

use block2::RcBlock;
use macroquad::input::MouseButton;
use macroquad::math::Vec2;
use objc2::MainThreadMarker;
use objc2_app_kit::{
    NSApplication, NSApplicationWillTerminateNotification, NSEvent, NSScreen, NSWindowStyleMask,
};
use objc2_foundation::{NSNotification, NSNotificationCenter};

use super::waker::WakeFn;
use super::{Backend, WindowEvent};
use crate::keyboard::{KEY_POSITIONS, KeyboardLayout};

/// What miniquad reports for one notch of the wheel.
pub const WHEEL_NOTCH: f32 = 10.0;
/// Whether to use miniquad's blocking event loop. It has no vertical sync on macOS, so [`idle`] puts
/// the loop to sleep instead.
pub const USES_BLOCKING_EVENT_LOOP: bool = false;

/// The virtual key code of each of [`KEY_POSITIONS`].
const KEY_CODES: [u16; KEY_POSITIONS.len()] = [
    50, 18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24, 12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33,
    30, 42, 0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 6, 7, 8, 9, 11, 45, 46, 43, 47, 44,
];

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    safe fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    safe fn LMGetKbdType() -> u8;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn UCKeyTranslate(
        layout: *const u8,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard: u32,
        options: u32,
        dead_keys: *mut u32,
        max_length: usize,
        length: *mut usize,
        typed: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

pub fn initial_title() -> String {
    super::open::TITLE.into()
}

/// Returns `None`, because macOS measures windows in points, and AppKit fits them to the screen.
pub fn screen() -> Option<(f32, Vec2)> {
    None
}

pub fn backend() -> Option<Box<dyn Backend>> {
    let main_thread = MainThreadMarker::new()?;
    save_at_termination();
    Some(Box::new(MacBackend { main_thread, focused: true }))
}

/// Saves the game when AppKit is about to end the process, as at Cmd+Q or a logout. AppKit does not
/// return to the main loop first, and refusing to quit in order to save would cancel the logout.
fn save_at_termination() {
    let save = RcBlock::new(|_: NonNull<NSNotification>| super::open::shut_down());
    // SAFETY: the name is an AppKit constant. With no queue, the block runs on the thread that posts
    // the notification, which is this one. The notification centre never releases the observer.
    unsafe {
        NSNotificationCenter::defaultCenter().addObserverForName_object_queue_usingBlock(
            Some(NSApplicationWillTerminateNotification),
            None,
            None,
            &save,
        );
    }
}

struct MacBackend {
    main_thread: MainThreadMarker,
    focused: bool,
}

impl Backend for MacBackend {
    fn wake_fn(&self) -> Option<WakeFn> {
        Some(Box::new(idle::wake))
    }

    fn sleep_after_frame(&self) {
        idle::wait_after_frame(self.main_thread);
    }

    fn is_fullscreen(&self) -> Option<bool> {
        let window = NSApplication::sharedApplication(self.main_thread).mainWindow()?;
        Some(window.styleMask().contains(NSWindowStyleMask::FullScreen))
    }

    /// Takes the focus state from AppKit, because miniquad reports a loss of focus when the window
    /// is moved.
    fn correct_events(&mut self, events: &mut Vec<WindowEvent>) {
        events.retain(|event| !matches!(event, WindowEvent::Focus(_)));
        let app = NSApplication::sharedApplication(self.main_thread);
        let focused = app.isActive() && app.keyWindow().is_some();
        if std::mem::replace(&mut self.focused, focused) != focused {
            events.push(WindowEvent::Focus(focused));
        }
    }

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        const KEY_ACTION_DISPLAY: u16 = 3;
        const NO_DEAD_KEYS: u32 = 1;
        let source = NonNull::new(TISCopyCurrentKeyboardLayoutInputSource().cast_mut())?;
        // SAFETY: `data` belongs to `source`, which is released only after the last use of either.
        // The call is given the true length of `typed`.
        unsafe {
            let data = TISGetInputSourceProperty(source.as_ptr(), kTISPropertyUnicodeKeyLayoutData);
            let typed_at = |place| {
                let key = KEY_CODES[KEY_POSITIONS.find(place)?];
                let keyboard = LMGetKbdType().into();
                let mut dead_keys = 0;
                let mut length = 0;
                let mut typed = [0; 4];
                UCKeyTranslate(
                    CFDataGetBytePtr(data),
                    key,
                    KEY_ACTION_DISPLAY,
                    0,
                    keyboard,
                    NO_DEAD_KEYS,
                    &mut dead_keys,
                    typed.len(),
                    &mut length,
                    typed.as_mut_ptr(),
                );
                char::from_u32(typed[0].into()).filter(|&typed| length > 0 && typed > ' ')
            };
            let layout = (!data.is_null()).then(|| KeyboardLayout::new(typed_at));
            CFRelease(source.as_ptr());
            layout
        }
    }

    /// The main screen is the one with the focused window. Its refresh rate is not available before
    /// macOS 12.
    fn refresh_rate(&self) -> Option<f32> {
        let screen =
            NSScreen::mainScreen(self.main_thread).filter(|_| objc2::available!(macos = 12.0))?;
        Some(screen.maximumFramesPerSecond() as f32)
    }

    fn is_down(&self, button: MouseButton) -> Option<bool> {
        let bit = [MouseButton::Left, MouseButton::Right, MouseButton::Middle]
            .iter()
            .position(|&known| known == button)?;
        Some(NSEvent::pressedMouseButtons() >> bit & 1 == 1)
    }
}
