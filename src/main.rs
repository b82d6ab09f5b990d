//! The program. The main loop is in `app/mod.rs`.

// So that a double click opens no console. See `platform::console`.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    carom::internal::run()
}
