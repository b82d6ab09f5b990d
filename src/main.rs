//! The program. The main loop is in `app/mod.rs`.

fn main() -> std::process::ExitCode {
    carom::internal::run()
}
