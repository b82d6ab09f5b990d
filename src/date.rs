//! Calendar dates. Today's date comes from `store::clock`.

use std::fmt;

use jiff::civil;
use serde::{Deserialize, Serialize};

use crate::language::tr;

/// The [`Date::day_number`] of 1 January 1970. Changing it would change the special rule (twist) of
/// every Daily.
const DAY_NUMBER_OF_EPOCH: i64 = 865_566;

/// A date as one number, such as 20270131. It is displayed as 2027-01-31.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Date(pub u64);

impl Date {
    /// Formats the date for the player's language.
    pub fn localized(self) -> String {
        let month = format!("{:02}", self.month());
        let day = format!("{:02}", self.day());
        tr!("{0}-{1}-{2} // year, month and day", self.year(), month, day)
    }

    /// Returns whether this day exists in the calendar.
    pub fn is_valid(self) -> bool {
        self.civil().is_some()
    }

    /// A number that grows by one each day. It is 0 for a date that is not valid.
    pub fn day_number(self) -> u64 {
        let Some(date) = self.civil() else { return 0 };
        let days_since_epoch = date.duration_since(civil::date(1970, 1, 1)).as_hours() / 24;
        (DAY_NUMBER_OF_EPOCH + days_since_epoch) as u64
    }

    fn civil(self) -> Option<civil::Date> {
        let year = i16::try_from(self.year()).ok()?;
        civil::Date::new(year, self.month() as i8, self.day() as i8).ok()
    }

    fn year(self) -> u64 {
        self.0 / 10_000
    }

    fn month(self) -> u64 {
        self.0 / 100 % 100
    }

    fn day(self) -> u64 {
        self.0 % 100
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}-{:02}-{:02}", self.year(), self.month(), self.day())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn day_numbers_match_the_released_game() {
        let released = [
            (101, 146_038),
            (19700101, 865_566),
            (20000229, 876_582),
            (20000301, 876_583),
            (20261225, 886_378),
            (21000228, 913_106),
            (21000301, 913_107),
            (99991231, 3_798_462),
        ];
        for (date, number) in released {
            assert_eq!(Date(date).day_number(), number, "{date}");
        }
    }

    #[test]
    fn impossible_dates_do_not_panic() {
        for date in [0, 20270229, 20271301, u64::MAX].map(Date) {
            assert!(!date.is_valid());
            assert_eq!(date.day_number(), 0);
        }
        assert!(Date(20280229).is_valid());
    }

    #[test]
    fn a_date_is_written_with_leading_zeros() {
        assert_eq!(Date(20270105).to_string(), "2027-01-05");
    }
}
