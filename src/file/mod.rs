//! The building blocks and error types that all file formats share.

pub mod arithmetic;
pub mod code;
pub mod envelope;
pub mod handwritten;
pub mod parts;
mod problem;
pub mod report;

pub use problem::Problem;

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::language::tr;

/// Computes the CRC-32 that zip and PNG use. Faster crates have tables that would add 15 kB to the
/// browser's download.
pub fn crc32(bytes: &[u8]) -> u32 {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}

/// An error in some input, such as a file or a code. Warnings use this type too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The line number, starting at 1.
    pub line: Option<usize>,
    pub cause: String,
    /// A simpler wording of the cause, to show in the window. It is set if `cause` quotes a parser
    /// or the operating system.
    pub plain_cause: Option<Box<str>>,
    /// The errors that were found after this one in the same input.
    pub others: Box<[Diagnostic]>,
    /// Whether the input is from a newer version of Carom. Such input is probably valid, and must
    /// not be treated as damaged.
    pub is_newer: bool,
}

/// An error, with the path of the file that it is in.
#[derive(Clone, Debug, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    pub diagnostic: Diagnostic,
}

impl Diagnostic {
    pub fn new(cause: impl fmt::Display) -> Diagnostic {
        Diagnostic {
            line: None,
            cause: cause.to_string(),
            plain_cause: None,
            others: Box::default(),
            is_newer: false,
        }
    }

    pub fn with_plain_cause(self, cause: impl Into<Box<str>>) -> Diagnostic {
        Diagnostic { plain_cause: Some(cause.into()), ..self }
    }

    /// Wraps this error's text in a longer message. `context` receives the text, and returns the
    /// message.
    pub fn with_context(self, context: impl Fn(String) -> String) -> Diagnostic {
        Diagnostic::new(context(self.to_string())).with_plain_cause(context(self.plain_message()))
    }

    /// Returns the message for the window: the line number and the plain cause.
    pub fn plain_message(&self) -> String {
        let cause = self.plain_cause.as_deref().unwrap_or(&self.cause);
        Diagnostic { line: self.line, ..Diagnostic::new(cause) }.to_string()
    }

    /// Creates an error about input from a newer version of Carom.
    pub fn newer(cause: impl fmt::Display) -> Diagnostic {
        Diagnostic { is_newer: true, ..Diagnostic::new(cause) }
    }

    pub fn at(line: usize, cause: impl fmt::Display) -> Diagnostic {
        Diagnostic { line: Some(line), ..Diagnostic::new(cause) }
    }

    pub fn too_large(limit: u64) -> Diagnostic {
        Diagnostic::new(match limit >> 20 {
            0 => tr!("larger than the limit of {0} KiB", limit >> 10),
            mebibytes => tr!("larger than the limit of {0} MiB", mebibytes),
        })
    }

    /// Returns the number of the line in `text` that contains the byte at `offset`.
    pub fn line_of(text: &str, offset: usize) -> usize {
        1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), diagnostic: self }
    }
}

impl FileError {
    /// Returns a message for each of the file's errors, sorted by line number.
    pub fn list(&self) -> Vec<String> {
        let mut errors = vec![&self.diagnostic];
        errors.extend(&self.diagnostic.others);
        errors.sort_by_key(|diagnostic| diagnostic.line.unwrap_or(usize::MAX));
        errors
            .into_iter()
            .map(|diagnostic| diagnostic.clone().in_file(&self.path).to_string())
            .collect()
    }
}

impl From<io::Error> for Diagnostic {
    fn from(error: io::Error) -> Diagnostic {
        use io::ErrorKind::*;
        let plain_cause = match error.kind() {
            NotFound | NotADirectory => tr("the file does not exist"),
            PermissionDenied | ReadOnlyFilesystem => tr("Carom is not allowed to use the file"),
            StorageFull | QuotaExceeded => tr("the disk is full"),
            IsADirectory => tr("this is a folder, and not a file"),
            _ => tr("the file could not be read or written"),
        };
        let text = error.to_string();
        Diagnostic::new(text.split(" (os error").next().unwrap_or(&text))
            .with_plain_cause(plain_cause)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "{}: ", tr!("line {0}", line))?;
        }
        out.write_str(&escaped(&self.cause))
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", escaped(&self.path.to_string_lossy()), self.diagnostic)
    }
}

/// Returns whether a terminal would treat `c` as a control code instead of displaying it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// Returns `text` with its control characters replaced by escape sequences.
pub fn escaped(text: &str) -> String {
    text.chars()
        .map(|c| if is_control(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_escape_control_characters() {
        let error = Diagnostic::at(3, "bad \x1b[2J").in_file(Path::new("a\x07"));
        assert_eq!(error.to_string(), r"a\u{7}: line 3: bad \u{1b}[2J");
    }
}
