//! Copying text. miniquad's own does not tell other programs what it holds, so most find it empty.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::platform::jobs;

pub fn copy_text(text: String) {
    jobs::spawn("clipboard", move || _ = serve(&text));
}

/// Hands `text` to whoever asks, until something else is copied.
fn serve(text: &str) -> Option<()> {
    let (server, screen) = x11rb::connect(None).ok()?;
    let (owner, root) = (server.generate_id().ok()?, server.setup().roots.get(screen)?.root);
    server
        .create_window(
            0,
            owner,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &CreateWindowAux::new(),
        )
        .ok()?;
    let atom =
        |name: &str| Some(server.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom);
    let (targets, utf8) = (atom("TARGETS")?, atom("UTF8_STRING")?);
    server.set_selection_owner(owner, atom("CLIPBOARD")?, CURRENT_TIME).ok()?;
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
