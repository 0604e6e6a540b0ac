//! Knuth's strategy: of all codes, guess the one whose largest group of answers is smallest,
//! preferring one that is still possible, and then the first in the alphabet.

use super::rules::{Answer, Code, MOST_POSITIONS, Shape};

/// Every shape of up to this many codes has at most 64 letters times positions, as [`Packed`] needs.
pub const MOST_CODES: u64 = 10_000;

/// A code as two sets, which turn an answer into two counts of shared bits.
#[derive(Clone, Copy)]
struct Packed {
    /// A bit for each letter in each position.
    placed: u64,
    /// A bit for the first A, one for the second A, and so on.
    held: u64,
}

impl Packed {
    fn new(code: &Code) -> Self {
        let letters = code.letters();
        let mut packed = Self { placed: 0, held: 0 };
        for (place, &letter) in letters.iter().enumerate() {
            let first_bit = 1 << (usize::from(letter) * letters.len());
            packed.placed |= first_bit << place;
            packed.held |= first_bit << letters[..place].iter().filter(|&&l| l == letter).count();
        }
        packed
    }

    /// The hits, and the hits and misses together.
    fn shared_with(self, other: Self) -> (usize, usize) {
        let shared = |a: u64, b: u64| (a & b).count_ones() as usize;
        (shared(self.placed, other.placed), shared(self.held, other.held))
    }
}

#[derive(Clone)]
pub struct Solver {
    shape: Shape,
    possible: Vec<Packed>,
    /// A bit for each letter that some guess has held.
    tried: u32,
}

impl Solver {
    pub fn new(shape: Shape) -> Self {
        Self { shape, possible: shape.codes().map(|code| Packed::new(&code)).collect(), tried: 0 }
    }

    pub fn possible(&self) -> usize {
        self.possible.len()
    }

    pub fn learn(&mut self, guess: &Code, Answer { hits, misses }: Answer) {
        let packed = Packed::new(guess);
        self.possible.retain(|code| code.shared_with(packed) == (hits, hits + misses));
        self.tried = guess.letters().iter().fold(self.tried, |tried, letter| tried | 1 << letter);
    }

    /// `None` once the answers contradict each other.
    pub fn guess(&self) -> Option<Code> {
        let candidates = self.shape.codes().filter(|code| self.is_first_of_its_kind(code));
        candidates.min_by_key(|code| self.rank(code)).filter(|_| !self.possible.is_empty())
    }

    /// The size of the largest group, and whether the guess is already ruled out.
    fn rank(&self, guess: &Code) -> (u16, bool) {
        let (packed, length) = (Packed::new(guess), guess.letters().len());
        let mut groups = [[0; MOST_POSITIONS + 1]; MOST_POSITIONS + 1];
        for code in &self.possible {
            let (hits, shared) = code.shared_with(packed);
            groups[hits][shared] += 1;
        }
        (groups.as_flattened().iter().copied().fold(0, u16::max), groups[length][length] == 0)
    }

    /// Letters not yet tried are interchangeable, so of the guesses that differ only in those, the
    /// one that brings them in alphabetically ranks as well as any and would win the tie.
    fn is_first_of_its_kind(&self, code: &Code) -> bool {
        let mut seen = self.tried;
        code.letters().iter().all(|&letter| {
            let in_order = seen >> letter & 1 == 1 || seen.trailing_ones() == u32::from(letter);
            seen |= 1 << letter;
            in_order
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// Plays against every one of `secrets`, counting the wins by the number of guesses.
    fn tally(solver: &Solver, secrets: &[Code], guesses_made: usize, wins: &mut [usize]) {
        let guess = solver.guess().unwrap();
        let mut groups = HashMap::<_, Vec<_>>::new();
        for &secret in secrets {
            if secret == guess {
                wins[guesses_made] += 1;
            } else {
                groups.entry(secret.answer(&guess)).or_default().push(secret);
            }
        }
        for (answer, group) in groups {
            let mut solver = solver.clone();
            solver.learn(&guess, answer);
            assert_eq!(solver.possible(), group.len());
            tally(&solver, &group, guesses_made + 1, wins);
        }
    }

    #[test]
    fn the_classic_game_goes_as_knuth_found() {
        let shape = Shape { letters: 6, positions: 4 };
        let (solver, mut wins) = (Solver::new(shape), [0; 6]);
        assert_eq!(solver.guess().unwrap().to_string(), "AABB");
        tally(&solver, &shape.codes().collect::<Vec<_>>(), 0, &mut wins);
        assert_eq!(wins, [1, 6, 62, 533, 694, 0]);
        assert_eq!((1..).zip(wins).map(|(guesses, won)| guesses * won).sum::<usize>(), 5801);
    }

    #[test]
    fn the_last_code_of_every_shape_within_the_limit_is_found() {
        let shapes = (1..=26)
            .flat_map(|letters| (1..=10).map(move |positions| Shape { letters, positions }));
        for shape in shapes.filter(|shape| shape.size() <= MOST_CODES) {
            let secret = shape.codes().last().unwrap();
            let mut solver = Solver::new(shape);
            let found = (0..26).any(|_| {
                let guess = solver.guess().unwrap();
                solver.learn(&guess, secret.answer(&guess));
                guess == secret
            });
            assert!(found, "{secret}");
        }
    }

    #[test]
    fn contradictory_answers_leave_no_guess() {
        let mut solver = Solver::new(Shape { letters: 6, positions: 4 });
        solver.learn(&solver.guess().unwrap(), Answer { hits: 3, misses: 1 });
        assert_eq!(solver.guess(), None);
    }
}
