//! The time and the date that stored files are stamped with. Tests get a fake clock.

use jiff::tz::Offset;

use crate::date::Date;
#[cfg(not(test))]
use crate::platform::clock as source;
use crate::platform::clock::Timestamp;
#[cfg(test)]
use fake as source;

pub fn now() -> Timestamp {
    source::now()
}

/// Returns today's date in the player's time zone.
pub fn today() -> Date {
    local_date(now())
}

/// Returns today's date in UTC, which gives the whole world the same Daily.
pub fn today_utc() -> Date {
    date_at(now(), Offset::UTC)
}

/// Returns the date of `time` in the player's time zone.
pub fn local_date(time: Timestamp) -> Date {
    date_at(time, source::local_offset(to_jiff(time)))
}

/// Returns the hour and the minute of `time` in the player's time zone, such as "14:05".
pub fn local_time_of_day(time: Timestamp) -> String {
    let local = source::local_offset(to_jiff(time)).to_datetime(to_jiff(time));
    format!("{}:{:02}", local.hour(), local.minute())
}

fn date_at(time: Timestamp, offset: Offset) -> Date {
    let date = offset.to_datetime(to_jiff(time)).date();
    Date(date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64)
}

/// Converts to jiff's type. A damaged file can hold a time past the end of the calendar, so the
/// time is clamped.
fn to_jiff(time: Timestamp) -> jiff::Timestamp {
    let microseconds = i64::try_from(time.0).unwrap_or(i64::MAX);
    jiff::Timestamp::from_microsecond(microseconds).unwrap_or(jiff::Timestamp::MAX)
}

/// The clock that tests see. Each thread has its own, which starts at 2027-01-01 12:00 UTC.
#[cfg(test)]
pub mod fake {
    use std::cell::Cell;

    use jiff::fmt::temporal::Pieces;
    use jiff::tz::Offset;

    use super::Timestamp;

    thread_local! {
        static NOW: Cell<u64> = const { Cell::new(1_798_804_800_000_000) };
        static OFFSET: Cell<Offset> = const { Cell::new(Offset::UTC) };
    }

    /// Sets the time and the zone, from text such as `2026-12-30T07:00+13:00` or
    /// `2027-01-05T12:00Z`.
    pub fn set(time: &str) {
        NOW.set(time.parse::<jiff::Timestamp>().unwrap().as_microsecond() as u64);
        OFFSET.set(Pieces::parse(time).unwrap().to_numeric_offset().unwrap());
    }

    /// Each call advances the clock by a microsecond, so that later events have later times.
    pub(super) fn now() -> Timestamp {
        Timestamp(NOW.replace(NOW.get() + 1))
    }

    pub(super) fn local_offset(_: jiff::Timestamp) -> Offset {
        OFFSET.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn today_uses_the_local_time_zone_and_today_utc_does_not() {
        assert_eq!(today(), Date(20270101));

        fake::set("2026-12-30T07:00+13:00");
        assert_eq!(now(), Timestamp(1_798_567_200_000_000));
        assert_eq!(today(), Date(20261230));
        assert_eq!(today_utc(), Date(20261229));

        fake::set("2026-12-31T20:00-08:00");
        assert_eq!(today(), Date(20261231));
        assert_eq!(today_utc(), Date(20270101));
    }

    #[test]
    fn a_time_past_the_end_of_the_calendar_is_clamped() {
        assert_eq!(local_date(Timestamp(u64::MAX)).0 / 10_000, 9999);
    }
}
