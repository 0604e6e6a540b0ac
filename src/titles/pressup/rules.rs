//! The board of pegs and its moves.

use std::fmt;

pub const SIDE: u8 = 7;
pub const PEGS_EACH: i32 = 10;

/// A set of pegs, a byte to a row. The spare bit keeps a shift from reaching the next row.
type Pegs = u64;
const ALL: Pegs = 0x007F_7F7F_7F7F_7F7F;
const RED: Pegs = 0x003E_0000_0000_003E;
const BLUE: Pegs = 0x0000_4141_4141_4100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// The player's.
    Red,
    /// The computer's.
    Blue,
}

impl Colour {
    pub fn other(self) -> Self {
        if self == Self::Red { Self::Blue } else { Self::Red }
    }

    fn pegs(self) -> Pegs {
        if self == Self::Red { RED } else { BLUE }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peg(u8);

impl Peg {
    /// Rows and columns count from 0.
    pub const fn at(row: u8, column: u8) -> Self {
        Self(8 * row + column)
    }

    /// Reads a name such as `C4`, in either case and either order.
    pub fn named(name: &str) -> Option<Self> {
        match *name.to_ascii_uppercase().replace([' ', ','], "").as_bytes() {
            [row @ b'A'..=b'G', column @ b'1'..=b'7']
            | [column @ b'1'..=b'7', row @ b'A'..=b'G'] => {
                Some(Self::at(row - b'A', column - b'1'))
            }
            _ => None,
        }
    }

    pub fn colour(self) -> Option<Colour> {
        [Colour::Red, Colour::Blue].into_iter().find(|colour| colour.pegs() & self.bit() != 0)
    }

    fn bit(self) -> Pegs {
        1 << self.0
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", char::from(b'A' + self.0 / 8), self.0 % 8 + 1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    down: Pegs,
    pub last: Option<Peg>,
}

impl Board {
    pub fn is_down(self, peg: Peg) -> bool {
        self.down & peg.bit() != 0
    }

    pub fn score(self, colour: Colour) -> i32 {
        (self.down & colour.pegs()).count_ones() as i32
    }

    fn legal(self) -> Pegs {
        let Some(last) = self.last else { return ALL & !RED & !BLUE };
        if self.down & RED == RED || self.down & BLUE == BLUE {
            return 0;
        }
        let row = last.bit() | last.bit() << 1 | last.bit() >> 1;
        (row | row << 8 | row >> 8) & ALL & !self.down
    }

    pub fn allows(self, peg: Peg) -> bool {
        self.legal() & peg.bit() != 0
    }

    pub fn moves(self) -> impl Iterator<Item = Peg> {
        let mut left = self.legal();
        std::iter::from_fn(move || {
            let peg = (left != 0).then(|| Peg(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(peg)
        })
    }

    /// However the game ends, the side with more pegs down has won.
    pub fn is_over(self) -> bool {
        self.legal() == 0
    }

    pub fn after(self, peg: Peg) -> Self {
        Self { down: self.down | peg.bit(), last: Some(peg) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(names: &str) -> Board {
        names.split(' ').map(|name| Peg::named(name).unwrap()).fold(
            Board::default(),
            |board, peg| {
                assert!(board.allows(peg), "{peg}");
                board.after(peg)
            },
        )
    }

    fn sequences(board: Board, length: u32) -> u64 {
        match length {
            0 => 1,
            _ => board.moves().map(|peg| sequences(board.after(peg), length - 1)).sum(),
        }
    }

    #[test]
    fn move_sequences_number_as_published() {
        let counts = [1, 2, 3, 4, 5, 6, 7].map(|length| sequences(Board::default(), length));
        assert_eq!(counts, [29, 212, 1284, 7108, 37_236, 188_236, 919_748]);
    }

    #[test]
    fn red_holds_the_top_and_bottom_and_blue_the_sides() {
        let owned = |colour| {
            let pegs = (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| Peg::at(row, column)));
            let names = pegs.filter(|peg| peg.colour() == Some(colour)).map(|peg| peg.to_string());
            names.collect::<Vec<_>>().join(" ")
        };
        assert_eq!(owned(Colour::Red), "A2 A3 A4 A5 A6 G2 G3 G4 G5 G6");
        assert_eq!(owned(Colour::Blue), "B1 B7 C1 C7 D1 D7 E1 E7 F1 F7");
    }

    #[test]
    fn the_game_ends_when_no_neighbour_stands() {
        let board = after("B2 A2 B1 A1");
        assert!(board.is_over());
        assert_eq!([Colour::Red, Colour::Blue].map(|colour| board.score(colour)), [1, 1]);
    }

    #[test]
    fn the_game_ends_as_soon_as_one_side_has_all_its_pegs_down() {
        let board = after("A1 A2 A3 A4 A5 A6 B6 C6 D6 E6 F6 G6 G5 G4 G3");
        assert!(!board.is_over());
        assert!(board.after(Peg::at(6, 1)).is_over());
    }
}
