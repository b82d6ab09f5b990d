//! Collects the faults and warnings of a file, so that its author can fix them all at once.

use super::Fault;
use crate::language::tr;

/// The maximum number of faults listed for one file. Warnings have the same limit.
pub const MAX_LISTED: usize = 20;

#[derive(Default)]
pub struct Report {
    pub faults: Vec<Fault>,
    /// Problems that let the file load, but probably not as its author intended.
    pub warnings: Vec<Fault>,
}

impl Report {
    pub fn add(&mut self, fault: Fault) {
        add_within_limit(&mut self.faults, || fault);
    }

    /// Adds a warning. The closure runs only if the list has room, because finding a line is slow.
    pub fn warn(&mut self, warning: impl FnOnce() -> Fault) {
        add_within_limit(&mut self.warnings, warning);
    }

    /// Returns whether the reader can stop, because no more faults will be listed.
    pub fn is_full(&self) -> bool {
        self.faults.len() > MAX_LISTED
    }

    /// Returns the value, or records the fault and returns `None`.
    pub fn check<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    /// Like [`check`](Self::check), for an optional value.
    pub fn optional<T>(&mut self, result: Result<Option<T>, Fault>) -> Option<T> {
        self.check(result).flatten()
    }

    /// Runs `read`, and discards its result if it reported a fault or the report is full.
    pub fn if_faultless<T>(&mut self, read: impl FnOnce(&mut Report) -> Option<T>) -> Option<T> {
        let before = self.faults.len();
        read(self).filter(|_| self.faults.len() == before && !self.is_full())
    }

    /// Returns the warnings if there is no fault. Otherwise returns the first fault, with the rest
    /// in its `others` field.
    pub fn finish(self) -> Result<Vec<Fault>, Fault> {
        let mut faults = self.faults.into_iter();
        match faults.next() {
            Some(first) => Err(Fault { others: faults.collect(), ..first }),
            None => Ok(self.warnings),
        }
    }
}

fn add_within_limit(list: &mut Vec<Fault>, make: impl FnOnce() -> Fault) {
    if list.len() < MAX_LISTED {
        list.push(make());
    } else if list.len() == MAX_LISTED {
        list.push(Fault::new(tr!("there are more, and only the first {0} are listed", MAX_LISTED)));
    }
}
