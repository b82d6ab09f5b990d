//! `carom saves`: lists the saved games, and loads each one to check it. It changes nothing on
//! disk.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::{CommandError, hash_text};
use crate::game::units::format_time;
use crate::platform::folders::Folders;
use crate::platform::print_error;
use crate::replay::RunState;
use crate::store::disk::Disk;
use crate::store::{SaveError, Saves};

pub fn run(data_dir: Option<&Path>, json: bool) -> Result<(), CommandError> {
    let saves = Saves::new(Disk::real(), &Folders::new(data_dir));
    let mut out = io::stdout().lock();
    let mut outcome = Ok(());
    for save in saves.list() {
        let loaded = save.and_then(|save| {
            let (saved, _) = crate::task::finish(saves.load(&save))?;
            Ok((saved, save.is_replaced))
        });
        match loaded.map_err(SaveError::into_file_error) {
            Ok((saved, is_replaced)) => {
                let RunState { record, game, .. } = &saved.runs[saved.turn];
                let mode = record.setup.mode;
                let set = &saved.title;
                let level = record.setup.level_number(game);
                let score = game.score();
                let steps = game.steps();
                let hash = hash_text(game.hash());
                if json {
                    let line = json!({
                        "mode": mode,
                        "set": set,
                        "level": level,
                        "score": score,
                        "steps": steps,
                        "hash": hash,
                        "replaced": is_replaced,
                    });
                    writeln!(out, "{line}")?;
                } else {
                    let mode = mode.to_string().to_lowercase();
                    let time = format_time(steps);
                    let note = if is_replaced { "  (replaced)" } else { "" };
                    writeln!(
                        out,
                        "{mode:<9} {set:<24} level {level:<4} score {score:>8} {time:>7}  hash {hash}{note}"
                    )?;
                }
            }
            Err(error) => {
                print_error(&error);
                if json {
                    writeln!(out, "{}", json!({ "error": error.to_string() }))?;
                }
                outcome = Err(CommandError::Reported);
            }
        }
    }
    outcome
}
