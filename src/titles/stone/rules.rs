//! Sowing and capturing. Unlike in Kalah, the stone that captures stays in its pit.

pub const PITS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The player's.
    Bottom,
    /// The computer's, or a second player's.
    Top,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Bottom { Self::Top } else { Self::Bottom }
    }
}

/// Each side numbers its pits from 1 towards its own home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pits: [[u8; PITS]; 2],
    homes: [u8; 2],
    pub mover: Side,
}

/// A move's outcome.
pub struct Sown {
    pub board: Board,
    pub captured: u8,
}

impl Board {
    pub fn new(stones: u8, first: Side) -> Self {
        Self { pits: [[stones; PITS]; 2], homes: [0; 2], mover: first }
    }

    pub fn pits(&self, side: Side) -> [u8; PITS] {
        self.pits[side as usize]
    }

    pub fn home(&self, side: Side) -> u8 {
        self.homes[side as usize]
    }

    /// By how many stones this side's home is the fuller.
    pub fn lead(&self, side: Side) -> i32 {
        i32::from(self.home(side)) - i32::from(self.home(side.other()))
    }

    pub fn stones(&self) -> u8 {
        self.pits.as_flattened().iter().chain(&self.homes).sum()
    }

    pub fn is_over(&self) -> bool {
        self.pits.contains(&[0; PITS])
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let pits = self.pits(self.mover);
        (1..=PITS).filter(move |pit| pits[pit - 1] > 0)
    }

    pub fn sow(mut self, pit: usize) -> Sown {
        let (own, other) = (self.mover as usize, self.mover.other() as usize);
        // A lap is the mover's pits, the mover's home and then the other side's pits.
        let mut place = pit - 1;
        for _ in 0..std::mem::take(&mut self.pits[own][place]) {
            place = (place + 1) % (2 * PITS + 1);
            match place {
                ..PITS => self.pits[own][place] += 1,
                PITS => self.homes[own] += 1,
                _ => self.pits[other][place - PITS - 1] += 1,
            }
        }
        let mut captured = 0;
        if place < PITS && self.pits[own][place] == 1 {
            captured = std::mem::take(&mut self.pits[other][PITS - 1 - place]);
            self.homes[own] += captured;
        }
        if place != PITS {
            self.mover = self.mover.other();
        }
        if self.is_over() {
            for (home, pits) in self.homes.iter_mut().zip(&mut self.pits) {
                *home += std::mem::take(pits).iter().sum::<u8>();
            }
        }
        Sown { board: self, captured }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn position(bottom: [u8; PITS], top: [u8; PITS]) -> Board {
        Board { pits: [bottom, top], homes: [0; 2], mover: Side::Bottom }
    }

    fn sequences(board: Board, length: u32) -> u64 {
        match length {
            0 => 1,
            _ => board.moves().map(|pit| sequences(board.sow(pit).board, length - 1)).sum(),
        }
    }

    #[test]
    fn move_sequences_number_as_published() {
        for (stones, counts) in [
            (1, [6, 35, 179, 830, 3419, 12_483, 40_626]),
            (2, [6, 35, 180, 859, 3803, 15_991, 64_280]),
            (3, [6, 35, 182, 908, 4305, 19_947, 90_689]),
            (6, [6, 35, 190, 1056, 5882, 32_243, 177_888]),
        ] {
            let board = Board::new(stones, Side::Bottom);
            assert_eq!([1, 2, 3, 4, 5, 6, 7].map(|length| sequences(board, length)), counts);
        }
    }

    #[test]
    fn pit_4_earns_another_move_and_pit_1_then_captures() {
        let board = Board::new(3, Side::Bottom).sow(4).board.sow(1).board;
        assert_eq!(board.pits, [[0, 4, 4, 1, 4, 4], [3, 3, 0, 3, 3, 3]]);
        assert_eq!((board.homes, board.mover), ([4, 0], Side::Top));
    }

    #[test]
    fn a_full_lap_skips_the_other_home_and_ends_in_the_emptied_pit() {
        let board = position([13, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 2]).sow(1).board;
        assert_eq!((board.pits, board.homes), ([[1; PITS], [1, 1, 1, 1, 1, 0]], [4, 0]));
    }

    #[test]
    fn when_one_side_is_empty_the_other_keeps_its_stones() {
        let board = position([0, 0, 0, 0, 0, 1], [2, 0, 3, 0, 0, 0]).sow(6).board;
        assert_eq!((board.is_over(), board.homes), (true, [1, 5]));
    }

    /// Solves the game outright, remembering bounds on what each position has still to yield.
    #[derive(Default)]
    struct PerfectPlay(HashMap<u64, (i8, i8)>);

    impl PerfectPlay {
        /// Whether `side` can end at least `margin` ahead.
        fn reaches(&mut self, board: Board, side: Side, margin: i32) -> bool {
            if side != board.mover {
                return !self.reaches(board, board.mover, 1 - margin);
            }
            let pits = [board.pits(side), board.pits(side.other())];
            let in_play = pits.as_flattened().iter().sum::<u8>() as i8;
            let needed = (margin - board.lead(side)) as i8;
            if needed <= -in_play || needed > in_play {
                return needed <= -in_play;
            }
            let key = pits.as_flattened().iter().fold(1, |key, stones| key << (stones + 1) | 1);
            let (least, most) = self.0.get(&key).copied().unwrap_or((-in_play, in_play));
            if needed <= least || needed > most {
                return needed <= least;
            }
            let mut next: Vec<_> = board.moves().rev().map(|pit| board.sow(pit).board).collect();
            next.sort_by_key(|next| (next.mover != side, -next.lead(side)));
            let reached = next.into_iter().any(|next| self.reaches(next, side, margin));
            self.0.insert(key, if reached { (needed, most) } else { (least, needed - 1) });
            reached
        }
    }

    fn check_openings(stones: u8, margins: [i32; PITS]) {
        let mut play = PerfectPlay::default();
        for (pit, margin) in (1..).zip(margins) {
            let board = Board::new(stones, Side::Bottom).sow(pit).board;
            assert!(play.reaches(board, Side::Bottom, margin), "pit {pit} is worth less");
            assert!(!play.reaches(board, Side::Bottom, margin + 1), "pit {pit} is worth more");
        }
    }

    #[test]
    fn perfect_play_with_one_or_two_stones_gives_the_published_margins() {
        check_openings(1, [-2, 0, 0, -2, -2, 2]);
        check_openings(2, [-14, -2, -8, -12, 0, 0]);
    }

    #[test]
    fn perfect_play_with_three_stones_gives_the_published_margins() {
        check_openings(3, [-14, -14, -10, -2, 0, 0]);
    }
}
