//! The `.puzzle` file: a few keys, and then a section for the map, each snake and each text.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::arena::yes_or_no;
use super::puzzle_map::Map;
use super::sections::{self, Section};
use super::source::{ParseError, Span};
use super::{decode, parse};
use crate::snake::arena::name_from;
use crate::snake::passport::{is_space, tidy};
use crate::snake::puzzle::{Goal, MAX_TRIALS, Puzzle, Size};
use crate::snake::{Card, LONG_NAME_LENGTH, MAX_CARDS, MAX_TICK_LIMIT, Snake};

const KEYS: &[&str] =
    &["title", "goal", "ticks", "cards", "par", "lose", "flinch", "trials", "seed"];
const OPPONENTS: [&str; 3] = ["opponent 1", "opponent 2", "opponent 3"];
const OTHER_SECTIONS: [&str; 5] = ["brief", "map", "draft", "hint", "hint card"];
const DEFAULT_TICKS: u32 = 100;
const DEFAULT_TRIALS: u32 = 5;

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(
        "unknown heading; the headings are [brief], [map], [opponent 1] to [opponent 3], \
        [draft], [hint] and [hint card]"
    )]
    UnknownSection,
    #[error("[{0}] is given twice; keep one")]
    SectionTwice(String),
    #[error("a puzzle needs {0}; `zxsnake puzzle 1 --source` prints one to copy")]
    Missing(&'static str),
    #[error("a title has 1 to {LONG_NAME_LENGTH} characters")]
    TitleLength,
    #[error("`{0}` must be a whole number from {1} to {2}")]
    Number(&'static str, u32, u32),
    #[error("the goal is `escape`, `catch N`, `survive`, `sweep`, `sweep N` or `spare N`")]
    Goal,
    #[error("this goal needs a mark on the map; draw one with `*`")]
    NoMarks,
    #[error("only `escape` and `sweep` use marks; put `.` here, or change the goal")]
    StrayMark,
    #[error("`spare` needs two opponents or more: the first to spare, and another to bite")]
    NobodyToBite,
    #[error("a par is written as in `par: 2 cards, 5 cells`")]
    Par,
    #[error("a par has no more cards than the limit, which is {0}, and at most 255 cells")]
    ParSize(u32),
    #[error("the map has no seat {0} for this opponent; draw it like `{0} {0} {0} >`")]
    NoSeat(usize),
    #[error("the map has a seat {0}, so the puzzle needs [opponent {0}], which may be empty")]
    NoOpponent(usize),
    #[error("[hint card] holds one card, under a line such as `card 1`")]
    HintCard,
}

impl Puzzle {
    /// Reads a `.puzzle` file, in UTF-8 or UTF-16. `name` is the file's, without its extension.
    pub fn parse(file: &[u8], name: &str) -> Result<Self, ParseError> {
        let (text, name) = (decode::text(file), name_from(name));
        let sections = sections::split(&text)?;
        let keys = sections[0].keys(KEYS)?;
        check_headings(&sections[1..])?;
        let all = |name: &'static str| sections.iter().filter(move |section| section.name == name);
        let section = |name| all(name).next();
        let number_at = |key, range, default| match keys.get(key) {
            Some(&value) => number(key, value, range),
            None => Ok(default),
        };

        let Some(map_section) = section("map") else {
            return Span::START.refuse(Cause::Missing("a [map]"));
        };
        let map = Map::read(map_section)?;
        let (goal, count) = goal(&keys, &map)?;
        let card_limit = number_at("cards", 1..=MAX_CARDS as u32, MAX_CARDS as u32)?;
        let has_flinch = keys.get("flinch").map_or(Ok(true), |&value| yes_or_no(value))?;
        Ok(Self {
            title: keys.get("title").map_or(Ok(name.clone()), |&value| title(value))?,
            brief: all("brief").map(Section::paragraph).collect(),
            goal,
            count,
            // A snake of one cell cannot move, which fails a trial too.
            may_lose: number_at("lose", 0..=u32::from(map.seats[0].length) - 2, 0)?,
            tick_limit: number_at("ticks", 1..=MAX_TICK_LIMIT, DEFAULT_TICKS)?,
            trials: number_at("trials", 1..=MAX_TRIALS as u32, DEFAULT_TRIALS)? as usize,
            seed: number_at("seed", 0..=u32::MAX, 1)?,
            card_limit,
            par: keys.get("par").map(|&value| par(value, card_limit)).transpose()?,
            opponents: opponents(OPPONENTS.map(section), &map, map_section.heading)?,
            draft: section("draft").map_or(Ok(Snake::new("you")), |draft| snake(draft, "you"))?,
            hints: all("hint").map(Section::paragraph).filter(|hint| !hint.is_empty()).collect(),
            hint_card: section("hint card").map(hint_card).transpose()?,
            marks: map.marks,
            arena: map.arena(name, has_flinch),
        })
    }
}

fn check_headings(sections: &[Section]) -> Result<(), ParseError> {
    let mut seen = Vec::new();
    for Section { heading, name, .. } in sections {
        if !OPPONENTS.iter().chain(&OTHER_SECTIONS).any(|known| known == name) {
            return heading.refuse(Cause::UnknownSection);
        }
        if seen.contains(&name) {
            return heading.refuse(Cause::SectionTwice(name.clone()));
        }
        seen.extend((name != "hint").then_some(name));
    }
    Ok(())
}

fn number(key: &'static str, value: Span, range: RangeInclusive<u32>) -> Result<u32, ParseError> {
    match value.text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => value.refuse(Cause::Number(key, *range.start(), *range.end())),
    }
}

fn title(value: Span) -> Result<String, ParseError> {
    let title = tidy(value.text, usize::MAX);
    let fits = (1..=LONG_NAME_LENGTH).contains(&title.chars().count());
    if fits { Ok(title) } else { value.refuse(Cause::TitleLength) }
}

/// The goal, and the marks to visit or the cells to grow by.
fn goal(keys: &BTreeMap<&str, Span>, map: &Map) -> Result<(Goal, u32), ParseError> {
    let Some(&value) = keys.get("goal") else {
        return Span::START.refuse(Cause::Missing("a `goal:` line"));
    };
    let word: String = value.text.chars().take_while(char::is_ascii_alphabetic).collect();
    let (rest, marks) = (value.skip(word.len()).trim(), map.marks.count());
    let cells_from = |first: usize| map.seats[first..].iter().map(|seat| u32::from(seat.length));
    let (goal, count) = match (word.to_ascii_lowercase().as_str(), rest.text) {
        ("escape" | "sweep", _) if marks == 0 => return value.refuse(Cause::NoMarks),
        ("spare", _) if map.seats.len() < 3 => return value.refuse(Cause::NobodyToBite),
        ("escape", "") => (Goal::Escape, 1),
        ("survive", "") => (Goal::Survive, 0),
        ("sweep", "") => (Goal::Sweep, marks),
        ("catch" | "spare", "") => return value.refuse(Cause::Goal),
        ("sweep", _) => (Goal::Sweep, number("sweep", rest, 1..=marks)?),
        ("catch", _) => (Goal::Catch, number("catch", rest, 1..=cells_from(1).sum())?),
        ("spare", _) => (Goal::Spare, number("spare", rest, 1..=cells_from(2).sum())?),
        _ => return value.refuse(Cause::Goal),
    };
    match map.first_mark {
        Some(place) if !matches!(goal, Goal::Escape | Goal::Sweep) => {
            place.refuse(Cause::StrayMark)
        }
        _ => Ok((goal, count)),
    }
}

fn par(value: Span, card_limit: u32) -> Result<Size, ParseError> {
    let text = value.text.to_ascii_lowercase();
    let words = text.split(|c| c == ',' || is_space(c)).filter(|word| !word.is_empty());
    let [cards, "card" | "cards", cells, "cell" | "cells"] = words.collect::<Vec<_>>()[..] else {
        return value.refuse(Cause::Par);
    };
    match (cards.parse(), cells.parse()) {
        (Ok(cards), Ok(cells @ ..=255)) if cards <= card_limit => Ok(Size { cards, cells }),
        (Ok(_), Ok(_)) => value.refuse(Cause::ParSize(card_limit)),
        _ => value.refuse(Cause::Par),
    }
}

fn snake(section: &Section, default_name: &str) -> Result<Snake, ParseError> {
    parse::snake(section.lines.iter().copied().map(Ok), default_name)
}

fn opponents(
    sections: [Option<&Section>; 3],
    map: &Map,
    map_heading: Span,
) -> Result<Vec<Snake>, ParseError> {
    let read = |(seat, section): (usize, Option<&Section>)| match (section, map.seats.get(seat)) {
        (Some(section), Some(_)) => Some(snake(section, &format!("enemy {seat}"))),
        (Some(section), None) => Some(section.heading.refuse(Cause::NoSeat(seat))),
        (None, Some(_)) => Some(map_heading.refuse(Cause::NoOpponent(seat))),
        (None, None) => None,
    };
    (1..).zip(sections).filter_map(read).collect()
}

fn hint_card(section: &Section) -> Result<(u8, Card), ParseError> {
    match snake(section, "")?.numbered_cards().collect::<Vec<_>>()[..] {
        [(number, card)] => Ok((number, card.clone())),
        _ => section.heading.refuse(Cause::HintCard),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::builtin;
    use crate::snake::puzzle::{Campaign, block, campaign};

    #[test]
    fn fuzzed_text_is_refused_or_gives_a_puzzle_that_can_be_judged() {
        let samples = campaign().puzzles().map(|puzzle| Campaign::source(puzzle.name()));
        let [snake, ..] = builtin::starters();
        crate::fuzz::run(&samples.collect::<Vec<_>>(), |file| {
            let Ok(puzzle) = Puzzle::parse(file, "any") else { return };

            let trials = puzzle.judge(&snake);
            assert_eq!(trials.len(), usize::from(block::to_bytes(&puzzle)[block::TRIALS]));
            for trial in trials {
                let replayed = puzzle.record(&snake, &trial).result;
                assert_eq!((replayed.ticks, replayed.lengths[0]), (trial.ticks, trial.length));
            }
        });
    }
}
