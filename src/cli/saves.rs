//! `carom saves`: the saved games, each read whole. It changes nothing on disk.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::{Failure, hash_text};
use crate::game::units::clock;
use crate::platform::disk::Disk;
use crate::platform::folders::Folders;
use crate::platform::{complain, jobs};
use crate::replay::RunState;
use crate::store::{SaveError, Saves};

pub fn run(data_dir: Option<&Path>, json: bool) -> Result<(), Failure> {
    let saves = Saves::new(Disk::real(), &Folders::new(data_dir));
    let (mut out, mut outcome) = (io::stdout().lock(), Ok(()));
    for save in saves.list() {
        match save
            .and_then(|save| Ok((jobs::finish(saves.load(&save))?.0, save.is_replaced)))
            .map_err(SaveError::into_file_error)
        {
            Ok((saved, is_replaced)) => {
                let RunState { record, game, .. } = &saved.runs[saved.turn];
                let (mode, set) = (record.setup.mode, &saved.title);
                let (level, score) = (record.setup.level_number(game), game.score());
                let (steps, hash) = (game.steps(), hash_text(game.hash()));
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
                    let (mode, time) = (mode.to_string().to_lowercase(), clock(steps));
                    let note = if is_replaced { "  (replaced)" } else { "" };
                    writeln!(
                        out,
                        "{mode:<9} {set:<24} level {level:<4} score {score:>8} {time:>7}  hash {hash}{note}"
                    )?;
                }
            }
            Err(error) => {
                complain(&error);
                if json {
                    writeln!(out, "{}", json!({ "error": error.to_string() }))?;
                }
                outcome = Err(Failure::Reported);
            }
        }
    }
    outcome
}
