//! A puzzle's map: an arena's, except that it may be smaller, have marks and have fewer seats.

use super::arena::{self, Mark, Row};
use super::sections::Section;
use super::source::{ParseError, Span, quoted};
use crate::snake::arena::Walls;
use crate::snake::field::Places;
use crate::snake::puzzle::Puzzle;
use crate::snake::{Arena, FIELD_SIZE, MAX_SNAKES, Seat, seats_for};

const MARK: char = '*';
/// The game counts marks in a byte.
const MAX_MARKS: u32 = 255;

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(
        "unknown sign {0}; a map has # for wall, . for empty, * for a mark, \
        and 0 1 2 3 ^ > v < for seats"
    )]
    UnknownSign(String),
    #[error("a map is at most {FIELD_SIZE} x {FIELD_SIZE}, and this one is too {0}")]
    TooLarge(&'static str),
    #[error("ragged row: its length is {0}, and the first row's is {1}")]
    Ragged(usize, usize),
    #[error("a map has up to {MAX_MARKS} marks, and this is one more")]
    TooManyMarks,
    #[error(
        "the map has no seat {0}; the player is 0, and one to three opponents follow from 1, \
        each drawn like `{0} {0} {0} >`"
    )]
    NoSeat(usize),
}

pub struct Map<'a> {
    walls: Walls,
    /// The player's, and then each opponent's.
    pub seats: Vec<Seat>,
    pub marks: Places,
    pub first_mark: Option<Span<'a>>,
}

impl<'a> Map<'a> {
    /// Lays the rows in the middle of a field of wall.
    pub fn read(section: &Section<'a>) -> Result<Self, ParseError> {
        let rows = rows(&section.lines)?;
        let width = rows.first().map_or(0, Vec::len);
        let (left, top) = ((FIELD_SIZE - width) / 2, (FIELD_SIZE - rows.len()) / 2);
        let mut field = vec![vec![(section.heading, Mark::Wall); FIELD_SIZE]; FIELD_SIZE];
        let (mut marks, mut first_mark) = (Places::default(), None);
        for (y, row) in (top..).zip(&rows) {
            field[y][left..][..width].copy_from_slice(row);
            for (x, &(place, _)) in (left..).zip(row) {
                if place.first() == Some(MARK) {
                    if marks.count() == MAX_MARKS {
                        return place.refuse(Cause::TooManyMarks);
                    }
                    marks.insert((x as i32, y as i32));
                    first_mark.get_or_insert(place);
                }
            }
        }
        let (walls, drawn) = (arena::walls(&field)?, arena::drawn_seats(&field)?);
        let seats: Vec<_> = drawn.into_iter().map_while(|seat| seat).collect();
        if seats.len() < drawn.iter().flatten().count().max(2) {
            return section.heading.refuse(Cause::NoSeat(seats.len()));
        }
        Ok(Self { walls, seats, marks, first_mark })
    }

    pub fn arena(&self, name: String, has_flinch: bool) -> Arena {
        let mut seats = [self.seats[0]; MAX_SNAKES];
        for (&number, &seat) in seats_for(self.seats.len()).iter().zip(&self.seats) {
            seats[number] = seat;
        }
        Arena { name, about: String::new(), has_flinch, walls: self.walls, seats }
    }
}

fn rows<'a>(lines: &[Span<'a>]) -> Result<Vec<Row<'a>>, ParseError> {
    if let Some(extra) = lines.get(FIELD_SIZE) {
        return extra.refuse(Cause::TooLarge("tall"));
    }
    let mut rows: Vec<Row> = Vec::new();
    for &line in lines {
        let (mut row, mut rest) = (Row::new(), line);
        while let Some(symbol) = rest.first() {
            let Some(mark) = Mark::of(if symbol == MARK { '.' } else { symbol }) else {
                return rest.refuse(Cause::UnknownSign(quoted(symbol)));
            };
            if row.len() == FIELD_SIZE {
                return rest.refuse(Cause::TooLarge("wide"));
            }
            row.push((rest, mark));
            rest = rest.skip(1).trim();
        }
        if let Some(width) = rows.first().map(Vec::len).filter(|&width| width != row.len()) {
            let place = row.get(width).map_or(rest, |&(extra, _)| extra);
            return place.refuse(Cause::Ragged(row.len(), width));
        }
        rows.push(row);
    }
    Ok(rows)
}

impl Puzzle {
    /// The rows of the whole field, a sign to a cell, as a `[map]` spells them.
    pub(crate) fn map(&self) -> [[char; FIELD_SIZE]; FIELD_SIZE] {
        let seats = seats_for(1 + self.opponents.len()).iter().map(|&seat| self.arena.seats[seat]);
        let mut map = self.arena.map_with(seats);
        for (x, y) in self.marks.iter() {
            map[y as usize][x as usize] = MARK;
        }
        map
    }
}
