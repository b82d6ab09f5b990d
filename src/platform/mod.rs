//! All that the game asks of the machine: time, seeds, files, threads, the window and devices.
//!
//! No other module names a clock, a thread, the file system or a target, so a port starts and
//! ends here. `tests/architecture.rs` holds them to it.

#[cfg(target_family = "wasm")]
mod browser;
pub mod clock;
pub mod console;
pub mod disk;
pub mod folders;
pub mod gamepad;
pub mod jobs;
pub mod keyboard;
pub mod speaker;
pub mod unicode;
pub mod window;

pub use console::complain;

use crate::language::Language;

const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Whether the game can end itself. A page cannot close its tab.
pub const CAN_QUIT: bool = !IS_BROWSER;
/// Whether the player has files with paths. A page has a file chooser and downloads instead.
pub const HAS_FILE_PATHS: bool = !IS_BROWSER;
/// Whether the game can start threads, and block the one that it is on.
pub const HAS_THREADS: bool = !IS_BROWSER;
/// Whether [`window::Errand::Describe`] reaches a screen reader.
pub const SUPPORTS_SCREEN_READERS: bool = IS_BROWSER;
/// Whether another program acts on any key that [`window::Errand::ReserveKeys`] does not list.
pub const SHARES_KEYBOARD: bool = IS_BROWSER;

#[cfg(test)]
thread_local! {
    /// What [`storage_persistence_refused`] returns in a test.
    pub static PERSISTENCE_REFUSED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Whether the browser has refused to keep the game's storage, and so may delete it unasked.
///
/// It is false until the browser has answered, and always on a desktop.
pub fn storage_persistence_refused() -> bool {
    cfg_select! {
        test => PERSISTENCE_REFUSED.get(),
        target_family = "wasm" => browser::ask("isPersistenceRefused", ()).unwrap_or_default(),
        _ => false,
    }
}

/// A number that nobody has asked to repeat.
pub fn fresh_seed() -> u64 {
    cfg_select! {
        target_family = "wasm" => u64::from_le_bytes(browser::ask("randomBytes", 8).unwrap_or_default()),
        _ => std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()),
    }
}

/// For a new game. Each test gets the same series, so that it plays the same way every time.
pub fn game_seed() -> u64 {
    thread_local!(static TAKEN: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    if cfg!(test) { TAKEN.replace(TAKEN.get() + 1) } else { fresh_seed() }
}

/// Speaks the first of the player's languages that we have.
pub fn speak_system_language() {
    let locales: Vec<String> = cfg_select! {
        target_family = "wasm" => browser::ask("locales", ()).unwrap_or_default(),
        _ => sys_locale::get_locales().collect(),
    };
    speak(locales.iter().find_map(|locale| Language::of_locale(locale)).unwrap_or_default());
}

/// Makes it the language of this thread.
pub fn speak(language: Language) {
    language.speak(|| {
        cfg_select! {
            // A page has the catalogues in a smaller form, in which they share their keys.
            target_family = "wasm" => browser::ask("catalogue", language.code()).unwrap_or_default(),
            _ => language.built_in_catalogue(),
        }
    });
}
