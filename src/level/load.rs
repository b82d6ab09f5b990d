//! Parses a level file in Carom's format or LBreakout's.

use std::path::Path;

use super::read::{read, read_with_warnings};
use super::write::write_trimmed;
use super::{LevelSet, lbreakout, printable, text};
use crate::file::code::{CodeKind, FoundCode, ShareCode};
use crate::file::{Diagnostic, FileError};
use crate::language::{msg, tr};

pub const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_LINES: usize = 2_000_000;
/// The magic bytes of the files that are most often mistaken for a level set, each with its
/// message.
const OTHER_FILE_TYPES: [(&[u8], &str); 7] = [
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
    /// Either format, extracted from a share code or a chat message.
    Pasted,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub set: LevelSet,
    pub format: Format,
    /// The file's decoded text. The editor needs it to keep the comments when it saves.
    pub text: String,
    /// Places where the file was probably not read as its author intended.
    pub warnings: Vec<Diagnostic>,
}

impl Loaded {
    /// Returns the warnings about the file's text, then the warnings about the first `count`
    /// levels.
    pub fn all_warnings(&self, count: usize) -> Vec<String> {
        self.warnings.iter().map(Diagnostic::to_string).chain(self.set.warnings(count)).collect()
    }
}

/// Parses the bytes of the file at `path`. A set with no title takes the name of its file.
pub fn parse_file(bytes: &[u8], path: &Path) -> Result<Loaded, FileError> {
    let mut loaded = parse(bytes).map_err(|diagnostic| diagnostic.in_file(path))?;
    if loaded.set.title.is_empty() {
        let name = match loaded.format {
            Format::Carom | Format::Pasted => path.file_stem(),
            Format::LBreakout => path.file_name(),
        };
        let name = name.unwrap_or_default().to_string_lossy();
        let short_name: String = name.chars().take(super::MAX_TEXT_CHARS / 4).collect();
        loaded.set.title = printable(&short_name);
    }
    Ok(loaded)
}

/// Parses a set, detecting the format from the content.
pub fn parse(bytes: &[u8]) -> Result<Loaded, Diagnostic> {
    if let Some((_, cause)) = OTHER_FILE_TYPES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Diagnostic::new(tr(cause)));
    }
    // Check the limit before decoding, which is slow for a huge file. Check it again afterwards,
    // because decoding turns other line ends into `\n`.
    check_line_limit(bytes)?;
    let text = text::decode(bytes);
    check_line_limit(text.as_bytes())?;
    if text.trim().is_empty() {
        return Err(Diagnostic::new(tr("the file is empty")));
    }
    let format = if lbreakout::recognises(&text) { Format::LBreakout } else { Format::Carom };
    let ((set, warnings), format) = match read_either_format(&text) {
        Ok(read) => (read, format),
        Err(diagnostic) => (read_pasted(&text, diagnostic)?, Format::Pasted),
    };
    Ok(Loaded { set, format, text, warnings })
}

fn read_either_format(text: &str) -> Result<(LevelSet, Vec<Diagnostic>), Diagnostic> {
    if lbreakout::recognises(text) { lbreakout::read(text) } else { read_with_warnings(text) }
}

/// Returns whether `text` is meant to be a level set, even an invalid one. A share code inside such
/// a text is treated as a comment and is not opened.
pub fn looks_like_level_set(text: &str) -> bool {
    const HEADING: &str = "[[level]]";
    let is_heading = |line: &str| {
        line.trim().get(..HEADING.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADING))
    };
    text.lines().any(is_heading) || lbreakout::has_rows(text)
}

/// Extracts a set from a chat message or a share code. `diagnostic` is the error from parsing
/// `text` directly, and is returned if there is nothing to extract.
fn read_pasted(
    text: &str,
    diagnostic: Diagnostic,
) -> Result<(LevelSet, Vec<Diagnostic>), Diagnostic> {
    if looks_like_level_set(text) {
        let stripped = text::strip_code_fence(text);
        return if stripped.trim_end() == text.trim_end() {
            Err(diagnostic)
        } else {
            read_either_format(&stripped)
        };
    }
    if let Some(found) = ShareCode::search(text) {
        let FoundCode { code, warnings } = found?;
        return Ok((LevelSet::from_code(code)?, warnings));
    }
    if text.contains('\0') {
        let cause = tr(
            "this is neither a level set nor a code: if it is UTF-16 with no byte-order mark, save it as UTF-8",
        );
        return Err(Diagnostic::at(1, cause));
    }
    // Both formats have one of these characters in their first line.
    let has_keys = text.contains(['=', ':']);
    if !has_keys {
        return Err(Diagnostic::at(1, tr("this is neither a level set nor a code")));
    }
    Err(diagnostic)
}

impl LevelSet {
    pub fn to_code(&self) -> ShareCode {
        ShareCode {
            kind: CodeKind::Levels,
            contents: write_trimmed(&self.title, &self.levels).into(),
        }
    }

    pub fn from_code(code: ShareCode) -> Result<LevelSet, Diagnostic> {
        if code.kind != CodeKind::Levels {
            return Err(code.kind.wrong_kind_error(CodeKind::Levels));
        }
        let set =
            check_line_limit(&code.contents).and_then(|()| read(&text::decode(&code.contents)));
        set.map_err(|diagnostic| diagnostic.with_context(|cause| tr!("in the code, {0}", cause)))
    }
}

fn check_line_limit(bytes: &[u8]) -> Result<(), Diagnostic> {
    if bytes.iter().filter(|&&byte| byte == b'\n').count() > MAX_LINES {
        return Err(Diagnostic::at(
            MAX_LINES + 1,
            tr!("more lines than the limit of {0}", MAX_LINES),
        ));
    }
    Ok(())
}
