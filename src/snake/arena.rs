//! Arenas: the walls, the seats, and whether a bitten snake flinches.

use std::sync::LazyLock;

use super::field::Places;
use super::passport::{for_spectrum, tidy};
use super::{Content, LONG_NAME_LENGTH, MAX_SNAKES, NAME_LENGTH, Way, seats_for};

/// The most cells that a snake starts with, in any arena. The fewest is two.
pub const MAX_START_LENGTH: usize = 20;

macro_rules! sources {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../arenas/", $name, ".arena")))),+]
    };
}

static BUILT_IN: LazyLock<Vec<Arena>> = LazyLock::new(|| {
    let parse = |(name, source): (&str, &str)| {
        Arena::parse(source.as_bytes(), name).expect("the built-in arenas are well formed")
    };
    sources!("classic", "pit", "rocks", "rooms", "warren", "den").map(parse).into()
});

/// Where a match is played. It is kept as `.arena` text: see [`Arena::parse`] and `Display`.
///
/// Every arena is [`FIELD_SIZE`](super::FIELD_SIZE) cells each way, has an outer ring of wall, and has four seats, of
/// which a match uses those that [`seats_for`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena {
    pub(super) name: String,
    pub(super) about: String,
    pub(super) has_flinch: bool,
    pub(super) walls: Walls,
    pub(super) seats: [Seat; MAX_SNAKES],
}

impl Arena {
    /// The arenas that come with the program, from `arenas/`: `classic`, `pit`, and those with walls.
    pub fn built_in() -> &'static [Self] {
        &BUILT_IN
    }

    /// The built-in arena with this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::built_in().iter().find(|arena| arena.name.eq_ignore_ascii_case(name))
    }

    /// The open field without the flinch, where a match is played if nothing names another.
    pub fn classic() -> &'static Self {
        &BUILT_IN[0]
    }

    pub fn is_classic(&self) -> bool {
        self == Self::classic()
    }

    /// Small letters, digits, `-` and `_`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name as the Spectrum shows it and a record stores it: one to eight ASCII characters.
    pub fn screen_name(&self) -> String {
        screen_name(&self.name)
    }

    /// One line that describes the arena, or nothing.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// Whether a snake that has been bitten since its last turn cannot bite in this one.
    pub fn has_flinch(&self) -> bool {
        self.has_flinch
    }

    /// Whether a cell is wall, of the outer ring or inside it. Cards see both kinds as `#`.
    pub fn is_wall(&self, x: u8, y: u8) -> bool {
        self.walls.at((x.into(), y.into())) == Content::Wall
    }

    pub fn seats(&self) -> &[Seat; MAX_SNAKES] {
        &self.seats
    }

    /// The cells that this many snakes have between them: a bite only moves one across.
    pub(crate) fn cells(&self, snakes: usize) -> u32 {
        seats_for(snakes).iter().map(|&seat| u32::from(self.seats[seat].length)).sum()
    }

    /// Keeps a user's arena from passing for a built-in one, in reports and in `arena:` lines.
    pub(crate) fn apart_from_built_ins(self) -> Self {
        let plan = |arena: &Self| (arena.has_flinch, arena.walls, arena.seats);
        match Self::named(&self.screen_name()) {
            Some(built_in) if plan(built_in) == plan(&self) => built_in.clone(),
            Some(_) => Self { name: name_from(&format!("my-{}", self.name)), ..self },
            None => self,
        }
    }
}

/// Where a snake starts: a straight line of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub(super) head: (u8, u8),
    pub(super) way: Way,
    pub(super) length: u8,
}

impl Seat {
    /// The way that the snake faces, which leads from its tail to its head.
    pub fn way(self) -> Way {
        self.way
    }

    /// From 2 to [`MAX_START_LENGTH`]. The seats of one arena may differ.
    pub fn length(self) -> u8 {
        self.length
    }

    /// The `(x, y)` cells, from head to tail.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = (u8, u8)> {
        let ((x, y), (dx, dy)) = (self.head, self.way.step());
        let back = |from: u8, by: i32| (i32::from(from) - by) as u8;
        (0..i32::from(self.length)).map(move |along| (back(x, along * dx), back(y, along * dy)))
    }
}

/// The walls inside the outer ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Walls(Places);

impl Walls {
    pub fn add(&mut self, (x, y): (i32, i32)) {
        if Content::of_bare_field(x, y) == Content::Empty {
            self.0.insert((x, y));
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// What is at a place when no snake is: nothing, a wall of either kind, or the outside.
    pub fn at(&self, (x, y): (i32, i32)) -> Content {
        match Content::of_bare_field(x, y) {
            Content::Empty if self.0.contains((x, y)) => Content::Wall,
            content => content,
        }
    }
}

pub(super) fn fits_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_')
}

/// Makes any text into an arena's name. A name is never a path, since snakes that bear one travel.
pub(crate) fn name_from(text: &str) -> String {
    let small = tidy(&text.to_lowercase(), LONG_NAME_LENGTH);
    let name: String = small.chars().map(|c| if fits_in_name(c) { c } else { '-' }).collect();
    if name.is_empty() { "arena".into() } else { name }
}

/// An arena's name as the Spectrum shows it.
pub(crate) fn screen_name(name: &str) -> String {
    name_from(&for_spectrum(name, NAME_LENGTH)).to_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::dice::Dice;
    use crate::snake::{FIELD_SIZE, Match, builtin};

    /// A quarter turn takes each seat to the next, so with two or four snakes all seats are alike.
    #[test]
    fn every_built_in_arena_looks_the_same_from_each_seat() {
        let turned = |(x, y): (u8, u8)| (FIELD_SIZE as u8 - 1 - y, x);
        for arena in Arena::built_in() {
            let is_wall = |(x, y)| arena.is_wall(x, y);
            let mut cells = (0..24).flat_map(|x| (0..24).map(move |y| (x, y)));

            assert!(cells.all(|cell| is_wall(cell) == is_wall(turned(cell))), "{}", arena.name);
            for [seat, next] in arena.seats.array_windows() {
                assert!(seat.cells().map(turned).eq(next.cells()), "{}", arena.name);
            }
        }
    }

    /// Three snakes leave a seat empty and break the symmetry, so this has to be measured.
    #[test]
    fn each_seat_takes_its_share_to_within_three_points() {
        let all = builtin::all();
        for (arena, count) in
            Arena::built_in().iter().flat_map(|arena| [2, 3, 4].map(|n| (arena, n)))
        {
            let mut taken = [0; MAX_SNAKES];
            for seed in 0..200 {
                let mut dice = Dice::for_round(seed, 0);
                let snakes: Vec<_> =
                    (0..count).map(|_| all[dice.below(all.len() as u32)].clone()).collect();
                for (number, round) in
                    (1..).zip(Match::in_arena(&snakes, arena, seed, 500).rounds(1..=15))
                {
                    let seats = Dice::for_round(seed, number).seats(count);
                    round
                        .lengths
                        .iter()
                        .zip(seats)
                        .for_each(|(length, seat)| taken[seat] += length);
                }
            }

            for &seat in seats_for(count) {
                let share = f64::from(taken[seat]) / f64::from(taken.iter().sum::<u32>());
                assert!((share - 1.0 / count as f64).abs() < 0.03, "{}: {taken:?}", arena.name);
            }
        }
    }
}
