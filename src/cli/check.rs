//! `carom check`: read level sets and report on them.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::{Failure, complain};
use crate::file::escaped;
use crate::level::{self, Level};
use crate::platform::disk::Disk;

pub fn run(files: &[PathBuf], json: bool) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    let mut outcome = Ok(());
    for path in files {
        let file = escaped(&path.to_string_lossy());
        let levels = match level::load(&Disk::real(), path) {
            Ok(loaded) => loaded.set.levels,
            Err(error) => {
                complain(&error);
                if json {
                    writeln!(out, "{}", json!({ "file": file, "error": error.to_string() }))?;
                }
                outcome = Err(Failure::Reported);
                continue;
            }
        };
        let warnings: Vec<String> = (1..)
            .zip(&levels)
            .filter_map(|(number, level)| Some(format!("level {number}: {}", level.warning()?)))
            .collect();
        if json {
            let levels: Vec<_> = levels.iter().map(describe).collect();
            writeln!(out, "{}", json!({ "file": file, "warnings": warnings, "levels": levels }))?;
        } else {
            let bricks = levels.iter().flat_map(Level::bricks).count();
            let must_break: usize = levels.iter().map(Level::must_break).sum();
            let plural = |count: usize| if count == 1 { "" } else { "s" };
            writeln!(
                out,
                "{file}: {} level{}, {bricks} brick{}, {must_break} to break",
                levels.len(),
                plural(levels.len()),
                plural(bricks)
            )?;
            warnings.iter().for_each(|warning| complain(&format!("{file}: warning: {warning}")));
        }
    }
    outcome
}

fn describe(level: &Level) -> serde_json::Value {
    json!({
        "title": level.title,
        "author": level.author,
        "bricks": level.bricks().count(),
        "must_break": level.must_break(),
    })
}
