//! The terminal that the program was started from, if there is one.

use std::fmt::Display;

/// On Windows, attaches to the parent process's console, so that the program can print. The program
/// has no console of its own there, so that starting it with a double click does not open one.
pub fn attach() {
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "none of our dependencies wraps this call")]
    // SAFETY: the call takes no pointer, and fails harmlessly if the parent has no console.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}

/// Prints a message to standard error, or to the browser's console. A closed stream is ignored.
pub fn print_error(message: &impl Display) {
    cfg_select! {
        target_family = "wasm" => super::browser::notify("printError", message.to_string()),
        _ => _ = std::io::Write::write_all(&mut std::io::stderr(), format!("carom: {message}\n").as_bytes()),
    }
}
