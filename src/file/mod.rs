//! Reading and writing whole files safely, and saying what was wrong with one.

pub mod envelope;
pub mod handwritten;
pub mod parts;

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Why some input was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1.
    pub line: Option<usize>,
    pub cause: String,
}

/// A fault, and the file that has it.
#[derive(Clone, Debug, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    pub fault: Fault,
}

impl Fault {
    pub fn new(cause: impl fmt::Display) -> Fault {
        Fault { line: None, cause: cause.to_string() }
    }

    pub fn at(line: usize, cause: impl fmt::Display) -> Fault {
        Fault { line: Some(line), ..Fault::new(cause) }
    }

    /// The line of `text` that the byte at `offset` is on.
    pub fn line_of(text: &str, offset: usize) -> usize {
        1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), fault: self }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        let text = error.to_string();
        Fault::new(text.split(" (os error").next().unwrap_or(&text))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "line {line}: ")?;
        }
        out.write_str(&escaped(&self.cause))
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", escaped(&self.path.to_string_lossy()), self.fault)
    }
}

/// Tells the user, on standard error if that is still open.
pub fn complain(message: &impl fmt::Display) {
    _ = writeln!(io::stderr(), "carom: {message}");
}

/// Whether a terminal would obey `c` rather than show it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// `text` with its control characters spelt out.
pub fn escaped(text: &str) -> String {
    text.chars()
        .map(|c| if is_control(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Reads a file of at most `limit` bytes. A longer one, or an endless stream, is refused.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    let too_large = || Fault::new(format!("larger than the limit of {} MiB", limit >> 20));
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Replaces a file atomically: whatever happens, it holds the old bytes or the new.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, |file| file.write_all(bytes)).map_err(|error| Fault::from(error).in_file(path))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // Through a link to its target, so that the link survives.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, never replaced.
        return fill(&mut File::options().write(true).open(path)?);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new()
        .prefix(".carom-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    fill(draft.as_file_mut())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_that_fills_in_mid_write_leaves_the_old_file_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores");
        write(&path, b"old").unwrap();
        let result = replace(&path, |file| {
            file.write_all(b"half of the n")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "the draft is cleaned up");
    }

    #[test]
    fn a_read_only_file_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores");
        write(&path, b"old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(write(&path, b"new").unwrap_err().fault.cause, "the file is read-only");
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }

    #[test]
    fn messages_spell_out_control_characters() {
        let error = Fault::at(3, "bad \x1b[2J").in_file(Path::new("a\x07"));
        assert_eq!(error.to_string(), r"a\u{7}: line 3: bad \u{1b}[2J");
    }
}
