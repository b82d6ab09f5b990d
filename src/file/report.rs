//! Collecting all that is wrong in a file, so that its author can mend it in one go.

use super::Fault;
use crate::language::tr;

/// The most faults, and the most warnings, that are listed for one file.
pub const MAX_LISTED: usize = 20;

#[derive(Default)]
pub struct Report {
    pub faults: Vec<Fault>,
    /// Where the file loads, but probably not as its author meant.
    pub warnings: Vec<Fault>,
}

impl Report {
    pub fn add(&mut self, fault: Fault) {
        add_within_limit(&mut self.faults, || fault);
    }

    /// The warning is made only if there is room for it, since finding its line takes time.
    pub fn warn(&mut self, warning: impl FnOnce() -> Fault) {
        add_within_limit(&mut self.warnings, warning);
    }

    /// Whether a reader can stop, since no more faults will be listed.
    pub fn is_full(&self) -> bool {
        self.faults.len() > MAX_LISTED
    }

    /// The value, or `None` once its fault has been noted.
    pub fn check<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    /// As [`check`](Self::check), for a value that may be left out.
    pub fn optional<T>(&mut self, result: Result<Option<T>, Fault>) -> Option<T> {
        self.check(result).flatten()
    }

    /// Runs `read`, and drops its result if it found any fault.
    pub fn if_faultless<T>(&mut self, read: impl FnOnce(&mut Report) -> Option<T>) -> Option<T> {
        let before = self.faults.len();
        read(self).filter(|_| self.faults.len() == before && !self.is_full())
    }

    /// The warnings, or the first fault with the others in it.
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
