//! BIO: biorhythm charts.

mod rules;

use chrono::{Datelike, Local, NaiveDate};
use rules::{BadDates, CYCLES, Cycle};

use super::console::{Ink, Question, count};
use super::{Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "BIO",
    summary: "chart your biorhythms",
    rules: "\
The theory has three cycles start at birth: physical (P, 23 days), emotional
(E, 28 days) and mental (M, 33 days). Each is high for half of its period and
low for the rest, and critical on the days when it crosses over. It has no
scientific basis.

Give the date of birth and the date that the chart starts on, as yymmdd,yymmdd
or yyyy-mm-dd,yyyy-mm-dd. Leave out the second to start today.

For a copy on paper, type BIO, press ALT-P and then Enter.",
    credit: "The author of the disc's version is unknown.",
    flags: std::convert::identity,
    play: |session, _| play(session),
};

const HALF_WIDTH: usize = 20;
const INKS: [Ink; 3] = [Ink::Red, Ink::Green, Ink::Blue];
const LEGEND: &str = "\
P physical, E emotional, M mental, * more than one. Right of the line a cycle
is high (at its best), left of it low (resting), and crossing it critical.";

fn play(Session { console, .. }: &mut Session) -> Flow {
    console.say(TITLE.banner())?;
    let today = Local::now().date_naive();
    let (birth, start) = console.ask("Birth date,current date (yymmdd,yymmdd)", |answer| {
        rules::read_dates(answer, today).map_err(objection)
    })?;
    let days = console.ask_number(Question::from("Days to chart").or(30), 1..=366)?;
    let name = console.ask("Name", |name| Ok(name.to_owned()))?;

    let age = (start - birth).num_days();
    let owner = if name.is_empty() { String::new() } else { format!(" for {name}") };
    let mut lines = vec![
        format!("\n{}", Ink::Title.paint(format!("Biorhythms{owner}"))),
        format!("Born on {}.\n", date_text(birth)),
        Ink::Strong.paint(format!("{:<20}0{:>20}  {:<17}Critical", "Low", "High", "Date")),
    ];
    lines.extend(start.iter_days().zip(age..).take(days).map(|(date, age)| row(date, age)));
    lines.extend(LEGEND.lines().map(|line| Ink::Faint.paint(line)));
    lines.push(format!("\nOn {}, {} since birth:", date_text(start), count(age, "day", "days")));
    lines.extend(CYCLES.into_iter().zip(INKS).map(|(cycle, ink)| comment(cycle, ink, age)));
    lines.push("This is for fun: biorhythms have no scientific basis.".to_owned());
    console.say_in_pages(&lines.join("\n"))
}

fn objection(problem: BadDates) -> String {
    match problem {
        BadDates::Unreadable => {
            "Type dates as 601211,851114 or 1960-12-11,1985-11-14, or the birth alone.".into()
        }
        BadDates::NoSuchDay => {
            "The calendar has no such day. The order is year, month, day.".into()
        }
        BadDates::NotBornYet => "The birth must not be after the current date.".into(),
        BadDates::Swapped(year) => {
            format!(
                "The dates look swapped: the birth comes first. To chart {year}, use yyyy-mm-dd."
            )
        }
    }
}

fn date_text(date: NaiveDate) -> String {
    format!("{} {:04}", date.format("%a %d %b"), date.year())
}

fn row(date: NaiveDate, age: i64) -> String {
    let mut marks = [None; 2 * HALF_WIDTH + 1];
    let mut critical = String::new();
    for (cycle, ink) in CYCLES.into_iter().zip(INKS) {
        let mark = &mut marks[((1.0 + cycle.level(age)) * HALF_WIDTH as f64).round() as usize];
        *mark = Some(if mark.is_some() { (Ink::Yellow, '*') } else { (ink, cycle.letter) });
        if cycle.is_critical(age) {
            critical += &format!(" {}", ink.paint(cycle.letter));
        }
    }
    marks[HALF_WIDTH].get_or_insert((Ink::Faint, '|'));
    let chart = marks.map(|mark| mark.map_or(" ".to_owned(), |(ink, glyph)| ink.paint(glyph)));
    format!("{}  {} {critical}", chart.concat(), date_text(date)).trim_end().to_owned()
}

fn comment(cycle: Cycle, ink: Ink, age: i64) -> String {
    let (day, level) = (cycle.day(age), cycle.level(age));
    let state = match level {
        _ if cycle.is_critical(age) => "critical",
        0.0.. => "high",
        _ => "low",
    };
    let trend = if cycle.is_rising(age) { "rising" } else { "falling" };
    let name = ink.paint(format!("{:<9}", cycle.name));
    format!("  {name}  day {day:>2} of {} ({level:+.3})  {state} and {trend}", cycle.period)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::titles::console::plain;

    fn rows_from_day_9104() -> impl Iterator<Item = String> {
        let start = NaiveDate::from_ymd_opt(1985, 11, 14).unwrap();
        start.iter_days().zip(9104..).map(|(date, age)| plain(&row(date, age)))
    }

    #[test]
    fn marks_stand_twenty_columns_to_the_unit_from_the_centre() {
        let row = rows_from_day_9104().next().unwrap();
        assert_eq!(['P', 'M', '|', 'E'].map(|mark| row.find(mark).unwrap()), [2, 6, 20, 36]);
    }

    #[test]
    fn the_critical_days_of_november_1985_are_the_published_ones() {
        let rows = rows_from_day_9104().take(17).filter(|row| !row.ends_with("1985"));
        let critical: Vec<_> = rows.map(|row| row[47..].to_owned()).collect();
        assert_eq!(critical, ["18 Nov 1985  P M", "24 Nov 1985  E", "30 Nov 1985  P"]);
    }

    #[test]
    fn marks_that_overlap_show_as_a_star() {
        assert_eq!(rows_from_day_9104().nth(4).unwrap().find('*'), Some(20));
    }
}
