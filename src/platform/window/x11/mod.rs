//! X11, through connections of our own beside miniquad's.

mod keymap;
mod keys;
mod pointer;

use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use macroquad::input::MouseButton;
use macroquad::math::{Vec2, vec2};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, ENTER_NOTIFY_EVENT,
    EnterNotifyEvent, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::doorbell::{Doorbell, Wake};
use super::open::TITLE;
use super::{Desktop, WindowEvent};
use crate::platform::jobs;
use crate::platform::keyboard::KeyboardLayout;

/// What miniquad reports for one notch of the wheel.
pub const WHEEL_NOTCH: f32 = 1.0;
pub const CAN_SLEEP: bool = true;
/// Window managers put a window inside frames of their own, but never more than this deep.
const SEARCH_DEPTH: u32 = 4;

/// miniquad does not say which window is its own, so it opens under a title that no other has.
pub fn first_title() -> String {
    static MARK: LazyLock<u64> = LazyLock::new(crate::platform::fresh_seed);
    let invisible = (0..32).map(|bit| if *MARK >> bit & 1 == 0 { '\u{200b}' } else { '\u{2060}' });
    TITLE.chars().chain(invisible).collect()
}

/// The pixels to a point, and the size of the screen.
pub fn screen() -> Option<(f32, Vec2)> {
    let link = Link::to_root()?;
    let resources = link.property(link.root, AtomEnum::RESOURCE_MANAGER.into()).unwrap_or_default();
    let resources = String::from_utf8_lossy(&resources);
    let dpi = resources.lines().find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse().ok());
    let root = link.x.get_geometry(link.root).ok()?.reply().ok()?;
    Some((dpi.unwrap_or(96.0) / 96.0, vec2(root.width.into(), root.height.into())))
}

pub fn desktop() -> Option<Box<dyn Desktop>> {
    let mut link = Link::to_root()?;
    link.find_window()?;
    link.select(EventMask::PROPERTY_CHANGE)?;
    let background = Arc::new(Link { window: link.window, ..Link::to_root()? });
    Some(Box::new(X11 {
        has_xkb: keymap::enable(&link).is_some(),
        is_fullscreen: link.is_fullscreen(),
        key_events: None,
        capture: None,
        link,
        background,
    }))
}

struct X11 {
    /// Read in each frame.
    link: Link,
    /// Waited on by another thread.
    background: Arc<Link>,
    /// From that thread.
    key_events: Option<Receiver<Vec<WindowEvent>>>,
    has_xkb: bool,
    is_fullscreen: Option<bool>,
    capture: Option<pointer::Capture>,
}

struct Link {
    x: RustConnection,
    root: Window,
    window: Window,
}

impl Desktop for X11 {
    /// macroquad runs a frame for a pointer that enters the window.
    fn waker(&self) -> Option<Wake> {
        let link = self.background.clone();
        let (window, response_type) = (link.window, ENTER_NOTIFY_EVENT);
        let event = EnterNotifyEvent { response_type, event: window, ..Default::default() };
        Some(Box::new(move || {
            _ = link.x.send_event(false, window, EventMask::NO_EVENT, event);
            _ = link.x.flush();
        }))
    }

    fn listen(&mut self, doorbell: Doorbell) {
        let link = self.background.clone();
        link.select(EventMask::EXPOSURE | EventMask::FOCUS_CHANGE | EventMask::PROPERTY_CHANGE);
        keys::take_over(&link);
        let (sender, key_events) = channel();
        self.key_events = Some(key_events);
        jobs::spawn("x11", move || {
            while let Ok(event) = link.x.wait_for_event() {
                if let Some(events) = keys::translate(&link, &event) {
                    _ = sender.send(events);
                    // A key also cuts short the wait between two frames.
                    doorbell.wake_after(Duration::ZERO);
                }
                doorbell.ring();
            }
        });
    }

    fn amend(&mut self, events: &mut Vec<WindowEvent>) {
        events.extend(self.key_events.iter().flat_map(Receiver::try_iter).flatten());
        // After a round trip, we have all the pointer's motion so far.
        if self.capture.is_some() {
            _ = self.link.x.sync();
        }
        while let Ok(Some((event, sequence))) = self.link.x.poll_for_event_with_sequence() {
            if let Event::PropertyNotify(_) = event {
                self.is_fullscreen = self.link.is_fullscreen();
            } else if let Some(capture) = &mut self.capture {
                events.extend(capture.translate(&event, sequence));
            }
        }
    }

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        self.has_xkb.then(|| keymap::layout(&self.link))?
    }

    fn refresh_rate(&self) -> Option<f32> {
        let Link { x, root, window } = &self.link;
        let size = x.get_geometry(*window).ok()?.reply().ok()?;
        let (across, down) = ((size.width / 2) as i16, (size.height / 2) as i16);
        let middle = x.translate_coordinates(*window, *root, across, down).ok()?.reply().ok()?;
        let screen = x.randr_get_screen_resources_current(*root).ok()?.reply().ok()?;
        let covers = |start: i16, length: u16, at: i16| {
            (0..length.into()).contains(&(i32::from(at) - i32::from(start)))
        };
        let display =
            |&crtc| x.randr_get_crtc_info(crtc, screen.config_timestamp).ok()?.reply().ok();
        let display = screen.crtcs.iter().filter_map(display).find(|display| {
            covers(display.x, display.width, middle.dst_x)
                && covers(display.y, display.height, middle.dst_y)
        })?;
        let mode = screen.modes.iter().find(|mode| mode.id == display.mode)?;
        Some(mode.dot_clock as f32 / (f32::from(mode.htotal) * f32::from(mode.vtotal)))
    }

    fn is_down(&self, button: MouseButton) -> Option<bool> {
        pointer::is_down(&self.link, button)
    }

    fn capture_pointer(&mut self, steered_x: Option<f32>) -> bool {
        match (steered_x, self.capture.take()) {
            (Some(x), Some(capture)) => self.capture = capture.keep(&self.link, x),
            (Some(x), None) => self.capture = pointer::Capture::take(&self.link, x),
            (None, Some(capture)) => capture.release(&self.link),
            (None, None) => {}
        }
        _ = self.link.x.flush();
        false
    }

    /// miniquad's way hides the window for a moment, which pauses the game, and forgets its size.
    fn set_fullscreen(&mut self, on: bool, _: Vec2) {
        let link = &self.link;
        if let Some((state, fullscreen)) =
            link.atom("_NET_WM_STATE").zip(link.atom("_NET_WM_STATE_FULLSCREEN"))
        {
            let request =
                ClientMessageEvent::new(32, link.window, state, [on.into(), fullscreen, 0, 1, 0]);
            let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            _ = link.x.send_event(false, link.root, to_manager, request);
        }
    }

    fn is_fullscreen(&self) -> Option<bool> {
        self.is_fullscreen
    }
}

impl Link {
    fn to_root() -> Option<Link> {
        let (x, screen) = x11rb::connect(None).ok()?;
        let root = x.setup().roots.get(screen)?.root;
        Some(Link { x, root, window: root })
    }

    /// Finds miniquad's window, and gives it its proper title.
    fn find_window(&mut self) -> Option<()> {
        let (name, text) = (self.atom("_NET_WM_NAME")?, self.atom("UTF8_STRING")?);
        // The server is held still, so that the window manager cannot move the window meanwhile.
        self.x.grab_server().ok()?;
        let found = self.search(self.root, name, SEARCH_DEPTH);
        self.x.ungrab_server().ok()?;
        self.window = found?;
        let old_names = [AtomEnum::WM_NAME, AtomEnum::WM_ICON_NAME]
            .map(|name| (name.into(), AtomEnum::STRING.into()));
        for (name, kind) in
            [(name, text), (self.atom("_NET_WM_ICON_NAME")?, text)].into_iter().chain(old_names)
        {
            self.x
                .change_property8(PropMode::REPLACE, self.window, name, kind, TITLE.as_bytes())
                .ok()?;
        }
        Some(())
    }

    /// The topmost first, since ours is new, and the innermost, since a frame may copy the title.
    fn search(&self, window: Window, name: u32, depth: u32) -> Option<Window> {
        let inside = self.x.query_tree(window).ok()?.reply().ok()?.children;
        let mut inside = inside.into_iter().rev().filter(|_| depth > 0);
        let is_ours =
            || self.property(window, name).is_some_and(|title| title == first_title().as_bytes());
        inside
            .find_map(|child| self.search(child, name, depth - 1))
            .or_else(|| is_ours().then_some(window))
    }

    fn is_fullscreen(&self) -> Option<bool> {
        let states = self.property(self.window, self.atom("_NET_WM_STATE")?)?;
        let fullscreen = self.atom("_NET_WM_STATE_FULLSCREEN")?;
        Some(states.as_chunks().0.contains(&fullscreen.to_ne_bytes()))
    }

    fn select(&self, events: EventMask) -> Option<()> {
        let selection = ChangeWindowAttributesAux::new().event_mask(events);
        self.x.change_window_attributes(self.window, &selection).ok()?.check().ok()
    }

    fn atom(&self, name: &str) -> Option<u32> {
        Some(self.x.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
    }

    fn property(&self, window: Window, name: u32) -> Option<Vec<u8>> {
        let request = self.x.get_property(false, window, name, AtomEnum::ANY, 0, 1 << 16);
        Some(request.ok()?.reply().ok()?.value)
    }
}
