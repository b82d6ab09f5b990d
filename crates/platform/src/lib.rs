//! Everything that Carom needs from the machine: time, seeds, files, threads, the window and
//! devices, for Linux, Windows, macOS and the browser.
//!
//! The game never calls the operating system or checks the build target itself, so a port changes
//! only this crate. Its API serves the game alone, and may change in any release.

#[cfg(target_family = "wasm")]
mod browser;
pub mod clock;
pub mod console;
pub mod files;
pub mod folders;
pub mod gamepad;
pub mod jobs;
pub mod keyboard;
pub mod speaker;
pub mod system_font;
pub mod window;

pub use console::print_error;

const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Whether the game can quit. A web page cannot close its own tab.
pub const CAN_QUIT: bool = !IS_BROWSER;
/// Whether the player can name files by path. A web page uses a file chooser and downloads instead.
pub const HAS_FILE_PATHS: bool = !IS_BROWSER;
/// Whether the game can start threads, and can block the current thread.
pub const HAS_THREADS: bool = !IS_BROWSER;
/// Whether [`window::PlatformCommand::SetScreenReaderText`] reaches a screen reader.
pub const SUPPORTS_SCREEN_READERS: bool = IS_BROWSER;
/// Whether the browser also acts on key presses, except those that
/// [`window::PlatformCommand::ReserveKeys`] lists.
pub const SHARES_KEYBOARD: bool = IS_BROWSER;
/// Whether the system has its own Back button and text fields, which the game must keep in sync with
/// the current screen.
pub const HAS_PAGE_CONTROLS: bool = IS_BROWSER;
/// Whether translations come from [`downloaded_catalogue`] instead of being built into the program.
pub const DOWNLOADS_CATALOGUES: bool = IS_BROWSER;

/// Returns an unpredictable seed, which is different on every call.
pub fn fresh_seed() -> u64 {
    cfg_select! {
        target_family = "wasm" => u64::from_le_bytes(browser::call("randomBytes", 8).unwrap_or_default()),
        _ => std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()),
    }
}

/// Returns the player's preferred locales, such as `pt-BR`, with the most preferred first.
pub fn locales() -> Vec<String> {
    cfg_select! {
        target_family = "wasm" => browser::call("locales", ()).unwrap_or_default(),
        _ => sys_locale::get_locales().collect(),
    }
}

/// Returns a language's translations from the page. The first call starts their download, and the
/// result is `None` until that has finished. On a desktop it is always `None`.
pub fn downloaded_catalogue(language: &str) -> Option<std::collections::HashMap<String, String>> {
    cfg_select! {
        target_family = "wasm" => browser::call("catalogue", language).ok()?,
        _ => {
            _ = language;
            None
        }
    }
}

/// Returns whether a share code is copied to the clipboard as a web link instead of as plain text.
pub fn shares_links() -> bool {
    cfg_select! {
        target_family = "wasm" => browser::call("sharesLinks", ()).unwrap_or_default(),
        _ => false,
    }
}
