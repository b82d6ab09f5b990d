//! The clipboard. miniquad's does not tell other programs what it holds, so most find it empty.
//! To paste, it drops all other events, and waits for ever on a program that does not answer.

use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateWindowAux, EventMask, PropMode, Property,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::Link;
use crate::platform::clock::{Stopwatch, sleep};
use crate::platform::jobs;

const PATIENCE: Duration = Duration::from_secs(2);
/// More than any code or set, so that what is too large can be refused as that.
const MOST_BYTES: usize = 32 << 20;

/// A connection of its own, with a window that nobody sees.
struct Clerk(Link);

pub fn copy_text(text: String) {
    jobs::spawn("clipboard", move || _ = Clerk::new().and_then(|clerk| clerk.serve(&text)));
}

pub fn clipboard_text() -> String {
    String::from_utf8_lossy(&Clerk::new().and_then(|clerk| clerk.fetch()).unwrap_or_default())
        .into()
}

pub fn owner(link: &Link) -> Option<Window> {
    Some(link.x.get_selection_owner(link.atom("CLIPBOARD")?).ok()?.reply().ok()?.owner)
}

impl Clerk {
    fn new() -> Option<Clerk> {
        let link = Link::to_root()?;
        let (server, window) = (&link.x, link.x.generate_id().ok()?);
        let events = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
        server
            .create_window(0, window, link.root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &events)
            .ok()?;
        Some(Clerk(Link { window, ..link }))
    }

    /// Hands `text` to whoever asks, until something else is copied.
    fn serve(&self, text: &str) -> Option<()> {
        let (link, server) = (&self.0, &self.0.x);
        let (targets, utf8) = (link.atom("TARGETS")?, link.atom("UTF8_STRING")?);
        server.set_selection_owner(link.window, link.atom("CLIPBOARD")?, CURRENT_TIME).ok()?;
        loop {
            server.flush().ok()?;
            let request = match server.wait_for_event().ok()? {
                Event::SelectionRequest(request) => request,
                Event::SelectionClear(_) => return None,
                _ => continue,
            };
            let (requestor, target, mut property) =
                (request.requestor, request.target, request.property);
            if target == targets {
                server
                    .change_property32(
                        PropMode::REPLACE,
                        requestor,
                        property,
                        AtomEnum::ATOM,
                        &[targets, utf8],
                    )
                    .ok()?;
            } else if target == utf8 {
                server
                    .change_property8(PropMode::REPLACE, requestor, property, utf8, text.as_bytes())
                    .ok()?;
            } else {
                property = NONE;
            }
            let answer = SelectionNotifyEvent {
                response_type: SELECTION_NOTIFY_EVENT,
                sequence: 0,
                time: request.time,
                requestor,
                selection: request.selection,
                target,
                property,
            };
            server.send_event(false, requestor, EventMask::NO_EVENT, answer).ok()?;
        }
    }

    fn fetch(&self) -> Option<Vec<u8>> {
        let (link, window) = (&self.0, self.0.window);
        let (clipboard, in_pieces) = (link.atom("CLIPBOARD")?, link.atom("INCR")?);
        let asked = Stopwatch::start();
        let utf8 = link.atom("UTF8_STRING")?;
        link.x.convert_selection(window, clipboard, utf8, clipboard, CURRENT_TIME).ok()?;
        let take = || {
            let words = MOST_BYTES as u32 / 4;
            link.x.get_property(true, window, clipboard, AtomEnum::ANY, 0, words).ok()?.reply().ok()
        };
        self.wait_for(&asked, |event| matches!(event, Event::SelectionNotify(_)))?;
        let first = take()?;
        if first.type_ != in_pieces {
            return Some(first.value);
        }
        let mut bytes = Vec::new();
        loop {
            self.wait_for(&asked, is_new_piece)?;
            let piece = take()?.value;
            if piece.is_empty() || bytes.len() > MOST_BYTES {
                return Some(bytes);
            }
            bytes.extend(piece);
        }
    }

    fn wait_for(&self, since: &Stopwatch, is_it: impl Fn(&Event) -> bool) -> Option<()> {
        self.0.x.flush().ok()?;
        while since.elapsed() < PATIENCE {
            match self.0.x.poll_for_event().ok()? {
                Some(event) if is_it(&event) => return Some(()),
                Some(_) => {}
                None => sleep(Duration::from_millis(1)),
            }
        }
        None
    }
}

fn is_new_piece(event: &Event) -> bool {
    matches!(event, Event::PropertyNotify(change) if change.state == Property::NEW_VALUE)
}
