//! Hiding words in a grid.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::titles::Dice;

/// Steps across and down, clockwise from north.
pub const DIRECTIONS: [(isize, isize); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// An unlucky start is tried afresh this often before the player is troubled.
const ATTEMPTS: usize = 10;

/// Capitals only, in any alphabet.
pub fn letters_of(text: &str) -> String {
    text.chars().flat_map(char::to_uppercase).filter(|c| c.is_alphabetic()).collect()
}

#[derive(Clone)]
pub struct Placement {
    pub word: String,
    /// Of the first letter, from 0.
    pub column: usize,
    pub row: usize,
    /// An index into [`DIRECTIONS`].
    pub direction: usize,
}

pub struct Puzzle {
    pub rows: Vec<Vec<Option<char>>>,
    pub placed: Vec<Placement>,
    /// The words that fitted nowhere when their turn came.
    pub left_out: Vec<String>,
}

impl Puzzle {
    pub fn new((width, length): (usize, usize), words: &[String], dice: &mut Dice) -> Self {
        let mut words = words.to_vec();
        words.sort_by_key(|word| Reverse(word.chars().count()));
        let mut attempt = || {
            let rows = vec![vec![None; width]; length];
            let mut puzzle = Self { rows, placed: Vec::new(), left_out: Vec::new() };
            words.iter().for_each(|word| puzzle.place(word, dice));
            puzzle
        };
        let mut best = attempt();
        for _ in 1..ATTEMPTS {
            if best.left_out.is_empty() {
                break;
            }
            best = std::cmp::min_by_key(best, attempt(), |puzzle| puzzle.left_out.len());
        }
        best.placed.sort_by(|a, b| a.word.cmp(&b.word));
        best
    }

    fn place(&mut self, word: &str, dice: &mut Dice) {
        let (width, length) = (self.rows[0].len(), self.rows.len());
        let starts = || (0..length).flat_map(|row| (0..width).map(move |column| (column, row)));
        // The direction is drawn first, or diagonals, which fit in fewer places, would be rare.
        let by_direction = (0..DIRECTIONS.len()).map(|direction| {
            let fitting = starts().filter(|&start| self.fits(word, start, direction));
            (direction, fitting.collect::<Vec<_>>())
        });
        let Some((direction, starts)) = dice.pick(by_direction.filter(|(_, s)| !s.is_empty()))
        else {
            return self.left_out.push(word.to_owned());
        };
        let (column, row) = starts[dice.below(starts.len())];
        for (letter, (x, y)) in word.chars().zip(line((column, row), direction)) {
            self.rows[y][x] = Some(letter);
        }
        self.placed.push(Placement { word: word.to_owned(), column, row, direction });
    }

    fn fits(&self, word: &str, start: (usize, usize), direction: usize) -> bool {
        word.chars().zip(line(start, direction)).all(|(letter, (x, y))| {
            let cell = self.rows.get(y).and_then(|row| row.get(x));
            cell.is_some_and(|cell| cell.is_none_or(|there| there == letter))
        })
    }

    /// The grid with random letters in the gaps. They come from the words' own alphabet, in which
    /// a word does not stand out.
    pub fn filled(&self, dice: &mut Dice) -> Vec<Vec<char>> {
        let mut alphabet: BTreeSet<char> = self.rows.iter().flatten().flatten().copied().collect();
        if alphabet.iter().any(char::is_ascii) || alphabet.is_empty() {
            alphabet.extend('A'..='Z');
        }
        let alphabet = Vec::from_iter(alphabet);
        let mut fill =
            |cell: &Option<char>| cell.unwrap_or_else(|| alphabet[dice.below(alphabet.len())]);
        self.rows.iter().map(|row| row.iter().map(&mut fill).collect()).collect()
    }
}

/// Cells without end; those past the top or the left edge wrap to numbers that no grid holds.
fn line((x, y): (usize, usize), direction: usize) -> impl Iterator<Item = (usize, usize)> {
    let (dx, dy) = DIRECTIONS[direction];
    (0..).map(move |step| (x.wrapping_add_signed(dx * step), y.wrapping_add_signed(dy * step)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle(size: (usize, usize), words: &str, seed: u64) -> Puzzle {
        let words: Vec<_> = words.split(' ').map(str::to_owned).collect();
        Puzzle::new(size, &words, &mut Dice::new(seed))
    }

    #[test]
    fn case_and_everything_but_letters_are_dropped() {
        assert_eq!(["Jack-in-the-box 2", "café"].map(letters_of), ["JACKINTHEBOX", "CAFÉ"]);
    }

    #[test]
    fn all_eight_directions_are_used() {
        let directions = (0..60).map(|seed| puzzle((5, 5), "SNAKE", seed).placed[0].direction);
        assert_eq!(directions.collect::<BTreeSet<_>>().len(), 8);
    }

    #[test]
    fn a_word_that_fits_only_by_crossing_is_placed() {
        for seed in 0..20 {
            assert!(puzzle((2, 2), "AB BC CD DA AC BD", seed).left_out.is_empty());
        }
    }

    #[test]
    fn the_shorter_word_is_the_one_left_out() {
        assert_eq!(puzzle((3, 2), "XY ABC DEF", 1).left_out, ["XY"]);
    }

    #[test]
    fn words_in_another_alphabet_hide_among_their_own_letters() {
        let grid = puzzle((6, 6), "ЗМЕЯ ИГРА", 1).filled(&mut Dice::new(1));
        assert!(grid.concat().iter().all(|&letter| "ЗМЕЯИГРА".contains(letter)));
    }
}
