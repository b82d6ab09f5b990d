//! Everything that the game needs from the machine: time, seeds, files, threads, the window and
//! devices.
//!
//! No other module uses a clock, a thread or the file system directly, or checks the build target,
//! so a port changes only this module. `tests/architecture.rs` enforces that.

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

pub use console::print_error;

use crate::language::Language;

const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Whether the game can end itself. A page cannot close its tab.
pub const CAN_QUIT: bool = !IS_BROWSER;
/// Whether the player has files with paths. A page has a file chooser and downloads instead.
pub const HAS_FILE_PATHS: bool = !IS_BROWSER;
/// Whether the game can start threads, and block the one that it is on.
pub const HAS_THREADS: bool = !IS_BROWSER;
/// Whether [`window::PlatformCommand::Describe`] reaches a screen reader.
pub const SUPPORTS_SCREEN_READERS: bool = IS_BROWSER;
/// Whether another program acts on any key that [`window::PlatformCommand::ReserveKeys`] does not list.
pub const SHARES_KEYBOARD: bool = IS_BROWSER;

#[cfg(test)]
thread_local! {
    /// What [`storage_persistence_refused`] returns in a test.
    pub static PERSISTENCE_REFUSED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Returns whether the browser has refused persistent storage, and so may delete the game's files
/// without asking.
///
/// The result is false until the browser has answered, and always false on a desktop.
pub fn storage_persistence_refused() -> bool {
    cfg_select! {
        test => PERSISTENCE_REFUSED.get(),
        target_family = "wasm" => browser::call("isPersistenceRefused", ()).unwrap_or_default(),
        _ => false,
    }
}

/// Returns an unpredictable seed, which is different on every call.
pub fn fresh_seed() -> u64 {
    cfg_select! {
        target_family = "wasm" => u64::from_le_bytes(browser::call("randomBytes", 8).unwrap_or_default()),
        _ => std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()),
    }
}

/// Returns the seed for a new game. Each test gets the same sequence, so that it is repeatable.
pub fn game_seed() -> u64 {
    thread_local!(static NEXT_TEST_SEED: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    if cfg!(test) { NEXT_TEST_SEED.replace(NEXT_TEST_SEED.get() + 1) } else { fresh_seed() }
}

/// Sets the language to the first of the system's preferred languages that the game supports.
pub fn use_system_language() {
    let locales: Vec<String> = cfg_select! {
        target_family = "wasm" => browser::call("locales", ()).unwrap_or_default(),
        _ => sys_locale::get_locales().collect(),
    };
    let language = locales.iter().find_map(|locale| Language::from_locale(locale));
    set_language(language.unwrap_or_default());
}

/// Sets the language of this thread.
pub fn set_language(language: Language) {
    language.activate(|| {
        cfg_select! {
            // The web build downloads the catalogues in a smaller format, in which they share their
            // keys.
            target_family = "wasm" => browser::call("catalogue", language.code()).unwrap_or_default(),
            _ => language.built_in_catalogue(),
        }
    });
}
