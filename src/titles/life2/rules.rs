//! Life for two on a 5x5 board.

pub const SIDE: usize = 5;
pub const OPENING_PIECES: usize = 3;

/// A set of cells, a bit to each. Rows are six bits apart, so that a shift by one cell never
/// carries from the end of one row into the next.
pub type Cells = u32;
const STRIDE: usize = SIDE + 1;
const BOARD: Cells = 0b011111_011111_011111_011111_011111;

/// Columns and rows count from 1.
pub fn cell(column: usize, row: usize) -> Cells {
    1 << ((row - 1) * STRIDE + column - 1)
}

pub fn column_and_row(cell: Cells) -> (usize, usize) {
    let index = cell.trailing_zeros() as usize;
    (index % STRIDE + 1, index / STRIDE + 1)
}

pub fn each(cells: Cells) -> impl Iterator<Item = Cells> {
    (0..Cells::BITS).map(|index| 1 << index).filter(move |cell| cells & cell != 0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Player 0 is `*` and player 1 is `#`.
    Winner(usize),
    Draw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pub pieces: [Cells; 2],
}

impl Board {
    pub fn live(self) -> Cells {
        self.pieces[0] | self.pieces[1]
    }

    pub fn empty(self) -> Cells {
        BOARD & !self.live()
    }

    /// Adds both players' new pieces, but for any cell that both chose.
    pub fn with(self, [first, second]: [Cells; 2]) -> Self {
        Self { pieces: [self.pieces[0] | first & !second, self.pieces[1] | second & !first] }
    }

    /// Adds the new pieces, and breeds a generation.
    pub fn after_turn(self, chosen: [Cells; 2]) -> Self {
        let pieces = self.with(chosen).pieces;
        let live = pieces[0] | pieces[1];
        let [_, two, three, four] = with_neighbours(live);
        let survivors = live & two & !four;
        let born = BOARD & !live & three & !four;
        Self { pieces: pieces.map(|own| own & survivors | born & with_neighbours(own)[1]) }
    }

    pub fn outcome(self) -> Option<Outcome> {
        match self.pieces {
            [0, 0] => Some(Outcome::Draw),
            [_, 0] => Some(Outcome::Winner(0)),
            [0, _] => Some(Outcome::Winner(1)),
            _ => None,
        }
    }
}

/// The cells that have at least one, two, three and four neighbours among `cells`.
fn with_neighbours(cells: Cells) -> [Cells; 4] {
    let shifted = [1, STRIDE - 1, STRIDE, STRIDE + 1].map(|by| [cells << by, cells >> by]);
    shifted.as_flattened().iter().fold([0; 4], |[one, two, three, four], next| {
        [one | next, two | one & next, three | two & next, four | three & next]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(list: &[(usize, usize)]) -> Cells {
        list.iter().map(|&(column, row)| cell(column, row)).sum()
    }

    fn opening(first: &[(usize, usize)], second: &[(usize, usize)]) -> Board {
        Board::default().after_turn([cells(first), cells(second)])
    }

    #[test]
    fn a_newborn_belongs_to_the_side_with_two_of_its_three_neighbours() {
        let (pair, single) = ([(1, 1), (1, 2)], [(2, 3)]);
        assert_eq!(opening(&pair, &single).pieces, [cells(&[(2, 2), (1, 2)]), 0]);
        assert_eq!(opening(&single, &pair).pieces, [0, cells(&[(2, 2), (1, 2)])]);
    }

    #[test]
    fn a_block_beats_three_lonely_pieces() {
        let board = opening(&[(1, 1), (2, 1), (1, 2)], &[(1, 5), (3, 5), (5, 5)]);
        assert_eq!(board.pieces, [cells(&[(1, 1), (2, 1), (1, 2), (2, 2)]), 0]);
        assert_eq!(board.outcome(), Some(Outcome::Winner(0)));
    }

    #[test]
    fn dying_out_together_is_a_draw() {
        let board = opening(&[(1, 1), (3, 1), (5, 1)], &[(1, 5), (3, 5), (5, 5)]);
        assert_eq!((board.live(), board.outcome()), (0, Some(Outcome::Draw)));
    }

    #[test]
    fn a_cell_that_both_choose_stays_empty() {
        let clash = opening(&[(1, 1), (2, 1), (1, 2)], &[(1, 2), (5, 4), (5, 5)]);
        assert_eq!(clash.live(), 0);
    }

    #[test]
    fn survivors_keep_their_owner_among_the_other_side() {
        assert_eq!(opening(&[(3, 3)], &[(2, 3), (4, 3)]).pieces[0], cell(3, 3));
    }

    #[test]
    fn the_edges_do_not_wrap() {
        assert_eq!(opening(&[(5, 1), (5, 2), (5, 3)], &[]).live(), cells(&[(4, 2), (5, 2)]));
    }
}
