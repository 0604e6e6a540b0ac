//! The eighteen holes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Fairway,
    AdjacentFairway,
    Rough,
    Trees,
    Water,
    OutOfBounds,
}

#[derive(Clone, Copy)]
pub struct Hole {
    pub yards: u32,
    pub par: u32,
    pub right: Ground,
    pub left: Ground,
}

pub const COURSE: [Hole; 18] = {
    use Ground::{AdjacentFairway as A, OutOfBounds as O, Rough as R, Trees as T, Water as W};
    const fn hole(yards: u32, par: u32, right: Ground, left: Ground) -> Hole {
        Hole { yards, par, right, left }
    }
    [
        hole(361, 4, A, R),
        hole(389, 4, T, T),
        hole(206, 3, A, R),
        hole(500, 5, O, R),
        hole(408, 4, R, A),
        hole(359, 4, W, A),
        hole(424, 4, A, R),
        hole(388, 4, A, A),
        hole(196, 3, O, R),
        hole(400, 4, O, R),
        hole(560, 5, O, R),
        hole(132, 3, R, R),
        hole(357, 4, A, A),
        hole(294, 4, R, A),
        hole(475, 5, R, T),
        hole(375, 4, A, R),
        hole(180, 3, W, R),
        hole(550, 5, W, W),
    ]
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_course_is_6554_yards_and_par_72() {
        assert_eq!(COURSE.iter().map(|hole| hole.yards).sum::<u32>(), 6554);
        assert_eq!(COURSE.iter().map(|hole| hole.par).sum::<u32>(), 72);
    }
}
