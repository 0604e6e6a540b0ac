//! The battle's chance. The generator is one that a Z80 can run too.

use super::{MAX_SNAKES, seats_for};

const ROUND_STEP: u32 = 0x9E37_79B9;

/// The dice of one round.
#[derive(Clone, Copy)]
pub struct Dice(u32);

impl Dice {
    pub fn for_round(seed: u32, round: u32) -> Self {
        let x = seed.wrapping_add(round.wrapping_mul(ROUND_STEP));
        let x = (x ^ x >> 16).wrapping_mul(0x85EB_CA6B);
        let x = (x ^ x >> 13).wrapping_mul(0xC2B2_AE35);
        Self((x ^ x >> 16).max(1))
    }

    /// The seed whose round `new_number` has the dice of this seed's `round`.
    pub fn renumbering(seed: u32, round: u32, new_number: u32) -> u32 {
        seed.wrapping_add(round.wrapping_sub(new_number).wrapping_mul(ROUND_STEP))
    }

    /// A number from 0 to `count - 1`. With no choice to make, the dice stay as they are.
    #[inline]
    pub fn below(&mut self, count: u32) -> usize {
        if count > 1 {
            self.0 ^= self.0 << 8;
            self.0 ^= self.0 >> 9;
            self.0 ^= self.0 << 23;
        }
        (((self.0 >> 16) * count) >> 16) as usize
    }

    /// A round's first throws: the seat of each slot.
    pub fn seats(&mut self, snakes: usize) -> [usize; MAX_SNAKES] {
        let mut seats = [0; MAX_SNAKES];
        seats[..snakes].copy_from_slice(seats_for(snakes));
        self.shuffle(&mut seats[..snakes]);
        seats
    }

    #[inline]
    pub fn shuffle<T>(&mut self, list: &mut [T]) {
        for last in (1..list.len()).rev() {
            list.swap(last, self.below(last as u32 + 1));
        }
    }
}
