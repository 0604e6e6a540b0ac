//! Codes, and the answer that one gets against another.

use std::fmt;

use crate::titles::Dice;

pub const MOST_POSITIONS: usize = 10;
pub const MOST_LETTERS: usize = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    /// 0 is A.
    letters: [u8; MOST_POSITIONS],
    length: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    pub hits: usize,
    pub misses: usize,
}

impl Code {
    pub fn letters(&self) -> &[u8] {
        &self.letters[..self.length.into()]
    }

    pub fn answer(&self, guess: &Self) -> Answer {
        let hits = self.letters().iter().zip(guess.letters()).filter(|(a, b)| a == b).count();
        let mut unmatched = [0_u8; MOST_LETTERS];
        self.letters().iter().for_each(|&letter| unmatched[usize::from(letter)] += 1);
        let mut shared = 0;
        for &letter in guess.letters() {
            let left = &mut unmatched[usize::from(letter)];
            shared += usize::from(*left > 0);
            *left = left.saturating_sub(1);
        }
        Answer { hits, misses: shared - hits }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.letters().iter().try_for_each(|letter| write!(out, "{}", char::from(b'A' + letter)))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum BadCode {
    TooFew,
    TooMany,
    OutOfRange,
}

/// Which codes there are.
#[derive(Clone, Copy)]
pub struct Shape {
    pub letters: u8,
    pub positions: u8,
}

impl Shape {
    pub fn size(self) -> u64 {
        u64::from(self.letters).pow(self.positions.into())
    }

    fn code(self, letter_at: impl FnMut(usize) -> u8) -> Code {
        let mut letters = [0; MOST_POSITIONS];
        let wanted = (0..self.positions.into()).map(letter_at);
        letters.iter_mut().zip(wanted).for_each(|(place, letter)| *place = letter);
        Code { letters, length: self.positions }
    }

    /// In alphabetical order.
    pub fn codes(self) -> impl Iterator<Item = Code> {
        let next = move |code: &Code| {
            let place = code.letters().iter().rposition(|&letter| letter + 1 < self.letters)?;
            let mut next = *code;
            next.letters[place] += 1;
            next.letters[place + 1..].fill(0);
            Some(next)
        };
        std::iter::successors(Some(self.code(|_| 0)), next)
    }

    pub fn random_code(self, dice: &mut Dice) -> Code {
        self.code(|_| dice.below(self.letters.into()) as u8)
    }

    /// Takes either case, and ignores spaces and commas between the letters.
    pub fn read(self, text: &str) -> Result<Code, BadCode> {
        let letter = |typed: char| {
            let index = u32::from(typed.to_ascii_uppercase()).wrapping_sub('A'.into());
            (index < self.letters.into()).then_some(index as u8).ok_or(BadCode::OutOfRange)
        };
        let typed: Vec<_> = text.chars().filter(|typed| !" ,".contains(*typed)).collect();
        match typed.len().cmp(&self.positions.into()) {
            std::cmp::Ordering::Less => Err(BadCode::TooFew),
            std::cmp::Ordering::Greater => Err(BadCode::TooMany),
            std::cmp::Ordering::Equal => {
                let letters = typed.into_iter().map(letter).collect::<Result<Vec<_>, _>>()?;
                Ok(self.code(|place| letters[place]))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLASSIC: Shape = Shape { letters: 6, positions: 4 };

    fn answer(secret: &Code, guess: &str) -> (usize, usize) {
        let Answer { hits, misses } = secret.answer(&CLASSIC.read(guess).unwrap());
        (hits, misses)
    }

    #[test]
    fn no_letter_counts_twice() {
        let secret = CLASSIC.read("ABAC").unwrap();
        let answers = ["AABB", "AAAA", "CABA"].map(|guess| answer(&secret, guess));
        assert_eq!(answers, [(1, 2), (2, 0), (0, 4)]);
    }

    #[test]
    fn aabb_splits_the_1296_codes_into_the_known_groups() {
        assert_eq!((CLASSIC.size(), CLASSIC.codes().count()), (1296, 1296));
        let group = |wanted| CLASSIC.codes().filter(|code| answer(code, "AABB") == wanted).count();
        assert_eq!([(0, 0), (1, 1), (2, 0), (0, 4)].map(group), [256, 208, 114, 1]);
    }

    #[test]
    fn the_shape_of_bagels_has_1000_codes() {
        assert_eq!(Shape { letters: 10, positions: 3 }.codes().count(), 1000);
    }

    #[test]
    fn each_fault_in_a_guess_is_told_apart() {
        assert_eq!(CLASSIC.read("f a, C e").unwrap().to_string(), "FACE");
        let faults = ["ABC", "ABCDE", "ABCG", "AB1é"].map(|text| CLASSIC.read(text).unwrap_err());
        use BadCode::{OutOfRange, TooFew, TooMany};
        assert_eq!(faults, [TooFew, TooMany, OutOfRange, OutOfRange]);
    }
}
