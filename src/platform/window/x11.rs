//! A connection of our own to the X server, for what miniquad does not offer.

use std::sync::LazyLock;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, ENTER_NOTIFY_EVENT, EnterNotifyEvent, EventMask, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::open::TITLE;

/// Window managers put a window inside frames of their own, but never more than this deep.
const SEARCH_DEPTH: u32 = 4;

/// miniquad does not say which window is its own, so it opens under a title that no other has.
pub fn first_title() -> String {
    static MARK: LazyLock<u64> = LazyLock::new(crate::platform::fresh_seed);
    let invisible = (0..32).map(|bit| if *MARK >> bit & 1 == 0 { '\u{200b}' } else { '\u{2060}' });
    TITLE.chars().chain(invisible).collect()
}

pub struct Link {
    connection: RustConnection,
    window: Window,
}

impl Link {
    /// Finds the window, and gives it its proper title.
    pub fn connect() -> Option<Link> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let mut link = Link { window: connection.setup().roots[screen].root, connection };
        let (name, text) = (link.atom("_NET_WM_NAME")?, link.atom("UTF8_STRING")?);
        // The server is held still, so that the window manager cannot move the window meanwhile.
        link.connection.grab_server().ok()?;
        let found = link.find(link.window, name, SEARCH_DEPTH);
        link.connection.ungrab_server().ok()?;
        link.window = found?;
        for property in [name, link.atom("_NET_WM_ICON_NAME")?] {
            link.set_text(property, text, TITLE)?;
        }
        for property in [AtomEnum::WM_NAME, AtomEnum::WM_ICON_NAME] {
            link.set_text(property.into(), AtomEnum::STRING.into(), TITLE)?;
        }
        link.connection.flush().ok()?;
        Some(link)
    }

    /// Has the sleeping loop run a frame. macroquad does for a pointer that enters the window.
    pub fn wake(&self) {
        let event = EnterNotifyEvent {
            response_type: ENTER_NOTIFY_EVENT,
            event: self.window,
            ..Default::default()
        };
        _ = self.connection.send_event(false, self.window, EventMask::NO_EVENT, event);
        _ = self.connection.flush();
    }

    fn atom(&self, name: &str) -> Option<u32> {
        Some(self.connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
    }

    fn set_text(&self, property: u32, kind: u32, text: &str) -> Option<()> {
        let (connection, mode) = (&self.connection, PropMode::REPLACE);
        connection
            .change_property8(mode, self.window, property, kind, text.as_bytes())
            .ok()
            .map(drop)
    }

    fn find(&self, window: Window, name: u32, depth: u32) -> Option<Window> {
        let title = self.connection.get_property(false, window, name, AtomEnum::ANY, 0, 64).ok()?;
        let inside = self.connection.query_tree(window).ok()?.reply().ok()?.children;
        // The topmost first, since ours is new. The innermost too, since a frame may copy the title.
        let mut inside = inside.into_iter().rev().filter(|_| depth > 0);
        let is_ours = title.reply().ok()?.value == first_title().as_bytes();
        inside.find_map(|child| self.find(child, name, depth - 1)).or(is_ours.then_some(window))
    }
}
