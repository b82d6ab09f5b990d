//! Collects the errors and warnings of a file, so that its author can fix them all at once.

use super::Diagnostic;
use crate::language::tr;

/// The maximum number of errors listed for one file. Warnings have the same limit.
pub const MAX_LISTED: usize = 20;

#[derive(Default)]
pub struct Report {
    pub errors: Vec<Diagnostic>,
    /// Problems that let the file load, but probably not as its author intended.
    pub warnings: Vec<Diagnostic>,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        add_within_limit(&mut self.errors, || diagnostic);
    }

    /// Adds a warning. The closure runs only if the list has room, because finding a line is slow.
    pub fn warn(&mut self, warning: impl FnOnce() -> Diagnostic) {
        add_within_limit(&mut self.warnings, warning);
    }

    /// Returns whether the reader can stop, because no more errors will be listed.
    pub fn is_full(&self) -> bool {
        self.errors.len() > MAX_LISTED
    }

    /// Returns the value, or records the error and returns `None`.
    pub fn check<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.add(diagnostic)).ok()
    }

    /// Like [`check`](Self::check), for an optional value.
    pub fn optional<T>(&mut self, result: Result<Option<T>, Diagnostic>) -> Option<T> {
        self.check(result).flatten()
    }

    /// Runs `read`, and discards its result if it reported an error or the report is full.
    pub fn if_no_errors<T>(&mut self, read: impl FnOnce(&mut Report) -> Option<T>) -> Option<T> {
        let before = self.errors.len();
        let result = read(self);
        let has_new_errors = self.errors.len() != before;
        if has_new_errors || self.is_full() { None } else { result }
    }

    /// Returns the warnings if there is no error. Otherwise returns the first error, with the rest
    /// in its `others` field.
    pub fn finish(self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut errors = self.errors.into_iter();
        match errors.next() {
            Some(first) => Err(Diagnostic { others: errors.collect(), ..first }),
            None => Ok(self.warnings),
        }
    }
}

/// Adds an entry to `list`. The first entry past the limit is replaced by a note that there are
/// more, and later entries are dropped.
fn add_within_limit(list: &mut Vec<Diagnostic>, make: impl FnOnce() -> Diagnostic) {
    if list.len() < MAX_LISTED {
        list.push(make());
    } else if list.len() == MAX_LISTED {
        list.push(Diagnostic::new(tr!(
            "there are more, and only the first {0} are listed",
            MAX_LISTED
        )));
    }
}
