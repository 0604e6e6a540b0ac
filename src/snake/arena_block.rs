//! An arena as the Z80 engine reads it. A block is never stored, so its layout may change.

use super::{Arena, FIELD_SIZE, MAX_SNAKES, NAME_LENGTH};

/// Cells each way inside the outer ring.
pub const INSIDE: usize = FIELD_SIZE - 2;
/// Bytes in a seat: its tail's x and y, the way that it faces, and its length.
pub const SEAT_SIZE: usize = 4;

/// Offset of the [`screen_name`](Arena::screen_name), padded with spaces.
pub const NAME: usize = 0;
/// Offset of one byte: 1 if a bitten snake flinches, or else 0.
pub const FLINCH: usize = NAME + NAME_LENGTH;
/// Offset of the four seats.
pub const SEATS: usize = FLINCH + 1;
/// Offset of a bit for each cell inside the ring, by rows and from the low bit: 1 for a wall.
pub const WALLS: usize = SEATS + MAX_SNAKES * SEAT_SIZE;
/// Bytes in a block.
pub const SIZE: usize = WALLS + (INSIDE * INSIDE).div_ceil(8);

pub fn to_bytes(arena: &Arena) -> [u8; SIZE] {
    let mut block = [0; SIZE];
    block[NAME..FLINCH].copy_from_slice(format!("{:NAME_LENGTH$}", arena.screen_name()).as_bytes());
    block[FLINCH] = arena.has_flinch().into();
    for (bytes, seat) in block[SEATS..WALLS].as_chunks_mut().0.iter_mut().zip(arena.seats()) {
        let (x, y) = seat.cells().next_back().expect("a seat has a tail");
        *bytes = [x, y, seat.way() as u8, seat.length()];
    }
    for cell in 0..INSIDE * INSIDE {
        let [x, y] = [cell % INSIDE, cell / INSIDE].map(|inside| inside as u8 + 1);
        block[WALLS + cell / 8] |= u8::from(arena.is_wall(x, y)) << (cell % 8);
    }
    block
}
