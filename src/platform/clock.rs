//! Timestamps, dates and elapsed time.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use jiff::civil;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use crate::language::tr;

/// The [`Date::day_number`] of 1 January 1970. Changing it would change the twist of every Daily.
const DAY_NUMBER_OF_EPOCH: i64 = 865_566;

/// Microseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub(super) u64);

/// A date as one number, such as 20270131. It is displayed as 2027-01-31.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Date(pub u64);

pub struct Stopwatch(Duration);

impl Timestamp {
    pub fn now() -> Timestamp {
        cfg_select! {
            test => fake::now(),
            target_family = "wasm" => Timestamp(super::browser::call("now", ()).unwrap_or_default()),
            _ => SystemTime::now().into(),
        }
    }

    /// The date in the player's time zone.
    pub fn date(self) -> Date {
        self.date_at(local_offset(self.instant()))
    }

    fn date_at(self, offset: Offset) -> Date {
        let date = offset.to_datetime(self.instant()).date();
        Date(date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64)
    }

    /// Converts to jiff's type. A damaged file can hold a time past the end of the calendar, so the
    /// time is clamped.
    fn instant(self) -> jiff::Timestamp {
        let microseconds = i64::try_from(self.0).unwrap_or(i64::MAX);
        jiff::Timestamp::from_microsecond(microseconds).unwrap_or(jiff::Timestamp::MAX)
    }
}

/// How far the player's clock was ahead of UTC at an instant.
fn local_offset(instant: jiff::Timestamp) -> Offset {
    cfg_select! {
        test => fake::zone().to_offset(instant),
        target_family = "wasm" => {
            let seconds = super::browser::call("utcOffset", instant.as_second()).unwrap_or(0);
            Offset::from_seconds(seconds).unwrap_or(Offset::UTC)
        }
        _ => jiff::tz::TimeZone::system().to_offset(instant),
    }
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Timestamp {
        Timestamp(time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_micros() as u64))
    }
}

impl Date {
    /// Today's date in the player's time zone.
    pub fn today() -> Date {
        Timestamp::now().date()
    }

    /// Today's date in UTC, which gives the whole world the same Daily.
    pub fn today_utc() -> Date {
        Timestamp::now().date_at(Offset::UTC)
    }

    /// Formats the date for the player's language.
    pub fn localized(self) -> String {
        let [month, day] = [self.0 / 100, self.0].map(|part| format!("{:02}", part % 100));
        tr!("{0}-{1}-{2} // year, month and day", self.0 / 10_000, month, day)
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
        let year = i16::try_from(self.0 / 10_000).ok()?;
        civil::Date::new(year, (self.0 / 100 % 100) as i8, (self.0 % 100) as i8).ok()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}-{:02}-{:02}", self.0 / 10_000, self.0 / 100 % 100, self.0 % 100)
    }
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(uptime())
    }

    pub fn elapsed(&self) -> Duration {
        uptime().saturating_sub(self.0)
    }
}

fn uptime() -> Duration {
    cfg_select! {
        target_family = "wasm" => Duration::from_secs_f64(super::browser::carom_uptime() / 1000.0),
        _ => {
            static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
            START.get_or_init(std::time::Instant::now).elapsed()
        }
    }
}

/// Blocks this thread. In a browser it does nothing, because a page cannot block and the browser
/// paces its frames.
pub fn sleep(duration: Duration) {
    if super::HAS_THREADS {
        std::thread::sleep(duration);
    }
}

/// The clock that tests see. Each thread has its own, which starts at 2027-01-01 12:00 UTC.
#[cfg(test)]
pub mod fake {
    use std::cell::Cell;

    use jiff::fmt::temporal::Pieces;
    use jiff::tz::{Offset, TimeZone};

    use super::Timestamp;

    thread_local! {
        static NOW: Cell<u64> = const { Cell::new(1_798_804_800_000_000) };
        static OFFSET: Cell<Offset> = const { Cell::new(Offset::UTC) };
    }

    /// Sets the time and the zone, from text such as `2026-12-30T07:00+13:00` or `2027-01-05T12:00Z`.
    pub fn set(time: &str) {
        NOW.set(time.parse::<jiff::Timestamp>().unwrap().as_microsecond() as u64);
        OFFSET.set(Pieces::parse(time).unwrap().to_numeric_offset().unwrap());
    }

    /// Each reading moves the clock on by a microsecond, so that later events have later times.
    pub(super) fn now() -> Timestamp {
        Timestamp(NOW.replace(NOW.get() + 1))
    }

    pub(super) fn zone() -> TimeZone {
        TimeZone::fixed(OFFSET.get())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_date_is_local_and_the_daily_is_utc() {
        assert_eq!(Date::today(), Date(20270101));

        fake::set("2026-12-30T07:00+13:00");
        assert_eq!(Timestamp::now(), Timestamp(1_798_567_200_000_000));
        assert_eq!(Date::today(), Date(20261230));
        assert_eq!(Date::today_utc(), Date(20261229));

        fake::set("2026-12-31T20:00-08:00");
        assert_eq!(Timestamp::now().date(), Date(20261231));
        assert_eq!(Date::today_utc(), Date(20270101));
    }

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
    fn impossible_dates_and_times_do_not_panic() {
        for date in [0, 20270229, 20271301, u64::MAX].map(Date) {
            assert!(!date.is_valid());
            assert_eq!(date.day_number(), 0);
        }
        assert!(Date(20280229).is_valid());
        assert_eq!(Timestamp(u64::MAX).date().0 / 10_000, 9999);
    }

    #[test]
    fn a_date_is_written_with_leading_zeros() {
        assert_eq!(Date(20270105).to_string(), "2027-01-05");
    }
}
