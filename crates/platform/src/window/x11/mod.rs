//! The window backend for X11. It opens its own connections to the server, in addition to
//! miniquad's.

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

use super::open::TITLE;
use super::waker::{WakeFn, Waker};
use super::{Backend, WindowEvent};
use crate::jobs;
use crate::keyboard::KeyboardLayout;

/// What miniquad reports for one notch of the wheel.
pub const WHEEL_NOTCH: f32 = 1.0;
/// Whether to use miniquad's blocking event loop, which sleeps until a frame is needed.
pub const USES_BLOCKING_EVENT_LOOP: bool = true;
/// How many levels of the window tree are searched for the game's window. A window manager nests it
/// inside frame windows, but never deeper than this.
const SEARCH_DEPTH: u32 = 4;
/// The dots per inch at which one point is one pixel.
const STANDARD_DPI: f32 = 96.0;

/// Returns the title with a random invisible suffix. miniquad does not expose its window's ID, so
/// the backend finds the window by this unique title.
pub fn initial_title() -> String {
    static RANDOM_BITS: LazyLock<u64> = LazyLock::new(crate::fresh_seed);
    // Each bit becomes one of two zero-width characters.
    let invisible =
        (0..32).map(|bit| if *RANDOM_BITS >> bit & 1 == 0 { '\u{200b}' } else { '\u{2060}' });
    TITLE.chars().chain(invisible).collect()
}

/// Returns the number of pixels per point, and the size of the screen.
pub fn screen() -> Option<(f32, Vec2)> {
    let client = XClient::connect()?;
    let resources =
        client.property(client.root, AtomEnum::RESOURCE_MANAGER.into()).unwrap_or_default();
    let resources = String::from_utf8_lossy(&resources);
    let dpi = resources.lines().find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse().ok());
    let root = client.connection.get_geometry(client.root).ok()?.reply().ok()?;
    Some((dpi.unwrap_or(STANDARD_DPI) / STANDARD_DPI, vec2(root.width.into(), root.height.into())))
}

pub fn backend() -> Option<Box<dyn Backend>> {
    let mut client = XClient::connect()?;
    client.find_window()?;
    client.select_events(EventMask::PROPERTY_CHANGE)?;
    let background = Arc::new(XClient { window: client.window, ..XClient::connect()? });
    Some(Box::new(X11Backend {
        has_xkb: keymap::enable(&client).is_some(),
        is_fullscreen: client.is_fullscreen(),
        key_events: None,
        capture: None,
        client,
        background,
    }))
}

struct X11Backend {
    /// The connection that the main thread polls in each frame.
    client: XClient,
    /// The connection that the background thread blocks on.
    background: Arc<XClient>,
    /// The key events from the background thread.
    key_events: Option<Receiver<Vec<WindowEvent>>>,
    has_xkb: bool,
    is_fullscreen: Option<bool>,
    capture: Option<pointer::Capture>,
}

/// A connection to the X server, with the IDs of the root window and of the game's window.
struct XClient {
    connection: RustConnection,
    root: Window,
    window: Window,
}

impl Backend for X11Backend {
    /// Wakes the loop with a fake pointer-enter event, for which macroquad runs a frame.
    fn wake_fn(&self) -> Option<WakeFn> {
        let client = self.background.clone();
        let window = client.window;
        let response_type = ENTER_NOTIFY_EVENT;
        let event = EnterNotifyEvent { response_type, event: window, ..Default::default() };
        Some(Box::new(move || {
            _ = client.connection.send_event(false, window, EventMask::NO_EVENT, event);
            _ = client.connection.flush();
        }))
    }

    fn listen(&mut self, waker: Waker) {
        let client = self.background.clone();
        client.select_events(
            EventMask::EXPOSURE | EventMask::FOCUS_CHANGE | EventMask::PROPERTY_CHANGE,
        );
        keys::take_over(&client);
        let (sender, key_events) = channel();
        self.key_events = Some(key_events);
        jobs::spawn("x11", move || {
            while let Ok(event) = client.connection.wait_for_event() {
                if let Some(events) = keys::translate(&client, &event) {
                    _ = sender.send(events);
                    // A key event also ends the wait between two frames early.
                    waker.wake_after(Duration::ZERO);
                }
                waker.wake();
            }
        });
    }

    fn correct_events(&mut self, events: &mut Vec<WindowEvent>) {
        events.extend(self.key_events.iter().flat_map(Receiver::try_iter).flatten());
        // A round trip to the server makes sure that all the pointer's motion has arrived.
        if self.capture.is_some() {
            _ = self.client.connection.sync();
        }
        while let Ok(Some((event, sequence))) =
            self.client.connection.poll_for_event_with_sequence()
        {
            if let Event::PropertyNotify(_) = event {
                self.is_fullscreen = self.client.is_fullscreen();
            } else if let Some(capture) = &mut self.capture {
                events.extend(capture.translate(&event, sequence));
            }
        }
    }

    fn keyboard_layout(&self) -> Option<KeyboardLayout> {
        self.has_xkb.then(|| keymap::layout(&self.client))?
    }

    fn refresh_rate(&self) -> Option<f32> {
        let XClient { connection, root, window } = &self.client;
        let size = connection.get_geometry(*window).ok()?.reply().ok()?;
        let half_width = (size.width / 2) as i16;
        let half_height = (size.height / 2) as i16;
        let middle = connection
            .translate_coordinates(*window, *root, half_width, half_height)
            .ok()?
            .reply()
            .ok()?;
        let screen = connection.randr_get_screen_resources_current(*root).ok()?.reply().ok()?;
        let covers = |start: i16, length: u16, at: i16| {
            (0..length.into()).contains(&(i32::from(at) - i32::from(start)))
        };
        // A CRTC is X's name for the part of the screen that one monitor shows.
        let crtc_info = |&crtc| {
            connection.randr_get_crtc_info(crtc, screen.config_timestamp).ok()?.reply().ok()
        };
        let display = screen.crtcs.iter().filter_map(crtc_info).find(|display| {
            covers(display.x, display.width, middle.dst_x)
                && covers(display.y, display.height, middle.dst_y)
        })?;
        let mode = screen.modes.iter().find(|mode| mode.id == display.mode)?;
        Some(mode.dot_clock as f32 / (f32::from(mode.htotal) * f32::from(mode.vtotal)))
    }

    fn is_down(&self, button: MouseButton) -> Option<bool> {
        pointer::is_down(&self.client, button)
    }

    fn capture_pointer(&mut self, paddle_x: Option<f32>) -> bool {
        match (paddle_x, self.capture.take()) {
            (Some(paddle_x), Some(capture)) => {
                self.capture = capture.update(&self.client, paddle_x)
            }
            (Some(paddle_x), None) => {
                self.capture = pointer::Capture::start(&self.client, paddle_x)
            }
            (None, Some(capture)) => capture.release(&self.client),
            (None, None) => {}
        }
        _ = self.client.connection.flush();
        false
    }

    /// Asks the window manager directly. miniquad's method hides the window for a moment, which
    /// pauses the game, and forgets the window's size.
    fn set_fullscreen(&mut self, on: bool, _: Vec2) {
        let client = &self.client;
        if let Some((state, fullscreen)) =
            client.atom("_NET_WM_STATE").zip(client.atom("_NET_WM_STATE_FULLSCREEN"))
        {
            // The fields are: add or remove, the property, no second property, the sender's kind
            // (1 is an application), and padding. Each has 32 bits.
            let fields = [on.into(), fullscreen, 0, 1, 0];
            let request = ClientMessageEvent::new(32, client.window, state, fields);
            let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            _ = client.connection.send_event(false, client.root, to_manager, request);
        }
    }

    fn is_fullscreen(&self) -> Option<bool> {
        self.is_fullscreen
    }
}

impl XClient {
    fn connect() -> Option<XClient> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let root = connection.setup().roots.get(screen)?.root;
        Some(XClient { connection, root, window: root })
    }

    /// Finds miniquad's window, and gives it its proper title.
    fn find_window(&mut self) -> Option<()> {
        let name = self.atom("_NET_WM_NAME")?;
        let utf8 = self.atom("UTF8_STRING")?;
        // Grab the server, so that the window manager cannot reparent the window during the search.
        self.connection.grab_server().ok()?;
        let found = self.search(self.root, name, SEARCH_DEPTH);
        self.connection.ungrab_server().ok()?;
        self.window = found?;
        let legacy_names = [AtomEnum::WM_NAME, AtomEnum::WM_ICON_NAME]
            .map(|name| (name.into(), AtomEnum::STRING.into()));
        let utf8_names = [(name, utf8), (self.atom("_NET_WM_ICON_NAME")?, utf8)];
        for (name, kind) in utf8_names.into_iter().chain(legacy_names) {
            self.connection
                .change_property8(PropMode::REPLACE, self.window, name, kind, TITLE.as_bytes())
                .ok()?;
        }
        Some(())
    }

    /// Searches a window tree for the game's title. It tries the topmost windows first, because the
    /// game's window is new. It tries children before their parent, because a frame may copy the
    /// title.
    fn search(&self, window: Window, name: u32, depth: u32) -> Option<Window> {
        let children = self.connection.query_tree(window).ok()?.reply().ok()?.children;
        if depth > 0 {
            for child in children.into_iter().rev() {
                if let Some(found) = self.search(child, name, depth - 1) {
                    return Some(found);
                }
            }
        }
        let title = self.property(window, name)?;
        (title == initial_title().as_bytes()).then_some(window)
    }

    fn is_fullscreen(&self) -> Option<bool> {
        let states = self.property(self.window, self.atom("_NET_WM_STATE")?)?;
        let fullscreen = self.atom("_NET_WM_STATE_FULLSCREEN")?;
        Some(states.as_chunks().0.contains(&fullscreen.to_ne_bytes()))
    }

    /// Subscribes this connection to these events of the game's window.
    fn select_events(&self, events: EventMask) -> Option<()> {
        let selection = ChangeWindowAttributesAux::new().event_mask(events);
        self.connection.change_window_attributes(self.window, &selection).ok()?.check().ok()
    }

    fn atom(&self, name: &str) -> Option<u32> {
        Some(self.connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
    }

    fn property(&self, window: Window, name: u32) -> Option<Vec<u8>> {
        const MAX_WORDS: u32 = 1 << 16;
        let request =
            self.connection.get_property(false, window, name, AtomEnum::ANY, 0, MAX_WORDS);
        Some(request.ok()?.reply().ok()?.value)
    }
}
