//! Turns a file error into a message for the player, who does not know the paths that the game
//! uses.

use std::path::Path;

use super::disk::file_name;
use super::drafts::Drafts;
use super::json::Json;
use super::{Logbook, Progress, Scores};
use crate::file::{FileError, Problem, escaped};
use crate::language::tr;
use crate::platform::files::folder_of;

impl From<FileError> for Problem {
    fn from(error: FileError) -> Problem {
        let message =
            format!("{}: {}.", display_name(&error.path), error.diagnostic.plain_message());
        Problem { message, details: error.to_string() }
    }
}

/// Returns what a message calls a file. The game's own files are described by their contents, such
/// as "Scores". Any other file is called by its file name.
pub(super) fn display_name(path: &Path) -> String {
    let name = file_name(path);
    let mut last_components = path.iter().rev().take(3);
    let shown = match name.as_str() {
        <Scores as Json>::NAME => tr("Scores"),
        <Progress as Json>::NAME => tr("Stars"),
        <Logbook as Json>::NAME => tr("Logbook"),
        <Drafts as Json>::NAME => tr("Unsaved levels"),
        super::files::LOCK_FILE_NAME => tr("Data folder"),
        _ if folder_of(path).ends_with("replays") || folder_of(path).ends_with("bests") => {
            tr("Replay")
        }
        _ if name == super::saves::HEAD_FILE_NAME
            || last_components.any(|name| name == "saves") =>
        {
            tr("Saved game")
        }
        _ => &name,
    };
    escaped(shown)
}
