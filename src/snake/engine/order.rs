//! The order of a tick's turns, looked up from the dice. Swapping a list in memory would stall
//! every turn of the tick behind it.

use crate::snake::MAX_SNAKES;
use crate::snake::dice::Dice;

/// The slots that are still to move, four bits each from the lowest, each with [`PRESENT`] set.
#[derive(Clone, Copy)]
pub struct Order(u16);

const PRESENT: u16 = 8;
const SHUFFLES: usize = 4 * 3 * 2;

/// By the set of slots that can move and by the throws of a shuffle of four.
static ORDERS: [[Order; SHUFFLES]; 1 << MAX_SNAKES] = {
    let mut table = [[Order(0); SHUFFLES]; 1 << MAX_SNAKES];
    let mut index = 0;
    while index < SHUFFLES << MAX_SNAKES {
        let (mobile, throws) = (index / SHUFFLES, index % SHUFFLES);
        let mut slots = [0, 1, 2, 3];
        slots.swap(3, throws / 6);
        slots.swap(2, throws / 2 % 3);
        slots.swap(1, throws % 2);
        let mut rest = slots.as_slice();
        while let [earlier @ .., slot] = rest {
            if mobile >> *slot & 1 == 1 {
                table[mobile][throws].0 = table[mobile][throws].0 << 4 | PRESENT | *slot;
            }
            rest = earlier;
        }
        index += 1;
    }
    table
};

impl Order {
    /// Shuffles all `N` slots, and keeps those whose bit is set in `mobile`.
    #[inline]
    pub fn shuffled<const N: usize>(dice: &mut Dice, mobile: u8) -> Self {
        // With fewer than four snakes, the slots that are missing swap with themselves.
        let mut throw =
            |count: usize| if count <= N { dice.below(count as u32) } else { count - 1 };
        ORDERS[usize::from(mobile % 16)][throw(4) * 6 + throw(3) * 2 + throw(2)]
    }
}

impl Iterator for Order {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let first = self.0;
        self.0 >>= 4;
        (first != 0).then_some(usize::from(first) % MAX_SNAKES)
    }
}
