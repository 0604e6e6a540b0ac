//! Tapes. The ROM's LOAD and SAVE are served at once, a block at a time (`rom`); for any other
//! loader the `deck` plays the next block in real time.
//!
//! Not emulated: blocks at other than the ROM's speed, the sound of loading, and recording what a
//! program's own saver sends to the MIC socket.

mod deck;
mod rom;

pub(super) use deck::Deck;
pub(super) use rom::{LD_BYTES, TRAPS, serve_trap};

use super::board::Board;
use super::devices::Devices;

/// A tape of blocks at the ROM's speed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape {
    /// Each is a flag byte, the data and a checksum, as in a TAP file.
    pub blocks: Vec<Vec<u8>>,
}

/// Between frames: starts the deck if a program is listening for pulses.
pub(super) fn serve_custom_loader(board: &dyn Board, devices: &mut Devices) {
    /// A loader reads the port over a thousand times in a frame.
    const LEAST_READS: u32 = 200;
    if devices.deck.take_unanswered_reads() >= LEAST_READS && is_in_edge_loop(board) {
        devices.deck.play(devices.t_states(board.frame_position()));
    }
}

/// A wait for a key reads port FE as often as a loader does. What marks the loader is that it goes
/// on to mask the EAR bit: bit 6, or bit 5 after a rotation.
fn is_in_edge_loop(board: &dyn Board) -> bool {
    const REACH: u16 = 24;
    const AND: u8 = 0xE6;
    let start = board.pc().wrapping_sub(REACH);
    let code: Vec<u8> = (0..3 * REACH).map(|index| board.peek(start.wrapping_add(index))).collect();
    code.windows(10).any(|code| {
        // IN A,(FE) or IN A,(C).
        matches!(code, [0xDB, 0xFE, ..] | [0xED, 0x78, ..])
            && code.windows(2).any(|pair| matches!(pair, [AND, 0x20 | 0x40]))
    })
}
