//! `carom share`: prints the share code for a file's contents.

use std::io::{self, Write};
use std::path::Path;

use super::{CommandError, check, no_such_level};
use crate::file::{Diagnostic, escaped};
use crate::replay::{Playback, Record, Shared};

pub fn print(shared: &Shared) -> Result<(), CommandError> {
    let code =
        shared.to_text().map_err(|diagnostic| CommandError::Other(diagnostic.to_string()))?;
    Ok(writeln!(io::stdout(), "{code}")?)
}

pub fn run(path: &Path, level: Option<usize>) -> Result<(), CommandError> {
    let name = escaped(&path.to_string_lossy());
    let shared = match (check::open(path)?.shared, level) {
        (Shared::Levels(set), Some(number)) => {
            let level = set.levels.get(number.wrapping_sub(1));
            let level = level.ok_or_else(|| no_such_level(&name, number, 1..=set.levels.len()))?;
            Shared::Levels(level.clone().into())
        }
        (Shared::Replay(record), level) => {
            // Verify the record now, while an error can still name the step that differs. A code
            // keeps only the final hash.
            let end = Playback::verify(Record::clone(&record))
                .map_err(|diagnostic| diagnostic.in_file(path))?;
            let first_number = record.setup.first_level as usize + 1;
            let levels = first_number..=record.setup.level_number(&end);
            match level {
                Some(number) if !levels.contains(&number) => {
                    return Err(no_such_level(&name, number, levels));
                }
                Some(number) if levels.count() > 1 => extract_level(*record, number)
                    .map_err(|diagnostic| diagnostic.in_file(path))?
                    .into(),
                _ => Shared::Replay(record),
            }
        }
        (Shared::Voyage(_), Some(_)) => {
            return Err(CommandError::Usage("a voyage takes no --level".into()));
        }
        (shared, None) => shared,
    };
    print(&shared)
}

/// Extracts the record of one level, counted from 1.
fn extract_level(record: Record, number: usize) -> Result<Record, Diagnostic> {
    if !record.has_separate_levels() {
        return Err(Diagnostic::new(
            "its levels depend on each other, so it can only be shared whole",
        ));
    }
    let mut playback = Playback::new(record);
    while playback.record().setup.level_number(playback.game()) < number && !playback.is_at_end() {
        playback.step()?;
    }
    Ok(playback.record().extract_level(playback.game()))
}
