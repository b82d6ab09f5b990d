//! `carom check`: reads level sets and themes, and reports on them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{CommandError, print_error};
use crate::file::report::Report;
use crate::file::{Diagnostic, FileError, escaped};
use crate::level::{self, Level, Palette, theme};
use crate::replay::{Opened, Record};
use crate::store::disk::Disk;

/// The contents of a file that has no errors.
enum Checked {
    Set { levels: Vec<Level>, warnings: Vec<String> },
    Theme,
}

pub fn run(files: &[PathBuf], json: bool) -> Result<(), CommandError> {
    let mut out = io::stdout().lock();
    let mut outcome = Ok(());
    for path in files {
        let file = escaped(&path.to_string_lossy());
        match check(&Disk::real(), path) {
            Err(error) => {
                let errors = error.list();
                errors.iter().for_each(print_error);
                if json {
                    let error = error.to_string();
                    writeln!(out, "{}", json!({ "file": file, "error": error, "errors": errors }))?;
                }
                outcome = Err(CommandError::Reported);
            }
            Ok(Checked::Theme) if json => {
                let report = json!({ "file": file, "theme": true, "warnings": [], "levels": [] });
                writeln!(out, "{report}")?;
            }
            Ok(Checked::Theme) => writeln!(out, "{file}: a theme, with no faults")?,
            Ok(Checked::Set { levels, warnings }) if json => {
                let levels: Vec<_> = levels.iter().map(level_json).collect();
                let report = json!({ "file": file, "warnings": warnings, "levels": levels });
                writeln!(out, "{report}")?;
            }
            Ok(Checked::Set { levels, warnings }) => {
                writeln!(out, "{file}: {}", summary(&levels))?;
                print_warnings(path, &warnings);
            }
        }
    }
    outcome
}

/// Opens a set, a replay or a code for the commands that play or share it, and writes its warnings
/// to standard error.
pub fn open(path: &Path) -> Result<Opened, FileError> {
    let opened = Disk::real().load_shared(path)?;
    print_warnings(path, &opened.warnings);
    Ok(opened)
}

fn print_warnings(path: &Path, warnings: &[String]) {
    let file = escaped(&path.to_string_lossy());
    for warning in warnings {
        print_error(&format!("{file}: warning: {warning}"));
    }
}

fn check(disk: &Disk, path: &Path) -> Result<Checked, FileError> {
    if Record::is_record_file(disk, path) {
        let cause = "this is a record of a game: check it with `carom replay --verify`";
        return Err(Diagnostic::new(cause).in_file(path));
    }
    let bytes = disk.read(path, level::MAX_FILE_BYTES)?;
    match level::parse_file(&bytes, path) {
        Ok(loaded) => {
            let warnings = loaded.all_warnings(usize::MAX);
            Ok(Checked::Set { levels: loaded.set.levels, warnings })
        }
        Err(_) if theme::looks_like_theme(&bytes) => {
            check_theme(&bytes).map_err(|diagnostic| diagnostic.in_file(path))
        }
        Err(error) => Err(error),
    }
}

fn check_theme(bytes: &[u8]) -> Result<Checked, Diagnostic> {
    if bytes.len() as u64 > theme::MAX_FILE_BYTES {
        return Err(Diagnostic::too_large(theme::MAX_FILE_BYTES));
    }
    let (_, errors) = theme::read(bytes, Palette::default())?;
    Report { errors, ..Report::default() }.finish().map(|_| Checked::Theme)
}

fn summary(levels: &[Level]) -> String {
    let bricks = levels.iter().flat_map(Level::bricks).count();
    let must_break: usize = levels.iter().map(Level::bricks_to_break).sum();
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    format!(
        "{} level{}, {bricks} brick{}, {must_break} to break",
        levels.len(),
        plural(levels.len()),
        plural(bricks)
    )
}

fn level_json(level: &Level) -> serde_json::Value {
    json!({
        "title": level.title,
        "author": level.author,
        "bricks": level.bricks().count(),
        "must_break": level.bricks_to_break(),
    })
}
