//! Starts the deck for a loader other than the ROM's.

use crate::spectrum::board::Board;
use crate::spectrum::devices::Devices;

/// Between frames: starts the deck if a program is listening for pulses.
pub(in crate::spectrum) fn serve(board: &dyn Board, devices: &mut Devices) {
    /// A loader reads the port over a thousand times in a frame.
    const LEAST_READS: u32 = 200;
    if devices.deck.take_unanswered_reads() >= LEAST_READS && is_in_edge_loop(board) {
        devices.deck.play(devices.clock.total(board.frame_position(devices)));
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
