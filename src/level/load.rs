//! Opening a level file of either format.

use std::path::Path;

use super::write::write_trimmed;
use super::{LevelSet, lbreakout, printable, read, text};
use crate::file::code::{Code, Kind};
use crate::file::{Fault, FileError};
use crate::language::tr;
use crate::platform::disk::Disk;

pub const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_LINES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Carom,
    LBreakout,
    /// Either, out of a code or a chat message.
    Pasted,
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
    parse_file(&disk.read(path, MAX_FILE_BYTES)?, path)
}

/// As [`load`], for a file that has been read.
pub fn parse_file(bytes: &[u8], path: &Path) -> Result<Loaded, FileError> {
    let mut loaded = parse(bytes).map_err(|fault| fault.in_file(path))?;
    if loaded.set.title.is_empty() {
        let name = match loaded.format {
            Format::Carom | Format::Pasted => path.file_stem(),
            Format::LBreakout => path.file_name(),
        };
        let name = name.unwrap_or_default().to_string_lossy();
        loaded.set.title = printable(&String::from_iter(name.chars().take(super::MAX_TEXT / 4)));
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
        return Err(Fault::new(tr("the file is empty")));
    }
    let (set, format) = match read_either(&text) {
        Ok(read) => read,
        Err(fault) => (read_pasted(&text).unwrap_or(Err(fault))?, Format::Pasted),
    };
    Ok(Loaded { set, format, text })
}

fn read_either(text: &str) -> Result<(LevelSet, Format), Fault> {
    if lbreakout::recognises(text) {
        Ok((lbreakout::read(text)?, Format::LBreakout))
    } else {
        Ok((read(text)?, Format::Carom))
    }
}

/// Whether `text` means to be a set, however faulty. Any code in it is then only a remark.
pub fn is_meant_as_set(text: &str) -> bool {
    let starts = |line: &str, word: &str| {
        line.trim().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    text.lines().any(|line| starts(line, "[[level]]") || starts(line, "bricks:"))
}

/// `None` if there is no code, and no sign of a chat message.
fn read_pasted(text: &str) -> Option<Result<LevelSet, Fault>> {
    if is_meant_as_set(text) {
        let tidied = text::out_of_chat(text);
        return (tidied.trim_end() != text.trim_end())
            .then(|| read_either(&tidied).map(|(set, _)| set));
    }
    Some(Code::find(text)?.and_then(LevelSet::from_code))
}

impl LevelSet {
    pub fn to_code(&self) -> Code {
        Code { kind: Kind::Levels, contents: write_trimmed(&self.title, &self.levels).into() }
    }

    pub fn from_code(code: Code) -> Result<LevelSet, Fault> {
        if code.kind != Kind::Levels {
            return Err(code.kind.refusal(Kind::Levels));
        }
        let set = limit_lines(&code.contents).and_then(|()| read(&text::decode(&code.contents)));
        set.map_err(|fault| Fault::new(tr!("in the code, {0}", fault)))
    }
}

fn limit_lines(bytes: &[u8]) -> Result<(), Fault> {
    if bytes.iter().filter(|&&byte| byte == b'\n').count() > MAX_LINES {
        return Err(Fault::at(MAX_LINES + 1, tr!("more lines than the limit of {0}", MAX_LINES)));
    }
    Ok(())
}
