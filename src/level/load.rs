//! Opening a level file of either format.

use std::path::Path;

use super::read::read_with_warnings;
use super::write::write_trimmed;
use super::{LevelSet, lbreakout, printable, read, text};
use crate::file::code::{Code, Found, Kind};
use crate::file::{Fault, FileError};
use crate::language::{msg, tr};
use crate::platform::disk::Disk;

pub const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_LINES: usize = 2_000_000;
/// How the files start that are most often taken for a set, with what to say of each.
const OTHER_FILES: [(&[u8], &str); 7] = [
    (b"GIF87a", msg("this is a GIF, and not a level set")),
    (b"GIF89a", msg("this is a GIF, and not a level set")),
    (b"\x89PNG", msg("this is a picture, and not a level set")),
    (b"\xff\xd8\xff", msg("this is a picture, and not a level set")),
    (b"CAROMREC", msg("this is a record of a game, and not a level set")),
    (b"CAROMBAK", msg("this is a backup, and not a level set")),
    (b"CAROMSAV", msg("this is a saved game, and not a level set")),
];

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
    /// Where the file is probably not read as its author meant.
    pub warnings: Vec<Fault>,
}

impl Loaded {
    /// The warnings of the text, and then those of the first `count` levels.
    pub fn all_warnings(&self, count: usize) -> Vec<String> {
        self.warnings.iter().map(Fault::to_string).chain(self.set.warnings(count)).collect()
    }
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
    if let Some((_, cause)) = OTHER_FILES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Fault::new(tr(cause)));
    }
    // Before decoding, which takes time for each line, and after, which finds other line ends.
    limit_lines(bytes)?;
    let text = text::decode(bytes);
    limit_lines(text.as_bytes())?;
    if text.trim().is_empty() {
        return Err(Fault::new(tr("the file is empty")));
    }
    let format = if lbreakout::recognises(&text) { Format::LBreakout } else { Format::Carom };
    let ((set, warnings), format) = match read_either(&text) {
        Ok(read) => (read, format),
        Err(fault) => (read_pasted(&text, fault)?, Format::Pasted),
    };
    Ok(Loaded { set, format, text, warnings })
}

fn read_either(text: &str) -> Result<(LevelSet, Vec<Fault>), Fault> {
    if lbreakout::recognises(text) { lbreakout::read(text) } else { read_with_warnings(text) }
}

/// Whether `text` means to be a set, however faulty. Any code in it is then only a remark.
pub fn is_meant_as_set(text: &str) -> bool {
    const HEADING: &str = "[[level]]";
    let is_heading = |line: &str| {
        line.trim().get(..HEADING.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADING))
    };
    text.lines().any(is_heading) || lbreakout::has_rows(text)
}

/// Reads a set out of a chat message or a code. `fault` is why the text is not a set as it stands.
fn read_pasted(text: &str, fault: Fault) -> Result<(LevelSet, Vec<Fault>), Fault> {
    if is_meant_as_set(text) {
        let tidied = text::out_of_chat(text);
        return if tidied.trim_end() == text.trim_end() {
            Err(fault)
        } else {
            read_either(&tidied)
        };
    }
    if let Some(found) = Code::search(text) {
        let Found { code, warnings } = found?;
        return Ok((LevelSet::from_code(code)?, warnings));
    }
    if text.contains('\0') {
        let cause = tr(
            "this is neither a level set nor a code: if it is UTF-16 with no byte-order mark, save it as UTF-8",
        );
        return Err(Fault::at(1, cause));
    }
    // Either format has one of these in its first line.
    let has_keys = text.contains(['=', ':']);
    if !has_keys {
        return Err(Fault::at(1, tr("this is neither a level set nor a code")));
    }
    Err(fault)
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
