//! The terminal that the program was started from, if there is one.

use std::fmt::Display;

/// On Windows the program has no console of its own, so that a double click opens none.
/// This lets it print in the one that it was started from.
pub fn attach() {
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "no crate of ours makes this call")]
    // SAFETY: it takes no pointer, and fails harmlessly if there is no such console.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}

/// Tells the user, on standard error if that is still open.
pub fn complain(message: &impl Display) {
    cfg_select! {
        target_family = "wasm" => super::browser::tell("complain", message.to_string()),
        _ => _ = std::io::Write::write_all(&mut std::io::stderr(), format!("carom: {message}\n").as_bytes()),
    }
}
