//! Opening a level file of either format.

use std::path::Path;

use super::{LevelSet, lbreakout, printable, read, text};
use crate::file::{Fault, FileError};
use crate::platform::disk::Disk;

pub const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_LINES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Carom,
    LBreakout,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub set: LevelSet,
    pub format: Format,
    /// The decoded file, whose comments the editor keeps.
    pub text: String,
}

/// Reads a set. One with no title takes the name of its file.
pub fn load(disk: &Disk, path: &Path) -> Result<Loaded, FileError> {
    let mut loaded =
        parse(&disk.read(path, MAX_FILE_BYTES)?).map_err(|fault| fault.in_file(path))?;
    if loaded.set.title.is_empty() {
        let name = match loaded.format {
            Format::Carom => path.file_stem(),
            Format::LBreakout => path.file_name(),
        };
        loaded.set.title = printable(
            &name
                .unwrap_or_default()
                .to_string_lossy()
                .chars()
                .take(super::MAX_TEXT / 4)
                .collect::<String>(),
        );
    }
    Ok(loaded)
}

/// Reads a set, telling the formats apart by content.
pub fn parse(bytes: &[u8]) -> Result<Loaded, Fault> {
    // Before decoding, which takes time for each line, and after, which finds other line ends.
    limit_lines(bytes)?;
    let text = text::decode(bytes);
    limit_lines(text.as_bytes())?;
    if text.trim().is_empty() {
        return Err(Fault::new("the file is empty"));
    }
    let (set, format) = if lbreakout::recognises(&text) {
        (lbreakout::read(&text)?, Format::LBreakout)
    } else {
        (read(&text)?, Format::Carom)
    };
    Ok(Loaded { set, format, text })
}

fn limit_lines(bytes: &[u8]) -> Result<(), Fault> {
    if bytes.iter().filter(|&&byte| byte == b'\n').count() > MAX_LINES {
        return Err(Fault::at(MAX_LINES + 1, format!("more lines than the limit of {MAX_LINES}")));
    }
    Ok(())
}
