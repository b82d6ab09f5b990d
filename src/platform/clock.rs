//! The time of day, and time gone by.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::language::tr;

/// Microseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timestamp(pub(super) u64);

/// A UTC date as one number, such as 20270131. It shows as 2027-01-31.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Date(pub u64);

pub struct Stopwatch(Duration);

#[cfg(test)]
thread_local! {
    /// So that a test plays the same Daily whenever it runs.
    pub static TODAY: std::cell::Cell<Date> = const { std::cell::Cell::new(Date(20270101)) };
}

impl Timestamp {
    pub fn now() -> Timestamp {
        cfg_select! {
            target_family = "wasm" => Timestamp(super::browser::ask("now", ()).unwrap_or_default()),
            _ => SystemTime::now().into(),
        }
    }

    pub fn date(self) -> Date {
        Date::after_1970(self.0 / 1_000_000 / 86_400)
    }
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Timestamp {
        Timestamp(time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_micros() as u64))
    }
}

impl Date {
    pub fn today() -> Date {
        cfg_select! {
            test => TODAY.get(),
            _ => Timestamp::now().date(),
        }
    }

    /// As the player's language writes it.
    pub fn shown(self) -> String {
        let [month, day] = [self.0 / 100, self.0].map(|part| format!("{:02}", part % 100));
        tr!("{0}-{1}-{2} // year, month and day", self.0 / 10_000, month, day)
    }

    /// One more for each day.
    pub fn day_number(self) -> u64 {
        // From March, which puts a leap day last.
        let (year, month, day) = (self.0 / 10_000 % 10_000, self.0 / 100 % 100, self.0 % 100);
        let (year, month) =
            if month < 3 { (year + 399, month + 9) } else { (year + 400, month - 3) };
        365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day
    }

    fn after_1970(mut days: u64) -> Date {
        let (mut year, mut month) = (1970_u64, 1);
        loop {
            let is_leap =
                year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
            let length = match month {
                2 => 28 + u64::from(is_leap),
                4 | 6 | 9 | 11 => 30,
                _ => 31,
            };
            if days < length {
                return Date(year * 10_000 + month * 100 + days + 1);
            }
            days -= length;
            (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
        }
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

/// A page may not, and has its frames paced for it.
pub fn sleep(duration: Duration) {
    if !super::IS_BROWSER {
        std::thread::sleep(duration);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_follow_the_calendar() {
        let days = [0, 364, 365, 11_016, 11_017, 20_812, 47_540, 47_541];
        let dates =
            [19700101, 19701231, 19710101, 20000229, 20000301, 20261225, 21000228, 21000301];
        assert_eq!(days.map(Date::after_1970), dates.map(Date));
        assert_eq!(dates.map(|date| Date(date).day_number() - Date(dates[0]).day_number()), days);
        assert_eq!(Date(20270105).to_string(), "2027-01-05");
    }
}
