//! Replaces the command line in a browser, where there are no arguments.

use std::process::ExitCode;

use crate::app::{self, MainLoop};
use crate::screens::Launch;

/// Opens the title screen.
pub fn run(main_loop: impl MainLoop) -> ExitCode {
    match app::run(main_loop, Launch::Title, None) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}
