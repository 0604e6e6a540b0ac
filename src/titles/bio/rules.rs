//! The three cycles, and the dates that they are counted between.

use std::f64::consts::TAU;

use chrono::{Datelike, NaiveDate};

use crate::titles::trig;

#[derive(Clone, Copy)]
pub struct Cycle {
    pub name: &'static str,
    pub letter: char,
    pub period: i64,
    /// The critical day on the way down; the one on the way up is day 0.
    falling_critical: i64,
}

pub const CYCLES: [Cycle; 3] = [
    Cycle { name: "Physical", letter: 'P', period: 23, falling_critical: 12 },
    Cycle { name: "Emotional", letter: 'E', period: 28, falling_critical: 14 },
    Cycle { name: "Mental", letter: 'M', period: 33, falling_critical: 16 },
];

/// In each of these, `age` is the number of days since birth.
impl Cycle {
    pub fn day(self, age: i64) -> i64 {
        age % self.period
    }

    /// From -1 to 1.
    pub fn level(self, age: i64) -> f64 {
        let day = self.day(age);
        // Exactly zero, where the series would leave a speck that prints as -0.000.
        if 2 * day == self.period { 0.0 } else { trig::sin(TAU * day as f64 / self.period as f64) }
    }

    pub fn is_critical(self, age: i64) -> bool {
        [0, self.falling_critical].contains(&self.day(age))
    }

    pub fn is_rising(self, age: i64) -> bool {
        !(self.period..3 * self.period).contains(&(4 * self.day(age)))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum BadDates {
    Unreadable,
    NoSuchDay,
    NotBornYet,
    /// The current date would be in this year, far ahead, and makes sense as a birth.
    Swapped(i32),
}

/// A two-digit year that is further ahead than this is more likely of the last century.
const MOST_YEARS_AHEAD: i32 = 5;

/// Reads `birth,current`, each as `yymmdd` or `yyyy-mm-dd`. Without the second it is `today`.
pub fn read_dates(text: &str, today: NaiveDate) -> Result<(NaiveDate, NaiveDate), BadDates> {
    let fields: Vec<_> = text.split([',', ' ']).filter(|field| !field.is_empty()).collect();
    let (birth, current) = match fields[..] {
        [birth] => (birth, today),
        [birth, current] => {
            (birth, read_date(current, |(yy, ..)| if yy >= 70 { 1900 + yy } else { 2000 + yy })?)
        }
        _ => return Err(BadDates::Unreadable),
    };
    let birth = read_date(birth, |(yy, month, day)| {
        let year = current.year() / 100 * 100 + yy;
        let too_late = (year, month, day) > (current.year(), current.month(), current.day());
        if too_late { 1900 + yy } else { year }
    })?;
    let is_guessed = fields.get(1).is_some_and(|text| !text.contains('-'));
    let is_far_ahead = is_guessed && current.year() > today.year() + MOST_YEARS_AHEAD;
    if is_far_ahead && current.year() - 100 <= birth.year() {
        return Err(BadDates::Swapped(current.year()));
    }
    if birth > current { Err(BadDates::NotBornYet) } else { Ok((birth, current)) }
}

/// `full_year` settles the century of a two-digit year.
fn read_date(
    text: &str,
    full_year: impl Fn((i32, u32, u32)) -> i32,
) -> Result<NaiveDate, BadDates> {
    if !text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
        return Err(BadDates::Unreadable);
    }
    let [year, month, day] = match text.split('-').collect::<Vec<_>>()[..] {
        [digits] if digits.len() == 6 => [&digits[..2], &digits[2..4], &digits[4..]],
        [year, month, day] if year.len() == 4 => [year, month, day],
        _ => return Err(BadDates::Unreadable),
    };
    let (Ok(number), Ok(month), Ok(day)) = (year.parse(), month.parse(), day.parse()) else {
        return Err(BadDates::Unreadable);
    };
    let year = if year.len() == 2 { full_year((number, month, day)) } else { number };
    NaiveDate::from_ymd_opt(year, month, day).ok_or(BadDates::NoSuchDay)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<(NaiveDate, NaiveDate), BadDates> {
        read_dates(text, NaiveDate::from_ymd_opt(2020, 1, 31).unwrap())
    }

    fn age(text: &str) -> i64 {
        let (birth, current) = read(text).unwrap();
        (current - birth).num_days()
    }

    #[test]
    fn days_are_counted_across_centuries_and_leap_days() {
        assert_eq!(age("601211,851114"), 9104);
        assert_eq!(age("1960-12-11, 1985-11-14"), 9104);
        assert_eq!(age("991231,000301"), 61);
    }

    #[test]
    fn day_9104_has_the_published_levels() {
        let readings = CYCLES.map(|cycle| format!("{} {:+.3}", cycle.day(9104), cycle.level(9104)));
        assert_eq!(readings, ["19 -0.888", "4 +0.782", "29 -0.690"]);
    }

    #[test]
    fn a_cycle_rises_until_its_first_quarter_and_from_its_third() {
        let rising = |age| CYCLES[1].is_rising(age);
        assert_eq!([0, 6, 7, 20, 21, 27].map(rising), [true, true, false, false, true, true]);
    }

    #[test]
    fn a_two_digit_birth_year_takes_the_century_that_is_in_the_past() {
        let year = |text| read(text).unwrap().0.year();
        assert_eq!(
            ["050101,100101", "100102,100101", "690101,700101"].map(year),
            [2005, 1910, 1969]
        );
    }

    #[test]
    fn a_missing_current_date_means_today() {
        assert_eq!([age("2020-01-01"), age("200101,")], [30, 30]);
    }

    #[test]
    fn swapped_dates_are_not_taken_for_the_far_future() {
        assert_eq!(read("851114,601211"), Err(BadDates::Swapped(2060)));
        assert_eq!(read("200131,601211"), Err(BadDates::Swapped(2060)));
        assert_eq!([age("200131,210131"), age("2060-12-01,2060-12-11")], [366, 10]);
    }

    #[test]
    fn impossible_dates_are_refused() {
        assert_eq!(read("900101,851114"), Err(BadDates::NotBornYet));
        for text in ["610229,851114", "1900-02-29", "601311", "601211,851131"] {
            assert_eq!(read(text), Err(BadDates::NoSuchDay), "{text}");
        }
        for text in ["", "6012", "ééé", "60-12-11", "1960--", "601211,851114,851115"] {
            assert_eq!(read(text), Err(BadDates::Unreadable), "{text}");
        }
    }
}
