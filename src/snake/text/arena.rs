//! The `.arena` file: a few keys and a map.

use std::fmt;

use super::decode;
use super::source::{Keys, ParseError, Span, lines, quoted};
use crate::snake::arena::{Walls, name_from};
use crate::snake::passport::{is_space, tidy};
use crate::snake::{Arena, Content, FIELD_SIZE, MAX_SNAKES, MAX_START_LENGTH, Seat, Way};

/// A seat's head, in the order of [`Way::ALL`].
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];
const ABOUT_LENGTH: usize = 200;

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("`flinch` is `yes` or `no`")]
    Flinch,
    #[error("`about` has up to {ABOUT_LENGTH} characters; put the rest in a comment")]
    AboutLength,
    #[error("an arena is named after its file; take this line out")]
    Name,
    #[error("unknown sign {0}; a map has # for wall, . for empty, and 0 1 2 3 ^ > v < for seats")]
    UnknownSign(String),
    #[error("a row of the map has {FIELD_SIZE} cells, and this one has {0}")]
    Width(usize),
    #[error("the map has {FIELD_SIZE} rows, and this is one more")]
    TooTall,
    #[error(
        "the map needs {FIELD_SIZE} rows, and has {0}; `zxsnake arenas pit` prints one to copy"
    )]
    TooShort(usize),
    #[error("the outer ring is all wall; put `#` here")]
    Gap,
    #[error("a head needs its seat's number straight behind it, as in `0 0 0 >`")]
    NoBody,
    #[error("a second head for seat {0}; each seat has one")]
    SeatTwice(usize),
    #[error("a snake starts with up to {MAX_START_LENGTH} cells, and this one has {0}")]
    TooLong(usize),
    #[error("this cell of seat {0} is not in a straight line behind its head, as in `{0} {0} >`")]
    Stray(usize),
    #[error("the map has no seat {0}; it needs 0, 1, 2 and 3, each drawn like `{0} {0} {0} >`")]
    NoSeat(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Empty,
    Wall,
    Head(Way),
    Body(usize),
}

impl Mark {
    pub fn of(symbol: char) -> Option<Self> {
        let arrow = ARROWS.iter().position(|&arrow| arrow == symbol.to_ascii_lowercase());
        match symbol {
            '.' | '_' => Some(Self::Empty),
            '#' => Some(Self::Wall),
            '0'..='3' => Some(Self::Body(symbol as usize - '0' as usize)),
            _ => arrow.map(|way| Self::Head(Way::ALL[way])),
        }
    }
}

pub(super) type Row<'a> = Vec<(Span<'a>, Mark)>;

impl Arena {
    /// Reads an `.arena` file, in UTF-8 or UTF-16. `name` is the file's, without its extension.
    pub fn parse(file: &[u8], name: &str) -> Result<Self, ParseError> {
        let text = decode::text(file);
        let mut keys = Keys::new(&["about", "flinch"]);
        let (mut about, mut has_flinch, mut map) = (String::new(), true, Vec::new());
        for line in lines(&text) {
            let line = line?;
            if line.after_word("name").is_some() {
                return line.refuse(Cause::Name);
            }
            match keys.read(line)? {
                Some(("flinch", value)) => has_flinch = yes_or_no(value)?,
                Some((_, value)) if value.text.chars().count() > ABOUT_LENGTH => {
                    return value.refuse(Cause::AboutLength);
                }
                Some((_, value)) => about = tidy(value.text, ABOUT_LENGTH),
                None if map.len() == FIELD_SIZE => return line.refuse(Cause::TooTall),
                None => map.push(row(line)?),
            }
        }
        if map.len() < FIELD_SIZE {
            let place = map.last().map_or(Span::START, |row| row[0].0);
            return place.refuse(Cause::TooShort(map.len()));
        }
        let walls = walls(&map)?;
        Ok(Self { name: name_from(name), about, has_flinch, walls, seats: seats(&map)? })
    }

    /// The rows of the map, a sign to a cell.
    pub(crate) fn map(&self) -> [[char; FIELD_SIZE]; FIELD_SIZE] {
        self.map_with(self.seats.into_iter())
    }

    /// The map with these seats, numbered from 0, in place of its own.
    pub(super) fn map_with(
        &self,
        seats: impl Iterator<Item = Seat>,
    ) -> [[char; FIELD_SIZE]; FIELD_SIZE] {
        let ground = |x: usize, y: usize| if self.is_wall(x as u8, y as u8) { '#' } else { '.' };
        let mut map = std::array::from_fn(|y| std::array::from_fn(|x| ground(x, y)));
        for (number, seat) in ('0'..).zip(seats) {
            for (x, y) in seat.cells() {
                let sign = if (x, y) == seat.head { ARROWS[seat.way as usize] } else { number };
                map[usize::from(y)][usize::from(x)] = sign;
            }
        }
        map
    }
}

/// The arena as an `.arena` file.
impl fmt::Display for Arena {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.about.is_empty() {
            writeln!(f, "about: {}", self.about)?;
        }
        writeln!(f, "flinch: {}\n", if self.has_flinch { "yes" } else { "no" })?;
        self.map().iter().try_for_each(|row| writeln!(f, "{}", row.map(String::from).join(" ")))
    }
}

pub(super) fn yes_or_no(value: Span) -> Result<bool, ParseError> {
    match value.text.to_ascii_lowercase().as_str() {
        "yes" | "true" | "on" => Ok(true),
        "no" | "false" | "off" => Ok(false),
        _ => value.refuse(Cause::Flinch),
    }
}

fn row(line: Span<'_>) -> Result<Row<'_>, ParseError> {
    let (mut row, mut rest) = (Row::new(), line);
    while let Some(symbol) = rest.first() {
        if row.len() == FIELD_SIZE {
            return rest.refuse(Cause::Width(line.text.chars().filter(|&c| !is_space(c)).count()));
        }
        let Some(mark) = Mark::of(symbol) else {
            return rest.refuse(Cause::UnknownSign(quoted(symbol)));
        };
        row.push((rest, mark));
        rest = rest.skip(1).trim();
    }
    if row.len() < FIELD_SIZE { rest.refuse(Cause::Width(row.len())) } else { Ok(row) }
}

fn cells<'a>(map: &[Row<'a>]) -> impl Iterator<Item = ((i32, i32), Span<'a>, Mark)> {
    (0..)
        .zip(map)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &(at, mark))| ((x, y), at, mark)))
}

pub(super) fn walls(map: &[Row]) -> Result<Walls, ParseError> {
    let mut walls = Walls::default();
    for ((x, y), place, mark) in cells(map) {
        if mark == Mark::Wall {
            walls.add((x, y));
        } else if Content::of_bare_field(x, y) == Content::Wall {
            return place.refuse(Cause::Gap);
        }
    }
    Ok(walls)
}

/// The outer ring has been found whole, so no line of a seat leaves the map.
pub(super) fn drawn_seats(map: &[Row]) -> Result<[Option<Seat>; MAX_SNAKES], ParseError> {
    let mut seats = [None; MAX_SNAKES];
    for ((x, y), place, mark) in cells(map) {
        let Mark::Head(way) = mark else { continue };
        let (dx, dy) = way.step();
        let behind = |along: i32| map[(y - along * dy) as usize][(x - along * dx) as usize].1;
        let Mark::Body(number) = behind(1) else { return place.refuse(Cause::NoBody) };
        let length = 1 + (1..).take_while(|&along| behind(along) == behind(1)).count();
        if length > MAX_START_LENGTH {
            return place.refuse(Cause::TooLong(length));
        }
        let seat = Seat { head: (x as u8, y as u8), way, length: length as u8 };
        if seats[number].replace(seat).is_some() {
            return place.refuse(Cause::SeatTwice(number));
        }
    }
    for ((x, y), place, mark) in cells(map) {
        let covers = |seat: Seat| seat.cells().any(|cell| cell == (x as u8, y as u8));
        if let Mark::Body(number) = mark
            && !seats[number].is_some_and(covers)
        {
            return place.refuse(Cause::Stray(number));
        }
    }
    Ok(seats)
}

fn seats(map: &[Row]) -> Result<[Seat; MAX_SNAKES], ParseError> {
    let seats = drawn_seats(map)?;
    match seats.iter().position(Option::is_none) {
        Some(number) => map[0][0].0.refuse(Cause::NoSeat(number)),
        None => Ok(seats.map(|seat| seat.expect("no seat is missing"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::{Match, builtin};

    #[test]
    fn fuzzed_text_is_refused_or_gives_an_arena_that_prints_and_holds_a_match() {
        let samples: Vec<Vec<u8>> =
            Arena::built_in().iter().map(|arena| arena.to_string().into()).collect();
        let snakes = builtin::starters();
        crate::fuzz::run(&samples, |file| {
            let Ok(arena) = Arena::parse(file, "any") else { return };

            assert_eq!(Arena::parse(arena.to_string().as_bytes(), "any").as_ref(), Ok(&arena));
            let round = Match::in_arena(&snakes, &arena, 1, 20).round(1);
            assert_eq!(round.lengths.iter().sum::<u32>(), arena.cells(snakes.len()));
        });
    }
}
